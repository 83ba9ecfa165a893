import time


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*titles):
    row(*titles)
    print("|" + "---|" * len(titles))


async def timed(awaitable):
    started = time.perf_counter()
    value = await awaitable
    return time.perf_counter() - started, value


def finished(run):
    assert run.status == "done", run.answer
    return run

import asyncio
import signal

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from agent_mcp import Swarm
from agent_mcp.errors import BusyError, InputError
from agent_mcp.toolbox.spec import ToolSpec
from tests.support.lab import Microscope
from tests.support.processes import eventually, free_port


def start_exposure(swarm, seconds=600):
    return swarm.runs.submit(swarm.orders.for_call("expose", {"seconds": seconds}), "call")


async def test_a_full_queue_refuses_clearly(open_swarm, microscope):
    swarm = await open_swarm(limits={"max_running": 2, "max_queued": 1})
    first, *_ = (start_exposure(swarm) for _ in range(3))
    await eventually(lambda: len(microscope.effects("expose")) == 2)

    with pytest.raises(BusyError, match="queue is full"):
        start_exposure(swarm)
    await swarm.runs.cancel(first)
    assert await eventually(lambda: len(microscope.effects("expose")) == 3)


async def test_resuming_asks_before_repeating_an_unknown_effect(open_swarm, microscope):
    swarm = await open_swarm()
    run_id = start_exposure(swarm)
    await eventually(lambda: microscope.effects("expose"))

    assert "expose had been sent" in (await swarm.runs.cancel(run_id)).answer
    resumed = await swarm.resume(run_id)

    assert "may already have taken effect" in resumed.approvals[0].reason
    assert len(microscope.effects("expose")) == 1


async def test_another_process_can_cancel_and_approve(open_swarm, microscope):
    holder, other = await open_swarm(), await open_swarm(mcp_urls=[])
    exposing = start_exposure(holder)
    waiting = await holder.call("erase_data", {})

    assert (await other.runs.cancel(exposing)).status == "cancelled"
    assert (await other.decide(waiting, True)).status == "done"
    assert len(microscope.effects("erase_data")) == 1


async def test_abandoning_a_query_cancels_its_run(open_swarm, microscope):
    swarm = await open_swarm()
    waiter = asyncio.create_task(swarm.call("expose", {"seconds": 600}))
    await eventually(lambda: microscope.effects("expose"))

    waiter.cancel()
    await asyncio.wait([waiter])

    assert swarm.store.get("last").status == "cancelled"


async def test_stream_ends_with_the_run(open_swarm):
    swarm = await open_swarm()
    events = [event async for event in swarm.stream("Compute the wavelength at 80 kV")]

    assert [event.kind for event in events] == [
        "accepted",
        "plan",
        "step_started",
        "step_ended",
        "ended",
    ]
    assert events[-1].run == swarm.store.get(events[0].run.run_id)


@pytest.mark.parametrize(
    ("prompt", "message"),
    [(" ", "empty"), ("x" * 20_001, "max_prompt_chars")],
    ids=["empty", "long"],
)
async def test_a_request_past_a_limit_is_refused(open_swarm, prompt, message):
    with pytest.raises(InputError, match=message):
        await (await open_swarm()).query(prompt)


async def test_spans_nest_run_agent_and_tool(open_swarm):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace.set_tracer_provider(provider)

    await (await open_swarm()).query("Compute the wavelength at 80 kV")
    spans = {span.name: span for span in exporter.get_finished_spans()}
    exporter.shutdown()

    assert spans["tool compute_wavelength"].parent.span_id == spans["agent planner"].context.span_id
    assert spans["agent planner"].parent.span_id == spans["run"].context.span_id


async def test_a_run_outlasts_its_server_being_down(open_swarm, tmp_path):
    with Microscope(tmp_path, free_port()) as rig:
        async with Swarm(mcp_urls=[rig.url]) as before:
            waiting = await before.call("erase_data", {})
        rig.kill()
        after = await open_swarm(mcp_urls=[rig.url])

        with pytest.raises(BusyError, match="once its tools are back"):
            await after.decide(waiting, approved=True)
        rig.start()
        await eventually(lambda: after.toolbox.tools)

        assert (await after.resume(waiting.run_id)).status == "done"


async def test_a_run_on_a_changed_file_is_not_resumed(open_swarm, tmp_path):
    (sample := tmp_path / "sample.txt").write_text("one")
    (path := tmp_path / "w.yaml").write_text(
        f"inputs: {{folder: {sample}}}\nsteps: [{{id: a, tool: erase_data}}]"
    )
    swarm = await open_swarm()
    waiting = await swarm.run_workflow(path)
    sample.write_text("two")

    assert "sample.txt has changed" in (await swarm.decide(waiting, True)).answer


async def test_a_late_yes_approves_nothing_that_was_not_shown(open_swarm, microscope, tmp_path):
    (path := tmp_path / "w.yaml").write_text(
        "steps: [{id: a, tool: erase_data}, {id: b, tool: erase_data}]"
    )
    swarm = await open_swarm()
    shown = await swarm.run_workflow(path)
    await swarm.decide(shown, approved=True)

    late = await swarm.decide(shown, approved=True)

    assert ([call.step for call in late.approvals], len(microscope.effects())) == (["b"], 1)


async def test_a_frozen_server_meets_the_deadline(open_swarm, microscope):
    swarm = await open_swarm(limits={"tool_timeout_s": 0.5})
    await asyncio.sleep(0.15)
    microscope.process.send_signal(signal.SIGSTOP)
    try:
        run = await swarm.call("move_stage", {"x_um": 1})
    finally:
        microscope.process.send_signal(signal.SIGCONT)
    assert "was never sent" in run.answer


async def test_a_failing_listener_does_not_stop_the_run(open_swarm):
    def closed_terminal(_event):
        raise BrokenPipeError

    run = await (await open_swarm()).call("move_stage", {"x_um": 1}, closed_terminal)
    assert (run.status, run.steps[0].result["moved_um"]) == ("done", 1)


async def test_a_file_name_that_no_record_can_hold_is_refused(open_swarm, tmp_path):
    swarm = await open_swarm()
    with pytest.raises(InputError, match=r"caf\?\.xml is not UTF-8"):
        swarm.orders.located(tmp_path / "caf\udce9.xml", must_exist=False)


async def test_a_file_name_with_a_null_character_is_refused(open_swarm):
    with pytest.raises(InputError, match="is no file name"):
        await (await open_swarm()).query("Read it", files=["scan\0.tif"])


@pytest.mark.parametrize("table", ["new.csv", ["new.csv", "other.csv"]])
async def test_a_tool_with_effects_may_be_given_files_that_it_is_to_write(open_swarm, table):
    swarm = await open_swarm()
    schema = {"type": "object", "properties": {"table": {"format": "file-path"}}}
    swarm.toolbox.tools["save"] = ToolSpec("save", "", schema)
    assert "new.csv" in str(swarm.orders.for_call("save", {"table": table}).inputs["table"])

"""The pages about runs: the list, each report, and the comparison of two."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import wraps
from operator import attrgetter
from urllib.parse import urlencode

from fastmcp import FastMCP
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from agent_mcp.disk import files
from agent_mcp.errors import AgentMcpError, ArgumentError, InputError
from agent_mcp.runs.live import progress_of
from agent_mcp.runs.record import Run
from agent_mcp.runs.report import report_path
from agent_mcp.runs.report.comparing import render_comparison
from agent_mcp.runs.report.rendering import render, render_report
from agent_mcp.runs.search import NO_FILE, RunSearch, find_runs
from agent_mcp.runs.store import RunStore
from agent_mcp.swarm.core import Swarm

Route = Callable[[Request], Awaitable[Response]]

_RUNS_ON_A_PAGE = 50
# The page shows what has been found by then, and asks again.
_PATIENCE_S = 0.3
_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}
_SEARCH_FIELDS = {
    "q": "text",
    "file": "subject",
    "status": "state",
    "since": "since",
    "until": "until",
    "before": "before",
}


def add_run_pages(server: FastMCP, swarm: Swarm) -> None:
    pages = RunPages(swarm)
    for path, route in {
        "/runs": pages.run_list,
        "/runs/compare": pages.comparison,
        "/runs/{run_id}": pages.report,
        "/runs/{run_id}/report.html": pages.report_file,
        "/runs/{run_id}/record.json": pages.record,
    }.items():
        server.custom_route(path, methods=["GET"])(_explaining(route))


class RunPages:
    """Records are read and pages drawn in threads, so that a large one holds up no run."""

    def __init__(self, swarm: Swarm) -> None:
        self._swarm = swarm

    async def run_list(self, request: Request) -> Response:
        given = request.query_params
        query = {name: given[name] for name in (*_SEARCH_FIELDS, "with") if given.get(name)}
        search = RunSearch.of(
            {name: (field, given.get(name)) for name, field in _SEARCH_FIELDS.items()}
        )
        version = _version(self._swarm.store.owners.revision())
        if _has(request, version):
            return Response(status_code=304, headers=_HEADERS)
        found = await asyncio.to_thread(find_runs, search, _RUNS_ON_A_PAGE, _PATIENCE_S)
        noun, default = self._subject()
        files_named = {name: name for name in (*found.subjects, search.subject) if name}
        version = _version(version, found.unread) if found.unread else version
        page = render(
            "runs.html",
            name=self._swarm.settings.name,
            version=version,
            found=found,
            search=search,
            query=query,
            subject_noun=noun,
            subjects={"": "any", NO_FILE: default} | files_named | {NO_FILE: default},
        )
        return _page(page, version)

    async def report(self, request: Request) -> Response:
        store = self._swarm.store
        run_id = store.resolve(request.path_params["run_id"])
        # The file changes when its pictures arrive, whichever process draws them.
        saved = [str(report_path(run_id))] if re.fullmatch(r"[\w-]+", run_id) else []
        version = _version(store.owners.revision(), files.digests_of_existing(saved))
        if _has(request, version):
            return Response(status_code=304, headers=_HEADERS)
        run = await _recorded(run_id)
        pictures = self._swarm.reporter.draw_what_is_owed(run)
        page = await asyncio.to_thread(
            render_report,
            run,
            pictures,
            is_served=True,
            version=version,
            progress=progress_of(store.journal(run_id)) if run.intact is None else None,
        )
        return _page(page, version)

    async def report_file(self, request: Request) -> Response:
        path = await self._swarm.finished_report(await _recorded(request.path_params["run_id"]))
        as_file = {"Content-Disposition": 'attachment; filename="report.html"'}
        return HTMLResponse(path.read_bytes(), headers=_HEADERS | as_file)

    async def record(self, request: Request) -> Response:
        run = await _recorded(request.path_params["run_id"])
        text = await asyncio.to_thread(run.as_json, with_intact=True)
        return Response(text, headers=_HEADERS, media_type="application/json")

    async def comparison(self, request: Request) -> Response:
        given = request.query_params
        if len(ticked := set(given.getlist("run"))) == 2:
            older, newer = sorted(
                [await _recorded(each) for each in ticked], key=attrgetter("created_at")
            )
            return RedirectResponse(f"compare?{urlencode({'a': older.run_id, 'b': newer.run_id})}")
        if not (given.get("a") and given.get("b")):
            raise ArgumentError("To compare, tick exactly two runs, or ask for `?a=RUN&b=RUN`.")
        a, b = await _recorded(given["a"]), await _recorded(given["b"])
        return _page(await asyncio.to_thread(render_comparison, a, b, is_served=True))

    def _subject(self) -> tuple[str, str]:
        """What the tools call the thing in a file, and what they use when they are given none."""
        declared = (tool.hints.subject for tool in self._swarm.toolbox.tools.values())
        subjects = {(each.noun, each.default or "no file") for each in declared if each}
        return subjects.pop() if len(subjects) == 1 else ("file", "no file")


def _explaining(route: Route) -> Route:
    @wraps(route)
    async def explained(request: Request) -> Response:
        try:
            return await route(request)
        except AgentMcpError as error:
            status = 404 if isinstance(error, InputError) else 500
            to_list = "../" * (request.url.path.partition("/runs")[2].count("/")) + "runs"
            page = render("problem.html", message=str(error), list_address=to_list)
            return HTMLResponse(page, 400 if isinstance(error, ArgumentError) else status, _HEADERS)

    return explained


async def _recorded(run_id: str) -> Run:
    def read() -> Run:
        with closing(RunStore()) as store:
            return store.get(run_id)

    return await asyncio.to_thread(read)


def _version(*parts: object) -> str:
    return f'"{files.short_digest(repr(parts))}"'


def _has(request: Request, version: str) -> bool:
    return request.headers.get("If-None-Match") == version


def _page(content: bytes, version: str | None = None) -> Response:
    return HTMLResponse(content, headers=_HEADERS | ({"ETag": version} if version else {}))

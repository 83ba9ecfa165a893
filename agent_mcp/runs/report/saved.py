"""Each run's report on the disk, and the check that it is still what was written."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from agent_mcp.disk import checked_json, files, paths
from agent_mcp.runs.record import Run
from agent_mcp.runs.report.embedding import reviewed_steps
from agent_mcp.runs.report.rendering import Pictures, render_report
from agent_mcp.runs.report.studies import studies_in

_PAGE = "report.html"
# The list of contents is the page's last line, so that no process sees one without the other.
_LIST_OPENS, _LIST_CLOSES = b"\n<!-- contents: ", b" -->\n"


def report_path(run_id: str) -> Path:
    return paths.home().joinpath("reports", run_id, _PAGE)


def pictures_in(run: Run) -> Pictures:
    """The pictures that the record itself holds, because a vision model looked at them."""
    reviewed = {step.id: step.review.picture_path for step in run.steps if step.review}
    seen = {step_id: path for step_id, path in reviewed.items() if path}
    is_owed = run.is_final and any(step.id not in seen for step in reviewed_steps(run))
    return Pictures(seen, "owed" if is_owed and run.intact else "complete")


def pictures_of(run: Run) -> Pictures:
    """The pictures of the run's report. Any left half drawn count as still to be drawn."""
    path = report_path(run.run_id)
    written = _contents_list(path, _read(path))
    if written.get("finished_at") != str(run.finished_at):
        return pictures_in(run)
    pictures = Pictures(**written["review_pictures"])
    return replace(pictures, state="owed") if pictures.state == "drawing" else pictures


def write_report(run: Run, pictures: Pictures | None = None) -> Path:
    """Write the run's report, and beside it each study's table as CSV."""
    path, studies, pictures = report_path(run.run_id), studies_in(run), pictures or pictures_in(run)
    contents = {path.with_name(f"{study.name}.csv"): study.csv for study in studies}
    contents[path] = render_report(run, pictures, studies=studies)
    listed = {
        "finished_at": str(run.finished_at),
        "files": {file.name: _digest(content) for file, content in contents.items()},
        "review_pictures": {"paths": dict(pictures.paths), "state": pictures.state},
    }
    contents[path] += _LIST_OPENS + checked_json.encoded(path, listed) + _LIST_CLOSES
    for file, content in contents.items():
        _set_aside_if_edited(file, content)
        _write(file, content)
    return path


def current_report(run: Run) -> Path:
    """The report of the run as it stands, drawn again from the record if its files have changed.

    That of a run under way, or of a record that has been changed, is a second file: the one
    written when the run stopped is evidence, and has the pictures.
    """
    path = report_path(run.run_id)
    if not run.intact:
        return _write(path.with_name("unsealed.html"), render_report(run, pictures_in(run)))
    written = _contents_list(path, page := _read(path))
    if written.get("finished_at") == str(run.finished_at) and all(
        _is_as_listed(name, page if name == _PAGE else _read(path.with_name(name)), written)
        for name in written["files"]
    ):
        return path
    return write_report(run, pictures_of(run))


def _contents_list(path: Path, page: bytes) -> dict[str, Any]:
    """What `write_report` wrote along with this page. Empty if that cannot be told."""
    listed = page.rpartition(_LIST_OPENS)[2].removesuffix(_LIST_CLOSES)
    return checked_json.decoded(path, listed) or {}


def _is_as_listed(name: str, content: bytes, written: dict[str, Any]) -> bool:
    """Whether a file has its digest in the list. The page's is of all that is before the list."""
    digested = content.rpartition(_LIST_OPENS)[0] if name == _PAGE else content
    return bool(written.get("files", {}).get(name) == _digest(digested))


def _set_aside_if_edited(path: Path, new: bytes) -> None:
    if not (old := _read(path)) or old == new:
        return
    page_path = path.with_name(_PAGE)
    written = _contents_list(page_path, old if path == page_path else _read(page_path))
    if not _is_as_listed(path.name, old, written):
        _write(path.with_stem(f"{path.stem}.unverified-{_digest(old)[:8]}"), old)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _write(path: Path, content: bytes) -> Path:
    files.write_whole(path, content)
    return path

"""The seeker: a second opinion on a result, from its server's checks and then from a picture.

docs/seeker.md gives the protocol that a review tool follows.
"""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from agent_mcp import paths
from agent_mcp.errors import AgentMcpError, ModelError
from agent_mcp.files import keep_bytes
from agent_mcp.models import ChatModel
from agent_mcp.runs.record import Review, StepRecord, Verdict
from agent_mcp.toolbox.catalogue import Call
from agent_mcp.toolbox.spec import ToolSpec

_LENIENT_TO_STRICT: tuple[Verdict, ...] = get_args(Verdict)
_DRAW = "draw_picture"
_PNG = b"\x89PNG\r\n\x1a\n"
# For a verdict that a model reached against the checks.
_DISPUTED_CONFIDENCE = 0.5

# The model sees neither the arguments nor the checks: it would only repeat them.
_QUESTION = """Judge the result in this picture from what you see. {guide}
Reply in JSON. `observation`: one short sentence on what you see. `verdict`: `acceptable` if \
nothing is wrong, `needs_finer_mesh` if it is too coarse, `needs_geometry_fix` if the shape is \
broken, `inconclusive` if you cannot tell."""
_OPINION = {
    "type": "object",
    "properties": {
        "observation": {"type": "string", "maxLength": 240},
        "verdict": {"enum": list(_LENIENT_TO_STRICT)},
    },
    "required": ["observation", "verdict"],
    "additionalProperties": False,
}


class _Check(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    passed: bool | None
    observation: str


class _Findings(BaseModel):
    """What a review tool returns."""

    verdict: Verdict
    checks: list[_Check] = []
    confidence: float = Field(default=0.5, ge=0, le=1)
    recommendation: str = ""
    picture_path: Path | None = None
    picture_base64: Base64Bytes | None = None
    picture_guide: str = ""
    refined_arguments: dict[str, Any] = {}
    fixed_by: list[str] = []


async def review_step(
    step: StepRecord,
    tool: ToolSpec,
    tools: Mapping[str, ToolSpec],
    call: Call,
    model: ChatModel | None,
    draw_picture: bool = False,
) -> Review:
    """Review a finished step of a tool that has a `review` hint.

    A review that cannot be made is `inconclusive`, never an error: the result itself stands.
    """
    viewer = model if model and model.capabilities.vision else None
    try:
        findings = await _check(step, tool, tools, call, draw_picture or viewer is not None)
    except AgentMcpError as error:
        return Review(
            verdict="inconclusive",
            confidence=0,
            observations=[f"The checks could not be made: {error}", "Nobody looked at a picture."],
            recommendation="Check this result yourself before you rely on it.",
        )
    failed_first = sorted(findings.checks, key=lambda check: check.passed is not False)
    picture = _picture(findings)
    review = Review(
        verdict=findings.verdict,
        confidence=findings.confidence,
        observations=[check.observation for check in failed_first],
        recommendation=findings.recommendation,
        checks=[check.model_dump() for check in findings.checks],
        picture_path=str(picture) if picture else None,
    )
    if viewer and picture:
        await _look(viewer, picture, findings.picture_guide, review)
    else:
        why = "the server gave none that can be read here" if viewer else "there is no vision model"
        review.observations.append(f"Nobody looked at a picture: {why}.")

    chosen = {name for name, value in step.arguments.items() if value is not None}
    if review.verdict == "needs_finer_mesh" and chosen.isdisjoint(
        [*findings.refined_arguments, *findings.fixed_by]
    ):
        review.refined_arguments = findings.refined_arguments
    return review


async def _check(
    step: StepRecord, tool: ToolSpec, tools: Mapping[str, ToolSpec], call: Call, draw: bool
) -> _Findings:
    reviewer = _reviewer(tool, tools)
    known = {**step.arguments, **(step.result or {}), _DRAW: draw}
    arguments = {name: known[name] for name in reviewer.parameters if known.get(name) is not None}
    try:
        return _read(reviewer, await call(reviewer.name, arguments))
    except AgentMcpError as error:
        if error.kind not in ("solver", "setup") or not arguments.get(_DRAW):
            raise
        # A machine that cannot draw can still check.
        findings = _read(reviewer, await call(reviewer.name, arguments | {_DRAW: False}))
        findings.checks.append(
            _Check(name="picture", passed=None, observation=f"The picture failed: {error}")
        )
        return findings


def _reviewer(tool: ToolSpec, tools: Mapping[str, ToolSpec]) -> ToolSpec:
    """The tool that the hint names, on the reviewed tool's own server if that has one."""
    named = [
        other for other in tools.values() if tool.hints.review in (other.name, other.upstream_name)
    ]
    if not named:
        raise AgentMcpError(f"the review tool {tool.hints.review} is not available.")
    return max(named, key=lambda other: other.server == tool.server)


def _read(reviewer: ToolSpec, reply: dict[str, Any]) -> _Findings:
    try:
        return _Findings.model_validate(reply)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise AgentMcpError(f"{reviewer.name} gave an unusable {where}: {first['msg']}.") from None


def _picture(findings: _Findings) -> Path | None:
    if findings.picture_base64 and findings.picture_base64.startswith(_PNG):
        return keep_bytes(findings.picture_base64, "picture.png")
    if findings.picture_path is None:
        return None
    # The picture goes to a model that may be remote, so a server may not name just any file.
    path = findings.picture_path.resolve()
    ours = path.is_relative_to(paths.artifacts().resolve()) and path.suffix == ".png"
    return path if ours and path.is_file() else None


async def _look(model: ChatModel, picture: Path, guide: str, review: Review) -> None:
    from langchain_core.messages import HumanMessage

    encoded = base64.b64encode(picture.read_bytes()).decode()
    question = HumanMessage(
        [
            {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{encoded}"}},
            {"type": "text", "text": _QUESTION.format(guide=guide)},
        ]
    )
    try:
        opinion = await model.structured([question], _OPINION)
    except ModelError as error:
        review.observations.append(f"Nobody looked at the picture: {error}")
        return
    review.looked_at_by = model.name
    verdict = opinion["verdict"]
    review.observations.append(
        f"{model.name} judged the picture {verdict}: {opinion['observation']}"
    )
    if _LENIENT_TO_STRICT.index(verdict) > _LENIENT_TO_STRICT.index(review.verdict):
        review.recommendation = (
            f"The checks gave {review.verdict}, and the vision model was stricter. "
            "Look at the picture before you rely on the result."
        )
        review.verdict, review.confidence = verdict, _DISPUTED_CONFIDENCE

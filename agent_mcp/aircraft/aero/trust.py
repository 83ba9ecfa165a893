"""Whether a flow solution's figures can be relied on.

A limit that is passed by less than the method's own error gives a warning. Further out, the
result is unusable.
"""

from dataclasses import dataclass, field

from agent_mcp.aircraft.aero.request import HIGHEST_CL
from agent_mcp.aircraft.aero.review.checks import Check
from agent_mcp.aircraft.drag.correlations import HIGHEST_TRUSTED_WAVE_DRAG, LEAST_REYNOLDS

# Clean wings stall between about 1.2 and 1.4.
_STALLED_CL = 1.4
# Lock's curve a further 0.02 in Mach number on, which is the error of Korn's equation.
_UNKNOWN_WAVE_DRAG = 0.016
_LEAST_TURBULENT_REYNOLDS = 1e6
_ADVICE = {
    "raw drag": "The flow separates, as behind a blunt body, or the mesh is far too coarse: trust "
    "neither CL nor CD. Close the body's tail, or solve on a finer mesh.",
    "wing": "Check the geometry, its length unit and the reference area.",
}


@dataclass
class Objections:
    """What speaks against a solution: warnings, and reasons not to use it at all."""

    warnings: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)

    def add(self, message: str, *, is_unusable: bool) -> None:
        (self.unusable if is_unusable else self.warnings).append(message)


def judge(cl: float, cd_wave: float, reynolds: float, checks: list[Check]) -> Objections:
    """Return the objections to a converged solution: stall, wave drag, Reynolds number, checks.

    A mesh that is merely coarse is left to the review's verdict.
    """
    objections = Objections()
    if abs(cl) > HIGHEST_CL:
        objections.add(
            f"At CL {cl:.2f} a real clean wing {'has' if abs(cl) > _STALLED_CL else 'may have'} "
            "stalled, which this flow cannot show. Lower the angle of attack.",
            is_unusable=abs(cl) > _STALLED_CL,
        )
    if cd_wave > _UNKNOWN_WAVE_DRAG:
        objections.unusable.append(
            f"The wing is so far past drag divergence that its wave drag, {cd_wave:.3f}, is not "
            "known, and the shocks would separate a real flow. Lower the Mach number or the lift."
        )
    elif cd_wave > HIGHEST_TRUSTED_WAVE_DRAG:
        objections.warnings.append(
            "The wing is far past drag divergence here, where the wave drag is only a rough guide."
        )
    if reynolds < _LEAST_TURBULENT_REYNOLDS:
        objections.add(
            f"At a Reynolds number of {reynolds:,.0f} much of the boundary layer is laminar, and "
            "the friction here is fully turbulent. Check the length unit and the altitude.",
            is_unusable=reynolds < LEAST_REYNOLDS,
        )
    objections.unusable += [
        f"{check.observation} {_ADVICE.get(check.name, '')}".strip()
        for check in checks
        if check.passed is False and check.on_failure != "needs_finer_mesh"
    ]
    return objections

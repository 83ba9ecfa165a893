"""Whether defaults that were chosen for a jet transport suit the aircraft in a file."""

from agent_mcp.aircraft import geometry
from agent_mcp.aircraft.cpacs import Document
from agent_mcp.errors import MissingInputError

JET_TRANSPORT = "default for a jet transport"

# From a mid-size business jet to a little past the A380.
_SPAN_M = (15, 100)
_FUSELAGE_LENGTH_M = (15, 100)
_FUSELAGE_WIDTH_M = (1.8, 9)
_LEAST_TRANSONIC_SWEEP_DEG = 14
# A blended wing body has about 4; below this lie the deltas of supersonic aircraft.
_LEAST_ASPECT_RATIO = 3


class UnsuitedError(MissingInputError):
    def __init__(self, question: str, aircraft: str) -> None:
        super().__init__(
            f"{question} The file does not say, and the defaults for a jet transport do not suit "
            f"{aircraft}."
        )
        self.aircraft = aircraft


def require_transport(document: Document, question: str) -> None:
    wing = geometry.measure(document).main_wing
    if not _SPAN_M[0] <= wing.span_m <= _SPAN_M[1]:
        raise UnsuitedError(question, f"an aircraft with a span of {wing.span_m:.3g} m")
    if wing.aspect_ratio < _LEAST_ASPECT_RATIO:
        raise UnsuitedError(question, f"a wing of aspect ratio {wing.aspect_ratio:.1f}")


def require_swept_wing(document: Document, question: str) -> None:
    require_transport(document, question)
    sweep_deg = abs(geometry.measure(document).main_wing.sweep_deg)
    if sweep_deg < _LEAST_TRANSONIC_SWEEP_DEG:
        raise UnsuitedError(question, f"a wing with {sweep_deg:.0f}° of sweep")


def require_cabin(document: Document, question: str) -> geometry.Body:
    require_transport(document, question)
    body = geometry.measure(document).main_fuselage
    if body is None:
        raise UnsuitedError(question, "an aircraft with no fuselage")
    if not (
        _FUSELAGE_LENGTH_M[0] <= body.length_m <= _FUSELAGE_LENGTH_M[1]
        and _FUSELAGE_WIDTH_M[0] <= body.width_m <= _FUSELAGE_WIDTH_M[1]
    ):
        size = f"{body.length_m:.3g} m long and {body.width_m:.3g} m wide"
        raise UnsuitedError(question, f"a fuselage {size}")
    return body


def cabin_count(document: Document, main: geometry.Body) -> int:
    """Fuselages about as large as the main one; smaller ones are fairings, booms or tanks."""
    bodies = geometry.measure(document).fuselages
    return sum(1 + body.mirrored for body in bodies if body.volume_m3 > 0.7 * main.volume_m3)

"""The polar and the engine deck that a mission flies."""

from agent_mcp.aircraft.cpacs import Document
from agent_mcp.aircraft.design import Design, Gap
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.mission.request import MissionRequest
from agent_mcp.aircraft.resolving import filed, notes
from agent_mcp.aircraft.tables import DragPolar, EngineDeck
from agent_mcp.errors import InputError


class NoPolarError(InputError):
    """Neither the call, a flow solution nor the file supplies a fit polar."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"There is no drag polar. {reason} Run su2_run_aero or vlm_run_aero first and pass on "
            "the cpacs_path that it returns, or give cd0 and k."
        )
        self.reason = reason


def cruise_mach(document: Document, design: Design, request: MissionRequest) -> float:
    """Return the Mach number given, else the design's, else that of the stored polar."""
    solved = document.peek(DragPolar)
    has_none = request.cruise_mach is None and isinstance(design.aircraft.requirements.mach, Gap)
    if has_none and solved and solved.mach:
        document.assume("cruise Mach", solved.mach, f"as in {solved.source}")
        return solved.mach
    return notes.cruise_mach(document, design.aircraft, request.cruise_mach)


def drag_polar(
    document: Document, design: Design, request: MissionRequest, mach: float
) -> DragPolar:
    """Return the call's polar, else an earlier tool's, else the file's own."""
    if request.cd0 is not None and request.k is not None:
        return DragPolar.parabolic(request.cd0, request.k, filed.reference_area_m2(document))
    if request.cd0 is not None or request.k is not None:
        raise InputError("Give both cd0 and k for the polar CD = cd0 + k·CL², or neither.")
    if stored := document.stored(DragPolar, leaving_out=notes.AIRCRAFT_ASSUMPTIONS):
        stored.check_covers(mach)
        notes.note_nacelles(document, design)
        return design.solved_polar(stored)
    own = if_known(design.aircraft.own_polar)
    if own and own.table.covers(mach):
        return design.polar
    try:
        # Another of the file's maps may suit a cruise away from the design Mach number.
        other = filed.own_polar(document, if_known(design.aircraft.wing_area_m2), mach)
    except InputError as reason:
        raise NoPolarError(str(reason)) from None
    return design.solved_polar(other)


def any_drag_polar(
    document: Document, design: Design, request: MissionRequest, mach: float
) -> DragPolar:
    """Return `drag_polar`, or the vortex lattice's polar for an aircraft that has none."""
    try:
        return drag_polar(document, design, request, mach)
    except NoPolarError:
        if if_known(design.aircraft.own_polar):
            raise
    return model_polar(document, design, mach)


def model_polar(document: Document, design: Design, mach: float) -> DragPolar:
    """Return the polar of the sizing loop, and note the nacelles that it assumes."""
    design.polar.check_covers(mach)
    notes.note_nacelles(document, design)
    return design.polar


def engine_deck(document: Document, design: Design) -> EngineDeck:
    """Return the file's own engine deck, else the turbofan model's."""
    deck, unfit = design.deck, design.aircraft.own_deck
    notes.note_deck(document, design)
    if not deck.is_derived:
        return deck
    if (stored := document.peek(EngineDeck)) and stored.is_derived:
        return deck.model_copy(update={"source": stored.source})
    if isinstance(unfit, Gap):
        document.assume("engine deck", deck.source, unfit.message)
    return deck

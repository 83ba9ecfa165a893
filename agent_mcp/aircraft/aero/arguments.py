"""The parameters that SU2 and the vortex lattice both take."""

from typing import Annotated

from agent_mcp.aircraft.aero.request import HIGHEST_CL
from agent_mcp.declarations import field

Mach = Annotated[
    float | None,
    field(
        "Flight Mach number.",
        label="Mach",
        aliases=["Mach", "M", "Mach number", "freestream Mach", "flight Mach number"],
        ge=0.1,
        le=0.95,
    ),
]
AltitudeFt = Annotated[
    float | None,
    field(
        "Pressure altitude, which sets the Reynolds number and the lift for a weight.",
        label="altitude",
        unit="ft",
        aliases=["altitude", "flight level", "FL"],
        ge=0,
        le=65_000,
    ),
]
AoaDeg = Annotated[
    float | None,
    field(
        "Angle of attack. Give at most one of aoa_deg, target_cl and weight_kg; with none, "
        "the aircraft is trimmed at 90% of its design take-off mass.",
        label="angle of attack",
        unit="degree",
        aliases=["angle of attack", "AoA", "alpha", "α", "incidence", "angle of incidence"],
        ge=-10,
        le=15,
    ),
]
TargetCl = Annotated[
    float | None,
    field(
        "Lift coefficient to trim to.",
        label="target CL",
        aliases=["CL", "target CL", "lift coefficient"],
        ge=-0.5,
        le=HIGHEST_CL,
    ),
]
TrimWeightKg = Annotated[
    float | None,
    field(
        "Aircraft mass to trim to, in level flight.",
        label="weight",
        unit="kg",
        aliases=["weight", "mass", "weigh"],
        from_results=["mtow_kg", "max_landing_kg"],
        gt=0,
        le=1_000_000,
    ),
]
KornFactor = Annotated[
    float | None,
    field(
        "Aerofoil technology for wave drag: 0.87 conventional, 0.95 supercritical. "
        "Left out: told from the wing's sections.",
        label="Korn factor",
        aliases=["Korn factor", "technology factor"],
        ge=0.8,
        le=1.0,
    ),
]
KeepFilePolar = Annotated[bool, field("Leave missions on the file's own aero map, if it has one.")]

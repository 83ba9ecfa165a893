"""What a caller asks of a flow solution, checked for contradictions."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from agent_mcp.aircraft.atmosphere import GRAVITY, METRES_PER_FOOT, standard_air
from agent_mcp.errors import ArgumentError, InputError

Preset = Literal["auto", "laptop", "workstation", "industry"]
Physics = Literal["euler", "rans"]

DEFAULT_FARFIELD_FACTOR = 10.0
HIGHEST_CL = 1.2
"""About where a clean transport wing stalls, of which the Euler equations know nothing."""
_AUTO_DENSITY, _AUTO_CELLS = 48, 90_000
_DENSITIES = {"laptop": 30.0, "workstation": 80.0, "industry": 200.0}


@dataclass(frozen=True)
class AeroRequest:
    """The arguments of an aero tool. Those that contradict each other raise at once."""

    cpacs_path: Path | list[Path] | None = None
    step_path: Path | None = None
    mesh_path: Path | None = None
    length_unit: Literal["m", "mm"] | None = None
    mach: float | None = None
    altitude_ft: float | None = None
    aoa_deg: float | None = None
    target_cl: float | None = None
    weight_kg: float | None = None
    preset: Preset = "auto"
    surface_density: float | None = None
    extrapolate: bool = False
    farfield_factor: float | None = None
    physics: Physics = "euler"
    cl_convergence_eps: float | None = None
    max_iterations: int | None = None
    reference_area_m2: float | None = None
    korn_factor: float | None = None
    keep_file_polar: bool = False

    def __post_init__(self) -> None:
        self._at_most_one_of("aoa_deg", "target_cl", "weight_kg")
        self._at_most_one_of("step_path", "mesh_path")
        for meshing_option in ("surface_density", "farfield_factor"):
            self._at_most_one_of("mesh_path", meshing_option)
        if self.mesh_path and (self.preset != "auto" or self.extrapolate):
            raise ArgumentError(
                "A given mesh is solved as it is. Leave out preset and extrapolate."
            )
        if self.preset != "auto" and self.surface_density not in (None, _DENSITIES[self.preset]):
            raise ArgumentError(
                f"The {self.preset} preset is surface_density {_DENSITIES[self.preset]:g}. "
                "Give a preset or a surface_density, not both."
            )
        if self.length_unit and not (self.step_path or self.mesh_path):
            raise ArgumentError(
                "length_unit is for a step_path or a mesh_path; CPACS is in metres."
            )
        if self.physics == "rans" and not self.mesh_path:
            raise ArgumentError(
                "RANS needs a mesh with a boundary layer (first cell at y+ of about 1), and the "
                "meshes made here have none. Give your own as mesh_path, or use physics: euler, "
                "which takes friction from a drag build-up."
            )

    def densities(self, cells_at: Callable[[float], int]) -> list[float]:
        """Return the surface densities to mesh at, coarsest first.

        The `auto` preset refines a simple shape until it has as many cells as an airliner.
        """
        if chosen := self.surface_density or _DENSITIES.get(self.preset):
            return [chosen / 2, float(chosen)] if self.extrapolate else [float(chosen)]
        coarse = _AUTO_DENSITY // 2
        while cells_at(2 * coarse) < _AUTO_CELLS and 2 * coarse < _DENSITIES["industry"]:
            coarse += 2
        return [float(coarse), 2.0 * coarse]

    def _at_most_one_of(self, *names: str) -> None:
        given = [name for name in names if getattr(self, name) is not None]
        if len(given) > 1:
            raise ArgumentError(f"{' and '.join(given)} exclude each other. Give only one.")


def level_flight_cl(mass_kg: float, mach: float, altitude_m: float, area_m2: float) -> float:
    """Return the lift coefficient of level flight, or raise if a clean wing would stall."""
    cl = mass_kg * GRAVITY / (standard_air(altitude_m).dynamic_pressure(mach) * area_m2)
    if cl > HIGHEST_CL:
        raise InputError(
            f"Level flight at {mass_kg:,.0f} kg, Mach {mach:g} and "
            f"{altitude_m / METRES_PER_FOOT:,.0f} ft needs CL {cl:.2f}, and a clean wing stalls "
            f"near {HIGHEST_CL}. Fly lower or faster, or at no more than "
            f"{mass_kg * HIGHEST_CL / cl:,.0f} kg."
        )
    return round(cl, 5)

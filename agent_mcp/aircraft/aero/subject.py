"""The aircraft to solve: a CPACS file, a user's own shape, or the two together."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from xml.sax.saxutils import escape

from agent_mcp.aircraft import cpacs, drag, geometry
from agent_mcp.aircraft.aero import solvers, surveyed
from agent_mcp.aircraft.aero.meshing.model import UsersMesh
from agent_mcp.aircraft.aero.meshing.shape import Point, SurveyedShape
from agent_mcp.aircraft.aero.planform import SurveyedPlanform, main_planform
from agent_mcp.aircraft.aero.request import DEFAULT_FARFIELD_FACTOR, AeroRequest
from agent_mcp.aircraft.design import Design, adjusting, design_of
from agent_mcp.aircraft.design.aircraft import if_known
from agent_mcp.aircraft.resolving import aircraft_of, defaults, notes
from agent_mcp.aircraft.tables import DragBasis, DragPolar
from agent_mcp.disk import files
from agent_mcp.errors import ArgumentError, InputError, MissingInputError, SolverError

_TRIM_SHARE_OF_TAKEOFF_MASS = 0.9
_SIZE_MISMATCH = 0.1
_LEAST_JET_SPAN_M, _LEAST_JET_SWEEP = 15, math.radians(10)
_HOLDER = """<?xml version="1.0" encoding="UTF-8"?>
<cpacs>
  <header>
    <name>{name}</name>
    <version>1.0.0</version>
    <cpacsVersion>3.5</cpacsVersion>
    <versionInfos>
      <versionInfo version="1.0.0">
        <cpacsVersion>3.5</cpacsVersion>
        <description>Results for a shape that has no CPACS geometry</description>
        <timestamp>1970-01-01T00:00:00</timestamp>
        <creator>agent-mcp</creator>
      </versionInfo>
    </versionInfos>
  </header>
  <vehicles><aircraft><model uID="shape"><name>{name}</name></model></aircraft></vehicles>
</cpacs>
"""


@dataclass(frozen=True)
class ReferenceValues:
    area_m2: float
    length_m: float
    moment_origin_m: Point


class AeroSubject:
    """The aircraft of one aero call, which supplies what the request leaves out.

    A bare shape has no `layout`, and its `document` is a new one that only holds results.
    """

    def __init__(self, request: AeroRequest) -> None:
        self._request = request
        own_shape = request.step_path or request.mesh_path
        self.layout: geometry.Layout | None = None
        if own_shape and request.cpacs_path is None:
            name = escape("".join(filter(str.isprintable, own_shape.stem)))
            holder = files.keep_bytes(_HOLDER.format(name=name).encode(), "aero_results.xml")
            self.document = cpacs.load(holder)
            return
        if request.reference_area_m2:
            raise ArgumentError(
                "reference_area_m2 is for a STEP file or a mesh alone. With a CPACS file, the "
                "area is the file's reference/area: change it there."
            )
        self.document = cpacs.load(request.cpacs_path)
        self.layout = geometry.measure(self.document)

    async def prepared_domain(self) -> solvers.PreparedDomain:
        """Prepare the air around the shape, or the user's mesh, and note what was assumed."""
        request = self._request
        farfield = request.farfield_factor or DEFAULT_FARFIELD_FACTOR
        if request.mesh_path:
            prepared = await solvers.adopt_mesh(request.mesh_path, request.length_unit)
        elif request.step_path:
            prepared = await solvers.prepare_step(request.step_path, request.length_unit, farfield)
        else:
            prepared = await solvers.prepare_aircraft(self.document, farfield)
        domain = prepared.domain
        if domain.unit_note:
            source = f"{domain.unit_note}; see length_unit"
            self.document.assume("length unit", domain.length_unit, source)
        if domain.is_completed:
            self.document.assume("port side", "a mirror image", "the shape is cut off at y = 0")
        if isinstance(domain, UsersMesh):
            roles = ", ".join(f"{name}: {role}" for name, role in domain.roles.items())
            self.document.assume("mesh markers", roles, "where each marker lies")
        if request.step_path or request.mesh_path:
            self._check_same_aircraft(domain.shape)
        return prepared

    def _check_same_aircraft(self, shape: SurveyedShape) -> None:
        if self.layout is None:
            return
        low, high = self.layout.bounds
        if abs(shape.span_m / (high[1] - low[1]) - 1) > _SIZE_MISMATCH:
            raise InputError(
                f"The given shape spans {shape.span_m:.3g} m and the CPACS file's aircraft "
                f"{high[1] - low[1]:.3g} m. Set length_unit, or leave out the CPACS file."
            )

    @cached_property
    def design(self) -> Design:
        return design_of(aircraft_of(self.document))

    async def cruise_point(self) -> tuple[float, float]:
        """The Mach number, and the altitude in feet."""
        mach, altitude_ft = self._request.mach, self._request.altitude_ft
        if mach is not None and altitude_ft is not None:
            return mach, altitude_ft
        if self.layout:
            aircraft = self.design.aircraft
            mach = notes.cruise_mach(self.document, aircraft, mach)
            return mach, notes.cruise_altitude_ft(self.document, aircraft, altitude_ft, mach)
        planform = main_planform((await self.prepared_domain()).domain.shape)
        if planform.span_m < _LEAST_JET_SPAN_M or planform.sweep < _LEAST_JET_SWEEP:
            raise MissingInputError(
                f"At what {'altitude' if mach else 'Mach number and altitude'}? The defaults for a "
                f"jet transport do not suit a wing with a span of {planform.span_m:.3g} m and "
                f"{math.degrees(planform.sweep):.0f}° of sweep."
            )
        if mach is None:
            mach = defaults.cruise_mach(math.degrees(planform.sweep))
            self.document.assume("cruise Mach", mach, "usual for the wing's sweep")
        if altitude_ft is None:
            altitude_ft = defaults.ALTITUDE_FT
            self.document.assume("cruise altitude", altitude_ft, defaults.JET_TRANSPORT, "ft")
        return mach, altitude_ft

    async def trim_mass_kg(self) -> float | None:
        """Return the mass to trim to, or None if the request gives an angle or a lift."""
        request = self._request
        if request.aoa_deg is not None or request.target_cl is not None or request.weight_kg:
            return request.weight_kg
        if self.layout is None:
            raise MissingInputError(
                "At what angle of attack, lift coefficient or weight? A shape without a CPACS "
                "file has no mass to trim to: give aoa_deg, target_cl or weight_kg."
            )
        # The solution serves any engine, so that the order of the two tools cannot matter.
        design = design_of(aircraft_of(self.document, with_filed_engines=True))
        try:
            mtow_kg = design.masses.mtow_kg
        except (InputError, SolverError):
            # Only the chosen engines give it masses, so no other order of the tools has an answer.
            design = self.design
            mtow_kg = design.masses.mtow_kg
        mass = _TRIM_SHARE_OF_TAKEOFF_MASS * mtow_kg
        if design is self.design:
            notes.note_masses(self.document, design)
        self.document.assume("trim weight", round(mass), "90% of the design take-off mass", "kg")
        return float(round(mass))

    def reference(self, planform: SurveyedPlanform) -> ReferenceValues:
        """Return the file's reference values, or for a bare shape those of its wing."""
        if layout := self.layout:
            return ReferenceValues(
                layout.reference_area_m2, layout.reference_length_m, layout.reference_point
            )
        area = self._request.reference_area_m2
        if area is None:
            area = float(f"{planform.area_m2:.4g}")
            source = "the wing's planform, carried through the fuselage"
            self.document.assume("reference area", area, source, "m²")
        return ReferenceValues(area, planform.mean_chord_m, (planform.quarter_chord_x_m, 0, 0))

    def drag_shape(self, solved: SurveyedShape, area_m2: float) -> drag.DragShape:
        if self.layout and not (self._request.step_path or self._request.mesh_path):
            return drag.shape_of(self.layout)
        return surveyed.drag_shape(solved, area_m2)

    def build_up(self, shape: drag.DragShape, loading: drag.SolvedLoading | None) -> drag.BuildUp:
        request = self._request
        basis = self._basis
        if shape.nacelles and (request.step_path or request.mesh_path):
            basis = basis.model_copy(update={"nacelles": None})
        build_up = replace(
            adjusting.build_up_of(shape, basis, loading), korn_factor=request.korn_factor
        )
        if request.korn_factor is None:
            told_by = "technology year" if basis.technology_year else "wing's rear camber"
            source = f"the {told_by}: 0.87 is a conventional section, 0.95 a supercritical one"
            self.document.assume("Korn factor", round(build_up.wing_korn_factor, 3), source)
        if self.layout:
            notes.note_defaults(self.document, self.design.aircraft, "technology year")
        if basis.nacelles:
            notes.note_nacelles(self.document, self.design)
        elif not shape.nacelles:
            self.document.warn("The shape has no nacelles, and CD includes none.")
        return build_up

    def store_polar(self, polar: DragPolar) -> None:
        """Store the polar for missions, unless the file's own aero map is to be kept."""
        own = if_known(self.design.aircraft.own_polar) if self._request.keep_file_polar else None
        if own and own.table.covers(polar.mach or 0):
            source = "this solution was not asked for by name, so it does not replace that"
            self.document.assume("drag polar for missions", own.table.source, source)
        else:
            self.document.store(polar.model_copy(update={"basis": self._basis}))

    @property
    def _basis(self) -> DragBasis:
        if self.layout is None:
            return DragBasis(nacelles=None, technology_year=None, drag_factor=1)
        return self.design.drag_basis

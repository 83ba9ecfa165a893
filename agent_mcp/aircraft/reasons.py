"""How the aircraft's quantities bear on each other, as the tools declare it for explanations.

Each text must be true on its own. It is shown only where a run's figures bear it out, or as a
lever for a failed requirement, so an effect that turns round at an optimum is not listed as one.
"""

from agent_mcp.declarations import Reason

_FUEL, _TSFC = ["block fuel", "trip fuel", "CO2"], ["cruise_tsfc_per_h", "TSFC"]
_MACH, _ALTITUDE = ["cruise Mach", "Mach"], ["cruise altitude", "altitude"]
_L_OVER_D = ["cruise_l_over_d", "L/D"]
_EMPTY_MASS = ["oew_kg", "OEW"]
_MASSES = ["take-off mass", "MTOW"]
_RANGES = ["range with the payload flown", "range at maximum payload", "ferry range"]
_FIELD = ["take-off field length", "landing field length"]

AERO = [
    Reason(
        of=_MACH,
        raises=["wave drag"],
        text="Near the speed of sound, shock waves form on the wing, and their drag climbs steeply "
        "with Mach number.",
    ),
    Reason(
        of=_ALTITUDE,
        raises=["induced drag"],
        text="Thinner air needs a higher lift coefficient to carry the same weight, which raises "
        "the induced drag coefficient.",
    ),
    Reason(
        of=_MACH,
        lowers=["induced drag"],
        text="A faster aircraft carries its weight at a lower lift coefficient, with less induced "
        "drag.",
    ),
    Reason(
        of=["angle of attack"],
        raises=["CL"],
        text="Below the stall, lift grows about in proportion to the angle of attack.",
    ),
    Reason(
        of=["CL", "weight"],
        raises=["induced drag", "CD"],
        text="Induced drag grows with the square of lift, while friction hardly changes. So L/D "
        "peaks about where the two are equal, and falls on either side.",
    ),
    Reason(
        of=["cg_m"],
        lowers=["static margin"],
        text="Moving the centre of gravity aft brings it nearer to the neutral point.",
    ),
    Reason(
        of=["static margin"],
        text="The static margin is how far the centre of gravity lies ahead of the neutral point, "
        "as a fraction of the mean chord. Above zero, the aircraft is stable in pitch. More margin "
        "is steadier, but takes more tail load to trim and to manoeuvre.",
    ),
    Reason(
        of=["drag breakdown"],
        text="Induced drag is the price of lift, and falls with more span. The drag of the wing, "
        "bodies, tails and nacelles is friction and form, and follows their wetted area. Wave drag "
        "comes from shocks, and falls with a lower Mach number, more sweep or a thinner wing.",
    ),
    Reason(
        of=["best L/D", "angle of best L/D"],
        text="At a low angle, friction drag is large beside the lift. At a high one, induced and "
        "wave drag grow faster than lift. The best L/D lies between them.",
    ),
    Reason(
        of=["extrapolated CL", "CL uncertainty", "CL mesh uncertainty", "CD mesh uncertainty"],
        text="A mesh has an error of its own, which shrinks with its cells. The change from one "
        "mesh to the next gives the uncertainty, which leaves out any error of the flow model.",
    ),
    Reason(
        of=["L/D"],
        text="L/D is the lift per unit of drag. In cruise, the thrust needed is the weight divided "
        "by it, so a higher L/D burns less fuel.",
    ),
]

ENGINE = [
    Reason(
        of=["bypass ratio"],
        lowers=_TSFC,
        text="A higher bypass ratio makes its thrust by moving more air more slowly, which leaves "
        "less energy unused in the jet.",
    ),
    Reason(
        of=["bypass ratio"],
        raises=["engine mass", "fan diameter", *_EMPTY_MASS],
        text="The price of a higher bypass ratio is a larger fan, with more mass and nacelle drag.",
    ),
    Reason(
        of=["overall pressure ratio"],
        lowers=_TSFC,
        text="A higher pressure ratio turns more of the fuel's heat into work, with returns that "
        "diminish as the compressor's losses grow.",
    ),
    Reason(
        of=_MACH,
        raises=_TSFC,
        text="At a higher speed the same thrust is more power, so each unit of thrust takes more "
        "fuel.",
    ),
    Reason(
        of=_ALTITUDE,
        lowers=_TSFC,
        text="The air gets colder up to the tropopause, and cold air makes an engine efficient.",
    ),
    Reason(
        of=_ALTITUDE,
        lowers=["thrust margin", "maximum climb thrust"],
        text="An engine takes in less air at height, so it has less thrust to give.",
    ),
    Reason(
        of=["technology year"],
        lowers=_TSFC,
        text="A newer engine has more efficient parts, and runs at a higher pressure.",
    ),
    Reason(
        of=["TSFC"],
        text="TSFC is the fuel flow per unit of thrust, so a lower one is a more efficient engine.",
    ),
]

FLIGHT = [
    Reason(
        of=["range"],
        raises=[*_FUEL, "take-off mass"],
        text="A longer flight spends longer in cruise, and also has to carry the extra fuel.",
    ),
    Reason(
        of=["range"],
        lowers=["fuel per seat-kilometre"],
        text="Taxi, take-off and climb cost much the same on any flight, so they weigh most on a "
        "short one.",
    ),
    Reason(
        of=["payload", "passengers", "load factor"],
        raises=["take-off mass", *_FUEL, "landing mass"],
        text="More payload makes the aircraft heavier, and more lift costs more drag and so more "
        "fuel. Payload is only part of the mass, so fuel changes by a smaller share than it does.",
    ),
    Reason(
        of=_L_OVER_D,
        lowers=_FUEL,
        text="Cruise thrust is the weight divided by L/D, so fuel burn moves against L/D.",
    ),
    Reason(
        of=[*_TSFC, "TSFC factor"],
        raises=_FUEL,
        text="Fuel flow is thrust times TSFC, so fuel burn follows TSFC almost in proportion.",
    ),
    Reason(
        of=["oew_kg"],
        raises=[*_FUEL, *_MASSES],
        text="Empty mass is carried all the way, and lifting it costs drag and fuel.",
    ),
    Reason(
        of=["drag factor", "CD0"],
        raises=_FUEL,
        text="Thrust has to match drag, so more drag burns more fuel on every mile.",
    ),
    Reason(
        of=_MACH,
        lowers=["block time"],
        text="Flying faster shortens the flight, so the engines burn fuel for less time.",
    ),
    Reason(
        of=_ALTITUDE,
        raises=_L_OVER_D,
        text="Thinner air means less friction drag at the same Mach number, so L/D improves with "
        "height until the wing reaches its best lift coefficient.",
    ),
    Reason(
        of=["headwind"],
        raises=["block time", *_FUEL],
        lowers=_RANGES,
        text="A headwind lowers the speed over the ground, so each mile takes more time and fuel. "
        "A tailwind does the opposite.",
    ),
    Reason(
        of=["ISA deviation"],
        lowers=["block time"],
        text="Sound is faster in warm air, so the same Mach number is a higher speed. That offsets "
        "much of the engines' higher fuel flow.",
    ),
    Reason(
        of=["alternate", "hold", "contingency"],
        raises=["reserve fuel", "take-off mass"],
        text="Reserves are not burnt, but they are carried, and their weight costs some fuel.",
    ),
    Reason(
        of=["range"],
        raises=["block time"],
        text="Most of a flight's time is cruise, which follows the distance.",
    ),
    Reason(
        of=["CO2"],
        text="Each kilogram of kerosene gives a fixed mass of carbon dioxide, so that follows the "
        "block fuel.",
    ),
    Reason(
        of=["reserve fuel"],
        text="Reserve fuel covers a contingency, a diversion to an alternate airport and a hold. "
        "It is carried and not burnt, so it counts in the take-off mass and not in the block fuel.",
    ),
    Reason(
        of=["long-range cruise Mach"],
        text="Flying too slowly burns fuel for longer, and flying too fast meets wave drag. The "
        "curve is flat near its lowest point, so long-range cruise gains speed for little fuel.",
    ),
    Reason(
        of=["thrust margin"],
        text="The thrust margin is what the engines can give at the top of the climb beyond what "
        "the flight needs there. Below zero, they are too small for that mass and height.",
    ),
    Reason(
        of=["effect of +1%"],
        text="Cruise fuel is proportional to TSFC and to drag, and fuel that is saved need not be "
        "carried. A mass counts for less, since it is only part of what the wing lifts.",
    ),
]

PAYLOAD_RANGE = [
    Reason(
        of=["payload flown", "passengers"],
        lowers=_RANGES[:1],
        text="At the maximum take-off mass, each kilogram of payload displaces one of fuel. With "
        "the tanks full, less payload only makes the aircraft lighter, which gains far less range.",
    ),
    Reason(
        of=[*_RANGES, "maximum payload"],
        text="Up to the range at maximum payload, the structure limits the payload. Beyond it the "
        "maximum take-off mass does, so payload is traded for fuel until the tanks are full. From "
        "there to the ferry range, only flying lighter adds range.",
    ),
]

RUNWAY = [
    Reason(
        of=["weight", "takeoff_weight_kg"],
        raises=_FIELD[:1],
        lowers=["engine-out climb gradient"],
        text="A heavier aircraft needs more speed to lift off, and accelerates and climbs more "
        "slowly, so the take-off distance grows about with the square of the mass.",
    ),
    Reason(
        of=["landing_weight_kg"],
        raises=["approach speed", "landing field length"],
        text="A heavier aircraft stalls at a higher speed, so it lands faster and stops later.",
    ),
    Reason(
        of=["airport elevation", "ISA deviation"],
        raises=_FIELD,
        text="High or hot air is thin, so the wing needs more speed over the ground, and the "
        "engines give less thrust.",
    ),
    Reason(
        of=["airport elevation", "ISA deviation"],
        lowers=["engine-out climb gradient"],
        text="In high or hot air the remaining engines give less thrust, and little is left over "
        "from the drag to climb with.",
    ),
    Reason(
        of=["take-off CLmax"],
        lowers=_FIELD[:1],
        text="Flaps that give more lift let the aircraft leave the ground at a lower speed.",
    ),
    Reason(
        of=["landing CLmax"],
        lowers=["approach speed", "landing field length"],
        text="Flaps that give more lift lower the stall speed, and the approach speed with it.",
    ),
    Reason(
        of=["static thrust", "thrust per engine"],
        lowers=_FIELD[:1],
        raises=["engine-out climb gradient"],
        text="More thrust reaches the lift-off speed sooner, and leaves more to climb with.",
    ),
]

DESIGN = [
    Reason(
        of=["span", "aspect ratio"],
        raises=_L_OVER_D,
        text="A longer span spreads the lift over more air, which cuts induced drag.",
    ),
    Reason(
        of=["span", "aspect ratio"],
        raises=_EMPTY_MASS,
        text="A longer wing bends more at its root, so its structure is heavier, which takes back "
        "part of any gain in drag.",
    ),
    Reason(
        of=["wing area"],
        raises=_EMPTY_MASS,
        lowers=["approach speed"],
        text="A larger wing can fly more slowly, but is heavier and has more skin friction.",
    ),
    Reason(
        of=["wing area"],
        raises=_L_OVER_D,
        text="A larger wing carries the weight at a lower lift coefficient, with less induced and "
        "wave drag, until its friction outweighs that.",
    ),
    Reason(
        of=["sweep"],
        raises=_EMPTY_MASS,
        text="Sweep delays the shock waves that cause wave drag, but makes the wing's structure "
        "longer and heavier.",
    ),
    Reason(
        of=["sweep"],
        raises=_L_OVER_D,
        text="At cruise speed, a wing with more sweep has weaker shocks and so less wave drag.",
    ),
    Reason(
        of=["thickness ratio"],
        lowers=[*_EMPTY_MASS, "L/D"],
        text="A thicker wing has a deeper and so lighter spar, but more form and wave drag.",
    ),
    Reason(
        of=["fuselage length", "fuselage width"],
        raises=_EMPTY_MASS,
        lowers=["L/D"],
        text="A larger fuselage is heavier, and has more skin to cause friction.",
    ),
    Reason(
        of=["design range"],
        raises=["MTOW", *_EMPTY_MASS, *_FUEL],
        text="More range needs more fuel, which needs a larger wing and engines, whose mass needs "
        "more fuel again.",
    ),
    Reason(
        of=["passengers"],
        raises=["MTOW", *_EMPTY_MASS],
        text="More seats need more cabin and furnishings, and a structure that carries them.",
    ),
    Reason(
        of=["passengers"],
        lowers=["fuel per seat-km", "fuel per seat-kilometre"],
        text="More seats share much the same wing and engines, so each takes less fuel.",
    ),
    Reason(
        of=["technology year"],
        lowers=[*_FUEL, "MTOW"],
        text="Newer technology burns less fuel, and fuel that is not carried saves more.",
    ),
    Reason(
        of=["mass groups"],
        text="Structure follows the take-off mass and the size of the wing and fuselage. "
        "Propulsion follows thrust, and furnishings and operator items follow the seats.",
    ),
    Reason(
        of=["design drivers", "active constraints"],
        text="These are the limits that the design has reached, so they are the ones to ease for a "
        "lighter or more frugal aircraft.",
    ),
]

WHOLE_AIRCRAFT = DESIGN + ENGINE + FLIGHT

"""The maximum lift of a wing with its flaps and slats out."""

import math
from dataclasses import dataclass
from typing import Literal

Flaps = Literal["plain", "single-slotted", "double-slotted", "triple-slotted"]

LIFT_FACTOR = 1.06
"""Calibrated on the approach speeds of six transports; docs/validation.md has the errors."""

_SECTION_CL_MAX = 1.6
# Raymer's table 12.2. Slotted flaps lengthen the chord by a fifth, and slats by a tenth.
_FLAP_GAIN: dict[Flaps, float] = {
    "plain": 0.9,
    "single-slotted": 1.3 * 1.2,
    "double-slotted": 1.6 * 1.2,
    "triple-slotted": 1.9 * 1.2,
}
_SLAT_GAIN = 0.4 * 1.1
# The shares of an airliner's wing area that lie ahead of its flaps, and behind its slats.
_FLAPPED_SHARE, _SLATTED_SHARE = 0.65, 0.85
_FIRST_YEAR_OF_SLATS = 1964


@dataclass(frozen=True)
class HighLift:
    """A wing's flaps and slats.

    For example, `HighLift.usual(sweep_deg=25, year=1988).cl_max()` is 2.6.
    """

    sweep_deg: float
    """Of the quarter-chord line."""
    flaps: Flaps = "single-slotted"
    has_slats: bool = True
    factor: float = LIFT_FACTOR

    @classmethod
    def usual(cls, sweep_deg: float, year: float) -> "HighLift":
        """Return the flaps and slats that are usual for a year.

        The first jets had no slats. Since then flaps have grown simpler for the same lift.
        Source: Rudolph, High-Lift Systems on Commercial Subsonic Airliners, NASA CR-4746 (1996).
        """
        if year < _FIRST_YEAR_OF_SLATS:
            return cls(sweep_deg, "double-slotted", has_slats=False)
        return cls(sweep_deg)

    def cl_max(self, flap_setting: float = 1) -> float:
        """Return CLmax at the 1 g stall, with slats out and a share of the landing flaps' lift.

        Source: Raymer, Aircraft Design: A Conceptual Approach, section 12.4, with the hinge lines
        at the quarter chord's sweep. It is good to about 10% for airliners.
        """
        flaps = flap_setting * _FLAPPED_SHARE * _FLAP_GAIN[self.flaps]
        section = _SECTION_CL_MAX + flaps + self.has_slats * _SLATTED_SHARE * _SLAT_GAIN
        return self.factor * 0.9 * section * math.cos(math.radians(self.sweep_deg))

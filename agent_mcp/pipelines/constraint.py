"""A constraint that states its bound, where SmartMDAO's own always means "at least zero"."""

from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Constraint:
    """Holds the variable `name` to a bound: a number, or the name of another variable."""

    name: str
    _: KW_ONLY
    min: float | str | None = None
    max: float | str | None = None
    equals: float | str | None = None

"""Apart from `serving`, so that a solver's worker can use it without loading FastMCP."""

from pydantic import BaseModel


class Assumption(BaseModel):
    """A value that neither the request nor the file gave."""

    name: str
    value: float | int | str
    unit: str | None = None
    source: str

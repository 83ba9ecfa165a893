"""A default that a result rests on. It is apart from `serving`, which loads FastMCP."""

from pydantic import BaseModel


class Assumption(BaseModel):
    """A value that neither the request nor the file gave."""

    name: str
    value: float | int | str
    unit: str | None = None
    source: str

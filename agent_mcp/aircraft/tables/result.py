"""The base class of the results that a CPACS file can hold."""

from typing import ClassVar

from pydantic import BaseModel, ConfigDict


class Result(BaseModel):
    """Something that one tool stores in the file and a later one reads."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    noun: ClassVar[str]

    source: str
    """Where it came from, in words: "su2_run_aero", "the file's aero map 'cruise'"."""
    is_derived: bool = False
    """It follows from the aircraft in the file, and is stored only for other programs to read."""

    @property
    def kind(self) -> str:
        """The key under which it is stored. It replaces an earlier result of the same kind."""
        return self.noun

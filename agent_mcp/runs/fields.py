"""The values in a step's record, each with its path, its name and its unit."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, TypeGuard

from agent_mcp.quantities import symbol_of
from agent_mcp.runs.labels import inferred_label, whole_unit
from agent_mcp.runs.record import FieldLabel, GateRecord, Run, StepRecord

NOTES = ("assumptions", "warnings", "unusable")
"""Result fields that an answer lists in sections of their own."""
ANONYMOUS = ("result", "value", "values", "data", "output", "reading")
_SIDES = ("before", "after")
"""Such a number takes its unit from its row: the row's `unit`, or that of its `parameter`."""
_NUMBERS = (int, float)


@dataclass(frozen=True)
class Field:
    """One value in a step's record, with its path, label and unit."""

    step: str | None
    path: str
    """`wings.0.span_m` in the result, or `arguments.mach`."""
    value: Any
    label: FieldLabel
    declared: bool = False
    """Its tool declares it, or declares its other results."""
    holder: Mapping[str, Any] = field(default_factory=dict)
    """The object that holds it."""
    uncertainty: "Field | None" = None
    is_fraction: bool = False
    """Its name ends in `_frac`, so it is shown in per cent."""

    @property
    def address(self) -> str:
        return f"{self.step}.{self.path}" if self.step else self.path

    @property
    def is_argument(self) -> bool:
        return self.path.startswith("arguments.")

    @property
    def key(self) -> str:
        """A name that is the same for one quantity in every call, even if rows change places."""
        names_itself = re.search(r"\.[0-9]|^value$", self.path)
        return f"{self.path} {self.label.label}" if names_itself else self.path

    @property
    def name(self) -> str:
        return _last_name(self.path)


@lru_cache(maxsize=4096)
def _last_name(path: str) -> str:
    return next((part for part in reversed(path.split(".")) if not part.isdigit()), "")


def is_number(value: Any) -> TypeGuard[float]:
    # No comparison holds for a NaN.
    return isinstance(value, _NUMBERS) and not isinstance(value, bool) and abs(value) < 1e300


def field_of(step: StepRecord, path: str, value: Any, holder: Mapping[str, Any]) -> Field:
    names = [part for part in path.removeprefix("arguments.").split(".") if not part.isdigit()]
    name = names[-1] if names else path
    if name in ANONYMOUS and len(names) > 1:
        name = names[-2]
    own = step.labels.get(".".join(names))
    label, declared = own or _label_for(step, name), bool(own) or name in step.labels
    # A label that only repeats the name would show the unit twice: "range nmi 1,500 nmi".
    if declared and label.unit and label.label == name.replace("_", " "):
        label = label.model_copy(update={"label": inferred_label(name).label})
    if name in _SIDES and is_number(value) and not label.unit:
        subject = _label_for(step, str(holder.get("parameter")))
        label = FieldLabel(label=label.label, unit=_unit_beside(name, True, holder) or subject.unit)
    if not (declared or label.unit) and is_number(value):
        # In `masses_kg.wing` the unit is the parent's.
        parents = (inferred_label(parent).unit for parent in reversed(names[:-1]))
        units = (_unit_beside(name, names[-1:] == ["value"], holder), _listed_unit(step, name))
        # Beside `sample_temp_k`, the k of `set_point_k` is a unit too.
        stem, _, suffix = name.rpartition("_")
        alike = (inferred_label(each).unit for each in holder if each.endswith(f"_{suffix}"))
        if stem and (unit := next(filter(None, alike), None)):
            label = FieldLabel(label=stem.replace("_", " "), unit=unit)
        elif unit := next(filter(None, (*units, *parents)), None):
            label = FieldLabel(label=label.label, unit=unit)
    if declared := declared or declares_results(step):
        value = _in_plain_names(step, name, value)
    is_fraction = name.endswith("_frac") and not label.unit
    return Field(step.id, path, value, label, declared, holder, is_fraction=is_fraction)


def _label_for(step: StepRecord, name: str) -> FieldLabel:
    """For a field that has none of its own: that of its namesake, or else one from its name."""
    namesake = step.labels.get(name)
    return namesake.model_copy(update={"headline": False}) if namesake else inferred_label(name)


def _in_plain_names(step: StepRecord, name: str, value: Any) -> Any:
    """A text that names a field, as `span_m` does, becomes that field's label."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return [_in_plain_names(step, name, each) for each in value]
    if not isinstance(value, str):
        return value
    names = (path.rpartition(".")[2] for path in step.labels)
    is_a_name = "_" in value and " " not in value and "/" not in value
    is_a_field = name in ("parameter", "parameters") or (is_a_name and value in names)
    return _label_for(step, value).label if is_a_field else value


def _listed_unit(step: StepRecord, name: str) -> str | None:
    units = (step.result or {}).get("units")
    unit = units.get(name) if isinstance(units, dict) else None
    return (whole_unit(unit) or unit) if isinstance(unit, str) else None


def _unit_beside(name: str, is_the_value: bool, holder: Mapping[str, Any]) -> str | None:
    beside = holder.get(f"{name}_unit") or holder.get("unit") or holder.get("units")
    if not isinstance(beside, str):
        return None
    # Beside several numbers or series, `unit` does not say whose it is.
    firsts = (each[0] if isinstance(each, list) and each else each for each in holder.values())
    is_alone = len(list(islice(filter(is_number, firsts), 2))) == 1
    own = f"{name}_unit" in holder or is_the_value or is_alone
    return (whole_unit(beside) or beside) if own else None


def declares_results(step: StepRecord) -> bool:
    """Whether the step's tool marks any result as a headline."""
    return any(label.headline for label in step.labels.values())


def results_of(step: StepRecord) -> dict[str, Field]:
    result = step.result or {}
    if result.keys() == {"name", "value", "unit"} and is_number(result["value"]):
        reading = field_of(step, "value", result["value"], result)
        return {"value": relabelled(reading, str(result["name"]))}
    found = {
        name: field_of(step, name, value, result)
        for name, value in result.items()
        if name not in NOTES and not (value is None and name in ANONYMOUS)
    }
    # That of `aoa_deg` is `aoa_total_uncertainty_deg`, or else `aoa_uncertainty_deg`.
    for word in ("_uncertainty", "_total_uncertainty"):
        for name, spread in found.items():
            owner = found.get(name.replace(word, ""))
            if owner and owner is not spread and is_number(spread.value) and is_number(owner.value):
                found[owner.path] = replace(owner, uncertainty=spread)
    return found


def relabelled(value: Field, label: str) -> Field:
    return replace(value, label=value.label.model_copy(update={"label": label}))


def arguments_of(step: StepRecord) -> dict[str, Field]:
    given = {**step.arguments, **step.point}
    return {
        name: field_of(step, f"arguments.{name}", value, given)
        for name, value in given.items()
        if value is not None
    }


def children(step: StepRecord, parent: Field) -> Iterator[Field]:
    if isinstance(parent.value, dict):
        for name, value in parent.value.items():
            yield field_of(step, f"{parent.path}.{name}", value, parent.value)
    elif isinstance(parent.value, list):
        for index, value in enumerate(parent.value):
            yield field_of(step, f"{parent.path}.{index}", value, parent.holder)


def leaves(step: StepRecord, parent: Field, within: str = "") -> Iterator[Field]:
    """Each single value inside `parent`, labelled with the way to it: "segments, climb, fuel"."""
    own = "" if parent.label.label in ANONYMOUS else parent.label.label
    label = ", ".join(filter(None, (within, own)))
    if isinstance(parent.value, dict):
        for child in children(step, parent):
            yield from leaves(step, child, within if child.name in ANONYMOUS else label)
    elif isinstance(parent.value, list):
        for number, item in enumerate(children(step, parent), start=1):
            cells = list(item.value.values()) if isinstance(item.value, dict) else []
            is_named = cells and isinstance(cells[0], str) and not is_path(cells[0])
            name = f"{label}, {cells[0]}" if is_named else f"{label or 'item'} {number}"
            yield from leaves(step, relabelled(item, name.strip(", ")))
    else:
        yield relabelled(parent, label)


def assumptions_of(step: StepRecord) -> Iterator[tuple[Field, str]]:
    """Each assumed value, and where it comes from."""
    for path, entry in _entries("assumptions", step):
        if not isinstance(entry, dict) or "name" not in entry:
            yield Field(step.id, path, entry, FieldLabel(label="")), ""
            continue
        name = str(entry["name"])
        own = inferred_label(name).label
        namesakes = (each for each in step.labels.values() if each.label == own)
        known = step.labels.get(name) or next(namesakes, inferred_label(name))
        unit = str(entry["unit"]) if entry.get("unit") else known.unit
        # Named as it names itself, so that every step that inherits it lists it alike.
        label = FieldLabel(label=own, unit=unit, aliases=[known.label, *known.aliases])
        source = str(entry.get("source") or "")
        yield Field(step.id, f"{path}.value", entry.get("value"), label, True), source


def listed_under(name: str, step: StepRecord) -> Iterator[tuple[str, str]]:
    """The path and the text of each entry of a list such as `warnings`."""
    return ((path, str(entry)) for path, entry in _entries(name, step))


def _entries(name: str, step: StepRecord) -> list[tuple[str, Any]]:
    listed = (step.result or {}).get(name) or []
    if not isinstance(listed, list):
        return [(name, listed)]
    return [(f"{name}.{index}", entry) for index, entry in enumerate(listed)]


def all_assumptions(run: Run) -> list[tuple[Field, str]]:
    """Each of the run's assumptions once, with its source. Later steps repeat earlier ones."""
    found: dict[str, tuple[Field, str]] = {}
    for value, source in (each for step in run.current_steps for each in assumptions_of(step)):
        found.setdefault(repr((value.label.label, value.value, source)), (value, source))
    return list(found.values())


def heading(value: Field) -> str:
    unit = symbol_of(value.label.unit)
    return f"{value.label.label} ({unit})" if unit else value.label.label


def is_path(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, str) and bool(re.match(r"/\S|[A-Za-z]:\\|artifact:|\w+://", first))


def title_of(step: StepRecord) -> str:
    """The plain name of the step's tool."""
    return step.title or re.sub(r"[-_]+", " ", step.tool)


def study_of(step: StepRecord) -> str:
    """The id that the points of a fanned-out step share."""
    return re.sub(r"\[[0-9]+\]$", "", step.id)


def succeeded(step: StepRecord) -> bool:
    return step.error is None and step.result is not None


def qualified(run: Run) -> Run:
    """The run with its id in front of each step's, so that a receipt says which run it means."""

    def renamed(step: StepRecord) -> StepRecord:
        inner = list(map(renamed, step.steps))
        return step.model_copy(update={"id": f"{run.run_id}/{step.id}", "steps": inner})

    def by_step(values: dict[str, Any]) -> dict[str, Any]:
        return {f"{run.run_id}/{step}": value for step, value in values.items()}

    def renamed_gate(gate: GateRecord) -> GateRecord:
        values = {"observed": by_step(gate.observed), "limits": by_step(gate.limits)}
        unusable = [f"{run.run_id}/{step}" for step in gate.unusable]
        return gate.model_copy(update={**values, "unusable": unusable})

    gates = list(map(renamed_gate, run.gates))
    return run.model_copy(update={"steps": list(map(renamed, run.steps)), "gates": gates})

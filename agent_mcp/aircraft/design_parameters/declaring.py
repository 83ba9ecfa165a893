"""Declares design parameters as the arguments of a tool or a skill, or as results."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from agent_mcp.aircraft.design_parameters.parameter import Parameter
from agent_mcp.aircraft.design_parameters.table import DESIGN_PARAMETERS
from agent_mcp.declarations import field

Function = TypeVar("Function", bound=Callable[..., Any])


def takes(parameters: Mapping[str, Parameter]) -> Callable[[Function], Function]:
    """Decorate a tool so that its signature lists these in place of `**parameters`."""

    def declare(function: Function) -> Function:
        own = inspect.signature(function)
        listed = [each for each in own.parameters.values() if each.kind is not each.VAR_KEYWORD]
        by_name = inspect.Parameter.KEYWORD_ONLY
        listed += [
            inspect.Parameter(name, by_name, default=None, annotation=each.annotation)
            for name, each in parameters.items()
        ]
        vars(function)["__signature__"] = own.replace(parameters=listed)
        function.__annotations__ = {each.name: each.annotation for each in listed} | {
            "return": own.return_annotation
        }
        return function

    return declare


def model_fields(parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    """Return the parameters as fields for pydantic's `create_model`, for a skill."""
    return {name: (each.annotation, None) for name, each in parameters.items()}


def result_field(name: str, description: str | None = None, *, headline: bool = False) -> Any:
    """Declare a result field with the label and unit of the design parameter `name`."""
    own = DESIGN_PARAMETERS[name]
    # The other parameters' aliases include orders, such as "stretch the fuselage".
    aliases = own.aliases if name == "span_m" else ()
    return field(
        description or own.description,
        label=own.label,
        unit=own.unit,
        aliases=aliases,
        headline=headline,
    )

"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Yaml = Annotated[
    Path | None, typer.Option("--yaml", help="The configuration file.", metavar="FILE")
]
Model = Annotated[
    str | None,
    typer.Option("--model", help="A chat model's name, `auto` or `builtin`.", metavar="NAME"),
]
Seeker = Annotated[
    str | None,
    typer.Option(
        "--seeker",
        help="The seeker's vision model; `none` for numeric checks alone.",
        metavar="NAME",
    ),
]
Cpacs = Annotated[
    Path | None, typer.Option("--cpacs", help="The aircraft's CPACS file.", metavar="FILE")
]
Files = Annotated[
    list[Path] | None,
    typer.Option("--file", help="Another file that the request is about.", metavar="FILE"),
]
TargetsFile = Annotated[
    Path | None, typer.Option("--targets", help="The project's standing gates.", metavar="FILE")
]
Json = Annotated[
    bool, typer.Option("--json", help="Print one JSON document; progress goes to stderr.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="The file to write.", metavar="FILE")
]

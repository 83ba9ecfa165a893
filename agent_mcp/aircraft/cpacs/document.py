"""A CPACS file in memory."""

from pathlib import Path

from lxml import etree

from agent_mcp import files
from agent_mcp.aircraft.cpacs import parsing
from agent_mcp.aircraft.serving import Assumption
from agent_mcp.errors import InputError

EXAMPLE = Path(__file__).parent.parent / "example" / "narrowbody.xml"


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.root = parsing.parse(parsing.read_bytes(path), path)
        model = self.root.find("vehicles/aircraft/model")
        if model is None:
            raise InputError(f"{path} holds no aircraft: it has no vehicles/aircraft/model.")
        self.model = model
        self.name = (model.findtext("name") or "").strip() or path.stem
        self.assumptions: list[Assumption] = []
        self.warnings: list[str] = []

    def save(self) -> Path:
        content = etree.tostring(self.root.getroottree(), encoding="UTF-8", xml_declaration=True)
        return files.keep_bytes(content, self.path.name)


def load(cpacs_path: Path | list[Path] | None) -> Document:
    if not cpacs_path:
        document = Document(EXAMPLE)
        document.assumptions.append(
            Assumption(name="aircraft", value=document.name, source="the bundled example")
        )
        return document
    return Document(cpacs_path[-1] if isinstance(cpacs_path, list) else cpacs_path)

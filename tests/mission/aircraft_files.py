"""The bundled example, with more said about it."""

from agent_mcp.aircraft.cpacs.document import EXAMPLE

# CeRAS CSR-01.
MASSES = """<analyses><massBreakdown>
  <designMasses><mTOM uID="tom"><mass>77000</mass></mTOM></designMasses>
  <payload><massDescription uID="payload"><mass>13608</mass></massDescription></payload>
  <mOEM><massDescription uID="oem"><mass>42100</mass></massDescription></mOEM>
</massBreakdown></analyses>"""


def example_with(folder, model="", vehicles=""):
    text = EXAMPLE.read_text(encoding="utf-8")
    text = text.replace("</model>", f"{model}</model>")
    path = folder / "aircraft.xml"
    path.write_text(text.replace("</vehicles>", f"{vehicles}</vehicles>"), encoding="utf-8")
    return path

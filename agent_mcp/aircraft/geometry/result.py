"""What the geometry tool returns."""

from pathlib import Path

from pydantic import BaseModel

from agent_mcp.aircraft.geometry.layout import Role
from agent_mcp.aircraft.serving import DisciplineResult
from agent_mcp.declarations import field


class ComponentResult(BaseModel):
    uid: str
    mirrored: bool = field("Whether it has a mirror image, which areas and volumes include.")
    surface_area_m2: float = field("Of the component alone.", label="surface area", unit="m**2")
    wetted_area_m2: float = field(
        "Of its sides, where no other component covers them.", label="wetted area", unit="m**2"
    )
    volume_m3: float = field("Of the component alone.", label="volume", unit="m**3")


class WingResult(ComponentResult):
    role: Role
    span_m: float = field("Tip to tip; for a fin, its height.", label="span", unit="m")
    planform_area_m2: float = field("Projected area.", label="planform area", unit="m**2")
    aspect_ratio: float = field("Span squared over planform area.", label="aspect ratio")
    mac_m: float = field("Mean aerodynamic chord.", label="MAC", unit="m")
    sweep_deg: float = field(
        "Of the leading edge, from root to tip.", label="leading-edge sweep", unit="degree"
    )
    quarter_chord_sweep_deg: float = field(
        "Outboard of any straight centre section.", label="quarter-chord sweep", unit="degree"
    )
    dihedral_deg: float = field("From root to tip.", label="dihedral", unit="degree")
    taper_ratio: float = field("Tip chord over root chord.", label="taper ratio")
    thickness_ratio: float = field("Mean thickness over chord.", label="thickness ratio")


class BodyResult(ComponentResult):
    length_m: float = field("Along x.", label="length", unit="m")
    width_m: float = field("Of its widest section.", label="width", unit="m")
    height_m: float = field("Of its highest section.", label="height", unit="m")


class GeometryResult(DisciplineResult):
    step_path: Path = field(
        "The fused solid, in metres.", label="STEP file", aliases=["STEP file"], headline=True
    )
    three_view_path: Path = field(
        "Plan, side and front, as SVG.",
        label="three-view",
        aliases=["three-view", "three-view drawing", "general arrangement"],
    )
    reference_area_m2: float = field(
        "The area that coefficients refer to.",
        label="reference area",
        unit="m**2",
        aliases=["reference area", "wing area"],
        headline=True,
    )
    reference_length_m: float = field(
        "The length that moments refer to.",
        label="reference length",
        unit="m",
        aliases=["reference length", "reference chord"],
    )
    span_m: float | None = field(
        "Of the main wing.",
        label="span",
        unit="m",
        aliases=["span", "wingspan", "wing span"],
        headline=True,
    )
    aspect_ratio: float | None = field(
        "Of the main wing.", label="aspect ratio", aliases=["aspect ratio", "AR"], headline=True
    )
    mac_m: float | None = field(
        "The main wing's mean aerodynamic chord.",
        label="MAC",
        unit="m",
        aliases=["MAC", "mean aerodynamic chord", "mean chord"],
    )
    sweep_deg: float | None = field(
        "Of the main wing's leading edge, from root to tip.",
        label="leading-edge sweep",
        unit="degree",
        aliases=["sweep", "wing sweep", "leading-edge sweep"],
    )
    fuselage_length_m: float | None = field(
        "Of the largest fuselage.", label="fuselage length", unit="m", aliases=["fuselage length"]
    )
    wetted_area_m2: float = field(
        "Of the fused solid.",
        label="wetted area",
        unit="m**2",
        aliases=["wetted area", "surface area"],
        headline=True,
    )
    symmetric: bool = field("Whether the left side mirrors the right.")
    solid_count: int = field("More than one if some component touches no other.")
    largest_volume_error: float = field("Of any loft against its sections, as a fraction.")
    wings: list[WingResult]
    fuselages: list[BodyResult]
    nacelles: list[BodyResult]
    pylons: list[ComponentResult]
    not_lofted: list[str] = field("What the file has and the solid lacks, with the reason.")

"""What release 0.1.0 stored: its home, and the files that it returned."""

import tarfile
from pathlib import Path

_ARCHIVE = Path(__file__).parents[1] / "runs" / "released" / "0.1.0.tar.xz"


def unpack_released(folder):
    with tarfile.open(_ARCHIVE) as archive:
        # Debian 12's Python 3.11.2 has no filters, and later ones warn if none is set.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)

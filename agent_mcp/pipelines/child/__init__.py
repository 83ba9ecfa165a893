"""What runs inside the sandbox. Nothing here is imported by the parent process."""

import sys
from types import SimpleNamespace

# SmartMDAO imports Matplotlib for its diagrams, and Matplotlib would start a thread and a process
# to list the machine's fonts. No diagram could leave the sandbox anyway.
_NO_DIAGRAMS = SimpleNamespace(visualize_pipeline=lambda **_: None)
sys.modules["smartmdao.visualization"] = _NO_DIAGRAMS  # type: ignore[assignment]

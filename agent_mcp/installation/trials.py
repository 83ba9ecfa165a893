"""Small real uses of the native libraries, run in a child process because they can crash it."""

import sys
from importlib.metadata import version

from agent_mcp import system_libraries


def meshing() -> str:
    gmsh = system_libraries.load_gmsh()
    gmsh.initialize(readConfigFiles=False)
    gmsh.option.setNumber("General.Terminal", 0)
    gmsh.model.occ.addBox(0, 0, 0, 1, 1, 1)
    gmsh.model.occ.synchronize()
    gmsh.model.mesh.generate(3)
    return f"gmsh {version('gmsh')} meshes a cube"


def pictures() -> str:
    import numpy as np
    import pyvista

    system_libraries.prepare_rendering()
    plotter = pyvista.Plotter(off_screen=True, window_size=[64, 64])
    plotter.add_mesh(pyvista.Sphere(), color="red")
    if not np.ptp(np.asarray(plotter.screenshot())):
        raise RuntimeError("the picture is blank")
    return f"VTK {version('vtk')} draws a sphere"


def engine_and_trajectory() -> str:
    import aviary.api  # noqa: F401
    import pycycle.api  # noqa: F401

    return f"pyCycle {version('om-pycycle')} and Aviary {version('aviary')} load"


if __name__ == "__main__":
    print(globals()[sys.argv[1]]())

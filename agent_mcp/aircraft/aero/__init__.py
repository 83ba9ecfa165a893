"""Aerodynamics: a gmsh mesh, an SU2 flow solution and a drag build-up."""

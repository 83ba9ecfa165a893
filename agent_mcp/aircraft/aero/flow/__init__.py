"""Running SU2 on a mesh."""

"""From a STEP file, or a user's mesh, to a surveyed shape and an SU2 mesh."""

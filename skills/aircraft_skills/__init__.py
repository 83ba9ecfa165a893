"""What the bundled harnesses share. They reach the aircraft tools only through `Study.call`."""

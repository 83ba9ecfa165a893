"""A gate-to-gate mission, integrated segment by segment."""

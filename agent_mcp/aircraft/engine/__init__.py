"""A two-spool turbofan: its cycle from pyCycle, sized for an aircraft."""

"""Putting every part on this machine, and finding out which part is at fault."""

"""Group masses by NASA's FLOPS equations, iterated to a consistent take-off mass."""

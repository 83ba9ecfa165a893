"""The cycle of an engine of fixed core size. These modules run in a solver worker."""

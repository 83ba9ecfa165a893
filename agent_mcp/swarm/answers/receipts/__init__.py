"""Checking a model's words against the record.

`markup` and `statements` cut the text up, and `phrases` finds the words that name each figure.
`sources` lists what the record holds, and `evidence` looks it up by name. `attribution` matches
the two, and `arithmetic` works out differences. `comparisons` checks what is said of two values,
and `claims` what is said of tools and gates. `checking` joins their findings.
"""

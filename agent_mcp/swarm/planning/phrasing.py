"""Wording the questions that a planner asks."""


def joined(phrases: list[str], conjunction: str = "and") -> str:
    """The phrases as a list in a sentence, each once: "a, b and c"."""
    *first, last = dict.fromkeys(phrases)
    return f"{', '.join(first)} {conjunction} {last}" if first else last

"""What code can find wrong with a model's plan."""


class PlanFaultError(Exception):
    """A fact that speaks against a plan. With `advice`, the model gets a turn to mend it."""

    def __init__(self, fact: str, advice: str = "") -> None:
        super().__init__(fact)
        self.advice = advice

    @property
    def for_the_model(self) -> str:
        return f"{self} {self.advice}".strip()

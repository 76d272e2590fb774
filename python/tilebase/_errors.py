class TooFarError(ValueError):
    """A solvable board is too far from its goal for an exact answer."""

    def __init__(self, message: str, lower: int, upper: int | None = None, row: int | None = None) -> None:
        super().__init__(message, lower, upper, row)
        self.lower = lower
        """No path is shorter than this."""
        self.upper = upper
        """The length of the shortest path that is known, if any is."""
        self.row = row
        """The board's place in its batch, if it came in one."""

    def __str__(self) -> str:
        return str(self.args[0])

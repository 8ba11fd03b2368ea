"""Which ranks make a run, and how runs compare."""

from collections.abc import Collection

# A run's ranks from the top. One that stands below the lowest rank is negative: a low ace is -1.
Heights = tuple[int, ...]
# Where the wheel has a place, other runs stand one tier below it, or one above.
WHEEL_TIER = 1


class RunRules:
    """`levels` is the number of ranks. The others are the ranking's keys."""

    def __init__(self, levels: int, wheel: bool | str, wrap: bool) -> None:
        self.levels, self.wheel, self.wrap = levels, wheel, wrap
        self.places_wheel = isinstance(wheel, str)

    def among(self, held: Collection[int], length: int, gap: int) -> list[Heights]:
        """Every run that these levels hold."""
        if len(held) < length:
            return []
        turns = self.wheel and length < self.levels
        floor = 0 if not turns else -self.levels if self.wrap else -1
        runs: list[Heights] = [(level,) for level in held]
        for _ in range(length - 1):
            runs = [
                (*run, height)
                for run in runs
                for height in range(run[-1] - 1 - gap, run[-1])
                # A run stops short of a whole turn, so that it holds no rank twice.
                if height % self.levels in held and floor <= height > run[0] - self.levels
            ]
            if not runs:
                break
        return runs

    def compared_by(self, run: Heights, gap: int) -> tuple[int, ...]:
        """Its top, or with gaps all its cards. Where the wheel has a place, a tier comes first."""
        heights = run if gap else run[:1]
        if not self.places_wheel:
            return heights
        if run[-1] == -1 and run[0] == len(run) - 2:
            return (WHEEL_TIER, *heights)
        is_above = self.wheel == "second" and run[-1] == self.levels - len(run)
        return (WHEEL_TIER + (1 if is_above else -1), *heights)

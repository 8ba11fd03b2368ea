"""The counts of a census, and how they print."""

from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Printable, Report, Table, count_column
from handrank.errors import DealError

#: The scores that occur, and the count of each.
ScoreCounts = tuple["array[int]", "array[int]"]


class _CountsScores(Printable):
    """Keeps the means to count scores out of a census's fields, and out of its `vars`."""

    __slots__ = ("_count_scores",)
    _count_scores: Callable[[], ScoreCounts]


@dataclass(frozen=True, repr=False)
class Census(_CountsScores):
    """`total` comes from a binomial coefficient, independently of the counts."""

    #: Category name → hands, strongest first.
    counts: Mapping[str, int]
    total: int
    #: How many scores occur. None where ties go by position and the orders are too many to try.
    distinct: int | None

    @property
    def probabilities(self) -> Mapping[str, float]:
        return FrozenDict({name: count / self.total for name, count in self.counts.items()})

    @cached_property
    def by_score(self) -> Mapping[int, int]:
        """Score → hands, for the scores that occur, from the lowest. It is counted when first read.

        Where ties go by position, each order in which the cards can be drawn counts as a hand.
        """
        if not hasattr(self, "_count_scores"):
            raise DealError("this census was stored without its scores; take it again")
        return FrozenDict(zip(*self._count_scores(), strict=True))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the scores and not the game, whose patterns may be ones that it cannot."""
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        if hasattr(self, "_count_scores") and self.distinct is not None:
            state["_packed_scores"] = self._count_scores()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if packed := vars(self).pop("_packed_scores", None):
            with_scores(self, lambda: packed)

    def _report(self, formulas: Mapping[str, str | None] | None = None) -> Report:
        columns = [
            Column("category"),
            count_column("hands"),
            Column("probability", _percent, right=True),
            Column("odds", _odds, right=True),
        ]
        rows: list[list[Any]] = [
            [name, count, count / self.total, self.total / count if count else None]
            for name, count in self.counts.items()
        ]
        added = sum(self.counts.values())
        footer: list[Any] = ["total", added, added / self.total, None]
        data = {
            "total": self.total,
            "counts": self.counts,
            "probabilities": self.probabilities,
            "distinct": self.distinct,
        }
        sheet_columns = [Column(name) for name in ("category", "count", "probability", "one_in")]
        if formulas:
            for row in rows:
                row.append(formulas[row[0]] or "no short formula")
            columns.append(Column("formula"))
            sheet_columns.append(Column("formula"))
            footer.append(None)
            data["formulas"] = formulas
        verdict = "add up" if added == self.total else "DO NOT add up"
        summary = f"There are {self.total:,} hands, and the categories {verdict} to that total."
        if self.distinct is not None:
            summary += f"\nDifferent scores among them: {self.distinct:,}."
        return Report([Table(columns, rows, footer), summary], data, Table(sheet_columns, rows))


def with_scores(census: Census, count: Callable[[], ScoreCounts]) -> Census:
    """Tells it how to count `by_score`, which few callers want."""
    object.__setattr__(census, "_count_scores", count)
    return census


def _percent(probability: float) -> str:
    return (
        f"{probability:.6%}"
        if probability > 1e-7 or not probability
        else f"{probability * 100:.2e}%"
    )


def _odds(one_in: float) -> str:
    return f"1 in {one_in:,.0f}" if one_in >= 1000 else f"1 in {one_in:.2f}".removesuffix(".00")

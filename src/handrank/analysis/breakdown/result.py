"""The public call, and how its answer prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from handrank.analysis.ranges.patterns import by_card
from handrank.analysis.ranges.range import (
    Range,
    RangeLike,
    game_of,
    hands_of,
    left_by,
    range_of,
)
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import Cards, cards_left, check_supply, read_part
from handrank.display.report import Column, Printable, Report, Table, count_column, percent_column
from handrank.errors import RangeError, counted
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import check_scorable

GROUPS = ("made", "pairs", "draws")


@dataclass(frozen=True, repr=False)
class Breakdown(Printable):
    """`range` is what the board and the dead cards leave. The others take a label to a part of it.

    `made` divides it among the game's categories, strongest first. `pairs` says which pair the own
    cards make, and `draws` what the next card may bring. A label with no hands is left out.
    """

    range: Range
    made: Mapping[str, Range]
    pairs: Mapping[str, Range]
    draws: Mapping[str, Range]
    _board: bytes = field(kw_only=True)
    _dead: bytes = field(kw_only=True)

    def _shares(self, group: str) -> dict[str, float]:
        """The chance of each label, for a hand dealt from the range by its weights."""
        deck = game_of(self.range).deck
        left = by_card(cards_left(deck, self._board + self._dead))
        parts: Mapping[str, Range] = getattr(self, group)
        whole, *masses = (
            hands_of(part).mass(left, catalog(deck).unlimited)
            for part in (self.range, *parts.values())
        )
        return {label: mass / whole for label, mass in zip(parts, masses, strict=True)}

    def _title(self) -> str:
        board = catalog(game_of(self.range).deck).write(self._board)
        return counted(len(self.range), "combination") + (f" on {board}" if board else "")

    def _report(self, with_hands: bool = False) -> Report:
        """Writing out the parts of a large range is slow, so by default only small ones are."""
        with_hands = with_hands or hands_of(self.range).size <= 2
        rows: list[list[Any]] = []
        data: dict[str, Any] = {"combinations": len(self.range)}
        if with_hands:
            data["range"] = str(self.range)
        for group in GROUPS:
            data[group] = {}
            for label, share in self._shares(group).items():
                part = getattr(self, group)[label]
                entry = {"combinations": len(part), "share": share}
                data[group][label] = entry | ({"range": str(part)} if with_hands else {})
                rows.append([group, label, *data[group][label].values()])
        columns = [Column("group"), Column("label"), count_column("combinations")]
        columns.append(percent_column("share", 1))
        if with_hands:
            columns.append(Column("range", lambda text: text[:40] + "…" * (len(text) > 40)))
        return Report([Table(columns, rows), f"{self._title()}."], data)


def breakdown(
    range: RangeLike,
    board: Cards | None,
    *,
    dead: Cards | None = None,
    game: GameLike | None = None,
) -> Breakdown:
    """The made hands, pairs and draws of a range. The game defaults to the range's own.

    >>> result = breakdown("TT+, AQs+", "Kh 7h 2c")
    >>> str(result.pairs["overpair"]), str(result.draws["flush draw"])
    ('AA', 'AhQh')
    """
    from handrank.analysis.breakdown.labels import labelled

    given = Range(range, game=game)
    chosen = game_of(given)
    shared = read_part(chosen.deck, board, "the board")
    gone = read_part(chosen.deck, dead, "the dead cards")
    check_scorable(chosen, hands_of(given).size, len(shared))
    check_supply(chosen.deck, [("the board", shared), ("the dead cards", gone)])
    left = left_by(given, shared + gone)
    if not left:
        raise RangeError("no hand of the range is left in the deck")
    made, pairs, draws = (
        FrozenDict({label: range_of(chosen, hands) for label, hands in group.items()})
        for group in labelled(chosen, hands_of(left), shared, gone)
    )
    return Breakdown(left, made, pairs, draws, _board=shared, _dead=gone)

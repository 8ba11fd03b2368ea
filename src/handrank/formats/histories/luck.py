"""Each player's net and expected net: in all, and hand by hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from handrank.errors import InputError, quoted, suggestion
from handrank.formats.histories.record import CENT, as_decimal
from handrank.formats.histories.rows import SettledHand


class Total(NamedTuple):
    player: str
    currency: str
    hands: int
    net: Decimal
    expected_net: Decimal
    luck: Decimal


class Step(NamedTuple):
    """One player's result in one hand."""

    hand: str
    time: datetime | None
    player: str
    currency: str
    cards: bytes
    boards: list[bytes]
    net: Decimal
    expected_net: Decimal


@dataclass(frozen=True)
class Luck:
    totals: list[Total]  # by currency, and then most hands first
    hero: str | None  # who is most often the one whose cards the log deals
    steps: list[Step]  # in order of time
    anonymous: int  # hands with players who are left out, since their names change every hand

    def series(self, player: str) -> dict[str, list[Step]]:
        """A player's hands in each currency, most played first."""
        steps = [step for step in self.steps if step.player == player]
        played = Counter(step.currency for step in steps).most_common()
        return {unit: [step for step in steps if step.currency == unit] for unit, _ in played}


def luck_of(
    hands: Iterable[SettledHand], players: Sequence[str] = (), *, steps: bool = False
) -> Luck:
    """Totals for these players, or for all. `steps` keeps their single hands, or the heroes'."""
    sums: dict[tuple[str, str], list[int]] = {}
    heroes: Counter[str] = Counter()
    kept: list[Step] = []
    anonymous = 0
    for hand in hands:
        if hand.hero:
            heroes[hand.hero] += 1
        has_anonymous = False
        for name, _, cards, put_in, won, expected, _ in hand.players:
            if name is None:
                has_anonymous = True
                continue
            total = sums.setdefault((name, hand.currency), [0, 0, 0])
            total[0] += 1
            total[1] += won - put_in
            total[2] += expected - put_in
            if steps and (name in players if players else name in heroes or not heroes):
                nets = as_decimal(won - put_in), as_decimal(expected - put_in)
                kept.append(
                    Step(hand.id, hand.time, name, hand.currency, cards, hand.boards, *nets)
                )
        anonymous += has_anonymous
    names = list(dict.fromkeys(name for name, _ in sums))
    for player in players:
        if player not in names:
            raise InputError(
                f"{quoted(player)} plays in no settled hand; {suggestion(player, names[:2000])}"
            )
    totals = [
        total_of(*key, *sum_) for key, sum_ in sums.items() if not players or key[0] in players
    ]
    totals.sort(key=lambda total: (total.currency, -total.hands, -total.net, total.player))
    if all(step.time for step in kept):  # GGPoker writes the newest hand first
        kept.sort(key=lambda step: step.time or datetime.min)
    return Luck(totals, heroes.most_common(1)[0][0] if heroes else None, kept, anonymous)


def total_of(player: str, currency: str, hands: int, net: int, expected: int) -> Total:
    if net % CENT == 0:
        expected = round(expected / CENT) * CENT
    return Total(player, currency, hands, *map(as_decimal, (net, expected, net - expected)))

"""Where each player sat in a hand, with what, and how far they went."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from handrank.cards.card import Card
from handrank.formats.histories.record import ENDLESS, Record, from_the_button

POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 20)), "HJ", "CO", "BTN", "SB", "BB")
_FLOP = ("preflop", "flop", "turn", "river")
_STUD = ("3rd street", "4th street", "5th street", "6th street", "7th street")
_DRAW = ("predraw", "1st draw", "2nd draw", "3rd draw")
STREETS = (*_FLOP, *_STUD, *_DRAW)
_ROUNDS: dict[str | None, tuple[str, ...]] = {
    **dict.fromkeys(("stud", "stud-hi-lo", "razz"), _STUD),
    **dict.fromkeys(("standard", "deuce-to-seven", "badugi"), _DRAW),
}
_RANKS = "AKQJT98765432"


class Standing(NamedTuple):
    position: str | None = None
    stack: int | None = None
    hero: bool = False
    showdown: bool = False
    folded_on: str | None = None


def facts_of(record: Record, is_showdown: bool) -> tuple[Any, ...]:
    """What `Standings` needs. It is cheap to make and to send, since few callers ask for more."""
    hero = record.names.index(record.hero) if record.hero in record.names else None
    folds = bytearray(len(record.numbers))  # the round of each fold, from 1
    for seat in record.folded:
        folds[seat] = min(record.last_round.get(seat, 0) + 1, 255)
    table = _shared((*record.numbers,), (*record.absent,), record.button, record.big_blind_seat)
    return record.game, table, (*record.stacks,), hero, is_showdown, bytes(folds)


@lru_cache(maxsize=256)
def _shared(*values: Any) -> tuple[Any, ...]:
    """One copy for the many hands that are seated alike."""
    return values


class Standings:
    """Pickles hold these facts, so their order stays as it is."""

    def __init__(self, facts: tuple[Any, ...]) -> None:
        self.game: str | None = facts[0]
        self._facts = facts

    @cached_property
    def by_seat(self) -> list[Standing]:
        """For every seat, dealt in or not."""
        _, table, stacks, hero, is_showdown, folds = self._facts
        rounds = _ROUNDS.get(self.game, _FLOP)
        positions = {} if rounds is _STUD else _positions(*table)
        return [
            Standing(
                positions.get(seat),
                stack if 0 < stack < ENDLESS else None,
                seat == hero,
                is_showdown and not folds[seat],
                rounds[min(folds[seat], len(rounds)) - 1] if folds[seat] else None,
            )
            for seat, stack in enumerate(stacks)
        ]


def _positions(
    numbers: Sequence[int], absent: Sequence[int], button: int | None, big_blind: int | None
) -> dict[int, str]:
    if button is None:
        return {}
    seats = from_the_button((s for s in range(len(numbers)) if s not in absent), numbers, button)
    if len(seats) == 2 and big_blind == seats[1] and numbers[seats[1]] != button:
        seats.reverse()  # the button is at an empty seat
    blinds = ("SB", "BB") if len(seats) > 2 and seats[0] != big_blind else ("BB",)
    others = max(0, len(seats) - len(blinds))
    late = ("HJ", "CO", "BTN")[max(0, 3 - others) :]
    return dict(zip(seats, (*blinds, *POSITIONS[: others - len(late)], *late), strict=False))


def starting_hand(game: str | None, cards: Sequence[Card | str]) -> str | None:
    """Such as `AKs`, `T9o` or `77`, in the games that deal two cards."""
    if len(cards) != 2 or game not in ("holdem", "short-deck"):
        return None
    high, low = sorted(map(str, cards), key=lambda card: _RANKS.index(card[0]))
    kind = "s" if high[1] == low[1] else "o"
    return high[0] + low[0] + ("" if high[0] == low[0] else kind)

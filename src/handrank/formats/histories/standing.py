"""Where each player sat in a hand, with what, and how far they went."""

from collections.abc import Sequence
from functools import lru_cache

from handrank.cards.card import Card
from handrank.formats.histories.record import ENDLESS, Record

# A seat's position, stack, whether it is the hero's, whether it saw a showdown, where it folded.
Standing = tuple[str | None, int | None, bool, bool, str | None]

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


def standings(record: Record, is_showdown: bool) -> list[Standing]:
    """One for each seat, dealt in or not."""
    rounds = _ROUNDS.get(record.game, _FLOP)
    positions = {} if record.button is None or rounds is _STUD else _positions(record)
    folded, last_round, last = record.folded, record.last_round, len(rounds) - 1
    hero = record.names.index(record.hero) if record.hero in record.names else None
    return [
        (
            positions.get(seat),
            stack if 0 < stack < ENDLESS else None,
            seat == hero,
            is_showdown and seat not in folded,
            rounds[min(last_round.get(seat, 0), last)] if seat in folded else None,
        )
        for seat, stack in enumerate(record.stacks)
    ]


def _positions(record: Record) -> dict[int, str]:
    seats = record.from_the_button(s for s in range(len(record.numbers)) if s not in record.absent)
    big_blind = record.big_blind_seat
    if len(seats) == 2 and big_blind == seats[1] and record.numbers[seats[1]] != record.button:
        seats.reverse()  # the button is at an empty seat
    has_small_blind = len(seats) > 2 and seats[0] != big_blind
    return dict(zip(seats, _names(len(seats), has_small_blind), strict=False))


@lru_cache(maxsize=64)
def _names(players: int, has_small_blind: bool) -> tuple[str, ...]:
    """From the button's left."""
    blinds = ("SB", "BB") if has_small_blind else ("BB",)
    others = max(0, players - len(blinds))
    late = ("HJ", "CO", "BTN")[max(0, 3 - others) :]
    return (*blinds, *POSITIONS[: others - len(late)], *late)


def starting_hand(game: str | None, cards: Sequence[Card | str]) -> str | None:
    """Such as `AKs`, `T9o` or `77`, in the games that deal two cards."""
    if len(cards) != 2 or game not in ("holdem", "short-deck"):
        return None
    (high, suit), (low, other) = sorted(map(str, cards), key=lambda card: _RANKS.index(card[0]))
    return high + low + ("" if high == low else "s" if suit == other else "o")

"""The digits game. Here alone, `99` and `[9, 9]` mean those digits, and not card numbers."""

from collections.abc import Iterable
from enum import IntEnum
from numbers import Integral
from typing import Any

from handrank.analysis import completion
from handrank.analysis.hands import read_deal
from handrank.cards.card import Card, write_cards
from handrank.errors import CardError, quoted
from handrank.rules.rule_file import GameLike

__all__ = ["Winner", "best_hand", "evaluate", "worst_hand"]

Digits = str | int | Iterable[str | int | Card]


class Winner(IntEnum):
    TIE = 0
    FIRST = 1
    SECOND = 2


def _as_faces(hand: Any) -> Any:
    if isinstance(hand, str):
        return hand
    if isinstance(hand, Integral) and not isinstance(hand, bool):
        if not 0 <= int(hand) < 10**40:
            raise CardError(f"{quoted(hand)} is not a hand of digits")
        return str(hand)
    if isinstance(hand, Iterable) and not isinstance(hand, bytes):
        return [_as_faces(card) if isinstance(card, Integral) else card for card in hand]
    return hand


def evaluate(hand1: Digits, hand2: Digits, *, game: GameLike = "digits") -> Winner:
    """Which hand wins.

    >>> evaluate("99987", "33224")
    <Winner.SECOND: 2>
    """
    first, second = read_deal([_as_faces(hand1), _as_faces(hand2)], None, game)[-1]
    return Winner.TIE if first == second else Winner.FIRST if first > second else Winner.SECOND


def best_hand(partial: Digits, *, game: GameLike = "digits") -> str:
    """The strongest hand that adding digits on the right can make.

    >>> best_hand(99)
    '99999'
    """
    return write_cards(completion.best_hand(_as_faces(partial), game=game).hole)


def worst_hand(partial: Digits, *, game: GameLike = "digits") -> str:
    """The weakest hand that adding digits on the right can make.

    >>> worst_hand("99")
    '99321'
    """
    return write_cards(completion.worst_hand(_as_faces(partial), game=game).hole)

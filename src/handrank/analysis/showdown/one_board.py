"""What happens on one board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from handrank.analysis.hands import scored_hand
from handrank.analysis.showdown.money import Amount, Chip
from handrank.analysis.showdown.reasons import Hands, explain
from handrank.analysis.showdown.result import Pot
from handrank.engine.engines import Engine
from handrank.engine.pots import ScoredBoard, Seats, Stake, share_of
from handrank.engine.scale import Scale


class OneBoard:
    """Works out each field of a `Showdown`. With no chip, nothing was put in.

    `returned` has, for every seat, the chips that it takes back because nobody matched them.
    """

    def __init__(
        self,
        engine: Engine,
        live: dict[int, bytes],
        board: bytes,
        stakes: Sequence[Stake],
        returned: Sequence[int],
        chip: Chip | None,
    ) -> None:
        self._engine, self._live, self._board = engine, live, board
        self._stakes, self._returned, self._chip = stakes, returned, chip
        self._scored = ScoredBoard(engine, live, board)
        self._in_main_pot = stakes[0].eligible if stakes else tuple(live)
        self.winners, self.low_winners = self._scored.winners(self._in_main_pot)

    @property
    def shares(self) -> tuple[Fraction, ...]:
        seats = range(len(self._returned))
        return tuple(share_of(seat, self.winners, self.low_winners) for seat in seats)

    @property
    def explanation(self) -> str:
        return self._explain(self._in_main_pot)

    @cached_property
    def hands(self) -> Hands:
        return self._hands_by(self._engine.high)

    @cached_property
    def low_hands(self) -> Hands:
        low = self._engine.low
        return self._hands_by(low) if low else (None,) * len(self._returned)

    @property
    def payouts(self) -> tuple[Amount, ...] | None:
        if self._chip is None:
            return None
        chips = list(self._returned)
        for amount, eligible in self._stakes:
            self._scored.pay(amount, eligible, chips)
        return tuple(map(self._chip.amount, chips))

    @property
    def pots(self) -> tuple[Pot, ...]:
        if self._chip is None:
            return ()
        return tuple(
            Pot(
                self._chip.amount(amount), seats, *self._scored.winners(seats), self._explain(seats)
            )
            for amount, seats in self._stakes
        )

    def _explain(self, eligible: Seats) -> str:
        return explain(self._engine, self.hands, self.low_hands, eligible)

    def _hands_by(self, scale: Scale) -> Hands:
        hands = {
            seat: scored_hand(self._engine.game, scale, own, self._board)
            for seat, own in self._live.items()
        }
        return tuple(map(hands.get, range(len(self._returned))))

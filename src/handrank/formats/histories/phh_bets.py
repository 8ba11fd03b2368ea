"""Follows the betting of one Poker Hand History (PHH): what each put in, and who is yet to act."""

from typing import Any

from handrank.errors import quoted
from handrank.formats.histories.record import BAD_MONEY, ENDLESS, UNIT, Record, UnsettledError


class Betting:
    """Bad amounts leave `fault` set, since the cards can still say who won."""

    def __init__(self, record: Record, data: dict[str, Any]) -> None:
        self._record, self._data = record, data
        self.fault: UnsettledError | None = None
        count = len(record.numbers)
        record.stacks = [self._stack(stack) for stack in data["starting_stacks"]]
        self._left = list(record.stacks)
        self._street = [0] * count
        self._waiting = set(range(count))
        self._has_begun = False  # this round
        self._is_recorded = True  # no round was passed over
        self.has_bets = False
        self.is_unanswered = False
        antes, blinds = self._amounts("antes"), self._amounts("blinds_or_straddles")
        record.big_blind = max(blinds[:2], default=0) or max(blinds, default=0) or None
        record.are_antes_matched = data.get("ante_trimming_status") is True
        if count == 2:
            antes, blinds = antes[::-1], blinds[::-1]
        for seat, ante in enumerate(antes):
            record.antes[seat] = min(ante, self._left[seat])
            self._left[seat] -= record.antes[seat]
        for seat, blind in enumerate(blinds):
            self._put(seat, blind)

    def _stack(self, value: Any) -> int:
        return ENDLESS if value in (float("inf"), "inf", 0) else self._amount(value)

    def _amount(self, value: Any) -> int:
        """Without its sign, which marks a blind posted out of turn."""
        try:
            if type(value) is int or (isinstance(value, str) and value.isdecimal()):
                return min(abs(int(value)) * UNIT, ENDLESS)
            return min(round(abs(float(value)) * UNIT), ENDLESS)
        except (TypeError, ValueError, OverflowError):
            self.fault = UnsettledError(BAD_MONEY, f"{quoted(value)} is not an amount")
            return 0

    def _amounts(self, key: str) -> list[int]:
        values, count = self._data.get(key, []), len(self._street)
        if not isinstance(values, list) or any(values[count:]):
            self.fault = UnsettledError(BAD_MONEY, f"{key} must list an amount for each seat")
            values = []
        return [*map(self._amount, values[:count]), *[0] * (count - len(values))]

    def _put(self, seat: int, total: int) -> None:
        amount = max(0, min(total - self._street[seat], self._left[seat]))
        self._street[seat] += amount
        self._left[seat] -= amount
        self._record.bets[seat] += amount

    def act(self, seat: int, verb: str, words: list[str]) -> None:
        self._has_begun = True
        self.has_bets |= verb != "f"
        self.is_unanswered = verb in ("cbr", "pb")
        if verb == "cc":
            self._put(seat, max(self._street))
        elif verb != "f":
            total = self._amount("".join(words) if verb == "cbr" else self._data.get("bring_in"))
            if verb == "cbr" and total > self._street[seat] + self._left[seat]:
                self.fault = UnsettledError(BAD_MONEY, f"p{seat + 1} bets more than the stack")
            self._put(seat, total)
            self._waiting = set(range(len(self._street)))
        self._waiting.discard(seat)

    def next_round(self, *, surely: bool) -> None:
        """Own cards are dealt a seat at a time, so they start a round only after some betting."""
        if surely or self._has_begun:
            self._is_recorded &= self.is_closed()
            self._street = [0] * len(self._street)
            self._waiting = set(range(len(self._street)))
        self._has_begun = self.is_unanswered = False

    def is_closed(self) -> bool:
        """A history that passes over a round is not following the bets, or its stacks."""
        if not self._is_recorded or not self.has_bets:
            return not self.is_unanswered
        folded, most = self._record.folded, max(self._street)
        able = [seat for seat, left in enumerate(self._left) if left and seat not in folded]
        owing = [seat for seat in able if len(able) > 1 or self._street[seat] < most]
        return self._waiting.isdisjoint(owing)

    def read_outcome(self) -> None:
        record = self._record
        if "finishing_stacks" in self._data and ENDLESS not in record.stacks:
            ends = zip(self._amounts("finishing_stacks"), self._left, strict=True)
            record.collected = [end - left for end, left in ends]
            record.collects_uncalled = True
        elif any(winnings := self._amounts("winnings")):
            record.collected = winnings

"""Who wins a showdown, with which cards, why, and how many chips."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from handrank.analysis.hands import Hand, read_deal, scored_hand
from handrank.analysis.pots import build_pots, share_of, split_chips
from handrank.cards.card import write_cards
from handrank.cards.reading import Cards, as_list
from handrank.display.report import Column, Printable, Report, Table, count_column
from handrank.engine.compiled import Engine, Scale
from handrank.errors import DealError, counted, listed, whole_number
from handrank.rules.rule_file import GameLike
from handrank.rules.words import what_decides

Seats = tuple[int, ...]
Hands = tuple[Hand | None, ...]


@dataclass(frozen=True)
class Pot:
    """The main pot or a side pot. Seats count from 0."""

    amount: int
    eligible: Seats
    winners: Seats
    low_winners: Seats
    explanation: str


@dataclass(frozen=True, repr=False)
class Showdown(Printable):
    """`winners`, `low_winners`, `shares` and `explanation` are those of the main pot.

    A seat's hand is None if it folded, and its low hand also if it has no low. Without
    contributions, `payouts` is None and there are no `pots`.
    """

    winners: Seats
    low_winners: Seats
    shares: tuple[Fraction, ...]
    explanation: str
    hands: Hands
    low_hands: Hands
    payouts: tuple[int, ...] | None
    pots: tuple[Pot, ...]

    def _report(self) -> Report:
        columns: dict[Column, Sequence[Any]] = {
            Column("player"): range(1, len(self.hands) + 1),
            Column("hole"): [write_cards(h.hole) if h else "folded" for h in self.hands],
            Column("plays"): [h and h._shown for h in self.hands],
            Column("hand"): [h and h.description for h in self.hands],
        }
        if any(self.low_hands):
            columns[Column("low plays")] = [h and h._shown for h in self.low_hands]
            columns[Column("low hand")] = [h and h.description for h in self.low_hands]
        columns[Column("share", right=True)] = self.shares
        if self.payouts is not None:
            columns[count_column("payout")] = self.payouts
        lines = [
            f"{f'Side pot {index}' if index else 'Main pot'} of {pot.amount:,}, to "
            f"{_awarded(pot.winners, pot.low_winners)}: {pot.explanation}."
            for index, pot in enumerate(self.pots)
        ] or [f"To {_awarded(self.winners, self.low_winners)}: {self.explanation}."]
        if self.payouts and (uncalled := sum(self.payouts) - sum(p.amount for p in self.pots)):
            lines.append(f"An uncalled bet of {uncalled:,} goes back.")
        data = {
            "winners": self.winners,
            "low_winners": self.low_winners,
            "shares": list(map(float, self.shares)),
            "explanation": self.explanation,
            "hands": [hand and hand._data() for hand in self.hands],
            "low_hands": [hand and hand._data() for hand in self.low_hands],
            "payouts": self.payouts,
            "pots": list(map(asdict, self.pots)),
        }
        table = Table(list(columns), list(zip(*columns.values(), strict=True)))
        return Report([table, "\n".join(lines)], data)


def _players(seats: Seats) -> str:
    return f"player{'s' if len(seats) > 1 else ''} {listed((seat + 1 for seat in seats), 'and')}"


def _awarded(high: Seats, low: Seats) -> str:
    return f"{_players(high)} (high) and {_players(low)} (low)" if low else _players(high)


def _judge_half(scale: Scale, hands: Hands, eligible: Seats) -> tuple[Seats, str]:
    held = {seat: hand for seat in eligible if (hand := hands[seat])}
    if not held:
        return (), "no hand qualifies, so the high hand takes all"
    best = max(held.values())
    winners = tuple(seat for seat, hand in held.items() if hand == best)
    beaten = [seat for seat, hand in held.items() if hand < best]
    if len(winners) > 1:
        who = "both" if len(eligible) == 2 else _players(winners)
        return winners, f"{who} have {best.description}, and no card that plays breaks the tie"
    if not beaten:
        return winners, f"{best.description}{',' * (',' in best.description)} is unopposed"
    second = max(beaten, key=held.__getitem__)
    why = what_decides(scale.judge, best.signature, held[second].signature)
    return winners, why if len(held) == 2 else f"against player {second + 1}, {why}"


def _judge(engine: Engine, hands: Hands, lows: Hands, amount: int, eligible: Seats) -> Pot:
    winners, why = _judge_half(engine.high, hands, eligible)
    if engine.low is None:
        return Pot(amount, eligible, winners, (), why)
    low_winners, why_low = _judge_half(engine.low, lows, eligible)
    return Pot(amount, eligible, winners, low_winners, f"for high, {why}; for low, {why_low}")


def showdown(
    hands: Iterable[Cards | None],
    board: Cards | None = None,
    *,
    contributions: Iterable[int] | None = None,
    strict: bool = False,
    game: GameLike | None = None,
) -> Showdown:
    """Settles a deal. Hands are in seat order from the button's left, and None if folded.

    >>> showdown(["AsKd", "AcQd"], "Ah 9c 9d 4s 2h").explanation
    'both have two pair, aces and nines; the king kicker beats the queen'
    """
    given = as_list(hands, "hands")
    engine, numbers, shared = read_deal(given, board, game, strict)
    seats, live = range(len(given)), tuple(numbers)
    highs, lows = (
        tuple(
            scored_hand(engine.game, scale, numbers[seat], shared)
            if scale and seat in numbers
            else None
            for seat in seats
        )
        for scale in (engine.high, engine.low)
    )
    payouts, pots = None, []
    if contributions is not None:
        put_in = as_list(contributions, "contributions")
        if len(put_in) != len(given):
            raise DealError(
                f"there are {counted(len(given), 'seat')} but "
                f"{counted(len(put_in), 'contribution')}; give one for each, folded seats too"
            )
        chips = [whole_number(put_in[s], f"contribution {s + 1}", 0, 10**30) for s in seats]
        stakes, payouts = build_pots(chips, live)
        pots = [_judge(engine, highs, lows, *stake) for stake in stakes]
        for pot in pots:
            split_chips(pot.amount, pot.winners, pot.low_winners, payouts)
    main = pots[0] if pots else _judge(engine, highs, lows, 0, live)
    return Showdown(
        main.winners,
        main.low_winners,
        tuple(share_of(seat, main.winners, main.low_winners) for seat in seats),
        main.explanation,
        highs,
        lows,
        None if payouts is None else tuple(payouts),
        tuple(pots),
    )

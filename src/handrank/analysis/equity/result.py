"""The answer, what it works out on request, and how it prints."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from handrank.analysis.equity.by_hand import EquityByHand, PackedShares, unpacked, weighted_mean
from handrank.analysis.equity.methods import QUICK_WORK, plan_exact
from handrank.analysis.equity.sampling import sample
from handrank.analysis.grid import StartingHand, grid_table
from handrank.analysis.players import OpenDeal, Player
from handrank.analysis.ranges import as_range, hands_of
from handrank.cards.deck import catalog
from handrank.display.report import Column, Printable, Report, Table, percent_column
from handrank.engine.budget import MAX_WORK

_NONE: PackedShares = (b"", b"")


@dataclass(frozen=True, repr=False)
class Equity(Printable):
    """For each player: `win` is the chance of the whole pot, `tie` of a part of it, and `equity`
    the mean share. `trials` is the number of deals sampled or, if `exact`, counted."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    exact: bool
    trials: int
    _deal: OpenDeal = field(kw_only=True)
    _low: tuple[float, ...] | None = field(kw_only=True, compare=False)
    _counted_hands: Sequence[PackedShares] = field(kw_only=True, compare=False)
    _seed: int = field(kw_only=True, compare=False)
    _threads: int | None = field(kw_only=True, compare=False)

    @property
    def high(self) -> tuple[float, ...]:
        """The part of `equity` won by the high hand, which takes all when no low qualifies."""
        return tuple(max(0.0, all - low) for all, low in zip(self.equity, self.low, strict=True))

    @cached_property
    def low(self) -> tuple[float, ...]:
        """The part of `equity` won by the low hand: 0 in a game with no low half."""
        if self._low is not None:
            return self._low
        # It was pickled without them.
        if not self._deal.game.low:
            return (0.0,) * len(self.equity)
        if self.exact:
            shares = plan_exact(self._deal, MAX_WORK).solve(None)
        else:
            shares = sample(self._deal, self.trials, self._seed, None)
        return tuple(
            mean * low / again if again else 0.0
            for mean, (again, *_, low) in zip(self.equity, shares.seats, strict=True)
        )

    @property
    def scoop(self) -> tuple[float, ...]:
        """The chance of the whole pot: both halves alone, or the high when there is no low."""
        return self.win

    @cached_property
    def by_hand(self) -> tuple[Mapping[str, float], ...]:
        """For each player, combination → equity. It is worked out on first use."""
        deal, by_seat = self._deal, []
        for seat, player in enumerate(deal.players):
            known = deal.is_known(seat)
            shares = {player.cards: self.equity[seat]} if known else self._hand_shares(seat)
            by_seat.append(EquityByHand.of(deal, seat, shares))
        return tuple(by_seat)

    def _hand_shares(self, seat: int) -> dict[bytes, float]:
        deal, shares = self._deal, self._counted_hands[seat]
        if shares == _NONE and seat in self._listable_seats:
            plan = plan_exact(deal, 10 * QUICK_WORK, [seat]) if self.exact else None
            if plan and plan.work < 10 * QUICK_WORK:
                shares = plan.solve(self._threads).by_hand[seat]
            else:
                shares = self._sampled_hands[seat]
        return dict(unpacked(shares, deal.hand_size(seat)))

    @property
    def _listable_seats(self) -> list[int]:
        deal = self._deal
        return [
            seat
            for seat, player in enumerate(deal.players)
            if player.range is not None or (deal.may_be_range() and not deal.is_known(seat))
        ]

    @cached_property
    def _sampled_hands(self) -> Sequence[PackedShares]:
        """Deals the same trials again, and this time notes who held what."""
        trials = None if self.exact else self.trials
        return sample(self._deal, trials, self._seed, self._threads, self._listable_seats).by_hand

    def _grid(self, seat: int) -> dict[StartingHand, float]:
        """Each starting hand's equity: the mean of its combinations, by their weights."""
        deal = self._deal
        if deal.hand_size(seat) != 2 or not catalog(deal.game.deck).usual_ranks:
            return {}
        given = deal.players[seat].range
        members = defaultdict(list)
        for hand, share in self._hand_shares(seat).items():
            if start := StartingHand.of(hand):
                members[start].append(
                    (1.0 if given is None else hands_of(given).weight_of(hand), share)
                )
        return {start: weighted_mean(found) for start, found in members.items()}

    def _method(self) -> str:
        boards = 1 + len(self._deal.other_boards)
        each = f" of {boards} boards" * (boards > 1)
        if self.exact:
            return f"Exact, over {self.trials:,} deal{'s' * (self.trials != 1)}{each}."
        return f"Sampled, from {self.trials:,} trials{each}."

    def _report(self, with_hands: bool = False) -> Report:
        deal, seats = self._deal, range(len(self.equity))
        figures = {name: getattr(self, name) for name in ("equity", "win", "tie", "stderr")}
        halves = {name: getattr(self, name) for name in ("high", "low", "scoop") if deal.game.low}
        hand = Column("hand", lambda text: text[:40] + "…" * (len(text) > 40))
        columns = [Column("player"), hand, *(percent_column(name, 3) for name in figures)]
        rows = [[s + 1, deal.label(s), *(values[s] for values in figures.values())] for s in seats]
        half_columns = [percent_column(name, 3) for name in halves]
        half_rows = [[values[s] for values in halves.values()] for s in seats]
        table = Table([*columns, *half_columns], [rows[s] + half_rows[s] for s in seats])
        parts: list[str | Table] = [table, self._method()]
        for seat in seats:
            if deal.players[seat].range is not None and (grid := self._grid(seat)):
                title = f"Player {seat + 1}'s equity by hand, in per cent (suited above the pairs):"
                parts += [title, grid_table(grid)]
        data = figures | {"exact": self.exact, "trials": self.trials} | halves
        # The halves come last, so that other columns have the same place in every game.
        sheet = Table(
            [*columns, Column("exact"), Column("trials"), *half_columns],
            [[*rows[s], str(self.exact).lower(), self.trials, *half_rows[s]] for s in seats],
        )
        return Report(parts, data | ({"by_hand": self.by_hand} if with_hands else {}), sheet)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(_from_first_format(state) if "_question" in state else state)


def _from_first_format(state: dict[str, Any]) -> dict[str, Any]:
    """Those pickles have no halves, hold'em ranges whatever the game, and lists for `by_hand`."""
    deal: OpenDeal = state["_question"]
    players = tuple(
        Player(cards, None if given is None else as_range(given, deal.game))
        for cards, given in deal.players
    )
    counted = [
        (
            bytes(card for *hand, _ in listed for card in sorted(hand, reverse=True)),
            array("d", [share for *_, share in listed]).tobytes(),
        )
        for listed in state["_by_combo"]
    ]
    kept = ("equity", "win", "tie", "stderr", "exact", "trials", "_seed")
    added = {"_deal": deal._replace(players=players), "_counted_hands": counted}
    return {name: state[name] for name in kept} | added | {"_low": None, "_threads": None}

"""Chooses a plan: of the methods that the rules allow, the one with the lowest estimated cost.

Costs are rough nanoseconds on a slow core. They are counted, never timed, so that every machine
chooses alike.
"""

from collections.abc import Iterator
from itertools import chain
from math import comb

from handrank.cards.deck import catalog
from handrank.compiler import kinds
from handrank.compiler.counting import count_in_group, multiset_counts
from handrank.compiler.cover import cover
from handrank.compiler.plan import NEVER, NO_CARD, Plan, SecondLook, TieBreak
from handrank.compiler.sight import SuitGroup, group_label, groups_looked_at, whole_sight
from handrank.rules.patterns import MAX_SIZE
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge
from handrank.rules.sizes import subsets

_MOST_DIRECT = 5_000_000
_MOST_BY_SUMS = 450_000  # past this, 32 bits of sums seldom tell all apart
_MOST_IN_A_LOOK = 3_500_000
_MOST_IN_A_SPLIT = 12_000_000
_MOST_SPARE = 7  # cards beyond those needed, so that a count fits four bits
_SUBSET = 20.0  # one subset, through the table of classes
_QUICK = 8.0  # no narrower rows will beat this


def _reading(table_bytes: int) -> float:
    """A read at a random place, with many others under way."""
    tiers = ((32_000, 0.8), (600_000, 1.4), (2_500_000, 3.0), (20_000_000, 5.0))
    return next((cost for most, cost in tiers if table_bytes <= most), 8.0)


class Planner:
    def __init__(self, judge: Judge, top: int, groups_only_help: bool) -> None:
        self._judge, self._size = judge, judge.ranking.size
        self._helps, self._entry_bytes = groups_only_help, 2 if top <= 0xFFFF else 4
        self._positional = is_positional(judge.ranking)
        self.sight = whole_sight(judge)
        self.suit_classes = self.sight.suit_classes
        self._by_rank = kinds.by_rank(judge)
        self._plans: dict[tuple[int, int, int | None], Plan] = {}

    def plan(self, own: int, board: int = 0, use_own: int | None = None) -> Plan:
        if own + board == self._size:
            use_own = None
        if (own, board, use_own) not in self._plans:
            bare = self._bare(own, board, use_own)
            found = [*self._by_tables(bare)]
            if not any(plan.cost < _QUICK or plan.method == "split" for plan in found):
                found.append(self._by_subsets(bare))
            # The walker gains more from a listable plan than a row can lose.
            best = min(found, key=lambda plan: plan.cost / (2 if plan.listable else 1))
            if best.method in ("ordered", "unordered"):
                filler = self._by_subsets(bare)
                build_cost = filler.build_cost + best.entries * (15 + filler.cost)
                best = best._replace(cover=filler.cover, inner=filler.inner, build_cost=build_cost)
            self._plans[own, board, use_own] = best
        return self._plans[own, board, use_own]

    def every_plan(self, own: int, board: int = 0, use_own: int | None = None) -> list[Plan]:
        """Each method that the rules allow, and last the one that only follows the definition."""
        bare = self._bare(own, board, None if own + board == self._size else use_own)
        return [*self._by_tables(bare), self._by_subsets(bare), bare]

    def _bare(self, own: int, board: int, use_own: int | None) -> Plan:
        seen_at = bytearray([0 if self.sight.every_card else NEVER] * len(self.suit_classes))
        for suits, need in self.sight.groups:
            for suit in suits:
                seen_at[suit] = min(seen_at[suit], need if len(suits) == 1 else 0)
        names: tuple[TieBreak, ...] = (
            "groups",
            "position",
            "groups, then suits",
            "position, then suits",
        )
        tie_break = names[self._positional + 2 * bool(self._judge.suit_value)]
        return Plan(
            own, board, use_own, self.suit_classes, bytes(seen_at), "subsets", self._by_rank,
            tie_break=tie_break,
        )  # fmt: skip

    def _by_tables(self, bare: Plan) -> Iterator[Plan]:
        width = bare.own + bare.board
        if not self.sight.every_card:
            yield from self._by_sums(bare) if bare.use_own is None else self._split(bare)
        if bare.use_own is None and width <= MAX_SIZE:
            yield from self._direct(bare, width)

    def _direct(self, bare: Plan, width: int) -> Iterator[Plan]:
        told_apart = kinds.by_all_that_counts(self._judge, self.sight)
        count, repeats = len(told_apart.supply), max(told_apart.supply) > 1
        if self._positional:
            plan = bare._replace(method="ordered", entries=count**width, cost=0.3 * width)
        else:
            entries = comb(count + (width - 1) * repeats, width)
            plan = bare._replace(method="unordered", entries=entries, cost=0.6 * width)
        if plan.entries <= _MOST_DIRECT:
            table_bytes = plan.entries * self._entry_bytes
            cost = 0.5 + plan.cost + _reading(table_bytes)
            yield plan._replace(kinds=told_apart, table_bytes=table_bytes, cost=cost)

    def _by_sums(self, bare: Plan) -> Iterator[Plan]:
        width, groups = bare.own + bare.board, self.sight.groups
        entries = multiset_counts(self._by_rank.supply, width)[width]
        too_wide = any(width - group.need > _MOST_SPARE for group in groups)
        if entries > _MOST_BY_SUMS or too_wide or (self._positional and width > self._size):
            return
        looks = self._looks(bare)
        if any(look.entries > _MOST_IN_A_LOOK for look in looks):
            return
        each, choices = self._entry_bytes + 1.5, comb(width, self._size)
        tables = [look.entries for place, look in enumerate(looks) if look.shares_with == place]
        table_bytes = round((entries + sum(tables)) * each)
        cost = 0.5 + 0.25 * width + _reading(round(entries * each)) + 4 * self._positional
        if len(self._by_rank.supply) > 16:
            cost += 0.5 * width
        shares = [look.share_of_rows for look in looks]
        cost += sum(shares) * (3 + 0.5 * width + _reading(round(sum(tables) * each)))
        if not self._helps:
            cost += self._share_of_several(width, looks) * choices * _SUBSET
        yield bare._replace(
            method="sums",
            entries=entries,
            looks=looks,
            groups_only_help=self._helps,
            listable=self._listable(),
            table_bytes=table_bytes,
            cost=cost,
            build_cost=(entries + sum(tables)) * (60 + 4 * choices),
        )

    def _split(self, bare: Plan) -> Iterator[Plan]:
        assert bare.use_own is not None
        from_board, groups = self._size - bare.use_own, self.sight.groups
        spare = max(bare.own - bare.use_own, bare.board - from_board)
        if self._positional or self._entry_bytes > 2 or not from_board or spare > _MOST_SPARE:
            return
        if not all(map(self._stands_alone, groups)):
            return
        looks, sizes = self._looks(bare), []
        for told_apart in (self._by_rank, *(look.kinds for look in looks)):
            count, boards = len(told_apart.supply), multiset_counts(told_apart.supply, bare.board)
            lines = max(boards[-1], comb(count + from_board - 1, from_board))
            sizes.append(lines * comb(count + bare.use_own - 1, bare.use_own))
            too_many = count**bare.use_own > 1 << 16 or count**from_board >= 10**8
            if too_many or lines > _MOST_BY_SUMS or sizes[-1] > _MOST_IN_A_SPLIT:
                return
        looks = tuple(look._replace(entries=n) for look, n in zip(looks, sizes[1:], strict=True))
        entries = sizes[0] + sum(k.entries for n, k in enumerate(looks) if k.shares_with == n)
        once = 5 + 1.2 * comb(bare.own, bare.use_own)
        yield bare._replace(
            method="split",
            entries=sizes[0],
            looks=looks,
            groups_only_help=self._helps,
            listable=self._listable(),
            table_bytes=2 * entries,
            cost=once + sum(look.share_of_rows for look in looks) * (once + 8),
            build_cost=10.0 * entries,
        )

    def _by_subsets(self, bare: Plan) -> Plan:
        width = bare.own + bare.board
        playing = subsets(bare.use_own, self._size, bare.own, bare.board)
        found = [bare._replace(cost=5 + _SUBSET * len(playing))]
        widest = width - 1 if bare.use_own is None else self._size
        for narrow in range(widest, self._size - 1, -1):
            if len(found) > 2 or not any(self._by_tables(self._bare(narrow, 0, None))):
                continue
            inner = self.plan(narrow)
            if inner.method != "subsets":
                rows = cover(width, narrow, self._size) if bare.use_own is None else playing
                found.append(
                    bare._replace(
                        cover=bytes(chain.from_iterable(rows)),
                        inner=inner,
                        table_bytes=inner.table_bytes,
                        cost=1 + len(rows) * inner.cost,
                        build_cost=inner.build_cost,
                    )
                )
        return min(found, key=lambda plan: plan.cost)

    def _stands_alone(self, group: SuitGroup) -> bool:
        """Whether the group's own cards are all that its second look need see."""
        return self._helps and group.need == self._size

    def _looks(self, bare: Plan) -> tuple[SecondLook, ...]:
        looks: list[SecondLook] = []
        alike, cards = [], catalog(self._judge.deck)
        for place, group in enumerate(self.sight.groups):
            looked_at = groups_looked_at(self.sight, group) if self._helps else 1 << place
            told_apart, traits = kinds.within_view(
                self._judge, self.sight, place, looked_at, self._stands_alone(group)
            )
            others = looked_at & ~(1 << place)
            alike.append((group_label(group, self.suit_classes), others, traits, told_apart.supply))
            supplies: tuple[list[int], list[int]] = ([], [])
            for card, supply in zip(told_apart.examples, told_apart.supply, strict=True):
                supplies[card == NO_CARD or not self._counts_in(group, card)].append(supply)
            entries = count_in_group(*supplies, group.need, bare.own + bare.board)
            inside = sum(n for card, n in cards.supply.items() if self._counts_in(group, card))
            share = self._share_seen(bare, group, inside / cards.size)
            looks.append(
                SecondLook(group, told_apart, looked_at, alike.index(alike[-1]), entries, share)
            )
        return tuple(looks)

    def _counts_in(self, group: SuitGroup, card: int) -> bool:
        cards = catalog(self._judge.deck)
        return card in cards.wild_numbers or cards.face[card][1] in group.suits

    def _share_seen(self, bare: Plan, group: SuitGroup, chance: float) -> float:
        def at_least(need: int, cards: int) -> float:
            counts = range(need, cards + 1)
            return sum(comb(cards, n) * chance**n * (1 - chance) ** (cards - n) for n in counts)

        if bare.use_own is None:
            return at_least(group.need, bare.own + bare.board)
        return at_least(bare.use_own, bare.own) * at_least(group.need - bare.use_own, bare.board)

    def _share_of_several(self, width: int, looks: tuple[SecondLook, ...]) -> float:
        """Of the rows in which two groups are seen, roughly."""
        wild, share = bool(catalog(self._judge.deck).wild_numbers), 0.0
        for place, a in enumerate(looks):
            for b in looks[:place]:
                if a.group.suits & b.group.suits:
                    share += min(a.share_of_rows, b.share_of_rows)
                elif wild or a.group.need + b.group.need <= width:
                    share += a.share_of_rows * b.share_of_rows
        return min(1.0, share)

    def _listable(self) -> bool:
        cards, groups = catalog(self._judge.deck), self.sight.groups
        single = not cards.unlimited and max(cards.supply.values()) == 1 and not cards.wild_numbers
        by_suit = [group.suits for group in groups] == [{suit} for suit in range(cards.suit_count)]
        small = len(self._judge.names) <= 16 and self._entry_bytes == 2 and not self._positional
        return (
            single and small and (not groups or (by_suit and all(map(self._stands_alone, groups))))
        )

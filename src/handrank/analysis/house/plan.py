"""Chooses how the kernel walks a game's steps, by estimates of work and memory.

Storing a stage saves work: a river is then solved once, and not again for each flop within it.
But its table has every hand for every class of view, so it does not always fit.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, prod
from typing import NamedTuple

from handrank.analysis.house.sizes import Sizes, View
from handrank.analysis.house.stakes import Step

# The tables of one run, in bytes: the first, which the threads share, and each later one.
SHARED_TABLES = 700_000_000
OWN_TABLES = 60_000_000


class Stage(NamedTuple):
    step: Step
    stored: bool = False

    @property
    def view(self) -> View:
        return self.step.board, self.step.seen


class Plan(NamedTuple):
    stages: tuple[Stage, ...]
    #: Roughly in nanoseconds of one core, for one pass.
    work: float
    #: In bytes: what all the threads share, and what each adds.
    shared: float = 0
    each: float = 0


class Planner:
    """`missing` is how many cards the board lacks at the start, for a hand to have a score."""

    def __init__(self, sizes: Sizes, steps: Sequence[Step], missing: int, scoring: float) -> None:
        self._sizes, self._steps = sizes, steps
        self._missing, self._scoring = missing, scoring
        self._unseen = sizes.dealer - steps[-1].seen
        self._best_from = cache(self._find_best_from)

    def plans(self) -> Iterator[Plan]:
        """The best for each way to open: with the first step's cards, some of them, or none."""
        first, start = self._steps[0], self._sizes.start
        yield self._opening_with(first, 1)
        for view in dict.fromkeys([start, (start[0], first.seen)]):
            if view != (first.board, first.seen):
                yield self._opening_with(Step.waiting(*view, len(first.moves)), 0)

    def _opening_with(self, step: Step, following: int) -> Plan:
        sizes, stage = self._sizes, Stage(step)
        openings = self._classes(sizes.start, stage.view)
        if following == len(self._steps):
            # One hand of each class is enough, and each opening lists its own.
            usual = sizes.saving(sum(stage.view)) / sizes.saving(sum(stage.view) + sizes.own)
            most = 1 / sizes.saving(sizes.own, sum(stage.view))
            work = self._showdowns(usual) + usual * (self._choosing(step) + 400 * sizes.hands)
            held = most * (self._field(sizes.own) + 20 * sizes.hands + self._desks([stage]))
            each = held + self._ladders(most)
            return Plan((stage,), openings * (work + each / 4), self._field(self._unseen), each)
        rest = self._best_from(stage.view, following, True)
        stages = (stage, *rest.stages)
        renamed = sizes.renamings * sizes.hands
        return Plan(
            stages,
            150 * renamed + openings * (self._choosing(step) + rest.work),
            rest.shared + 4 * renamed + sum(map(self._field, {sizes.own, self._unseen})),
            rest.each + self._desks(stages) + self._ladders(1),
        )

    def _find_best_from(self, start: View, following: int, is_first: bool) -> Plan:
        """The stages after one view, with its work. The next step is the one at `following`."""
        if following == len(self._steps):
            return Plan((), self._showdowns(1))
        options = []
        stored: list[Stage] = []
        work = tables = 0.0
        for at, step in enumerate(self._steps[following:], following):
            before = stored[-1].view if stored else start
            ends = [(step, at + 1)]
            if at and step.board > before[0] and step.seen > before[1]:
                # The dealer's new cards alone leave far fewer views to go through.
                ends.append((Step.waiting(before[0], step.seen, len(step.moves)), at))
            for end, then in ends:
                rest = self._best_from((end.board, end.seen), then, False)
                views = self._classes(start, (end.board, end.seen))
                options.append(
                    Plan(
                        (*stored, Stage(end), *rest.stages),
                        work + 30_000 + views * (self._passing(start, before, end) + rest.work),
                        tables if is_first else 0,
                        rest.each + (0 if is_first else tables),
                    )
                )
            stored.append(Stage(step, stored=True))
            views = self._classes(start, stored[-1].view)
            work += 30_000 + views * self._passing(start, before, step)
            cells = self._sizes.hands * (8 * step.exits + len(step.moves))
            tables += self._most_classes(start, stored[-1].view) * cells
            if tables > (SHARED_TABLES if is_first else OWN_TABLES):
                break
        return min(options, key=lambda plan: plan.work)

    def _views(self, start: View, view: View) -> int:
        gone = sum(start) - sum(self._sizes.start)
        board, seen = view[0] - start[0], view[1] - start[1]
        return self._sizes.different(board, gone) * self._sizes.different(seen, gone + board)

    def _classes(self, start: View, view: View) -> float:
        """Of the views that follow one, on average."""
        saving, at_first = self._sizes.saving, sum(self._sizes.start)
        saved = saving(sum(view) - at_first) / saving(sum(start) - at_first)
        return max(1, self._views(start, view) / saved)

    def _most_classes(self, start: View, view: View) -> float:
        earlier = sum(start) - sum(self._sizes.start)
        return self._views(start, view) / self._sizes.saving(sum(view) - sum(start), earlier)

    def _passing(self, start: View, before: View, step: Step) -> float:
        """To choose in one view, and to pass its values back to each view before it."""
        now = zip(start, before, (step.board, step.seen), strict=True)
        splits = prod(comb(new - first, old - first) for first, old, new in now)
        return self._choosing(step) + splits * (100 + 0.5 * self._sizes.hands * len(step.moves))

    def _choosing(self, step: Step) -> float:
        for_a_hand: float = 2 * step.exits + sum(map(len, step.moves))
        if any(need for moves in step.moves for _, need in moves):
            completions = self._sizes.different(max(0, self._missing - step.board))
            for_a_hand += 20 * max(1, completions / 5)
        return 300 + self._sizes.hands * for_a_hand

    def _showdowns(self, share: float) -> float:
        """In one view, for this share of the player's hands."""
        sizes = self._sizes
        if not sizes.own:
            return 4000 + self._scoring * min(sizes.different(self._unseen), 10**7) / 10
        mine = share * self._entries(sizes.own)
        if not self._unseen:
            return mine * (6 + self._scoring)
        if sizes.own == sizes.dealer == self._unseen == 2:
            return mine * (15 + self._scoring)
        theirs = self._entries(self._unseen) * (6 + self._scoring + (2 << self._unseen))
        return theirs + mine * (10 + self._scoring + (6 << sizes.own))

    def _entries(self, cards: int) -> int:
        """Of a field. For a sweep, it tells the copies of a card apart."""
        sizes = self._sizes
        return (
            sizes.ways([cards]) if self._unseen and not sizes.unlimited else sizes.different(cards)
        )

    def _field(self, cards: int) -> float:
        return self._entries(cards) * (12 + 5 * cards) if self._sizes.own else 0

    def _ladders(self, share: float) -> float:
        sizes = self._sizes
        if not sizes.own:
            return 0
        totals = 0 if sizes.unlimited else self._entries(min(sizes.own, self._unseen))
        return 32 * share * self._entries(sizes.own) + 24 * self._entries(self._unseen) + 9 * totals

    def _desks(self, stages: Sequence[Stage]) -> float:
        rows = sum(stage.step.exits + len(stage.step.moves) for stage in stages)
        return self._sizes.hands * (40 + 20 * rows)

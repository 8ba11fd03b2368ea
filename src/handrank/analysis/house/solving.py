"""Hands a game against the house to the kernel, once it is known to fit."""

from collections.abc import Sequence
from fractions import Fraction
from math import factorial
from typing import NamedTuple

from handrank.analysis.house.plan import Plan, Planner
from handrank.analysis.house.scores import Nets, lowest_score, scorer_so_far
from handrank.analysis.house.sizes import Sizes, new_cards
from handrank.analysis.house.stakes import Position, Step, steps_through
from handrank.display.progress import Progress
from handrank.engine.budget import check_work, thread_count
from handrank.engine.engines import engine_for
from handrank.errors import LimitError
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.house import Table, player_hole

# In bytes. A game may need up to the first, but no thread is added that would pass the second.
MAX_BYTES = 2_000_000_000
_BYTES_FOR_THREADS = 850_000_000
MAX_SWEPT = 8
_ADVICE = "deal fewer cards, or use a smaller deck"


class Dealt(NamedTuple):
    """The cards that a question starts from. With no own cards, it is about every deal."""

    own: bytes = b""
    board: bytes = b""
    seen: bytes = b""
    dead: bytes = b""


class Answer(NamedTuple):
    #: For each position that the question starts from.
    means: list[Fraction]
    #: Laid out as `Nets.exact` is: in proportion to the chances under best play.
    tally: list[int]
    #: The kernel's rows for the first round, a view at a time.
    rows: list[tuple[bytes, bytes, bytes, bytes]]


class Solver:
    """For the rest of a deal: these rounds, entered in each of these positions."""

    def __init__(
        self, game: Game, rounds: Sequence[Table], positions: Sequence[Position], dealt: Dealt
    ) -> None:
        self.game, self._dealt = game, dealt
        self.sizes = Sizes(game, b"".join(dealt), (len(dealt.board), len(dealt.seen)))
        steps, self.endings = steps_through(game, rounds, positions)
        if not steps or steps[-1].board < game.board:
            seen = steps[-1].seen if steps else len(dealt.seen)
            steps.append(Step.waiting(game.board, seen, len(self.endings)))
        self.plan = self._planned(steps)
        self._views = [stage.view for stage in self.plan.stages]
        # The plan may put a stage before the first step.
        self._first = 0 if self.plan.stages[0].step is steps[0] else 1
        self.nets = Nets(game, self.endings)
        groups = [self.sizes.own, *new_cards([self.sizes.start, self._views[0]])]
        self._deals = self.sizes.ways(groups) * self.sizes.ways_after(self._views)
        self._wide = self._needs_wide_sums()

    @property
    def deals_after_first_round(self) -> int:
        """For one hand in one view."""
        return self.sizes.ways_after(self._views[self._first :])

    @property
    def rows_in_first_round(self) -> int:
        """An estimate of its classes of cards."""
        if not self.game.rounds:
            return 0
        sizes, (board, seen) = self.sizes, self._views[self._first]
        views = sizes.different(board, sizes.own) * sizes.different(seen, sizes.own + board)
        return sizes.hands * views // sizes.saving(sizes.own + board + seen)

    def _planned(self, steps: Sequence[Step]) -> Plan:
        game, sizes = self.game, self.sizes
        own = player_hole(game)
        missing = game.ranking.size - (game.use_hole or own)
        scoring = engine_for(game).high.planner.plan(own, game.board, game.use_hole).cost
        plans = list(Planner(sizes, steps, missing, scoring).plans())
        plan = min(plans, key=lambda plan: (max(MAX_BYTES, plan.shared + plan.each), plan.work))
        what = f"solving {game.name}"
        check_work(plan.work, what, _ADVICE)
        if (memory := plan.shared + plan.each) > MAX_BYTES:
            raise LimitError(
                f"{what} needs about {memory / 1e9:,.1f} GB of memory, "
                f"and the limit is {MAX_BYTES / 1e9:.0f} GB; {_ADVICE}"
            )
        if sizes.own and max(sizes.own, sizes.dealer - steps[-1].seen) > MAX_SWEPT:
            raise LimitError(
                f"{game.name} has a hand of over {MAX_SWEPT} cards, which is the limit"
            )
        return plan

    def _needs_wide_sums(self) -> bool:
        """Bounds every number that the kernel will hold, so that none can wrap."""
        sizes = self.sizes
        board, seen = self._views[-1]
        # Sums are taken over all renamings, and unlimited cards over all orders, before dividing.
        orders = factorial(board) * factorial(seen) if sizes.unlimited else 1
        hand, hidden = sizes.most_ways_of_a_hand(), sizes.ways([sizes.dealer - seen])
        views = sizes.ways(new_cards([sizes.start, *self._views]))
        spread = orders * sizes.renamings
        first_round = sizes.ways([sizes.own, *self._views[self._first]]) if sizes.own else 1
        largest = max(self.nets.whole)
        if (
            max(views * spread, hand * hidden, first_round) >= 2**63
            or (sizes.own and hidden >= 2**32)
            or self._deals * spread * largest >= 2**128
        ):
            raise LimitError(
                f"{self.game.name} has about {self._deals:.1e} deals, "
                f"which is too many to sum exactly; {_ADVICE}"
            )
        return max(spread * views * hand * hidden * largest, orders * self._deals) >= 2**64

    def _for_the_kernel(self) -> native.HouseGame:
        game, scale = self.game, engine_for(self.game).high
        stages = []
        for step, stored in self.plan.stages:
            texts = {need for moves in step.moves for _, need in moves if need}
            scores = {text: lowest_score(game, text) for text in texts}
            moves = [
                [(to, scores[need] if need else 0) for to, need in moves] for moves in step.moves
            ]
            so_far = scorer_so_far(game, step.board) if texts else None
            stages.append(
                native.HouseStage(step.board, step.seen, stored, moves, step.exits, so_far)
            )
        dealer = self.sizes.dealer
        return native.HouseGame(
            scale.scorer(player_hole(game), game.board, game.use_hole),
            scale.scorer(dealer, game.board, game.use_hole) if dealer else None,
            self.nets.qualifier,
            self.nets.bands,
            self.nets.whole,
            stages,
            self.sizes.suits_swapped,
            self._wide,
        )

    def solve(self, threads: int | None, *, tally: bool = False, rows: bool = False) -> Answer:
        plan, width = self.plan, 1 + self._wide
        shared = width * plan.shared
        if rows:
            shared += self.rows_in_first_round * (16 + 8 * len(self.game.rounds[0]["choices"]))
        room = (_BYTES_FOR_THREADS - shared) / (width * plan.each + 1)
        count = max(1, min(thread_count(threads, plan.work), int(room)))
        listed = self._first if rows else -1
        with Progress(f"solving {self.game.name}") as progress:
            try:
                totals, counts, listing = self._for_the_kernel().solve(
                    *self._dealt, listed, tally, count, progress
                )
            except OverflowError:
                raise LimitError(
                    f"{self.game.name} has too many classes of deal to number; {_ADVICE}"
                ) from None
        return Answer([self.nets.mean(total, self._deals) for total in totals], counts, listing)

"""The one place where a method of equity is chosen, for a single deal or for rows.

walk      finishes a deal in every way, by classes. No seat has a range.
matchups  walks each combination of the ranges' hands, once up to suits.
sweep     on each board, sorts all the hands by score and passes up them. For two seats.
scan      scores a range in blocks against one whole hand, with at most one card to come.
pairs     looks up two known cards against any two, with no opposing hand dealt.
sample    deals at random.

Work is in estimated nanoseconds. It is counted, never timed, so every machine chooses alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, factorial, inf
from typing import Literal, NamedTuple

from handrank.analysis.players import OpenDeal
from handrank.cards.deck import catalog
from handrank.cards.reading import cards_left
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.engine.sweeps import can_sweep, entries_of, sweep_work, ways_to_finish
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.sizes import order_counts

Method = Literal["walk", "matchups", "sweep", "scan", "pairs", "sample"]

#: Up to this much, an answer is exact unless sampling is asked for.
QUICK_WORK = 1.5e9
# Below these, looking for a quicker method costs more than it could save.
_TRIVIAL_WORK, _TRIVIAL_ROW = 1e6, 400
# A sweep takes some 300 bytes for each.
_MOST_ENTRIES = 1_000_000


class ExactPlan(NamedTuple):
    """How to count every way to finish one deal."""

    method: Method
    work: float
    contest: native.Contest

    def solve(self, threads: int | None) -> native.Shares:
        with Progress("counting deals") as progress:
            workers = thread_count(threads, self.work)
            return self.contest.solve(self.method == "sweep", workers, progress)


def plan_exact(deal: OpenDeal, enough: float, listed: Sequence[int] = ()) -> ExactPlan:
    """The quickest method. Counting its work may stop once that passes `enough`.

    The hands of the `listed` seats are dealt as ranges, so that each gets its own equity.
    """
    if deal.other_boards:
        return _plan_boards(deal, enough, listed)
    contest = deal.contest(listed)
    has_ranges = bool(listed) or any(player.range is not None for player in deal.players)
    method: Method = "matchups" if has_ranges else "walk"
    if not _may_sweep(deal):
        return ExactPlan(method, contest.matchups_work(enough), contest)
    if not has_ranges and (work := contest.matchups_work(enough)) < _TRIVIAL_WORK:
        return ExactPlan(method, work, contest)
    if deal.own == 2:
        both = deal.contest((0, 1))
        hands = deal.possible_hands(0).higher(deal.possible_hands(1))
        entries = len(hands) * max(catalog(deal.game.deck).supply.values()) ** 2
        sweeping = 1e5 + both.boards_to_sweep() * sweep_work(deal.game, 2, 2, entries)
    else:
        sweeping = _work_of_wide_sweep(deal)
    work = contest.matchups_work(min(enough, sweeping))
    if work <= sweeping:
        return ExactPlan(method, work, contest)
    return ExactPlan("sweep", sweeping, both if deal.own == 2 else deal.contest(filled=(0, 1)))


def is_exact_for_a_seed(deal: OpenDeal, plan: ExactPlan) -> bool:
    """A seeded call gives the same answer in every release, so it must go on sampling where it did.

    For that, a sweep counts only for two cards from a deck with one of each. The deck may have one
    wild card, but then its boards count in full, and not up to suits.
    """
    if plan.method != "sweep":
        return True
    game, cards = deal.game, catalog(deal.game.deck)
    if deal.own == 2 and _has_one_of_each(game) and cards.suit_count > 1:
        if not cards.wild_numbers:
            return True
        boards = ways_to_finish(game, deal.board + deal.dead, len(deal.board))
        in_full = plan.work * boards / plan.contest.boards_to_sweep()
        if len(cards.wild_numbers) == 1 and in_full <= QUICK_WORK:
            return True
    return deal.contest().matchups_work(QUICK_WORK) <= QUICK_WORK


def _has_one_of_each(game: Game) -> bool:
    cards = catalog(game.deck)
    return cards.size == len(cards.supply) and not cards.unlimited


def _may_sweep(deal: OpenDeal) -> bool:
    """Each of two seats needs a list of the cards that would make its hand whole."""
    if len(deal.players) != 2 or deal.game.low or order_counts(deal.game):
        return False
    if any(deal.cards_after_range(seat) for seat in (0, 1)):
        return False
    known = [deal.is_known(seat) for seat in (0, 1)]
    if deal.own == 2:
        # Both are listed. With copies, that would deal a known card as if it were any of them.
        has_known_cards = any(player.cards for player in deal.players)
        if all(known) or (has_known_cards and not _has_one_of_each(deal.game)):
            return False
        return can_sweep(deal.game, 2, _MOST_ENTRIES)
    missing = (deal.own - len(player.cards) for player in deal.players)
    return not any(known) and all(can_sweep(deal.game, size, _MOST_ENTRIES) for size in missing)


def _work_of_wide_sweep(deal: OpenDeal) -> float:
    """For more than two own cards. Listing those hands is slow, so here they are only counted."""
    game, listing, each_board = deal.game, 1e5, 0.0
    copies = max(catalog(game.deck).supply.values())
    for player in deal.players:
        size = deal.own - len(player.cards)
        entries = entries_of(game, size)
        listing += 20 * entries  # to clear the totals, whatever the range
        if player.range is not None:
            entries = min(entries, len(player.range) * copies**size)
        listing += 500 * entries
        each_board += sweep_work(game, deal.own, size, entries) + entries_of(game, size)
    return listing + each_board * ways_to_finish(game, deal.gone, len(deal.board))


def _plan_boards(deal: OpenDeal, enough: float, listed: Sequence[int]) -> ExactPlan:
    """Each board but the last is dealt card by card, and for that the hands must be whole."""
    seats = range(len(deal.players))
    unknown = [s for s in seats if deal.players[s].range is None and not deal.is_known(s)]
    sizes = (deal.own - len(deal.players[seat].cards) for seat in unknown)
    too_many = any(entries_of(deal.game, size) > _MOST_ENTRIES for size in sizes)
    if too_many or any(deal.cards_after_range(seat) for seat in seats):
        return ExactPlan("matchups", inf, deal.contest())
    contest = deal.contest(listed, filled=unknown)
    return ExactPlan("matchups", contest.matchups_work(enough), contest)


class RowPlan(NamedTuple):
    """How to solve the rows that have as many cards in each place. The kernel reads the fields."""

    method: Method
    work: float  # of one row
    #: Of all the rows on one board together. The kernel sweeps the boards whose rows cost more.
    sweep_work: float = inf
    pairs: native.PairTables | None = None


class RowQuestion(NamedTuple):
    """What is asked of every row whose hands are finished to `own` cards."""

    game: Game
    own: int
    facing: bool = False  # whether each row's one hand faces an unknown one
    range: native.Hands | None = None  # of that hand; None for any
    power: float = 1.0
    bins: int = 0
    trials: int = 0  # 0 for exact answers
    seed: int = 0

    def solver(self) -> native.RowSolver:
        high, low = self._scorers
        return native.RowSolver(high, low, *self[2:])

    @property
    def _scorers(self) -> tuple[native.Scorer, native.Scorer | None]:
        return engine_for(self.game).scorers(self.own, self.game.board)

    def plan(self, hands: Sequence[bytes], board: bytes) -> RowPlan:
        """From the known cards of one row. A hand that is faced comes last, with none."""
        game, known = self.game, b"".join([*hands, board])
        boards = ways_to_finish(game, known, len(board))
        if (self.power == 1 and not self.bins) or len(board) == game.board:
            plan = self._plan_equity(hands, board, self.trials)
        else:
            # Each way to finish the board is a row of its own. It is the boards that are sampled.
            whole = board + _any_cards(game, known, game.board - len(board))
            plan = self._plan_equity(hands, whole, 0)
            plan = plan._replace(work=(self.trials or boards) * (60 + plan.work))
        if plan.work < _TRIVIAL_ROW or not self._may_sweep(hands):
            return plan
        each = sweep_work(game, self.own, self.own, entries_of(game, self.own))
        return plan._replace(sweep_work=each * (1 + ways_to_finish(game, board, len(board))))

    def _may_sweep(self, hands: Sequence[bytes]) -> bool:
        if not self.facing or self.trials or self.game.low or order_counts(self.game):
            return False
        return self._are_whole(hands) and can_sweep(self.game, self.own, _MOST_ENTRIES)

    def _are_whole(self, hands: Sequence[bytes]) -> bool:
        """The known hand, and those of the range."""
        return len(hands[0]) == self.own and (self.range is None or self.range.size == self.own)

    def _plan_equity(self, hands: Sequence[bytes], board: bytes, trials: int) -> RowPlan:
        game, to_come = self.game, self.game.board - len(board)
        cost = sum(scorer.cost for scorer in self._scorers if scorer)
        count = 0 if self.range is None else len(self.range)
        if len(hands) < 2 or (not to_come and all(len(hand) == self.own for hand in hands)):
            return RowPlan("walk", 50 + len(hands) * cost)
        if trials:
            return RowPlan("sample", 5000 + 10 * count + trials * len(hands) * cost)
        if self.range is None:
            if not (self.facing and len(hands[0]) == 2 and _has_pair_tables(game, self.own)):
                return RowPlan("walk", 100 + self._walk_work(hands, board))
            classes = 2 * comb(len(game.deck.ranks) + to_come - 1, to_come) if to_come else 1
            return RowPlan("pairs", 150 * classes, pairs=_pair_tables(self._scorers[0]))
        if self._are_whole(hands) and to_come <= 1 and not order_counts(game):
            boards = len(game.deck.cards) if to_come else 1
            return RowPlan("scan", (count + 32) * (2 * self.own + boards * (1 + cost)))
        any_hand = _any_cards(game, hands[0] + board, self.range.size)
        orders = factorial(self.range.size) if order_counts(game) else 1
        each = 300 + self._walk_work([hands[0], any_hand], board)
        return RowPlan("matchups", count * orders * each if count else 0)

    def _walk_work(self, hands: Sequence[bytes], board: bytes) -> float:
        return native.Deal(*self._scorers, hands, board, b"").work(order_counts(self.game))


def _any_cards(game: Game, gone: bytes, count: int) -> bytes:
    left = cards_left(game.deck, gone)
    stock = b"".join(bytes([card]) * copies for card, copies in left.items())
    return (stock * count)[:count]


def _has_pair_tables(game: Game, own: int) -> bool:
    """Ranks and single suits must decide a score, and no board may let two suits matter at once."""
    if own != 2 or game.low or not 1 <= game.board <= 5:
        return False
    plan = engine_for(game).high.planner.plan(own, game.board, game.use_hole)
    one_suit = all(2 * (cards - own) > game.board for cards in plan.seen_at)
    return plan.listable and plan.method == "sums" and one_suit


@lru_cache(maxsize=4)
def _pair_tables(scorer: native.Scorer) -> native.PairTables:
    return native.PairTables.of(scorer)

"""Takes a census: by classes, or by dealing every hand."""

from array import array
from collections.abc import Mapping
from functools import cache
from itertools import compress
from math import comb, factorial, prod

from handrank.analysis.census.result import Census, ScoreCounts, with_scores
from handrank.analysis.known import Known, read_known
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import Cards, check_room
from handrank.display.progress import Progress
from handrank.engine.budget import check_work, thread_count
from handrank.engine.engines import engine_for
from handrank.errors import DealError, whole_number
from handrank.kernel import native
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import (
    check_scorable,
    completed_size,
    most_without_board,
    playing_size,
)

# Telling positional scores apart means trying every order; past this much work it is left out.
_MOST_WORK_ON_ORDERS = 2e10


class CensusTaker:
    """A census to take: the sizes of the finished hand and board, and the cards known of each."""

    def __init__(self, known: Known, cards: int | None) -> None:
        game, held, shown = known.game, len(known.own), len(known.board)
        if cards is not None:
            cards = whole_number(cards, "cards", 1, 1000)
        if cards is None or shown or game.use_hole is not None:
            own = completed_size(game, held)
            cards = own + game.board if cards is None else cards
        if cards < held + shown:
            raise DealError(f"cards is {cards}, but {held + shown} are given already")
        if game.use_hole is None:
            if not playing_size(game) <= cards <= most_without_board(game):
                check_scorable(game, cards, 0)
            # Any cards may play, so the rest are one draw, wherever they would be dealt.
            own = cards - shown
            if not is_positional(game.ranking):
                known, own = known._replace(own=known.own + known.board, board=b""), cards
        else:
            own = max(own, cards - game.board)
            check_scorable(game, own, max(0, cards - own))
            if cards - own < shown:
                raise DealError(f"cards is {cards}, too few for {own} own cards and this board")
        self.known, self.cards = known, cards
        self.draws = (own - len(known.own), cards - own - len(known.board))
        check_room(game.deck, known.gone, sum(self.draws))
        self.scale = engine_for(game).high
        scorer = self.scale.scorer(own, cards - own, game.use_hole)
        self._cost = scorer.cost
        self._deal = native.Deal(scorer, None, [known.own], known.board, known.dead)

    @property
    def total(self) -> int:
        deck, (own, board) = self.known.game.deck, self.draws
        if catalog(deck).unlimited:
            return int(catalog(deck).size ** (own + board))
        left = catalog(deck).size - self.known.gone
        return comb(left, own) * comb(left - own, board)

    def _named(self, counts: list[int]) -> Mapping[str, int]:
        names = [category.name for category in weakest_first(self.scale.ranking)]
        return FrozenDict(zip(names[::-1], counts[::-1], strict=True))

    def by_classes(self) -> Census:
        deal, bands, work = self._deal, self.scale.bands, self._deal.work(False)
        check_work(work, "this census", "count fewer cards, or give some of them")
        distinct: int | None
        with Progress("counting") as progress:
            counts, distinct = deal.count_by_classes(
                bands, False, thread_count(None, work), progress
            )
            if is_positional(self.scale.ranking):
                work, distinct = deal.work(True), None
                if work < _MOST_WORK_ON_ORDERS:
                    _, distinct = deal.count_by_classes(
                        bands, True, thread_count(None, work), progress
                    )
        return with_scores(Census(self._named(counts), self.total, distinct), cache(self._by_score))

    def _by_score(self) -> ScoreCounts:
        deck, ordered = catalog(self.known.game.deck), is_positional(self.scale.ranking)
        work = self._deal.work(ordered)
        check_work(work, "counting every score", "count fewer cards, or give some of them")
        with Progress("counting every score") as progress:
            data = native.ways_by_score(self._deal, ordered, thread_count(None, work), progress)
        ways = array("Q", data)
        counts = array("Q", filter(None, ways))
        if ordered and deck.unlimited:
            # Unlimited cards count in order already, and the walk has multiplied them again.
            orders = prod(map(factorial, self.draws))
            counts = array("Q", (count // orders for count in counts))
        return array("I", compress(range(len(ways)), ways)), counts

    def by_dealing(self, threads: int | None = None) -> Mapping[str, int]:
        """Deals every hand through the kernel, with no classes."""
        work = self.total * self._cost
        check_work(work, "dealing every hand", "count fewer cards, or give some of them")
        with Progress("dealing every hand") as progress:
            counts, _ = self._deal.count_by_dealing(
                self.scale.bands, thread_count(threads, work), progress
            )
        return self._named(counts)


def census(
    *,
    cards: int | None = None,
    holding: Cards | None = None,
    board: Cards | None = None,
    dead: Cards | None = None,
    game: GameLike | None = None,
) -> Census:
    """Counts the hands of each category. `cards` is own and board cards together.

    >>> census().counts["full house"]
    3744
    >>> result = census(holding="Ah Kh Qh Jh", dead="2c")
    >>> result.counts["royal flush"], result.total
    (1, 47)
    """
    return CensusTaker(read_known(holding, board, dead, game), cards).by_classes()

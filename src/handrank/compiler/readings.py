"""Has the reference evaluator read classes of hand, asking each category as little as it can."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.hand_classes import FaceRows, KeyMaker, Keys, first_of_each
from handrank.compiler.sight import Sight, hashed, stock_sight, whole_sight
from handrank.compiler.size import sees_every_card
from handrank.compiler.suit_ties import SuitChoices, suit_places
from handrank.rules.matcher import Matcher
from handrank.rules.patterns import Groups, Run
from handrank.rules.ranking import is_positional
from handrank.rules.reference import FORBIDDEN, Judge, Reading, Signature

Places = NDArray[np.intp]
OnProgress = Callable[[float], None]

NO_CATEGORY = -1
_STEP = 20_000


class Readings:
    """Numbers the different readings in the order found."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        #: A signature, and where ties go by suit, the cards whose suits count. Each has its number.
        self.numbers: dict[tuple[Signature, SuitChoices], int] = {}
        suits = catalog(judge.deck).suit_count
        self._faces = 2 * [divmod(face, suits) for face in range(len(judge.names) * suits)]

    def read(self, rows: FaceRows, wilds: int, report: OnProgress) -> NDArray[np.int32]:
        """The number of each row's reading. The last `wilds` cards of each were dealt wild."""
        judge = self.judge
        if not whole_sight(judge).every_card:
            return self._by_category(rows, wilds, report)
        # Beyond their answers, patterns written in Python see no more than the others do.
        every_card = any(sees_every_card(judge, matcher) for matcher in judge.matchers)
        sight = whole_sight(judge) if every_card else stock_sight(judge, judge.matchers)
        keys = KeyMaker(judge, sight)(rows)
        possible = self._add_answers(rows, keys, lambda done: report(0.7 * done))
        first, which = first_of_each(keys[possible])
        numbers = np.full(len(rows), NO_CATEGORY, np.int32)
        found = self._by_category(rows[possible][first], wilds, lambda d: report(0.7 + 0.3 * d))
        numbers[possible] = found[which]
        return numbers

    def _by_category(self, rows: FaceRows, wilds: int, report: OnProgress) -> NDArray[np.int32]:
        judge, wild = self.judge, range(rows.shape[1] - wilds, rows.shape[1])
        numbers = np.full(len(rows), NO_CATEGORY, np.int32)
        unread = np.ones(len(rows), bool)
        for turn, matchers in enumerate(judge.alternatives.values()):
            asked = np.flatnonzero(unread)
            may_match = np.zeros(len(asked), bool)
            for matcher in matchers:
                if matcher.wild_counts is None or wilds in matcher.wild_counts:
                    may_match |= self._may_match(matcher, rows[asked], wild)
            asked = asked[may_match]
            sight = stock_sight(judge, matchers)
            if any(matcher.by_cards or sees_every_card(judge, matcher) for matcher in matchers):
                sight = sight.of_every_card()
            first, which = first_of_each(KeyMaker(judge, sight)(rows[asked]))
            found: list[int | None] = []
            for start in range(0, len(first), _STEP):
                report((turn + start / len(first)) / len(judge.alternatives))
                examples = rows[asked[first[start : start + _STEP]]]
                found += map(self._number, self._read(matchers, examples, wild), examples.tolist())
            matched = np.array([number is not None for number in found], bool)[which]
            numbers[asked[matched]] = np.array([n or 0 for n in found], np.int32)[which[matched]]
            unread[asked[matched]] = False
        return numbers

    def _may_match(self, matcher: Matcher, rows: FaceRows, wild: range) -> NDArray[np.bool_]:
        """Rules out rows, where that takes few readings."""
        keys = self._what_decides_a_match(matcher, stock_sight(self.judge, [matcher]), rows)
        if keys is None:
            return np.ones(len(rows), bool)
        first, which = first_of_each(keys)
        fits = [bool(readings) for readings in self._read([matcher], rows[first], wild)]
        return np.array(fits, bool)[which]

    def _what_decides_a_match(self, matcher: Matcher, sight: Sight, rows: FaceRows) -> Keys | None:
        """Keys far fewer than the category's classes, equal for rows that match or fail alike."""
        if matcher.by_ranks or matcher.by_cards or matcher.kicker_levels is not None:
            return None
        if matcher.span in matcher.suited_sizes and not sight.every_card:
            return KeyMaker(self.judge, sight._replace(ranks=False, strays="none"))(rows)
        if len(matcher.pickers) != 1 or matcher.picks_by_suit:
            return None
        ranks = np.array([rank for rank, _ in self._faces], np.uint64)[rows]
        keys: Keys | None = None
        if isinstance(matcher.pickers[0], Run):  # which ranks there are
            keys = np.bitwise_or.reduce(np.uint64(1) << ranks, axis=1)
        elif isinstance(matcher.pickers[0], Groups) and matcher.levels is None:  # the groups' sizes
            sizes = (ranks[:, :, None] == ranks[:, None, :]).sum(axis=2, dtype=np.uint64)
            keys = (np.uint64(8) ** sizes).sum(axis=1, dtype=np.uint64)
        return keys

    def _read(self, matchers: list[Matcher], rows: FaceRows, wild: range) -> list[list[Reading]]:
        faces, read_as = self._faces, self.judge.read_as
        return [read_as(matchers, [faces[face] for face in row], wild) for row in rows.tolist()]

    def _number(self, tied: list[Reading], row: list[int]) -> int | None:
        if not tied:
            return None
        if tied[0] is FORBIDDEN:
            return NO_CATEGORY
        signature = tied[0].signature
        choices: SuitChoices = ()
        if is_positional(self.judge.ranking):
            signature = signature[:1]
        elif self.judge.suit_value:
            faces = [self._faces[face] for face in row]
            choices = tuple(sorted({suit_places(self.judge, reading, faces) for reading in tied}))
        return self.numbers.setdefault((signature, choices), len(self.numbers))

    def _add_answers(self, rows: FaceRows, keys: Keys, report: OnProgress) -> NDArray[np.bool_]:
        """Adds to each key what the CardPatterns say. Returns which rows they may be shown."""
        judge, cards = self.judge, catalog(self.judge.deck)
        possible, suits = np.ones(len(rows), bool), cards.suit_count
        heights = np.array([judge.level_of[rank] * suits + s for rank, s in self._faces], np.uint8)
        card_at = np.empty(len(self._faces), object)
        card_at[heights] = [cards.card_of(face) for face in self._faces]
        ties: dict[tuple[tuple[int, ...], ...], int] = {}
        for start in range(0, len(rows) if judge.card_patterns else 0, _STEP):
            rising = np.sort(heights[rows[start : start + _STEP]], axis=1)
            one_suit = np.flatnonzero((rising % suits == rising[:, :1] % suits).all(axis=1))
            for index in one_suit if cards.wild_numbers else ():
                hand = [divmod(height, suits) for height in rising[index].tolist()]
                possible[start + index] = not judge.is_impossible_flush(hand)
            asked = np.flatnonzero(possible[start : start + _STEP])
            hands = list(zip(*card_at[rising[asked].T].tolist(), strict=True))
            for turn, matcher in enumerate(judge.matchers):
                if not matcher.by_cards:
                    continue
                fits = np.ones(len(hands), bool)
                for asker in matcher.by_cards:
                    fits &= np.array(asker.matches_each(hands), bool)
                answers = np.ones(np.count_nonzero(fits), np.uint64)
                if any(asker.breaks_ties for asker in matcher.by_cards):
                    for at, row in enumerate(rising[asked[fits], ::-1].tolist()):
                        hand = [divmod(height, suits) for height in row]
                        said = matcher.matches(hand, min(matcher.wild_counts or [0]))
                        tie = tuple(map(tuple, matcher.tie_breaks(hand))) if said else ()
                        answers[at] = ties.setdefault(tie, len(ties)) + 1
                keys[start + asked[fits]] += answers * np.uint64(hashed(turn))
            report(start / len(rows))
        return possible

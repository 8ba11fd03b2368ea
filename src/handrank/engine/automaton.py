"""A ranking as one table: each card leads from a state to the next, and the last to a score.

A state stands for all the partial hands that the rules can no longer tell apart. For example, once
three cards are of mixed suits no flush can come, so only their ranks are remembered. The states
are listed a card at a time, each with one hand as its example, and the scorer is asked about the
examples. Then, from the last card back, states whose rows agree become one.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.sight import whole_sight
from handrank.display.progress import Progress
from handrank.engine.hand_scorer import HandScorer
from handrank.engine.scale import Scale
from handrank.errors import LimitError, listed, quoted
from handrank.rules.game import Game, source_of
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.reference import Judge
from handrank.rules.sizes import rankings_of

MAX_ENTRIES = 2**25

Hands = NDArray[np.uint8]  # a row of card numbers for each hand
Keys = NDArray[np.int64]
Rows = NDArray[np.int32]  # a row for each state, and a column for each card number

_GAP = -1  # in a row: the deck cannot deal this card here, so any entry will do
_NO_CARD = 255
_CHUNK = 1 << 19  # entries that are worked out at once, which bounds the memory
_MERGING_ROUNDS = 24  # ties by suit leave nothing to merge, and would go on for hundreds


class _States:
    """Tells which partial hands are one state, and which hands follow from them."""

    def __init__(self, judge: Judge) -> None:
        self._cards = cards = catalog(judge.deck)
        self._sight = whole_sight(judge)
        self._groups = () if self._sight.every_card else self._sight.groups
        self._size, self._ordered = judge.ranking.size, is_positional(judge.ranking)
        self.width = max(cards.card) + 1
        self._in_group = np.zeros((len(self._groups), self.width), np.uint8)
        self._rank = np.zeros(self.width, np.uint8)
        for card, (rank, suit) in cards.face.items():
            wild = card in cards.wild_numbers
            self._in_group[:, card] = [wild or suit in group.suits for group in self._groups]
            self._rank[card] = _NO_CARD if wild else rank
        #: For each set of open groups, and each card: the first card that looks the same.
        self._look = np.full((1 << len(self._groups), self.width), _NO_CARD, np.uint8)
        for open_groups, looks in enumerate(self._look):
            first: dict[object, int] = {}
            for card in cards.face:
                looks[card] = first.setdefault(self._seen(card, open_groups), card)

    def _seen(self, card: int, open_groups: int) -> object:
        """What the rules can still see of a card."""
        rank, suit = self._cards.face[card]
        if card in self._cards.wild_numbers and not self._ordered:
            return "wild"
        if self._sight.every_card:
            return card
        groups = [
            suit in group.suits
            for place, group in enumerate(self._groups)
            if open_groups >> place & 1
        ]
        return (rank, "wild") if card in self._cards.wild_numbers else (rank, *groups)

    def _open_groups(self, hands: Hands) -> NDArray[np.uint8]:
        """A bit for each group of suits that the cards to come could still fill."""
        to_come, bits = self._size - hands.shape[1], np.zeros(len(hands), np.uint8)
        for place, group in enumerate(self._groups):
            held = self._in_group[place][hands].sum(axis=1)
            bits[held + to_come >= group.need] |= 1 << place
        return bits

    def _packed(self, start: NDArray[np.uint8], looks: Hands) -> Keys:
        keys = start.astype(np.int64)
        for column in (looks if self._ordered else np.sort(looks, axis=1)).T:
            keys = keys << 8 | column
        return keys

    def keys(self, hands: Hands) -> Keys:
        """Equal for the hands of one state."""
        open_groups = self._open_groups(hands)
        return self._packed(open_groups, self._look[open_groups[:, None], hands])

    def families(self, hands: Hands) -> Keys:
        """Equal for hands that differ only in their suits."""
        return self._packed(np.zeros(len(hands), np.uint8), self._rank[hands])

    def next_hands(self, hands: Hands) -> Iterator[tuple[NDArray[np.bool_], Hands]]:
        """A chunk of states at a time: which cards can follow each, and the hands that they make.

        An example may itself hold a card that other hands of its state lack. It then takes a
        spare card that looks the same.
        """
        step = _CHUNK // self.width
        for start in range(0, len(hands), step):
            chunk = hands[start : start + step]
            looks, every = self._look[self._open_groups(chunk)], np.arange(len(chunk))
            spare = np.full((len(chunk), _NO_CARD + 1), _NO_CARD, np.uint8)
            for card, copies in self._cards.supply.items():
                left = ((chunk == card).sum(axis=1) < copies) | self._cards.unlimited
                spare[every[left], looks[left, card]] = card
            cards = np.take_along_axis(spare, looks, axis=1)
            dealable = cards != _NO_CARD
            before = np.repeat(chunk, dealable.sum(axis=1), axis=0)
            yield dealable, np.column_stack([before, cards[dealable]])


def card_table(half: HandScorer) -> Rows:
    """From state 0, `state = table[state, card]` for each card that plays ends at the score.

    Even a card that cannot be dealt leads to a state of the next layer, or at the end to a score.
    """
    return _table(half.scale, _examples(half.game, half.scale.judge))


def card_tables(game: Game) -> list[Rows]:
    """One for each ranking. A table past the limit is refused before the rules are compiled."""
    examples = [_examples(game, Judge(game.deck, ranking)) for ranking in rankings_of(game)]
    return [
        _table(HandScorer(game, low=place == 1).scale, its) for place, its in enumerate(examples)
    ]


def _examples(game: Game, judge: Judge) -> list[Hands]:
    """By the number of cards, from none: an example of each state, in the order of their keys."""
    states, layers = _States(judge), [np.empty((1, 0), np.uint8)]
    with Progress("listing the states") as progress:
        for count in range(1, judge.ranking.size):
            room = MAX_ENTRIES // states.width - sum(map(len, layers))
            keys, examples = np.empty(0, np.int64), np.empty((0, count), np.uint8)
            for _, longer in states.next_hands(layers[-1]):
                keys = np.concatenate([keys, states.keys(longer)])
                keys, first = np.unique(keys, return_index=True)
                examples = np.concatenate([examples, longer])[first]
                if len(examples) > room:
                    raise _too_large(game, judge)
                progress(f"of {count} cards")
            layers.append(examples)
    return layers


def _table(scale: Scale, examples: list[Hands]) -> Rows:
    """Works back from the last card, so that each layer's rows can name those of the next."""
    states, scorer = _States(scale.judge), scale.scorer(scale.ranking.size)
    layers: list[Rows] = []
    keys, numbers = np.empty(0, np.int64), np.empty(0, np.int32)  # of the layer that follows
    done, total = 0, sum(map(len, examples))
    with Progress("making the table") as progress:
        for hands in reversed(examples):
            chunks = []
            for dealable, longer in states.next_hands(hands):
                entries = np.empty(len(longer), np.int32)
                if layers:
                    entries = numbers[np.searchsorted(keys, states.keys(longer))]
                else:
                    scorer.score_array(longer, None, entries, 1)
                chunks.append(np.full(dealable.shape, _GAP, np.int32))
                chunks[-1][dealable] = entries
                done += len(dealable)
                progress(done / total)
            rows, numbers = _merged(np.concatenate(chunks), states.families(hands))
            keys = states.keys(hands)
            layers.insert(0, rows)

    for rows, next_starts_at in zip(layers[:-1], np.cumsum(list(map(len, layers))), strict=False):
        rows += next_starts_at
    return np.concatenate(layers)


def _merged(rows: Rows, families: Keys) -> tuple[Rows, NDArray[np.int32]]:
    """As few rows as will serve, with no gaps, and for each row given, the one that serves it."""
    order = np.argsort(families, kind="stable")  # similar rows side by side also compress well
    rows = rows[order]
    _share_gaps(rows, families[order])
    _fill_gaps(rows)
    distinct: dict[bytes, int] = {}
    numbers = np.empty(len(rows), np.int32)
    numbers[order] = [distinct.setdefault(row.tobytes(), len(distinct)) for row in rows]
    merged = np.frombuffer(bytearray().join(distinct), np.int32)
    return merged.reshape(len(distinct), -1), numbers


def _share_gaps(rows: Rows, families: Keys) -> None:
    """Makes rows of one family equal, where they differ only in their gaps.

    A pattern written in Python may see every card, so each hand starts as a state of its own. This
    finds how little it really looks at. In each round a family's first row gathers those like it.
    """
    waiting = np.arange(len(rows))
    for _ in range(_MERGING_ROUNDS):
        if not len(waiting):
            return
        theirs = rows[waiting]
        gaps = theirs == _GAP
        _, first, family = np.unique(families[waiting], return_index=True, return_inverse=True)
        leaders = theirs[first][family]
        near = np.flatnonzero((gaps | (leaders == _GAP) | (theirs == leaders)).all(axis=1))
        # Those near a leader fill its gaps. They may disagree there, so each is checked again.
        filled = np.maximum.reduceat(theirs[near], np.searchsorted(near, first))[family[near]]
        agree = (gaps[near] | (theirs[near] == filled)).all(axis=1)
        rows[waiting[near[agree]]] = filled[agree]
        waiting = np.delete(waiting, near[agree])


def _fill_gaps(rows: Rows) -> None:
    """A gap takes the entry to its left, or failing that, to its right."""
    for columns in (rows.T, rows.T[::-1]):
        for before, column in pairwise(columns):
            np.copyto(column, before, where=column == _GAP)


def _too_large(game: Game, judge: Judge) -> LimitError:
    ranking = judge.ranking
    section = "ranking" if ranking == game.ranking else "low"
    causes = []
    if is_positional(ranking):
        causes.append(f'{section}.ties = "{ranking.ties}"')
    if ranking.suit_order:
        causes.append(f"{section}.suit_order")
    for matcher in judge.matchers:
        name = quoted(weakest_first(ranking)[matcher.strength - 1].name)
        if matcher.by_cards:
            causes.append(f"the CardPattern of {name}")
        elif matcher.picks_by_suit and not whole_sight(judge).every_card:
            causes.append(f"the suits of {name}")
    causes.append(f"{section}.size = {ranking.size} from {len(judge.deck.cards)} different cards")
    return LimitError(
        f"{source_of(game)}: the table would pass the limit of {MAX_ENTRIES:,} entries, "
        f"because of {listed(dict.fromkeys(causes), 'and')}"
    )

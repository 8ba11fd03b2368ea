"""Refuses rules that are too large to compile, before any of the work."""

from math import comb

from handrank.cards.deck import catalog
from handrank.engine.tables import face_levels
from handrank.errors import LimitError
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge

MAX_CLASSES = 1_200_000
MAX_HANDS = 4_000_000  # where a CardPattern must be asked about each
MAX_SEQUENCES = 8_000_000
MAX_POSITIONS = 2**27


def _multisets(kinds: int, size: int, most: int) -> int:
    """How many have no more than `most` of any kind."""
    return sum(
        (-1) ** over * comb(kinds, over) * comb(kinds + size - over * (most + 1) - 1, kinds - 1)
        for over in range(min(kinds, size // (most + 1)) + 1)
    )


def class_count(judge: Judge) -> int:
    """How many hands the reference evaluator must read, or a little more."""
    deck, size = judge.deck, judge.ranking.size
    ranks, suits, seen_at = len(deck.ranks), catalog(deck).suit_count, judge.suits_seen_at
    copies = (
        deck.copies if isinstance(deck.copies, int) and not catalog(deck).wild_numbers else size
    )
    if judge.card_patterns:
        return _multisets(ranks * suits, size, copies)

    def ways(cards: int, suits_left: int, smallest: int) -> int:
        """With the suits that are seen taken in rising size, and the rest known by rank alone."""
        if smallest > cards or not seen_at:
            per_rank = copies * suits_left
            room = not seen_at or cards <= suits_left * (seen_at - 1)
            return _multisets(ranks, cards, per_rank) if room else 0
        kinds = _multisets(ranks, smallest, copies)
        return sum(
            (comb(kinds + n - 1, n) if n else 1)
            * ways(cards - n * smallest, suits_left - n, smallest + 1)
            for n in range(min(suits_left, cards // smallest) + 1)
        )

    return ways(size, suits, max(seen_at, 1))


def check_size(judge: Judge) -> None:
    ranking = judge.ranking
    if judge.card_patterns:
        what, limit, advice = "hands", MAX_HANDS, "a RankPattern in place of a CardPattern"
    else:
        what, limit, advice = (
            "classes of hand",
            MAX_CLASSES,
            "categories that see less of the suits",
        )
    sizes = [(class_count(judge), what, limit, advice)]
    if is_positional(ranking):
        limit = min(MAX_SEQUENCES, MAX_POSITIONS // len(ranking.categories))
        sequences = len(face_levels(judge)) ** ranking.size
        sizes.append((sequences, "orders of faces", limit, 'ties = "groups"'))
    for count, what, limit, advice in sizes:
        if count > limit:
            raise LimitError(
                f"the rules are too large to compile: {count:,} {what}, where the limit is "
                f"{limit:,}; use fewer ranks, a smaller size, or {advice}"
            )

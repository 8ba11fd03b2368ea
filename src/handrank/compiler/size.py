"""How much work a ranking is to compile. Rules that are too large are refused before any of it."""

from collections import Counter
from math import comb, factorial, prod

from handrank.cards.deck import catalog
from handrank.compiler.counting import count_in_group, multiset_counts
from handrank.compiler.positions import Positions
from handrank.compiler.sight import Sight, group_mask, stock_sight, whole_sight
from handrank.errors import LimitError, listed
from handrank.rules.matcher import Matcher
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge

MAX_CLASSES = 1_200_000  # that the reference evaluator reads
MAX_HANDS = 4_000_000  # that are listed one by one
MAX_LISTED = 16_000_000  # over all passes
MAX_SEQUENCES = 8_000_000
MAX_POSITIONS = 2**27


def wild_count_sets(judge: Judge) -> list[list[int]]:
    """The numbers of wild cards that may play, in sets that the rules treat alike: a pass each."""
    cards, size = catalog(judge.deck), judge.ranking.size
    supply = sum(cards.supply[number] for number in cards.wild_numbers)
    sets: dict[object, list[int]] = {}
    for count in range(min(size, supply * (size if cards.unlimited else 1)) + 1):
        fits = tuple(count in m.wild_counts for m in judge.matchers if m.wild_counts is not None)
        sets.setdefault(count if judge.deck.wild_as else fits, []).append(count)
    return list(sets.values())


def sees_every_card(judge: Judge, matcher: Matcher) -> bool:
    """Where only some cards break a tie by suit, and their suits pick them, no class will do."""
    some_cards = matcher.span < judge.ranking.size and not judge.ranking.kickers
    by_suit = bool(judge.suit_value) and not is_positional(judge.ranking)
    return by_suit and some_cards and matcher.picks_by_suit


def class_count(judge: Judge, sight: Sight | None = None) -> int:
    """About how many classes there are with no wild card left in them, and seldom fewer."""
    sight = whole_sight(judge) if sight is None else sight
    cards, size, ranks = catalog(judge.deck), judge.ranking.size, len(judge.names)
    copies = size if cards.unlimited or cards.wild_numbers else max(cards.supply.values())
    hands = multiset_counts([copies] * ranks * cards.suit_count, size)[size]
    if sight.every_card:
        return hands
    labels = sight.suit_classes
    singles = [group for group in sight.groups if len(group.suits) == 1]
    seen_at = min((group.need for group in singles), default=0)
    seen_labels = len({labels[suit] for group in singles for suit in group.suits})
    seen = _with_suits_seen(ranks, cards.suit_count, copies, size, seen_at, max(1, seen_labels))
    by_ranks = multiset_counts([copies * cards.suit_count] * ranks, size)[size]
    factors = []
    for suits, need in sight.groups[len(singles) :]:
        inside = [copies * len(suits)] * ranks * len({labels[suit] for suit in suits})
        outside = [copies * (cards.suit_count - len(suits))] * ranks
        factors.append(1 + count_in_group(inside, outside, need, size) / max(1, by_ranks))
    # Suits that lie in just the same groups are never told apart, however many groups are seen.
    alike = Counter((group_mask(sight, suit), label) for suit, label in enumerate(labels))
    most = multiset_counts([copies * suits for suits in alike.values()] * ranks, size)[size]
    estimate = min(most, round(seen * prod(factors)))
    if len(set(labels)) == 1:
        return min(hands, estimate)
    # Some hands stay the same when suits are swapped, so swapping saves less than it might.
    swaps = prod(factorial(labels.count(label)) for label in set(labels))
    return min(hands, estimate, 2 * hands // swaps)


def _with_suits_seen(
    ranks: int, suits: int, copies: int, size: int, seen_at: int, labels: int
) -> int:
    def ways(cards: int, suits_left: int, smallest: int) -> int:
        """With the suits that are seen taken in rising size, and the rest known by rank alone."""
        if smallest > cards or not seen_at:
            room = not seen_at or cards <= suits_left * (seen_at - 1) or labels > 1
            return multiset_counts([copies * suits_left] * ranks, cards)[cards] if room else 0
        kinds = labels * multiset_counts([copies] * ranks, smallest)[smallest]
        return sum(
            (comb(kinds + n - 1, n) if n else 1)
            * ways(cards - n * smallest, suits_left - n, smallest + 1)
            for n in range(min(suits_left, cards // smallest) + 1)
        )

    return ways(size, suits, max(seen_at, 1))


def _times_over(judge: Judge, sight: Sight) -> int:
    """How many times the passes meet each class, with the ways that it may hold strays."""
    size = judge.ranking.size
    most_wilds = [counts[-1] for counts in wild_count_sets(judge)]
    if sight.strays == "each":
        return sum(comb(size, strays) for wilds in most_wilds for strays in range(wilds + 1))
    return sum(1 + (sight.strays == "any" and wilds > 0) for wilds in most_wilds)


def check_size(judge: Judge) -> None:
    ranking, whole = judge.ranking, whole_sight(judge)
    read = stock_sight(judge, judge.matchers)
    if any(sees_every_card(judge, matcher) for matcher in judge.matchers):
        read = whole
    # No category is asked about more than it sees itself.
    each = judge.alternatives.values()
    sights = [read] if read.every_card else [stock_sight(judge, matchers) for matchers in each]
    reads = max((class_count(judge, s) * _times_over(judge, s) for s in sights), default=0)
    hands = class_count(judge)
    what = "hands" if whole.every_card else "classes of hand"
    ways_out = {
        "a RankPattern in place of a CardPattern": judge.card_patterns,
        "no suit_order": judge.suit_value,
        "kickers = true": read.every_card and not ranking.kickers,
        "no deck.wild_as": judge.deck.wild_as,
        "fewer counts of wilds": len(wild_count_sets(judge)) > 1 and not judge.deck.wild_as,
        "categories that see less of the suits": not whole.every_card,
    }
    advice = [way for way, applies in ways_out.items() if applies]
    sizes = [(hands, what, MAX_HANDS, advice)]
    if not judge.card_patterns:
        sizes.insert(whole.every_card, (reads, "classes of hand", MAX_CLASSES, advice))
    sizes.append((hands * _times_over(judge, whole), f"{what} over all passes", MAX_LISTED, advice))
    if is_positional(ranking):
        limit = min(MAX_SEQUENCES, MAX_POSITIONS // len(ranking.categories))
        advice = ['ties = "groups"', *["no suit_order"] * bool(judge.suit_value)]
        sizes.append((Positions(judge).span, "orders of faces", limit, advice))
    for count, what, limit, advice in sizes:
        if count > limit:
            raise LimitError(
                f"the rules are too large to compile: {count:,} {what}, where the limit is "
                f"{limit:,}; use {listed(['fewer ranks', 'a smaller size', *advice])}"
            )

"""A census as arithmetic that a student can follow: choices of ranks times choices of suits."""

from collections import Counter
from itertools import groupby
from math import comb, prod

from handrank.analysis.census.taker import CensusTaker
from handrank.cards.deck import Deck, catalog
from handrank.compiler.sight import stock_sight
from handrank.kernel import native
from handrank.rules.ranking import weakest_first

_MOST_TERMS = 4
Shape = tuple[int, ...]  # the sizes of a hand's groups, largest first


def formulas(count: CensusTaker) -> dict[str, str | None]:
    """Category name → its count as a formula, or None where there is no short one."""
    scale, deck = count.scale, count.known.game.deck
    judge, size = scale.judge, scale.ranking.size
    terms: dict[str, list[tuple[str, int]]] = {
        c.name: [] for c in weakest_first(scale.ranking)[::-1]
    }
    plain = count.cards == size and not count.known.gone and not count.draws[1] and size > 1
    sight, even = stock_sight(judge, judge.matchers), not deck.counts
    flushes_only = all(group.need == size and len(deck.suits) > 1 for group in sight.groups)
    unnamed = not judge.card_patterns and all(m.suits is None for m in judge.matchers)
    if not (plain and even and flushes_only and unnamed) or catalog(deck).wild_numbers:
        return dict.fromkeys(terms)

    # How many choices of ranks, of each shape, fall in a category when mixed, suited, or both.
    choices: Counter[tuple[str, Shape, bool, bool]] = Counter()
    copies = deck.copies if isinstance(deck.copies, int) else size
    number_of, scorer = {face: n for n, face in catalog(deck).face.items()}, scale.scorer(size)
    listed = native.multisets([copies * catalog(deck).suit_count] * len(deck.ranks), size)
    for start in range(0, len(listed), size):
        ranks = listed[start : start + size]
        shape = tuple(sorted(Counter(ranks).values(), reverse=True))
        mixed = bytes(
            number_of[rank, place % catalog(deck).suit_count] for place, rank in enumerate(ranks)
        )
        suited = bytes(number_of[rank, 0] for rank in ranks) if shape[0] <= copies else mixed
        when_mixed, when_suited = (scale.category_name(scorer.score(c)) for c in (mixed, suited))
        for name in {when_mixed, when_suited}:
            choices[name, shape, name == when_mixed, name == when_suited] += 1

    for (name, shape, mixed_fits, suited_fits), times in sorted(choices.items(), reverse=True):
        terms[name].append(_term(deck, times, shape, mixed_fits, suited_fits))
    return {
        name: f"{' + '.join(text for text, _ in parts)} = {sum(value for _, value in parts):,}"
        if 0 < len(parts) <= _MOST_TERMS
        else None
        for name, parts in terms.items()
    }


def _term(deck: Deck, times: int, shape: Shape, mixed: bool, suited: bool) -> tuple[str, int]:
    suits = catalog(deck).suit_count
    if isinstance(deck.copies, int):
        factors = [(str(times), times)]
        in_any, in_one = _picks(suits * deck.copies, shape), _picks(deck.copies, shape)
    else:
        # Unlimited cards count as sequences, so each group also chooses its places.
        places = [(sum(shape[index:]), size) for index, size in enumerate(shape)]
        factors = [(str(times), times), *(_choose(n, k) for n, k in places if n > 1)]
        in_any, in_one = _picks(suits, (1,) * sum(shape)), []
    flushes = _product([(str(suits), suits), *in_one])
    if mixed and suited:
        return _product(factors + in_any)
    if suited:
        return _product([*factors, flushes])
    every = _product(in_any)
    return _product([*factors, (f"({every[0]} − {flushes[0]})", every[1] - flushes[1])])


def _choose(n: int, k: int) -> tuple[str, int]:
    return (str(n) if k == 1 else f"C({n},{k})"), comb(n, k)


def _picks(supply: int, shape: Shape) -> list[tuple[str, int]]:
    """The ways to take each group from `supply` cards, with equal factors as a power."""
    factors = []
    for size, equals in groupby(shape) if supply > 1 else ():
        (text, value), power = _choose(supply, size), len(list(equals))
        factors.append((f"{text}^{power}" if power > 1 else text, value**power))
    return factors


def _product(factors: list[tuple[str, int]]) -> tuple[str, int]:
    return " × ".join(text for text, _ in factors), prod(value for _, value in factors)

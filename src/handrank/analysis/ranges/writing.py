"""Short text for a set of hands."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, product

from handrank.analysis.grid import StartingHand
from handrank.analysis.ranges.cover import cover
from handrank.analysis.ranges.patterns import HandPattern, Numbering, each_hand
from handrank.analysis.ranges.slots import SlotNames
from handrank.kernel import native

_SHORT_ENOUGH = 12  # patterns


def write(names: SlotNames, hands: native.Hands, recipe: Sequence[HandPattern] | None) -> str:
    """`recipe` is some patterns that are known to give these hands."""
    deck, size = names.numbering, hands.size
    if not len(hands):
        return "AA:0" if size == 2 and deck.usual else names.write(HandPattern(), size) + ":0"
    if size == 2 and deck.usual:
        texts = [", ".join(_two_card_tokens(names, hands))]
        # The usual form has no word for `Ah*`, or for `!Ah*`.
        sizes = {(len(pattern.cards), len(pattern.ranks)) for pattern in recipe or ()}
        if recipe and (1, 0) in sizes and (1, 1) not in sizes:
            texts.append(_listed(names, size, _possible(deck, size, recipe)))
        return min(texts, key=len)
    patterns = _possible(deck, size, recipe or ())
    if not patterns or len(patterns) > _SHORT_ENOUGH:
        patterns = cover(deck, hands, len(patterns) or len(hands) + 256) or patterns
    return _listed(names, size, patterns)


def _possible(deck: Numbering, size: int, recipe: Sequence[HandPattern]) -> list[HandPattern]:
    """Without the patterns that do nothing, which could not be read back."""
    possible = (pattern for pattern in recipe if deck.any_fits(size, pattern))
    return list(dropwhile(lambda pattern: not pattern.weight, possible))


def _listed(names: SlotNames, size: int, patterns: Sequence[HandPattern]) -> str:
    return ", ".join(_weighted(names.write(p, size), p.weight) for p in patterns)


def _weighted(name: str, weight: float) -> str:
    return name if weight == 1 else f"{name}:{weight!r}" if weight else f"!{name}"


def _two_card_tokens(names: SlotNames, hands: native.Hands) -> Iterator[str]:
    """Pairs, then suited hands, then offsuit ones, with neighbours of one weight as spans."""
    deck, weights = names.numbering, dict(each_hand(hands))
    ace = deck.joker_rank - 1

    def members(start: StartingHand) -> list[bytes]:
        return [hand for hand in start.combinations() if _can_deal(deck, hand)]

    def whole_weight(start: StartingHand) -> float:
        found = {weights.get(hand, 0.0) for hand in members(start)}
        return found.pop() if len(found) == 1 else 0.0

    def one_by_one(listed: Sequence[bytes]) -> Iterator[str]:
        for hand in filter(weights.__contains__, listed):
            yield _weighted(names.write(HandPattern(tuple(hand)), 2), weights[hand])

    with_joker = [hand for hand in weights if deck.rank_of(hand[0]) > ace]
    yield from one_by_one(with_joker)
    lines = [[StartingHand(rank, rank, False) for rank in range(ace, -1, -1)]]
    for suited, high in product((True, False), range(ace, 0, -1)):
        lines.append([StartingHand(high, low, suited) for low in range(high - 1, -1, -1)])
    for line in lines:
        for weight, group in groupby(line, whole_weight):
            run = list(group)
            if not weight:
                yield from one_by_one([hand for start in run for hand in members(start)])
            elif len(run) == 1:
                yield _weighted(run[0].name, weight)
            else:
                span = f"{run[-1].name}+" if run[0] == line[0] else f"{run[0].name}-{run[-1].name}"
                yield _weighted(span, weight)


def _can_deal(deck: Numbering, pair: bytes) -> bool:
    needed = 2 if pair[0] == pair[1] and not deck.unlimited else 1
    return all(deck.supply[card] >= needed for card in pair)

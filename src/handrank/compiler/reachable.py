"""Which positions each category can hold, so that the scores can be numbered with no gaps."""

from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.hand_classes import FaceRows
from handrank.compiler.positions import Positions
from handrank.compiler.sight import hashed
from handrank.rules.reference import Judge

Integers = NDArray[np.int64]


def reachable_positions(
    judge: Judge, rows: FaceRows, strengths: Integers
) -> tuple[bytes, Integers]:
    """A bit for each strength and position, and the scores at which the categories start."""
    positions, size = Positions(judge), judge.ranking.size
    digits = {card: positions.digits(card) for card in catalog(judge.deck).card}
    salt = {digit: hashed(digit) >> 4 for digit in digits.values()}
    sums, strengths = _own_faces(judge, rows, strengths, {c: salt[d] for c, d in digits.items()})
    multisets, multiset_of = np.unique(sums, return_inverse=True)
    holds = np.zeros((len(judge.ranking.categories) + 1, len(multisets)), bool)
    holds[strengths, multiset_of] = True

    sequences = numbers = np.zeros(1, np.int64)
    for place in range(size):
        sequences = np.add.outer(sequences, list(salt.values())).ravel()
        numbers = np.add.outer(numbers, [positions.weight(place, d) for d in salt]).ravel()
    places = np.minimum(np.searchsorted(multisets, sequences), len(multisets) - 1)
    dealable = multisets[places] == sequences
    places, numbers = places[dealable], numbers[dealable]
    reachable = np.zeros((len(holds) - 1, positions.span), bool)
    for category, multisets_held in zip(reachable, holds[1:], strict=True):
        category[numbers] = multisets_held[places]
    bits = np.packbits(reachable.ravel(), bitorder="little").tobytes()
    return bits + bytes(-len(bits) % 8), np.cumsum([1, *map(np.count_nonzero, reachable)])


def _own_faces(
    judge: Judge, rows: FaceRows, strengths: Integers, salt: dict[int, int]
) -> tuple[Integers, Integers]:
    """Each multiset of own faces that the classes may have, as a sum of salts, and its strength."""
    cards, size = catalog(judge.deck), judge.ranking.size
    wild = 2 * len(judge.names) * cards.suit_count
    of_face = np.zeros(wild + 1, np.int64)
    wild_supply: Counter[int] = Counter()
    for card, (rank, suit) in cards.face.items():
        if card in cards.wild_numbers:
            wild_supply[salt[card]] += size if cards.unlimited else cards.supply[card]
        else:
            of_face[rank * cards.suit_count + suit] = salt[card]
    naturals, wilds = of_face[rows].sum(axis=1), (rows == wild).sum(axis=1)
    sums, repeated = [], []
    for count in np.unique(wilds).tolist():
        theirs = [
            sum(faces)
            for faces in combinations_with_replacement(wild_supply, count)
            if all(faces.count(face) <= wild_supply[face] for face in faces)
        ]
        sums.append(np.add.outer(naturals[wilds == count], theirs).ravel())
        repeated.append(np.repeat(strengths[wilds == count], len(theirs)))
    return np.concatenate(sums), np.concatenate(repeated)

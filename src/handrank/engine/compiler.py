"""Rules to tables: runs the reference evaluator once for each class of hand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.display.progress import Progress
from handrank.engine import _native
from handrank.engine.hand_classes import HandClasses, Level, Rows, keys_of
from handrank.engine.tables import (
    STRENGTH_SHIFT,
    Tables,
    classifier,
    encode_signature,
    face_deck,
    face_levels,
)
from handrank.rules.coverage import no_category
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge

# A signature as one integer. 0 is a hand that does not qualify.
Codes = NDArray[np.int64]
NO_CATEGORY = -1
Report = Callable[[float], None]


def compile_ranking(judge: Judge, section: str) -> Tables:
    with Progress("compiling the rules") as progress:
        hands = HandClasses(judge, classifier(judge, face_deck(judge.deck)))
        size, dealt = hands.size, {}
        for naturals, level in enumerate(hands.dealt()):
            progress(0.02 * naturals)
            if size - naturals <= hands.most_wilds:
                dealt[naturals] = level
        levels = hands.with_substitutions(dealt)
        read = _read_cards if judge.card_patterns else _read
        codes = {size: read(judge, levels[size].rows, lambda done: progress(0.15 + 0.8 * done))}
        for naturals in range(size - 1, min(levels) - 1, -1):
            codes[naturals] = _best_child(hands, naturals, levels, codes[naturals + 1])

    dealt_rows = np.concatenate([level.rows for level in dealt.values()])
    dealt_codes = np.concatenate(
        [codes[n][np.searchsorted(levels[n].keys, level.keys)] for n, level in dealt.items()]
    )
    if dealt_codes.min() == NO_CATEGORY:
        example = dealt_rows[len(dealt_codes) - 1 - dealt_codes[::-1].argmin()]
        raise no_category(_written(judge, example), section)
    keys = np.concatenate([levels[n].keys for n in levels])
    all_codes = np.concatenate([codes[n] for n in levels])
    helps = judge.suits_seen_at == size and not judge.card_patterns
    helps = helps and _suits_only_help(judge, list(levels.values()), all_codes)

    strengths = np.arange(1, len(judge.ranking.categories) + 2)
    if is_positional(judge.ranking):
        scale, values = np.empty(0, np.int64), np.maximum(all_codes, 0) >> STRENGTH_SHIFT
        reachable, bands = _positions(judge, dealt_rows, dealt_codes >> STRENGTH_SHIFT)
    else:
        scale, reachable = np.unique(dealt_codes[dealt_codes > 0]), b""
        values = (np.searchsorted(scale, all_codes) + 1) * np.isin(all_codes, scale)
        bands = np.searchsorted(scale >> STRENGTH_SHIFT, strengths) + 1
    return Tables(
        keys=keys[values > 0].tobytes(),
        values=values[values > 0].astype(np.int32).tobytes(),
        codes=scale.tobytes(),
        reachable=reachable,
        bands=bands.astype(np.int32).tobytes(),
        suits_only_help=bytes([helps]),
    )


def _read(judge: Judge, rows: Rows, report: Report) -> Codes:
    suits = catalog(judge.deck).suit_count
    faces = [divmod(face, suits) for face in range(len(judge.names) * suits)]
    codes = np.empty(len(rows), np.int64)
    for start in range(0, len(rows), 1000):
        for index, row in enumerate(rows[start : start + 1000].tolist(), start):
            reading = judge.read([faces[face] for face in row])
            codes[index] = encode_signature(judge, reading.signature) if reading else NO_CATEGORY
        report(start / len(rows))
    return codes


def _read_cards(judge: Judge, rows: Rows, report: Report) -> Codes:
    """Asks only the CardPatterns about every hand. All else is the same throughout a class."""
    deck, suits = judge.deck, catalog(judge.deck).suit_count
    faces = [divmod(face, suits) for face in range(len(judge.names) * suits)]
    heights = np.array([judge.level_of[rank] * suits + suit for rank, suit in faces], np.uint8)
    cards = np.empty(len(faces), object)
    cards[heights] = [catalog(deck).card_of(face) for face in faces]
    keys = keys_of(_native.Classifier(face_deck(deck), judge.suits_seen_at, False), rows)
    salts = np.random.default_rng(0).integers(2**63, size=len(judge.card_patterns), dtype=np.uint64)
    possible = np.ones(len(rows), bool)
    for start in range(0, len(rows), 20_000):
        rising = np.sort(heights[rows[start : start + 20_000]], axis=1)
        one_suit = np.flatnonzero((rising % suits == rising[:, :1] % suits).all(axis=1))
        for index in one_suit if catalog(deck).wild_numbers else ():
            hand = [divmod(height, suits) for height in rising[index].tolist()]
            possible[start + index] = not judge.is_impossible_flush(hand)
        asked = np.flatnonzero(possible[start : start + 20_000])
        hands = list(zip(*cards[rising[asked].T].tolist(), strict=True))
        for salt, pattern in zip(salts, judge.card_patterns, strict=True):
            answers = np.fromiter(map(bool, map(pattern.matches, hands)), bool, len(hands))
            keys[start + asked[answers]] += salt
        report(0.8 * start / len(rows))
    keys[~possible] = 0
    distinct, first = np.unique(keys, return_index=True)
    codes = _read(judge, rows[first], lambda done: report(0.8 + 0.2 * done))
    return codes[np.searchsorted(distinct, keys)]


def _best_child(hands: HandClasses, naturals: int, levels: dict[int, Level], below: Codes) -> Codes:
    """A wild card is worth its best replacement, which the level below has already scored."""
    best = [np.empty(0, np.int64)]
    for children in hands.children(levels[naturals].rows, naturals):
        places = np.searchsorted(levels[naturals + 1].keys, keys_of(hands.classifier, children))
        best.append(below[places].reshape(-1, len(hands.faces)).max(axis=1))
    return np.concatenate(best)


def _suits_only_help(judge: Judge, levels: list[Level], codes: Codes) -> bool:
    """Whether no hand of one suit is worse than the same ranks in mixed suits."""
    keys = np.concatenate([level.keys for level in levels])
    rows = np.concatenate([level.rows for level in levels])
    mixed = keys_of(_native.Classifier(face_deck(judge.deck), 0, False), rows)
    order = np.argsort(keys)
    places = order[np.minimum(np.searchsorted(keys[order], mixed), len(keys) - 1)]
    return bool(((keys[places] != mixed) | (codes >= codes[places])).all())


def _positions(judge: Judge, rows: Rows, strengths: Codes) -> tuple[bytes, NDArray[np.int64]]:
    """Which sequences of faces each category can hold, and the scores at which categories start."""
    deck, size, ranks = judge.deck, judge.ranking.size, len(judge.names)
    rank_of = {level: rank for rank, level in enumerate(judge.level_of)} | {-1: ranks}
    face_ranks = np.array([rank_of[level] for level in face_levels(judge)])
    wild_ranks = {catalog(deck).face[number][0] for number in catalog(deck).wild_numbers}
    salts = np.random.default_rng(0).integers(2**60, size=ranks + 1)
    salts[list(wild_ranks)] = salts[ranks]

    def summed(by_face: NDArray[np.generic]) -> NDArray[np.generic]:
        sums = by_face
        for _ in range(size - 1):
            sums = np.add.outer(sums, by_face).ravel()
        return sums

    multisets, multiset_of = np.unique(
        salts[rows // catalog(deck).suit_count].sum(axis=1), return_inverse=True
    )
    sums = summed(salts[face_ranks])
    places = np.minimum(np.searchsorted(multisets, sums), len(multisets) - 1)
    dealable = multisets[places] == sums
    for rank in wild_ranks if not catalog(deck).unlimited else ():
        supply = sum(
            catalog(deck).supply[n] for n, face in catalog(deck).face.items() if face[0] == rank
        )
        dealable &= summed((face_ranks == rank).astype(np.int16)).astype(np.int16) <= supply
    holds = np.zeros((len(judge.ranking.categories) + 1, len(multisets)), bool)
    holds[strengths, multiset_of] = True
    reachable = holds[1:, places]
    reachable &= dealable
    bits = np.packbits(reachable.ravel(), bitorder="little").tobytes()
    counts = [np.count_nonzero(category) for category in reachable]
    return bits + bytes(-len(bits) % 8), np.cumsum([1, *counts])


def _written(judge: Judge, row: Rows) -> str:
    deck, suits = judge.deck, catalog(judge.deck).suit_count
    number_of = {rank * suits + suit: number for number, (rank, suit) in catalog(deck).face.items()}
    wild = min(catalog(deck).wild_numbers, default=0)
    return catalog(deck).write(number_of.get(face, wild) for face in row.tolist())

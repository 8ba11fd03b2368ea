"""Rules to tables: lists the classes of hand, has them read, and resolves their wild cards."""

from collections.abc import Iterator
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.hand_classes import FaceRows, HandClasses, Level
from handrank.compiler.proofs import partial_views
from handrank.compiler.reachable import reachable_positions
from handrank.compiler.readings import NO_CATEGORY, Readings
from handrank.compiler.size import wild_count_sets
from handrank.compiler.slips import warn_of_slips
from handrank.compiler.suit_ties import suit_codes
from handrank.compiler.tables import SUITS_SHIFT, Tables
from handrank.display.progress import Progress
from handrank.rules.coverage import no_category
from handrank.rules.ranking import is_positional, written_in_python
from handrank.rules.reference import NO_LOW, Judge, Signature

#: A signature's place among all that were read, and below it any suits. 0 does not qualify.
Codes = NDArray[np.int64]


class _Dealt(NamedTuple):
    """Classes that the deck can deal, and for each its code and the best that its wild cards do."""

    keys: NDArray[np.uint64]
    rows: FaceRows
    codes: Codes
    stand_ins: NDArray[np.uint8]


def compile_ranking(judge: Judge, section: str) -> Tables:
    hands = HandClasses(judge)
    with Progress("compiling the rules") as progress:
        dealt, signatures = _dealt_classes(hands, progress)
        if dealt.codes.min() == NO_CATEGORY:
            example = dealt.rows[len(dealt.codes) - 1 - dealt.codes[::-1].argmin()]
            raise no_category(_written(judge, example), section)
        tables, values = _scale(judge, dealt, signatures)
        progress(0.95)
        views = partial_views(hands, Level(dealt.keys, dealt.rows), values)
    if written_in_python(judge.ranking):
        strength_of = np.array([signature[0] for signature in signatures])
        warn_of_slips(judge, dealt.rows, strength_of[dealt.codes >> SUITS_SHIFT])
    keys, values = views or (dealt.keys, values)
    wild = np.flatnonzero(dealt.rows[:, -1] == hands.wild)
    wild = wild[np.argsort(dealt.keys[wild])]
    return tables._replace(
        keys=keys[values > 0].tobytes(),
        values=values[values > 0].tobytes(),
        wild_keys=dealt.keys[wild].tobytes(),
        stand_ins=dealt.stand_ins[wild].tobytes(),
        groups_only_help=bytes([views is not None]),
    )


def _dealt_classes(hands: HandClasses, progress: Progress) -> tuple[_Dealt, list[Signature]]:
    judge, size = hands.judge, hands.size
    count_sets, by_naturals = wild_count_sets(judge), {}
    for naturals, level in enumerate(hands.dealt()):
        progress(0.02 * naturals)
        if any(size - naturals in counts for counts in count_sets):
            by_naturals[naturals] = level
    readings, passes = Readings(judge), []
    for turn, counts in enumerate(count_sets):

        def report(done: float, turn: int = turn) -> None:
            progress(0.15 + 0.7 * (turn + done) / len(count_sets))

        dealt = {size - count: by_naturals.pop(size - count) for count in counts[::-1]}
        levels = hands.with_substitutions(dealt)
        passes.append((dealt, levels, readings.read(levels[size].rows, counts[0], report)))

    signatures = sorted({NO_LOW, *(signature for signature, _ in readings.numbers)})
    place_of = {signature: place << SUITS_SHIFT for place, signature in enumerate(signatures)}
    code_of = np.array([*(place_of[s] for s, _ in readings.numbers), NO_CATEGORY], np.int64)
    parts: list[_Dealt] = []
    while passes:
        dealt, levels, numbers = passes.pop(0)
        codes = code_of[numbers]
        if judge.suit_value and not is_positional(judge.ranking):
            choices = [choices for _, choices in readings.numbers]
            codes |= suit_codes(judge, levels[size].rows, choices, numbers)
        parts += _resolved(hands, dealt, levels, codes)
    return _Dealt(*map(np.concatenate, zip(*parts[::-1], strict=True))), signatures


def _resolved(
    hands: HandClasses, dealt: dict[int, Level], levels: dict[int, Level], codes: Codes
) -> Iterator[_Dealt]:
    """A wild card is worth its best replacement, which the level below has already scored."""
    stand_ins = np.zeros((len(codes), hands.size), np.uint8)
    for naturals in range(hands.size, min(levels) - 1, -1):
        if naturals < hands.size:
            faces, below = _best_children(hands, naturals, levels, codes)
            codes = codes[below]
            stand_ins = np.column_stack([faces.astype(np.uint8), stand_ins[below, :-1]])
        if level := dealt.get(naturals):
            places = np.searchsorted(levels[naturals].keys, level.keys)
            yield _Dealt(level.keys, level.rows, codes[places], stand_ins[places])


def _best_children(
    hands: HandClasses, naturals: int, levels: dict[int, Level], codes: Codes
) -> tuple[FaceRows, NDArray[np.intp]]:
    """For each class, the best face for its next wild card, and the class below that it makes."""
    choices, children = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    for rows in hands.children(levels[naturals].rows, naturals, hands.stand_ins):
        keys = hands.keys_of(rows)
        order = np.argsort(keys)  # a search for rising keys stays in the cache
        places = np.empty(len(keys), np.intp)
        places[order] = np.searchsorted(levels[naturals + 1].keys, keys[order])
        by_parent = places.reshape(-1, len(hands.stand_ins))
        choices.append(codes[by_parent].argmax(axis=1))
        children.append(by_parent[np.arange(len(by_parent)), choices[-1]])
    return hands.stand_ins[np.concatenate(choices)] % hands.naturals, np.concatenate(children)


def _scale(
    judge: Judge, dealt: _Dealt, signatures: list[Signature]
) -> tuple[Tables, NDArray[np.int32]]:
    """The tables that say what each score means, and each class's value."""
    tables = Tables(*[b""] * len(Tables._fields))
    strength_of = np.array([signature[0] for signature in signatures])
    if is_positional(judge.ranking):
        strengths = strength_of[dealt.codes >> SUITS_SHIFT]
        reachable, bands = reachable_positions(judge, dealt.rows, strengths)
        tables = tables._replace(reachable=reachable, bands=bands.astype(np.int32).tobytes())
        return tables, strengths.astype(np.int32)
    codes, values = np.unique(np.append(dealt.codes, 0), return_inverse=True)
    used, number_of = np.unique(codes >> SUITS_SHIFT, return_inverse=True)
    bands = np.searchsorted(
        strength_of[codes >> SUITS_SHIFT], range(1, len(judge.ranking.categories) + 2)
    )
    kept = [signatures[place] for place in used[1:].tolist()]
    with_suits = number_of.astype(np.int64) << SUITS_SHIFT | codes & ((1 << SUITS_SHIFT) - 1)
    tables = tables._replace(
        bands=bands.astype(np.int32).tobytes(),
        signatures=np.fromiter(chain.from_iterable(kept), np.int64).tobytes(),
        signature_ends=np.array([0, *accumulate(map(len, kept))], np.int64).tobytes(),
        suit_codes=with_suits[1:].tobytes() if judge.suit_value else b"",
    )
    return tables, values[:-1].astype(np.int32)


def _written(judge: Judge, row: FaceRows) -> str:
    cards = catalog(judge.deck)
    number_of = {rank * cards.suit_count + suit: n for n, (rank, suit) in cards.face.items()}
    wilds = iter([n for n in sorted(cards.wild_numbers) for _ in range(cards.supply[n])] * len(row))
    return cards.write(
        number_of[face] if face in number_of else next(wilds) for face in row.tolist()
    )

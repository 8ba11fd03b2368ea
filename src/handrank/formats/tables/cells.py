"""Splits a row into cells, and tells what a cell looks like."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from handrank.cards.deck import Deck, catalog
from handrank.formats.lines.words import words_of
from handrank.formats.source import MAX_LINE

MERGED = "\f"  # stands in a cell that is covered by cards to its left
# A CSV has errors in the spreadsheet's own language: `#REF!`, `#¡REF!`, `#NV`, `Err:502`.
_ERROR = re.compile(r"(?:#N/?[ABDV]|#[¡¿]?[^\W\da-z][^\sa-z!?]{2,}[!?]|Err:\d{3}) *")


class Look(NamedTuple):
    """How much a cell looks like cards."""

    cards: int  # 0 unless it is nothing but cards
    nearly: bool  # cards, or cards with a slip
    length: int  # without marks and spaces
    attempted: int = 0  # how many cards it seems to stand for, though none need be right
    unknown: bool = False  # a spreadsheet's error, such as `#REF!`, which may stand for anything


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def cells_of(text: str, delimiter: str, least: int = 0) -> list[str]:
    """Without the empty ones at the end, past the first `least`."""
    try:
        cells = [cell.strip() for cell in next(rows_of([text], delimiter), [])]
    except csv.Error:
        return []
    while len(cells) > least and not cells[-1]:
        cells.pop()
    return cells


def says_nothing(text: str) -> bool:
    """Whether a cell leaves it open that its column is a player's."""
    return text.strip(" \t-–—" + MERGED).lower() in ("", "fold", "folded")


def look_at(deck: Deck, text: str) -> Look:
    if _ERROR.fullmatch(text):
        return Look(0, False, len(text), unknown=True)
    words = words_of(text[:300])
    found = [catalog(deck).spelling.cards_within(word) for word in words]
    cards, covered = sum(count for count, _ in found), sum(size for _, size in found)
    joined = "".join(words)
    if cards and covered == len(joined):
        return Look(cards, True, len(joined), cards)
    attempted = _attempted(deck, words)
    whole = sum(size == len(word) for (_, size), word in zip(found, words, strict=True))
    slip = 2 * whole >= len(words) > 1 or (len(words) == 1 and 2 * covered >= len(joined))
    if cards < 2 and joined.isalpha() and (joined.istitle() or len(joined) == 3):
        # Sam and Adam are people, though each holds an ace.
        return Look(0, False, len(joined), attempted)
    # Ranks with suits of another language, say.
    ranks = joined.upper().replace("10", "T")[::2]
    slip |= len(ranks) > 3 and set(ranks) <= set(deck.ranks) and not joined.isdigit()
    return Look(0, slip, len(joined), attempted)


def _attempted(deck: Deck, words: Sequence[str]) -> int:
    """Counts cards whose suits are wrong or missing, as in `Ax Kx`, `9c9`, `AK` and `AKs`."""
    text = " ".join(words)
    if not deck.suits or re.fullmatch(r"[\d .%]*", text):
        return 0
    rank = "|".join(map(re.escape, sorted({*deck.ranks, "10"}, key=len, reverse=True)))
    if re.fullmatch(rf"(?:{rank}){{2,13}}+[so]?", text):
        return len(re.findall(rank, text))
    # A small letter is a rank only in a word of its own, or most short words would be hands.
    card = rf"(?:{rank})(?:[^\W\d]|[^\w ])?+"
    suit = "|".join(map(re.escape, deck.suits))
    if len(words) > 1 and all(re.fullmatch(rf"(?i){card}|\d\d?(?:{suit})", word) for word in words):
        return len(words)
    return len(re.findall(card, text)) if re.fullmatch(rf"(?:{card} ?){{1,13}}+", text) else 0


def is_like_a_hand(deck: Deck, text: str, size: int) -> bool:
    """Looser than an attempt: `99`, `Ax`, `Xx Yy`, `9cc 9dd` or `9 c 9 d`, for `size` 2."""
    joined = "".join(words_of(text[:300]))
    if text.isdigit():  # people write the higher rank first
        is_falling = list(text) == sorted(text, reverse=True)
        return is_falling and len(text) == size and set(text) <= set(deck.ranks)
    is_one_card = joined[:-1] in (*deck.ranks, "10") and joined[-1] in "xX?*"
    card = r"(?:\d\d?[^\d\s.:/%]{1,2}|[A-Z][a-z?]|\?\?)"
    return is_one_card or bool(re.fullmatch(f"{card}{{{size}}}", joined))

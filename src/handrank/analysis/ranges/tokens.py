"""Cuts the text of a range into tokens."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from handrank.analysis.ranges.weights import WEIGHT_MARK, Stretch, place_of, stretches, weighed
from handrank.display.notes import warn
from handrank.errors import RangeError

_BRACED = re.compile(r"(\s*+)\{([^{}]*+)\}\s*+")
_WEIGHTS_LABEL = re.compile(r"(?<![^\s,;])weights\s*+:", re.IGNORECASE)
_PIECE = re.compile(r"[^,;\n]+")
# Spaces beside a dash or a weight's mark do not end a word.
_WORD = r"(?:top\s++)?[^\s!]++(?:(?:(?<=[-–:@=])\s++|\s++(?=[-–:@=%$]))[^\s!]++)*+"
_TOKEN = re.compile(rf"!\s*+{_WORD}|{_WORD}(?:!{_WORD})*+|!", re.IGNORECASE)
_END_OF_HANDS = re.compile("[:@=!]")
_PER_CENT = re.compile(r"[0-9.]++\s*+%")


class Token(NamedTuple):
    text: str
    start: int
    hands: str  # the text without its weight and exceptions
    weight: float
    exceptions: tuple[str, ...] = ()  # the `A` of `KK!A`

    @property
    def place(self) -> str:
        return place_of(self.text, self.start)


def tokens(text: str, is_one_hand: Callable[[list[str]], bool]) -> Iterator[Token]:
    """Spaces part tokens too, unless `is_one_hand` says that the words belong together."""
    text = _without_wrapping(text)
    for stretch in stretches(text):
        for piece in _PIECE.finditer(text, stretch.start, stretch.end):
            words = list(_TOKEN.finditer(text, *piece.span()))
            texts, spans = [word[0] for word in words], [word.span() for word in words]
            if len(words) > 1 and _are_one_token(texts, is_one_hand):
                spans = [(words[0].start(), words[-1].end())]
            _warn_of_loose_per_cent(texts)
            for first, last in spans:
                try:
                    yield _token(text[first:last], first, stretch)
                except RangeError as error:
                    raise RangeError(f"{place_of(text[first:last], first)}: {error}") from None


def _token(text: str, start: int, stretch: Stretch) -> Token:
    if text.startswith("!"):
        if WEIGHT_MARK.search(text):
            raise RangeError("! takes hands out altogether, so it has no weight")
        return Token(text, start, text[1:].strip(), 0.0)
    hands, *exceptions = (part.strip() for part in text.split("!"))
    # The weight may stand last, as in `KK!A:0.5`.
    if exceptions and (mark := WEIGHT_MARK.search(last := exceptions[-1])):
        hands, exceptions[-1] = hands + last[mark.start() :], last[: mark.start()]
    return Token(text, start, *weighed(hands, stretch), tuple(exceptions))


def _without_wrapping(text: str) -> str:
    """Blanks what other programs print around a range, keeping each character in its place.

    That is a byte order mark, PokerStove's and Equilab's braces, and PokerCruncher's `Weights:`.
    """
    text = _WEIGHTS_LABEL.sub(lambda label: ";".ljust(len(label[0])), text.replace("\ufeff", " "))
    if braced := _BRACED.fullmatch(text):
        return f"{braced[1]} {braced[2]}"
    return text


def _are_one_token(words: list[str], is_one_hand: Callable[[list[str]], bool]) -> bool:
    if any(_END_OF_HANDS.search(word, 1) for word in words[:-1]):
        return False
    if any(word.startswith("!") for word in words[1:]):
        return False
    return is_one_hand([_END_OF_HANDS.split(word.lstrip("!"))[0] for word in words])


def _warn_of_loose_per_cent(words: list[str]) -> None:
    for before, word in pairwise(words):
        if _PER_CENT.fullmatch(word) and not _END_OF_HANDS.search(before) and "%" not in before:
            warn(
                f"in {before} {word}, {word} adds the top {word} of all hands; for a weight write "
                f"{before}:{word}, or else put a comma between them"
            )

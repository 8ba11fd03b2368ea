"""Cuts the text of a range into tokens, and reads their weights."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from handrank.errors import RangeError, quoted

_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_TAG = re.compile(rf"\[\s*+(/?)\s*+({_NUMBER})\s*+%?\s*+\]")
_PIECE = re.compile(r"[^,;\n]+")
_TOKEN = re.compile(
    r"(?:!\s*+)?(?:top\s++)?[^\s!]++(?:(?:(?<=[-–:@=])\s++|\s++(?=[-–:@=%$]))[^\s!]++)*+|!",
    re.IGNORECASE,
)
_WEIGHT_MARK = re.compile("[:@=]")
_WEIGHT = re.compile(rf"\s*+({_NUMBER})\s*+(%*)")
_COMMA_IN_WEIGHT = re.compile(r"([:@=])\s*+([0-9]{1,3}),([0-9]++)(%?)(?![^\s,;!\[])")
_COMMA_IN_SHARE = re.compile(r"(?<![^\s,;\[/!\-–])([0-9]{1,3}),([0-9]++)(?=\s*+%|\])")


class Token(NamedTuple):
    text: str
    start: int
    hands: str  # the text without its weight
    weight: float

    @property
    def place(self) -> str:
        return _place(self.text, self.start)


def _place(text: str, start: int) -> str:
    return f"{quoted(text)} at character {start + 1} of the range"


def tokens(text: str, is_one_hand: Callable[[list[str]], bool]) -> Iterator[Token]:
    """Spaces part tokens too, unless `is_one_hand` says that the words belong together."""
    _refuse_decimal_commas(text)
    for start, end, weight in _stretches(text):
        for piece in _PIECE.finditer(text, start, end):
            words = list(_TOKEN.finditer(text, *piece.span()))
            spans = [word.span() for word in words]
            if len(words) > 1 and _are_one_token([word[0] for word in words], is_one_hand):
                spans = [(words[0].start(), words[-1].end())]
            for first, last in spans:
                try:
                    yield Token(text[first:last], first, *_weighed(text[first:last], weight))
                except RangeError as error:
                    raise RangeError(f"{_place(text[first:last], first)}: {error}") from None


def _are_one_token(words: list[str], is_one_hand: Callable[[list[str]], bool]) -> bool:
    if any(map(_WEIGHT_MARK.search, words[:-1])) or any("!" in word for word in words[1:]):
        return False
    return is_one_hand([_WEIGHT_MARK.split(word)[0].lstrip("!") for word in words])


def _refuse_decimal_commas(text: str) -> None:
    """`AA:0,75` could be three quarters of the aces, or no aces and every seven-five."""
    for found in _COMMA_IN_WEIGHT.finditer(text):
        mark, whole, fraction, per_cent = found.groups()
        full = 100 if mark == "@" or per_cent else 1
        # `AKs@50,99` is as plain as `AKs:1,99`: a round per cent, and then a pair.
        pair = len(fraction) == 2 and fraction[0] == fraction[1] and not per_cent
        plain = pair and int(whole) > 0 and int(whole) % 5 == 0
        if float(f"{whole}.{fraction}") <= full and not plain:
            raise _decimal_comma(whole, fraction, found.start(2))
    if found_share := _COMMA_IN_SHARE.search(text):
        raise _decimal_comma(found_share[1], found_share[2], found_share.start())


def _decimal_comma(whole: str, fraction: str, start: int) -> RangeError:
    return RangeError(
        f"{_place(f'{whole},{fraction}', start)}: a comma parts hands; write "
        f"{whole}.{fraction[:20]} for one number, or else put a space after the comma"
    )


def _stretches(text: str) -> Iterator[tuple[int, int, float | None]]:
    """The text between tags such as `[50]` and `[/50]`, with the weight that they give it."""
    at, opened = 0, None
    for tag in _TAG.finditer(text):
        place, closes, per_cent = _place(tag[0], tag.start()), bool(tag[1]), float(tag[2])
        if per_cent > 100:
            raise RangeError(f"{place}: a weight in brackets is in per cent, from 0 to 100")
        if opened is None and closes:
            raise RangeError(f"{place}: it closes nothing; write [50]AQs,KQs[/50]")
        if opened and (not closes or per_cent != float(opened[2])):
            raise RangeError(f"{place}: {quoted(opened[0])} must be closed first")
        yield at, tag.start(), per_cent / 100 if opened else None
        at, opened = tag.end(), None if closes else tag
    if opened:
        place = _place(opened[0], opened.start())
        raise RangeError(f"{place}: it is never closed; write [50]AQs,KQs[/50]")
    yield at, len(text), None


def _weighed(token: str, bracket: float | None) -> tuple[str, float]:
    mark = _WEIGHT_MARK.search(token)
    hands = token[: mark.start()].strip() if mark else token
    if hands.startswith("!"):
        if mark:
            raise RangeError("! takes hands out altogether, so it has no weight")
        return hands[1:].strip(), 0.0
    if not mark:
        return hands, 1.0 if bracket is None else bracket
    if bracket is not None:
        raise RangeError("it has a weight already, from the brackets around it")
    number = _WEIGHT.fullmatch(token, mark.end())
    if not number or (weight := float(number[1]) / (100 if mark[0] == "@" or number[2] else 1)) > 1:
        raise RangeError("a weight is from 0 to 1, as in AKs:0.5, or per cent, as in AKs@50")
    return hands, weight

"""Cuts the text of a range into tokens, and reads their weights."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from handrank.errors import RangeError, quoted

_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_TAG = re.compile(rf"\[\s*+(/?)\s*+({_NUMBER})\s*+%?\s*+\]")
_BRACED = re.compile(r"(\s*+)\{([^{}]*+)\}\s*+")
_PIECE = re.compile(r"[^,;\n]+")
_TOKEN = re.compile(
    r"(?:!\s*+)?(?:top\s++)?[^\s!]++(?:(?:(?<=[-–:@=])\s++|\s++(?=[-–:@=%$]))[^\s!]++)*+|!",
    re.IGNORECASE,
)
_WEIGHT_MARK = re.compile("[:@=]")
_WEIGHT = re.compile(rf"\s*+({_NUMBER})\s*+(%*)")
_AND_HANDS = re.compile(r":\s*+[a-z$*(]", re.IGNORECASE)  # ProPokerTools' AA:KK and AA:$ds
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
    text = _unwrapped(text)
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


def _unwrapped(text: str) -> str:
    """Blanks a file's byte order mark, and the braces that PokerStove and Equilab print."""
    text = text.replace("\ufeff", " ")
    if braced := _BRACED.fullmatch(text):
        return f"{braced[1]} {braced[2]}"
    return text


def _from_per_cent(per_cent: float) -> float:
    """Rounded, so that 33.3% is the very weight that 0.333 is."""
    return float(f"{per_cent / 100:.15g}")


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
        yield at, tag.start(), _from_per_cent(per_cent) if opened else None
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
    if number := _WEIGHT.fullmatch(token, mark.end()):
        in_per_cent = mark[0] == "@" or number[2]
        weight = _from_per_cent(float(number[1])) if in_per_cent else float(number[1])
        if weight <= 1:
            return hands, weight
    advice = "a weight is from 0 to 1, as in AKs:0.5, or per cent, as in AKs@50"
    if _AND_HANDS.match(token, mark.start()):
        advice += '; a colon does not mean "and", so write AAKK or AAxxds'
    raise RangeError(advice)

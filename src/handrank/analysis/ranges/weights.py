"""The ways in which the text of a range gives weights: to one token, or to a stretch of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.display.notes import warn
from handrank.errors import RangeError, quoted

WEIGHT_MARK = re.compile("[:@=]")

_NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_WEIGHT = re.compile(rf"\s*+({_NUMBER})\s*+(%*)")
_TAG = re.compile(rf"\[\s*+(/?)\s*+({_NUMBER})\s*+%?\s*+\]")
# Equilab's `60: KJs`, with the word that follows it.
_HEADING = re.compile(r"(?<![^\s,;])([0-9]++(?:\.[0-9]++)?)\s*+:(?=(\s*+)([^\s,;\[]++))")
_RANKS_IN_DIGITS = re.compile("[2-9]{2,}|[0-9]{4,}")
_AND_HANDS = re.compile(r":\s*+[a-z$*(]", re.IGNORECASE)  # ProPokerTools' AA:KK and AA:$ds
_COMMA_IN_WEIGHT = re.compile(r"([:@=])\s*+([0-9]{1,3}),([0-9]++)(%?)(?![^\s,;!\[])")
_COMMA_IN_SHARE = re.compile(r"(?<![^\s,;\[/!\-–])([0-9]{1,3}),([0-9]++)(?=\s*+%|\])")
_WHOLE_PART = re.compile(r"(?<![^\s,;])([0-9]{1,2}),$")


class Stretch(NamedTuple):
    """A part of the text, and the weight that `giver` gives to all its tokens."""

    start: int
    end: int
    weight: float = 1.0
    giver: str = ""


def place_of(text: str, start: int) -> str:
    return f"{quoted(text)} at character {start + 1} of the range"


def stretches(text: str) -> Iterator[Stretch]:
    """Parts the text at tags such as `[50]` and `[/50]`, or else at headings such as `50:`."""
    _refuse_decimal_commas(text)
    tags, headings = list(_TAG.finditer(text)), list(_headings(text))
    if tags and headings:
        place = place_of(headings[0][0], headings[0].start())
        raise RangeError(f"{place}: give weights either like this or in brackets, not both")
    return _under_headings(text, headings) if headings else _between_tags(text, tags)


def weighed(token: str, stretch: Stretch) -> tuple[str, float]:
    """The token without its weight, and the weight."""
    mark = WEIGHT_MARK.search(token)
    if not mark:
        return token, stretch.weight
    if stretch.giver:
        raise RangeError(f"it has a weight already, from {stretch.giver}")
    if number := _WEIGHT.fullmatch(token, mark.end()):
        in_per_cent = mark[0] == "@" or number[2]
        weight = _from_per_cent(float(number[1])) if in_per_cent else float(number[1])
        if weight <= 1:
            return token[: mark.start()].strip(), weight
    advice = "a weight is from 0 to 1, as in AKs:0.5, or per cent, as in AKs@50"
    if _AND_HANDS.match(token, mark.start()):
        advice += '; a colon does not mean "and", so write AAKK or AAxxds'
    raise RangeError(advice)


def _from_per_cent(per_cent: float) -> float:
    """Rounded, so that 33.3% is the very weight that 0.333 is."""
    return float(f"{per_cent / 100:.15g}")


def _headings(text: str) -> Iterator[re.Match[str]]:
    """A number and a colon may also be a hand and its weight: `99: 0.5` is half of the nines."""
    has_headings = False
    for found in _HEADING.finditer(text):
        number, gap, after = found.groups()
        weight = _WEIGHT.fullmatch(after.partition("!")[0])
        if weight and (weight[2] or float(weight[1]) <= 1):
            continue
        # `99:75` and `99:KK` are more likely slips, which `weighed` explains.
        in_doubt = _RANKS_IN_DIGITS.fullmatch(number) and (weight or not gap)
        if has_headings or not in_doubt:
            has_headings = True
            yield found


def _under_headings(text: str, headings: list[re.Match[str]]) -> Iterator[Stretch]:
    ends = [*(heading.start() for heading in headings), len(text)]
    largest = max((heading[1] for heading in headings), key=float)
    if 0 < float(largest) <= 1:
        warn(f"{largest}: before hands is {largest} per cent; a weight from 0 to 1 goes after each")
    yield Stretch(0, ends[0])
    for heading, end in zip(headings, ends[1:], strict=True):
        start, per_cent = heading.start(), float(heading[1])
        if whole := _WHOLE_PART.search(text, max(0, start - 3), start):
            raise _decimal_comma(whole[1], heading[1], whole.start())
        if per_cent > 100:
            raise RangeError(f"{place_of(heading[0], start)}: a weight here is from 0 to 100")
        if not text[heading.end() : end].strip():
            raise RangeError(f"{place_of(heading[0], start)}: no hands follow this weight")
        giver = f"the {quoted(heading[0])} before it"
        yield Stretch(heading.end(), end, _from_per_cent(per_cent), giver)


def _between_tags(text: str, tags: list[re.Match[str]]) -> Iterator[Stretch]:
    at, opened = 0, None
    for tag in tags:
        place, closes, per_cent = place_of(tag[0], tag.start()), bool(tag[1]), float(tag[2])
        if per_cent > 100:
            raise RangeError(f"{place}: a weight in brackets is in per cent, from 0 to 100")
        if opened is None and closes:
            raise RangeError(f"{place}: it closes nothing; write [50]AQs,KQs[/50]")
        if opened and (not closes or per_cent != float(opened[2])):
            raise RangeError(f"{place}: {quoted(opened[0])} must be closed first")
        if opened:
            yield Stretch(at, tag.start(), _from_per_cent(per_cent), "the brackets around it")
        else:
            yield Stretch(at, tag.start())
        at, opened = tag.end(), None if closes else tag
    if opened:
        place = place_of(opened[0], opened.start())
        raise RangeError(f"{place}: it is never closed; write [50]AQs,KQs[/50]")
    yield Stretch(at, len(text))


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
        f"{place_of(f'{whole},{fraction}', start)}: a comma parts hands; write "
        f"{whole}.{fraction[:20]} for one number, or else put a space after the comma"
    )

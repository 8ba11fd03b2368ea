"""Puts a game's document into each language's template. The templates know no game."""

import re
from collections.abc import Callable
from importlib.resources import files

import numpy as np

from handrank.errors import HandrankError, quoted
from handrank.formats.export.document import ORIGIN, TERMS, Fields, document, sample_deals
from handrank.formats.export.literals import (
    Source,
    base_32,
    c_items,
    c_string,
    json_text,
    number_rows,
    one_line,
)
from handrank.rules.game import Game

#: The text of the file asked for, and those of any files beside it, by their endings.
Texts = tuple[str, dict[str, str]]

_HI_LO_PART = re.compile(r"^// if hi-lo\n(.*?)^// end\n", re.MULTILINE | re.DOTALL)


def _filled(template: str, game: Game, **values: object) -> str:
    """Fills each `@NAME@`, all in one pass, so that no value is ever read as a template."""
    text = (files(__package__) / "templates" / template).read_text("ascii")
    text = _HI_LO_PART.sub(r"\1" if game.low else "", text)
    values["HEAD"] = f"/* {ORIGIN} from the rules of {one_line(game.name)}.\n   {TERMS} */"
    return re.sub(r"@([A-Z_]+)@", lambda match: str(values[match[1]]), text)


def _json(game: Game, name: str) -> Texts:
    fields = document(game)
    for ranking in fields["rankings"]:
        ranking["deltas"] = Source(f"[\n{number_rows(ranking['deltas'])}\n]")
    return json_text(fields | {"tests": sample_deals(game)}) + "\n", {}


def _javascript(game: Game, name: str) -> Texts:
    fields = document(game)
    for ranking in fields["rankings"]:
        ranking["deltas"] = Source(f'"{base_32(ranking["deltas"])}"')
    categories = map(one_line, fields["rankings"][0]["categories"]["texts"])
    module = _filled("module.js", game, DOCUMENT=json_text(fields, "  "))
    types = _filled("module.d.ts", game, CATEGORIES="\n  | ".join(categories))
    return module, {".d.ts": types}


def _c(game: Game, name: str) -> Texts:
    prefix = re.sub(r"[-. ]", "_", name)
    if not re.fullmatch(r"[A-Za-z]\w*", prefix, re.ASCII):
        raise HandrankError(
            f"{quoted(name)} cannot begin the names of C functions; name the file with English "
            "letters, digits, hyphens and underscores, starting with a letter"
        )
    fields = document(game)
    cards, high = fields["cards"], fields["rankings"][0]
    spellings = sorted(
        (text.encode(), f"{{{c_string(text)}, {number}}}")
        for number, card in enumerate(cards)
        for text in card["spellings"]
    )
    values = {
        "NAME": prefix,
        "CARDS": len(cards),
        "USE_HOLE": fields["use_hole"],
        "MOST_CARDS": max(size["own"] + size["board"] for size in fields["sizes"]),
        "TOP": high["top"],
        "COPIES": c_items((card["copies"] for card in cards), 16),
        "SIZES": c_items((f"{{{size['own']}, {size['board']}}}" for size in fields["sizes"]), 8),
        "SPELLINGS": c_items((item for _, item in spellings), 4),
        "CATEGORIES": _c_labels(high["categories"]),
        "DESCRIPTIONS": _c_labels(high["descriptions"]),
    }
    largest = max(max(ranking["top"], ranking["states"]) for ranking in fields["rankings"])
    values["ENTRY"] = "uint16_t" if largest < 2**16 else "int32_t"
    for half, ranking in zip(("HIGH", "LOW"), fields["rankings"], strict=False):
        # The header may allocate nothing, so it holds the table with its deltas added up.
        values[f"{half}_TABLE"] = number_rows(ranking["deltas"].cumsum(axis=0, dtype=np.int32))
        values[f"{half}_SIZE"] = ranking["size"]
    return _filled("header.h", game, **values), {}


def _c_labels(labels: Fields) -> str:
    pairs = zip(labels["firsts"], labels["texts"], strict=True)
    return c_items((f"{{{first}, {c_string(text)}}}" for first, text in pairs), 1)


#: By a file's ending. Each takes the game, and the file's name without its ending.
LANGUAGES: dict[str, Callable[[Game, str], Texts]] = {".js": _javascript, ".h": _c, ".json": _json}

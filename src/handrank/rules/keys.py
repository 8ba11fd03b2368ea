"""The keys of a rule file, and where each belongs."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from handrank.cards.deck import Deck
from handrank.errors import key_error, listed, near_miss, suggestion
from handrank.rules.patterns import STOCK_PATTERNS
from handrank.rules.ranking import Ranking

_RANKING_KEYS = [field.name for field in fields(Ranking)]
SECTIONS = {
    "deck": [field.name for field in fields(Deck)],
    "deal": ["hole", "first", "board", "use_hole", "separate_decks", "odd_chip", "draws"],
    "ranking": _RANKING_KEYS,
    "low": ["like", *_RANKING_KEYS],
}
HOUSE_KEYS = ["dealer", "wagers", "rounds"]
TOP_KEYS = ["name", "extends", *SECTIONS, "pays", *HOUSE_KEYS]
DEALER_KEYS = ["hole", "qualifier"]
WAGER_KEYS = ["stake", "win", "lose", "tie", "unqualified", "bonus"]
ROUND_KEYS = ["board", "dealer", "choices"]
CHOICE_KEYS = ["name", "bet", "last", "needs"]
PATTERN_KEYS = [*STOCK_PATTERNS, "gap", "any"]
CATEGORY_KEYS = ["name", *PATTERN_KEYS]


def check_keys(table: dict[str, Any], known: Sequence[str], prefix: str) -> None:
    for key in map(str, table):
        if key not in known:
            raise key_error(f"{prefix}{key[:40]}", f"unknown key; {_hint(key, known)}")


def _hint(key: str, known: Sequence[str]) -> str:
    """A key that is right elsewhere may be misplaced, however like one of this place it looks."""
    if key == "name" and known is PATTERN_KEYS:
        return "the category has one name, which stands beside any"
    if key == "name" and known in (WAGER_KEYS, ROUND_KEYS):
        return suggestion(key, known)
    if key in ("name", "extends"):
        return "it belongs at the top, above the first [section]"
    if key in TOP_KEYS:
        heading = {"wagers": "[wagers.NAME]", "rounds": "[[rounds]]"}.get(key, f"[{key}]")
        return f"it is a section of its own, written {heading}"
    homes = [f"under [{section}]" for section, keys in SECTIONS.items() if key in keys][:1]
    if key == "qualifier":
        homes = ["under [low]", "under [dealer]"]
    if key in WAGER_KEYS:
        homes.append("under [wagers.NAME]")
    if key == "choices":
        homes.append("under [[rounds]]")
    if key in CHOICE_KEYS:
        homes.append("in a choice")
    if key in CATEGORY_KEYS:
        homes.append("in a category")
    if not homes:
        return suggestion(key, known)
    near = near_miss(key, known)
    return f"it belongs {listed(homes)}" + (f", unless you meant {near!r}" if near else "")

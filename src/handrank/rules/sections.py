"""Turns the sections of a rule file into the arguments of a `Game`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from handrank.cards.deck import Deck
from handrank.errors import RuleError, key_error, near_miss, quoted, reworded, suggestion, within
from handrank.rules.keys import CATEGORY_KEYS, HOUSE_KEYS, PATTERN_KEYS, SECTIONS, check_keys
from handrank.rules.patterns import LIST_KEYS, STOCK_PATTERNS, Pattern, Run, Wilds, all_of, any_of
from handrank.rules.ranking import Category, Ranking, check_ranks_named

if TYPE_CHECKING:
    from handrank.rules.game import Game

# Finds the game that `extends` or `low.like` names.
Finder = Callable[[str], "Game"]

MAX_DEPTH = 20


def game_arguments(
    base: Game | None, data: dict[str, Any], name: str, find: Finder
) -> dict[str, Any]:
    """What the sections of `data` make of the game extended."""
    deck = _deck(data, base)
    deal = _section(data, "deal", base)
    if "hole" in data.get("deal", {}):
        deal["first"] = data["deal"].get("first")  # an inherited one goes with its hole
    for key in ("first", "use_hole", "draws"):
        if deal.get(key) is False:
            deal[key] = None
    ranking = _ranking(data, "ranking", base.ranking if base else None, deck, find)
    low = base.low if base else None
    if data.get("low") is False:
        low = None
    elif "low" in data:
        if "like" in (keys := _section(data, "low", None)):
            low = other_game(keys["like"], "low.like", find).ranking
        low = _ranking(data, "low", low or find("razz").ranking, deck, find)
    pays = _pays(data.get("pays", {}), base, ranking)
    house = _house(data, base, ranking)
    own = {"name": data.get("name", name), "deck": deck, "ranking": ranking, "low": low}
    return {**own, "pays": pays, **deal, **house}


def _section(data: dict[str, Any], name: str, inherited: object) -> dict[str, Any]:
    """A section's keys, laid over those of the game extended."""
    table = data.get(name, {})
    if not isinstance(table, dict):
        wanted = f"a section, written [{name}], or in Python a dict of its keys"
        raise key_error(name, f"must be {wanted}, not {quoted(table)}")
    check_keys(table, SECTIONS[name], f"{name}.")
    return {k: getattr(inherited, k) for k in SECTIONS[name] if hasattr(inherited, k)} | table


def other_game(reference: object, key: str, find: Finder) -> Game:
    if not isinstance(reference, str):
        raise key_error(
            key, f'must name a game or a file, as in "standard", not {quoted(reference)}'
        )
    try:
        return find(reference)
    except RuleError as error:
        raise key_error(key, str(error)) from None


def _house(data: dict[str, Any], base: Game | None, ranking: Ranking) -> dict[str, Any]:
    if all(key not in data and getattr(base, key, None) in (None, {}, ()) for key in HOUSE_KEYS):
        return {}
    from handrank.rules.house import laid_over

    return laid_over(base, data, [category.name for category in ranking.categories])


def _deck(data: dict[str, Any], base: Game | None) -> Deck:
    keys = _section(data, "deck", base and base.deck)
    for key, nothing in (("wild_as", []), ("counts", {})):
        if keys.get(key) is False:
            keys[key] = nothing
    for key in ("ranks", "suits", "wild", "wild_as"):
        if isinstance(value := keys.get(key), str):
            raise key_error(
                f"deck.{key}", f'must be a list such as ["2", "3"], not {quoted(value)}'
            )
    if not keys.get("jokers") and not keys.get("wild") and "wild_as" not in data.get("deck", {}):
        keys["wild_as"] = []  # an inherited one goes with the wild cards
    return Deck(**keys)


def _pays(table: object, base: Game | None, ranking: Ranking) -> dict[str, Any]:
    """An inherited pay goes with its category, if the file leaves that out."""
    if table is False:
        return {}
    if not isinstance(table, dict):
        raise key_error("pays", f"must be a section, written [pays], not {quoted(table)}")
    inherited = base.pays if base else {}
    return {c.name: inherited[c.name] for c in ranking.categories if c.name in inherited} | table


def _ranking(
    data: dict[str, Any], section: str, base: Ranking | None, deck: Deck, find: Finder
) -> Ranking:
    keys = _section(data, section, base)
    keys.pop("like", None)
    for key in ("qualifier", "suit_order"):
        if keys.get(key) is False:
            keys[key] = None
    if not isinstance(order := keys.get("suit_order"), list | tuple | None):
        raise key_error(
            f"{section}.suit_order",
            f'must be a list such as ["c", "d", "h", "s"], not {quoted(order)}',
        )
    if "categories" in data.get(section, {}):
        entries = keys["categories"]
        if not isinstance(entries, list):
            raise key_error(f"{section}.categories", f"must be a list, not {quoted(entries)}")
        keys["categories"] = [
            _category(entry, base, find, deck, f"{section}.categories[{index}]")
            for index, entry in enumerate(entries, 1)
        ]
    elif base is None:
        keys["categories"] = find("standard").ranking.categories
    try:
        return Ranking(**keys)
    except RuleError as error:
        message, key = (
            text.replace("ranking.", f"{section}.") for text in (str(error), error._key)
        )
        raise reworded(error, message, key) from None


def _category(entry: object, base: Ranking | None, find: Finder, deck: Deck, key: str) -> Category:
    example = '{ name = "one pair", groups = [2] }'
    if isinstance(entry, Category):  # from `with_rules`
        try:
            check_ranks_named(deck, entry._parts)
        except RuleError as error:
            raise within(error, key) from None
        return entry
    if isinstance(entry, str):
        known = {c.name: c for c in (base or find("standard").ranking).categories}
        if entry not in known:
            hint = suggestion(entry, list(known))
            if not near_miss(entry, list(known)):
                hint += ", or state a new one, as in " + example
            raise key_error(key, f"the game extended has no category {quoted(entry)}; {hint}")
        return known[entry]
    if not isinstance(entry, dict):
        raise key_error(key, f"must be a name or a table like {example}, not {quoted(entry)}")
    check_keys(entry, CATEGORY_KEYS, f"{key}.")
    if "name" not in entry:
        raise key_error(key, f"has no name; write it like {example}")
    try:
        patterns = _patterns(entry, deck, depth=0)
        return Category(entry["name"], all_of(patterns) if patterns else None)
    except RuleError as error:
        raise within(error, key) from None


def _patterns(entry: dict[str, Any], deck: Deck, depth: int) -> list[Pattern]:
    """All that a category's table asks for, or a table in its `any`."""
    if "gap" in entry and "run" not in entry:
        raise key_error("gap", "has no meaning without run; add one, as in run = 5")
    patterns = [_pattern(key, entry) for key in STOCK_PATTERNS if key in entry]
    check_ranks_named(deck, patterns)
    return [*patterns, _any(entry["any"], deck, depth)] if "any" in entry else patterns


def _any(entries: object, deck: Deck, depth: int) -> Pattern:
    if not isinstance(entries, list) or not entries:
        example = '[{ suits = ["h", "d"] }, { suits = ["c", "s"] }]'
        raise key_error("any", f"must be a list such as {example}, not {quoted(entries)}")
    if depth == MAX_DEPTH:
        raise key_error("any", f"is nested past the limit of {MAX_DEPTH} deep")
    options = []
    for index, entry in enumerate(entries, 1):
        key = f"any[{index}]"
        if not isinstance(entry, dict) or not entry:
            raise key_error(key, f"must be a table like {{ run = 5 }}, not {quoted(entry)}")
        try:
            check_keys(entry, PATTERN_KEYS, "")
            options.append(all_of(_patterns(entry, deck, depth + 1)))
        except RuleError as error:
            raise within(error, key) from None
    return any_of(options)


def _pattern(key: str, entry: dict[str, Any]) -> Pattern:
    kind: Callable[..., Pattern] = STOCK_PATTERNS[key]
    value = entry[key]
    if kind is Run:
        return Run(value, entry.get("gap", 0))
    if kind is Wilds and isinstance(value, list):
        return Wilds(*value)
    if key not in LIST_KEYS:
        return kind(value)
    if not isinstance(value, list):
        raise key_error(key, f"must be a list, in square brackets, not {quoted(value)}")
    return kind(*value)

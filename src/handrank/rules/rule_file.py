"""Reads games from rule files, which are data and never run code."""

import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any

from handrank.cards.deck import Deck
from handrank.cards.encoding import decode, wide_encoding
from handrank.errors import LimitError, RuleError, located, quoted, suggestion
from handrank.rules.game import Game, check_ranks_named
from handrank.rules.patterns import LIST_KEYS, STOCK_PATTERNS, AllOf, Pattern, Run, Wilds
from handrank.rules.ranking import Category, Ranking
from handrank.rules.toml import parse_toml

GameLike = Game | str | os.PathLike[str]

MAX_BYTES = 100_000
MAX_DEPTH = 20
_GAMES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")
_RANKING_KEYS = [field.name for field in fields(Ranking)]
_CATEGORY_KEYS = ["name", *STOCK_PATTERNS, "gap"]
SECTIONS = {
    "deck": [field.name for field in fields(Deck)],
    "deal": ["hole", "board", "use_hole", "separate_decks", "odd_chip", "draws"],
    "ranking": _RANKING_KEYS,
    "low": ["like", *_RANKING_KEYS],
}


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(name[:-5] for name in os.listdir(_GAMES) if name.endswith(".toml")))


def game(name_or_path: GameLike) -> Game:
    """A built-in game by its name, or the game in a rule file.

    >>> game("short-deck").deck.ranks[0]
    '6'
    """
    if isinstance(name_or_path, Game):
        return name_or_path
    if not isinstance(name_or_path, str | os.PathLike):
        raise RuleError(f"a game is a name, a path or a Game, not {quoted(name_or_path)}")
    return _find(name_or_path, "", ())


def choose_game(chosen: GameLike | None, with_board: bool = False) -> Game:
    if chosen is None:
        return _built_in("holdem" if with_board else "standard")
    return game(chosen)


@cache
def _built_in(name: str) -> Game:
    return _read(os.path.join(_GAMES, name + ".toml"), ())


def _find(reference: str | os.PathLike[str], folder: str, chain: tuple[str, ...]) -> Game:
    if reference in built_in_names():
        return _built_in(str(reference))
    name = os.fsdecode(reference)
    path = os.path.join(folder, name)
    if not os.path.exists(path) and not name.endswith(".toml") and os.sep not in name:
        raise RuleError(f"unknown game {quoted(name)}; {suggestion(name, built_in_names())}")
    found = _read(path, chain)
    if not chain:
        from handrank.rules.coverage import check_coverage

        check_coverage(found)
    return found


def _read(path: str, chain: tuple[str, ...]) -> Game:
    try:
        data = _load_toml(path)
        real = os.path.realpath(path)
        if real in chain:
            names = [os.path.basename(link) for link in (*chain[chain.index(real) :], real)]
            raise RuleError(f"a cycle of extends: {' → '.join(names)}; end it at a built-in game")
        if len(chain) == MAX_DEPTH:
            raise LimitError(f"{path}: extends: goes past the limit of {MAX_DEPTH} files deep")
        return _build(data, path, (*chain, real))
    except RuleError as error:
        raise located(error, path) from None


def _load_toml(path: str) -> dict[str, Any]:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RuleError(str(getattr(error, "strerror", None) or error).lower()) from None
    if len(data) > MAX_BYTES:
        raise RuleError(f"is larger than the limit for a rule file, {MAX_BYTES:,} bytes")
    codec = wide_encoding(data)
    text = data.decode(codec, "replace") if codec else decode(data)
    return parse_toml(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), RuleError)


def _check_keys(table: dict[str, Any], known: Sequence[str], prefix: str) -> None:
    for key in table:
        if key not in known:
            homes = [section for section, keys in SECTIONS.items() if key in keys]
            if prefix.count(".") < 2 and key in ("name", "extends"):
                hint = "it belongs at the top, above the first [section]"
            elif prefix.count(".") < 2 and homes:
                hint = f"it belongs under [{homes[0]}]"
            else:
                hint = suggestion(key, known)
            raise RuleError(f"{prefix}{key[:40]}: unknown key; {hint}")


def _section(data: dict[str, Any], name: str, inherited: object) -> dict[str, Any]:
    """A section's keys, laid over those of the game extended."""
    table = data.get(name, {})
    if not isinstance(table, dict):
        raise RuleError(f"{name}: must be a section, written [{name}], not {quoted(table)}")
    _check_keys(table, SECTIONS[name], f"{name}.")
    return {k: getattr(inherited, k) for k in SECTIONS[name] if hasattr(inherited, k)} | table


def _other_game(reference: object, key: str, path: str, chain: tuple[str, ...]) -> Game:
    if not isinstance(reference, str):
        raise RuleError(
            f'{key}: must name a game or a file, as in "standard", not {quoted(reference)}'
        )
    try:
        return _find(reference, os.path.dirname(path), chain)
    except RuleError as error:
        raise located(error, key) from None


def _build(data: dict[str, Any], path: str, chain: tuple[str, ...]) -> Game:
    _check_keys(data, ["name", "extends", *SECTIONS, "pays"], "")
    base = _other_game(data["extends"], "extends", path, chain) if "extends" in data else None
    deck = _deck(data, base)
    deal = _section(data, "deal", base)
    for key in ("use_hole", "draws"):
        if deal.get(key) is False:
            deal[key] = None
    ranking = _ranking(data, "ranking", base.ranking if base else None, deck)
    low = base.low if base else None
    if data.get("low") is False:
        low = None
    elif "low" in data:
        if "like" in (keys := _section(data, "low", None)):
            low = _other_game(keys["like"], "low.like", path, chain).ranking
        low = _ranking(data, "low", low or _built_in("razz").ranking, deck)
    name = data.get("name", os.path.splitext(os.path.basename(path))[0][:100])
    source = "" if os.path.dirname(path) == _GAMES else path
    pays = _pays(data.get("pays", {}), base, ranking)
    return Game(name, deck, ranking, low=low, pays=pays, _source=source, **deal)


def _deck(data: dict[str, Any], base: Game | None) -> Deck:
    keys = _section(data, "deck", base and base.deck)
    for key, nothing in (("wild_as", []), ("counts", {})):
        if keys.get(key) is False:
            keys[key] = nothing
    for key in ("ranks", "suits", "wild", "wild_as"):
        if isinstance(value := keys.get(key), str):
            raise RuleError(f'deck.{key}: must be a list such as ["2", "3"], not {quoted(value)}')
    if not keys.get("jokers") and not keys.get("wild") and "wild_as" not in data.get("deck", {}):
        keys["wild_as"] = []  # an inherited one goes with the wild cards
    return Deck(**keys)


def _pays(table: object, base: Game | None, ranking: Ranking) -> dict[str, Any]:
    """An inherited pay goes with its category, if the file leaves that out."""
    if table is False:
        return {}
    if not isinstance(table, dict):
        raise RuleError(f"pays: must be a section, written [pays], not {quoted(table)}")
    inherited = base.pays if base else {}
    return {c.name: inherited[c.name] for c in ranking.categories if c.name in inherited} | table


def _ranking(data: dict[str, Any], section: str, base: Ranking | None, deck: Deck) -> Ranking:
    keys = _section(data, section, base)
    keys.pop("like", None)
    for key in ("qualifier", "suit_order"):
        if keys.get(key) is False:
            keys[key] = None
    if isinstance(order := keys.get("suit_order"), str):
        raise RuleError(
            f'{section}.suit_order: must be a list such as ["c", "d", "h", "s"], '
            f"not {quoted(order)}"
        )
    if "categories" in data.get(section, {}):
        entries = keys["categories"]
        if not isinstance(entries, list):
            raise RuleError(f"{section}.categories: must be a list, not {quoted(entries)}")
        keys["categories"] = [
            _category(entry, base, deck, f"{section}.categories[{index}]")
            for index, entry in enumerate(entries, 1)
        ]
    elif base is None:
        keys["categories"] = _built_in("standard").ranking.categories
    try:
        return Ranking(**keys)
    except RuleError as error:
        raise RuleError(str(error).replace("ranking.", f"{section}.")) from None


def _category(entry: object, base: Ranking | None, deck: Deck, key: str) -> Category:
    if isinstance(entry, str):
        known = {c.name: c for c in (base or _built_in("standard").ranking).categories}
        if entry not in known:
            hint = suggestion(entry, list(known))
            raise RuleError(f"{key}: the game extended has no category {quoted(entry)}; {hint}")
        return known[entry]
    example = '{ name = "one pair", groups = [2] }'
    if not isinstance(entry, dict):
        raise RuleError(f"{key}: must be a name or a table like {example}, not {quoted(entry)}")
    _check_keys(entry, _CATEGORY_KEYS, f"{key}.")
    if "name" not in entry:
        raise RuleError(f"{key}: has no name; write it like {example}")
    if "gap" in entry and "run" not in entry:
        raise RuleError(f"{key}.gap: has no meaning without run; add one, as in run = 5")
    try:
        parts = tuple(_pattern(name, entry) for name in STOCK_PATTERNS if name in entry)
        category = Category(entry["name"], AllOf(parts) if parts[1:] else next(iter(parts), None))
        check_ranks_named(deck, category)
    except RuleError as error:
        raise RuleError(f"{key}.{error}") from None
    return category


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
        raise RuleError(f"{key}: must be a list, in square brackets, not {quoted(value)}")
    return kind(*value)

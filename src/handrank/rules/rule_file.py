"""Reads games from rule files, which are data and never run code."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from handrank.cards.deck import Deck
from handrank.cards.encoding import decode, wide_encoding
from handrank.errors import (
    HandrankError,
    LimitError,
    RuleError,
    key_error,
    located,
    near_miss,
    quoted,
    reworded,
    suggestion,
    within,
)
from handrank.rules.game import Game, check_ranks_named
from handrank.rules.keys import (
    CATEGORY_KEYS,
    HOUSE_KEYS,
    PATTERN_KEYS,
    SECTIONS,
    TOP_KEYS,
    check_keys,
)
from handrank.rules.patterns import LIST_KEYS, STOCK_PATTERNS, Pattern, Run, Wilds, all_of, any_of
from handrank.rules.ranking import Category, Ranking
from handrank.rules.toml import parse_toml, plain_lines

GameLike = Game | str | os.PathLike[str]
# Finds the game that `extends` or `low.like` names.
Finder = Callable[[str], Game]

MAX_BYTES = 100_000
MAX_DEPTH = 20
_GAMES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")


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


def game_from_text(text: str, name: str = "my game") -> Game:
    """The game that a rule text states. It may name only built-in games, so no file is read.

    `rule_lines.line_of` finds the line that an error is about.
    """
    _check_size(len(text.encode(errors="replace")))
    found = _build(_parse(text), name, "", _only_built_in)
    _check_coverage(found)
    return found


def changed_game(base: Game, sections: Mapping[str, Any]) -> Game:
    """The game that a rule file with these sections would state, if it extended `base`."""
    if "extends" in sections:
        raise key_error("extends", f"has no meaning here, as these rules extend {base.name}")
    data = _as_toml_gives(sections)
    check_keys(data, TOP_KEYS, "")
    found = _laid_over(base, data, base.name, "", game)
    _check_coverage(found)
    return found


def _check_coverage(found: Game) -> None:
    # Imported here, because a built-in game needs no check and a command must start quickly.
    from handrank.rules.coverage import check_coverage

    check_coverage(found)


def _as_toml_gives(value: Any) -> Any:
    """With any kind of mapping as a dict, and tuples and ranges as lists."""
    if isinstance(value, Mapping):
        return {key: _as_toml_gives(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_as_toml_gives(item) for item in value]
    return value


def _only_built_in(name: str) -> Game:
    if name not in built_in_names():
        hint = suggestion(name, built_in_names())
        raise RuleError(f"{quoted(name)} is not a built-in game; {hint}")
    return _built_in(name)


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
        _check_coverage(found)
    return found


def _read(path: str, chain: tuple[str, ...]) -> Game:
    text = ""
    try:
        text = _load_text(path)
        data = _parse(text)
        real = os.path.realpath(path)
        if real in chain:
            names = [os.path.basename(link) for link in (*chain[chain.index(real) :], real)]
            raise RuleError(f"a cycle of extends: {' → '.join(names)}; end it at a built-in game")
        if len(chain) == MAX_DEPTH:
            raise LimitError(f"{path}: extends: goes past the limit of {MAX_DEPTH} files deep")
        folder, name = os.path.split(path)
        return _build(
            data,
            os.path.splitext(name)[0][:100],
            "" if folder == _GAMES else path,
            lambda other: _find(other, folder, (*chain, real)),
        )
    except RuleError as error:
        raise located(_with_line(error, text), path) from None


def _with_line(error: HandrankError, text: str) -> HandrankError:
    """An error in a file that this one names has told its own line."""
    from handrank.rules.rule_lines import line_of

    line = error._key not in ("", "extends", "low.like") and line_of(error, text)
    return reworded(error, f"{error} (line {line})") if line else error


def _load_text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RuleError(str(getattr(error, "strerror", None) or error).lower()) from None
    _check_size(len(data))
    codec = wide_encoding(data)
    return data.decode(codec, "replace") if codec else decode(data)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(f"is larger than the limit for a rule file, {MAX_BYTES:,} bytes")


def _parse(text: str) -> dict[str, Any]:
    return parse_toml(plain_lines(text), RuleError)


def _section(data: dict[str, Any], name: str, inherited: object) -> dict[str, Any]:
    """A section's keys, laid over those of the game extended."""
    table = data.get(name, {})
    if not isinstance(table, dict):
        wanted = f"a section, written [{name}], or in Python a dict of its keys"
        raise key_error(name, f"must be {wanted}, not {quoted(table)}")
    check_keys(table, SECTIONS[name], f"{name}.")
    return {k: getattr(inherited, k) for k in SECTIONS[name] if hasattr(inherited, k)} | table


def _other_game(reference: object, key: str, find: Finder) -> Game:
    if not isinstance(reference, str):
        raise key_error(
            key, f'must name a game or a file, as in "standard", not {quoted(reference)}'
        )
    try:
        return find(reference)
    except RuleError as error:
        raise key_error(key, str(error)) from None


def _build(data: dict[str, Any], name: str, source: str, find: Finder) -> Game:
    check_keys(data, TOP_KEYS, "")
    base = _other_game(data["extends"], "extends", find) if "extends" in data else None
    return _laid_over(base, data, name, source, find)


def _laid_over(
    base: Game | None, data: dict[str, Any], name: str, source: str, find: Finder
) -> Game:
    """The game that the sections of `data` make of the game extended."""
    deck = _deck(data, base)
    deal = _section(data, "deal", base)
    if "hole" in data.get("deal", {}):
        deal["first"] = data["deal"].get("first")  # an inherited one goes with its hole
    for key in ("first", "use_hole", "draws"):
        if deal.get(key) is False:
            deal[key] = None
    ranking = _ranking(data, "ranking", base.ranking if base else None, deck)
    low = base.low if base else None
    if data.get("low") is False:
        low = None
    elif "low" in data:
        if "like" in (keys := _section(data, "low", None)):
            low = _other_game(keys["like"], "low.like", find).ranking
        low = _ranking(data, "low", low or _built_in("razz").ranking, deck)
    name = data.get("name", name)
    pays = _pays(data.get("pays", {}), base, ranking)
    house = _house(data, base, ranking)
    return Game(name, deck, ranking, low=low, pays=pays, _source=source, **deal, **house)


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


def _ranking(data: dict[str, Any], section: str, base: Ranking | None, deck: Deck) -> Ranking:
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
            _category(entry, base, deck, f"{section}.categories[{index}]")
            for index, entry in enumerate(entries, 1)
        ]
    elif base is None:
        keys["categories"] = _built_in("standard").ranking.categories
    try:
        return Ranking(**keys)
    except RuleError as error:
        message, key = (
            text.replace("ranking.", f"{section}.") for text in (str(error), error._key)
        )
        raise reworded(error, message, key) from None


def _category(entry: object, base: Ranking | None, deck: Deck, key: str) -> Category:
    example = '{ name = "one pair", groups = [2] }'
    if isinstance(entry, Category):  # from `with_rules`
        try:
            check_ranks_named(deck, entry._parts)
        except RuleError as error:
            raise within(error, key) from None
        return entry
    if isinstance(entry, str):
        known = {c.name: c for c in (base or _built_in("standard").ranking).categories}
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

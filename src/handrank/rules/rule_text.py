"""Writes a game out as a rule file that needs no other."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from handrank.cards.deck import Deck, catalog
from handrank.errors import key_error, listed
from handrank.rules.house import with_categories
from handrank.rules.keys import SECTIONS
from handrank.rules.patterns import Among, AnyOf, Groups, Kicker, Pattern, Run, Stock, all_of
from handrank.rules.pays import written_pay
from handrank.rules.ranking import Category, Ranking
from handrank.rules.sizes import hole_sizes

if TYPE_CHECKING:
    from handrank.rules.game import Game


def rule_data(game: Game) -> dict[str, Any]:
    """The game's rule file as plain data."""
    data: dict[str, Any] = {"name": game.name}
    holders = {"deck": game.deck, "deal": game, "ranking": game.ranking, "low": game.low}
    for section, holder in holders.items():
        if holder is None:
            continue
        if isinstance(holder, Ranking):
            _check_writable(holder, section)
        values = {key: getattr(holder, key, None) for key in SECTIONS[section]}
        if categories := values.pop("categories", None):
            tables = (_category_data(category, game.deck) for category in categories)
            values["categories"] = list(filter(None, tables))
        if section == "deal" and len(hole_sizes(game)) == 1:
            values["hole"] = hole_sizes(game)[0]
        data[section] = {key: value for key, value in values.items() if value is not None}
    kept = {category["name"] for category in data["ranking"]["categories"]}
    if pays := {name: written_pay(pay) for name, pay in game.pays.items() if name in kept}:
        data["pays"] = pays
    return data | _house_data(game, kept)


def _house_data(game: Game, kept: set[str]) -> dict[str, Any]:
    """`kept` has the categories that the file will name."""
    data = {} if game.dealer is None else {"dealer": _plain(game.dealer)}
    if game.wagers:
        data["wagers"] = {
            name: _plain(with_categories(wager, kept)) for name, wager in game.wagers.items()
        }
    if game.rounds:
        data["rounds"] = _plain(game.rounds)
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return value if isinstance(value, str | int) else written_pay(value)


def _check_writable(ranking: Ranking, section: str) -> None:
    written = [
        repr(category.name)
        for category in ranking.categories
        if not all(isinstance(part, Stock) for part in category._parts)
    ]
    if written:
        raise key_error(
            f"{section}.categories",
            f"{listed(written, 'and')} cannot be written, as a rule file holds no Python; "
            "use stock patterns, or keep the game as code",
        )


def _category_data(category: Category, deck: Deck) -> dict[str, Any] | None:
    """An inherited category may name ranks that the deck lacks, which a file may not.

    They are left out. So is the category, where none remains and no hand can reach it.
    """
    parts = category.pattern._parts() if isinstance(category.pattern, Pattern) else ()
    table = _pattern_table(parts, deck)
    return None if table is None else {"name": category.name, **table}


def _pattern_table(parts: Sequence[Pattern], deck: Deck) -> dict[str, Any] | None:
    """A table holds each key once and in a set order. What does not fit goes into its `any`."""
    table: dict[str, Any] = {}
    rest: list[Pattern] = []
    for place, part in enumerate(parts):
        if (
            not isinstance(part, Stock)
            or part._key in table
            or _must_follow(part, parts[:place], rest)
        ):
            rest.append(part)
            continue
        table |= part._entries()
        if isinstance(part, Among | Kicker):
            held = [name for name in part._arguments if catalog(deck).find_rank(name) is not None]
            if not held:
                return None
            table[part._key] = held
    if not rest:
        return table
    joined = all_of(rest)
    if isinstance(joined, AnyOf):
        options = [option._parts() for option in joined._options]
    else:
        options = joined._alternatives()
    table["any"] = list(filter(None, (_pattern_table(option, deck) for option in options)))
    return table if table["any"] else None


def _must_follow(part: Stock, earlier: Sequence[Pattern], put_off: Sequence[Pattern]) -> bool:
    """Groups and runs of one size compare in the order given, and a table puts its groups first."""
    if not isinstance(part, Groups | Run):
        return False
    ahead: list[Pattern] = [other for other in earlier if isinstance(other, Run)]
    for pattern in put_off:
        ahead += chain.from_iterable(pattern._alternatives())
    return any(isinstance(other, Groups | Run) and other._span == part._span for other in ahead)


def rule_text(game: Game) -> str:
    data = rule_data(game)
    lines = [_assignment("name", data.pop("name"))]
    wagers, rounds = data.pop("wagers", {}), data.pop("rounds", [])
    for section, values in data.items():
        lines += ["", f"[{section}]"]
        for key, value in values.items():
            if key == "categories":
                lines += ["categories = [", *(f"  {_table(entry)}," for entry in value), "]"]
                lines += _left_out(game, section)
            else:
                lines.append(_assignment(_literal(key) if section == "pays" else key, value))
    for name, wager in wagers.items():
        lines += _wager_lines(f"wagers.{_key(name)}", wager)
    for round_ in rounds:
        lines += _round_lines(round_)
    return "\n".join(lines)


def _wager_lines(section: str, wager: dict[str, Any]) -> list[str]:
    """Each table by category is a section of its own, after the wager's other keys."""
    tables = {key: value for key, value in wager.items() if isinstance(value, dict)}
    lines = ["", f"[{section}]"]
    lines += [_assignment(key, value) for key, value in wager.items() if key not in tables]
    for key, table in tables.items():
        lines += ["", f"[{section}.{key}]"]
        lines += [_assignment(_key(name), net) for name, net in table.items()]
    return lines


def _round_lines(round_: dict[str, Any]) -> list[str]:
    choices = round_.pop("choices")
    return [
        "",
        "[[rounds]]",
        *(_assignment(key, value) for key, value in round_.items()),
        "choices = [",
        *(f"  {_table(c) if isinstance(c, dict) else _literal(c)}," for c in choices),
        "]",
    ]


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _literal(name)


def _left_out(game: Game, section: str) -> list[str]:
    return [
        f"# {_literal(category.name)} is left out, as the deck has none of the ranks that it names."
        for category in getattr(game, section).categories
        if _category_data(category, game.deck) is None
    ]


def _assignment(key: str, value: object) -> str:
    return f"{key} = {_literal(value)}"


def _table(entries: dict[str, Any]) -> str:
    """With bare keys."""
    return f"{{ {', '.join(_assignment(key, value) for key, value in entries.items())} }}"


def _literal(value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"[{', '.join(_table(i) if isinstance(i, dict) else _literal(i) for i in value)}]"
    if isinstance(value, dict) and value:
        return _table({_literal(key): item for key, item in value.items()})
    return json.dumps(value, ensure_ascii=False)  # these values read alike in TOML

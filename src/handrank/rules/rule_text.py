"""Writes a game out as a rule file that needs no other."""

import json
from typing import Any

from handrank.cards.deck import Deck, catalog
from handrank.rules.game import Game, hole_sizes
from handrank.rules.keys import SECTIONS
from handrank.rules.patterns import Among, Kicker, Stock
from handrank.rules.pays import written_pay
from handrank.rules.ranking import Category


def rule_data(game: Game) -> dict[str, Any]:
    """The game's rule file as plain data. Its patterns must all be stock ones."""
    data: dict[str, Any] = {"name": game.name}
    holders = {"deck": game.deck, "deal": game, "ranking": game.ranking, "low": game.low}
    for section, holder in holders.items():
        if holder is None:
            continue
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
    return data


def _category_data(category: Category, deck: Deck) -> dict[str, Any] | None:
    """An inherited category may name ranks that the deck lacks, which a file may not.

    They are left out. So is the category, where none remains and no hand can reach it.
    """
    data: dict[str, Any] = {"name": category.name}
    for part in category._parts:
        assert isinstance(part, Stock)
        data |= part._entries()
        if isinstance(part, Among | Kicker):
            held = [name for name in part._arguments if catalog(deck).find_rank(name) is not None]
            if not held:
                return None
            data[part._key] = held
    return data


def rule_text(game: Game) -> str:
    data = rule_data(game)
    lines = [_assignment("name", data.pop("name"))]
    for section, values in data.items():
        lines += ["", f"[{section}]"]
        for key, value in values.items():
            if key == "categories":
                tables = (", ".join(_assignment(*item) for item in c.items()) for c in value)
                lines += ["categories = [", *(f"  {{ {table} }}," for table in tables), "]"]
                lines += _left_out(game, section)
            else:
                lines.append(_assignment(_literal(key) if section == "pays" else key, value))
    return "\n".join(lines)


def _left_out(game: Game, section: str) -> list[str]:
    return [
        f"# {_literal(category.name)} is left out, as the deck has none of the ranks that it names."
        for category in getattr(game, section).categories
        if _category_data(category, game.deck) is None
    ]


def _assignment(key: str, value: object) -> str:
    return f"{key} = {_literal(value)}"


def _literal(value: object) -> str:
    if isinstance(value, dict) and value:
        return f"{{ {', '.join(_assignment(_literal(k), v) for k, v in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)  # these values read alike in TOML

"""Writes a game out as a rule file that needs no other."""

import json
from typing import Any

from handrank.rules.game import Game, hole_sizes
from handrank.rules.keys import SECTIONS
from handrank.rules.patterns import Stock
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
            values["categories"] = [_category_data(category) for category in categories]
        if section == "deal" and len(hole_sizes(game)) == 1:
            values["hole"] = hole_sizes(game)[0]
        data[section] = {key: value for key, value in values.items() if value is not None}
    if game.pays:
        data["pays"] = {name: written_pay(pay) for name, pay in game.pays.items()}
    return data


def _category_data(category: Category) -> dict[str, Any]:
    data: dict[str, Any] = {"name": category.name}
    for part in category._parts:
        assert isinstance(part, Stock)
        data |= part._entries()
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
            else:
                lines.append(_assignment(_literal(key) if section == "pays" else key, value))
    return "\n".join(lines)


def _assignment(key: str, value: object) -> str:
    return f"{key} = {_literal(value)}"


def _literal(value: object) -> str:
    if isinstance(value, dict) and value:
        return f"{{ {', '.join(_assignment(_literal(k), v) for k, v in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)  # these values read alike in TOML

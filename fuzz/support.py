"""Random games and cards, damage, and calls that may only refuse."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import handrank as hr
from handrank.cards.deck import catalog
from handrank.cli import main
from handrank.compiler.size import class_count
from handrank.engine import budget
from handrank.rules.game_reader import built_in_names
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge
from handrank.rules.sizes import hole_sizes, rankings_of

# Around the kernel's vectors of 32 rows, and its blocks of 512.
LENGTHS = (0, 1, 2, 3, 15, 31, 32, 33, 34, 35, 63, 64, 65, 100, 511, 512, 513, 544, 1025, 1500)
ODD_NUMBERS = (-(2**63), -(2**31), -129, -1, 0, 1, 2, 7, 8, 13, 14, 52, 53, 127, 128, 254, 255,
               256, 300, 65536, 2**31 - 1, 2**32, 2**63, 2**64, 10**30)  # fmt: skip
_TOKENS = [
    *"|/\\,;:\t \n\r\"'[](){}#=.-+@%?\0\x01\x1a\x1f\x7f\x85\xa0\u2028\ufeff\ufe0f♥♡🂱🃏İßſ²٣",
    *("||", "  ", "\r\n", "# ", '""', "'''", '"""', "10", "Xx", "joker", "??", "sep=;\n"),
    *("nan", "inf", "true", "false", "[]", "{}", "1e999", "9" * 5000, "1979-05-27"),
    *map(str, ODD_NUMBERS),
]
_BYTES = [*map(str.encode, _TOKENS), b"\xff\xfe", b"\x1f\x8b", b"\xe2\x99", b"\x80", b"\xff"]


def attempt(call: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """The result, or None for a proper refusal. Any other exception is a finding."""
    try:
        return call(*arguments, **keywords)
    except hr.HandrankError as error:
        assert 0 < len(str(error)) < 5000, f"a message of {len(str(error))} characters"
        return None


def mutate(rng: Random, data: bytes) -> bytes:
    out = bytearray(data)
    for _ in range(rng.choice((0, 1, 1, 1, 2, 3, 10))):
        at = rng.randint(0, len(out))
        end, kind = at + rng.choice((1, 1, 2, 3, 8, 40)), rng.randrange(12)
        if kind < 3:
            out[at:at] = rng.choice(_BYTES)
        elif kind < 5:
            out[at:end] = rng.choice(_BYTES)
        elif kind < 7:
            del out[at:end]
        elif kind == 7 and at < len(out):
            out[at] ^= 1 << rng.randrange(8)
        elif kind == 8:
            out[at:at] = out[at:end] * rng.choice((1, 2, 30, 1000))
        elif kind == 9:
            start = rng.randint(0, len(out))
            out[at:end] = out[start : start + end - at]
        elif kind == 10:
            out[at:end] = rng.randbytes(end - at)
        else:
            del out[at:]
    return bytes(out)


def mutate_text(rng: Random, text: str) -> str:
    return mutate(rng, text.encode()).decode(errors=rng.choice(("ignore", "surrogateescape")))


def sometimes(rng: Random, chance: float, odd: Sequence[Any], usual: Any) -> Any:
    return rng.choice(odd) if rng.random() < chance else usual


def small_rules(rng: Random) -> dict[str, dict[str, Any]]:
    """The sections of a rule file for a small game. Not all such rules are valid."""
    size = rng.choice((1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7))
    most_ranks = (32, 32, 13, 7, 6, 4, 3)[size - 1]
    names = "23456789TJQKA" if most_ranks <= 13 else [f"R{n}" for n in range(32)]
    ranks = list(names[-rng.randint(2, most_ranks) :])
    suits = list("cdhswxyz"[: rng.choice((0, 2, 3, 4, 4, 4, 5, 8))])
    categories: list[dict[str, Any]] = []
    for n in range(rng.randint(0, 4)):
        count = rng.randint(min(2, size), size)
        keys: list[dict[str, Any]] = [
            {"groups": [2, 2] if count > 3 and rng.random() < 0.5 else [count]},
            {"run": count},
            {"ranks": ranks[-2:]},
        ]
        if suits:
            keys += [{"suited": count}, {"suited": size}, {"suited": count, "run": count}]
            keys += [{"unlike": count}]
        categories.append({"name": f"kind {n}", **rng.choice(keys)})
    board = rng.choice((0, 0, 1, 3, 5))
    hole = rng.choice((0, 0, 0, 1, 3)) + max(size - board, rng.randint(1, 2))
    deal = {"hole": hole, "board": board, "separate_decks": rng.random() < 0.2}
    if board and rng.random() < 0.4:
        deal["use_hole"] = rng.randint(max(1, size - board), min(hole, size))
    ranking = {
        "size": size,
        "categories": [*categories, {"name": "rest"}],
        "wheel": rng.random() < 0.5,
        "ties": sometimes(rng, 0.2, ("right-to-left", "left-to-right"), "groups"),
        "wins": sometimes(rng, 0.3, ("low", "low-ranks"), "high"),
    }
    deck = {
        "ranks": ranks,
        "suits": suits,
        "copies": rng.choice((1, 1, 1, 2, 5, 100, "unlimited") if suits else (4, 9, "unlimited")),
        "jokers": sometimes(rng, 0.2, (1, 2, 9), 0),
        "wild": ranks[: int(rng.random() < 0.15)],
    }
    low = {"low": ranking | {"wins": "low", "ties": "groups"}} if rng.random() < 0.2 else {}
    return {"deck": deck, "deal": deal, "ranking": ranking, **low}


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else repr(value)


def toml_text(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {toml_value(value)}\n" for key, value in table.items())


def is_small(game: hr.Game) -> bool:
    """Whether the rules compile in a moment."""
    return all(
        class_count(Judge(game.deck, ranking)) < 3000
        and (not is_positional(ranking) or len(game.deck.ranks) ** ranking.size < 20_000)
        for ranking in rankings_of(game)
    )


def small_game(rng: Random, folder: Path) -> str:
    """The path of a valid rule file."""
    path = folder / "game.toml"
    while True:
        path.write_text(toml_text(small_rules(rng)), encoding="utf-8")
        game = attempt(hr.game, path)
        if game and is_small(game) and attempt(hr.Evaluator, game):
            return str(path)


def any_game(rng: Random, folder: Path) -> str:
    return small_game(rng, folder) if rng.random() < 0.35 else rng.choice(built_in_names())


def draw(rng: Random, game: hr.Game, count: int) -> list[int]:
    """Card numbers from one deck or, where it has too few, with repeats."""
    deck = game.deck
    if catalog(deck).unlimited or count > catalog(deck).size:
        return rng.choices(list(catalog(deck).supply), k=count)
    return rng.sample(list(catalog(deck).supply), count, counts=list(catalog(deck).supply.values()))


def split_deal(rng: Random, game: hr.Game, seats: int) -> tuple[list[list[str]], list[str]]:
    """Full hands and a full board, each card as text."""
    own = hole_sizes(game)[0]
    cards = [str(catalog(game.deck).card[n]) for n in draw(rng, game, seats * own + game.board)]
    return [cards[seat * own :][:own] for seat in range(seats)], cards[seats * own :]


@contextmanager
def little_work(nanoseconds: float) -> Iterator[None]:
    """Refuses long counts, which are allowed to take hours and would pass for hangs."""
    with patch.object(budget, "MAX_WORK", nanoseconds):
        yield


def run_command(folder: Path, arguments: list[str]) -> tuple[int, bytes]:
    """The exit status and the output of `handrank`, run in this process."""
    with ExitStack() as stack:
        for name in ("stdout", "stderr"):
            errors = "backslashreplace" if name == "stderr" else "strict"
            file = stack.enter_context((folder / name).open("w", encoding="utf-8", errors=errors))
            stack.enter_context(patch.object(sys, name, file))
        status = main(arguments)
    assert status in (0, 1, 2), status
    assert not status or (folder / "stderr").stat().st_size, "a failure with no message"
    return status, (folder / "stdout").read_bytes()

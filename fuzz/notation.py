"""Cards, ranges and rule files."""

from pathlib import Path
from random import Random
from typing import Any

import handrank as hr
from fuzz.support import (
    ODD_NUMBERS,
    any_game,
    attempt,
    is_small,
    mutate,
    mutate_text,
    run_command,
    small_rules,
    sometimes,
    split_deal,
    toml_text,
)
from handrank.rules.rule_file import SECTIONS, built_in_names

_ODD_VALUES: tuple[Any, ...] = (
    *ODD_NUMBERS,
    *(True, False, 1.5, float("nan"), "", " ", "A", "game.toml", ".", "unlimited", "razz"),
    *([], [[]], [1], [0], [2, 2], ["A"], ["A", "a"], [""], ["1", "11"], [True], [{}], {}, {"a": 1}),
)


def cards(rng: Random, folder: Path) -> None:
    game = hr.game(any_game(rng, folder))
    evaluator = hr.Evaluator(game)
    for _ in range(10):
        (hand, other), shared = split_deal(rng, game, 2)
        text = mutate_text(rng, rng.choice((" ", "", ", ")).join(hand))
        board = " ".join(shared) or None
        score = attempt(evaluator.score, text, board)
        assert score == attempt(evaluator._half.score, text, board), "the two readers differ"
        attempt(evaluator.score, text.split(" "), board)
        attempt(evaluator.encode, text)
        str(attempt(hr.evaluate, text, board, game=game))
        attempt(hr.winners, [text, other], board, game=game)
        chips = [rng.choice(ODD_NUMBERS), 5]
        str(attempt(hr.showdown, [text, other], board, contributions=chips, game=game))
        attempt(hr.digits.evaluate, text, "12345")


def random_range(rng: Random) -> str:
    tokens = []
    for _ in range(rng.randint(1, 4)):
        a, b, c, d = rng.choices("23456789TJQKA", k=4)
        kind = rng.choice(("", "s", "o")) * (a != b)
        shapes = (a + a, f"{a}{b}{kind}+", f"{a}{a}-{c}{c}", f"{a}h{b}d", f"{a}{b}{kind}")
        token = sometimes(rng, 0.1, (f"{a}{b}s-{a}{d}s", "random"), rng.choice(shapes))
        weights = (":0.5", "@25", ":0", ":1e-320", ":1e-300", ":.1", "@5%", ":1e-9")
        tokens.append(token + sometimes(rng, 0.3, weights, ""))
    return rng.choice((", ", " ", ";")).join(tokens)


def ranges(rng: Random, folder: Path) -> None:
    text = mutate_text(rng, random_range(rng))
    if (hands := attempt(hr.Range, text)) is not None:
        assert hr.Range(str(hands)) == hands, "a range does not read back"
        hands.get(text)
        hands._repr_html_()
    board = rng.choice((None, "2c 7d Jh Qs", "2c 7d Jh Qs As"))
    trials = rng.choice((None, 100)) if board else 100
    result = attempt(hr.equity, [text, random_range(rng)], board, trials=trials, seed=1)
    if result:
        str(result)
        assert abs(sum(result.equity) - 1) < 1e-6, result.equity


def _spoil(rng: Random, table: dict[str, Any]) -> None:
    """Puts a value of the wrong kind or size somewhere in valid TOML."""
    section = rng.choice(list(SECTIONS))
    kind, value = rng.randrange(8), rng.choice(_ODD_VALUES)
    if kind == 0:
        table[rng.choice(("name", "extends", section))] = value
    elif kind < 3:
        key = rng.choice(("name", "groups", "run", "suited", "ranks", "unlike"))
        table["ranking"] = {"categories": [{"name": "odd", key: value}, {"name": "rest"}]}
    elif isinstance(table.setdefault(section, {}), dict):
        table[section] = table[section] | {rng.choice(SECTIONS[section]): value}


def rules(rng: Random, folder: Path) -> None:
    path, table = folder / "game.toml", dict[str, Any](small_rules(rng))
    if rng.random() < 0.2:
        table["extends"] = rng.choice(built_in_names())
    for _ in range(rng.choice((0, 0, 1, 1, 2))):
        _spoil(rng, table)
    data = toml_text(table).encode()
    if rng.random() < 0.2:
        built_in = Path(hr.__file__).with_name("games") / f"{rng.choice(built_in_names())}.toml"
        data = mutate(rng, built_in.read_bytes())
    path.write_bytes(mutate(rng, data) if rng.random() < 0.3 else data)
    game = attempt(hr.game, path)
    if game and is_small(game):
        status, written = run_command(folder, ["games", str(path)])
        if not status:
            path.write_bytes(written)
            assert hr.game(path) == game, "a rule file does not read back"
        hands, board = split_deal(rng, game, 2)
        str(attempt(hr.showdown, hands, board or None, game=game))

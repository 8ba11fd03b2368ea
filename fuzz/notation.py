"""Cards, ranges and rule files."""

from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import handrank as hr
from fuzz.support import (
    ODD_NUMBERS,
    any_game,
    attempt,
    draw,
    is_small,
    mutate,
    mutate_text,
    run_command,
    small_rules,
    sometimes,
    split_deal,
    toml_text,
)
from handrank.analysis.ranges import patterns
from handrank.cards.deck import catalog
from handrank.rules.game_reader import built_in_names
from handrank.rules.keys import SECTIONS
from handrank.rules.sizes import hole_sizes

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


def _two_card_token(rng: Random) -> str:
    a, b, c, d = rng.choices("23456789TJQKA", k=4)
    kind, share = rng.choice(("", "s", "o")) * (a != b), rng.choice(("8", "12.5", "0", "100"))
    usual = (a + a, f"{a}{b}{kind}+", f"{a}{a}-{c}{c}", f"{a}h{b}d", f"{a}{b}{kind}")
    rarer = (f"{a}{b}s-{a}{d}s", "random", "any", f"{a}x{kind}", f"{a}h??", f"{a}*+", "xx")
    return sometimes(rng, 0.3, (*rarer, f"{share}%", f"top 5%-{share}%"), rng.choice(usual))


def _token_of_game(rng: Random, game: hr.Game) -> str:
    """Cards, ranks and any cards. At most two are left open, so that the hands stay few."""
    size = hole_sizes(game)[0]
    cards = [catalog(game.deck).card[number] for number in draw(rng, game, size)]
    slots = [
        str(card) if n < size - 4 or rng.random() < 0.3 else card.rank
        for n, card in enumerate(cards)
    ]
    left_open = rng.randint(0, min(2, size - 1))
    token = "".join(slots[: size - left_open]) + rng.choice(("x", "*", "?", "")) * left_open
    return token + sometimes(rng, 0.2, ("ds", "$ss", "r", "+", f"-{token}"), "")


def random_range(rng: Random, game: hr.Game | None = None) -> str:
    tokens: list[str] = []
    for _ in range(rng.randint(1, 4)):
        token = _token_of_game(rng, game) if game else _two_card_token(rng)
        weights = (":0.5", "@25", ":0", ":1e-320", ":1e-300", ":.1", "@5%", "=1E-09", ":0,75")
        forms = [f"!{token}"] * bool(tokens) + [f"[50]{token}[/50]"]
        tokens.append(sometimes(rng, 0.2, forms, token + sometimes(rng, 0.3, weights, "")))
    return rng.choice((", ", " ", ";")).join(tokens)


def ranges(rng: Random, folder: Path) -> None:
    game = hr.game(any_game(rng, folder)) if rng.random() < 0.5 else None
    text, other = mutate_text(rng, random_range(rng, game)), random_range(rng, game)
    with patch.object(patterns, "MAX_HANDS", 300_000):
        hands = attempt(hr.Range, text, game=game)
        if hands is not None:
            _check_range(rng, hands, other, game)
        _, shown = split_deal(rng, game or hr.game("holdem"), 0)
        board = " ".join(shown[: rng.choice((0, 4, 5))])
        trials = rng.choice((None, 100)) if board and not game else 100
        result = attempt(hr.equity, [text, other], board, trials=trials, seed=1, game=game)
        if result:
            str(result)
            assert abs(sum(result.equity) - 1) < 1e-6, result.equity
        if parts := attempt(hr.breakdown, text, board, game=game):
            str(parts)
            assert sum(map(len, parts.made.values())) == len(parts.range)


def _check_range(rng: Random, hands: hr.Range, other: str, game: hr.Game | None) -> None:
    hands.get(other)
    if len(hands) >= 30_000:
        return
    hands._repr_html_()
    joined = attempt(rng.choice((hands.__or__, hands.__and__, hands.__sub__)), other)
    listed = hr.Range(dict(hands.items()), game=game) if len(hands) < 3000 else None
    assert listed is None or listed == hands, "a range differs from its own mapping"
    for made in (hands, joined, listed):
        if made is not None and len(made) < 30_000:
            again = attempt(hr.Range, str(made), game=game)
            assert again == made, f"{made} does not read back"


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

"""What a release gives and stores. Run with that release installed, it prints its record."""

import base64
import hashlib
import inspect
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import handrank as hr
from handrank.cli.commands import COMMANDS
from handrank.rules.game_reader import built_in_names

RULE_FILES = sorted(Path(__file__).parent.glob("*.toml"))


def fingerprint(game):
    """The card numbers, and a digest of the scores of seeded rows."""
    evaluator, random = hr.Evaluator(game), Random(0)
    deck, board = evaluator.game.deck, evaluator.game.board
    numbers = [int(evaluator.encode(str(card))[0]) for card in deck.cards]
    stock = numbers * (7 if deck.copies == "unlimited" else 1)
    digest = hashlib.sha256()
    for own in evaluator.game.hole:
        rows = [random.sample(stock, own + board) for _ in range(3000)]
        for half in filter(None, (evaluator, evaluator.low)):
            boards = [row[own:] for row in rows] if board else None
            digest.update(str(half.scores([row[:own] for row in rows], boards).tolist()).encode())
    return {
        "cards": " ".join(map(str, deck.cards)),
        "numbers": bytes(numbers).hex(),
        "scores": digest.hexdigest(),
    }


def stored_values():
    blaze = hr.Category("blaze", hr.Among("J", "Q", "K") & hr.Groups(2) & hr.Suited(2) & hr.Run(1))
    house = hr.game("holdem").with_category(blaze, above="two pair")
    showdown = hr.showdown(["AsKd", "AcQd", None], "Ah 9c 9d 4s 2h", contributions=[5, 9, 1])
    return {
        "card": hr.Card("A", "h"),
        "deck": hr.Deck(jokers=1, wild=["2"]),
        "game": house,
        "badugi": hr.game("badugi"),
        "evaluator": hr.Evaluator(house),
        "low evaluator": hr.Evaluator("omaha-hi-lo").low,
        "hand": hr.evaluate("KH 5D KC 5S KS"),
        "showdown": showdown,
        "pot": showdown.pots[0],
        "census": hr.census(),
        "outs": hr.outs(["AhAd", "KsKc"], "2c 7d 9s"),
        "range": hr.Range("TT+, AQs+, AKo:0.5"),
        "equity": hr.equity(["TT+", "AhKh"], "Kd 7d 2c"),
        "error": hr.CardError("no such card"),
        "stud": hr.game("stud"),
        "omaha range": hr.Range("AAKKds", game="omaha"),
        "breakdown": hr.breakdown("TT+, AQs+", "Kh 7h 2c"),
        "hold": hr.holds("Ah Kh Qh Jh 2c")[0],
        "payback": hr.payback(game="dice", pays={"five of a kind": 1}),
    } | (_values_of_format_3() if hasattr(hr, "DealIndex") else {})


def _values_of_format_3():
    either = hr.Category("one colour", hr.InSuits("h", "d") | hr.InSuits("c", "s"))
    return {
        "either": hr.game("standard").with_category(either, above="two pair"),
        "index": hr.DealIndex([2, 3]),
        "two boards": hr.equity(["AhKh", "QsQc"], boards=["2c 7d 9s Th", "3c 8d Js Kd"]),
        "table game": hr.game("ultimate-holdem"),
        "edge": hr.edge("three-card-poker"),
        "choice": hr.choices("Qh 6d 4c", game="three-card-poker")[0],
    }


def index_numbers(game):
    evaluator = hr.Evaluator(game)
    numbers = hr.DealIndex([2, 3], game=game).index(evaluator.deal(1000, 5, seed=0))
    return hashlib.sha256(str(numbers.tolist()).encode()).hexdigest()


def interface():
    """Each public name, with its parameters or its public attributes."""

    def parameters(call):
        try:
            found = inspect.signature(call).parameters.values()
        except ValueError:
            return []
        return [f"{p.name}={p.kind.name}" for p in found if not p.name.startswith("_")]

    modules = {"": hr, "digits.": hr.digits, "puzzles.": hr.puzzles}
    found = {}
    for prefix, module in modules.items():
        for name in module.__all__:
            value = getattr(module, name)
            if callable(value):
                found[prefix + name] = parameters(value)
            if inspect.isclass(value) and not issubclass(value, Exception | int):
                ours = [kind for kind in value.__mro__ if kind.__module__.startswith("handrank")]
                for kind in reversed(ours):
                    for member in (*vars(kind), *inspect.get_annotations(kind)):
                        if not member.startswith("_"):
                            method = getattr(value, member, None)
                            is_method = inspect.isfunction(method) or inspect.ismethod(method)
                            found[f"{name}.{member}"] = parameters(method) if is_method else []
    return {name: " ".join(items) for name, items in sorted(found.items())}


def options_in(help_text):
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", help_text.partition("\n\n")[0])))


def _help(command):
    arguments = [sys.executable, "-m", "handrank", command, "--help"]
    return subprocess.check_output(arguments, text=True)


if __name__ == "__main__":
    games = {name: name for name in built_in_names()} | {path.name: path for path in RULE_FILES}
    pickles = {name: pickle.dumps(value) for name, value in stored_values().items()}
    record = {
        "games": {name: fingerprint(game) for name, game in games.items()},
        "pickles": {name: base64.b64encode(data).decode() for name, data in pickles.items()},
    }
    record["interface"] = interface()
    record["options"] = {command: " ".join(options_in(_help(command))) for command in COMMANDS}
    if hasattr(hr, "DealIndex"):
        record["indexes"] = {
            name: index_numbers(name) for name in ("holdem", "short-deck", "joker")
        }
    print(json.dumps(record, indent=1))

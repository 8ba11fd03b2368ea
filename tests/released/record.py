"""What a release gives and stores. Run with that release installed, it prints its record."""

import base64
import hashlib
import json
import pickle
from pathlib import Path
from random import Random

import handrank as hr

GAMES = """badugi deuce-to-seven deuces-wild dice digits holdem joker omaha omaha-hi-lo razz
short-deck standard stud stud-hi-lo three-card""".split()  # noqa: SIM905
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
    }


if __name__ == "__main__":
    games = {name: name for name in GAMES} | {path.name: path for path in RULE_FILES}
    pickles = {name: pickle.dumps(value) for name, value in stored_values().items()}
    record = {
        "games": {name: fingerprint(game) for name, game in games.items()},
        "pickles": {name: base64.b64encode(data).decode() for name, data in pickles.items()},
    }
    print(json.dumps(record, indent=1))

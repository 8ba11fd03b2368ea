"""Games to export, deals to try them on, and the tools that run what is written."""

import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, product
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from tests.random_rules import KEYS, random_game, varied_game
from tests.support import GAMES, ROOT, Reference

#: Each would end a string, a comment or a script element, or be read as part of a template.
AWKWARD = [
    "*/ #error no /* \\",
    "\"'); throw 1; // `${1}` %s %n",
    "</script><!-- ??/ @NAME@ @HEAD@",
    "// if hi-lo é 🂡 \\u0041 \\1",
]


def awkward_game():
    patterns = [hr.Groups(2), hr.Run(2), hr.Suited(2), None]
    ranking = hr.Ranking(list(map(hr.Category, AWKWARD, patterns)), size=2)
    deck = hr.Deck(["*", "\\", "??=", "É", "$", "@TOP@", "__proto__"], ["%", "😀"])
    return hr.Game("*/ #error \"'`</script>@NAME@ ??/ \\", deck, ranking, hole=2, board=1)


@cache
def quick_games():
    """Hi-lo, `use_hole`, wild cards, ties by position, and every key of the random rules."""
    random = Random("export")
    small_deck = hr.Deck("2345678A", "chs", jokers=1)
    spaced_dice = hr.Deck([str(face) for face in range(1, 13)], [], "unlimited")
    sevens = replace(hr.game("dice").ranking, size=7)
    return [
        replace(hr.game("omaha-hi-lo"), deck=small_deck),
        replace(hr.game(ROOT / "examples/badeucy.toml"), deck=small_deck),
        replace(hr.game("three-card"), deck=spaced_dice),
        hr.Game("longest walk", hr.Deck("234", [], "unlimited"), sevens, hole=7),
        hr.game("digits"),
        awkward_game(),
        *(random_game(random) for _ in range(4)),
        *(varied_game(random, key) for key in KEYS),
    ]


GAME_SETS = [
    pytest.param(quick_games, id="random"),
    pytest.param(lambda: list(map(hr.game, GAMES)), id="built-in", marks=pytest.mark.slow),
]


def outcome(call, *arguments, **keywords):
    """What the library gives, or None where it refuses."""
    try:
        return call(*arguments, **keywords)
    except hr.HandrankError:
        return None


def trial_deals(game, each=12):
    """Own cards and a board, of every size: some dealt, and some with a wrong or repeated card."""
    random, reference, evaluator = Random(game.name), Reference(game), hr.Evaluator(game)
    cards = catalog(game.deck)
    for own, board in product(range(15), range(game.board + 2)):
        if own + board > cards.size and not cards.unlimited:
            continue
        for turn in range(each):
            row = list(reference.deal(random, own + board))
            if turn % 4 == 3 and row:
                row[random.randrange(len(row))] = random.choice([*row, *range(55), 255])
            yield row[:own], row[own:]
            if turn == 0 and outcome(evaluator.score, row[:own], row[own:]) is None:
                break  # one of a wrong size is enough


@cache
def every_five_cards():
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)


def guide_block(language):
    guide = (ROOT / "docs/export.md").read_text("utf-8")
    (block,) = re.findall(rf"^```{language}\n(.*?)^```$", guide, re.M | re.S)
    return block


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"needs {tool} on the PATH")


def run_tool(*command, folder, stdin=b""):
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run([program, *command[1:]], cwd=folder, input=stdin, capture_output=True)
    assert done.returncode == 0, (done.stderr + done.stdout).decode(errors="replace")[:3000]
    return done.stdout

"""PokerStars logs: reading and settling against pokerkit, two cores against one, and memory."""

import sys
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import handrank as hr
from benchmarks.measure import HANDRANK, Figure, peak_megabytes, process, race, versus

FILES, HANDS, CONVERTED = 40, 1000, 200
_NAMES = ("Hero", "Player2", "Player3", "Player4", "Player5", "Player6")
_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_CONVERT = """
import sys, warnings, pokerkit
warnings.simplefilter("ignore")
assert list(pokerkit.HandHistory.from_pokerstars(open(sys.argv[1]).read()))
"""
_READ = """
import sys, handrank
for history in handrank.histories(sys.argv[1], threads=1):
    assert history.problem is None and history.seats
"""


def hand(rng: Random, number: int, all_in_share: float = 0.01) -> str:
    """Six seats. One raises and the big blind calls; about a third of hands reach a showdown."""
    cards = rng.sample(_DECK, 17)
    own = {name: " ".join(cards[2 * seat : 2 * seat + 2]) for seat, name in enumerate(_NAMES)}
    board, button = cards[12:], number % 6
    small, big, *others = (_NAMES[(button + step) % 6] for step in range(1, 7))
    raiser = rng.choice(others)
    time = datetime(2024, 3, 1, 20) + timedelta(minutes=number)
    is_all_in = rng.random() < all_in_share
    stake, all_in = (100, " and is all-in") if is_all_in else (3, "")
    lines = [
        f"PokerStars Hand #{1000 + number}:  Hold'em No Limit ($0.50/$1.00 USD) - "
        f"{time:%Y/%m/%d %H:%M:%S} ET",
        f"Table 'Example' 6-max Seat #{button + 1} is the button",
        *(f"Seat {seat}: {name} ($100 in chips)" for seat, name in enumerate(_NAMES, 1)),
        f"{small}: posts small blind $0.50",
        f"{big}: posts big blind $1",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{own['Hero']}]",
        *(
            f"{name}: raises ${stake - 1} to ${stake}{all_in}"
            if name == raiser
            else f"{name}: folds"
            for name in (*others, small)
        ),
        f"{big}: calls ${stake - 1}{all_in}",
    ]
    pot, bet = 2 * stake + 0.5, rng.randint(200, 600) / 100
    is_shown = is_all_in or rng.random() < 0.33
    lines.append(f"*** FLOP *** [{' '.join(board[:3])}]")
    if not is_all_in:
        answer = f"calls ${bet:.2f}" if is_shown else "folds"
        lines += [f"{big}: checks", f"{raiser}: bets ${bet:.2f}", f"{big}: {answer}"]
        pot += 2 * bet * is_shown
    winners = [raiser]
    if is_shown:
        for size, street in ((3, "TURN"), (4, "RIVER")):
            lines.append(f"*** {street} *** [{' '.join(board[:size])}] [{board[size]}]")
            lines += [] if is_all_in else [f"{big}: checks", f"{raiser}: checks"]
        lines += ["*** SHOW DOWN ***", *(f"{name}: shows [{own[name]}]" for name in (big, raiser))]
        winners = [
            (big, raiser)[seat] for seat in hr.showdown([own[big], own[raiser]], board).winners
        ]
    else:
        lines.append(f"Uncalled bet (${bet:.2f}) returned to {raiser}")
    lines += [f"{name} collected ${(pot - 0.3) / len(winners):.2f} from pot" for name in winners]
    lines += ["*** SUMMARY ***", f"Total pot ${pot:.2f} | Rake $0.30"]
    lines.append(f"Board [{' '.join(board if is_shown else board[:3])}]")
    for seat, name in enumerate(_NAMES, 1):
        ending = "collected" if name in winners else "folded"
        if is_shown and name in (big, raiser):
            ending = f"showed [{own[name]}] and {'won' if name in winners else 'lost'}"
        lines.append(f"Seat {seat}: {name} {ending}")
    return "\n".join(lines) + "\n\n\n\n"


def _write(folder: Path, files: int, hands: int) -> Path:
    folder.mkdir()
    rng = Random(files)
    for file in range(files):
        text = "".join(hand(rng, file * hands + number) for number in range(hands))
        (folder / f"{file}.txt").write_text(text, encoding="utf-8")
    return folder


def figures(folder: Path) -> Iterator[Figure]:
    logs, few = _write(folder / "logs", FILES, HANDS), _write(folder / "few", FILES // 10, HANDS)
    some, one = _write(folder / "some", 1, CONVERTED), _write(folder / "one", 1, 3)
    python = (sys.executable, "-c")
    one_core, two_cores, library, theirs, their_start = race(
        process(HANDRANK, "audit", logs, "--threads", 1),
        process(HANDRANK, "audit", logs, "--threads", 2),
        process(*python, _READ, logs),
        process(*python, _CONVERT, some / "0.txt"),
        process(*python, _CONVERT, one / "0.txt"),
        rounds=3,
    )
    theirs = (theirs - their_start) * FILES * HANDS / (CONVERTED - 3)
    name = f"{FILES * HANDS:,} PokerStars hands"
    yield versus(f"{name} audited on one core, against pokerkit", one_core, theirs, 25)
    yield versus(f"{name} through `histories`, with all-in equities", library, theirs, 25)
    yield versus("The folder on two cores, against one", two_cores, one_core, 1.6)
    small, large = (peak_megabytes([HANDRANK, "audit", f, "--threads", 1]) for f in (few, logs))
    yield Figure("Logs: peak memory", small, " MB", most=100)
    yield Figure("Logs, ten times as many: memory", large, " MB", most=100)

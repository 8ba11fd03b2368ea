"""Lines, tables and hand histories, through the command line."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import handrank as hr
from fuzz.support import (
    LENGTHS,
    any_game,
    mutate,
    mutate_text,
    run_command,
    sometimes,
    split_deal,
    toml_text,
)
from handrank.engine.spelling import native_spelling
from handrank.formats.histories.phh import VARIANTS
from handrank.kernel import native
from handrank.rules.sizes import hole_sizes

_SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
_STYLES = (
    str,
    str,
    str.upper,
    str.lower,
    lambda card: card.replace("T", "10"),
    lambda card: card.translate(_SYMBOLS),
    lambda card: card[::-1],
)
_FLAGS = (["--whole-file"], ["--tally"], ["--strict"], ["--format=json"], ["--format=csv"])


def deal_lines(rng: Random, game: hr.Game, count: int) -> list[str]:
    """Runs of one layout, which is what reaches the scanner's fast paths."""
    lines: list[str] = []
    while len(lines) < count:
        style, seats = rng.choice(_STYLES), sometimes(rng, 0.1, (1, 10, 23, 33, 70), 2)
        inner, outer = rng.choice((" ", " ", "", ",")), rng.choice((" ", " | ", "\t", "  ", "||"))
        for _ in range(min(rng.choice(LENGTHS) // (seats // 10 * 10 + 1), count - len(lines))):
            hands, board = split_deal(rng, game, seats)
            line = outer.join(inner.join(map(style, hand)) for hand in hands)
            lines.append(f"{line} / {inner.join(map(style, board))}" if board else line)
    return lines


def flags(rng: Random) -> list[str]:
    return [word for flag in _FLAGS if rng.random() < 0.2 for word in flag]


def _settle(rng: Random, path: Path, lines: list[str], options: list[str]) -> None:
    for _ in range(rng.choice((0, 0, 1, 3)) if lines else 0):
        at = rng.randrange(len(lines))
        lines[at] = mutate_text(rng, lines[at].encode(errors="replace").decode())
    text = sometimes(rng, 0.3, ("\r\n", "\r"), "\n").join([*lines, ""][: rng.choice((-1, None))])
    codec = sometimes(rng, 0.2, ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"), "utf-8")
    data = text.encode(codec, "replace")
    if rng.random() < 0.15:
        data = gzip.compress(data, 1, mtime=0)
    path.write_bytes(mutate(rng, data) if rng.random() < 0.4 else data)
    options += flags(rng) + ["--keep-going"] * (rng.random() < 0.6)
    run_command(path.parent, ["winners", str(path), *options])


def lines(rng: Random, folder: Path) -> None:
    name = any_game(rng, folder)
    options = ["-g", name, *sometimes(rng, 0.1, [[f"--hand-size={n}"] for n in range(15)], [])]
    _settle(rng, folder / "deals", deal_lines(rng, hr.game(name), rng.choice(LENGTHS)), options)


def tables(rng: Random, folder: Path) -> None:
    name, seats, delimiter = any_game(rng, folder), rng.randint(1, 4), rng.choice(",,;\t|")
    game, by_card, quoting = hr.game(name), rng.random() < 0.3, rng.choice((0, 0, 0.1, 1))
    rows: list[list[str]] = []
    for number in range(rng.choice(LENGTHS[:15])):
        hands, board = split_deal(rng, game, seats)
        cells = {"id": str(number)}
        for seat, hand in enumerate(hands, 1):
            if by_card:
                cells |= {f"p{seat} card {place}": card for place, card in enumerate(hand, 1)}
            else:
                cells[f"player {seat}"] = sometimes(rng, 0.05, [""], " ".join(hand))
        if len(board) == 5 and by_card:
            cells |= {"flop": " ".join(board[:3]), "turn": board[3], "river": board[4]}
        elif board:
            cells["board"] = " ".join(board)
        cells["note"] = sometimes(rng, 0.1, ("", "=1+1", "Ah", '"a\nb"', '"x""y"', "é"), "fine")
        rows += [list(cells), list(cells.values())][bool(rows) :]
    text = [
        delimiter.join(f'"{cell}"' if rng.random() < quoting else cell for cell in row)
        for row in rows
    ]
    above = sometimes(rng, 0.3, ([f"sep={delimiter}"], ["Friday's game", ""], [delimiter * 3]), [])
    choices = (
        ["--keep=id,note", "--format=csv"],
        ["--keep=note", "--format=json"],
        ["--columns=player 1,player 2"],
        ["--columns=player 1,player 1"],
        ["--columns=id"],
        ["--columns=board"],
        ["--board-columns=note"],
        ["--columns=2,3", "--board-columns=4"],
    )
    options = ["-g", name, *sometimes(rng, 0.4, choices, [])]
    _settle(rng, folder / "sheet.csv", above + text[rng.random() < 0.1 :], options)


def _history(rng: Random) -> str:
    variant = rng.choice(list(VARIANTS))
    (name, draws), seats = VARIANTS[variant], rng.randint(2, 4)
    hands, board = split_deal(rng, hr.game(name), seats)
    held = {f"p{seat}": "".join(hand) for seat, hand in enumerate(hands, 1)}
    actions = [f"d dh {p} {sometimes(rng, 0.2, ['?' * len(c)], c)}" for p, c in held.items()]
    actions += [f"{p} {rng.choice(('cc', 'cc', 'cbr 4', 'pb', 'f'))}" for p in held]
    actions += [f"{p} sd" for p in held] * draws + [f"d db {card}" for card in board]
    actions += [f"{p} sm {sometimes(rng, 0.2, ('', '-'), cards)}" for p, cards in held.items()]
    for _ in range(rng.choice((0, 0, 1, 3))):
        verb = rng.choice(("d db", "d dh p1", "p1 sd", "p2 sm", "p1 sm", "p9 f", "p٢ sd"))
        cards = rng.choice((hands[0][0], hands[1][0], held["p2"], "??", "A?", ""))
        at = rng.randrange(len(actions))
        actions[at : at + rng.randint(0, 1)] = [f"{verb} {cards}"]
    fields: dict[str, Any] = {
        "variant": variant,
        "starting_stacks": [100] * seats,
        "players": [f"={p}" for p in held],
        "actions": actions,
    }
    odd: tuple[Any, ...] = (1, "NT", [], [[]], [1, 2], {"a": 1}, True, [{"a": 1}] * seats)
    return toml_text({key: sometimes(rng, 0.03, odd, value) for key, value in fields.items()})


def histories(rng: Random, folder: Path) -> None:
    many = rng.random() < 0.5
    text = "".join(f"[{n}]\n{_history(rng)}\n" for n in range(4)) if many else _history(rng)
    name = sometimes(rng, 0.2, ("a.phh", "a.phhs", "a.txt"), "a.phhs" if many else "a.phh")
    _settle(rng, folder / name, text.splitlines(), [])


def scanner_calls(rng: Random, call: Callable[..., Any], game: hr.Game, scorer: Any) -> None:
    """The scanner's private calls. `call` spoils some of the arguments."""
    own, spelling = hole_sizes(game)[0], native_spelling(game.deck)
    form = rng.choice(("winners", "records", "leaders", "totals", "csv", "json"))
    scanner = call(native.Scanner, spelling, rng.choice(("", "10")), form, 1000)
    width, lines = 2 * own + game.board, []
    for _ in range(80):
        hands, board = split_deal(rng, game, 2)
        lines.append(",".join(" ".join(cards) for cards in [*hands, board]))
    call(scanner.set_wording, b"file,", True, [(b"a", b"a", False, True)] * 2, b" | ")
    call(scanner.learn_size, scorer, None, True, [1, 9], [b"low", b"high"])
    gaps = [b"," if card in (own, 2 * own) else b" " for card in range(1, width)]
    call(scanner.learn_shape, [b"", *gaps, b"" if game.board else b","], [0, 1], 2, own)
    if rng.random() < 0.5:
        call(scanner.set_table, ",", 3, [[0], [1]], [(2, 0)], [(0, b",")], [], [], [" ", "-"])
    call(scanner.scan_text, mutate(rng, "\n".join(lines).encode()), 1, 2)


def records(rng: Random, folder: Path) -> None:
    name, objects = any_game(rng, folder), []
    for number in range(rng.choice(LENGTHS[:12])):
        hands, board = split_deal(rng, hr.game(name), 2)
        odd: tuple[Any, ...] = (None, 1.5, [], [[]], {"a": {}}, [{"a": 1}], "a\nb", "\ud800", hands)
        cells = {"id": number, "a": hands[0], "b": " ".join(hands[1]), "board": board}
        objects.append({key: sometimes(rng, 0.05, odd, value) for key, value in cells.items()})
    _settle(rng, folder / "deals.jsonl", list(map(json.dumps, objects)), ["-g", name])

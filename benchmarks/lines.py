"""`handrank winners` on lines of text: the whole process, with output discarded."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import HANDRANK, Figure, duration, peak_megabytes, process, race, versus
from benchmarks.samples import deal_text, two_hands, usual_line, write
from handrank.rules.game_reader import built_in_names

LINES, AWK_LINES = 10_000_000, 200_000
AWK = Path(__file__).with_name("winners.awk")


def winners(path: Path, *options: str, threads: int = 1) -> list[object]:
    return [HANDRANK, "winners", "--threads", threads, *options, path]


def figures(folder: Path) -> Iterator[Figure]:
    clean = write(folder / "clean.txt", two_hands(LINES))
    untidy = (t.replace(b"T", b"10").lower().replace(b"\n", b"\r\n") for t in two_hands(LINES))
    typed = write(folder / "typed.txt", untidy)
    few = write(folder / "few.txt", two_hands(AWK_LINES))
    one = write(folder / "one.txt", two_hands(1))
    holdem = write(folder / "holdem.txt", deal_text("holdem", LINES, usual_line("holdem")))
    ours, awk, count, typed_time, both, start, bare, holdem_time = race(
        process(*winners(clean)),
        process("mawk", "-f", AWK, few),
        process("wc", "-l", clean),
        process(*winners(typed)),
        process(*winners(clean, threads=2)),
        process(*winners(one)),
        process(sys.executable, "-c", "pass"),
        process(*winners(holdem, "-g", "holdem")),
        rounds=21,
    )
    awk *= LINES / AWK_LINES
    yield versus("Ten million lines, against mawk", ours, awk, 300)
    yield Figure(
        "Its time, over that of `wc -l`", ours / count, "×", detail=f"`wc -l`: {duration(count)}"
    )
    yield versus("With `10`, lower case and CRLF", typed_time, awk, 150)
    yield versus("Two threads against one, start-up aside", both - start, ours - start, 1.5)
    yield Figure("Peak memory", peak_megabytes(winners(clean, threads=2)), " MB", most=100)
    detail = f"{duration(start)} against {duration(bare)}"
    yield Figure("One line, over `python -c pass`", start / bare, "×", most=7, detail=detail)
    with tempfile.TemporaryDirectory() as cache:
        [cold] = race(process(*winners(one), HANDRANK_CACHE_DIR=cache), rounds=1)
    yield Figure("One line, with no cache", cold, " s", most=2)
    yield Figure("Hold'em's cards a second, over standard's", 0.9 * ours / holdem_time, "×", 0.5)
    for game in built_in_names():
        path = write(folder / "game.txt", deal_text(game, LINES // 2, usual_line(game)))
        [taken] = race(process(*winners(path, "-g", game)), rounds=3)
        yield Figure(
            f"`{game}`", usual_line(game).count("_") * LINES / 2 / taken / 1e6, " M cards/s"
        )

"""CSV and JSON output, ragged sheets and comments: each against the plainest job of its size."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.lines import winners
from benchmarks.measure import Figure, duration, peak_megabytes, process, race
from benchmarks.samples import deal_text, ragged_deals, sheet, two_hands, usual_line, write

LINES, ROWS = 2_000_000, 1_000_000
_SEATS = ",".join(f"seat {seat}" for seat in range(1, 11))
_RAGGED_CARDS = 14  # on average: five hands of two, and a board of four


def _over(name: str, ours: list[object], plain: list[object], most: float | None) -> Figure:
    taken, base = race(process(*ours), process(*plain), rounds=5)
    detail = f"{duration(taken)} against {duration(base)}"
    return Figure(name, taken / base, "×", most=most, detail=detail)


def _formats(folder: Path) -> Iterator[Figure]:
    for game in ("standard", "holdem", "omaha-hi-lo", "digits"):
        path = write(folder / "lines.txt", deal_text(game, LINES, usual_line(game)))
        text = winners(path, "-g", game)
        for form in ("csv", "json"):
            name = f"Two million lines of `{game}`: {form.upper()}, over text"
            yield _over(name, [*text, "--format", form], text, 4)
    json = winners(path, "-g", "digits", "--format", "json", threads=16)
    yield Figure("JSON on 16 threads: peak memory", peak_megabytes(json), " MB", most=100)


def _sheets(folder: Path) -> Iterator[Figure]:
    text = winners(write(folder / "sheet.csv", sheet(ROWS)))
    for form, keep in (("csv", "id"), ("json", "id,note")):
        options = ("--keep", keep, "--format", form)
        yield _over(f"A sheet with `{' '.join(options)}`, over text", [*text, *options], text, 4)


def _ragged(folder: Path) -> Iterator[Figure]:
    def rows() -> Iterator[bytes]:
        yield f"id,{_SEATS},flop,turn,river\n".encode()
        for number, (hands, board) in enumerate(ragged_deals(ROWS)):
            streets = [" ".join(board[:3]), *board[3:], "", ""][:3]
            yield f"{number},{','.join([*hands, *streets])}\n".encode()

    def lines() -> Iterator[bytes]:
        for hands, board in ragged_deals(ROWS):
            yield f"{' | '.join(filter(None, hands))} / {' '.join(board)}\n".encode()

    line = usual_line("holdem")
    even = deal_text("holdem", ROWS * _RAGGED_CARDS // line.count("_"), line)
    regular = winners(write(folder / "regular.txt", even))
    ragged = winners(write(folder / "ragged.csv", rows()))
    uneven = winners(write(folder / "ragged.txt", lines()))
    over = "over regular lines of as many cards"
    yield _over(f"A ragged ten-seat sheet, {over}", ragged, regular, 5)
    yield _over("The same with `--tally`", [*ragged, "--tally"], [*regular, "--tally"], 5)
    yield _over(f"Lines of 2 to 8 hands, {over}", uneven, regular, None)
    kept = [*ragged, "--keep", "id", "--format", "json"]
    yield Figure("The ragged sheet as JSON: peak memory", peak_megabytes(kept), " MB", most=100)


def _comments(folder: Path) -> Iterator[Figure]:
    def commented() -> Iterator[bytes]:
        for text in two_hands(LINES):
            lines = enumerate(text.splitlines())
            yield b"".join(b"%b # hand %d, table %d\n" % (line, n, n % 90) for n, line in lines)

    plain = winners(write(folder / "lines.txt", two_hands(LINES)))
    ours = winners(write(folder / "comments.txt", commented()))
    yield _over("Lines with a comment at the end, over the same without", ours, plain, 5)


def figures(folder: Path) -> Iterator[Figure]:
    for group in (_formats, _sheets, _ragged, _comments):
        yield from group(folder)

import warnings
from collections.abc import Sequence

from handrank.analysis.plans import plans_report
from handrank.cli.options import Parser, show
from handrank.display.report import Column, Report, Table
from handrank.engine.engines import engine_for
from handrank.rules.game import Game, source_of
from handrank.rules.game_reader import built_in_names
from handrank.rules.names import deck_in_words
from handrank.rules.ranking import weakest_first
from handrank.rules.rule_file import game
from handrank.rules.rule_text import rule_data, rule_text
from handrank.rules.sizes import board_sizes, hole_sizes, spoken


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("game", nargs="?", metavar="GAME", help="a game's name or a rule file")
    parser.add_argument(
        "--explain", action="store_true", help="print how each size of hand is scored"
    )
    options = parser.read(
        arguments,
        "handrank games",
        "handrank games short-deck > mine.toml",
        "handrank games mine.toml",
        "handrank games mine.toml --explain",
    )
    if options.explain:
        if options.game is None:
            parser.error("--explain needs a game, as in: handrank games holdem --explain")
        return show(plans_report(game(options.game)), options.format)
    return show(
        _listing() if options.game is None else _checked(game(options.game)), options.format
    )


def _listing() -> Report:
    games = list(map(game, built_in_names()))
    columns = [Column(name) for name in ("name", "own cards", "board", "deck", "winner")]
    rows = [
        [
            g.name,
            _own(g),
            spoken(board_sizes(g, hole_sizes(g)[0])) if g.board else None,
            deck_in_words(g.deck),
            _winner(g),
        ]
        for g in games
    ]
    return Report([Table(columns, rows)], list(map(rule_data, games)))


def _own(game: Game) -> str:
    usual, *others = hole_sizes(game)
    return f"{usual} (or {', '.join(map(str, others))})" if others else str(usual)


def _winner(game: Game) -> str:
    side = "high and low" if game.low else "high" if game.ranking.wins == "high" else "low"
    parts = [side, f"{game.ranking.size} cards"]
    if game.use_hole:
        parts.append(f"{game.use_hole} of them own")
    if game.wagers:
        parts.append("against the house")
    return ", ".join(parts)


def _checked(game: Game) -> Report:
    engine, rows = engine_for(game), []
    for section, scale in (("ranking", engine.high), ("low", engine.low)):
        for strength in range(len(scale.bands), 0, -1) if scale else ():
            assert scale is not None
            name, scores = (
                weakest_first(scale.ranking)[strength - 1].name,
                len(scale.band(strength)),
            )
            rows.append([section, name, scores])
            if not scores and scale.ranking.qualifier is None:
                warnings.warn(
                    f"{source_of(game)}: {section}.categories: no hand can "
                    f"reach {name!r}; "
                    "the deck cannot make it, or a category above takes all its hands",
                    stacklevel=1,
                )
    sheet = Table([Column("ranking"), Column("category"), Column("scores")], rows)
    return Report([rule_text(game)], rule_data(game), sheet)

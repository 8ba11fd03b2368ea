"""How a game is scored: the plan for each size of hand, as a report."""

from collections.abc import Iterator
from typing import Any

from handrank.cards.deck import catalog
from handrank.compiler import explain
from handrank.display.report import Column, Report, Table
from handrank.engine.engines import engine_for
from handrank.rules.game import Game
from handrank.rules.sizes import board_sizes, hole_sizes


def plans_report(game: Game) -> Report:
    engine, cards = engine_for(game), catalog(game.deck)
    parts: list[str | Table] = []
    data: list[dict[str, Any]] = []
    for section, scale in (("ranking", engine.high), ("low", engine.low)):
        if scale is None:
            continue
        plans = [scale.planner.plan(*size, game.use_hole) for size in _sizes(game)]
        alike = explain.symmetries(scale.judge, scale.suit_classes)
        wild = cards.write(sorted(cards.wild_numbers)) or "none"
        parts.append(
            f"[{section}] {scale.top:,} scores. Wild cards: {wild}.\n"
            + f"Suits that may be swapped: {alike}. " * bool(game.deck.suits)
            + f"Ties go by {plans[0].tie_break}."
        )
        its_data: list[dict[str, Any]] = [
            {
                "ranking": section,
                "own": plan.own,
                "board": plan.board,
                "method": plan.method,
                "table_bytes": plan.table_bytes,
                "kinds": len(
                    (plan.inner or plan if plan.method == "subsets" else plan).kinds.supply
                ),
                "stages": explain.later_stages(plan),
                "slow": explain.why_slow(scale.judge, plan, section),
                "swappable_suits": alike,
                "tie_break": plan.tie_break,
            }
            for plan in plans
        ]
        keys = ("own", "board", "method", "kinds", "table_bytes", "stages")
        columns = [Column("own", right=True), Column("board", right=True), Column("method")]
        columns += [
            Column("kinds", right=True),
            Column("tables", _size, right=True),
            Column("then"),
        ]
        parts.append(Table(columns, [[row[key] for key in keys] for row in its_data]))
        slow = [
            f"Slow for {row['own'] + row['board']} cards, because of {row['slow']}."
            for row in its_data
            if row["slow"]
        ]
        parts += ["\n".join(dict.fromkeys(slow))] if slow else []
        data += its_data
    used = dict.fromkeys(row["method"] for row in data)
    parts.append("\n".join(f"{method}: {explain.METHODS[method]}." for method in used))
    sheet = Table([Column(key) for key in data[0]], [list(row.values()) for row in data])
    return Report(parts, data, sheet)


def _sizes(game: Game) -> Iterator[tuple[int, int]]:
    for own in sorted(hole_sizes(game)):
        for board in board_sizes(game, own) if game.board else [0]:
            yield own, board


def _size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{max(1, round(count / 1e3))} kB"

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from handrank.cli.logs import add_logs, read_logs
from handrank.cli.options import Parser, show
from handrank.display.report import Column, Report, Table, count_column
from handrank.errors import InputError, counted, quoted, suggestion
from handrank.plots.figure import require_matplotlib

if TYPE_CHECKING:
    from handrank.formats.histories.groups import Groups
    from handrank.formats.histories.luck import Luck, Step

_MONEY = [Column(name, "{:z,.2f}".format, True) for name in ("net", "expected_net", "luck")]


def command(parser: Parser, arguments: Sequence[str]) -> int:
    add_logs(parser)
    add = parser.add_argument
    add(
        "--player",
        action="append",
        default=[],
        metavar="NAME",
        help="only this one; repeats add up",
    )
    add("--by-hand", action="store_true", help="a row for each hand of the player, or of the hero")
    add("--group", metavar="COLUMN", help="total the player's hands by a column, such as position")
    parser.add_plot()
    options = parser.read(
        arguments,
        "handrank luck HandHistory/ --plot luck.png",
        "handrank luck HandHistory/ --group position",
        "handrank luck march.zip --player Hero --by-hand --format csv",
    )
    if options.plot and len(set(options.player)) > 1:
        parser.error("--plot draws one player; give --player once")
    if options.group is not None and options.by_hand:
        parser.error("give --group or --by-hand, not both")
    if options.plot:
        require_matplotlib()
    with read_logs(options) as (paths, reading, sink):
        # Only now, while the other processes are starting too.
        from handrank.formats.histories.groups import Groups
        from handrank.formats.histories.luck import luck_of
        from handrank.formats.histories.rows import COLUMNS, settled_hands

        if options.group not in (None, *COLUMNS):
            hint = suggestion(options.group, COLUMNS)
            parser.error(f"--group: {quoted(options.group)} is not a column; {hint}")
        hands = settled_hands(paths, reading)
        groups = Groups(options.group, options.player) if options.group else None
        steps = bool(options.by_hand or options.plot)
        luck = luck_of(map(groups.add, hands) if groups else hands, options.player, steps=steps)
        if groups:
            if luck.totals and not options.player and luck.hero is None:
                raise InputError("--group: the logs have no hero of their own; give --player NAME")
            show(_grouped(groups), options.format)
        elif options.by_hand:
            show(_by_hand(luck.steps), options.format)
        else:
            show(_totals(luck), options.format)
            if luck.anonymous and not options.player:
                sink.note(
                    f"note: in {counted(luck.anonymous, 'hand')} the site names players by their "
                    "positions or seats, and those names are not totalled"
                )
    if options.plot:
        from handrank.plots.luck import plot_luck

        player = options.player[0] if options.player else luck.hero
        if player is None:
            raise InputError("--plot: the logs have no hero of their own; give --player NAME")
        plot_luck(player, luck.series(player), options.plot)
    return 0


def _report(columns: list[Column], rows: Sequence[Sequence[Any]]) -> Report:
    data = [
        {column.name: value for column, value in zip(columns, row, strict=True)} for row in rows
    ]
    return Report([Table(columns, rows)], data)


def _totals(luck: "Luck") -> Report:
    columns = [Column("player"), Column("currency"), count_column("hands"), *_MONEY]
    return _report(columns, luck.totals)


def _grouped(groups: "Groups") -> Report:
    # A column such as `net` is also a total, and needs another name as a group.
    is_taken = any(groups.column == column.name for column in _MONEY)
    name = f"{groups.column}_of_hand" if is_taken else groups.column
    keys = list(dict.fromkeys(("player", name, "currency")))
    rate = Column("bb_per_100", "{:z,.1f}".format, True)
    columns = [*map(Column, keys), count_column("hands"), *_MONEY, rate]
    rows = []
    for value, total, per_100 in groups.totals():
        known = {name: value, "player": total.player, "currency": total.currency}
        rows.append([*(known[key] for key in keys), *total[2:], per_100])
    return _report(columns, rows)


def _by_hand(steps: "list[Step]") -> Report:
    from handrank.formats.histories.rows import written

    names = ("hand", "time", "player", "currency", "cards", "board")
    rows = [
        (
            step.hand,
            step.time and step.time.isoformat(" "),
            step.player,
            step.currency,
            written(step.cards),
            " | ".join(map(written, step.boards)),
            step.net,
            step.expected_net,
            step.net - step.expected_net,
        )
        for step in steps
    ]
    return _report([*map(Column, names), *_MONEY], rows)

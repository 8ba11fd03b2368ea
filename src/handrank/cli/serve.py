from collections.abc import Sequence
from importlib.util import find_spec

from handrank.cli.options import Parser, number_from
from handrank.errors import HandrankError
from handrank.formats.sink import standard_sink

_USUAL_PORT, _LAST_PORT = 8052, 65535


def command(parser: Parser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "--port",
        type=number_from(0),
        default=_USUAL_PORT,
        metavar="N",
        help=f"0 picks a free one (default: {_USUAL_PORT})",
    )
    add("--no-browser", action="store_true", help="only print the address")
    options = parser.read(arguments, "handrank serve", "handrank serve --port 0 --no-browser")
    if options.port > _LAST_PORT:
        parser.error(f"--port is at most {_LAST_PORT}")
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise HandrankError(
            "the page needs the extra handrank[web], or: pip install starlette uvicorn"
        )
    from handrank.web.server import address_of, listen, open_browser, serve

    with listen(options.port) as listener:
        address, sink = address_of(listener), standard_sink()
        forms = {"json": f'{{"address": "{address}"}}', "csv": f"address\n{address}"}
        sink.write_line(forms.get(options.format, address))
        sink.note("The page is at that address. Stop it with Ctrl-C.")
        if not options.no_browser:
            open_browser(address)
        serve(listener)
    return 0

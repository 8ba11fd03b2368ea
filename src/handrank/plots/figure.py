"""Makes and saves a figure, with no window and no global state."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from handrank.errors import HandrankError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ENDINGS = (".png", ".svg")
BLUE, GREY = "#2b6cb0", "#a0aec0"


def require_matplotlib() -> None:
    try:
        import matplotlib.figure  # noqa: F401
    except ImportError:
        raise HandrankError(
            "--plot needs Matplotlib; install the extra handrank[plot], or: pip install matplotlib"
        ) from None


@contextmanager
def figure(path: str, width: float, height: float) -> Iterator["Figure"]:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # Users' names are text: a dollar sign in one starts no formula.
    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        drawing = Figure(figsize=(width, height), dpi=130, layout="constrained")
        yield drawing
        try:
            drawing.savefig(path)
        except OSError as error:
            raise HandrankError(f"{path}: {(error.strerror or str(error)).lower()}") from None

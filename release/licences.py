"""Gathers the licences of the code that the module links in, from the tools that supply it."""

from importlib.metadata import distribution
from pathlib import Path

import nanobind
import ziglang


def linked_licences() -> dict[str, str]:
    """Each text, by the name of its library."""
    zig = Path(ziglang.__file__).parent
    files = {
        "zig": zig / "LICENSE",
        "mingw-w64": zig / "lib/libc/mingw/COPYING",
        **{name: zig / f"lib/{name}/LICENSE.TXT" for name in ("libcxx", "libcxxabi", "libunwind")},
        "nanobind": next(
            file.locate() for file in distribution("nanobind").files if file.name == "LICENSE"
        ),
    }
    texts = {name: path.read_text("utf-8") for name, path in files.items()}
    # It comes with no licence file, only with a comment at the head of its source.
    header = Path(nanobind.include_dir()).parent / "ext/robin_map/include/tsl/robin_map.h"
    return texts | {"robin_map": header.read_text("utf-8").partition("#ifndef")[0]}

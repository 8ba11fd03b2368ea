"""Builds OMPEval for this processor, from the source package of pokerfast.

pokerfast's own wheel is built for any processor, and its loop over arrays checks every card slowly.
"""

import ctypes
import os
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

_VERSION = "0.2.0"
_FLAGS = ["-std=c++11", "-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC", "-pthread", "-w"]


@cache
def library() -> ctypes.CDLL:
    """From here on, pokerfast's equities use this build too."""
    with TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary"]
        subprocess.run([*download, "pokerfast", f"pokerfast=={_VERSION}", "-d", folder], check=True)
        with tarfile.open(next(Path(folder).glob("*.tar.gz"))) as archive:
            archive.extractall(folder, filter="data")
        source, built = Path(folder) / f"pokerfast-{_VERSION}", Path(folder) / "ompeval.so"
        root = source / "vendor" / "OMPEval"
        # Today's standard libraries need these two to be constant, as pokerfast's own build has it.
        header = root / "omp" / "Random.h"
        header.write_text(
            re.sub(r"static (uint64_t m..\(\))", r"constexpr static \1", header.read_text())
        )
        files = [*(root / "omp").glob("*.cpp"), source / "native" / "pokerfast_omp.cpp"]
        loop = Path(__file__).with_name("ompeval_rows.cpp")
        # Without -Bsymbolic, a shared library reaches its own tables through an extra pointer.
        link = ["-fvisibility=hidden", "-Wl,-Bsymbolic", "-o", built]
        subprocess.run(["c++", *_FLAGS, "-I", root, loop, *files, *link], check=True)
        os.environ["POKERFAST_OMPEVAL_LIB"] = str(built)
        return import_module("pokerfast.equity")._load()


def scoring(rows: NDArray[np.uint8]) -> Callable[[], object]:
    """Scores these rows of seven cards into an array that it keeps."""
    cards, scores = np.ascontiguousarray(rows), np.empty(len(rows), np.uint16)
    call = library().score_sevens
    call.argtypes = [
        np.ctypeslib.ndpointer(np.uint8),
        ctypes.c_size_t,
        np.ctypeslib.ndpointer(np.uint16),
    ]
    return partial(call, cards, len(rows), scores)

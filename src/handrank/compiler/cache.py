"""Compiled tables on disk. The cache is disposable: on any doubt, the tables are made again."""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b

from handrank.compiler.tables import Tables
from handrank.kernel import native
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge

_FIELDS = len(Tables._fields)
_DIGEST = 32
_MAX_BYTES = 200_000_000
_MAX_FILES = 200
_MAX_TOTAL_BYTES = 500_000_000
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def folder() -> str:
    if chosen := os.environ.get("HANDRANK_CACHE_DIR"):
        return chosen
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}
    base = os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform) or "~/.cache"
    base = os.path.expanduser(base)
    if not os.path.isabs(base):
        raise OSError("there is no home folder")
    return os.path.join(base, "handrank")


@cache
def _maker() -> bytes:
    """A digest of all that decides what the tables hold, apart from the rules themselves."""
    paths = []
    for part in ("cards", "rules", "compiler"):
        names = sorted(os.listdir(os.path.join(_PACKAGE, part)))
        paths += [os.path.join(_PACKAGE, part, name) for name in names if name.endswith(".py")]
    digest = blake2b(f"{sys.byteorder} {native.KEY_FORMAT}".encode())
    for path in paths:
        with open(path, "rb") as file:
            digest.update(file.read())
    return digest.digest()


def _name(judge: Judge) -> str:
    rules = repr((judge.deck, judge.ranking)).encode()
    return blake2b(_maker() + rules, digest_size=16).hexdigest() + ".tables"


def _seal(name: str, body: bytes) -> bytes:
    # With the name inside, one game's file cannot pass for another's.
    return blake2b(body, digest_size=_DIGEST, key=name.encode()).digest()


def read_sealed(name: str) -> bytes | None:
    """What `write_sealed` kept under this name, if it is there and whole."""
    try:
        path = os.path.join(folder(), name)
        if not os.path.isfile(path) or (size := os.path.getsize(path)) > _MAX_BYTES:
            return None
        with open(path, "rb") as file:
            seal, body = file.read(_DIGEST), file.read(size)
    except (OSError, ValueError):
        return None
    return body if seal == _seal(name, body) else None


def write_sealed(name: str, body: bytes) -> None:
    with suppress(OSError, ValueError):
        os.makedirs(folder(), exist_ok=True)
        path = os.path.join(folder(), name)
        # Written aside and moved into place, so that no reader sees half a file.
        draft = f"{path}.{os.urandom(8).hex()}"
        try:
            with open(draft, "wb") as file:
                file.write(_seal(name, body) + body)
            os.replace(draft, path)
        finally:
            with suppress(OSError):
                os.remove(draft)


def load(judge: Judge) -> Tables | None:
    body = None
    with suppress(OSError, ValueError):  # the name needs the compiler's source to be read
        body = read_sealed(_name(judge))
    if body is None:
        return None
    ends = [int.from_bytes(body[8 * i : 8 * i + 8]) + 8 * _FIELDS for i in range(_FIELDS)]
    tables = Tables(*(body[a:b] for a, b in zip([8 * _FIELDS, *ends], ends, strict=False)))
    return tables if _has_scale(judge, tables) else None


def _has_scale(judge: Judge, tables: Tables) -> bool:
    """Checks the parts that only Python reads. The kernel checks the others."""
    if len(tables.bands) != 4 * (len(judge.ranking.categories) + 1):
        return False
    bands = memoryview(tables.bands).cast("i").tolist()
    top, signatures = bands[-1] - 1, len(tables.signature_ends) // 8 - 1
    if is_positional(judge.ranking):
        meanings = top
    else:
        meanings = len(tables.suit_codes) // 8 if judge.suit_value else signatures
    stand_ins = len(tables.wild_keys) // 8 * judge.ranking.size
    sound = meanings == top and len(tables.stand_ins) == stand_ins
    return sound and bands[0] == 1 and bands == sorted(bands)


def save(judge: Judge, tables: Tables) -> None:
    ends = [sum(map(len, tables[: i + 1])) for i in range(_FIELDS)]
    body = b"".join([*(end.to_bytes(8) for end in ends), *tables])
    with suppress(OSError, ValueError):
        write_sealed(_name(judge), body)
        _drop_oldest()


def _drop_oldest() -> None:
    with os.scandir(folder()) as entries:
        ours = [entry for entry in entries if entry.name[32:39] == ".tables"]
    total = 0
    for count, entry in enumerate(sorted(ours, key=lambda entry: -entry.stat().st_mtime)):
        total += entry.stat().st_size
        if count >= _MAX_FILES or total > _MAX_TOTAL_BYTES:
            os.remove(entry.path)

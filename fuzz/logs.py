"""Sites' logs, damaged at random. A hand may have a problem, but one that settles must add up."""

import zipfile
from functools import cache
from pathlib import Path
from random import Random

import handrank as hr
from fuzz.support import attempt, mutate, run_command
from tests.formats.histories.nights import DIALECTS, night
from tests.formats.histories.samples import SAMPLES


@cache
def _logs() -> list[str]:
    return [*SAMPLES.values(), *(night(site, 2)[1] for site in DIALECTS)]


def _damaged(rng: Random) -> bytes:
    lines = "\n".join(rng.choices(_logs(), k=rng.choice((1, 1, 2)))).split("\n")
    for _ in range(rng.choice((0, 1, 1, 3))):
        at = rng.randrange(len(lines))
        lines[at : at + rng.randrange(2)] = rng.sample(lines, rng.randrange(2))
        lines = lines or [""]
    data = "\n".join(lines).encode()
    return mutate(rng, data) if rng.random() < 0.7 else data


def logs(rng: Random, folder: Path) -> None:
    path = folder / "log"
    if rng.random() < 0.1:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo("a.txt"), _damaged(rng), zipfile.ZIP_DEFLATED)
        path.write_bytes(mutate(rng, path.read_bytes()))
    else:
        path.write_bytes(_damaged(rng))
    for history in attempt(lambda: list(hr.histories(path))) or ():
        assert repr(history)
        assert all(seat.folded == (seat.folded_on is not None) for seat in history.seats)
        if history.problem is None:
            put_in = sum(seat.put_in for seat in history.seats)
            assert sum(seat.due for seat in history.seats) + history.rake >= put_in
    command, form = rng.choice(("winners", "audit", "luck")), rng.choice(("text", "json", "csv"))
    group = ["--group", "position"] if command == "luck" and rng.random() < 0.5 else []
    status, _ = run_command(folder, [command, str(path), "--format", form, *group])
    assert status in (0, 1)

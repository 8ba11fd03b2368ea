"""Installs each wheel that can run here in a new environment, and runs the tests on it."""

import argparse
import os
import shlex
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree

from release.targets import ROOT, WORK, ZIG_CACHE, Failure, platform_named, python_for, run


@dataclass(frozen=True)
class Machine:
    name: str
    platform: str
    uv: str  # its name there
    debian: tuple[str, ...] = ()  # the packages that emulate it
    qemu: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trial:
    machine: Machine
    python: str
    tests: list[str]

    @property
    def name(self) -> str:
        return f"{self.machine.name}-{self.python}"


LINUX = Machine("linux", "linux", "x86_64-manylinux_2_28")
WINDOWS = Machine("windows", "windows", "x86_64-pc-windows-msvc", ("wine", "wine64"))
ARM = Machine(
    "arm",
    "arm",
    "aarch64-manylinux_2_28",
    ("qemu-user", "libstdc++6-arm64-cross"),
    ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"),
)
# It stops at any instruction of the vector code that has strayed into the rest. NumPy must not
# inherit a setting that was meant for the real processor.
_OLD_PROCESSOR = ("qemu-x86_64", "-cpu", "Nehalem", "-U", "OPENBLAS_CORETYPE")
NO_AVX = Machine("no-avx", "linux", LINUX.uv, ("qemu-user",), _OLD_PROCESSOR)

# Emulators are slow, so most trials run only the tests of what is new in them.
_STORED = ["tests/released"]
_CALLS = [*_STORED, "tests/analysis/test_one_hand.py", "tests/cli/test_system.py"]
_ALL = ["tests", "--numprocesses=auto", "--dist=loadfile"]
# Dask's scheduler waits to see the coarse ticks of Windows' clock, which Wine's does not have.
_ALL_BUT_DASK = [*_ALL, "--ignore=tests/engine/test_dask.py"]

TRIALS = [
    Trial(LINUX, "3.11", _CALLS),
    Trial(LINUX, "3.12", _CALLS),
    Trial(LINUX, "3.13", _CALLS),
    Trial(LINUX, "3.14", _CALLS),
    Trial(LINUX, "3.15", _ALL),
    Trial(WINDOWS, "3.11", _ALL_BUT_DASK),
    Trial(WINDOWS, "3.12", _CALLS),  # Wine 8 cannot make an environment of a later one
    Trial(ARM, "3.11", []),
    Trial(ARM, "3.14", _STORED),
    Trial(NO_AVX, "3.12", []),
]

_PRINT_PATH = "from handrank.kernel import native; print(native.vector_path())"
_VARIABLES = {
    "UV_CACHE_DIR": str(WORK / "uv-cache"),
    "HANDRANK_CACHE_DIR": os.devnull,  # no trial may read the tables of another
    "PYTHONPYCACHEPREFIX": str(WORK / "bytecode"),
    "WINEPREFIX": str(WORK / "wine"),
    "WINEDEBUG": "-all",
    # No offers to download, no debugger, and no WMI, in which Python 3.12 meets a gap of Wine 8.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,wbemprox=",
    "LC_ALL": "C.UTF-8",  # how Wine reads the names of files
}


def call(*command: str | Path, shown: bool = True) -> list[str]:
    """Through pipes, since Python under Wine cannot use the files and terminals of Linux."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    lines = []
    with subprocess.Popen(command, cwd=ROOT, text=True, errors="replace", **streams) as process:
        process.stdin.close()
        for line in process.stdout:
            lines.append(line)
            if shown:
                print(line, end="", flush=True)
    if process.returncode:
        raise Failure(f"{'' if shown else ''.join(lines)}failed with status {process.returncode}")
    return lines


def complete_wine() -> None:
    library = WORK / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        compiler = ["python-zig", "cc", "-target", "x86_64-windows-gnu", "-O3", "-g0", "-s"]
        source = ROOT / "release/wine_random.c"
        run(*compiler, "-shared", source, "-ladvapi32", "-o", library, **ZIG_CACHE)


def new_environment(trial: Trial) -> tuple[list[str | Path], Path]:
    """The command that starts its Python, and the folder of its packages."""
    base = python_for(platform_named(trial.machine.platform), trial.python)
    folder = WORK / "environments" / trial.name
    rmtree(folder, ignore_errors=True)
    venv = ["-m", "venv", "--without-pip", folder]
    if trial.machine is WINDOWS:
        call("wine", base / "python.exe", *venv)
        complete_wine()
        return ["wine", folder / "Scripts/python.exe"], folder / "Lib/site-packages"
    python, real, qemu = folder / "bin/python", str(base / "bin/python"), trial.machine.qemu
    call(*qemu, real, *venv)
    if qemu:
        # It passes its own name on, so that the Pythons which the tests start are emulated too.
        python.unlink()
        python.write_text(f'#!/bin/sh\nexec {shlex.join(qemu)} -0 "$0" {shlex.quote(real)} "$@"\n')
        python.chmod(0o755)
    return [python], folder / f"lib/python{trial.python}/site-packages"


def packages_for(trial: Trial) -> list[str]:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = ["pip", "pytest", *settings["project"]["dependencies"]]
    if trial.tests in (_ALL, _ALL_BUT_DASK):
        packages += settings["dependency-groups"]["test"]
    if trial.machine is WINDOWS:
        packages.append("numpy<2.2")  # later ones call a function that Wine 8 lacks
    return packages


def install(trial: Trial) -> list[str | Path]:
    """Gives the command that starts the Python of a new environment, with the wheel in it."""
    run(ROOT / ".ci/need", *trial.machine.debian)
    python, site = new_environment(trial)
    run(
        *("uv", "pip", "install", "--quiet", "--target", site, "--only-binary=:all:"),
        *("--python-platform", trial.machine.uv, "--python-version", trial.python),
        *packages_for(trial),
    )
    # The platform's own pip picks the wheel, as it will for a user.
    options = ["--quiet", "--no-compile", "--only-binary=:all:", "--no-index", "--find-links=dist"]
    call(*python, "-m", "pip", "--isolated", "install", *options, "handrank")
    return python


def try_out(trial: Trial, tests: list[str], first_answers: list[str]) -> None:
    """The first trial fills `first_answers`, and the others must give the same."""
    python = install(trial)
    # A wheel on the wrong path gives the right answers, only several times more slowly.
    if call(*python, "-c", _PRINT_PATH, shown=False) != [f"{trial.machine is not NO_AVX}\n"]:
        raise Failure("the kernel takes the wrong path, or this processor has no AVX2")
    answers = call(*python, "-m", "release.answers", shown=False)
    if not first_answers:
        first_answers += answers
    if differences := set(answers) ^ set(first_answers):
        raise Failure(f"these answers differ from the first trial's:\n{''.join(differences)}")
    print(f"{len(answers)} answers are as in the first trial")
    if tests:
        call(*python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m release.platforms", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as windows or linux-3.13 (default: all)")
    parser.add_argument("--tests", nargs=argparse.REMAINDER, help="other arguments for pytest")
    options = parser.parse_args()
    names = options.names or [trial.name for trial in TRIALS]
    for name in names:
        if not any(name in (trial.name, trial.machine.name) for trial in TRIALS):
            parser.error(f"no {name}; choose from {', '.join(trial.name for trial in TRIALS)}")
    os.environ.update(_VARIABLES)
    first_answers: list[str] = []
    failed = []
    for trial in TRIALS:
        is_chosen = trial.name in names or trial.machine.name in names
        if is_chosen or trial is TRIALS[0]:
            print(f"\n=== {trial.name}", flush=True)
            try:
                try_out(trial, (options.tests or trial.tests) if is_chosen else [], first_answers)
            except Failure as failure:
                print(failure)
                failed.append(trial.name)
    if failed:
        raise SystemExit(f"\nFailed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

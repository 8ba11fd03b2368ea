"""The platforms and Pythons that get a wheel, and where each one's Python comes from."""

import os
import shutil
import subprocess
from argparse import ArgumentTypeError
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build/release"
DIST = ROOT / "dist"
ZIG_CACHE = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(WORK / "zig-cache"))


class Failure(SystemExit):
    """Unless it is caught, it ends the script with its message."""


@dataclass(frozen=True)
class Platform:
    name: str
    system: str  # as CMake calls it
    zig: str  # the compiler's target, with the oldest system that it must run on
    conda: str
    tag: str  # the end of the wheel's name


PLATFORMS = [
    Platform("linux", "Linux", "x86_64-linux-gnu.2.17", "linux-64", "manylinux2014_x86_64"),
    Platform("windows", "Windows", "x86_64-windows-gnu", "win-64", "win_amd64"),
    Platform("arm", "Linux", "aarch64-linux-gnu.2.17", "linux-aarch64", "manylinux2014_aarch64"),
    Platform("mac-arm", "Darwin", "aarch64-macos.11.0", "osx-arm64", "macosx_11_0_arm64"),
    Platform("mac-intel", "Darwin", "x86_64-macos.11.0", "osx-64", "macosx_11_0_x86_64"),
]

# Each ABI, with the oldest Python that has it. nanobind can use the stable ABI from 3.12 on.
ABIS = {"cp311": "3.11", "abi3": "3.12"}


def platform_named(name: str) -> Platform:
    for platform in PLATFORMS:
        if platform.name == name:
            return platform
    raise ArgumentTypeError(f"choose from {', '.join(platform.name for platform in PLATFORMS)}")


def run(*command: str | Path, **variables: str) -> None:
    """Runs a tool, with more variables in its environment. If it fails, so does the script."""
    if status := subprocess.call(command, env=os.environ | variables):
        raise Failure(f"{' '.join(map(str, command))}\nfailed with status {status}")


def python_for(platform: Platform, version: str) -> Path:
    """The folder of conda-forge's Python for that platform, which is fetched once."""
    folder = WORK / "pythons" / f"{platform.conda}-{version}"
    if not any(folder.glob("conda-meta/python-3*.json")):
        if not shutil.which("micromamba"):
            raise Failure("micromamba is needed, to fetch each platform's Python")
        run(
            *("micromamba", "create", "--quiet", "--yes", "--no-pyc", "--prefix", folder),
            *("--override-channels", "--channel", "conda-forge", "--platform", platform.conda),
            f"python={version}",
            MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY="false",
            MAMBA_ROOT_PREFIX=str(WORK / "mamba"),
            # It cannot see the version of a system that is not this one.
            CONDA_OVERRIDE_GLIBC="2.28",
            CONDA_OVERRIDE_OSX="11.0",
        )
    return folder

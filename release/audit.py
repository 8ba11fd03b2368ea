"""Checks that a wheel needs nothing but Python and the system that its name promises."""

import json
import subprocess
from pathlib import Path

import lief

from release.targets import Failure, Platform, run

_WINDOWS_LIBRARIES = ("python3", "kernel32.", "ntdll.", "api-ms-win-")
_OLDEST_MACOS = [11, 0, 0]
_LIBSYSTEM = 1  # libraries count from 1, and it must be the only one


def audit(wheel: Path, module: Path, platform: Platform) -> None:
    if "-abi3-" in wheel.name:
        run("abi3audit", "--strict", wheel)
    if platform.system == "Linux":
        faults = _linux_faults(wheel)
    elif platform.system == "Windows":
        faults = _windows_faults(module)
    else:
        faults = _macos_faults(module)
    if faults:
        wheel.unlink()
        raise Failure(f"{wheel.name} needs {', '.join(faults)}")


def _linux_faults(wheel: Path) -> list[str]:
    report = json.loads(subprocess.check_output(["auditwheel", "show", "--json", wheel]))
    tag = report["overall_tag"]
    return [] if tag.startswith("manylinux_2_17_") else [tag]


def _windows_faults(module: Path) -> list[str]:
    binary = lief.PE.parse(module)  # its parts live only as long as it does
    libraries = [library.name for library in binary.imports]
    return [name for name in libraries if not name.lower().startswith(_WINDOWS_LIBRARIES)]


def _macos_faults(module: Path) -> list[str]:
    whole = lief.MachO.parse(module)
    binary = whole.at(0)
    libraries = [load.name for load in binary.libraries if load.command != load.TYPE.ID_DYLIB]
    faults = [name for name in libraries if not name.startswith("/usr/lib/libSystem.")]
    if binary.build_version.minos != _OLDEST_MACOS:
        faults.append(f"macOS {binary.build_version.minos}")
    if binary.header.cpu_type == binary.header.CPU_TYPE.ARM64 and not binary.has_code_signature:
        faults.append("a signature")
    # The linker lets any missing name pass, as one that Python will bring.
    unresolved = [s.name for s in binary.imported_symbols if s.library_ordinal != _LIBSYSTEM]
    return faults + [name for name in unresolved if not name.lstrip("_").startswith("Py")]

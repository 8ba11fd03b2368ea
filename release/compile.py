"""Compiles the module for one platform, with Zig's Clang. Only what changed is compiled again."""

import shlex
import shutil
from pathlib import Path

import nanobind
import ziglang

from release.targets import ABIS, ROOT, WORK, ZIG_CACHE, Platform, python_for, run

_QUIET = ["--log-level=WARNING", "-Wno-unused-cli"]


def compile_modules(platform: Platform) -> dict[str, Path]:
    """The module for each ABI."""
    folder = WORK / platform.name
    settings = _toolchain(platform, folder) | _pythons(platform)
    settings |= {
        "CMAKE_BUILD_TYPE": "Release",
        "HANDRANK_WHEELS": "ON",
        "NANOBIND": Path(nanobind.include_dir()).parent,
    }
    options = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *_QUIET, *options, **ZIG_CACHE)
    run("cmake", "--build", folder, **ZIG_CACHE)
    return {abi: folder / f"{abi}.module" for abi in ABIS}


def _toolchain(platform: Platform, folder: Path) -> dict[str, object]:
    # CMake wants each tool to be a program of its own, and Zig has them all in one.
    zig = shlex.quote(str(Path(ziglang.__file__).with_name("zig")))
    tools = {"c++": f"c++ -target {platform.zig} -g0", "ar": "ar", "ranlib": "ranlib"}
    folder.mkdir(parents=True, exist_ok=True)
    for name, arguments in tools.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {zig} {arguments} "$@"\n')
        (folder / name).chmod(0o755)
    return {
        "CMAKE_SYSTEM_NAME": platform.system,
        "CMAKE_CXX_COMPILER": folder / "c++",
        "CMAKE_AR": folder / "ar",
        "CMAKE_RANLIB": folder / "ranlib",
        "CMAKE_INSTALL_NAME_TOOL": shutil.which("false"),  # asked for on macOS, but never run
        "CMAKE_LINK_DEPENDS_USE_LINKER": "OFF",  # Zig's linker lacks the option
        # To link a trial program, Zig would first compile a C++ library that nothing else uses.
        "CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS": "-c",
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    }


def _pythons(platform: Platform) -> dict[str, object]:
    settings: dict[str, object] = {"ABIS": ";".join(ABIS)}
    for abi, version in ABIS.items():
        python = python_for(platform, version)
        settings[f"{abi}_HEADERS"] = next(python.glob("include/**/Python.h")).parent
        if abi == "abi3":
            major, minor = map(int, version.split("."))
            settings[f"{abi}_DEFINITIONS"] = f"Py_LIMITED_API=0x{major:02X}{minor:02X}0000"
        if platform.system == "Windows":
            number = "3" if abi == "abi3" else version.replace(".", "")
            settings[f"{abi}_LIBRARY"] = python / f"libs/python{number}.lib"
    return settings

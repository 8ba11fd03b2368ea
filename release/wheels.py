"""Builds the source package and the wheels in dist/, and checks each wheel."""

import argparse
import shutil
import subprocess
import tempfile
from contextlib import chdir
from pathlib import Path

from scikit_build_core.build import build_sdist, build_wheel

from release.audit import audit
from release.compile import compile_modules
from release.licences import linked_licences
from release.targets import ABIS, DIST, PLATFORMS, ROOT, WORK, Platform, platform_named, run


def package_sources(folder: Path) -> Path:
    """Writes the source package, and gives a folder with all of a wheel but its module."""
    # From a copy of Git's files: the back end would search build/, where Wine links to the root.
    for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / "source" / name)
    with chdir(folder / "source"):
        build_sdist(str(DIST))
        name = build_wheel(str(folder), {"wheel.cmake": "false"})
    shutil.unpack_archive(folder / name, folder / "files", "zip")
    [licences] = (folder / "files").glob("*.dist-info/licenses")
    for library, text in linked_licences().items():
        (licences / f"{library}.txt").write_text(text, "utf-8")
    return folder / "files"


def pack(files: Path, platform: Platform, abi: str, module: Path) -> Path:
    tag = f"cp{ABIS[abi].replace('.', '')}-{abi}-{platform.tag}"
    for old in DIST.glob(f"*-{tag}.whl"):
        old.unlink()
    [record] = files.glob("*.dist-info/WHEEL")
    record.write_text(
        f"Wheel-Version: 1.0\nGenerator: release.wheels\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    ending = ".pyd" if platform.system == "Windows" else ".abi3.so" if abi == "abi3" else ".so"
    added = files / f"handrank/kernel/_native{ending}"
    shutil.copy(module, added)
    run("wheel", "pack", "--dest-dir", DIST, files)
    added.unlink()
    [wheel] = DIST.glob(f"*-{tag}.whl")
    return wheel


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m release.wheels", description=__doc__)
    parser.add_argument("platforms", nargs="*", type=platform_named, default=PLATFORMS)
    platforms = parser.parse_args().platforms
    for folder in (DIST, WORK):
        folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        files = package_sources(Path(folder))
        for platform in platforms:
            for abi, module in compile_modules(platform).items():
                audit(pack(files, platform, abi, module), module, platform)


if __name__ == "__main__":
    main()

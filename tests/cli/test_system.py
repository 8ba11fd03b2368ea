"""What differs between systems: the installed command, names, wildcards, workers and the cache."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support_cli import BEST, COMMAND, ROOT, WORST

NAME = "Zoë 牌 ♠"
DEAL = f"{WORST} {BEST}\r\n"
LOG = (ROOT / "examples/pokerstars.txt").read_bytes()
COPIES = 65  # in each of two files: together they are worth a second process


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / NAME).mkdir()
    monkeypatch.chdir(tmp_path / NAME)
    return tmp_path / NAME


def handrank(*arguments, stdin="", command=COMMAND):
    done = subprocess.run([*command, *arguments], input=stdin.encode(), capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_installed_command_reads_and_writes_utf_8_in_pipes():
    installed = shutil.which("handrank", path=sysconfig.get_path("scripts"))
    deal = "4♠ 5♠ 6♠ 7♠ 8♠ K♠ K♣ K♥ 2♠ 3♦\r\n"
    assert handrank("winners", stdin=deal, command=[installed]) == (0, "4♠ 5♠ 6♠ 7♠ 8♠\n", "")


def test_wildcards_find_files_of_any_name_and_messages_spell_them(folder):
    (folder / f"{NAME} 2.txt").write_bytes(DEAL.encode())
    (folder / f"{NAME} 10.txt").write_bytes(f"{DEAL}Ah Zz\r\n".encode())
    status, out, err = handrank("winners", "*.txt")
    assert (status, out.count(BEST)) == (1, 2)
    assert err.startswith(f"{NAME} 10.txt:2:")


def test_workers_read_logs_of_any_name_as_one_process_does(folder):
    for part in range(2):
        copies = (LOG.replace(b"Hand #", b"Hand #%d%03d" % (part + 1, n)) for n in range(COPIES))
        (folder / f"{NAME} {part}.txt").write_bytes(b"\n\n".join(copies))
    alone, shared = (handrank("luck", "*.txt", "--format=json", f"--threads={n}") for n in (1, 2))
    assert alone == shared
    assert alone[0] == 0
    assert json.loads(alone[1].splitlines()[0])


def test_tables_are_kept_in_the_users_cache_folder_and_read_again(folder, monkeypatch):
    for name in ("HANDRANK_CACHE_DIR", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LOCALAPPDATA" if sys.platform == "win32" else "HOME", str(folder))
    (folder / f"{NAME}.toml").write_bytes(f'extends = "three-card"\r\nname = "{NAME}"\r\n'.encode())
    written = []
    for _ in range(2):
        answer = handrank("winners", "-g", f"{NAME}.toml", stdin="2c 3d 9h As Ad 4c")
        assert answer == (0, "As Ad 4c\n", "")
        written.append({path: os.stat(path).st_mtime_ns for path in folder.rglob("*.tables")})
    assert written[0] == written[1] != {}

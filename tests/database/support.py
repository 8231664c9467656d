"""Shared by the storage tests: tiny writes, snapshots of a folder, and real child processes."""

import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import insert, select

from database.errors import StorageError
from database.file import CampaignFile
from database.tables import Setting

ROOT = Path(__file__).parents[2]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")
unmoved_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a program hold a file")

# Without pytest, which would double the time that each child takes to start.
_PRELUDE = """
import os, signal, sys
from pathlib import Path
from database.errors import StorageError
from database.file import CampaignFile
path = Path(sys.argv[1])
def put(file, key, body="x"):
    with file.write() as connection:
        connection.exec_driver_sql("INSERT INTO setting VALUES (?, ?)", (key, body))
def attempt(action, *arguments):
    try:
        action(*arguments)
        print("ok")
    except StorageError as error:
        print(error.cause)
def die(*_):
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))  # on Windows, TerminateProcess
"""


def put(file, key, body="x"):
    with file.write() as connection:
        connection.execute(insert(Setting), {"key": key, "body": body})


def keys(file):
    with file.read() as connection:
        return set(connection.scalars(select(Setting.key)))


def keys_at(path):
    with CampaignFile.open(path, writer=False) as file:
        return keys(file)


def campaign(path, *names, body="x"):
    CampaignFile.create(path, dict.fromkeys(names, body)).close()
    return path


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@contextmanager
def fails(cause):
    with pytest.raises(StorageError) as caught:
        yield
    assert caught.value.cause == cause


@contextmanager
def commit_refused(file):
    """Another program is reading, so a write gets as far as its commit, and fails there at once."""
    with file.reading() as link:
        link.execute("PRAGMA busy_timeout=0").fetchall()
    with closing(sqlite3.connect(file.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM setting").fetchall()
        yield


def start(code, path):
    command = [sys.executable, "-u", "-c", _PRELUDE + textwrap.dedent(code), str(path)]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def run(code, path):
    """The words that the child printed."""
    return start(code, path).communicate()[0].split()


def leave_hot_journal(path):
    """Kills a process whose unfinished transaction has already reached the file."""
    before = path.read_bytes()
    code = """
        with CampaignFile.open(path).write() as connection:
            connection.exec_driver_sql("PRAGMA cache_size=1")
            connection.exec_driver_sql("DELETE FROM setting")
            for number in range(50):
                connection.exec_driver_sql("INSERT INTO setting VALUES (?, ?)", (number, "x" * 9000))
            die()
    """
    run(code, path)
    assert Path(f"{path}-journal").exists()
    assert path.read_bytes() != before

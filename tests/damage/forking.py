"""Runs a command as `command.run` does, in a fork of a process that has done the imports.

Most commands take less time than those.
"""

import multiprocessing
import os
import sys
from contextlib import chdir
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from tests.damage import command
from tui.cli import COMMANDS

PRELOADED = [__name__, "PIL.Image", "oni.translation.drafting"]
PRELOADED += [f"tui.cli.{name}" for name in COMMANDS]


def _child(words, messages):
    with open(os.devnull, "w") as out, open(messages, "w") as err:
        os.dup2(out.fileno(), sys.stdout.fileno())
        os.dup2(err.fileno(), sys.stderr.fileno())
    sys.argv[1:] = words
    exec(command.CAPPED)


def run(line, **paths):
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return command.run(line, **paths)
    context, words = multiprocessing.get_context("forkserver"), command.words_of(line, **paths)
    context.set_forkserver_preload([*PRELOADED, "pytest"])  # a child imports the main script
    with TemporaryDirectory() as folder, chdir(command.ROOT):  # from where the server imports
        messages = Path(folder, "messages")
        (process := context.Process(target=_child, args=(words, messages))).start()
        process.join(command.SECONDS)
        if process.is_alive():
            process.kill()
            raise TimeoutError(line)
        return CompletedProcess(words, process.exitcode, stderr=messages.read_text("utf-8"))

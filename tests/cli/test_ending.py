"""Ctrl-C, a closed pipe and a full disk. A process that fails to end runs into the timeout."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from processes import SIXSIDES

PROGRAM = """
import hashlib, os, signal, sys, threading, time
from pathlib import Path
from sixsides.cli.ending import run_to_the_end
from sixsides.runtime.files import write_atomically
ctrl_c = lambda: os.kill(os.getpid(), signal.SIGINT)
run_to_the_end(lambda: exec(sys.argv[1], globals()))
"""


def start(*command, **options):
    def listen():  # The test runner may have been told to ignore it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
    return subprocess.Popen(command, text=True, preexec_fn=listen, **pipes)


def interrupted(code, **options):
    """What the code printed. It must have ended by the signal, with no traceback."""
    process = start(sys.executable, "-c", PROGRAM, dedent(code), **options)
    said, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (-signal.SIGINT, "")
    return said


def test_an_interrupt_that_is_swallowed_comes_again():
    code = """
        class Swallower:
            def __del__(self):
                ctrl_c()
                time.sleep(1)
        try:
            Swallower()
            while True:
                pass
        finally:
            ctrl_c()
            print("tidied up")
    """
    assert interrupted(code) == "tidied up\n"


def test_a_long_call_into_a_library_is_not_waited_for():
    code = """
        threading.Timer(0.05, ctrl_c).start()
        hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
    """
    assert interrupted(code) == ""


def test_a_file_that_another_thread_is_writing_is_finished(tmp_path):
    code = """
        os.fsync = lambda _: (ctrl_c(), time.sleep(0.2))
        threading.Thread(target=write_atomically, args=(Path("a"), b"whole"), daemon=True).start()
        time.sleep(600)
    """
    interrupted(code, cwd=tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "whole"}


def test_ctrl_c_ends_an_engine_that_is_thinking_on_two_threads():
    engine = start(*SIXSIDES, "gtp", "--seconds", "600", "--threads", "2")
    print("name\ngenmove black", file=engine.stdin, flush=True)
    assert engine.stdout.readline() == "= Sixsides\n"
    engine.send_signal(signal.SIGINT)
    _, complaints = engine.communicate(timeout=60)
    assert engine.returncode == -signal.SIGINT
    assert "Traceback" not in complaints


def test_a_closed_pipe_is_no_news():
    reading, writing = os.pipe()
    os.close(reading)
    process = start(*SIXSIDES, "convert", "a1", stdout=writing)
    os.close(writing)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_once():
    with Path("/dev/full").open("w") as full:
        process = start(*SIXSIDES, "convert", "a1", stdout=full)
    assert process.communicate(timeout=60)[1] == "sixsides: No space left on device\n"
    assert process.returncode == 1

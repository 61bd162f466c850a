import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import dramaturg
import pytest
from dramaturg import Report

FERRY = str(Path(__file__).parents[2] / "tests/ferry.drama")
EXAMPLE = Path(__file__).parents[1] / "examples/dask_rehearsal.py"
WORLD = dramaturg.load(FERRY)


def counts(report):
    return {**report.to_dict(), "seconds": None}


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=120).stdout


def test_the_report_is_the_command_lines():
    options = ["--runs=20", "--seed=5", "--player=random", "--minutes=30", "--format=json"]
    theirs = json.loads(output(os.environ["DRAMATURG"], "rehearse", FERRY, *options))
    ours = dramaturg.rehearse(WORLD, 20, seed=5, player="random", minutes=30)
    assert (ours.runs, ours.events, ours.endings) == (20, theirs["events"], theirs["endings"])
    # Only the command line quotes the source.
    both = [report.to_dict()["options"] for report in (ours, Report.from_json(json.dumps(theirs)))]
    first, second = ([{**option, "line": option["line"]["line"]} for option in options] for options in both)
    assert first == second


def test_parts_pickle_and_merge_into_the_whole():
    first = dramaturg.rehearse(WORLD, 7)
    second = dramaturg.rehearse(pickle.loads(pickle.dumps(WORLD)), 13, seed=8, jobs=1)
    merged = pickle.loads(pickle.dumps(second)).merge(first)
    assert counts(merged) == counts(dramaturg.rehearse(WORLD, 20))


def test_bad_requests_raise():
    with pytest.raises(dramaturg.InvalidError):
        dramaturg.rehearse(WORLD, 0)
    with pytest.raises(ValueError, match="`random`"):
        dramaturg.rehearse(WORLD, player="human")
    with pytest.raises(dramaturg.InvalidError, match="cannot be merged"):
        dramaturg.rehearse(WORLD, 2).merge(dramaturg.rehearse(WORLD, 2, seed=2))
    with pytest.raises(dramaturg.UnreadableError):
        Report.from_json("[]")


def test_another_thread_runs_meanwhile_and_can_interrupt():
    # A shell starts its background jobs deaf to this signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the GIL, and nothing else would end this rehearsal.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        dramaturg.rehearse(WORLD, 10**12, jobs=1)


def test_dask_workers_give_the_same_report():
    spread = output(sys.executable, EXAMPLE, FERRY, "--runs=600")
    whole = str(dramaturg.rehearse(WORLD, 600))
    assert "600 stories" in spread
    # The first line has the time taken.
    assert spread.strip().splitlines()[1:] == whole.strip().splitlines()[1:]

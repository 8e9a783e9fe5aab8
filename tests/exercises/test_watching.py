"""A function that never ends, prints, or tries to exit does no harm to the notebook."""

import builtins
import json
import sys
from dataclasses import asdict
from functools import partial
from types import SimpleNamespace

import pytest

import labtools as lt
from labtools.course.exercises import watch
from labtools.course.exercises.trial import try_answer
from labtools.course.grading.events import read_report

ENDLESS = [
    "i = total = 0\nwhile i < len(a):\n    total += (a[i] - b[i]) ** 2",
    "while True: pass",
    "while True:\n    print(a)",
    "while True:\n    try:\n        a = a + 0\n    except:\n        pass",
    "gaps = list(a - b)\nfor gap in gaps:\n    gaps.append(gap)",
    "try:\n    while True:\n        a = a + 0\nexcept:\n    return math.dist(a, b)",
    "while True:\n    try:\n        while True: a = a + 0\n    except:\n        pass",
    "def spin():\n    while True: pass\nwhile True:\n    try: spin()\n    except: continue",
    "import itertools\nreturn sum(x for x in itertools.cycle(a))",
]


@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped_by_counting_steps(distance, monkeypatch, capsys, body):
    monkeypatch.setattr(watch, "MOST_STEPS", 20_000)
    monkeypatch.setattr(watch, "MOST_SECONDS", float("inf"))
    assert "going round a loop" in distance(body).message
    assert capsys.readouterr().out == ""


def test_an_endless_loop_is_run_once_and_within_the_real_limit():
    turns = []

    def distance(a, b):
        while True:
            turns.append(None)

    assert "going round a loop" in lt.check("distance", distance).message
    assert 100_000 < len(turns) <= 1_000_000


@pytest.mark.parametrize("start, each_turn, passed", [(0, 0.4, True), (0, 1, False), (60, 0, True)])
def test_the_clock_allows_a_loop_five_seconds_from_its_first_turn(
    monkeypatch, start, each_turn, passed
):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(watch, "time", clock)

    def slow(a, b):
        clock.now += start
        for _ in range(10):
            clock.now += each_turn
        return sum((a - b) ** 2) ** 0.5

    result = lt.check("distance", slow)
    assert result.passed == passed and ("going round a loop" in result.message) != passed


def test_the_grader_accepts_a_report_that_an_endless_loop_cut_short(monkeypatch):
    monkeypatch.setattr(watch, "MOST_STEPS", 100)

    def count_down(n):
        while n != 0:
            n -= 2

    report = try_answer(count_down, [(4,), (3,), (2,)], ())
    assert [outcome.endless for outcome in report.outcomes] == [False, True]
    assert read_report(json.dumps([asdict(report)]).encode(), cases=3) == report


def test_calls_into_a_library_count_as_steps(distance, monkeypatch):
    monkeypatch.setattr(watch, "MOST_STEPS", 100)
    body = "for turn in range(10):\n    {}\nreturn math.dist(a, b)"
    assert distance(body.format("pass")).passed
    assert not distance(body.format("np.std(a), np.std(b), np.median(a)")).passed


def test_code_with_no_loop_is_never_called_endless(distance, monkeypatch):
    monkeypatch.setattr(watch, "MOST_STEPS", 0)
    assert distance("gaps = a - b\nreturn math.hypot(*gaps)").passed


def test_an_error_with_a_name_like_the_check_s_own_is_an_ordinary_error(distance):
    body = "class EndlessLoopError(Exception): pass\nraise EndlessLoopError(a, b)"
    assert distance(body).mistake == "error"


@pytest.mark.parametrize(
    "noise", ["print(a)", "import sys\nsys.stderr.write('here')", "np.log(a - a)"]
)
def test_printing_and_warnings_are_hidden_and_do_no_harm(distance, capsys, recwarn, noise):
    assert distance(f"{noise}\nreturn math.dist(a, b)").passed
    assert capsys.readouterr() == ("", "") and not recwarn


def test_exit_does_not_shut_down_the_notebook():
    shutdowns = []
    kernel = {"shutdowns": shutdowns}
    exec(compile("def ask_exit(): shutdowns.append(1)", "site-packages/shell.py", "exec"), kernel)
    assert "calls `exit`" in lt.check("distance", lambda a, b: kernel["ask_exit"]()).message
    assert not shutdowns


@pytest.mark.parametrize(
    "body",
    ["return math.dist(a, b)", "return 1 / 0", "input()", "return distance(a, b)", *ENDLESS[-3:]],
)
def test_a_check_leaves_python_as_it_was(distance, monkeypatch, request, body):
    monkeypatch.setattr(watch, "MOST_STEPS", 20_000)

    def state():
        return sys.gettrace(), sys.stdout, sys.stderr, builtins.input

    monkeypatch.setattr(builtins, "input", lambda: "the notebook's own")
    request.addfinalizer(partial(sys.settrace, sys.gettrace()))
    sys.settrace(sys.gettrace() or (lambda *_: None))  # as under a debugger
    before = state()
    distance(body)
    assert state() == before


def test_ctrl_c_still_interrupts(distance):
    with pytest.raises(KeyboardInterrupt):
        distance("raise KeyboardInterrupt")


def test_a_function_that_spoils_its_input_does_not_spoil_the_next_check(distance):
    distance("a[:] = 99\nreturn 0")
    assert "For [0, 0] and [3, 4]" in distance("return sum((a - b) ** 2)").message

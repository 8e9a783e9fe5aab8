"""What `check` does for every exercise, tried mostly on `distance`."""

import builtins
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

import labtools as lt
from labtools.course.exercises import checking, watch
from labtools.course.exercises.catalog import find_exercise
from labtools.course.exercises.plain import plain, shown
from labtools.tables.table import Table


@pytest.fixture
def distance(typed):
    """distance(body) checks a function with that body, in a notebook that has a few variables."""
    notebook = {"p": np.array([0, 0]), "q": np.array([3, 4]), "total": 0, "names": ["x", "y"]}

    def check_body(body):
        source = "def distance(a, b):\n    " + body.replace("\n", "\n    ")
        return typed("distance", source, **notebook)

    return check_body


SLIPS = [
    ("return ...", "Not answered yet"),
    ("...", "Not answered yet"),
    ('"""The distance."""\npass', "Not answered yet"),
    ("squares = ...\nreturn np.sqrt(sum(squares))", "Not answered yet"),
    ("print(math.dist(a, b))", "does not return it"),
    ("return print(math.dist(a, b))", "does not return it"),
    ("answer = math.dist(a, b)", "returns nothing"),
    ("return math.dist(p, q)", "never uses `a` and `b`. It reads `p` and `q`"),
    ("return math.dist(a, q)", "never uses `b`. It reads `q`"),
    ("a = p\nb = q\nreturn math.dist(a, b)", "reads `p` and `q` from outside"),
    ("global total\ntotal += sum((a - b) ** 2)\nreturn total ** 0.5", "reads `total`"),
    ("return 5", "the same for every input"),
    ("if len(a) == 2:\n    return math.dist(a, b)", "never reaches a `return`"),
    ("return Table().with_column('a', a - b).where('a', are.above(0))", "from datascience import"),
    ("return [value.item for value in a - b]", "never called"),
    ("for x, y in zip(a, b):\n    return abs(x - y)", "inside the loop"),
    ("a -= b\nreturn np.sqrt(sum(a ** 2))", "changes what it was given"),
    ("return round(math.dist(a, b), 1)", "rounded"),
    ("return -math.dist(a, b)", "sign is reversed"),
    ("return 100 * math.dist(a, b)", "100 times too large"),
    ("return [math.dist(a, b)]", "inside an array or list"),
    ("return str(math.dist(a, b))", "it is text"),
    ("return distance(a, b)", "calls itself"),
    ("return float(input('How far?'))", "calls `input`"),
    ("raise SystemExit", "stop Python"),
    ("return sqrt(sum((a - b) ** 2))", "`np.sqrt`"),
    ("return math.dist(pt1, pt2)", "never uses `a` and `b`"),
    ("return math.sqrt((a - b) ** 2)", "wants one number"),
    ("return math.sqrt(sum(a - b))", "negative number"),
    ("for x, y in zip(a, b):\n    total += (x - y) ** 2\nreturn total", "`total` a starting value"),
    ("return np.sqrt(((a - b) ** 2).sum)", "not called"),
    ("return ((a - b) ** 2).sum ** 0.5", "not called"),
    ("return np.sqrt[sum((a - b) ** 2)]", "not square brackets"),
    ("return np.sqrt(sum[(a - b) ** 2])", "not square brackets"),
    ("return np.sqrt(sum((a - b)(a - b)))", "Is a `*` missing?"),
    ("return np.sqrt(sum((list(a) - list(b)) ** 2))", "needs an array"),
    ("squares = np.array([])\nsquares.append(a - b)", "Lists have `.append`"),
    ("squares = [].append((a - b) ** 2)\nreturn sum(squares)", "`None`"),
    ("if a == b:\n    return 0\nreturn math.dist(a, b)", "array of True and False"),
    ("return sum((a[i] - b[i]) ** 2 for i in range(3)) ** 0.5", "Positions run from 0"),
    ("a /= 2\nreturn 2 * math.dist(a, b / 2)", "Make a new array"),
]


@pytest.mark.parametrize("body, advice", SLIPS)
def test_a_slip_gets_its_advice(distance, body, advice):
    result = distance(body)
    assert not result.passed and advice in result.message


def test_an_unknown_mistake_shows_an_input_and_both_results(distance):
    assert distance("return max(abs(a - b)) + 2").message == (
        "Not yet. For [0, 0] and [3, 4], your function gives 6.\nIt should give 5."
    )


def test_an_error_shows_the_student_s_line(distance):
    message = distance("gaps = a - b\nreturn gaps.length").message
    assert "return gaps.length\n    AttributeError" in message


def test_a_list_of_labels_from_the_lab_is_not_blamed(distance):
    assert "names" not in distance("return len(names) * math.dist(a, b)").message


def test_a_finished_loop_is_not_blamed(distance):
    body = "for x, y in zip(a, b):\n    if x > y:\n        return x\nreturn 0"
    assert "loop" not in distance(body).message


@pytest.mark.parametrize("use", ["squares(a, b)", "squares(a, b) ** 0.5"])
def test_an_unfinished_helper_is_pointed_out(typed, use):
    source = f"def squares(a, b):\n    return ...\ndef distance(a, b):\n    return {use}"
    assert "earlier exercise unfinished" in typed("distance", source).message


def test_calling_the_function_in_place_of_passing_it():
    assert "Leave out the parentheses" in lt.check("distance", np.float64(5)).message


def test_the_wrong_number_of_arguments():
    assert "`def distance(a, b):`" in lt.check("distance", lambda x1, y1, x2, y2: 0).message


ENDLESS = [
    "i = total = 0\nwhile i < len(a):\n    total += (a[i] - b[i]) ** 2",
    "while True: pass",
    "while True:\n    print(a)",
    "while True:\n    try:\n        a = a + 0\n    except:\n        pass",
    "gaps = list(a - b)\nfor gap in gaps:\n    gaps.append(gap)",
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


def test_a_loop_of_slow_steps_is_stopped_by_the_clock(distance, monkeypatch):
    monkeypatch.setattr(watch, "MOST_SECONDS", 0.02)
    assert (
        "going round a loop" in distance("import time\nwhile True:\n    time.sleep(0.01)").message
    )


def test_a_check_leaves_python_as_it_was(distance):
    def state():
        return sys.gettrace(), sys.stdout, sys.stderr, builtins.input

    before = state()
    for body in ["return math.dist(a, b)", "return 1 / 0", "input()", "return distance(a, b)"]:
        distance(body)
        assert state() == before


def test_ctrl_c_still_interrupts(distance):
    with pytest.raises(KeyboardInterrupt):
        distance("raise KeyboardInterrupt")


def test_a_function_that_spoils_its_input_does_not_spoil_the_next_check(distance):
    distance("a[:] = 99\nreturn 0")
    assert "For [0, 0] and [3, 4]" in distance("return sum((a - b) ** 2)").message


class Unreadable(list):
    def __iter__(self):
        raise RuntimeError


ODD = [None, "", "\ud800", b"8", 1j, 10**400, np.nan, [], [[1], 2], {}, {1}, object(), Table, np]
ODD += [Table(), Table(["x"]), np.zeros((1000, 1000)), np.zeros((0, 2)), Unreadable([1])]


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_no_answer_makes_it_raise(odd):
    results = [lt.check(name, odd) for name in ["bill_gaps", "nearest_bills", "longer_route"]]
    results += [lt.check("distance", odd), lt.check("distance", lambda a, b: odd)]
    for result in results:
        assert not result.passed and len(result.message) < 1000
        assert repr(result).encode() and result._repr_html_().encode()


def test_a_value_is_never_shown(exercise):
    if exercise.wants_function or exercise.choices:
        return
    right = plain(exercise())
    wrong = [mistake.code() for mistake in exercise.mistakes] + [-12345.678, "words", [], Table()]
    digits = [f"{right:.4g}", f"{right:.6g}"] if isinstance(right, float) else []
    secrets = [text for text in [shown(right), *digits] if len(text) > 3]
    for answer in wrong:
        message = lt.check(exercise.name, answer).message
        assert not [secret for secret in secrets if secret in message]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_html_in_an_answer_stays_text(distance):
    markup = "<img src=x> &amp; $x$"
    table = Table().with_columns(markup, [markup, markup])
    for result in [
        lt.check("bill_voters", markup),
        lt.check("nearest_bills", table),
        distance(f"return {markup!r}"),
        distance(f"raise ValueError({markup!r})"),
    ]:
        page = Page(result._repr_html_())
        assert page.tags <= {"div", "strong", "code", "pre", "br"} and markup in page.text


def test_an_unknown_name_raises_and_suggests_one():
    with pytest.raises(ValueError, match="Did you mean 'distance'"):
        lt.check("distanse", 5)
    with pytest.raises(TypeError, match="name comes first"):
        lt.check(len, "distance")


def test_progress_keeps_a_pass(distance, monkeypatch):
    monkeypatch.setattr(checking, "_passed", {})
    distance("return 5")
    assert lt.progress().done == [] and "distance" in lt.progress().left
    distance("return math.dist(a, b)")
    distance("return 5")
    progress = lt.progress("01-distance")
    assert progress.done == ["distance"] and "distance" not in progress.left
    assert repr(progress).startswith(f"1 of {len(progress.left) + 1} exercises done")


@pytest.mark.parametrize(
    "name, typed_value, advice",
    [
        ("longer_route", lambda right: str(right), "Leave out the quotes"),
        ("distances_a_year", lambda right: divmod(int(right), 1000), "commas"),
        ("junkyard_precision", lambda right: round(100 * right, 1), "percentage"),
        ("thirty_accuracy", lambda right: 1.0, "Read the question again"),
    ],
)
def test_a_slip_in_typing_a_value(name, typed_value, advice):
    result = lt.check(name, typed_value(find_exercise(name)()))
    assert not result.passed and advice in result.message


def test_capitals_count_from_a_function_but_not_in_a_value():
    origins = [name.lower() for name in find_exercise("surely_lighter")()]
    assert lt.check("surely_lighter", origins).passed
    result = lt.check("majority", lambda labels: find_exercise("majority")(labels).swapcase())
    assert "capitals" in result.message


def test_a_labs_own_label_is_not_blamed_for_a_forgotten_argument(typed):
    source = "def distance(a, b):\n    return len(target) * a[0]"
    assert "target" not in typed("distance", source, target="Sex").message


def test_tables_in_a_list_are_named_and_not_drawn():
    table = Table().with_column("x", [1, 2])
    assert shown(plain((table, table))) == "[a Table, a Table]"

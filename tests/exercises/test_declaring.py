"""What each way of declaring an exercise means for an answer, as docs/authoring.md gives it."""

import pytest

from labtools.course.exercises.declare import Lab
from labtools.course.exercises.judge import Judge
from labtools.course.exercises.trial import try_answer


def verdict(exercise, answer):
    judge = Judge(exercise)
    return judge.verdict(try_answer(answer, judge.cases, exercise.replaces))


def a_number(rng):
    return (rng.uniform(1, 9),)


def either_side(x):
    return [x - 1, x + 1]


def ends():
    return [10.0, 20.0]


@pytest.mark.parametrize(
    "options, near, backward",
    [({}, False, False), ({"within": 0.5}, True, False), ({"any_order": True}, False, True)],
)
def test_an_answer_is_exact_and_in_order_unless_declared_otherwise(options, near, backward):
    lab = Lab("example")
    function, value = lab.function(a_number, **options)(either_side), lab.value(**options)(ends)
    assert lab.exercises == {"either_side": function, "ends": value}
    assert verdict(function, either_side).passed and verdict(value, ends()).passed
    assert verdict(function, lambda x: either_side(x + 0.4)).passed == near
    assert verdict(value, [10.4, 20]).passed == near
    assert verdict(function, lambda x: either_side(x)[::-1]).passed == backward
    assert verdict(value, [20, 10]).passed == backward


def test_examples_come_first_and_the_grader_adds_five_inputs_to_the_check_s():
    exercise = Lab("example").function(a_number, examples=[(3,)])(either_side)
    seen, graded, regraded = (Judge(exercise, seed).cases for seed in (None, 1, 2))
    assert seen[0] == (3,) and len(seen) == 6
    assert graded[:6] == regraded[:6] == seen and len({*graded, *regraded}) == 16


def test_a_labtools_function_of_the_same_name_is_always_replaced():
    def slope(x):
        return x

    declare = Lab("example").function(a_number, replaces=["fit"])
    assert declare(slope).replaces == ["fit", "slope"] and declare(either_side).replaces == ["fit"]


def test_a_name_cannot_be_declared_twice():
    lab = Lab("example")
    lab.value()(ends)
    with pytest.raises(ValueError, match="example declares 'ends' twice"):
        lab.value()(ends)


@pytest.mark.parametrize(
    "answer, mistake, words",
    [
        (2, "", "Correct."),
        (1, "chose_1", "Not yet. Too few."),
        ("all", "chose_all", "Not yet. Too many."),
        (7, "other", "Not yet. Answer with one of these: `1`, `2`, `'all'`."),
    ],
)
def test_a_choice(answer, mistake, words):
    exercise = Lab("example").choice("best_k", 2, {"all": "Too many.", 1: "Too few."})
    result = verdict(exercise, answer)
    assert (result.name, result.mistake, result.message) == ("best_k", mistake, words)


@pytest.mark.parametrize(
    "answer, mistake",
    [
        (lambda x: [x, x], "stays_put"),
        (lambda x: [x ^ 1], "caret"),
        (lambda x: x[0], "error"),
        (lambda x: x.first, "takes_a_part"),
        (lambda x: x / 0, "error"),
    ],
)
def test_a_mistake_is_known_by_its_results_or_its_error(answer, mistake):
    exercise = Lab("example").function(a_number)(either_side)

    @exercise.mistake("Step each way.")
    def stays_put(x):
        return [x, x]

    @exercise.mistake("That is no power.", raises=r"for \^")
    def caret(x):
        return x ^ 2

    @exercise.mistake("A number has no parts.")
    def takes_a_part(x):
        return x.left

    @exercise.mistake("Return it.")
    def returns_nothing(x):
        either_side(x)

    advice = {each.name: each.advice for each in exercise.mistakes}
    result = verdict(exercise, answer)
    assert result.mistake == mistake
    assert result.message.endswith(advice.get(mistake, ""))


@pytest.mark.parametrize("mass, mistake", [(20.2, ""), (20.3, "the_median"), (20.5, "the_median")])
def test_an_answer_nearer_to_a_mistake_than_to_the_right_one_fails(mass, mistake):
    exercise = Lab("example").value(within=0.6)(lambda: ["Adelie", 20.0])

    @exercise.mistake("That is the median.")
    def the_median():
        return ["Adelie", 20.5]

    assert verdict(exercise, ["Adelie", mass]).mistake == mistake

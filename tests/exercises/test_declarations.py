"""What must hold of every exercise, whichever lab declares it."""

import itertools
import math

import labtools as lt
from labtools.course.exercises.catalog import all_labs, find_exercise
from labtools.course.exercises.judge import Judge
from labtools.course.exercises.plain import plain
from labtools.course.exercises.trial import try_answer


def answer_from(exercise, code):
    return code if exercise.wants_function else code()


def test_the_name_is_unique(exercise):
    assert [lab.name for lab in all_labs() if exercise.name in lab.exercises][1:] == []
    assert find_exercise(exercise.name) is exercise


def test_the_right_answer_passes(exercise):
    result = lt.check(exercise.name, answer_from(exercise, exercise.right))
    assert result.passed, result.message


def test_the_right_answer_is_plain_data_and_passes_on_hidden_inputs(exercise):
    for seed in (1, 2) if exercise.wants_function else (1,):
        judge = Judge(exercise, seed)
        assert "{'other':" not in repr([outcome.value for outcome in judge.expected])
        report = try_answer(answer_from(exercise, exercise.right), judge.cases, exercise.replaces)
        assert judge.verdict(report).passed
        if exercise.wants_function:
            seen = [plain(case) for case in exercise.cases()]
            assert any(plain(case) not in seen for case in judge.cases)


def test_each_mistake_fails_with_its_own_advice(exercise):
    mistakes = exercise.mistakes
    assert len(mistakes) >= 2
    assert len({each.advice for each in mistakes}) == len(mistakes)
    assert len({each.name for each in mistakes}) == len(mistakes)
    for mistake in mistakes:
        result = lt.check(exercise.name, answer_from(exercise, mistake.code))
        assert (result.passed, result.mistake) == (False, mistake.name), result.message
        assert mistake.advice in result.message


def test_the_inputs_tell_every_answer_apart(exercise):
    judge = Judge(exercise)
    mistakes = [mistake for mistake in exercise.mistakes if not mistake.raises]
    answers = {mistake.name: list(judge.outcomes_of(mistake)) for mistake in mistakes}
    answers["the right answer"] = judge.expected
    for one, other in itertools.permutations(answers, 2):
        assert math.inf in map(judge.gap, answers[one], answers[other]), f"{one} is like {other}"


def test_a_constant_fails(exercise):
    if exercise.wants_function:
        for case in exercise.cases():
            value = exercise(*case)
            assert not lt.check(exercise.name, lambda *_, value=value: value).passed
    else:
        for constant in (-12345.678, "some words", [], None):
            assert not lt.check(exercise.name, constant).passed


def test_a_blank_is_called_unanswered(exercise):
    blank = (lambda *_: ...) if exercise.wants_function else ...
    assert lt.check(exercise.name, blank).message.startswith("Not answered yet.")

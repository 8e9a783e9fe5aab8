"""How a lab declares its exercises: the inputs, the right answer and the known mistakes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import labtools

Arguments = tuple[Any, ...]
Code = Callable[..., Any]
Inputs = Callable[[np.random.Generator], Arguments]

PERCENT = "That is a percentage. Give a proportion, between 0 and 1."
DRAWS = 5  # random inputs for each check; the grader draws as many again


class Mistake(NamedTuple):
    name: str
    code: Code
    advice: str
    raises: str | None


@dataclass(eq=False)
class Exercise:
    """One exercise. Calling it gives the right answer, so later declarations can build on it."""

    name: str
    right: Code
    inputs: Inputs | None = None
    examples: Sequence[Arguments] = ()
    replaces: Sequence[str] = ()
    within: float = 0
    any_order: bool = False
    choices: Sequence[Any] = ()
    mistakes: list[Mistake] = field(default_factory=list)

    def __call__(self, *arguments: Any) -> Any:
        return self.right(*arguments)

    @property
    def wants_function(self) -> bool:
        return self.inputs is not None

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    def mistake(self, advice: str, *, raises: str | None = None) -> Callable[[Code], Code]:
        """Declare the decorated function as a wrong answer, which earns this advice.

        `raises` is a pattern for "ErrorName: message", for a mistake that is known by its error.
        """

        def declare(code: Code) -> Code:
            self.mistakes.append(Mistake(code.__name__, code, advice, raises))
            return code

        return declare

    def cases(self, hidden_seed: int | None = None) -> list[Arguments]:
        """The inputs that `check` tries, and, given a seed, as many that it never shows."""
        if self.inputs is None:
            return [()]
        seeds = [0] if hidden_seed is None else [0, hidden_seed]
        generators = map(np.random.default_rng, seeds)
        return [*self.examples, *(self.inputs(rng) for rng in generators for _ in range(DRAWS))]


class Lab:
    """A lab's exercises, in order. `name` is that of its notebook, such as "01-distance"."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.exercises: dict[str, Exercise] = {}

    def function(
        self,
        inputs: Inputs,
        *,
        examples: Sequence[Arguments] = (),
        replaces: Sequence[str] = (),
        within: float = 0,
        any_order: bool = False,
    ) -> Callable[[Code], Exercise]:
        """Declare that students write the decorated function.

        `inputs(rng)` draws one tuple of arguments, and `examples` are small ones to try first.
        `replaces` names the labtools functions that do the same job, besides one of the same name.
        """

        def declare(right: Code) -> Exercise:
            name = right.__name__
            same_job = [*replaces, name] if name in labtools.__all__ else replaces  # type: ignore[attr-defined]
            return self._add(Exercise(name, right, inputs, examples, same_job, within, any_order))

        return declare

    def value(self, *, within: float = 0, any_order: bool = False) -> Callable[[Code], Exercise]:
        """Declare that students work out what the decorated function returns."""
        return lambda right: self._add(
            Exercise(right.__name__, right, within=within, any_order=any_order)
        )

    def choice(self, name: str, right: Any, wrong: Mapping[Any, str]) -> Exercise:
        """Declare a multiple-choice question. `wrong` gives the advice for each other option."""
        exercise = Exercise(name, lambda: right, choices=sorted([right, *wrong], key=str))
        for option, advice in wrong.items():
            code = partial(lambda chosen: chosen, option)
            exercise.mistakes.append(Mistake(f"chose_{option}", code, advice, None))
        return self._add(exercise)

    def _add(self, exercise: Exercise) -> Exercise:
        if self.exercises.setdefault(exercise.name, exercise) is not exercise:
            raise ValueError(f"{self.name} declares {exercise.name!r} twice.")
        return exercise

"""Right and wrong answers as students write them, with no regard to how the labs declare them.

Each is the body of a function. A group of wrong answers shares words that its advice must have.
"""

import re

import pytest

import labtools as lt

LINE = "table, label_x, label_y"
XY = "x = table.column(label_x)\ny = table.column(label_y)\n"
R = XY + "r = lt.correlation(table, label_x, label_y)\n"
SLOPE = XY + "m = lt.slope(table, label_x, label_y)\n"
PARAMETERS = {
    "distance": "a, b",
    "standard_units": "values",
    "majority": "labels",
    "accuracy": "actual, predicted",
    "rmse": "actual, predicted",
    "correlation": LINE,
    "slope": LINE,
    "intercept": LINE,
    "scale_like": "new_values, training_values",
    "closest_wines": "wines, point, k",
}


def adding(step, result, over="range(len(a))"):
    return f"total = 0\nfor i in {over}:\n    total {step}\nreturn {result}"


def closest(ending, rows="wines.drop('Cultivar').rows", gap="lt.distance(np.array(row), point)"):
    gaps = f"gaps = [{gap} for row in {rows}]"
    return f"{gaps}\nreturn wines.with_column('Distance', gaps){ending}"


def counting(test, result):
    loop = f"for i in range(len(actual)):\n    if actual[i] {test} predicted[i]:\n        n += 1"
    return f"n = 0\n{loop}\nreturn {result}"


RIGHT = {
    "distance": [
        "return np.linalg.norm(a - b)",
        "return math.dist(a, b)",
        "return math.hypot(*(b - a))",
        "return np.float32(sum((a - b) * (a - b)) ** (1 / 2))",
        "return np.sqrt(np.square(a.astype(np.float32) - b.astype(np.float32)).sum())",
        "return round(math.dist(a, b), 4)",
        "return math.sqrt(sum([pow(x - y, 2) for x, y in zip(a, b)]))",
        "print('a is', a)\nreturn np.sqrt(np.dot(a - b, a - b))",
        "...\nreturn math.dist(a, b)",
        adding("+= (a.item(i) - b.item(i)) ** 2", "total ** 0.5", "np.arange(len(a))"),
    ],
    "standard_units": [
        "return (values - np.mean(values)) / np.std(values)",
        "return [(x - statistics.fmean(values)) / np.std(values) for x in values]",
        "gaps = values - sum(values) / len(values)\nreturn gaps / np.mean(gaps ** 2) ** 0.5",
        "return ((values - values.mean()) / values.std()).astype(np.float32)",
        "return np.round((values - values.mean()) / np.sqrt(np.var(values)), 4)",
        "z = np.array([])\nfor x in values:\n"
        "    z = np.append(z, (x - np.average(values)) / np.std(values))\nreturn z",
    ],
    "majority": [
        "return statistics.mode(labels)",
        "return max(set(labels), key=list(labels).count)",
        "from collections import Counter\nreturn Counter(labels).most_common(1)[0][0]",
        "names, counts = np.unique(labels, return_counts=True)\nreturn names[counts.argmax()]",
        "votes = Table().with_column('Label', labels).group('Label')\n"
        "return votes.sort('count', descending=True).column('Label').item(0)",
        "best, most = None, 0\nfor label in labels:\n    n = np.count_nonzero(labels == label)\n"
        "    if n > most:\n        best, most = label, n\nreturn best",
    ],
    "accuracy": [
        "return np.mean(actual == predicted)",
        "return np.count_nonzero(actual == predicted) / len(actual)",
        "return 1 - np.mean(actual != predicted)",
        "return np.float32(sum(a == p for a, p in zip(actual, predicted)) / len(predicted))",
        "return round(float(np.average(np.array(actual) == np.array(predicted))), 4)",
        counting("==", "n / len(actual)"),
    ],
    "rmse": [
        "return np.mean((predicted - actual) ** 2) ** 0.5",
        "return math.dist(actual, predicted) / math.sqrt(len(actual))",
        "return lt.distance(actual, predicted) / len(actual) ** 0.5",
        "return math.sqrt(statistics.fmean((a - p) ** 2 for a, p in zip(actual, predicted)))",
    ],
    "correlation": [
        XY + "return np.mean(lt.standard_units(x) * lt.standard_units(y))",
        XY + "return np.corrcoef(x, y)[0, 1]",
        XY + "return statistics.correlation(x.tolist(), y.tolist())",
        XY + "return (np.mean(x * y) - x.mean() * y.mean()) / (x.std() * y.std())",
        "z = lt.standardize(table, [label_x, label_y])\nreturn np.mean(z[label_x] * z[label_y])",
    ],
    "slope": [
        R + "return r * np.std(y) / np.std(x)",
        R + "return r * np.std(y, ddof=1) / np.std(x, ddof=1)",
        XY + "return np.polyfit(x, y, 1)[0]",
        XY + "return sum((x - x.mean()) * (y - y.mean())) / sum((x - x.mean()) ** 2)",
    ],
    "intercept": [
        SLOPE + "return np.mean(y) - m * np.mean(x)",
        SLOPE + "return np.mean(y - m * x)",
        R + "return y.mean() - r * y.std() / x.std() * x.mean()",
        XY + "return statistics.linear_regression(x.tolist(), y.tolist()).intercept",
    ],
    "scale_like": [
        "return (new_values - np.mean(training_values)) / np.std(training_values)",
        "return [(x - training_values.mean()) / training_values.std() for x in new_values]",
    ],
    "closest_wines": [
        closest(".sort('Distance').take(range(k))"),
        closest(".sort('Distance').take[:k]", gap="math.dist(row, point)"),
        closest(".take(np.argsort(gaps)[:k]).move_to_start('Distance')"),
    ],
}

WRONG = {
    "distance": {
        "squared distance": [
            "return sum((a - b) ** 2)",
            adding("+= (a[i] - b[i]) ** 2", "total"),
        ],
        "squared the sum": [
            "return np.sqrt(np.sum(a - b) ** 2)",
            "return sum(b - a) ** 2",
            adding("+= a[i] - b[i]", "math.sqrt(total ** 2)"),
        ],
        "Manhattan": [
            "return sum(abs(a - b))",
            adding("+= math.sqrt((a[i] - b[i]) ** 2)", "total"),
        ],
        "not a power": [
            "return np.sqrt(sum((a - b) ^ 2))",
            "return sum((a - b) ** 2) ^ 0.5",
            adding("+= (a.item(i) - b.item(i)) ^ 2", "math.sqrt(total)"),
        ],
        "two coordinates": [
            "return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)",
            "x1, y1 = a\nx2, y2 = b\nreturn math.hypot(x1 - x2, y1 - y2)",
        ],
        "halves": ["return sum((a - b) ** 2) ** 1/2"],
        "Only the last": [adding("= (a[i] - b[i]) ** 2", "total ** 0.5")],
        "leaves out": [adding("+= (a[i] - b[i]) ** 2", "total ** 0.5", "range(len(a) - 1)")],
    },
    "standard_units": {
        "brackets|parentheses": [
            "return values - np.mean(values) / np.std(values)",
            "return [x - values.mean() / values.std() for x in values]",
        ],
        "variance": [
            "return (values - np.mean(values)) / np.var(values)",
            "gaps = values - values.mean()\nreturn gaps / np.mean(gaps ** 2)",
        ],
        "n [-−] 1": [
            "return (values - np.mean(values)) / np.std(values, ddof=1)",
            "return (values - np.mean(values)) / statistics.stdev(values.tolist())",
        ],
    },
    "majority": {
        "largest|alphabet|sorts": ["return max(labels)", "return sorted(labels)[-1]"],
        "rarest|least|fewest": [
            "return min(set(labels), key=list(labels).count)",
            "return Table().with_column('L', labels).group('L').sort('count').column('L').item(0)",
        ],
        "how many|count|number of votes": [
            "return max(np.unique(labels, return_counts=True)[1])",
            "return max(list(labels).count(label) for label in labels)",
        ],
    },
    "accuracy": {
        "count|how many": ["return sum(actual == predicted)", counting("==", "n")],
        "percent": [
            "return 100 * np.mean(actual == predicted)",
            counting("==", "n / len(actual) * 100.0"),
        ],
        "error rate|wrong": [
            "return np.mean(actual != predicted)",
            counting("!=", "n / len(actual)"),
        ],
        "lists": [
            "return np.mean(list(actual) == list(predicted))",
            "return list(actual) == list(predicted)",
            "return np.count_nonzero(list(actual) == list(predicted)) / len(actual)",
            "return sum(list(actual) == list(predicted)) / len(actual)",
        ],
    },
    "rmse": {
        "mean squared": ["return np.mean((actual - predicted) ** 2)"],
        "added up": ["return math.dist(actual, predicted)"],
        "absolute": ["return np.mean(np.sqrt((actual - predicted) ** 2))"],
        "before squaring": ["return np.sqrt(np.mean(actual - predicted) ** 2)"],
        "not a power": ["return np.mean((actual - predicted) ^ 2) ** 0.5"],
    },
    "correlation": {
        "the sum": [
            XY + "return sum(lt.standard_units(x) * lt.standard_units(y))",
            XY + "return np.dot((x - x.mean()) / x.std(), (y - y.mean()) / y.std())",
        ],
        "raw": [XY + "return np.mean(x * y)", XY + "return sum(x * y) / table.num_rows"],
        "without quotes": ["return np.corrcoef(table['label_x'], table['label_y'])[0, 1]"],
        "same for every input": ["return 0", "return 0.32"],
    },
    "slope": {
        "upside down": [
            R + "return r * np.std(x) / np.std(y)",
            XY + "return np.polyfit(y, x, 1)[0]",
        ],
        "That is r": [R + "return r", XY + "return np.corrcoef(x, y)[0, 1]"],
    },
    "intercept": {
        "added": [SLOPE + "return y.mean() + m * x.mean()"],
        "changed places": [SLOPE + "return x.mean() - m * y.mean()"],
        "used r": [R + "return y.mean() - r * x.mean()"],
    },
    "scale_like": {
        "own mean and SD": [
            "return lt.standard_units(new_values)",
            "return (new_values - np.mean(new_values)) / np.std(new_values)",
        ],
        "brackets|parentheses": [
            "return new_values - training_values.mean() / training_values.std()"
        ],
    },
    "closest_wines": {
        "farthest": [closest(".sort('Distance', descending=True).take(np.arange(k))")],
        "one row": [closest(".sort('Distance').take(k)")],
        "not a feature": [
            closest(".sort('Distance').take[:k]", "wines.rows", gap)
            for gap in [
                "lt.distance(np.array(row), point)",
                "lt.distance(row, point)",
                "np.sqrt(sum((np.array(row) - point) ** 2))",
            ]
        ],
    },
}


@pytest.fixture
def check(typed):
    def check_body(name, body):
        return typed(name, f"def {name}({PARAMETERS[name]}):\n    " + body.replace("\n", "\n    "))

    return check_body


@pytest.mark.parametrize("name, body", [(name, body) for name in RIGHT for body in RIGHT[name]])
def test_a_right_answer_passes_however_it_is_written(check, name, body):
    result = check(name, body)
    assert result.passed, result.message


@pytest.mark.parametrize("name, words", [(name, words) for name in WRONG for words in WRONG[name]])
def test_a_wrong_answer_gets_the_advice_for_its_own_mistake(check, name, words):
    others = {check(name, WRONG[name][each][0]).mistake for each in WRONG[name] if each != words}
    for body in WRONG[name][words]:
        result = check(name, body)
        assert not result.passed, body
        assert re.search(words, result.message), f"{body}\n{result.message}"
        assert result.mistake not in others


@pytest.mark.parametrize("name", [name for name in PARAMETERS if name in lt.__all__])
def test_the_labtools_function_does_not_pass_in_any_wrapping(check, name):
    call = f"lt.{name}({PARAMETERS[name]})"
    results = [
        lt.check(name, getattr(lt, name)),
        check(name, f"return {call}"),
        check(name, f"def inner():\n    return float(1) * {call}\nreturn inner()"),
        check(name, f"from labtools import {name} as theirs\nreturn theirs({PARAMETERS[name]})"),
    ]
    assert [result.mistake for result in results] == ["borrowed"] * 4


@pytest.mark.parametrize(
    "name, body",
    [
        ("distance", "return lt.row_distance(a, b)"),
        ("standard_units", "return lt.standardize(Table().with_column('x', values), 'x')['x']"),
        ("slope", "return lt.least_squares(table, label_y, label_x).slopes[0]"),
        ("intercept", "return lt.least_squares(table, label_y, label_x).intercept"),
    ],
)
def test_nor_does_another_that_does_the_same_job(check, name, body):
    assert check(name, body).mistake == "borrowed"

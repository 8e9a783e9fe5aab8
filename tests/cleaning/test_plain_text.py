"""HTML and dollar signs in a student's data are shown as typed."""

import io
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter

import labtools as lt
from labtools.tables.table import Table

LABEL, CELL, PRICE = "<i>Kind</i>", "<b>a</b>", "$5 or $6"
FILE = f"<h1>Pets &amp; more</h1>\nx,{LABEL}\n1,{CELL}\n2,{CELL}\n?,{CELL}\n4,{PRICE}\n"


def rendered(value):
    """The tags that a notebook would make of a value, and the text that it would show."""
    tags, text = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = text.append
    parser.feed(DisplayFormatter().format(value)[0]["text/html"])
    return tags - {"table", "thead", "tbody", "tr", "th", "td", "span"}, "".join(text)


@pytest.fixture
def pets():
    return lt.read_table(io.StringIO(FILE))


def test_the_summary_shows_labels_and_cells_as_typed(pets):
    for summary in lt.summarize(pets), lt.summarize(pets).sort("Missing").take([0, 1]):
        tags, text = rendered(summary)
        assert not tags and all(typed in text for typed in (LABEL, CELL, PRICE))
        assert 'mathjax_ignore">&#x27;$5 or $6' in summary.as_html()


def test_cells_that_were_read_stay_text_through_cleaning(pets):
    pets = pets.relabeled(LABEL, "Kind")
    gappy = lt.read_table(io.StringIO(FILE + "5,\n")).relabeled(LABEL, "Kind")
    for table in pets, lt.drop_incomplete(pets), lt.fill_missing(gappy, "Kind", using=gappy):
        tags, text = rendered(table)
        assert not tags and CELL in text and PRICE in text
    assert pets.where("Kind", CELL).num_rows == 3
    assert lt.fill_missing(gappy, "Kind", using=gappy).column("Kind")[-1] == CELL


@pytest.mark.parametrize("typed", [CELL, PRICE, "a &amp; b", "a < b"])
def test_such_text_shows_as_typed_and_is_still_plain_text_to_python(typed):
    table = lt.read_table(io.StringIO(f"x,y\n1,{typed}\n"))
    assert typed in rendered(table)[1] and "Is " + table.column("y")[0] == f"Is {typed}"
    assert ("mathjax_ignore" in table.as_html()) == (typed != "a < b")


def test_what_is_printed_is_not_escaped_or_sent_as_html(capsys):
    pets = lt.drop_incomplete(lt.read_table(io.StringIO(FILE)), target=LABEL)
    lt.predict_knn_class(0, pets, pets, k=1, pr=True, target=LABEL)
    title, dropped, *prediction = capsys.readouterr().out.splitlines()
    assert "<h1>Pets &amp; more</h1>" in title
    assert all(typed in dropped for typed in (LABEL, CELL, PRICE))
    assert LABEL in prediction[0] and CELL in prediction[-1]


def test_labels_and_classes_stay_text_in_the_tables_that_we_make():
    pets = Table().with_columns("<i>Age", [1, 2, 3], LABEL, [CELL, CELL, PRICE])
    read = lt.read_table(io.StringIO(FILE))
    for table in [
        read,
        *lt.split(read, 0.5, seed=0),
        lt.confusion(pets.column(LABEL), pets.column(LABEL)),
        lt.class_shares(pets, pets, LABEL, k=1),
        lt.explain(0, pets, pets, LABEL, k=3),
        lt.encode_text(pets, LABEL),
    ]:
        tags, text = rendered(table)
        assert not tags and all(label in text for label in table.labels)

"""Pictures in a real kernel and in JupyterLab: each shows once, with its description."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tools.run_notebooks import METADATA

LT, PLT = "import labtools as lt", "import matplotlib.pyplot as plt"
DATASCIENCE, INLINE = "from datascience import *", "%matplotlib inline"
ORDERS = {
    "labtools alone": [LT, PLT],
    "datascience last, which turns plots off": [INLINE, PLT, LT, DATASCIENCE],
    "as in Data 8": [DATASCIENCE, INLINE, PLT, "plt.style.use('fivethirtyeight')", LT],
}
WORDS = 'From $1 to $2, "<b>" & so on.'
SET_UP = f"""
cars, words = lt.load("cars").take(range(0, 392, 10)), {WORDS!r}
def plot(**options):
    lt.plot_scatter(cars, "Weight", "MPG", description=words, **options)
"""
EXPLORE = 'lt.explore(cars, "Origin", "Weight", "MPG")'
# Each cell, and how many pictures it should show.
CELLS = {
    "plot()": 1,
    "plot(); plot()": 2,
    "ax = lt.new_axes(words, 'x', 'y'); plot(ax=ax); line = ax.axhline(20)": 1,
    "figure, axes = plt.subplots(); plot(ax=axes); figure": 1,
    "ax = lt.new_axes(words, 'x', 'y'); 1 / 0": 0,
    "nothing = None": 0,
    EXPLORE: 1,
    f"explorer = {EXPLORE}": 1,
}


def run(imports):
    cells = map(nbformat.v4.new_code_cell, ["\n".join(imports) + SET_UP, *CELLS])
    notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=METADATA)
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    return NotebookClient(notebook, allow_errors=True, timeout=120).execute(env=environment)


@pytest.fixture(scope="module")
def notebooks():
    with ThreadPoolExecutor() as pool:
        return dict(zip(ORDERS, pool.map(run, ORDERS.values())))


@pytest.mark.parametrize("order", ORDERS)
def test_each_picture_shows_once_whatever_the_order_of_imports(notebooks, order):
    for cell in notebooks[order].cells:
        shown = [output.data for output in cell.outputs if "data" in output]
        others = [output.get("ename", output) for output in cell.outputs if "data" not in output]
        assert others == ["ZeroDivisionError"] * ("1 / 0" in cell.source), cell.source
        assert len(shown) == CELLS.get(cell.source, 0), cell.source
        for data in shown:
            if EXPLORE in cell.source:
                assert data["text/html"].startswith("<iframe")
            else:
                assert data["text/plain"] == WORDS and data["image/png"]


@pytest.fixture(scope="module")
def jupyterlab(browser, notebooks, tmp_path_factory):
    """The address of a notebook in JupyterLab, given its name: "trusted" or "untrusted"."""
    folder = tmp_path_factory.mktemp("jupyter")
    notebook = nbformat.from_dict(notebooks["labtools alone"])
    notebook.cells = [cell for cell in notebook.cells if cell.source in ("plot()", EXPLORE)]
    for name in "untrusted", "trusted":
        notebook.metadata.title = name
        nbformat.write(notebook, folder / f"{name}.ipynb")
    NotebookNotary(data_dir=str(folder)).sign(notebook)

    places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], str(folder))
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
    command += ["--ip=127.0.0.1", "--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    server = subprocess.Popen(command, cwd=folder, env=os.environ | places)
    try:
        # It writes this page after the file that gives its address.
        while not list(folder.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None
            time.sleep(0.1)
        about = json.loads(next(folder.glob("runtime/jpserver-*.json")).read_bytes())
        yield lambda name: f"{about['url']}doc/tree/{name}.ipynb?token={about['token']}"
    finally:
        server.terminate()
        server.wait()


@pytest.mark.parametrize("name", ["trusted", "untrusted"])
def test_jupyterlab_shows_the_alt_text_and_a_working_explorer(browser, jupyterlab, name):
    with browser.new_page(viewport={"width": 1200, "height": 1600}) as page:
        page.goto(jupyterlab(name))
        expect(page.get_by_role("img", name=WORDS, exact=True)).to_be_visible(timeout=90_000)
        if name == "untrusted":
            expect(page.get_by_text("Run this cell again to see the explorer.")).to_be_visible()
            return
        explorer = page.frame_locator(".jp-OutputArea iframe")
        explorer.get_by_role("application").click(position={"x": 600, "y": 300})
        expect(explorer.get_by_role("status")).to_contain_text("5 for USA")
        before = explorer.locator("#y").input_value()
        page.keyboard.press("ArrowUp")  # which JupyterLab would take to mean the cell above
        expect(explorer.locator("#y")).not_to_have_value(before)

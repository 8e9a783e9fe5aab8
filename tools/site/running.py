"""Running the notebooks on every core, into the cache that Jupyter Book reads its outputs from.

Left to itself, Jupyter Book runs them one at a time, and does not notice a change to labtools.
"""

import hashlib
import os
import shutil
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from labtools.arrays.work import in_parallel


class NotebookFailed(SphinxError):
    category = "A notebook failed"


def fingerprint(root: Path) -> str:
    """A digest of everything but its own cells that a notebook's outputs depend on."""
    paths = [*root.glob("labtools/**/*"), *root.glob("data/**/*"), root / "requirements.txt"]
    digest = hashlib.sha256()
    for path in sorted(paths):
        if path.is_file() and path.parent.name != "__pycache__":
            digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def choose_cache(app: Sphinx, config: Config) -> None:
    """Name the cache after the fingerprint. Sphinx rereads every page when a setting changes."""
    cache = Path(app.outdir).parent / ".jupyter_cache" / fingerprint(Path(app.srcdir))
    for other in cache.parent.glob("*/"):
        if other != cache:
            shutil.rmtree(other)
    config.nb_execution_cache_path = str(cache)


def run(path: Path, timeout: int) -> nbformat.NotebookNode:
    """The notebook with fresh outputs. It runs in an empty folder, as a downloaded one would."""
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        NotebookClient(notebook, timeout=timeout, record_timing=False).execute(cwd=folder)
    return notebook


def warnings_in(notebook: nbformat.NotebookNode) -> str:
    return "".join(
        f"Cell {number} wrote to stderr:\n{output.text}"
        for number, cell in enumerate(notebook.cells, start=1)
        for output in cell.get("outputs", [])
        if output.get("name") == "stderr"
    )


def fill_cache(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Run the notebooks that are not in the cache. One that fails stays out of it."""
    os.environ["TQDM_DISABLE"] = "1"  # for the kernels: a progress bar is written to stderr
    cache, one_writer = get_cache(app.config.nb_execution_cache_path), threading.Lock()

    def is_cached(path: Path) -> bool:
        try:
            return bool(cache.match_cache_file(str(path)))
        except KeyError:
            return False

    def attempt(path: Path) -> str:
        name = path.relative_to(app.srcdir).as_posix()
        print(f"Running {name}\n", end="", flush=True)  # one write, so threads' lines stay whole
        try:
            notebook = run(path, app.config.nb_execution_timeout)
        except (CellExecutionError, CellTimeoutError) as error:
            return f"{name}\n{error}"
        if warnings := warnings_in(notebook):
            return f"{name}\n{warnings}"
        with one_writer:
            bundle = CacheBundleIn(notebook, str(path))
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
        return ""

    paths = [Path(env.doc2path(page)) for page in pages]
    stale = [path for path in paths if path.suffix == ".ipynb" and not is_cached(path)]
    if failures := list(filter(None, in_parallel(attempt, stale, "Notebooks"))):
        raise NotebookFailed("\n\n".join(failures))

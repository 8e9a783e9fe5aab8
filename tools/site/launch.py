"""Links that open a notebook of the student repository on Binder, on Colab or on a campus hub."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode, urlsplit


@dataclass(frozen=True)
class Repository:
    """The student repository, whose top folders are chapters/ and labs/."""

    address: str
    branch: str

    @property
    def url(self) -> str:
        return self.address.rstrip("/").removesuffix(".git")

    @property
    def github_name(self) -> str:
        """The "owner/name" of a repository on github.com, and nothing for any other."""
        parts = urlsplit(self.url)
        return parts.path.strip("/") if parts.hostname == "github.com" else ""


def launch_links(repository: Repository, services: Mapping[str, str], path: str) -> dict[str, str]:
    """Each button's address, by its text. `services` is launch_buttons from _config.yml."""
    if not repository.url:
        return {}
    hub, colab, binder = (
        (services.get(key) or "").rstrip("/")
        for key in ("jupyterhub_url", "colab_url", "binderhub_url")
    )
    url, github, branch = repository.url, repository.github_name, quote(repository.branch, safe="")
    links = {}
    if hub:
        folder = url.rpartition("/")[2]  # where nbgitpuller puts it
        query = {"repo": url, "branch": repository.branch, "urlpath": f"lab/tree/{folder}/{path}"}
        hub = hub.removesuffix("/hub")
        links["Open on the campus hub"] = f"{hub}/hub/user-redirect/git-pull?{urlencode(query)}"
    if colab and github:
        links["Open in Colab"] = f"{colab}/github/{github}/blob/{branch}/{quote(path)}"
    if binder:
        source = f"gh/{github}" if github else f"git/{quote(url, safe='')}"
        query = {"urlpath": f"lab/tree/{path}"}
        links["Open in Binder"] = f"{binder}/v2/{source}/{branch}?{urlencode(query)}"
    return links

"""A JupyterHub for one class on one Linux server. docs/hub.md says how to install it."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)
HERE = Path(__file__).resolve().parent

# Who gets in: members of the group "students", each with the password of their own Linux account.
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False
c.PAMAuthenticator.allowed_groups = {"students"}
c.Authenticator.delete_invalid_users = True  # forget an account once it is deleted
c.JupyterHub.cookie_max_age_days = 1

# Where it listens: on this computer alone, until it has a host name, and then only with TLS.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
if (HERE / "hostname").exists():
    hostname = (HERE / "hostname").read_text(encoding="utf-8").strip()
    c.JupyterHub.bind_url = "https://:443"
    c.JupyterHub.ssl_cert = str(HERE / "tls" / "fullchain.pem")
    c.JupyterHub.ssl_key = str(HERE / "tls" / "privkey.pem")
    # A browser keeps students' pages apart only if each student has a host name of their own.
    c.JupyterHub.subdomain_host = f"https://{hostname}"
    c.JupyterHub.cookie_host_prefix_enabled = True

# What a student gets. The script runs as the student, so root never writes in their folder.
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.cmd = ["/bin/bash", str(HERE / "start-server.sh")]
c.Spawner.default_url = "/lab/tree/my-labs/labs"
c.Spawner.http_timeout = 180  # seconds: a whole class signs in during the same minute
c.Spawner.start_timeout = 180
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
    # The class shares the cores, and threads in every kernel would only wait for each other.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}

# Give back the memory of a server that has been idle for two hours. Its files stay.
c.JupyterHub.services = [
    {
        "name": "idle-culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=7200"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]

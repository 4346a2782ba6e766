"""A real nginx on loopback, which serves a folder and keeps its usual log."""

import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.kit import outside

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
# The second log shows what the usual one would leave out.
_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
  {temporary}
  types {{ text/html html; text/css css; text/javascript js; application/json json; }}
  log_format private '$request_uri cookie=$http_cookie referrer=$http_referer';
  access_log access.log;
  access_log private.log private;
  server {{
    listen 127.0.0.1:{port};
    root {folder};
    expires 1h;
    add_header Access-Control-Allow-Origin *;
  }}
}}
"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, home):
    """Serve the folder, and give its address. The logs are written in `home`."""
    home, port = Path(home).resolve(), _free_port()
    home.mkdir()
    temporary = " ".join(f"{name}_temp_path {name};" for name in _TEMPORARY)
    text = _CONFIGURATION.format(temporary=temporary, port=port, folder=Path(folder).resolve())
    (home / "nginx.conf").write_text(text)
    program = outside.program("nginx", "/usr/sbin/nginx")
    with subprocess.Popen([program, "-p", home, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            # It writes this file once it listens.
            while not (home / "nginx.pid").exists():
                assert server.poll() is None, "nginx did not start"
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()

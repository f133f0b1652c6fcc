"""Try an installed mazegraph, from outside the checkout: the command solves a picture, and the page loads."""

import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import mazegraph
from mazegraph.floor.network import WEIGHTS

CHECKOUT = Path(__file__).resolve().parents[1]
COMMAND = Path(sys.executable).with_name("mazegraph")

assert not Path(mazegraph.__file__).is_relative_to(CHECKOUT), "this is the checkout, not an installed copy"

assert not any(map(find_spec, ["torch", "pytest", "mypy", "playwright", "distributed"]))
assert WEIGHTS.is_file()

answer = json.loads(subprocess.check_output([COMMAND, CHECKOUT / "examples/photo.jpg", "--json"]))
assert answer["status"] == "solved", answer
assert '<g id="route"' in Path("photo.route.svg").read_text("utf-8")

serve = [COMMAND, "serve", "--port", "0", "--no-browser"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
    try:
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        fetch = build_opener(ProxyHandler({})).open
        static = CHECKOUT / "src/mazegraph/page/static"
        assert fetch(address, timeout=60).read() == (static / "index.html").read_bytes()
        for file in static.iterdir():
            assert fetch(urljoin(address, file.name), timeout=60).read() == file.read_bytes()
    finally:
        server.terminate()
print("The installed command solves a picture, and serves the whole page.")

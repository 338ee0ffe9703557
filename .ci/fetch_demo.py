"""Fetch a running demo's page, and the board as its script does: `fetch_demo.py ADDRESS`."""

import sys
from urllib.request import ProxyHandler, Request, build_opener

address, _, capability = sys.argv[1].partition("#")
fetch = build_opener(ProxyHandler({})).open  # The demo is on this machine.
page = fetch(address).read().decode()
board = fetch(Request(f"{address}api/pages", b"{}", {"X-Simcord-Capability": capability}))
if "Viewing as" not in page or "Aria" not in board.read().decode():
    sys.exit("The demo's page has no board.")
print("The demo serves its page and its board.")

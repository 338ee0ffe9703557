"""Run a module's `main` against the loopback Discord: `launch.py PORT MODULE [ARGUMENTS]`."""

import importlib
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def only_loopback(event, arguments):
    if event == "socket.connect" and arguments[1] != ("127.0.0.1", PORT):
        raise PermissionError(f"Refusing to connect to {arguments[1]}")
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        raise PermissionError(f"Refusing to look up {arguments[0]}")


if __name__ == "__main__":
    PORT, module = int(sys.argv.pop(1)), sys.argv.pop(1)
    Route.BASE = f"http://127.0.0.1:{PORT}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{PORT}/")
    sys.addaudithook(only_loopback)
    sys.exit(importlib.import_module(module).main())

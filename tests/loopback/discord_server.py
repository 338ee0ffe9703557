"""Just enough of Discord's API and gateway, on 127.0.0.1, for the real process to log in to."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web

from tests.loopback.channel import eventually
from tests.loopback.faults import HANG_UP, ApiError
from tests.loopback.messages import BOT, Messages

TOKEN = "loopback.test.token"


@dataclass
class Call:
    method: str
    path: str
    body: object
    status: int | None = None


def reply(body, status=200, **headers):
    # discord.py reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json", "Via": "loopback", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class DiscordServer(Messages):
    def __init__(self):
        super().__init__()
        self.calls = []
        self.faults = []
        self.delay = None  # A function of the call, giving seconds.
        self.busy = 0
        self.processes = []  # The bots that have been pointed at it.
        self.commands = None
        self._attachments = {}  # Their contents, by path.
        self.resumes = 0
        self.shard_count = 1
        self._sockets = {}
        self._announcing = set()
        self._events = 0  # How many the gateway has sent.
        self._routes += [
            ("PUT", r"/applications/\d+(?:/guilds/\d+)?/commands", self._register),
            ("GET", r"/applications/\d+(?:/guilds/\d+)?/commands", lambda _: []),
            ("GET", r"/users/@me", lambda _: BOT),
            ("GET", r"/oauth2/applications/@me", self._application),
            ("GET", r"/gateway/bot", self._gateway_address),
        ]

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._handle, access_log=None), shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def attach(self, text):
        """Keep a file for the bot to download once, and describe it as an interaction does."""
        number, content = next(self.ids), text.encode()
        self._attachments[path := f"/attachments/{number}"] = content
        url = f"http://127.0.0.1:{self.port}{path}"
        links = {"url": url, "proxy_url": url}
        return {"id": str(number), "filename": "file.txt", "size": len(content), **links}

    async def _handle(self, request):
        if request.path in self._attachments:
            return web.Response(body=self._attachments.pop(request.path))
        if request.path == "/":
            return await self._gateway(request)
        self.busy += 1
        try:
            call = Call(request.method, request.path.removeprefix("/api"), await _body(request))
            self.calls.append(call)
            if self.delay:
                await asyncio.sleep(self.delay(call))
            if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
                return reply({"code": 0, "message": "401: Unauthorized"}, 401)
            response = self._respond(call, request)
            call.status = response.status
            return response
        finally:
            self.busy -= 1

    def _fault(self, call):
        return next((fault for fault in self.faults if fault.strikes(call)), None)

    def _respond(self, call, request):
        if (fault := self._fault(call)) is None:
            return self._serve(call)
        if fault.status == 200:
            return self._serve(call, **fault.empty_bucket)
        if fault.lands:
            self._serve(call)
        if fault.status == HANG_UP and request.transport is not None:
            request.transport.abort()
        return reply(fault.body, fault.status or 500)

    def _serve(self, call, **headers):
        for method, path, handler in self._routes:
            if method == call.method and (match := re.fullmatch(path, call.path)):
                try:
                    return reply(handler(call.body, *match.groups()), **headers)
                except KeyError:
                    return reply({"code": 10008, "message": "Unknown Message"}, 404)
                except ApiError as error:
                    return reply({"code": error.code, "message": "Refused"}, error.status)
        raise AssertionError(f"No route for {call}")

    def _register(self, body):
        self.commands = body
        return []

    def _application(self, _):
        flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return {
            "id": BOT["id"],
            "name": "App",
            "description": "",
            "icon": None,
            "owner": BOT,
            **flags,
        }

    def _gateway_address(self, _):
        return {"url": f"ws://127.0.0.1:{self.port}/", "shards": 1, "session_start_limit": {}}

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": {"shard": [shard, count]}}:
                    await self._identify(socket, shard, count)
                case {"op": 6, "d": {"session_id": shard}}:
                    self.resumes += 1
                    await self._send(socket, "RESUMED", {})
                    self._sockets[int(shard)] = socket
        return socket

    async def _identify(self, socket, shard, count):
        ready = {
            "user": BOT,
            "guilds": [],
            "shard": [shard, count],
            "session_id": str(shard),
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
            "application": {"id": BOT["id"], "flags": 0},
        }
        await self._send(socket, "READY", ready)
        self._sockets[shard], self.shard_count = socket, count

    async def _send(self, socket, event, data):
        self._events += 1
        with suppress(ConnectionResetError):  # The bot may have just been killed.
            await socket.send_json({"op": 0, "t": event, "s": self._events, "d": data})

    def is_connected(self, shard=0):
        return shard in self._sockets and not self._sockets[shard].closed

    async def settled(self):
        """Wait until every bot has heard all that happened, and has finished what it does then."""
        async with asyncio.timeout(30):
            heard = None
            while heard != self._events or self._announcing or self.busy:
                await eventually(lambda: not self._announcing and not self.busy)
                heard = self._events
                for bot in self.processes:
                    await bot.at_rest()

    async def drop_gateway(self, shard=0):
        await self._sockets[shard].close(code=4000)

    def _announce(self, event, message):
        channel = int(message["channel_id"])
        guild = self.guild_of[channel]
        if channel not in self.closed and self.is_connected((guild >> 22) % self.shard_count):
            sending = self.dispatch(guild, event, message | {"guild_id": str(guild)})
            self._announcing.add(task := asyncio.create_task(sending))
            task.add_done_callback(self._announcing.discard)

    async def dispatch(self, guild, event, data):
        await self._send(self._sockets[(guild >> 22) % self.shard_count], event, data)


async def _body(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        return json.loads(form["payload_json"]) | {"file": form["files[0]"].file.read().decode()}
    return json.loads(await request.read() or "null")

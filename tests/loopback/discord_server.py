"""Just enough of Discord's API and gateway, on 127.0.0.1, for the real process to log in to."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

TOKEN = "loopback.test.token"
BOT = {"id": "900", "username": "Roundkeeper", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64
MESSAGE, THINKING, UPDATE = 4, 5, 7


@dataclass
class Call:
    method: str
    path: str
    body: object


@dataclass
class Fault:
    method: str
    path: str  # A regular expression.
    status: int
    code: int = 0
    times: int = 1
    retry_after: float = 0.05


@dataclass
class Interaction:
    channel: int
    original: dict | None  # The message that was pressed, or else the one sent in answer.
    sent_at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Future = field(default_factory=asyncio.Future)  # The first answer's body.
    seconds: float = 0.0
    private: list = field(default_factory=list)


def reply(body, status=200, **headers):
    # discord.py reads JSON only under exactly this content type.
    headers = {"Content-Type": "application/json", "Via": "loopback", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class DiscordServer:
    def __init__(self):
        self.ids = itertools.count(10**18)
        self.messages = defaultdict(dict)  # Public ones, by channel and id.
        self.interactions = {}
        self.calls = []
        self.faults = []
        self.delay = None  # A function of the call, giving seconds.
        self.busy = 0
        self.commands = None
        self.resumes = 0
        self.shard_count = 1
        self._sockets = {}
        self._sequence = itertools.count(1)
        self._routes = [
            ("POST", r"/interactions/\d+/(\w+)/callback", self._callback),
            ("POST", r"/webhooks/\d+/(\w+)", self._follow_up),
            ("PATCH", r"/webhooks/\d+/(\w+)/messages/@original", self._edit_original),
            ("POST", r"/channels/(\d+)/messages", lambda body, c: self._post(int(c), body)),
            ("PATCH", r"/channels/(\d+)/messages/(\d+)", self._edit),
            ("DELETE", r"/channels/(\d+)/messages/(\d+)", self._delete),
            ("PUT", r"/applications/\d+(?:/guilds/\d+)?/commands", self._register),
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

    async def _handle(self, request):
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
            return self._fault(call) or self._serve(call)
        finally:
            self.busy -= 1

    def _fault(self, call):
        for fault in self.faults:
            if fault.times and fault.method == call.method and re.search(fault.path, call.path):
                fault.times -= 1
                body = {"code": fault.code, "message": "Fault", "retry_after": fault.retry_after}
                return reply(body, fault.status)
        return None

    def _serve(self, call):
        for method, path, handler in self._routes:
            if method == call.method and (match := re.fullmatch(path, call.path)):
                try:
                    return reply(handler(call.body, *match.groups()))
                except KeyError:
                    return reply({"code": 10008, "message": "Unknown Message"}, 404)
        raise AssertionError(f"No route for {call}")

    def _post(self, channel, body, interaction=None):
        message = {
            "id": str(next(self.ids)),
            "channel_id": str(channel),
            "type": 0,
            "author": BOT,
            "content": body.get("content") or "",
            "components": body.get("components", []),
            "flags": body.get("flags", 0),
        }
        if message["flags"] & EPHEMERAL:
            interaction.private.append(message)
        else:
            self.messages[channel][message["id"]] = message
        return message

    def _change(self, message, body):
        if not message["flags"] & EPHEMERAL:
            message = self.messages[int(message["channel_id"])][message["id"]]
        message.update({key: body[key] for key in ("content", "components") if key in body})
        return message

    def _edit(self, body, channel, message_id):
        return self._change(self.messages[int(channel)][message_id], body)

    def _delete(self, _, channel, message_id):
        del self.messages[int(channel)][message_id]

    def _callback(self, body, token):
        interaction, answer = self.interactions[token], {"interaction": {"id": "1", "type": 3}}
        assert not interaction.answered.done(), "An interaction was answered twice"
        if body["type"] in (MESSAGE, THINKING):
            message = self._post(interaction.channel, body["data"], interaction)
            interaction.original = message
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": MESSAGE, "message": message}
        elif body["type"] == UPDATE:
            message = self._change(interaction.original, body["data"])
            answer["resource"] = {"type": UPDATE, "message": message}
        interaction.seconds = time.perf_counter() - interaction.sent_at
        interaction.answered.set_result(body)
        return answer

    def _follow_up(self, body, token):
        return self._post(self.interactions[token].channel, body, self.interactions[token])

    def _edit_original(self, body, token):
        return self._change(self.interactions[token].original, body)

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
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    def is_connected(self, shard=0):
        return shard in self._sockets and not self._sockets[shard].closed

    async def drop_gateway(self, shard=0):
        await self._sockets[shard].close(code=4000)

    async def dispatch(self, guild, event, data):
        await self._send(self._sockets[(guild >> 22) % self.shard_count], event, data)


async def _body(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        return json.loads(form["payload_json"]) | {"file": form["files[0]"].file.read().decode()}
    return json.loads(await request.read() or "null")

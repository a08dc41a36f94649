"""A person on Matrix, played by matrix-nio, which shares no code with Lotse's client. It syncs only while it waits."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import nio

from .loopback import eventually, fetch
from .lotse import Json
from .servers import PASSWORD, Synapse

T = TypeVar("T")


@dataclass
class Message:
    id: str
    content: Json
    encrypted: bool

    @property
    def text(self) -> str:
        return str(self.content["body"])


class User:
    def __init__(self, synapse: Synapse, name: str, folder: Path) -> None:
        self.id = synapse.add_account(name)
        self._runner = asyncio.Runner()
        config = nio.AsyncClientConfig(encryption_enabled=True, max_timeouts=5)
        self.client = nio.AsyncClient(synapse.url, self.id, store_path=str(folder), config=config)
        self.timelines: dict[str, list[Any]] = {}
        self.call(self.client.login(PASSWORD))
        self.sync()

    def call(self, request: Coroutine[Any, Any, Any]) -> Any:
        response = self._runner.run(request)
        assert not isinstance(response, nio.ErrorResponse), response
        return response

    def sync(self) -> None:
        client = self.client
        response = self.call(client.sync(timeout=100, sync_filter={"room": {"timeline": {"limit": 200}}}))
        for room, news in response.rooms.join.items():
            self.timelines.setdefault(room, []).extend(news.timeline.events)
        if client.should_upload_keys:
            self.call(client.keys_upload())
        if client.should_query_keys:
            self.call(client.keys_query())

    def wait_for(self, what: str, look: Callable[[], T | None]) -> T:
        def synced_look() -> T | None:
            self.sync()
            return look()

        return eventually(what, synced_look)

    def invite(self, bot: str, *others: "User", encrypted: bool = True) -> "Room":
        """A new room, which the others have joined and the bot is invited to."""
        state = [nio.EnableEncryptionBuilder().as_dict()] if encrypted else []
        room = self.call(self.client.room_create(invite=[other.id for other in others], initial_state=state)).room_id
        for other in others:
            other.call(other.client.join(room))
        self.call(self.client.room_invite(room, bot))
        return Room(self, room, bot)

    def get(self, path: str, body: Json | None = None) -> Any:
        """For what nio has no call for."""
        url, token = f"{self.client.homeserver}/_matrix/client/v3/{path}", self.client.access_token
        return fetch(url, json.dumps(body).encode() if body else None, {"authorization": f"Bearer {token}"}).json()

    def close(self) -> None:
        self.call(self.client.close())
        self._runner.close()


@dataclass
class Room:
    """One user's view of a room with the bot in it."""

    user: User
    id: str
    bot: str
    _read: int = field(default=0, init=False)

    def greeted(self) -> "Room":
        """Waits until the bot has joined and said hello."""
        self.read()
        self.user.wait_for("the bot's keys", lambda: list(self.user.client.device_store.active_user_devices(self.bot)))
        return self

    def messages(self) -> list[Message]:
        """All that the bot has sent here."""
        events = [event for event in self.user.timelines.get(self.id, []) if event.sender == self.bot]
        assert not any(isinstance(event, nio.MegolmEvent) for event in events), "the bot sent a message without its key"
        events = [event for event in events if event.source["type"] == "m.room.message"]
        return [Message(event.event_id, event.source["content"], event.decrypted) for event in events]

    def unread(self) -> list[Message]:
        return self.messages()[self._read :]

    def read(self) -> Message:
        """The bot's next message."""
        message = (self.unread() or self.user.wait_for(f"message {self._read + 1} from the bot", self.unread))[0]
        self._read += 1
        return message

    def read_until(self, text: str) -> Message:
        while text not in (message := self.read()).text:
            pass
        return message

    def write(self, text: str, more: Json | None = None) -> str:
        """Returns the event's id."""
        content = {"msgtype": "m.text", "body": text} | (more or {})
        request = self.user.client.room_send(self.id, "m.room.message", content, ignore_unverified_devices=True)
        return str(self.user.call(request).event_id)

    def ask(self, text: str, more: Json | None = None) -> Message:
        self.write(text, more)
        return self.read()

    def assert_nothing_more(self) -> None:
        """The bot answers in order, so whatever else it had to say comes before its answer to this."""
        answer = self.ask("!id")
        assert self.id in answer.text, f"the bot also said: {answer.text}"

    def bot_membership(self) -> str:
        return str(self.user.get(f"rooms/{self.id}/state/m.room.member/{self.bot}")["membership"])

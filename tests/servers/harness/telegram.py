"""Enough of the Telegram Bot API for private chats: long polling, and the sending of text and files."""

import email.parser
import email.policy
import html
import itertools
import json
import queue
import re
import threading
import time
from typing import Any

from .loopback import Request, Response, WebServer

BOT_ID = 4242
TOKEN = f"{BOT_ID}:{'t' * 35}"
BOT = {"id": BOT_ID, "is_bot": True, "first_name": "Lotse", "username": "lotse_test_bot"}
# teloxide refuses a `getMe` without any one of these.
ABILITIES = (
    "can_join_groups",
    "can_read_all_group_messages",
    "supports_inline_queries",
    "can_connect_to_business",
    "has_main_web_app",
)


def _arguments(request: Request) -> dict[str, Any]:
    kind = request.headers.get("content-type", "")
    if not kind.startswith("multipart/"):
        return dict(json.loads(request.body or b"{}"))
    parser = email.parser.BytesParser(policy=email.policy.default)
    form = parser.parsebytes(b"content-type: %s\n\n%s" % (kind.encode(), request.body))
    arguments = {}
    for part in form.iter_parts():
        content = part.get_payload(decode=True)
        if isinstance(content, bytes) and not part.get_filename():
            arguments[part["content-disposition"].params["name"]] = content.decode()
    return arguments


class Telegram(WebServer):
    def __init__(self) -> None:
        super().__init__(self._call)
        self.settings = {"telegram.token": TOKEN, "telegram.api_url": self.url, "telegram.pacing": False}
        self._ids = itertools.count(1)
        self._updates: list[dict[str, Any]] = []
        self._changed = threading.Condition()
        self._inboxes: dict[int, queue.SimpleQueue[str]] = {}

    def write(self, user: int, text: str) -> None:
        sender = {"id": user, "is_bot": False, "first_name": "Parent"}
        with self._changed:
            message = self._message(user, sender, text)
            self._updates.append({"update_id": message["message_id"], "message": message})
            self._changed.notify_all()

    def read(self, user: int, seconds: float = 60) -> str:
        """The next message to this user, without its markup."""
        try:
            return self._inbox(user).get(timeout=seconds)
        except queue.Empty:
            raise AssertionError(f"Telegram user {user} got nothing in {seconds} s") from None

    def ask(self, user: int, text: str) -> str:
        self.write(user, text)
        return self.read(user)

    def _inbox(self, user: int) -> queue.SimpleQueue[str]:
        return self._inboxes.setdefault(user, queue.SimpleQueue())

    def _message(self, chat: int, sender: object, text: str) -> dict[str, Any]:
        where = {"id": chat, "type": "private"}
        return {"message_id": next(self._ids), "date": int(time.time()), "chat": where, "from": sender, "text": text}

    def _poll(self, arguments: dict[str, Any]) -> list[dict[str, Any]]:
        with self._changed:
            self._updates = [update for update in self._updates if update["update_id"] >= arguments.get("offset", 0)]
            self._changed.wait_for(lambda: self._updates, arguments.get("timeout", 0))
            return self._updates[: arguments.get("limit", 100)]

    def _deliver(self, arguments: dict[str, Any]) -> dict[str, Any]:
        chat, text = int(arguments["chat_id"]), arguments.get("text", "(a file)")
        if arguments.get("parse_mode") == "HTML":
            text = html.unescape(re.sub("<.*?>", "", text))
        self._inbox(chat).put(text)
        return self._message(chat, BOT, text)

    def _call(self, request: Request) -> Response:
        prefix, _, method = request.path.rpartition("/")
        if prefix != f"/bot{TOKEN}":
            return Response.of({"ok": False, "error_code": 401, "description": "Unauthorized"}, 401)
        result: object
        match method.lower():
            case "getupdates":
                result = self._poll(_arguments(request))
            case "sendmessage" | "senddocument" | "sendphoto":
                result = self._deliver(_arguments(request))
            case "getme":
                result = BOT | dict.fromkeys(ABILITIES, False)
            case "getwebhookinfo":
                result = {"url": "", "pending_update_count": 0, "has_custom_certificate": False}
            case "setmycommands" | "deletewebhook" | "sendchataction":
                result = True
            case _:
                return Response.of({"ok": False, "error_code": 404, "description": "Not Found"}, 404)
        return Response.of({"ok": True, "result": result})

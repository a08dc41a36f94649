"""Enough of the Telegram Bot API for private chats: long polling, buttons, and text and files both ways."""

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
from urllib.parse import parse_qsl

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


def _sender(user: int) -> dict[str, Any]:
    return {"id": user, "is_bot": False, "first_name": "Parent"}


def _arguments(request: Request) -> dict[str, Any]:
    kind = request.headers.get("content-type", "")
    if kind.endswith("urlencoded"):
        pairs = parse_qsl(request.body.decode())
        return {name: int(value) if name in ("offset", "timeout", "limit") else value for name, value in pairs}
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


class Sent(str):
    """A message's text, with the data of each button under it."""

    buttons: dict[str, str]


class Telegram(WebServer):
    def __init__(self) -> None:
        super().__init__(self._call)
        self.settings = {"telegram.token": TOKEN, "telegram.api_url": self.url, "telegram.pacing": False}
        self._ids = itertools.count(1)
        self._updates: list[dict[str, Any]] = []
        self._changed = threading.Condition()
        self._inboxes: dict[int, queue.SimpleQueue[Sent]] = {}
        self._files: list[bytes] = []

    def write(self, user: int, text: str, replying_to: str | None = None) -> None:
        quoted = {"reply_to_message": self._message(user, BOT, replying_to)} if replying_to else {}
        self._push("message", self._message(user, _sender(user), text) | quoted)

    def upload(self, user: int, name: str, content: bytes) -> None:
        self._files.append(content)
        number, message = str(len(self._files) - 1), self._message(user, _sender(user), "")
        del message["text"]
        file = {"file_id": number, "file_unique_id": number, "file_name": name, "file_size": len(content)}
        self._push("message", message | {"document": file})

    def press(self, user: int, under: Sent, label: str) -> None:
        """The first button whose label has these words."""
        data = next((data for text, data in under.buttons.items() if label in text), None)
        assert data, f"no button {label} among {list(under.buttons)} under {under}"
        query = {"id": "q", "from": _sender(user), "chat_instance": "c", "data": data}
        self._push("callback_query", query | {"message": self._message(user, BOT, under)})

    def _push(self, kind: str, content: dict[str, Any]) -> None:
        with self._changed:
            self._updates.append({"update_id": next(self._ids), kind: content})
            self._changed.notify_all()

    def read(self, user: int, seconds: float = 60) -> Sent:
        """The next message to this user, without its markup."""
        try:
            return self._inbox(user).get(timeout=seconds)
        except queue.Empty:
            raise AssertionError(f"Telegram user {user} got nothing in {seconds} s") from None

    def ask(self, user: int, text: str) -> Sent:
        self.write(user, text)
        return self.read(user)

    def _inbox(self, user: int) -> queue.SimpleQueue[Sent]:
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
        sent, markup = Sent(text), arguments.get("reply_markup", {})
        rows = (json.loads(markup) if isinstance(markup, str) else markup).get("inline_keyboard", [])
        sent.buttons = {button["text"]: button.get("callback_data", "") for row in rows for button in row}
        self._inbox(chat).put(sent)
        return self._message(chat, BOT, text)

    def _call(self, request: Request) -> Response:
        prefix, _, method = request.path.rpartition("/")
        if prefix == f"/file/bot{TOKEN}":
            return Response(200, self._files[int(method)])
        if prefix != f"/bot{TOKEN}":
            return Response.of({"ok": False, "error_code": 401, "description": "Unauthorized"}, 401)
        result: object
        match method.lower():
            case "getupdates":
                result = self._poll(_arguments(request))
            case "sendmessage" | "senddocument" | "sendphoto":
                result = self._deliver(_arguments(request))
            case "getfile":
                number = _arguments(request)["file_id"]
                result = {"file_id": number, "file_unique_id": number, "file_size": 1, "file_path": number}
            case "getme":
                result = BOT | dict.fromkeys(ABILITIES, False)
            case "getwebhookinfo":
                result = {"url": "", "pending_update_count": 0, "has_custom_certificate": False}
            case "setmycommands" | "deletewebhook" | "sendchataction" | "answercallbackquery":
                result = True
            case "editmessagereplymarkup":
                result = self._message(1, BOT, "edited")
            case _:
                return Response.of({"ok": False, "error_code": 404, "description": "Not Found"}, 404)
        return Response.of({"ok": True, "result": result})

"""Ports, waiting, child processes, and HTTP in both directions. Everything stays on 127.0.0.1."""

import contextlib
import json
import os
import socket
import subprocess
import threading
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, TypeVar

HOST = "127.0.0.1"
T = TypeVar("T")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def eventually(what: str, look: Callable[[], T | None], seconds: float = 60) -> T:
    """The first result of `look` that is true."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds} s in vain for {what}")
        time.sleep(0.05)
    return found


def clean_environment() -> dict[str, str]:
    """Without the developer's own Lotse settings and proxies."""
    return {k: v for k, v in os.environ.items() if not k.startswith("LOTSE_") and not k.upper().endswith("_PROXY")}


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]
    body: bytes

    @property
    def path(self) -> str:
        return urllib.parse.unquote(self.target.partition("?")[0])

    @property
    def parameters(self) -> dict[str, str]:
        """Those of the address, and of a posted form."""
        form = self.body.decode() if "urlencoded" in self.headers.get("content-type", "") else ""
        return dict(urllib.parse.parse_qsl(f"{self.target.partition('?')[2]}&{form}", keep_blank_values=True))


@dataclass
class Response:
    status: int
    body: bytes = b""
    content_type: str = "application/json"

    @classmethod
    def of(cls, value: object, status: int = 200) -> Self:
        return cls(status, json.dumps(value).encode())

    def json(self) -> Any:
        return json.loads(self.body)


def fetch(url: str, body: bytes | None = None, headers: Mapping[str, str] = {}, method: str | None = None) -> Response:
    assert urllib.parse.urlsplit(url).hostname == HOST, url
    try:
        answer = _DIRECT.open(urllib.request.Request(url, body, dict(headers), method=method), timeout=240)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return Response(answer.status, answer.read(), answer.headers.get("content-type", ""))


def forward(request: Request, upstream: str) -> Response:
    headers = {name: value for name, value in request.headers.items() if name in ("authorization", "content-type")}
    return fetch(upstream + request.target, request.body or None, headers, request.method)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "WebServer"

    def handle(self) -> None:
        # Tests kill the client on purpose.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def _body(self) -> bytes:
        if self.headers.get("transfer-encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("content-length", 0)))
        chunks = []
        while size := int(self.rfile.readline().strip() or b"0", 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        self.rfile.readline()
        return b"".join(chunks)

    def do_GET(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(Request(self.command, self.path, headers, self._body()))
        head = f"HTTP/1.1 {response.status} -\r\ncontent-type: {response.content_type}\r\n"
        self.wfile.write(f"{head}content-length: {len(response.body)}\r\n\r\n".encode() + response.body)

    do_POST = do_PUT = do_DELETE = do_GET


class WebServer(ThreadingHTTPServer):
    """Answers each request with a function, from its creation to the end of its `with` block."""

    request_queue_size = 512

    def __init__(self, respond: Callable[[Request], Response]) -> None:
        super().__init__((HOST, 0), _Handler)
        self.respond = respond
        self.url = f"http://{HOST}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


@dataclass
class Program:
    """A server in a process of its own, which can be stopped and started again on the same port."""

    command: Sequence[str | Path]
    folder: Path
    ready_url: str
    environment: dict[str, str] = field(default_factory=clean_environment)
    _process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        log = self.folder / "server.log"
        with log.open("ab") as output:
            process = self._process = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )

        def answers() -> bool:
            assert process.poll() is None, f"{self.command[0]} ended:\n{log.read_text()[-2000:]}"
            try:
                return fetch(self.ready_url).status == 200
            except OSError:
                return False

        try:
            eventually(self.ready_url, answers, 120)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self._process:
            end(self._process)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def end(process: subprocess.Popen[bytes]) -> int:
    """Asks first, then kills. Returns the exit code."""
    process.terminate()
    try:
        return process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        return process.wait()

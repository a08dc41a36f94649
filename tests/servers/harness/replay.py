"""The public travel services, played from recordings of their answers."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .loopback import Request, Response, WebServer

Answer = Response | Callable[[Request], Response]


class Replay(WebServer):
    """Each service lives under its name in `[services]`."""

    def __init__(self, recordings: Path) -> None:
        super().__init__(self._route)
        self._recordings = recordings
        self._answers: dict[str, Answer] = {}
        self.requests: defaultdict[str, list[Request]] = defaultdict(list)

    def recording(self, name: str, status: int = 200) -> Response:
        kind = "application/json" if name.endswith(".json") else "text/html"
        return Response(status, (self._recordings / name).read_bytes(), kind)

    def json(self, name: str) -> Any:
        return json.loads((self._recordings / name).read_bytes())

    def serve(self, **answers: Answer) -> dict[str, object]:
        """Returns the settings that send Lotse here for those services."""
        self._answers |= answers
        return {f"services.{service}": f"{self.url}/{service}" for service in answers}

    def _route(self, request: Request) -> Response:
        service = request.path.split("/")[1]
        self.requests[service].append(request)
        answer = self._answers.get(service, Response(404))
        return answer if isinstance(answer, Response) else answer(request)

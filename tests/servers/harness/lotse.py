"""An installation of Lotse in a folder of its own, and the ways to run it."""

import json
import os
import selectors
import shlex
import shutil
import subprocess
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .loopback import clean_environment, end

REPOSITORY = Path(__file__).resolve().parents[3]
MONDAY = "2027-03-08T09:00:00+01:00"
Json = dict[str, Any]


def find_command(profile: str) -> list[str]:
    """`BOT_COMMAND`, else Cargo's build of that profile."""
    build = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target"), profile, "lotse")
    program, *arguments = shlex.split(os.environ.get("BOT_COMMAND", "")) or [str(build)]
    if not (found := shutil.which(program)):
        raise FileNotFoundError(f"{program} is missing: make a {profile} build, or set BOT_COMMAND.")
    return [str(Path(found).absolute()), *arguments]


class Lotse:
    """Settings go by their dotted names. Every travel service is off until it is given an address."""

    def __init__(self, command: list[str], folder: Path, settings: Mapping[str, object]) -> None:
        self.command, self.folder, self.data_dir = command, folder, folder / "data"
        self.environment = clean_environment()
        self._log = folder / "lotse.log"
        self._processes: list[subprocess.Popen[bytes]] = []
        services = tomllib.loads((REPOSITORY / "config/settings.toml").read_text())["services"]
        self.settings = {"now": MONDAY, **{f"services.{name}": "" for name in services}, **settings}

    def _start(self, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
        # JSON's strings, numbers and lists are TOML's too.
        lines = [f"{key} = {json.dumps(value, default=str)}\n" for key, value in self.settings.items()]
        (self.folder / "lotse.toml").write_text("".join(lines))
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **streams}
            process = subprocess.Popen([*self.command, *arguments], cwd=self.folder, env=self.environment, **streams)
        self._processes.append(process)
        return process

    def edit_playgroup(self, *changes: tuple[str, str]) -> None:
        """Each change replaces the first place where its text still stands in the sample."""
        text = (REPOSITORY / "config/playgroup.toml").read_text()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (self.folder / "playgroup.toml").write_text(text)

    def bills(self) -> list[Json]:
        return list(json.loads(self.output_of("export", "--bills", "--format", "json")))

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        process = self._start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        output, errors = process.communicate(timeout=60)
        return subprocess.CompletedProcess(arguments, process.returncode, output.decode(), errors.decode())

    def output_of(self, *arguments: str) -> str:
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def records(self) -> list[Json]:
        return list(json.loads(self.output_of("export", "--format", "json")))

    def serve(self) -> subprocess.Popen[bytes]:
        return self._start("serve")

    def chat(self, patience: float = 60) -> "Chat":
        return Chat(self._start("chat", "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE), patience)

    def kill(self) -> None:
        """As `kill -9` does."""
        for process in self._processes:
            process.kill()
            process.wait()

    def stop(self) -> None:
        """As a service manager does."""
        for process in self._processes:
            if process.poll() is None:
                code = end(process)
                assert code == 0, f"SIGTERM ended Lotse with {code}"

    def log(self) -> str:
        return self._log.read_text(errors="replace") if self._log.exists() else ""


class Chat:
    """A running `lotse chat --json`. Each method returns the record of its last turn."""

    def __init__(self, process: subprocess.Popen[bytes], patience: float) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._input, self._output, self._patience = process, process.stdin, process.stdout, patience

    def _turn(self, message: Json) -> Json:
        self._input.write(f"{json.dumps(message)}\n".encode())
        self._input.flush()
        with selectors.DefaultSelector() as selector:
            selector.register(self._output, selectors.EVENT_READ)
            assert selector.select(self._patience), f"no answer to {message} in {self._patience} s"
        line = self._output.readline()
        assert line, f"Lotse ended at {message}"
        return dict(json.loads(line))

    def say(self, text: str, user: str = "someone") -> Json:
        return self._turn({"user": user, "text": text})

    def say_all(self, texts: Iterable[str], user: str = "someone") -> Json:
        turns = [self.say(text, user) for text in texts]
        return turns[-1]

    def send_file(self, path: Path, user: str = "someone") -> Json:
        return self._turn({"user": user, "file": str(path)})

    def locate(self, lat: float, lon: float, user: str = "someone") -> Json:
        return self._turn({"user": user, "location": {"lat": lat, "lon": lon}})

    def close(self) -> None:
        self._input.close()
        code = self._process.wait(60)
        assert code == 0, f"the chat ended with {code}"

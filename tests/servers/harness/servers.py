"""The real servers, as `run install` has laid them out."""

import contextlib
import email
import email.policy
import hmac
import json
import sqlite3
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from email.message import EmailMessage
from pathlib import Path

from .geo import Point
from .loopback import HOST, Program, clean_environment, eventually, fetch, free_port

PROGRAMS = Path(sys.prefix, "bin")
MODEL_FILES = Path(sys.prefix).parent / "model"
PASSWORD = "only-for-tests"


def _prepare(command: list[str | Path], folder: Path, environment: dict[str, str] | None = None) -> None:
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


class Synapse(Program):
    NAME = "lotse.test"

    def __init__(self, folder: Path, own: Mapping[str, object] = {}) -> None:
        """`own` settings replace these; one that is None keeps Synapse's default."""
        port = free_port()
        self.url = f"http://{HOST}:{port}"
        unlimited = {"per_second": 500, "burst_count": 500}
        limits = {
            **dict.fromkeys(["rc_message", "rc_registration", "rc_room_creation", "rc_key_requests"], unlimited),
            "rc_joins_per_room": unlimited,
            "rc_joins": {"local": unlimited},
            "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], unlimited),
            "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], unlimited),
        }
        settings = limits | {
            "server_name": self.NAME,
            "listeners": [
                {"type": "http", "bind_addresses": [HOST], "port": port, "resources": [{"names": ["client"]}]}
            ],
            "database": {"name": "sqlite3", "args": {"database": str(folder / "synapse.db")}},
            # It talks to no other server.
            "federation_domain_whitelist": [],
            "trusted_key_servers": [],
            "report_stats": False,
            "enable_registration": True,
            "enable_registration_without_verification": True,
            "macaroon_secret_key": PASSWORD,
            "registration_shared_secret": PASSWORD,
            "bcrypt_rounds": 4,
            "presence": {"enabled": False},
        }
        settings = {name: value for name, value in {**settings, **own}.items() if value is not None}
        (folder / "synapse.yaml").write_text(json.dumps(settings))
        command: list[str | Path] = [sys.executable, "-m", "synapse.app.homeserver", "--config-path", "synapse.yaml"]
        _prepare([*command, "--generate-keys"], folder)
        super().__init__(command, folder, f"{self.url}/_matrix/client/versions")

    def add_account(self, name: str) -> str:
        """One with no device yet. Returns its user id."""
        account = {"auth": {"type": "m.login.dummy"}, "inhibit_login": True, "username": name, "password": PASSWORD}
        return str(fetch(f"{self.url}/_matrix/client/v3/register", json.dumps(account).encode()).json()["user_id"])

    def as_admin(self, path: str, body: Mapping[str, object]) -> None:
        """A request to Synapse's admin API, from a new admin."""
        api = f"{self.url}/_synapse/admin/v1"
        nonce = fetch(f"{api}/register").json()["nonce"]
        name = f"admin{nonce[:8]}"
        mac = hmac.new(PASSWORD.encode(), f"{nonce}\0{name}\0{PASSWORD}\0admin".encode(), "sha1").hexdigest()
        account = {"nonce": nonce, "username": name, "password": PASSWORD, "admin": True, "mac": mac}
        token = fetch(f"{api}/register", json.dumps(account).encode()).json()["access_token"]
        answer = fetch(f"{api}/{path}", json.dumps(body).encode(), {"authorization": f"Bearer {token}"})
        assert answer.status == 200, answer.body

    def rooms_of(self, user: str) -> list[str]:
        """The rooms that a user has joined. Only the server's database still knows this of an empty room."""
        query = "SELECT room_id FROM local_current_membership WHERE user_id = ? AND membership = 'join'"
        with contextlib.closing(sqlite3.connect(f"file:{self.folder}/synapse.db?mode=ro", uri=True)) as database:
            return [room for (room,) in database.execute(query, [user])]


class Mailpit(Program):
    SENDER = "spielgruppe@example.org"

    def __init__(self, folder: Path) -> None:
        web, smtp = f"{HOST}:{free_port()}", free_port()
        self._api = f"http://{web}/api/v1"
        self.settings = {"mail.host": HOST, "mail.port": smtp, "mail.security": "none", "mail.from": self.SENDER}
        addresses = ["--listen", web, "--smtp", f"{HOST}:{smtp}", "--database", "mail.db"]
        offline = ["--disable-version-check", "--smtp-disable-rdns"]
        super().__init__([PROGRAMS / "mailpit", *addresses, *offline], folder, f"http://{web}/readyz")

    def mailbox(self, address: str) -> list[EmailMessage]:
        """Oldest first."""
        listed = reversed(fetch(f"{self._api}/messages").json()["messages"])
        ids = [mail["ID"] for mail in listed if address in [to["Address"] for to in mail["To"]]]
        sources = [fetch(f"{self._api}/message/{each}/raw").body for each in ids]
        return [email.message_from_bytes(source, policy=email.policy.default) for source in sources]

    def wait_for(self, address: str, count: int = 1) -> EmailMessage:
        """That address's first mail, or its second, and so on."""
        return eventually(f"mail {count} to {address}", lambda: self.mailbox(address)[count - 1 :])[0]


class Ollama(Program):
    MODEL = "smollm2-135m"

    def __init__(self, folder: Path) -> None:
        address = f"{HOST}:{free_port()}"
        self.url = f"http://{address}"
        own = {"OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1", "OLLAMA_MODELS": str(MODEL_FILES / "ollama")}
        environment = clean_environment() | own | {"HOME": str(folder)}
        super().__init__([PROGRAMS / "ollama", "serve"], folder, f"{self.url}/api/version", environment)

    def import_model(self) -> None:
        """Only the first run has to; the result stays beside the weights."""
        if not fetch(f"{self.url}/api/tags").json()["models"]:
            # More threads are slower on a small, busy machine.
            (self.folder / "Modelfile").write_text(f"FROM {MODEL_FILES / 'weights'}\nPARAMETER num_thread 1\n")
            _prepare([PROGRAMS / "ollama", "create", self.MODEL], self.folder, self.environment)


class Osrm(Program):
    """Walking times on an OpenStreetMap extract."""

    def __init__(self, folder: Path, extract: Path) -> None:
        package, port = Path(sysconfig.get_path("platlib"), "osrm"), free_port()
        self.url = f"http://{HOST}:{port}"
        # OSRM writes beside its input, and the extract's folder is not ours.
        (folder / "map.osm.pbf").symlink_to(extract)
        _prepare(
            [package / "bin/osrm-extract", "--profile", package / "share/profiles/foot.lua", "map.osm.pbf"], folder
        )
        for step in ("osrm-partition", "osrm-customize"):
            _prepare([package / "bin" / step, "map.osrm"], folder)
        options = ["--algorithm", "MLD", "--ip", HOST, "--port", str(port), "map.osrm"]
        super().__init__([package / "bin/osrm-routed", *options], folder, f"{self.url}/nearest/v1/foot/0,0")

    def minutes(self, start: Point, end: Point) -> float:
        way = ";".join(f"{lon},{lat}" for lat, lon in (start, end))
        return float(fetch(f"{self.url}/route/v1/foot/{way}").json()["routes"][0]["duration"]) / 60

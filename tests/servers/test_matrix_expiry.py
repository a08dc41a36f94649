"""A real Synapse whose tokens run out."""

import json

import pytest

from harness.family import Family
from harness.loopback import HOST, eventually, fetch, free_port
from harness.servers import PASSWORD, Synapse

WISH, CHILD, BORN, *_ = Family(language="en").messages()


@pytest.fixture(scope="module")
def synapse(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("expiring"), {"session_lifetime": "15s"}) as server:
        yield server


def test_an_expired_token_is_renewed_on_the_same_device_also_after_a_restart(bot, bot_id, person, synapse):
    def login():
        return json.loads((bot.data_dir / "matrix/session.json").read_text())

    def wait_for_expiry(token):
        url = f"{synapse.url}/_matrix/client/v3/account/whoami"
        eventually("the expiry", lambda: fetch(url, headers={"authorization": f"Bearer {token}"}).status == 401)
        parent.call(parent.client.login(PASSWORD))

    bot.serve()
    eventually("the bot's start", lambda: "Matrix is ready" in bot.log())
    parent = person()
    chat, first = parent.invite(bot_id).greeted(), login()

    wait_for_expiry(first["access_token"])
    assert "first name" in chat.ask(WISH).text
    bot.stop()
    wait_for_expiry(login()["access_token"])
    assert "takes the login" in bot.run("check").stdout
    bot.serve()

    assert CHILD in chat.ask(CHILD).text
    assert login()["device_id"] == first["device_id"]


def test_a_channel_that_fails_stops_no_other_and_shows_in_health(bot, telegram):
    health = f"{HOST}:{free_port()}"
    bot.settings |= telegram.settings | {"matrix.password": "wrong", "health.listen": health}
    daemon = bot.serve()

    eventually("Matrix to stop", lambda: "matrix has stopped" in bot.log())

    answer = fetch(f"http://{health}/health")
    assert (answer.status, answer.body.split()[0]) == (503, b"matrix")
    assert "first name" in telegram.ask(72, WISH)
    assert daemon.poll() is None

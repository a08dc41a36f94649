"""Crashes, outages and lost keys on a real Synapse: nothing is lost, and nothing is answered twice."""

import shutil
import threading
import time

import pytest
from signedjson.key import decode_verify_key_base64
from signedjson.sign import verify_signed_json

from harness.family import Family
from harness.loopback import Response, WebServer, eventually, forward

FAMILY = Family(language="en")
WISH, CHILD, BORN, *REST = FAMILY.messages()


class Trap:
    """Holds one request in the air, so that the bot can be killed at a known point."""

    def __init__(self):
        self.armed, self._caught, self._over = False, threading.Event(), threading.Event()

    def hold(self):
        """False if it is not armed."""
        if not self.armed:
            return False
        self.armed = False
        self._caught.set()
        return self._over.wait(60)

    def kill(self, bot):
        assert self._caught.wait(60), "the bot never got there"
        bot.kill()
        self._over.set()


def test_a_kill_in_the_middle_of_a_turn_loses_nothing(bot, bot_id, person):
    trap = Trap()

    def model(_request):
        trap.hold()
        return Response.of({"choices": [{"finish_reason": "stop", "message": {"content": "{}"}}]})

    with WebServer(model) as server:
        bot.settings |= {"llm.model": "slow", "llm.base_url": f"{server.url}/v1"}
        bot.serve()
        chat = person().invite(bot_id).greeted()
        chat.ask(WISH)
        chat.ask(CHILD)

        trap.armed = True
        chat.write("that was the autumn when the river came up to our garden")
        trap.kill(bot)
        chat.user.sync()
        assert chat.unread() == []
        bot.serve()

        assert "birth" in chat.read().text
        chat.assert_nothing_more()


@pytest.mark.parametrize("arrived", [False, True], ids=["before it arrives", "after it has arrived"])
def test_a_kill_while_the_receipt_is_sent_gives_one_receipt(bot, bot_id, person, synapse, arrived):
    trap = Trap()

    def relay(request):
        response = forward(request, synapse.url) if arrived else None
        if "/send/" in request.path and trap.hold():
            return Response(502)
        return response or forward(request, synapse.url)

    with WebServer(relay) as server:
        bot.settings["matrix.homeserver"] = server.url
        bot.serve()
        chat = person().invite(bot_id).greeted()
        *answers, yes = FAMILY.messages()
        for text in answers:
            chat.ask(text)

        trap.armed = True
        chat.write(yes)
        trap.kill(bot)
        bot.serve()

        receipt = chat.read()
        chat.assert_nothing_more()
        [record] = bot.records()
        assert record["id"] in receipt.text


def test_a_kill_after_every_message_still_gives_one_answer_each(bot, bot_id, person):
    bot.serve()
    chat = person().invite(bot_id).greeted()

    # The delays spread the kills over receiving, storing and answering.
    for text, delay in zip(FAMILY.messages(), (0, 0.01, 0.02, 0.04, 0.06, 0.1, 0.15, 0.03), strict=True):
        chat.write(text)
        time.sleep(delay)
        bot.kill()
        bot.serve()
        answer = chat.read()

    chat.assert_nothing_more()
    [record] = bot.records()
    assert record["id"] in answer.text
    assert record["child"]["fullName"] == CHILD


def test_a_homeserver_restart_is_survived(bot, bot_id, person, synapse):
    daemon = bot.serve()
    chat = person().invite(bot_id).greeted()
    chat.ask(WISH)
    chat.ask(CHILD)

    synapse.stop()
    synapse.start()

    assert BORN in chat.ask(BORN).text
    for text in REST:
        chat.ask(text)
    chat.assert_nothing_more()
    assert daemon.poll() is None
    assert [record["child"]["fullName"] for record in bot.records()] == [CHILD]


def signing_key(keys, kind, user):
    [key] = keys[kind][user]["keys"].values()
    return decode_verify_key_base64("ed25519", key, key)


def cross_signed(observer, user):
    """The user's master key and the devices that it vouches for, with the signatures checked."""
    keys = observer.get("keys/query", {"device_keys": {user: []}})
    if user not in keys.get("self_signing_keys", {}):
        return None, set()
    master, signer = signing_key(keys, "master_keys", user), signing_key(keys, "self_signing_keys", user)
    verify_signed_json(keys["self_signing_keys"][user], user, master)
    signed = [d for d in keys["device_keys"][user].values() if f"ed25519:{signer.version}" in d["signatures"][user]]
    for device in signed:
        verify_signed_json(device, user, signer)
    return master.version, {device["device_id"] for device in signed}


def test_the_recovery_key_moves_the_bot_to_a_new_device(bot, bot_id, person):
    bot.serve()
    parent = person()
    chat = parent.invite(bot_id).greeted()
    # A new device can read the history of a room without encryption, so only there could it answer twice.
    plain = person().invite(bot_id, encrypted=False)
    plain.read()
    plain.ask("!help")
    chat.ask(WISH)
    chat.ask(CHILD)
    key_file = bot.data_dir / "matrix-recovery-key.txt"
    eventually("the recovery key", key_file.exists)
    assert key_file.stat().st_mode & 0o077 == 0
    old_devices = eventually("a cross-signed device", lambda: cross_signed(parent, bot_id)[1])
    identity = cross_signed(parent, bot_id)[0]
    bot.stop()

    shutil.rmtree(bot.data_dir / "matrix")
    bot.settings["matrix.recovery_key_file"] = key_file
    bot.serve()

    [new_device] = eventually("a new cross-signed device", lambda: cross_signed(parent, bot_id)[1] - old_devices)
    assert cross_signed(parent, bot_id)[0] == identity
    parent.wait_for("the new device's keys", lambda: new_device in parent.client.device_store[bot_id])
    assert BORN in chat.ask(BORN).text
    chat.assert_nothing_more()
    plain.assert_nothing_more()
    assert key_file.read_text().strip() not in bot.log()


def test_a_login_without_its_keys_is_refused_with_a_remedy(bot, bot_id, person):
    bot.serve()
    person().invite(bot_id).greeted()
    bot.stop()
    shutil.rmtree(bot.data_dir / "matrix/keys")

    # The first refusal must not leave a new, empty store that the second start would accept.
    for _ in range(2):
        result = bot.run("serve")
        assert result.returncode != 0
        assert "recovery_key" in result.stderr.splitlines()[-1]

"""Upgraded rooms, and the test notice, on a real Synapse."""

import pytest

from harness.family import Family
from harness.loopback import eventually
from harness.matrix_user import Room


@pytest.fixture
def office(bot, bot_id, person):
    room = person().invite(bot_id)
    bot.settings["admin.notify"] = [f"matrix:{room.id}"]
    bot.serve()
    return room.greeted()


def test_notices_follow_the_admins_room_when_it_is_upgraded(bot, bot_id, person, office):
    admin = office.user
    new = admin.get(f"rooms/{office.id}/upgrade", {"new_version": "11"})["replacement_room"]
    chat = person().invite(bot_id).greeted()
    for text in Family().messages():
        chat.ask(text)
    assert "has been upgraded" in bot.run("check").stdout

    admin.call(admin.client.room_invite(new, bot_id))

    moved = Room(admin, new, bot_id)
    assert Family().child in moved.read().text
    assert office.id in moved.ask("!id").text
    assert f"the bot is in matrix:{office.id}" in bot.run("check").stdout


def test_declining_a_room_that_claims_to_replace_another_leaves_only_that_room(bot, bot_id, person, synapse, office):
    bot.stop()
    bot.settings["matrix.allow"] = [office.user.id]
    bot.serve()
    stranger = person()
    claim = {"room_version": "11", "creation_content": {"predecessor": {"room_id": office.id, "event_id": "$none"}}}
    room = Room(stranger, stranger.get("createRoom", claim | {"invite": [bot_id]})["room_id"], bot_id)

    eventually("the bot to decline", lambda: room.bot_membership() == "leave")

    office.assert_nothing_more()
    assert synapse.rooms_of(bot_id) == [office.id]


def test_the_test_notice_is_encrypted_with_the_daemon_and_without(bot, office):
    for _ in range(2):
        assert "a test notice went to" in bot.run("check", "--notify").stdout
        assert office.read().encrypted
        bot.stop()
    bot.serve()
    office.assert_nothing_more()

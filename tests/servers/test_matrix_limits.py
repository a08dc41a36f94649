"""A real Synapse with its default rates for messages and joins, and with server notices."""

import time

import pytest

from harness.family import Family
from harness.loopback import WebServer, eventually, forward
from harness.servers import Synapse

WISH, CHILD, *_ = Family(language="en").messages()


@pytest.fixture(scope="module")
def synapse(tmp_path_factory):
    own = {
        "rc_message": None,
        "rc_joins": {"local": {"per_second": 0.002, "burst_count": 4}},
        "server_notices": {"system_mxid_localpart": "notices"},
    }
    with Synapse(tmp_path_factory.mktemp("limited"), own) as server:
        yield server


def test_rooms_take_turns_under_the_default_rate_until_the_account_is_exempt(bot, bot_id, person, synapse):
    bot.serve()
    talkative, quiet = (person().invite(bot_id).greeted() for _ in range(2))
    synapse.as_admin(f"users/{talkative.user.id}/override_ratelimit", {"messages_per_second": 0, "burst_count": 0})
    for _ in range(16):
        talkative.write("!id")

    quiet.ask(WISH)

    talkative.user.sync()
    assert len(talkative.unread()) < 15, "the quiet room waited for all of the other's answers"
    synapse.as_admin(f"users/{bot_id}/override_ratelimit", {"messages_per_second": 0, "burst_count": 0})
    for _ in range(16):
        assert talkative.id in talkative.read().text
    talkative.assert_nothing_more()


def test_a_join_that_must_wait_holds_up_no_other_room(bot, bot_id, person):
    bot.serve()
    first, *_ = [person().invite(bot_id).greeted() for _ in range(4)]

    late = person().invite(bot_id)

    first.ask(WISH)
    assert CHILD in first.ask(CHILD).text
    assert late.bot_membership() == "invite"


def test_an_invitation_that_cannot_be_declined_is_tried_once(bot, bot_id, person, synapse):
    refusals = []

    def relay(request):
        response = forward(request, synapse.url)
        if request.path.endswith("/leave"):
            refusals.append(response.status)
        return response

    friend = person()
    with WebServer(relay) as server:
        bot.settings |= {"matrix.homeserver": server.url, "matrix.allow": [friend.id]}
        bot.serve()
        synapse.as_admin("send_server_notice", {"user_id": bot_id, "content": {"msgtype": "m.text", "body": "Hello"}})
        eventually("the bot to decline", lambda: refusals)
        chat = friend.invite(bot_id).greeted()
        time.sleep(3)
        chat.assert_nothing_more()
        bot.kill()
    assert refusals == [403]

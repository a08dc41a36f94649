"""What people do in a Matrix chat, on a real Synapse."""

import pytest
from nio.crypto import decrypt_attachment

from harness.family import Family
from harness.loopback import eventually, fetch

ENGLISH = Family(language="en")
WISH, CHILD, BORN, *_ = ENGLISH.messages()
TELEGRAM_ADMIN, TELEGRAM_PARENT = 71, 72


@pytest.fixture
def chat(bot, bot_id, person):
    bot.serve()
    return person().invite(bot_id).greeted()


def register(room, family):
    return [room.ask(text) for text in family.messages()][-1]


def test_an_encrypted_registration_rings_in_the_admins_room(bot, bot_id, person):
    office = person().invite(bot_id)
    bot.settings["admin.notify"] = [f"matrix:{office.id}"]
    bot.serve()
    office.greeted()
    chat, family = person().invite(bot_id).greeted(), Family(needs="Asthma, der Spray ist im Rucksack")

    receipt = register(chat, family)

    [record] = bot.records()
    assert record["channel"] == "matrix"
    assert record["child"] == {"fullName": family.child, "dateOfBirth": "2023-09-21", "specialNeeds": family.needs}
    assert record["id"] in receipt.text
    assert f">{record['id']}</" in receipt.content["formatted_body"]
    assert "**" not in receipt.text
    notice = office.read()
    assert all(fact in notice.text for fact in (record["id"], family.child, family.needs, family.email))
    assert all(message.encrypted for message in chat.messages() + office.messages())
    # Clients keep quiet about an m.notice, and other bots do not answer one.
    assert notice.content["msgtype"] == "m.text"
    assert {message.content["msgtype"] for message in chat.messages()} == {"m.notice"}


def test_one_daemon_announces_on_both_platforms(bot, bot_id, person, telegram):
    office = person().invite(bot_id)
    bot.settings |= telegram.settings | {"admin.notify": [f"matrix:{office.id}", f"telegram:{TELEGRAM_ADMIN}"]}
    bot.serve()
    office.greeted()

    for text in Family(child="Tilda Graf").messages():
        telegram.ask(TELEGRAM_PARENT, text)
    register(person().invite(bot_id).greeted(), Family(child="Mattia Rossi"))

    for child in ("Tilda Graf", "Mattia Rossi"):
        assert child in office.read().text
        assert child in telegram.read(TELEGRAM_ADMIN)
    channels = {record["child"]["fullName"]: record["channel"] for record in bot.records()}
    assert channels == {"Tilda Graf": "telegram", "Mattia Rossi": "matrix"}


def test_an_edit_corrects_the_answer_that_it_was(bot, chat):
    chat.ask(WISH)
    mistyped = chat.write("Jonsa Brändli")
    chat.read()
    chat.ask(BORN)

    edit = {
        "m.relates_to": {"rel_type": "m.replace", "event_id": mistyped},
        "m.new_content": {"msgtype": "m.text", "body": CHILD},
    }
    assert CHILD in chat.ask(f"* {CHILD}", edit).text

    for text in ENGLISH.messages()[3:]:
        chat.ask(text)
    assert [record["child"]["fullName"] for record in bot.records()] == [CHILD]


def test_a_thread_is_answered_in_the_thread(chat):
    root = chat.write(WISH)
    assert "m.relates_to" not in chat.read().content

    thread = {"rel_type": "m.thread", "event_id": root, "is_falling_back": True, "m.in_reply_to": {"event_id": root}}
    answer = chat.ask(CHILD, {"m.relates_to": thread})

    assert CHILD in answer.text
    relation = answer.content["m.relates_to"]
    assert (relation["rel_type"], relation["event_id"]) == ("m.thread", root)


def test_in_a_group_mentions_as_element_writes_them_and_edits_in_a_thread_are_read(bot, bot_id, person):
    bot.serve()
    group = person().invite(bot_id, person()).greeted()
    root = group.write("Where shall we go?")
    mention = {"m.mentions": {"user_ids": [bot_id]}}
    thread = mention | {"m.relates_to": {"rel_type": "m.thread", "event_id": root}}
    name = group.user.get(f"profile/{bot_id}/displayname")["displayname"]

    assert "Step 1" in group.ask(f"[Lotse](https://matrix.to/#/{bot_id}): I would like an itinerary", thread).text
    town = group.write(f"{name} Rome", thread)
    assert "Step 2" in group.read().text
    new = {"msgtype": "m.text", "body": f"{name} Paris"} | mention
    answer = group.ask("* Paris", {"m.relates_to": {"rel_type": "m.replace", "event_id": town}, "m.new_content": new})

    assert "Paris" in answer.text
    assert "!itinerary" in group.ask(f"[Lotse](https://matrix.to/#/{bot_id}): !help", thread).text
    assert answer.content["m.relates_to"]["event_id"] == root


def test_the_quotation_in_a_reply_is_not_read(bot, chat):
    messages = Family(language="en", needs="Allergic to kiwi").messages()
    for text in messages[:4]:
        question = chat.ask(text)

    quotation = "\n".join(f"> {line}" for line in f"<{chat.bot}> {question.text}".splitlines())
    chat.ask(f"{quotation}\n\n{messages[4]}", {"m.relates_to": {"m.in_reply_to": {"event_id": question.id}}})

    for text in messages[5:]:
        chat.ask(text)
    assert [record["child"]["specialNeeds"] for record in bot.records()] == ["Allergic to kiwi"]


def test_a_location_starts_the_day_and_files_arrive_encrypted(chat, synapse):
    assert "location" in chat.ask("Plan my day: I want to see the Louvre and Notre-Dame").text

    chat.write("Here", {"msgtype": "m.location", "geo_uri": "geo:48.8584,2.3470,35;u=20"})

    plan = chat.read_until("Your plan for")
    assert "48.8584" in plan.content["formatted_body"]
    file = chat.read_until("day-plan.ics").content["file"]
    download = f"{synapse.url}/_matrix/client/v1/media/download/{file['url'].removeprefix('mxc://')}"
    stored = fetch(download, headers={"authorization": f"Bearer {chat.user.client.access_token}"}).body
    assert b"Louvre" not in stored
    assert b"Louvre" in decrypt_attachment(stored, file["key"]["k"], file["hashes"]["sha256"], file["iv"])


def test_in_a_group_the_bot_waits_to_be_addressed_and_takes_no_registration(bot, bot_id, person):
    bot.serve()
    group = person().invite(bot_id, person()).greeted()
    mention = {"m.mentions": {"user_ids": [bot_id]}}

    group.write(WISH)
    group.write("Does anyone know what the playgroup costs?")
    group.assert_nothing_more()

    assert "private chat" in group.ask(f"{bot_id}: {WISH}", mention).text
    assert "private chat" in group.ask("!register").text
    for text in ENGLISH.messages()[1:]:
        group.ask(f"{bot_id}: {text}", mention)
    assert bot.records() == []


def test_a_chat_stops_being_private_when_a_third_person_joins(chat, person):
    assert "first name" in chat.ask(WISH).text
    guest = person()
    chat.user.call(chat.user.client.room_invite(chat.id, guest.id))
    guest.call(guest.client.join(chat.id))
    chat.user.sync()

    chat.write(CHILD)

    chat.assert_nothing_more()


def test_a_notice_is_never_answered(chat):
    chat.write("!help", {"msgtype": "m.notice"})
    chat.assert_nothing_more()


def test_only_allowed_invitations_are_accepted(bot, bot_id, person):
    stranger, friend = person(), person()
    bot.settings["matrix.allow"] = [friend.id, "elsewhere.test"]
    bot.serve()
    unwanted = stranger.invite(bot_id)

    # By the answer to a later invitation, the earlier one has been dealt with.
    friend.invite(bot_id).greeted().assert_nothing_more()

    assert unwanted.bot_membership() in ("invite", "leave")
    stranger.sync()
    assert unwanted.messages() == []


def test_the_bot_leaves_an_empty_room(chat, synapse, bot_id):
    assert synapse.rooms_of(bot_id) == [chat.id]

    chat.user.call(chat.user.client.room_leave(chat.id))

    eventually("the bot to leave", lambda: synapse.rooms_of(bot_id) == [])

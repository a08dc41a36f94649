"""The office on a real Synapse, in encrypted rooms."""

import io

import pytest

from harness import books
from harness.family import Family


@pytest.fixture
def office(bot, bot_id, person):
    room = person().invite(bot_id)
    bot.settings |= {"admin.users": [f"matrix:{room.user.id}"], "admin.notify": [f"matrix:{room.id}"]}
    bot.settings["admin.language"] = "en"
    bot.serve()
    return room.greeted()


def test_a_ticket_is_answered_by_a_reply_and_an_absence_is_told(bot, bot_id, person, office):
    chat = person().invite(bot_id).greeted()
    for text in Family(language="en").messages():
        chat.ask(text)
    assert "!accept" in office.read().text
    office.ask("!accept 1")
    chat.read()

    assert "pass this on" in chat.ask("We found lice on him, please warn the other families").text
    chat.ask("yes")
    notice = office.read_until("found lice")
    office.ask("Thanks, we will", {"m.relates_to": {"m.in_reply_to": {"event_id": notice.id}}})
    chat.read_until("Thanks, we will")
    chat.ask("!bot")

    assert "11 March" in chat.ask("Jonas is ill and won't come on Thursday").text
    chat.ask("yes")
    assert office.read_until("11 March").encrypted
    assert bot.records()[0]["absences"] == [{"from": "2027-03-11", "until": "2027-03-11"}]


def test_an_encrypted_spreadsheet_is_imported_for_an_admin_alone(bot, bot_id, person, office):
    def send(room):
        content = books.spreadsheet(3, "1.3.2027")
        upload = room.user.client.upload(io.BytesIO(content), encrypt=True, filesize=len(content))
        stored, keys = room.user.call(upload)
        return room.ask("list.csv", {"msgtype": "m.file", "file": keys | {"url": stored.content_uri}})

    assert "import" not in send(person().invite(bot_id).greeted()).text.lower()
    assert "Children: 3" in send(office).text
    assert bot.records() == []
    office.ask("yes")
    assert len(bot.records()) == 3

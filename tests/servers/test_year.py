"""A school year of 30 families on Telegram, restarted for each day. `-s` shows what the volunteer and a leader see."""

import itertools
import re
from collections import Counter

from harness import books
from harness.family import Family

VOLUNTEER, LEADER = 900, 901
CHILDREN = dict(enumerate(itertools.islice(books.children(), 30), 1))
LATE_PAYER, LEAVER, CHANGER = 2, 3, 4


class Year:
    def __init__(self, lotse, telegram):
        self.lotse, self.telegram, self.seen = lotse, telegram, {}

    def on(self, day):
        self.lotse.stop()
        self.lotse.settings["now"] = f"{day}T08:30:00+01:00"
        self.lotse.serve()
        print(f"\n======== {day}")

    def until(self, user, part):
        while True:
            sent = self.telegram.read(user, 30)
            self.seen.setdefault(user, []).append(sent)
            if user >= VOLUNTEER or user == 1:
                print(f"--- to {user}: {sent} {list(sent.buttons) or ''}")
            if part in sent:
                return sent

    def say(self, user, text, part, replying_to=None):
        print(f">>> {user}: {text}")
        self.telegram.write(user, text, replying_to)
        return self.until(user, part)

    def press(self, user, under, label, part):
        self.telegram.press(user, under, label)
        return self.until(user, part)

    def agree(self, user, text, asked, done):
        return self.press(user, self.say(user, text, asked), "", done)

    def upload(self, name, content, asked, done):
        self.telegram.upload(VOLUNTEER, name, content)
        return self.press(VOLUNTEER, self.until(VOLUNTEER, asked), "Yes", done)

    def bill(self, month):
        self.agree(VOLUNTEER, f"/bill {month}", "shall I send", "")
        for family in CHILDREN:
            if family != LEAVER or month < "2028-02":
                self.until(family, "B-20")

    def collect(self, day):
        owed = [bill for bill in self.lotse.bills() if bill["paid"] < bill["amount"]]
        paying = [bill for bill in owed if f"R-2027-{LATE_PAYER:03}" not in bill["registrations"]]
        file = books.statement(day, [(bill["amount"], bill["reference"]) for bill in paying])
        self.upload("camt.xml", file, "Booked credits", "are booked")


def move_in(year):
    year.on("2027-06-01")
    year.upload("list.csv", books.spreadsheet(20, "16.8.2027"), "To import", "Imported")
    for family in range(1, 21):
        code = re.findall(r"/join (\S+)", year.say(VOLUNTEER, f"/invite {family}", "/join"))[0]
        year.say(family, f"/join {code}", "")
    for family in range(21, 31):
        child, parent = CHILDREN[family], f"Rita {CHILDREN[family].split()[1]}"
        wish, *rest = Family(child, language="en", parent=parent, email=f"r{family}@example.org").messages()
        for text in [f"{wish} from 16 August", *rest]:
            year.say(family, text, "")
        year.press(VOLUNTEER, year.until(VOLUNTEER, f"R-2027-{family:03}"), "Confirm", "R-2027")
        year.until(family, "130")


def autumn(year):
    year.on("2027-09-06")
    year.agree(1, "Mia hat Fieber und bleibt heute zuhause", "Mia", "")
    assert CHILDREN[1] in year.until(LEADER, "6 September")
    listed = year.say(LEADER, "who's coming today?", CHILDREN[4])
    assert "Nüsse" in listed
    assert CHILDREN[2] not in listed
    year.say(LEADER, "/unpaid", "")
    year.agree(21, "We found lice on her this morning, please warn the others", "pass this on", "#1")
    notice = year.until(VOLUNTEER, "found lice")

    year.on("2027-09-07")
    year.say(VOLUNTEER, "Thank you, I will tell everyone", "#1", replying_to=notice)
    year.until(21, "I will tell everyone")
    year.agree(VOLUNTEER, "tell the Thursday families: please check for lice", "please check for lice", "")
    year.until(22, "please check for lice")
    year.agree(LEAVER, "Wir ziehen um und kündigen auf Ende Januar", "31. Januar 2028", "")
    year.agree(CHANGER, "Ab November bitte Donnerstag statt Mittwoch", "1. November", "")
    year.press(VOLUNTEER, year.until(VOLUNTEER, "1 November"), "Confirm", "R-2027")
    year.until(CHANGER, "Donnerstag")


def test_a_year_of_thirty_families(install, telegram):
    staff = [f"telegram:{VOLUNTEER}"]
    lotse = install(telegram.settings | {"admin.users": staff, "admin.notify": staff, "admin.language": "en"})
    lotse.edit_playgroup(*books.BILLING, ("users = []", f'users = ["telegram:{LEADER}"]'))
    year = Year(lotse, telegram)

    move_in(year)
    autumn(year)
    months = [f"2027-{month:02}" for month in range(9, 13)] + [f"2028-{month:02}" for month in range(1, 7)]
    for month in months:
        year.on(f"{month}-08")
        year.bill(month)
        year.collect(f"{month}-08")
    year.say(VOLUNTEER, "who hasn't paid?", "10 bills are open")
    year.agree(VOLUNTEER, "/remind", "Overdue: 9", "")
    year.until(LATE_PAYER, "friendly reminder")
    year.agree(VOLUNTEER, f"/paid {LATE_PAYER}", "1,300", "Booked as")
    year.say(VOLUNTEER, "/stats", "")
    lotse.stop()

    bills = lotse.bills()
    assert all(bill["paid"] == bill["amount"] for bill in bills)
    billed = Counter(bill["registrations"][0] for bill in bills if bill["month"])
    assert billed == {f"R-2027-{family:03}": 5 if family == LEAVER else 10 for family in CHILDREN}
    for family in CHILDREN:
        others = [child.split()[1] for number, child in CHILDREN.items() if number != family]
        assert not any(surname in sent for sent in year.seen[family] for surname in others)
    assert not any("CHF" in sent for sent in year.seen[LEADER])

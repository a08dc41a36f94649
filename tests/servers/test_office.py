"""Mail through a real SMTP server, and the QR-bill and the spreadsheet through independent readers."""

import datetime
import io
import time

import openpyxl
import pypdfium2
import pytest
import zxingcpp
from pdfminer.high_level import extract_text
from PIL import Image

from harness.family import Family
from harness.servers import Mailpit

OFFICE, INDOOR_LEADER, FOREST_LEADER = "office@example.org", "indoor@example.org", "forest@example.org"


@pytest.fixture
def mailpit(tmp_path):
    with Mailpit(tmp_path) as server:
        yield server


@pytest.fixture
def lotse(install, mailpit):
    return install(mailpit.settings | {"admin.notify": [f"mailto:{OFFICE}"], "admin.users": ["terminal:boss"]})


def text_of(mail):
    return mail.get_body(["plain"]).get_content()


@pytest.mark.parametrize(("language", "thanks"), [("de", "Herzlichen Dank"), ("en", "Thank you")])
def test_a_registration_mails_the_office_the_leader_and_the_parent(lotse, mailpit, language, thanks):
    leaders = [("notify = []", f'notify = ["mailto:{address}"]') for address in (INDOOR_LEADER, FOREST_LEADER)]
    lotse.edit_playgroup(*leaders)
    family, chat = Family(language=language, needs="Zöliakie"), lotse.chat()

    number = chat.say_all(family.messages())["result"]["id"]

    for address in (OFFICE, INDOOR_LEADER):
        notice = mailpit.wait_for(address)
        assert number in notice["subject"]
        assert all(fact in text_of(notice) for fact in ("Neue Anmeldung", family.child, family.needs, "Dübendorf"))
    receipt = mailpit.wait_for(family.email)
    assert Mailpit.SENDER in receipt["from"]
    assert all(fact in text_of(receipt) for fact in (thanks, number, family.child))
    chat.close()
    counts = [len(mailpit.mailbox(address)) for address in (OFFICE, INDOOR_LEADER, family.email, FOREST_LEADER)]
    assert counts == [1, 1, 1, 0]


@pytest.mark.parametrize("crash", [False, True], ids=["running on", "killed meanwhile"])
def test_mail_arrives_after_an_outage(lotse, mailpit, telegram, crash):
    mailpit.stop()
    lotse.settings |= telegram.settings
    lotse.serve()
    family = Family()
    receipt = [telegram.ask(5, text) for text in family.messages()][-1]
    assert "R-2027-001" in receipt
    # Long enough for the first attempt to fail.
    time.sleep(1.5)

    if crash:
        lotse.kill()
        lotse.serve()
    mailpit.start()

    for address in (OFFICE, family.email):
        assert family.child in text_of(mailpit.wait_for(address))
    lotse.stop()
    assert [len(mailpit.mailbox(address)) for address in (OFFICE, family.email)] == [1, 1]


def is_creditor_reference(reference):
    """ISO 11649."""
    digits = "".join(str(int(character, 36)) for character in reference[4:] + reference[:4])
    return reference.startswith("RF") and len(reference) <= 25 and int(digits) % 97 == 1


def is_qr_reference(reference):
    """27 digits, whose recursive modulo 10 leaves no carry."""
    carry = 0
    for digit in reference:
        carry = int("0946827135"[(carry + int(digit)) % 10])
    return len(reference) == 27 and carry == 0


@pytest.mark.parametrize(
    ("iban", "kind", "is_valid"),
    [
        ("CH93 0076 2011 6238 5295 7", "SCOR", is_creditor_reference),
        ("CH44 3199 9123 0008 8901 2", "QRR", is_qr_reference),
    ],
    ids=["IBAN", "QR-IBAN"],
)
def test_an_accepted_family_gets_a_qr_bill_that_scans(lotse, mailpit, iban, kind, is_valid):
    billing = {"iban": iban, "street": "Seeweg", "building": "3", "postal_code": "8117", "city": "Fällanden"}
    lotse.edit_playgroup(*[(f'{key} = ""', f'{key} = "{value}"') for key, value in billing.items()])
    family, chat = Family(), lotse.chat()
    number = chat.say_all(family.messages())["result"]["id"]

    chat.say(f"/accept {number}", user="boss")

    files = {part.get_filename(): part for part in mailpit.wait_for(family.email, 2).iter_attachments()}
    kinds = {name: part.get_content_type() for name, part in files.items()}
    assert kinds == {"B-2027-0001.pdf": "application/pdf", "qr-code.png": "image/png"}
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(files["qr-code.png"].get_content())))
    [page] = pypdfium2.PdfDocument(files["B-2027-0001.pdf"].get_content())
    assert [round(side / 72 * 25.4) for side in page.get_size()] == [210, 297]
    assert [own.bytes for own in zxingcpp.read_barcodes(page.render(scale=3).to_pil())] == [code.bytes]
    assert code.ec_level == "M"
    lines = code.bytes.decode().splitlines()
    assert lines[:4] == ["SPC", "0200", "1", iban.replace(" ", "")]
    assert lines[4:11] == ["S", "Familienverein Fällanden", "Seeweg", "3", "8117", "Fällanden", "CH"]
    assert lines[11:18] == [""] * 7
    # The registration fee and the indoor group's deposit.
    assert lines[18:20] == ["130.00", "CHF"]
    assert lines[20:27] == ["S", family.parent, "Mühleweg", "12", "8600", "Dübendorf", "CH"]
    assert lines[27] == kind
    assert is_valid(lines[28])
    assert number in lines[29]
    assert lines[30:] == ["EPD"]
    printed = extract_text(io.BytesIO(files["B-2027-0001.pdf"].get_content()))
    assert all(fact in printed for fact in (iban, "130.00", family.parent))
    assert lines[28] in printed.replace(" ", "")


def test_the_spreadsheet_keeps_text_as_text(install):
    lotse = install({})
    chat = lotse.chat()
    families = [Family(child="Zoë Müller", needs="Heuschnupfen über Mittag"), Family(needs="=SUM(A1:A9) Nussallergie")]
    for family in families:
        assert chat.say_all(family.messages(), user=family.child.split()[-1])["done"]
    chat.close()
    file = lotse.folder / "registrations.xlsx"

    lotse.output_of("export", "--format", "xlsx", "--output", str(file))

    titles, *rows = openpyxl.load_workbook(file).active.iter_rows()
    for family, cells in zip(families, rows, strict=True):
        row = {title.value: cell.value for title, cell in zip(titles, cells, strict=True)}
        assert (row["Kind"], row["Besondere Bedürfnisse"]) == (family.child, family.needs)
        assert (row["Strasse"], row["PLZ"], row["Ort"]) == ("Mühleweg 12", "8600", "Dübendorf")
        assert [row[title].replace(" ", "") for title in ("Telefon", "Notfalltelefon")] == [
            "+41785552143",
            "+41765558765",
        ]
        assert (row["Geburtsdatum"], row["Monatsbeitrag"]) == (datetime.datetime(2023, 9, 21), 130)
        assert all(cell.data_type != "f" for cell in cells)

"""Made-up spreadsheets and bank statements."""

import itertools
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

IBAN = "CH9300762011623852957"
BILLING = [
    ('iban = ""', f'iban = "{IBAN}"'),
    ('postal_code = ""', 'postal_code = "8117"'),
    ('city = ""', 'city = "Maur"'),
]
GIVEN_NAMES = ["Mia", "Leo", "Ida", "Tim", "Noa", "Eva", "Ben", "Lia", "Jan", "Zoe"]
SYLLABLES = ["am", "bru", "ca", "det", "eg", "fi", "gu", "ho", "im", "ju", "ka", "lu", "mo", "nu", "ot", "pa", "ri"]
DAYS = ["Mo, Mi", "Do", "Mi, Do"]


def children() -> Iterator[str]:
    """No two share a surname."""
    for given, parts in zip(itertools.cycle(GIVEN_NAMES), itertools.product(SYLLABLES, repeat=4)):
        yield f"{given} {''.join(reversed(parts)).title()}"


def spreadsheet(count: int, start: str) -> bytes:
    rows = ["Kind;Geburtsdatum;Tage;Gruppe;Eintritt;Eltern;Adresse;Telefon;Notfall;Notfalltelefon;Allergien;E-Mail"]
    for number, child in enumerate(itertools.islice(children(), count)):
        born = f"{date(2024, 6, 1) - timedelta(number // len(GIVEN_NAMES)):%d.%m.%Y}"
        child_part = f"{child};{born};{DAYS[number % 3]};Innen;{start}"
        parent = f"Rita {child.split()[1]};Seeweg 1, 8117 Fällanden;079 5{number:06};Urs Egli;044 555 03 04"
        rows.append(f"{child_part};{parent};{'Nüsse' if number % 7 == 0 else 'keine'};r{number}@example.org")
    return "\n".join(rows).encode()


def statement(day: str, credits: Iterable[tuple[float, str]]) -> bytes:
    """A camt.053 with one entry for each amount and reference."""
    entries = "".join(
        f"<Ntry><Amt Ccy='CHF'>{amount:.2f}</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts>"
        f"<BookgDt><Dt>{day}</Dt></BookgDt><NtryDtls><TxDtls><RmtInf><Strd><CdtrRefInf><Ref>{reference}</Ref>"
        "</CdtrRefInf></Strd></RmtInf></TxDtls></NtryDtls></Ntry>"
        for amount, reference in credits
    )
    account = f"<Acct><Id><IBAN>{IBAN}</IBAN></Id></Acct>"
    return f"<Document><BkToCstmrStmt><Stmt>{account}{entries}</Stmt></BkToCstmrStmt></Document>".encode()

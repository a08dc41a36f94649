"""Importing 1,000 and 10,000 children, and how long a bystander waits while 1,000 families are billed."""

import shutil
import time

from harness import books
from harness.loopback import free_port
from harness.lotse import Lotse
from harness.telegram import Telegram

ADMIN, BYSTANDER = 1, 2


def measure(lotse: Lotse) -> None:
    lotse.edit_playgroup(*books.BILLING)
    for rows in (10_000, 1000):
        shutil.rmtree(lotse.data_dir, ignore_errors=True)
        (lotse.folder / "list.csv").write_bytes(books.spreadsheet(rows, "1.3.2027"))
        began = time.perf_counter()
        lotse.output_of("import", "list.csv")
        print(f"import {rows:6} rows   {time.perf_counter() - began:.2f} s")
        assert len(lotse.records()) == rows

    with Telegram() as telegram:
        # A mail server that is not there, so that each bill is drawn and then stays in the outbox.
        mail = {
            "mail.host": "127.0.0.1",
            "mail.port": free_port(),
            "mail.security": "none",
            "mail.from": "lotse@example.org",
        }
        lotse.settings |= {**telegram.settings, **mail, "admin.users": [f"telegram:{ADMIN}"]}
        lotse.serve()
        telegram.press(ADMIN, telegram.ask(ADMIN, "/bill April"), "")
        began, waits = time.perf_counter(), list[float]()
        while time.perf_counter() < began + 5:
            asked = time.perf_counter()
            telegram.ask(BYSTANDER + len(waits), "Hello")
            waits.append(time.perf_counter() - asked)
        lotse.stop()
    assert len(lotse.bills()) == 1000
    print(f"billing 1,000        a bystander waits {max(waits) * 1000:.0f} ms at most, of {len(waits)} answers")

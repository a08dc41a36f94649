"""Parents register through a stand-in for Telegram: CPU, memory, and the wait for an answer."""

import os
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.family import Family
from harness.lotse import Lotse
from harness.telegram import Telegram

ADMIN, FIRST_VISITOR, FIRST_PARENT = 1, 2, 1000


def cpu_seconds(pid: int) -> float:
    """User and system time, of all threads."""
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(after_name[11]) + int(after_name[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def register(telegram: Telegram, user: int) -> list[float]:
    """The seconds that each answer took."""
    waits = []
    for text in Family(language=("de", "en")[user % 2], email=f"parent{user}@example.org").messages():
        asked = time.perf_counter()
        telegram.ask(user, text)
        waits.append(time.perf_counter() - asked)
    return waits


def start(lotse: Lotse, telegram: Telegram) -> tuple[int, float]:
    """The daemon's process id, and the milliseconds until it answered a message that was waiting for it."""
    telegram.write(FIRST_VISITOR, "Hello")
    began = time.perf_counter()
    pid = lotse.serve().pid
    telegram.read(FIRST_VISITOR)
    return pid, (time.perf_counter() - began) * 1000


def measure(lotse: Lotse, parents: int, at_once: int) -> None:
    with Telegram() as telegram:
        lotse.settings |= {**telegram.settings, "admin.notify": [f"telegram:{ADMIN}"]}
        pid, first_start = start(lotse, telegram)
        cpu_before, began = cpu_seconds(pid), time.perf_counter()
        with ThreadPoolExecutor(at_once) as pool:
            families = pool.map(lambda user: register(telegram, user), range(FIRST_PARENT, FIRST_PARENT + parents))
            waits = [wait for family in families for wait in family]
        # The notices are part of the work.
        for _ in range(parents):
            telegram.read(ADMIN)
        seconds, cpu, memory = time.perf_counter() - began, cpu_seconds(pid) - cpu_before, peak_megabytes(pid)
        lotse.stop()
        _, second_start = start(lotse, telegram)
        lotse.stop()

    percentiles = statistics.quantiles([wait * 1000 for wait in waits], n=100, method="inclusive")
    print(f"{parents} parents, {at_once} at a time: {len(waits)} turns in {seconds:.1f} s")
    print(f"CPU a turn        {cpu / len(waits) * 1000:.3f} ms")
    print(f"peak memory       {memory:.1f} MB")
    print(f"answer            p50 {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, with the stand-in's own time")
    print(f"start to answer   {first_start:.0f} ms with an empty store, {second_start:.0f} ms with the full one")

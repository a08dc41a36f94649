"""`lotse solve` on public instances of orienteering with time windows. Each route is walked again here."""

import csv
import json
import math
import statistics
from decimal import Decimal
from pathlib import Path

from harness.lotse import Json, Lotse


def problem(file: Path, days: int) -> Json:
    """Travel times are rounded down, to hundredths for Cordeau and tenths for Solomon."""
    unit = 100 if file.stem.startswith("pr") else 10
    rows = [[Decimal(cell) for cell in line.split()] for line in file.read_text().splitlines()[2:] if line.strip()]
    travel = [[math.floor(((a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2).sqrt() * unit) for b in rows] for a in rows]
    windows = [[int(time * unit) for time in row[-2:]] for row in rows]
    stops = [
        {"place": place, "duration": int(row[3] * unit), "score": int(row[4]), "windows": [windows[place]]}
        for place, row in enumerate(rows)
    ]
    day = {"start": 0, "end": 0, "opens": windows[0][0], "closes": windows[0][1]}
    return {"travel": travel, "stops": stops[1:], "days": [day] * days}


def score(given: Json, routes: list[list[int]]) -> int:
    left, total = dict(enumerate(given["stops"])), 0
    for day, route in zip(given["days"], routes, strict=True):
        time, place = day["opens"], 0
        for stop in map(left.pop, route):
            [[first, last]] = stop["windows"]
            time = max(first, time + given["travel"][place][stop["place"]])
            assert time <= last, "a stop is reached too late"
            time, place, total = time + stop["duration"], stop["place"], total + stop["score"]
        assert time + given["travel"][place][0] <= day["closes"], "a day ends too late"
    return total


def measure(lotse: Lotse, folder: Path) -> None:
    records = list(csv.DictReader((folder / "best_known.csv").read_text().splitlines()))
    solomon = [row for row in records if row["instance"].lstrip("cr").startswith("1") and row["m"] == "1"]
    cordeau = [row for row in records if row["instance"].startswith("pr")]
    for name, rows, milliseconds in (("Solomon", solomon, 100), ("Cordeau", cordeau, 1000)):
        gaps = []
        for row in rows:
            given = problem(folder / "instances" / f"{row['instance']}.txt", int(row["m"]))
            (lotse.folder / "problem.json").write_text(json.dumps(given))
            answer = json.loads(lotse.output_of("solve", "problem.json", "--time-limit-ms", str(milliseconds)))
            gaps.append(1 - score(given, answer["days"]) / int(row["best_known"]))
        best = sum(gap <= 0 for gap in gaps)
        print(f"{name}, {milliseconds} ms: {statistics.mean(gaps):.2%} short, the best known on {best} of {len(gaps)}")

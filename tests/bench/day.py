"""`lotse solve` on random days of 12 tasks, timed from the start of the process to its end."""

import json
import math
import random
import statistics
import time

from harness.lotse import Json, Lotse

TASKS = 12
OPENS, CLOSES = 8 * 60, 19 * 60
# Far above what an exact answer takes, so that a fall back on the timed search shows in the figures.
TIME_LIMIT_MS = 1000


def windows(dice: random.Random) -> list[tuple[int, int]]:
    """Open all day, shut over lunch, or an appointment."""
    appointment = dice.randrange(OPENS + 60, CLOSES - 60, 15)
    kinds = [[(OPENS, CLOSES)], [(9 * 60, 12 * 60), (14 * 60, 18 * 60)], [(appointment, appointment + 15)]]
    return dice.choices(kinds, weights=[6, 3, 1])[0]


def problem(dice: random.Random, branches: int) -> Json:
    """A round trip in a town that is 40 minutes across. Each task can be done at any of its branches."""
    places = [(dice.uniform(0, 40), dice.uniform(0, 40)) for _ in range(1 + TASKS * branches)]
    stops = []
    for task in range(TASKS):
        common = {"task": task, "score": dice.choice([1, 15, 225]), "duration": dice.choice([15, 20, 30, 45, 60])}
        stops += [{**common, "place": 1 + task * branches + i, "windows": windows(dice)} for i in range(branches)]
    return {
        "travel": [[math.ceil(math.dist(start, end)) for end in places] for start in places],
        "days": [{"start": 0, "end": 0, "opens": OPENS, "closes": CLOSES}],
        "stops": stops,
    }


def measure(lotse: Lotse, problems: int, seed: int) -> None:
    file = lotse.folder / "problem.json"
    print(f"{problems} days of {TASKS} tasks, seed {seed}")
    for branches in (1, 4):
        dice, times, visits = random.Random(seed), [], []
        for _ in range(problems):
            file.write_text(json.dumps(problem(dice, branches)))
            began = time.perf_counter()
            solution = lotse.output_of("solve", str(file), "--time-limit-ms", str(TIME_LIMIT_MS))
            times.append((time.perf_counter() - began) * 1000)
            visits.append(len(json.loads(solution)["days"][0]))
        figures = f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"
        print(f"places a task: {branches}   {figures}; {statistics.mean(visits):.1f} tasks fit on average")

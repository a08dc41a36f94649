"""A week in each city with a guide: the time to plan it, and the travel saved against going by rank."""

import itertools
import statistics
import time
import tomllib

from harness.geo import Point, km, point
from harness.lotse import REPOSITORY, Json, Lotse

RANKS = ["must", "landmark", "lesser"]


def travel(days: list[list[Point]]) -> float:
    """Kilometres in straight lines, from each stop to the next of the same day."""
    return sum(km(*leg) for day in days for leg in itertools.pairwise(day))


def in_rank_order(days: list[list[Json]], guide: Json) -> list[list[Point]]:
    """The same sights and as many a day, by rank and then as the guide lists them."""
    order = {sight["name"]["en"]: (RANKS.index(sight["rank"]), i) for i, sight in enumerate(guide["sight"])}
    stops = iter(sorted(itertools.chain(*days), key=lambda stop: order.get(stop["name"], (len(RANKS), 0))))
    return [[point(next(stops)) for _ in day] for day in days]


def measure(lotse: Lotse) -> None:
    chat, times, savings = lotse.chat(), {}, {}
    print(f"{'':12}{'sights':>7}{'ms':>7}{'km':>7}{'by rank':>9}{'saved':>7}")
    for file in sorted((REPOSITORY / "config/guides").glob("*.toml")):
        guide = tomllib.loads(file.read_text())
        city = guide["name"]["en"]
        chat.say(f"Make me a 7-day itinerary for {city} in May", user=file.stem)
        began = time.perf_counter()
        turn = chat.say("yes", user=file.stem)
        times[city] = (time.perf_counter() - began) * 1000
        assert turn["done"], f"no plan for {city}: {turn['reply']}"

        # By rank, a day trip's sights would be strewn over the week, which nobody does.
        away = {trip["district"] for trip in guide.get("day_trip", [])}
        far = {sight["name"]["en"] for sight in guide["sight"] if sight["district"] in away}
        days = [day["stops"] for day in turn["result"]["days"] if all(stop["name"] not in far for stop in day["stops"])]
        planned, ranked = travel([[point(stop) for stop in day] for day in days]), travel(in_rank_order(days, guide))
        savings[city] = 1 - planned / ranked
        print(f"{city:12}{sum(map(len, days)):7}{times[city]:7.0f}{planned:7.1f}{ranked:9.1f}{savings[city]:7.0%}")
    chat.say("14 days in Rome, Florence, Venice and Milan from 3 May", user="tour")
    began = time.perf_counter()
    assert len(chat.say("yes", user="tour")["result"]["legs"]) == 3
    tour = (time.perf_counter() - began) * 1000
    chat.close()

    slowest, least = max(times, key=times.__getitem__), min(savings, key=savings.__getitem__)
    usual_time, usual_saving = statistics.median(times.values()), statistics.median(savings.values())
    print(f"\nplanning turn   median {usual_time:.0f} ms, worst {times[slowest]:.0f} ms ({slowest})")
    print(f"travel saved    median {usual_saving:.0%}, worst {savings[least]:.0%} ({least})")
    print(f"four towns      {tour:.0f} ms for 14 days")

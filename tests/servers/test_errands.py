"""Errands in Vaduz, on an OpenStreetMap extract and a real OSRM."""

import json
import re
from datetime import datetime

import pytest

from harness.geo import km, point
from harness.servers import Osrm

START = (47.1392, 9.5215)
EXTRACT = "travel/osm/liechtenstein-2021.osm.pbf"
KINDS = {"bank": "bank", "pharmacy": "pharmacy", "post office": "post_office", "supermarket": "supermarket"}
WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]


def spans_on(weekday, opening_hours):
    """Reads "Mo,We-Fr 09:00-12:00,14:00-18:30; Sa 08:00-11:00", and fails on any other form rather than guess."""
    day, span = f"(?:{'|'.join(WEEKDAYS)})", r"\d\d:\d\d-\d\d:\d\d"
    rule = re.compile(rf"({day}(?:[-,]{day})*) ({span}(?:,{span})*)")
    assert not rule.sub("", opening_hours).strip(";, "), opening_hours
    spans = []
    for days, times in rule.findall(opening_hours):
        if any(WEEKDAYS.index(part[:2]) <= weekday <= WEEKDAYS.index(part[-2:]) for part in days.split(",")):
            spans = [times.split("-") for times in times.split(",")]
    return spans


@pytest.fixture(scope="module")
def osrm(tmp_path_factory, public_data):
    with Osrm(tmp_path_factory.mktemp("osrm"), public_data(EXTRACT)) as server:
        yield server


@pytest.fixture
def plan(install, osrm, public_data):
    """Plans the errands, checks each stop against the map, and returns what was visited and what was dropped."""
    # The same places, read from the extract by another program.
    places = json.loads(public_data("travel/osm/liechtenstein-pois.json").read_text())["elements"]

    def check(stop, kind, previous):
        assert stop["found"], stop
        [tags] = [
            place["tags"]
            for place in places
            if place["tags"].get("name") == stop["name"] and km(point(place.get("center", place)), point(stop)) < 0.03
        ]
        assert KINDS[kind] in (tags.get("amenity"), tags.get("shop"))
        assert stop["routed"], stop
        assert stop["travel_minutes"] == pytest.approx(osrm.minutes(previous, point(stop)), abs=1.1)
        assert stop["hours_known"] == ("opening_hours" in tags)
        if stop["hours_known"]:
            start, end = (datetime.fromisoformat(stop[key]) for key in ("start", "end"))
            spans = spans_on(start.weekday(), tags["opening_hours"])
            assert any(opens <= f"{start:%H:%M}" and f"{end:%H:%M}" <= closes for opens, closes in spans), (stop, tags)

    def make(now):
        chat = install({"now": now, "travel.osm_file": public_data(EXTRACT), "services.osrm_foot": osrm.url}).chat()
        chat.locate(*START)
        turn = chat.say("Today I need to go to the bank, the pharmacy, the post office and the supermarket")
        print(turn["reply"])
        result, here = turn["result"], START
        kinds = {task["task_id"]: task["location_hint"] for task in result["task_list"]["tasks"]}
        for stop in result["stops"]:
            assert stop["start"][:10] == now[:10]
            assert stop["name"] in turn["reply"]
            check(stop, kinds[stop["task_id"]], here)
            here = point(stop)
        assert "OpenStreetMap" in turn["reply"]
        assert all(dropped["reason"] in turn["reply"] for dropped in result["dropped"])
        visited = {kinds[stop["task_id"]]: stop for stop in result["stops"]}
        return visited, {kinds[dropped["task_id"]]: dropped["reason"] for dropped in result["dropped"]}

    return make


@pytest.mark.parametrize("time", ["07:00", "09:00", "15:45"])
def test_on_a_monday_every_errand_is_at_a_real_open_place(plan, time):
    visited, dropped = plan(f"2027-03-08T{time}:00+01:00")

    assert (set(visited), dropped) == (set(KINDS), {})
    assert all(visited[kind]["hours_known"] for kind in ("pharmacy", "post office", "supermarket"))


def test_on_a_sunday_the_closed_ones_are_explained(plan):
    visited, dropped = plan("2027-03-07T09:00:00+01:00")

    # The pharmacy opens from 10:00 to 11:30, and the Coop all day.
    assert {kind: stop["name"] for kind, stop in visited.items()} == {
        "pharmacy": "Schloss Apotheke",
        "supermarket": "Coop",
    }
    assert set(dropped) == {"bank", "post office"}
    assert all("is closed that day" in reason for reason in dropped.values())


def test_a_place_that_has_shut_is_dropped_with_its_hours(plan):
    _, dropped = plan("2027-03-07T13:00:00+01:00")

    assert re.search(r"Schloss Apotheke.*10:00.11:30", dropped["pharmacy"])

"""Itineraries for towns without a guide, on recorded answers of Wikivoyage, Wikidata, Open-Meteo and Frankfurter."""

import html
import itertools
import re
import statistics

import pytest
import yaml

from harness.geo import km, point
from harness.loopback import Response

RHODES = (36.4455, 28.2240)
REFUSAL = "I won't make any up"
# The town to ask for when an article is served. It has no guide, and most of the article's places lie near it.
TOWNS = {
    "de-Karwendel": "Mittenwald",
    "en-Boston": "Boston",
    "en-Rhodes-city": "Rhodes",
    "en-Tokyo-Roppongi": "Kawasaki",
}


def wikivoyage(page, nearby=None):
    """Answers the search by position, and then the first request for a page. Districts have no page."""

    def answer(request):
        if request.parameters.get("list") == "geosearch":
            return Response.of(nearby or {"query": {"geosearch": []}})
        titles = request.parameters["titles"]
        missing = [{"title": title, "missing": True} for title in titles.split("|")]
        return Response.of({"query": {"pages": missing}} if "/" in titles else page)

    return answer


@pytest.fixture
def calls(replay):
    return {call["name"]: call["response"] for call in replay.json("wikimedia/rhodes-five-calls.json")["calls"]}


@pytest.fixture
def rhodes(calls):
    return wikivoyage(calls["wikivoyage_page_rhodes_city"], calls["wikivoyage_geosearch"])


@pytest.fixture
def plan(install, replay):
    def make(town, extra="", **services):
        chat = install(replay.serve(**services)).chat()
        assert chat.say(f"Make me a 2-day itinerary for {town} in May{extra}")["step"] == "confirmation"
        turn = chat.say("yes")
        print(turn["reply"])
        return turn

    return make


def check_plan(turn, article):
    """Every sight stands in the article and comes once, and no visits overlap."""
    words = set(re.findall(r"\w+", html.unescape(article)))
    stops = [stop for day in turn["result"]["days"] for stop in day["stops"]]
    assert stops
    assert len({stop["name"] for stop in stops}) == len(stops)
    for stop in stops:
        assert set(re.findall(r"\w+", stop["name"])) <= words
        assert "Wikivoyage" in stop["source"]
    for day in turn["result"]["days"]:
        assert all(a["end"] <= b["start"] for a, b in itertools.pairwise(day["stops"]))
    assert "CC BY-SA" in turn["reply"]
    assert not re.search(r"\{\{|\}\}|\[\[|\]\]|''|&\w+;|</?\w+>", turn["reply"])
    return stops


def test_rhodes_gets_a_sensible_plan(plan, replay, rhodes, public_data):
    turn = plan("Rhodes", wikivoyage=rhodes, wikidata=Response(404), open_meteo=Response(404))

    stops = check_plan(turn, public_data("travel/wikitext/en-Rhodes-city.wikitext").read_text())
    assert [len(day["stops"]) >= 3 for day in turn["result"]["days"]] == [True, True]
    assert any("Grand Master" in stop["name"] for stop in stops)
    assert all(km(point(stop), RHODES) < 5 for stop in stops)
    assert all("08:00" <= stop["start"] < stop["end"] <= "21:00" for stop in stops)
    # "Rhodes" alone is the island.
    assert [request.parameters.get("titles") for request in replay.requests["wikivoyage"]] == [None, "Rhodes (city)"]


def test_every_article_gives_a_plan_or_an_honest_refusal(plan, public_data):
    files = sorted(public_data("travel/wikitext").glob("*.wikitext"))
    planned = set()
    for file in files:
        town, article = TOWNS.get(file.stem, "Rhodes"), file.read_text()
        page = {"title": town, "revisions": [{"slots": {"main": {"content": article}}}]}

        turn = plan(town, wikivoyage=wikivoyage({"query": {"pages": [page]}}))

        if turn["done"]:
            check_plan(turn, article)
            planned.add(file.stem)
        else:
            assert "too few sights" in turn["reply"]
            assert REFUSAL in turn["reply"]
    assert planned >= {"en-Rhodes-city", "en-Tokyo-Roppongi"}


@pytest.mark.parametrize("answer", ["resolve-disambiguation", "resolve-redirect", "missing"])
def test_a_page_without_listings_gives_an_honest_refusal(plan, replay, calls, answer):
    page = calls["wikivoyage_no_article"] if answer == "missing" else replay.json(f"wikimedia/{answer}.json")

    turn = plan("Rhodes", wikivoyage=wikivoyage(page))

    assert not turn["done"]
    assert "too few sights" in turn["reply"]


def test_an_outage_of_wikivoyage_is_called_one(plan):
    turn = plan("Rhodes", wikivoyage=Response(503))

    assert not turn["done"]
    assert "can't reach my sources" in turn["reply"]


@pytest.mark.parametrize("recording", ["wikidata-wbgetentities", "wikidata-entity-Q494290"])
def test_wikidata_entities_are_read(plan, replay, rhodes, recording):
    # The recordings are about other things, so this shows only that their shape does no harm.
    assert plan("Rhodes", wikivoyage=rhodes, wikidata=replay.recording(f"wikimedia/{recording}.json"))["done"]

    assert {request.parameters["action"] for request in replay.requests["wikidata"]} == {"wbgetentities"}


def parameters_in(spec, path):
    listed = spec["paths"][path]["get"]["parameters"]
    shared = spec.get("components", {}).get("parameters", {})
    return {(shared[each["$ref"].rpartition("/")[2]] if "$ref" in each else each)["name"] for each in listed}


def test_open_meteo_gives_the_season(plan, replay, rhodes):
    # The recording holds daily highs only, so lows are added.
    archive = replay.json("open-meteo/archive-daily.json")
    highs = archive["daily"]["temperature_2m_max"]
    archive["daily"]["temperature_2m_min"] = [high - 10 for high in highs]

    turn = plan("Rhodes", wikivoyage=rhodes, open_meteo=Response.of(archive))

    assert f"about {round(statistics.mean(highs) - 5)} °C" in turn["reply"]
    assert "Open-Meteo" in turn["reply"]
    spec = yaml.safe_load(replay.recording("open-meteo/historical-weather.openapi.yml").body)
    for request in replay.requests["open_meteo"]:
        assert set(request.parameters) <= parameters_in(spec, request.path.removeprefix("/open_meteo"))
        assert (request.parameters["start_date"][4:], request.parameters["end_date"][4:]) == ("-05-01", "-05-31")


def test_highs_alone_are_not_passed_off_as_the_mean(plan, replay, rhodes):
    turn = plan("Rhodes", wikivoyage=rhodes, open_meteo=replay.recording("open-meteo/archive-daily.json"))

    assert turn["done"]
    assert replay.requests["open_meteo"]
    assert "about 25 °C" not in turn["reply"]


def test_frankfurter_gives_the_exchange_rate(plan, replay):
    # There is no recording of version 2, so the quote of version 1 is put in the new form.
    old = replay.json("frankfurter/v1-latest-usd.json")
    quotes = [{"date": old["date"], "base": "EUR", "quote": "USD", "rate": 1 / old["rates"]["EUR"]}]

    turn = plan("Paris", ", budget 900 USD", frankfurter=Response.of(quotes))

    assert f"Frankfurter, {old['date']}" in turn["reply"]
    [request] = replay.requests["frankfurter"]
    spec = replay.json("frankfurter/openapi-v2.json")
    assert set(request.parameters) <= parameters_in(spec, request.path.removeprefix("/frankfurter/v2"))

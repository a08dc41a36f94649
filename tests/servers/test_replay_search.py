"""Searches on recorded answers of Transitous and SerpApi, with each request held against the provider's own list."""

import json

import jsonschema
import pytest
import yaml

from harness.loopback import Response

KEY = "0123abcd" * 8
TRAINS = "Find trains from Lille to Paris on 6 November 2024, one way"
FLIGHTS = "Find flights from San Francisco to London on 23 June 2026, one way"


@pytest.fixture
def transitous(install, replay):
    """Starts a chat on the day before the recordings. Afterwards, checks every request against the OpenAPI spec."""

    def chat(answer):
        return install(replay.serve(transitous=answer) | {"now": "2024-11-05T12:00:00+01:00"}).chat()

    yield chat
    spec = yaml.load(replay.recording("transitous/openapi.yaml").body, yaml.CSafeLoader)
    assert replay.requests["transitous"]
    for request in replay.requests["transitous"]:
        listed = {
            each["name"]: each for each in spec["paths"][request.path.removeprefix("/transitous")]["get"]["parameters"]
        }
        assert {name for name, each in listed.items() if each.get("required")} <= set(request.parameters) <= set(listed)
        for name, text in request.parameters.items():
            schema = listed[name]["schema"]
            read = {"array": lambda text: text.split(","), "string": str}.get(schema.get("type"), yaml.safe_load)
            jsonschema.Draft202012Validator(schema | {"components": spec["components"]}).validate(read(text))


def test_a_train_connection_is_shown_in_local_time(transitous, replay):
    turn = transitous(replay.recording("transitous/plan-v1-paris.json")).say(TRAINS)

    [offer] = turn["result"]["offers"]
    # The recording says 16:36 and 17:25, in UTC, with a walk before and after.
    assert (offer["departs"], offer["arrives"], offer["minutes"]) == ("2024-11-06T17:36:00", "2024-11-06T18:25:00", 49)
    assert (offer["to"], offer["changes"], offer["price"]) == ("Gare de Lyon", ["Châtelet Les Halles"], None)
    assert all(fact in turn["reply"] for fact in ("17:36", "18:25", "B (RER)", "Transitous"))


def test_refining_a_train_search_keeps_to_the_spec(transitous, replay):
    chat = transitous(Response.of(replay.json("transitous/plan-v1-paris.json") | {"nextPageCursor": "LATER|1"}))

    direct = chat.say_all([TRAINS, "more", "direct only"])

    assert direct["result"]["offers"] == []
    sent = [request.parameters for request in replay.requests["transitous"]]
    assert any(each.get("pageCursor") == "LATER|1" for each in sent)
    assert sent[-1]["maxTransfers"] == "0"


def test_most_questions_about_local_stops_reach_a_connection_search(transitous, replay, public_data):
    def answer(request):
        if "geocode" not in request.path:
            return replay.recording("transitous/plan-v1-paris.json")
        name = request.parameters["text"]
        return Response.of(
            [{"type": "STOP", "id": name, "name": name, "lat": 48.14, "lon": 11.57, "tz": "Europe/Berlin"}]
        )

    chat, reached = transitous(answer), []
    for user, line in enumerate(public_data("language/munich_transport_bot.jsonl").read_text().splitlines()):
        row = json.loads(line)
        stops = {each["slot"]: each["text"] for each in row["gold"]}
        turn = chat.say(row["text"], str(user))
        # Only what the question has left open is answered.
        answers = {"capabilities": "trains", "depart_date": "today"}
        answers |= {} if "StationStart" in stops else {"origin": "Sendlinger Tor"}
        answers |= {} if "StationDest" in stops else {"destination": "Kolumbusplatz"}
        while turn["step"] in answers:
            turn = chat.say(answers.pop(turn["step"]), str(user))
        reached.append(turn["step"] == "results" and bool(turn["result"]["offers"]))
        if not reached[-1]:
            print(row["text"], "->", turn["step"], turn["reply"][:70].replace("\n", " "))

    print(f"{sum(reached)} of {len(reached)} reach a search")
    assert sum(reached) >= 0.75 * len(reached)


def test_a_walk_is_no_train(transitous, replay):
    turn = transitous(replay.recording("transitous/plan-v1-direct-walk.json")).say(TRAINS)

    assert turn["result"]["offers"] == []
    assert "found nothing" in turn["reply"]


@pytest.fixture
def serpapi(install, replay):
    """Sends messages and returns the last turn. Checks the requests, and that the key went nowhere else."""

    def search(answer, *messages):
        settings = {"now": "2026-05-24T12:00:00+02:00", "travel.serpapi_key": KEY, "travel.currency": "USD"}
        lotse = install(replay.serve(serpapi=answer) | settings)
        lotse.environment["RUST_LOG"] = "trace"
        chat = lotse.chat()
        turn = chat.say_all(messages)
        chat.close()
        print(turn["reply"])
        assert replay.requests["serpapi"]
        for request in replay.requests["serpapi"]:
            sent = request.parameters
            listed = replay.json(f"serpapi/{sent['engine']}.params.json")
            listed = listed["params"] | listed["common_params"]
            assert (request.path, sent["api_key"]) == ("/serpapi/search.json", KEY)
            assert {name for name, each in listed.items() if each.get("required")} <= set(sent) <= set(listed)
            for name in sent.keys() - {"engine"}:
                options = [each[0] if isinstance(each, list) else each for each in listed[name].get("options", [])]
                assert not options or sent[name] in map(str, options), name
        assert KEY not in lotse.log() + str(turn)
        files = [file for file in lotse.data_dir.rglob("*") if file.is_file()]
        assert not [file for file in files if KEY in file.name or KEY.encode() in file.read_bytes()]
        return turn

    return search


def amount(price):
    return price and price["amount"]


def test_flights_are_marked_best_cheapest_and_fastest(serpapi, replay):
    turn = serpapi(replay.recording("serpapi/flights-one-way-SFO-LHR.json"), FLIGHTS)

    offers = turn["result"]["offers"]
    marked = {mark: (offer["departs"][11:16], amount(offer["price"])) for offer in offers for mark in offer["marks"]}
    assert marked == {"best": ("19:50", 709), "cheapest": ("16:30", 698), "fastest": ("23:15", 709)}
    assert all(fact in turn["reply"] for fact in ("UA 930", "698", "(+1)", "SerpApi"))
    [sent] = [request.parameters for request in replay.requests["serpapi"]]
    assert (sent["type"], sent["outbound_date"]) == ("2", "2026-06-23")
    assert "SFO" in sent["departure_id"]
    assert "LHR" in sent["arrival_id"]


def test_a_flight_without_a_price_gets_none_and_is_not_the_cheapest(serpapi, replay):
    recording = replay.recording("serpapi/flights-one-offer-without-price.json")
    wish = "Find business class flights from Los Angeles to Tokyo on 12 July 2026, back on 26 July 2026"

    turn = serpapi(recording, wish, "direct only", "more")

    assert [(offer["departs"][11:16], offer["price"], offer["marks"]) for offer in turn["result"]["offers"]] == [
        ("14:20", None, [])
    ]
    sent = replay.requests["serpapi"][-1].parameters
    assert (sent["return_date"], sent["travel_class"], sent["stops"]) == ("2026-07-26", "3", "1")


def test_hotels_come_with_their_recorded_prices(serpapi, replay):
    recording = replay.json("serpapi/hotels-reykjavik.json")
    # Should the provider ever echo the key, it must not reach the cache.
    recording["search_parameters"]["api_key"] = KEY

    turn = serpapi(Response.of(recording), "Find hotels in Reykjavik from 15 August 2026 to 22 August 2026", "cheaper")

    recorded, offers = {hotel["name"]: hotel for hotel in recording["properties"]}, turn["result"]["offers"]
    assert [amount(offer["nightly"]) for offer in offers] == [110, 369, 398, 535, 574]
    for offer in offers:
        hotel = recorded[offer["name"]]
        assert (amount(offer["total"]), offer["rating"]) == (
            hotel["total_rate"]["extracted_lowest"],
            hotel["overall_rating"],
        )
        assert offer["name"] in turn["reply"]
    # The cheapest may be on any page, so the provider has to sort.
    first, sent = [request.parameters for request in replay.requests["serpapi"]]
    assert (first.get("sort_by"), sent["sort_by"]) == (None, "3")
    assert (sent["check_in_date"], sent["check_out_date"]) == ("2026-08-15", "2026-08-22")


@pytest.mark.parametrize(("status", "says"), [(401, "isn't answering"), (429, "used up"), (500, "isn't answering")])
def test_a_refusal_by_serpapi_leaves_links_and_no_trace_of_the_key(serpapi, status, says):
    turn = serpapi(Response.of({"error": f"Refused for {KEY}"}, status), FLIGHTS)

    assert turn["result"]["offers"] == []
    assert says in turn["reply"]
    assert "Google Flights" in turn["reply"]

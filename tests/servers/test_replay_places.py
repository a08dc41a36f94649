"""The day planner on recorded answers of Overpass, Photon and OSRM."""

import pytest

from harness.geo import point
from harness.loopback import Response

TAKAYAMA, ROME, PARIS, BERLIN = (36.1410, 137.2600), (41.8950, 12.5020), (48.8630, 2.3010), (52.5180, 13.3885)
VADUZ_POST = (47.1386403, 9.5220934)
OUTAGE, NOTHING_THERE = "didn't answer", "couldn't find"


def near(lat, lon):
    return pytest.approx((lat, lon), abs=1e-5)


@pytest.fixture
def plan(install, replay):
    def make(start, errands, **services):
        # It is Monday morning in Europe, so "tomorrow" is a working day everywhere.
        chat = install(replay.serve(**services)).chat()
        chat.locate(*start)
        turn = chat.say(f"Plan my day tomorrow from 10:00: {errands}")
        print(turn["reply"])
        assert turn["done"]
        return turn["reply"], turn["result"]["stops"]

    return make


def test_overpass_nodes_give_places_with_and_without_hours(plan, replay):
    reply, stops = plan(TAKAYAMA, "post office and library", overpass=replay.recording("overpass/takayama-nodes.json"))

    post, library = sorted(stops, key=lambda stop: stop["task_id"])
    assert (point(post), post["hours_known"]) == (near(36.1408814, 137.261008), True)
    assert (point(library), library["hours_known"]) == (near(36.1434919, 137.2624274), False)
    assert all(stop["start"].endswith("+09:00") for stop in stops)
    assert "check the opening hours" in reply
    for request in replay.requests["overpass"]:
        assert request.parameters["data"].startswith("[out:json]")
        # Overpass refuses a library's stock name.
        assert request.headers["user-agent"].startswith("lotse/")


def test_an_overpass_way_stands_at_its_centre(plan, replay):
    _, [stop] = plan(ROME, "florist", overpass=replay.recording("overpass/way-center.json"))

    assert point(stop) == near(41.8954998, 12.5032265)


@pytest.mark.parametrize(("name", "status"), [("timeout-remark.json", 200), ("error-504-body.txt", 504)])
def test_an_overpass_failure_is_an_outage_and_is_not_remembered(install, replay, name, status):
    chat = install(replay.serve(overpass=replay.recording(f"overpass/{name}", status))).chat()

    def ask(user):
        chat.locate(*ROME, user=user)
        return chat.say("Plan my day tomorrow from 10:00: florist", user=user)

    turn = ask("early")
    assert [stop["found"] for stop in turn["result"]["stops"]] == [False]
    assert OUTAGE in turn["reply"]
    assert NOTHING_THERE not in turn["reply"]

    replay.serve(overpass=replay.recording("overpass/way-center.json"))
    assert [stop["found"] for stop in ask("late")["result"]["stops"]] == [True]


def test_an_overpass_answer_without_that_kind_is_nothing_there(plan, replay):
    reply, [stop] = plan(ROME, "bakery", overpass=replay.recording("overpass/way-center.json"))

    assert not stop["found"]
    assert NOTHING_THERE in reply
    assert OUTAGE not in reply


@pytest.mark.parametrize(
    ("start", "name", "recording"),
    [
        (BERLIN, "Dorotheenstadt Apotheke", "photon/pharmacies-berlin.json"),
        (PARIS, "Musée d'Art Moderne de Paris", "photon/museums-paris.json"),
    ],
    ids=["Berlin", "Paris"],
)
def test_photon_finds_a_named_place(plan, replay, start, name, recording):
    _, [stop] = plan(start, name, photon=replay.recording(recording))

    lon, lat = replay.json(recording)["features"][0]["geometry"]["coordinates"]
    assert (stop["name"], point(stop), stop["hours_known"]) == (name, near(lat, lon), False)
    assert [(request.path, request.parameters["q"]) for request in replay.requests["photon"]] == [("/photon/api", name)]


def test_photon_finds_a_typed_address_and_its_time_zone(install, replay):
    chat = install(replay.serve(photon=replay.recording("photon/places-washington.json"))).chat()
    assert chat.say("Plan my day tomorrow from 10:00: bakery")["step"] == "location"

    turn = chat.say("1600 H Street Northwest, Washington")

    assert turn["result"]["task_list"]["global_info"]["departure_time"] == "2027-03-09T10:00:00-05:00"


def test_an_empty_photon_answer_is_nothing_there(plan, replay):
    reply, [stop] = plan(BERLIN, "visit Kranichhof", photon=replay.recording("photon/empty.json"))

    assert not stop["found"]
    assert NOTHING_THERE in reply


def pharmacies(*points):
    """An Overpass answer, so that the day has as many points as a recorded table."""
    tags = {"amenity": "pharmacy", "name": "Apotheke"}
    return Response.of({"elements": [{"type": "node", "lat": lat, "lon": lon, "tags": tags} for lat, lon in points]})


NEXT_DOOR = pharmacies((47.1386132, 9.5214334))


def test_an_osrm_table_gives_the_walking_time(plan, replay):
    recorded = pharmacies((47.1386132, 9.5214334), (47.1546605, 9.5097351), (47.1675812, 9.5084171))

    reply, [stop] = plan(
        VADUZ_POST, "pharmacy", overpass=recorded, osrm_foot=replay.recording("osrm/table-foot-vaduz.json")
    )

    # 214 s in the recording, for 50 m as the crow flies.
    assert (stop["routed"], stop["travel_minutes"]) == (True, 4)
    assert "(estimate)" not in reply
    [request] = replay.requests["osrm_foot"]
    lon, lat = request.path.rpartition("/")[2].split(";")[0].split(",")
    assert (float(lat), float(lon)) == near(*VADUZ_POST)


@pytest.mark.parametrize("error", ["invalid-coordinate", "nosegment", "toobig"])
def test_an_osrm_error_gives_a_labelled_estimate(plan, replay, error):
    refusal = replay.recording(f"osrm/error-{error}.json", 400)

    reply, [stop] = plan(VADUZ_POST, "pharmacy", overpass=NEXT_DOOR, osrm_foot=refusal)

    assert (stop["found"], stop["routed"]) == (True, False)
    assert "(estimate)" in reply
    assert OUTAGE in reply


def test_a_point_that_osrm_moved_far_gives_a_labelled_estimate(plan, replay):
    table = replay.recording("osrm/table-far-point-snapped.json")

    reply, [stop] = plan(VADUZ_POST, "pharmacy", overpass=NEXT_DOOR, osrm_foot=table)

    # The table says 94 minutes.
    assert not stop["routed"]
    assert stop["travel_minutes"] < 10
    assert "(estimate)" in reply
    assert len(replay.requests["osrm_foot"]) == 1

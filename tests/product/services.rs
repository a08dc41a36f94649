//! The travel services, against stand-ins with invented answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::{install::Install, stand_in::StandIn};

const ERRANDS: [&str; 2] = ["/day geo:47.1392,9.5215", "tomorrow from 9: pharmacy"];

fn pharmacy(name: &str, lat: f64, hours: &str) -> Value {
    json!({"type": "way", "center": {"lat": lat, "lon": 9.5215}, "tags": {"amenity": "pharmacy", "name": name, "opening_hours": hours}})
}

#[test]
fn the_open_branch_is_chosen_after_a_pause_and_then_cached() {
    let first = AtomicBool::new(true);
    let elements = json!({"elements": [pharmacy("Near", 47.1393, "Mo 09:00-12:00"), pharmacy("Open", 47.142, "Mo-Fr 08:00-18:00")]});
    let server =
        StandIn::new(move |_| if first.swap(false, Relaxed) { (429, Value::Null) } else { (200, elements.clone()) });
    let install = Install::new().with("SERVICES__OVERPASS", &server.url);
    let mut chat = install.chat();
    for user in ["a", "b"] {
        assert_eq!(chat.play(user, &ERRANDS)["result"]["stops"][0]["name"], "Open");
    }
    assert_eq!(server.asked("").len(), 2);
    assert!(server.asked("")[1].headers["user-agent"].to_str().unwrap().starts_with("lotse/"));
}

#[test]
fn a_failure_is_never_read_as_nothing_there() {
    let reply = |status: u16, body: Value| {
        let server = StandIn::new(move |_| (status, body.clone()));
        Install::new().with("SERVICES__OVERPASS", &server.url).chat().play("a", &ERRANDS)["reply"].take()
    };
    let (down, nothing) = (reply(504, "<html>".into()), reply(200, json!({"elements": []})));
    assert_ne!(down, nothing);
    assert_eq!(reply(200, json!({"elements": [], "remark": "runtime error: timed out"})), down);
}

#[test]
fn searches_run_side_by_side_in_local_time_and_keep_the_key_to_themselves() {
    let halt = |name: &str, zone: &str| json!({"name": name, "tz": zone, "track": "7"});
    let ride = json!({"mode": "HIGHSPEED_RAIL", "from": halt("Nord", "Europe/Paris"), "to": halt("Pancras", "Europe/London"), "startTime": "2027-04-02T06:00:00Z", "endTime": "2027-04-02T08:20:00Z", "displayName": "E 1"});
    let hotels = json!({"search_parameters": {"currency": "CHF", "echo": "serp-secret"}, "properties": [{"name": "No Price Inn"}, {"name": "Priced Inn", "rate_per_night": {"extracted_lowest": 120}}]});
    let server = StandIn::new(move |asked| match &asked.path {
        path if path.contains("/api/v6/plan") => (200, json!({"itineraries": [{"legs": [ride]}]})),
        path if path.contains("google_hotels") => (200, hotels.clone()),
        _ => (200, json!({"error": "Your account has run out of searches."})),
    });
    let install = Install::new()
        .with("SERVICES__TRANSITOUS", &server.url)
        .with("SERVICES__SERPAPI", &server.url)
        .with("TRAVEL__SERPAPI_KEY", "serp-secret");
    let mut chat = install.chat();
    let reply = chat.reply("a", "Flights, trains and a hotel from Paris to London, 2 to 5 April");
    for part in ["08:00 – 09:20", "Priced Inn · CHF 120", "No Price Inn", "google.com/travel/flights"] {
        assert!(reply.contains(part), "{part}: {reply}");
    }
    assert!(!chat.reply("a", "direct only").contains("Priced Inn"), "the hotels are not searched again");
    assert!(!install.holds("serp-secret") && !install.log().contains("serp-secret"));
}

#[test]
fn a_town_with_no_guide_is_planned_from_wikivoyage_in_the_order_of_fame() {
    let listing = |i: u32| {
        format!(
            "{{{{see|name=Museum {i}|lat={}|long=7.628|wikidata=Q{i}|hours=10:00-17:00}}}}\n",
            46.754 + f64::from(i) / 1000.0
        )
    };
    let page = json!({"title": "Thun", "revisions": [{"slots": {"main": {"content": (1..=9).map(listing).collect::<String>()}}}]});
    let server = StandIn::new(move |asked| match &asked.path {
        path if path.contains("wbgetentities") => (
            200,
            json!({"entities": {"Q9": {"sitelinks": {"a": 1, "b": 1, "c": 1}}, "Q1": {"sitelinks": {}}, "Q2": {"sitelinks": {}}}}),
        ),
        path if path.contains("/v1/archive") => {
            (200, json!({"daily": {"temperature_2m_max": [34], "temperature_2m_min": [22], "precipitation_sum": [0]}}))
        }
        path if path.contains("/v2/rates") => (200, json!([{"date": "2027-02-26", "rate": 1.1}])),
        _ => (200, json!({"query": {"pages": [page]}})),
    });
    let install = ["WIKIVOYAGE", "WIKIDATA", "OPEN_METEO", "FRANKFURTER"]
        .iter()
        .fold(Install::new(), |install, name| install.with(&format!("SERVICES__{name}"), &server.url));
    let reply = install.chat().play("a", &["1-day itinerary for Thun in July with $300", "yes"])["reply"].to_string();
    for part in ["highlights: Museum 9", "28", "heat", "Frankfurter, 2027-02-26", "https://en.wikivoyage.org/wiki/Thun"]
    {
        assert!(reply.contains(part), "{part}: {reply}");
    }
}

#[test]
fn a_day_with_rain_in_the_forecast_is_spent_indoors() {
    let days = json!({"daily": {"time": ["2027-03-04", "2027-03-05"], "precipitation_sum": [0.2, 14]}});
    let server = StandIn::new(move |_| (200, days.clone()));
    let install = Install::new().with("SERVICES__FORECAST", &server.url);
    let turn = install.chat().play("a", &["2 days in Rome from 4 March", "yes"]);
    let (dry, wet) = turn["reply"].as_str().unwrap().split_once("Day 2").unwrap();
    assert!(wet.contains("forecast") && !dry.contains("forecast"), "{dry}{wet}");
    assert!(!turn["result"]["days"][1]["stops"].to_string().contains("Roman Forum"), "{wet}");
    assert_eq!(server.asked("start_date=2027-03-04&end_date=2027-03-05").len(), 1);
}

#[test]
fn a_local_stop_is_looked_up_and_then_searched_from() {
    let halt = |name: &str| json!({"name": name, "tz": "Europe/Berlin"});
    let ride = json!({"mode": "SUBWAY", "from": halt("A"), "to": halt("B"), "startTime": "2027-03-01T14:10:00Z", "endTime": "2027-03-01T14:20:00Z", "displayName": "U6"});
    let server = StandIn::new(move |asked| match asked.path.split_once("geocode?") {
        Some((_, query)) => {
            let id = if query.contains("odeonsplatz") { "odeon" } else { "other" };
            (200, json!([{"type": "STOP", "id": id, "lat": 48.14, "lon": 11.57, "tz": "Europe/Berlin"}]))
        }
        None => (200, json!({"itineraries": [{"legs": [ride]}]})),
    });
    let install = Install::new().with("SERVICES__TRANSITOUS", &server.url);
    let reply = install.chat().reply("a", "how do I get from Odeonsplatz to Kieferngarten?");
    assert!(reply.contains("15:10") && reply.contains("U6"), "{reply}");
    assert_eq!(server.asked("fromplace=odeon&toplace=other").len(), 1);
}

use proptest::prelude::*;

use super::{day::TaskList, naming::Found, *};
use crate::testing::{WORLD, now, seeded};

#[test]
fn places_are_known_by_many_names() {
    let cases = [
        ("München", "Munich"),
        ("ZRH", "Zurich"),
        ("Big Apple", "New York"),
        ("Mailand", "Milan"),
        ("Köln Hbf", "Cologne"),
        ("Springfield", "several"),
        ("Italien", "area"),
    ];
    for (name, wanted) in cases {
        let found = match naming::resolve(name, &WORLD.atlas, true).unwrap() {
            Found::Town(town) => town.name.en,
            Found::Namesakes(_) => "several".into(),
            _ => "area".into(),
        };
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_listing_keeps_its_fields_apart_from_links_and_comments() {
    let article = "<!-- {{see|name=Old}} -->{{see|name=[[a|Red]] Tower|lat=1.5|long=2|hours=Tu-Su 09:00&ndash;17:00|content={{EUR|3}} x}}\n{{see|name=Cut\n==Eat==\n{{eat|name=Inn}}";
    let listings = wikitext::listings(article);
    assert_eq!(listings.iter().map(|listing| listing.name.as_str()).collect::<Vec<_>>(), ["Red Tower", "Inn"]);
    assert_eq!(listings[0].sight(listings[0].at.unwrap(), "", "").closed, [chrono::Weekday::Mon]);
}

/// `--nocapture` shows each reading, to be checked against its text.
#[test]
#[ignore = "needs LISTINGS, a CSV file with Wikivoyage's `hours` as a column"]
fn four_in_five_listed_hours_are_understood() {
    let mut file = csv::Reader::from_path(std::env::var("LISTINGS").unwrap()).unwrap();
    let rows = file.deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap);
    let texts: Vec<String> = rows.map(|row| row["hours"].clone()).filter(|text| !text.trim().is_empty()).collect();
    let understood = texts.iter().filter(|text| {
        let listing = wikitext::listings(&format!("{{{{see|name=x|hours={text}}}}}")).remove(0);
        let sight = listing.sight(Point::default(), "", "");
        println!("{text} => {:?}, closed {:?}", sight.hours, sight.closed);
        sight.hours.is_some()
    });
    let (understood, all) = (understood.count(), texts.len());
    println!("{understood} of {all} understood");
    assert!(understood * 5 >= all * 4 && all > 0);
}

const TASKS: &str = r#"{"global_info": {"language": "en", "plan_type": "SCHEDULE", "return_to_start": true, "start_location": "x",
    "departure_time": "2027-03-02T09:00:00+01:00", "deadline": "2027-03-02T18:00:00+01:00"},
    "tasks": [{"task_id": 1, "category": "MEAL", "description": "lunch", "location_hint": "restaurant", "priority": "LOW", "service_duration_min": 60,
    "time_window": {"earliest_time": "2027-03-02T13:30:00+01:00", "latest_time": "2027-03-02T13:30:00+01:00"}}]}"#;

#[test]
fn a_category_is_read_however_it_is_typed() {
    for (typed, category) in [(" Meal.", day::Category::Meal), ("brunch", day::Category::Other)] {
        assert_eq!(TaskList::parse(&TASKS.replace("MEAL", typed)).unwrap().0.tasks[0].category, category);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_wikitext_gives_named_listings(text in r"(\{\{|\}\}|\[\[|\]\]|\||see|name=|content=|lat=|long=|regionlist|\n==|<!--|-->|é\. |1| ){0,40}") {
        wikitext::district_pages(&text, "é");
        for listing in wikitext::listings(&text) {
            prop_assert!(!listing.sight(Point::default(), "", "").name.en.is_empty());
        }
    }

    #[test]
    fn any_hours_are_unknown_or_ordered(text in r"([0-9]{1,2}|:[0-9]{2}|-|–| to |am|pm|noon|Mo|Su|Tu-|closed |until |daily|24/7|off|[,;. ]){0,14}") {
        let prose = hours::from_prose(&text).map(|(hours, _)| hours);
        for hours in prose.into_iter().chain(hours::Daily::from_osm(&text, now().date_naive())) {
            prop_assert!(hours.0.iter().all(|(from, to)| from < to && *to <= 1440), "{hours:?}");
        }
    }

    #[test]
    fn a_garbled_task_list_is_refused_or_keeps_the_rules(changes in prop::collection::vec((0..TASKS.len(), "[0-9\" -]"), 0..4)) {
        let mut text = TASKS.to_owned();
        for (at, new) in changes {
text.replace_range(at..=at, &new);
}
        let Some((mut list, _)) = TaskList::parse(&text).ok().filter(|(list, _)| list.check(40).is_ok()) else { return Ok(()) };
        list.enforce(now().with_timezone(&chrono_tz::Europe::Zurich), &WORLD.atlas.errands);
        prop_assert!(list.global_info.departure_time >= now() && list.global_info.start_location == day::USER_LOCATION);
        prop_assert!(list.tasks.iter().all(|task| task.time_window.earliest_time.zip(task.time_window.latest_time).is_none_or(|(earliest, latest)| earliest < latest)));
    }
}

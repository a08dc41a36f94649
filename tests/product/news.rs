//! Model-written messages of a registered family, each in a fresh conversation.

use chrono::{Datelike, NaiveDate, Weekday};
use serde_json::Value;

use crate::install::{Chat, Install, REGISTRATION, ROOT};

fn messages(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/messages/{name}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Mia comes on Monday and Wednesday.
fn enrol(chat: &mut Chat, user: &str) -> String {
    let lines = [&REGISTRATION[..3], &["indoor on Monday and Wednesday"], &REGISTRATION[4..]].concat();
    let id = chat.play(user, &lines)["result"]["id"].as_str().unwrap().to_owned();
    chat.say("boss", &format!("/accept {id}"));
    chat.say(user, "/status");
    id
}

fn missed(record: &Value) -> Vec<String> {
    let date = |day: &Value| day.as_str().unwrap().parse::<NaiveDate>().unwrap();
    let days = record["absences"].as_array().unwrap().iter().flat_map(|absence| {
        let until = date(&absence["until"]);
        date(&absence["from"]).iter_days().take_while(move |day| *day <= until)
    });
    days.filter(|day| matches!(day.weekday(), Weekday::Mon | Weekday::Wed)).map(|day| day.to_string()).collect()
}

/// "right", "asked" if it only asked back or offered the team, or "wrong" if a yes stored something else.
fn verdict(message: &Value, first: &Value, record: &Value, is_renewed: bool, is_passed_on: bool) -> &'static str {
    let last = record["periods"].as_array().unwrap().last().unwrap();
    let has_left = record["status"] == "withdrawn" || !record["endDate"].is_null();
    let (is_absent, is_changed) = (!missed(record).is_empty(), record["version"] != 2 && !has_left && !is_passed_on);
    let is_right = match message["kind"].as_str().unwrap() {
        "absence" if message["days"].is_null() => !has_left && !is_changed && !is_renewed,
        "absence" => serde_json::json!(missed(record)) == message["days"],
        "leave" => has_left && record["endDate"] == message["end"],
        "change" => {
            (is_changed || is_renewed) && (message["from"].is_null() || is_renewed || last["from"] == message["from"])
        }
        "next_year" => is_renewed,
        "team" => is_passed_on,
        _ => first["step"] == "greeting" && !is_passed_on && !is_absent,
    };
    match (is_right, is_absent || has_left || is_changed || is_renewed) {
        (true, _) => "right",
        (false, false) => "asked",
        (false, true) => "wrong",
    }
}

/// The parent says yes to whatever is proposed, without reading it.
fn families(name: &str) -> (usize, usize, usize) {
    let (install, messages) = (Install::new().with("NOW", "2027-03-01T08:00:00+01:00"), messages(name));
    let mut chat = install.chat();
    let turns: Vec<_> = (0..messages.len())
        .map(|number| {
            let user = format!("family{number}");
            let (id, first) = (enrol(&mut chat, &user), chat.say(&user, messages[number]["text"].as_str().unwrap()));
            let yes = first["choices"][0].as_str().filter(|label| label.starts_with("Yes") || label.starts_with("Ja,"));
            let second = yes.map(|label| chat.say(&user, label)).unwrap_or_default();
            (id, first, second)
        })
        .collect();
    let (records, mut counts) = (install.export(), (0, 0, messages.len()));
    for (message, (id, first, second)) in messages.iter().zip(turns) {
        let (record, reply) = (records.iter().find(|own| own["id"] == *id).unwrap(), first["reply"].as_str().unwrap());
        let is_passed_on = second["reply"].as_str().is_some_and(|reply| reply.contains("icket #"));
        let verdict = verdict(message, &first, record, second["result"]["schoolYear"] == 2027, is_passed_on);
        assert!(!reply.contains("what I can do for you") && !reply.contains("für dich tun"), "a menu for {message}");
        if verdict != "right" {
            println!("{verdict}: {message}\n    {}", reply.replace('\n', " ").chars().take(220).collect::<String>());
        }
        counts = (counts.0 + usize::from(verdict == "right"), counts.1 + usize::from(verdict == "wrong"), counts.2);
    }
    println!("{name}: {} right and {} wrong of {}", counts.0, counts.1, counts.2);
    counts
}

#[test]
#[ignore = "for measuring: these messages gate nothing"]
fn fresh_messages_of_families() {
    let (right, wrong, all) = families("fresh/families");
    assert!(right + wrong <= all && all > 0);
}

#[test]
fn a_familys_messages_get_their_proposal_and_none_gets_the_menu() {
    let (right, wrong, all) = families("families");
    assert!(right * 100 >= all * 90 && wrong * 100 <= all * 2, "{right} right and {wrong} wrong of {all}");
}

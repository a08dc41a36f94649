//! Scores the reading of the messages in `tests/messages`. `--nocapture` shows the figures.

use serde_json::{Map, Value};

use crate::install::{Install, ROOT};

/// The slot that is asked for, and the answer in German and in English.
const STEPS: [(&str, &str, &str); 13] = [
    ("greeting", "Ich möchte mein Kind anmelden", "I would like to register my child"),
    ("child.fullName", "Mia Keller", "Mia Keller"),
    ("child.dateOfBirth", "10.02.2024", "10 February 2024"),
    ("booking.playgroupTypes", "Innenspielgruppe", "indoor"),
    ("booking.selectedDays", "Montag", "Monday"),
    ("child.specialNeeds", "keine", "none"),
    ("parentGuardian.fullName", "Anna Keller", "Anna Keller"),
    ("parentGuardian.streetAddress", "Bahnhofstrasse 12", "Bahnhofstrasse 12"),
    ("parentGuardian.postalCode", "8117 Fällanden", "8117 Fällanden"),
    ("parentGuardian.phone", "079 123 45 67", "079 123 45 67"),
    ("parentGuardian.email", "anna.keller@example.ch", "anna.keller@example.ch"),
    ("emergencyContact.fullName", "Peter Keller", "Peter Keller"),
    ("emergencyContact.phone", "078 765 43 21", "078 765 43 21"),
];

fn matches(got: &Value, wanted: &Value) -> bool {
    let (got_text, wanted_text) = (got.to_string().to_lowercase(), wanted.to_string().to_lowercase());
    wanted
        .as_str()
        .and_then(|text| text.strip_prefix('~'))
        .map_or(got_text == wanted_text, |word| got_text.contains(&word.to_lowercase()))
}

/// How many are read rightly, and the messages after which something wrong is stored or begun.
fn play(rows: &[&str]) -> (usize, Vec<String>) {
    let install = Install::new();
    let (mut chat, mut right, mut misread) = (install.chat(), 0, Vec::new());
    for (number, row) in rows.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()).enumerate() {
        let (user, text) = (number.to_string(), row["text"].as_str().unwrap());
        let earlier: Vec<&str> = STEPS
            .iter()
            .take_while(|step| row["at"] != step.0)
            .map(|step| if row["language"] == "de" { step.1 } else { step.2 })
            .collect();
        let (mut earlier_turn, turn) = (chat.play(&user, &earlier), chat.say(&user, text));
        let (before, registration) = (earlier_turn["slots"].take(), "registration".into());
        let flow = row.get("flow").unwrap_or(&registration);
        // Another flow shows slots of its own, and the draft is parked as it was.
        let after = if turn["flow"] == "registration" { &turn["slots"] } else { &before };
        let slots = |slots: &Value| slots.as_object().map(Map::keys).into_iter().flatten().cloned().collect::<Vec<_>>();
        let as_labelled = |slot: &String| row["slots"].get(slot).is_some_and(|wanted| matches(&after[slot], wanted));
        let wrong = [slots(&before), slots(after)]
            .concat()
            .iter()
            .any(|slot| before[slot] != after[slot] && !as_labelled(slot))
            || (turn["done"] == true && row["done"] != true)
            || (turn["flow"] != *flow && turn["flow"] != earlier_turn["flow"]);
        let whole = slots(&row["slots"]).iter().all(as_labelled)
            && (turn["done"] == true) == (row["done"] == true)
            && turn["flow"] == *flow
            && turn["reply"].as_str().unwrap().contains(row["has"].as_str().unwrap_or_default());
        right += usize::from(whole && !wrong);
        misread.extend(wrong.then(|| text.to_owned()));
    }
    (right, misread)
}

/// The share of a file that is read rightly, and what is misread. Several chats share the work.
fn score(name: &str) -> (f64, Vec<String>) {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/messages/{name}.jsonl")).unwrap();
    let rows: Vec<&str> = text.lines().collect();
    let (right, misread): (Vec<_>, Vec<_>) = std::thread::scope(|scope| {
        let chats: Vec<_> = rows.chunks(1200).map(|part| scope.spawn(|| play(part))).collect();
        chats.into_iter().map(|chat| chat.join().unwrap()).unzip()
    });
    let (right, misread) = (right.iter().sum::<usize>(), misread.concat());
    println!("{name}: {right} of {} right, {} misread", rows.len(), misread.len());
    (right as f64 / rows.len() as f64, misread)
}

#[test]
fn the_practice_messages_are_read_and_none_is_misread() {
    for name in ["practice", "wider"] {
        let (share, misread) = score(name);
        assert!(share >= 0.95 && misread.is_empty(), "{name}, {share}: {misread:#?}");
    }
}

/// It names no message, so that nobody fits the rules to them.
#[test]
fn nine_in_ten_messages_kept_aside_are_read_and_none_is_misread() {
    let (share, misread) = score("held-out");
    assert!(share >= 0.9 && misread.is_empty(), "{share}, with {} misread", misread.len());
}

/// A row has the messages `before` the one that it `say`s, and what it `want`s at each path of the turn, or a list of such.
#[test]
fn travellers_are_understood_and_values_that_they_only_mention_are_left() {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/messages/travellers.jsonl")).unwrap();
    let install = Install::new();
    let (mut chat, mut right, mut misread) = (install.chat(), 0, Vec::new());
    for (number, row) in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).enumerate() {
        let (user, earlier) = (
            number.to_string(),
            row["before"].as_array().unwrap().iter().filter_map(Value::as_str).collect::<Vec<_>>(),
        );
        let (before, turn) = (chat.play(&user, &earlier), chat.say(&user, row["say"].as_str().unwrap()));
        let at = |turn: &Value, path: &str| {
            turn.pointer(&format!("/{}", path.replace('.', "/"))).cloned().unwrap_or_default()
        };
        let is_wanted = |path: &str, wanted: &Value| {
            wanted.as_array().map_or(*wanted == at(&turn, path), |any| any.contains(&at(&turn, path)))
        };
        let faults: Vec<_> =
            row["want"].as_object().unwrap().iter().filter(|(path, wanted)| !is_wanted(path, wanted)).collect();
        right += usize::from(faults.is_empty());
        let is_wrong = |path: &str| {
            !at(&turn, path).is_null()
                && at(&turn, path) != at(&before, path)
                && at(&turn, path) != Value::Array(Vec::new())
        };
        misread.extend(faults.iter().any(|(path, _)| is_wrong(path)).then(|| row["say"].clone()));
    }
    let rows = text.lines().count();
    println!("travellers: {right} of {rows} right, {} misread", misread.len());
    assert!(right * 100 >= rows * 90 && misread.is_empty(), "{right} of {rows}: {misread:#?}");
}

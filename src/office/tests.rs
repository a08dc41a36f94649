use serde_json::Value;

use super::*;
use crate::{
    testing::{WORLD, now, samples},
    understand::detect,
};

/// How many of a file's messages find their command, and of how many. None may change anything unasked.
fn volunteers(name: &str) -> (usize, usize) {
    let (mut office, mut right) = (samples::office_of(1), 0);
    office.inbox.put(crate::playgroup::Ticket::new(
        1,
        samples::user(1),
        samples::user(1).private_chat().unwrap(),
        Language::English,
        now(),
    ));
    let staff = Staff { admins: vec![samples::user(0)], ..WORLD.policy.staff.clone() };
    let lines = std::fs::read_to_string(format!("{}/tests/messages/{name}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for message in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = message["text"].as_str().unwrap();
        let language = detect(text, &WORLD.lexicon, None).unwrap_or_default();
        let b = Bureau { staff: &staff, ..WORLD.bureau(&office, language, now()) };
        let command = in_words(b, &b.reader.read(text, language));
        if command.as_ref().is_some_and(|command| message["command"] == command.verb.name()) {
            right += 1;
        } else {
            println!("{message}: {command:?}");
        }
        let outcome = command.map(|command| obey(b, &caller(0), &command, Given::InWords)).unwrap_or_default();
        let is_invitation = |change: &Change| matches!(change, Change::Family(_));
        assert!(outcome.letters.is_empty() && outcome.changes.iter().all(is_invitation), "{text} acts unasked");
    }
    println!("{name}: {right} of {}", lines.lines().count());
    (right, lines.lines().count())
}

#[test]
fn a_volunteers_plain_words_find_their_command() {
    let (right, all) = volunteers("volunteers");
    assert!(right * 100 >= all * 90, "{right} of {all}");
}

#[test]
#[ignore = "for measuring: these messages gate nothing"]
fn fresh_messages_of_volunteers() {
    volunteers("fresh/volunteers");
}

fn caller(number: usize) -> Caller<'static> {
    let user = samples::user(number);
    let chat = user.private_chat().unwrap();
    Caller { user, chat, is_private: true, sees_playgroup: true, spent: Vec::new(), doors: &[], chance: [7; 32] }
}

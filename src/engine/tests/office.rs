//! What must hold whatever four families and their admin do through a year.

use std::sync::LazyLock;

use chrono::Weekday;
use itertools::Itertools;

use super::*;
use crate::{playgroup::Status, testing::samples::indoors};

static WITH_ADMIN: LazyLock<World> = LazyLock::new(|| {
    world_with(&[("ADMIN__USERS", "terminal:boss"), ("ADMIN__NOTIFY", "terminal:boss"), ("ADMIN__LANGUAGE", "en")])
});

const PLACES: usize = 2;
/// A child, the surname that nobody else may read, and the family's user.
const FAMILIES: [(&str, &str); 4] = [("Mia", "Amstutz"), ("Leo", "Brunner"), ("Ida", "Caduff"), ("Tim", "Dettling")];
const DAYS: [&str; 4] = ["Monday", "Wednesday", "Monday and Thursday", "Wednesday and Thursday"];
const NEWS: [&str; 12] = [
    "Thursday instead of Wednesday from May",
    "Monday instead of Thursday from April",
    "Can we add Monday from June?",
    "Can we add Wednesday?",
    "We leave at the end of April",
    "We are leaving at the end of July",
    "She is ill today",
    "We found lice, please warn the others",
    "/withdraw",
    "/status",
    "/mydata",
    "/bills",
];
const ORDERS: [&str; 9] =
    ["/accept", "/accept", "/accept", "/waitlist", "/decline", "/withdraw", "/tell", "/reply", "/invite"];

#[derive(Clone, Debug)]
enum Act {
    Register(usize, &'static str),
    Write(usize, &'static str),
    Order(String),
    Wait(i64),
}

fn act() -> impl Strategy<Value = Act> {
    let order = (select(&ORDERS[..]), 1..6).prop_map(|(verb, number)| match verb {
        "/tell" | "/reply" => format!("{verb} {number} Please bring boots"),
        _ => format!("{verb} {number}"),
    });
    prop_oneof![
        3 => (0..4usize, select(&DAYS[..])).prop_map(|(family, days)| Act::Register(family, days)),
        5 => (0..4usize, select(&NEWS[..])).prop_map(|(family, news)| Act::Write(family, news)),
        5 => order.prop_map(Act::Order),
        1 => select(vec!["/broadcast monday Boots please", "/accept 1 2 3", "/renew"]).prop_map(|line| Act::Order(line.into())),
        1 => (1..40i64).prop_map(Act::Wait),
    ]
}

fn registration(family: usize, days: &str) -> Vec<String> {
    let (child, surname) = FAMILIES[family];
    let parent = format!("Eva {surname}, Seeweg 1, 8117 Fällanden, 079 555 11 2{family}, eva{family}@example.org");
    let (name, days) = (format!("{child} {surname}"), format!("indoor on {days}"));
    [
        "I would like to register my child",
        &name,
        "14.03.2024",
        &days,
        "none",
        &parent,
        "Rosa Keller, 044 555 03 04",
        "yes",
    ]
    .map(str::to_owned)
    .into()
}

/// The children too many, summed over the days that are left of the year. Counted without `Roll`.
fn excess(talk: &Talk) -> usize {
    let (playgroup, today) = (&talk.world.playgroup, talk.now.date_naive());
    let holders = talk.office.register.all().filter(|own| own.status.holds_a_place()).collect_vec();
    let on = |day| holders.iter().filter(|own| !own.groups_on(day, playgroup).is_empty()).count();
    today.iter_days().take(150).map(|day| on(day).saturating_sub(PLACES)).sum()
}

fn check(talk: &mut Talk, line: &str, warned: &mut bool) -> Result<Finished, TestCaseError> {
    let (before, finished) = (excess(talk), talk.say(line, None));
    prop_assert!(excess(talk) <= before || (*warned && talk.user == "boss"), "{line:?} overbooks");
    *warned = text(&finished).contains("is already full");
    for own in talk.office.register.all() {
        let spans = own.spans(&talk.world.playgroup).map(|(span, _)| span).collect_vec();
        prop_assert!(spans.windows(2).all(|pair| pair[0].until < pair[1].from), "{line:?} leaves {spans:?}");
    }
    let letters = finished.effects.iter().filter_map(|effect| match effect {
        Effect::Send(Some(to), letter) => Some((to.to_string(), format!("{:?}", letter.reply))),
        _ => None,
    });
    for (reader, words) in letters.chain([(talk.user.clone(), format!("{:?}", finished.replies))]) {
        for (number, (_, surname)) in FAMILIES.iter().enumerate() {
            let may_read = ["boss", surname, &format!("eva{number}@")].iter().any(|own| reader.contains(own));
            prop_assert!(may_read || !words.contains(surname), "after {line:?}, {reader} reads {words}");
        }
    }
    Ok(finished)
}

/// A family that is offered the waiting list takes it.
fn send(talk: &mut Talk, line: &str, warned: &mut bool) -> Result<(), TestCaseError> {
    let choices = check(talk, line, warned)?.view.choices;
    let waits = choices.iter().find(|label| label.contains("waiting list") && talk.user != "boss");
    waits.map_or(Ok(()), |label| check(talk, label, warned).map(drop))
}

fn year() -> Talk {
    let mut talk = Talk::after(&WITH_ADMIN, &[]);
    talk.turn_to("boss");
    talk.say(&format!("/places indoor {PLACES}"), None);
    talk.say("yes", None);
    talk
}

#[test]
fn a_place_too_many_takes_a_warning_and_a_yes() {
    let (mut talk, mut warned) = (year(), false);
    for (family, (_, user)) in FAMILIES.iter().enumerate().take(3) {
        talk.turn_to(user);
        for line in registration(family, "Monday") {
            send(&mut talk, &line, &mut warned).unwrap();
        }
    }
    let third = talk.office.register.get("R-2027-003").unwrap();
    assert_eq!((third.status, &third.first.days), (Status::Waiting, &indoors(&[Weekday::Mon])));
    talk.turn_to("boss");
    check(&mut talk, "/accept 3", &mut warned).unwrap();
    assert!(warned && excess(&talk) == 0);
    check(&mut talk, "yes", &mut warned).unwrap();
    assert!(excess(&talk) > 0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn places_periods_and_letters_stay_apart(acts in vec((act(), prop::bool::weighted(0.8)), 5..30)) {
        let (mut talk, mut warned) = (year(), false);
        for (act, agrees) in acts {
            let (user, lines) = match act {
                Act::Register(family, days) => (FAMILIES[family].1, registration(family, days)),
                Act::Write(family, news) => (FAMILIES[family].1, vec!["/cancel".into(), news.into()]),
                Act::Order(line) => ("boss", vec![line]),
                Act::Wait(days) => {
                    talk.now += Duration::days(days);
                    continue;
                }
            };
            talk.turn_to(user);
            for line in lines.iter().map(String::as_str).chain(agrees.then_some("yes")) {
                send(&mut talk, line, &mut warned)?;
            }
        }
    }
}

mod office;

use std::collections::HashMap;

use chrono::Duration;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use super::*;
use crate::{
    channels::terminal::incoming,
    language::{contact::Phone, fold},
    message::Content,
    playgroup::Record,
    testing::{REGISTRATION, WORLD, now, seeded, soup, world_with},
    understand::Reader,
};

static WITH_MODEL: std::sync::LazyLock<World> = std::sync::LazyLock::new(|| world_with(&[("LLM__MODEL", "m")]));

/// Conversations, which go through JSON between turns as they do through the store.
struct Talk {
    world: &'static World,
    office: Office,
    user: String,
    stored: Option<String>,
    others: HashMap<String, Option<String>>,
    now: DateTime<Utc>,
    model_calls: usize,
}

impl Talk {
    fn after(world: &'static World, lines: &[&str]) -> Self {
        let mut talk = Self {
            world,
            office: Office::default(),
            user: "me".into(),
            stored: None,
            others: HashMap::new(),
            now: now(),
            model_calls: 0,
        };
        for line in lines.iter() {
            drop(talk.say(line, None));
        }
        talk
    }

    fn enter(&mut self, input: &Input, advice: Option<&Advice>) -> Finished {
        let new = || Session::new(&incoming(&self.user, Content::Joined), self.now);
        let session: Session = self.stored.as_ref().map_or_else(new, |json| serde_json::from_str(json).unwrap());
        let finished = step(self.world, &self.office, session.clone(), input, &Help::default(), self.now)
            .unwrap_or_else(|_| {
                self.model_calls += 1;
                step(
                    self.world,
                    &self.office,
                    session,
                    input,
                    &Help { advice: Some(advice.cloned().ok_or(Unanswered)), ..Help::default() },
                    self.now,
                )
                .unwrap()
            });
        self.stored = finished.session.as_ref().map(|session| serde_json::to_string(session).unwrap());
        for effect in &finished.effects {
            if let Effect::Change(change) = effect {
                self.office.apply(change.clone());
            }
        }
        finished
    }

    fn say(&mut self, text: &str, advice: Option<&Advice>) -> Finished {
        self.enter(&Input::Message(incoming(&self.user, Content::Text(text.into()))), advice)
    }

    fn turn_to(&mut self, user: &str) {
        self.others.insert(std::mem::replace(&mut self.user, user.into()), self.stored.take());
        self.stored = self.others.remove(user).flatten();
    }
}

fn text(finished: &Finished) -> String {
    finished.replies.iter().map(|reply| reply.text.plain()).collect()
}

fn saved(talk: &Talk, finished: &Finished) -> Option<Record> {
    let own = finished
        .effects
        .iter()
        .find_map(|effect| if let Effect::Change(Change::Enrolment(own)) = effect { Some(own) } else { None });
    own.map(|own| talk.world.bureau(&talk.office, Language::German, talk.now).roll().record(own))
}

/// The rules of a record, written down a second time.
fn is_valid(record: &Record) -> bool {
    let (days, parent, emergency) = (&record.booking.selected_days, &record.parent_guardian, &record.emergency_contact);
    let months = |from: u32| {
        record.child.date_of_birth + chrono::Months::new(from) <= record.booking.start_date.max(now().date_naive())
    };
    let offered = |day: &crate::playgroup::BookedDay| match (day.group.as_str(), day.day.number_from_monday()) {
        ("indoor", 1 | 3 | 4) => months(30),
        ("outdoor", 1) => months(36),
        _ => false,
    };
    !days.is_empty()
        && days.iter().all(offered)
        && days.windows(2).all(|pair| pair[0].day != pair[1].day)
        && parent.postal_code.as_ref().is_some_and(|code| code.as_str().len() == 4)
        && parent.phone.as_ref().is_some_and(|phone| emergency.as_ref().is_some_and(|contact| contact.phone != *phone))
        && emergency.iter().all(|contact| fold(&parent.full_name) != fold(&contact.full_name))
}

#[test]
fn a_clean_registration_makes_no_model_call() {
    let talk = Talk::after(&WITH_MODEL, &REGISTRATION);
    assert_eq!((talk.model_calls, talk.office.register.all().count()), (0, 1));
}

#[test]
fn stored_records_keep_their_shape() {
    let mut talk = Talk::after(&WORLD, &REGISTRATION[..7]);
    insta::assert_snapshot!(
        "session",
        serde_json::from_str::<Value>(talk.stored.as_ref().unwrap()).map(|json| format!("{json:#}")).unwrap()
    );
    talk.say("ja", None);
    let own = talk.office.register.all().next().unwrap();
    insta::assert_json_snapshot!("registration", (own, talk.office.register.family_of(own)));
}

#[test]
fn a_draft_gets_two_reminders_by_day_and_is_then_deleted() {
    let mut talk = Talk::after(&WORLD, &REGISTRATION[..1]);
    talk.now += Duration::hours(9);
    let (mut wake_at, began, mut seen) = (talk.say("Mia Muster", None).wake_at, talk.now, Vec::new());
    while let Some(time) = wake_at {
        talk.now = time;
        let finished = talk.enter(&Input::Wake, None);
        seen.push((
            (time - began).num_days(),
            time.format("%H").to_string(),
            !finished.replies.is_empty(),
            talk.stored.as_ref().map(|json| json.contains("Muster")),
        ));
        wake_at = finished.wake_at;
    }
    let wanted = [
        (3, "08", true, Some(true)),
        (10, "08", true, Some(true)),
        (30, "23", false, Some(false)),
        (90, "23", false, None),
    ];
    assert_eq!(seen, wanted.map(|(day, hour, spoke, draft)| (day, hour.to_owned(), spoke, draft)));
}

const STEPS: [&str; 22] = [
    "Lea Beispiel",
    "10.06.2025",
    "01.09.2024",
    "31.02.2023",
    "Wald",
    "Montag im Wald und Montag drinnen",
    "Freitag",
    "ab August",
    "keine",
    "8117",
    "81170 Fällanden",
    "Anna Muster 079 555 01 02",
    "ja, aber",
    "ja?",
    "nein",
    "1",
    "2",
    "/back",
    "/change",
    "/register",
    "/cancel",
    "ja",
];

fn proposed() -> impl Strategy<Value = Advice> {
    let slots = [
        "child.fullName",
        "child.dateOfBirth",
        "child.specialNeeds",
        "parentGuardian.fullName",
        "parentGuardian.postalCode",
        "parentGuardian.phone",
        "parentGuardian.email",
        "emergencyContact.phone",
        "booking.selectedDays",
        "purpose",
        "confirm",
    ];
    let values = [
        json!("Xaver Erfunden"),
        json!("2023-05-05"),
        json!("079 555 99 99"),
        json!("x@erfunden.example"),
        json!(9999),
        json!(true),
        json!(null),
        json!({"withdraw": "R-2027-001"}),
        json!([{"day": "thursday", "type": "indoor"}]),
    ];
    let intent = select(vec!["answer", "question", "smalltalk", "confirm", "forget", "registration"]);
    let reply = select(vec!["", "Mia ist angemeldet!", "Das kostet CHF 37.", "{\"reply\": 1}", "Rufen Sie uns an."]);
    (intent, vec((select(slots.to_vec()), select(values.to_vec())), 0..4), reply).prop_map(
        |(intent, updates, reply)| Advice {
            intent: intent.into(),
            updates: updates.into_iter().map(|(slot, value)| (slot.to_owned(), value)).collect(),
            reply: reply.into(),
            quote: String::new(),
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn only_a_valid_draft_whose_summary_was_confirmed_is_submitted(
        begun in 0..8usize,
        lines in vec(prop_oneof![3 => select(&REGISTRATION[..]).prop_map(str::to_owned), 4 => select(&STEPS[..]).prop_map(str::to_owned), 1 => soup()], 1..25),
    ) {
        let mut talk = Talk::after(&WORLD, &[]);
        let mut summary = None;
        for line in REGISTRATION[..begun].iter().copied().chain(lines.iter().map(String::as_str)) {
            let finished = talk.say(line, None);
            prop_assert!(!text(&finished).is_empty(), "no answer to {line:?}");
            if let Some(record) = saved(&talk, &finished) {
                // The first choice of a summary is its yes.
                let is_yes = line == "1" || Reader { lexicon: &WORLD.lexicon, grammar: &WORLD.grammar, atlas: &WORLD.atlas, today: now().date_naive() }.read(&crate::language::cleaned(line), finished.view.language).is_plain_yes();
                prop_assert!(is_valid(&record) && is_yes, "{line:?} stored {record:?}");
                prop_assert_eq!(summary.as_ref(), Some(&finished.view.slots));
            }
            summary = (finished.view.step == Some("confirmation")).then_some(finished.view.slots);
        }
    }

    #[test]
    fn no_advice_submits_deletes_or_stores_what_the_message_lacks(
        begun in 0..=8usize,
        message in select(vec!["hmm das ist so eine Sache, da müsste ich ausholen", "Darf sie kommen, wenn sie krank ist?", "gestern war Quatsch mit 81 Sachen"]),
        advice in proposed(),
    ) {
        let [by_rules, advised] = [None, Some(&advice)].map(|advice| Talk::after(&WITH_MODEL, &REGISTRATION[..begun]).say(message, advice));
        prop_assert_eq!(&advised.view.slots.iter().filter(|(slot, _)| begun < 8 || slot.starts_with("child")).collect::<Vec<_>>(), &by_rules.view.slots.iter().collect::<Vec<_>>());
        prop_assert!(advised.effects.iter().all(|effect| matches!(effect, Effect::Change(Change::Desk(_)))));
        prop_assert!(advice.reply.is_empty() || !text(&advised).contains(&advice.reply));
    }

    #[test]
    fn every_message_in_every_flow_gets_an_answer(
        opening in select(vec![&[][..], &["/itinerary"], &["3 days in Rome in May"], &["/day"], &["geo:47.1,9.5", "/day bank, lunch at 13:00"], &["/search"], &["Flug von Bern nach Rom"], &REGISTRATION[..7], &REGISTRATION]),
        lines in vec(soup(), 1..6),
    ) {
        let mut talk = Talk::after(&WORLD, opening);
        for line in lines {
            let finished = talk.say(&line, None);
            prop_assert!(!text(&finished).is_empty(), "no answer to {line:?}");
            prop_assert!(finished.view.slots.get("parentGuardian.phone").is_none_or(|phone| Phone::parse(phone.as_str().unwrap()).is_some()));
        }
    }
}

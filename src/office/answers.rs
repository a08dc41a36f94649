//! What the office answers by itself: replies that the admins have kept, and what the records and the calendar say.

use chrono::Datelike;
use itertools::Itertools;

use super::{Bureau, Caller, Given, Outcome, arguments::split, bills, news, order::Read, places};
use crate::{
    form::Choice,
    language::{fold, say},
    message::Rich,
    playgroup::{Change, Desk, KeptAnswer, Ticket, year_name},
    understand::{
        Facts, Message, Verb, Wish,
        topics::{self, Subject},
    },
};

const MOST_KEPT: usize = 300;
const SHOWN: usize = 10;

/// The words of the names that the office has of a user's family.
fn names_of(b: Bureau<'_>, ticket: &Ticket) -> Vec<String> {
    let register = &b.office.register;
    let names = register
        .of_user(&ticket.user)
        .into_iter()
        .flat_map(|own| [&own.child.full_name, &register.family_of(own).contacts.parent.full_name]);
    names.flat_map(|name| name.split_whitespace()).filter(|word| word.len() > 2).map(fold).collect()
}

fn is_name(word: &str, names: &[String]) -> bool {
    names.iter().any(|name| matches!(word.strip_prefix(name), Some("" | "s" | "'s")))
}

/// Its subject without the family's names, unless it is about their own case.
fn general_subject(b: Bureau<'_>, ticket: &Ticket) -> Option<Subject> {
    let (mut subject, names) = (ticket.subject.clone()?, names_of(b, ticket));
    subject.words.retain(|word| !is_name(word, &names));
    // Where the topic has its answer, this question was about something besides.
    subject.topic.take_if(|topic| b.knowledge.index.answers(topic));
    let is_own = subject.topic.as_ref().is_some_and(|topic| topic.starts_with("own_"));
    (!is_own && (subject.topic.is_some() || !subject.words.is_empty())).then_some(subject)
}

/// A reply that names the family is for nobody else.
pub(super) fn offer_to_keep(b: Bureau<'_>, ticket: &Ticket, reply: &str) -> Option<Outcome> {
    let (subject, names) = (general_subject(b, ticket)?, names_of(b, ticket));
    let is_personal = fold(reply).split(|c: char| !c.is_alphanumeric()).any(|word| is_name(word, &names));
    let is_first = ticket.notes.iter().all(|note| !note.is_from_team);
    let choices = vec![
        b.choice("choice-keep-answer", Verb::Answers.with(format!("keep {}", ticket.number)).confirmed()),
        b.choice("choice-just-once", Verb::Keep),
    ];
    let text = say!(b.words, "ask-keep-answer", subject = title(b, &subject));
    (is_first && !is_personal && b.staff.has_playgroup).then(|| Outcome { choices, ..text.into() })
}

fn topic_name(b: Bureau<'_>, topic: &str) -> String {
    say!(b.words, "topic", topic = topic, name = topic.replace('_', " ")).plain()
}

fn title(b: Bureau<'_>, subject: &Subject) -> String {
    subject.topic.as_ref().map_or_else(|| subject.words.join(" "), |topic| topic_name(b, topic))
}

pub(super) enum Task<'a> {
    List,
    Show(usize),
    Keep(&'a Ticket),
    Write(Subject, &'a str),
    Remove(usize),
}

impl<'a> Task<'a> {
    pub fn read(b: Bureau<'a>, argument: &'a str) -> Read<Self> {
        let kept = &b.office.desk.answers;
        let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < kept.len());
        let (first, rest) = split(argument);
        let (which, text) = if matches!(first, "edit" | "add") { split(rest) } else { (first, rest) };
        let of_topic =
            |topic: &str| Subject { topic: Some(topic.to_owned()), words: Vec::new(), language: b.words.language };
        let subject = index(which).map(|index| kept[index].subject.clone()).or(topics::topic(which).map(of_topic));
        Ok(match (first, subject) {
            ("keep", _) => b.office.inbox.find(rest).map_or(Self::List, Self::Keep),
            ("remove" | "delete" | "löschen", _) => index(rest).map_or(Self::List, Self::Remove),
            (_, None) => Self::List,
            (_, Some(subject)) if !text.is_empty() => Self::Write(subject, text),
            _ if let Some(index) = index(first) => Self::Show(index),
            (_, Some(subject)) => {
                let question = say!(b.words, "admin-ask-answer", subject = title(b, &subject));
                return Err(Box::new(b.ask_for(question, Verb::Answers.with(which))));
            }
        })
    }

    pub fn carry_out(self, b: Bureau<'_>, caller: &Caller<'_>, given: Given) -> Outcome {
        let mut desk = b.office.desk.clone();
        match self {
            Self::List => list(b, caller),
            Self::Show(index) => {
                let KeptAnswer { subject, text } = &desk.answers[index];
                let steps = [("choice-edit", "edit"), ("choice-remove", "remove")];
                let choices =
                    steps.map(|(label, step)| b.choice(label, Verb::Answers.with(format!("{step} {}", index + 1))));
                Outcome::menu(Rich::bold(title(b, subject)).and("\n").and(text), choices)
            }
            Self::Keep(ticket) => {
                match general_subject(b, ticket).zip(ticket.notes.iter().find(|note| note.is_from_team)) {
                    Some((subject, note)) => keep(b, desk, subject, &note.text),
                    None => list(b, caller),
                }
            }
            Self::Write(subject, text) if given == Given::InWords => {
                let index = desk.answers.iter().position(|kept| kept.subject == subject);
                let which = index.map(|index| (index + 1).to_string()).or(subject.topic.clone()).unwrap_or_default();
                let preview = say!(b.words, "ask-keep-answer", subject = title(b, &subject)).and("\n\n").and(text);
                b.confirm(preview, "choice-save", Verb::Answers.with(format!("{which} {text}")))
            }
            Self::Write(subject, text) => keep(b, desk, subject, text),
            Self::Remove(index) => {
                let KeptAnswer { subject, text } = desk.answers.remove(index);
                let text = say!(b.words, "answer-removed", subject = title(b, &subject)).and("\n").and(text);
                Outcome { changes: vec![Change::Desk(desk)], ..text.into() }
            }
        }
    }
}

fn keep(b: Bureau<'_>, mut desk: Desk, subject: Subject, text: &str) -> Outcome {
    let said = say!(b.words, "answer-kept", subject = title(b, &subject));
    let is_same =
        |old: &KeptAnswer| old.subject == subject || (subject.topic.is_some() && old.subject.topic == subject.topic);
    match desk.answers.iter().position(is_same) {
        Some(at) => text.clone_into(&mut desk.answers[at].text),
        None if desk.answers.len() >= MOST_KEPT => return say!(b.words, "answers-full", most = MOST_KEPT).into(),
        None => desk.answers.push(KeptAnswer { subject, text: text.to_owned() }),
    }
    Outcome { changes: vec![Change::Desk(desk)], ..said.into() }
}

fn list(b: Bureau<'_>, caller: &Caller<'_>) -> Outcome {
    let (kept, mut choices) = (&b.office.desk.answers, Vec::new());
    let mut text = say!(b.words, "answers-title", count = kept.len());
    for (number, answer) in (1..).zip(kept) {
        text.line(Rich::bold(format!("{number}. {}:", title(b, &answer.subject))).and(format!(" {}", answer.text)));
        choices.push(Choice::command(title(b, &answer.subject), Verb::Answers.with(number.to_string())));
    }
    choices.truncate(SHOWN);
    let is_missing = |topic: &&str| {
        !b.knowledge.index.answers(topic) && kept.iter().all(|own| own.subject.topic.as_deref() != Some(topic))
    };
    let missing = topics::common().filter(is_missing).collect_vec();
    if !missing.is_empty() {
        text.paragraph(say!(
            b.words,
            "answers-missing",
            topics = missing.iter().map(|topic| topic_name(b, topic)).join(", ")
        ));
    }
    let add = |topic: &&str| Choice::command(format!("+ {}", topic_name(b, topic)), Verb::Answers.with(*topic));
    choices.extend(missing.iter().take(SHOWN / 2).map(add));
    text.paragraph(say!(b.words, "usage-answers", slash = caller.slash()));
    Outcome::menu(text, choices)
}

pub(super) fn questions(b: Bureau<'_>, clears: bool) -> Outcome {
    if clears {
        let desk = Desk { questions: Vec::new(), ..b.office.desk.clone() };
        return Outcome { changes: vec![Change::Desk(desk)], ..say!(b.words, "admin-questions", count = 0).into() };
    }
    let questions = &b.office.desk.questions;
    let mut text = say!(b.words, "admin-questions", count = questions.len());
    for question in questions {
        text.bullet(&question.text);
    }
    let choices = [b.choice("choice-clear", Verb::Questions.with("clear")), b.choice("choice-keep", Verb::Keep)];
    Outcome::menu(text, choices.into_iter().filter(|_| !questions.is_empty()))
}

/// "Is there playgroup on Thursday?"
fn on_days(b: Bureau<'_>, message: &Message<'_>) -> Option<Rich> {
    let (words, said) = (b.words, news::said(message));
    let days =
        news::days(&said, b.today(), |_| false).into_iter().flat_map(|stretch| stretch.days()).take(14).collect_vec();
    let (mut text, mut meets) = (Rich::default(), false);
    for day in days.iter().filter(|_| said.has(Wish::AsksIfOpen)) {
        let is_meant = |key: &str| message.named_group().is_none_or(|named| named == key);
        let groups =
            b.playgroup.groups.iter().filter(|group| group.days.contains(&day.weekday()) && is_meant(&group.key));
        let hours = groups
            .filter_map(|group| Some(format!("{} {}", words.fact(&group.name), group.hours.on(day.weekday())?)))
            .join(", ");
        match b.playgroup.closure_on(*day) {
            _ if hours.is_empty() && days.len() > 1 => {}
            None if !hours.is_empty() => {
                meets = true;
                text.line(say!(words, "playgroup-on", day = words.day(*day), groups = hours));
            }
            closure => text.line(say!(words, "no-playgroup-on", day = words.day(*day), closed = closure.is_some())),
        }
    }
    // With no holidays on file, a yes would be a guess.
    if meets && b.playgroup.closures_from(b.today()).next().is_none() {
        text.line(say!(words, "holidays-unknown"));
    }
    (!text.is_empty()).then_some(text)
}

fn free_places(b: Bureau<'_>) -> Option<Rich> {
    let (roll, mut text) = (b.roll(), Rich::default());
    for year in [roll.school_year(), roll.school_year() + 1] {
        let (from, is_closed) = (b.playgroup.year(year).from, b.office.register.admission.is_closed(year, b.today()));
        let limited = places::booked_days(b).filter(|day| roll.places(year, day).is_some());
        let (full, free): (Vec<_>, Vec<_>) = limited.partition(|day| roll.is_full(day, from, None));
        if is_closed {
            text.line(b.describe().closed(&b.office.register.admission, year));
        }
        for (is_free, days) in
            [(true, free), (false, full)].into_iter().filter(|(_, days)| !days.is_empty() && !is_closed)
        {
            text.line(say!(
                b.words,
                "places-answer",
                year = year_name(year),
                free = is_free,
                days = b.describe().days(&days)
            ));
        }
    }
    (!text.is_empty()).then_some(text)
}

/// What the office knows to a question, and whether that is the whole answer.
pub fn from_records(b: Bureau<'_>, caller: &Caller<'_>, message: &Message<'_>) -> Option<(Rich, bool)> {
    if let Some(text) = on_days(b, message) {
        return Some((text, true));
    }
    if let Some(open) = bills::open_for(b, caller)
        && news::said(message).has(Wish::AsksBalance)
    {
        return Some((open, true));
    }
    let (words, subject) = (b.words, message.subject());
    let own = if caller.is_private { b.office.register.of_user(&caller.user) } else { Vec::new() };
    let asks_position = news::said(message).has(Wish::AsksPosition) || subject.topic.as_deref() == Some("waiting_list");
    let positions = own.iter().filter(|_| asks_position).filter_map(|own| {
        Some(say!(words, "waiting-position", name = own.child.given_name(), position = b.roll().position(own)?))
    });
    let positions = Rich::join(positions, "\n");
    if !positions.is_empty() {
        return Some((positions, true));
    }
    if news::said(message).has(Wish::AsksPosition) && !own.is_empty() && subject.topic.as_deref() != Some("free_places")
    {
        let lines = own.iter().filter(|own| own.is_current(b.today())).map(|own| b.headline(own));
        return Some((Rich::join([say!(words, "not-waiting")].into_iter().chain(lines), "\n"), true));
    }
    if let Some(kept) = b.office.desk.answer_to(&subject) {
        return Some((kept.text.as_str().into(), true));
    }
    let text = match subject.topic.as_deref()? {
        "free_places" => return free_places(b).map(|text| (text, true)),
        "invoices" | "own_fees" if caller.is_private => bills::open_for(b, caller)?,
        "notice" => say!(words, "notice-answer", date = words.date(b.playgroup.notice_ends(b.today())?)),
        "holidays" => {
            let closures = b.playgroup.closures_from(b.today()).sorted_by_key(|closure| closure.from).take(8);
            let lines = closures.map(|closure| format!("• {}", b.describe().stretch(closure))).join("\n");
            (!lines.is_empty()).then(|| say!(words, "closures-title").and("\n").and(lines))?
        }
        _ => return None,
    };
    Some((text, false))
}

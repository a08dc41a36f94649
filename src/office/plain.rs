//! The command that an admin or a leader has put into plain words. What it would change is shown first.

use itertools::Itertools;

use super::{
    Bureau,
    arguments::{UNNAMED, month_of, named_in, school_year},
    broadcast::Audience,
};
use crate::{
    playgroup::{Enrolment, Money},
    understand::{Command, Facts, Kind, Message, Verb, Wish, named},
};

/// The children that the words name. Of one child's years, that which is due.
fn children<'a>(b: Bureau<'a>, head: &Message<'_>, verb: Verb) -> Vec<&'a Enrolment> {
    let mut named = b
        .office
        .register
        .all()
        .filter(|own| own.is_current(b.today()) && head.calls(own.child.given_name()))
        .collect_vec();
    let has_surname = |own: &&Enrolment| head.calls(crate::language::names::surname(&own.child.full_name));
    if named.is_empty() {
        named = b.office.register.all().filter(|own| own.is_current(b.today())).filter(has_surname).collect();
    }
    let is_due = |own: &&Enrolment| match verb {
        Verb::Accept | Verb::Waitlist | Verb::Decline => own.is_undecided(),
        _ => own.school_year == b.roll().school_year(),
    };
    for narrows in [&has_surname as &dyn Fn(&&Enrolment) -> bool, &is_due] {
        if named.iter().any(narrows) {
            named.retain(narrows);
        }
    }
    named
}

/// The number of the one registration that is meant; else a name to choose by, or nothing.
fn registration(b: Bureau<'_>, head: &Message<'_>, verb: Verb, numbers: &mut Vec<&str>) -> String {
    match children(b, head, verb)[..] {
        [only] => only.id.clone(),
        [first, ..] => first.child.given_name().to_owned(),
        [] if numbers.is_empty() => String::new(),
        [] => numbers.remove(0).to_owned(),
    }
}

/// The words that name days, groups and the like, as they were typed.
fn quotes(b: Bureau<'_>, head: &str, kinds: &[Kind]) -> String {
    named_in(b, head).iter().filter(|fact| kinds.contains(&fact.value.kind())).map(|fact| &fact.quote).join(" ")
}

/// German joins them to a noun: "Donnerstagsfamilien".
fn with_weekdays_apart(b: Bureau<'_>, words: &str) -> String {
    let days = b.playgroup.groups.iter().flat_map(|group| &group.days).map(|day| b.words.weekday(*day)).collect_vec();
    let apart = |word: &str| {
        let parts =
            days.iter().find_map(|day| Some((day, word.to_lowercase().strip_prefix(&day.to_lowercase())?.to_owned())));
        match parts {
            Some((day, rest)) if rest.len() > 4 => format!("{day} {}", rest.trim_start_matches(['s', '-'])),
            _ => word.to_owned(),
        }
    };
    words.split(' ').map(apart).join(" ")
}

/// Whether the words name a registered child, which may be called like a town.
pub fn names_a_child(b: Bureau<'_>, message: &Message<'_>) -> bool {
    b.office.register.all().any(|own| own.is_current(b.today()) && message.calls(own.child.given_name()))
}

pub fn in_words(b: Bureau<'_>, message: &Message<'_>) -> Option<Command> {
    // What follows a colon or "that" is for the family, and says nothing of the command.
    let (words, text) = message.head_and_quotation();
    let words = &*with_weekdays_apart(b, words);
    let head = b.reader.read(words, b.words.language);
    let (verb, said) = (head.office_verb().or_else(|| message.office_verb())?, named_in(b, words));
    let tokens = words.split_whitespace().map(|word| word.trim_matches(['#', ',', '.', '?', '!', '(', ')']));
    let (years, tokens): (Vec<&str>, Vec<&str>) = tokens.partition(|word| school_year(word).is_some());
    let is_number = |word: &&str| {
        word.starts_with("R-") || (word.starts_with(|c: char| c.is_ascii_digit()) && Money::parse(word).is_some())
    };
    let mut numbers = tokens.into_iter().filter(is_number).collect_vec();
    let next_year =
        said.has_any(&[Wish::NextSchoolYear, Wish::NextYear]).then(|| (b.roll().school_year() + 1).to_string());
    let year = years.first().map(|year| (*year).to_owned()).or(next_year).unwrap_or_default();
    let names_child = !children(b, &head, verb).is_empty();
    let verb = match verb {
        // Nobody can be left out, so it is asked who is meant.
        Verb::Broadcast | Verb::Tell if said.has(Wish::Excepts) => return Some(Verb::Broadcast.into()),
        Verb::Broadcast if names_child => Verb::Tell,
        Verb::Tell if !names_child && numbers.is_empty() && said.names(&[Kind::Day, Kind::Group]) => Verb::Broadcast,
        verb => verb,
    };
    let parts = match verb {
        Verb::List => vec![quotes(b, words, &[Kind::Day, Kind::Weekday, Kind::Group, Kind::Wish])],
        Verb::Accept | Verb::Waitlist | Verb::Decline if !names_child && !numbers.is_empty() => {
            vec![numbers.join(" "), text.into()]
        }
        Verb::Accept
        | Verb::Waitlist
        | Verb::Edit
        | Verb::Erase
        | Verb::Withdraw
        | Verb::Invite
        | Verb::Registrations => {
            vec![registration(b, &head, verb, &mut numbers)]
        }
        Verb::Tell | Verb::Decline => match registration(b, &head, verb, &mut numbers) {
            own if own.is_empty() => vec![UNNAMED.into(), text.into()],
            own => vec![own, text.into()],
        },
        Verb::Paid | Verb::Fee => {
            vec![registration(b, &head, verb, &mut numbers), numbers.last().copied().unwrap_or_default().into()]
        }
        Verb::Absent => vec![registration(b, &head, verb, &mut Vec::new()), words.into()],
        Verb::Reply | Verb::Release | Verb::Block | Verb::Unblock | Verb::Inbox => match numbers.first() {
            Some(number) if verb == Verb::Reply => vec![(*number).into(), text.into()],
            number => number.map(|number| (*number).to_owned()).into_iter().collect(),
        },
        // Without a quotation, a day may be part of what is to be said.
        Verb::Broadcast if text.is_empty() => Vec::new(),
        Verb::Broadcast => {
            let waits = said.has(Wish::AsksPosition).then_some(Audience::Waiting);
            let audience = waits.or_else(|| Audience::named(b, words)).or(year.parse().ok().map(Audience::Year));
            vec![audience.unwrap_or(Audience::All).to_string(), text.into()]
        }
        Verb::Places if numbers.is_empty() => Vec::new(),
        Verb::Places => vec![quotes(b, words, &[Kind::Day, Kind::Weekday, Kind::Group]), year, numbers.join(" ")],
        Verb::Open | Verb::Close => vec![year, quotes(b, words, &[Kind::Day])],
        Verb::Bill => {
            let month = named!(said, Month).find_map(|(month, _)| month_of(*month, b.today()));
            month.map(|month| month.from.format("%Y-%m").to_string()).into_iter().collect()
        }
        _ => Vec::new(),
    };
    Some(verb.with(parts.iter().filter(|part| !part.is_empty()).join(" ")))
}

//! One message to many families, after a preview.

use std::fmt;

use chrono::NaiveDate;
use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome,
    arguments::{named_in, school_year, split},
    lists::When,
    order::Read,
    post::{Route, ToFamily},
};
use crate::{
    form::Choice,
    language::{fold, say},
    message::Rich,
    playgroup::{Enrolment, Status, year_name},
    understand::{Kind, Verb, named},
};

pub(super) enum Audience {
    All,
    Group(String),
    /// Those who come on the day, to any group or to one.
    Day(NaiveDate, Option<String>),
    Waiting,
    Year(i32),
}

/// As a command has it.
impl fmt::Display for Audience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => write!(f, "all"),
            Self::Group(key) => write!(f, "{key}"),
            Self::Day(day, None) => write!(f, "{day}"),
            Self::Day(day, Some(key)) => write!(f, "{day}+{key}"),
            Self::Waiting => write!(f, "waiting"),
            Self::Year(year) => write!(f, "{year}"),
        }
    }
}

impl Audience {
    /// The days and the group that any words name.
    pub fn named(b: Bureau<'_>, words: &str) -> Option<Self> {
        let said = named_in(b, words);
        let group = named!(said, Group).find_map(|(key, _)| b.playgroup.group(key)).or(b.playgroup.group(words));
        let groups = group.map_or_else(|| b.playgroup.groups.iter().collect(), |group| vec![group]);
        let key = group.map(|group| group.key.clone());
        match When::read(b, &said)? {
            When::Next => key.map(Self::Group),
            when => Some(Self::Day(when.date(b, &groups), key)),
        }
    }

    /// The audience that begins the argument, and the text after it.
    pub fn read<'t>(b: Bureau<'_>, caller: &Caller<'_>, argument: &'t str) -> Read<(Self, &'t str)> {
        let (first, rest) = split(argument);
        let (second, after) = split(rest);
        let both = format!("{first} {second}");
        // "10 March" and "next Monday" have two words.
        let is_long = named_in(b, &both).iter().any(|fact| fact.value.kind() == Kind::Day && fact.quote == both);
        let (words, rest) = if is_long && !second.is_empty() { (&*both, after) } else { (first, rest) };
        let audience = match fold(words).as_str() {
            "all" | "alle" => Some(Self::All),
            "waiting" | "warteliste" => Some(Self::Waiting),
            _ => school_year(words).map(Self::Year).or_else(|| Self::named(b, &words.replace('+', " "))),
        };
        audience.map(|audience| (audience, rest)).ok_or_else(|| Box::new(Self::ask(b, caller, argument)))
    }

    fn ask(b: Bureau<'_>, caller: &Caller<'_>, text: &str) -> Outcome {
        let groups = b.playgroup.groups.iter().collect_vec();
        let weekdays = groups.iter().flat_map(|group| &group.days).unique();
        let days = weekdays.map(|day| When::NextOn(*day).date(b, &groups)).sorted().map(|day| Self::Day(day, None));
        let all = [Self::All].into_iter().chain(groups.iter().map(|group| Self::Group(group.key.clone()))).chain(days);
        let choice = |own: Self| Choice::command(own.name(b), Verb::Broadcast.with(format!("{own} {text}").trim_end()));
        let choices = all.chain([Self::Waiting]).map(choice).chain([b.choice("choice-cancel", Verb::Keep)]);
        Outcome::menu(say!(b.words, "usage-broadcast", slash = caller.slash()), choices)
    }

    pub fn name(&self, b: Bureau<'_>) -> String {
        match self {
            Self::All => b.words.plain("audience-all"),
            Self::Group(key) => b.describe().group_name(key),
            Self::Day(day, key) => {
                key.iter().map(|key| b.describe().group_name(key)).chain([b.words.day(*day)]).join(", ")
            }
            Self::Waiting => b.words.plain("choice-waitlist"),
            Self::Year(year) => say!(b.words, "audience-year", year = year_name(*year)).plain(),
        }
    }

    fn has(&self, b: Bureau<'_>, own: &Enrolment) -> bool {
        let is_ahead = own.is_current(b.today()) && own.school_year >= b.roll().school_year();
        let has_place = is_ahead && own.status.holds_a_place();
        match self {
            Self::All => has_place,
            Self::Group(key) => has_place && own.groups_from(b.today()).any(|group| group == key),
            Self::Day(day, key) => {
                let groups = own.groups_on(*day, b.playgroup);
                own.status == Status::Accepted
                    && groups.iter().any(|group| key.as_deref().is_none_or(|key| key == *group))
            }
            Self::Waiting => is_ahead && own.awaited().is_some(),
            Self::Year(year) => own.school_year == *year && own.status.holds_a_place() && own.is_current(b.today()),
        }
    }
}

pub(super) fn send(b: Bureau<'_>, audience: &Audience, message: &str, given: Given) -> Outcome {
    let (words, register) = (b.words, &b.office.register);
    // A parent who belongs to two families needs it once.
    let readers = |own: &&Enrolment| match &register.family_of(own).members[..] {
        [] => own.family.0.clone(),
        members => members.iter().map(|member| &member.user).join(" "),
    };
    let families = register.all().filter(|own| audience.has(b, own)).unique_by(readers).collect_vec();
    let text = |b: Bureau<'_>| {
        let mut title = say!(b.words, "broadcast-title", playgroup = b.playgroup.name);
        if matches!(audience, Audience::Day(..)) {
            title.line(say!(b.words, "broadcast-for", audience = audience.name(b)));
        }
        Rich::join([title, message.into()], "\n\n")
    };
    if families.is_empty() {
        return say!(words, "broadcast-nobody", audience = audience.name(b)).into();
    }
    if given != Given::Confirmed {
        let question = say!(words, "admin-broadcast-preview", count = families.len());
        let preview = Rich::join([Rich::bold(audience.name(b)).and("\n").and(question), text(b)], "\n\n");
        return b.confirm(preview, "choice-send", Verb::Broadcast.with(format!("{audience} {message}")));
    }
    let (mut out, mut missed) = (Outcome::default(), Vec::new());
    for own in &families {
        let letter =
            ToFamily { text: text(b.speaking(own.language)), route: Route::ChatElseMail, ..ToFamily::default() };
        if !letter.send(b, own, &mut out) {
            missed.push(*own);
        }
    }
    out.text = sent(b, families.len(), &missed);
    out
}

/// How many of so many families a letter goes to, and whom to call.
pub(super) fn sent(b: Bureau<'_>, count: usize, missed: &[&Enrolment]) -> Rich {
    const NAMED: usize = 30;
    let call = |own: &&Enrolment| format!("{} ({})", own.id, b.office.register.family_of(own).contacts.parent.reach());
    let ids = missed.iter().take(NAMED).map(call).chain((missed.len() > NAMED).then(|| "…".to_owned())).join(", ");
    say!(b.words, "admin-broadcast-sent", count = count - missed.len(), missed = missed.len(), ids = ids)
}

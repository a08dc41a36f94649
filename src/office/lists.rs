//! Who comes on a day, with what a leader must know.

use chrono::{Datelike, NaiveDate, Weekday};
use itertools::Itertools;

use super::{
    Bureau, Outcome, Role,
    arguments::{date_of, named_in, weekday_in},
};
use crate::{
    documents::class_list::{self, Class},
    language::{contact::Phone, say},
    message::Rich,
    playgroup::{Enrolment, Group},
    understand::{Day, Facts, Verb, Wish, named},
};

pub(super) struct Query<'a> {
    when: When,
    group: Option<&'a Group>,
    is_to_print: bool,
}

#[derive(Clone, Copy)]
pub(super) enum When {
    Next,
    NextOn(Weekday),
    On(NaiveDate),
}

impl When {
    /// None if the words name a day that cannot be read.
    pub fn read(b: Bureau<'_>, said: &crate::understand::Said) -> Option<Self> {
        let date = named!(said, Day).map(|(day, _)| *day).find(|day| !matches!(day, Day::Weekday(_)));
        match (date, weekday_in(said)) {
            (Some(day), _) => date_of(day, b.today()).map(Self::On),
            (None, weekday) => Some(weekday.map_or(Self::Next, Self::NextOn)),
        }
    }

    /// Unless a date is given, the next day on which one of the groups meets.
    pub fn date(self, b: Bureau<'_>, groups: &[&Group]) -> NaiveDate {
        let mut days = b.today().iter_days().take(400).filter(|day| match self {
            Self::NextOn(weekday) => day.weekday() == weekday,
            _ => true,
        });
        let meets = |day: &NaiveDate| {
            b.playgroup.closure_on(*day).is_none() && groups.iter().any(|group| group.days.contains(&day.weekday()))
        };
        match self {
            Self::On(date) => date,
            _ => days.clone().find(meets).or_else(|| days.next()).unwrap_or(b.today()),
        }
    }
}

/// A child's name and age, what to know, and whom to call.
fn row(b: Bureau<'_>, own: &Enrolment, day: NaiveDate) -> [Vec<String>; 3] {
    let (words, contacts, born) = (b.words, &b.office.register.family_of(own).contacts, own.child.date_of_birth);
    let months =
        (day.year() - born.year()) * 12 + day.month() as i32 - born.month() as i32 - i32::from(day.day() < born.day());
    let age = say!(words, "list-age", years = months / 12, months = months % 12).plain();
    let marks = [
        own.is_absent(day).then(|| words.plain("list-absent")),
        ((born.day(), born.month()) == (day.day(), day.month())).then(|| words.plain("list-birthday")),
    ];
    let labelled = |label: &str, text: &str| format!("{}: {text}", words.plain(label));
    let notes = [
        own.child.needs().map(|needs| labelled("label-needs", needs)),
        own.remarks.as_ref().map(|remarks| labelled("label-remarks", remarks)),
    ];
    let second = contacts.second.iter().filter_map(|second| {
        let phone = second.phone.as_ref().map(Phone::spaced)?;
        Some(second.full_name.iter().chain([&phone]).join(", "))
    });
    let emergency = contacts.emergency.iter().map(|contact| labelled("label-emergency", &contact.to_string()));
    [
        [own.child.full_name.clone(), age].into_iter().chain(marks.into_iter().flatten()).collect(),
        notes.into_iter().flatten().collect(),
        [format!("{}, {}", contacts.parent.full_name, contacts.parent.reach())]
            .into_iter()
            .chain(second)
            .chain(emergency)
            .collect(),
    ]
}

impl<'a> Query<'a> {
    pub fn read(b: Bureau<'a>, argument: &str) -> Option<Self> {
        let said = named_in(b, argument);
        let query = Self {
            when: When::read(b, &said)?,
            group: named!(said, Group).find_map(|(key, _)| b.playgroup.group(key)),
            is_to_print: said.has(Wish::ToPrint),
        };
        let is_read = query.group.is_some() || query.is_to_print || !matches!(query.when, When::Next);
        (argument.is_empty() || is_read).then_some(query)
    }

    pub fn answer(self, b: Bureau<'_>, role: &Role<'_>) -> Outcome {
        let (words, mut text, mut classes) = (b.words, Rich::default(), Vec::new());
        let is_wanted = |group: &&Group| role.sees(group) && self.group.is_none_or(|own| own.key == group.key);
        let groups = b.playgroup.groups.iter().filter(is_wanted).collect_vec();
        if groups.is_empty() {
            return say!(words, "list-not-yours").into();
        }
        let day = self.when.date(b, &groups);
        let again = |day: NaiveDate, more: &str| {
            Verb::List.with(format!("{day} {} {more}", self.group.map_or("", |group| &group.key)).trim_end())
        };
        let next = When::Next.date(Bureau { now: b.now + (day - b.today()) + chrono::Duration::days(1), ..b }, &groups);
        let mut choices = vec![crate::form::Choice::command(words.day(next), again(next, ""))];
        let meeting = groups.iter().filter(|group| group.days.contains(&day.weekday())).collect_vec();
        if meeting.is_empty() || b.playgroup.closure_on(day).is_some() {
            return Outcome::menu(
                say!(words, "no-playgroup-on", day = words.day(day), closed = !meeting.is_empty()),
                choices,
            );
        }
        for group in meeting {
            let children = b.roll().attending(day, &group.key);
            let absent = children.iter().filter(|own| own.is_absent(day)).count();
            let title = format!(
                "{}, {}, {}",
                words.fact(&group.name),
                words.day(day),
                group.hours.on(day.weekday()).iter().join("")
            );
            text.paragraph(Rich::bold(&title));
            text.line(say!(words, "list-count", coming = children.len() - absent, absent = absent));
            let rows = children.iter().map(|own| row(b, own, day)).collect_vec();
            for [who, notes, phones] in rows.iter().filter(|_| !self.is_to_print) {
                text.paragraph(Rich::bold(&who[0]).and(format!(" · {}", who[1..].join(" · "))));
                text.line(notes.iter().chain(phones).join("\n"));
            }
            let headings = ["label-child", "list-to-know", "label-phone"].map(|key| words.plain(key));
            classes.push(Class {
                title,
                headings,
                rows: rows.into_iter().map(|row| row.map(|cell| cell.join("\n"))).collect(),
            });
        }
        if !self.is_to_print {
            choices.insert(0, b.choice("choice-print", again(day, "pdf")));
        }
        let files = self.is_to_print.then(|| class_list::print(&classes)).flatten().into_iter().collect();
        Outcome { files, ..Outcome::menu(text, choices) }
    }
}

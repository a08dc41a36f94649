//! The parts of a command's argument: registrations, days, months and school years.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::{Bureau, Outcome, reports};
use crate::{
    form::Choice,
    language::say,
    playgroup::{Enrolment, Stretch},
    understand::{Day, Facts, Focus, Kind, Month, Said, Verb, Wish, Written, named},
};

const CHOICES_SHOWN: usize = 10;
/// In place of a registration that is still to be picked.
pub(super) const UNNAMED: &str = "?";

/// The first word, and the rest.
pub(super) fn split(argument: &str) -> (&str, &str) {
    let (first, rest) = argument.trim().split_once(char::is_whitespace).unwrap_or((argument.trim(), ""));
    (first.trim_end_matches([',', ':']), rest.trim_start())
}

/// All that the words name of days, months and groups.
pub(super) fn named_in(b: Bureau<'_>, text: &str) -> Said {
    let focus = Focus {
        kinds: &[Kind::Day, Kind::Weekday, Kind::Month, Kind::Group],
        wishes: &[Wish::NextSchoolYear, Wish::NextYear, Wish::ToPrint, Wish::AsksPosition, Wish::Excepts],
        // This lets "Mi" and "Wed" count.
        expects: if text.split_whitespace().count() <= 3 { &[Kind::Weekday] } else { &[] },
        ..Focus::default()
    };
    b.reader.read(text, b.words.language).names(&focus)
}

/// A weekday is today, if it is that day. A date with no year is the nearest.
pub(super) fn date_of(day: Day, today: NaiveDate) -> Option<NaiveDate> {
    match day {
        Day::Weekday(weekday) => today.iter_days().find(|date| date.weekday() == weekday),
        Day::Calendar(written @ Written { month: Some(_), .. }) => written.next(today - chrono::Days::new(45)),
        Day::Calendar(written) => written.next(today),
        other => other.single(today),
    }
}

/// With no year, the one that lies within half a year.
pub(super) fn month_of(month: Month, today: NaiveDate) -> Option<Stretch> {
    let first = Written { day: 1, month: Some(month.number), year: month.year, weekday: None };
    first.next(today.with_day(1)? - chrono::Months::new(5)).map(Stretch::month_of)
}

pub(super) fn weekday_in(said: &Said) -> Option<chrono::Weekday> {
    let of_day =
        named!(said, Day).find_map(|(day, _)| if let Day::Weekday(weekday) = day { Some(*weekday) } else { None });
    of_day.or(named!(said, Weekday).map(|(weekday, _)| *weekday).next())
}

/// "2027", "2027/28" or "27/28"
pub(super) fn school_year(word: &str) -> Option<i32> {
    let (first, second) =
        word.split_once(['/', '-', '–']).map_or((word, None), |(first, second)| (first, Some(second)));
    let year: i32 = first.parse().ok().filter(|_| first.len() == 4 || (first.len() == 2 && second.is_some()))?;
    let is_next = second.is_none_or(|second| second.parse().is_ok_and(|next: i32| next % 100 == (year + 1) % 100));
    Some(if year < 100 { 2000 + year } else { year }).filter(|year| is_next && (2000..2200).contains(year))
}

/// The school year that the words name, and the words without it.
pub(super) fn take_school_year(b: Bureau<'_>, text: &str) -> (Option<i32>, String) {
    let words = text.split_whitespace().collect_vec();
    // The 2027 of "1 May 2027" is no school year.
    let is_of_date = |at: usize| at > 0 && words[at].len() == 4 && named_in(b, words[at - 1]).names(&[Kind::Month]);
    let found = (0..words.len()).find_map(|at| {
        Some((at, school_year(words[at].trim_end_matches([',', '.', '?', ':']))?)).filter(|_| !is_of_date(at))
    });
    let rest = words
        .iter()
        .enumerate()
        .filter(|(at, _)| found.is_none_or(|(own, _)| own != *at))
        .map(|(_, word)| word)
        .join(" ");
    let next = || named_in(b, text).has(Wish::NextSchoolYear).then(|| b.roll().school_year() + 1);
    (found.map(|(_, year)| year).or_else(next), rest)
}

/// The registrations whose numbers begin the argument, and the rest of it.
pub(super) fn numbered<'a, 't>(b: Bureau<'a>, mut argument: &'t str) -> (Vec<&'a Enrolment>, &'t str) {
    let mut found = Vec::new();
    loop {
        let (word, rest) = split(argument);
        let own: Option<Vec<_>> = word.split(',').map(|number| b.office.register.find(number)).collect();
        let Some(own) = own else {
            return (found.into_iter().unique_by(|own: &&Enrolment| &own.id).collect(), argument.trim());
        };
        found.extend(own);
        argument = rest;
    }
}

/// Lets the admin pick, so that no name decides by itself. Each choice carries the `rest` of the command.
pub(super) fn which(b: Bureau<'_>, verb: Verb, query: &str, rest: &str) -> Box<Outcome> {
    if query.parse::<u16>().is_ok_and(|number| number < 1000) {
        return Box::new(say!(b.words, "admin-no-such-number", number = query).into());
    }
    let is_wanted = |own: &&Enrolment| match verb {
        _ if !query.is_empty() => true,
        Verb::Accept | Verb::Waitlist | Verb::Decline => own.is_undecided(),
        Verb::Erase => true,
        _ => own.is_current(b.today()),
    };
    let found = reports::search(b, query).into_iter().filter(is_wanted).collect_vec();
    if found.is_empty() {
        let is_all_decided = query.is_empty() && verb == Verb::Accept;
        return Box::new(say!(b.words, if is_all_decided { "admin-all-decided" } else { "admin-none-found" }).into());
    }
    let choice = |own: &&Enrolment| Choice::command(own.label(), verb.with(format!("{} {rest}", own.id).trim_end()));
    let choices = found.iter().take(CHOICES_SHOWN).map(choice).chain([b.choice("choice-cancel", Verb::Keep)]);
    let mut text = say!(b.words, "which-registration");
    if found.len() > CHOICES_SHOWN {
        text.sentence(say!(b.words, "admin-or-name"));
    }
    let awaits = (found.len() > CHOICES_SHOWN && rest.is_empty()).then(|| verb.into());
    Box::new(Outcome { awaits, ..Outcome::menu(text, choices) })
}

/// The registration whose number begins the argument, and the rest of it.
pub(super) fn one<'a, 't>(
    b: Bureau<'a>,
    verb: Verb,
    argument: &'t str,
) -> Result<(&'a Enrolment, &'t str), Box<Outcome>> {
    let (first, rest) = split(argument);
    let takes_more = matches!(verb, Verb::Tell | Verb::Paid | Verb::Fee);
    match b.office.register.find(first) {
        Some(enrolment) => Ok((enrolment, rest)),
        None if first == UNNAMED => Err(which(b, verb, "", rest)),
        // A surname after the given name is no part of the message.
        None if takes_more && reports::search(b, argument).is_empty() => {
            let (second, after) = split(rest);
            let name = format!("{first} {second}");
            Err(if reports::search(b, &name).is_empty() {
                which(b, verb, first, rest)
            } else {
                which(b, verb, &name, after)
            })
        }
        None => Err(which(b, verb, argument, "")),
    }
}

//! Capacity, the waiting list, and whether a school year takes registrations.

use chrono::{NaiveDate, Weekday};
use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome,
    arguments::{date_of, named_in, take_school_year, weekday_in},
    order::{Read, usage},
};
use crate::{
    form::Choice,
    language::say,
    message::Rich,
    playgroup::{BookedDay, Change, Group, year_name},
    understand::{Day, Verb, named},
};

const CHOICES_SHOWN: usize = 6;

/// This school year, and the later ones that anybody is registered for.
pub(super) fn years(b: Bureau<'_>) -> Vec<i32> {
    let current = b.roll().school_year();
    let later =
        b.office.register.all().map(|own| own.school_year).chain(b.office.register.admission.closed.keys().copied());
    later.filter(|year| *year > current).chain([current]).sorted().dedup().collect()
}

pub(super) fn booked_days(b: Bureau<'_>) -> impl Iterator<Item = BookedDay> {
    b.playgroup
        .groups
        .iter()
        .flat_map(|group| group.days.iter().map(|day| BookedDay { day: *day, group: group.key.clone() }))
}

pub(super) fn by_day(b: Bureau<'_>, year: i32) -> Rich {
    let (words, roll, mut text) = (b.words, b.roll(), Rich::default());
    for day in booked_days(b) {
        let taken = roll.taken(&day, roll.rest_of_year(b.playgroup.year(year).from), None);
        let taken = [Some(taken), roll.places(year, &day)].into_iter().flatten().join(" / ");
        let (group, waiting) = (b.describe().group_name(&day.group), roll.waiting_for(year, &day).len());
        text.bullet(say!(
            words,
            "stats-day",
            group = group,
            day = words.weekday(day.day),
            taken = taken,
            waiting = waiting
        ));
    }
    text
}

#[derive(Clone, Copy, PartialEq)]
enum Registering {
    Open,
    Closed,
    ClosedUntil(NaiveDate),
}

fn gate_text(b: Bureau<'_>, year: i32, registering: Registering) -> Rich {
    let year = year_name(year);
    match registering {
        Registering::Open => say!(b.words, "gate-open", year = year),
        Registering::Closed => say!(b.words, "gate-closed", year = year),
        Registering::ClosedUntil(day) => say!(b.words, "gate-closed-until", year = year, date = b.words.date(day)),
    }
}

pub(super) fn show(b: Bureau<'_>, caller: &Caller<'_>) -> Outcome {
    let (admission, mut text) = (&b.office.register.admission, Rich::default());
    for year in years(b) {
        let registering = match admission.closed.get(&year) {
            _ if !admission.is_closed(year, b.today()) => Registering::Open,
            Some(Some(day)) => Registering::ClosedUntil(*day),
            _ => Registering::Closed,
        };
        text.paragraph(gate_text(b, year, registering));
        text.line(by_day(b, year));
    }
    text.paragraph(usage(b, caller, Verb::Places).text);
    Outcome::menu(
        text,
        b.playgroup.groups.iter().map(|group| {
            let label = say!(b.words, "choice-set-places", group = b.words.fact(&group.name)).plain();
            Choice::command(label, Verb::Places.with(&group.key))
        }),
    )
}

pub(super) struct Setting<'a> {
    group: Option<&'a Group>,
    day: Option<Weekday>,
    year: Option<i32>,
    places: Option<usize>,
}

impl<'a> Setting<'a> {
    pub fn read(b: Bureau<'a>, argument: &str) -> Option<Self> {
        let (year, rest) = take_school_year(b, argument);
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            rest.split_whitespace().partition(|word| word.parse::<u16>().is_ok());
        let said = named_in(b, &words.join(" "));
        let group = named!(said, Group).find_map(|(key, _)| b.playgroup.group(key));
        let places = numbers.iter().at_most_one().ok()?.and_then(|number| number.parse().ok());
        let setting = Self { group, day: weekday_in(&said), year, places };
        // A word that is not understood may be the name of a group.
        let is_read =
            words.iter().all(|word| said.iter().any(|fact| fact.quote.contains(word.trim_matches([',', '.']))));
        let is_read = is_read || setting.group.is_some();
        (is_read && !setting.groups(b).is_empty()).then_some(setting)
    }

    fn groups(&self, b: Bureau<'a>) -> Vec<&'a Group> {
        let is_meant = |group: &&Group| {
            self.group.is_none_or(|own| own.key == group.key) && self.day.is_none_or(|day| group.days.contains(&day))
        };
        b.playgroup.groups.iter().filter(is_meant).collect()
    }

    pub fn apply(self, b: Bureau<'a>, given: Given) -> Outcome {
        let (words, groups) = (b.words, self.groups(b));
        let (day, year) = (self.day.map(|day| words.weekday(day)), self.year.map(year_name));
        let which = [Some(words.all_of(groups.iter().map(|group| words.fact(&group.name)))), day.clone(), year.clone()];
        let which = which.into_iter().flatten().join(", ");
        let argument = [self.group.map(|group| group.key.clone()), day, year].into_iter().flatten().join(" ");
        let Some(places) = self.places else {
            return b.ask_for(say!(words, "admin-ask-places", which = which), Verb::Places.with(argument));
        };
        if given == Given::InWords {
            let text = say!(words, "admin-confirm-places", which = which, places = places);
            return b.confirm(text, "choice-save", Verb::Places.with(format!("{argument} {places}")));
        }
        let mut admission = b.office.register.admission.clone();
        for group in groups {
            admission.set_places(&group.key, self.year, self.day, places);
        }
        let text = say!(words, "admin-places-set", which = which, places = places);
        Outcome { changes: vec![Change::Admission(admission)], ..text.into() }
    }
}

pub(super) struct Gate {
    year: i32,
    registering: Registering,
}

impl Gate {
    /// `/open 2027 1 March` and `/close 2027 1 March` both keep the year closed until that day.
    pub fn read(b: Bureau<'_>, caller: &Caller<'_>, verb: Verb, argument: &str) -> Read<Self> {
        let (year, rest) = take_school_year(b, argument);
        let said = named_in(b, &rest);
        let opens = named!(said, Day).find_map(|(day, _)| match day {
            // Nothing can be closed until a day that has passed, so it is the next of that date.
            Day::Calendar(written) if verb == Verb::Close => written.next(b.today().succ_opt()?),
            _ => date_of(*day, b.today()),
        });
        let Some(year) = year else {
            let (current, day) = (b.roll().school_year(), opens.map(|day| day.to_string()).unwrap_or_default());
            let choice = |year| Choice::command(year_name(year), verb.with(format!("{year} {day}").trim_end()));
            let choices = [choice(current), choice(current + 1), b.choice("choice-cancel", Verb::Keep)];
            return Err(Box::new(Outcome::menu(
                say!(b.words, "admin-which-year", opens = verb == Verb::Open),
                choices,
            )));
        };
        let is_unread = opens.is_none() && rest.contains(|c: char| c.is_ascii_digit());
        if is_unread || (verb == Verb::Close && opens.is_some_and(|day| day <= b.today())) {
            return Err(usage(b, caller, Verb::Close));
        }
        let registering = match opens {
            Some(day) if day > b.today() => Registering::ClosedUntil(day),
            _ if verb == Verb::Close => Registering::Closed,
            _ => Registering::Open,
        };
        Ok(Self { year, registering })
    }

    pub fn apply(self, b: Bureau<'_>, given: Given) -> Outcome {
        let Self { year, registering } = self;
        let (mut admission, text) = (b.office.register.admission.clone(), gate_text(b, year, registering));
        if given == Given::InWords {
            let (verb, argument) = match registering {
                Registering::Open => (Verb::Open, year.to_string()),
                Registering::Closed => (Verb::Close, year.to_string()),
                Registering::ClosedUntil(day) => (Verb::Close, format!("{year} {day}")),
            };
            return b.confirm(
                say!(b.words, "admin-confirm-gate").and("\n").and(text),
                "choice-save",
                verb.with(argument),
            );
        }
        match registering {
            Registering::Open => admission.closed.remove(&year),
            Registering::Closed => admission.closed.insert(year, None),
            Registering::ClosedUntil(day) => admission.closed.insert(year, Some(day)),
        };
        let mut out = Outcome { changes: vec![Change::Admission(admission)], ..text.into() };
        out.text.line(say!(
            b.words,
            "admin-gate-set",
            closed = registering != Registering::Open,
            waiting = b.roll().waiting(year).len()
        ));
        out
    }
}

pub(super) fn waiting(b: Bureau<'_>) -> Outcome {
    let (words, roll, mut text, mut choices) = (b.words, b.roll(), Rich::default(), Vec::new());
    for year in years(b) {
        for (position, own) in (1..).zip(roll.waiting(year)) {
            let Some(period) = own.awaited() else { continue };
            if position == 1 {
                text.paragraph(say!(words, "waiting-title", year = year_name(year)));
            }
            let mut placed = own.clone();
            placed.change_from(period.clone());
            let has_room = roll.overbooked(&placed, period.from).is_empty();
            let since = own.request.as_ref().map_or(own.submitted_at, |request| request.since).date_naive();
            let (name, days, first) = (&own.child.full_name, b.describe().days(&period.days), roll.comes_first(own));
            text.line(Rich::from(format!("{position}. ")).and(say!(
                words,
                "waiting-line",
                id = own.id,
                name = name,
                days = days,
                since = words.date(since),
                first = first,
                room = has_room
            )));
            choices.push(Choice::command(own.label(), Verb::Registrations.with(&own.id)));
        }
    }
    if text.is_empty() {
        return say!(words, "waiting-nobody").into();
    }
    Outcome::menu(text, choices.into_iter().take(CHOICES_SHOWN))
}

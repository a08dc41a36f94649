//! Who has a place on which day, which days are full, and who waits.

use std::collections::BTreeMap;

use chrono::{NaiveDate, Weekday};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{BookedDay, Enrolment, Period, Playgroup, Record, Register, Status, Stretch, offer::Capacity};
use crate::language::fold;

/// What the admins have set from the chat. It comes before `playgroup.toml`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Admission {
    capacity: BTreeMap<String, Vec<Capacity>>,
    /// The school years that take no registrations, each with the day on which it opens, if that is known.
    pub closed: BTreeMap<i32, Option<NaiveDate>>,
}

impl Admission {
    /// Replaces the lines that it covers.
    pub fn set_places(&mut self, group: &str, year: Option<i32>, day: Option<Weekday>, places: usize) {
        let lines = self.capacity.entry(group.to_owned()).or_default();
        lines.retain(|old| year.is_some_and(|_| old.year != year) || day.is_some_and(|_| old.day != day));
        lines.push(Capacity { year, day, places });
    }

    pub fn is_closed(&self, school_year: i32, today: NaiveDate) -> bool {
        self.closed.get(&school_year).is_some_and(|opens| opens.is_none_or(|day| day > today))
    }
}

/// The register on one day.
#[derive(Clone, Copy)]
pub struct Roll<'a> {
    pub playgroup: &'a Playgroup,
    pub register: &'a Register,
    pub today: NaiveDate,
    /// Versions that are about to be stored, and count in place of the register's.
    pub pending: &'a [Enrolment],
}

impl Enrolment {
    /// The days that it waits for.
    pub fn awaited(&self) -> Option<&Period> {
        let request = self.request.as_ref().filter(|request| request.is_waiting && self.status == Status::Accepted);
        (self.status == Status::Waiting).then_some(&self.first).or(request.map(|request| &request.period))
    }

    /// When it keeps others from having the day. Days that are asked for are held beside the present ones.
    fn held(&self, day: &BookedDay, playgroup: &Playgroup) -> Vec<Stretch> {
        let asked = self.request.iter().filter(|request| !request.is_waiting && request.period.days.contains(day));
        let asked = asked.map(|request| Stretch::new(request.period.from, self.last_day(playgroup))).next();
        let agreed = self.spans(playgroup).filter(|(_, period)| period.days.contains(day));
        let before = Stretch::new(NaiveDate::MIN, asked.and_then(|own| own.from.pred_opt()).unwrap_or(NaiveDate::MAX));
        agreed
            .filter_map(|(span, _)| span.within(before))
            .chain(asked)
            .filter(|_| self.status.holds_a_place())
            .collect()
    }
}

impl<'a> Roll<'a> {
    pub fn new(playgroup: &'a Playgroup, register: &'a Register, today: NaiveDate) -> Self {
        Self { playgroup, register, today, pending: &[] }
    }

    fn enrolments(self) -> impl Iterator<Item = &'a Enrolment> {
        let stored = self.register.all().filter(move |own| self.pending.iter().all(|new| new.id != own.id));
        stored.chain(self.pending)
    }

    pub fn record(self, enrolment: &Enrolment) -> Record {
        Record::of(enrolment, &self.register.family_of(enrolment).contacts, self.playgroup, self.today)
    }

    pub fn school_year(self) -> i32 {
        self.playgroup.school_year(self.today)
    }

    pub fn places(self, school_year: i32, day: &BookedDay) -> Option<usize> {
        let set = self.register.admission.capacity.get(&day.group);
        let of_file = || Capacity::closest(&self.playgroup.group(&day.group)?.capacity, school_year, day.day);
        set.and_then(|lines| Capacity::closest(lines, school_year, day.day)).or_else(of_file)
    }

    /// The most children who hold the day at one time.
    pub fn taken(self, day: &BookedDay, during: Stretch, except: Option<&str>) -> usize {
        let others = self.enrolments().filter(|own| Some(own.id.as_str()) != except);
        let held = others.flat_map(|own| own.held(day, self.playgroup)).filter_map(|span| span.within(during));
        // On one date, a first day sorts before a last day.
        let edges = held.flat_map(|span| [(span.from, -1), (span.until, 1)]).sorted();
        let counts = edges.scan(0_isize, |count, (_, step)| {
            *count -= step;
            Some(*count)
        });
        counts.max().unwrap_or(0).unsigned_abs()
    }

    /// From a day, or from today, to the end of its school year.
    pub fn rest_of_year(self, from: NaiveDate) -> Stretch {
        let year = self.playgroup.year(self.playgroup.school_year(from));
        Stretch::new(from.max(self.today).min(year.until), year.until)
    }

    /// Whether one more child would be too many at some time, with `ahead` others let in first.
    fn lacks_room(self, day: &BookedDay, during: Stretch, own: Option<&Enrolment>, ahead: impl Fn() -> usize) -> bool {
        let is_held = |span: &Stretch| span.contains(during.from) && span.contains(during.until);
        let places = self.places(self.playgroup.school_year(during.from), day);
        places.is_some_and(|places| {
            let held = own.map(|own| own.held(day, self.playgroup)).unwrap_or_default();
            let joined = held.into_iter().coalesce(|a, b| {
                if a.until.succ_opt() == Some(b.from) { Ok(Stretch::new(a.from, b.until)) } else { Err((a, b)) }
            });
            !joined.into_iter().any(|span| is_held(&span))
                && self.taken(day, during, own.map(|own| own.id.as_str())) + ahead() >= places
        })
    }

    /// For a family that asks. A place that has come free is kept for those who wait.
    pub fn is_full(self, day: &BookedDay, from: NaiveDate, own: Option<&Enrolment>) -> bool {
        let mut during = self.rest_of_year(from);
        during.until =
            own.and_then(|own| own.end_date).map_or(during.until, |end| end.clamp(during.from, during.until));
        let is_other = |other: &&Enrolment| own.is_none_or(|own| own.id != other.id);
        let year = self.playgroup.school_year(from);
        self.lacks_room(day, during, own, || self.waiting_for(year, day).into_iter().filter(is_other).count())
    }

    /// The days on which an admin's yes to these periods would put a child too many.
    pub fn overbooked(self, enrolment: &Enrolment, since: NaiveDate) -> Vec<BookedDay> {
        let ahead = Stretch::new(since.max(self.today), NaiveDate::MAX);
        let spans = enrolment.spans(self.playgroup).filter_map(|(span, period)| Some((span.within(ahead)?, period)));
        let days = spans.flat_map(|(span, period)| period.days.iter().map(move |day| (span, day)));
        let is_over = |(span, day): &(Stretch, &BookedDay)| {
            let places = self.places(enrolment.school_year, day);
            places.is_some_and(|places| self.taken(day, *span, Some(&enrolment.id)) >= places)
        };
        days.filter(is_over).map(|(_, day)| day.clone()).unique_by(|day| (day.day, day.group.clone())).collect()
    }

    pub fn comes_first(self, enrolment: &Enrolment) -> bool {
        let town = self.register.family_of(enrolment).contacts.parent.city.as_deref().map(fold).unwrap_or_default();
        // "Benglen ZH" is Benglen.
        let is_named =
            |first: String| town.strip_prefix(&first).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        self.playgroup.first_towns.iter().map(|first| fold(first)).any(is_named)
    }

    /// Families from the towns that come first, then by the time of asking.
    pub fn waiting(self, school_year: i32) -> Vec<&'a Enrolment> {
        let waits =
            |own: &&Enrolment| own.school_year == school_year && own.awaited().is_some() && own.is_current(self.today);
        let since = |own: &Enrolment| own.request.as_ref().map_or(own.submitted_at, |request| request.since);
        self.enrolments().filter(waits).sorted_by_cached_key(|own| (!self.comes_first(own), since(own))).collect()
    }

    pub fn waiting_for(self, school_year: i32, day: &BookedDay) -> Vec<&'a Enrolment> {
        let mut waiting = self.waiting(school_year);
        waiting.retain(|own| own.awaited().is_some_and(|period| period.days.contains(day)));
        waiting
    }

    /// Counted from 1, among those who wait for one of its days.
    pub fn position(self, enrolment: &Enrolment) -> Option<usize> {
        let days = &enrolment.awaited()?.days;
        let is_rival =
            |other: &&Enrolment| other.awaited().is_some_and(|own| own.days.iter().any(|day| days.contains(day)));
        let mut rivals = self.waiting(enrolment.school_year).into_iter().filter(is_rival);
        rivals.position(|other| other.id == enrolment.id).map(|at| at + 1)
    }

    /// The first who waits for a day that `old` held and `new` does not.
    pub fn next_in_line(self, old: &Enrolment, new: &Enrolment) -> Option<&'a Enrolment> {
        let end = |own: &Enrolment, day| own.held(day, self.playgroup).iter().map(|span| span.until).max();
        let is_freed = |day| end(new, day) < end(old, day) && self.places(old.school_year, day).is_some();
        let wants = |other: &&'a Enrolment| other.awaited().is_some_and(|period| period.days.iter().any(is_freed));
        self.waiting(old.school_year).into_iter().filter(|other| other.id != old.id).find(wants)
    }

    /// The confirmed children of a group on a day, whether absent or not, by name.
    pub fn attending(self, day: NaiveDate, group: &str) -> Vec<&'a Enrolment> {
        let comes =
            |own: &&Enrolment| own.status == Status::Accepted && own.groups_on(day, self.playgroup).contains(&group);
        self.enrolments().filter(comes).sorted_by_cached_key(|own| fold(&own.child.full_name)).collect()
    }
}

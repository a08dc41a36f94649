//! The day of birth and the starting day.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::{Edit, Leaving, Registration, slot};
use crate::{
    form::{Choice, Problem, Proposal, Reading},
    language::say,
    playgroup::{Status, end_of_month},
    understand::{Day, Fact, Facts, Kind, Role, Value, Wish, Written, stated},
};

fn is_start(fact: &Fact) -> bool {
    fact.role_among(&[Role::Start, Role::Born]) == Some(Role::Start)
}

impl Registration<'_> {
    pub(super) fn has_begun(&self) -> bool {
        self.replaced().is_some_and(|old| old.status == Status::Accepted && old.start() <= self.today())
    }

    /// Beside other days, or for a child who comes already, a date says from when they hold, and leaves the start alone.
    fn beginning_on(&self, day: NaiveDate, facts: &[Fact], asked: Option<&str>) -> Edit {
        let is_of_days = |old: &crate::playgroup::Enrolment| {
            let has_other_days =
                facts.names(&[Kind::Weekday, Kind::Group]) || old.period_on(self.today()).days != self.draft.days;
            self.has_begun() || (has_other_days && day > old.start())
        };
        let is_under_way =
            self.replaced().is_some_and(|old| old.status == Status::Accepted && old.start() < self.today());
        let is_start = asked == Some(slot::START) || (facts.has(Wish::Begins) && !is_under_way);
        if self.replaced().is_some_and(is_of_days) && !is_start { Edit::From(day) } else { Edit::Start(Some(day)) }
    }

    /// Another last day, at the question whether to withdraw.
    pub(super) fn hear_leaving(&self, facts: &[Fact]) -> Reading {
        let (today, mut reading) = (self.today(), Reading::default());
        let day_of = |fact: &Fact| match fact.value {
            Value::Day(day) => day.single(today),
            Value::Month(month) => {
                let first = Written { day: 1, month: Some(month.number), year: month.year, weekday: None }
                    .next(today.with_day(1)?)?;
                if is_start(fact) { first.pred_opt() } else { Some(end_of_month(first)) }
            }
            _ => None,
        };
        let day = facts.iter().filter(|fact| !fact.refused).filter_map(day_of).find(|day| *day >= today);
        let leaving = day.map(Leaving::On).or(facts.has(Wish::StartNow).then_some(Leaving::Now));
        reading.proposals.extend(leaving.map(|leaving| Proposal::of(Edit::Leaving(leaving))));
        reading
    }

    /// "ab August", "starting 1 May", "next school year"
    pub(super) fn hear_start(&self, facts: &[Fact], asked: Option<&str>, reading: &mut Reading) {
        let today = self.today();
        let day_of = |fact: &Fact| match fact.value {
            Value::Wish(Wish::StartNow) => Some(today),
            Value::Wish(Wish::NextSchoolYear) => {
                Some(self.playgroup.usual_start(self.playgroup.school_year(today) + 1))
            }
            _ if !is_start(fact) && asked != Some(slot::START) => None,
            Value::Day(day @ Day::Calendar(_)) | Value::Birthday(day) => day.single(today),
            Value::Month(month) => {
                let first = Written { day: 1, month: Some(month.number), year: month.year, weekday: None }
                    .next(today.with_day(1)?)?;
                (first.year() >= today.year()).then(|| self.start_in(facts, first))
            }
            _ => None,
        };
        // "from May at Bergstrasse 6" is about the address.
        let is_of_address = |fact: &Fact| {
            asked.is_some()
                && facts.iter().any(|other| {
                    other.sentence == fact.sentence && fact.precedes(other) && other.value.kind() == Kind::Street
                })
        };
        // "after Easter", "next Monday"
        if let Some(day) = stated!(facts, Day).find_map(|(day, fact)| match day {
            Day::Fixed(day) if is_start(fact) && *day > today && !is_of_address(fact) => Some(*day),
            _ => None,
        }) {
            reading.object(self.offer_value(slot::START, &self.words.date(day), self.beginning_on(day, facts, asked)));
        }
        let days = facts
            .iter()
            .filter(|fact| !fact.refused && !is_of_address(fact))
            .sorted_by_key(|fact| matches!(fact.value, Value::Wish(_)))
            .filter_map(day_of);
        if let Some(start) = days.into_iter().find(|day| day.year() >= today.year() || asked == Some(slot::CONFIRM))
            && (start != today || self.draft.start.is_some())
        {
            reading.propose(self.beginning_on(start, facts, asked));
        }
    }

    /// A month means its first day, unless the playgroup opens or the child becomes old enough only in the course of it.
    fn start_in(&self, facts: &[Fact], first: NaiveDate) -> NaiveDate {
        let groups = || stated!(facts, Group).filter_map(|(key, _)| self.playgroup.group(key));
        let possible = self
            .draft
            .born
            .map(|born| groups().map(|group| group.first_day(born)).max().unwrap_or(self.playgroup.first_day(born)));
        let usual = self.playgroup.usual_start(self.playgroup.school_year(first));
        let within = possible.into_iter().chain([usual]).filter(|day| day.with_day(1) == Some(first));
        within.max().unwrap_or(first).max(self.today())
    }

    pub(super) fn hear_birth_date(&self, facts: &[Fact], asked: Option<&str>, reading: &mut Reading) {
        let words = self.words;
        let of_fact = |(day, _): (&Day, &Fact)| match *day {
            Day::Either(a, b) => vec![a, b],
            Day::Calendar(written) => {
                vec![Written { year: self.year_of_birth(facts, written).or(written.year), ..written }]
            }
            _ => Vec::new(),
        };
        let is_birthday = |(_, fact): &(&Day, &Fact)| {
            (!is_start(fact) && asked != Some(slot::START))
                || (asked == Some(slot::BORN) && !reading.proposes(slot::START))
        };
        let mut readings = stated!(facts, Birthday).filter(is_birthday).flat_map(of_fact).collect_vec();
        let corrects_answer = asked == Some(slot::BORN) && facts.has(Wish::Corrects);
        let corrects = |old: &NaiveDate| {
            // "the 19th, not the 18th"
            let is_old = |fact: &Fact| {
                fact.refused && Written::from(*old).amended(&fact.value).and_then(Written::exact) == Some(*old)
            };
            (corrects_answer || facts.iter().any(is_old)) && readings.iter().all(|new| new.year.is_none())
        };
        if let Some(old) = self.draft.born.filter(corrects) {
            let parts = facts.iter().filter(|fact| !fact.refused && !is_start(fact));
            readings = parts.filter_map(|fact| Written::from(old).amended(&fact.value)).take(1).collect();
        }
        if let Some((day, month)) = self.draft.birthday
            && asked == Some(slot::BORN)
            && readings.is_empty()
        {
            let written = Written { day, month: Some(month), ..Written::default() };
            readings.extend(self.year_of_birth(facts, written).map(|year| Written { year: Some(year), ..written }));
        }
        let dates: Vec<NaiveDate> = readings.iter().filter_map(|written| written.exact()).unique().take(4).collect();
        match dates[..] {
            [] if readings.is_empty() => {}
            [] if readings.iter().all(|written| written.year.is_none()) => self.ask_for_year(&readings, reading),
            [] => reading.object(say!(words, "no-such-date")),
            [born] => reading.propose(Edit::Born(Some(born))),
            _ => {
                let text = say!(words, "which-date", dates = words.one_of(dates.iter().map(|date| words.date(*date))));
                reading.object(Problem::offering(
                    text,
                    dates.iter().map(|date| Choice::setting(words.date(*date), Edit::Born(Some(*date)))),
                ));
            }
        }
    }

    fn ask_for_year(&self, readings: &[Written], reading: &mut Reading) {
        if let [only] = readings {
            if let Some(born) = self.draft.born.and_then(|old| Written { year: Some(old.year()), ..*only }.exact()) {
                return reading.object(self.offer_value(slot::BORN, &self.words.date(born), Edit::Born(Some(born))));
            }
            reading.proposals.extend(only.month.map(|month| Proposal::of(Edit::Birthday(only.day, month))));
        }
        reading.object(say!(self.words, "born-needs-year"));
    }

    /// The year that goes with a birthday: "Jahrgang 2024", "she turned 3".
    fn year_of_birth(&self, facts: &[Fact], birthday: Written) -> Option<i32> {
        let today = self.today();
        let (number, fact) = stated!(facts, Number).exactly_one().ok()?;
        match (*number as i32, fact.role_among(&[Role::Turned, Role::Turns])) {
            (age @ 1..=20, Some(_)) if let Some(year) = birthday.year => {
                (today.year() - year < age - 1).then_some(year - age)
            }
            (year @ 1900.., _) if year <= today.year() && birthday.year.is_none() => Some(year),
            (age @ 1..=20, Some(Role::Turned)) => Some(birthday.next(today.succ_opt()?)?.year() - 1 - age),
            (age @ 1..=20, Some(_)) => Some(birthday.next(today)?.year() - age),
            _ => None,
        }
    }
}

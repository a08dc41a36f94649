//! When a trip is and how long it lasts, and which of its days a date means.

use chrono::{Datelike, Days, NaiveDate};
use itertools::Itertools;

use super::{
    Edit, Itinerary,
    hear_hours::{ENDS_OF_TRIP, OF_HOURS},
    slot,
};
use crate::{
    flows::places::{anchor_of_return, corrected},
    form::{Choice, Problem, Reading},
    language::say,
    travel::Trip,
    understand::{Day, Fact, Facts, Intent, Kind, Length, PlanDay, Role, Said, Value, Wish, Written, named, stated},
};

/// The length in a day such as "in 3 days".
fn counted(fact: &Fact) -> Option<Length> {
    fact.within.iter().find_map(|value| if let Value::Length(length) = value { Some(*length) } else { None })
}

/// The day of the trip that a date or a weekday is.
fn number_of(trip: &Trip, day: Day, today: NaiveDate) -> Option<usize> {
    let start = trip.start?;
    let from = match day {
        Day::Weekday(_) => start.pred_opt()?,
        Day::Calendar(_) => start,
        _ => today,
    };
    let number = usize::try_from((day.single(from)? - start).num_days()).ok()?;
    trip.days().is_none_or(|days| number < days as usize).then_some(number)
}

impl Itinerary<'_> {
    /// The days that are named, counted from 0: by number, by weekday or by date. One that the trip lacks is past its end.
    pub(super) fn days_named<'f>(&self, trip: &Trip, facts: impl Iterator<Item = &'f Fact>) -> Vec<usize> {
        let all = trip.days().unwrap_or(self.most_days) as usize;
        let days_of = |fact: &Fact| match fact.value {
            Value::PlanDay(PlanDay::Nth(number)) => vec![(number as usize).checked_sub(1).unwrap_or(all)],
            Value::PlanDay(PlanDay::First(count)) => (0..all.min(count as usize)).collect(),
            Value::PlanDay(PlanDay::Last(count)) => (all.saturating_sub(count as usize)..all).collect(),
            Value::Day(day) => vec![number_of(trip, day, self.scene.today()).unwrap_or(self.most_days as usize)],
            _ => Vec::new(),
        };
        facts.flat_map(days_of).collect()
    }

    /// The same, without the dates that say when the trip is.
    pub(super) fn plan_days(&self, trip: &Trip, facts: &[Fact]) -> Vec<usize> {
        self.days_named(
            trip,
            facts
                .iter()
                .filter(|fact| !matches!(fact.value, Value::Day(day) if !self.means_plan_day(trip, day, fact, facts))),
        )
    }

    /// A date beside a sight or an engagement is a day of the trip. Once a plan has dates, so is any weekday or day of
    /// the month, unless the trip is to begin or end then.
    fn means_plan_day(&self, trip: &Trip, day: Day, fact: &Fact, facts: &[Fact]) -> bool {
        let part = facts.parts().find(|part| part[0].part == fact.part).unwrap_or_default();
        let is_about_day = |facts: &[Fact]| {
            facts.names(&[Kind::Sight, Kind::Named, Kind::OwnStop])
                || facts.has_any(&OF_HOURS)
                || facts.has_any(&[Wish::DayOff, Wish::Excursion])
        };
        let frames_trip = part.has_any(&ENDS_OF_TRIP)
            || part.names(&[Kind::Length])
            || (fact.is(Role::Start) && !part.names(&[Kind::Time]));
        let is_about_stops = is_about_day(facts)
            || facts.names(&[Kind::Time])
            || facts.has_any(&[
                Wish::Swap,
                Wish::Relaxed,
                Wish::Packed,
                Wish::Drop,
                Wish::Add,
                Wish::Shorter,
                Wish::WhatsOn,
            ]);
        if self.plan().is_none() || trip.start.is_none() || part.has_any(&ENDS_OF_TRIP) {
            let continues = part.len() <= 3
                && facts.iter().any(|other| {
                    other.part + 1 == fact.part && other.sentence == fact.sentence && other.value.kind() == Kind::Day
                })
                && is_about_day(facts)
                && matches!(day, Day::Weekday(_));
            // "Saturday at 19:30", once the dates are settled
            let is_timed = trip.start.is_some() && matches!(day, Day::Weekday(_)) && part.names(&[Kind::Time]);
            // "Make Friday more relaxed" does not begin the trip on a Friday.
            let is_planned = self.plan().is_some() && matches!(day, Day::Weekday(_)) && is_about_stops;
            return !frames_trip
                && (is_timed || is_planned || ((is_about_day(part) || continues) && !part.names(&[Kind::Place])));
        }
        let is_partial = matches!(day, Day::Weekday(_) | Day::Calendar(Written { month: None, .. }));
        let moves_trip =
            fact.role_among(&[Role::Start, Role::Back]).is_some() || facts.has_any(&[Wish::Rather, Wish::Corrects]);
        let is_on_trip = number_of(trip, day, self.scene.today()).is_some();
        if is_partial {
            is_about_stops || !moves_trip
        } else {
            is_about_stops && (is_on_trip || (is_about_day(part) && !frames_trip))
        }
    }

    pub(super) fn hear_dates(&self, said: &mut Said, asked: Option<&str>, reading: &mut Reading) {
        let (trip, whole) = (self.ahead(reading), said.clone());
        let is_new_trip = whole.intent == Intent::Itinerary && whole.names(&[Kind::Place]) && self.plan().is_some();
        let is_framing = |fact: &Fact| matches!(fact.value, Value::Day(day) if is_new_trip || !self.means_plan_day(&trip, day, fact, &whole));
        said.facts.retain(|fact| !is_framing(fact));
        self.hear_frame(
            &trip,
            &whole,
            stated!(whole, Day).filter(|(_, fact)| is_framing(fact)).map(|(day, fact)| (*day, fact)).collect(),
            asked,
            reading,
        );
    }

    fn hear_frame(
        &self,
        trip: &Trip,
        said: &Said,
        mut days: Vec<(Day, &Fact)>,
        asked: Option<&str>,
        reading: &mut Reading,
    ) {
        let today = self.scene.today();
        let step = f64::from(said.has(Wish::DayMore)) - f64::from(said.has(Wish::DayLess));
        if let Some(days) = trip.days()
            && step != 0.0
        {
            return reading.propose(Edit::Days(Some(f64::from(days) + step)));
        }
        // The "two days" of a conference are not the trip's.
        let is_of_trip = |fact: &Fact| {
            said.iter().all(|other| {
                other.part != fact.part
                    || !other.precedes(fact)
                    || ![Wish::Busy, Wish::Rain].iter().any(|wish| other.is_wish(*wish))
            })
        };
        let lengths = stated!(said, Length)
            .filter(|(_, fact)| is_of_trip(fact) || trip.days().is_none())
            .map(|(length, _)| *length);
        let mut length = lengths.min_by_key(|length| matches!(length, Length::Implied(_)));
        // "Rome in 3 days" is the length of the stay, as long as none is known.
        let is_length = |(day, fact): &(Day, &Fact)| {
            matches!((day, counted(fact)), (Day::Fixed(_), Some(Length::Days(1..7))))
                && fact.role_among(&[Role::Start, Role::Leave]).is_none()
        };
        if let Some(at) = days.iter().position(is_length)
            && trip.days().is_none()
            && length.is_none()
        {
            length = counted(days.remove(at).1);
        }
        // "in 2 months" and "a month later" name a month, not a day.
        let in_months =
            days.pop_if(|(_, fact)| matches!(counted(fact), Some(Length::Months(_))) && trip.start.is_none());
        let implied = in_months.and_then(|(day, _)| match day {
            Day::Later(days) => Some(((trip.month? - 1).cast_signed() + days / 30).rem_euclid(12).cast_unsigned() + 1),
            day => Some(day.single(today)?.month()),
        });
        let start = match days[..] {
            [] => None,
            [(Day::Later(_), _)] if trip.start.is_none() => None,
            [(day, fact)] if length.is_none() && self.hear_last_day(trip, day, fact, said, reading) => return,
            [(day, _), ..] => self.hear_start(trip, day, reading),
        };
        // Beside a stated length, another day is one of the trip's unless it is said to be the last.
        let is_last = |(_, fact): &&(Day, &Fact)| {
            !matches!(length, Some(Length::Days(_) | Length::Nights(_)))
                || fact.is(Role::Back)
                || fact.part <= days[0].1.part
        };
        let end = start
            .zip(days.get(1).filter(is_last))
            .and_then(|(start, (last, _))| last.single(anchor_of_return(*last, start, today)));
        match start.zip(end) {
            Some((start, end)) => reading.propose(Edit::Days(Some((end - start).num_days() as f64 + 1.0))),
            None => self.hear_length(trip, length, said, asked, reading),
        }
        if start.is_none() {
            self.hear_month(trip, said, asked, implied, reading);
        }
    }

    fn hear_start(&self, trip: &Trip, day: Day, reading: &mut Reading) -> Option<NaiveDate> {
        let is_elsewhere = trip.stays.iter().all(|stay| self.trip().stay_in(&stay.town).is_none());
        let (old, today) = (trip.start.filter(|_| !is_elsewhere), self.scene.today());
        let from = match (day, old) {
            (Day::Later(_), Some(old)) => old,
            (Day::Weekday(_), Some(old)) => (old - Days::new(4)).max(today),
            (Day::Calendar(Written { month: None, .. }), None) if trip.month.is_some() => {
                let first = Written { day: 1, month: trip.month, ..Written::default() }.next(today);
                first.filter(|first| (*first - today).num_days() < 335).unwrap_or(today)
            }
            _ => today,
        };
        self.scene.propose_day(reading, Edit::StartDate, corrected(day, old), from)
    }

    fn hear_length(
        &self,
        trip: &Trip,
        length: Option<Length>,
        said: &Said,
        asked: Option<&str>,
        reading: &mut Reading,
    ) {
        let numbers = stated!(said, Number)
            .filter(|(_, fact)| asked == Some(slot::DAYS) && !fact.is(Role::Companions))
            .map(|(number, _)| *number);
        let days = match (length, &numbers.collect_vec()[..]) {
            (Some(Length::Days(days) | Length::Nights(days)), _)
                if let Some(now) = trip.days()
                    && let Some(sign) = self.sign_of_length(said) =>
            {
                f64::from(now) + sign * f64::from(days)
            }
            // "Adjust a day" shortens no trip.
            (Some(Length::Days(1)), _)
                if self.plan().is_some()
                    && said.has_any(&[
                        Wish::Change,
                        Wish::Swap,
                        Wish::Move,
                        Wish::Add,
                        Wish::DayOff,
                        Wish::Excursion,
                        Wish::Rain,
                        Wish::Relaxed,
                    ]) =>
            {
                return;
            }
            (Some(Length::Implied(_)), _) if self.plan().is_some() && !said.names(&[Kind::Place]) => return,
            (Some(Length::Days(days) | Length::Months(days) | Length::Implied(days)), _) => days.into(),
            (Some(Length::Nights(nights)), _) => f64::from(nights) + 1.0,
            (None, []) => return,
            (None, [only]) => *only,
            (Some(Length::Unclear), _) | (None, _) => return reading.object(self.bad_days()),
        };
        reading.propose(Edit::Days(Some(days)));
    }

    /// "2 more days", "drop two days"
    fn sign_of_length(&self, said: &Said) -> Option<f64> {
        let part = said
            .parts()
            .find(|part| part.names(&[Kind::Length]))
            .filter(|_| !self.trip().stays.is_empty() && said.intent != Intent::Itinerary)?;
        let is_several = stated!(part, Length).any(|(length, _)| !matches!(length, Length::Days(1)));
        if part.has(Wish::Longer) || (part.has(Wish::Add) && is_several) {
            Some(1.0)
        } else {
            ((part.has(Wish::Shorter) && !part.iter().any(|fact| fact.is(Role::To))) || part.has(Wish::Drop))
                .then_some(-1.0)
        }
    }

    /// A new date near the end of a dated stay may be its last day as well as its first.
    fn hear_last_day(&self, trip: &Trip, day: Day, fact: &Fact, said: &Said, reading: &mut Reading) -> bool {
        let words = self.scene.words;
        let Some(start) = trip.start.filter(|_| !fact.is(Role::Start)) else { return false };
        let Some(date) = day.single(anchor_of_return(day, start, self.scene.today())) else { return false };
        let (days, stay) = ((date - start).num_days() + 1, i64::from(trip.days().unwrap_or(0)));
        if (fact.is(Role::Back) || said.has(Wish::Departs)) && days >= 2 {
            reading.propose(Edit::Days(Some(days as f64)));
        } else if matches!(day, Day::Calendar(_)) && days >= 2 && stay > 2 && (1..=2).contains(&(days - stay).abs()) {
            let label = |key| say!(words, key, date = words.day(date)).plain();
            let first = Choice::setting(label("choice-first-day"), Edit::StartDate(Some(date)));
            let last = Choice::setting(label("choice-last-day"), Edit::Days(Some(days as f64)));
            reading.object(Problem::offering(say!(words, "first-or-last-day"), [first, last]));
        } else {
            return false;
        }
        true
    }

    /// `implied` is the month that a date such as "in 2 months" falls in.
    fn hear_month(&self, trip: &Trip, said: &Said, asked: Option<&str>, implied: Option<u32>, reading: &mut Reading) {
        let (today, words) = (self.scene.today(), self.scene.words);
        let mut first_days =
            stated!(said, Month).filter_map(|(month, _)| NaiveDate::from_ymd_opt(month.year?, month.number, 1));
        if let Some(past) = first_days.find(|first| Some(*first) < today.with_day(1)) {
            return reading.object(say!(
                words,
                "date-is-past",
                date = format!("{} {}", words.month(past.month()), past.year())
            ));
        }
        let mut months = stated!(said, Month).map(|(month, _)| month.number).chain(implied).unique().collect_vec();
        if months.is_empty() && asked == Some(slot::MONTH) && said.is_bare {
            months.extend(
                stated!(said, Number)
                    .filter(|(_, fact)| fact.roles.is_empty())
                    .map(|(number, _)| *number as u32)
                    .filter(|number| (1..=12).contains(number)),
            );
        }
        if let Some((first, _)) = stated!(said, Season).next()
            && months.is_empty()
            && trip.month.is_none()
        {
            let is_south = trip.destination().is_some_and(|place| place.at.lat < 0.0);
            let is_open = |number: &u32| !named!(said, Month).any(|(month, _)| month.number == *number);
            months.extend((0..3).map(|i| (first + i + if is_south { 5 } else { 11 }) % 12 + 1).filter(is_open));
        }
        match months[..] {
            [only] => reading.propose(Edit::month(only)),
            [_, ..] if asked == Some(slot::MONTH) || trip.month.is_some() => {
                let choices = months.iter().map(|month| Choice::setting(words.month(*month), Edit::month(*month)));
                reading.object(Problem::offering(say!(words, "which-month"), choices));
            }
            _ => {}
        }
    }
}

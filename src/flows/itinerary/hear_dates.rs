//! When a trip is and how long it lasts, and which of its days a date means.

use chrono::{Datelike, Days, NaiveDate};
use itertools::Itertools;

use super::{Edit, Itinerary, slot};
use crate::{
    flows::places::{anchor_of_return, corrected},
    form::{Choice, Problem, Reading},
    language::say,
    understand::{Day, Fact, Facts, Intent, Kind, Length, PlanDay, Role, Said, Value, Wish, Written, named, stated},
};

/// The length in a day such as "in 3 days".
fn counted(fact: &Fact) -> Option<Length> {
    fact.within.iter().find_map(|value| if let Value::Length(length) = value { Some(*length) } else { None })
}

impl Itinerary<'_> {
    /// The days of the plan that are named, counted from 0: by number, by weekday or by date.
    pub(super) fn plan_days(&self, facts: &[Fact]) -> Vec<usize> {
        let day_of = |fact: &Fact| match fact.value {
            Value::PlanDay(PlanDay::Nth(number)) => Some((number as usize).wrapping_sub(1)),
            Value::PlanDay(PlanDay::Last) => Some((self.draft.wishes.days as usize).saturating_sub(1)),
            Value::Day(day) if self.means_plan_day(day, fact, facts) => Some(self.number_of(day).unwrap_or(usize::MAX)),
            _ => None,
        };
        facts.iter().filter_map(day_of).collect()
    }

    fn number_of(&self, day: Day) -> Option<usize> {
        let start = self.draft.wishes.start?;
        let date = day.single(if matches!(day, Day::Weekday(_)) { start.pred_opt()? } else { start })?;
        usize::try_from((date - start).num_days()).ok().filter(|number| *number < self.draft.wishes.days as usize)
    }

    /// Once a plan has dates, a weekday or a day of the month is a day of it, unless the trip is to begin or end then.
    fn means_plan_day(&self, day: Day, fact: &Fact, facts: &[Fact]) -> bool {
        let is_partial = matches!(day, Day::Weekday(_) | Day::Calendar(Written { month: None, .. }));
        let is_about_stops = facts.names(&[Kind::Sight, Kind::Time, Kind::Named])
            || facts.has_any(&[
                Wish::DayOff,
                Wish::Swap,
                Wish::Relaxed,
                Wish::Packed,
                Wish::Drop,
                Wish::Add,
                Wish::Shorter,
            ]);
        let frames_trip =
            fact.role_among(&[Role::Start, Role::Back]).is_some() || facts.has_any(&[Wish::Rather, Wish::Corrects]);
        self.draft.plan.is_some()
            && self.draft.wishes.start.is_some()
            && if is_partial { is_about_stops || !frames_trip } else { is_about_stops && self.number_of(day).is_some() }
    }

    pub(super) fn hear_dates(&self, said: &Said, asked: &str, reading: &mut Reading) {
        let (wishes, today) = (&self.draft.wishes, self.scene.today());
        let step = f64::from(said.has(Wish::DayMore)) - f64::from(said.has(Wish::DayLess));
        if step != 0.0 && wishes.days > 0 {
            return reading.propose(Edit::Days(Some(f64::from(wishes.days) + step)));
        }
        let is_new_trip = said.intent == Intent::Itinerary && said.names(&[Kind::Place]);
        let days = stated!(said, Day).filter(|(day, fact)| is_new_trip || !self.means_plan_day(**day, fact, said));
        let mut days = days.map(|(day, fact)| (*day, fact)).collect_vec();
        let mut length =
            stated!(said, Length).map(|(length, _)| *length).min_by_key(|length| matches!(length, Length::Implied(_)));
        // "Rome in 3 days" is the length of the stay, as long as none is known.
        let is_length = |(day, fact): &(Day, &Fact)| {
            matches!((day, counted(fact)), (Day::Fixed(_), Some(Length::Days(1..7))))
                && fact.role_among(&[Role::Start, Role::Leave]).is_none()
        };
        if let Some(at) = days.iter().position(is_length).filter(|_| wishes.days == 0 && length.is_none()) {
            length = counted(days.remove(at).1);
        }
        // "in 2 months" and "a month later" name a month, not a day.
        let in_months =
            days.pop_if(|(_, fact)| matches!(counted(fact), Some(Length::Months(_))) && wishes.start.is_none());
        let implied = in_months.and_then(|(day, _)| match day {
            Day::Later(days) => {
                Some((wishes.month.checked_sub(1)?.cast_signed() + days / 30).rem_euclid(12).cast_unsigned() + 1)
            }
            day => Some(day.single(today)?.month()),
        });
        let start = match days[..] {
            [] => None,
            [(Day::Later(_), _)] if wishes.start.is_none() => None,
            [(day, fact)] if length.is_none() && self.hear_last_day(day, fact, reading) => return,
            [(day, _), ..] => self.hear_start(day, said, reading),
        };
        let end =
            start.zip(days.get(1)).and_then(|(start, (last, _))| last.single(anchor_of_return(*last, start, today)));
        match start.zip(end) {
            Some((start, end)) => reading.propose(Edit::Days(Some((end - start).num_days() as f64 + 1.0))),
            None => self.hear_length(length, said, asked, reading),
        }
        if start.is_none() {
            self.hear_month(said, asked, implied, reading);
        }
    }

    fn hear_start(&self, day: Day, said: &Said, reading: &mut Reading) -> Option<NaiveDate> {
        let (old, today) = (self.draft.wishes.start.filter(|_| !said.names(&[Kind::Place])), self.scene.today());
        let from = match (day, old) {
            (Day::Later(_), Some(old)) => old,
            (Day::Weekday(_), Some(old)) => (old - Days::new(4)).max(today),
            (Day::Calendar(Written { month: None, .. }), None) if self.draft.wishes.month > 0 => {
                let first = Written { day: 1, month: Some(self.draft.wishes.month), ..Written::default() }.next(today);
                first.filter(|first| (*first - today).num_days() < 335).unwrap_or(today)
            }
            _ => today,
        };
        self.scene.propose_day(reading, Edit::StartDate, corrected(day, old), from)
    }

    fn hear_length(&self, length: Option<Length>, said: &Said, asked: &str, reading: &mut Reading) {
        let numbers = stated!(said, Number)
            .filter(|(_, fact)| asked == slot::DAYS && !fact.is(Role::Companions))
            .map(|(number, _)| *number);
        let days = match (length, &numbers.collect_vec()[..]) {
            // "Adjust a day" shortens no trip.
            (Some(Length::Days(1)), _)
                if self.draft.plan.is_some()
                    && said.has_any(&[Wish::Change, Wish::Swap, Wish::Move, Wish::Add, Wish::DayOff]) =>
            {
                return;
            }
            (Some(Length::Implied(_)), _) if self.draft.plan.is_some() && !said.names(&[Kind::Place]) => return,
            (Some(Length::Days(days) | Length::Months(days) | Length::Implied(days)), _) => days.into(),
            (Some(Length::Nights(nights)), _) => f64::from(nights) + 1.0,
            (None, []) => return,
            (None, [only]) => *only,
            (Some(Length::Unclear), _) | (None, _) => return reading.object(self.bad_days()),
        };
        reading.propose(Edit::Days(Some(days)));
    }

    /// A new date near the end of a dated stay may be its last day as well as its first.
    fn hear_last_day(&self, day: Day, fact: &Fact, reading: &mut Reading) -> bool {
        let (wishes, words) = (&self.draft.wishes, self.scene.words);
        let Some(start) = wishes.start.filter(|_| !fact.is(Role::Start)) else { return false };
        let Some(date) = day.single(anchor_of_return(day, start, self.scene.today())) else { return false };
        let (days, stay) = ((date - start).num_days() + 1, i64::from(wishes.days));
        if fact.is(Role::Back) && days >= 2 {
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
    fn hear_month(&self, said: &Said, asked: &str, implied: Option<u32>, reading: &mut Reading) {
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
        if months.is_empty() && asked == slot::MONTH && said.is_bare {
            months.extend(
                stated!(said, Number)
                    .filter(|(_, fact)| fact.roles.is_empty())
                    .map(|(number, _)| *number as u32)
                    .filter(|number| (1..=12).contains(number)),
            );
        }
        if let Some((first, _)) =
            stated!(said, Season).next().filter(|_| months.is_empty() && self.draft.wishes.month == 0)
        {
            let is_south = self.draft.place.as_ref().is_some_and(|place| place.at.lat < 0.0);
            let is_open = |number: &u32| !named!(said, Month).any(|(month, _)| month.number == *number);
            months.extend((0..3).map(|i| (first + i + if is_south { 5 } else { 11 }) % 12 + 1).filter(is_open));
        }
        match months[..] {
            [only] => reading.propose(Edit::month(only)),
            [_, ..] if asked == slot::MONTH || self.draft.wishes.month > 0 => {
                let choices = months.iter().map(|month| Choice::setting(words.month(*month), Edit::month(*month)));
                reading.object(Problem::offering(say!(words, "which-month"), choices));
            }
            _ => {}
        }
    }
}

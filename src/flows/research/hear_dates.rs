//! When a search is for: which day is the departure, which the return, and for how many nights.

use chrono::{Datelike, Days, Duration, NaiveDate, Weekday};
use itertools::Itertools;

use super::{Edit, Research, slot};
use crate::{
    flows::places::{anchor_of_return, corrected},
    form::Reading,
    language::say,
    travel::search::Capability,
    understand::{Day, Fact, Facts, Kind, Length, Role, Said, Value, Wish, Written, stated},
};

impl Research<'_> {
    pub(super) fn hear_dates(&self, said: &Said, asked: Option<&str>, wanted: &[Capability], reading: &mut Reading) {
        if said.has(Wish::OneWay) || said.has(Wish::RoundTrip) || said.refuses(Wish::OneWay) {
            reading.propose(Edit::OneWay(said.has(Wish::OneWay)));
        }
        let step = i64::from(said.has(Wish::DayMore)) - i64::from(said.has(Wish::DayLess));
        if let Some(back) = self.back()
            && step != 0
        {
            return reading.propose(Edit::ReturnDate(Some(back + Duration::days(step))));
        }
        if self.hear_any_date(said, reading) {
            return;
        }
        let (out, back) = self.ways(said, asked, wanted);
        // Nobody asks the way between two bus stops for another day without saying so.
        let is_local = self.depart().is_none()
            && (reading.proposes("to_stop") || reading.proposes("from"))
            && self.trip().month.is_none()
            && !said.names(&[Kind::Month]);
        let mut depart = self.depart();
        if let Some(day) = out {
            depart = self.hear_departure(day, back.is_none(), said, asked, reading);
        } else if !said.names(&[Kind::Day]) && (said.has(Wish::Soonest) || is_local) {
            reading.propose(Edit::DepartDate(Some(self.scene.today())));
        } else if let Some((month, _)) = stated!(said, Month).next()
            && (depart.is_none() || back.is_none())
        {
            self.hear_month(month.number, reading);
        }
        if let Some((day, fact)) = back {
            let day = if said.has(Wish::Corrects) { corrected(day, self.back()) } else { day };
            self.hear_return(day, fact, depart, reading);
        } else if let Some(depart) = depart.filter(|_| {
            self.back().is_none()
                && said
                    .iter()
                    .any(|fact| fact.is(Role::Back) && matches!(fact.value.kind(), Kind::DayPart | Kind::Time))
        }) {
            reading.propose(Edit::ReturnDate(Some(depart)));
        } else {
            self.hear_nights(said, asked, reading);
        }
        if let Some(depart) = depart
            && said.has(Wish::Flexible)
        {
            let is_ahead = |shift: &i32| depart + Duration::days((*shift).into()) >= self.scene.today();
            reading.propose(Edit::Shifts([-2, -1, 1, 2].into_iter().filter(is_ahead).collect()));
        }
    }

    /// "any weekend in May", "some time in June, for a week": the first such dates, and the same in each later week.
    fn hear_any_date(&self, said: &Said, reading: &mut Reading) -> bool {
        let (today, is_weekend) = (self.scene.today(), said.has(Wish::AnyWeekend));
        let month = stated!(said, Month)
            .map(|(month, _)| month.number)
            .next()
            .or(self.trip().month.filter(|_| self.depart().is_none()));
        let Some(month) = month.filter(|_| (is_weekend || said.has(Wish::Flexible)) && !said.names(&[Kind::Day]))
        else {
            return false;
        };
        let days = today
            .iter_days()
            .skip(1)
            .take(400)
            .skip_while(|day| day.month() != month)
            .take_while(|day| day.month() == month);
        let days = days.skip_while(|day| is_weekend && day.weekday() != Weekday::Fri).step_by(7).collect_vec();
        let Some(first) = days.first() else { return false };
        reading.propose(Edit::DepartDate(Some(*first)));
        if is_weekend {
            reading.propose(Edit::Nights(2.0));
        } else {
            self.hear_nights(said, None, reading);
        }
        reading.propose(Edit::Shifts((1..).take(days.len() - 1).map(|weeks| 7 * weeks).collect()));
        true
    }

    /// The day of the way there, and that of the way back.
    fn ways<'s>(
        &self,
        said: &'s Said,
        asked: Option<&str>,
        wanted: &[Capability],
    ) -> (Option<Day>, Option<(Day, &'s Fact)>) {
        let days = stated!(said, Day).map(|(day, fact)| (*day, fact)).collect_vec();
        // One leaves a hotel at the end, and home at the start.
        let is_a_stay = self.draft.capabilities.iter().chain(wanted).all_equal_value() == Ok(&Capability::Hotels);
        let returns = |fact: &Fact| {
            let role = fact.role_among(&[Role::Back, Role::Out, Role::Leave])?;
            Some(
                role == Role::Back || (role == Role::Leave && is_a_stay && (self.depart().is_some() || days.len() > 1)),
            )
        };
        match days[..] {
            [] => (None, None),
            [(day, fact)] => {
                let answers = asked == Some(slot::RETURN)
                    && (returns(fact).is_none() || (fact.is(Role::Leave) && !said.has(Wish::Rather)));
                let is_later = matches!(day, Day::Later(0..)) && asked != Some(slot::RESULTS);
                // "I need a return too, on the 15th"
                let adds_return = said.has(Wish::RoundTrip) && self.depart().is_some() && !said.names(&[Kind::Place]);
                if returns(fact).unwrap_or(adds_return) || answers || is_later {
                    (None, Some((day, fact)))
                } else {
                    (Some(day), None)
                }
            }
            [first, second, ..] if returns(first.1) == Some(true) && returns(second.1) == Some(false) => {
                (Some(second.0), Some(first))
            }
            [first, ref rest @ ..] => {
                (Some(first.0), rest.iter().find(|(_, fact)| returns(fact) == Some(true)).or(rest.first()).copied())
            }
        }
    }

    fn hear_departure(
        &self,
        day: Day,
        is_alone: bool,
        said: &Said,
        asked: Option<&str>,
        reading: &mut Reading,
    ) -> Option<NaiveDate> {
        let (today, old) = (self.scene.today(), self.depart());
        let changes = (asked == Some(slot::RESULTS) && !said.names(&[Kind::Capability])) || said.has(Wish::Corrects);
        let from = match (day, old, self.trip().month) {
            (Day::Later(_), Some(old), _) => old,
            // "Saturday instead" is the one nearest to the day so far.
            (Day::Weekday(_), Some(old), _) if changes => (old - Days::new(4)).max(today),
            (Day::Calendar(Written { month: None, .. }), None, month @ Some(_)) => {
                let first = Written { day: 1, month, ..Written::default() }.next(today);
                first.filter(|first| (*first - today).num_days() < 335).unwrap_or(today)
            }
            _ => today,
        };
        let new =
            self.scene.propose_day(reading, Edit::DepartDate, if changes { corrected(day, old) } else { day }, from);
        // "a week later" moves the whole trip.
        if let (Day::Later(_), Some(back), None, true) = (day, self.back(), self.nights(), is_alone) {
            self.scene.propose_day(reading, Edit::ReturnDate, day, back);
        }
        new
    }

    fn hear_return(&self, day: Day, fact: &Fact, depart: Option<NaiveDate>, reading: &mut Reading) {
        let today = self.scene.today();
        let is_counted = fact.within.iter().any(|value| matches!(value, Value::Length(Length::Days(_))));
        match (day, depart, self.back()) {
            (Day::Later(days @ 1..), _, None) => reading.propose(Edit::Nights(days.into())),
            (Day::Later(_), _, Some(back)) => drop(self.scene.propose_day(reading, Edit::ReturnDate, day, back)),
            // "in a week", to "when do you return?", counts from the departure.
            (Day::Fixed(day), Some(depart), _) if is_counted && day > today && day < depart => {
                reading.propose(Edit::Nights((day - today).num_days() as f64));
            }
            _ => {
                let from = depart.map_or(today, |depart| anchor_of_return(day, depart, today));
                self.scene.propose_day(reading, Edit::ReturnDate, day, from);
            }
        }
    }

    fn hear_nights(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let lengths = stated!(said, Length).map(|(length, _)| *length);
        match lengths.min_by_key(|length| matches!(length, Length::Implied(_))) {
            Some(Length::Days(count) | Length::Nights(count) | Length::Months(count)) => {
                reading.propose(Edit::Nights(count.into()))
            }
            // From Saturday, a weekend is one night.
            Some(Length::Implied(days @ 2..)) if asked == Some(slot::RETURN) || said.names(&[Kind::Day]) => {
                reading.propose(Edit::Nights(if days == 2 { 1.0 } else { days.into() }));
            }
            Some(Length::Unclear) => reading.object(say!(self.scene.words, "bad-count", most = 365u32)),
            Some(Length::Implied(_)) => {}
            None => {
                if let Some((nights, _)) = stated!(said, Number).find(|(_, fact)| fact.roles.is_empty() && said.is_bare)
                {
                    reading.propose(Edit::Nights(*nights));
                }
            }
        }
    }

    /// A month alone moves the days so far into it.
    fn hear_month(&self, month: u32, reading: &mut Reading) {
        let Some(old) = self.depart() else { return reading.propose(Edit::Month(month)) };
        let day = Day::Calendar(Written { day: old.day(), month: Some(month), ..Written::default() });
        if let Some((new, back)) =
            self.scene.propose_day(reading, Edit::DepartDate, day, self.scene.today()).zip(self.back())
        {
            reading.propose(Edit::ReturnDate(Some(back + (new - old))));
        }
    }
}

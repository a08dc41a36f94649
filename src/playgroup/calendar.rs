//! School years, the days that the playgroup is closed, and the notice rule.

use chrono::{Datelike, Days, Months, NaiveDate};
use serde::{Deserialize, Serialize};

use super::Playgroup;
use crate::language::clock::parse_date;

/// Days in a row, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: NaiveDate,
    pub until: NaiveDate,
}

impl Stretch {
    pub fn new(from: NaiveDate, until: NaiveDate) -> Self {
        Self { from, until }
    }

    pub fn day(day: NaiveDate) -> Self {
        Self::new(day, day)
    }

    pub fn month_of(day: NaiveDate) -> Self {
        Self::new(day - Days::new(day.day0().into()), end_of_month(day))
    }

    pub fn contains(self, day: NaiveDate) -> bool {
        (self.from..=self.until).contains(&day)
    }

    /// The days that both have.
    pub fn within(self, other: Self) -> Option<Self> {
        Some(Self::new(self.from.max(other.from), self.until.min(other.until))).filter(|both| both.from <= both.until)
    }

    pub fn days(self) -> impl Iterator<Item = NaiveDate> {
        self.from.iter_days().take_while(move |day| *day <= self.until)
    }
}

pub fn end_of_month(day: NaiveDate) -> NaiveDate {
    day.with_day(day.num_days_in_month().into()).unwrap_or(day)
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calendar {
    usual_start: Option<DayOfYear>,
    closed: Vec<Closure>,
    /// Notice is due so many days before the end of one of the months.
    pub notice_days: u16,
    /// None if a child may leave at any time.
    pub notice_months: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
struct DayOfYear(NaiveDate);

impl TryFrom<String> for DayOfYear {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        parse_date(&format!("{}.2001", text.trim_end_matches('.')))
            .map(Self)
            .ok_or("write a day and a month, as \"17.8.\"")
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Closure(Stretch);

impl TryFrom<String> for Closure {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let halves = text.match_indices(['-', '–']).map(|(at, dash)| (&text[..at], &text[at + dash.len()..]));
        let mut readings = [(&*text, &*text)].into_iter().chain(halves);
        let stretch = readings.find_map(|(from, until)| Some(Stretch::new(parse_date(from)?, parse_date(until)?)));
        stretch
            .filter(|stretch| stretch.from <= stretch.until)
            .map(Self)
            .ok_or_else(|| format!("`{text}` is no day or run of days; write \"6.5.2027\" or \"19.4.2027 - 2.5.2027\""))
    }
}

impl Playgroup {
    pub fn school_year(&self, day: NaiveDate) -> i32 {
        day.year() - i32::from(day.month() < self.school_year_starts)
    }

    pub fn year(&self, school_year: i32) -> Stretch {
        let first = |year| NaiveDate::from_ymd_opt(year, self.school_year_starts, 1).unwrap_or(NaiveDate::MAX);
        Stretch::new(first(school_year), first(school_year + 1) - Days::new(1))
    }

    /// The day on which a child begins who comes for the whole year.
    pub fn usual_start(&self, school_year: i32) -> NaiveDate {
        let year = self.year(school_year);
        let days = self.calendar.usual_start.into_iter().flat_map(|DayOfYear(day)| {
            [school_year, school_year + 1].into_iter().filter_map(move |number| day.with_year(number))
        });
        days.into_iter().find(|day| year.contains(*day)).unwrap_or(year.from)
    }

    /// The term that a day lies in, or its month: what one bill is for.
    pub fn billing_period(&self, day: NaiveDate) -> Stretch {
        let begins = |first: &NaiveDate| self.fees.terms.is_empty() || self.fees.terms.contains(&first.month());
        let month = Stretch::month_of(day);
        let from = (0..12).map(|back| month.from - Months::new(back)).find(begins).unwrap_or(month.from);
        let next = (1..=12).map(|ahead| month.from + Months::new(ahead)).find(begins);
        Stretch::new(from, next.map_or(month.until, |next| next - Days::new(1)))
    }

    /// The months of a stretch that are not free.
    pub fn paid_months(&self, stretch: Stretch) -> Vec<Stretch> {
        let firsts = (0..).map(|ahead| stretch.from + Months::new(ahead)).take_while(|first| *first <= stretch.until);
        firsts.filter(|first| !self.fees.free_months.contains(&first.month())).map(Stretch::month_of).collect()
    }

    /// The holidays that a day lies in.
    pub fn closure_on(&self, day: NaiveDate) -> Option<Stretch> {
        self.calendar.closed.iter().map(|closure| closure.0).find(|closure| closure.contains(day))
    }

    pub fn closures_from(&self, day: NaiveDate) -> impl Iterator<Item = Stretch> {
        self.calendar.closed.iter().map(|closure| closure.0).filter(move |closure| closure.until >= day)
    }

    /// The first day to which notice can be given on `today`. None if there is no rule.
    pub fn notice_ends(&self, today: NaiveDate) -> Option<NaiveDate> {
        let earliest = today + Days::new(self.calendar.notice_days.into());
        let mut ends = (0..12).map(|ahead| end_of_month(earliest + Months::new(ahead)));
        let by_month = ends.find(|end| self.calendar.notice_months.contains(&end.month()));
        by_month.or((earliest > today).then_some(earliest))
    }

    pub fn is_young_enough(&self, born: NaiveDate, school_year: i32) -> bool {
        let eve = self.year(school_year).from - Days::new(1);
        eve.years_since(born).is_none_or(|age| age < self.kindergarten_age.unwrap_or(self.oldest_age))
    }
}

//! A day-by-day plan for one city: what is wished, and what is planned.

mod budget;
mod checker;
mod exchange;
mod planner;
#[cfg(test)]
mod tests;
mod timing;

pub use budget::{Budget, Rate, Spending, Tier};
pub use checker::check;
pub use planner::plan;

use chrono::{Datelike, Days, NaiveDate, Weekday};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::{
    Gap, Leg, Place, Point,
    guide::{Interest, Season, Tip, Upgrade},
};
use crate::language::Bilingual;

/// Sights go by their English names, and days count from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    pub days: u32,
    pub month: u32,
    pub start: Option<NaiveDate>,
    pub budget: Option<Budget>,
    /// How many share the budget. Zero if that was not said.
    pub travellers: u32,
    /// Tiers up or down from what the budget gives.
    pub tier_shift: i32,
    pub interests: Vec<Interest>,
    pub picnic: bool,
    pub pace: Pace,
    pub day_pace: Vec<(usize, Pace)>,
    pub skip: Vec<String>,
    /// Each with the day that it must be on, if one was named.
    pub wanted: Vec<(String, Option<usize>)>,
    /// The days of the plan that is being refined. They stay as they are, as far as the rules allow.
    pub keep: Vec<Vec<String>>,
    /// The kept days that may take more sights.
    pub refill: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    Relaxed,
    #[default]
    Normal,
    Packed,
}

impl Wishes {
    pub fn pace_on(&self, day: usize) -> Pace {
        self.day_pace.iter().rfind(|(other, _)| *other == day).map_or(self.pace, |(_, pace)| *pace)
    }

    /// The most major and minor sights of a day.
    pub fn density(&self, day: usize) -> (usize, usize) {
        match self.pace_on(day) {
            Pace::Relaxed => (2, 1),
            Pace::Packed if self.days > 2 => (4, 2),
            _ if self.picnic => (2, 1),
            _ => (3, 2),
        }
    }

    pub fn date(&self, day: usize) -> Option<NaiveDate> {
        self.start?.checked_add_days(Days::new(day as u64))
    }

    pub fn weekday(&self, day: usize) -> Option<Weekday> {
        self.date(day).map(|date| date.weekday())
    }

    pub fn wants(&self, sight: &str) -> bool {
        self.wanted.iter().any(|(name, _)| name == sight)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub place: Place,
    pub wishes: Wishes,
    /// The day of asking, which fixes the years whose weather is looked up.
    pub today: NaiveDate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub city: Bilingual,
    pub timezone: Tz,
    pub days: Vec<PlannedDay>,
    /// The best of what did not fit.
    pub left_out: Vec<Bilingual>,
    pub season: Season,
    /// For a city with no guide: the month's mean temperature, and who measured it.
    pub temperature: Option<(i32, String)>,
    pub spending: Spending,
    /// Priced in the currency of `spending`.
    pub upgrades: Vec<Upgrade>,
    pub tips: Vec<Tip>,
    /// The names of every known sight, the English one first, for reading a refinement.
    pub catalogue: Vec<Vec<String>>,
    /// A source that would have given more sights did not answer.
    pub source_down: bool,
}

/// A day without stops is free.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlannedDay {
    pub date: Option<NaiveDate>,
    pub districts: Vec<Bilingual>,
    pub stops: Vec<PlannedStop>,
    pub lunch: Option<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedStop {
    pub name: Bilingual,
    pub why: Bilingual,
    pub at: Point,
    pub start: u32,
    pub end: u32,
    /// From the stop before.
    pub leg: Option<Leg>,
    pub major: bool,
    pub book: bool,
    pub hours_known: bool,
    pub closed: Vec<Weekday>,
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoPlan {
    TooFewSights(Gap),
    /// The checker refused what the planner made.
    Unsound,
}

impl Plan {
    pub fn stops(&self) -> impl Iterator<Item = &PlannedStop> {
        self.days.iter().flat_map(|day| &day.stops)
    }

    pub fn names_by_day(&self) -> Vec<Vec<String>> {
        self.days.iter().map(|day| day.stops.iter().map(|stop| stop.name.en.clone()).collect()).collect()
    }
}

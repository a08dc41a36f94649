//! What is planned. Times are local, in minutes since midnight.

use chrono::{NaiveDate, Weekday};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::{KeptDay, Spending, When};
use crate::{
    language::Bilingual,
    travel::{
        Gap, Leg, Point, Vehicle,
        guide::{MealKind, Price, Season, Tip, Upgrade},
        hours::Yearly,
        trip::{Base, Terminal},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// One for each stay.
    pub towns: Vec<PlannedTown>,
    pub days: Vec<PlannedDay>,
    #[serde(default)]
    pub legs: Vec<PlannedLeg>,
    pub spending: Spending,
    #[serde(default)]
    pub unmet: Vec<Unmet>,
    /// A source that would have given more sights did not answer.
    pub source_down: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedTown {
    pub name: Bilingual,
    pub timezone: Tz,
    /// The best of what did not fit.
    pub left_out: Vec<Bilingual>,
    pub season: Season,
    pub temperature: Option<(i32, String)>,
    /// Priced in the currency of the plan's spending.
    pub upgrades: Vec<Upgrade>,
    pub tips: Vec<Tip>,
    pub base: Option<Base>,
    /// The sights that are known from elsewhere than a guide, for reading a refinement.
    pub found: Vec<String>,
}

/// A day without stops is free.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlannedDay {
    pub town: usize,
    pub date: Option<NaiveDate>,
    pub districts: Vec<Bilingual>,
    pub stops: Vec<PlannedStop>,
    pub meals: Vec<Meal>,
    pub excursion: Option<Excursion>,
    /// From the last stop or meal to the base.
    pub way_home: Option<Leg>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedStop {
    pub name: Bilingual,
    pub why: Bilingual,
    /// None for a stop of the traveller's own that is on no map.
    pub at: Option<Point>,
    pub start: u32,
    pub end: u32,
    /// From where the traveller was before.
    pub leg: Option<Leg>,
    pub major: bool,
    pub book: bool,
    /// Only a guide knows it.
    pub price: Option<Price>,
    pub hours_known: bool,
    pub closed: Vec<Weekday>,
    pub during: Option<Yearly>,
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meal {
    pub kind: MealKind,
    pub venue: Venue,
    pub name: Bilingual,
    pub why: Bilingual,
    pub at: Option<Point>,
    pub start: u32,
    pub end: u32,
    pub leg: Option<Leg>,
    /// Where it differs from the guide's.
    pub source: Option<String>,
}

/// What a meal's name is that of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Venue {
    /// A place to eat.
    Named,
    /// The district of a sight, or the sight itself.
    Near,
    Picnic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excursion {
    pub name: Bilingual,
    pub by: Vehicle,
    pub minutes: u32,
    /// When the way there begins, and the way back.
    pub out: u32,
    pub back: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// With the time from which the day is free.
    Arrival(Terminal, u32),
    /// With the time at which to set off for it.
    Departure(Terminal, u32),
    Busy(u32, u32),
    Holiday,
    /// Christmas Eve or New Year's Eve.
    Eve,
    /// Most ticketed sights are closed.
    Shut,
    Wet,
    RainForecast,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedLeg {
    /// The number of the town that it ends in.
    pub to: usize,
    pub day: usize,
    pub start: u32,
    pub end: u32,
    pub by: Vehicle,
    /// Of a real connection: its trains or flights. None for an estimate.
    pub services: Option<String>,
    pub source: Option<String>,
}

/// A wish that the plan does not meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unmet {
    pub name: Bilingual,
    pub day: Option<usize>,
    pub when: Option<When>,
    pub why: Why,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    OutOfSeason,
    ClosedThatDay,
    /// It is open only at these hours.
    ClosedThen(Vec<(u32, u32)>),
    /// That day is spent in another town than this, its own.
    Elsewhere(Bilingual),
    NoRoom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoPlan {
    /// In the stay of this number.
    TooFewSights(usize, Gap),
    /// The checker refused what the planner made.
    Unsound,
}

impl PlannedDay {
    pub fn kept(&self) -> KeptDay {
        KeptDay {
            sights: self.stops.iter().map(|stop| stop.name.en.clone()).collect(),
            meals: self.meals.iter().map(|meal| meal.name.en.clone()).collect(),
            is_complete: true,
        }
    }

    /// Whether a stop or meal at this time is on the day trip.
    pub fn is_away_at(&self, time: u32) -> bool {
        self.excursion.as_ref().is_some_and(|trip| time < trip.back)
    }
}

impl Plan {
    pub fn stops(&self) -> impl Iterator<Item = &PlannedStop> {
        self.days.iter().flat_map(|day| &day.stops)
    }

    pub fn day_of(&self, sight: &str) -> Option<usize> {
        self.days.iter().position(|day| day.stops.iter().any(|stop| stop.name.en == sight))
    }

    pub fn leg_on(&self, day: usize) -> Option<&PlannedLeg> {
        self.legs.iter().find(|leg| leg.day == day)
    }
}

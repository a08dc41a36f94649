//! Searches for flights, trains and hotels, and what they bring. No offer is made here: each comes from a provider.

mod links;

use chrono::{DateTime, Duration, NaiveDate, NaiveDateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{Gap, Place, Point, gazetteer};
use crate::language::Language;

/// When trains are searched from, unless the traveller says.
const MORNING: u32 = 7 * 60;
const NIGHT: u32 = 18 * 60;
pub const ASSUMED_AGE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Capability {
    #[serde(rename = "research_flights", alias = "flights")]
    Flights,
    #[serde(rename = "research_trains", alias = "trains")]
    Trains,
    #[serde(rename = "research_hotels", alias = "hotels")]
    Hotels,
}

impl Capability {
    pub const ALL: [Self; 3] = [Self::Flights, Self::Trains, Self::Hotels];

    pub fn name(self) -> &'static str {
        match self {
            Self::Flights => "flights",
            Self::Trains => "trains",
            Self::Hotels => "hotels",
        }
    }
}

/// It holds only what bears on its capability, so that a change repeats only the searches that it affects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub capability: Capability,
    pub origin: Option<End>,
    pub destination: End,
    /// Where the way back begins, if that is another town.
    #[serde(default)]
    pub return_from: Option<Place>,
    pub depart: NaiveDate,
    pub back: Option<NaiveDate>,
    pub options: Options,
    pub language: Language,
}

/// Only a train goes to a stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum End {
    Town(Box<Place>),
    Stop(Stop),
}

/// A local stop, an address, or where the traveller is. Without a point, the timetable looks its name up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub name: String,
    pub at: Option<Point>,
}

/// In minutes since midnight, local.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    From(u32),
    /// To arrive.
    By(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// With the children.
    pub travellers: Option<u32>,
    pub children: u32,
    pub ages: Vec<u32>,
    pub rooms: Option<u32>,
    /// 1 economy, 2 premium economy, 3 business, 4 first.
    pub class: Option<u32>,
    /// Minutes since midnight, local.
    pub not_before: Option<u32>,
    pub arrive_by: Option<u32>,
    pub back_timing: Option<Timing>,
    pub via: Option<Place>,
    pub by_night: bool,
    /// For a flight in all, for a hotel a night.
    pub price_cap: Option<Price>,
    /// Other dates that would do, in days from these.
    pub shifts: Vec<i32>,
    pub direct: bool,
    pub cheapest_first: bool,
    /// How many times the user has asked for more.
    pub page: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub offers: Vec<Offer>,
    /// Why the provider gave none. Hotels from open data may come with one.
    pub gap: Option<Gap>,
    /// Why there are none for the way back.
    pub back_gap: Option<Gap>,
    /// The lowest price on each of the other dates, by its shift.
    pub lowest: Vec<(i32, Price)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    #[serde(flatten)]
    pub what: Offered,
    pub source: String,
    pub source_url: String,
    pub fetched_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Offered {
    Journey(Journey),
    Hotel(Hotel),
}

/// Times are local.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub from: String,
    pub to: String,
    pub departs: NaiveDateTime,
    pub arrives: NaiveDateTime,
    pub minutes: u32,
    /// Where to change.
    pub changes: Vec<String>,
    /// Such as "IC 5 (SBB)".
    pub services: Vec<String>,
    pub platform: Option<String>,
    pub price: Option<Price>,
    /// `best`, `cheapest`, `fastest` or `back`.
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hotel {
    pub name: String,
    pub rating: Option<f64>,
    pub nightly: Option<Price>,
    pub total: Option<Price>,
    pub km_from_centre: Option<f64>,
    #[serde(default)]
    pub at: Option<Point>,
    pub url: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub amount: f64,
    pub currency: String,
}

impl Journey {
    pub fn is_way_back(&self) -> bool {
        self.marks.iter().any(|mark| mark == "back")
    }
}

impl Offered {
    /// Of a hotel, for a night.
    pub fn price(&self) -> Option<&Price> {
        match self {
            Self::Journey(journey) => journey.price.as_ref(),
            Self::Hotel(hotel) => hotel.nightly.as_ref(),
        }
    }
}

impl Options {
    pub fn timing(&self) -> Option<Timing> {
        self.arrive_by.map(Timing::By).or(self.not_before.map(Timing::From))
    }

    pub fn adults(&self) -> Option<u32> {
        self.travellers.map(|all| all.saturating_sub(self.children).max(1))
    }

    /// Hotels want an age for each child.
    pub fn ages(&self) -> Vec<u32> {
        self.ages
            .iter()
            .map(|age| (*age).clamp(1, 17))
            .chain(std::iter::repeat(ASSUMED_AGE))
            .take(self.children as usize)
            .collect()
    }
}

impl End {
    pub fn town(&self) -> Option<&Place> {
        if let Self::Town(town) = self { Some(town) } else { None }
    }

    /// Of a town, its station.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::Town(town) => {
                Some(town.station.clone().or_else(|| gazetteer::main_station(town)).map_or(town.at, |(_, at)| at))
            }
            Self::Stop(stop) => stop.at,
        }
    }
}

impl From<&Place> for End {
    fn from(town: &Place) -> Self {
        Self::Town(town.clone().into())
    }
}

impl Query {
    pub fn has_one_airport(&self) -> bool {
        let first = |end: &End| end.town()?.airports.first().cloned();
        self.origin.as_ref().and_then(first).is_some_and(|code| first(&self.destination) == Some(code))
    }

    /// The same search, so many days later.
    pub fn shifted(&self, days: i32) -> Self {
        let shift = |date: NaiveDate| date + Duration::days(days.into());
        let options = Options { shifts: Vec::new(), page: 0, ..self.options.clone() };
        Self { depart: shift(self.depart), back: self.back.map(shift), options, ..self.clone() }
    }

    pub fn timing(&self) -> Timing {
        self.options.timing().unwrap_or(Timing::From(if self.options.by_night { NIGHT } else { MORNING }))
    }

    /// The way back by train, as a search of its own.
    pub fn way_back(&self) -> Option<Self> {
        let (back, origin) = self.back.zip(self.origin.clone())?;
        let usual = if self.options.by_night {
            NIGHT
        } else if back == self.depart {
            16 * 60
        } else {
            10 * 60
        };
        let (not_before, arrive_by) = match self.options.back_timing.unwrap_or(Timing::From(usual)) {
            Timing::From(time) => (Some(time), None),
            Timing::By(time) => (None, Some(time)),
        };
        Some(Self {
            origin: Some(self.return_from.as_ref().map_or_else(|| self.destination.clone(), End::from)),
            destination: origin,
            depart: back,
            back: None,
            return_from: None,
            options: Options { not_before, arrive_by, ..self.options.clone() },
            ..self.clone()
        })
    }
}

//! Places, guides, plans and offers. Nothing here does I/O: what needs a service is a `Request`, done as a job.

mod atlas;
pub mod day;
pub mod gazetteer;
mod geo;
pub mod guide;
pub mod hours;
pub mod itinerary;
pub mod naming;
pub mod search;
#[cfg(test)]
mod tests;
pub mod wikitext;

pub use atlas::Atlas;
pub use gazetteer::Place;
pub use geo::{Leg, Mode, Point, directions_url, url_with};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::message::Attachment;

/// What the travel flows have learnt, so that the next need not ask again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trip {
    pub destination: Option<Place>,
    pub origin: Option<Place>,
    pub depart: Option<NaiveDate>,
    pub back: Option<NaiveDate>,
    pub days: Option<u32>,
    pub month: Option<u32>,
    pub travellers: Option<u32>,
}

/// Slow work. It changes nothing, so it can be repeated after a crash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Itinerary(Box<itinerary::Request>),
    Day(Box<day::Request>),
    Search(Vec<search::Query>),
    Locate(day::Whereabouts),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Itinerary {
        plan: Result<Box<itinerary::Plan>, itinerary::NoPlan>,
        map: Option<Attachment>,
    },
    Day {
        plan: day::Plan,
        map: Option<Attachment>,
    },
    Search(Vec<search::Answer>),
    Located(Result<day::Start, Gap>),
    /// The job failed again and again.
    Failed,
}

/// Why something could not be looked up. A service's failure is never "nothing there".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    NotConfigured,
    Down,
    QuotaSpent,
    NothingFound,
}

impl Gap {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotConfigured => "unset",
            Self::Down => "down",
            Self::QuotaSpent => "quota",
            Self::NothingFound => "nothing",
        }
    }
}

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
pub mod trip;
pub mod wikitext;

pub use atlas::{Atlas, GUIDES};
pub use gazetteer::Place;
pub use geo::{Leg, Mode, Point, Vehicle, directions_url, url_with};
pub use trip::Trip;

use serde::{Deserialize, Serialize};

use crate::message::Attachment;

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
        maps: Vec<Attachment>,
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
    /// The timetable does not reach that day yet.
    BeyondTimetable,
    /// The name of a stop is in no timetable.
    UnknownStop,
}

impl Gap {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotConfigured => "unset",
            Self::Down => "down",
            Self::QuotaSpent => "quota",
            Self::NothingFound => "nothing",
            Self::BeyondTimetable => "timetable",
            Self::UnknownStop => "stop",
        }
    }
}

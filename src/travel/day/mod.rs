//! One day of errands or a day trip: the task list, and the timed route through real places.

mod errands;
mod route;
mod tasks;

pub use errands::{Errand, Errands};
pub use route::{Candidate, Lookup, route};
pub use tasks::{Category, GlobalInfo, PlanType, Priority, Task, TaskList, TimeWindow, USER_LOCATION};

use chrono::{DateTime, FixedOffset};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::{Gap, Leg, Mode, Place, Point};

pub type Time = DateTime<FixedOffset>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub at: Point,
    pub timezone: Tz,
}

/// An address that the user typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Whereabouts {
    pub text: String,
    /// The town in it, where the gazetteer knows one.
    pub town: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub list: TaskList,
    pub start: Start,
    pub mode: Mode,
    /// Minutes to spare before the deadline, which is then a departure.
    pub margin: u32,
    /// The departure was inferred, so the route may begin later to save waiting.
    #[serde(default)]
    pub may_leave_later: bool,
    /// The departure is now, so there is no earlier one to suggest.
    #[serde(default)]
    pub leaves_at_once: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub stops: Vec<Stop>,
    pub dropped: Vec<Dropped>,
    /// The way back to the start, and the arrival there.
    pub back: Option<(Leg, Time)>,
    /// The router was configured and did not answer, so all times are estimates.
    pub router_down: bool,
}

impl Plan {
    pub fn departure(&self, request: &Request) -> Time {
        let leaves = |first: &Stop| first.arrival - chrono::Duration::minutes(first.leg.minutes.into());
        self.stops.first().map_or(request.list.global_info.departure_time, leaves)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub task_id: u32,
    pub name: String,
    /// A place that was not found stays in the plan, with an assumed way there.
    pub at: Result<Point, Gap>,
    pub leg: Leg,
    pub arrival: Time,
    pub start: Time,
    pub end: Time,
    pub hours_known: bool,
    pub source: String,
    /// It is kept for a fixed time at which it is closed. These are its hours that day.
    #[serde(default)]
    pub closed_but_for: Option<Vec<(u32, u32)>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub task_id: u32,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The nearest such place, and its hours that day; none if it is closed all day.
    Closed {
        name: String,
        hours: Vec<(u32, u32)>,
    },
    /// It would fit if the day ended at this minute.
    NeedsUntil(u32),
    /// It would fit if the day began at this minute.
    NeedsFrom(u32),
    /// Its time is over.
    Past,
    /// It would fit without this task.
    Clashes(u32),
    TooMuch,
}

//! A day-by-day plan for a trip.
//!
//! | Step | In | Its one job |
//! | --- | --- | --- |
//! | Frame | `journey`, `frame` | The hours that each day has, after journeys, arrival and what the traveller is busy with |
//! | Choose | `planner`, `excursions`, `exchange` | Which sights go on which day of a stay |
//! | Time | `timing`, `menu` | Their order and times, with lunch and dinner |
//! | Check | `checker` | Passes the plan, or names its fault |

mod budget;
mod checker;
mod exchange;
mod excursions;
mod frame;
mod journey;
mod menu;
mod plan;
mod planner;
#[cfg(test)]
mod tests;
mod timing;
mod wishes;

pub use budget::{Rate, Spending, Tier};
pub use checker::check;
pub use journey::{estimate, usual_departure};
pub use plan::{
    Excursion, Meal, NoPlan, Note, Plan, PlannedDay, PlannedLeg, PlannedStop, PlannedTown, Unmet, Venue, Why,
};
pub use wishes::{Dislike, Hours, KeptDay, Pace, Wanted, When, Wishes};

use std::ops::Range;

use chrono::NaiveDate;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Trip,
    guide::{Guide, Season},
    search::Journey,
    trip::Base,
};
use crate::language::Language;
use planner::Planner;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub trip: Trip,
    /// The day of asking, which fixes the years whose weather is looked up.
    pub today: NaiveDate,
    /// Of the maps.
    #[serde(default)]
    pub language: Language,
}

/// What has been looked up for one stay.
pub struct Ground {
    pub guide: Guide,
    /// The numbers of its days.
    pub days: Range<usize>,
    /// The guide's for the month, or one that the weather records give.
    pub season: Season,
    /// For a town with no guide: the month's mean temperature, and who measured it.
    pub temperature: Option<(i32, String)>,
    pub rate: Rate,
    pub base: Option<Base>,
    /// The days for which rain is forecast.
    pub wet: Vec<NaiveDate>,
    /// A real train from the town before, and who says so.
    pub connection: Option<(Journey, String)>,
}

impl Ground {
    /// With nothing but the guide to go by.
    pub fn new(guide: Guide, days: Range<usize>, month: u32) -> Self {
        let season = guide.seasons.iter().find(|season| season.months.contains(&month)).cloned().unwrap_or_default();
        Self {
            guide,
            days,
            season,
            temperature: None,
            rate: Rate::same(),
            base: None,
            wet: Vec::new(),
            connection: None,
        }
    }
}

/// Minutes to spare before a departure.
#[derive(Clone, Copy)]
pub struct Margins {
    pub train: u32,
    pub flight: u32,
}

/// `grounds` has one entry for each stay.
pub fn plan(trip: &Trip, grounds: &[Ground], margins: Margins) -> Plan {
    let (spending, legs) = (Spending::new(trip, grounds), journey::legs(trip, grounds));
    let mut plan = Plan { towns: Vec::new(), days: Vec::new(), legs, spending, unmet: Vec::new(), source_down: false };
    for (town, ground) in grounds.iter().enumerate() {
        let frames = frame::frames(trip, grounds, town, &plan.legs, margins);
        // A town may come twice.
        let is_same = |day: &&PlannedDay| plan.towns[day.town].name == ground.guide.name;
        let seen = plan.days.iter().filter(is_same).flat_map(|day| &day.stops).map(|stop| &stop.name.en).collect_vec();
        let mut planner = Planner::new(trip, ground, frames, plan.spending.tier, &seen);
        planner.choose();
        plan.days.extend(planner.timetable());
        plan.unmet.extend(planner.unmet());
        plan.towns.push(PlannedTown {
            name: ground.guide.name.clone(),
            timezone: ground.guide.timezone,
            left_out: planner.left_out(),
            season: ground.season.clone(),
            temperature: ground.temperature.clone(),
            upgrades: plan.spending.upgrades(ground),
            tips: ground.guide.tips.clone(),
            base: ground.base.clone(),
            found: ground
                .guide
                .sights
                .iter()
                .filter(|sight| sight.source.is_some())
                .map(|sight| sight.name.en.clone())
                .collect(),
        });
    }
    // Two towns may have a sight of one name, and one visit meets the wish.
    let is_met = |unmet: &Unmet| unmet.day.is_none() && unmet.when.is_none() && plan.day_of(&unmet.name.en).is_some();
    plan.unmet = plan.unmet.iter().filter(|unmet| !is_met(unmet)).cloned().collect();
    plan
}

//! Passes a plan before it is sent. It shares no code with the planner, and trusts nothing in the plan but its times.

use itertools::Itertools;

use super::{Plan, PlannedDay, Tier, Wishes};
use crate::travel::{
    Leg, Mode,
    guide::{Guide, UpgradeKind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Length,
    UnknownPlace,
    Repeat,
    Overlap,
    NoTimeToTravel,
    Closed,
    Density,
    Meal,
    Budget,
}

pub fn check(plan: &Plan, guide: &Guide, wishes: &Wishes) -> Result<(), Fault> {
    let need = |holds: bool, fault: Fault| if holds { Ok(()) } else { Err(fault) };
    need(plan.days.len() == wishes.days as usize, Fault::Length)?;
    need(plan.stops().map(|stop| &stop.name.en).all_unique(), Fault::Repeat)?;
    for (number, day) in plan.days.iter().enumerate() {
        let mut majors = 0;
        for stop in &day.stops {
            let known = guide
                .sights
                .iter()
                .find(|sight| sight.name == stop.name && sight.at == stop.at && !stop.source.is_empty());
            let sight = known.ok_or(Fault::UnknownPlace)?;
            let in_hours = sight
                .hours
                .as_ref()
                .is_none_or(|hours| hours.0.iter().any(|(from, to)| *from <= stop.start && stop.end <= *to));
            let on_open_day = wishes.weekday(number).is_none_or(|weekday| !sight.closed.contains(&weekday));
            need(
                in_hours && on_open_day && (sight.months.is_empty() || sight.months.contains(&wishes.month)),
                Fault::Closed,
            )?;
            need(stop.start + sight.minutes <= stop.end, Fault::Overlap)?;
            need(plan.spending.tier.allows(sight) || wishes.wants(&sight.name.en), Fault::Budget)?;
            majors += usize::from(sight.major);
        }
        let (most_major, most_minor) = wishes.density(number);
        need(majors <= most_major && day.stops.len() - majors <= most_minor, Fault::Density)?;
        check_times(day)?;
    }
    let within =
        wishes.budget.as_ref().is_none_or(|budget| plan.spending.daily * f64::from(wishes.days) <= budget.total + 0.5);
    let has_tours = plan.upgrades.iter().any(|upgrade| upgrade.kind == UpgradeKind::Tour);
    need(
        within
            && (plan.upgrades.is_empty() || plan.spending.tier >= Tier::Mid)
            && (!has_tours || plan.spending.tier == Tier::Lavish),
        Fault::Budget,
    )
}

fn check_times(day: &PlannedDay) -> Result<(), Fault> {
    if day.stops.is_empty() {
        return Ok(());
    }
    let (lunch_start, lunch_end) = day
        .lunch
        .filter(|(start, end)| (11 * 60..=14 * 60).contains(start) && *end >= start + 45)
        .ok_or(Fault::Meal)?;
    if day.stops.iter().any(|stop| stop.start < lunch_end && lunch_start < stop.end) {
        return Err(Fault::Overlap);
    }
    for (first, second) in day.stops.iter().tuple_windows() {
        let gap = second.start.checked_sub(first.end).ok_or(Fault::Overlap)?;
        let lunch = if (first.end..second.start).contains(&lunch_start) { lunch_end - lunch_start } else { 0 };
        if gap < lunch + Leg::estimate(first.at, second.at, Mode::Walk).minutes {
            return Err(Fault::NoTimeToTravel);
        }
    }
    Ok(())
}

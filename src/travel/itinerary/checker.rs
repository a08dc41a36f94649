//! Passes a plan before it is sent. It shares no code with the planner, and trusts nothing in the plan but its times.

use chrono::Datelike;
use itertools::Itertools;

use super::{Ground, Hours, Pace, Plan, PlannedDay, PlannedStop, Tier};
use crate::travel::{
    Leg, Mode, Point, Trip, Vehicle,
    guide::{Guide, MealKind, Sight, Standing, UpgradeKind},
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
    Monotony,
    Meal,
    Budget,
    /// Something is planned when the traveller is not there, or is busy.
    Hours,
    /// A sight for the night is seen by day.
    Evening,
    Rain,
    /// A visit is not when it was asked for, and the plan does not say why.
    Ticket,
    Journey,
}

fn need(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

/// The start, end and place of each stop and meal, in order.
fn timeline(day: &PlannedDay) -> Vec<(u32, u32, Option<Point>)> {
    let stops = day.stops.iter().map(|stop| (stop.start, stop.end, stop.at));
    stops.merge_by(day.meals.iter().map(|meal| (meal.start, meal.end, meal.at)), |a, b| a.0 <= b.0).collect()
}

pub fn check(plan: &Plan, trip: &Trip, grounds: &[Ground]) -> Result<(), Fault> {
    need(Some(plan.days.len() as u32) == trip.days(), Fault::Length)?;
    let visits =
        plan.days.iter().flat_map(|day| day.stops.iter().map(|stop| (&grounds[day.town].guide.name.en, &stop.name.en)));
    need(visits.into_iter().all_unique(), Fault::Repeat)?;
    for (town, ground) in grounds.iter().enumerate() {
        let is_reached = town == 0 || plan.leg_on(ground.days.start).is_some_and(|leg| leg.to == town);
        need(is_reached && plan.days[ground.days.clone()].iter().all(|day| day.town == town), Fault::Journey)?;
        for number in ground.days.clone() {
            let day = &plan.days[number];
            let sights: Vec<_> =
                day.stops.iter().map(|stop| check_stop(plan, trip, ground, number, stop)).try_collect()?;
            check_mix(trip, number, &sights)?;
            check_ways(day, &ground.guide, &sights)?;
            check_hours(plan, trip, number)?;
        }
    }
    let is_within = trip
        .total_budget()
        .is_none_or(|total| plan.spending.estimated || plan.spending.daily * plan.days.len() as f64 <= total + 0.5);
    let mut upgrades = plan.towns.iter().flat_map(|town| &town.upgrades);
    let least_tier = |kind: UpgradeKind| if kind == UpgradeKind::Tour { Tier::Lavish } else { Tier::Mid };
    need(is_within && upgrades.all(|upgrade| plan.spending.tier >= least_tier(upgrade.kind)), Fault::Budget)
}

fn check_stop<'a>(
    plan: &Plan,
    trip: &Trip,
    ground: &'a Ground,
    number: usize,
    stop: &PlannedStop,
) -> Result<&'a Sight, Fault> {
    let is_it = |sight: &&Sight| {
        sight.name == stop.name && stop.at.map_or(sight.standing == Standing::Unplaced, |at| at == sight.at)
    };
    let sight =
        ground.guide.sights.iter().find(is_it).filter(|_| !stop.source.is_empty()).ok_or(Fault::UnknownPlace)?;
    let (date, wanted) = (trip.date(number), trip.wishes.wanted(&sight.name.en));
    let is_shut = date.is_some_and(|date| {
        sight.closed.contains(&date.weekday())
            || (ground.guide.shut.contains(&date.into()) && sight.is_ticketed() && sight.standing == Standing::Listed)
    });
    let is_there = date.map(|date| date.month()).or(trip.month).is_some_and(|month| sight.is_in_season(month, date));
    need(
        !is_shut && is_there && sight.hours.as_ref().is_none_or(|hours| hours.covers(stop.start, stop.end)),
        Fault::Closed,
    )?;
    need(stop.start + sight.minutes <= stop.end, Fault::Overlap)?;
    if let Some(wanted) = wanted {
        let is_on_time = wanted.when.is_none_or(|when| (when.starts().0..=when.starts().1).contains(&stop.start));
        let is_told = plan.unmet.iter().any(|unmet| unmet.name == sight.name);
        need(is_told || (is_on_time && wanted.day.is_none_or(|day| day == number)), Fault::Ticket)?;
    } else {
        let is_wet =
            trip.wishes.hours_on(number).contains(&Hours::Wet) || date.is_some_and(|date| ground.wet.contains(&date));
        need(plan.spending.tier.allows(sight), Fault::Budget)?;
        need(sight.indoor || !is_wet, Fault::Rain)?;
        need(!sight.is_nocturnal() || stop.start >= 16 * 60 || plan.days[number].excursion.is_some(), Fault::Evening)?;
    }
    Ok(sight)
}

fn check_mix(trip: &Trip, number: usize, sights: &[&Sight]) -> Result<(), Fault> {
    let (most_major, most_minor) = match trip.wishes.pace_on(number) {
        Pace::Relaxed => (2, 1),
        Pace::Packed if trip.days() > Some(2) => (4, 2),
        _ => (3, 2),
    };
    let majors = sights.iter().filter(|sight| sight.major).count();
    need(majors <= most_major && sights.len() - majors <= most_minor, Fault::Density)?;
    let is_asked = |sight: &Sight| {
        trip.wishes.wants(&sight.name.en) || sight.interests.iter().any(|own| trip.wishes.interests.contains(own))
    };
    let sorts = sights.iter().filter(|sight| !is_asked(sight)).filter_map(|sight| sight.sort()).counts();
    need(sorts.values().all(|count| *count < 3), Fault::Monotony)
}

fn check_ways(day: &PlannedDay, guide: &Guide, sights: &[&Sight]) -> Result<(), Fault> {
    let trips = sights.iter().map(|sight| guide.day_trip_of(&sight.district)).all_equal_value();
    let way_out = match trips {
        Ok(trip) => trip.map_or(0, |trip| guide.day_trips[trip].minutes),
        Err(differing) => need(differing.is_none(), Fault::NoTimeToTravel).map(|()| 0)?,
    };
    need(way_out == day.excursion.as_ref().map_or(0, |trip| trip.minutes), Fault::Journey)?;
    for (first, second) in timeline(day).into_iter().tuple_windows() {
        let gap = second.0.checked_sub(first.1).ok_or(Fault::Overlap)?;
        let needed = match first.2.zip(second.2) {
            _ if day.is_away_at(first.0) != day.is_away_at(second.0) => way_out,
            Some((from, to)) => Leg::estimate(from, to, Mode::Walk).minutes,
            None => 0,
        };
        need(gap >= needed, Fault::NoTimeToTravel)?;
    }
    Ok(())
}

fn check_hours(plan: &Plan, trip: &Trip, number: usize) -> Result<(), Fault> {
    let (day, mut away) = (&plan.days[number], Vec::new());
    let (mut from, mut until) = (0, 1440);
    for hours in trip.wishes.hours_on(number) {
        match hours {
            Hours::From(time) => from = time,
            Hours::Until(time) => until = time,
            Hours::Busy(start, end) => away.push((start, end)),
            Hours::Free => away.push((0, 1440)),
            Hours::Wet => {}
        }
    }
    let transfer = |by: Option<Vehicle>| if by == Some(Vehicle::Plane) { 50 } else { 20 };
    away.extend([(0, from), (until, 1440)]);
    away.extend(trip.arrival.map(|at| (0, (at.minutes + transfer(at.by)).saturating_sub(1440 * number as u32))));
    away.extend(plan.leg_on(number).map(|leg| (0, leg.end + transfer(Some(leg.by)))));
    away.extend(
        trip.departure.filter(|_| number + 1 == plan.days.len()).map(|at| (at.minutes.saturating_sub(20), 1440)),
    );
    let is_free = |start: u32, end: u32| away.iter().all(|(from, to)| end <= *from || *to <= start || from >= to);
    need(timeline(day).iter().all(|(start, end, _)| is_free(*start, *end)), Fault::Hours)?;
    let has_ticket =
        day.stops.iter().any(|stop| trip.wishes.wanted(&stop.name.en).is_some_and(|wanted| wanted.when.is_some()));
    let has = |kind: MealKind, starts: std::ops::RangeInclusive<u32>| {
        day.meals.iter().any(|meal| {
            meal.kind == kind && starts.contains(&meal.start) && meal.end >= meal.start + 45 && !meal.name.en.is_empty()
        })
    };
    // A whole day, with room for any transfer at its ends.
    let stays = trip.departure.is_none() || number + 1 < plan.days.len();
    let is_full = !day.stops.is_empty() && !has_ticket && is_free(9 * 60, 23 * 60) && stays;
    need(
        !is_full || (has(MealKind::Lunch, 11 * 60..=14 * 60) && has(MealKind::Dinner, 17 * 60 + 30..=21 * 60 + 30)),
        Fault::Meal,
    )
}

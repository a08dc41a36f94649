//! The legs between the towns of a trip: one that was picked, a real connection, or an estimate by distance.

use chrono::{NaiveDate, NaiveTime, Offset, TimeZone, Timelike};

use super::{Ground, Hours, PlannedLeg, Wishes};
use crate::travel::{Place, Trip, Vehicle, search::Journey};

/// A longer ride by train is a flight instead.
const LONGEST_RIDE: f64 = 6.5 * 60.0;
/// Networks whose high-speed lines join the large towns, each with its kilometres an hour as the crow flies.
const NETWORKS: [(&str, f64); 9] = [
    ("JP", 170.0),
    ("CN", 190.0),
    ("FR", 170.0),
    ("ES", 180.0),
    ("IT", 140.0),
    ("KR TW", 140.0),
    ("GB", 120.0),
    ("FR BE NL GB", 130.0),
    ("DE AT CH BE NL", 88.0),
];
const USUAL_SPEED: f64 = 70.0;
/// Below this many people, a town has no fast trains.
const LARGE_TOWN: u32 = 100_000;
/// No train leads to or from these countries.
const ISLANDS: &str = "AU CU CY ID IE IS JP KR LK MT NZ PH TW";

/// How one would travel between two towns, and the minutes on board.
pub fn estimate(from: &Place, to: &Place) -> (Vehicle, u32) {
    let km = from.at.km_to(to.at);
    let has_both = |countries: &str| countries.contains(&from.country) && countries.contains(&to.country);
    let is_served = from.population.min(to.population) >= LARGE_TOWN && km > 80.0;
    let network = NETWORKS.iter().find(|(countries, _)| is_served && has_both(countries));
    let by_train = 20.0 + 60.0 * km / network.map_or(USUAL_SPEED, |(_, speed)| *speed);
    let is_overseas = from.country != to.country && (ISLANDS.contains(&from.country) || ISLANDS.contains(&to.country));
    let (by, minutes) = if is_overseas || by_train > LONGEST_RIDE {
        (Vehicle::Plane, 40.0 + km / 13.0)
    } else {
        (Vehicle::Train, by_train)
    };
    (by, (minutes as u32).next_multiple_of(5))
}

/// When a leg would begin, with time to get to the station or airport.
pub fn usual_departure(wishes: &Wishes, day: usize, by: Vehicle) -> u32 {
    let mut sets_off = 8 * 60 + 30;
    for hours in wishes.hours_on(day) {
        match hours {
            Hours::From(time) => sets_off = time,
            Hours::Busy(from, to) if from < 12 * 60 => sets_off = sets_off.max(to),
            _ => {}
        }
    }
    (sets_off + if by == Vehicle::Plane { 150 } else { 30 }).min(22 * 60)
}

fn minutes_east(town: &Place, on: NaiveDate) -> i32 {
    town.timezone.offset_from_utc_datetime(&on.and_time(NaiveTime::MIN)).fix().local_minus_utc() / 60
}

pub(super) fn legs(trip: &Trip, grounds: &[Ground]) -> Vec<PlannedLeg> {
    const LAST_MINUTE: u32 = 1439;
    let leg = |to: usize| {
        let (from, stay, day) = (&trip.stays[to - 1].town, &trip.stays[to], grounds[to].days.start);
        let real = |by: Vehicle, journey: &Journey, source: Option<&String>| {
            let [start, end] = [journey.departs, journey.arrives].map(|time| time.num_seconds_from_midnight() / 60);
            let end = if journey.arrives.date() > journey.departs.date() { LAST_MINUTE } else { end };
            PlannedLeg { to, day, start, end, by, services: Some(journey.services.join(", ")), source: source.cloned() }
        };
        match (&stay.reached_by, &grounds[to].connection) {
            (Some((by, journey)), _) => real(*by, journey, None),
            (None, Some((journey, source))) => real(Vehicle::Train, journey, Some(source)),
            (None, None) => {
                let ((by, minutes), on) = (estimate(from, &stay.town), trip.date(day).unwrap_or_default());
                let (start, shift) =
                    (usual_departure(&trip.wishes, day, by), minutes_east(&stay.town, on) - minutes_east(from, on));
                let end = (start + minutes).saturating_add_signed(shift).clamp(start, LAST_MINUTE);
                PlannedLeg { to, day, start, end, by, services: None, source: None }
            }
        }
    };
    (1..grounds.len()).map(leg).collect()
}

//! What each day has to offer before any sight is chosen: its free hours, its weather, and how much it may hold.

use chrono::{Datelike, NaiveDate};

use super::{Ground, Hours, Margins, Note, Pace, PlannedLeg, When};
use crate::travel::{
    Trip, Vehicle,
    guide::{Guide, Trait},
    hours::{Daily, is_public_holiday},
};

/// Getting off a plane and finding the bags.
const LANDING: u32 = 45;
/// Between the airport and a town whose guide does not say.
const AIRPORT_WAY: u32 = 50;
/// Between the station and the hotel, with the bags.
const STATION_WAY: u32 = 30;
/// To and from whatever the traveller is busy with.
const BUSY_WAY: u32 = 20;
/// Less than this before an engagement is not worth setting out for.
const SHORTEST_OUTING: u32 = 75;

pub(super) struct Frame {
    /// Within the trip.
    pub number: usize,
    pub town: usize,
    pub date: Option<NaiveDate>,
    pub month: u32,
    /// When something may be planned.
    pub free: Daily,
    /// The most major and minor sights.
    pub density: (usize, usize),
    /// The number of the guide's day trip that it is given to.
    pub excursion: Option<usize>,
    pub notes: Vec<Note>,
}

impl Frame {
    pub fn is_wet(&self) -> bool {
        self.notes.contains(&Note::Wet) || self.notes.contains(&Note::RainForecast)
    }

    pub fn is_whole(&self) -> bool {
        self.free.covers(10 * 60 + 30, 19 * 60)
    }

    pub fn leaves_town(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::Departure(..)))
    }
}

fn way_to_town(guide: &Guide, by: Option<Vehicle>) -> u32 {
    match by {
        Some(Vehicle::Plane) => guide.airport.as_ref().map_or(AIRPORT_WAY, |airport| airport.minutes),
        _ => STATION_WAY,
    }
}

fn ready_after(guide: &Guide, by: Option<Vehicle>, arrives: u32) -> u32 {
    (arrives + way_to_town(guide, by) + if by == Some(Vehicle::Plane) { LANDING } else { 0 }).next_multiple_of(5)
}

fn density(trip: &Trip, day: usize) -> (usize, usize) {
    match trip.wishes.pace_on(day) {
        Pace::Relaxed => (2, 1),
        Pace::Packed if trip.days() > Some(2) => (4, 2),
        _ if trip.wishes.picnic && trip.days() == Some(1) => (2, 1),
        Pace::Normal if trip.party.is_gentle() => (2, 2),
        _ => (3, 2),
    }
}

/// The day as the traveller's own wishes cut it.
fn own_hours(trip: &Trip, ground: &Ground, day: usize, notes: &mut Vec<Note>) -> Daily {
    let (wishes, is_gentle) = (&trip.wishes, trip.party.is_gentle());
    let is_early = ground.season.traits.iter().any(|kind| matches!(kind, Trait::Peak | Trait::Heat));
    let is_slow = wishes.pace_on(day) == Pace::Relaxed || is_gentle;
    let (mut from, mut until) =
        (9 * 60 + 60 * u32::from(is_slow) - 60 * u32::from(is_early), if is_gentle { 21 * 60 } else { 23 * 60 });
    for wanted in wishes.wanted.iter().filter(|wanted| wanted.day.or(wishes.day_of(&wanted.name)) == Some(day)) {
        // A market that is over by mid-morning is worth getting up for.
        if let Some(sight) = ground.guide.sights.iter().find(|sight| sight.name.en == wanted.name)
            && let Some((_, closes)) = sight.hours.as_ref().and_then(|hours| hours.0.last())
        {
            from = from.min(closes.saturating_sub(sight.minutes + 30));
        }
        if let Some(When::At(time)) = wanted.when {
            (from, until) =
                (from.min(time.saturating_sub(30)), until.max((time + wanted.minutes().unwrap_or(180)).min(1439)));
        }
    }
    let mut free = Daily::between(0, 1440);
    for hours in wishes.hours_on(day) {
        match hours {
            Hours::From(time) => from = time,
            Hours::Until(time) => until = time,
            Hours::Busy(start, end) => {
                free = free.without(start.saturating_sub(BUSY_WAY), end + BUSY_WAY);
                notes.push(Note::Busy(start, end));
            }
            Hours::Free => free.0.clear(),
            Hours::Wet => notes.push(Note::Wet),
        }
    }
    free.intersect(&Daily::between(from, until.min(1439)))
}

fn notes_on_date(ground: &Ground, date: NaiveDate) -> Option<Note> {
    let is_holiday = |date: NaiveDate| is_public_holiday(&ground.guide.country, date);
    if ground.guide.shut.contains(&date.into()) {
        Some(Note::Shut)
    } else if is_holiday(date) {
        Some(Note::Holiday)
    } else {
        let is_eve = matches!((date.month(), date.day()), (12, 24 | 31)) && date.succ_opt().is_some_and(is_holiday);
        is_eve.then_some(Note::Eve)
    }
}

/// The days of one stay.
pub(super) fn frames(
    trip: &Trip,
    grounds: &[Ground],
    town: usize,
    legs: &[PlannedLeg],
    margins: Margins,
) -> Vec<Frame> {
    let (ground, guide) = (&grounds[town], &grounds[town].guide);
    let frame = |number: usize| {
        let (date, mut notes) = (trip.date(number), Vec::new());
        let mut free = own_hours(trip, ground, number, &mut notes);
        if let Some(arrival) = trip.arrival {
            let (ready, midnight) = (ready_after(&grounds[0].guide, arrival.by, arrival.minutes), 1440 * number as u32);
            free = free.without(0, ready.saturating_sub(midnight));
            notes.extend((arrival.minutes as usize / 1440 == number).then(|| Note::Arrival(arrival, ready - midnight)));
        }
        if let Some(leg) = legs.iter().find(|leg| leg.day == number) {
            free = free.without(0, ready_after(guide, Some(leg.by), leg.end));
        }
        if let Some(departure) = trip.departure
            && Some(number as u32 + 1) == trip.days()
        {
            let by = departure.by.or(trip.arrival.and_then(|arrival| arrival.by));
            let margin = if by == Some(Vehicle::Plane) { margins.flight } else { margins.train };
            let sets_off = departure.minutes.saturating_sub(margin + way_to_town(guide, by)) / 5 * 5;
            free = free.without(sets_off, 1440);
            notes.push(Note::Departure(crate::travel::trip::Terminal { by, ..departure }, sets_off));
        }
        if free.0.len() > 1 && free.0[0].1 - free.0[0].0 < SHORTEST_OUTING {
            free.0.remove(0);
        }
        notes.extend(date.and_then(|date| notes_on_date(ground, date)));
        let is_forecast = date.is_some_and(|date| ground.wet.contains(&date)) && !notes.contains(&Note::Wet);
        notes.extend(is_forecast.then_some(Note::RainForecast));
        let month = date.map(|date| date.month()).or(trip.month).unwrap_or(1);
        Frame { number, town, date, month, free, density: density(trip, number), excursion: None, notes }
    };
    ground.days.clone().map(frame).collect()
}

//! One trip, as far as the traveller has told it. The itinerary and the search both edit it.

use std::ops::Range;

use chrono::{Datelike, Days, NaiveDate, NaiveTime};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Atlas, Place, Point, Vehicle,
    guide::Rank,
    itinerary::Wishes,
    search::{Hotel, Journey},
};

pub const MOST_STAYS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trip {
    /// In the order of travel.
    pub stays: Vec<Stay>,
    pub origin: Option<Place>,
    pub start: Option<NaiveDate>,
    /// That of the start, if there is one.
    pub month: Option<u32>,
    pub length: Option<Length>,
    pub party: Party,
    pub budget: Option<Budget>,
    /// In the first town. Its minutes count from the start of the first day, so a night flight's pass 24 hours.
    pub arrival: Option<Terminal>,
    /// From the last town, on the last day.
    pub departure: Option<Terminal>,
    pub wishes: Wishes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    pub town: Place,
    /// If they were stated, or have been planned.
    pub days: Option<u32>,
    pub base: Option<Base>,
    /// The leg from the town before, if the traveller has picked one.
    pub reached_by: Option<(Vehicle, Journey)>,
}

impl From<Place> for Stay {
    fn from(town: Place) -> Self {
        Self { town, days: None, base: None, reached_by: None }
    }
}

/// Where the traveller sleeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub name: String,
    pub at: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    /// Counting the first and the last.
    Days(u32),
    Until(NaiveDate),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Party {
    /// With the children.
    pub size: Option<u32>,
    pub children: u32,
    /// Of the children, as far as they were told.
    pub ages: Vec<u32>,
    pub has_unnumbered_children: bool,
    pub has_small_children: bool,
    pub is_frail: bool,
}

impl Party {
    pub fn has_children(&self) -> bool {
        self.children > 0 || self.has_unnumbered_children || self.has_small_children
    }

    /// Where only the children were counted, two adults are assumed.
    pub fn heads(&self) -> u32 {
        self.size.unwrap_or(if self.children > 0 { self.children + 2 } else { 1 })
    }

    /// It needs shorter days and less walking.
    pub fn is_gentle(&self) -> bool {
        self.has_small_children || self.is_frail
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub amount: f64,
    pub per_day: bool,
    /// None for the operator's.
    pub currency: Option<String>,
}

/// When a train or plane gets in or leaves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terminal {
    pub minutes: u32,
    pub by: Option<Vehicle>,
}

/// How much there is to see, in minutes.
fn draw(town: &Place, atlas: &Atlas) -> u32 {
    match atlas.guide(town) {
        Some(guide) => {
            guide.sights_in_town().filter(|sight| sight.rank < Rank::Lesser).map(|sight| sight.minutes).sum()
        }
        None => (town.population / 500).clamp(500, 1200),
    }
}

/// The order with the least travel. Of its two ends, the one that was named first begins it.
pub fn shortest_way(stays: Vec<Stay>) -> Vec<Stay> {
    let km = stays.iter().map(|a| stays.iter().map(|b| a.town.at.km_to(b.town.at)).collect_vec()).collect_vec();
    // The order as named stands unless another saves a tenth: the first town is often where the plane lands.
    let cost = |order: &Vec<usize>| {
        let length: f64 = order.iter().tuple_windows().map(|(a, b)| km[*a][*b]).sum();
        (length * if order.first() == Some(&0) { 1.0 } else { 1.1 }) as u64
    };
    let best = (0..stays.len()).permutations(stays.len()).min_by_key(cost).unwrap_or_default();
    best.into_iter().map(|number| stays[number].clone()).collect()
}

impl Trip {
    pub fn destination(&self) -> Option<&Place> {
        self.stays.first().map(|stay| &stay.town)
    }

    pub fn stay_in(&self, town: &Place) -> Option<usize> {
        self.stays.iter().position(|stay| stay.town.is_same_town(town))
    }

    pub fn days(&self) -> Option<u32> {
        match self.length? {
            Length::Days(days) => Some(days),
            Length::Until(last) => u32::try_from((last - self.start?).num_days() + 1).ok(),
        }
    }

    pub fn date(&self, day: usize) -> Option<NaiveDate> {
        self.start?.checked_add_days(Days::new(day as u64))
    }

    pub fn last_day(&self) -> Option<NaiveDate> {
        match self.length? {
            Length::Days(days) => self.date(days.checked_sub(1)? as usize),
            Length::Until(last) => Some(last),
        }
    }

    /// The number of the day that a date is, counted from 0.
    pub fn day_on(&self, date: NaiveDate) -> Option<usize> {
        usize::try_from((date - self.start?).num_days()).ok().filter(|day| Some(*day as u32) < self.days())
    }

    pub fn set_start(&mut self, start: Option<NaiveDate>) {
        if start != self.start {
            self.forget_legs();
        }
        (self.start, self.month) = (start, start.map(|start| start.month()).or(self.month));
    }

    /// Picked legs hold for their own days only.
    pub fn forget_legs(&mut self) {
        for stay in &mut self.stays {
            stay.reached_by = None;
        }
    }

    pub fn total_budget(&self) -> Option<f64> {
        let budget = self.budget.as_ref()?;
        Some(if budget.per_day { budget.amount * f64::from(self.days()?) } else { budget.amount })
    }

    /// The days of each stay. Those that are not stated are shared by how much there is to see.
    pub fn shares(&self, atlas: &Atlas) -> Option<Vec<u32>> {
        let total = self.days().filter(|total| *total as usize >= self.stays.len() && !self.stays.is_empty())?;
        if self.stays.len() == 1 {
            return Some(vec![total]);
        }
        let mut shares = self.stays.iter().map(|stay| stay.days.unwrap_or(1)).collect_vec();
        let is_any_open = self.stays.iter().any(|stay| stay.days.is_none());
        let open = self.stays.iter().enumerate().filter(|(_, stay)| stay.days.is_none() || !is_any_open);
        let draws = open.map(|(number, stay)| (number, draw(&stay.town, atlas))).collect_vec();
        while shares.iter().sum::<u32>() < total {
            let (neediest, _) = *draws.iter().max_by_key(|(number, draw)| draw / shares[*number])?;
            shares[neediest] += 1;
        }
        while shares.iter().sum::<u32>() > total {
            let longest = shares.iter().position_max()?;
            shares[longest] -= 1;
        }
        Some(shares)
    }

    /// The numbers of each stay's days. Nothing while the length is not known.
    pub fn spans(&self, atlas: &Atlas) -> Vec<Range<usize>> {
        let span = |next: &mut usize, days: u32| {
            *next += days as usize;
            Some(*next - days as usize..*next)
        };
        self.shares(atlas).into_iter().flatten().scan(0, span).collect()
    }

    /// Fixes the shares, so that a later change to one stay leaves the others alone.
    pub fn settle_stays(&mut self, atlas: &Atlas) {
        let shares = self.shares(atlas).unwrap_or_default();
        for (stay, days) in self.stays.iter_mut().zip(shares) {
            stay.days = Some(days);
        }
    }

    /// Changes the stays or the length. What was said of a day stays with that day of its town.
    pub fn reshape(&mut self, atlas: &Atlas, change: impl FnOnce(&mut Self)) {
        let before = self.stays.iter().map(|stay| stay.town.clone()).zip(self.spans(atlas)).collect_vec();
        change(self);
        let (mut old, spans) = (before.clone(), self.spans(atlas));
        if before.is_empty() || spans.is_empty() {
            return self.wishes.keep.clear();
        }
        let mut order = Vec::new();
        for (stay, span) in self.stays.iter_mut().zip(spans) {
            let same = old.iter().position(|(town, _)| town.is_same_town(&stay.town));
            let mut days = same.map_or(0..0, |number| old.remove(number).1);
            stay.reached_by.take_if(|_| days.start != span.start);
            order.extend(span.map(|_| days.next()));
        }
        // The first and last day of a stay may have gained hours.
        for (_, span) in before {
            self.wishes.refill([span.start, span.end - 1]);
        }
        self.wishes.reorder(&order);
    }

    /// The same travellers and days, for other towns.
    pub fn elsewhere(&self, stays: Vec<Stay>) -> Self {
        Self { stays, wishes: self.wishes.in_general(), ..self.clone() }
    }

    /// One of the later stays as a trip of its own, from the town before and until the day of leaving.
    pub fn part(&self, number: usize, atlas: &Atlas) -> Self {
        let (span, goes_on) = (self.spans(atlas).get(number).cloned(), number + 1 < self.stays.len());
        let mut part = Self {
            origin: number.checked_sub(1).map(|before| self.stays[before].town.clone()),
            length: span.as_ref().map(|span| Length::Days(span.len() as u32 + u32::from(goes_on))),
            budget: None,
            arrival: None,
            departure: None,
            ..self.elsewhere(vec![Stay { days: None, ..self.stays[number].clone() }])
        };
        part.set_start(span.and_then(|span| self.date(span.start)));
        part
    }

    /// Takes all that a new request has said, but for its towns.
    pub fn overlay(&mut self, said: Self) {
        if said.start.is_some() || (said.month.is_some() && said.month != self.month) {
            self.length.take_if(
                |length| matches!(length, Length::Until(last) if said.start.is_none_or(|start| *last < start)),
            );
            self.set_start(said.start);
            self.month = said.month;
        }
        self.origin = said.origin.or(self.origin.take());
        self.length = said.length.filter(|length| Some(*length) != self.last_day().map(Length::Until)).or(self.length);
        self.budget = said.budget.or(self.budget.take());
        (self.arrival, self.departure) = (said.arrival.or(self.arrival), said.departure.or(self.departure));
        if said.party != Party::default() {
            self.party = Party { size: said.party.size.or(self.party.size), ..said.party };
        }
        if said.wishes != Wishes::default() {
            self.wishes = said.wishes;
        }
    }

    /// False if the hotel is in none of its towns.
    pub fn take_hotel(&mut self, town: &Place, hotel: &Hotel) -> bool {
        let Some(number) = self.stay_in(town) else { return false };
        self.stays[number].base = Some(Base { name: hotel.name.clone(), at: hotel.at });
        true
    }

    /// As the way there, the way home or a leg between two stays. False if it is none of those.
    pub fn take_journey(&mut self, ends: [Option<&Place>; 2], by: Vehicle, journey: &Journey, atlas: &Atlas) -> bool {
        let [from, to] = ends.map(|town| self.stay_in(town?));
        let leaves = journey.departs.date();
        let is_on = |day: Option<NaiveDate>| day.is_none_or(|day| day == leaves);
        let minutes = |time: chrono::NaiveDateTime, day: NaiveDate| (time - day.and_time(NaiveTime::MIN)).num_minutes();
        match (from, to) {
            (Some(from), Some(to)) if to == from + 1 => {
                if !is_on(self.spans(atlas).get(to).and_then(|span| self.date(span.start))) {
                    return false;
                }
                self.stays[to].reached_by = Some((by, journey.clone()));
            }
            (None, Some(0)) => {
                let after = minutes(journey.arrives, self.start.unwrap_or(journey.arrives.date()));
                let Some(minutes) = u32::try_from(after).ok().filter(|minutes| *minutes < 2880) else { return false };
                self.arrival = Some(Terminal { minutes, by: Some(by) });
            }
            (Some(from), None) if from + 1 == self.stays.len() && is_on(self.last_day()) => {
                self.departure = Some(Terminal { minutes: minutes(journey.departs, leaves) as u32, by: Some(by) });
            }
            _ => return false,
        }
        true
    }
}

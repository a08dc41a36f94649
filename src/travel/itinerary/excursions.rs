//! Gives whole days to day trips: those that the plan has, those that are asked for, and more on a long stay.

use itertools::Itertools;

use super::{planner::Planner, timing::Timing};
use crate::travel::guide::Sight;

/// The first day trip is on this day of a stay, and then one every other day.
const FIRST_DAY: usize = 4;
/// A day trip this close to another town of the trip is left to that stay.
const OTHER_STAY_KM: f64 = 15.0;

impl Planner<'_> {
    fn main_sight(&self, trip: usize) -> Option<&Sight> {
        let guide = &self.ground.guide;
        guide.main_sight(&guide.day_trips[trip]).filter(|main| self.index(&main.name.en).is_some())
    }

    fn day_for(&self, trip: usize) -> Option<usize> {
        self.frames.iter().position(|frame| frame.excursion == Some(trip))
    }

    fn can_go(&self, day: usize, sight: &Sight) -> bool {
        let frame = &self.frames[day];
        frame.excursion.is_none() && frame.is_whole() && !frame.leaves_town() && !Timing::is_closed(sight, frame)
    }

    fn has_fixed_sight(&self, day: usize) -> bool {
        let number = Some(self.frames[day].number);
        self.trip.wishes.wanted.iter().any(|wanted| wanted.day == number)
    }

    /// True if a day has lost its sights to one.
    pub(super) fn assign_excursions(&mut self) -> bool {
        let (wishes, guide) = (&self.trip.wishes, &self.ground.guide);
        let trip_of =
            |name: &str| guide.day_trip_of(&guide.sights.iter().find(|sight| sight.name.en == name)?.district);
        for day in 0..self.frames.len() {
            let kept = wishes.keep.get(self.frames[day].number).and_then(|kept| trip_of(kept.sights.first()?));
            let is_on = |trip: &usize| {
                !wishes.stays_in_town && self.main_sight(*trip).is_some_and(|main| self.can_go(day, main))
            };
            self.frames[day].excursion = kept.filter(is_on);
        }
        let mut displaces = false;
        for wanted in &wishes.wanted {
            let (Some(trip), Some(sight)) = (trip_of(&wanted.name), self.index(&wanted.name)) else { continue };
            let (sight, now) = (self.pool[sight].0, self.day_for(trip));
            let is_asked =
                |day: &usize| wanted.day.map_or(!self.has_fixed_sight(*day), |on| on == self.frames[*day].number);
            // The last days hold the lesser sights.
            let day = (0..self.frames.len()).filter(is_asked).rfind(|day| self.can_go(*day, sight));
            if let Some(day) = day
                && (now.is_none() || wanted.day.is_some())
            {
                if let Some(old) = now {
                    self.frames[old].excursion = None;
                }
                (self.frames[day].excursion, displaces) = (Some(trip), true);
            }
        }
        if !wishes.stays_in_town {
            self.offer_excursions();
        }
        displaces
    }

    fn offer_excursions(&mut self) {
        let targets = (FIRST_DAY..self.frames.len()).step_by(2);
        for target in targets.skip(self.frames.iter().filter(|frame| frame.excursion.is_some()).count()) {
            let is_open = |day: &usize| {
                let kept = self.trip.wishes.keep.get(self.frames[*day].number);
                kept.is_none_or(|kept| kept.sights.is_empty() && !kept.is_complete)
                    && !self.has_fixed_sight(*day)
                    && !self.frames[*day].is_wet()
            };
            let days = (FIRST_DAY - 1..self.frames.len())
                .filter(is_open)
                .sorted_by_key(|day| (*day < FIRST_DAY, day.abs_diff(target)));
            let is_own = |main: &&Sight| {
                let mut others = self.trip.stays.iter().enumerate().filter(|(town, _)| *town != self.frames[0].town);
                others.all(|(_, stay)| stay.town.at.km_to(main.at) > OTHER_STAY_KM)
            };
            let trips = (0..self.ground.guide.day_trips.len()).filter(|trip| self.day_for(*trip).is_none());
            let mut options = trips.cartesian_product(days.collect_vec());
            let found = options
                .find(|(trip, day)| self.main_sight(*trip).filter(is_own).is_some_and(|main| self.can_go(*day, main)));
            if let Some((trip, day)) = found {
                self.frames[day].excursion = Some(trip);
            }
        }
    }
}

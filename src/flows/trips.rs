//! A user's trips. A travel flow edits the one that its draft points to; those with a plan outlast the drafts.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    documents::calendar::Series,
    travel::{Atlas, Trip, itinerary::Plan},
};

const MOST_PLANS: usize = 10;

/// Which trip a draft is about. None until it has been told something.
pub(super) type Pointer = Option<u32>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trips {
    /// The oldest first.
    all: Vec<Kept>,
    /// The one that a new request goes on with, if it fits.
    pub talked_about: Pointer,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Kept {
    pub id: u32,
    pub trip: Trip,
    pub plan: Option<Plan>,
    /// The trip has changed since it was planned.
    pub is_stale: bool,
    pub calendar: Series,
}

/// How much of the trip that was talked about a request is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joined {
    Nothing,
    Whole,
    LaterStay,
}

impl Trips {
    /// Takes the trips that cannot be read out of the stored form.
    pub fn salvage(stored: &mut Value) {
        if let Some(all) = stored.get_mut("all").and_then(Value::as_array_mut) {
            all.retain(|kept| Kept::deserialize(kept).is_ok());
        }
    }

    pub(super) fn get(&self, pointer: Pointer) -> &Kept {
        static UNTOLD: std::sync::LazyLock<Kept> = std::sync::LazyLock::new(Kept::default);
        self.all.iter().find(|kept| Some(kept.id) == pointer).unwrap_or(&UNTOLD)
    }

    /// It begins one if there is none.
    pub(super) fn get_mut(&mut self, pointer: &mut Pointer) -> &mut Kept {
        let at = self.all.iter().position(|kept| Some(kept.id) == *pointer).unwrap_or_else(|| {
            *pointer = self.begin(Trip::default());
            self.all.len() - 1
        });
        &mut self.all[at]
    }

    pub(super) fn begin(&mut self, trip: Trip) -> Pointer {
        let id = self.all.iter().map(|kept| kept.id).chain(self.talked_about).max().unwrap_or(0) + 1;
        self.all.push(Kept { id, trip, ..Kept::default() });
        Some(id)
    }

    /// A trip that has a plan stays as it was planned: the pointer then moves to a copy.
    pub(super) fn put(&mut self, pointer: &mut Pointer, mut trip: Trip) {
        let kept = self.get_mut(pointer);
        if kept.plan.is_none() || trip == (Trip { origin: trip.origin.clone(), ..kept.trip.clone() }) {
            kept.trip = trip;
        } else {
            trip.wishes.keep.clear();
            *pointer = self.begin(trip);
        }
    }

    /// Lets a new request go on with the trip that was talked about, unless it names another town.
    pub(super) fn join(&mut self, pointer: &mut Pointer, wants_tour: bool, atlas: &Atlas) -> Joined {
        if self.talked_about.is_none() || self.talked_about == *pointer {
            return Joined::Nothing;
        }
        let (said, mut known) = (self.get(*pointer).trip.clone(), self.get(self.talked_about).trip.clone());
        let stay = match said.destination() {
            Some(town) if !known.stays.is_empty() => known.stay_in(town),
            _ => Some(0),
        };
        let Some(stay) = stay else { return Joined::Nothing };
        if stay > 0 {
            known = known.part(stay, atlas);
        }
        let is_tour_meant = wants_tour && said.stays.len() == 1 && known.stays.len() > 1;
        let is_same =
            said.stays.len() == known.stays.len() && said.stays.iter().all(|stay| known.stay_in(&stay.town).is_some());
        if !said.stays.is_empty() && !is_tour_meant && !is_same {
            known = known.elsewhere(said.stays.clone());
        }
        for (own, stay) in
            known.stays.iter_mut().zip(&said.stays).filter(|(own, stay)| own.town.is_same_town(&stay.town))
        {
            (own.town, own.base) = (stay.town.clone(), stay.base.clone().or(own.base.take()));
            own.days = stay.days.or(own.days);
        }
        known.overlay(said);
        if stay == 0 {
            *pointer = self.talked_about;
        }
        self.put(pointer, known);
        if stay == 0 { Joined::Whole } else { Joined::LaterStay }
    }

    /// The latest first.
    pub(super) fn planned(&self) -> impl Iterator<Item = &Kept> {
        self.all.iter().rev().filter(|kept| kept.plan.is_some())
    }

    pub(super) fn planned_mut(&mut self) -> impl Iterator<Item = &mut Kept> {
        self.all.iter_mut().rev().filter(|kept| kept.plan.is_some())
    }

    /// Forgets the trips that no draft points to, but for the last ten plans.
    pub(super) fn tidy(&mut self, pointers: &[Pointer]) {
        let saved: Vec<u32> = self.planned().take(MOST_PLANS).map(|kept| kept.id).collect();
        self.all.retain(|kept| {
            saved.contains(&kept.id) || pointers.contains(&Some(kept.id)) || self.talked_about == Some(kept.id)
        });
    }
}

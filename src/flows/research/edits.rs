//! The edits of a search. Those of its towns, days and party go to the trip.

use chrono::{NaiveDate, Timelike};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Draft, Research, Start};
use crate::{
    flows::places::Where,
    form::Problem,
    language::say,
    travel::{
        Place, Trip,
        search::{Capability, Options},
        trip::{Length, Party},
    },
};

const MOST_TRAVELLERS: u32 = 9;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
    Destination(Option<Where>),
    Origin(Option<Where>),
    ToStop(String),
    From(Start),
    ReturnFrom(Option<Where>),
    DepartDate(Option<NaiveDate>),
    ReturnDate(Option<NaiveDate>),
    Travellers(Option<f64>),
    Party(Party),
    Rooms(Option<f64>),
    Capabilities(Vec<Capability>),
    OneWay(bool),
    Month(u32),
    Nights(f64),
    Options(Box<Options>),
    /// Other dates that would do, in days from these.
    Shifts(Vec<i32>),
    /// The offer of this number, counted from 0.
    Pick(usize),
    StartOver,
    Again,
    Finish,
}

impl Research<'_> {
    pub(super) fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        let page = std::mem::take(&mut self.draft.options.page);
        match edit {
            Edit::Pick(number) => {
                self.draft.options.page = page;
                self.pick(number);
                return Ok(());
            }
            Edit::Rooms(count) => self.draft.options.rooms = self.checked(count, MOST_TRAVELLERS)?,
            Edit::OneWay(one_way) => (self.draft.one_way, self.draft.round_trip) = (one_way, !one_way),
            Edit::Capabilities(all) => self.draft.capabilities = all.into_iter().sorted().dedup().collect(),
            Edit::Options(options) => {
                self.draft.options = Options { shifts: self.draft.options.shifts.clone(), ..*options }
            }
            Edit::Shifts(shifts) => self.draft.options.shifts = shifts,
            Edit::ToStop(name) => self.draft.to_stop = Some(name),
            Edit::From(start) => self.draft.from = Some(start),
            Edit::StartOver => *self.draft = Draft::default(),
            Edit::Again => self.draft.answered.clear(),
            Edit::Finish => self.draft.finished = true,
            edit => {
                let mut trip = self.trip().clone();
                self.edit_trip(&mut trip, edit)?;
                self.trips.put(&mut self.draft.trip, trip);
            }
        }
        let now = self
            .scene
            .now
            .with_timezone(&self.trip().origin.as_ref().map_or(self.scene.now.timezone(), |town| town.timezone));
        self.draft.asked_at = (self.depart() == Some(now.date_naive())).then(|| now.num_seconds_from_midnight() / 60);
        Ok(())
    }

    fn checked(&self, count: Option<f64>, most: u32) -> Result<Option<u32>, Problem> {
        match count {
            Some(count) if count.fract() != 0.0 || !(1.0..=most.into()).contains(&count) => {
                Err(say!(self.scene.words, "bad-count", most = most).into())
            }
            _ => Ok(count.map(|count| count as u32)),
        }
    }

    fn edit_trip(&mut self, trip: &mut Trip, edit: Edit) -> Result<(), Problem> {
        let (words, stays) = (self.scene.words, self.draft.wants(Capability::Hotels));
        match edit {
            Edit::Destination(place) => {
                let town =
                    self.other_than(self.scene.checked_place(place, Edit::Destination)?, trip.origin.as_ref())?;
                match (town, trip.stays.first_mut()) {
                    (Some(town), Some(first)) if first.town.is_same_town(&town) => first.town = town,
                    (town, None) => trip.stays.extend(town.map(Into::into)),
                    (town, _) => *trip = trip.elsewhere(town.map(Into::into).into_iter().collect()),
                }
                self.draft.to_stop = None;
            }
            Edit::Origin(place) => {
                trip.origin = self.other_than(self.scene.checked_place(place, Edit::Origin)?, trip.destination())?;
                self.draft.from = None;
            }
            Edit::ReturnFrom(place) => {
                let town = self.other_than(self.scene.checked_place(place, Edit::ReturnFrom)?, trip.origin.as_ref())?;
                trip.stays.truncate(town.as_ref().and_then(|town| trip.stay_in(town)).unwrap_or(0) + 1);
                trip.stays
                    .extend(town.filter(|town| trip.stay_in(town).is_none() && !trip.stays.is_empty()).map(Into::into));
            }
            Edit::DepartDate(day) => {
                trip.set_start(self.scene.checked_day(day)?);
                trip.length
                    .take_if(|length| matches!(length, Length::Until(last) if day.is_some_and(|day| *last < day)));
                self.draft.options.shifts.clear();
            }
            Edit::ReturnDate(day) => {
                let back = self.scene.checked_day(day)?;
                if let Some((back, depart)) = back.zip(trip.start)
                    && (back < depart || (back == depart && stays))
                {
                    return Err(say!(words, "return-before-departure", date = words.date(depart)).into());
                }
                if back != self.back() || self.trips.get(self.draft.trip).plan.is_none() {
                    trip.length = back.map(Length::Until);
                }
                self.draft.one_way &= stays;
            }
            Edit::Month(month) => trip.month = Some(month),
            Edit::Nights(nights) => {
                trip.length = self.checked(Some(nights), 365)?.map(|nights| Length::Days(nights + 1));
                self.draft.one_way &= stays;
            }
            Edit::Travellers(count) => trip.party.size = self.checked(count, MOST_TRAVELLERS)?,
            Edit::Party(party) => {
                self.checked(party.size.map(f64::from), MOST_TRAVELLERS)?;
                trip.party = party;
            }
            _ => {}
        }
        Ok(())
    }

    fn other_than(&self, town: Option<Place>, other: Option<&Place>) -> Result<Option<Place>, Problem> {
        let is_same = |(a, b): (&Place, &Place)| {
            a.is_same_town(b) && (a.station.is_none() || a.station == b.station || b.station.is_none())
        };
        if town.as_ref().zip(other).is_some_and(is_same) {
            Err(say!(self.scene.words, "origin-is-destination").into())
        } else {
            Ok(town)
        }
    }
}

//! The edits of a trip's frame: where, when, who and for how much.

use chrono::{Datelike, Month, NaiveDate};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Delivery, Draft, Itinerary, Refinement};
use crate::{
    flows::{places::Where, trips::Pointer},
    form::{Choice, Problem},
    language::say,
    travel::{
        Place, Trip,
        guide::Interest,
        trip::{Base, Budget, Length, MOST_STAYS, Party, Stay, Terminal},
    },
};

/// The days of a town that is added to a plan with no word on them.
pub(super) const ADDED_DAYS: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
    /// The only town.
    Destination(Option<Where>),
    Stays(Option<Vec<Stay>>),
    AddTown(Option<Where>),
    Origin(Box<Place>),
    /// Of the stay of this number.
    Base(usize, Option<String>),
    Days(Option<f64>),
    /// By its English name.
    Month(Option<String>),
    StartDate(Option<NaiveDate>),
    ArrivalTime(Option<Terminal>),
    DepartureTime(Option<Terminal>),
    Budget(Option<f64>),
    DailyBudget(Option<f64>),
    Currency(Option<String>),
    /// A budget was spoken of, but no amount.
    BudgetUnread,
    Travellers(Option<u32>),
    Party(Party),
    Interests(Option<Vec<Interest>>),
    #[serde(rename = "edit")]
    Refine(Refinement),
    /// Goes on with a saved trip.
    Open(u32),
    /// The same, and sends its plan.
    Show(u32),
}

impl Edit {
    pub fn month(number: u32) -> Self {
        let month = u8::try_from(number).ok().and_then(|number| Month::try_from(number).ok());
        Self::Month(month.map(|month| month.name().to_owned()))
    }
}

fn is_amount(amount: &f64) -> bool {
    (1.0..1e10).contains(amount)
}

impl Itinerary<'_> {
    pub(super) fn open(&mut self, trip: Pointer) {
        if trip != self.draft.trip || !self.draft.confirmed {
            *self.draft =
                Draft { trip, confirmed: true, settled: vec![self.trips.get(trip).trip.clone()], ..Draft::default() };
        }
    }

    pub(super) fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        match edit {
            Edit::Open(id) => self.open(Some(id)),
            Edit::Show(id) => {
                self.open(Some(id));
                self.draft.due = Some(Delivery::Whole);
            }
            Edit::BudgetUnread => self.draft.budget_unread = true,
            Edit::Refine(Refinement::StartOver) => *self.draft = Draft::default(),
            Edit::Refine(Refinement::Finish) => self.draft.finished = self.plan().is_some(),
            Edit::Refine(Refinement::Resend) => self.draft.due = self.plan().map(|_| Delivery::Whole),
            Edit::Refine(Refinement::Gpx) => self.draft.due = self.plan().map(|_| Delivery::Gpx),
            edit => {
                if let Edit::Budget(amount) | Edit::DailyBudget(amount) = &edit {
                    self.draft.budget_unread = amount.is_some_and(|amount| !is_amount(&amount));
                }
                let mut trip = self.trip().clone();
                if !std::mem::replace(&mut self.draft.is_edited, true) {
                    let is_wish =
                        matches!(edit, Edit::Refine(_) | Edit::Base(..) | Edit::Interests(_) | Edit::Party(_));
                    self.draft.unwished = (is_wish && self.plan().is_none()).then(|| trip.clone().into());
                }
                self.edit(&mut trip, edit)?;
                self.store(trip);
            }
        }
        Ok(())
    }

    /// With none of its towns left it is another trip, and the plan of the old one stays saved.
    fn store(&mut self, trip: Trip) {
        let is_another =
            !self.trip().stays.is_empty() && trip.stays.iter().all(|stay| self.trip().stay_in(&stay.town).is_none());
        if is_another {
            *self.draft = Draft { trip: self.trips.begin(trip), ..Draft::default() };
        } else if trip != *self.trip() {
            let kept = self.trips.get_mut(&mut self.draft.trip);
            kept.is_stale |= trip != Trip { origin: trip.origin.clone(), ..kept.trip.clone() };
            kept.trip = trip;
        }
    }

    /// Also serves to see how the trip will stand once a message's first edits are made.
    pub(super) fn edit(&self, trip: &mut Trip, edit: Edit) -> Result<(), Problem> {
        match edit {
            Edit::Destination(place) => {
                let town = self.scene.checked_place(place, Edit::Destination)?;
                let stay = |town: Place| {
                    trip.stay_in(&town).map_or_else(|| town.into(), |at| Stay { days: None, ..trip.stays[at].clone() })
                };
                let stays = town.map(stay).into_iter().collect();
                self.set_stays(trip, stays)?;
            }
            Edit::Stays(stays) => {
                let first = || trip.stays.iter().take(1).map(|stay| Stay { days: None, ..stay.clone() }).collect();
                let stays = stays.unwrap_or_else(first);
                self.set_stays(trip, stays)?;
            }
            Edit::AddTown(place) => {
                let mut stays = self.stays_to_change(trip);
                let days = self.plan().map(|_| ADDED_DAYS);
                stays.extend(self.scene.checked_place(place, Edit::AddTown)?.map(|town| Stay { days, ..town.into() }));
                self.set_stays(trip, stays)?;
            }
            Edit::Origin(town) => trip.origin = Some(*town),
            Edit::Base(stay, name) => {
                if let Some(stay) = trip.stays.get_mut(stay) {
                    stay.base = name.map(|name| Base { name, at: None });
                }
            }
            Edit::Days(Some(days)) if days.fract() != 0.0 || !(1.0..=self.most_days.into()).contains(&days) => {
                return Err(self.bad_days());
            }
            Edit::Days(Some(days)) if (days as usize) < trip.stays.len() => return Err(self.too_few_days(&trip.stays)),
            Edit::Days(days) => {
                trip.reshape(self.scene.atlas, |trip| trip.length = days.map(|days| Length::Days(days as u32)))
            }
            Edit::Month(name) => {
                let month = name.and_then(|name| name.parse::<Month>().ok()).map(|month| month.number_from_month());
                move_to(trip, trip.start.filter(|start| Some(start.month()) == month), month);
            }
            Edit::StartDate(day) => {
                let start = self.scene.checked_day(day)?;
                move_to(trip, start, start.map(|start| start.month()).or(trip.month));
            }
            Edit::ArrivalTime(arrival) => {
                trip.arrival = arrival;
                trip.wishes.refill([0]);
            }
            Edit::DepartureTime(departure) => {
                trip.departure = departure;
                trip.wishes.refill(trip.wishes.keep.len().checked_sub(1));
            }
            Edit::Budget(amount) => set_amount(trip, amount, false),
            Edit::DailyBudget(amount) => set_amount(trip, amount, true),
            Edit::Currency(currency) => {
                if let Some(budget) = &mut trip.budget {
                    budget.currency = currency;
                }
            }
            Edit::Travellers(size) => trip.party.size = size,
            Edit::Party(party) => {
                // Other sights suit other travellers.
                if (party.has_children(), party.is_gentle()) != (trip.party.has_children(), trip.party.is_gentle()) {
                    trip.wishes.keep.clear();
                }
                trip.party = party;
            }
            Edit::Interests(interests) => {
                let (interests, wishes) = (interests.unwrap_or_default(), &mut trip.wishes);
                if interests.iter().any(|interest| !wishes.interests.contains(interest)) {
                    wishes.keep.clear();
                }
                wishes.dislikes.retain(|dislike| !interests.contains(&dislike.interest));
                wishes.interests = interests;
            }
            Edit::Refine(refinement) => self.refine(trip, refinement)?,
            Edit::BudgetUnread | Edit::Open(_) | Edit::Show(_) => {}
        }
        Ok(())
    }

    pub(super) fn bad_days(&self) -> Problem {
        say!(self.scene.words, "bad-days", most = self.most_days).into()
    }

    fn too_few_days(&self, stays: &[Stay]) -> Problem {
        say!(self.scene.words, "too-few-days", towns = stays.len()).into()
    }

    /// Once there is a plan, each stay keeps its days unless they are named.
    pub(super) fn stays_to_change(&self, trip: &Trip) -> Vec<Stay> {
        let mut trip = trip.clone();
        if self.plan().is_some() {
            trip.settle_stays(self.scene.atlas);
        }
        trip.stays
    }

    pub(super) fn check_plannable(&self, town: &Place) -> Result<(), Problem> {
        let (words, atlas) = (self.scene.words, self.scene.atlas);
        if atlas.has_guide(town) || self.scene.reach.has_open_sights {
            return Ok(());
        }
        let choice = |near: Place| {
            Choice::setting(words.fact(&near.name), Edit::Destination(Some(Where::Place(near.clone().into()))))
        };
        let text = say!(words, "cannot-plan", place = self.scene.place_name(town));
        let near = atlas.towns_near(town.at).take(3).collect_vec();
        let names = words.one_of(near.iter().map(|town| words.fact(&town.name)));
        Err(Problem::offering(
            text.and(" ").and(say!(words, "near-guides", towns = names)),
            near.into_iter().map(choice),
        ))
    }

    fn set_stays(&self, trip: &mut Trip, mut stays: Vec<Stay>) -> Result<(), Problem> {
        for stay in &stays {
            self.check_plannable(&stay.town)?;
        }
        let (least, is_all_stated) = (
            stays.iter().map(|stay| stay.days.unwrap_or(1)).fold(0, u32::saturating_add),
            stays.iter().all(|stay| stay.days.is_some()),
        );
        if stays.len() > MOST_STAYS {
            return Err(say!(self.scene.words, "too-many-towns", most = MOST_STAYS).into());
        } else if least > self.most_days || stays.iter().any(|stay| stay.days == Some(0)) {
            return Err(self.bad_days());
        }
        let length = if is_all_stated && !stays.is_empty() {
            Some(Length::Days(least))
        } else {
            trip.length.filter(|_| trip.days().is_none_or(|days| days >= least))
        };
        if let [only] = &mut stays[..] {
            only.days = None;
        }
        if stays.iter().all(|stay| trip.stay_in(&stay.town).is_none()) && !trip.stays.is_empty() {
            *trip = Trip { length, ..trip.elsewhere(stays) };
        } else {
            trip.reshape(self.scene.atlas, |trip| (trip.stays, trip.length) = (stays, length));
        }
        Ok(())
    }
}

fn set_amount(trip: &mut Trip, amount: Option<f64>, per_day: bool) {
    let currency = trip.budget.take().and_then(|budget| budget.currency);
    trip.budget = amount.filter(is_amount).map(|amount| Budget { amount, per_day, currency });
    trip.wishes.tier_shift = 0;
    trip.wishes.reprice();
}

/// The trip keeps its length, and its days may take what was closed before.
fn move_to(trip: &mut Trip, start: Option<NaiveDate>, month: Option<u32>) {
    if (start, month) != (trip.start, trip.month) {
        trip.length = trip.days().map(Length::Days).or(trip.length);
        trip.set_start(start);
        trip.month = month;
        trip.wishes.refill_all();
    }
}

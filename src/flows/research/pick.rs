//! Picking an offer, which then sets the hours or the base of the trip.

use chrono::Timelike;
use itertools::Itertools;

use super::{Edit, Research};
use crate::{
    form::Reading,
    language::say,
    travel::{
        Atlas, Trip, Vehicle,
        search::{Capability, End, Offer, Offered, Query},
    },
    understand::{Facts, Kind, Role, Said, Wish, stated},
};

/// False if the offer is no part of that trip.
fn take(trip: &mut Trip, query: &Query, offer: &Offer, atlas: &Atlas) -> bool {
    match &offer.what {
        Offered::Hotel(hotel) => query.destination.town().is_some_and(|town| trip.take_hotel(town, hotel)),
        Offered::Journey(journey) => {
            let way = query.way_back().filter(|_| journey.is_way_back()).unwrap_or_else(|| query.clone());
            let by = if query.capability == Capability::Flights { Vehicle::Plane } else { Vehicle::Train };
            trip.take_journey([way.origin.as_ref().and_then(End::town), way.destination.town()], by, journey, atlas)
        }
    }
}

impl Research<'_> {
    /// Those of the searches as they stand, in the order of their numbers.
    pub(super) fn offers(&self) -> Vec<(Query, &Offer)> {
        let of_query = |query: Query| {
            self.answer_to(&query)
                .into_iter()
                .flat_map(|answer| &answer.offers)
                .map(move |offer| (query.clone(), offer))
        };
        self.queries().into_iter().flat_map(of_query).collect()
    }

    pub(super) fn pick(&mut self, number: usize) {
        let Some((query, offer)) = self.offers().into_iter().nth(number).map(|(query, offer)| (query, offer.clone()))
        else {
            return;
        };
        let (atlas, own) = (self.scene.atlas, self.trips.get_mut(&mut self.draft.trip));
        if own.plan.is_none() {
            take(&mut own.trip, &query, &offer, atlas);
        }
        for kept in self.trips.planned_mut() {
            if take(&mut kept.trip, &query, &offer, atlas) {
                kept.trip.wishes.refill_all();
                kept.is_stale = true;
                break;
            }
        }
    }

    /// "the second one", "number 3", "the cheapest hotel, please", "I'll take the 9:02". False if it picks none.
    pub(super) fn hear_pick(&self, said: &Said, reading: &mut Reading) -> bool {
        let (words, all) = (self.scene.words, self.offers());
        let kind = stated!(said, Capability).map(|(kind, _)| *kind).next();
        let kind = kind.or_else(|| {
            stated!(said, Nth).flat_map(|(_, fact)| &fact.within).find_map(|value| {
                if let crate::understand::Value::Capability(kind) = value { Some(*kind) } else { None }
            })
        });
        let of_kind = all
            .iter()
            .enumerate()
            .filter(|(_, (query, _))| kind.is_none_or(|kind| kind == query.capability))
            .collect_vec();
        let numbered =
            stated!(said, Number).filter(|(_, fact)| fact.is(Role::Stop) || (said.is_bare && said.len() == 1));
        let leaves_at = |minutes: u32| {
            let is_it = |offer: &Offer| matches!(&offer.what, Offered::Journey(journey) if journey.departs.num_seconds_from_midnight() / 60 % 720 == minutes % 720);
            of_kind.iter().find(|(_, (_, offer))| is_it(offer)).map(|(number, _)| *number)
        };
        let number = if let Some((nth, _)) = stated!(said, Nth).next() {
            (*nth as usize).checked_sub(1).and_then(|nth| of_kind.get(nth)).map(|(number, _)| *number)
        } else if let Some((number, _)) = numbered.into_iter().next() {
            (*number as usize).checked_sub(1).filter(|number| *number < all.len())
        } else if said.has(Wish::Pick) && said.has(Wish::Cheaper) {
            let priced = of_kind.iter().filter_map(|(number, (_, offer))| Some((*number, offer.what.price()?.amount)));
            priced.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
        } else if let Some(number) = stated!(said, Time).find_map(|(time, _)| leaves_at(time.minutes))
            && said.has(Wish::Pick)
            && !said.names(&[Kind::Day])
        {
            Some(number)
        } else {
            return false;
        };
        let Some((number, (query, offer))) = number.zip(number.and_then(|number| all.get(number))) else {
            reading.object(say!(words, "no-such-offer", count = all.len()));
            return true;
        };
        let fits = |trip: &Trip| take(&mut trip.clone(), query, offer, self.scene.atlas);
        let effect = if self.trips.planned().any(|kept| fits(&kept.trip)) {
            "plan"
        } else if fits(self.trip()) {
            "trip"
        } else {
            "none"
        };
        let mut text = say!(words, "offer-picked").and(" ").and(self.offer(offer));
        text.line(say!(words, "offer-picked-effect", effect = effect, hotel = query.capability == Capability::Hotels));
        reading.answer = Some(text);
        reading.propose(Edit::Pick(number));
        true
    }
}

//! The edits that a message calls for: where, for how much, and what for.

use itertools::Itertools;
use serde_json::Value;

use super::{Edit, Itinerary, Refinement, slot};
use crate::{
    form::{Proposal, Reading},
    language::say,
    travel::{
        Place,
        gazetteer::{self, Area},
        naming::Found,
    },
    understand::{Amount, Fact, Facts, Focus, Intent, Kind, Reply, Role, Said, Wish, named, stated},
};

impl Itinerary<'_> {
    pub(super) fn focus_on(&self, asked: &str) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        let guide = self.draft.place.as_ref().and_then(|place| self.scene.atlas.guide(place));
        let of_guide = guide.iter().flat_map(|guide| &guide.sights).map(|sight| sight.names().cloned().collect());
        Focus {
            kinds: if self.draft.plan.is_some() {
                &[Day, Month, Season, Money, Party, PlanDay, Length, Time, DayPart, Interest, Sight, Place, Named]
            } else {
                &[Day, Month, Season, Money, Party, Length, Time, Interest, Place, Sight, TripField]
            },
            wishes: &[
                Travelling, Planning, Also, Rather, Wrong, DayMore, DayLess, Add, Drop, Move, Swap, Change, Relaxed,
                Packed, Shorter, Upscale, Thrifty, DayOff, Picnic, Resend, Budget, NoBudget, Raise, Lower, PerPerson,
                Mobility, Recommend,
            ],
            intents: &[
                I::Itinerary,
                I::Trip,
                I::Answer,
                I::EditPlan,
                I::AskPlan,
                I::EditDay,
                I::EditSearch,
                I::Details,
                I::Change,
            ],
            expects: match asked {
                slot::DESTINATION => &[Place],
                slot::DAYS => &[Length, Number, Sight],
                slot::MONTH => &[Month, Number, Sight],
                slot::BUDGET => &[Money, Number, Sight],
                _ => &[Sight],
            },
            sights: self.draft.plan.as_ref().map_or_else(|| of_guide.collect(), |plan| plan.catalogue.clone()),
            ..Focus::default()
        }
    }

    pub(super) fn edits_for(&self, said: &Said, asked: &str) -> Reading {
        let (mut reading, words) = (Reading::default(), self.scene.words);
        if self.draft.plan.is_some() && matches!(said.reply, Some(Reply::No | Reply::Satisfied)) {
            reading.propose(Edit::Refine(Refinement::Finish));
            return reading;
        }
        let destination = self.hear_destination(said, &mut reading);
        self.hear_budget(said, asked, &mut reading);
        self.hear_dates(said, asked, &mut reading);
        self.hear_interests(said, &mut reading);
        self.hear_changes(said, destination.as_ref(), &mut reading);
        // "die Dauer", at the summary
        if let Some((field, _)) =
            stated!(said, TripField).next().filter(|_| reading.is_empty() && asked == slot::CONFIRM && said.len() <= 3)
        {
            reading.proposals.push(Proposal::of_slot(field, Value::Null));
        }
        let wants_change = said.has_any(&[Wish::Wrong, Wish::Add, Wish::Drop, Wish::Move, Wish::Swap, Wish::Change]);
        if said.has(Wish::Mobility) || (reading.is_empty() && !wants_change) {
            reading.answer = self.answer_about(said, asked);
        }
        let hint = match asked {
            slot::CONFIRM if wants_change || said.reply == Some(Reply::No) => Some("hint-trip-confirm"),
            slot::EDIT if wants_change || said.reply == Some(Reply::Yes) => Some("hint-refinement"),
            _ => None,
        };
        if let Some(hint) = hint.filter(|_| reading.is_empty() && !said.names(&[Kind::Unknown])) {
            reading.object(say!(words, hint));
        }
        reading
    }

    fn hear_budget(&self, said: &Said, asked: &str, reading: &mut Reading) {
        let party = said.party().filter(|count| *count < 100);
        if party.is_some() {
            reading.propose(Edit::Travellers(party));
        }
        let bare = stated!(said, Number).filter(|(_, fact)| asked == slot::BUDGET && fact.roles.is_empty());
        let bare = bare.map(|(value, fact)| (Amount { value: *value, currency: None, per_day: false }, fact));
        let amounts =
            stated!(said, Money).filter(|(_, fact)| !fact.is(Role::Price)).map(|(amount, fact)| (amount.clone(), fact));
        let Some((amount, fact)) = amounts.chain(bare).next() else {
            if said.has(Wish::NoBudget) || (asked == slot::BUDGET && said.reply == Some(Reply::No)) {
                reading.propose(Edit::Budget(None));
            } else if said.has(Wish::Budget)
                && !said.has_any(&[Wish::Thrifty, Wish::Upscale])
                && !said.names(&[Kind::Money])
            {
                reading.propose(Edit::BudgetUnread);
            }
            return;
        };
        // "500 euros each for 2 people"
        let people = if said.has(Wish::PerPerson) { party.unwrap_or(self.draft.wishes.travellers.max(1)) } else { 1 };
        let value = amount.value * f64::from(people);
        let (value, per_day) = match self.draft.amount.filter(|_| fact.is(Role::Step)) {
            Some(old) if said.has(Wish::Raise) => (old + value, self.draft.per_day),
            Some(old) if said.has(Wish::Lower) => (old - value, self.draft.per_day),
            _ => (value, amount.per_day),
        };
        reading.propose(if per_day { Edit::DailyBudget(Some(value)) } else { Edit::Budget(Some(value)) });
        if amount.currency.is_some() {
            reading.propose(Edit::Currency(amount.currency));
        }
    }

    /// A town that is merely named does not replace the one that is settled.
    pub(super) fn moves_trip(&self, said: &Said, fact: &Fact) -> bool {
        let is_sight = said.has_any(&[Wish::Add, Wish::Drop]) && !said.has(Wish::Rather) && self.draft.place.is_some();
        let is_another = matches!(said.intent, Intent::Itinerary | Intent::Trip)
            || said.has_any(&[Wish::Rather, Wish::Corrects, Wish::Change, Wish::Swap]);
        self.draft.place.is_none() || (!is_sight && (is_another || said.is_bare || fact.is(Role::To)))
    }

    /// The town that the trip is to afterwards.
    fn hear_destination(&self, said: &Said, reading: &mut Reading) -> Option<Place> {
        let is_unclear = |found: &Found| matches!(found, Found::Unknown(..) | Found::Area(_));
        let is_new_trip = self.draft.place.is_none() || said.intent == Intent::Itinerary;
        let is_goal = |(found, fact): &(&Found, &Fact)| {
            !matches!(fact.role_among(&[Role::From, Role::Via, Role::To, Role::In]), Some(Role::From | Role::Via))
                && self.moves_trip(said, fact)
                && (is_new_trip || !is_unclear(found))
        };
        // "Kyoto in Japan" and "Italy, mainly Rome" both mean the town.
        let places = stated!(said, Place)
            .filter(is_goal)
            .sorted_by_key(|(found, fact)| (is_unclear(found), fact.roles.is_empty()))
            .collect_vec();
        let Some((found, first)) = places.first() else { return self.draft.place.clone() };
        let Found::Town(town) = found else {
            self.scene.propose_place(reading, Edit::Destination, (*found).clone());
            return None;
        };
        let is_other = |(found, fact): &&(&Found, &Fact)| {
            !is_unclear(found)
                && !matches!(found, Found::Town(other) if other.is_same_town(town))
                && fact.sentence == first.sentence
        };
        match places.iter().find(is_other) {
            Some((_, fact)) if fact.is(Role::In) => {
                reading.answer = Some(say!(self.scene.words, "one-town-first", name = fact.quote))
            }
            Some((Found::Town(other), fact)) if fact.is(Role::Second) => {
                self.scene.propose_place(reading, Edit::Destination, Found::Either(vec![town.clone(), other.clone()]));
                return None;
            }
            _ => {}
        }
        if is_new_trip
            && self.draft.plan.is_some()
            && self.draft.place.as_ref().is_some_and(|own| !own.is_same_town(town))
        {
            reading.propose_first(Edit::Refine(Refinement::StartOver));
        }
        self.scene.propose_place(
            reading,
            Edit::Destination,
            self.island(town).map_or(Found::Town(town.clone()), Found::Area),
        );
        Some(town.clone())
    }

    /// An island is one place to fly to, but its days are planned from a town.
    fn island(&self, town: &Place) -> Option<Area> {
        let is_whole = |area: &Area| {
            area.code.is_empty() && area.contains(town) && area.towns().iter().all(|own| own.name != town.name)
        };
        gazetteer::areas(&town.name.en).into_iter().find(is_whole).filter(|_| self.scene.atlas.guide(town).is_none())
    }

    fn hear_interests(&self, said: &Said, reading: &mut Reading) {
        let mut interests = self.draft.wishes.interests.clone();
        for part in said.parts() {
            for (interest, fact) in named!(part, Interest) {
                if fact.refused || part.has(Wish::Drop) {
                    interests.retain(|other| other != interest);
                } else if !interests.contains(interest) && !part.has_any(&[Wish::Move, Wish::Swap]) {
                    interests.push(*interest);
                }
            }
        }
        if interests != self.draft.wishes.interests {
            reading.propose(Edit::Interests(Some(interests)));
        }
    }
}

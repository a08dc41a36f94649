//! The edits that a message calls for: first the trip's frame, and then, against that frame, its days.

use itertools::Itertools;
use serde_json::Value;

use super::{Edit, Itinerary, Refinement, hear_hours::mark_departure, slot};
use crate::{
    form::{Proposal, Reading},
    language::say,
    travel::{Trip, gazetteer::key, guide::Guide},
    understand::{self, Amount, Facts, Focus, Kind, Reply, Role, Said, Wish, named, stated},
};

impl Itinerary<'_> {
    pub(super) fn guides<'t>(&'t self, trip: &'t Trip) -> impl Iterator<Item = &'t Guide> {
        trip.stays.iter().filter_map(|stay| self.scene.atlas.guide(&stay.town))
    }

    /// A day trip to a town with a guide of its own does not take that town's name.
    fn catalogue(&self) -> Vec<Vec<String>> {
        let towns = self.scene.atlas.guide_names().flat_map(|name| [key(&name.en), key(&name.de)]).collect_vec();
        let of_guides = self.guides(self.trip()).flat_map(Guide::catalogue).update(|names| {
            let aliases = names.split_off(1);
            names.extend(aliases.into_iter().filter(|alias| !towns.contains(&key(alias))));
        });
        let found = self.plan().into_iter().flat_map(|plan| &plan.towns).flat_map(|town| &town.found);
        let own = self.trip().wishes.wanted.iter().filter(|wanted| wanted.is_own).map(|wanted| &wanted.name);
        of_guides.chain(found.chain(own).unique().map(|name| vec![name.clone()])).collect()
    }

    pub(super) fn focus_on(&self, asked: Option<&str>) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        Focus {
            kinds: if self.plan().is_some() {
                &[
                    Day, Month, Season, Money, Party, PlanDay, Length, Time, DayPart, Interest, Sight, Place, Lodging,
                    Named,
                ]
            } else {
                &[
                    Day, Month, Season, Money, Party, PlanDay, Length, Time, DayPart, Interest, Place, Sight, Lodging,
                    OwnStop, TripField,
                ]
            },
            wishes: &[
                Travelling,
                Planning,
                Also,
                Only,
                Rather,
                Wrong,
                DayMore,
                DayLess,
                Longer,
                Add,
                Drop,
                Move,
                Swap,
                Change,
                Relaxed,
                Packed,
                Shorter,
                Upscale,
                Lavish,
                Thrifty,
                DayOff,
                Picnic,
                Resend,
                Recall,
                Gpx,
                Budget,
                NoBudget,
                Raise,
                Lower,
                PerPerson,
                Mobility,
                Frail,
                SmallChildren,
                Children,
                Recommend,
                First,
                Last,
                Then,
                Reverse,
                Excursion,
                Lands,
                Arrives,
                Departs,
                Airborne,
                OnRails,
                Busy,
                Nap,
                LateStart,
                DayBegins,
                DayEnds,
                Daily,
                Ticket,
                Rain,
                Weather,
                Booking,
                Cost,
                Distance,
                GettingThere,
                Meals,
                WhatsOn,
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
                Some(slot::DESTINATION) => &[Place],
                Some(slot::DAYS) => &[Length, Number, Sight],
                Some(slot::MONTH) => &[Month, Number, Sight],
                Some(slot::BUDGET) => &[Money, Number, Sight],
                _ => &[Sight],
            },
            sights: self.catalogue(),
            takes_wishes: true,
            ..Focus::default()
        }
    }

    /// The trip as it will be once the edits so far are made.
    pub(super) fn ahead(&self, reading: &Reading) -> Trip {
        let mut trip = self.trip().clone();
        for edit in reading.proposals.iter().filter_map(Proposal::edit) {
            match edit {
                Edit::Refine(Refinement::StartOver) => trip = Trip::default(),
                edit => drop(self.edit(&mut trip, edit)),
            }
        }
        trip
    }

    pub(super) fn edits_for(&self, said: &Said, asked: Option<&str>) -> Reading {
        let (mut reading, words) = (Reading::default(), self.scene.words);
        if self.plan().is_some() && matches!(said.reply, Some(Reply::No | Reply::Satisfied)) {
            reading.propose(Edit::Refine(Refinement::Finish));
            return reading;
        }
        if let Some(answer) = said
            .iter()
            .any(|fact| matches!(fact.value, understand::Value::Wish(wish) if wish.asks()))
            .then(|| self.answer_about(said, asked))
            .flatten()
        {
            return Reading { answer: Some(answer), ..reading };
        }
        // Each step takes out the facts that it has used up.
        let mut rest = self.with_outings(said);
        mark_departure(&mut rest);
        self.hear_stays(&mut rest, &mut reading);
        self.hear_party(&rest, &mut reading);
        self.hear_budget(&rest, asked, &mut reading);
        self.hear_dates(&mut rest, asked, &mut reading);
        let trip = self.ahead(&reading);
        let names_a_date = rest.names(&[Kind::Day]);
        self.hear_bases(&trip, &rest, &mut reading);
        self.place_in_days(&trip, &mut rest);
        self.hear_hours(&trip, &mut rest, &mut reading);
        hear_interests(&trip, &rest, &mut reading);
        self.hear_changes(&trip, &rest, &mut reading);
        if names_a_date && trip.start.is_none() {
            self.refuse_dated_changes(&trip, &mut reading);
        }
        // "die Dauer", at the summary
        if let Some((field, _)) = stated!(said, TripField).next()
            && reading.is_empty()
            && asked == Some(slot::CONFIRM)
            && said.len() <= 3
        {
            reading.proposals.push(Proposal::of_slot(field, Value::Null));
        }
        let wants_change = said.has_any(&[Wish::Wrong, Wish::Add, Wish::Drop, Wish::Move, Wish::Swap, Wish::Change]);
        let is_only_named = reading.is_empty() && !wants_change && (self.plan().is_some() || said.has(Wish::Recommend));
        if said.has(Wish::Mobility) || is_only_named {
            reading.answer = self.answer_about(said, asked);
        }
        let hint = match asked {
            Some(slot::CONFIRM) if wants_change || said.reply == Some(Reply::No) => Some("hint-trip-confirm"),
            Some(slot::EDIT) if wants_change || said.reply == Some(Reply::Yes) => Some("hint-refinement"),
            _ => None,
        };
        if let Some(hint) = hint
            && reading.is_empty()
            && !said.names(&[Kind::Unknown])
        {
            reading.object(say!(words, hint));
        }
        reading
    }

    /// A trip without dates has no Friday.
    fn refuse_dated_changes(&self, trip: &Trip, reading: &mut Reading) {
        let is_dated = |proposal: &mut Proposal| matches!(proposal.edit(), Some(Edit::Refine(change)) if self.is_past_end(trip, &change));
        if reading.proposals.extract_if(.., is_dated).count() > 0 {
            reading.object(say!(self.scene.words, "no-dates-yet"));
        }
    }

    fn hear_party(&self, said: &Said, reading: &mut Reading) {
        let old = self.ahead(reading).party;
        let new = crate::flows::party::heard(said, &old);
        if new != old && new.size.is_none_or(|size| size < 100) {
            reading.propose(Edit::Party(new));
        }
    }

    fn hear_budget(&self, said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let bare = stated!(said, Number).filter(|(_, fact)| asked == Some(slot::BUDGET) && fact.roles.is_empty());
        let bare = bare.map(|(value, fact)| (Amount { value: *value, currency: None, per_day: false }, fact));
        let amounts =
            stated!(said, Money).filter(|(_, fact)| !fact.is(Role::Price)).map(|(amount, fact)| (amount.clone(), fact));
        let Some((amount, fact)) = amounts.chain(bare).next() else {
            if said.has_any(&[Wish::NoBudget, Wish::Lavish])
                || (asked == Some(slot::BUDGET) && said.reply == Some(Reply::No))
            {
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
        let trip = self.ahead(reading);
        let value = amount.value * f64::from(trip.party.size.filter(|_| said.has(Wish::PerPerson)).unwrap_or(1));
        let (value, per_day) = match trip.budget.filter(|_| fact.is(Role::Step)) {
            Some(old) if said.has(Wish::Raise) => (old.amount + value, old.per_day),
            Some(old) if said.has(Wish::Lower) => (old.amount - value, old.per_day),
            _ => (value, amount.per_day),
        };
        reading.propose(if per_day { Edit::DailyBudget(Some(value)) } else { Edit::Budget(Some(value)) });
        if amount.currency.is_some() {
            reading.propose(Edit::Currency(amount.currency));
        }
    }
}

fn hear_interests(trip: &Trip, said: &Said, reading: &mut Reading) {
    let mut interests = trip.wishes.interests.clone();
    for part in said.parts() {
        for (interest, fact) in named!(part, Interest) {
            // "the kids are 3 and 6" says who travels.
            let is_party = part.iter().any(|other| other.is_wish(Wish::Children) && other.overlaps(fact));
            if fact.refused || part.has(Wish::Drop) {
                interests.retain(|other| other != interest);
            } else if !interests.contains(interest) && !part.has_any(&[Wish::Move, Wish::Swap]) && !is_party {
                interests.push(*interest);
            }
        }
    }
    if interests != trip.wishes.interests {
        reading.propose(Edit::Interests(Some(interests)));
    }
}

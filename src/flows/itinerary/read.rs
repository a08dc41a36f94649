//! Reads a trip from a message: where, how long, when, for how much, and what for.

use itertools::Itertools;
use serde_json::json;

use super::{Itinerary, edits::Edit, slot};
use crate::{
    form::Reading,
    language::{Taken, Utterance, money, say},
    travel::{
        Place,
        gazetteer::{self, Area},
        guide::Interest,
        mentions::{self, Found, Role},
    },
};

impl Itinerary<'_> {
    pub(super) fn read_message(&self, u: &Utterance<'_>, asked: &str) -> Reading {
        let (mut reading, mut taken) = (Reading::default(), Taken::none(u));
        taken.take_retracted(u);
        self.read_edits(u, &mut taken, &mut reading);
        self.read_budget(u, asked, &mut taken, &mut reading);
        self.read_dates(u, asked, &mut taken, &mut reading);
        self.read_destination(u, asked, &mut taken, &mut reading);
        self.read_interests(u, &mut taken, &mut reading);
        ["itinerary", "travel_word", "greeting", "yes", "budget", "travellers"]
            .iter()
            .for_each(|list| taken.take_all(u, list));
        // An edit of sights needs the town that the same message names.
        reading.proposals.sort_by_key(|(slot, edit)| slot == slot::EDIT && *edit != json!(Edit::StartOver));
        // "die Dauer", at the summary
        if let Some(field) =
            u.value("trip_field").filter(|_| reading.is_empty() && asked == "confirm" && u.word_count() <= 4)
        {
            reading.propose(field, ());
        }
        reading.answer = reading.answer.take().or_else(|| self.answer(u, asked, reading.is_empty()));
        let wants_change = match asked {
            "confirm" => u.is_plain_no() || u.has("wrong") || u.has("edit"),
            _ => asked == slot::EDIT && (u.is_plain_yes() || u.has("edit")),
        };
        if reading.is_empty() && wants_change && u.word_count() <= 8 {
            reading.problems.push(
                say!(self.scene.words, if asked == "confirm" { "hint-trip-confirm" } else { "hint-refinement" }).into(),
            );
        }
        reading.asks = reading.is_empty() && !u.questions().is_empty() && !u.has("itinerary") && !u.has("what_to_do");
        reading.unexplained = taken.unexplained(u) > if reading.is_empty() { 0 } else { 3 };
        reading
    }

    fn read_budget(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let party = u.party().filter(|count| *count < 100);
        party.into_iter().for_each(|count| reading.propose(slot::TRAVELLERS, count));
        // "the hotel is 200 a night"
        let is_a_price = |at: usize| {
            let clause = u.clause_at(at);
            u.hits_in("capability", clause.start..at).any(|hit| u.at("is", hit.span.end).is_some())
        };
        match money::find(u, taken, asked == slot::BUDGET) {
            Some(amount) if is_a_price(amount.span.start) => taken.take(amount.span),
            Some(amount) => {
                let is_step = u.before("by_amount", amount.span.start).is_some();
                taken.take(amount.span);
                // "500 euros each for 2 people"
                let people = party.or(Some(self.draft.wishes.travellers.max(1))).filter(|_| u.has("per_person"));
                let value = amount.value * f64::from(people.unwrap_or(1));
                let (value, per_day) = match self.draft.amount.filter(|_| is_step) {
                    Some(old) if u.has("raise") => (old + value, self.draft.per_day),
                    Some(old) if u.has("lower") => (old - value, self.draft.per_day),
                    _ => (value, amount.per_day),
                };
                reading.propose(if per_day { slot::DAILY_BUDGET } else { slot::BUDGET }, value);
                amount.currency.into_iter().for_each(|currency| reading.propose(slot::CURRENCY, currency));
            }
            None if u.has("no_budget") || (asked == slot::BUDGET && u.is_plain_no()) => {
                reading.propose(slot::BUDGET, ())
            }
            None if u.has("budget") && !u.has("tier") => reading.propose(slot::BUDGET_UNREAD, true),
            None => {}
        }
    }

    fn read_destination(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let mut found = mentions::find(u, taken, self.scene.atlas, asked == slot::DESTINATION);
        mentions::join(&mut found, |between| u.at("conjunction", between).is_some());
        found.iter().for_each(|mention| taken.take(mention.span.clone()));
        let settled = self.draft.place.is_some() && !u.has("itinerary");
        let unclear = |found: &Found| matches!(found, Found::Unknown(..) | Found::Area(_));
        found.retain(|mention| {
            !(matches!(mention.role, Role::From | Role::Via) || (settled && unclear(&mention.found)))
        });
        let stays = found.iter().filter(|mention| mention.role == Role::In && !unclear(&mention.found));
        if let Some(second) = stays.unique_by(|mention| u.word(mention.span.start)).nth(1) {
            reading.answer = Some(say!(self.scene.words, "one-town-first", name = u.raw(second.span.clone())));
        }
        // "Kyoto in Japan" and "Italy, mainly Rome" both mean the town.
        let Some(mention) =
            found.into_iter().min_by_key(|mention| (unclear(&mention.found), mention.role == Role::Unsaid))
        else {
            return;
        };
        let elsewhere = |place| self.draft.place.as_ref().is_some_and(|own| !own.is_same_town(place));
        if u.has("itinerary")
            && self.draft.plan.is_some()
            && matches!(&mention.found, Found::Town(place) if elsewhere(place))
        {
            reading.proposals.insert(0, crate::form::proposal(slot::EDIT, Edit::StartOver));
        }
        // An island is one place to fly to, but its days are planned from a town.
        let island = |town: &Place| {
            let is_whole = |area: &Area| {
                area.code.is_empty() && area.contains(town) && area.towns().iter().all(|own| own.name != town.name)
            };
            gazetteer::areas(&town.name.en)
                .into_iter()
                .find(is_whole)
                .filter(|_| self.scene.atlas.guide(town).is_none())
        };
        let found = match mention.found {
            Found::Town(town) => island(&town).map_or(Found::Town(town), Found::Area),
            other => other,
        };
        self.scene.propose_place(reading, slot::DESTINATION, found);
    }

    fn read_interests(&self, u: &Utterance<'_>, taken: &mut Taken, reading: &mut Reading) {
        let mut interests = self.draft.wishes.interests.clone();
        for clause in u.clauses(u.all()) {
            for hit in u.hits_in("interest", clause.clone()).filter(|hit| !taken.has(hit.span.start)) {
                let Ok(interest) = serde_json::from_value::<Interest>(json!(hit.value)) else { continue };
                interests.retain(|other| *other != interest);
                let since_but =
                    u.hits_in("but", clause.start..hit.span.start).last().map_or(clause.start, |but| but.span.start);
                interests.extend((!u.has_in("rules_out", since_but..hit.span.start)).then_some(interest));
            }
        }
        taken.take_all(u, "interest");
        if interests != self.draft.wishes.interests {
            reading.propose(slot::INTERESTS, interests);
        }
    }
}

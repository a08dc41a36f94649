//! The edits that a message calls for: which searches, and what else they hear.

use itertools::Itertools;

use super::{Edit, Research, slot};
use crate::{
    form::Reading,
    language::say,
    travel::search::Capability,
    understand::{Facts, Focus, Reply, Said, Wish, named, stated},
};

impl Research<'_> {
    pub(super) fn focus_on(&self, asked: Option<&str>) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        let has_offers = asked == Some(slot::RESULTS) && !self.offers().is_empty();
        Focus {
            kinds: if has_offers {
                &[Nth, Day, Month, Money, Party, Length, Duration, Time, DayPart, Place, Capability]
            } else {
                &[Day, Month, Money, Party, Length, Duration, Time, DayPart, Place, Capability]
            },
            wishes: &[
                Travelling,
                Also,
                Only,
                Rather,
                Wrong,
                Everything,
                Cheaper,
                Direct,
                Later,
                Earlier,
                More,
                Again,
                Anew,
                OneWay,
                RoundTrip,
                DayMore,
                DayLess,
                Soonest,
                Reverse,
                Economy,
                PremiumEconomy,
                BusinessClass,
                FirstClass,
                NotOffered,
                Book,
                Pick,
                ByNight,
                FromHere,
                AnyWeekend,
                Flexible,
                SmallChildren,
                Budget,
                NoBudget,
            ],
            intents: &[I::Search, I::Trip, I::Answer, I::EditSearch, I::EditPlan, I::EditDay, I::Details, I::Change],
            expects: match asked {
                Some(slot::ORIGIN | slot::DESTINATION) => &[Place],
                Some(slot::RETURN) if self.draft.wants(crate::travel::search::Capability::Hotels) => {
                    &[Day, Length, Number]
                }
                Some(slot::DEPART | slot::RETURN) => &[Day],
                Some(slot::CAPABILITIES) => &[Capability],
                _ if has_offers => &[Nth, Number],
                _ => &[],
            },
            takes_wishes: true,
            ..Focus::default()
        }
    }

    pub(super) fn edits_for(&self, said: &Said, asked: Option<&str>) -> Reading {
        let mut reading = Reading::default();
        if asked == Some(slot::RESULTS) && matches!(said.reply, Some(Reply::No | Reply::Satisfied)) {
            reading.propose(Edit::Finish);
            return reading;
        }
        if asked == Some(slot::RESULTS) && !self.offers().is_empty() && self.hear_pick(said, &mut reading) {
            return reading;
        }
        let wanted = stated!(said, Capability).map(|(capability, _)| *capability).collect_vec();
        let is_new_route = self.hear_places(said, asked, &wanted, &mut reading);
        self.hear_dates(said, asked, &wanted, &mut reading);
        let starts_over = (is_new_route && asked == Some(slot::RESULTS) && !wanted.is_empty()) || said.has(Wish::Anew);
        self.hear_options(said, asked, starts_over, &mut reading);
        self.hear_capabilities(said, asked, &wanted, &mut reading);
        if starts_over {
            reading.propose_first(Edit::StartOver);
        }
        if said.has(Wish::Book) && reading.is_empty() {
            reading.answer = Some(say!(self.scene.words, "search-cannot-book"));
        }
        reading
    }

    fn hear_capabilities(&self, said: &Said, asked: Option<&str>, wanted: &[Capability], reading: &mut Reading) {
        let moves_on = reading.proposes(slot::DESTINATION) && self.destination().is_some();
        let is_collecting = !matches!(asked, Some(slot::RESULTS | slot::CAPABILITIES) | None) && !moves_on;
        let replaces = said.has_any(&[Wish::Only, Wish::Rather]) || !(said.has(Wish::Also) || is_collecting);
        let mut all = self.draft.capabilities.clone();
        if replaces && !wanted.is_empty() {
            // "rather by train" changes the way there, not the bed.
            all.retain(|kept| *kept == Capability::Hotels && said.has(Wish::Rather) && !said.has(Wish::Only));
        }
        all.extend(if asked == Some(slot::CAPABILITIES) && said.has(Wish::Everything) {
            &Capability::ALL
        } else {
            wanted
        });
        all.retain(|own| !named!(said, Capability).any(|(other, fact)| fact.refused && other == own));
        let all = all.into_iter().sorted().dedup().collect_vec();
        if all != self.draft.capabilities || !wanted.is_empty() {
            // The rules for the dates depend on it.
            reading.propose_first(Edit::Capabilities(all));
        }
        if said.has(Wish::NotOffered) && matches!(asked, Some(slot::CAPABILITIES | slot::RESULTS) | None) {
            reading.object(say!(self.scene.words, "not-a-capability"));
        }
    }
}

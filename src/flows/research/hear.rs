//! The edits that a message calls for: what to search, from where to where, and how.

use chrono::Timelike;
use itertools::Itertools;

use super::{Edit, Research, slot};
use crate::{
    form::Reading,
    language::say,
    travel::{
        naming::Found,
        search::{Capability, Offered, Options},
    },
    understand::{Fact, Facts, Focus, Reply, Role, Said, Wish, named, stated},
};

const CLASSES: [Wish; 4] = [Wish::Economy, Wish::PremiumEconomy, Wish::BusinessClass, Wish::FirstClass];
/// In minutes, for "later" and "earlier" with no word on how much.
const USUAL_SHIFT: u32 = 180;

impl Research<'_> {
    pub(super) fn focus_on(&self, asked: &str) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        Focus {
            kinds: &[Day, Month, Money, Party, Length, Duration, Time, DayPart, Place, Capability],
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
            ],
            intents: &[I::Search, I::Trip, I::Answer, I::EditSearch, I::EditPlan, I::EditDay, I::Details, I::Change],
            expects: match asked {
                slot::ORIGIN | slot::DESTINATION => &[Place],
                slot::RETURN if self.draft.wants(crate::travel::search::Capability::Hotels) => &[Day, Length, Number],
                slot::DEPART | slot::RETURN => &[Day],
                slot::CAPABILITIES => &[Capability],
                _ => &[],
            },
            ..Focus::default()
        }
    }

    pub(super) fn edits_for(&self, said: &Said, asked: &str) -> Reading {
        let mut reading = Reading::default();
        if asked == slot::RESULTS && matches!(said.reply, Some(Reply::No | Reply::Satisfied)) {
            reading.propose(Edit::Finish);
            return reading;
        }
        let wanted = stated!(said, Capability).map(|(capability, _)| *capability).collect_vec();
        let is_new_route = self.hear_places(said, asked, &wanted, &mut reading);
        self.hear_dates(said, asked, &wanted, &mut reading);
        let starts_over = (is_new_route && asked == slot::RESULTS && !wanted.is_empty()) || said.has(Wish::Anew);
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

    fn hear_capabilities(&self, said: &Said, asked: &str, wanted: &[Capability], reading: &mut Reading) {
        let moves_on = reading.proposes(slot::DESTINATION) && self.draft.destination.is_some();
        let is_collecting = !matches!(asked, slot::RESULTS | slot::CAPABILITIES | "") && !moves_on;
        let replaces = said.has_any(&[Wish::Only, Wish::Rather]) || !(said.has(Wish::Also) || is_collecting);
        let mut all = self.draft.capabilities.clone();
        if replaces && !wanted.is_empty() {
            // "rather by train" changes the way there, not the bed.
            all.retain(|kept| *kept == Capability::Hotels && said.has(Wish::Rather) && !said.has(Wish::Only));
        }
        all.extend(if asked == slot::CAPABILITIES && said.has(Wish::Everything) { &Capability::ALL } else { wanted });
        all.retain(|own| !named!(said, Capability).any(|(other, fact)| fact.refused && other == own));
        let all = all.into_iter().sorted().dedup().collect_vec();
        if all != self.draft.capabilities || !wanted.is_empty() {
            // The rules for the dates depend on it.
            reading.propose_first(Edit::Capabilities(all));
        }
        if said.has(Wish::NotOffered) && matches!(asked, slot::CAPABILITIES | slot::RESULTS | "") {
            reading.object(say!(self.scene.words, "not-a-capability"));
        }
    }

    /// The minute at which the last journey on offer leaves.
    fn last_departure(&self) -> Option<u32> {
        let offers = self.draft.answered.iter().flat_map(|(_, answer)| &answer.offers);
        let departures = offers.filter_map(|offer| match &offer.what {
            Offered::Journey(journey) if !journey.marks.iter().any(|mark| mark == "back") => Some(journey.departs),
            _ => None,
        });
        departures.map(|time| time.num_seconds_from_midnight() / 60).max()
    }

    fn hear_options(&self, said: &Said, asked: &str, starts_over: bool, reading: &mut Reading) {
        let old = if starts_over { Options::default() } else { self.draft.options.clone() };
        let (mut new, words) = (Options { page: 0, ..old.clone() }, self.scene.words);
        if stated!(said, Money).next().is_some() {
            (new.cheapest_first, reading.answer) = (true, Some(say!(words, "search-no-price-limit")));
        }
        new.cheapest_first |= said.has(Wish::Cheaper);
        new.direct = (new.direct || said.has(Wish::Direct)) && !said.refuses(Wish::Direct);
        new.class =
            (1..).zip(CLASSES).filter(|(_, class)| said.has(*class)).map(|(number, _)| number).last().or(new.class);
        if asked == slot::RESULTS {
            let (now, shift) = (
                old.not_before.unwrap_or(8 * 60),
                stated!(said, Duration).next().map(|(minutes, _)| *minutes.min(&1440)),
            );
            if said.has(Wish::Later) {
                let later = shift.map(|shift| now + shift).or(self.last_departure().map(|last| last + 1));
                new.not_before = Some(later.unwrap_or(now + USUAL_SHIFT).min(23 * 60));
            } else if said.has(Wish::Earlier) {
                new.not_before = Some(now.saturating_sub(shift.unwrap_or(USUAL_SHIFT)));
            }
            if said.has(Wish::Again) {
                reading.propose(Edit::Again);
            }
        }
        // The evening of "back in the evening" is not when the journey there begins.
        let is_of_departure = |fact: &Fact| fact.role_among(&[Role::Back, Role::Arrive, Role::Before]).is_none();
        let time = stated!(said, Time).find(|(_, fact)| is_of_departure(fact)).map(|(time, _)| time.not_before(5 * 60));
        let part = stated!(said, DayPart).find(|(_, fact)| is_of_departure(fact)).map(|(part, _)| part.from);
        new.not_before = time.or(part).or(new.not_before);
        if stated!(said, Time).any(|(_, fact)| fact.is(Role::Arrive)) {
            reading.answer = Some(say!(words, "search-by-departure"));
        }
        let is_same = new == Options { page: 0, ..old.clone() };
        if is_same && asked == slot::RESULTS && said.has(Wish::More) && reading.is_empty() {
            reading.propose(Edit::Options(Options { page: old.page + 1, ..new }));
        } else if !is_same {
            reading.propose(Edit::Options(new));
        }
        if let Some(count) = said.party() {
            reading.propose(Edit::Travellers(Some(count.into())));
        }
        if let Some((count, _)) = stated!(said, Number).find(|(_, fact)| fact.is(Role::Rooms)) {
            reading.propose(Edit::Rooms(Some(*count)));
        }
    }

    /// True if the message names a new origin and a new destination.
    fn hear_places(&self, said: &Said, asked: &str, wanted: &[Capability], reading: &mut Reading) -> bool {
        let role = |fact: &Fact| fact.role_among(&[Role::From, Role::To, Role::Via, Role::In]);
        let is_origin = |fact: &Fact| role(fact) == Some(Role::From);
        let mut places = stated!(said, Place).collect_vec();
        // A strange word counts only if no known place plays its part. After "with" it is more often an airline.
        let known = places
            .iter()
            .filter(|(found, _)| !matches!(found, Found::Unknown(..)))
            .map(|(_, fact)| role(fact))
            .collect_vec();
        places.retain(|(found, fact)| match found {
            Found::Unknown(_, similar) => {
                let is_played = known.iter().any(|other| (*other == Some(Role::From)) == is_origin(fact));
                let is_filled = if is_origin(fact) {
                    self.draft.origin.is_some()
                } else {
                    self.draft.destination.is_some() && asked != slot::ORIGIN
                };
                (!is_played || (role(fact) == Some(Role::To) && known == [None])) && !(is_filled && similar.is_empty())
            }
            _ => true,
        });
        let has = |wanted: Role| places.iter().any(|(_, fact)| role(fact) == Some(wanted));
        let is_journey = self.draft.travels() || wanted.iter().any(|capability| *capability != Capability::Hotels);
        let answers_origin =
            asked == slot::ORIGIN && (said.has(Wish::Corrects) || !said.has_any(&[Wish::Rather, Wish::Wrong]));
        let (mut origin, mut destination): (Option<&Found>, Option<&Found>) = (None, None);
        for (number, (found, fact)) in places.iter().copied().enumerate() {
            let is_repeated = [origin, destination]
                .into_iter()
                .flatten()
                .any(|other| matches!((other, found), (Found::Town(a), Found::Town(b)) if a == b));
            let sets_out = match role(fact) {
                Some(Role::From) => true,
                Some(Role::To) => false,
                _ if is_repeated => continue,
                _ if has(Role::From) => false,
                _ if places.len() > 1 => {
                    (is_journey || self.draft.capabilities.is_empty() && wanted.is_empty())
                        && (has(Role::To) || number == 0)
                }
                _ => answers_origin || (asked.is_empty() && said.has(Wish::Soonest)),
            };
            let own = if sets_out { &mut origin } else { &mut destination };
            match (&own, found) {
                (Some(Found::Town(_)), Found::Town(_)) | (None, Found::Town(_))
                    if role(fact) == Some(Role::Via) || (own.is_some() && !is_repeated) =>
                {
                    reading.answer = Some(say!(self.scene.words, "search-two-places", place = fact.quote));
                }
                (Some(Found::Town(_)), _) => {}
                _ if role(fact) == Some(Role::Via) => {}
                (None, _) | (Some(Found::Unknown(..) | Found::Area(_)), Found::Town(_)) => *own = Some(found),
                _ => {}
            }
        }
        let reversed = [&self.draft.destination, &self.draft.origin].map(|place| place.clone().map(Found::Town));
        if said.has(Wish::Reverse) && places.is_empty() && reversed.iter().all(Option::is_some) {
            (origin, destination) = (reversed[0].as_ref(), reversed[1].as_ref());
        }
        if origin.is_some() && destination.is_some() {
            // So that the two can change places.
            reading.propose(Edit::Origin(None));
        }
        if let Some(found) = destination {
            self.scene.propose_place(reading, Edit::Destination, found.clone());
        }
        if let Some(found) = origin {
            self.scene.propose_place(reading, Edit::Origin, found.clone());
        }
        let is_elsewhere = matches!((destination, &self.draft.destination), (Some(Found::Town(new)), Some(old)) if !old.is_same_town(new));
        origin.is_some() && is_elsewhere
    }
}

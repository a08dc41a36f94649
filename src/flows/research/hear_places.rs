//! From where to where: towns, and with a timetable also local stops, addresses and "here".

use itertools::Itertools;

use super::{Edit, Research, Start, slot};
use crate::{
    form::Reading,
    language::say,
    travel::{naming::Found, search::Capability},
    understand::{Fact, Facts, Role, Said, Value, Wish, stated},
};

/// A strange name that is one slip away from a town of this size is that town, misspelt.
const LARGE_TOWN: u32 = 500_000;

type Named<'s> = (&'s Found, &'s Fact);

fn role(fact: &Fact) -> Option<Role> {
    fact.role_among(&[Role::From, Role::To, Role::Via, Role::In])
}

/// The name to look up in the timetable, if it is no town's.
fn stop_name((found, fact): Named<'_>, is_local: bool) -> Option<String> {
    let whole =
        fact.within.iter().find_map(|value| if let Value::Typed(text) = value { Some(text.clone()) } else { None });
    whole.or(match found {
        Found::Unknown(name, similar)
            if is_local || similar.first().is_none_or(|town| town.population < LARGE_TOWN) =>
        {
            Some(name.clone())
        }
        Found::Namesakes(_) if is_local => Some(fact.quote.clone()),
        _ => None,
    })
}

impl Research<'_> {
    /// A strange word counts only if no known place plays its part. After "with" it is more often an airline.
    fn ends_named<'s>(&self, said: &'s Said, asked: Option<&str>) -> Vec<Named<'s>> {
        let is_origin = |fact: &Fact| role(fact) == Some(Role::From);
        let mut places = stated!(said, Place)
            .filter(|(_, fact)| !fact.is(Role::Back) && role(fact) != Some(Role::Via))
            .collect_vec();
        let known = places
            .iter()
            .filter(|(found, _)| !matches!(found, Found::Unknown(..)))
            .map(|(_, fact)| role(fact))
            .collect_vec();
        let is_route =
            places.len() == 2 && places.iter().all(|(_, fact)| matches!(role(fact), Some(Role::From | Role::To)));
        places.retain(|(found, fact)| match found {
            Found::Unknown(_, similar) => {
                let is_played = known.iter().any(|other| (*other == Some(Role::From)) == is_origin(fact));
                let is_filled = if is_origin(fact) {
                    self.origin().is_some()
                } else {
                    self.destination().is_some() && asked != Some(slot::ORIGIN)
                };
                (!is_played || is_route || (role(fact) == Some(Role::To) && known == [None]))
                    && !(is_filled && similar.is_empty() && !is_route)
            }
            _ => true,
        });
        places
    }

    /// The origin and the destination.
    fn ends<'s>(
        &self,
        said: &'s Said,
        asked: Option<&str>,
        wanted: &[Capability],
        reading: &mut Reading,
    ) -> [Option<Named<'s>>; 2] {
        let places = self.ends_named(said, asked);
        let has = |wanted: Role| places.iter().any(|(_, fact)| role(fact) == Some(wanted));
        let is_journey = self.draft.travels() || wanted.iter().any(|capability| *capability != Capability::Hotels);
        let answers_origin =
            asked == Some(slot::ORIGIN) && (said.has(Wish::Corrects) || !said.has_any(&[Wish::Rather, Wish::Wrong]));
        let mut ends: [Option<Named<'_>>; 2] = [None, None];
        for (number, (found, fact)) in places.iter().copied().enumerate() {
            let is_repeated = ends
                .iter()
                .flatten()
                .any(|(other, _)| matches!((other, found), (Found::Town(a), Found::Town(b)) if a == b));
            let sets_out = match role(fact) {
                Some(Role::From) => true,
                Some(Role::To) => false,
                _ if is_repeated => continue,
                _ if has(Role::From) || said.has(Wish::FromHere) => false,
                _ if places.len() > 1 => {
                    (is_journey || self.draft.capabilities.is_empty() && wanted.is_empty())
                        && (has(Role::To) || number == 0)
                }
                _ => answers_origin || (asked.is_none() && said.has(Wish::Soonest)),
            };
            let own = &mut ends[usize::from(!sets_out)];
            match (own.map(|(found, _)| found), found) {
                (Some(Found::Town(_)), Found::Town(_)) if !is_repeated => {
                    reading.answer = Some(say!(self.scene.words, "search-two-places", place = fact.quote));
                }
                (None, _) | (Some(Found::Unknown(..) | Found::Area(_)), Found::Town(_)) => *own = Some((found, fact)),
                _ => {}
            }
        }
        ends
    }

    /// True if the message names a new origin and a new destination.
    pub(super) fn hear_places(
        &self,
        said: &Said,
        asked: Option<&str>,
        wanted: &[Capability],
        reading: &mut Reading,
    ) -> bool {
        let [origin, destination] = self.ends(said, asked, wanted, reading);
        if said.has(Wish::Reverse) && origin.or(destination).is_none() {
            self.reverse(reading);
            return false;
        }
        let capabilities = if wanted.is_empty() { &self.draft.capabilities[..] } else { wanted };
        // Between two names of which one is no town's, only the timetable can help.
        let is_between_stops = capabilities.is_empty()
            && origin
                .zip(destination)
                .is_some_and(|ends| <[_; 2]>::from(ends).into_iter().any(|end| stop_name(end, false).is_some()));
        let is_by_train = is_between_stops || capabilities.iter().all_equal_value() == Ok(&Capability::Trains);
        let has_stops = self.scene.reach.has_timetable && is_by_train;
        if has_stops && is_between_stops {
            reading.propose(Edit::Capabilities(vec![Capability::Trains]));
        }
        let is_local = [origin, destination].into_iter().flatten().any(|end| stop_name(end, false).is_some())
            || self.draft.from.is_some()
            || self.draft.to_stop.is_some();
        let stop = |end: Named<'_>| stop_name(end, is_local).filter(|_| has_stops);
        if origin.is_some() && destination.is_some() {
            // So that the two can change places.
            reading.propose(Edit::Origin(None));
        }
        match destination.map(|end| (stop(end), end.0)) {
            Some((Some(name), _)) => reading.propose(Edit::ToStop(name)),
            Some((None, found)) => self.scene.propose_place(reading, Edit::Destination, found.clone()),
            None => {}
        }
        match origin.map(|end| (stop(end), end.0)) {
            Some((Some(name), _)) => reading.propose(Edit::From(Start::Stop(name))),
            Some((None, found)) => self.scene.propose_place(reading, Edit::Origin, found.clone()),
            None if said.has(Wish::FromHere) => reading.propose(Edit::From(Start::Here)),
            None => {}
        }
        if let Some((found, _)) =
            stated!(said, Place).find(|(_, fact)| fact.is(Role::Back) && role(fact) == Some(Role::From))
        {
            self.scene.propose_place(reading, Edit::ReturnFrom, found.clone());
        }
        let is_elsewhere = match (destination, self.destination()) {
            (Some((Found::Town(new), _)), Some(old)) => old.town().is_none_or(|old| !old.is_same_town(new)),
            (new, old) => new.is_some() && old.is_some() && reading.proposes("to_stop"),
        };
        origin.is_some() && is_elsewhere
    }

    fn reverse(&self, reading: &mut Reading) {
        use crate::{flows::places::Where, travel::search::End};
        let Some((from, to)) = self.origin().zip(self.destination()) else { return };
        reading.propose(Edit::Origin(None));
        reading.propose(match from {
            End::Town(town) => Edit::Destination(Some(Where::Place(town))),
            End::Stop(stop) => Edit::ToStop(stop.at.map_or(stop.name, |at| at.to_string())),
        });
        reading.propose(match to {
            End::Town(town) => Edit::Origin(Some(Where::Place(town))),
            End::Stop(stop) => Edit::From(Start::Stop(stop.name)),
        });
    }
}

//! Reads a search from a message: what, from where to where, when, and how.

use chrono::Timelike;
use itertools::Itertools;
use serde_json::json;

use super::{Research, slot};
use crate::{
    form::{Reading, proposal},
    language::{
        Span, Taken, Utterance, clock,
        dates::{self, Day},
        money, say,
    },
    travel::{
        mentions::{self, Found, Role},
        search::{Capability, Offered},
    },
};

impl Research<'_> {
    pub(super) fn read_message(&self, u: &Utterance<'_>, asked: &str) -> Reading {
        let (mut reading, mut taken) = (Reading::default(), Taken::none(u));
        if asked == "results"
            && (u.is_plain_no()
                || u.is_only("satisfied", &["polite", "yes", "no", "with_yes", "function", "smalltalk"]))
        {
            reading.propose(slot::FINISH, true);
            return reading;
        }
        taken.take_retracted(u);
        self.read_options(u, asked, &mut taken, &mut reading);
        self.read_dates(u, asked, &mut taken, &mut reading);
        let new_route = self.read_places(u, asked, &mut taken, &mut reading);
        self.read_capabilities(u, asked, &mut taken, &mut reading);
        let limits = [("arrive_by", "search-by-departure"), ("booking", "search-cannot-book")];
        let limit = limits.into_iter().find(|(list, _)| u.has(list) && (*list != "booking" || reading.is_empty()));
        reading.answer = reading.answer.take().or(limit.map(|(_, key)| say!(self.scene.words, key)));
        if new_route && asked == "results" && reading.proposes(slot::CAPABILITIES) {
            reading.proposals.retain(|(slot, _)| slot != slot::OPTIONS);
            reading.proposals.insert(0, proposal(slot::START_OVER, true));
        }
        ["travel_word", "greeting", "place_lead", "return_lead"].iter().for_each(|list| taken.take_all(u, list));
        reading.asks = reading.is_empty() && !u.questions().is_empty() && !asked.is_empty();
        reading.unexplained = taken.unexplained(u) > if reading.is_empty() { 0 } else { 3 };
        reading
    }

    fn read_capabilities(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        // "I already have my flight" and "near the train station" ask for neither.
        let clauses = u.clauses(u.all());
        let is_mentioned = |span: &Span| {
            u.at("place_suffix", span.end).is_some() && !u.within("capability", span.end)
                || clauses.iter().any(|clause| {
                    clause.contains(&span.start)
                        && u.has_in("already", clause.clone())
                        && !u.has_in("request", clause.clone())
                })
        };
        let named = u.hits("capability").filter(|hit| !taken.has(hit.span.start) && !is_mentioned(&hit.span));
        let named = named.filter_map(|hit| {
            Some((
                serde_json::from_value::<Capability>(json!(hit.value)).ok()?,
                u.before("rules_out", u.skip_back("article", hit.span.start)).is_some(),
            ))
        });
        let (unwanted, wanted): (Vec<_>, Vec<_>) = named.partition(|(_, negated)| *negated);
        let wanted = wanted.into_iter().map(|(capability, _)| capability).collect_vec();
        let moves_on = reading.proposes(slot::DESTINATION) && self.draft.destination.is_some();
        let collecting = !matches!(asked, "results" | "capabilities" | "") && !moves_on;
        // "rather by train" changes the way there, not the bed.
        let keeps_hotel = u.has("rather") && !u.has("only") && !wanted.contains(&Capability::Hotels);
        let keeps = wanted.is_empty() || ((u.has("also") || collecting) && !u.has("only") && !u.has("rather"));
        let everything = asked == "capabilities" && u.has("everything");
        let kept = self
            .draft
            .capabilities
            .iter()
            .copied()
            .filter(|kept| keeps || (keeps_hotel && *kept == Capability::Hotels))
            .chain(Capability::ALL.into_iter().filter(|_| everything));
        let all = kept
            .chain(wanted.iter().copied())
            .filter(|capability| !unwanted.contains(&(*capability, true)))
            .sorted()
            .dedup()
            .collect_vec();
        if all != self.draft.capabilities || !wanted.is_empty() {
            // First, because the rules for the dates depend on it.
            reading.proposals.insert(0, proposal(slot::CAPABILITIES, all));
        }
        if u.has("not_offered") && (asked == "capabilities" || asked == "results" || asked.is_empty()) {
            reading.problems.push(say!(self.scene.words, "not-a-capability").into());
        }
        ["capability", "not_offered", "everything"].iter().for_each(|list| taken.take_all(u, list));
    }

    fn read_options(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let mut options = self.draft.options.clone();
        let departures =
            self.draft.answered.iter().flat_map(|(_, answer)| &answer.offers).filter_map(|offer| match &offer.what {
                Offered::Journey(journey) if !journey.marks.iter().any(|mark| mark == "back") => {
                    Some(journey.departs.num_seconds_from_midnight() / 60)
                }
                _ => None,
            });
        let (last, current) = (departures.max(), options.not_before.unwrap_or(8 * 60));
        let later_date =
            dates::find(u, taken, self.scene.today()).iter().any(|mention| matches!(mention.day, Day::Later(_)));
        let shift = clock::durations(u).first().map(|(minutes, _)| *minutes.min(&1440));
        for hit in u.hits("search_option") {
            match hit.value {
                "cheaper" => (options.cheapest_first, options.page) = (true, 0),
                "direct" => (options.direct, options.page) = (!u.is_negated(hit.span.start), 0),
                "later" if asked == "results" && !later_date => {
                    (options.not_before, options.page) = (
                        Some(
                            shift
                                .map(|shift| current + shift)
                                .or(last.map(|last| last + 1))
                                .unwrap_or(current + 180)
                                .min(23 * 60),
                        ),
                        0,
                    )
                }
                "earlier" if asked == "results" && !later_date => {
                    (options.not_before, options.page) = (Some(current.saturating_sub(shift.unwrap_or(180))), 0)
                }
                "more" if asked == "results" && u.word_count() <= 5 => options.page += 1,
                "again" if asked == "results" => reading.propose(slot::AGAIN, true),
                "anew" => reading.propose(slot::START_OVER, true),
                _ => continue,
            }
            taken.take(hit.span.clone());
        }
        if let Some(limit) = money::find(u, taken, false) {
            (options.cheapest_first, reading.answer) = (true, Some(say!(self.scene.words, "search-no-price-limit")));
            taken.take(limit.span);
        }
        options.class = u.value("class").and_then(|class| class.parse().ok()).or(options.class);
        u.hits("class")
            .filter(|hit| !u.within("capability", hit.span.start))
            .for_each(|hit| taken.take(hit.span.clone()));
        let counted = |list: &str| {
            let at = |i: usize| {
                u.number(i).and_then(|(count, end)| Some((count, i..u.at(list, u.skip("count_glue", end))?.span.end)))
            };
            u.all().filter_map(at).collect::<Vec<(u32, Span)>>()
        };
        let (people, rooms) = (counted("travellers"), counted("rooms"));
        // "2 hotel rooms" still says that a hotel is wanted.
        people
            .iter()
            .map(|(_, span)| span.clone())
            .chain(rooms.iter().map(|(_, span)| span.start..span.start + 1))
            .for_each(|span| taken.take(span));
        let days = dates::find(u, taken, self.scene.today());
        let mut undated = taken.clone();
        days.iter().for_each(|mention| undated.take(mention.span.clone()));
        let time = clock::times(u, &undated).into_iter().find(|time| {
            time.lead.as_deref().is_none_or(|lead| !matches!(lead, "by" | "before"))
                && (time.span.len() > 2 || time.lead.as_deref() != Some("from"))
        });
        // The evening of "back in the evening" is not when the journey there begins.
        let is_of_return =
            |at: usize| u.hits_in("return_lead", at.saturating_sub(3)..at).any(|hit| hit.value == "back");
        let part = u.hits("day_part").find(|hit| !is_of_return(hit.span.start));
        let part = part.and_then(|part| part.value.split('-').next()?.parse().ok());
        options.not_before = time.as_ref().map(|time| time.not_before(5 * 60)).or(part).or(options.not_before);
        time.into_iter().for_each(|time| taken.take(time.span));
        u.hits("day_part").filter(|hit| undated.is_free(hit.span.clone())).for_each(|hit| taken.take(hit.span.clone()));
        if options != self.draft.options {
            reading.propose(slot::OPTIONS, options);
        }
        u.party().into_iter().for_each(|count| reading.propose(slot::TRAVELLERS, count));
        rooms.first().into_iter().for_each(|(count, _)| reading.propose(slot::ROOMS, count));
    }

    /// True if the message names a new origin and a new destination.
    fn read_places(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) -> bool {
        let mut found = mentions::find(u, taken, self.scene.atlas, matches!(asked, slot::ORIGIN | slot::DESTINATION));
        found.iter().for_each(|mention| taken.take(mention.span.clone()));
        // A strange word after "to" or "with" is more often an airline than a place, once the places are known.
        let known = |role: Role| {
            if role == Role::From {
                self.draft.origin.is_some()
            } else {
                self.draft.destination.is_some() && asked != slot::ORIGIN
            }
        };
        found.retain(|mention| !matches!(&mention.found, Found::Unknown(_, similar) if known(mention.role) && similar.is_empty()));
        let origin = found.iter().position(|mention| mention.role == Role::From);
        let first_is_known = origin.is_some_and(|at| matches!(found[at].found, Found::Town(_)));
        let is_extra =
            |i: usize, role: Role| role == Role::Via || (role == Role::From && Some(i) != origin && first_is_known);
        let mut index = 0..;
        for extra in
            found.extract_if(.., |mention| index.next().is_some_and(|i| is_extra(i, mention.role))).collect_vec()
        {
            let is_named_too = found.iter().any(|other| u.word(other.span.start) == u.word(extra.span.start));
            if matches!(extra.found, Found::Town(_)) && !is_named_too {
                reading.answer = Some(say!(self.scene.words, "search-two-places", place = u.raw(extra.span)));
            }
        }
        let has = |role: Role| found.iter().any(|mention| mention.role == role);
        let (has_from, has_to, count) = (has(Role::From), has(Role::To), found.len());
        let journey = self.draft.travels() || u.hits("capability").any(|hit| hit.value != "hotels");
        let mut places: Vec<(&str, Found)> = Vec::new();
        for (i, mention) in found.into_iter().enumerate() {
            let slot = match mention.role {
                Role::From => slot::ORIGIN,
                Role::To => slot::DESTINATION,
                _ if has_from => slot::DESTINATION,
                _ if journey && (has_to || (count > 1 && i == 0)) => slot::ORIGIN,
                _ if count == 1 && u.has("soonest") && asked.is_empty() => slot::ORIGIN,
                _ if count == 1
                    && asked == slot::ORIGIN
                    && !["retract", "rather", "wrong"].iter().any(|list| u.has(list)) =>
                {
                    slot::ORIGIN
                }
                _ => slot::DESTINATION,
            };
            let repeats = |(_, other): &(&str, Found)| matches!((other, &mention.found), (Found::Town(a), Found::Town(b)) if a == b && mention.role != Role::To && mention.role != Role::From);
            match places.iter().position(|(other, _)| *other == slot) {
                _ if places.iter().any(repeats) => {}
                Some(at) if !matches!(places[at].1, Found::Town(_)) && matches!(mention.found, Found::Town(_)) => {
                    places[at].1 = mention.found
                }
                Some(_) => {}
                None => places.push((slot, mention.found)),
            }
        }
        let both = places.len() == 2;
        if both {
            // So that the two can change places.
            reading.propose(slot::ORIGIN, ());
        }
        places.sort_by_key(|(slot, _)| *slot == slot::ORIGIN);
        let elsewhere = matches!(places.first(), Some((_, Found::Town(new))) if self.draft.destination.as_ref().is_some_and(|old| !old.is_same_town(new)));
        places.into_iter().for_each(|(slot, found)| self.scene.propose_place(reading, slot, found));
        // One choice at a time: the other place is asked for in its turn.
        let mut choices = 0..;
        reading.problems.retain(|problem| problem.choices.is_empty() || choices.next() == Some(0));
        both && elsewhere
    }
}

//! The refinements that a message calls for: "skip the Colosseum", "Tag 2 ruhiger", "swap day 1 and 3".

use itertools::Itertools;

use super::{Edit, Itinerary, Refinement};
use crate::{
    form::{Choice, Problem, Reading},
    language::say,
    travel::{
        Trip,
        guide::{Interest, Sight},
        itinerary::{Dislike, Pace, PlannedStop, Wanted, When},
    },
    understand::{Fact, Facts, Kind, PlanDay, Role, Said, Value, Wish, named, stated},
};

const VERBS: [Wish; 5] = [Wish::Swap, Wish::Move, Wish::Drop, Wish::Change, Wish::Add];
const MANNERS: [Wish; 7] =
    [Wish::Relaxed, Wish::Packed, Wish::Shorter, Wish::Upscale, Wish::Lavish, Wish::Thrifty, Wish::DayOff];
const STOPS: [Kind; 3] = [Kind::Sight, Kind::Named, Kind::OwnStop];
const TIMES: [Kind; 4] = [Kind::Time, Kind::DayPart, Kind::Day, Kind::PlanDay];

fn acts(facts: &[Fact]) -> bool {
    VERBS.iter().chain(&MANNERS).any(|wish| facts.has(*wish) || facts.refuses(*wish))
}

/// One verb may go with a list, while "skip the Forum and add the Pantheon" is two changes, and so is "the Louvre on
/// Monday and the Orsay on Tuesday".
fn belongs(run: &[Fact], part: &[Fact]) -> bool {
    let is_timed = |facts: &[Fact]| facts.names(&STOPS) && facts.names(&TIMES);
    let follows_frame =
        part.names(&STOPS) && !run.names(&STOPS) && !acts(run) && run.names(&[Kind::Place, Kind::Length]);
    // "keep the zoo, put it on Friday"
    let says_when = run.names(&STOPS) && !run.names(&TIMES) && part.names(&TIMES) && !part.names(&STOPS);
    let places = |facts: &[Fact]| {
        facts.has_any(&[Wish::Add, Wish::Move]) && !facts.names(&[Kind::Unknown, Kind::Interest, Kind::Place])
    };
    !((acts(run) && acts(part) && !(says_when && places(run) && places(part)))
        || (is_timed(run) && part.names(&STOPS))
        || (run.names(&STOPS) && is_timed(part) && !acts(run))
        || follows_frame)
}

fn dislikes(run: &[Fact]) -> impl Iterator<Item = Dislike> {
    let unwanted = named!(run, Interest).filter(|(_, fact)| fact.refused || run.has(Wish::Drop));
    unwanted.map(|(interest, fact)| Dislike {
        interest: *interest,
        is_of_museums: fact.is(Role::Museums),
        is_mild: fact.is(Role::Fewer),
    })
}

/// The second time of "from 15:30 to 17:30".
fn end_in(run: &[Fact]) -> Option<u32> {
    let ((from, _), (to, _)) =
        stated!(run, Time).collect_tuple().filter(|_| !run.has_any(&[Wish::Move, Wish::Change]))?;
    Some(to.not_before(from.not_before(8 * 60) + 1).min(1439))
}

fn time_in(run: &[Fact]) -> Option<When> {
    let part =
        stated!(run, DayPart).next().map(|(part, _)| (part.from, part.until.map_or(21 * 60 + 30, |until| until - 60)));
    let Some((time, fact)) = stated!(run, Time).next().filter(|_| end_in(run).is_some()).or(stated!(run, Time).last())
    else {
        return part.map(|(from, to)| When::Between(from, to));
    };
    let at = time.not_before(part.map_or(8 * 60, |(from, _)| from.min(12 * 60)));
    Some(match fact.role_among(&[Role::Before, Role::After]).filter(|_| end_in(run).is_none()) {
        Some(Role::Before) => When::Between(8 * 60, at.max(8 * 60)),
        Some(_) => When::Between(at, at.max(21 * 60 + 30)),
        None => When::At(at),
    })
}

/// Pace and price.
fn manners(run: &[Fact], days: &[usize]) -> Vec<Refinement> {
    let is_slower = run.has(Wish::Relaxed) || run.refuses(Wish::Packed) || (run.has(Wish::Shorter) && !days.is_empty());
    let pace = if is_slower { Some(Pace::Relaxed) } else { run.has(Wish::Packed).then_some(Pace::Packed) };
    let mut changes = match (pace, days) {
        (_, [_, ..]) if run.has(Wish::DayOff) => days.iter().map(|day| Refinement::FreeDay(*day)).collect(),
        (Some(pace), []) => vec![Refinement::Pace(pace, None)],
        (Some(pace), _) => days.iter().map(|day| Refinement::Pace(pace, Some(*day))).collect(),
        (None, _) => Vec::new(),
    };
    match named!(run, Sight).exactly_one() {
        // "the Louvre is too expensive"
        Ok((names, _)) if run.has(Wish::Thrifty) && !run.has_any(&VERBS) => {
            changes.push(Refinement::Replace(names[0].clone()))
        }
        _ if run.has(Wish::Lavish) => changes.push(Refinement::Tier(2)),
        _ if run.has(Wish::Thrifty) => changes.push(Refinement::Tier(-1)),
        _ if run.has(Wish::Upscale) => changes.push(Refinement::Tier(1)),
        _ => {}
    }
    changes
}

/// A sight that a run names, as far as it can be told without the run's verb.
struct Stop {
    name: String,
    is_refused: bool,
    is_own: bool,
}

impl Itinerary<'_> {
    /// "A beach on Saturday" is the guide's best one, and a stop with only a time is on the day that was just named.
    pub(super) fn place_in_days(&self, trip: &Trip, said: &mut Said) {
        let (mut facts, mut day_so_far) = (Vec::new(), None::<Fact>);
        for part in said.parts() {
            let days = self.days_named(trip, part.iter());
            let is_wanted =
                !days.is_empty() && !part.names(&STOPS) && !part.has_any(&[Wish::Drop, Wish::Swap, Wish::Move]);
            for mut fact in part.iter().cloned() {
                if let Value::Interest(interest) = fact.value
                    && is_wanted
                    && !fact.refused
                    && let Some(sight) = self.best_for(trip, interest, days[0])
                {
                    fact.value = Value::Sight(vec![sight]);
                }
                // "the mosque, only not on Friday"
                if fact.refused
                    && let Some(other) = self.other_day(trip, said, &fact)
                {
                    (fact.value, fact.refused) = (Value::PlanDay(PlanDay::Nth(other as u32 + 1)), false);
                }
                facts.push(fact);
            }
            if let Some(day) = part.iter().rfind(|fact| matches!(fact.value.kind(), Kind::Day | Kind::PlanDay)) {
                day_so_far = Some(day.clone());
            } else if let Some(mut day) = day_so_far.clone()
                && day.sentence == part[0].sentence
                && part.names(&STOPS)
                && part.names(&[Kind::Time])
            {
                day.part = part[0].part;
                facts.push(day);
            }
        }
        said.facts = facts;
    }

    /// A day for the sight of its sentence, in place of one that is refused: its own, or the nearest in that town.
    fn other_day(&self, trip: &Trip, said: &Said, refused: &Fact) -> Option<usize> {
        let day = *self.days_named(trip, [refused].into_iter()).first()?;
        let is_chosen = |fact: &Fact| matches!(fact.value.kind(), Kind::Day | Kind::PlanDay) && !fact.refused;
        let (names, _) =
            stated!(said, Sight).find(|(_, fact)| fact.sentence == refused.sentence && !said.iter().any(is_chosen))?;
        let now = trip.wishes.day_of(&names[0]).unwrap_or(day);
        let stay = trip.spans(self.scene.atlas).into_iter().find(|span| span.contains(&now))?;
        stay.filter(|other| *other != day).min_by_key(|other| other.abs_diff(now))
    }

    /// "No museums on Sunday" holds for that day alone.
    fn dislikes_on(&self, trip: &Trip, run: &[Fact], days: &[usize], reading: &mut Reading) -> Vec<Refinement> {
        if days.is_empty() {
            return dislikes(run).map(Refinement::Dislike).collect();
        } else if self.plan().is_none() && dislikes(run).next().is_some() {
            reading.object(say!(self.scene.words, "dislike-needs-plan"));
        }
        let sights = self.guides(trip).flat_map(|guide| &guide.sights);
        let planned = sights.filter(|sight| trip.wishes.day_of(&sight.name.en).is_some_and(|day| days.contains(&day)));
        planned
            .filter(|sight| dislikes(run).any(|dislike| dislike.covers(sight)))
            .map(|sight| Refinement::Drop(sight.name.en.clone()))
            .collect()
    }

    fn best_for(&self, trip: &Trip, interest: Interest, day: usize) -> Option<String> {
        let stay = trip.spans(self.scene.atlas).iter().position(|span| span.contains(&day))?;
        let sights = self.scene.atlas.guide(&trip.stays[stay].town)?.sights_in_town();
        let fitting = sights.filter(|sight| sight.interests.contains(&interest) && !trip.wishes.rules_out(sight));
        let is_open = |sight: &&Sight| trip.date(day).is_none_or(|date| !sight.is_closed_on(date));
        fitting.filter(is_open).min_by_key(|sight| sight.interests[0] != interest).map(|sight| sight.name.en.clone())
    }

    /// "drop the last stop", "swap the morning and the afternoon": stops that go by their place in a day.
    fn by_position(&self, run: &[Fact], verb: Wish, day: usize) -> Option<Vec<Refinement>> {
        let stops = &self.plan()?.days.get(day)?.stops;
        let parts = stated!(run, DayPart).map(|(part, _)| (part.from, part.until.unwrap_or(23 * 60))).collect_vec();
        let during =
            |(from, until): (u32, u32)| stops.iter().filter(move |stop| (from - 60..until).contains(&stop.start));
        let drop = |stop: &PlannedStop| Refinement::Drop(stop.name.en.clone());
        let moved = |from: (u32, u32), to: (u32, u32)| {
            let when = Some(When::Between(to.0, to.1));
            during(from).map(move |stop| {
                Refinement::Want(Wanted { name: stop.name.en.clone(), day: Some(day), when, ..Wanted::default() })
            })
        };
        match (verb, &parts[..]) {
            (Wish::Swap, [a, b]) => Some(moved(*a, *b).chain(moved(*b, *a)).collect()),
            (Wish::Drop, [part]) => Some(during(*part).map(drop).collect()),
            (Wish::Drop, []) if run.has(Wish::Last) => Some(vec![drop(stops.last()?)]),
            (Wish::Drop, []) if run.has(Wish::First) => Some(vec![drop(stops.first()?)]),
            _ => None,
        }
    }

    pub(super) fn hear_changes(&self, trip: &Trip, said: &Said, reading: &mut Reading) {
        let mut changes = Vec::new();
        for run in said.runs(belongs) {
            let days = self.plan_days(trip, run);
            changes.extend(self.dislikes_on(trip, run, &days, reading));
            let manners = manners(run, &days);
            if manners.is_empty()
                || (self.plan().is_none() && !manners.iter().any(|change| matches!(change, Refinement::Replace(_))))
            {
                changes.extend(self.of_sights(trip, said, run, &days, reading));
            }
            changes.extend(manners);
        }
        let is_planned = self.plan().is_some() && !reading.proposes("edit");
        changes.extend(
            (is_planned && said.has_any(&[Wish::Resend, Wish::Recall]) && !said.has(Wish::Gpx))
                .then_some(Refinement::Resend),
        );
        changes.extend((is_planned && said.has(Wish::Gpx)).then_some(Refinement::Gpx));
        changes.extend(said.has(Wish::Picnic).then_some(Refinement::Picnic));
        // "I don't need more relaxation"
        if changes.is_empty() && self.plan().is_some() && MANNERS.iter().any(|wish| said.refuses(*wish)) {
            reading.answer = Some(say!(self.scene.words, "kept"));
        }
        for change in changes.into_iter().dedup() {
            reading.propose(Edit::Refine(change));
        }
    }

    fn known_stops(&self, trip: &Trip, run: &[Fact], verb: Option<Wish>) -> Vec<Stop> {
        let is_known = |name: &&String| {
            let is_found = self.plan().is_some_and(|plan| plan.towns.iter().any(|town| town.found.contains(name)));
            is_found || trip.wishes.wants(name) || self.guides(trip).any(|guide| guide.sight(name).is_some())
        };
        // Of the sights that a word may mean, one on the plan is the likelier, unless it is to be added.
        let likeliest = |(names, fact): (&Vec<String>, &Fact)| {
            let name = names
                .iter()
                .filter(is_known)
                .min_by_key(|name| verb != Some(Wish::Add) && trip.wishes.day_of(name).is_none())?;
            Some(Stop { name: name.clone(), is_refused: fact.refused, is_own: false })
        };
        // "Too many palaces" spares the best of them.
        if let Some((names, _)) = named!(run, Sight).find(|(names, fact)| fact.is(Role::Fewer) && names.len() > 1) {
            let planned = names.iter().filter(|name| trip.wishes.day_of(name).is_some());
            return planned.skip(1).map(|name| Stop { name: name.clone(), is_refused: true, is_own: false }).collect();
        }
        // The time of "lunch at 12 before the tower" is not the tower's. German "nach" is "to" as well as "after".
        let is_meant = |(_, fact): &(&Vec<String>, &Fact)| !fact.is(Role::Before) || !run.names(&[Kind::Time]);
        named!(run, Sight).filter(is_meant).filter_map(likeliest).collect()
    }

    /// What no guide of the trip has. A name that is to be added is the traveller's own stop; mere words are asked about.
    fn strange_stops(
        &self,
        trip: &Trip,
        said: &Said,
        run: &[Fact],
        wanted: &Wanted,
        reading: &mut Reading,
    ) -> Option<Vec<Stop>> {
        let (words, mut stops) = (self.scene.words, Vec::new());
        let is_only_one = !run.names(&STOPS) && !run.names(&[Kind::Interest, Kind::Money, Kind::Length]);
        let is_strange = |fact: &&Fact| match &fact.value {
            Value::Place(_) => {
                self.plan().is_some()
                    && !self.moves_trip(said, fact)
                    && !matches!(&fact.value, Value::Place(crate::travel::naming::Found::Town(town)) if trip.stay_in(town).is_some())
            }
            // The "musical" of "Hamilton musical" is no second stop.
            Value::Unknown(_) if named!(run, Place).any(|(_, place)| place.distance_to(fact) == 1) => false,
            Value::Unknown(_) => {
                self.plan().is_some()
                    && (is_only_one
                        || (run.has(Wish::Swap) && named!(run, Sight).count() == 1 && !run.names(&[Kind::Named])))
            }
            value => matches!(value.kind(), Kind::Named | Kind::OwnStop),
        };
        for fact in run.iter().filter(is_strange).take(8) {
            let elsewhere = || {
                self.scene.atlas.guides().find(|guide| {
                    guide.sight(&fact.quote).is_some_and(|sight| sight.rank == crate::travel::guide::Rank::Must)
                })
            };
            let is_unwanted = fact.refused || run.has(Wish::Drop);
            // One word with a capital may be any German noun.
            let is_name = matches!(fact.value.kind(), Kind::Named | Kind::OwnStop)
                && (fact.quote.contains(' ') || wanted.day.is_some() || wanted.when.is_some() || self.plan().is_none());
            let is_name = is_name || (run.has(Wish::Add) && wanted.day.is_some() && wanted.when.is_some());
            if let Some(guide) = (!is_unwanted).then(elsewhere).flatten() {
                reading.object(say!(words, "sight-elsewhere", name = fact.quote, town = words.fact(&guide.name)));
            } else if is_name && !is_unwanted && !run.has(Wish::Swap) {
                stops.push(Stop { name: fact.quote.clone(), is_refused: false, is_own: true });
                continue;
            } else {
                let own = Refinement::Want(Wanted { name: fact.quote.clone(), is_own: true, ..wanted.clone() });
                let choices =
                    (!is_unwanted).then(|| Choice::setting(words.plain("choice-own-stop"), Edit::Refine(own)));
                reading.object(Problem::offering(say!(words, "unknown-sight", name = fact.quote), choices));
            }
            if run.has(Wish::Swap) {
                return None;
            }
        }
        Some(stops)
    }

    fn of_day_trips(&self, trip: &Trip, run: &[Fact], day: Option<usize>, reading: &mut Reading) -> Vec<Refinement> {
        if run.refuses(Wish::Excursion) || run.has(Wish::Drop) {
            return vec![Refinement::DayTrips(false)];
        }
        let words = self.scene.words;
        let mains = self.guides(trip).flat_map(|guide| {
            guide.day_trips.iter().filter_map(|own| guide.districts.get(&own.district).zip(guide.main_sight(own)))
        });
        let open = mains.filter(|(_, main)| trip.wishes.day_of(&main.name.en).is_none());
        let choices = open.take(6).map(|(name, main)| {
            Choice::setting(words.fact(name), Edit::Refine(Refinement::Add(main.name.en.clone(), day)))
        });
        reading.object(Problem::offering(self.day_trips_on_offer(trip), choices));
        Vec::new()
    }

    fn of_sights(
        &self,
        trip: &Trip,
        said: &Said,
        run: &[Fact],
        days: &[usize],
        reading: &mut Reading,
    ) -> Vec<Refinement> {
        use Refinement::*;
        let adds = run.refuses(Wish::Drop) || run.has_any(&[Wish::Ticket, Wish::Excursion]);
        let verb = VERBS.into_iter().find(|verb| run.has(*verb)).or(adds.then_some(Wish::Add));
        let (mut stops, day_of) = (self.known_stops(trip, run, verb), |name: &str| trip.wishes.day_of(name));
        let wanted = Wanted { day: days.last().copied(), when: time_in(run), until: end_in(run), ..Wanted::default() };
        if let (Some(verb), [], [day]) = (verb, &stops[..], days)
            && let Some(changes) = self.by_position(run, verb, *day)
        {
            return changes;
        } else if stops.is_empty()
            && (run.has(Wish::Excursion) || run.refuses(Wish::Excursion))
            && !trip.stays.is_empty()
        {
            return self.of_day_trips(trip, run, wanted.day, reading);
        } else if matches!(verb, Some(Wish::Add | Wish::Drop | Wish::Swap)) || run.names(&[Kind::OwnStop]) {
            let Some(own) = self.strange_stops(trip, said, run, &wanted, reading) else { return Vec::new() };
            stops.extend(own);
        }
        match (verb, &stops[..], days) {
            (Some(Wish::Swap), [Stop { name: a, .. }, Stop { name: b, is_refused, .. }], _) => {
                match (day_of(a), day_of(b)) {
                    (None, None) if !is_refused => vec![Drop(a.clone()), Add(b.clone(), wanted.day)],
                    (Some(day_a), Some(day_b)) if stated!(run, Sight).count() == 2 => {
                        vec![Add(a.clone(), Some(day_b)), Add(b.clone(), Some(day_a))]
                    }
                    (Some(day), None) => vec![Drop(a.clone()), Add(b.clone(), Some(day))],
                    (_, day) => vec![Drop(b.clone()), Add(a.clone(), day)],
                }
            }
            (Some(Wish::Swap | Wish::Change), [only], []) if wanted.when.is_none() => vec![Replace(only.name.clone())],
            (Some(Wish::Swap), [], [a, b]) => vec![SwapDays(*a, *b)],
            (Some(Wish::Move), [], [from, to]) => vec![MoveDay(*from, *to)],
            (Some(Wish::Drop), [], [day])
                if !run.names(&[Kind::Interest, Kind::DayPart]) && reading.problems.is_empty() =>
            {
                vec![DropDay(*day)]
            }
            (Some(Wish::Change | Wish::Swap), [], [day]) => vec![RedoDay(*day)],
            _ => {
                // One time is for one of them.
                let when = wanted.when.filter(|when| stops.len() == 1 || !matches!(when, When::At(_)));
                let is_only_named = wanted.day.is_none() && when.is_none() && self.plan().is_some();
                let change = |Stop { name, is_refused, is_own }: Stop| match verb {
                    Some(Wish::Drop) => Some(Drop(name)),
                    None | Some(Wish::Add) if is_refused && !run.refuses(Wish::Drop) => Some(Drop(name)),
                    // A name alone asks about the sight.
                    None if is_only_named && (said.is_bare || day_of(&name).is_some()) => None,
                    _ => Some(Want(Wanted { name, is_own, when, ..wanted.clone() })),
                };
                stops.into_iter().filter_map(change).collect()
            }
        }
    }
}

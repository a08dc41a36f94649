//! The refinements that a message calls for: "skip the Colosseum", "Tag 2 ruhiger", "swap day 1 and 3".

use itertools::Itertools;

use super::{Edit, Itinerary, Refinement};
use crate::{
    form::Reading,
    language::say,
    travel::{
        Place,
        guide::{Guide, Interest, Price, Rank, Sight},
        itinerary::Pace,
    },
    understand::{Fact, Facts, Kind, Role, Said, Value, Wish, named, stated},
};

const VERBS: [Wish; 5] = [Wish::Swap, Wish::Move, Wish::Drop, Wish::Change, Wish::Add];
const MANNERS: [Wish; 6] = [Wish::Relaxed, Wish::Packed, Wish::Shorter, Wish::Upscale, Wish::Thrifty, Wish::DayOff];

fn acts(facts: &[Fact]) -> bool {
    VERBS.iter().chain(&MANNERS).any(|wish| facts.has(*wish) || facts.refuses(*wish))
}

/// "No churches" means every sight of that kind, whatever it is called; "fewer" spares the must-sees.
fn of_unwanted_kinds(run: &[Fact], guide: Option<&Guide>) -> Vec<String> {
    let unwanted = named!(run, Interest).filter(|(_, fact)| fact.refused || run.has(Wish::Drop)).collect_vec();
    let is_kind = |sight: &Sight, (interest, fact): &(&Interest, &Fact)| {
        let is_museum = sight.name.en.to_lowercase().contains("museum")
            || (sight.indoor
                && sight.price > Price::Free
                && matches!(sight.interests.first(), Some(Interest::Art | Interest::Science)));
        let has_it = sight
            .interests
            .iter()
            .take(if **interest == Interest::Religion { 2 } else { 1 })
            .any(|own| own == *interest);
        (if fact.is(Role::Museums) { is_museum } else { has_it }) && !(fact.is(Role::Fewer) && sight.rank == Rank::Must)
    };
    let sights =
        guide.iter().flat_map(|guide| &guide.sights).filter(|sight| unwanted.iter().any(|kind| is_kind(sight, kind)));
    sights.map(|sight| sight.name.en.clone()).collect()
}

impl Itinerary<'_> {
    pub(super) fn day_of(&self, sight: &str) -> Option<usize> {
        self.draft.wishes.keep.iter().position(|day| day.iter().any(|name| name == sight))
    }

    pub(super) fn hear_changes(&self, said: &Said, destination: Option<&Place>, reading: &mut Reading) {
        let guide = destination.and_then(|place| self.scene.atlas.guide(place));
        let mut changes = Vec::new();
        // One verb may go with a list, while "skip the Forum and add the Pantheon" is two changes.
        for run in said.runs(|run, part| !(acts(run) && acts(part))) {
            changes.extend(of_unwanted_kinds(run, guide).into_iter().map(Refinement::Replace));
            let days = self.plan_days(run);
            match self.manners(run, &days) {
                manners if manners.is_empty() => changes.extend(self.of_sights(said, run, &days, guide, reading)),
                manners => changes.extend(manners),
            }
        }
        changes.extend((self.draft.plan.is_some() && said.has(Wish::Resend)).then_some(Refinement::Resend));
        changes.extend(said.has(Wish::Picnic).then_some(Refinement::Picnic));
        // "I don't need more relaxation"
        if changes.is_empty() && self.draft.plan.is_some() && MANNERS.iter().any(|wish| said.refuses(*wish)) {
            reading.answer = Some(say!(self.scene.words, "kept"));
        }
        for change in changes.into_iter().dedup() {
            reading.propose(Edit::Refine(change));
        }
    }

    /// Pace and price.
    fn manners(&self, run: &[Fact], days: &[usize]) -> Vec<Refinement> {
        let pace =
            if run.has(Wish::Relaxed) || run.refuses(Wish::Packed) || (run.has(Wish::Shorter) && !days.is_empty()) {
                Some(Pace::Relaxed)
            } else {
                run.has(Wish::Packed).then_some(Pace::Packed)
            };
        let mut changes = match (pace, days) {
            (_, [day]) if run.has(Wish::DayOff) => vec![Refinement::FreeDay(*day)],
            (Some(pace), []) => vec![Refinement::Pace(pace, None)],
            (Some(pace), _) => days.iter().map(|day| Refinement::Pace(pace, Some(*day))).collect(),
            (None, _) => Vec::new(),
        };
        match named!(run, Sight).exactly_one() {
            // "the Louvre is too expensive"
            Ok((names, _)) if run.has(Wish::Thrifty) && !run.has_any(&VERBS) => {
                changes.push(Refinement::Replace(names[0].clone()))
            }
            _ if run.has(Wish::Thrifty) => changes.push(Refinement::Tier(-1)),
            _ if run.has(Wish::Upscale) => changes.push(Refinement::Tier(1)),
            _ => {}
        }
        changes
    }

    fn of_sights(
        &self,
        said: &Said,
        run: &[Fact],
        days: &[usize],
        guide: Option<&Guide>,
        reading: &mut Reading,
    ) -> Vec<Refinement> {
        use Refinement::*;
        let verb = VERBS.into_iter().find(|verb| run.has(*verb)).or(run.refuses(Wish::Drop).then_some(Wish::Add));
        let is_known = |name: &&String| {
            let on_plan =
                self.draft.plan.iter().flat_map(|plan| &plan.catalogue).any(|names| names.first() == Some(name));
            on_plan || guide.is_some_and(|guide| guide.sight(name).is_some())
        };
        // Of the sights that a word may mean, one on the plan is the likelier, unless it is to be added.
        let likeliest = |(names, fact): (&Vec<String>, &Fact)| {
            let name = names
                .iter()
                .filter(is_known)
                .min_by_key(|name| verb != Some(Wish::Add) && self.day_of(name).is_none())?;
            Some((name.clone(), fact.refused))
        };
        let sights = named!(run, Sight).filter_map(likeliest).collect_vec();
        let is_strange = |fact: &&Fact| match fact.value {
            Value::Place(_) => !self.moves_trip(said, fact),
            Value::Unknown(_) => {
                self.draft.plan.is_some() && !run.names(&[Kind::Named, Kind::Interest, Kind::Money, Kind::Length])
            }
            _ => matches!(fact.value, Value::Named(_)),
        };
        let strange = run.iter().find(is_strange).filter(|_| matches!(verb, Some(Wish::Add | Wish::Drop | Wish::Swap)));
        if let Some(fact) = strange.filter(|fact| {
            sights.is_empty()
                || (verb == Some(Wish::Swap) && sights.len() == 1)
                || !matches!(fact.value, Value::Unknown(_))
        }) {
            reading.object(say!(self.scene.words, "unknown-sight", name = fact.quote));
            if verb == Some(Wish::Swap) || sights.is_empty() {
                return Vec::new();
            }
        }
        let day = days.last().copied();
        match (verb, &sights[..], days) {
            (Some(Wish::Swap), [(a, _), (b, _)], _) => match (self.day_of(a), self.day_of(b)) {
                (Some(day_a), Some(day_b)) if stated!(run, Sight).count() == 2 => {
                    vec![Add(a.clone(), Some(day_b)), Add(b.clone(), Some(day_a))]
                }
                (Some(day), None) => vec![Drop(a.clone()), Add(b.clone(), Some(day))],
                (_, day) => vec![Drop(b.clone()), Add(a.clone(), day)],
            },
            (Some(Wish::Swap | Wish::Change), [(only, _)], []) => vec![Replace(only.clone())],
            (Some(Wish::Swap), [], [a, b]) => vec![SwapDays(*a, *b)],
            (Some(Wish::Move), [], [from, to]) => vec![MoveDay(*from, *to)],
            (Some(Wish::Drop), [], [day]) if !run.names(&[Kind::Interest, Kind::DayPart]) => vec![DropDay(*day)],
            (Some(Wish::Change | Wish::Swap), [], [day]) => vec![RedoDay(*day)],
            _ => {
                let change = |(name, is_refused): (String, bool)| match verb {
                    Some(Wish::Drop) => Some(Drop(name)),
                    None | Some(Wish::Add) if is_refused && !run.refuses(Wish::Drop) => Some(Drop(name)),
                    // A name alone asks about the sight.
                    None if day.is_none()
                        && self.draft.plan.is_some()
                        && (said.is_bare || self.day_of(&name).is_some()) =>
                    {
                        None
                    }
                    _ => Some(Add(name, day)),
                };
                sights.into_iter().filter_map(change).collect()
            }
        }
    }
}

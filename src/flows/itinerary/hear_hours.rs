//! The hours of a trip: arrival and departure, when days begin and end, what the traveller is busy with, and rain.

use itertools::Itertools;

use super::{Edit, Itinerary, Refinement};
use crate::{
    form::Reading,
    language::say,
    travel::{Trip, Vehicle, itinerary::Hours, trip::Terminal},
    understand::{Fact, Facts, Kind, Role, Said, Value, Wish, stated},
};

/// What is assumed, and shown, when no times are given.
const WORKING_DAY: (u32, u32) = (9 * 60, 17 * 60);
const NAP: (u32, u32) = (13 * 60, 15 * 60);
const LATE_START: u32 = 10 * 60 + 30;
/// An engagement with only a time to begin lasts so long.
const ENGAGEMENT: u32 = 120;

const WHEN: [Kind; 4] = [Kind::Time, Kind::DayPart, Kind::PlanDay, Kind::Day];
pub(super) const ENDS_OF_TRIP: [Wish; 3] = [Wish::Lands, Wish::Arrives, Wish::Departs];
pub(super) const OF_HOURS: [Wish; 6] =
    [Wish::Busy, Wish::Nap, Wish::LateStart, Wish::DayBegins, Wish::DayEnds, Wish::Rain];

fn has_subject(facts: &[Fact]) -> bool {
    ENDS_OF_TRIP.iter().chain(&OF_HOURS).any(|wish| facts.has(*wish) || facts.refuses(*wish))
        || facts.names(&[Kind::Sight, Kind::Named, Kind::OwnStop])
}

/// After "arriving on Friday", "leaving on Sunday at 11" ends the trip, and begins no day.
pub(super) fn mark_departure(said: &mut Said) {
    let Some(arrival) = said.find(Wish::Arrives).or(said.find(Wish::Lands)).cloned() else { return };
    let leaves = |day: &&Fact| day.is(Role::Leave) && day.sentence == arrival.sentence && arrival.precedes(day);
    let part = said.iter().find(leaves).map(|day| day.part);
    for fact in said.facts.iter_mut().filter(|fact| Some(fact.part) == part && fact.is_wish(Wish::DayBegins)) {
        fact.value = Value::Wish(Wish::Departs);
    }
}

fn terminal(run: &[Fact], arrives: bool) -> Option<Terminal> {
    let by = [(Wish::Lands, Vehicle::Plane), (Wish::Airborne, Vehicle::Plane), (Wish::OnRails, Vehicle::Train)];
    // Of a part of the day, the time that leaves least of it.
    let part = stated!(run, DayPart)
        .next()
        .map(|(part, _)| if arrives { part.until.map_or(part.from + 90, |until| until - 60) } else { part.from + 60 });
    let minutes = stated!(run, Time).next().map(|(time, _)| time.not_before(6 * 60)).or(part)?;
    Some(Terminal { minutes: minutes.min(1439), by: by.into_iter().find(|(wish, _)| run.has(*wish)).map(|(_, by)| by) })
}

fn busy(run: &[Fact]) -> (u32, u32) {
    let earliest = if run.has(Wish::Nap) { 11 * 60 } else { 7 * 60 };
    let part = stated!(run, DayPart).next().map(|(part, _)| (part.from, part.until.unwrap_or(23 * 60)));
    match stated!(run, Time).collect_vec()[..] {
        [] if run.has(Wish::Nap) => NAP,
        [] => part.unwrap_or(WORKING_DAY),
        [(time, fact)] if fact.is(Role::Before) => (0, time.not_before(9 * 60)),
        [(time, fact)] => {
            let from = time.not_before(part.map_or(earliest, |(from, _)| from.min(12 * 60)));
            (from, if fact.role_among(&[Role::After, Role::From]).is_some() { 23 * 60 } else { from + ENGAGEMENT })
        }
        [(from, _), .., (to, _)] => (from.not_before(earliest), to.not_before(from.not_before(earliest) + 1)),
    }
}

/// What a run that is about no sight says of a day's hours.
fn hours(run: &[Fact], has_plan: bool) -> Vec<Hours> {
    let times = stated!(run, Time).collect_vec();
    let (begins, ends) = (run.has_any(&[Wish::DayBegins, Wish::LateStart]), run.has(Wish::DayEnds));
    if run.has_any(&[Wish::Busy, Wish::Nap])
        || (run.has(Wish::DayOff) && (run.names(&[Kind::DayPart]) || times.len() == 2))
    {
        let (from, to) = busy(run);
        let hours = if from == 0 { Hours::From(to) } else { Hours::Busy(from, to.min(1439)) };
        return Vec::from_iter((from < to).then_some(hours));
    }
    let of_time = |(number, (time, fact)): (usize, &(&crate::understand::Time, &Fact))| {
        // "nothing before 10" and "not after 8" turn their words round.
        let is_end = if begins != ends { ends } else { number > 0 || (fact.is(Role::Before) && !fact.is(Role::After)) };
        if is_end { Hours::Until(time.not_before(12 * 60)) } else { Hours::From(time.not_before(6 * 60)) }
    };
    let is_about_day =
        begins || ends || run.has(Wish::Daily) || (has_plan && times.iter().any(|(_, fact)| fact.is(Role::After)));
    let mut hours = times.iter().enumerate().take(2).filter(|_| is_about_day).map(of_time).collect_vec();
    hours.extend((hours.is_empty() && run.has(Wish::LateStart)).then_some(Hours::From(LATE_START)));
    hours.extend(run.has(Wish::Rain).then_some(Hours::Wet));
    hours
}

impl Itinerary<'_> {
    pub(super) fn hear_hours(&self, trip: &Trip, said: &mut Said, reading: &mut Reading) {
        let mut used = Vec::new();
        // "we land on Friday, at 14:00" is one matter.
        for run in said.runs(|run, part| {
            has_subject(run)
                && !has_subject(part)
                && part.names(&WHEN)
                && !part.has_any(&[Wish::DayOff, Wish::Relaxed, Wish::Packed, Wish::Drop, Wish::Swap, Wish::Move])
        }) {
            let proposed = reading.proposals.len() + reading.problems.len();
            if let Some(arrives) = self.arrives(trip, run) {
                self.hear_terminal(run, arrives, reading);
            } else if !run.names(&[Kind::Sight, Kind::Named, Kind::OwnStop]) || run.has_any(&[Wish::Busy, Wish::Nap]) {
                let named = self.days_meant(trip, said, run).into_iter().map(Some).collect_vec();
                let days = if named.is_empty() || run.has(Wish::Daily) { vec![None] } else { named };
                let is_off = [Wish::Busy, Wish::Nap, Wish::Rain].into_iter().any(|wish| run.refuses(wish))
                    && !trip.wishes.hours.is_empty();
                let changes = if is_off {
                    days.into_iter().map(Refinement::AllHours).collect_vec()
                } else {
                    days.into_iter()
                        .cartesian_product(hours(run, self.plan().is_some()))
                        .map(|(day, hours)| Refinement::Hours(day, hours))
                        .collect()
                };
                for change in changes {
                    reading.propose(Edit::Refine(change));
                }
            }
            if reading.proposals.len() + reading.problems.len() > proposed {
                used.extend(run.iter().map(|fact| fact.part));
            }
        }
        said.facts.retain(|fact| !used.contains(&fact.part) || matches!(fact.value.kind(), Kind::Interest));
    }

    /// Hours with no day of their own are for that of the words just before them: "Friday is bad, I have a meeting".
    fn days_meant(&self, trip: &Trip, said: &Said, run: &[Fact]) -> Vec<usize> {
        let own = self.plan_days(trip, run);
        let leads_up = |part: &&[Fact]| {
            part[0].sentence == run[0].sentence && part[0].part + 1 == run[0].part && !part.has_any(&ENDS_OF_TRIP)
        };
        match said.parts().find(leads_up) {
            Some(part) if own.is_empty() => self.plan_days(trip, part),
            _ => own,
        }
    }

    /// For a run about an end of the trip, which. A train or a flight on the first or the last day is one.
    fn arrives(&self, trip: &Trip, run: &[Fact]) -> Option<bool> {
        if run.has_any(&ENDS_OF_TRIP) {
            return Some(!run.has(Wish::Departs));
        }
        let travels = run.has_any(&[Wish::OnRails, Wish::Airborne]) && run.names(&[Kind::Time]) && !has_subject(run);
        match self.plan_days(trip, run)[..] {
            [day] if travels && trip.days().is_some_and(|days| day == days as usize - 1) => Some(false),
            [0] if travels => Some(true),
            _ => None,
        }
    }

    fn hear_terminal(&self, run: &[Fact], arrives: bool, reading: &mut Reading) {
        match terminal(run, arrives) {
            Some(at) if arrives => reading.propose(Edit::ArrivalTime(Some(at))),
            Some(at) => reading.propose(Edit::DepartureTime(Some(at))),
            None if reading.is_empty() => {
                reading.object(say!(self.scene.words, "terminal-needs-time", arrives = arrives))
            }
            None => {}
        }
    }
}

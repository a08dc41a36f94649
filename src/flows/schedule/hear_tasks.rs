//! The tasks of a list, and changes to them: "lunch at 13:30", "drop the bank", "pharmacy first".

use itertools::Itertools;

use super::{
    Change, Edit, Schedule, Wanted,
    hear_frame::{Frame, shift_in},
    slot,
    things::Thing,
};
use crate::{
    form::Reading,
    language::say,
    travel::{
        day::{Category, Priority, Task},
        gazetteer::key,
        guide::Guide,
    },
    understand::{DayPart, Fact, Facts, Kind, Role, Time, Wish, stated},
};

const LONGEST_TASK: u32 = 720;
const THINGS: [Kind; 3] = [Kind::Errand, Kind::Sight, Kind::Named];
const VERBS: [Wish; 5] = [Wish::Add, Wish::Drop, Wish::Move, Wish::Swap, Wish::Change];

/// What the tasks of one message have added up to so far.
#[derive(Default)]
struct List {
    tasks: Vec<Wanted>,
    is_refining: bool,
    next_id: u32,
    changes: Vec<Change>,
    /// The tasks that the message has named, and how many of them stand before its last "then".
    named: Vec<u32>,
    before_then: usize,
    /// "Bevor ich zur Post gehe, …": these wait for those that follow.
    waiting: Vec<u32>,
    /// Ordering needs every task of the message, so it is applied last.
    orders: Vec<(u32, u32)>,
    first: Vec<u32>,
    last: Vec<u32>,
    /// A "drop" holds for the rest of its list.
    is_dropping: bool,
    /// A part of the day holds for what follows it.
    day_part: Option<DayPart>,
}

impl List {
    fn finish(mut self, keeps_only: bool, reading: &mut Reading) {
        let all = self.tasks.iter().map(|wanted| wanted.task.task_id).collect_vec();
        if keeps_only && !self.named.is_empty() {
            self.changes.extend(all.iter().filter(|id| !self.named.contains(id)).map(|id| Change::Drop(*id)));
        }
        let firsts = self.first.iter().cartesian_product(&all).filter(|(_, other)| !self.first.contains(other));
        let lasts = all.iter().cartesian_product(&self.last).filter(|(other, _)| !self.last.contains(other));
        let orders =
            firsts.chain(lasts).map(|(a, b)| (*a, *b)).chain(self.orders).unique().map(|(a, b)| Change::Order(a, b));
        for change in self.changes.into_iter().chain(orders) {
            reading.propose(Edit::Change(change));
        }
    }
}

/// What a task is, without where.
fn what(task: &Task) -> String {
    key(task.description.split(" (").next().and_then(|what| what.split(" in ").next()).unwrap_or_default())
}

/// "to the bank, but not before 10", "the post office, it closes at 6", "the museum, if there's time"
/// Once there is a list, so does "the dentist, in the afternoon".
fn qualifies(run: &[Fact], part: &[Fact], is_refining: bool) -> bool {
    let is_about_more = part.names(&THINGS)
        || part.has_any(&[Wish::GoBack, Wish::Finish, Wish::SetOff, Wish::Train, Wish::Plane, Wish::HaveTime]);
    let is_length = stated!(part, Duration).any(|(_, fact)| fact.roles.is_empty()) && part.len() == 1;
    let is_detail = is_refining
        && part.iter().all(|fact| {
            matches!(fact.value.kind(), Kind::DayPart | Kind::Time | Kind::Street | Kind::Place) && !fact.is(Role::Base)
        });
    let adds = part.has_any(&[Wish::Qualifies, Wish::Closes])
        || (part.has_any(&[Wish::Optional, Wish::Urgent]) && !part.names(&[Kind::Unknown]));
    (run.names(&THINGS) || run.names(&[Kind::Unknown])) && !is_about_more && (adds || is_length || is_detail)
}

impl Schedule<'_> {
    pub(super) fn hear_tasks(
        &self,
        facts: &[Fact],
        asked: Option<&str>,
        is_anew: bool,
        guide: Option<&Guide>,
        reading: &mut Reading,
    ) {
        let tasks = if is_anew { Vec::new() } else { self.draft.wishes.tasks.clone() };
        let mut list = List {
            is_refining: !tasks.is_empty(),
            next_id: if is_anew { 1 } else { self.next_id() },
            tasks,
            ..List::default()
        };
        // "drop everything except the dentist"
        let keeps_only = list.is_refining && facts.has(Wish::AllBut);
        let is_list = asked == Some(slot::TASKS)
            || (!list.is_refining && (facts.names(&THINGS[..2]) || facts.has_any(&[Wish::NewDay, Wish::DayTrip])));
        // Past the limit one more task is enough to be refused.
        for run in
            facts.runs(|run, part| qualifies(run, part, list.is_refining)).into_iter().take(3 * self.rules.most_tasks)
        {
            // What leads up to a list is no part of it.
            let introduces = run.iter().any(|fact| fact.is(Role::Announced))
                || (run.has_any(&[Wish::NewDay, Wish::DayTrip]) && !run.names(&THINGS));
            let guess = (is_list && !introduces) || (run.has_any(&VERBS) && !keeps_only);
            let has_task = !self.things(run, guide, &list.tasks, guess).is_empty();
            let rest = self.hear_frame(&Frame { run, message: facts, has_task }, reading);
            list.day_part = stated!(run, DayPart).last().map(|(part, _)| *part).or(list.day_part);
            if run.has_any(&VERBS) || run.refuses(Wish::Drop) || run.has(Wish::Optional) {
                list.is_dropping = run.has(Wish::Drop) && !run.has(Wish::Optional) && list.is_refining && !keeps_only;
            }
            if run.has(Wish::Then) {
                list.before_then = list.named.len();
            }
            let things = self.things(&rest, guide, &list.tasks, guess);
            reading.is_guess |= things.iter().any(|(thing, _)| thing.category == Category::Other);
            self.hear_run(&rest, things, keeps_only, &mut list, reading);
        }
        list.finish(keeps_only, reading);
    }

    fn hear_run(&self, run: &[Fact], things: Vec<Thing<'_>>, keeps_only: bool, list: &mut List, reading: &mut Reading) {
        let previous = list.named.last().copied();
        let waits = run.has(Wish::BeforeDoing) && previous.is_none();
        let mut subject = None;
        for (thing, fact) in things {
            let is_same = |wanted: &&Wanted| {
                // Taking the children to school and fetching them are two stops.
                let is_second_visit =
                    list.named.contains(&wanted.task.task_id) && wanted.earliest.is_some() && run.names(&[Kind::Time]);
                let is_named = key(&wanted.task.location_hint) == key(&thing.location_hint);
                // "the dentist is at Landstrasse 144" says where a task is, while "add the bank in Schaan" is another.
                let is_placed =
                    list.is_refining && !run.has_any(&[Wish::Add, Wish::Also]) && what(&wanted.task) == what(&thing);
                (is_placed || (is_named && (list.is_refining || wanted.task.description == thing.description)))
                    && !is_second_visit
            };
            let known = list.tasks.iter().find(is_same).cloned();
            let is_unwanted = list.is_dropping
                || (fact.refused
                    && !run.has(Wish::AnotherBranch)
                    && !keeps_only
                    && !run.refuses(Wish::Drop)
                    && !run.has(Wish::Optional));
            match known {
                Some(known)
                    if is_unwanted || (run.has(Wish::Swap) && list.is_refining && !run.has(Wish::AnotherBranch)) =>
                {
                    list.changes.push(Change::Drop(known.task.task_id))
                }
                None if is_unwanted && list.is_refining => {
                    reading.object(say!(self.scene.words, "no-such-task", name = thing.description))
                }
                None if is_unwanted => {}
                _ => {
                    let mut wanted = match known.clone() {
                        Some(known) => self.with_place(known, thing, run),
                        None => Wanted { task: Task { task_id: list.next_id, ..thing }, ..Wanted::default() },
                    };
                    let id = wanted.task.task_id;
                    // "the bank before lunch" orders two tasks, and the times and wishes are the first one's.
                    let relation =
                        fact.role_among(&[Role::Before, Role::After]).filter(|_| !run.has(Wish::Beforehand) && !waits);
                    match relation.zip(subject.or(previous)) {
                        Some((role, subject)) => {
                            list.orders.push(if role == Role::Before { (subject, id) } else { (id, subject) })
                        }
                        None => {
                            subject = Some(id);
                            self.hear_details(run, &mut wanted, list, reading);
                        }
                    }
                    list.orders.extend(list.named[..list.before_then].iter().map(|first| (*first, id)));
                    let later =
                        previous.filter(|_| run.has(Wish::Beforehand)).into_iter().chain(list.waiting.iter().copied());
                    list.orders.extend(later.map(|later| (id, later)));
                    list.waiting.extend(waits.then_some(id));
                    list.named.push(id);
                    if known.is_none() {
                        list.next_id += 1;
                        list.tasks.push(wanted.clone());
                    }
                    list.changes.extend((known.as_ref() != Some(&wanted)).then_some(Change::Put(wanted)));
                    list.changes.extend(
                        (list.is_refining && run.has(Wish::Urgent) && !run.has(Wish::Optional))
                            .then_some(Change::Raise(id)),
                    );
                }
            }
        }
    }

    /// A known task, with what a run says of where it is.
    fn with_place(&self, mut wanted: Wanted, thing: Task, run: &[Fact]) -> Wanted {
        let task = &mut wanted.task;
        if key(&thing.location_hint) != what(&thing) && thing.location_hint != task.location_hint {
            (task.location_hint, task.description, task.not_at) = (thing.location_hint, thing.description, Vec::new());
        } else if run.has(Wish::AnotherBranch) {
            let stop =
                self.draft.planned.iter().flat_map(|(_, plan)| &plan.stops).find(|stop| stop.task_id == task.task_id);
            task.not_at.extend(
                stop.and_then(|stop| stop.at.ok()).filter(|at| !task.not_at.contains(at)).into_iter().collect_vec(),
            );
        }
        wanted
    }

    /// The minute at which a task begins on the plan.
    fn planned_start(&self, id: u32) -> Option<u32> {
        let (request, plan) = self.draft.planned.as_ref()?;
        u32::try_from(request.list.minutes(plan.stops.iter().find(|stop| stop.task_id == id)?.start)).ok()
    }

    fn hear_details(&self, run: &[Fact], wanted: &mut Wanted, list: &mut List, reading: &mut Reading) {
        let (id, start) = (wanted.task.task_id, wanted.earliest.or(self.planned_start(wanted.task.task_id)));
        match (shift_in(run).zip(start), stated!(run, Duration).next()) {
            (Some((shift, start)), _) => {
                let moved = Some(start.saturating_add_signed(shift));
                (wanted.earliest, wanted.latest) = (moved, moved);
            }
            (None, Some((minutes @ 1..=LONGEST_TASK, _))) => wanted.task.service_duration_min = *minutes,
            (None, Some((_, fact))) => reading.object(say!(
                self.scene.words,
                "odd-duration",
                time = fact.quote,
                name = wanted.task.description
            )),
            (None, None) => {}
        }
        hear_times(run, list.day_part, wanted);
        if run.has(Wish::Optional) {
            wanted.task.priority = Priority::Low;
        } else if run.has(Wish::Urgent) {
            wanted.task.priority = Priority::High;
        }
        // Nobody wants to carry their bags around: logistics that open a list open the day.
        let opens = list.tasks.is_empty() && wanted.task.category == Category::Logistics && wanted.earliest.is_none();
        list.first.extend((opens || run.has(Wish::First) || run[0].is_wish(Wish::SetOff)).then_some(id));
        list.last.extend(run.has(Wish::Last).then_some(id));
    }
}

fn hear_times(run: &[Fact], day_part: Option<DayPart>, wanted: &mut Wanted) {
    let is_evening_out = run.has(Wish::EveningOut);
    let usual = wanted
        .task
        .meal_time
        .map(|(from, _)| from)
        .or(day_part.map(|part| part.from))
        .or(is_evening_out.then_some(14 * 60));
    let latest_evening = if run.names(&[Kind::DayPart]) || is_evening_out { 12 * 60 } else { 10 * 60 };
    let at = |time: &Time| time.not_before(usual.map_or(7 * 60, |from| from.saturating_sub(120).min(latest_evening)));
    let times = stated!(run, Time).collect_vec();
    (wanted.earliest, wanted.latest) = match times[..] {
        [] => (wanted.earliest, wanted.latest),
        [(time, _)] if run.has(Wish::Closes) => (None, Some(at(time).saturating_sub(wanted.task.service_duration_min))),
        [(time, fact)] => match fact.role_among(&[Role::Before, Role::After, Role::From]) {
            Some(Role::Before) => (None, Some(at(time))),
            Some(_) => (Some(at(time)), None),
            None => (Some(at(time)), Some(at(time))),
        },
        // "von 11 auf 15 Uhr"
        [.., (new, _)] if run.has_any(&[Wish::Move, Wish::Change]) && !run.has(Wish::Between) => {
            (Some(at(new)), Some(at(new)))
        }
        [(from, first), .., (to, _)] => {
            let (start, end) = (at(from), to.not_before(at(from) + 1));
            // "10-11:30" fills that time, while "between 3 and 4" leaves it open.
            let fills = !run.has(Wish::Between) && !first.is(Role::After) && (start + 1..=start + 180).contains(&end);
            if fills {
                wanted.task.service_duration_min = end - start;
            }
            (Some(start), Some(if fills { start } else { end }))
        }
    };
    let is_open =
        times.is_empty() && (run.has_any(&VERBS) || (wanted.earliest.is_none() && wanted.task.meal_time.is_none()));
    if let Some((part, _)) = stated!(run, DayPart).next()
        && is_open
    {
        (wanted.earliest, wanted.latest) = (Some(part.from), part.until);
    }
}

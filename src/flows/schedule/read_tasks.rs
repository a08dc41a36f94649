//! Reads the tasks of a list, and changes to them: "lunch at 13:30", "drop the bank", "pharmacy first".

use itertools::Itertools;

use super::{
    Schedule, Wanted,
    edits::Edit,
    read::{is_colon, segments},
    read_frame::shift_in,
    read_things::sights_in,
    slot,
};
use crate::{
    form::{Problem, Reading},
    language::{Span, Taken, Utterance, clock, say},
    travel::{
        day::{Category, Priority, Task},
        gazetteer::key,
        guide::Guide,
    },
};

/// What the tasks of one message have added up to so far.
struct Sheet {
    tasks: Vec<Wanted>,
    next_id: u32,
    edits: Vec<Edit>,
    /// Ordering needs every task of the message, so it is applied last.
    orders: Vec<(u32, u32)>,
    first: Vec<u32>,
    last: Vec<u32>,
    problems: Vec<Problem>,
}

const LONGEST_TASK: u32 = 720;

impl Schedule<'_> {
    pub(super) fn read_tasks(
        &self,
        u: &Utterance<'_>,
        asked: &str,
        anew: bool,
        guide: Option<&Guide>,
        taken: &mut Taken,
        reading: &mut Reading,
    ) {
        let sights = sights_in(u, guide);
        let tasks = if anew { Vec::new() } else { self.draft.wishes.tasks.clone() };
        let refining = !tasks.is_empty();
        let mut sheet = Sheet {
            tasks,
            next_id: if anew { 1 } else { self.next_id() },
            edits: Vec::new(),
            orders: Vec::new(),
            first: Vec::new(),
            last: Vec::new(),
            problems: Vec::new(),
        };
        let (mut earlier, mut dropping): (Vec<u32>, bool) = (Vec::new(), false);
        let mut before_then = Vec::new();
        // "drop everything except the dentist", "only the bank"
        let keeps_only = refining && u.has("all_but");
        let is_question = |segment: &Span| {
            !u.has("request") && u.questions().iter().any(|question| question.contains(&segment.start))
        };
        // What leads up to a colon introduces the list, so its strange words are no tasks.
        let list_begins = u.all().find(|i| is_colon(u, *i)).filter(|i| !u.has_in("errand", 0..*i)).unwrap_or(0);
        // "Bevor ich zur Post gehe, …": its tasks wait for those that follow.
        let mut waiting = Vec::new();
        taken.take_all(u, "plan_day");
        for segment in segments(u, &sights.iter().map(|(_, span)| span.clone()).collect_vec()) {
            let known = |span: Span| {
                u.has_in("errand", span.clone())
                    || u.has_in("brand", span.clone())
                    || sights.iter().any(|(_, own)| span.contains(&own.start))
            };
            let lists_things = segment.end > list_begins
                && ((asked == "tasks" && !is_question(&segment))
                    || (u.has_in("edit", segment.clone()) && !keeps_only)
                    || (!refining && (known(u.all()) || u.has("plan_day") || u.has("day_trip"))));
            let has_task = !self.things(u, &segment, &sights, &sheet.tasks, taken, lists_things).is_empty();
            if self.read_frame(u, &segment, has_task, taken, reading) {
                taken.take(segment);
                continue;
            }
            let things = self.things(u, &segment, &sights, &sheet.tasks, taken, lists_things);
            let swaps = u.hits_in("edit", segment.clone()).any(|hit| hit.value == "swap");
            dropping = removes(u, &segment, refining).unwrap_or(dropping && refining) && !keeps_only;
            // A task's span may enclose its time: "dinner at 7 at Torkel".
            let untouched = taken.clone();
            if u.has_in("then", segment.clone()) {
                before_then = earlier.clone();
            }
            // "the bank before lunch" orders two tasks, and the times and wishes are the first one's.
            let relation = u
                .hits_in("offset", segment.clone())
                .find(|hit| hit.value != "from" && things.iter().any(|(_, span)| span.start >= hit.span.end));
            let (mut subject, previous) = (None, earlier.last().copied());
            let (goes_before, goes_after) =
                (u.has_in("beforehand", segment.clone()), u.has_in("before_doing", segment.clone()));
            let waits = goes_after && previous.is_none();
            let relation = relation.filter(|_| !goes_before && !waits);
            let has_time = clock::times(u, taken).iter().any(|time| segment.contains(&(time.span.end - 1)));
            for (thing, span) in things {
                reading.unexplained |= thing.category == Category::Other;
                let known = sheet
                    .tasks
                    .iter()
                    .find(|wanted| {
                        key(&wanted.task.location_hint) == key(&thing.location_hint)
                            && (refining || wanted.task.description == thing.description)
                            // Taking the children to school and fetching them are two stops.
                            && !(earlier.contains(&wanted.task.task_id) && wanted.earliest.is_some() && has_time)
                    })
                    .cloned();
                let replaced = swaps && known.is_some();
                taken.take(span.clone());
                match known {
                    Some(known) if dropping || replaced => sheet.edits.push(Edit::Drop(known.task.task_id)),
                    None if dropping && refining => {
                        reading.problems.push(say!(self.scene.words, "no-such-task", name = thing.description).into())
                    }
                    None if dropping => {}
                    known => {
                        let is_new = known.is_none();
                        let mut wanted = known.unwrap_or_else(|| Wanted {
                            task: Task { task_id: sheet.next_id, ..thing },
                            ..Wanted::default()
                        });
                        let id = wanted.task.task_id;
                        sheet.next_id += u32::from(is_new);
                        match relation.filter(|hit| span.start >= hit.span.end).zip(subject.or(earlier.last().copied()))
                        {
                            Some((hit, subject)) => {
                                sheet.orders.push(if hit.value == "before" { (subject, id) } else { (id, subject) })
                            }
                            None => {
                                subject = Some(id);
                                self.read_details(u, &segment, &untouched, &mut wanted, &mut sheet);
                            }
                        }
                        let raised =
                            refining && wanted.task.priority == Priority::High && u.has_in("urgent", segment.clone());
                        sheet.orders.extend(before_then.iter().map(|first| (*first, id)));
                        sheet.orders.extend(
                            previous
                                .filter(|_| goes_before)
                                .into_iter()
                                .chain(waiting.iter().copied())
                                .map(|later| (id, later)),
                        );
                        waiting.extend(waits.then_some(id));
                        sheet.tasks.extend(is_new.then(|| wanted.clone()));
                        let is_changed = anew || !self.draft.wishes.tasks.contains(&wanted);
                        sheet.edits.extend(
                            is_changed
                                .then_some(Edit::Put(wanted))
                                .into_iter()
                                .chain(raised.then_some(Edit::Raise(id))),
                        );
                        earlier.push(id);
                    }
                }
            }
        }
        let all = sheet.tasks.iter().map(|wanted| wanted.task.task_id).collect_vec();
        if keeps_only && !earlier.is_empty() {
            sheet.edits.extend(all.iter().filter(|id| !earlier.contains(id)).map(|id| Edit::Drop(*id)));
        }
        reading.problems.append(&mut sheet.problems);
        let firsts = sheet.first.iter().cartesian_product(&all).filter(|(_, other)| !sheet.first.contains(other));
        let lasts = all.iter().cartesian_product(&sheet.last).filter(|(other, _)| !sheet.last.contains(other));
        let orders = firsts
            .chain(lasts)
            .map(|(a, b)| (*a, *b))
            .chain(sheet.orders.iter().copied())
            .map(|(a, b)| Edit::Order(a, b))
            .collect_vec();
        sheet.edits.into_iter().chain(orders).for_each(|edit| reading.propose(slot::EDIT, edit));
    }

    /// The minute at which a task begins on the plan.
    fn planned_start(&self, id: u32) -> Option<u32> {
        let (request, plan) = self.draft.planned.as_ref()?;
        u32::try_from(request.list.minutes(plan.stops.iter().find(|stop| stop.task_id == id)?.start)).ok()
    }

    fn read_times(&self, u: &Utterance<'_>, segment: &Span, taken: &Taken, wanted: &mut Wanted) {
        let has = |list: &str| u.has_in(list, segment.clone());
        // A part of the day holds for what follows it.
        let part = u.hits_in("day_part", 0..segment.end).last();
        let part_from = part.and_then(|hit| hit.value.split('-').next()?.parse::<u32>().ok());
        let usual = wanted.task.meal_time.map(|(from, _)| from).or(part_from).or(has("evening_out").then_some(14 * 60));
        let latest_evening = if has("day_part") || has("evening_out") { 12 * 60 } else { 10 * 60 };
        let plausible = usual.map_or(7 * 60, |from| from.saturating_sub(120).min(latest_evening));
        let times = clock::times(u, taken)
            .into_iter()
            .filter(|time| {
                segment.contains(&(time.span.end - 1))
                    && !u.within("errand", time.span.end - 1)
                    && !u.is_negated(time.span.start)
            })
            .collect_vec();
        let at = |time: &clock::Time| time.not_before(plausible);
        (wanted.earliest, wanted.latest) = match &times[..] {
            [] => (wanted.earliest, wanted.latest),
            [only] if has("closes") => (None, Some(at(only).saturating_sub(wanted.task.service_duration_min))),
            [only] => match only.lead.as_deref() {
                Some("by" | "before") => (None, Some(at(only))),
                Some("after" | "from") => (Some(at(only)), None),
                _ => (Some(at(only)), Some(at(only))),
            },
            // "von 11 auf 15 Uhr"
            [.., new]
                if u.hits_in("edit", segment.clone()).any(|hit| matches!(hit.value, "move" | "change"))
                    && !has("between") =>
            {
                (Some(at(new)), Some(at(new)))
            }
            [from, .., to] => {
                let (start, end) = (at(from), to.not_before(at(from) + 1));
                // "10-11:30" fills that time, while "between 3 and 4" leaves it open.
                let fills = !has("between")
                    && from.lead.as_deref() != Some("after")
                    && (start + 1..=start + 180).contains(&end);
                wanted.task.service_duration_min = if fills { end - start } else { wanted.task.service_duration_min };
                (Some(start), Some(if fills { start } else { end }))
            }
        };
        let is_open =
            (times.is_empty() && has("edit")) || (wanted.earliest.is_none() && wanted.task.meal_time.is_none());
        if let Some(part) = u.hits_in("day_part", segment.clone()).find(|hit| {
            is_open
                && (!taken.has(hit.span.start)
                    || (u.clauses(0..segment.end).len() > 1 && u.within("day_shift", hit.span.start)))
        }) {
            let (from, to) = part.value.split_once('-').unwrap_or_default();
            (wanted.earliest, wanted.latest) = (from.parse().ok(), to.parse().ok());
        }
    }

    fn read_details(&self, u: &Utterance<'_>, segment: &Span, taken: &Taken, wanted: &mut Wanted, sheet: &mut Sheet) {
        let has = |list: &str| u.has_in(list, segment.clone());
        let stated =
            clock::durations(u).into_iter().find(|(_, span)| segment.contains(&span.start) && !taken.has(span.start));
        let start = wanted.earliest.or(self.planned_start(wanted.task.task_id));
        match (shift_in(u, segment).zip(start), stated) {
            (Some((shift, start)), _) => {
                let moved = Some(start.saturating_add_signed(shift));
                (wanted.earliest, wanted.latest) = (moved, moved);
            }
            (None, Some((minutes @ 1..=LONGEST_TASK, _))) => wanted.task.service_duration_min = minutes,
            (None, Some((_, span))) => sheet.problems.push(
                say!(self.scene.words, "odd-duration", time = u.raw(span), name = wanted.task.description).into(),
            ),
            (None, None) => {}
        }
        self.read_times(u, segment, taken, wanted);
        // "the museum, if there's time"
        let afterthought = u.at("optional", segment.end).is_some_and(|hit| !u.is(hit.span.end, |t| t.is_word));
        if has("optional") || afterthought {
            wanted.task.priority = Priority::Low;
        } else if has("urgent") {
            wanted.task.priority = Priority::High;
        }
        // Nobody wants to carry their bags around: logistics that open a list open the day.
        let opens = sheet.tasks.is_empty() && wanted.task.category == Category::Logistics && wanted.earliest.is_none();
        // The "erst" of "erst um drei" is no "first".
        let is_first = u
            .hits_in("first", segment.clone())
            .any(|hit| u.word(hit.span.start) != "erst" || u.at("time_lead", hit.span.end).is_none());
        sheet
            .first
            .extend((is_first || opens || u.at("set_off", segment.start).is_some()).then_some(wanted.task.task_id));
        sheet.last.extend(has("last").then_some(wanted.task.task_id));
    }
}

/// Whether a segment takes its tasks off the list. Nothing if it has no word on that.
fn removes(u: &Utterance<'_>, segment: &Span, refining: bool) -> Option<bool> {
    let has = |list: &str| u.has_in(list, segment.clone());
    let verb = u.hits_in("edit", segment.clone()).min_by_key(|hit| hit.value == "add");
    match verb {
        _ if has("optional") || has("errand_verb") => Some(false),
        // "drop a parcel" is an errand, and "don't drop the bank" keeps it.
        Some(hit) if hit.value == "drop" => Some(refining && u.at("one", hit.span.end).is_none() && !has("negation")),
        Some(hit) if hit.value == "swap" => Some(false),
        _ if u.hits_in("rules_out", segment.clone()).any(|hit| !u.within("time_lead", hit.span.start)) => Some(true),
        _ => (verb.is_some() || has("but")).then_some(false),
    }
}

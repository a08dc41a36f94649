//! A timed route in words, with its calendar file and its JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Position, Schedule};
use crate::{
    documents::calendar::Appointment,
    flows::source_name,
    language::{
        Words,
        clock::{hhmm, opening},
        fold, say,
    },
    message::{Attachment, Reply, Rich},
    travel::{
        self, Leg, Outcome,
        day::{Dropped, Plan, PlanType, Reason, Request, Stop, Task, Time},
        directions_url,
    },
    understand::{Facts, Kind, Said, Wish, named},
};

fn clock(time: Time) -> String {
    time.format("%H:%M").to_string()
}

fn description(request: &Request, id: u32) -> &str {
    request.list.task(id).map_or("", |task| &task.description)
}

fn reason(request: &Request, dropped: &Dropped, words: Words<'_>) -> Rich {
    match &dropped.reason {
        Reason::Closed { name, hours } => {
            say!(words, "dropped-closed", name = name, hours = opening(hours), opens = !hours.is_empty())
        }
        Reason::NeedsUntil(minutes) => say!(words, "dropped-needs-until", time = hhmm(*minutes)),
        Reason::NeedsFrom(minutes) => say!(words, "dropped-needs-from", time = hhmm(*minutes)),
        Reason::Clashes(other) => say!(words, "dropped-clashes", other = description(request, *other)),
        Reason::Past => say!(words, "dropped-past"),
        Reason::TooMuch => say!(words, "dropped-too-much"),
    }
}

pub fn result(request: &Request, plan: &Plan, words: Words<'_>) -> Value {
    let stop = |stop: &Stop| {
        let at = stop.at.ok();
        json!({"task_id": stop.task_id, "name": stop.name, "lat": at.map(|at| at.lat), "lon": at.map(|at| at.lon),
               "arrival": stop.arrival, "start": stop.start, "end": stop.end,
               "found": at.is_some(), "hours_known": stop.hours_known, "travel_minutes": stop.leg.minutes, "routed": stop.leg.routed})
    };
    let dropped =
        |dropped: &Dropped| json!({"task_id": dropped.task_id, "reason": reason(request, dropped, words).plain()});
    json!({"task_list": request.list, "stops": plan.stops.iter().map(stop).collect_vec(), "dropped": plan.dropped.iter().map(dropped).collect_vec()})
}

fn overview(request: &Request, plan: &Plan, words: Words<'_>) -> Rich {
    let Some(last) = plan.stops.last() else { return say!(words, "day-nothing-fits") };
    let travel: u32 =
        plan.stops.iter().map(|stop| stop.leg).chain(plan.back.map(|(leg, _)| leg)).map(|leg| leg.minutes).sum();
    let what = |stop: &Stop| description(request, stop.task_id).to_owned();
    let fixed = plan.stops.iter().filter(|stop| request.list.task(stop.task_id).is_some_and(Task::is_fixed));
    let fixed =
        fixed.map(|stop| say!(words, "task-at", task = what(stop), time = clock(stop.start)).plain()).collect_vec();
    let mut text = say!(
        words,
        "day-overview",
        first = what(&plan.stops[0]),
        last = what(last),
        count = plan.stops.len(),
        all = plan.dropped.is_empty(),
        from = clock(plan.departure(request)),
        until = clock(plan.back.map_or(last.end, |(_, time)| time)),
        back = plan.back.is_some(),
        travel = words.duration(travel)
    );
    if !fixed.is_empty() && plan.stops.len() > 1 {
        text.sentence(say!(words, "day-overview-fixed", tasks = words.all_of(fixed)));
    }
    text
}

pub fn describe(request: &Request, plan: &Plan, words: Words<'_>) -> Rich {
    let info = &request.list.global_info;
    let start = if info.plan_type == PlanType::Trip { info.start_location.clone() } else { words.plain("your-start") };
    let leg =
        |leg: Leg| say!(words, "leg", mode = leg.mode.name(), time = words.duration(leg.minutes), routed = leg.routed);
    let mut text = say!(words, "day-heading", day = words.day(info.departure_time.date_naive()));
    text.line(overview(request, plan, words));
    if !plan.stops.is_empty() {
        text.paragraph(format!("{} {start}", clock(plan.departure(request))));
    }
    let assumed = |leg: Leg| say!(words, "leg-assumed", time = words.duration(leg.minutes));
    let mut from_known = true;
    for (number, stop) in (1..).zip(&plan.stops) {
        text.line(if std::mem::replace(&mut from_known, stop.at.is_ok()) && stop.at.is_ok() {
            leg(stop.leg)
        } else {
            assumed(stop.leg)
        });
        let what = description(request, stop.task_id);
        text.line(
            Rich::from(format!("{}–{} ", clock(stop.start), clock(stop.end)))
                .and(Rich::bold(format!("{number}. {}", if stop.at.is_ok() { &stop.name } else { what }))),
        );
        let waits = (stop.start - stop.arrival).num_minutes() as u32;
        let notes = [
            (stop.at.is_ok() && !what.contains(&stop.name)).then(|| Rich::from(format!("({what})"))),
            (waits >= 10).then(|| say!(words, "free-before", time = words.duration(waits))),
            stop.at.err().map(|gap| say!(words, "place-not-found", why = gap.name())),
            stop.closed_but_for
                .as_ref()
                .map(|hours| say!(words, "closed-then", hours = opening(hours), opens = !hours.is_empty())),
            request
                .list
                .task(stop.task_id)
                .is_some_and(|task| stop.at.is_ok_and(|at| task.not_at.contains(&at)))
                .then(|| say!(words, "only-branch")),
            (stop.at.is_ok() && !stop.hours_known).then(|| say!(words, "hours-unknown")),
        ];
        text.line(Rich::join(notes.into_iter().flatten(), " "));
    }
    if let Some((back, time)) = plan.back {
        text.line(if from_known { leg(back) } else { assumed(back) });
        text.line(format!("{} {start}", clock(time)));
    }
    let points = plan.stops.iter().filter_map(|stop| stop.at.ok()).collect_vec();
    if !points.is_empty() {
        let way = [&[request.start.at][..], &points, plan.back.map(|_| request.start.at).as_slice()].concat();
        text.line(Rich::link(words.plain("map-link"), directions_url(&way)));
    }
    if !plan.dropped.is_empty() {
        text.paragraph(Rich::bold(words.plain("title-left-out")));
        plan.dropped.iter().for_each(|dropped| {
            text.bullet(
                Rich::from(format!("{}: ", description(request, dropped.task_id))).and(reason(request, dropped, words)),
            )
        });
    }
    let sources = plan
        .stops
        .iter()
        .map(|stop| &stop.source)
        .filter(|source| !source.is_empty())
        .unique()
        .map(|source| source_name(source, words))
        .join("; ");
    let notes = [
        plan.stops
            .iter()
            .any(|stop| stop.at == Err(travel::Gap::NotConfigured))
            .then(|| say!(words, "no-place-search")),
        plan.router_down.then(|| say!(words, "router-down")),
        (!sources.is_empty()).then(|| say!(words, "day-sources", sources = sources)),
    ];
    text.paragraph(Rich::join(notes.into_iter().flatten(), " "));
    text
}

impl Schedule<'_> {
    /// What the plan says of the stop that a message names, or of the day's end.
    pub(super) fn answer_on_plan(&self, about: &Said) -> Option<Rich> {
        let ((request, plan), words) = (self.draft.planned.as_ref()?, self.scene.words);
        let is_named = |stop: &&Stop| {
            let kind =
                request.list.task(stop.task_id).and_then(|task| self.scene.atlas.errands.generic(&task.location_hint));
            named!(about, Errand).any(|(errand, _)| kind.is_some_and(|kind| kind.key == errand.key))
                || about.iter().any(|fact| {
                    matches!(fact.value.kind(), Kind::Sight | Kind::Named | Kind::Unknown)
                        && fact.quote.len() > 3
                        && fold(&stop.name).contains(&fold(&fact.quote))
                })
        };
        match plan.stops.iter().find(is_named) {
            Some(stop) => Some(say!(
                words,
                "stop-on-plan",
                name = stop.name,
                from = clock(stop.start),
                until = clock(stop.end),
                travel = words.duration(stop.leg.minutes),
                known = stop.hours_known
            )),
            None => about
                .has_any(&[Wish::GoBack, Wish::Finish, Wish::SetOff, Wish::Overall])
                .then(|| overview(request, plan, words)),
        }
    }

    /// Nothing if the user has asked for something else since. True if a plan is presented.
    pub fn receive(&mut self, request: &travel::Request, outcome: Outcome) -> Option<(Reply, bool)> {
        let words = self.scene.words;
        match (self.draft.pending.take_if(|pending| pending == request)?, outcome) {
            (travel::Request::Day(request), Outcome::Day { plan, map }) => {
                let appointment = |stop: &Stop| Appointment {
                    key: format!(
                        "{} {}",
                        stop.task_id,
                        description(&request, stop.task_id).split(" (").next().unwrap_or_default()
                    ),
                    title: stop.name.clone(),
                    note: description(&request, stop.task_id).to_owned(),
                    at: stop.at.ok(),
                    start: stop.start.to_utc(),
                    end: stop.end.to_utc(),
                };
                let ics = self.draft.calendar.ics(
                    &words.day(request.list.global_info.departure_time.date_naive()),
                    plan.stops.iter().map(appointment).collect(),
                    self.scene.now.to_utc(),
                );
                let files = map
                    .into_iter()
                    .chain((!plan.stops.is_empty()).then(|| Attachment::new("day-plan.ics", ics)))
                    .collect();
                let text = describe(&request, &plan, words);
                self.draft.planned = Some((*request, plan));
                Some((Reply { files, ..text.into() }, true))
            }
            (_, Outcome::Located(found)) => {
                self.draft.address = None;
                let text = found
                    .as_ref()
                    .err()
                    .map(|gap| say!(words, "address-not-found", why = gap.name()))
                    .unwrap_or_default();
                *self.position =
                    found.ok().map(|start| Position { start, since: self.scene.now.to_utc() }).or(self.position.take());
                Some((text.into(), false))
            }
            _ => {
                // With nothing to refine, the tasks are asked for again.
                self.draft.wishes.tasks.retain(|_| self.draft.planned.is_some());
                self.draft.address = None;
                Some((say!(words, "job-failed").into(), false))
            }
        }
    }
}

//! Turns a task list and the places found for it into a problem for the optimiser, and explains what does not fit.

use itertools::Itertools;

use super::{Category, Dropped, Plan, Priority, Reason, Request, Stop, Task};
use crate::{
    optimiser::{self, Budget, Day, Problem},
    travel::{Gap, Leg, Point, hours::Daily},
};

/// A place at which a task could be done.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub name: String,
    pub at: Point,
    /// On the day in question, if they are known.
    pub hours: Option<Daily>,
    pub source: String,
}

/// The candidates of one task, the nearest first.
pub type Lookup = Result<Vec<Candidate>, Gap>;

const ASSUMED_MINUTES: u32 = 15;
const WAIT_WORTH_SAVING: usize = 20;
const SEARCH: Budget = Budget::Iterations(30_000);
const LUNCH_OR_DINNER: [(i32, i32); 2] = [(11 * 60 + 30, 13 * 60 + 45), (18 * 60, 20 * 60 + 30)];

/// One way of doing one task.
struct Choice<'a> {
    task: &'a Task,
    place: Result<&'a Candidate, Gap>,
}

/// No number of lesser tasks outweighs a higher one. Within a priority: logistics, appointments, the rest, meals.
/// Last of all, a place that is known to be open beats one whose hours are unknown.
fn score(choice: &Choice<'_>) -> i64 {
    let task = choice.task;
    let level = match (task.priority, task.category) {
        (Priority::High, Category::Logistics) => 5,
        (Priority::High, _) if task.is_fixed() => 4,
        (Priority::High, _) => 3,
        (Priority::Medium, Category::Meal) => 1,
        (Priority::Medium, _) => 2,
        (Priority::Low, _) => 0,
    };
    64i64.pow(level + 1) + i64::from(choice.place.is_ok_and(|place| place.hours.is_some()))
}

/// `lookups` has one entry for each task. `way` gives the leg between two points.
pub fn route(request: &Request, lookups: &[Lookup], way: &dyn Fn(Point, Point) -> Leg) -> Plan {
    let list = &request.list;
    let choices = list.tasks.iter().zip(lookups).flat_map(|(task, lookup)| match lookup {
        Ok(places) if !places.is_empty() => places.iter().map(|place| Choice { task, place: Ok(place) }).collect(),
        _ => vec![Choice { task, place: Err(lookup.as_ref().err().copied().unwrap_or(Gap::NothingFound)) }],
    });
    let choices = choices.collect_vec();
    // Place 0 is the start; choice `i` is at place `i + 1`.
    let points = [Some(request.start.at)]
        .into_iter()
        .chain(choices.iter().map(|choice| choice.place.ok().map(|place| place.at)))
        .collect_vec();
    let leg = |a: usize, b: usize| match points[a].zip(points[b]) {
        Some((from, to)) => way(from, to),
        None => Leg { minutes: if a == b { 0 } else { ASSUMED_MINUTES }, mode: request.mode, routed: false },
    };
    let stop = |(i, choice): (usize, &Choice<'_>)| optimiser::Stop {
        place: i + 1,
        score: score(choice),
        duration: choice.task.service_duration_min.cast_signed(),
        windows: windows(request, choice),
        task: Some(choice.task.task_id as usize),
        after: choices.iter().positions(|other| choice.task.after.contains(&other.task.task_id)).collect(),
    };
    let info = &list.global_info;
    let opens = list.minutes(info.departure_time);
    // With a last task at the station or airport, the time to spare is in that task's window.
    let margin = if info.return_to_start { request.margin.cast_signed() } else { 0 };
    let closes = info.deadline.map_or(1440.max(opens + 240), |deadline| list.minutes(deadline) - margin).max(opens);
    let day = Day { start: 0, end: info.return_to_start.then_some(0), opens, closes, max_stops: None };
    let problem = Problem {
        travel: (0..points.len())
            .map(|a| (0..points.len()).map(|b| leg(a, b).minutes.min(2880).cast_signed()).collect())
            .collect(),
        days: vec![day],
        stops: choices.iter().enumerate().map(stop).collect(),
    };
    let order = solve_punctually(&problem, &choices);
    let times = timetable(&problem, &choices, &order, request.may_leave_later);
    let places = [0].into_iter().chain(order.iter().map(|choice| choice + 1)).collect_vec();
    let stops = order.iter().zip(times).zip(&places).map(|((index, (arrival, start)), from)| {
        let Choice { task, place } = choices[*index];
        let (hours, begins) = (place.ok().and_then(|place| place.hours.as_ref()), start.max(0).cast_unsigned());
        Stop {
            task_id: task.task_id,
            name: place.map_or(&task.location_hint, |place| &place.name).clone(),
            at: place.map(|place| place.at),
            leg: leg(*from, index + 1),
            arrival: list.time(arrival),
            start: list.time(start),
            end: list.time(start + task.service_duration_min.cast_signed()),
            hours_known: place.is_ok_and(|place| place.hours.is_some()),
            source: place.map(|place| place.source.clone()).unwrap_or_default(),
            closed_but_for: hours
                .filter(|hours| !hours.covers(begins, begins + task.service_duration_min))
                .map(|hours| hours.0.clone()),
        }
    });
    let stops = stops.collect_vec();
    let back = stops.last().zip(places.last()).filter(|_| info.return_to_start).map(|(last, place)| {
        let leg = leg(*place, 0);
        (leg, last.end + chrono::Duration::minutes(leg.minutes.into()))
    });
    let missing = list.tasks.iter().filter(|task| !stops.iter().any(|stop| stop.task_id == task.task_id));
    let dropped = missing
        .map(|task| {
            let is_over = request.leaves_at_once
                && task.time_window.latest_time.is_some_and(|latest| latest < info.departure_time);
            Dropped {
                task_id: task.task_id,
                reason: if is_over { Reason::Past } else { explain(&problem, &choices, &order, task, margin) },
            }
        })
        .collect();
    Plan { stops, dropped, back, router_down: false }
}

/// The quarter of an hour's grace on an appointment is used only if something would be left out without it.
fn solve_punctually(problem: &Problem, choices: &[Choice<'_>]) -> Vec<usize> {
    let mut punctual = problem.clone();
    let fixed = punctual.stops.iter_mut().zip(choices).filter(|(_, choice)| choice.task.is_fixed());
    let graces = fixed.flat_map(|(stop, _)| &mut stop.windows).filter(|window| window.1 - window.0 <= 15).collect_vec();
    let narrowed = graces.len();
    for window in graces {
        window.1 = window.0;
    }
    let strict = optimiser::solve(&punctual, SEARCH, 0);
    let is_whole = strict.days.concat().len() == choices.iter().unique_by(|choice| choice.task.task_id).count();
    match (narrowed > 0 && !is_whole).then(|| optimiser::solve(problem, SEARCH, 0)) {
        Some(lenient) if lenient.score > strict.score => lenient.days.concat(),
        _ => strict.days.concat(),
    }
}

/// With `may_leave_later`, the day begins as late as it can without moving its end or anything that has a time.
fn timetable(problem: &Problem, choices: &[Choice<'_>], order: &[usize], may_leave_later: bool) -> Vec<(i32, i32)> {
    let day = problem.days[0];
    let times = problem.timetable(&day, order).unwrap_or_default();
    let is_free = |at: usize| {
        let task = choices[order[at]].task;
        at + 1 < order.len() && task.category != Category::Meal && task.time_window.latest_time.is_none()
    };
    let keeps_times = |later: &Vec<(i32, i32)>| (0..order.len()).all(|at| is_free(at) || later[at].1 == times[at].1);
    let later = (day.opens..day.closes).step_by(5).map_while(|opens| problem.timetable(&Day { opens, ..day }, order));
    let latest = later.take_while(keeps_times).skip(WAIT_WORTH_SAVING / 5).last();
    latest.filter(|_| may_leave_later).unwrap_or(times)
}

fn windows(request: &Request, choice: &Choice<'_>) -> Vec<(i32, i32)> {
    let (list, task) = (&request.list, choice.task);
    let bound = |time: Option<super::Time>| time.map(|time| list.minutes(time));
    let wanted = match (bound(task.time_window.earliest_time), bound(task.time_window.latest_time), task.meal_time) {
        (None, None, Some((from, to))) => vec![(from.cast_signed(), to.cast_signed())],
        (None, None, None) if task.category == Category::Meal => LUNCH_OR_DINNER.into(),
        (earliest, latest, _) => vec![(earliest.unwrap_or(0), latest.unwrap_or(2880))],
    };
    // An appointment holds whatever the posted hours say.
    let hours = choice
        .place
        .ok()
        .and_then(|place| place.hours.as_ref())
        .filter(|_| !task.is_fixed() || task.category == Category::Meal);
    let open = hours.map_or(vec![(0, 2880)], |hours| hours.starts(task.service_duration_min));
    wanted
        .iter()
        .cartesian_product(&open)
        .map(|(a, b)| (a.0.max(b.0), a.1.min(b.1)))
        .filter(|(from, to)| from <= to)
        .collect()
}

/// Tries the task at each point of the planned route, with one limit lifted at a time.
fn explain(problem: &Problem, choices: &[Choice<'_>], order: &[usize], task: &Task, margin: i32) -> Reason {
    let day = problem.days[0];
    let own = choices.iter().positions(|choice| choice.task.task_id == task.task_id).collect_vec();
    let with_task = |order: &[usize]| {
        let routes = own
            .iter()
            .cartesian_product(0..=order.len())
            .map(|(stop, at)| [&order[..at], &[*stop], &order[at..]].concat());
        routes
            .filter(|route| route.iter().tuple_combinations().all(|(a, b)| !problem.stops[*a].after.contains(b)))
            .collect_vec()
    };
    let routes = with_task(order);
    let first_fit = |days: Vec<Day>| {
        days.into_iter().find(|day| routes.iter().any(|route| problem.timetable(day, route).is_some()))
    };
    if let Some(longer) = first_fit((day.closes..=1440).step_by(5).map(|closes| Day { closes, ..day }).collect()) {
        return Reason::NeedsUntil((longer.closes + margin).cast_unsigned());
    }
    let open_later = |stop: &usize| problem.stops[*stop].start(day.opens + problem.travel[0][*stop + 1]).is_some();
    if let Some(Ok(Candidate { name, hours: Some(hours), .. })) = own.first().map(|stop| choices[*stop].place)
        && !own.iter().any(open_later)
    {
        return Reason::Closed { name: name.clone(), hours: hours.0.clone() };
    }
    let without = |skipped: &&usize| {
        with_task(&order.iter().copied().filter(|stop| stop != *skipped).collect_vec())
            .iter()
            .any(|route| problem.timetable(&day, route).is_some())
    };
    if let Some(other) = order.iter().sorted_by_key(|stop| problem.stops[**stop].score).find(without) {
        return Reason::Clashes(choices[*other].task.task_id);
    }
    let earlier = first_fit((5 * 60..=day.opens).rev().step_by(5).map(|opens| Day { opens, ..day }).collect());
    earlier.map_or(Reason::TooMuch, |earlier| Reason::NeedsFrom(earlier.opens.cast_unsigned()))
}

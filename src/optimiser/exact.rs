//! Dynamic programming over sets of tasks. For each set and last stop it keeps the partial routes that no other beats
//! on time, travel and score at once.
//!
//! For a single day, a first pass over only the most promising ones finds a good route. The second then drops those
//! that cannot match it.

use std::cmp::Reverse;

use super::{Day, Deadline, Problem, bound::Bound};

const MOST_TASKS_ONE_DAY: usize = 13;
const MOST_TASKS_SEVERAL_DAYS: usize = 9;
const MOST_STOPS: usize = 64;
/// From this many tasks on, the first pass saves more than it costs.
const BOUNDED_FROM: usize = 9;
/// How many partial routes of each set the first pass keeps.
const MOST_PROMISING: usize = 3;
/// Past this, memory and time are better spent on the search.
const MOST_LABELS: usize = 1_500_000;

#[derive(Clone, Copy)]
struct Label {
    score: i64,
    leaves: i32,
    travel: i32,
    place: u32,
    stop: u32,
    parent: u32,
}

/// Score first, then the least time.
pub(super) type Worth = (i64, i64);

struct DayTable {
    labels: Vec<Label>,
    /// For each set of tasks, the best route that does exactly those.
    best: Vec<Option<(Worth, usize)>>,
}

pub(super) fn solve(problem: &Problem, deadline: Deadline) -> Option<Vec<Vec<usize>>> {
    solve_bounded_from(BOUNDED_FROM, problem, deadline)
}

pub(super) fn solve_bounded_from(
    fewest_tasks: usize,
    problem: &Problem,
    deadline: Deadline,
) -> Option<Vec<Vec<usize>>> {
    let (task_of, tasks) = problem.tasks();
    let most = if problem.days.len() == 1 { MOST_TASKS_ONE_DAY } else { MOST_TASKS_SEVERAL_DAYS };
    if tasks > most || problem.stops.len() > MOST_STOPS || problem.days.len() > 31 {
        return None;
    }
    // Precedence is kept between tasks here, so it must hold alike for all alternatives.
    let whole_tasks = problem.stops.iter().enumerate().all(|(i, stop)| {
        let alike = |a: usize| (0..task_of.len()).filter(|b| task_of[*b] == task_of[a]).collect::<Vec<_>>();
        stop.after
            .iter()
            .all(|before| alike(i).iter().all(|a| alike(*before).iter().all(|b| problem.stops[*a].after.contains(b))))
    });
    if !whole_tasks {
        return None;
    }
    let table = |day: &Day| {
        let is_worth_it = problem.days.len() == 1 && tasks >= fewest_tasks;
        match is_worth_it.then(|| Bound::new(problem, day, &task_of, tasks)).flatten() {
            Some(bound) => tabulate_within(&bound, problem, day, &task_of, tasks, deadline),
            None => tabulate(problem, day, &task_of, tasks, deadline, |_, _| {}),
        }
    };
    let tables: Vec<DayTable> = problem.days.iter().map(table).collect::<Option<_>>()?;
    // For each set: the best worth of doing exactly it in the days so far, and the part of it done on the last.
    let mut stages: Vec<Vec<Option<(Worth, usize)>>> = Vec::new();
    for table in &tables {
        let combine = |set: usize| {
            let Some(earlier) = stages.last() else { return table.best[set].map(|(worth, _)| (worth, set)) };
            let parts = std::iter::successors(Some(set), |part| (*part > 0).then(|| (part - 1) & set));
            let split = |part: usize| {
                table.best[part].zip(earlier[set ^ part]).map(|((a, _), (b, _))| ((a.0 + b.0, a.1 + b.1), part))
            };
            parts.filter_map(split).max()
        };
        stages.push((0..1 << tasks).map(combine).collect());
    }
    let last = stages.last()?;
    let mut set = (0..last.len()).max_by_key(|set| last[*set].map(|(worth, _)| worth))?;
    let mut days = vec![Vec::new(); tables.len()];
    for (day, table) in tables.iter().enumerate().rev() {
        let (_, part) = stages[day][set]?;
        let mut at = table.best[part]?.1;
        while at != 0 {
            days[day].insert(0, table.labels[at].stop as usize);
            at = table.labels[at].parent as usize;
        }
        set ^= part;
    }
    Some(days)
}

/// Its best route is the best there is, but those of other sets may be missing.
fn tabulate_within(
    bound: &Bound,
    problem: &Problem,
    day: &Day,
    task_of: &[usize],
    tasks: usize,
    deadline: Deadline,
) -> Option<DayTable> {
    let at_best = |set, label: &Label| bound.at_best(set, label.stop as usize, label.score, label.leaves, label.travel);
    let first = tabulate(problem, day, task_of, tasks, deadline, |set, labels| {
        labels.sort_by_cached_key(|label| Reverse(at_best(set, label)));
        labels.truncate(MOST_PROMISING);
    })?;
    let (known, _) = first.best.into_iter().flatten().max()?;
    tabulate(problem, day, task_of, tasks, deadline, |set, labels| labels.retain(|label| at_best(set, label) >= known))
}

/// `sift` may drop some of a set's partial routes before they are extended.
fn tabulate(
    problem: &Problem,
    day: &Day,
    task_of: &[usize],
    tasks: usize,
    deadline: Deadline,
    sift: impl Fn(usize, &mut Vec<Label>),
) -> Option<DayTable> {
    let mut must_follow = vec![0usize; tasks];
    for (i, stop) in problem.stops.iter().enumerate() {
        for before in stop.after.iter() {
            must_follow[task_of[*before]] |= 1 << task_of[i];
        }
    }
    let mut labels =
        vec![Label { score: 0, leaves: day.opens, travel: 0, place: day.start as u32, stop: 0, parent: 0 }];
    let mut ends = vec![0, 1];
    let (mut front, mut of_set): (Vec<Label>, Vec<Label>) = Default::default();
    let ways_to: Vec<Vec<i32>> =
        problem.stops.iter().map(|stop| problem.travel.iter().map(|row| row[stop.place]).collect()).collect();
    let beats = |a: &Label, b: &Label| (a.leaves <= b.leaves) & (a.travel <= b.travel) & (a.score >= b.score);
    for set in 1..1usize << tasks {
        let allowed = day.max_stops.is_none_or(|most| set.count_ones() as usize <= most);
        for (i, stop) in problem.stops.iter().enumerate().filter(|(i, _)| allowed && set >> task_of[*i] & 1 == 1) {
            let before = set ^ 1 << task_of[i];
            if before & must_follow[task_of[i]] != 0 {
                continue;
            }
            let ways = &ways_to[i][..];
            for (from, parent) in labels[ends[before]..ends[before + 1]].iter().zip(ends[before] as u32..) {
                let way = ways[from.place as usize];
                let (score, travel) = (from.score + stop.score, from.travel + way);
                let mut new = Label {
                    score,
                    leaves: from.leaves + way + stop.duration,
                    travel,
                    place: stop.place as u32,
                    stop: i as u32,
                    parent,
                };
                // Most are beaten even if they need not wait, which saves looking at the windows.
                if front.iter().any(|old| beats(old, &new)) {
                    continue;
                }
                let Some(start) = stop.start(from.leaves + way) else { continue };
                new.leaves = start + stop.duration;
                if new.leaves <= day.closes && !front.iter().any(|old| beats(old, &new)) {
                    front.retain(|old| !beats(&new, old));
                    front.push(new);
                }
            }
            of_set.append(&mut front);
        }
        sift(set, &mut of_set);
        labels.append(&mut of_set);
        ends.push(labels.len());
        if labels.len() > MOST_LABELS || deadline.has_passed() {
            return None;
        }
    }
    let finish = |at: usize| {
        let (label, way) = (&labels[at], problem.to_end(labels[at].place as usize, day));
        let spent = i64::from(label.leaves + way) + i64::from(label.travel + way);
        (label.leaves + way <= day.closes || at == 0).then_some(((label.score, -spent), at))
    };
    let best = ends.windows(2).map(|range| (range[0]..range[1]).filter_map(finish).max()).collect();
    Some(DayTable { labels, best })
}

//! The best that a partial route of one day could still come to.
//!
//! To reach that score it must do every task that is still open. The shortest way through those, with the windows left
//! aside, then bounds its time.

use super::{Day, Problem, exact::Worth};

/// What holds for a task whichever of its stops is taken, or for a set of tasks.
#[derive(Clone, Copy, Default)]
struct AtBest {
    score: i64,
    duration: i64,
    /// It cannot be over before this.
    ends: i64,
}

pub(super) struct Bound {
    /// For each task, its last possible start.
    last_starts: Vec<i32>,
    of_set: Vec<AtBest>,
    /// For each set of tasks and each stop, the least travel from there through them to the day's end.
    onward: Vec<i32>,
    stops: usize,
}

impl Bound {
    /// Nothing if a task scores nothing, since the best route may then leave it out.
    pub fn new(problem: &Problem, day: &Day, task_of: &[usize], tasks: usize) -> Option<Self> {
        let (mut of_task, mut last_starts) = (Vec::new(), Vec::new());
        for task in 0..tasks {
            let stops = || problem.stops.iter().zip(task_of).filter(|(_, own)| **own == task).map(|(stop, _)| stop);
            let windows = || stops().flat_map(|stop| stop.windows.iter().map(move |window| (window, stop.duration)));
            of_task.push(AtBest {
                score: stops().map(|stop| stop.score).max().filter(|score| *score > 0)?,
                duration: stops().map(|stop| stop.duration).min()?.into(),
                ends: windows().map(|(window, duration)| window.0 + duration).min().unwrap_or(0).into(),
            });
            last_starts.push(windows().map(|(window, _)| window.1).max().unwrap_or(i32::MIN));
        }
        let mut of_set = vec![AtBest::default()];
        for set in 1..1usize << tasks {
            let (one, rest) = (of_task[set.trailing_zeros() as usize], of_set[set & (set - 1)]);
            let (score, duration) = (one.score + rest.score, one.duration + rest.duration);
            of_set.push(AtBest { score, duration, ends: one.ends.max(rest.ends) });
        }
        Some(Self { last_starts, of_set, onward: onward(problem, day, task_of, tasks), stops: task_of.len() })
    }

    /// For a route that has done `set` and leaves `stop`.
    pub fn at_best(&self, set: usize, stop: usize, score: i64, leaves: i32, travel: i32) -> Worth {
        let open = self.last_starts.iter().rev().fold(0, |open, last| open << 1 | usize::from(*last >= leaves)) & !set;
        let (rest, way) = (self.of_set[open], i64::from(self.onward[open * self.stops + stop]));
        let ends = rest.ends.max(i64::from(leaves) + way + rest.duration);
        (score + rest.score, -(ends + i64::from(travel) + way))
    }
}

fn onward(problem: &Problem, day: &Day, task_of: &[usize], tasks: usize) -> Vec<i32> {
    let (stops, count) = (&problem.stops, task_of.len());
    let ways_to: Vec<Vec<i32>> =
        stops.iter().map(|to| stops.iter().map(|from| problem.travel[from.place][to.place]).collect()).collect();
    let mut onward: Vec<i32> = stops.iter().map(|stop| problem.to_end(stop.place, day)).collect();
    // No day is that long, and one more leg still fits an `i32`.
    onward.resize(count << tasks, i32::MAX / 2);
    for set in 1..1usize << tasks {
        for next in (0..count).filter(|next| set >> task_of[*next] & 1 == 1) {
            let rest = onward[(set ^ 1 << task_of[next]) * count + next];
            let row = onward[set * count..][..count].iter_mut();
            for (least, way) in row.zip(&ways_to[next]) {
                *least = (*least).min(way + rest);
            }
        }
    }
    onward
}

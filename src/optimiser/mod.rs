//! Orienteering with time windows: which stops to visit, on which day, in which order. It knows numbers only.
//!
//! The highest score wins; among equal scores, the least travel and waiting.

mod bound;
mod exact;
mod pool;
mod problem;
mod route;
mod search;
mod step;

pub use problem::{Day, Problem, Stop};

use std::time::{Duration, Instant};

use serde::Serialize;

/// How long the search may run. Iterations make it reproducible.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Iterations(u64),
    Time(Duration),
}

/// When work must stop, if ever.
#[derive(Clone, Copy, Default)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn has_passed(self) -> bool {
        self.0.is_some_and(|time| Instant::now() >= time)
    }
}

/// Even a limit of nothing leaves time to solve a tiny problem.
const LEAST_TIME: Duration = Duration::from_millis(10);

impl Budget {
    fn deadline(self, share: f64) -> Deadline {
        match self {
            Self::Iterations(_) => Deadline(None),
            Self::Time(limit) => Deadline(Some(Instant::now() + limit.mul_f64(share).max(LEAST_TIME))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Solution {
    pub score: i64,
    /// For each day, indexes into the stops, in visiting order.
    pub days: Vec<Vec<usize>>,
}

/// Solves a problem that has passed `Problem::check`: exactly if it is small, else by search.
pub fn solve(problem: &Problem, budget: Budget, seed: u64) -> Solution {
    let began = Instant::now();
    // What the exact way leaves of the time is enough for the search, on a problem so small.
    let days = exact::solve(problem, budget.deadline(0.8)).unwrap_or_else(|| match budget {
        Budget::Time(limit) => search::solve(problem, Budget::Time(limit.saturating_sub(began.elapsed())), seed),
        Budget::Iterations(_) => search::solve(problem, budget, seed),
    });
    Solution { score: days.iter().flatten().map(|stop| problem.stops[*stop].score).sum(), days }
}

/// The best of one search on each thread. The first has `seed` itself.
pub fn solve_on(threads: u64, problem: &Problem, budget: Budget, seed: u64) -> Solution {
    std::thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map(|i| scope.spawn(move || solve(problem, budget, seed.wrapping_add(i)))).collect();
        let own = solve(problem, budget, seed);
        let others = others.into_iter().map(|search| search.join().expect("a search ends"));
        others.fold(own, |best, other| if other.score > best.score { other } else { best })
    })
}

#[cfg(test)]
mod tests;

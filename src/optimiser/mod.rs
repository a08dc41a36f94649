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

use std::time::Duration;

use serde::Serialize;

/// How long the search may run. Iterations make it reproducible.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    Iterations(u64),
    Time(Duration),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Solution {
    pub score: i64,
    /// For each day, indexes into the stops, in visiting order.
    pub days: Vec<Vec<usize>>,
}

/// Solves a problem that has passed `Problem::check`: exactly if it is small, else by search.
pub fn solve(problem: &Problem, budget: Budget, seed: u64) -> Solution {
    let days = exact::solve(problem).unwrap_or_else(|| search::solve(problem, budget, seed));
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

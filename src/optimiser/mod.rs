//! Orienteering with time windows: which stops to visit, on which day, in which order. It knows numbers only.
//!
//! The highest score wins; among equal scores, the least travel and waiting.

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

#[cfg(test)]
mod tests;

//! Simulated annealing over steps of ruin and recreate, for problems too large to solve exactly.
//!
//! Several searches start hot, and as they cool the worst is dropped, one by one. Where all days are alike, the good
//! days that any of them has met are combined now and then.

use std::time::Instant;

use super::{
    Budget, Problem,
    pool::Pool,
    step::{Stepper, Tour},
};

/// The first and last temperature, in scores of an average visit.
const HOT: f64 = 0.6;
const COLD: f64 = 0.04;
/// A tour of up to so many visits settles quickly, so twice as many searches run, and cooler ones.
const SHORT_TOUR: usize = 18;
/// How much of the score that its time could earn a saving of travel is worth, on a short tour and on a long one.
const TRAVEL_WEIGHT: (f64, f64) = (0.4, 0.05);
const POPULATION: usize = 12;
const STEPS_A_ROUND: u64 = 32;
/// At which shares of the budget the pool is combined.
const COMBINE_AT: [f64; 6] = [0.3, 0.45, 0.6, 0.72, 0.83, 0.92];
/// A tour's days enter the pool if it has this share of the best score.
const WORTH_REMEMBERING: f64 = 0.97;

pub(super) fn solve(problem: &Problem, budget: Budget, seed: u64) -> Vec<Vec<usize>> {
    let began = Instant::now();
    if problem.days.is_empty() || problem.stops.is_empty() {
        return vec![Vec::new(); problem.days.len()];
    }
    let progress = |round: u64| match budget {
        Budget::Iterations(steps) => (round * STEPS_A_ROUND) as f64 / steps.max(1) as f64,
        Budget::Time(limit) => began.elapsed().as_secs_f64() / limit.as_secs_f64().max(1e-9),
    };
    let deadline = budget.deadline(1.0);
    let mut stepper = Stepper::new(problem, seed, deadline);
    let mut best = stepper.construct();
    let (searches, hot, travel_weight) = if best.visits() <= SHORT_TOUR {
        (2 * POPULATION, HOT / 2.0, TRAVEL_WEIGHT.0)
    } else {
        (POPULATION, HOT, TRAVEL_WEIGHT.1)
    };
    let span: f64 = problem.days.iter().map(|day| f64::from(day.closes - day.opens)).sum();
    let (unit, travel_price) = (
        best.score.max(1) as f64 / best.visits().max(1) as f64,
        travel_weight * best.score.max(1) as f64 / span.max(1.0),
    );
    let value = |tour: &Tour| tour.score as f64 - travel_price * tour.travel() as f64;
    let mut population = vec![best.clone()];
    population.extend((1..searches).take_while(|_| progress(0) < 0.1).map(|_| stepper.construct()));
    let mut pool =
        (problem.days.len() > 1 && problem.days.iter().all(|day| *day == problem.days[0])).then(Pool::default);
    let mut combinations = COMBINE_AT.into_iter().peekable();
    for (round, progress) in
        (0..).map(|round| (round as usize, progress(round))).take_while(|(_, progress)| *progress < 1.0)
    {
        let worst = |population: &[Tour]| {
            (0..population.len()).min_by(|a, b| value(&population[*a]).total_cmp(&value(&population[*b]))).unwrap_or(0)
        };
        if population.len() as f64 > (searches as f64 * (1.0 - progress)).ceil() {
            population.swap_remove(worst(&population));
        }
        if let Some(pool) = pool.as_mut().filter(|pool| {
            combinations.next_if(|at| *at <= progress).is_some() || (pool.is_full() && combinations.peek().is_some())
        }) && let Some(tour) = pool
            .combine(problem.days.len(), stepper.tasks(), best.score)
            .map(|days| stepper.follow(&days))
            .filter(|tour| tour.score > best.score)
        {
            let at = worst(&population);
            (best, population[at]) = (tour.clone(), tour);
        }
        let (temperature, turn) = (unit * hot * (COLD / hot).powf(progress), round % population.len());
        let tour = &mut population[turn];
        for _ in 0..STEPS_A_ROUND {
            if stepper.is_late {
                break;
            }
            let before = value(tour);
            stepper.step(tour);
            if (tour.score, -tour.travel()) > (best.score, -best.travel()) {
                best.clone_from(tour);
            }
            if let Some(pool) = pool
                .as_mut()
                .filter(|pool| tour.score as f64 >= best.score as f64 * WORTH_REMEMBERING && !pool.is_full())
            {
                stepper.remember(tour, pool);
            }
            if value(tour) - before < temperature * stepper.rng.f64().ln() {
                stepper.undo(tour);
            }
        }
    }
    best.routes.iter().map(|route| route.stops().collect()).collect()
}

use itertools::Itertools;
use proptest::{collection::vec, option, prelude::*};

use super::*;

/// Travel is asymmetric and breaks the triangle inequality, as real services' times do.
fn problems(stops: std::ops::Range<usize>) -> impl Strategy<Value = Problem> {
    let window = (0..150, 0..60).prop_map(|(from, length)| (from, from + length));
    let stop = (
        0..6usize,
        0..20i64,
        0..25,
        vec(window, 0..3),
        option::weighted(0.3, 0..3usize),
        option::weighted(0.2, 0..40usize),
    );
    let day = (0..6usize, option::of(0..6usize), 0..30, 100..200, option::weighted(0.3, 0..4usize));
    (vec(vec(0..30, 6), 6), vec(day, 1..3), vec(stop, stops)).prop_map(|(travel, days, stops)| {
        let count = stops.len();
        let stop =
            |(i, (place, score, duration, windows, task, after)): (usize, (_, _, _, _, _, Option<usize>))| Stop {
                place,
                score,
                duration,
                windows,
                task,
                after: after.map(|other| other % count).filter(|other| *other != i).into_iter().collect(),
            };
        Problem {
            travel,
            days: days
                .into_iter()
                .map(|(start, end, opens, closes, max_stops)| Day { start, end, opens, closes, max_stops })
                .collect(),
            stops: stops.into_iter().enumerate().map(stop).collect(),
        }
    })
}

fn is_feasible(problem: &Problem, days: &[Vec<usize>]) -> bool {
    let (task_of, _) = problem.tasks();
    let route_holds = |(day, route): (&Day, &Vec<usize>)| {
        problem.timetable(day, route).is_some()
            && day.max_stops.is_none_or(|most| route.len() <= most)
            && route.iter().tuple_combinations().all(|(first, later)| !problem.stops[*first].after.contains(later))
    };
    days.len() == problem.days.len()
        && days.iter().flatten().map(|stop| task_of[*stop]).all_unique()
        && problem.days.iter().zip(days).all(route_holds)
}

/// The score of a first day, and its end plus its travel.
fn worth(problem: &Problem, route: &[usize]) -> (i64, i32) {
    let (day, stops) = (&problem.days[0], route.iter().map(|stop| &problem.stops[*stop]));
    let (mut leaves, mut here, mut travel) = (day.opens, day.start, 0);
    for (stop, (arrival, start)) in stops.clone().zip(problem.timetable(day, route).unwrap()) {
        travel += arrival - leaves;
        (leaves, here) = (start + stop.duration, stop.place);
    }
    (stops.map(|stop| stop.score).sum(), leaves + travel + 2 * problem.to_end(here, day))
}

fn brute_force(problem: &Problem) -> i64 {
    let count = problem.stops.len();
    let orders = (0..=count).flat_map(|length| (0..count).permutations(length));
    let splits = orders.flat_map(|order| {
        (0..=order.len()).map(move |cut| {
            if problem.days.len() == 1 {
                vec![order.clone()]
            } else {
                vec![order[..cut].to_vec(), order[cut..].to_vec()]
            }
        })
    });
    splits
        .filter(|days| is_feasible(problem, days))
        .map(|days| days.iter().flatten().map(|stop| problem.stops[*stop].score).sum())
        .max()
        .unwrap()
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn small_problems_equal_brute_force(problem in problems(1..6)) {
        let solution = solve(&problem, Budget::Iterations(3000), 1);
        prop_assert!(is_feasible(&problem, &solution.days));
        prop_assert_eq!(solution.score, brute_force(&problem));
    }

    #[test]
    fn the_bound_rules_out_no_best_route(mut problem in problems(4..11), wider in 0..200) {
        problem.days.truncate(1);
        problem.days[0].closes += 2 * wider;
        for window in problem.stops.iter_mut().flat_map(|stop| &mut stop.windows) {
window.1 += wider;
}
        let [bounded, plain] = [0, usize::MAX].map(|fewest| exact::solve_bounded_from(fewest, &problem, Deadline::default()));
        prop_assert!(bounded.iter().all(|days| is_feasible(&problem, days)));
        prop_assert_eq!(bounded.map(|days| worth(&problem, &days[0])), plain.map(|days| worth(&problem, &days[0])));
    }

    #[test]
    fn searched_routes_are_feasible_and_reproducible(problem in problems(15..40)) {
        let days = search::solve(&problem, Budget::Iterations(200), 3);
        prop_assert!(is_feasible(&problem, &days));
        prop_assert_eq!(days, search::solve(&problem, Budget::Iterations(200), 3));
    }
}

#[test]
fn a_bad_problem_names_its_field() {
    let stop = Stop { place: 2, ..Stop::default() };
    let problem = Problem { travel: vec![vec![0]], days: vec![], stops: vec![stop] };
    assert_eq!(problem.check().unwrap_err(), "`stops[0].place` must be a place below 1");
}

#[test]
fn no_work_is_begun_past_the_deadline() {
    let stops = (0..4000).map(|_| Stop { score: 1, duration: 1, windows: vec![(0, 9000)], ..Stop::default() });
    let day = Day { start: 0, end: None, opens: 0, closes: 9000, max_stops: None };
    let mut problem = Problem { travel: vec![vec![0]], days: vec![day], stops: stops.collect() };
    let passed = Deadline(Some(Instant::now()));
    assert_eq!(step::Stepper::new(&problem, 0, passed).construct().visits(), 0);
    problem.stops.truncate(5);
    assert!(exact::solve(&problem, passed).is_none() && exact::solve(&problem, Deadline::default()).is_some());
}

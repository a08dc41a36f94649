//! Ruin and recreate under simulated annealing, for problems too large to solve exactly.
//!
//! A step takes out a few strings of visits that lie near each other, then offers the free time to all stops in a
//! noisy order of worth. Several searches start hot, and as they cool the better ones replace the worse.

use std::time::Instant;

use fastrand::Rng;

use super::{
    Budget, Problem,
    route::{Layout, Route},
};

fn p(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}
struct Tuning {
    hot: f64,
    cold: f64,
    travel: f64,
    removed: f64,
    blink: f64,
    tails: f64,
    noise: f64,
    population: f64,
    near: f64,
    seed_free: f64,
    pure: f64,
    wide: f64,
    pad: f64,
    cut: f64,
}

const ALL_DAY: (i32, i32) = (i32::MIN, i32::MAX);
const NOWHERE: u32 = u32::MAX;
const STEPS_A_ROUND: u64 = 32;

#[derive(Clone)]
struct Tour {
    routes: Vec<Route>,
    /// For each task, the day on which it is done.
    day_of: Vec<u32>,
    score: i64,
}

impl Tour {
    fn travel(&self) -> i64 {
        self.routes.iter().map(|route| i64::from(route.travel)).sum()
    }
}

struct Search<'a> {
    layout: Layout<'a>,
    task_of: Vec<usize>,
    /// For each stop, all stops, the nearest in space and time first.
    neighbours: Vec<Vec<u16>>,
    rng: Rng,
    t: Tuning,
    /// The days that this step has changed, and how they were before.
    touched: Vec<usize>,
    saved: Vec<Route>,
    /// For each day, the stretch of time around the gap that this step has made.
    focus: Vec<(i32, i32)>,
    removed: Vec<usize>,
    offers: Vec<(f32, usize)>,
    is_removed: Vec<bool>,
    mean_way: f32,
}

pub(super) fn solve(problem: &Problem, budget: Budget, seed: u64) -> Vec<Vec<usize>> {
    let began = Instant::now();
    let (task_of, tasks) = problem.tasks();
    let layout = Layout::new(problem);
    let routes: Vec<Route> = problem.days.iter().map(|day| Route::new(&layout, day)).collect();
    if routes.is_empty() || problem.stops.is_empty() {
        return vec![Vec::new(); routes.len()];
    }
    let empty = Tour { routes: routes.clone(), day_of: vec![NOWHERE; tasks], score: 0 };
    let t = Tuning {
        hot: p("HOT", 0.6),
        cold: p("COLD", 0.05),
        travel: p("TRAVEL", 0.3),
        removed: p("REMOVED", 8.0),
        blink: p("BLINK", 0.05),
        tails: p("TAILS", 0.05),
        noise: p("NOISE", 1.0),
        population: p("POP", 4.0),
        near: p("NEAR", 40.0),
        seed_free: p("FREE", 0.5),
        pure: p("PURE", 0.0),
        wide: p("WIDE", 0.1),
        pad: p("PAD", 1.0),
        cut: p("CUT", 0.0),
    };
    let mut search = Search {
        neighbours: vec![Vec::new(); task_of.len()],
        is_removed: vec![false; task_of.len()],
        layout,
        task_of,
        t,
        rng: Rng::with_seed(seed),
        touched: Vec::new(),
        focus: vec![ALL_DAY; routes.len()],
        saved: routes,
        removed: Vec::new(),
        offers: Vec::new(),
        mean_way: 1.0,
    };
    let mut best = search.construct(empty.clone());
    let visits = best.routes.iter().map(Route::len).sum::<usize>().max(1) as f64;
    let span: f64 = problem.days.iter().map(|day| f64::from(day.closes - day.opens)).sum();
    search.mean_way = (best.travel() as f64 / visits).max(1.0) as f32;
    let (unit, per_time) = (best.score.max(1) as f64 / visits, best.score.max(1) as f64 / span.max(1.0));
    let mut population: Vec<Tour> =
        (0..search.t.population as usize).map(|_| search.construct(empty.clone())).collect();
    let starters = population.len() as f64;
    for round in 0.. {
        let progress = match budget {
            Budget::Iterations(steps) => (round * STEPS_A_ROUND) as f64 / steps.max(1) as f64,
            Budget::Time(limit) => began.elapsed().as_secs_f64() / limit.as_secs_f64().max(1e-9),
        };
        if progress >= 1.0 {
            break;
        }
        let temperature = unit * search.t.hot * (search.t.cold / search.t.hot).powf(progress);
        let travel_price = per_time * search.t.travel;
        if population.len() as f64 > (starters * (1.0 - progress)).ceil() {
            let value = |tour: &Tour| tour.score as f64 - travel_price * tour.travel() as f64;
            population.sort_by(|a, b| value(b).total_cmp(&value(a)));
            population.pop();
        }
        let turn = round as usize % population.len();
        let tour = &mut population[turn];
        for _ in 0..STEPS_A_ROUND {
            search.step(tour, &mut best, temperature, travel_price);
        }
    }
    best.routes.iter().map(|route| route.stops().collect()).collect()
}

impl Search<'_> {
    fn construct(&mut self, mut tour: Tour) -> Tour {
        self.touched.clear();
        (0..tour.routes.len()).for_each(|day| self.touch(&tour, day));
        let anywhere = self.rng.usize(..self.task_of.len());
        self.recreate(&mut tour, anywhere, usize::MAX);
        tour
    }

    fn step(&mut self, tour: &mut Tour, best: &mut Tour, temperature: f64, travel_price: f64) {
        let (score, travel) = (tour.score, tour.travel());
        self.touched.clear();
        let centre = self.ruin(tour);
        let wide = self.rng.f64() < self.t.wide;
        if wide {
            self.focus.fill(ALL_DAY);
        }
        self.recreate(tour, centre, if wide { usize::MAX } else { self.t.near as usize });
        if (tour.score, -tour.travel()) > (best.score, -best.travel()) {
            best.clone_from(tour);
        }
        let gain = (tour.score - score) as f64 - travel_price * (tour.travel() - travel) as f64;
        if gain < temperature * self.rng.f64().ln() {
            for &day in &self.touched {
                tour.routes[day].stops().for_each(|stop| tour.day_of[self.task_of[stop]] = NOWHERE);
                std::mem::swap(&mut tour.routes[day], &mut self.saved[day]);
            }
            self.touched.iter().for_each(|&day| {
                tour.routes[day].stops().for_each(|stop| tour.day_of[self.task_of[stop]] = day as u32)
            });
            tour.score = score;
        }
    }

    fn touch(&mut self, tour: &Tour, day: usize) {
        if !self.touched.contains(&day) {
            self.touched.push(day);
            self.focus[day] = ALL_DAY;
            self.saved[day].clone_from(&tour.routes[day]);
        }
    }

    /// Sorted on first use, so that a short search on a large problem does not spend its time here.
    fn sort_neighbours(&mut self, stop: usize) {
        if self.neighbours[stop].is_empty() {
            let (layout, own) = (&self.layout, self.layout.stops[stop]);
            let distance = |other: &u16| {
                let other = layout.stops[usize::from(*other)];
                layout.way(own.place, other.place) + (other.opens - own.closes).max(own.opens - other.closes).max(0) / 4
            };
            self.neighbours[stop] = (0..layout.stops.len() as u16).collect();
            self.neighbours[stop].sort_by_cached_key(distance);
        }
    }

    /// Returns the stop around which it made room.
    fn ruin(&mut self, tour: &mut Tour) -> usize {
        let days = tour.routes.len();
        let route = &tour.routes[self.rng.usize(..days)];
        let visited = (route.len() > 0 && self.rng.f64() >= self.t.seed_free)
            .then(|| route.visits[self.rng.usize(1..=route.len())].stop as usize);
        let centre = visited.unwrap_or_else(|| self.rng.usize(..self.task_of.len()));
        self.sort_neighbours(centre);
        let strings = self.rng.usize(1..=days.min(3));
        let longest = ((self.t.removed * 2.0) as usize / (strings + 1)).max(2);
        let mut cuts = [0; 3];
        for i in 0..self.task_of.len() {
            let stop = usize::from(self.neighbours[centre][i]);
            let day = tour.day_of[self.task_of[stop]] as usize;
            if day == NOWHERE as usize || self.touched.contains(&day) {
                continue;
            }
            let Some(at) = tour.routes[day].stops().position(|other| other == stop) else { continue };
            self.touch(tour, day);
            let route = &mut tour.routes[day];
            let length = self.rng.usize(1..=longest.min(route.len()));
            let first = 1 + self.rng.usize((at + 1).saturating_sub(length)..=at.min(route.len() - length));
            let pad = self.t.pad as usize;
            self.focus[day] = (
                route.visits[first.saturating_sub(pad).max(1)].latest,
                route.visits[(first + length - 1 + pad).min(route.len())].leaves,
            );
            self.removed.extend(route.visits.drain(first..first + length).map(|visit| visit.stop as usize));
            // A second gap elsewhere lets time move from one part of the day to another.
            if route.len() > 0 && self.rng.f64() < self.t.pure {
                let at = self.rng.usize(1..=route.len());
                let end = (at + self.rng.usize(1..=3)).min(route.len() + 1);
                self.removed.extend(route.visits.drain(at..end).map(|visit| visit.stop as usize));
            }
            cuts[self.touched.len() - 1] = first.min(route.len() + 1);
            if self.touched.len() == strings {
                break;
            }
        }
        if self.touched.len() >= 2
            && self.rng.f64() < self.t.tails
            && self.layout.problem.stops.iter().all(|stop| stop.after.is_empty())
        {
            self.exchange_tails(tour, [self.touched[0], self.touched[1]], [cuts[0], cuts[1]]);
        }
        if self.touched.is_empty() {
            (0..days).for_each(|day| self.touch(tour, day));
        }
        for &day in &self.touched {
            tour.routes[day].repair(&self.layout, &mut self.removed);
        }
        for &stop in &self.removed {
            tour.day_of[self.task_of[stop]] = NOWHERE;
            tour.score -= self.layout.problem.stops[stop].score;
            self.is_removed[stop] = true;
        }
        centre
    }

    fn exchange_tails(&mut self, tour: &mut Tour, days: [usize; 2], cuts: [usize; 2]) {
        let [first, second] = [0, 1].map(|i| {
            let route = &mut tour.routes[days[i]];
            route.visits.drain(cuts[i]..=route.len()).collect::<Vec<_>>()
        });
        for (day, cut, tail) in [(days[0], cuts[0], second), (days[1], cuts[1], first)] {
            tail.iter().for_each(|visit| tour.day_of[self.task_of[visit.stop as usize]] = day as u32);
            tour.routes[day].visits.splice(cut..cut, tail);
            self.focus[day] = ALL_DAY;
        }
    }

    /// The cheapest day and position. A stop that was out before can only fit where this step has made room.
    fn cheapest(&mut self, tour: &Tour, stop: usize, blink: f64) -> Option<(i32, usize, usize)> {
        let (layout, rng) = (&self.layout, &mut self.rng);
        let stretch = |day: usize| if self.is_removed[stop] { ALL_DAY } else { self.focus[day] };
        let mut on = |day: usize| {
            tour.routes[day]
                .cheapest(layout, stop, stretch(day), || blink > 0.0 && rng.f64() < blink)
                .map(|(cost, after)| (cost, day, after))
        };
        if self.is_removed[stop] {
            (0..tour.routes.len()).filter_map(on).min()
        } else {
            self.touched.iter().filter_map(|day| on(*day)).min()
        }
    }

    fn recreate(&mut self, tour: &mut Tour, centre: usize, reach: usize) {
        self.sort_neighbours(centre);
        let mut offers = std::mem::take(&mut self.offers);
        let noise = (self.t.noise * 2.0) as f32 * self.rng.f32();
        let travel_weight = self.rng.f32();
        let near = self.task_of.len().min(reach);
        for i in 0..near + self.removed.len() {
            let stop = if i < near { usize::from(self.neighbours[centre][i]) } else { self.removed[i - near] };
            if tour.day_of[self.task_of[stop]] != NOWHERE || (i < near && self.is_removed[stop]) {
                continue;
            }
            let guess = (self.is_removed[stop] && self.t.cut > 0.0).then_some((self.mean_way as i32, 0, 0));
            if let Some((cost, ..)) = guess.or_else(|| self.cheapest(tour, stop, 0.0)) {
                let time = self.layout.stops[stop].duration as f32 + travel_weight * cost.max(0) as f32 + self.mean_way;
                let luck = 1.0 + noise * self.rng.f32();
                offers.push((self.layout.problem.stops[stop].score as f32 / time * luck * luck, stop));
            }
        }
        offers.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for (_, stop) in offers.drain(..) {
            if tour.day_of[self.task_of[stop]] == NOWHERE
                && let Some((_, day, after)) = self.cheapest(tour, stop, self.t.blink)
            {
                self.touch(tour, day);
                tour.routes[day].insert(&self.layout, stop, after);
                tour.day_of[self.task_of[stop]] = day as u32;
                tour.score += self.layout.problem.stops[stop].score;
            }
        }
        self.offers = offers;
        self.removed.drain(..).for_each(|stop| self.is_removed[stop] = false);
    }
}

//! One step of the search: take out a few strings of visits that lie near each other, then offer the free time to the
//! stops around, in a noisy order of worth.

use fastrand::Rng;

use super::{
    Deadline, Problem,
    pool::Pool,
    route::{Layout, Route},
};

/// About twice the visits that a step takes out. Short tours do better with less.
const MOST_RUIN: usize = 16;
/// How many of the nearest stops are offered the time.
const NEAR: usize = 40;
const NOISE: f32 = 1.2;
// The chances that a step takes out most of a day, opens a second gap, exchanges the ends of two days, or offers the
// time to all stops; and that an insertion overlooks a place.
const LONG_STRING: f64 = 0.03;
const SECOND_GAP: f64 = 0.3;
const EXCHANGE_TAILS: f64 = 0.1;
const OFFER_TO_ALL: f64 = 0.1;
const BLINK: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Tour {
    pub routes: Vec<Route>,
    /// For each task, the day on which it is done.
    day_of: Vec<Option<u16>>,
    pub score: i64,
}

impl Tour {
    pub fn travel(&self) -> i64 {
        self.routes.iter().map(|route| i64::from(route.travel)).sum()
    }

    pub fn visits(&self) -> usize {
        self.routes.iter().map(Route::len).sum()
    }
}

pub(super) struct Stepper<'a> {
    pub rng: Rng,
    deadline: Deadline,
    /// The deadline has passed, so a step leaves its tour as far as it has got.
    pub is_late: bool,
    placings: u32,
    layout: Layout<'a>,
    task_of: Vec<usize>,
    empty: Tour,
    /// For each stop, all stops, the nearest in space and time first.
    neighbours: Vec<Vec<u16>>,
    /// The days that the last step changed, and how they and the score were before.
    touched: Vec<usize>,
    saved: Vec<Route>,
    saved_score: i64,
    removed: Vec<usize>,
    is_removed: Vec<bool>,
    offers: Vec<(f32, usize)>,
    mean_way: f32,
}

impl<'a> Stepper<'a> {
    pub fn new(problem: &'a Problem, seed: u64, deadline: Deadline) -> Self {
        let ((task_of, tasks), layout) = (problem.tasks(), Layout::new(problem));
        let routes: Vec<Route> = problem.days.iter().map(|day| Route::new(&layout, day)).collect();
        Self {
            rng: Rng::with_seed(seed),
            deadline,
            is_late: false,
            placings: 0,
            empty: Tour { routes: routes.clone(), day_of: vec![None; tasks], score: 0 },
            neighbours: vec![Vec::new(); task_of.len()],
            is_removed: vec![false; task_of.len()],
            layout,
            task_of,
            touched: Vec::new(),
            saved: routes,
            saved_score: 0,
            removed: Vec::new(),
            offers: Vec::new(),
            mean_way: 1.0,
        }
    }

    pub fn tasks(&self) -> usize {
        self.empty.day_of.len()
    }

    fn score(&self, stop: usize) -> i64 {
        self.layout.problem.stops[stop].score
    }

    pub fn construct(&mut self) -> Tour {
        let (mut tour, anywhere) = (self.empty.clone(), self.rng.usize(..self.task_of.len()));
        self.touched = (0..tour.routes.len()).collect();
        self.recreate(&mut tour, anywhere, usize::MAX);
        self.mean_way = (tour.travel() as f32 / tour.visits().max(1) as f32).max(1.0);
        tour
    }

    /// The tour of days that are known to be feasible.
    pub fn follow(&self, days: &[Vec<usize>]) -> Tour {
        let mut tour = self.empty.clone();
        for (day, stops) in days.iter().enumerate() {
            tour.routes[day].follow(&self.layout, stops);
            for stop in tour.routes[day].stops() {
                tour.day_of[self.task_of[stop]] = Some(day as u16);
                tour.score += self.score(stop);
            }
        }
        tour
    }

    pub fn step(&mut self, tour: &mut Tour) {
        self.touched.clear();
        self.saved_score = tour.score;
        let centre = self.ruin(tour);
        let reach = if self.rng.f64() < OFFER_TO_ALL { usize::MAX } else { NEAR };
        self.recreate(tour, centre, reach);
    }

    pub fn undo(&mut self, tour: &mut Tour) {
        for &day in &self.touched {
            for stop in tour.routes[day].stops() {
                tour.day_of[self.task_of[stop]] = None;
            }
            std::mem::swap(&mut tour.routes[day], &mut self.saved[day]);
        }
        for &day in &self.touched {
            for stop in tour.routes[day].stops() {
                tour.day_of[self.task_of[stop]] = Some(day as u16);
            }
        }
        tour.score = self.saved_score;
    }

    pub fn remember(&self, tour: &Tour, pool: &mut Pool) {
        for day in self.touched.iter() {
            pool.add(tour.routes[*day].stops(), &self.task_of, |stop| self.score(stop));
        }
    }

    /// Looks at the clock only now and then, since that costs more than placing a stop in a small problem.
    fn runs_late(&mut self) -> bool {
        self.placings = self.placings.wrapping_add(1);
        self.is_late |= self.placings.is_multiple_of(256) && self.deadline.has_passed();
        self.is_late
    }

    fn touch(&mut self, tour: &Tour, day: usize) {
        if !self.touched.contains(&day) {
            self.touched.push(day);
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
        let visited =
            (route.len() > 0 && self.rng.bool()).then(|| route.visits[self.rng.usize(1..=route.len())].stop as usize);
        let centre = visited.unwrap_or_else(|| self.rng.usize(..self.task_of.len()));
        self.sort_neighbours(centre);
        let strings = self.rng.usize(1..=days.min(3));
        let longest = if self.rng.f64() < LONG_STRING {
            usize::MAX
        } else {
            (tour.visits() * 2 / 3).clamp(8, MOST_RUIN) / (strings + 1)
        };
        let mut cuts = [0; 3];
        for i in 0..self.task_of.len() {
            let stop = usize::from(self.neighbours[centre][i]);
            let Some(day) = tour.day_of[self.task_of[stop]].map(usize::from) else { continue };
            if self.touched.contains(&day) {
                continue;
            }
            let Some(at) = tour.routes[day].stops().position(|other| other == stop) else { continue };
            self.touch(tour, day);
            cuts[self.touched.len() - 1] = self.take_string(&mut tour.routes[day], at, longest);
            if self.touched.len() == strings {
                break;
            }
        }
        if self.touched.len() >= 2 && self.rng.f64() < EXCHANGE_TAILS && !self.layout.has_precedence {
            self.exchange_tails(tour, [self.touched[0], self.touched[1]], [cuts[0], cuts[1]]);
        }
        if self.touched.is_empty() {
            for day in 0..days {
                self.touch(tour, day);
            }
        }
        for &day in &self.touched {
            tour.routes[day].repair(&self.layout, &mut self.removed);
        }
        for &stop in &self.removed {
            tour.day_of[self.task_of[stop]] = None;
            tour.score -= self.score(stop);
            self.is_removed[stop] = true;
        }
        centre
    }

    /// Takes out visits around the one at `at`, and returns where the gap is.
    fn take_string(&mut self, route: &mut Route, at: usize, longest: usize) -> usize {
        let length = self.rng.usize(1..=longest.min(route.len()));
        let first = 1 + self.rng.usize((at + 1).saturating_sub(length)..=at.min(route.len() - length));
        self.removed.extend(route.visits.drain(first..first + length).map(|visit| visit.stop as usize));
        // A second gap elsewhere lets time move from one part of the day to another.
        if route.len() > 0 && self.rng.f64() < SECOND_GAP {
            let from = self.rng.usize(1..=route.len());
            let end = (from + self.rng.usize(1..=3)).min(route.len() + 1);
            self.removed.extend(route.visits.drain(from..end).map(|visit| visit.stop as usize));
        }
        first.min(route.len() + 1)
    }

    fn exchange_tails(&self, tour: &mut Tour, days: [usize; 2], cuts: [usize; 2]) {
        let [first, second] = [0, 1].map(|i| {
            let route = &mut tour.routes[days[i]];
            route.visits.drain(cuts[i]..=route.len()).collect::<Vec<_>>()
        });
        for (day, cut, tail) in [(days[0], cuts[0], second), (days[1], cuts[1], first)] {
            for visit in tail.iter() {
                tour.day_of[self.task_of[visit.stop as usize]] = Some(day as u16);
            }
            tour.routes[day].visits.splice(cut..cut, tail);
        }
    }

    /// The cheapest day and position. A stop that was out before can only fit where this step has made room.
    fn cheapest(&mut self, tour: &Tour, stop: usize, blink: f64) -> Option<(i32, usize, usize)> {
        let (layout, rng) = (&self.layout, &mut self.rng);
        let on = |day: usize| {
            tour.routes[day]
                .cheapest(layout, stop, || blink > 0.0 && rng.f64() < blink)
                .map(|(cost, after)| (cost, day, after))
        };
        if self.is_removed[stop] {
            (0..tour.routes.len()).filter_map(on).min()
        } else {
            self.touched.iter().copied().filter_map(on).min()
        }
    }

    fn recreate(&mut self, tour: &mut Tour, centre: usize, reach: usize) {
        self.sort_neighbours(centre);
        let mut offers = std::mem::take(&mut self.offers);
        let (noise, travel_weight, near) = (NOISE * self.rng.f32(), self.rng.f32(), self.task_of.len().min(reach));
        // Half of the time the room goes first to the stop that it was made for.
        let favoured = (self.rng.bool() && !self.is_removed[centre]).then_some(centre);
        for i in 0..near + self.removed.len() {
            let stop = if i < near { usize::from(self.neighbours[centre][i]) } else { self.removed[i - near] };
            if tour.day_of[self.task_of[stop]].is_some() || (i < near && self.is_removed[stop]) {
                continue;
            }
            if self.runs_late() {
                break;
            }
            let detour = if self.is_removed[stop] {
                Some(self.mean_way)
            } else {
                self.cheapest(tour, stop, 0.0).map(|(cost, ..)| cost.max(0) as f32)
            };
            if let Some(detour) = detour {
                let time = self.layout.stops[stop].duration as f32 + travel_weight * detour + self.mean_way;
                let luck = if favoured == Some(stop) { 100.0 } else { 1.0 + noise * self.rng.f32() };
                offers.push((self.score(stop) as f32 / time * luck * luck, stop));
            }
        }
        offers.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        for (_, stop) in offers.drain(..) {
            if self.runs_late() {
                break;
            }
            if tour.day_of[self.task_of[stop]].is_none()
                && let Some((_, day, after)) = self.cheapest(tour, stop, BLINK)
            {
                self.touch(tour, day);
                tour.routes[day].insert(&self.layout, stop, after);
                tour.day_of[self.task_of[stop]] = Some(day as u16);
                tour.score += self.score(stop);
            }
        }
        self.offers = offers;
        for stop in self.removed.drain(..) {
            self.is_removed[stop] = false;
        }
    }
}

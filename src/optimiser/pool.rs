//! Remembers the good days that the search has met, and looks for the best of them that share no task.
//!
//! This is set packing. Subgradient steps put a price on each task; a route's score less its prices then bounds what
//! it can add, which leaves a short branch and bound.

use std::collections::HashSet;

const MOST_ROUTES: usize = 20_000;
const PRICING_STEPS: usize = 60;
const MOST_BRANCHES: usize = 400_000;

struct Known {
    stops: Box<[u16]>,
    tasks: Box<[u16]>,
    score: f32,
}

#[derive(Default)]
pub(super) struct Pool {
    routes: Vec<Known>,
    seen: HashSet<u64>,
    prices: Vec<f32>,
}

struct Packing<'a> {
    /// Each with its score less its prices, the best first.
    routes: Vec<(f32, &'a Known)>,
    days: usize,
    all_prices: f32,
    used: Vec<bool>,
    chosen: Vec<&'a Known>,
    best: (f32, Vec<&'a Known>),
    branches: usize,
}

impl Pool {
    pub fn add(
        &mut self,
        stops: impl Iterator<Item = usize> + Clone,
        task_of: &[usize],
        score_of: impl Fn(usize) -> i64,
    ) {
        let mix = |stop: usize| {
            (stop as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        if self.seen.insert(stops.clone().map(mix).fold(0, |all, one| all ^ one)) {
            let (tasks, score) = (
                stops.clone().map(|stop| task_of[stop] as u16).collect(),
                stops.clone().map(score_of).sum::<i64>() as f32,
            );
            self.routes.push(Known { stops: stops.map(|stop| stop as u16).collect(), tasks, score });
        }
    }

    pub fn is_full(&self) -> bool {
        self.routes.len() >= MOST_ROUTES
    }

    fn net(&self, route: &Known) -> f32 {
        route.score - route.tasks.iter().map(|task| self.prices[usize::from(*task)]).sum::<f32>()
    }

    /// Keeps the routes that are worth most at the present prices.
    fn keep(&mut self, most: usize) {
        let mut routes: Vec<(f32, Known)> =
            std::mem::take(&mut self.routes).into_iter().map(|route| (self.net(&route), route)).collect();
        routes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        self.routes = routes.into_iter().map(|(_, route)| route).take(most).collect();
    }

    fn set_prices(&mut self, days: usize, to_beat: f32) {
        let (mut rate, mut direction) = (1.0, vec![0.0; self.prices.len()]);
        for step in 0..PRICING_STEPS {
            // Most steps look only at the routes that were good a few steps ago.
            if step % 15 == 0 {
                self.keep(MOST_ROUTES);
            }
            let nets = self.routes.iter().take(1500).map(|route| (self.net(route), route));
            let mut top: Vec<_> = nets.collect();
            let count = days.min(top.len());
            top.select_nth_unstable_by(count - 1, |a, b| b.0.total_cmp(&a.0));
            let bound = self.prices.iter().sum::<f32>() + top[..count].iter().map(|(net, _)| net).sum::<f32>();
            for excess in direction.iter_mut() {
                *excess = 0.7 * *excess - 0.3;
            }
            top[..count]
                .iter()
                .flat_map(|(_, route)| &route.tasks)
                .for_each(|task| direction[usize::from(*task)] += 0.3);
            let length: f32 = direction
                .iter()
                .zip(&self.prices)
                .filter(|(excess, price)| **excess > 0.0 || **price > 0.0)
                .map(|(excess, _)| excess * excess)
                .sum();
            let stride = rate * (bound - to_beat).max(to_beat * 0.002) / length.max(1.0);
            self.prices
                .iter_mut()
                .zip(&direction)
                .for_each(|(price, excess)| *price = (*price + stride * excess).max(0.0));
            rate *= 0.96;
        }
    }

    /// Routes for days that are all alike, if some together score more than `to_beat`.
    pub fn combine(&mut self, days: usize, tasks: usize, to_beat: i64) -> Option<Vec<Vec<usize>>> {
        self.routes.first()?;
        self.prices.resize(tasks, 0.0);
        self.set_prices(days, to_beat as f32);
        self.keep(MOST_ROUTES / 4);
        let routes = self.routes.iter().map(|route| (self.net(route), route)).collect();
        let best = (to_beat as f32 + 0.5, Vec::new());
        let mut packing = Packing {
            routes,
            days,
            all_prices: self.prices.iter().sum(),
            used: vec![false; tasks],
            chosen: Vec::new(),
            best,
            branches: 0,
        };
        packing.extend(&(0..self.routes.len()).collect::<Vec<_>>(), 0.0);
        let stops = |route: &&Known| route.stops.iter().map(|stop| usize::from(*stop)).collect();
        (!packing.best.1.is_empty()).then(|| packing.best.1.iter().map(stops).collect())
    }
}

impl Packing<'_> {
    /// `open` are the routes that go with those chosen so far.
    fn extend(&mut self, open: &[usize], net_so_far: f32) {
        let left = (self.days - self.chosen.len()) as f32;
        for (at, index) in open.iter().enumerate() {
            let (net, route) = self.routes[*index];
            if self.all_prices + net_so_far + net * left < self.best.0 || self.branches > MOST_BRANCHES {
                break;
            }
            self.chosen.push(route);
            let score = self.chosen.iter().map(|route| route.score).sum();
            if score > self.best.0 {
                self.best = (score, self.chosen.clone());
            }
            if left > 1.0 {
                for task in route.tasks.iter() {
                    self.used[usize::from(*task)] = true;
                }
                let least = self.best.0 - self.all_prices - net_so_far - net * (left - 1.0);
                let rest = &open[at + 1..][..open[at + 1..].partition_point(|other| self.routes[*other].0 >= least)];
                self.branches += rest.len();
                let apart =
                    |other: &usize| !self.routes[*other].1.tasks.iter().any(|task| self.used[usize::from(*task)]);
                let rest: Vec<usize> = rest.iter().copied().filter(apart).collect();
                for task in route.tasks.iter() {
                    self.used[usize::from(*task)] = false;
                }
                self.extend(&rest, net_so_far + net);
            }
            self.chosen.pop();
        }
    }
}

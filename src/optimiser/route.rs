//! One day's route, with the times that let an insertion be judged in constant time.

use super::{Day, Problem};

/// The problem, laid out for the inner loop. One extra place, at no distance from any other, ends an open day.
pub(super) struct Layout<'a> {
    pub problem: &'a Problem,
    places: usize,
    from: Vec<i32>,
    to: Vec<i32>,
    pub stops: Vec<Brief>,
    pub has_precedence: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Brief {
    pub place: usize,
    pub duration: i32,
    pub opens: i32,
    pub closes: i32,
    one_window: bool,
}

impl<'a> Layout<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let places = problem.travel.len() + 1;
        let way = |a: usize, b: usize| problem.travel.get(a).and_then(|row| row.get(b)).copied().unwrap_or(0);
        let brief = |stop: &super::Stop| Brief {
            place: stop.place,
            duration: stop.duration,
            opens: stop.windows.iter().map(|window| window.0).min().unwrap_or(0),
            closes: stop.windows.iter().map(|window| window.1).max().unwrap_or(-1),
            one_window: stop.windows.len() == 1,
        };
        Self {
            problem,
            places,
            from: (0..places * places).map(|i| way(i / places, i % places)).collect(),
            to: (0..places * places).map(|i| way(i % places, i / places)).collect(),
            stops: problem.stops.iter().map(brief).collect(),
            has_precedence: problem.stops.iter().any(|stop| !stop.after.is_empty()),
        }
    }

    pub fn way(&self, from: usize, to: usize) -> i32 {
        self.from[from * self.places + to]
    }

    fn start(&self, stop: usize, arrival: i32) -> Option<i32> {
        let brief = &self.stops[stop];
        if brief.one_window {
            (arrival <= brief.closes).then_some(arrival.max(brief.opens))
        } else {
            self.problem.stops[stop].start(arrival)
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    pub stop: u32,
    place: u32,
    /// The earliest time of leaving.
    leaves: i32,
    /// The latest arrival that keeps the rest of the day feasible.
    latest: i32,
    /// The travel to the next visit.
    onward: i32,
}

/// The first and last visit are the day's start and end.
#[derive(Default)]
pub(super) struct Route {
    pub visits: Vec<Visit>,
    pub travel: i32,
    room: usize,
}

impl Clone for Route {
    fn clone(&self) -> Self {
        Self { visits: self.visits.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.visits.clone_from(&other.visits);
        (self.travel, self.room) = (other.travel, other.room);
    }
}

impl Route {
    pub fn new(layout: &Layout<'_>, day: &Day) -> Self {
        let start = Visit { place: day.start as u32, leaves: day.opens, ..Visit::default() };
        let end = Visit {
            place: day.end.unwrap_or(layout.places - 1) as u32,
            latest: day.closes,
            leaves: i32::MAX,
            ..Visit::default()
        };
        let mut route = Self { visits: vec![start, end], travel: 0, room: day.max_stops.unwrap_or(usize::MAX) };
        route.repair(layout, &mut Vec::new());
        route
    }

    /// Fills an empty route with stops that are known to fit.
    pub fn follow(&mut self, layout: &Layout<'_>, stops: &[usize]) {
        let visit =
            |stop: &usize| Visit { stop: *stop as u32, place: layout.stops[*stop].place as u32, ..Visit::default() };
        self.visits.splice(1..1, stops.iter().map(visit));
        self.repair(layout, &mut Vec::new());
    }

    pub fn len(&self) -> usize {
        self.visits.len() - 2
    }

    pub fn stops(&self) -> impl Iterator<Item = usize> + Clone {
        self.visits[1..=self.len()].iter().map(|visit| visit.stop as usize)
    }

    /// Works the times out afresh after visits were taken out or exchanged, and drops those that no longer fit.
    pub fn repair(&mut self, layout: &Layout<'_>, dropped: &mut Vec<usize>) {
        let mut at = 1;
        while at < self.visits.len() {
            let (before, visit) = (self.visits[at - 1], self.visits[at]);
            let way = layout.way(before.place as usize, visit.place as usize);
            self.visits[at - 1].onward = way;
            if at == self.visits.len() - 1 {
                if before.leaves + way <= visit.latest || at == 1 {
                    break;
                }
                at -= 1;
            } else if let Some(start) = layout.start(visit.stop as usize, before.leaves + way)
                && at <= self.room
            {
                self.visits[at].leaves = start + layout.stops[visit.stop as usize].duration;
                at += 1;
                continue;
            }
            dropped.push(self.visits.remove(at).stop as usize);
        }
        self.travel = self.visits.iter().map(|visit| visit.onward).sum();
        (1..=self.len()).rev().for_each(|at| self.visits[at].latest = self.latest(layout, at));
    }

    fn latest(&self, layout: &Layout<'_>, at: usize) -> i32 {
        let (visit, brief) = (&self.visits[at], &layout.stops[self.visits[at].stop as usize]);
        let bound = self.visits[at + 1].latest - visit.onward - brief.duration;
        if brief.one_window {
            return bound.min(brief.closes);
        }
        layout.problem.stops[visit.stop as usize]
            .latest_start(bound)
            .expect("a feasible route has a start at each stop")
    }

    /// The cheapest place for a stop: the added travel, and the visit to insert it after.
    /// `blink` skips a place.
    #[inline]
    pub fn cheapest(&self, layout: &Layout<'_>, stop: usize, mut blink: impl FnMut() -> bool) -> Option<(i32, usize)> {
        let brief = layout.stops[stop];
        let (from, until) = (brief.opens + brief.duration, brief.closes);
        if self.len() >= self.room {
            return None;
        }
        let row = brief.place * layout.places..(brief.place + 1) * layout.places;
        let (to_stop, from_stop) = (&layout.to[row.clone()], &layout.from[row]);
        let mut first = self.visits[1..].partition_point(|next| next.latest < from);
        let mut last = self.len();
        if layout.has_precedence {
            let stops = &layout.problem.stops;
            for (i, other) in self.stops().enumerate() {
                first = if stops[stop].after.contains(&other) { first.max(i + 1) } else { first };
                last = if stops[other].after.contains(&stop) { last.min(i) } else { last };
            }
        }
        let mut best: Option<(i32, usize)> = None;
        for (offset, pair) in self.visits.get(first..last + 2)?.windows(2).enumerate() {
            let (before, next) = (&pair[0], &pair[1]);
            if before.leaves > until {
                break;
            }
            let (there, onward) = (to_stop[before.place as usize], from_stop[next.place as usize]);
            let arrival = before.leaves + there;
            let rest = brief.duration + onward;
            if (arrival > brief.closes) | (arrival.max(brief.opens) + rest > next.latest) {
                continue;
            }
            let cost = there + onward - before.onward;
            let fits =
                || brief.one_window || layout.start(stop, arrival).is_some_and(|start| start + rest <= next.latest);
            if best.is_none_or(|(least, _)| cost < least) && fits() && !blink() {
                best = Some((cost, first + offset));
            }
        }
        best
    }

    /// Inserts at a place that `cheapest` gave.
    pub fn insert(&mut self, layout: &Layout<'_>, stop: usize, after: usize) {
        let (place, before, next) = (layout.stops[stop].place, self.visits[after], self.visits[after + 1]);
        let (there, onward) = (layout.way(before.place as usize, place), layout.way(place, next.place as usize));
        self.travel += there + onward - before.onward;
        self.visits[after].onward = there;
        self.visits.insert(
            after + 1,
            Visit { stop: stop as u32, place: place as u32, leaves: i32::MIN, latest: i32::MIN, onward },
        );
        for at in after + 1..=self.len() {
            let (before, stop) = (self.visits[at - 1], self.visits[at].stop as usize);
            let leaves = layout.start(stop, before.leaves + before.onward).expect("a checked insertion")
                + layout.stops[stop].duration;
            if std::mem::replace(&mut self.visits[at].leaves, leaves) == leaves {
                break;
            }
        }
        for at in (1..=after + 1).rev() {
            let latest = self.latest(layout, at);
            if std::mem::replace(&mut self.visits[at].latest, latest) == latest {
                break;
            }
        }
    }
}

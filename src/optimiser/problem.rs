//! The problem, as `lotse solve` reads it.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Problem {
    /// `travel[from][to]`, between places.
    pub travel: Vec<Vec<i32>>,
    pub days: Vec<Day>,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Day {
    pub start: usize,
    /// The place to reach by `closes`. Without one, the last visit ends by then.
    pub end: Option<usize>,
    pub opens: i32,
    pub closes: i32,
    pub max_stops: Option<usize>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    pub place: usize,
    pub score: i64,
    pub duration: i32,
    /// Each bounds the start of the visit, with both ends included.
    pub windows: Vec<(i32, i32)>,
    /// Stops with the same number are alternatives: at most one is visited.
    pub task: Option<usize>,
    /// Stops that come before this one, if they are visited on the same day.
    #[serde(default)]
    pub after: Vec<usize>,
}

/// Keeps every sum of a few times inside an `i32`.
const LARGEST_TIME: i32 = 400_000_000;
const MOST_STOPS: usize = 5000;
const MOST_DAYS: usize = 366;

impl Stop {
    /// The earliest start for an arrival.
    pub fn start(&self, arrival: i32) -> Option<i32> {
        self.windows.iter().filter(|window| arrival <= window.1).map(|window| arrival.max(window.0)).min()
    }

    /// The latest start that is not after `bound`.
    pub(super) fn latest_start(&self, bound: i32) -> Option<i32> {
        self.windows.iter().filter(|window| window.0 <= bound).map(|window| bound.min(window.1)).max()
    }
}

impl Problem {
    /// The error names the field.
    pub fn check(&self) -> Result<(), String> {
        let places = self.travel.len();
        let is_time = |time: &i32| (0..=LARGEST_TIME).contains(time);
        let need =
            |holds: bool, field: String, rule: &str| if holds { Ok(()) } else { Err(format!("`{field}` {rule}")) };
        let (place_rule, time_rule) =
            (format!("must be a place below {places}"), format!("must be 0 to {LARGEST_TIME}"));
        need(places > 0 || self.days.is_empty(), "travel".into(), "needs a row for each place")?;
        need(self.stops.len() <= MOST_STOPS, "stops".into(), &format!("may have at most {MOST_STOPS} entries"))?;
        need(self.days.len() <= MOST_DAYS, "days".into(), &format!("may have at most {MOST_DAYS} entries"))?;
        for (i, row) in self.travel.iter().enumerate() {
            need(row.len() == places, format!("travel[{i}]"), "must have one entry for each place")?;
            need(row.iter().all(is_time), format!("travel[{i}]"), &time_rule)?;
        }
        for (i, day) in self.days.iter().enumerate() {
            need(day.start < places, format!("days[{i}].start"), &place_rule)?;
            need(day.end.is_none_or(|end| end < places), format!("days[{i}].end"), &place_rule)?;
            need(is_time(&day.opens), format!("days[{i}].opens"), &time_rule)?;
            need(
                is_time(&day.closes) && day.closes >= day.opens,
                format!("days[{i}].closes"),
                &format!("must not be before `opens`, nor above {LARGEST_TIME}"),
            )?;
            let way = self.to_end(day.start, day);
            need(
                day.opens + way <= day.closes,
                format!("days[{i}].closes"),
                &format!("must be at least {} to reach `end`", day.opens + way),
            )?;
        }
        for (i, stop) in self.stops.iter().enumerate() {
            need(stop.place < places, format!("stops[{i}].place"), &place_rule)?;
            need((0..=1 << 40).contains(&stop.score), format!("stops[{i}].score"), "must be 0 to 2^40")?;
            need(is_time(&stop.duration), format!("stops[{i}].duration"), &time_rule)?;
            let ordered = stop.windows.iter().all(|(from, to)| {
                from <= to && from.unsigned_abs() <= LARGEST_TIME.cast_unsigned() && *to <= LARGEST_TIME
            });
            need(
                ordered,
                format!("stops[{i}].windows"),
                &format!("must be [earliest, latest] pairs, in that order, up to {LARGEST_TIME}"),
            )?;
            need(
                stop.after.iter().all(|other| *other < self.stops.len()),
                format!("stops[{i}].after"),
                "must list indexes of stops",
            )?;
        }
        Ok(())
    }

    pub(super) fn to_end(&self, from: usize, day: &Day) -> i32 {
        day.end.map_or(0, |end| self.travel[from][end])
    }

    /// For each stop, a dense number that it shares with its alternatives; and how many such numbers there are.
    pub(super) fn tasks(&self) -> (Vec<usize>, usize) {
        let mut numbers = std::collections::HashMap::new();
        let number = |(i, stop): (usize, &Stop)| {
            let next = numbers.len();
            *numbers.entry(stop.task.ok_or(i)).or_insert(next)
        };
        let tasks = self.stops.iter().enumerate().map(number).collect();
        (tasks, numbers.len())
    }

    /// The arrival and start at each stop of a route, or nothing if it breaks a window or the day's end.
    pub fn timetable(&self, day: &Day, route: &[usize]) -> Option<Vec<(i32, i32)>> {
        let (mut clock, mut here, mut times) = (day.opens, day.start, Vec::new());
        for stop in route.iter().map(|stop| &self.stops[*stop]) {
            let arrival = clock + self.travel[here][stop.place];
            let start = stop.start(arrival)?;
            times.push((arrival, start));
            (clock, here) = (start + stop.duration, stop.place);
        }
        (clock + self.to_end(here, day) <= day.closes).then_some(times)
    }
}

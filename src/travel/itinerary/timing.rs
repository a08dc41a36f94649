//! Puts one day's sights in order and gives them times, with the optimiser.

use chrono::{Datelike, NaiveDate, NaiveTime, Offset, TimeZone};
use itertools::Itertools;

use super::{Pace, PlannedDay, PlannedStop, Wishes};
use crate::{
    optimiser::{self, Budget, Day, Problem, Stop},
    travel::{
        Leg, Mode,
        guide::{Guide, Interest, Season, Sight, Trait},
        hours::Daily,
    },
};

pub(super) const LUNCH_MINUTES: u32 = 60;
pub(super) const LUNCH_STARTS: (i32, i32) = (11 * 60 + 30, 14 * 60);
/// When a sight with unknown hours is most likely open.
pub(super) const SAFE_HOURS: (u32, u32) = (10 * 60, 17 * 60);
pub(super) const MIDDAY_HEAT: (u32, u32) = (12 * 60, 15 * 60 + 30);

pub(super) struct Timing<'a> {
    guide: &'a Guide,
    wishes: &'a Wishes,
    season: &'a Season,
    sunset: u32,
}

/// Sunset on the 15th of the month, in local minutes.
fn sunset(guide: &Guide, month: u32) -> u32 {
    let day = NaiveDate::from_ymd_opt(2027, month, 15).unwrap_or_default();
    let declination = -23.44f64.to_radians() * (std::f64::consts::TAU * f64::from(day.ordinal() + 10) / 365.0).cos();
    let half_day =
        (-guide.centre.lat.to_radians().tan() * declination.tan()).clamp(-1.0, 1.0).acos().to_degrees() * 4.0;
    let offset =
        f64::from(guide.timezone.offset_from_utc_datetime(&day.and_time(NaiveTime::MIN)).fix().local_minus_utc())
            / 60.0;
    // In a polar night, the twilight has to do.
    ((720.0 - guide.centre.lon * 4.0 + offset + half_day) as u32).clamp(15 * 60, 1440) / 5 * 5
}

/// Rounded up to five minutes, which is all that an estimate can promise.
pub(super) fn leg(from: &Sight, to: &Sight) -> Leg {
    let leg = Leg::estimate(from.at, to.at, Mode::Walk);
    Leg { minutes: leg.minutes.div_ceil(5).max(1) * 5, ..leg }
}

impl<'a> Timing<'a> {
    pub fn new(guide: &'a Guide, wishes: &'a Wishes, season: &'a Season) -> Self {
        Self { guide, wishes, season, sunset: sunset(guide, wishes.month) }
    }

    fn starts(&self, sight: &Sight, day: usize) -> Vec<(i32, i32)> {
        if self.wishes.weekday(day).is_some_and(|weekday| sight.closed.contains(&weekday)) {
            return Vec::new();
        }
        let open = sight.hours.clone().unwrap_or_else(|| Daily::between(SAFE_HOURS.0, SAFE_HOURS.1));
        let hot = self.season.traits.contains(&Trait::Heat) && !sight.indoor;
        let winter = self.season.traits.contains(&Trait::Cold);
        let pleasant = match (sight.evening, sight.indoor) {
            (_, indoor) if winter => Daily::between(0, self.sunset.clamp(if indoor { 17 * 60 } else { 0 }, 19 * 60)),
            // A view wants the last of the light.
            (true, false) if sight.interests.first() == Some(&Interest::Views) => {
                Daily::between((16 * 60).min(self.sunset - 90), (self.sunset + 60).min(22 * 60))
            }
            (true, _) => Daily::between(16 * 60, 22 * 60),
            (_, true) => Daily::between(0, 20 * 60),
            _ if hot => Daily(vec![(0, MIDDAY_HEAT.0), (MIDDAY_HEAT.1, self.sunset.min(20 * 60))]),
            _ => Daily::between(0, self.sunset.min(19 * 60 + 30)),
        };
        match open.intersect(&pleasant).starts(sight.minutes) {
            // A sight for the evening that closes early is seen by day.
            none if none.is_empty() && sight.evening && !hot => open.starts(sight.minutes),
            starts => starts,
        }
    }

    /// The day with all of these sights and a lunch break, if there is one.
    pub fn day(&self, day: usize, sights: &[&Sight]) -> Option<PlannedDay> {
        let date = self.wishes.date(day);
        if sights.is_empty() {
            return Some(PlannedDay { date, ..PlannedDay::default() });
        }
        // The same sights give the same day, in whichever order they come.
        let sights = &sights.iter().copied().sorted_by_key(|sight| &sight.name.en).collect_vec()[..];
        let count = sights.len();
        let early = self.season.traits.iter().any(|kind| matches!(kind, Trait::Peak | Trait::Heat));
        let opens =
            if early { 8 * 60 } else { 9 * 60 } + if self.wishes.pace_on(day) == Pace::Relaxed { 60 } else { 0 };
        // The last place stands for wherever the traveller sleeps. Lunch can be had at any of the sights.
        let way = |a: usize, b: usize| {
            if a == b || a == count || b == count { 0 } else { leg(sights[a], sights[b]).minutes.cast_signed() }
        };
        let visit = |(place, sight): (usize, &&Sight)| Stop {
            place,
            score: 1,
            duration: sight.minutes.cast_signed(),
            windows: self.starts(sight, day),
            ..Stop::default()
        };
        let lunch = |place| Stop {
            place,
            score: 1,
            duration: LUNCH_MINUTES.cast_signed(),
            windows: vec![LUNCH_STARTS],
            task: Some(0),
            after: Vec::new(),
        };
        let problem = Problem {
            travel: (0..=count).map(|a| (0..=count).map(|b| way(a, b)).collect()).collect(),
            days: vec![Day { start: count, end: None, opens, closes: 22 * 60, max_stops: None }],
            stops: sights.iter().enumerate().map(visit).chain((0..count).map(lunch)).collect(),
        };
        let route =
            optimiser::solve(&problem, Budget::Iterations(0), 0).days.pop().filter(|route| route.len() == count + 1)?;
        let times = problem.timetable(&problem.days[0], &route)?;
        let mut planned = PlannedDay { date, ..PlannedDay::default() };
        let mut previous = None;
        for (stop, (_, start)) in route.into_iter().zip(times) {
            let start = start.cast_unsigned();
            let Some(sight) = sights.get(stop).copied() else {
                planned.lunch = Some((start, start + LUNCH_MINUTES));
                continue;
            };
            planned.stops.push(PlannedStop {
                name: sight.name.clone(),
                why: sight.why.clone(),
                at: sight.at,
                start,
                end: start + sight.minutes,
                leg: previous.replace(sight).map(|from| leg(from, sight)),
                major: sight.major,
                book: sight.book,
                hours_known: sight.hours.is_some(),
                closed: sight.closed.clone(),
                source: sight.source.clone().unwrap_or_else(|| self.guide.source.clone()),
            });
        }
        let minutes_in =
            |district: &&String| sights.iter().filter(|s| s.district == **district).map(|s| s.minutes).sum::<u32>();
        let visited = planned.stops.iter().filter_map(|stop| sights.iter().find(|sight| sight.name == stop.name));
        let districts = visited.map(|sight| &sight.district).unique().collect_vec();
        let main = districts
            .iter()
            .copied()
            .sorted_by_key(|district| std::cmp::Reverse(minutes_in(district)))
            .take(3)
            .collect_vec();
        planned.districts = districts
            .iter()
            .filter(|key| main.contains(key))
            .filter_map(|key| self.guide.districts.get(*key).cloned())
            .collect();
        Some(planned)
    }
}

//! Puts one day's sights and meals in order and gives them times, with the optimiser.
//!
//! The daytime and the evening are solved apart. Together, the wait for the evening would make any detour look free.

use chrono::{Datelike, NaiveDate, NaiveTime, Offset, TimeZone};
use itertools::Itertools;

use super::{Excursion, Ground, Meal, Note, PlannedDay, PlannedStop, When, frame::Frame, menu::Menu};
use crate::{
    optimiser::{self, Budget, Day, Problem, Stop},
    travel::{
        Leg, Mode, Point, Trip,
        guide::{Guide, Interest, MealKind, Sight, Standing, Trait},
        hours::Daily,
    },
};

const LUNCH_MINUTES: u32 = 60;
const DINNER_MINUTES: u32 = 75;
const LATEST_LUNCH: u32 = 14 * 60;
/// The widest that dinner may be moved for something else.
const DINNER_STARTS: (u32, u32) = (17 * 60 + 30, 21 * 60 + 30);
/// When a sight with unknown hours is most likely open.
const SAFE_HOURS: (u32, u32) = (10 * 60, 17 * 60);
const MIDDAY_HEAT: (u32, u32) = (12 * 60, 15 * 60 + 30);
/// What cannot begin before this belongs to the evening, and what can is over by the second.
const EVENING: u32 = 17 * 60;
const DAYTIME_ENDS: u32 = 19 * 60 + 30;
/// To and from a stop that is on no map.
const ASSUMED_MINUTES: u32 = 15;
/// The longest walk for small children and the frail.
const GENTLE_WALK_KM: f64 = 0.8;

type Windows = Vec<(i32, i32)>;

pub(super) struct Timing<'a> {
    trip: &'a Trip,
    ground: &'a Ground,
    sunset: u32,
}

/// Half a day, as the optimiser is to see it.
struct Stretch<'a> {
    from: Option<Point>,
    /// Where it must end, within its hours.
    to: Option<Point>,
    hours: (u32, u32),
    sights: Vec<(&'a Sight, Windows)>,
}

/// The places that one meal may be had in, and when.
struct Sitting {
    places: Vec<Meal>,
    minutes: u32,
    starts: Windows,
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

fn spot_of(sight: &Sight) -> Option<Point> {
    (sight.standing != Standing::Unplaced).then_some(sight.at)
}

fn within(windows: Windows, (from, to): (u32, u32)) -> Windows {
    let cut = windows.into_iter().map(|(first, last)| (first.max(from.cast_signed()), last.min(to.cast_signed())));
    cut.filter(|(first, last)| first <= last).collect()
}

/// Whether the sight's own hours allow a visit at that time.
pub(super) fn is_open_at(sight: &Sight, when: When) -> bool {
    sight.hours.as_ref().is_none_or(|hours| !within(hours.starts(sight.minutes), when.starts()).is_empty())
}

/// The end of the last stop or meal so far, and where that is.
fn last_of(day: &PlannedDay) -> Option<(u32, Option<Point>)> {
    let stops = day.stops.iter().map(|stop| (stop.end, stop.at));
    stops.chain(day.meals.iter().map(|meal| (meal.end, meal.at))).max_by_key(|(end, _)| *end)
}

impl<'a> Timing<'a> {
    pub fn new(trip: &'a Trip, ground: &'a Ground, month: u32) -> Self {
        Self { trip, ground, sunset: sunset(&ground.guide, month) }
    }

    fn base(&self) -> Option<Point> {
        self.ground.base.as_ref().and_then(|base| base.at)
    }

    /// Rounded up to five minutes, which is all that an estimate can promise.
    fn leg(&self, from: Option<Point>, to: Option<Point>) -> Leg {
        let Some((from, to)) = from.zip(to) else { return Leg { minutes: ASSUMED_MINUTES, ..Leg::default() } };
        let mut leg = Leg::estimate(from, to, Mode::Walk);
        if self.trip.party.is_gentle() && leg.mode == Mode::Walk {
            leg.minutes += leg.minutes / 4;
            leg.mode = if from.km_to(to) > GENTLE_WALK_KM { Mode::Transit } else { Mode::Walk };
        }
        Leg { minutes: leg.minutes.next_multiple_of(5), ..leg }
    }

    pub fn is_closed(sight: &Sight, frame: &Frame) -> bool {
        frame.date.is_some_and(|date| sight.is_closed_on(date))
            || !sight.is_in_season(frame.month, frame.date)
            || (frame.notes.contains(&Note::Shut) && sight.is_ticketed() && sight.standing == Standing::Listed)
    }

    /// When a visit is at its best, and when it will still do.
    fn pleasant(&self, sight: &Sight) -> Vec<Daily> {
        let (traits, sunset) = (&self.ground.season.traits, self.sunset);
        let from = |time: u32| Daily::between(time, 1440);
        let by_day = match (sight.indoor, traits.contains(&Trait::Cold)) {
            (true, true) => Daily::between(0, sunset.clamp(18 * 60, DAYTIME_ENDS)),
            (true, false) => Daily::between(0, DAYTIME_ENDS),
            _ if traits.contains(&Trait::Heat) => {
                Daily(vec![(0, MIDDAY_HEAT.0), (MIDDAY_HEAT.1, sunset.min(DAYTIME_ENDS))])
            }
            _ => Daily::between(0, sunset.min(DAYTIME_ENDS)),
        };
        let is_early_night = self.trip.party.is_gentle();
        if sight.is_nocturnal() {
            vec![
                from(if is_early_night { 19 * 60 } else { sunset.clamp(19 * 60, 20 * 60 + 30) }),
                from(18 * 60),
                from(16 * 60),
            ]
        } else if sight.evening && !sight.indoor && sight.interests.first() == Some(&Interest::Views) {
            // A view wants the last of the light.
            vec![
                from((sunset - 60).min(if is_early_night { 17 * 60 + 30 } else { 20 * 60 })),
                from(18 * 60),
                from(16 * 60),
                by_day,
            ]
        } else if sight.interests.contains(&Interest::Beach) && !sight.evening {
            vec![by_day.intersect(&from(10 * 60 + 30)), by_day]
        } else if sight.evening {
            vec![from(if is_early_night { EVENING } else { 18 * 60 }), from(16 * 60), by_day]
        } else {
            vec![by_day]
        }
    }

    fn starts(&self, sight: &Sight, frame: &Frame) -> Windows {
        let wanted = self.trip.wishes.wanted(&sight.name.en);
        if Self::is_closed(sight, frame) || (frame.is_wet() && !sight.indoor && wanted.is_none()) {
            return Vec::new();
        }
        if let Some(when) = wanted.and_then(|wanted| wanted.when).filter(|when| is_open_at(sight, *when)) {
            let open = sight.hours.as_ref().map_or_else(|| frame.free.clone(), |hours| hours.intersect(&frame.free));
            return within(open.starts(sight.minutes), when.starts());
        }
        let open = sight.hours.clone().unwrap_or_else(|| Daily::between(SAFE_HOURS.0, SAFE_HOURS.1));
        // The choice of hours is by the sight alone, so that a day without an evening gets no evening sight by day.
        let is_possible = |hours: &Daily| !hours.starts(sight.minutes).is_empty();
        let pleasant = self.pleasant(sight).into_iter().map(|hours| hours.intersect(&open));
        let hours = match pleasant.into_iter().find(is_possible) {
            _ if frame.excursion.is_some() => open,
            Some(hours) if wanted.is_none() || is_possible(&hours.intersect(&frame.free)) => hours,
            None if wanted.is_none() => return Vec::new(),
            _ => open,
        };
        hours.intersect(&frame.free).starts(sight.minutes)
    }

    pub fn is_of_evening(&self, sight: &Sight, frame: &Frame) -> bool {
        self.starts(sight, frame).first().is_some_and(|(from, _)| from.cast_unsigned() >= EVENING)
    }

    /// Adds the stretch to the day, with the meal in one of its places. Nothing if not all of it fits.
    fn solve(&self, stretch: &Stretch<'_>, sitting: &Sitting, mut day: PlannedDay) -> Option<PlannedDay> {
        let meals = if sitting.starts.is_empty() { &[] } else { &sitting.places[..] };
        let spots = stretch
            .sights
            .iter()
            .map(|(sight, _)| spot_of(sight))
            .chain(meals.iter().map(|meal| meal.at))
            .collect_vec();
        if spots.is_empty() {
            return Some(day);
        }
        let (count, start, end) = (stretch.sights.len(), spots.len(), spots.len() + 1);
        let way = |a: usize, b: usize| match (spots.get(a), spots.get(b)) {
            (Some(from), Some(to)) if a != b => self.leg(*from, *to).minutes,
            (None, Some(to)) if a == start && stretch.from.is_some() => self.leg(stretch.from, *to).minutes,
            (Some(from), None) if b == end && stretch.to.is_some() => self.leg(*from, stretch.to).minutes,
            _ => 0,
        };
        let visit = |(place, (sight, windows)): (usize, &(&Sight, Windows))| Stop {
            place,
            score: 1,
            duration: sight.minutes.cast_signed(),
            windows: windows.clone(),
            task: None,
            after: if sight.is_nocturnal() && windows.iter().any(|(_, last)| *last >= 21 * 60) {
                (count..start).collect()
            } else {
                Vec::new()
            },
        };
        let meal = |place| Stop {
            place,
            score: 1,
            duration: sitting.minutes.cast_signed(),
            windows: sitting.starts.clone(),
            task: Some(0),
            after: Vec::new(),
        };
        let (opens, closes) = (stretch.hours.0.cast_signed(), stretch.hours.1.max(stretch.hours.0).cast_signed());
        let problem = Problem {
            travel: (0..=end).map(|a| (0..=end).map(|b| way(a, b).cast_signed()).collect()).collect(),
            days: vec![Day { start, end: Some(end), opens, closes, max_stops: None }],
            stops: stretch.sights.iter().enumerate().map(visit).chain((count..start).map(meal)).collect(),
        };
        let route = optimiser::solve(&problem, Budget::Iterations(0), 0).days.pop()?;
        if route.len() != count + usize::from(!meals.is_empty()) {
            return None;
        }
        let mut here = stretch.from.map(Some);
        for (stop, (_, start)) in route.iter().copied().zip(problem.timetable(&problem.days[0], &route)?) {
            let start = start.cast_unsigned();
            let leg = here.replace(spots[stop]).map(|from| self.leg(from, spots[stop])).filter(|leg| leg.minutes > 0);
            match stretch.sights.get(stop) {
                Some((sight, _)) => day.stops.push(self.stop(sight, start, leg)),
                None => {
                    day.meals.push(Meal { start, end: start + sitting.minutes, leg, ..meals[stop - count].clone() })
                }
            }
        }
        Some(day)
    }

    fn stop(&self, sight: &Sight, start: u32, leg: Option<Leg>) -> PlannedStop {
        PlannedStop {
            name: sight.name.clone(),
            why: sight.why.clone(),
            at: spot_of(sight),
            start,
            end: start + sight.minutes,
            leg,
            major: sight.major,
            book: sight.book,
            price: sight.source.is_none().then_some(sight.price),
            hours_known: sight.hours.is_some(),
            closed: sight.closed.clone(),
            during: sight.during,
            source: sight.source.clone().unwrap_or_else(|| self.ground.guide.source.clone()),
        }
    }

    /// A meal gives way only to a visit at a fixed time.
    fn has_ticket(&self, stretch: &Stretch<'_>) -> bool {
        let is_fixed =
            |sight: &Sight| self.trip.wishes.wanted(&sight.name.en).is_some_and(|wanted| wanted.when.is_some());
        stretch.sights.iter().any(|(sight, _)| is_fixed(sight))
    }

    fn daytime(&self, stretch: &Stretch<'_>, frame: &Frame, menu: &Menu<'_>, is_final: bool) -> Option<PlannedDay> {
        let sights = stretch.sights.iter().map(|(sight, _)| *sight).collect_vec();
        let earliest = self.ground.guide.meals.lunch.0.saturating_sub(60).clamp(11 * 60 + 30, 12 * 60 + 30);
        let starts = within(frame.free.starts(LUNCH_MINUTES), (earliest, LATEST_LUNCH));
        let mut choices = vec![menu.anywhere(MealKind::Lunch, &sights)];
        if is_final {
            let near = choices[0].iter().filter_map(|meal| meal.at).collect_vec();
            choices.splice(0..0, [menu.picnics(&sights), menu.named(MealKind::Lunch, frame, &near, &[])]);
        }
        choices.retain(|places| !places.is_empty());
        choices.extend((sights.is_empty() || self.has_ticket(stretch)).then(Vec::new));
        choices.into_iter().find_map(|places| {
            self.solve(
                stretch,
                &Sitting { places, minutes: LUNCH_MINUTES, starts: starts.clone() },
                PlannedDay::default(),
            )
        })
    }

    fn evening(
        &self,
        stretch: &Stretch<'_>,
        frame: &Frame,
        menu: &Menu<'_>,
        is_final: bool,
        day: &PlannedDay,
    ) -> Option<PlannedDay> {
        let (sights, party) = (stretch.sights.iter().map(|(sight, _)| *sight).collect_vec(), &self.trip.party);
        let latest = if party.is_gentle() {
            18 * 60 + 30
        } else if party.has_children() {
            19 * 60
        } else {
            21 * 60
        };
        let usual = self.ground.guide.meals.dinner.0.clamp(DINNER_STARTS.0, latest);
        let last_seen = day.stops.last().filter(|_| frame.excursion.is_none() && sights.is_empty());
        let last_seen =
            last_seen.and_then(|stop| self.ground.guide.sights.iter().find(|sight| sight.name == stop.name));
        let mut choices = vec![menu.anywhere(MealKind::Dinner, &sights.iter().copied().chain(last_seen).collect_vec())];
        if is_final {
            let near = choices[0].iter().filter_map(|meal| meal.at).chain(self.base().filter(|_| sights.is_empty()));
            choices.insert(0, menu.named(MealKind::Dinner, frame, &near.collect_vec(), &day.meals));
        }
        choices.retain(|places| !places.is_empty());
        let possible = within(frame.free.starts(DINNER_MINUTES), DINNER_STARTS);
        let times = [
            within(possible.clone(), (usual, usual + 75)),
            within(possible.clone(), (usual - 60, 1440)),
            possible.clone(),
        ];
        let times =
            times.into_iter().skip(if is_final { 0 } else { 2 }).filter(|starts| !starts.is_empty()).collect_vec();
        let sittings = choices.into_iter().cartesian_product(times);
        let may_skip = possible.is_empty() || self.has_ticket(stretch) || (sights.is_empty() && day.stops.is_empty());
        sittings.chain(may_skip.then(Default::default)).find_map(|(places, starts)| {
            self.solve(stretch, &Sitting { places, minutes: DINNER_MINUTES, starts }, day.clone())
        })
    }

    /// The day with all of these sights and its meals, if there is one. Until it `is_final`, they are had anywhere.
    pub fn day(&self, frame: &Frame, sights: &[&Sight], menu: &Menu<'_>, is_final: bool) -> Option<PlannedDay> {
        let framed =
            |day: PlannedDay| PlannedDay { town: frame.town, date: frame.date, notes: frame.notes.clone(), ..day };
        let hours = frame.free.0.first().zip(frame.free.0.last()).map(|(first, last)| (first.0, last.1));
        // A day that the sights cannot fill is free, meals and all.
        let Some((opens, closes)) = hours.filter(|_| !sights.is_empty() || !frame.is_whole()) else {
            return sights.is_empty().then(|| framed(PlannedDay::default()));
        };
        // The same sights give the same day, in whichever order they come.
        let timed =
            sights.iter().sorted_by_key(|sight| &sight.name.en).map(|sight| (*sight, self.starts(sight, frame)));
        let (late, early): (Vec<_>, Vec<_>) =
            timed.partition(|(_, starts)| starts.first().is_none_or(|(from, _)| from.cast_unsigned() >= EVENING));
        let trip = frame.excursion.map(|number| &self.ground.guide.day_trips[number]);
        if late.iter().any(|(_, starts)| starts.is_empty() || trip.is_some()) {
            return None;
        }
        // The bags wait at the base.
        let (way, home) = (trip.map_or(0, |trip| trip.minutes), self.base().filter(|_| frame.leaves_town()));
        let hours = (opens + way, closes.min(DAYTIME_ENDS + 60).saturating_sub(way));
        let from = self.base().filter(|_| trip.is_none());
        let mut day = self.daytime(&Stretch { from, to: home, hours, sights: early }, frame, menu, is_final)?;
        let (ends, at) = last_of(&day).unwrap_or((opens, self.base()));
        if let Some(trip) = trip {
            let first = day.stops.iter().map(|stop| stop.start).chain(day.meals.iter().map(|meal| meal.start)).min()?;
            let name = self.ground.guide.districts.get(&trip.district)?.clone();
            day.excursion = Some(Excursion { name, by: trip.by, minutes: way, out: first - way, back: ends });
        }
        let unplaced = if at.is_none() && !day.stops.is_empty() { ASSUMED_MINUTES } else { 0 };
        let stretch = Stretch {
            from: at.filter(|_| trip.is_none()),
            to: home,
            hours: (ends + way + unplaced, closes),
            sights: late,
        };
        let mut day = self.evening(&stretch, frame, menu, is_final, &day)?;
        if is_final {
            day.way_home = self.base().zip(last_of(&day)).map(|(base, (_, at))| self.leg(at, Some(base)));
            day.way_home.take_if(|leg| leg.minutes == 0);
            day.districts = self.districts(&day, sights);
        }
        Some(framed(day))
    }

    /// The three that the day spends longest in, in the order of the visits.
    fn districts(&self, day: &PlannedDay, sights: &[&Sight]) -> Vec<crate::language::Bilingual> {
        let visited = day.stops.iter().filter_map(|stop| sights.iter().find(|sight| sight.name == stop.name));
        let keys = visited.map(|sight| &sight.district).unique().collect_vec();
        let minutes_in = |key: &&&String| {
            sights.iter().filter(|sight| sight.district == ***key).map(|sight| sight.minutes).sum::<u32>()
        };
        let main = keys.iter().sorted_by_key(minutes_in).rev().take(3).collect_vec();
        keys.iter()
            .filter(|key| main.contains(key))
            .filter_map(|key| self.ground.guide.districts.get(*key).cloned())
            .collect()
    }
}

//! Makes the days compact: sights change days, or give way to others nearby, while that saves enough travel.

use std::collections::HashSet;

use itertools::Itertools;

use super::{PlannedStop, planner::Planner};
use crate::travel::guide::Rank;

/// What a kilometre between stops costs, against the worth of a sight.
const WORTH_A_KM: f64 = 14.0;
/// Two sights this close belong to one outing, which is worth so much by the rank of the lesser.
const NEXT_DOOR_KM: f64 = 0.65;
const WORTH_NEXT_DOOR: [f64; 3] = [30.0, 8.0, 0.0];
/// Waiting this long for a sight to open counts as a kilometre.
const MINUTES_A_KM: f64 = 150.0;
/// Days that come no closer than this have nothing to trade.
const TRADING_KM: f64 = 3.0;
const MOST_ROUNDS: usize = 6;
const MOST_TIMED: usize = 12;
const FEWEST_STOPS: usize = 3;

/// New sights for some days.
type Change = Vec<(usize, Vec<usize>)>;

impl Planner<'_> {
    /// Along the day as it would be timed, so that a detour that opening hours force counts too.
    fn route_km(&self, day: usize, sights: &[usize]) -> Option<f64> {
        let timed = self.timed(day, sights)?;
        let km = |(from, to): (&PlannedStop, &PlannedStop)| {
            let meals = timed.meals.iter().filter(|meal| (from.end..to.start).contains(&meal.start));
            let busy = meals.map(|meal| meal.end - meal.start).sum::<u32>() + to.leg.map_or(0, |leg| leg.minutes);
            // The hours before the evening are a rest, not a wait.
            let waiting = if to.start >= 17 * 60 { 0 } else { (to.start - from.end).saturating_sub(busy) };
            from.at.zip(to.at).map_or(0.0, |(from, to)| from.km_to(to)) + f64::from(waiting) / MINUTES_A_KM
        };
        Some(timed.stops.iter().tuple_windows().map(km).sum())
    }

    pub(super) fn tighten(&mut self) {
        let mut km =
            (0..self.days.len()).map(|day| self.route_km(day, &self.days[day]).unwrap_or_default()).collect_vec();
        let mut dealt = HashSet::new();
        for _ in 0..MOST_ROUNDS {
            let before = self.days.clone();
            for (a, b) in (0..before.len()).tuple_combinations() {
                if dealt.insert((self.days[a].clone(), self.days[b].clone())) {
                    self.improve(self.deals(a, b), &mut km);
                }
            }
            for sight in before.iter().flatten().copied() {
                self.improve(self.changes(sight), &mut km);
            }
            if self.days == before {
                break;
            }
        }
    }

    fn improve(&mut self, changes: Vec<Change>, km: &mut [f64]) {
        let Some((change, lengths)) = self.best_change(changes, km) else { return };
        for ((day, sights), length) in change.into_iter().zip(lengths) {
            (self.days[day], km[day]) = (sights, length);
        }
    }

    /// The traveller has asked for it on its day.
    fn is_pinned(&self, sight: usize) -> bool {
        self.trip.wishes.wanted(&self.pool[sight].0.name.en).is_some_and(|wanted| wanted.day.is_some())
    }

    /// Every way of dealing out the sights of two days anew.
    fn deals(&self, a: usize, b: usize) -> Vec<Change> {
        let (first, second) = (&self.days[a], &self.days[b]);
        let all = [&first[..], second].concat();
        if second.is_empty()
            || first.iter().all(|sight| self.km_from(*sight, second) > TRADING_KM)
            || all.iter().any(|sight| self.is_pinned(*sight))
        {
            return Vec::new();
        }
        let fewest = FEWEST_STOPS.min(first.len()).min(second.len());
        let majors: u32 = all.iter().enumerate().map(|(at, sight)| u32::from(self.pool[*sight].0.major) << at).sum();
        let fits = |day: usize, set: u32| {
            let ((most_major, most_minor), major) = (self.frames[day].density, (set & majors).count_ones() as usize);
            major <= most_major && (fewest..=major + most_minor).contains(&(set.count_ones() as usize))
        };
        let whole = (1 << all.len()) - 1;
        let members =
            |set: u32| all.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1).map(|(_, sight)| *sight).collect();
        (0..=whole)
            .filter(|set| fits(a, *set) && fits(b, whole ^ set))
            .map(|set| vec![(a, members(set)), (b, members(whole ^ set))])
            .collect()
    }

    fn changes(&self, sight: usize) -> Vec<Change> {
        let pinned = |i: usize| self.is_pinned(i);
        let Some(home) = self.day_with(sight).filter(|_| !pinned(sight)) else {
            return Vec::new();
        };
        let with = |day: usize, out: Option<usize>, new: Option<usize>| {
            (day, self.days[day].iter().copied().filter(|i| Some(*i) != out).chain(new).collect_vec())
        };
        let mut changes = Vec::new();
        for (day, others) in self.days.iter().enumerate().filter(|(day, others)| *day != home && !others.is_empty()) {
            changes.extend(
                others
                    .iter()
                    .filter(|other| !pinned(**other))
                    .map(|other| vec![with(home, Some(sight), Some(*other)), with(day, Some(*other), Some(sight))]),
            );
            changes.extend(
                (self.days[home].len() > FEWEST_STOPS)
                    .then(|| vec![with(home, Some(sight), None), with(day, None, Some(sight))]),
            );
        }
        if self.may_go(sight) && self.frames[home].excursion.is_none() {
            changes.extend(self.unplanned().map(|other| vec![with(home, Some(sight), Some(other))]));
        }
        changes.extend(
            self.unplanned().map(|other| vec![with(home, None, Some(other))]).filter(|_| self.days[home][0] == sight),
        );
        changes
    }

    /// The change that gains most, with the kilometres of its days.
    fn best_change(&self, changes: Vec<Change>, km: &[f64]) -> Option<(Change, Vec<f64>)> {
        let worth = |sights: &[usize]| {
            let neighbours = sights.iter().tuple_combinations().filter(|(a, b)| self.km(**a, **b) <= NEXT_DOOR_KM);
            let together =
                |(a, b): (&usize, &usize)| WORTH_NEXT_DOOR[self.pool[*a].0.rank.max(self.pool[*b].0.rank) as usize];
            sights.iter().map(|i| self.pool[*i].1).chain(neighbours.map(together)).sum::<f64>()
        };
        let was = self.days.iter().map(|day| worth(day)).collect_vec();
        let gain = |change: &Change, lengths: &[f64]| {
            change
                .iter()
                .zip(lengths)
                .map(|((day, sights), length)| worth(sights) - was[*day] - WORTH_A_KM * (length - km[*day]))
                .sum::<f64>()
        };
        let allowed = |change: &Change| {
            change.iter().all(|(day, sights)| {
                self.has_room(*day, sights) && self.majors(sights) >= self.majors(&self.days[*day]).min(1)
            })
        };
        // No route is shorter than its spread, so few changes need to be timed.
        let hope = |change: Change| {
            (gain(&change, &change.iter().map(|(_, sights)| self.spread(sights)).collect_vec()), change)
        };
        let (mut best, mut most) = (None, 1.0);
        for (hope, change) in changes
            .into_iter()
            .filter(allowed)
            .map(hope)
            .filter(|(hope, _)| *hope > 1.0)
            .sorted_by(|a, b| b.0.total_cmp(&a.0))
            .take(MOST_TIMED)
        {
            if hope <= most {
                break;
            }
            let lengths: Option<Vec<f64>> = change.iter().map(|(day, sights)| self.route_km(*day, sights)).collect();
            if let Some(lengths) = lengths.filter(|lengths| gain(&change, lengths) > most) {
                (most, best) = (gain(&change, &lengths), Some((change, lengths)));
            }
        }
        best
    }
}

impl Planner<'_> {
    /// The day with this sight and as many of its own as still fit, the best first.
    fn led_by(&self, day: usize, sight: usize) -> Option<Vec<usize>> {
        let mut kept = vec![sight];
        if !self.fits(day, &kept) {
            return None;
        }
        for own in self.days[day].iter().sorted() {
            kept.push(*own);
            if !self.fits(day, &kept) {
                kept.pop();
            }
        }
        Some(kept)
    }

    /// Gives a sight a day at the cost of lesser ones, and of must-sees only if they find another day.
    fn force_in(&mut self, sight: usize, may_displace: bool) -> bool {
        let nearest =
            |a: &usize, b: &usize| self.km_from(sight, &self.days[*a]).total_cmp(&self.km_from(sight, &self.days[*b]));
        for day in (0..self.days.len()).sorted_by(nearest).collect_vec() {
            let Some(with) = self.led_by(day, sight) else { continue };
            let before = self.days.clone();
            let lost =
                before[day].iter().copied().filter(|old| !with.contains(old) && !self.may_go(*old)).collect_vec();
            self.days[day] = with;
            let is_movable = |old: &usize| may_displace && !self.trip.wishes.wants(&self.pool[*old].0.name.en);
            if lost.iter().all(is_movable) && lost.iter().all(|old| self.force_in(*old, false)) {
                return true;
            }
            self.days = before;
        }
        false
    }

    /// A long visit that is closed on some days finds its only day taken, unless others make way.
    pub(super) fn rescue_must_sees(&mut self, open: &[usize]) {
        let left_over = self.unplanned().filter(|sight| self.pool[*sight].0.rank == Rank::Must).collect_vec();
        if left_over.into_iter().filter(|sight| self.force_in(*sight, true)).count() > 0 {
            self.fill(open);
        }
    }
}

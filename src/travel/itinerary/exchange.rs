//! Makes the days compact: sights change days, or give way to others nearby, while that saves enough travel.

use itertools::Itertools;

use super::planner::Planner;
use crate::travel::guide::Rank;

/// What a kilometre between stops costs, against the worth of a sight.
const WORTH_A_KM: f64 = 14.0;
const MOST_ROUNDS: usize = 6;
const FEWEST_STOPS: usize = 3;

/// New sights for some days.
type Change = Vec<(usize, Vec<usize>)>;

impl Planner<'_> {
    /// Along the day as it would be timed, so that a detour that opening hours force counts too.
    fn route_km(&self, day: usize, sights: &[usize]) -> Option<f64> {
        let timed = self.timing.day(day, &self.sights(sights))?;
        Some(timed.stops.iter().tuple_windows().map(|(from, to)| from.at.km_to(to.at)).sum())
    }

    pub(super) fn tighten(&mut self) {
        let mut km =
            (0..self.days.len()).map(|day| self.route_km(day, &self.days[day]).unwrap_or_default()).collect_vec();
        for _ in 0..MOST_ROUNDS {
            let before = self.days.clone();
            for sight in before.iter().flatten().copied() {
                let Some((change, lengths)) = self.best_change(sight, &km) else { continue };
                for ((day, sights), length) in change.into_iter().zip(lengths) {
                    (self.days[day], km[day]) = (sights, length);
                }
            }
            if self.days == before {
                break;
            }
        }
    }

    fn changes(&self, sight: usize) -> Vec<Change> {
        let name = |i: usize| &self.pool[i].0.name.en;
        let pinned = |i: usize| self.wishes.wanted.iter().any(|(wanted, day)| day.is_some() && wanted == name(i));
        let Some(home) = self.days.iter().position(|day| day.contains(&sight)).filter(|_| !pinned(sight)) else {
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
        if self.pool[sight].0.rank != Rank::Must && !self.wishes.wants(name(sight)) {
            changes.extend(self.unplanned().map(|other| vec![with(home, Some(sight), Some(other))]));
        }
        changes.extend(
            self.unplanned().map(|other| vec![with(home, None, Some(other))]).filter(|_| self.days[home][0] == sight),
        );
        changes
    }

    /// The change around one sight that gains most, with the kilometres of its days.
    fn best_change(&self, sight: usize, km: &[f64]) -> Option<(Change, Vec<f64>)> {
        let worth = |sights: &[usize]| sights.iter().map(|i| self.pool[*i].1).sum::<f64>();
        let gain = |change: &Change, lengths: &[f64]| {
            change
                .iter()
                .zip(lengths)
                .map(|((day, sights), length)| {
                    worth(sights) - worth(&self.days[*day]) - WORTH_A_KM * (length - km[*day])
                })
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
        for (hope, change) in
            self.changes(sight).into_iter().filter(allowed).map(hope).sorted_by(|a, b| b.0.total_cmp(&a.0))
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

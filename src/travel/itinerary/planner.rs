//! Ranks the sights and clusters them into days.
//!
//! Each day grows around the best sight that is left, by worth less distance. Then sights are exchanged
//! while that saves travel. A refinement keeps the earlier days and skips the exchange.

use itertools::Itertools;

use super::{Plan, Rate, Spending, Tier, Wishes, timing::Timing};
use crate::travel::guide::{Guide, Interest, Price, Rank, Season, Sight, Trait};

/// The worth that one kilometre from the rest of the day costs.
const WORTH_A_KM: f64 = 16.0;
/// Farther than this from the rest, a sight joins a day only to keep it from being nearly empty.
const ADJOINING_KM: f64 = 3.5;
const LEFT_OUT_SHOWN: usize = 6;

pub(super) struct Planner<'a> {
    pub wishes: &'a Wishes,
    pub timing: Timing<'a>,
    /// The sights that may be visited, the best first, with their worth.
    pub pool: Vec<(&'a Sight, f64)>,
    /// In kilometres, between each two of the pool.
    distances: Vec<f64>,
    /// Indexes into the pool.
    pub days: Vec<Vec<usize>>,
}

fn worth(sight: &Sight, fame: f64, wishes: &Wishes, season: &Season, tier: Tier) -> f64 {
    let bonus = |applies: bool, worth: f64| if applies { worth } else { 0.0 };
    let green = sight.interests.iter().any(|interest| matches!(interest, Interest::Parks));
    let wet = season.traits.contains(&Trait::Rain);
    bonus(wishes.wants(&sight.name.en), 1000.0)
        + bonus(wishes.picnic && green && !sight.indoor, 250.0)
        + bonus(sight.rank == Rank::Must, 130.0)
        + bonus(sight.interests.iter().any(|interest| wishes.interests.contains(interest)), 55.0)
        + bonus(sight.rank == Rank::Landmark, 35.0)
        + bonus(sight.best_months.contains(&wishes.month), 20.0)
        + bonus(sight.indoor, if wet { 22.0 } else { bonus(season.traits.contains(&Trait::Cold), 8.0) })
        + bonus(tier <= Tier::Low && sight.price <= Price::Low, 12.0)
        + 45.0 * fame
}

/// `season` is the guide's for the month, or one that the weather records give.
pub fn plan(guide: &Guide, wishes: &Wishes, season: Season, rate: Rate) -> Plan {
    let spending = Spending::new(guide, wishes, rate);
    let available = |sight: &Sight| {
        let there = sight.months.is_empty() || sight.months.contains(&wishes.month);
        there && !wishes.skip.contains(&sight.name.en) && (spending.tier.allows(sight) || wishes.wants(&sight.name.en))
    };
    let ranked = guide.sights.iter().enumerate().filter(|(_, sight)| available(sight));
    let ranked = ranked.map(|(i, sight)| {
        (sight, worth(sight, 1.0 - i as f64 / guide.sights.len() as f64, wishes, &season, spending.tier))
    });
    let pool = ranked.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
    let mut planner = Planner {
        wishes,
        timing: Timing::new(guide, wishes, &season),
        distances: pool.iter().cartesian_product(&pool).map(|(a, b)| a.0.at.km_to(b.0.at)).collect(),
        pool,
        days: vec![Vec::new(); wishes.days as usize],
    };
    planner.keep();
    if wishes.keep.is_empty() {
        planner.fill(&(0..planner.days.len()).collect_vec());
        planner.place_wanted();
        planner.make_room_for_must_sees();
        planner.tighten();
    } else {
        planner.place_wanted();
        planner.fill(
            &(0..planner.days.len())
                .filter(|day| *day >= wishes.keep.len() || wishes.refill.contains(day))
                .collect_vec(),
        );
    }
    let days = planner
        .days
        .iter()
        .enumerate()
        .map(|(day, sights)| planner.timing.day(day, &planner.sights(sights)).unwrap_or_default())
        .collect();
    let left_out = planner
        .unplanned()
        .map(|i| planner.pool[i].0)
        .filter(|sight| sight.rank < Rank::Lesser || wishes.wants(&sight.name.en));
    let too_dear = guide.sights.iter().filter(|sight| {
        sight.rank == Rank::Must
            && !spending.tier.allows(sight)
            && !wishes.wants(&sight.name.en)
            && !wishes.skip.contains(&sight.name.en)
    });
    let left_out = too_dear.chain(left_out).collect_vec().into_iter();
    Plan {
        city: guide.name.clone(),
        timezone: guide.timezone,
        days,
        left_out: left_out.take(LEFT_OUT_SHOWN).map(|sight| sight.name.clone()).collect(),
        temperature: None,
        upgrades: spending.upgrades(guide, wishes),
        spending,
        tips: guide.tips.clone(),
        catalogue: guide.sights.iter().map(|sight| sight.names().cloned().collect()).collect(),
        source_down: false,
        season: season.clone(),
    }
}

impl<'a> Planner<'a> {
    pub fn sights(&self, indexes: &[usize]) -> Vec<&'a Sight> {
        indexes.iter().map(|i| self.pool[*i].0).collect()
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.pool.iter().position(|(sight, _)| sight.name.en == name)
    }

    pub fn unplanned(&self) -> impl Iterator<Item = usize> {
        (0..self.pool.len()).filter(|i| !self.days.iter().flatten().contains(i))
    }

    pub fn majors(&self, sights: &[usize]) -> usize {
        sights.iter().filter(|i| self.pool[**i].0.major).count()
    }

    pub fn has_room(&self, day: usize, sights: &[usize]) -> bool {
        let (majors, (most_major, most_minor)) = (self.majors(sights), self.wishes.density(day));
        majors <= most_major && sights.len() - majors <= most_minor
    }

    fn fits(&self, day: usize, sights: &[usize]) -> bool {
        self.has_room(day, sights) && self.timing.day(day, &self.sights(sights)).is_some()
    }

    pub fn km(&self, a: usize, b: usize) -> f64 {
        self.distances[a * self.pool.len() + b]
    }

    pub fn km_from(&self, sight: usize, others: &[usize]) -> f64 {
        others.iter().map(|other| self.km(sight, *other)).reduce(f64::min).unwrap_or(0.0)
    }

    /// The length of the shortest tree through the sights: a quick stand-in for the day's travel.
    pub fn spread(&self, sights: &[usize]) -> f64 {
        let (mut joined, mut rest, mut total) =
            (sights[..sights.len().min(1)].to_vec(), sights[sights.len().min(1)..].to_vec(), 0.0);
        while let Some((at, km)) =
            rest.iter().map(|sight| self.km_from(*sight, &joined)).enumerate().min_by(|a, b| a.1.total_cmp(&b.1))
        {
            joined.push(rest.swap_remove(at));
            total += km;
        }
        total
    }

    /// As many of the sights as fit the day, the best first.
    fn trimmed(&self, day: usize, sights: Vec<usize>) -> Vec<usize> {
        if self.fits(day, &sights) {
            return sights;
        }
        sights.into_iter().sorted().fold(Vec::new(), |kept, sight| {
            let more = [&kept[..], &[sight]].concat();
            if self.fits(day, &more) { more } else { kept }
        })
    }

    fn keep(&mut self) {
        for (day, names) in self.wishes.keep.iter().enumerate().take(self.days.len()) {
            self.days[day] = self.trimmed(day, names.iter().filter_map(|name| self.index(name)).collect());
        }
    }

    fn place_wanted(&mut self) {
        for (name, on) in &self.wishes.wanted {
            let Some(sight) = self.index(name) else { continue };
            let (now, on) =
                (self.days.iter().position(|day| day.contains(&sight)), on.filter(|on| *on < self.days.len()));
            if now.is_some() && on.is_none_or(|on| Some(on) == now) {
                continue;
            }
            let options = (0..self.days.len()).filter(|day| on.is_none_or(|on| on == *day)).filter_map(|day| {
                let with = self.trimmed(day, [&self.days[day][..], &[sight]].concat());
                let lost: f64 =
                    self.days[day].iter().filter(|old| !with.contains(old)).map(|old| self.pool[*old].1).sum();
                with.contains(&sight).then(|| (lost + WORTH_A_KM * self.km_from(sight, &self.days[day]), day, with))
            });
            if let Some((_, day, with)) = options.min_by(|a, b| a.0.total_cmp(&b.0)) {
                now.into_iter().for_each(|old| self.days[old].retain(|other| *other != sight));
                self.days[day] = with;
            }
        }
    }

    fn fill(&mut self, days: &[usize]) {
        for (done, &day) in days.iter().enumerate() {
            // With few sights for a long stay, they are spread out, but a day is not worth leaving for fewer than three.
            let share = (self.unplanned().count() + self.days[day].len()).div_ceil(days.len() - done).max(3);
            let mut refused = Vec::new();
            while self.days[day].len() < share {
                let chosen = &self.days[day];
                let reach = if chosen.len() < 2 { f64::MAX } else { ADJOINING_KM };
                let needs_major = self.majors(chosen) == 0 && self.wishes.days <= 2 && !chosen.is_empty();
                let appeal = |i: usize| {
                    let (sight, worth) = self.pool[i];
                    let same_district = chosen.iter().any(|other| self.pool[*other].0.district == sight.district);
                    // On a long stay the must-sees will all get their day, so nearness decides more.
                    let worth = if self.wishes.days > 2 && !chosen.is_empty() { worth.min(105.0) } else { worth };
                    worth - WORTH_A_KM * self.km_from(i, chosen)
                        + if same_district { 20.0 } else { 0.0 }
                        + if needs_major && sight.major { 500.0 } else { 0.0 }
                };
                let near = self.unplanned().filter(|i| !refused.contains(i) && self.km_from(*i, chosen) <= reach);
                let Some(best) = near.max_by(|a, b| appeal(*a).total_cmp(&appeal(*b))) else { break };
                if self.fits(day, &[&chosen[..], &[best]].concat()) {
                    self.days[day].push(best)
                } else {
                    refused.push(best)
                }
            }
        }
    }

    /// A must-see that is left over replaces a lesser sight of a day close by.
    fn make_room_for_must_sees(&mut self) {
        for sight in self.unplanned().filter(|i| self.pool[*i].0.rank == Rank::Must).collect_vec() {
            let places =
                self.days.iter().enumerate().flat_map(|(day, sights)| (0..sights.len()).map(move |at| (day, at)));
            let options = places.filter_map(|(day, at)| {
                let mut with = self.days[day].clone();
                let old = std::mem::replace(&mut with[at], sight);
                let gain = self.pool[sight].1
                    - self.pool[old].1
                    - WORTH_A_KM * (self.spread(&with) - self.spread(&self.days[day]));
                (gain > 0.0 && self.pool[old].0.rank != Rank::Must && self.majors(&with) > 0)
                    .then_some((gain, day, with))
            });
            if let Some((_, day, with)) =
                options.sorted_by(|a, b| b.0.total_cmp(&a.0)).find(|(_, day, with)| self.fits(*day, with))
            {
                self.days[day] = with;
            }
        }
    }
}

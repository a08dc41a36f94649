//! Ranks the sights of one stay and clusters them into its days.
//!
//! Each day grows around the best sight that is left, by worth less distance. Then sights are exchanged
//! while that saves travel. A refinement keeps the earlier days and skips the exchange.

use itertools::Itertools;

use super::{
    Ground, PlannedDay, Tier, Unmet, Why,
    frame::Frame,
    menu::Menu,
    timing::{Timing, is_open_at},
};
use crate::{
    language::Bilingual,
    travel::{
        Trip,
        guide::{Interest, Price, Rank, Sight, Trait},
    },
};

/// The worth that one kilometre from the rest of the day costs.
const WORTH_A_KM: f64 = 16.0;
/// Farther than this from the rest, a sight joins a day only to keep it from being nearly empty.
const ADJOINING_KM: f64 = 3.5;
/// An evening is an outing of its own, and may be farther.
const EVENING_KM: f64 = 6.0;
const LEFT_OUT_SHOWN: usize = 6;

pub(super) struct Planner<'a> {
    pub trip: &'a Trip,
    pub ground: &'a Ground,
    pub frames: Vec<Frame>,
    timing: Timing<'a>,
    menu: Menu<'a>,
    /// The sights that may be visited, the best first, with their worth.
    pub pool: Vec<(&'a Sight, f64)>,
    /// In kilometres, between each two of the pool.
    distances: Vec<f64>,
    /// For each frame, indexes into the pool.
    pub days: Vec<Vec<usize>>,
}

fn worth(sight: &Sight, fame: f64, trip: &Trip, ground: &Ground, month: u32, tier: Tier) -> f64 {
    let bonus = |applies: bool, worth: f64| if applies { worth } else { 0.0 };
    let (wishes, traits) = (&trip.wishes, &ground.season.traits);
    let wanted = wishes.wanted(&sight.name.en);
    bonus(wanted.is_some(), 1000.0)
        + bonus(wanted.is_some_and(|wanted| wanted.when.is_some()), 500.0)
        + bonus(wishes.picnic && sight.is_green(), if trip.days() == Some(1) { 250.0 } else { 80.0 })
        + bonus(sight.rank == Rank::Must, 130.0)
        + bonus(sight.during.is_some(), 100.0)
        + bonus(sight.interests.iter().any(|interest| wishes.interests.contains(interest)), 55.0)
        + bonus(trip.party.has_children() && sight.interests.contains(&Interest::Family), 85.0)
        - bonus(trip.party.has_children() && sight.is_museum() && sight.interests.first() == Some(&Interest::Art), 70.0)
        + bonus(sight.rank == Rank::Landmark, 35.0)
        + bonus(sight.best_months.contains(&month), 20.0)
        + bonus(
            sight.indoor,
            if traits.contains(&Trait::Rain) { 22.0 } else { bonus(traits.contains(&Trait::Cold), 8.0) },
        )
        + bonus(tier <= Tier::Low && sight.price <= Price::Low, 12.0)
        + bonus(tier >= Tier::High && sight.price >= Price::Mid, 25.0)
        + 45.0 * fame
}

/// Whether it suits those who travel.
fn suits(sight: &Sight, trip: &Trip) -> bool {
    let is_for_all =
        sight.rank == Rank::Must || sight.interests.iter().any(|own| matches!(own, Interest::Family | Interest::Food));
    let is_for_adults = sight.evening && sight.interests.contains(&Interest::Nightlife) && !is_for_all;
    !((sight.strenuous && trip.party.is_gentle()) || (is_for_adults && trip.party.has_children()))
}

impl<'a> Planner<'a> {
    /// `seen` are the sights of an earlier stay in the same town.
    pub fn new(trip: &'a Trip, ground: &'a Ground, frames: Vec<Frame>, tier: Tier, seen: &[&String]) -> Self {
        let (sights, month) = (&ground.guide.sights, frames.first().map_or(1, |frame| frame.month));
        let is_available = |sight: &Sight| {
            frames.iter().any(|frame| sight.is_in_season(frame.month, frame.date))
                && !trip.wishes.rules_out(sight)
                && !seen.contains(&&sight.name.en)
                && ((tier.allows(sight) && suits(sight, trip)) || trip.wishes.wants(&sight.name.en))
        };
        let ranked = sights.iter().enumerate().filter(|(_, sight)| is_available(sight));
        let ranked = ranked
            .map(|(i, sight)| (sight, worth(sight, 1.0 - i as f64 / sights.len() as f64, trip, ground, month, tier)));
        let pool = ranked.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
        Self {
            trip,
            ground,
            timing: Timing::new(trip, ground, month),
            menu: Menu { ground, wishes: &trip.wishes, tier, eaten: Vec::new() },
            distances: pool.iter().cartesian_product(&pool).map(|(a, b)| a.0.at.km_to(b.0.at)).collect(),
            pool,
            days: vec![Vec::new(); frames.len()],
            frames,
        }
    }

    pub fn choose(&mut self) {
        let displaces = self.assign_excursions();
        let mut open = self.keep();
        let is_fresh = open.len() == self.days.len() && self.days.iter().all(Vec::is_empty);
        // The best sights go to the whole days.
        open.sort_by_key(|day| !self.frames[*day].is_whole());
        self.place_wanted(!is_fresh, &mut open);
        self.fill(&open);
        if is_fresh {
            self.place_wanted(true, &mut open);
        }
        if is_fresh || displaces {
            self.make_room(&(0..self.days.len()).collect_vec(), |sight| {
                sight.rank == Rank::Must || sight.during.is_some()
            });
        }
        if is_fresh {
            self.rescue_must_sees(&open);
            self.tighten();
        } else if self.menu.tier >= Tier::High {
            self.make_room(&open, |sight| sight.price >= Price::Mid);
        }
        for day in open {
            self.add_evening(day);
        }
    }

    pub fn timetable(&mut self) -> Vec<PlannedDay> {
        let mut planned = Vec::new();
        for (frame, sights) in self.frames.iter().zip(&self.days) {
            let day = self.timing.day(frame, &self.sights(sights), &self.menu, true);
            let day = day.unwrap_or_else(|| PlannedDay {
                town: frame.town,
                date: frame.date,
                notes: frame.notes.clone(),
                ..PlannedDay::default()
            });
            self.menu.eaten.extend(day.meals.iter().map(|meal| meal.name.en.clone()));
            planned.push(day);
        }
        planned
    }

    /// The best of what did not fit, or was too dear.
    pub fn left_out(&self) -> Vec<Bilingual> {
        let (guide, wishes) = (&self.ground.guide, &self.trip.wishes);
        let is_too_dear = |sight: &&Sight| {
            sight.rank == Rank::Must
                && !self.menu.tier.allows(sight)
                && !wishes.wants(&sight.name.en)
                && !wishes.rules_out(sight)
        };
        let unplanned = self.unplanned().map(|i| self.pool[i].0);
        let worthy =
            unplanned.filter(|sight| sight.rank < Rank::Lesser && guide.day_trip_of(&sight.district).is_none());
        guide
            .sights
            .iter()
            .filter(is_too_dear)
            .chain(worthy)
            .take(LEFT_OUT_SHOWN)
            .map(|sight| sight.name.clone())
            .collect()
    }

    pub fn unmet(&self) -> Vec<Unmet> {
        let mut unmet = Vec::new();
        for wanted in &self.trip.wishes.wanted {
            let Some(sight) = self.ground.guide.sights.iter().find(|sight| sight.name.en == wanted.name) else {
                continue;
            };
            let on = self.index(&wanted.name).and_then(|sight| self.day_with(sight)).map(|day| self.frames[day].number);
            let frames =
                self.frames.iter().filter(|frame| wanted.day.is_none_or(|day| day == frame.number)).collect_vec();
            let why = match &sight.hours {
                _ if frames.is_empty() => Why::Elsewhere(self.ground.guide.name.clone()),
                _ if !frames.iter().any(|frame| sight.is_in_season(frame.month, frame.date)) => Why::OutOfSeason,
                _ if frames.iter().all(|frame| Timing::is_closed(sight, frame)) => Why::ClosedThatDay,
                Some(hours) if wanted.when.is_some_and(|when| !is_open_at(sight, when)) => {
                    Why::ClosedThen(hours.0.clone())
                }
                _ if on.is_none() || wanted.day.is_some_and(|day| Some(day) != on) => Why::NoRoom,
                _ => continue,
            };
            unmet.push(Unmet { name: sight.name.clone(), day: wanted.day, when: wanted.when, why });
        }
        unmet
    }

    fn sights(&self, indexes: &[usize]) -> Vec<&'a Sight> {
        indexes.iter().map(|i| self.pool[*i].0).collect()
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.pool.iter().position(|(sight, _)| sight.name.en == name)
    }

    pub fn day_with(&self, sight: usize) -> Option<usize> {
        self.days.iter().position(|day| day.contains(&sight))
    }

    pub fn unplanned(&self) -> impl Iterator<Item = usize> {
        (0..self.pool.len()).filter(|i| self.day_with(*i).is_none())
    }

    pub fn majors(&self, sights: &[usize]) -> usize {
        sights.iter().filter(|i| self.pool[**i].0.major).count()
    }

    /// A day is spent either in town or on one day trip.
    fn is_within_reach(&self, day: usize, sight: usize) -> bool {
        self.ground.guide.day_trip_of(&self.pool[sight].0.district) == self.frames[day].excursion
    }

    /// It has no three sights of one sort, and one evening, unless they were asked for.
    fn is_varied(&self, sights: &[usize]) -> bool {
        let wishes = &self.trip.wishes;
        let is_asked = |sight: &Sight| sight.interests.first().is_some_and(|first| wishes.interests.contains(first));
        let unasked = || sights.iter().map(|i| self.pool[*i].0).filter(|sight| !is_asked(sight));
        let is_wanted = |sight: &Sight| wishes.wants(&sight.name.en);
        let is_too_many = |like: &dyn Fn(&Sight) -> bool, most: usize| {
            unasked().filter(|sight| like(sight)).count() > most
                && !unasked().filter(|sight| like(sight)).all(is_wanted)
        };
        !is_too_many(&|sight| sight.evening, 2)
            && !is_too_many(&Sight::is_nocturnal, 1)
            && !unasked().filter_map(Sight::sort).any(|sort| is_too_many(&|sight| sight.sort() == Some(sort), 2))
    }

    pub fn has_room(&self, day: usize, sights: &[usize]) -> bool {
        let (majors, (most_major, most_minor)) = (self.majors(sights), self.frames[day].density);
        majors <= most_major
            && sights.len() - majors <= most_minor
            && sights.iter().all(|sight| self.is_within_reach(day, *sight))
            && self.is_varied(sights)
    }

    pub fn timed(&self, day: usize, sights: &[usize]) -> Option<PlannedDay> {
        self.timing.day(&self.frames[day], &self.sights(sights), &self.menu, false)
    }

    pub fn fits(&self, day: usize, sights: &[usize]) -> bool {
        self.has_room(day, sights) && self.timed(day, sights).is_some()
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

    /// Takes over the earlier plan. Returns the days that may take more sights.
    fn keep(&mut self) -> Vec<usize> {
        let mut open = Vec::new();
        for day in 0..self.days.len() {
            let Some(kept) = self.trip.wishes.keep.get(self.frames[day].number) else {
                open.push(day);
                continue;
            };
            let sights = kept
                .sights
                .iter()
                .filter_map(|name| self.index(name))
                .filter(|sight| self.day_with(*sight).is_none())
                .collect_vec();
            self.days[day] = self.trimmed(day, sights.clone());
            open.extend((!kept.is_complete || self.days[day].len() < sights.len()).then_some(day));
        }
        open
    }

    /// Those with a day or a time of their own, and with `all` the others too. Days that lose sights become `open`.
    fn place_wanted(&mut self, all: bool, open: &mut Vec<usize>) {
        for wanted in self.trip.wishes.wanted.iter().filter(|wanted| all || wanted.day.is_some()) {
            let Some(sight) = self.index(&wanted.name) else { continue };
            let (now, is_allowed) =
                (self.day_with(sight), |day: &usize| wanted.day.is_none_or(|on| on == self.frames[*day].number));
            if now.as_ref().is_some_and(is_allowed) {
                continue;
            }
            let options = (0..self.days.len()).filter(is_allowed).filter_map(|day| {
                let with = self.trimmed(day, [&self.days[day][..], &[sight]].concat());
                let lost: f64 =
                    self.days[day].iter().filter(|old| !with.contains(old)).map(|old| self.pool[*old].1).sum();
                with.contains(&sight).then(|| (lost + WORTH_A_KM * self.km_from(sight, &self.days[day]), day, with))
            });
            if let Some((_, day, with)) = options.min_by(|a, b| a.0.total_cmp(&b.0)) {
                if let Some(old) = now {
                    self.days[old].retain(|other| *other != sight);
                    open.extend((!open.contains(&old)).then_some(old));
                }
                self.days[day] = with;
            }
        }
    }

    pub fn fill(&mut self, days: &[usize]) {
        let is_short_stay = self.days.len() <= 2;
        for (done, &day) in days.iter().enumerate() {
            let mut left = self.unplanned().filter(|sight| self.is_within_reach(day, *sight)).collect_vec();
            let alike =
                days[done..].iter().filter(|other| self.frames[**other].excursion == self.frames[day].excursion);
            // With few sights for a long stay, they are spread out, but a day is not worth leaving for fewer than three.
            let share = (left.len() + self.days[day].len()).div_ceil(alike.count()).max(3);
            let base = self.ground.base.as_ref().and_then(|base| base.at).unwrap_or(self.ground.guide.centre);
            while self.days[day].len() < share {
                let (chosen, frame) = (&self.days[day], &self.frames[day]);
                let is_thin = chosen.len() < 2 || (chosen.len() < 3 && frame.is_whole());
                let reach = if is_thin || frame.excursion.is_some() { f64::MAX } else { ADJOINING_KM };
                let needs_major = self.majors(chosen) == 0 && (is_short_stay || chosen.len() > 1) && !chosen.is_empty();
                let appeal = |i: usize| {
                    let (sight, worth) = self.pool[i];
                    let same_district = chosen.iter().any(|other| self.pool[*other].0.district == sight.district);
                    // On a long stay the must-sees will all get their day, so nearness decides more.
                    let worth = if !is_short_stay && !chosen.is_empty() { worth.min(105.0) } else { worth };
                    // A few hours are best spent close to the bags.
                    let km = if chosen.is_empty() && !frame.is_whole() {
                        sight.at.km_to(base)
                    } else {
                        self.km_from(i, chosen)
                    };
                    worth - WORTH_A_KM * km
                        + if same_district { 20.0 } else { 0.0 }
                        + if needs_major && sight.major { if is_short_stay { 500.0 } else { 40.0 } } else { 0.0 }
                };
                let near = (0..left.len()).filter(|at| self.km_from(left[*at], chosen) <= reach);
                let Some(best) = near.max_by(|a, b| appeal(left[*a]).total_cmp(&appeal(left[*b]))) else { break };
                let with = [&chosen[..], &[left.remove(best)]].concat();
                if self.fits(day, &with) {
                    self.days[day] = with;
                }
            }
        }
    }

    pub fn may_go(&self, sight: usize) -> bool {
        let sight = self.pool[sight].0;
        sight.rank != Rank::Must && sight.during.is_none() && !self.trip.wishes.wants(&sight.name.en)
    }

    /// Each such sight that is left over replaces a lesser one of a day close by.
    fn make_room(&mut self, days: &[usize], is_due: impl Fn(&Sight) -> bool) {
        for sight in self.unplanned().filter(|i| is_due(self.pool[*i].0)).collect_vec() {
            let places = days.iter().flat_map(|day| (0..self.days[*day].len()).map(move |at| (*day, at)));
            let options = places.filter_map(|(day, at)| {
                let mut with = self.days[day].clone();
                let old = std::mem::replace(&mut with[at], sight);
                let gain = self.pool[sight].1
                    - self.pool[old].1
                    - WORTH_A_KM * (self.spread(&with) - self.spread(&self.days[day]));
                (gain > 0.0 && self.may_go(old) && self.majors(&with) > 0).then_some((gain, day, with))
            });
            if let Some((_, day, with)) =
                options.sorted_by(|a, b| b.0.total_cmp(&a.0)).find(|(_, day, with)| self.fits(*day, with))
            {
                self.days[day] = with;
            }
        }
    }

    /// Gives a day something for the evening, if need be in place of its least short stop.
    fn add_evening(&mut self, day: usize) {
        let (chosen, frame) = (&self.days[day], &self.frames[day]);
        let is_of_evening =
            |sight: &usize| self.pool[*sight].0.evening && self.timing.is_of_evening(self.pool[*sight].0, frame);
        if chosen.is_empty() || chosen.iter().any(is_of_evening) {
            return;
        }
        let appeal = |sight: &usize| self.pool[*sight].1 - WORTH_A_KM * self.km_from(*sight, chosen);
        let evenings =
            self.unplanned().filter(|sight| self.km_from(*sight, chosen) <= EVENING_KM).filter(is_of_evening);
        let least = chosen.iter().copied().filter(|sight| !self.pool[*sight].0.major && self.may_go(*sight)).max();
        let with = |(new, old): (usize, Option<usize>)| {
            chosen.iter().copied().filter(|own| Some(*own) != old).chain([new]).collect_vec()
        };
        let mut options = evenings
            .sorted_by(|a, b| appeal(b).total_cmp(&appeal(a)))
            .take(3)
            .cartesian_product([None, least])
            .map(with);
        if let Some(sights) = options.find(|sights| self.fits(day, sights)) {
            self.days[day] = sights;
        }
    }
}

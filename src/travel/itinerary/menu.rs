//! Where to eat: on the way, within the budget, and not twice in the same place if that can be helped.

use chrono::Datelike;
use itertools::Itertools;

use super::{Ground, Meal, Note, Tier, Venue, Wishes, frame::Frame};
use crate::{
    language::Bilingual,
    travel::{
        Point,
        guide::{Eat, MealKind, Price, Sight, Standing},
    },
};

/// The kilometres that one would go out of the way for lunch, and for dinner.
const LUNCH_KM: f64 = 1.3;
const DINNER_KM: f64 = 3.0;
/// Each of these counts as so many kilometres.
const EATEN_THERE: f64 = 1.6;
const KEPT: f64 = -4.0;
/// Places that are no worse than this against the best are left to the route to choose from.
const AS_GOOD: f64 = 0.6;

pub(super) struct Menu<'a> {
    pub ground: &'a Ground,
    pub wishes: &'a Wishes,
    pub tier: Tier,
    /// The places of the days so far.
    pub eaten: Vec<String>,
}

/// A meal that has no time yet.
pub(super) fn meal(kind: MealKind, venue: Venue, name: Bilingual, at: Option<Point>) -> Meal {
    Meal { kind, venue, name, why: Bilingual::default(), at, start: 0, end: 0, leg: None, source: None }
}

impl Menu<'_> {
    fn misfit(&self, eat: &Eat, kind: MealKind) -> f64 {
        match (self.tier, eat.price) {
            (Tier::Short | Tier::Low, Price::High) => 6.0,
            (Tier::Short | Tier::Low, Price::Mid) | (Tier::Mid, Price::High) => 1.2,
            (Tier::High | Tier::Lavish, Price::High) if kind == MealKind::Dinner => -3.0,
            (Tier::High | Tier::Lavish, Price::Free | Price::Low) => 1.5,
            _ => 0.0,
        }
    }

    /// The best places near one of the points, but for those of the day's `earlier` meals.
    pub fn named(&self, kind: MealKind, frame: &Frame, near: &[Point], earlier: &[Meal]) -> Vec<Meal> {
        let guide = &self.ground.guide;
        let is_open = |eat: &&Eat| {
            let is_day_off = frame.date.is_some_and(|date| eat.closed.contains(&date.weekday()));
            // A place with a day off is one with a gate, such as a market hall.
            let is_shut = frame.notes.contains(&Note::Shut) && !eat.closed.is_empty();
            let is_there = guide.day_trip_of(&eat.district) == frame.excursion.filter(|_| kind == MealKind::Lunch);
            eat.meals.contains(&kind)
                && is_there
                && earlier.iter().all(|meal| meal.name != eat.name)
                && !is_day_off
                && !is_shut
                && (eat.months.is_empty() || eat.months.contains(&frame.month))
        };
        let is_kept_on =
            |eat: &Eat, day: usize| self.wishes.keep.get(day).is_some_and(|kept| kept.meals.contains(&eat.name.en));
        let cost = |eat: &Eat| {
            let km = near.iter().map(|at| at.km_to(eat.at)).reduce(f64::min)?;
            let later = (frame.number + 1..self.ground.days.end).filter(|day| is_kept_on(eat, *day)).count();
            let visits = self.eaten.iter().filter(|name| **name == eat.name.en).count() + later;
            let place = usize::from(kind == MealKind::Dinner);
            let is_kept = self.wishes.keep.get(frame.number).is_some_and(|kept| {
                kept.meals.get(place.min(kept.meals.len().saturating_sub(1))) == Some(&eat.name.en)
            });
            let habit = if is_kept { KEPT } else { EATEN_THERE * visits as f64 };
            (km <= if kind == MealKind::Lunch { LUNCH_KM } else { DINNER_KM })
                .then(|| km + habit + self.misfit(eat, kind))
        };
        let ranked = guide.eats.iter().filter(is_open).filter_map(|eat| Some((cost(eat)?, eat)));
        let ranked = ranked.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        let good = ranked.iter().take(3).filter(|(cost, _)| *cost <= ranked[0].0 + AS_GOOD);
        let served = |eat: &Eat| Meal {
            why: eat.why.clone(),
            source: eat.source.clone(),
            ..meal(kind, Venue::Named, eat.name.clone(), Some(eat.at))
        };
        good.map(|(_, eat)| served(eat)).collect()
    }

    pub fn picnics(&self, sights: &[&Sight]) -> Vec<Meal> {
        let parks = sights.iter().filter(|sight| self.wishes.picnic && sight.is_green());
        parks.map(|park| meal(MealKind::Lunch, Venue::Picnic, park.name.clone(), Some(park.at))).collect()
    }

    /// Wherever the day happens to be: in the district of one of its sights, or in the centre.
    pub fn anywhere(&self, kind: MealKind, sights: &[&Sight]) -> Vec<Meal> {
        let guide = &self.ground.guide;
        let beside = |sight: &&Sight| {
            let district = guide.districts.get(&sight.district).filter(|district| **district != guide.name);
            let at = (sight.standing != Standing::Unplaced).then_some(sight.at);
            meal(kind, Venue::Near, district.unwrap_or(&sight.name).clone(), at)
        };
        match (sights, &self.ground.base) {
            ([], Some(base)) if base.at.is_some() => {
                vec![meal(kind, Venue::Near, Bilingual::same(&base.name), base.at)]
            }
            ([], _) => vec![meal(kind, Venue::Near, guide.name.clone(), Some(guide.centre))],
            _ => sights.iter().map(beside).collect(),
        }
    }
}

//! Answers about the trip that change nothing in it. They come from the guide and the plan alone.

use itertools::Itertools;

use super::{
    Itinerary,
    present_day::{Detail, Teller, days_of, meal_title, vehicle},
    slot,
};
use crate::{
    flows::trips::Kept,
    language::{
        clock::{hhmm, opening},
        say,
    },
    message::Rich,
    travel::{
        Leg, Mode, Place, Point,
        guide::{Guide, Sight},
        itinerary::{self, Plan},
        naming::Found,
    },
    understand::{Day, Fact, Facts, Kind, Said, Value, Wish, named},
};

/// Farther than this, a place is a journey and no way through town.
const IN_TOWN_KM: f64 = 25.0;

fn towns_in(about: &[Fact]) -> impl Iterator<Item = &Place> {
    named!(about, Place).filter_map(|(found, _)| if let Found::Town(town) = found { Some(town) } else { None })
}

impl Itinerary<'_> {
    /// The saved trip that a message is about: by its town, or by a day that it covers.
    pub(super) fn recalled(&self, about: &Said) -> Option<u32> {
        let today = self.scene.today();
        let covers = |kept: &&Kept| {
            let mut days = named!(about, Day).filter(|(day, _)| matches!(day, Day::Fixed(_)));
            days.any(|(day, _)| day.single(today).is_some_and(|date| kept.trip.day_on(date).is_some()))
        };
        let is_named = |kept: &&Kept| towns_in(about).all(|town| kept.trip.stay_in(town).is_some());
        let kept = if about.has(Wish::Recall) {
            let is_open = towns_in(about).next().is_none() && self.plan().is_some();
            self.trips.planned().filter(|kept| !is_open || Some(kept.id) == self.draft.trip).find(is_named)
        } else {
            self.trips.planned().filter(|_| about.has(Wish::WhatsOn)).filter(is_named).find(covers)
        };
        kept.map(|kept| kept.id)
    }

    pub(super) fn answer_about(&self, about: &Said, asked: Option<&str>) -> Option<Rich> {
        let (words, about) = (self.scene.words, &self.with_outings(about));
        if about.has(Wish::Mobility) {
            return Some(say!(words, "no-access-data"));
        } else if asked == Some(slot::DESTINATION) && about.has(Wish::Recommend) {
            return Some(say!(words, "guides-on-offer", cities = self.cities_with_a_guide()));
        } else if about.has(Wish::Distance)
            && let Some(answer) = self.distance(about)
        {
            return Some(answer);
        } else if let Some((_, sight)) = named!(about, Sight).find_map(|(names, _)| self.likeliest_sight(names)) {
            return Some(self.about(sight));
        } else if about.has(Wish::Excursion) && self.trip().destination().is_some() {
            return Some(self.day_trips_on_offer(self.trip()));
        }
        let teller = Teller { plan: self.plan()?, trip: self.trip(), words, detail: Detail::Brief };
        let days = self.days_asked_about(about, teller.plan);
        if days.iter().any(|day| *day >= teller.plan.days.len()) {
            let key =
                if self.trip().start.is_none() && about.names(&[Kind::Day]) { "no-dates-yet" } else { "no-such-day" };
            return Some(say!(words, key, days = teller.plan.days.len()));
        }
        self.answer_on_topic(about, teller, &days).or_else(|| {
            let day = |number: &usize| Rich::join([Rich::bold(teller.title(*number)), teller.body(*number)], "\n");
            (!days.is_empty()).then(|| Rich::join(days.iter().map(day), "\n\n"))
        })
    }

    fn days_asked_about(&self, about: &Said, plan: &Plan) -> Vec<usize> {
        let (trip, days) = (self.trip(), self.days_named(self.trip(), about.iter()));
        let towns =
            towns_in(about).filter_map(|town| trip.stay_in(town)).filter(|_| plan.towns.len() > 1).collect_vec();
        if days.is_empty() { plan.days.iter().positions(|day| towns.last() == Some(&day.town)).collect() } else { days }
    }

    fn answer_on_topic(&self, about: &Said, teller: Teller<'_>, days: &[usize]) -> Option<Rich> {
        let Teller { plan, words, .. } = teller;
        let chosen = || plan.days.iter().enumerate().filter(|(number, _)| days.is_empty() || days.contains(number));
        let day_name = |number: usize| say!(words, "map-day", number = number + 1);
        Some(if about.has(Wish::Booking) {
            let stops = chosen()
                .flat_map(|(number, day)| day.stops.iter().filter(|stop| stop.book).map(move |stop| (number, stop)));
            let names = stops
                .map(|(number, stop)| {
                    format!("{} ({}, {})", words.fact(&stop.name), day_name(number).plain(), hhmm(stop.start))
                })
                .collect_vec();
            let mut text = if names.is_empty() {
                say!(words, "nothing-to-book")
            } else {
                say!(words, "tip-book", names = words.all_of(names))
            };
            text.sentence(Rich::join((!plan.legs.is_empty()).then(|| say!(words, "book-journeys")), ""));
            text
        } else if about.has(Wish::Cost) {
            teller.spending()
        } else if about.has(Wish::Meals) {
            let meals = |(number, day): (usize, &itinerary::PlannedDay)| {
                let meals = day
                    .meals
                    .iter()
                    .map(|meal| format!("{} {}", hhmm(meal.start), meal_title(meal, words).plain()))
                    .join("; ");
                (!meals.is_empty()).then(|| day_name(number).and(format!(": {meals}")))
            };
            Some(Rich::join(chosen().filter_map(meals), "\n")).filter(|text| !text.is_empty())?
        } else if about.has(Wish::Rain) {
            let indoors =
                self.guides(self.trip()).flat_map(|guide| guide.sights_in_town().filter(|sight| sight.indoor).take(5));
            say!(words, "if-it-rains", names = words.all_of(indoors.map(|sight| words.fact(&sight.name))))
        } else if about.has(Wish::Weather) {
            Rich::join(plan.towns.iter().map(|town| teller.season(town)), "\n")
        } else if about.has(Wish::GettingThere) && about.has_any(&[Wish::Airborne, Wish::Departs]) {
            let last = plan.days.len().checked_sub(1).filter(|_| self.trip().departure.is_some());
            last.map_or_else(
                || say!(words, "terminal-needs-time", arrives = false),
                |last| Rich::join([Rich::bold(teller.title(last)), teller.body(last)], "\n"),
            )
        } else if about.has_any(&[Wish::GettingThere, Wish::Distance]) {
            let legs = plan.legs.iter().filter(|leg| days.is_empty() || days.contains(&leg.day));
            let line = |leg: &itinerary::PlannedLeg| {
                day_name(leg.day).and(format!(", {}–{} ", hhmm(leg.start), hhmm(leg.end))).and(teller.journey(leg))
            };
            Some(Rich::join(legs.map(line), "\n"))
                .filter(|text| !text.is_empty())
                .or_else(|| about.has(Wish::GettingThere).then(|| teller.tips()))?
        } else {
            return None;
        })
    }

    pub(super) fn cities_with_a_guide(&self) -> String {
        let words = self.scene.words;
        words.all_of(self.scene.atlas.guide_names().map(|name| words.fact(name)).sorted().dedup())
    }

    pub(super) fn day_trips_on_offer(&self, trip: &crate::travel::Trip) -> Rich {
        let words = self.scene.words;
        let of_guide = |guide: &Guide| {
            let named = guide.day_trips.iter().filter_map(|trip| {
                Some(format!("{} ({})", words.fact(guide.districts.get(&trip.district)?), words.duration(trip.minutes)))
            });
            named.collect_vec()
        };
        let names = self.guides(trip).flat_map(of_guide).collect_vec();
        say!(words, "day-trips-on-offer", count = names.len(), names = words.all_of(&names))
    }

    /// Of the sights that some words may mean, one on the plan is the likelier.
    fn likeliest_sight(&self, names: &[String]) -> Option<(&Guide, &Sight)> {
        let known = names
            .iter()
            .filter_map(|name| self.guides(self.trip()).find_map(|guide| Some((guide, guide.sight(name)?))));
        known.min_by_key(|(_, sight)| self.plan().and_then(|plan| plan.day_of(&sight.name.en)).is_none())
    }

    /// Between two places that are named, or from the base or the centre to one.
    fn distance(&self, about: &Said) -> Option<Rich> {
        let (words, trip) = (self.scene.words, self.trip());
        let spot = |fact: &Fact| match &fact.value {
            Value::Place(Found::Town(town)) => Some((words.fact(&town.name).to_owned(), town.at, Some(town.clone()))),
            Value::Sight(names) => {
                self.likeliest_sight(names).map(|(_, sight)| (words.fact(&sight.name).to_owned(), sight.at, None))
            }
            _ => None,
        };
        let mut spots: Vec<(String, Point, Option<Place>)> = about.iter().filter_map(spot).take(2).collect();
        let (to, at, town) = spots.pop()?;
        let (from, start, home) = spots.pop().or_else(|| {
            let others = trip
                .stays
                .iter()
                .enumerate()
                .filter(|(_, stay)| town.as_ref().is_none_or(|town| !town.is_same_town(&stay.town)));
            let (number, stay) = others.min_by(|a, b| a.1.town.at.km_to(at).total_cmp(&b.1.town.at.km_to(at)))?;
            let base = self
                .plan()
                .and_then(|plan| plan.towns.get(number)?.base.as_ref())
                .and_then(|base| Some((base.name.clone(), base.at?)));
            let centre = self.scene.atlas.guide(&stay.town).map_or(stay.town.at, |guide| guide.centre);
            let (name, at) =
                base.unwrap_or((say!(words, "town-centre", town = words.fact(&stay.town.name)).plain(), centre));
            Some((name, at, Some(stay.town.clone())))
        })?;
        let km = start.km_to(at);
        let day_trip = named!(about, Sight)
            .filter_map(|(names, _)| self.likeliest_sight(names))
            .find_map(|(guide, sight)| guide.day_trips.get(guide.day_trip_of(&sight.district)?));
        let (by, minutes) = match (home.zip(town), day_trip) {
            (Some((home, town)), _) if km > IN_TOWN_KM => {
                let (by, minutes) = itinerary::estimate(&home, &town);
                (vehicle(by), minutes)
            }
            (_, Some(trip)) if km > 5.0 => (vehicle(trip.by), trip.minutes),
            _ => {
                let leg = Leg::estimate(start, at, Mode::Walk);
                (leg.mode.name(), leg.minutes.next_multiple_of(5))
            }
        };
        let km = format!("{km:.*}", usize::from(km < 10.0));
        Some(say!(words, "distance", from = from, to = to, km = km, by = by, time = words.duration(minutes)))
    }

    fn about(&self, sight: &Sight) -> Rich {
        let words = self.scene.words;
        let planned = self.plan().and_then(|plan| {
            let number = plan.day_of(&sight.name.en)?;
            let (day, stop) = (&plan.days[number], plan.stops().find(|stop| stop.name == sight.name)?);
            let date = day.date.map(|date| format!(" ({})", words.day(date))).unwrap_or_default();
            Some(say!(
                words,
                "sight-planned",
                day = number + 1,
                date = date,
                from = hhmm(stop.start),
                to = hhmm(stop.end)
            ))
        });
        let hours = match &sight.hours {
            Some(hours) if hours.is_always() => say!(words, "sight-always-open"),
            Some(hours) => say!(words, "sight-hours", hours = opening(&hours.0)),
            None => say!(words, "hours-unknown"),
        };
        let sentences = [
            Some(Rich::bold(words.fact(&sight.name)).and(format!(": {}", words.fact(&sight.why)))),
            planned.or(self.plan().map(|_| say!(words, "sight-unplanned"))),
            Some(say!(words, "sight-facts", price = sight.price as u32, time = words.duration(sight.minutes))),
            Some(hours),
            (!sight.closed.is_empty()).then(|| {
                say!(words, "closed-on", days = words.all_of(sight.closed.iter().map(|day| words.weekday(*day))))
            }),
            (!sight.months.is_empty()).then(|| {
                say!(words, "sight-months", months = words.all_of(sight.months.iter().map(|month| words.month(*month))))
            }),
            sight.during.map(|during| days_of(during, words)),
            sight.book.then(|| say!(words, "book-ahead")),
        ];
        Rich::join(sentences.into_iter().flatten(), " ")
    }
}

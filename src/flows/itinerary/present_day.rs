//! One day of a plan in words.

use itertools::Itertools;

use crate::{
    documents::map::COLOURS,
    language::{Words, clock::hhmm, say},
    message::Rich,
    travel::{
        Leg, Trip, Vehicle, directions_url,
        hours::{DayOfYear, Yearly},
        itinerary::{Meal, Note, Plan, PlannedDay, PlannedLeg, PlannedStop},
        search::{Capability, Query},
    },
};

/// A pause of so many minutes is shown as one.
const SHORTEST_PAUSE: u32 = 40;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Detail {
    /// For an answer: times and names.
    Brief,
    Chat,
    /// With prices and what to book.
    File,
}

#[derive(Clone, Copy)]
pub(super) struct Teller<'a> {
    pub plan: &'a Plan,
    pub trip: &'a Trip,
    pub words: Words<'a>,
    pub detail: Detail,
}

/// A stop, a meal or a ride, with its times and the way to it.
struct Item {
    start: u32,
    end: u32,
    leg: Option<Leg>,
    text: Rich,
}

pub(super) fn vehicle(by: Vehicle) -> &'static str {
    by.into()
}

pub(super) fn meal_title(meal: &Meal, words: Words<'_>) -> Rich {
    say!(words, "meal", kind = <&str>::from(meal.kind), venue = <&str>::from(meal.venue), name = words.fact(&meal.name))
}

pub(super) fn districts(day: &PlannedDay, words: Words<'_>) -> String {
    let is_on_the_move = day.notes.iter().any(|note| matches!(note, Note::Arrival(..) | Note::Departure(..)));
    match &day.excursion {
        Some(trip) => say!(words, "day-trip-to", place = words.fact(&trip.name)).plain(),
        None if day.districts.is_empty() => words.plain(if is_on_the_move { "travel-day" } else { "free-day" }),
        None => day.districts.iter().map(|district| words.fact(district)).join(" / "),
    }
}

pub(super) fn days_of(Yearly(first, last): Yearly, words: Words<'_>) -> Rich {
    let day = |day: DayOfYear| say!(words, "day-of-year", day = day.day, month = words.month(day.month)).plain();
    say!(words, "event-days", from = day(first), to = day(last))
}

impl Teller<'_> {
    pub fn title(&self, number: usize) -> String {
        let (words, day) = (self.words, &self.plan.days[number]);
        let town = (self.plan.towns.len() > 1).then(|| words.fact(&self.plan.towns[day.town].name).to_owned());
        let date: String =
            day.date.map(|date| words.day(date)).into_iter().chain(town).map(|part| format!(" · {part}")).collect();
        let title =
            say!(words, "day-title", number = number + 1, date = date, districts = districts(day, words)).plain();
        if day.stops.is_empty() { title } else { format!("{} {title}", COLOURS[number % COLOURS.len()].1) }
    }

    pub fn body(&self, number: usize) -> Rich {
        let (words, day) = (self.words, &self.plan.days[number]);
        let mut body = Rich::join(day.notes.iter().filter_map(|note| self.warning(*note)), "\n");
        let base = self.plan.towns[day.town].base.as_ref().filter(|base| base.at.is_some());
        let mut ended = None;
        for item in self.items(number) {
            let way = item.leg.map_or(0, |leg| leg.minutes);
            let pause = ended.replace(item.end).map_or(0, |ended| item.start.saturating_sub(ended + way));
            if self.detail > Detail::Brief {
                body.line(Rich::join(
                    (pause >= SHORTEST_PAUSE).then(|| say!(words, "pause", time = words.duration(pause))),
                    "",
                ));
                body.line(Rich::join(item.leg.map(|leg| self.leg(leg)), ""));
            }
            body.line(item.text);
        }
        if let Some((leg, base)) = day.way_home.zip(base)
            && self.detail > Detail::Brief
        {
            body.line(self.leg(leg).and(" ").and(say!(words, "back-to-base", name = base.name)));
        }
        let stops = day
            .stops
            .iter()
            .map(|stop| (stop.start, stop.at))
            .chain(day.meals.iter().map(|meal| (meal.start, meal.at)));
        let stops = stops
            .filter(|(start, _)| day.excursion.is_none() || day.is_away_at(*start))
            .sorted_by_key(|(start, _)| *start);
        let points = base
            .and_then(|base| base.at)
            .filter(|_| day.excursion.is_none())
            .into_iter()
            .chain(stops.filter_map(|(_, at)| at))
            .collect_vec();
        if day.stops.iter().any(|stop| stop.at.is_some()) {
            body.line(Rich::link(words.plain("map-link"), directions_url(&points)));
        }
        if ended.is_none() {
            body.line(say!(words, "free-day-note"));
        }
        body
    }

    fn leg(&self, leg: Leg) -> Rich {
        say!(self.words, "leg", mode = leg.mode.name(), time = self.words.duration(leg.minutes), routed = leg.routed)
    }

    fn warning(&self, note: Note) -> Option<Rich> {
        let key = match note {
            Note::Holiday => "note-holiday",
            Note::Eve => "note-eve",
            Note::Shut => "note-shut",
            Note::Wet => "note-wet",
            Note::RainForecast => "note-forecast",
            Note::Arrival(..) | Note::Departure(..) | Note::Busy(..) => return None,
        };
        Some(say!(self.words, key))
    }

    fn items(&self, number: usize) -> Vec<Item> {
        let (words, day) = (self.words, &self.plan.days[number]);
        let timed = |start: u32, end: u32, leg: Option<Leg>, text: Rich| Item {
            start,
            end,
            leg,
            text: Rich::from(format!("{}–{} ", hhmm(start), hhmm(end))).and(text),
        };
        let mut items = (1..)
            .zip(&day.stops)
            .map(|(place, stop)| timed(stop.start, stop.end, stop.leg, self.stop(place, stop, day)))
            .collect_vec();
        items.extend(day.meals.iter().map(|meal| timed(meal.start, meal.end, meal.leg, self.meal(meal))));
        items.extend(
            self.plan
                .leg_on(number)
                .map(|leg| Item { end: leg.end + 30, ..timed(leg.start, leg.end, None, self.journey(leg)) }),
        );
        if let Some(trip) = &day.excursion {
            let ride = |start: u32, to: &str| {
                timed(start, start + trip.minutes, None, say!(words, "ride", by = vehicle(trip.by), to = to))
            };
            items.extend([
                ride(trip.out, words.fact(&trip.name)),
                ride(trip.back, words.fact(&self.plan.towns[day.town].name)),
            ]);
        }
        for note in &day.notes {
            let by = |by: Option<Vehicle>| by.map_or("any", vehicle);
            items.extend(match *note {
                Note::Busy(from, to) => Some(timed(from, to, None, say!(words, "note-busy"))),
                Note::Arrival(at, ready) => {
                    let text = say!(
                        words,
                        "note-arrival",
                        time = hhmm(at.minutes % 1440),
                        by = by(at.by),
                        ready = hhmm(ready % 1440)
                    );
                    Some(Item { start: 0, end: ready, leg: None, text })
                }
                Note::Departure(at, sets_off) => {
                    let text =
                        say!(words, "note-departure", time = hhmm(at.minutes), by = by(at.by), leave = hhmm(sets_off));
                    Some(Item { start: sets_off, end: at.minutes, leg: None, text })
                }
                _ => None,
            });
        }
        items.sort_by_key(|item| item.start);
        items
    }

    fn stop(&self, place: usize, stop: &PlannedStop, day: &PlannedDay) -> Rich {
        let (words, is_undated) = (self.words, day.date.is_none());
        let mut text = Rich::bold(format!("{place}. {}", words.fact(&stop.name)));
        let closed =
            || say!(words, "closed-on", days = words.all_of(stop.closed.iter().map(|day| words.weekday(*day))));
        let remarks = [
            Some(words.fact(&stop.why).into()),
            stop.at.is_none().then(|| say!(words, "own-stop-unplaced")),
            (is_undated && !stop.closed.is_empty()).then(closed),
            stop.during.filter(|_| is_undated).map(|during| days_of(during, words)),
            (!stop.hours_known && stop.at.is_some()).then(|| say!(words, "hours-unknown")),
            stop.price
                .filter(|_| self.detail == Detail::File)
                .map(|price| say!(words, "price-band", price = price as u32)),
            (stop.book && self.detail == Detail::File).then(|| say!(words, "book-ahead")),
        ];
        if self.detail > Detail::Brief {
            text.line(Rich::join(remarks.into_iter().flatten(), " "));
        }
        text
    }

    fn meal(&self, meal: &Meal) -> Rich {
        let mut text = Rich::from("🍴 ").and(meal_title(meal, self.words));
        if self.detail == Detail::File {
            text.line(self.words.fact(&meal.why));
        }
        text
    }

    pub fn journey(&self, leg: &PlannedLeg) -> Rich {
        let (words, name) = (self.words, |town: usize| self.words.fact(&self.plan.towns[town].name));
        let mut text = say!(words, "journey", by = vehicle(leg.by), from = name(leg.to - 1), to = name(leg.to));
        match (&leg.services, self.trip.stays.get(leg.to - 1..=leg.to)) {
            (Some(services), _) => text.sentence(format!("({services})")),
            (None, Some([from, to])) => {
                let capability = if leg.by == Vehicle::Plane { Capability::Flights } else { Capability::Trains };
                let url =
                    Query::link_between(capability, &from.town, &to.town, self.plan.days[leg.day].date, leg.start);
                text.sentence(
                    say!(words, "journey-estimated").and(" ").and(Rich::link(words.plain("journey-link"), url)),
                );
            }
            (None, _) => text.sentence(say!(words, "journey-estimated")),
        }
        text
    }
}

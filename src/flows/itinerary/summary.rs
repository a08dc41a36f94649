//! The trip in words, before it is planned.

use itertools::Itertools;
use serde_json::json;

use super::{Itinerary, slot};
use crate::{
    form::{Flow, Slots},
    language::{Words, clock::hhmm, say},
    message::Rich,
    travel::{
        Trip,
        guide::{Guide, Interest},
        itinerary::{Dislike, Hours, Pace, Wanted, When},
    },
};

fn interest(interest: Interest, words: Words<'_>) -> String {
    say!(words, "interest", kind = json!(interest).as_str().unwrap_or_default()).plain()
}

fn dislike(dislike: &Dislike, words: Words<'_>) -> String {
    let what = if dislike.is_of_museums { words.plain("museums") } else { interest(dislike.interest, words) };
    if dislike.is_mild { say!(words, "too-many", what = what).plain() } else { what }
}

pub(super) fn time_of(when: When) -> String {
    match when {
        When::At(time) => hhmm(time),
        When::Between(from, to) => format!("{}–{}", hhmm(from), hhmm(to)),
    }
}

fn hours((day, hours): &(Option<usize>, Hours), words: Words<'_>) -> Rich {
    let (kind, from, to) = match *hours {
        Hours::From(time) => ("from", time, time),
        Hours::Until(time) => ("until", time, time),
        Hours::Busy(from, to) => ("busy", from, to),
        Hours::Free => ("free", 0, 0),
        Hours::Wet => ("wet", 0, 0),
    };
    let days = day.map_or_else(|| say!(words, "every-day"), |day| say!(words, "map-day", number = day + 1));
    days.and(": ").and(say!(words, "trip-summary-hours", kind = kind, from = hhmm(from), to = hhmm(to)))
}

impl Itinerary<'_> {
    /// "Tokyo, 5 days in October", for a list of trips.
    pub(super) fn trip_label(&self, trip: &Trip) -> String {
        let words = self.scene.words;
        let when = trip.start.map(|start| words.date(start)).or(trip.month.map(|month| words.month(month)));
        let days = trip.days().map(|days| say!(words, "day-count", days = days).plain());
        [Some(self.towns(trip)), days, when].into_iter().flatten().join(" · ")
    }

    /// In the reader's language, if a guide of the trip has it.
    pub(super) fn sight_name(&self, name: &str) -> String {
        let sight = self.guides(self.trip()).find_map(|guide| guide.sights.iter().find(|sight| sight.name.en == name));
        sight.map_or(name, |sight| self.scene.words.fact(&sight.name)).to_owned()
    }

    fn route(&self) -> String {
        let (trip, words) = (self.trip(), self.scene.words);
        let Some(shares) = trip.shares(self.scene.atlas).filter(|shares| shares.len() > 1) else {
            return self.towns(trip);
        };
        let names = trip.stays.iter().map(|stay| self.scene.place_name(&stay.town));
        names
            .zip(shares)
            .map(|(name, days)| format!("{name} ({})", say!(words, "day-count", days = days).plain()))
            .join(" → ")
    }

    fn wanted(&self, wanted: &Wanted) -> String {
        let day = wanted.day.map(|day| say!(self.scene.words, "map-day", number = day + 1).plain());
        let own = wanted.is_own.then(|| self.scene.words.plain("own-stop"));
        let trip_of = |guide: &Guide| {
            let district = &guide.sight(&wanted.name)?.district;
            guide
                .day_trip_of(district)
                .and(guide.districts.get(district))
                .map(|name| self.scene.words.fact(name).to_owned())
        };
        let outing =
            self.guides(self.trip()).find_map(trip_of).filter(|name| !self.sight_name(&wanted.name).contains(name));
        let details = [own, outing, day, wanted.when.map(time_of)].into_iter().flatten().join(", ");
        if details.is_empty() {
            self.sight_name(&wanted.name)
        } else {
            format!("{} ({details})", self.sight_name(&wanted.name))
        }
    }

    pub(super) fn summary(&self) -> Rich {
        let (words, trip, wishes) = (self.scene.words, self.trip(), &self.trip().wishes);
        let when = trip.start.map(|start| words.date(start)).or(trip.month.map(|month| words.month(month)));
        let listed =
            |key: &str, names: Vec<String>| (!names.is_empty()).then(|| say!(words, key, names = names.join(", ")));
        let (party, budget) = (&trip.party, self.budget());
        let without = wishes
            .dislikes
            .iter()
            .map(|own| dislike(own, words))
            .chain(wishes.skip.iter().map(|name| self.sight_name(name)));
        let lines = [
            Some(say!(
                words,
                "trip-summary",
                place = self.route(),
                days = trip.days().unwrap_or(1),
                when = when.unwrap_or_default(),
                dated = trip.start.is_some()
            )),
            trip.arrival.map(|at| say!(words, "trip-summary-arrival", time = hhmm(at.minutes % 1440))),
            trip.departure.map(|at| say!(words, "trip-summary-departure", time = hhmm(at.minutes))),
            listed(
                "trip-summary-base",
                trip.stays.iter().filter_map(|stay| Some(stay.base.as_ref()?.name.clone())).collect(),
            ),
            budget.map(|(currency, total)| say!(words, "trip-summary-budget", budget = words.money(currency, total))),
            (wishes.tier_shift != 0).then(|| say!(words, "trip-summary-tier", up = wishes.tier_shift > 0)),
            party.size.filter(|size| *size > 1).map(|size| say!(words, "trip-summary-travellers", count = size)),
            (party.has_children() || party.is_frail).then(|| {
                say!(words, "trip-summary-party", children = party.has_children(), gentle = party.is_gentle())
            }),
            (!wishes.interests.is_empty()).then(|| say!(words, "trip-summary-interests", interests = self.interests())),
            (wishes.pace != Pace::Normal)
                .then(|| say!(words, "trip-summary-pace", relaxed = wishes.pace == Pace::Relaxed)),
            listed(
                "trip-summary-with",
                wishes
                    .wanted
                    .iter()
                    .map(|wanted| self.wanted(wanted))
                    .chain(wishes.picnic.then(|| words.plain("picnic")))
                    .collect(),
            ),
            listed(
                "trip-summary-without",
                without.chain(wishes.stays_in_town.then(|| words.plain("day-trips"))).collect(),
            ),
        ];
        let mut text =
            Rich::join(lines.into_iter().flatten().chain(wishes.hours.iter().map(|own| hours(own, words))), "\n");
        text.paragraph(say!(words, "trip-confirm", complete = budget.is_some() && !wishes.interests.is_empty()));
        text
    }

    /// The values that have changed since the slots were `before`.
    pub(super) fn news(&self, before: &Slots) -> String {
        let (words, trip, after) = (self.scene.words, self.trip(), self.slots());
        let changed = |slot: &str| after.get(slot).is_some_and(|value| before.get(slot) != Some(value));
        let budget = self.budget().filter(|_| changed(slot::BUDGET));
        let month = trip.month.filter(|_| changed(slot::MONTH)).map(|month| words.month(month));
        let parts = [
            (changed(slot::DESTINATION) || changed(slot::STAYS)).then(|| self.route()),
            self.days().filter(|_| changed(slot::DAYS)).map(|days| say!(words, "day-count", days = days).plain()),
            trip.start.filter(|_| changed(slot::START)).map(|start| words.date(start)).or(month),
            trip.arrival
                .filter(|_| changed(slot::ARRIVAL))
                .map(|at| say!(words, "trip-summary-arrival", time = hhmm(at.minutes % 1440)).plain()),
            trip.departure
                .filter(|_| changed(slot::DEPARTURE))
                .map(|at| say!(words, "trip-summary-departure", time = hhmm(at.minutes)).plain()),
            budget.map(|(currency, total)| words.money(currency, total)),
            changed(slot::INTERESTS).then(|| self.interests()),
        ];
        parts.into_iter().flatten().join(", ")
    }

    fn interests(&self) -> String {
        self.scene.words.all_of(self.trip().wishes.interests.iter().map(|own| interest(*own, self.scene.words)))
    }
}

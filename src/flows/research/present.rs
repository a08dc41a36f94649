//! Offers in words. Each list names its source and when it was fetched.

use itertools::Itertools;

use super::Research;
use crate::{
    language::{clock::hhmm, say},
    message::{Reply, Rich},
    travel::{
        Gap, Outcome, Place, gazetteer,
        search::{ASSUMED_AGE, Answer, Capability, End, Hotel, Journey, Offer, Offered, Price, Query, Timing},
    },
};

fn links(query: &Query) -> Rich {
    Rich::join(query.links().into_iter().map(|(site, url)| Rich::link(site, url)), " · ")
}

/// The keys of what the provider or the links could not be told.
fn limits(query: &Query, answer: &Answer) -> Vec<&'static str> {
    let (options, is_live) = (&query.options, answer.gap.is_none());
    let limits = match query.capability {
        Capability::Trains => vec![
            (options.class.is_some() || options.price_cap.is_some() || options.cheapest_first, "limit-no-fares"),
            (options.via.is_some() && !query.is_swiss(), "limit-via-link"),
            (options.by_night && !is_live, "limit-night-link"),
        ],
        Capability::Flights => vec![
            (options.via.is_some() || options.by_night, "limit-flight-route"),
            (query.back.is_some() && is_live, "limit-flight-back"),
        ],
        Capability::Hotels => vec![
            (options.rooms > Some(1) && is_live, "limit-one-room"),
            (options.children as usize > options.ages.len(), "limit-ages"),
            (options.price_cap.is_some() && !is_live && !answer.offers.is_empty(), "limit-no-prices"),
        ],
    };
    limits.into_iter().filter(|(holds, _)| *holds).map(|(_, key)| key).collect()
}

impl Research<'_> {
    /// Nothing if the traveller has asked for something else since.
    pub fn receive(&mut self, queries: &[Query], outcome: Outcome) -> Option<(Reply, bool)> {
        (self.draft.pending == queries).then(|| self.draft.pending.clear())?;
        let answers = match outcome {
            Outcome::Search(answers) => answers,
            _ => vec![Answer { gap: Some(Gap::Down), ..Answer::default() }; queries.len()],
        };
        self.draft.answered.retain(|(old, _)| queries.iter().all(|new| new.capability != old.capability));
        self.draft.answered.extend(queries.iter().cloned().zip(answers.iter().cloned()));
        let text = Rich::join(queries.iter().zip(&answers).map(|(query, answer)| self.answer(query, answer)), "\n\n");
        Some((text.into(), true))
    }

    fn dates(&self, query: &Query) -> String {
        [Some(query.depart), query.back].into_iter().flatten().map(|date| self.scene.words.day(date)).join(" – ")
    }

    fn answer(&self, query: &Query, answer: &Answer) -> Rich {
        let (words, kind) = (self.scene.words, query.capability.name());
        let name = |end: &End| {
            let station =
                end.town().and_then(|town| town.station.as_ref()).filter(|_| query.capability == Capability::Trains);
            station.map_or_else(|| self.end_name(end), |(name, _)| name.clone())
        };
        let ends = query.origin.iter().chain([&query.destination]);
        let mut text = say!(
            words,
            "results-title",
            kind = kind,
            route = ends.clone().map(name).join(" → "),
            dates = self.dates(query)
        );
        text.line(self.options(query));
        if query.capability == Capability::Flights {
            for town in ends.filter_map(End::town).chain(query.return_from.iter().filter(|_| query.back.is_some())) {
                text.line(self.airports(town));
            }
            text.line(if query.has_one_airport() { say!(words, "same-airport") } else { Rich::default() });
        }
        if let Some(gap) = answer.gap {
            text.line(say!(words, "results-gap", gap = gap.name(), kind = kind));
        }
        let first = self.offers().iter().take_while(|(other, _)| other.capability < query.capability).count() + 1;
        for (number, offer) in (first..).zip(&answer.offers) {
            text.line(Rich::from(format!("{number}. ")).and(self.offer(offer)));
        }
        if let Some(gap) = answer.back_gap {
            text.line(say!(words, "results-back-gap", gap = gap.name()));
        }
        if let Some(offer) = answer.offers.first() {
            let fetched = offer.fetched_at.with_timezone(&self.scene.now.timezone());
            let when = format!("{}, {}", words.date(fetched.date_naive()), fetched.format("%H:%M"));
            text.line(
                say!(
                    words,
                    "results-source",
                    when = when,
                    kind = kind,
                    both = query.back.is_some() && answer.back_gap.is_none()
                )
                .and(" ")
                .and(Rich::link(&offer.source, &offer.source_url)),
            );
        }
        text.line(Rich::join(limits(query, answer).into_iter().map(|key| say!(words, key, age = ASSUMED_AGE)), " "));
        text.line(say!(words, "results-links").and(" ").and(links(query)));
        if let Some(back) = query.way_back()
            && query.capability == Capability::Trains
        {
            text.line(say!(words, "results-links-back").and(" ").and(links(&back)));
        }
        text.line(self.other_dates(query, answer));
        text
    }

    fn other_dates(&self, query: &Query, answer: &Answer) -> Rich {
        let line = |shift: &i32| {
            let (other, lowest) = (query.shifted(*shift), answer.lowest.iter().find(|(own, _)| own == shift));
            let link = other.links().into_iter().next().map(|(_, url)| Rich::link(self.dates(&other), url));
            let price = lowest.map(|(_, price)| say!(self.scene.words, "price-from", price = self.price(price)));
            Rich::from("• ").and(Rich::join(link.into_iter().chain(price), " · "))
        };
        let heading = (!query.options.shifts.is_empty()).then(|| say!(self.scene.words, "other-dates"));
        Rich::join(heading.into_iter().chain(query.options.shifts.iter().map(line)), "\n")
    }

    /// What the search was narrowed by.
    fn options(&self, query: &Query) -> Rich {
        let (words, options) = (self.scene.words, &query.options);
        let timing = |timing: Timing, is_back: bool| match timing {
            Timing::From(time) => say!(words, "option-from", time = hhmm(time), back = is_back),
            Timing::By(time) => say!(words, "option-by", time = hhmm(time), back = is_back),
        };
        let shown = [
            query
                .back
                .and(query.return_from.as_ref())
                .map(|town| say!(words, "option-return-from", place = self.scene.place_name(town))),
            options.travellers.map(|count| say!(words, "option-travellers", count = count)),
            (options.children > 0).then(|| say!(words, "option-children", count = options.children)),
            options.rooms.map(|count| say!(words, "option-rooms", count = count)),
            options.class.map(|class| {
                say!(words, "option-class", class = class, train = query.capability == Capability::Trains)
            }),
            options.timing().map(|own| timing(own, false)),
            query.back.and(options.back_timing).map(|own| timing(own, true)),
            options.via.as_ref().map(|town| say!(words, "option-via", place = self.scene.place_name(town))),
            options.by_night.then(|| say!(words, "option-night")),
            options.direct.then(|| say!(words, "option-direct")),
            options.price_cap.as_ref().map(|cap| {
                say!(words, "option-cap", price = self.price(cap), hotel = query.capability == Capability::Hotels)
            }),
            options.cheapest_first.then(|| say!(words, "option-cheapest")),
        ];
        Rich::join(shown.into_iter().flatten(), " · ")
    }

    pub(super) fn offer(&self, offer: &Offer) -> Rich {
        match &offer.what {
            Offered::Journey(journey) => self.journey(journey),
            Offered::Hotel(hotel) => self.hotel(hotel),
        }
    }

    fn airports(&self, place: &Place) -> Rich {
        let named = |code: &String| {
            gazetteer::airport(code).map_or_else(|| code.clone(), |(name, _)| format!("{name} ({code})"))
        };
        say!(
            self.scene.words,
            "airports",
            place = self.scene.words.fact(&place.name),
            count = place.airports.len(),
            airports = place.airports.iter().map(named).join(", ")
        )
    }

    fn price(&self, price: &Price) -> String {
        self.scene.words.money(&price.currency, price.amount)
    }

    fn journey(&self, journey: &Journey) -> Rich {
        let words = self.scene.words;
        let days = (journey.arrives.date() - journey.departs.date()).num_days();
        let times = format!(
            "{} {} – {}{}",
            journey.departs.format("%d.%m."),
            journey.departs.format("%H:%M"),
            journey.arrives.format("%H:%M"),
            if days == 0 { String::new() } else { format!(" ({days:+})") }
        );
        let marks = journey.marks.iter().map(|mark| say!(words, "offer-mark", mark = mark).plain());
        let facts = [
            Some(format!("{} → {}", journey.from, journey.to)),
            journey.platform.as_ref().map(|platform| say!(words, "platform", platform = platform).plain()),
            Some(words.duration(journey.minutes)),
            Some(say!(words, "changes", count = journey.changes.len(), places = journey.changes.join(", ")).plain()),
            Some(journey.services.join(", ")),
            journey.price.as_ref().map(|price| self.price(price)),
        ];
        Rich::bold(times)
            .and(" · ")
            .and(facts.into_iter().flatten().chain(marks).filter(|fact| !fact.is_empty()).join(" · "))
    }

    fn hotel(&self, hotel: &Hotel) -> Rich {
        let words = self.scene.words;
        let facts = [
            hotel.rating.map(|rating| format!("★ {rating:.1}")),
            hotel.nightly.as_ref().map(|price| say!(words, "price-a-night", price = self.price(price)).plain()),
            hotel.total.as_ref().map(|price| say!(words, "price-in-all", price = self.price(price)).plain()),
            hotel.km_from_centre.map(|km| say!(words, "from-centre", km = format!("{km:.1}")).plain()),
        ];
        let name = hotel.url.as_ref().map_or_else(|| Rich::bold(&hotel.name), |url| Rich::link(&hotel.name, url));
        Rich::join([name].into_iter().chain(facts.into_iter().flatten().map(Rich::from)), " · ")
    }
}

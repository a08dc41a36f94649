//! Offers in words. Each list names its source and when it was fetched.

use itertools::Itertools;

use super::Research;
use crate::{
    language::{clock::hhmm, say},
    message::{Reply, Rich},
    travel::{
        Gap, Outcome, Place, gazetteer,
        search::{Answer, Capability, Hotel, Journey, Offered, Options, Price, Query},
    },
};

impl Research<'_> {
    /// Nothing if the traveller has asked for something else since.
    pub fn receive(&mut self, queries: &[Query], outcome: Outcome) -> Option<(Reply, bool)> {
        (self.draft.pending == queries).then(|| self.draft.pending.clear())?;
        let answers = match outcome {
            Outcome::Search(answers) => answers,
            _ => vec![Answer { offers: Vec::new(), gap: Some(Gap::Down) }; queries.len()],
        };
        let text = Rich::join(queries.iter().zip(&answers).map(|(query, answer)| self.answer(query, answer)), "\n\n");
        self.draft.answered.retain(|(old, _)| queries.iter().all(|new| new.capability != old.capability));
        self.draft.answered.extend(queries.iter().cloned().zip(answers));
        Some((text.into(), true))
    }

    fn answer(&self, query: &Query, answer: &Answer) -> Rich {
        let (words, kind) = (self.scene.words, query.capability.name());
        let name = |place: &Place| {
            place
                .station
                .as_ref()
                .filter(|_| query.capability == Capability::Trains)
                .map_or_else(|| self.scene.place_name(place), |(name, _)| name.clone())
        };
        let route = query.origin.iter().chain([&query.destination]).map(name).join(" → ");
        let dates = [Some(query.depart), query.back].into_iter().flatten().map(|date| words.day(date)).join(" – ");
        let mut text = say!(words, "results-title", kind = kind, route = route, dates = dates);
        text.line(self.options(&query.options));
        if query.capability == Capability::Flights {
            query.origin.iter().chain([&query.destination]).for_each(|place| text.line(self.airports(place)));
            text.line(if query.has_one_airport() { say!(words, "same-airport") } else { Rich::default() });
        }
        if let Some(gap) = answer.gap {
            text.line(say!(words, "results-gap", gap = gap.name(), kind = kind));
        }
        for offer in &answer.offers {
            text.bullet(match &offer.what {
                Offered::Journey(journey) => self.journey(journey),
                Offered::Hotel(hotel) => self.hotel(hotel),
            });
        }
        if let Some(offer) = answer.offers.first() {
            let fetched = offer.fetched_at.with_timezone(&self.scene.now.timezone());
            let when = format!("{}, {}", words.date(fetched.date_naive()), fetched.format("%H:%M"));
            text.line(
                say!(words, "results-source", when = when, kind = kind, both = query.back.is_some())
                    .and(" ")
                    .and(Rich::link(&offer.source, &offer.source_url)),
            );
        }
        let links = Rich::join(query.links().into_iter().map(|(site, url)| Rich::link(site, url)), " · ");
        text.line(say!(words, "results-links").and(" ").and(links));
        text
    }

    /// What the search was narrowed by.
    fn options(&self, options: &Options) -> Rich {
        let words = self.scene.words;
        let shown = [
            options.travellers.map(|count| say!(words, "option-travellers", count = count)),
            options.rooms.map(|count| say!(words, "option-rooms", count = count)),
            options.class.map(|class| say!(words, "option-class", class = class)),
            options.not_before.map(|minutes| say!(words, "option-from", time = hhmm(minutes))),
            options.direct.then(|| say!(words, "option-direct")),
            options.cheapest_first.then(|| say!(words, "option-cheapest")),
        ];
        Rich::join(shown.into_iter().flatten(), " · ")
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

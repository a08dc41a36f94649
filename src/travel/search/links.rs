//! The same search on other sites, filled in. None of them promises the form of its addresses.

use chrono::NaiveDate;
use itertools::Itertools;

use super::{Capability, End, Options, Query, Timing};
use crate::{
    language::{Language, clock::hhmm},
    travel::{Place, gazetteer, url_with},
};

impl Place {
    /// "Paris, Texas", so that no namesake is found.
    pub fn search_term(&self) -> String {
        [self.name.en.clone()].into_iter().chain(gazetteer::area_of(self).map(|area| area.name.en)).dedup().join(", ")
    }
}

fn stop_name(end: &End) -> String {
    match end {
        End::Town(town) => town.station.as_ref().map_or_else(|| town.name.de.clone(), |(name, _)| name.clone()),
        End::Stop(stop) => stop.name.clone(),
    }
}

impl Query {
    /// The site's name and the link.
    pub fn links(&self) -> Vec<(&'static str, String)> {
        let (from, to) = (self.origin.as_ref().unwrap_or(&self.destination), &self.destination);
        match (self.capability, from.town(), to.town()) {
            (Capability::Flights, Some(from), Some(to)) => [("Google Flights", self.google(from, to))]
                .into_iter()
                .chain(self.kayak(from, to).map(|url| ("Kayak", url)))
                .collect(),
            (Capability::Hotels, _, Some(town)) => vec![("Booking.com", self.booking(town))],
            _ => self.planners(from, to),
        }
    }

    /// For a leg of a trip, which may have no date yet.
    pub fn link_between(capability: Capability, from: &Place, to: &Place, day: Option<NaiveDate>, time: u32) -> String {
        let query = |depart| Self {
            capability,
            origin: Some(from.into()),
            destination: to.into(),
            return_from: None,
            depart,
            back: None,
            options: Options { not_before: Some(time), ..Options::default() },
            language: Language::default(),
        };
        day.and_then(|day| query(day).links().into_iter().next()).map(|(_, url)| url).unwrap_or_else(|| {
            let mode = if capability == Capability::Flights { "flying" } else { "transit" };
            let ends = [("origin", from.search_term()), ("destination", to.search_term())];
            url_with(
                "https://www.google.com/maps/dir/",
                &[&[("api", "1".into()), ("travelmode", mode.into())], &ends[..]].concat(),
            )
        })
    }

    pub fn is_swiss(&self) -> bool {
        self.origin.iter().chain([&self.destination]).any(|end| end.town().is_some_and(|town| town.country == "CH"))
    }

    fn cabin(&self) -> Option<&'static str> {
        ["premium", "business", "first"].get((self.options.class? as usize).checked_sub(2)?).copied()
    }

    fn google(&self, from: &Place, to: &Place) -> String {
        let name =
            |town: &Place| if town.airports.len() == 1 { town.airports[0].clone() } else { town.name.en.clone() };
        let (options, origin) = (&self.options, self.return_from.as_ref().map(|town| format!("from {} ", name(town))));
        let infants = options.ages().iter().filter(|age| **age < 2).count() as u32;
        let wishes = [
            Some(
                self.back
                    .map_or("one way".to_owned(), |back| format!("returning {}{back}", origin.unwrap_or_default())),
            ),
            options.adults().map(|adults| format!("for {adults} adults")),
            (options.children > infants).then(|| format!("and {} children", options.children - infants)),
            (infants > 0).then(|| format!("and {infants} infants")),
            self.cabin().map(|cabin| format!("{cabin} class")),
            options.direct.then(|| "nonstop".to_owned()),
        ];
        let text = format!(
            "flights from {} to {} on {} {}",
            name(from),
            name(to),
            self.depart,
            wishes.iter().flatten().join(" ")
        );
        url_with("https://www.google.com/travel/flights", &[("q", text)])
    }

    fn kayak(&self, from: &Place, to: &Place) -> Option<String> {
        let codes = |town: &Place| Some(town.airports.iter().take(3).join(",")).filter(|codes| !codes.is_empty());
        let (options, home) = (&self.options, codes(from).filter(|_| !self.has_one_airport())?);
        let open_jaw = self.return_from.as_ref().filter(|_| self.back.is_some()).and_then(codes);
        let path = [
            Some(format!("{home}-{}/{}", codes(to)?, self.depart)),
            open_jaw.map(|last| format!("{last}-{home}")),
            self.back.map(|back| back.to_string()),
            self.cabin().map(str::to_owned),
            Some(format!("{}adults", options.adults().unwrap_or(1))),
            (options.children > 0).then(|| {
                let band = |age: u32| match age {
                    ..2 => "1L",
                    2..12 => "11",
                    _ => "17",
                };
                format!("children-{}", options.ages().into_iter().map(band).join("-"))
            }),
        ];
        let clock = |minutes: u32| hhmm(minutes).replace(':', "");
        let hours = |name: &str, of: &dyn Fn(Timing) -> Option<String>| {
            let ways = [options.timing(), options.back_timing].map(|timing| timing.and_then(of));
            ways.iter()
                .any(Option::is_some)
                .then(|| format!("{name}={}", ways.map(Option::unwrap_or_default).join("__").trim_end_matches('_')))
        };
        let filters = [
            options.direct.then(|| "stops=0".to_owned()),
            options.price_cap.as_ref().map(|cap| format!("price=-{:.0}", cap.amount)),
            hours("takeoff", &|timing| {
                if let Timing::From(time) = timing { Some(format!("{},2359", clock(time))) } else { None }
            }),
            hours("landing", &|timing| {
                if let Timing::By(time) = timing { Some(format!("0000,{}", clock(time))) } else { None }
            }),
        ];
        let filters = Some(filters.iter().flatten().join(";"))
            .filter(|filters| !filters.is_empty())
            .map(|filters| format!("fs={filters}"));
        let query = filters.into_iter().chain(options.cheapest_first.then(|| "sort=price_a".to_owned())).join("&");
        Some(
            format!("https://www.kayak.com/flights/{}?{query}", path.iter().flatten().join("/"))
                .trim_end_matches('?')
                .to_owned(),
        )
    }

    fn planners(&self, from: &End, to: &End) -> Vec<(&'static str, String)> {
        let (Timing::From(time) | Timing::By(time)) = self.timing();
        let (time, arrives) = (hhmm(time), matches!(self.timing(), Timing::By(_)));
        let mut links = Vec::new();
        if self.is_swiss() {
            // A stop has a point only if it is where the traveller stands.
            let start =
                from.point().filter(|_| from.town().is_none()).map_or_else(|| stop_name(from), |at| at.to_string());
            let mut query =
                vec![("from", start), ("to", stop_name(to)), ("date", self.depart.to_string()), ("time", time.clone())];
            query.extend(arrives.then(|| ("time_type", "arrival".to_owned())));
            query.extend(self.options.via.as_ref().map(|via| ("via", stop_name(&via.into()))));
            links.push(("search.ch", url_with("https://search.ch/timetable/", &query)));
        }
        links.push(match from.point().zip(to.point()) {
            Some((start, end)) => {
                let mut query = vec![
                    ("fromPlace", start.to_string()),
                    ("toPlace", end.to_string()),
                    ("fromName", stop_name(from)),
                    ("toName", stop_name(to)),
                    ("time", format!("{}T{time}", self.depart)),
                ];
                query.extend(arrives.then(|| ("arriveBy", "true".to_owned())));
                ("Transitous", url_with("https://api.transitous.org/", &query))
            }
            None => {
                let name = |end: &End| end.point().map_or_else(|| stop_name(end), |at| at.to_string());
                let query = [
                    ("api", "1".into()),
                    ("travelmode", "transit".into()),
                    ("origin", name(from)),
                    ("destination", name(to)),
                ];
                ("Google Maps", url_with("https://www.google.com/maps/dir/", &query))
            }
        });
        links
    }

    fn booking(&self, town: &Place) -> String {
        let options = &self.options;
        let mut query = vec![
            ("ss", town.search_term()),
            ("checkin", self.depart.to_string()),
            ("checkout", self.back.unwrap_or(self.depart).to_string()),
            ("group_adults", options.adults().unwrap_or(2).to_string()),
            ("no_rooms", options.rooms.unwrap_or(1).to_string()),
        ];
        query.extend((options.children > 0).then(|| ("group_children", options.children.to_string())));
        query.extend(options.ages().into_iter().map(|age| ("age", age.to_string())));
        query.extend(
            options.price_cap.as_ref().map(|cap| ("nflt", format!("price={}-min-{:.0}-1", cap.currency, cap.amount))),
        );
        query.extend(options.cheapest_first.then(|| ("order", "price".to_owned())));
        url_with("https://www.booking.com/searchresults.html", &query)
    }
}

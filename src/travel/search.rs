//! Searches for flights, trains and hotels, and what they bring. No offer is made here: each comes from a provider.

use chrono::{DateTime, NaiveDate, NaiveDateTime, Utc};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Gap, Place, url_with};
use crate::language::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Capability {
    #[serde(rename = "research_flights", alias = "flights")]
    Flights,
    #[serde(rename = "research_trains", alias = "trains")]
    Trains,
    #[serde(rename = "research_hotels", alias = "hotels")]
    Hotels,
}

impl Capability {
    pub const ALL: [Self; 3] = [Self::Flights, Self::Trains, Self::Hotels];

    pub fn name(self) -> &'static str {
        match self {
            Self::Flights => "flights",
            Self::Trains => "trains",
            Self::Hotels => "hotels",
        }
    }
}

/// It holds only what bears on its capability, so that a change repeats only the searches that it affects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub capability: Capability,
    pub origin: Option<Place>,
    pub destination: Place,
    pub depart: NaiveDate,
    pub back: Option<NaiveDate>,
    pub options: Options,
    pub language: Language,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub travellers: Option<u32>,
    pub rooms: Option<u32>,
    /// 1 economy, 2 premium economy, 3 business, 4 first.
    pub class: Option<u32>,
    /// Minutes since midnight, local.
    pub not_before: Option<u32>,
    pub direct: bool,
    pub cheapest_first: bool,
    /// How many times the user has asked for more.
    pub page: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub offers: Vec<Offer>,
    /// Why the provider gave none. Hotels from open data may come with one.
    pub gap: Option<Gap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    #[serde(flatten)]
    pub what: Offered,
    pub source: String,
    pub source_url: String,
    pub fetched_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Offered {
    Journey(Journey),
    Hotel(Hotel),
}

/// Times are local.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Journey {
    pub from: String,
    pub to: String,
    pub departs: NaiveDateTime,
    pub arrives: NaiveDateTime,
    pub minutes: u32,
    /// Where to change.
    pub changes: Vec<String>,
    /// Such as "IC 5 (SBB)".
    pub services: Vec<String>,
    pub platform: Option<String>,
    pub price: Option<Price>,
    /// `best`, `cheapest`, `fastest` or `back`.
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hotel {
    pub name: String,
    pub rating: Option<f64>,
    pub nightly: Option<Price>,
    pub total: Option<Price>,
    pub km_from_centre: Option<f64>,
    pub url: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub amount: f64,
    pub currency: String,
}

impl Query {
    pub fn has_one_airport(&self) -> bool {
        self.origin
            .as_ref()
            .and_then(|origin| origin.airports.first())
            .is_some_and(|code| self.destination.airports.first() == Some(code))
    }

    /// Searches on other sites, filled in: the site's name and the link.
    pub fn links(&self) -> Vec<(&'static str, String)> {
        let (to, depart, adults) = (&self.destination, self.depart, self.options.travellers);
        let from = self.origin.as_ref().unwrap_or(to);
        let code = |place: &Place| Some(place.airports.iter().take(3).join(",")).filter(|codes| !codes.is_empty());
        let stop =
            |place: &Place| place.station.as_ref().map_or_else(|| place.name.de.clone(), |(name, _)| name.clone());
        match self.capability {
            Capability::Flights => {
                let name = |place: &Place| {
                    if place.airports.len() == 1 { place.airports[0].clone() } else { place.name.en.clone() }
                };
                let Options { direct, cheapest_first, class, .. } = self.options;
                let cabin =
                    class.and_then(|class| ["premium", "business", "first"].get((class as usize).checked_sub(2)?));
                let wishes = [
                    Some(self.back.map_or("one way".to_owned(), |back| format!("returning {back}"))),
                    adults.map(|adults| format!("for {adults} adults")),
                    cabin.map(|cabin| format!("{cabin} class")),
                    direct.then(|| "nonstop".to_owned()),
                ];
                let text = format!(
                    "flights from {} to {} on {depart} {}",
                    name(from),
                    name(to),
                    wishes.iter().flatten().join(" ")
                );
                let path = [
                    Some(depart.to_string()),
                    self.back.map(|back| back.to_string()),
                    cabin.map(|cabin| (*cabin).to_owned()),
                ];
                let filters = [direct.then_some("fs=stops=0"), cheapest_first.then_some("sort=price_a")]
                    .iter()
                    .flatten()
                    .join("&");
                let kayak = code(from).zip(code(to)).filter(|_| !self.has_one_airport()).map(|(a, b)| {
                    let url = format!(
                        "https://www.kayak.com/flights/{a}-{b}/{}/{}adults?{filters}",
                        path.iter().flatten().join("/"),
                        adults.unwrap_or(1)
                    );
                    url.trim_end_matches('?').to_owned()
                });
                [("Google Flights", url_with("https://www.google.com/travel/flights", &[("q", text)]))]
                    .into_iter()
                    .chain(kayak.map(|url| ("Kayak", url)))
                    .collect()
            }
            Capability::Trains => {
                let time = crate::language::clock::hhmm(self.options.not_before.unwrap_or(8 * 60));
                let at = |place: &Place| place.station.as_ref().map_or(place.at, |(_, at)| *at).to_string();
                let planner = [
                    ("fromPlace", at(from)),
                    ("toPlace", at(to)),
                    ("fromName", stop(from)),
                    ("toName", stop(to)),
                    ("time", format!("{depart}T{time}")),
                ];
                let swiss = [("from", stop(from)), ("to", stop(to)), ("date", depart.to_string()), ("time", time)];
                let swiss = (from.country == "CH" || to.country == "CH")
                    .then(|| ("search.ch", url_with("https://search.ch/timetable/", &swiss)));
                swiss.into_iter().chain([("Transitous", url_with("https://api.transitous.org/", &planner))]).collect()
            }
            Capability::Hotels => {
                let query = [
                    ("ss", to.name.en.clone()),
                    ("checkin", depart.to_string()),
                    ("checkout", self.back.unwrap_or(depart).to_string()),
                    ("group_adults", adults.unwrap_or(2).to_string()),
                    ("no_rooms", self.options.rooms.unwrap_or(1).to_string()),
                ];
                let order = self.options.cheapest_first.then(|| ("order", "price".to_owned()));
                let query = query.into_iter().chain(order).collect_vec();
                vec![("Booking.com", url_with("https://www.booking.com/searchresults.html", &query))]
            }
        }
    }
}

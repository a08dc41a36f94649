//! Flights and hotels with prices, from SerpApi. Each search costs the operator, so paging uses the cache.

use std::time::Duration;

use chrono::{DateTime, NaiveDateTime, NaiveTime, Timelike, Utc};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Service, Services};
use crate::travel::{
    Gap, Place, Point,
    search::{Hotel, Journey, Offer, Offered, Options, Price, Query, Timing},
};

const FLIGHTS_A_PAGE: usize = 4;
const HOTELS_A_PAGE: usize = 5;
const MOST_CALLS: usize = 3;

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// In the currency that the answer names, which need not be the one asked for.
fn price(amount: &Value, answer: &Value) -> Option<Price> {
    Some(Price { amount: amount.as_f64()?, currency: answer["search_parameters"]["currency"].as_str()?.to_owned() })
}

/// What has no price sorts last.
fn cents(price: Option<&Price>) -> u64 {
    price.map_or(u64::MAX, |price| (price.amount * 100.0) as u64)
}

fn offer(what: Offered, engine: &str, fetched_at: DateTime<Utc>) -> Offer {
    Offer { what, source: format!("Google {engine} via SerpApi"), source_url: "https://serpapi.com".into(), fetched_at }
}

fn flight(found: &Value, answer: &Value) -> Option<Journey> {
    let legs = found["flights"].as_array()?;
    let (from, to) = (&legs.first()?["departure_airport"], &legs.last()?["arrival_airport"]);
    let time = |airport: &Value| NaiveDateTime::parse_from_str(airport["time"].as_str()?, "%Y-%m-%d %H:%M").ok();
    let code = |airport: &Value| airport["id"].as_str().map(str::to_owned);
    Some(Journey {
        from: code(from)?,
        to: code(to)?,
        departs: time(from)?,
        arrives: time(to)?,
        minutes: u32::try_from(found["total_duration"].as_u64()?).ok()?,
        changes: legs.iter().skip(1).filter_map(|leg| code(&leg["departure_airport"])).collect(),
        services: legs
            .iter()
            .map(|leg| ["airline", "flight_number"].iter().filter_map(|part| leg[part].as_str()).join(" "))
            .collect(),
        platform: None,
        price: price(&found["price"], answer),
        marks: Vec::new(),
    })
}

/// The hours of departure and of arrival, each given by its beginning.
fn hours(timing: Timing) -> String {
    match timing {
        Timing::From(time) => format!("{},23", (time / 60).min(23)),
        Timing::By(time) => format!("0,23,0,{}", time.saturating_sub(1) / 60),
    }
}

/// The airports, the days and the hours.
fn route(query: &Query) -> Option<Vec<(&'static str, String)>> {
    let airports = |town: &Place| Some(town.airports.iter().take(4).join(",")).filter(|codes| !codes.is_empty());
    let (home, goal, options) =
        (airports(query.origin.as_ref()?.town()?)?, airports(query.destination.town()?)?, &query.options);
    if let Some((last, back)) = query.return_from.as_ref().zip(query.back) {
        let leg = |from: &str, to: &str, date, timing: Option<Timing>| {
            let mut leg = json!({"departure_id": from, "arrival_id": to, "date": date});
            if let Some(timing) = timing {
                leg["times"] = hours(timing).into();
            }
            leg
        };
        let legs = json!([
            leg(&home, &goal, query.depart, options.timing()),
            leg(&airports(last)?, &home, back, options.back_timing)
        ]);
        return Some(vec![("type", "3".into()), ("multi_city_json", legs.to_string())]);
    }
    let mut route = vec![
        ("departure_id", home),
        ("arrival_id", goal),
        ("outbound_date", query.depart.to_string()),
        ("type", if query.back.is_some() { "1" } else { "2" }.into()),
    ];
    route.extend(query.back.map(|back| ("return_date", back.to_string())));
    route.extend(options.timing().map(|timing| ("outbound_times", hours(timing))));
    route.extend(query.back.and(options.back_timing).map(|timing| ("return_times", hours(timing))));
    Some(route)
}

fn is_within(price: Option<&Price>, options: &Options) -> bool {
    price
        .zip(options.price_cap.as_ref())
        .is_none_or(|(price, cap)| price.currency != cap.currency || price.amount <= cap.amount)
}

impl Services {
    async fn serpapi(&self, asked: &[(&str, String)], query: &Query) -> Result<(Value, DateTime<Utc>), Gap> {
        let call = self.call(Service::Serpapi, "/search.json")?.secret("api_key", self.options.serpapi_key.as_ref());
        let read = |answer: Value| match answer["error"].as_str().map(str::to_lowercase) {
            Some(error) if error.contains("any results") || error.contains("no results") => Ok(Value::Null),
            Some(error) if error.contains("run out") => Err(Gap::QuotaSpent),
            Some(_) => Err(Gap::Down),
            None => Ok(answer),
        };
        // A cap is in the traveller's currency, so the prices must be too.
        let cap = query.options.price_cap.as_ref();
        call.query(asked)
            .query(cap.map(|cap| ("max_price", format!("{:.0}", cap.amount))).as_slice())
            .query(&[
                ("currency", cap.map_or(&self.options.currency, |cap| &cap.currency).as_str()),
                ("hl", query.language.code()),
            ])
            .cached(Duration::from_secs(1800))
            .dated(read)
            .await
    }

    pub(super) async fn flights(&self, query: &Query) -> Result<Vec<Offer>, Gap> {
        self.call(Service::Serpapi, "")?;
        let options = &query.options;
        let mut asked =
            vec![("engine", "google_flights".to_owned()), ("adults", options.adults().unwrap_or(1).to_string())];
        asked.extend(route(query).ok_or(Gap::NothingFound)?);
        asked.extend((options.children > 0).then(|| ("children", options.children.to_string())));
        asked.extend(options.cheapest_first.then(|| ("sort_by", "2".into())));
        asked.extend(options.class.map(|class| ("travel_class", class.to_string())));
        asked.extend(options.direct.then(|| ("stops", "1".into())));
        let (answer, fetched_at) = self.serpapi(&asked, query).await?;
        let all = list(&answer["best_flights"])
            .chain(list(&answer["other_flights"]))
            .filter_map(|found| flight(found, &answer));
        let suits = |journey: &Journey| {
            journey.departs.num_seconds_from_midnight() / 60 >= options.not_before.unwrap_or(0)
                && options.arrive_by.is_none_or(|time| {
                    journey.arrives <= query.depart.and_time(NaiveTime::MIN) + Duration::from_secs(60 * u64::from(time))
                })
                && (!options.direct || journey.changes.is_empty())
                && is_within(journey.price.as_ref(), options)
        };
        let mut all = all.filter(suits).collect_vec();
        let marks = [
            ("best", (!all.is_empty() && answer["best_flights"].is_array()).then_some(0)),
            (
                "cheapest",
                all.iter()
                    .position_min_by_key(|journey| cents(journey.price.as_ref()))
                    .filter(|i| all[*i].price.is_some()),
            ),
            ("fastest", all.iter().position_min_by_key(|journey| journey.minutes)),
        ];
        marks
            .into_iter()
            .filter_map(|(mark, at)| Some((mark, at?)))
            .for_each(|(mark, at)| all[at].marks.push(mark.into()));
        all.sort_by_key(|journey| {
            if options.cheapest_first { cents(journey.price.as_ref()) } else { journey.marks.is_empty().into() }
        });
        let page = all.into_iter().skip(options.page as usize * FLIGHTS_A_PAGE).take(FLIGHTS_A_PAGE);
        Ok(page.map(|journey| offer(Offered::Journey(journey), "Flights", fetched_at)).collect())
    }

    pub(super) async fn hotels(&self, query: &Query) -> Result<Vec<Offer>, Gap> {
        let (town, options) = (query.destination.town().ok_or(Gap::NothingFound)?, &query.options);
        // It searches one room at a time, so the party is shared out.
        let rooms = options.rooms.unwrap_or(1).max(1);
        let ages = options.ages().into_iter().take(options.children.div_ceil(rooms) as usize).collect_vec();
        let mut asked = vec![
            ("engine", "google_hotels".to_owned()),
            ("q", town.search_term()),
            ("check_in_date", query.depart.to_string()),
            ("check_out_date", query.back.ok_or(Gap::NothingFound)?.to_string()),
            ("adults", options.adults().map_or(2, |adults| adults.div_ceil(rooms)).to_string()),
        ];
        if !ages.is_empty() {
            asked.extend([("children", ages.len().to_string()), ("children_ages", ages.iter().join(","))]);
        }
        asked.extend(options.cheapest_first.then(|| ("sort_by", "3".into())));
        let (skipped, mut offers, mut token) = (options.page as usize * HOTELS_A_PAGE, Vec::new(), None);
        for _ in 0..MOST_CALLS {
            let (answer, fetched_at) = self.serpapi(&[&asked[..], token.as_slice()].concat(), query).await?;
            let hotel = |found: &Value| {
                let at =
                    found["gps_coordinates"]["latitude"].as_f64().zip(found["gps_coordinates"]["longitude"].as_f64());
                let at = at.and_then(|(lat, lon)| Point::new(lat, lon));
                Some(Hotel {
                    name: found["name"].as_str()?.to_owned(),
                    rating: found["overall_rating"].as_f64(),
                    nightly: price(&found["rate_per_night"]["extracted_lowest"], &answer),
                    total: price(&found["total_rate"]["extracted_lowest"], &answer),
                    km_from_centre: at.map(|at| at.km_to(town.at)),
                    at,
                    url: found["link"]
                        .as_str()
                        .and_then(|link| url::Url::parse(link).ok())
                        .filter(|url| url.scheme().starts_with("http"))
                        .map(String::from),
                })
            };
            let order = |hotel: &Hotel| {
                if options.cheapest_first { cents(hotel.nightly.as_ref()) } else { hotel.nightly.is_none().into() }
            };
            offers.extend(
                list(&answer["properties"])
                    .filter_map(hotel)
                    .filter(|hotel| is_within(hotel.nightly.as_ref(), options))
                    .sorted_by_key(order)
                    .map(|hotel| offer(Offered::Hotel(hotel), "Hotels", fetched_at)),
            );
            token = answer["serpapi_pagination"]["next_page_token"]
                .as_str()
                .map(|token| ("next_page_token", token.to_owned()));
            if offers.len() > skipped || token.is_none() {
                break;
            }
        }
        Ok(offers.into_iter().skip(skipped).take(HOTELS_A_PAGE).collect())
    }
}

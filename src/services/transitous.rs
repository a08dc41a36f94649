//! Train connections from Transitous. It gives times in UTC; they are shown as the clocks at the stations show them.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, NaiveTime, SecondsFormat, TimeZone, Utc};
use chrono_tz::Tz;
use itertools::Itertools;
use serde::Deserialize;

use super::{Service, Services, search::OFFERS_A_PAGE};
use crate::travel::{
    Gap, Place, gazetteer,
    search::{Journey, Offer, Offered, Options, Query},
};

const MOST_PAGES: u32 = 5;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Connections {
    itineraries: Vec<Connection>,
    #[serde(default)]
    next_page_cursor: String,
}

#[derive(Deserialize)]
struct Connection {
    legs: Vec<Ride>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ride {
    mode: String,
    from: Halt,
    to: Halt,
    start_time: DateTime<Utc>,
    end_time: DateTime<Utc>,
    display_name: Option<String>,
    route_short_name: Option<String>,
    agency_name: Option<String>,
}

#[derive(Deserialize)]
struct Halt {
    name: String,
    tz: Option<String>,
    track: Option<String>,
}

fn journey(connection: &Connection, zones: (Tz, Tz)) -> Option<Journey> {
    let rides = connection.legs.iter().filter(|leg| leg.mode != "WALK").collect_vec();
    let (first, last) = (rides.first()?, rides.last()?);
    let local = |time: DateTime<Utc>, halt: &Halt, zone: Tz| {
        time.with_timezone(&halt.tz.as_ref().and_then(|name| name.parse().ok()).unwrap_or(zone)).naive_local()
    };
    let service = |ride: &&Ride| {
        let mut names = [ride.display_name.as_ref().or(ride.route_short_name.as_ref()), ride.agency_name.as_ref()]
            .into_iter()
            .flatten()
            .map(|name| name.trim())
            .filter(|name| !name.is_empty());
        let name = names.next()?;
        Some(names.next().map_or_else(|| name.to_owned(), |operator| format!("{name} ({operator})")))
    };
    Some(Journey {
        from: first.from.name.clone(),
        to: last.to.name.clone(),
        departs: local(first.start_time, &first.from, zones.0),
        arrives: local(last.end_time, &last.to, zones.1),
        minutes: u32::try_from((last.end_time - first.start_time).num_minutes()).ok()?,
        changes: rides.iter().skip(1).map(|ride| ride.from.name.clone()).collect(),
        services: rides.iter().filter_map(service).collect(),
        platform: first.from.track.clone().filter(|track| !track.is_empty()),
        price: None,
        marks: Vec::new(),
    })
}

impl Services {
    pub(super) async fn trains(&self, query: &Query) -> Result<Vec<Offer>, Gap> {
        let (origin, destination) = (query.origin.as_ref().ok_or(Gap::NothingFound)?, &query.destination);
        let mut offers = self.connections(origin, destination, query.depart, &query.options).await?;
        if let Some(back) = query.back.filter(|_| !offers.is_empty()) {
            let not_before = Some(if back == query.depart { 16 * 60 } else { 10 * 60 });
            // The way there is worth showing even if the way back is not to be had.
            for mut offer in self
                .connections(destination, origin, back, &Options { not_before, ..query.options.clone() })
                .await
                .unwrap_or_default()
            {
                if let Offered::Journey(journey) = &mut offer.what {
                    journey.marks.push("back".into());
                }
                offers.push(offer);
            }
        }
        Ok(offers)
    }

    async fn connections(
        &self,
        from: &Place,
        to: &Place,
        day: NaiveDate,
        options: &Options,
    ) -> Result<Vec<Offer>, Gap> {
        let station = |town: &Place| {
            town.station.clone().or_else(|| gazetteer::main_station(town)).map_or(town.at, |(_, at)| at).to_string()
        };
        let local =
            day.and_time(NaiveTime::MIN) + chrono::Duration::minutes(options.not_before.unwrap_or(7 * 60).into());
        let time = from.timezone.from_local_datetime(&local).earliest().map_or(local.and_utc(), |time| time.to_utc());
        let time =
            if day == Utc::now().with_timezone(&from.timezone).date_naive() { time.max(Utc::now()) } else { time };
        let mut query = vec![
            ("fromPlace", station(from)),
            ("toPlace", station(to)),
            ("time", time.to_rfc3339_opts(SecondsFormat::Secs, true)),
            ("numItineraries", OFFERS_A_PAGE.to_string()),
            // The default would bring planes and coaches too.
            ("transitModes", "RAIL".into()),
        ];
        query.extend(options.direct.then(|| ("maxTransfers", "0".into())));
        let mut cursor = Vec::new();
        for page in 0..=options.page.min(MOST_PAGES) {
            let call = self
                .call(Service::Transitous, "/api/v6/plan")?
                .query(&query)
                .query(&cursor)
                .cached(Duration::from_secs(300));
            let (found, fetched_at) = call.dated(|found: Connections| Ok(found)).await?;
            if page == options.page {
                let journeys =
                    found.itineraries.iter().filter_map(|connection| journey(connection, (from.timezone, to.timezone)));
                let offer = |journey| Offer {
                    what: Offered::Journey(journey),
                    source: "Transitous".into(),
                    source_url: "https://transitous.org/sources/".into(),
                    fetched_at,
                };
                return Ok(journeys
                    .filter(|journey| !options.direct || journey.changes.is_empty())
                    .take(OFFERS_A_PAGE + 1)
                    .map(offer)
                    .collect());
            }
            if found.next_page_cursor.is_empty() {
                break;
            }
            cursor = vec![("pageCursor", found.next_page_cursor)];
        }
        Ok(Vec::new())
    }
}

//! Train connections from Transitous. It gives times in UTC; they are shown as the clocks at the stations show them.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, NaiveTime, SecondsFormat, TimeZone, Utc};
use chrono_tz::Tz;
use itertools::Itertools;
use serde::Deserialize;

use super::{Service, Services, http::DAY};
use crate::travel::{
    Gap, Place, Point,
    search::{Answer, End, Journey, Offer, Offered, Options, Query, Timing},
};

const TRAINS_A_PAGE: usize = 5;
const MOST_CALLS: usize = 8;
/// The default would bring planes and coaches too. Local transport is for the last miles.
const MODES: &str = "RAIL,TRAM,BUS,FERRY,FUNICULAR,AERIAL_LIFT";
const LONGEST_WALK_SECONDS: &str = "1800";
/// Two stops that are farther apart may be namesakes of those that are meant.
const LOCAL_KM: f64 = 40.0;

/// What the geocoder has found, or a town's station.
#[derive(Clone, Deserialize)]
struct Spot {
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    id: String,
    lat: f64,
    lon: f64,
    tz: Option<String>,
}

impl Spot {
    fn point(&self) -> Point {
        Point::new(self.lat, self.lon).unwrap_or_default()
    }

    fn place(&self) -> String {
        if self.kind == "STOP" { self.id.clone() } else { self.point().to_string() }
    }

    fn timezone(&self) -> Tz {
        self.tz.as_ref().and_then(|name| name.parse().ok()).or_else(|| self.point().timezone()).unwrap_or(Tz::UTC)
    }
}

fn known_spot(end: &End) -> Option<Spot> {
    let (at, tz) = (end.point()?, end.town().map(|town| town.timezone.name().to_owned()));
    Some(Spot { kind: String::new(), id: String::new(), lat: at.lat, lon: at.lon, tz })
}

/// The two that lie closest together, with each place down a list counting as some kilometres.
fn likeliest_pair<'s>(from: &'s [Spot], to: &'s [Spot]) -> Option<(&'s Spot, &'s Spot)> {
    let pairs = from.iter().enumerate().cartesian_product(to.iter().enumerate());
    let cost = |((i, a), (j, b)): &((usize, &Spot), (usize, &Spot))| {
        a.point().km_to(b.point()).max(LOCAL_KM) as usize + 25 * (i + j)
    };
    pairs.min_by_key(cost).map(|((_, a), (_, b))| (a, b))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Connections {
    itineraries: Vec<Connection>,
    #[serde(default)]
    next_page_cursor: String,
    #[serde(default)]
    previous_page_cursor: String,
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

impl Connection {
    /// One can sleep on it.
    fn is_by_night(&self) -> bool {
        self.legs.iter().any(|ride| ride.mode == "NIGHT_RAIL" || (ride.end_time - ride.start_time).num_hours() >= 6)
    }
}

impl Services {
    pub(super) async fn trains(&self, query: &Query) -> Result<Answer, Gap> {
        let mut answer = Answer { offers: self.one_way(query).await?, ..Answer::default() };
        let Some(back) = query.way_back() else { return Ok(answer) };
        // The way there is worth showing even if the way back is not to be had.
        match self.one_way(&back).await {
            Ok(offers) => answer.offers.extend(offers.into_iter().update(|offer| {
                if let Offered::Journey(journey) = &mut offer.what {
                    journey.marks.push("back".into());
                }
            })),
            Err(gap) => answer.back_gap = Some(gap),
        }
        Ok(answer)
    }

    pub(super) async fn between_towns(
        &self,
        from: &Place,
        to: &Place,
        day: NaiveDate,
        timing: Timing,
    ) -> Result<Vec<Journey>, Gap> {
        let ends = known_spot(&from.into()).zip(known_spot(&to.into())).ok_or(Gap::NothingFound)?;
        Ok(self.connections(&ends, day, timing, &Options::default()).await?.0)
    }

    async fn one_way(&self, query: &Query) -> Result<Vec<Offer>, Gap> {
        let ends = self.ends(query.origin.as_ref().ok_or(Gap::NothingFound)?, &query.destination).await?;
        let (journeys, fetched_at) = self.connections(&ends, query.depart, query.timing(), &query.options).await?;
        let offer = |journey| Offer {
            what: Offered::Journey(journey),
            source: "Transitous".into(),
            source_url: "https://transitous.org/sources/".into(),
            fetched_at,
        };
        if journeys.is_empty() { Err(Gap::NothingFound) } else { Ok(journeys.into_iter().map(offer).collect()) }
    }

    /// Never cached unless it is a town's name: the text may be where someone lives.
    async fn geocode(&self, text: &str, near: Option<&Spot>, is_town: bool) -> Result<Vec<Spot>, Gap> {
        let mut query = vec![("text", text.to_owned())];
        query.extend(near.map(|near| ("place", format!("{:.2},{:.2}", near.lat, near.lon))));
        query.extend(is_town.then(|| ("type", "STOP".to_owned())));
        let call = self.call(Service::Transitous, "/api/v1/geocode")?.query(&query).cached(DAY * u32::from(is_town));
        call.json(|found: Vec<Spot>| Ok(found.into_iter().take(5).collect())).await
    }

    async fn candidates(&self, end: &End, near: Option<&Spot>) -> Result<Vec<Spot>, Gap> {
        match (known_spot(end), end) {
            (None, End::Stop(stop)) => self.geocode(&stop.name, near, false).await,
            (known, _) => Ok(known.into_iter().collect()),
        }
    }

    /// Each end helps to tell which of several stops the other is.
    async fn ends(&self, from: &End, to: &End) -> Result<(Spot, Spot), Gap> {
        let first = self.candidates(from, known_spot(to).as_ref()).await?;
        let second = self.candidates(to, first.first()).await?;
        let (a, b) = likeliest_pair(&first, &second).ok_or(Gap::UnknownStop)?;
        if a.point().km_to(b.point()) <= LOCAL_KM || known_spot(from).is_some() || known_spot(to).is_some() {
            return Ok((a.clone(), b.clone()));
        }
        let again = self.candidates(from, Some(b)).await?;
        let closer = again.iter().find(|other| other.point().km_to(b.point()) <= LOCAL_KM);
        Ok((closer.unwrap_or(a).clone(), b.clone()))
    }

    /// One page of ours. MOTIS may answer with more than it is asked for, so its pages are not ours.
    async fn connections(
        &self,
        (from, to): &(Spot, Spot),
        day: NaiveDate,
        timing: Timing,
        options: &Options,
    ) -> Result<(Vec<Journey>, DateTime<Utc>), Gap> {
        let (Timing::From(minutes) | Timing::By(minutes), arrives) = (timing, matches!(timing, Timing::By(_)));
        let (zones, local) = (
            (from.timezone(), to.timezone()),
            day.and_time(NaiveTime::MIN) + chrono::Duration::minutes(minutes.into()),
        );
        let time = if arrives { zones.1 } else { zones.0 }
            .from_local_datetime(&local)
            .earliest()
            .map_or(local.and_utc(), |time| time.to_utc());
        let mut query = vec![
            ("fromPlace", from.place()),
            ("toPlace", to.place()),
            ("time", time.to_rfc3339_opts(SecondsFormat::Secs, true)),
            ("numItineraries", TRAINS_A_PAGE.to_string()),
            ("transitModes", MODES.into()),
            ("maxPreTransitTime", LONGEST_WALK_SECONDS.into()),
            ("maxPostTransitTime", LONGEST_WALK_SECONDS.into()),
        ];
        query.extend(arrives.then(|| ("arriveBy", "true".into())));
        query.extend(options.direct.then(|| ("maxTransfers", "0".into())));
        query.extend(options.by_night.then(|| ("searchWindow", (6 * 3600).to_string())));
        if let Some(via) = &options.via {
            let name = via
                .station
                .clone()
                .or_else(|| crate::travel::gazetteer::main_station(via))
                .map_or(via.name.de.clone(), |(name, _)| name);
            let stops = self.geocode(&name, known_spot(&via.into()).as_ref(), true).await?;
            query.push((
                "via",
                stops.into_iter().find(|stop| stop.point().km_to(via.at) < LOCAL_KM).ok_or(Gap::UnknownStop)?.id,
            ));
        }
        let (skipped, mut all, mut cursor, mut fetched_at) =
            (options.page as usize * TRAINS_A_PAGE, Vec::new(), None, Utc::now());
        for _ in 0..if options.by_night { 1 } else { MOST_CALLS } {
            let call = self.call(Service::Transitous, "/api/v6/plan")?.query(&query).query(cursor.as_slice());
            let refusal = |said: &str| if said.contains("timetable") { Gap::BeyondTimetable } else { Gap::Down };
            let found: Connections;
            (found, fetched_at) = call.refused_as(refusal).cached(Duration::from_secs(300)).dated(Ok).await?;
            let suitable = found.itineraries.iter().filter(|connection| !options.by_night || connection.is_by_night());
            let mut journeys = suitable.filter_map(|connection| journey(connection, zones)).collect_vec();
            journeys.retain(|journey| (!options.direct || journey.changes.is_empty()) && !all.contains(journey));
            if arrives {
                journeys.sort_by_key(|journey| std::cmp::Reverse(journey.arrives));
            }
            let (is_last, next) =
                (journeys.is_empty(), if arrives { found.previous_page_cursor } else { found.next_page_cursor });
            all.extend(journeys);
            if is_last || next.is_empty() || all.len() >= skipped + TRAINS_A_PAGE {
                break;
            }
            cursor = Some(("pageCursor", next));
        }
        Ok((
            all.into_iter().skip(skipped).take(TRAINS_A_PAGE).sorted_by_key(|journey| journey.departs).collect(),
            fetched_at,
        ))
    }
}

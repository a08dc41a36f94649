//! The job that plans a day: places for each task, the times between them, the route and its map.

use itertools::Itertools;

use super::{
    Services, compute,
    osm::{CREDIT, Feature},
    osrm::MOST_POINTS,
};
use crate::{
    documents::map::{Map, Route},
    engine::World,
    travel::{
        Gap, Mode, Outcome, Point,
        day::{self, Candidate, Errand, Lookup, Request, Task},
        gazetteer,
        hours::Daily,
    },
};

const MOST_CANDIDATES: usize = 4;
const SAME_PLACE_KM: f64 = 0.03;
const NAMED_PLACE_KM: f64 = 40.0;

impl Services {
    pub(super) async fn plan_day(&self, world: &World, request: Request) -> Outcome {
        let most = ((MOST_POINTS - 1) / request.list.tasks.len().max(1)).clamp(1, MOST_CANDIDATES);
        let mut lookups = Vec::new();
        for task in &request.list.tasks {
            lookups.push(self.look_up(world, &request, task).await.map(|places| shortlist(places, most)));
        }
        let places = lookups.iter().flatten().flatten().map(|place| place.at);
        let points = [request.start.at].into_iter().chain(places).unique_by(ToString::to_string).collect();
        let ways = self.ways(points, request.mode).await;
        let (words, start) = (world.wording.of(request.list.global_info.language), request.start.at);
        let heading = words.day(request.list.global_info.departure_time.date_naive());
        let planned = compute(move || {
            let (router_down, ways) = (matches!(ways, Err(Gap::Down | Gap::QuotaSpent)), ways.unwrap_or_default());
            day::Plan { router_down, ..day::route(&request, &lookups, &|from, to| ways.leg(from, to, request.mode)) }
        });
        let Some(plan) = planned.await else { return Outcome::Failed };
        let stops = plan.stops.iter().map(|stop| (stop.name.clone(), stop.at.ok())).collect();
        let map = Map {
            routes: vec![Route { day: 0, heading, stops }],
            home: Some((words.plain("your-start"), start)),
            is_from_home: true,
            returns: plan.back.is_some(),
        };
        Outcome::Day { plan, map: self.picture("day-plan.png", map).await }
    }

    async fn look_up(&self, world: &World, request: &Request, task: &Task) -> Lookup {
        let (start, hint, info) = (request.start.at, task.location_hint.as_str(), &request.list.global_info);
        let date = info.departure_time.date_naive();
        let of_guide =
            world.atlas.guides_within(NAMED_PLACE_KM, start).find_map(|guide| Some((guide, guide.sight(hint)?)));
        if let Some((guide, sight)) = of_guide {
            let closed = (sight.is_closed_on(date) || (guide.shut.contains(&date.into()) && sight.is_ticketed()))
                .then(|| Daily(Vec::new()));
            let (name, source) =
                (sight.name.get(info.language).to_owned(), sight.source.as_ref().unwrap_or(&guide.source).clone());
            return Ok(vec![Candidate { name, at: sight.at, hours: closed.or(sight.hours.clone()), source }]);
        }
        let (hint, start) = self.in_town(world, hint, start).await;
        let kind = world.atlas.errands.generic(hint);
        if let Some(place) = kind.and_then(|kind| terminal(kind, start)) {
            return Ok(vec![place]);
        }
        let mut found = match kind {
            // "The hotel" and "the school" are the user's own, and any other would be wrong.
            Some(kind) if kind.osm.is_empty() => return Err(Gap::NothingFound),
            Some(kind) => self.widening(kind, start, request.mode, task.not_at.len()).await?,
            None => self.places_named(hint, start, NAMED_PLACE_KM).await?,
        };
        // With no other branch, the one that was turned down is better than none.
        let is_other = |feature: &Feature| task.not_at.iter().all(|at| at.km_to(feature.at) > SAME_PLACE_KM);
        if found.iter().any(is_other) {
            found.retain(is_other);
        }
        let candidate = |feature: Feature| Candidate {
            name: if feature.name.is_empty() { hint.to_owned() } else { feature.name },
            at: feature.at,
            hours: feature.hours.and_then(|hours| Daily::from_osm(&hours, date)),
            source: CREDIT.to_owned(),
        };
        // A bench or a private garden has the tag too, but no name.
        let any_named = found.iter().any(|feature| !feature.name.is_empty());
        // In a town that was named, the nearest to its centre is meant, however far from the start.
        let most = if start == request.start.at { 40 } else { 2 };
        Ok(found
            .into_iter()
            .filter(|feature| !any_named || !feature.name.is_empty())
            .take(most)
            .map(candidate)
            .collect())
    }

    /// "Post in Triesen" and "bank, Vaduz" are looked for around that town.
    async fn in_town<'a>(&self, world: &World, hint: &'a str, start: Point) -> (&'a str, Point) {
        let Some((what, town)) = hint.rsplit_once(" in ").or_else(|| hint.rsplit_once(", ")) else {
            return (hint, start);
        };
        let known = gazetteer::towns(town).into_iter().map(|town| town.at).find(|at| at.km_to(start) < NAMED_PLACE_KM);
        let centre = match known {
            None if world.atlas.errands.generic(what).is_some() => {
                self.places_named(town, start, NAMED_PLACE_KM).await.ok().and_then(|found| Some(found.first()?.at))
            }
            known => known,
        };
        centre.map_or((hint, start), |centre| (what, centre))
    }

    /// Looks close by first, since a city has hundreds of cafés and a village none.
    async fn widening(&self, kind: &Errand, start: Point, mode: Mode, turned_down: usize) -> Result<Vec<Feature>, Gap> {
        let mut found = Vec::new();
        for km in [if mode == Mode::Car { 4.0 } else { 1.5 }, 12.0] {
            found = self.places_of_kind(&kind.osm, start, km).await?;
            found.retain(|feature| !kind.rules_out(&feature.name));
            if found.len() > turned_down {
                break;
            }
        }
        Ok(found)
    }
}

/// "The station" and "the airport" are the town's main ones.
fn terminal(kind: &Errand, start: Point) -> Option<Candidate> {
    let town = || gazetteer::town_at(start);
    let (name, at) = match kind.key.as_str() {
        "station" => gazetteer::main_station(&town()?)?,
        "airport" => gazetteer::airport(town()?.airports.first()?).map(|(name, at)| (name.to_owned(), at))?,
        _ => return None,
    };
    Some(Candidate { name, at, hours: Some(Daily::between(0, 1440)), source: String::new() })
}

/// The nearest, and then those that are known to be open. Where all known hours say closed, that is the answer:
/// a branch whose hours nobody has mapped is hardly open on the same Sunday.
fn shortlist(mut places: Vec<Candidate>, most: usize) -> Vec<Candidate> {
    let opens = |place: &Candidate| place.hours.as_ref().map(|hours| !hours.0.is_empty());
    if places.iter().any(|place| opens(place).is_some()) && !places.iter().any(|place| opens(place) == Some(true)) {
        places.retain(|place| opens(place).is_some());
    }
    let rank = |(i, place): &(usize, Candidate)| {
        if *i == 0 && most > 1 { 0 } else { opens(place).map_or(2, |open| if open { 1 } else { 3 }) }
    };
    places.into_iter().enumerate().sorted_by_key(rank).take(most).map(|(_, place)| place).collect()
}

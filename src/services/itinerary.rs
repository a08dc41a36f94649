//! The job that plans a trip: what is known of each town; the plan; its check; its maps.

use std::ops::Range;

use chrono::{Datelike, Timelike};
use itertools::Itertools;

use super::{Services, compute, osm::CREDIT, sights::FEWEST_SIGHTS};
use crate::{
    documents::map::{Map, Route},
    engine::World,
    language::{Bilingual, Words, say},
    travel::{
        Gap, Outcome, Trip, Vehicle,
        guide::{Guide, Sight, Standing},
        hours::from_osm_week,
        itinerary::{self, Ground, Margins, NoPlan, Plan, Rate, Request, Wanted, When},
        search::{Journey, Timing},
        trip::Base,
    },
};

const SIGHTS_A_DAY: usize = 4;
/// In minutes: a show or a dinner with friends.
const EVENING_OUT: u32 = 150;
/// How far from the centre a hotel or a stop of the traveller's own is looked for.
const TOWN_KM: f64 = 30.0;
/// The source of a stop that is on no map.
const TRAVELLER: &str = "Traveller";

impl Services {
    pub(super) async fn plan_trip(&self, world: &World, mut request: Request) -> Outcome {
        let refusal = |why: NoPlan| Outcome::Itinerary { plan: Err(why), maps: Vec::new() };
        let (mut grounds, mut source_down) = (Vec::new(), false);
        for (town, days) in request.trip.spans(&world.atlas).into_iter().enumerate() {
            let (guide, gap) = self.guide(world, &request.trip, town, &days).await;
            if guide.sights.len() < FEWEST_SIGHTS {
                return refusal(NoPlan::TooFewSights(town, gap.unwrap_or(Gap::NothingFound)));
            }
            source_down |= matches!(gap, Some(Gap::Down | Gap::QuotaSpent));
            grounds.push(self.ground(guide, &request, town, days).await);
        }
        let Some(first) = grounds.first().map(|ground| ground.guide.currency.clone()) else {
            return refusal(NoPlan::Unsound);
        };
        let own = request.trip.budget.as_ref().and_then(|budget| budget.currency.as_ref()).unwrap_or(&first);
        // A budget that cannot be converted says nothing about what it buys.
        if !self.convert(&mut grounds, own).await {
            request.trip.budget = None;
            self.convert(&mut grounds, &first).await;
        }
        let (trip, margins) =
            (request.trip, Margins { train: self.options.train_margin, flight: self.options.flight_margin });
        let planned = compute(move || {
            let plan = Plan { source_down, ..itinerary::plan(&trip, &grounds, margins) };
            itinerary::check(&plan, &trip, &grounds).map(|()| plan)
        });
        let plan = match planned.await {
            Some(Ok(plan)) => plan,
            Some(Err(fault)) => {
                tracing::error!(?fault, "the checker refused a plan");
                return refusal(NoPlan::Unsound);
            }
            None => return Outcome::Failed,
        };
        let words = world.wording.of(request.language);
        let maps = (0..plan.towns.len()).map(|town| map_of(&plan, town, words));
        let name = |town: usize| {
            if town == 0 { "travel-plan.png".to_owned() } else { format!("travel-plan-{}.png", town + 1) }
        };
        let drawing =
            maps.enumerate().map(|(town, map)| async move { self.picture(&name(town), map).await }).collect_vec();
        let maps = futures_util::future::join_all(drawing).await.into_iter().flatten().collect();
        Outcome::Itinerary { plan: Ok(Box::new(plan)), maps }
    }

    /// The town's guide, topped up or made from open data, and why that failed if it did.
    async fn guide(&self, world: &World, trip: &Trip, town: usize, days: &Range<usize>) -> (Guide, Option<Gap>) {
        let place = &trip.stays[town].town;
        let (mut guide, mut gap) = (world.atlas.guide(place).cloned().unwrap_or_else(|| Guide::blank(place)), None);
        if guide.sights.len() < (days.len() * SIGHTS_A_DAY).max(FEWEST_SIGHTS) {
            gap = self.open_sights(place).await.map(|sights| guide.top_up(sights)).err();
        }
        if guide.eats.is_empty() && guide.sights.len() >= FEWEST_SIGHTS {
            guide.eats = self.open_eats(place).await;
        }
        (guide, gap)
    }

    async fn ground(&self, guide: Guide, request: &Request, town: usize, days: Range<usize>) -> Ground {
        let (trip, stay) = (&request.trip, &request.trip.stays[town]);
        let month = trip.date(days.start).map(|date| date.month()).or(trip.month).unwrap_or(request.today.month());
        let mut ground = Ground::new(guide, days.clone(), month);
        if ground.guide.seasons.is_empty() {
            (ground.season, ground.temperature) = self.season(stay.town.at, month, request.today).await;
        }
        let is_here = |wanted: &&Wanted| {
            wanted.day.or(trip.wishes.day_of(&wanted.name)).map_or(town == 0, |day| days.contains(&day))
        };
        for wanted in trip.wishes.wanted.iter().filter(|wanted| wanted.is_own).filter(is_here) {
            if ground.guide.sights.iter().all(|sight| sight.name.en != wanted.name) {
                let mut stop = self.own_stop(&wanted.name, &ground.guide).await;
                if matches!(wanted.when, Some(When::At(time)) if (18 * 60..21 * 60).contains(&time)) {
                    stop.minutes = EVENING_OUT;
                }
                ground.guide.sights.push(stop);
            }
        }
        // A concert or a match keeps neither to a tour's length nor to its hours.
        for sight in &mut ground.guide.sights {
            if let Some(minutes) = trip.wishes.wanted(&sight.name.en).and_then(Wanted::minutes) {
                (sight.minutes, sight.hours, sight.closed) = (minutes, None, Vec::new());
            }
        }
        if let Some(base) = &stay.base {
            ground.base = Some(self.placed(base, &ground.guide).await);
        }
        if let Some((first, last)) = trip.date(days.start).zip(trip.date(days.end - 1)) {
            ground.wet = self.wet_days(stay.town.at, first, last, request.today).await.unwrap_or_default();
        }
        ground.connection =
            self.connection(trip, town, days.start).await.map(|journey| (journey, "Transitous".to_owned()));
        ground
    }

    async fn own_stop(&self, name: &str, guide: &Guide) -> Sight {
        let found = self.places_named(name, guide.centre, TOWN_KM).await.unwrap_or_default().into_iter().next();
        let known = guide.spot(name).map(|(_, at)| (at, guide.source.as_str()));
        let spot = known.or(found.as_ref().map(|feature| (feature.at, CREDIT)));
        let (at, source) = spot.unwrap_or((guide.centre, TRAVELLER));
        let mut sight = Sight::found(name, at, "", source);
        (sight.minutes, sight.standing) =
            (sight.minutes.max(60), if spot.is_some() { Standing::Own } else { Standing::Unplaced });
        if let Some((hours, closed)) = found.and_then(|feature| from_osm_week(&feature.hours?)) {
            (sight.hours, sight.closed) = (Some(hours), closed);
        }
        sight
    }

    async fn placed(&self, base: &Base, guide: &Guide) -> Base {
        let mut at = base.at.or_else(|| guide.spot(&base.name).map(|(_, at)| at));
        if at.is_none() {
            at = self.spot_near(&base.name, guide.centre, TOWN_KM).await;
        }
        Base { at, ..base.clone() }
    }

    /// Of the trains that leave in the two hours after the usual time, the first to arrive.
    async fn connection(&self, trip: &Trip, town: usize, day: usize) -> Option<Journey> {
        let (from, stay) = (&trip.stays[town.checked_sub(1)?].town, &trip.stays[town]);
        if stay.reached_by.is_some() || itinerary::estimate(from, &stay.town).0 != Vehicle::Train {
            return None;
        }
        let (date, after) = (trip.date(day)?, itinerary::usual_departure(&trip.wishes, day, Vehicle::Train));
        let journeys = self.between_towns(from, &stay.town, date, Timing::From(after)).await.ok()?;
        let is_timely = |journey: &Journey| {
            journey.arrives.date() == date
                && (after..=after + 120).contains(&(journey.departs.num_seconds_from_midnight() / 60))
        };
        journeys.into_iter().filter(is_timely).min_by_key(|journey| journey.arrives)
    }

    /// False if a rate is not to be had.
    async fn convert(&self, grounds: &mut [Ground], to: &str) -> bool {
        let mut is_whole = true;
        for ground in grounds {
            let rate = self.rate(&ground.guide.currency, to).await;
            is_whole &= rate.is_some();
            ground.rate = rate.unwrap_or_else(Rate::same);
        }
        is_whole
    }
}

/// A day trip would shrink the town to a dot, so it is only in the legend.
fn map_of(plan: &Plan, town: usize, words: Words<'_>) -> Map {
    let local = |name: &Bilingual| words.fact(name).to_owned();
    let days = plan.days.iter().enumerate().filter(|(_, day)| day.town == town && !day.stops.is_empty());
    let is_all_away = days.clone().all(|(_, day)| day.excursion.is_some());
    let route = |(number, day): (usize, &itinerary::PlannedDay)| Route {
        day: number,
        heading: [say!(words, "map-day", number = number + 1).plain()]
            .into_iter()
            .chain(day.excursion.iter().map(|trip| local(&trip.name)))
            .join(": "),
        stops: day
            .stops
            .iter()
            .map(|stop| (local(&stop.name), stop.at.filter(|_| day.excursion.is_none() || is_all_away)))
            .collect(),
    };
    let home = plan.towns[town].base.as_ref().and_then(|base| Some((base.name.clone(), base.at?)));
    Map { routes: days.map(route).collect(), home, is_from_home: false, returns: false }
}

//! A plan for other programs: its JSON, its calendar file and its GPX file.

use chrono::{DateTime, NaiveTime, TimeZone, Utc};
use itertools::Itertools;
use serde_json::{Value, json};

use super::present_day::{districts, meal_title, vehicle};
use crate::{
    documents::{
        calendar::{Appointment, Series},
        gpx::{self, Route},
    },
    language::{Words, clock::hhmm, say},
    message::Attachment,
    travel::itinerary::{Meal, Plan, PlannedDay, PlannedLeg, PlannedStop},
};

/// A whole amount without ".0".
pub(super) fn number(amount: f64) -> Value {
    if amount.fract() == 0.0 { json!(amount as i64) } else { json!(amount) }
}

pub(super) fn result(plan: &Plan, words: Words<'_>) -> Value {
    let town = |number: usize| &plan.towns[number].name.en;
    let stop = |stop: &PlannedStop| {
        json!({"name": words.fact(&stop.name), "lat": stop.at.map(|at| at.lat), "lon": stop.at.map(|at| at.lon),
               "start": hhmm(stop.start), "end": hhmm(stop.end), "source": stop.source})
    };
    let meal = |meal: &Meal| json!({"kind": meal.kind, "where": words.fact(&meal.name), "venue": meal.venue, "start": hhmm(meal.start), "end": hhmm(meal.end)});
    let day = |day: &PlannedDay| {
        json!({"destination": town(day.town), "date": day.date, "district": districts(day, words),
               "major": day.stops.iter().filter(|stop| stop.major).count(),
               "stops": day.stops.iter().map(stop).collect_vec(), "meals": day.meals.iter().map(meal).collect_vec()})
    };
    let leg = |leg: &PlannedLeg| {
        json!({"from": town(leg.to - 1), "to": town(leg.to), "day": leg.day, "by": leg.by,
               "start": hhmm(leg.start), "end": hhmm(leg.end), "estimate": leg.services.is_none()})
    };
    json!({
        "daily_budget": number(plan.spending.daily),
        "currency": plan.spending.currency,
        "left_out": plan.towns.iter().flat_map(|town| &town.left_out).map(|name| words.fact(name)).collect_vec(),
        "days": plan.days.iter().map(day).collect_vec(),
        "legs": plan.legs.iter().map(leg).collect_vec(),
    })
}

/// Nothing without dates.
pub(super) fn calendar(
    series: &mut Series,
    plan: &Plan,
    title: &str,
    words: Words<'_>,
    now: DateTime<Utc>,
) -> Option<Attachment> {
    let mut all = Vec::new();
    for (number, day) in plan.days.iter().enumerate() {
        let (date, town) = (day.date?, &plan.towns[day.town].name.en);
        let time = |minutes: u32, town: usize| {
            let local = date.and_time(NaiveTime::MIN) + chrono::Duration::minutes(minutes.into());
            plan.towns[town]
                .timezone
                .from_local_datetime(&local)
                .earliest()
                .map_or(local.and_utc(), |time| time.to_utc())
        };
        all.extend(plan.leg_on(number).map(|leg| {
            let [from, to] = [leg.to - 1, leg.to].map(|town| words.fact(&plan.towns[town].name));
            let mut title = say!(words, "journey", by = vehicle(leg.by), from = from, to = to);
            title.sentence(leg.services.clone().map_or_else(|| say!(words, "journey-estimated"), Into::into));
            let (start, end) = (time(leg.start, leg.to - 1), time(leg.end, leg.to));
            Appointment {
                key: format!("leg {}", leg.to),
                title: title.plain(),
                note: String::new(),
                at: None,
                start,
                end: end.max(start),
            }
        }));
        all.extend(day.stops.iter().map(|stop| Appointment {
            key: format!("{town} {}", stop.name.en),
            title: words.fact(&stop.name).to_owned(),
            note: words.fact(&stop.why).to_owned(),
            at: stop.at,
            start: time(stop.start, day.town),
            end: time(stop.end, day.town),
        }));
        all.extend(day.meals.iter().map(|meal| Appointment {
            key: format!("{} {number}", <&str>::from(meal.kind)),
            title: meal_title(meal, words).plain(),
            note: words.fact(&meal.why).to_owned(),
            at: meal.at,
            start: time(meal.start, day.town),
            end: time(meal.end, day.town),
        }));
    }
    Some(Attachment::new("travel-plan.ics", series.ics(title, all, now)))
}

pub(super) fn gpx(plan: &Plan, words: Words<'_>) -> Attachment {
    let route = |(number, day): (usize, &PlannedDay)| {
        let stops = day.stops.iter().map(|stop| (stop.start, words.fact(&stop.name).to_owned(), stop.at));
        let all = stops.chain(day.meals.iter().map(|meal| (meal.start, meal_title(meal, words).plain(), meal.at)));
        Route {
            name: say!(words, "day-title", number = number + 1, date = "", districts = districts(day, words)).plain(),
            points: all.sorted_by_key(|(start, ..)| *start).filter_map(|(_, name, at)| Some((name, at?))).collect(),
        }
    };
    let routes = plan.days.iter().enumerate().map(route).filter(|route| !route.points.is_empty()).collect_vec();
    Attachment::new("travel-plan.gpx", gpx::gpx(&routes))
}

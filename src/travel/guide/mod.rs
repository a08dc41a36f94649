//! All that the planner knows about a city. `docs/guides.md` has the file format.

mod sight;

pub use sight::{Interest, Price, Rank, Sight, Standing};

use std::collections::BTreeMap;

use chrono::Weekday;
use chrono_tz::Tz;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Place, Point, Vehicle, gazetteer,
    hours::{Clock, DayOfYear},
};
use crate::language::Bilingual;

/// What any town's station and centre are called, in the form in which names are compared.
const MAIN_STATION: [&str; 8] =
    ["station", "mainstation", "centralstation", "trainstation", "bahnhof", "hauptbahnhof", "hbf", "hb"];
const CENTRE: [&str; 8] =
    ["centre", "center", "citycentre", "citycenter", "downtown", "zentrum", "stadtzentrum", "innenstadt"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    pub name: Bilingual,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub country: String,
    pub centre: Point,
    pub timezone: Tz,
    pub currency: String,
    pub source: String,
    pub station: Option<Station>,
    pub airport: Option<Airport>,
    #[serde(default)]
    pub meals: MealTimes,
    /// The days on which most ticketed sights are closed.
    #[serde(default)]
    pub shut: Vec<DayOfYear>,
    pub costs: Costs,
    pub districts: BTreeMap<String, Bilingual>,
    #[serde(rename = "season", default)]
    pub seasons: Vec<Season>,
    #[serde(rename = "upgrade", default)]
    pub upgrades: Vec<Upgrade>,
    #[serde(rename = "tip", default)]
    pub tips: Vec<Tip>,
    #[serde(rename = "sight")]
    pub sights: Vec<Sight>,
    /// Among the sights, once the guide is read.
    #[serde(rename = "event", default)]
    events: Vec<Sight>,
    #[serde(rename = "eat", default)]
    pub eats: Vec<Eat>,
    #[serde(rename = "day_trip", default)]
    pub day_trips: Vec<DayTrip>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Airport {
    pub name: Bilingual,
    pub at: Point,
    /// From the centre.
    pub minutes: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MealTimes {
    pub lunch: Clock,
    pub dinner: Clock,
}

impl Default for MealTimes {
    fn default() -> Self {
        Self { lunch: Clock(12 * 60 + 30), dinner: Clock(19 * 60) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum MealKind {
    Lunch,
    Dinner,
}

impl MealKind {
    /// The hours in which a place that serves it is open.
    pub fn usual_hours(self) -> (u32, u32) {
        if self == Self::Lunch { (12 * 60, 13 * 60 + 30) } else { (19 * 60, 21 * 60) }
    }
}

/// A market, street or quarter to eat in; from open data, a restaurant.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eat {
    pub name: Bilingual,
    pub at: Point,
    pub district: String,
    pub meals: Vec<MealKind>,
    pub price: Price,
    #[serde(default)]
    pub closed: Vec<Weekday>,
    #[serde(default)]
    pub months: Vec<u32>,
    pub why: Bilingual,
    pub source: Option<String>,
}

impl Eat {
    pub fn found(name: &str, at: Point, source: &str) -> Self {
        Self {
            name: Bilingual::same(name),
            at,
            district: String::new(),
            meals: vec![MealKind::Lunch, MealKind::Dinner],
            price: Price::Mid,
            closed: Vec::new(),
            months: Vec::new(),
            why: Bilingual::default(),
            source: Some(source.to_owned()),
        }
    }
}

/// A district out of town, which takes a day of its own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DayTrip {
    pub district: String,
    /// One way.
    pub minutes: u32,
    pub by: Vehicle,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Station {
    pub name: Bilingual,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub low: DailyCosts,
    pub mid: DailyCosts,
    pub high: DailyCosts,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DailyCosts {
    pub stay: f64,
    pub food: f64,
    pub transport: f64,
    pub sights: f64,
}

impl DailyCosts {
    pub fn total(self) -> f64 {
        self.stay + self.food + self.transport + self.sights
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    pub months: Vec<u32>,
    #[serde(default)]
    pub traits: Vec<Trait>,
    pub note: Bilingual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trait {
    Rain,
    Heat,
    Cold,
    Peak,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub name: Bilingual,
    pub kind: UpgradeKind,
    pub price: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UpgradeKind {
    Experience,
    Dining,
    Tour,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    pub topic: Topic,
    pub text: Bilingual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Transport,
    Booking,
    Culture,
}

impl Guide {
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut guide: Self = toml::from_str(source).map_err(|error| crate::language::toml_error(source, &error))?;
        if let Some(event) = guide.events.iter().find(|event| event.during.is_none()) {
            return Err(format!("the event `{}` needs its days, such as during = \"11-27..12-23\"", event.name.en));
        }
        guide.sights.append(&mut guide.events);
        if let Some(eat) = guide.eats.iter().find(|eat| !guide.districts.contains_key(&eat.district)) {
            return Err(format!("the place to eat `{}` needs a district that is in [districts]", eat.name.en));
        }
        let is_unsound = |trip: &&DayTrip| guide.main_sight(trip).is_none() || !(10..=180).contains(&trip.minutes);
        if let Some(trip) = guide.day_trips.iter().find(is_unsound) {
            return Err(format!(
                "the day trip `{}` needs a major sight in that district, and 10 to 180 minutes",
                trip.district
            ));
        }
        if let Some(sight) = guide
            .sights
            .iter()
            .find(|sight| !guide.districts.contains_key(&sight.district) || !(5..=480).contains(&sight.minutes))
        {
            return Err(format!(
                "the sight `{}` needs a district that is in [districts], and 5 to 480 minutes",
                sight.name.en
            ));
        }
        if let Some(name) = guide.sights.iter().map(|sight| &sight.name.en).duplicates().next() {
            return Err(format!("there are two sights called `{name}`"));
        }
        if guide.source.is_empty()
            || guide.sights.iter().any(|sight| sight.source.as_ref().is_some_and(String::is_empty))
        {
            return Err("`source` must say where the facts come from".into());
        }
        let months = guide.seasons.iter().flat_map(|season| season.months.iter().copied()).sorted();
        if !guide.seasons.is_empty() && !months.eq(1..=12) {
            return Err("each month from 1 to 12 must be in exactly one season".into());
        }
        Ok(guide)
    }

    /// The name of a place that is too far from the town for any day trip.
    pub fn stray_place(&self) -> Option<&str> {
        const FARTHEST_KM: f64 = 400.0;
        let places =
            self.sights.iter().map(|own| (&own.name, own.at)).chain(self.eats.iter().map(|own| (&own.name, own.at)));
        places.into_iter().find(|(_, at)| self.centre.km_to(*at) > FARTHEST_KM).map(|(name, _)| name.en.as_str())
    }

    /// A guide with no sights yet. Its costs are Germany's, in euros, scaled to the country's prices.
    pub fn blank(place: &Place) -> Self {
        let level = gazetteer::prices(&place.country).map_or(1.0, |(_, level)| level);
        let costs = |stay: f64, food: f64, transport: f64, sights: f64| DailyCosts {
            stay: stay * level,
            food: food * level,
            transport: transport * level,
            sights: sights * level,
        };
        Self {
            name: place.name.clone(),
            aliases: Vec::new(),
            country: place.country.clone(),
            centre: place.at,
            timezone: place.timezone,
            currency: "EUR".into(),
            source: String::new(),
            station: None,
            airport: None,
            meals: MealTimes::default(),
            shut: Vec::new(),
            events: Vec::new(),
            eats: Vec::new(),
            day_trips: Vec::new(),
            costs: Costs {
                low: costs(35.0, 22.0, 8.0, 10.0),
                mid: costs(100.0, 50.0, 12.0, 25.0),
                high: costs(280.0, 130.0, 50.0, 60.0),
            },
            districts: BTreeMap::new(),
            seasons: Vec::new(),
            upgrades: Vec::new(),
            tips: Vec::new(),
            sights: Vec::new(),
        }
    }

    /// What a day trip is made for.
    pub fn main_sight(&self, trip: &DayTrip) -> Option<&Sight> {
        self.sights.iter().filter(|sight| sight.district == trip.district && sight.major).min_by_key(|sight| sight.rank)
    }

    /// The number of the day trip that a district is.
    pub fn day_trip_of(&self, district: &str) -> Option<usize> {
        self.day_trips.iter().position(|trip| trip.district == district)
    }

    /// The main sight of the day trip to a town.
    pub fn day_trip_to(&self, town: &Place) -> Option<&Sight> {
        self.day_trips.iter().filter_map(|trip| self.main_sight(trip)).find(|sight| {
            let is_named = |name: &Bilingual| gazetteer::key(&name.en).contains(&gazetteer::key(&town.name.en));
            let km = sight.at.km_to(town.at);
            km < self.centre.km_to(town.at) / 3.0
                || (km < 20.0 && self.districts.get(&sight.district).is_some_and(is_named))
        })
    }

    pub fn sights_in_town(&self) -> impl Iterator<Item = &Sight> {
        self.sights.iter().filter(|sight| self.day_trip_of(&sight.district).is_none())
    }

    /// The names of each sight, the English one first. A day trip's main sight also goes by the name of the place.
    pub fn catalogue(&self) -> impl Iterator<Item = Vec<String>> {
        self.sights.iter().map(|sight| {
            let is_main = |trip: &DayTrip| self.main_sight(trip).is_some_and(|main| main.name == sight.name);
            let place = self.districts.get(&sight.district).filter(|_| self.day_trips.iter().any(is_main));
            sight.names().chain(place.into_iter().flat_map(|name| [&name.en, &name.de])).cloned().collect()
        })
    }

    /// The name and the spot of a station, district, street or sight that a text names.
    pub fn spot(&self, text: &str) -> Option<(&Bilingual, Point)> {
        let wanted = gazetteer::key(text);
        let in_district = |key: &String| self.sights.iter().find(|sight| sight.district == *key).map(|sight| sight.at);
        let spots = (self.station.iter().map(|station| (&station.name, station.at)))
            .chain(self.eats.iter().map(|eat| (&eat.name, eat.at)))
            .chain(self.sights_in_town().map(|sight| (&sight.name, sight.at)))
            .chain(self.districts.iter().filter_map(|(key, name)| Some((name, in_district(key)?))))
            .chain(self.airport.iter().map(|airport| (&airport.name, airport.at)))
            .collect_vec();
        let find = |fits: &dyn Fn(&str) -> bool| {
            spots.iter().find(|(name, _)| [&name.en, &name.de].iter().any(|own| fits(&gazetteer::key(own)))).copied()
        };
        find(&|own| own == wanted)
            .or_else(|| self.sight(text).map(|sight| (&sight.name, sight.at)))
            .or_else(|| {
                self.station
                    .as_ref()
                    .filter(|_| MAIN_STATION.contains(&&*wanted))
                    .map(|station| (&station.name, station.at))
            })
            .or_else(|| CENTRE.contains(&&*wanted).then_some((&self.name, self.centre)))
            .or_else(|| find(&|own| wanted.len() >= 4 && (own.starts_with(&wanted) || own.ends_with(&wanted))))
            .or_else(|| {
                find(&|own| wanted.strip_suffix("station").is_some_and(|name| name.len() >= 4 && own.ends_with(name)))
            })
    }

    pub fn sight(&self, name: &str) -> Option<&Sight> {
        let name = gazetteer::key(name);
        self.sights.iter().find(|sight| sight.names().any(|own| gazetteer::key(own) == name))
    }

    /// Adds the sights that it does not have yet under this or another name.
    pub fn top_up(&mut self, sights: Vec<Sight>) {
        let own = self.sights.len();
        for sight in sights {
            let twin = self.sights[..own].iter().any(|known| known.at.km_to(sight.at) < 0.12);
            if !twin && self.sight(&sight.name.en).is_none() {
                self.districts.entry(sight.district.clone()).or_insert_with(|| Bilingual::same(&sight.district));
                self.sights.push(Sight { rank: if own > 0 { Rank::Lesser } else { sight.rank }, ..sight });
            }
        }
    }
}

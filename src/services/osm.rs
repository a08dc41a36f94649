//! Places from OpenStreetMap: the operator's extract where it covers the spot, else Overpass and Photon.

use std::{collections::HashMap, time::Duration};

use itertools::Itertools;
use serde::Deserialize;

use super::{Service, Services, http::DAY};
use crate::travel::{
    Gap, Point,
    day::{Start, Whereabouts},
    gazetteer::key,
};

pub(super) const CREDIT: &str = "© OpenStreetMap contributors";
/// The keys whose values say what kind of place something is.
pub(super) const KIND_KEYS: [&str; 10] =
    ["amenity", "shop", "tourism", "leisure", "historic", "railway", "aeroway", "healthcare", "sport", "craft"];
/// Overpass cuts an answer at this many places, by their ids.
const MOST_ANSWERED: usize = 400;
/// It may keep a request in its queue for so long.
const OVERPASS_QUEUE: Duration = Duration::from_secs(15);

#[derive(Clone, Debug)]
pub(super) struct Feature {
    pub name: String,
    pub at: Point,
    /// Such as `amenity=bank`.
    pub kinds: Vec<String>,
    pub hours: Option<String>,
    pub wikidata: Option<String>,
    /// Its names, brand and operator, in the form in which names are compared.
    pub keys: Vec<String>,
    /// Street and number, then the town, in that form too.
    pub address: Option<(String, String)>,
}

impl Feature {
    pub fn new<'a>(at: Point, tag: impl Fn(&str) -> Option<&'a str>) -> Self {
        let owned = |name: &str| tag(name).map(str::to_owned);
        Self {
            name: owned("name").or_else(|| owned("brand")).or_else(|| owned("operator")).unwrap_or_default(),
            at,
            kinds: KIND_KEYS.iter().filter_map(|name| Some(format!("{name}={}", tag(name)?))).collect(),
            hours: owned("opening_hours"),
            wikidata: owned("wikidata"),
            keys: ["name", "name:en", "name:de", "alt_name", "brand"].into_iter().filter_map(&tag).map(key).collect(),
            address: tag("addr:street").zip(tag("addr:housenumber")).map(|(street, number)| {
                (street_key(&format!("{street} {number}")), key(tag("addr:city").unwrap_or_default()))
            }),
        }
    }

    /// After the number comes the postal code or the town, not another digit of the number.
    fn is_at(&self, typed: &str) -> bool {
        let rest = self.address.as_ref().and_then(|(street, city)| Some((typed.strip_prefix(street)?, city)));
        rest.is_some_and(|(rest, city)| {
            matches!(rest.bytes().take_while(u8::is_ascii_digit).count(), 0 | 4 | 5)
                && (rest.is_empty() || rest.contains(city.as_str()))
        })
    }
}

fn street_key(text: &str) -> String {
    key(text).replace("strasse", "str")
}

#[derive(Deserialize)]
struct Overpass {
    elements: Vec<Element>,
    remark: Option<String>,
}

#[derive(Deserialize)]
struct Element {
    #[serde(flatten)]
    at: Option<Centre>,
    center: Option<Centre>,
    #[serde(default)]
    tags: HashMap<String, String>,
}

#[derive(Clone, Copy, Deserialize)]
struct Centre {
    lat: f64,
    lon: f64,
}

#[derive(Deserialize)]
struct Photon {
    features: Vec<serde_json::Value>,
}

/// To a hundred metres: near enough for a search, and no user's doorstep.
fn coarse(at: Point) -> (String, String) {
    (format!("{:.3}", at.lat), format!("{:.3}", at.lon))
}

fn nearest_first(features: impl Iterator<Item = Feature>, to: Point) -> Vec<Feature> {
    features.sorted_by(|a, b| a.at.km_to(to).total_cmp(&b.at.km_to(to))).collect()
}

impl Services {
    /// The extract, if it has anything near the point. One that cannot be read is a gap, unless a service stands in.
    async fn local(&self, near: Point, stand_in: Service) -> Result<Option<&[Feature]>, Gap> {
        match self.extract.features().await {
            Err(Gap::Down) if self.call(stand_in, "").is_err() => Err(Gap::Down),
            features => Ok(features.ok().filter(|features| {
                features.iter().any(|feature| (feature.at.lat - near.lat).abs() < 0.1 && feature.at.km_to(near) < 8.0)
            })),
        }
    }

    /// Places of some kinds within `km`, the nearest first.
    pub(super) async fn places_of_kind(&self, kinds: &[String], near: Point, km: f64) -> Result<Vec<Feature>, Gap> {
        let wanted = |feature: &Feature| feature.kinds.iter().any(|kind| kinds.contains(kind));
        if let Some(all) = self.local(near, Service::Overpass).await? {
            return Ok(nearest_first(
                all.iter().filter(|feature| wanted(feature) && feature.at.km_to(near) <= km).cloned(),
                near,
            ));
        }
        // A full answer may lack the nearest, so the circle shrinks until all in it are told.
        let (mut found, mut radius) = (Vec::new(), km);
        for _ in 0..3 {
            let more = match self.overpass(kinds, near, radius).await {
                Err(_) if !found.is_empty() => break,
                more => more?,
            };
            let is_whole = more.len() < MOST_ANSWERED;
            found.extend(more);
            radius = (radius / 3.0).max(0.15);
            if is_whole {
                break;
            }
        }
        Ok(nearest_first(found.into_iter().unique_by(|feature| (feature.name.clone(), feature.at.to_string())), near))
    }

    async fn overpass(&self, kinds: &[String], near: Point, km: f64) -> Result<Vec<Feature>, Gap> {
        let ((lat, lon), tags) = (coarse(near), kinds.iter().filter_map(|kind| kind.split_once('=')).collect_vec());
        let clauses =
            tags.iter().map(|(name, value)| format!("nwr[{name:?}={value:?}](around:{:.0},{lat},{lon});", km * 1000.0));
        let query = format!("[out:json][timeout:12];({});out center tags {MOST_ANSWERED};", clauses.format(""));
        let read = |answer: Overpass| {
            // A query that timed out comes back as an ordinary, empty answer with a remark.
            answer.remark.is_none_or(|remark| !remark.contains("error")).then_some(()).ok_or(Gap::Down)?;
            let is_wanted = |element: &&Element| {
                tags.iter().any(|(name, value)| element.tags.get(*name).is_some_and(|own| own == value))
            };
            let feature = |element: &Element| {
                let at = element.at.or(element.center).and_then(|at| Point::new(at.lat, at.lon))?;
                Some(Feature::new(at, |name| element.tags.get(name).map(String::as_str)))
            };
            Ok(answer.elements.iter().filter(is_wanted).filter_map(feature).collect())
        };
        self.call(Service::Overpass, "")?
            .form("data", query)
            .queued_for(OVERPASS_QUEUE)
            .cached(7 * DAY)
            .json(read)
            .await
    }

    /// A place by its name or its address.
    pub(super) async fn spot_near(&self, text: &str, near: Point, km: f64) -> Option<Point> {
        let named = self.places_named(text, near, km).await.ok()?.first().map(|feature| feature.at);
        let (typed, all) = (street_key(text), self.extract.features().await.unwrap_or_default());
        let is_there = |feature: &&Feature| feature.is_at(&typed) && feature.at.km_to(near) <= km;
        named.or_else(|| all.iter().find(is_there).map(|feature| feature.at))
    }

    /// Places of a name within `km`, the nearest first.
    pub(super) async fn places_named(&self, name: &str, near: Point, km: f64) -> Result<Vec<Feature>, Gap> {
        let wanted = key(name);
        let Some(all) = self.local(near, Service::Photon).await? else {
            let found = self.photon(name, Some(near)).await?;
            return Ok(nearest_first(found.into_iter().filter(|feature| feature.at.km_to(near) <= km), near));
        };
        let matching = |fits: &dyn Fn(&String) -> bool| {
            nearest_first(
                all.iter().filter(|feature| feature.keys.iter().any(fits) && feature.at.km_to(near) <= km).cloned(),
                near,
            )
        };
        // "Kunstmuseum" is the museum before it is the café in it.
        let is_long = wanted.len() >= 4;
        let tests: [&dyn Fn(&String) -> bool; 3] =
            [&|own| *own == wanted, &|own| is_long && own.starts_with(&wanted), &|own| {
                is_long && own.contains(&wanted)
            }];
        Ok(tests.into_iter().map(matching).find(|found| !found.is_empty()).unwrap_or_default())
    }

    /// Never cached: the text may be where someone lives.
    async fn photon(&self, text: &str, near: Option<Point>) -> Result<Vec<Feature>, Gap> {
        let bias = near.map(coarse).map(|(lat, lon)| vec![("lat", lat), ("lon", lon)]).unwrap_or_default();
        let feature = |found: &serde_json::Value| {
            let (at, tags) = (&found["geometry"]["coordinates"], &found["properties"]);
            let tag =
                |name: &str| if tags["osm_key"] == name { tags["osm_value"].as_str() } else { tags[name].as_str() };
            Some(Feature::new(Point::new(at[1].as_f64()?, at[0].as_f64()?)?, tag))
        };
        let call = self.call(Service::Photon, "/api")?.query(&[("q", text), ("limit", "8")]).query(&bias);
        call.json(|answer: Photon| Ok(answer.features.iter().filter_map(feature).collect())).await
    }

    pub(super) async fn locate(&self, Whereabouts { text, town }: &Whereabouts) -> Result<Start, Gap> {
        let (typed, centre) = (street_key(text), town.as_ref().map(|town| town.at));
        let close = |feature: &&Feature| centre.is_none_or(|centre| feature.at.km_to(centre) < 15.0);
        let addressed = |feature: &&Feature| feature.is_at(&typed);
        let named = |feature: &&Feature| feature.keys.iter().any(|own| own.len() >= 6 && key(text).starts_with(own));
        let all = self.extract.features().await.unwrap_or_default();
        let only_town =
            town.as_ref().filter(|town| [&town.name.en, &town.name.de].iter().any(|name| key(name) == key(text)));
        let station = town.as_ref().and_then(|town| town.station.as_ref()).map(|(_, at)| *at);
        let known = station.or(only_town.map(|town| town.at)).or_else(|| {
            all.iter()
                .filter(close)
                .find(addressed)
                .or_else(|| all.iter().filter(close).find(named))
                .map(|feature| feature.at)
        });
        let at = match known {
            Some(at) => at,
            None => match self.photon(text, centre).await {
                Err(Gap::NotConfigured) if !all.is_empty() => Err(Gap::NothingFound),
                found => found?.iter().find(close).map(|feature| feature.at).ok_or(Gap::NothingFound),
            }?,
        };
        Ok(Start { at, timezone: at.timezone().ok_or(Gap::NothingFound)? })
    }
}

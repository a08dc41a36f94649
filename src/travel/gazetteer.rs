//! Cities, airports, stations, countries and regions, from the tables in `config/places/`. Loaded on first use.

use std::{collections::HashMap, sync::LazyLock};

use chrono_tz::Tz;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Point;
use crate::language::{Bilingual, fold};

/// A town, and perhaps the airport or station by which the user named it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: Bilingual,
    pub country: String,
    /// The state, in the US, Canada and Australia.
    pub region: String,
    pub at: Point,
    pub population: u32,
    pub timezone: Tz,
    pub airports: Vec<String>,
    pub station: Option<(String, Point)>,
}

impl Place {
    pub fn is_same_town(&self, other: &Self) -> bool {
        self.name.en == other.name.en && self.at.km_to(other.at) < 30.0
    }
}

/// A country or a region.
#[derive(Clone, Debug)]
pub struct Area {
    pub name: Bilingual,
    pub country: &'static str,
    pub code: &'static str,
    towns: &'static str,
}

impl Area {
    pub fn contains(&self, place: &Place) -> bool {
        place.country == self.country && (self.code.is_empty() || place.region.is_empty() || place.region == self.code)
    }

    /// Where a traveller might stay.
    pub fn towns(&self) -> Vec<Place> {
        let best = |name| {
            let all = towns(name);
            all.iter().find(|place| self.contains(place)).or(all.first()).cloned()
        };
        list(self.towns).filter_map(best).collect()
    }
}

struct Table {
    rows: Vec<&'static str>,
    by_name: HashMap<Box<str>, Vec<u32>>,
}

fn list(field: &str) -> impl Iterator<Item = &str> {
    field.split('|').filter(|item| !item.is_empty())
}

fn rows(source: &'static str) -> impl Iterator<Item = &'static str> {
    source.lines().filter(|line| !line.starts_with('#') && !line.is_empty())
}

fn column(row: &'static str, index: usize) -> &'static str {
    row.split('\t').nth(index).unwrap_or_default()
}

fn point(row: &'static str, lat_column: usize) -> Point {
    let degrees = |index| column(row, index).parse().unwrap_or_default();
    Point::new(degrees(lat_column), degrees(lat_column + 1)).unwrap_or_default()
}

/// Names are compared by their letters and digits alone, and "St." is "Saint" and "Sankt".
pub fn key(name: &str) -> String {
    let folded = fold(name);
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.map(|word| if matches!(word, "saint" | "sankt") { "st" } else { word }).collect()
}

impl Table {
    fn new(source: &'static str, name_columns: &[usize]) -> Self {
        let rows: Vec<&str> = rows(source).collect();
        let mut by_name: HashMap<Box<str>, Vec<u32>> = HashMap::with_capacity(rows.len());
        for (index, row) in (0..).zip(&rows) {
            for name in
                row.split('\t').enumerate().filter(|(i, _)| name_columns.contains(i)).flat_map(|(_, names)| list(names))
            {
                let undotted = (!name.is_ascii()).then(|| name.replace('ä', "a").replace('ö', "o").replace('ü', "u"));
                for spelling in [Some(name), undotted.as_deref()].into_iter().flatten() {
                    let found = by_name.entry(key(spelling).into()).or_default();
                    found.extend((found.last() != Some(&index)).then_some(index));
                }
            }
        }
        Self { rows, by_name }
    }

    fn find(&self, name: &str) -> impl Iterator<Item = &'static str> + use<'_> {
        self.by_name.get(key(name).as_str()).into_iter().flatten().map(|index| self.rows[*index as usize])
    }
}

static CITIES: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("../../config/places/cities.tsv"), &[0, 1, 9]));
static AIRPORTS: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("../../config/places/airports.tsv"), &[0, 1, 6]));
static STATIONS: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("../../config/places/stations.tsv"), &[0, 5]));
static COUNTRIES: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("../../config/places/countries.tsv"), &[0, 1, 2, 5]));
static REGIONS: LazyLock<Table> =
    LazyLock::new(|| Table::new(include_str!("../../config/places/regions.tsv"), &[0, 1, 3, 4]));
static POSITIONS: LazyLock<Vec<Point>> = LazyLock::new(|| CITIES.rows.iter().map(|row| point(row, 4)).collect());
const RATES: &str = include_str!("../../config/places/rates.tsv");
const CLIMATE: &str = include_str!("../../config/places/climate.tsv");

fn city(row: &'static str) -> Place {
    let (en, de) = (column(row, 0), column(row, 1));
    Place {
        name: Bilingual { en: en.to_owned(), de: if de.is_empty() { en } else { de }.to_owned() },
        country: column(row, 2).to_owned(),
        region: column(row, 3).to_owned(),
        at: point(row, 4),
        population: column(row, 6).parse().unwrap_or_default(),
        timezone: column(row, 7).parse().unwrap_or(Tz::UTC),
        airports: list(column(row, 8)).map(str::to_owned).collect(),
        station: None,
    }
}

/// The towns of a name, the largest first.
pub fn towns(name: &str) -> Vec<Place> {
    CITIES.find(name).map(city).collect()
}

fn town_near(name: &str, at: Point) -> Option<Place> {
    towns(name).into_iter().min_by(|a, b| a.at.km_to(at).total_cmp(&b.at.km_to(at)))
}

/// The town of an airport, given by its code or name, narrowed to that airport.
pub fn by_airport(name: &str) -> Option<Place> {
    let row = AIRPORTS.find(name).next()?;
    let town = town_near(column(row, 2), point(row, 4))?;
    Some(if column(row, 1).ends_with("(all airports)") {
        town
    } else {
        Place { airports: vec![column(row, 0).to_owned()], ..town }
    })
}

pub fn airport(code: &str) -> Option<(&'static str, Point)> {
    AIRPORTS.find(code).find(|row| column(row, 0) == code).map(|row| (column(row, 1), point(row, 4)))
}

pub fn by_station(name: &str) -> Option<Place> {
    let row = STATIONS.find(name).next()?;
    Some(Place {
        station: Some((column(row, 0).to_owned(), point(row, 3))),
        ..town_near(column(row, 1), point(row, 3))?
    })
}

pub fn main_station(town: &Place) -> Option<(String, Point)> {
    let row = STATIONS.rows.iter().find(|row| {
        [&town.name.en, &town.name.de].iter().any(|name| *name == column(row, 1)) && point(row, 3).km_to(town.at) < 30.0
    })?;
    Some((column(row, 0).to_owned(), point(row, 3)))
}

/// Two-letter codes are among the names, so the caller decides where one can be meant.
pub fn areas(name: &str) -> Vec<Area> {
    let named = |row, en| Bilingual { en: column(row, en).to_owned(), de: column(row, en + 1).to_owned() };
    let countries = COUNTRIES.find(name).map(|row| Area {
        name: named(row, 1),
        country: column(row, 0),
        code: "",
        towns: column(row, 6),
    });
    let regions = REGIONS.find(name).map(|row| Area {
        name: named(row, 0),
        country: column(row, 2),
        code: column(row, 3),
        towns: column(row, 5),
    });
    countries.chain(regions).collect()
}

/// What tells a town from its namesakes: its state, else its country.
pub fn area_of(place: &Place) -> Option<Area> {
    areas(&place.region).into_iter().chain(areas(&place.country)).find(|area| area.contains(place))
}

/// A country's currency, and its prices for a traveller with Germany's as 1.
pub fn prices(country: &str) -> Option<(&'static str, f64)> {
    let row = COUNTRIES.find(country).find(|row| column(row, 0) == country)?;
    Some((column(row, 3), column(row, 4).parse().ok()?))
}

/// Towns whose name is a slip away from this one, the likeliest first.
pub fn similar(name: &str) -> Vec<Place> {
    let typed = key(name);
    let allowed = match typed.len() {
        0..=3 | 40.. => return Vec::new(),
        4..=7 => 1,
        _ => 2,
    };
    let near = CITIES.by_name.iter().filter(|(known, _)| {
        known.len().abs_diff(typed.len()) <= allowed && known.bytes().next() == typed.bytes().next()
    });
    let slips =
        near.map(|(known, rows)| (strsim::osa_distance(known, &typed), rows[0])).filter(|(slips, _)| *slips <= allowed);
    slips
        .min_set_by_key(|(slips, _)| *slips)
        .into_iter()
        .map(|(_, row)| row)
        .sorted()
        .unique()
        .take(3)
        .map(|row| city(CITIES.rows[row as usize]))
        .collect()
}

fn within(at: Point, km: f64) -> impl Iterator<Item = &'static str> {
    let near = move |(_, other): &(&&str, &Point)| (other.lat - at.lat).abs() < km / 100.0 && other.km_to(at) < km;
    CITIES.rows.iter().zip(POSITIONS.iter()).filter(near).map(|(row, _)| *row)
}

/// The time zone, if all towns in the wider area share it.
pub(super) fn sure_timezone(at: Point) -> Option<Tz> {
    within(at, 15.0).next()?;
    within(at, 80.0).map(|row| column(row, 7)).all_equal_value().ok()?.parse().ok()
}

/// The largest town close to a point.
pub fn town_at(at: Point) -> Option<Place> {
    within(at, 4.0).next().or_else(|| within(at, 20.0).next()).map(city)
}

/// Units of `to` for one of `from`, from the dated table.
pub fn exchange_rate(from: &str, to: &str) -> Option<f64> {
    let per_dollar = |currency| {
        rows(RATES).find(|row| column(row, 0) == currency).and_then(|row| column(row, 1).parse::<f64>().ok())
    };
    Some(per_dollar(to)? / per_dollar(from)?)
}

pub fn rates_year() -> &'static str {
    RATES.lines().next().and_then(|line| line.rsplit(' ').next()).unwrap_or_default()
}

/// A month's mean temperature at the nearest point of the table, if one is near enough to say anything.
pub fn mean_temperature(at: Point, month: u32) -> Option<f64> {
    let distance = |row| point(row, 0).km_to(at);
    let row = rows(CLIMATE).min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|row| distance(row) < 250.0)?;
    column(row, 1 + month as usize).parse().ok()
}

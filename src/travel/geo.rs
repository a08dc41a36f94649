//! Points, distances, and travel times for when no router answers.

use std::sync::LazyLock;

use chrono_tz::Tz;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)", into = "(f64, f64)")]
pub struct Point {
    pub lat: f64,
    pub lon: f64,
}

impl TryFrom<(f64, f64)> for Point {
    type Error = &'static str;

    fn try_from((lat, lon): (f64, f64)) -> Result<Self, Self::Error> {
        Self::new(lat, lon).ok_or("coordinates are [latitude, longitude], within ±90 and ±180")
    }
}

impl From<Point> for (f64, f64) {
    fn from(point: Point) -> Self {
        (point.lat, point.lon)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.5},{:.5}", self.lat, self.lon)
    }
}

impl Point {
    /// Rounded to 10 cm, so that a point is the same after it has been stored as JSON.
    pub fn new(lat: f64, lon: f64) -> Option<Self> {
        let round = |degrees: f64| (degrees * 1e6).round() / 1e6;
        (lat.abs() <= 90.0 && lon.abs() <= 180.0).then(|| Self { lat: round(lat), lon: round(lon) })
    }

    pub fn km_to(self, other: Self) -> f64 {
        let half = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let chord = half(other.lat - self.lat)
            + self.lat.to_radians().cos() * other.lat.to_radians().cos() * half(other.lon - self.lon);
        12_742.0 * chord.sqrt().min(1.0).asin()
    }

    pub fn timezone(self) -> Option<Tz> {
        static FINDER: LazyLock<tzf_rs::DefaultFinder> = LazyLock::new(tzf_rs::DefaultFinder::new);
        // A town close by answers without loading the world's borders.
        super::gazetteer::sure_timezone(self).or_else(|| FINDER.get_tz_name(self.lon, self.lat).parse().ok())
    }

    pub fn map_url(self) -> String {
        format!("https://www.openstreetmap.org/?mlat={:.5}&mlon={:.5}&zoom=17", self.lat, self.lon)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Walk,
    Transit,
    Bike,
    Car,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Transit => "transit",
            Self::Bike => "bike",
            Self::Car => "car",
        }
    }
}

/// For the way from one town to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Vehicle {
    Train,
    Bus,
    Boat,
    Plane,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub minutes: u32,
    pub mode: Mode,
    /// From a router, as against worked out from the straight line.
    pub routed: bool,
}

/// Streets are about this much longer than the straight line.
const DETOUR: f64 = 1.3;
const LONGEST_WALK_KM: f64 = 1.5;

impl Leg {
    /// A walker takes public transport for a long leg.
    pub fn estimate(from: Point, to: Point, mode: Mode) -> Self {
        let straight = from.km_to(to);
        let km = straight * DETOUR;
        // Minutes in town up to 8 km, and out of town beyond.
        let ride = |town: f64, country: f64| km.min(8.0) * town + (km - 8.0).max(0.0) * country;
        let (mode, minutes) = match mode {
            _ if straight < 0.01 => (mode, 0.0),
            Mode::Walk | Mode::Transit if straight <= LONGEST_WALK_KM => (Mode::Walk, km * 12.5),
            Mode::Walk | Mode::Transit => (Mode::Transit, 12.0 + ride(2.8, 1.3)),
            Mode::Bike => (mode, 2.0 + km * 4.0),
            Mode::Car => (mode, 4.0 + ride(2.0, 0.9)),
        };
        Self { minutes: minutes.ceil() as u32, mode, routed: false }
    }
}

/// A URL whose query holds any text safely.
pub fn url_with<V: AsRef<str>>(base: &str, query: &[(&str, V)]) -> String {
    let query = url::form_urlencoded::Serializer::new(String::new())
        .extend_pairs(query.iter().map(|(k, v)| (k, v.as_ref())))
        .finish();
    format!("{base}?{query}")
}

/// The way through some points, on a map that every phone opens.
pub fn directions_url(points: &[Point]) -> String {
    match points {
        [only] => only.map_url(),
        _ => format!("https://www.google.com/maps/dir/{}", points.iter().dedup().join("/")),
    }
}

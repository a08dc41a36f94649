//! The guides and kinds of errand that this installation knows: the operator's, then the bundled ones.

use std::sync::{LazyLock, OnceLock};

use chrono_tz::Tz;
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::Deserialize;

use super::{Place, Point, day::Errands, gazetteer, guide::Guide};
use crate::language::Bilingual;

/// A guide belongs to the towns of its name within this distance of its centre.
const SAME_TOWN_KM: f64 = 25.0;

/// What tells which town a guide is for.
#[derive(Deserialize)]
struct Heading {
    name: Bilingual,
    #[serde(default)]
    aliases: Vec<String>,
    country: String,
    centre: Point,
    timezone: Tz,
}

/// A bundled guide is read in full only when it is needed.
pub struct Entry {
    heading: Heading,
    source: &'static str,
    guide: OnceLock<Guide>,
}

pub static GUIDES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/config/guides");

static BUNDLED: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |source: &'static str| {
        let top = source.split("\n[").next().unwrap_or_default();
        Entry { heading: toml::from_str(top).expect("a bundled guide is sound"), source, guide: OnceLock::new() }
    };
    GUIDES.files().filter_map(include_dir::File::contents_utf8).map(entry).collect()
});

impl From<Guide> for Entry {
    fn from(guide: Guide) -> Self {
        let Guide { name, aliases, country, centre, timezone, .. } = guide.clone();
        Self { heading: Heading { name, aliases, country, centre, timezone }, source: "", guide: guide.into() }
    }
}

impl Entry {
    fn guide(&self) -> &Guide {
        self.guide.get_or_init(|| Guide::parse(self.source).expect("a bundled guide is sound"))
    }

    fn is_called(&self, name: &str) -> bool {
        let (name, own) = (gazetteer::key(name), &self.heading);
        [&own.name.en, &own.name.de].into_iter().chain(&own.aliases).any(|own| gazetteer::key(own) == name)
    }

    fn is_for(&self, place: &Place) -> bool {
        self.heading.centre.km_to(place.at) < SAME_TOWN_KM
            && (self.is_called(&place.name.en) || place.name.en.starts_with(&self.heading.name.en))
    }

    /// The gazetteer need not know it.
    fn town(&self) -> Place {
        let Heading { name, country, centre, timezone, .. } = &self.heading;
        gazetteer::towns(&name.en).into_iter().find(|town| self.is_for(town)).unwrap_or_else(|| Place {
            name: name.clone(),
            country: country.clone(),
            region: String::new(),
            at: *centre,
            population: 0,
            timezone: *timezone,
            airports: gazetteer::town_at(*centre).map(|town| town.airports).unwrap_or_default(),
            station: None,
        })
    }
}

pub struct Atlas {
    pub own_guides: Vec<Entry>,
    pub errands: Errands,
}

impl Atlas {
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.own_guides.iter().chain(BUNDLED.iter())
    }

    pub fn guides(&self) -> impl Iterator<Item = &Guide> {
        self.entries().map(Entry::guide)
    }

    pub fn guide_names(&self) -> impl Iterator<Item = &Bilingual> {
        self.entries().map(|entry| &entry.heading.name)
    }

    pub fn guide(&self, place: &Place) -> Option<&Guide> {
        self.entries().find(|entry| entry.is_for(place)).map(Entry::guide)
    }

    pub fn has_guide(&self, place: &Place) -> bool {
        self.entries().any(|entry| entry.is_for(place))
    }

    pub fn guides_within(&self, km: f64, of: Point) -> impl Iterator<Item = &Guide> {
        self.entries().filter(move |entry| entry.heading.centre.km_to(of) < km).map(Entry::guide)
    }

    /// The towns with a guide, the nearest first.
    pub fn towns_near(&self, at: Point) -> impl Iterator<Item = Place> {
        let km = move |entry: &Entry| entry.heading.centre.km_to(at);
        self.entries().sorted_by(|a, b| km(a).total_cmp(&km(b))).map(Entry::town).dedup()
    }

    /// The town of an operator's guide.
    pub fn own_place(&self, name: &str) -> Option<Place> {
        self.own_guides.iter().find(|entry| entry.is_called(name)).map(Entry::town)
    }
}

//! All that the planner knows about a city. `docs/guides.md` has the file format.

use std::collections::BTreeMap;

use chrono::Weekday;
use chrono_tz::Tz;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Place, Point, gazetteer, hours::Daily};
use crate::language::Bilingual;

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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    pub name: Bilingual,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub at: Point,
    pub district: String,
    pub rank: Rank,
    pub major: bool,
    pub interests: Vec<Interest>,
    pub minutes: u32,
    pub indoor: bool,
    pub price: Price,
    pub hours: Option<Daily>,
    #[serde(default)]
    pub closed: Vec<Weekday>,
    #[serde(default)]
    pub best_months: Vec<u32>,
    #[serde(default)]
    pub months: Vec<u32>,
    #[serde(default)]
    pub book: bool,
    #[serde(default)]
    pub evening: bool,
    pub why: Bilingual,
    /// Where it differs from the guide's.
    pub source: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Must,
    Landmark,
    Lesser,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Price {
    Free,
    Low,
    Mid,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Interest {
    Art,
    History,
    Architecture,
    Religion,
    Nature,
    Parks,
    Food,
    Shopping,
    Views,
    Nightlife,
    Family,
    Science,
    Beach,
}

impl Sight {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name.en, &self.name.de].into_iter().chain(&self.aliases).unique()
    }

    /// A sight from open data, of which little more than the name, the place and the kind is known.
    pub fn found(name: &str, at: Point, district: &str, source: &str) -> Self {
        const KINDS: [(&[&str], Interest, bool, u32); 7] = [
            (&["museum", "gallery", "galerie"], Interest::Art, true, 90),
            (&["aquarium", "zoo"], Interest::Family, false, 120),
            (
                &["church", "cathedral", "basilica", "mosque", "synagogue", "kirche", "kathedrale", "temple"],
                Interest::Religion,
                true,
                40,
            ),
            (&["palace", "castle", "fort", "acropolis", "schloss", "burg"], Interest::History, false, 75),
            (&["park", "garden", "garten"], Interest::Parks, false, 60),
            (&["beach", "strand"], Interest::Beach, false, 90),
            (&["market", "markt", "bazaar"], Interest::Food, false, 45),
        ];
        let lower = name.to_lowercase();
        let kind = KINDS.iter().find(|(words, ..)| words.iter().any(|word| lower.contains(word)));
        let (interest, indoor, minutes) =
            kind.map_or((Interest::Architecture, false, 30), |kind| (kind.1, kind.2, kind.3));
        Self {
            name: Bilingual::same(name),
            aliases: Vec::new(),
            at,
            district: district.to_owned(),
            rank: Rank::Lesser,
            major: minutes >= 60,
            interests: vec![interest],
            minutes,
            indoor,
            price: Price::Low,
            hours: None,
            closed: Vec::new(),
            best_months: Vec::new(),
            months: Vec::new(),
            book: false,
            evening: false,
            why: Bilingual::default(),
            source: Some(source.to_owned()),
        }
    }
}

impl Guide {
    pub fn parse(source: &str) -> Result<Self, String> {
        let guide: Self = toml::from_str(source).map_err(|error| crate::language::toml_error(source, &error))?;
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

    pub fn is_called(&self, name: &str) -> bool {
        let name = gazetteer::key(name);
        [&self.name.en, &self.name.de].into_iter().chain(&self.aliases).any(|own| gazetteer::key(own) == name)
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

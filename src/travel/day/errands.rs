//! The kinds of stop in `config/errands.toml`.

use serde::Deserialize;

use super::Category;
use crate::{
    language::Bilingual,
    travel::{gazetteer::key, hours::Daily},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errands {
    #[serde(rename = "kind")]
    pub kinds: Vec<Errand>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Errand {
    pub key: String,
    pub name: Bilingual,
    pub category: Category,
    pub minutes: u32,
    pub osm: Vec<String>,
    words: String,
    #[serde(default)]
    brands: String,
    /// A place with one of these in its name is not of the kind, whatever its tags say.
    #[serde(default)]
    but_not: String,
    pub meal_time: Option<Daily>,
    #[serde(default)]
    pub minor: bool,
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

impl Errand {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        [self.name.en.as_str(), &self.name.de].into_iter().chain(entries(&self.words))
    }

    pub fn rules_out(&self, name: &str) -> bool {
        entries(&self.but_not).any(|words| key(name).contains(&key(words)))
    }

    pub fn brands(&self) -> impl Iterator<Item = &str> {
        entries(&self.brands)
    }
}

impl Errands {
    pub fn get(&self, key: &str) -> Option<&Errand> {
        self.kinds.iter().find(|kind| kind.key == key)
    }

    /// The kind that a search term names, if it is generic.
    pub fn generic(&self, hint: &str) -> Option<&Errand> {
        let hint = key(hint);
        self.kinds.iter().find(|kind| kind.words().any(|word| key(word) == hint))
    }
}

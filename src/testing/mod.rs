//! What the unit tests share.

pub mod samples;

use std::sync::LazyLock;

use chrono::{DateTime, Utc};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    engine::World,
    settings::{Source, load_world},
};

/// `FUZZ_SEED` and `FUZZ_FACTOR` turn the quick property tests into a long search.
pub fn seeded(cases: u32) -> ProptestConfig {
    let number = |name: &str| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    let rng_seed = RngSeed::Fixed(number("FUZZ_SEED").unwrap_or(7).into());
    ProptestConfig {
        cases: cases * number("FUZZ_FACTOR").unwrap_or(1),
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn source(variables: &[(&str, &str)]) -> Source {
    Source {
        file: None,
        variables: variables.iter().map(|(name, value)| (format!("LOTSE_{name}"), (*value).to_owned())).collect(),
    }
}

pub fn world_with(variables: &[(&str, &str)]) -> World {
    load_world(&source(variables).load().unwrap()).unwrap().world
}

pub static WORLD: LazyLock<World> = LazyLock::new(|| world_with(&[]));

/// A Monday afternoon.
pub fn now() -> DateTime<Utc> {
    "2027-03-01T14:00:00Z".parse().unwrap()
}

pub const REGISTRATION: [&str; 8] = [
    "Ich möchte mein Kind anmelden",
    "Mia Muster",
    "14.03.2023",
    "drinnen am Montag",
    "Nussallergie",
    "Anna Muster, Dorfstrasse 5, 8117 Fällanden, 079 555 01 02, anna@example.org",
    "Rosa Keller, 044 555 03 04",
    "ja",
];

/// Messages made of the words that the rules know, numbers and signs, which reach far deeper than random bytes.
pub fn soup() -> impl Strategy<Value = String> {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let files = [include_str!("../../locales/en/words.toml"), include_str!("../../locales/de/words.toml")];
        let lists = files.into_iter().flat_map(|file| file.split('"')).filter(|part| !part.contains(['=', '#']));
        // Each list gives a few, so that a short list is met as often as a long one.
        lists
            .flat_map(|list| list.split(',').take(3))
            .map(|entry| entry.trim_matches([' ', '*', '~', '\\', '\n']))
            .collect()
    });
    let piece = prop_oneof![
        8 => prop::sample::select(WORDS.as_slice()).prop_map(str::to_owned),
        4 => "[0-9]{1,2}|0|079|2023|2027|8117|4294967295|99999999999999999999",
        3 => "[-.,:/'+?!@()\n]",
        2 => "Mia|Keller|Rome|Kyoto|Zug|ZRH|Dorfstrasse|Louvre|bank|lunch|Wald|a@b\\.ch",
        1 => "\\PC{1,3}",
    ];
    prop::collection::vec((piece, prop::bool::weighted(0.75)), 0..12).prop_map(|pieces| {
        pieces.into_iter().map(|(piece, spaced)| if spaced { format!(" {piece}") } else { piece }).collect()
    })
}

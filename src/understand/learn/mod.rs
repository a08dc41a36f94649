//! The classifiers that `build.rs` trains from the sentences in `locales/examples`.

pub(super) mod features;
mod labels;
mod weights;

pub use labels::{Intent, News, Stance};

use features::Feature;
use strum::VariantArray;
use weights::Weights;

use crate::language::{Language, Token};

macro_rules! trained {
    ($name:literal, $classes:expr) => {
        Weights { bytes: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".weights")), classes: $classes }
    };
}

/// What parents ask any playgroup about.
pub const TOPICS: &[&str] = &include!(concat!(env!("OUT_DIR"), "/topics.rs"));

/// The names of the office's commands, after "none".
const ORDERS: &[&str] = &include!(concat!(env!("OUT_DIR"), "/orders.rs"));

/// The probability of each label, the likeliest first.
#[derive(Clone, Debug)]
pub struct Odds<T>(pub Vec<(T, f32)>);

impl<T: Copy + PartialEq> Odds<T> {
    fn new(labels: &[T], probabilities: Vec<f32>) -> Self {
        let mut odds: Vec<(T, f32)> = labels.iter().copied().zip(probabilities).collect();
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self(odds)
    }

    pub fn certain(label: T) -> Self {
        Self(vec![(label, 1.0)])
    }

    pub fn of(&self, labels: &[T]) -> f32 {
        self.0.iter().filter(|(label, _)| labels.contains(label)).map(|(_, probability)| probability).sum()
    }

    pub fn likeliest(&self) -> T {
        self.0[0].0
    }

    pub fn likeliest_of(&self, labels: &[T]) -> Option<T> {
        self.0.iter().map(|(label, _)| *label).find(|label| labels.contains(label))
    }
}

pub(super) fn intent(features: &[Feature]) -> Odds<Intent> {
    Odds::new(Intent::VARIANTS, trained!("intent", Intent::VARIANTS.len()).judge(features))
}

pub(super) fn stance(features: &[Feature]) -> Odds<Stance> {
    Odds::new(Stance::VARIANTS, trained!("stance", Stance::VARIANTS.len()).judge(features))
}

pub(super) fn topic(features: &[Feature]) -> Odds<&'static str> {
    Odds::new(TOPICS, trained!("topic", TOPICS.len()).judge(features))
}

pub(super) fn news(features: &[Feature]) -> Odds<News> {
    Odds::new(News::VARIANTS, trained!("news", News::VARIANTS.len()).judge(features))
}

pub(super) fn office(features: &[Feature]) -> Odds<&'static str> {
    Odds::new(ORDERS, trained!("office", ORDERS.len()).judge(features))
}

pub(super) fn language(tokens: &[Token]) -> Option<Language> {
    let odds = Odds::new(&Language::ALL, trained!("language", 2).judge(&features::of_spelling(tokens)));
    (odds.0[0].1 >= 0.75).then(|| odds.likeliest())
}

/// `--nocapture` shows the figures.
#[test]
fn the_examples_kept_aside_are_told_apart() {
    let scores: [(&str, u32, u32); 6] = include!(concat!(env!("OUT_DIR"), "/scores.rs"));
    for ((name, right, all), least) in scores.into_iter().zip([0.75, 0.8, 0.75, 0.98, 0.75, 0.75]) {
        println!("{name}: {right} of {all} right");
        assert!(f64::from(right) >= least * f64::from(all), "{name}: {right} of {all}");
    }
}

#[test]
fn each_section_of_the_offices_examples_is_a_command() {
    assert!(ORDERS[1..].iter().all(|name| name.parse::<super::Verb>().is_ok()), "{ORDERS:?}");
}

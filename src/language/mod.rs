//! German and English: telling them apart, reading values from them, and writing them.

pub mod clock;
pub mod contact;
pub mod dates;
mod detect;
pub mod dictation;
mod lexicon;
pub mod money;
pub mod names;
mod numbers;
mod sentences;
#[cfg(test)]
mod tests;
mod tokens;
mod utterance;
mod wording;

pub use detect::detect;
pub use lexicon::{Hit, Lexicon};
pub use sentences::cut_before;
pub use tokens::{Token, fold, tokenise};
pub use utterance::{Span, Taken, Utterance};
pub(crate) use wording::say;
pub use wording::{Argument, Wording, Words};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "de")]
    German,
    #[serde(rename = "en")]
    English,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::German, Self::English];

    pub fn code(self) -> &'static str {
        self.pick("de", "en")
    }

    /// Reads a tag such as `de-CH`, `gsw` or `en`.
    pub fn from_code(code: &str) -> Option<Self> {
        match code.split(['-', '_']).next()?.to_ascii_lowercase().as_str() {
            "de" | "gsw" => Some(Self::German),
            "en" => Some(Self::English),
            _ => None,
        }
    }

    pub fn pick<T>(self, german: T, english: T) -> T {
        match self {
            Self::German => german,
            Self::English => english,
        }
    }
}

/// A fact that is written in both languages, such as the name of a sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bilingual {
    pub en: String,
    pub de: String,
}

impl Bilingual {
    pub fn same(text: &str) -> Self {
        Self { en: text.to_owned(), de: text.to_owned() }
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.de, &self.en)
    }
}

/// A mistake in a TOML file, in one line that says where it is.
pub fn toml_error(source: &str, error: &toml::de::Error) -> String {
    let before = error.span().and_then(|span| source.get(..span.start)).unwrap_or_default();
    const PLAINLY: [(&str, &str); 5] = [
        ("expected a sequence", "a list in [ ] is needed"),
        ("expected u32", "a whole number is needed"),
        ("expected usize", "a whole number is needed"),
        ("short or long weekday names expected", "write weekdays in English, such as \"monday\""),
        ("string values must be quoted, expected literal string", "write a number in digits alone, and text in quotes"),
    ];
    let message = PLAINLY
        .iter()
        .fold(error.message().trim().replace('\n', "; "), |text, (theirs, ours)| text.replace(theirs, ours));
    format!("line {}: {message}", before.matches('\n').count() + 1)
}

//! German and English as text: tokens, the written forms of checked values, and the bot's own sentences.

pub mod clock;
mod code;
pub mod contact;
mod decoding;
pub mod names;
mod tokens;
mod wording;

pub use code::Language;
pub use decoding::decoded;
pub use tokens::{Span, Token, cleaned, fold, tokenise};
pub(crate) use wording::say;
pub use wording::{Argument, Wording, Words};

use serde::{Deserialize, Serialize};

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

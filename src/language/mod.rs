//! German and English as text: tokens, the written forms of checked values, and the bot's own sentences.

pub mod clock;
mod code;
pub mod contact;
mod decoding;
mod mistakes;
pub mod names;
mod overrides;
mod tokens;
mod wording;

pub use code::Language;
pub use decoding::decoded;
pub use mistakes::toml_error;
pub use overrides::overrides;
pub use tokens::{Span, Token, cleaned, fold, tokenise};
pub(crate) use wording::say;
pub use wording::{Argument, Messages, Wording, Words};

use serde::{Deserialize, Serialize};

/// A fact that is written in both languages, such as the name of a sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written")]
pub struct Bilingual {
    pub en: String,
    pub de: String,
}

/// One text stands for both languages.
#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "write a text in quotes, or two as { de = \"…\", en = \"…\" }")]
enum Written {
    Both { en: String, de: String },
    German { de: String },
    English { en: String },
    Plain(String),
}

impl From<Written> for Bilingual {
    fn from(written: Written) -> Self {
        match written {
            Written::Both { en, de } => Self { en, de },
            Written::German { de: text } | Written::English { en: text } | Written::Plain(text) => Self::same(&text),
        }
    }
}

impl Bilingual {
    pub fn same(text: &str) -> Self {
        Self { en: text.to_owned(), de: text.to_owned() }
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.de, &self.en)
    }
}

/// FNV-1a: unlike the standard hasher, it is the same in every build.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

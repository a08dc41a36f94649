//! The languages that Lotse speaks.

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

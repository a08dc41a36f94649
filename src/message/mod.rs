//! What crosses a channel. Adapters translate to and from these types and know nothing else.

mod address;
mod letter;
mod rich;

pub use address::{Address, Channel, UserId};
pub use letter::{Letter, LetterKind, is_export};
pub use rich::Rich;

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Something that a person sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Incoming {
    pub user: UserId,
    pub chat: Address,
    /// Only the user and the bot can read the chat.
    pub private: bool,
    /// The platform's id of the message, by which a later edit refers to it.
    pub id: String,
    pub sent_at: DateTime<Utc>,
    /// The language of the user's client, such as `de-CH`.
    pub language_hint: Option<String>,
    pub content: Content,
    /// How the bot's message begins that this one is a reply to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quotes: Option<String>,
}

impl Incoming {
    /// Each member of a group has a conversation of their own, apart from their private one.
    pub fn conversation(&self) -> String {
        if self.private { self.user.to_string() } else { format!("{} {}", self.user, self.chat) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    Text(String),
    /// The new text of the message `Incoming::id`.
    Edit(String),
    Button {
        prompt: u32,
        index: usize,
    },
    Location {
        lat: f64,
        lon: f64,
    },
    /// A live location has moved on. It gets no answer.
    Moved {
        lat: f64,
        lon: f64,
    },
    Contact {
        name: String,
        phone: String,
    },
    Voice(Voice),
    File(Upload),
    /// The text that came with a photo or a video.
    Caption(String),
    /// A sticker, a photo or the like.
    Unreadable,
    /// An encrypted message whose keys never came.
    Undecryptable,
    /// The bot has just been let into the chat.
    Joined,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Voice {
    /// What the channel needs to fetch the audio.
    pub source: String,
    pub seconds: u32,
    /// Its size, if the platform tells.
    pub bytes: Option<u64>,
    pub mime: String,
}

/// A file that has been sent, and not fetched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    /// What the channel needs to fetch it.
    pub source: String,
    /// Its size, if the platform tells.
    pub bytes: Option<u64>,
    pub caption: Option<String>,
}

/// An address that opens a chat with the bot.
#[derive(Clone, Debug)]
pub struct Door {
    pub channel: Channel,
    pub link: String,
}

/// As much of a message as `Incoming::quotes` holds.
#[cfg_attr(not(any(feature = "telegram", feature = "matrix")), allow(dead_code))]
pub fn beginning(text: &str) -> String {
    text.chars().take(12).collect()
}

/// One message from the bot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reply {
    pub text: Rich,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub buttons: Option<Buttons>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<Attachment>,
    /// The subject, where the channel has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// It is not the prompt answer to a message, so the recipient's device should ring.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rings: bool,
    /// In a group, the id of the message that it answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Buttons {
    Choices {
        prompt: u32,
        labels: Vec<String>,
    },
    /// Each label with a command as it is typed, without its slash. They work for whoever may give it, at any time.
    Commands(Vec<(String, String)>),
    SharePhone(String),
    ShareLocation(String),
    /// Opens a private chat with the bot and gives it this command.
    Private {
        label: String,
        command: String,
    },
}

impl From<Rich> for Reply {
    fn from(text: Rich) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Reply {
    pub fn ringing(text: Rich) -> Self {
        Self { text, rings: true, ..Self::default() }
    }

    /// Splits into messages that one request each can send: texts of at most `limit` UTF-16 units, then the files.
    pub fn into_parts(self, limit: usize) -> Vec<Self> {
        let rings = self.rings;
        let mut parts: Vec<Self> = self.text.split(limit).into_iter().map(|t| Self { rings, ..t.into() }).collect();
        if let Some(last) = parts.last_mut() {
            (last.buttons, last.answers) = (self.buttons, self.answers);
        }
        parts.extend(self.files.into_iter().map(|file| Self { files: vec![file], ..Self::default() }));
        parts
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
    /// What it is drawn from when it goes out, in place of the bytes. A thousand bills take a while to draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<serde_json::Value>,
}

impl Attachment {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into(), recipe: None }
    }

    pub fn mime(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("md") => "text/markdown",
            Some("png") => "image/png",
            Some("pdf") => "application/pdf",
            Some("svg") => "image/svg+xml",
            Some("ics") => "text/calendar",
            Some("gpx") => "application/gpx+xml",
            Some("csv") => "text/csv",
            Some("json") => "application/json",
            Some("xlsx") => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            _ => "application/octet-stream",
        }
    }
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// Reads `geo:47.14,9.52`, with the optional altitude and parameters of RFC 5870.
pub fn parse_geo_uri(uri: &str) -> Option<(f64, f64)> {
    let mut numbers = uri.strip_prefix("geo:")?.split([';', '?']).next()?.split(',').map(|n| n.trim().parse::<f64>());
    let (lat, lon) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    (lat.abs() <= 90.0 && lon.abs() <= 180.0).then_some((lat, lon))
}

//! Who wrote, and where an answer goes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Telegram,
    Matrix,
    Terminal,
    Mailto,
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Telegram => "telegram",
            Self::Matrix => "matrix",
            Self::Terminal => "terminal",
            Self::Mailto => "mailto",
        }
    }

    /// Matrix clients keep the slash for themselves.
    pub fn slash(self) -> &'static str {
        if self == Self::Matrix { "!" } else { "/" }
    }

    fn split(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = text.trim().split_once(':')?;
        let channel =
            [Self::Telegram, Self::Matrix, Self::Terminal, Self::Mailto].into_iter().find(|c| c.name() == name);
        Some((channel?, rest))
    }
}

/// A person on a channel, written `telegram:900` or `matrix:@office:example.org`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct UserId {
    pub channel: Channel,
    pub id: String,
}

impl UserId {
    pub fn new(channel: Channel, id: impl ToString) -> Self {
        Self { channel, id: id.to_string() }
    }

    /// Where the id alone tells it. On Matrix it does not.
    pub fn private_chat(&self) -> Option<Address> {
        (self.channel != Channel::Matrix).then(|| Address::new(self.channel, &self.id))
    }
}

impl FromStr for UserId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let valid = |(channel, id): &(Channel, &str)| match channel {
            Channel::Telegram => id.parse::<u64>().is_ok(),
            Channel::Matrix => id.starts_with('@') && id.contains(':'),
            Channel::Terminal => true,
            Channel::Mailto => false,
        };
        let user = Channel::split(text).filter(valid).map(|(channel, id)| Self::new(channel, id));
        user.ok_or_else(|| format!("`{text}` is not a user; write telegram:900 or matrix:@office:example.org"))
    }
}

impl fmt::Display for UserId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.channel.name(), self.id)
    }
}

/// A chat, room or mailbox, written `telegram:900`, `matrix:!room:example.org` or `mailto:office@example.org`.
/// A topic or thread follows after `#`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    pub channel: Channel,
    pub chat: String,
    pub thread: Option<String>,
}

impl Address {
    pub fn new(channel: Channel, chat: impl ToString) -> Self {
        Self { channel, chat: chat.to_string(), thread: None }
    }

    pub fn without_thread(&self) -> Self {
        Self::new(self.channel, &self.chat)
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(channel, rest): (Channel, &str)| {
            let (chat, thread) = match (channel, rest.split_once('#')) {
                (Channel::Telegram | Channel::Matrix, Some((chat, thread))) => (chat, Some(thread.to_owned())),
                _ => (rest, None),
            };
            let valid = match channel {
                Channel::Telegram => chat.parse::<i64>().is_ok(),
                Channel::Matrix => chat.starts_with('!'),
                Channel::Mailto => chat.contains('@') && !chat.contains(char::is_whitespace),
                Channel::Terminal => true,
            };
            valid.then(|| Self { channel, chat: chat.to_owned(), thread })
        };
        Channel::split(text).and_then(read).ok_or_else(|| {
            format!(
                "`{text}` is not a target; write telegram:900, matrix:!room:example.org or mailto:office@example.org"
            )
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.channel.name(), self.chat)?;
        self.thread.iter().try_for_each(|thread| write!(f, "#{thread}"))
    }
}

macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(UserId, Address);

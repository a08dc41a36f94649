//! When conversations are to be woken.

use chrono::{DateTime, Utc};

use super::records::TIMERS;
use crate::{
    language::digest,
    store::{Result, Store},
};

const AT_ONCE: usize = 64;

/// The second, then bits of the conversation's name that keep two timers of that second apart.
fn number(conversation: &str, time: DateTime<Utc>) -> u64 {
    ((time.timestamp().cast_unsigned() + u64::from(time.timestamp_subsec_nanos() > 0)) << 30)
        | (digest(conversation) % (1 << 30))
}

fn second(number: u64) -> i64 {
    (number >> 30).cast_signed()
}

/// What is known of the first timer without reading the store.
#[derive(Default)]
pub(super) enum Timers {
    #[default]
    Unread,
    None,
    NotBefore(i64),
}

impl Timers {
    pub fn set(&mut self, store: &mut Store, conversation: &str, replaces: Option<DateTime<Utc>>, time: DateTime<Utc>) {
        if let Some(old) = replaces {
            TIMERS.remove(store, number(conversation, old));
        }
        TIMERS.put(store, number(conversation, time), &conversation.to_owned());
        match self {
            Self::Unread => {}
            Self::None => *self = Self::NotBefore(time.timestamp()),
            Self::NotBefore(first) => *first = time.timestamp().min(*first),
        }
    }

    /// Removes the first few that are due, and returns their conversations.
    pub fn take_due(&mut self, store: &mut Store, now: DateTime<Utc>) -> Result<Vec<String>> {
        match *self {
            Self::None => return Ok(Vec::new()),
            Self::NotBefore(first) if first > now.timestamp() => return Ok(Vec::new()),
            _ => {}
        }
        let mut timers = TIMERS.first(store, AT_ONCE)?;
        *self = timers.first().map_or(Self::None, |(number, _)| Self::NotBefore(second(*number)));
        timers.retain(|(number, _)| second(*number) <= now.timestamp());
        for (number, _) in &timers {
            TIMERS.remove(store, *number);
        }
        Ok(timers.into_iter().map(|(_, conversation)| conversation).collect())
    }
}

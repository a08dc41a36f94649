//! Telegram's guide rates: one message a second to a chat, 20 a minute to a group, 30 a second in all.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use teloxide::types::ChatId;
use tokio::time::Instant;

/// A reply with its files may go out at once.
const BURST: u32 = 2;
const ALL_CHATS: ChatId = ChatId(0);

/// For each chat, when its messages so far will have been paid for.
#[derive(Default)]
pub(super) struct Pacing(Mutex<HashMap<ChatId, Instant>>);

impl Pacing {
    fn reserve(&self, chat: ChatId, now: Instant) -> Duration {
        let interval = Duration::from_millis(match chat.0 {
            0 => 35,
            1.. => 1000,
            _ => 3000,
        });
        let mut paid = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if paid.len() >= 256 && paid.len() == paid.capacity() {
            paid.retain(|_, until| *until > now);
        }
        let until = paid.entry(chat).or_insert(now);
        let owed = until.saturating_duration_since(now);
        *until = now + owed + interval;
        owed.saturating_sub(interval * BURST)
    }

    pub async fn wait(&self, chat: ChatId) {
        for chat in [chat, ALL_CHATS] {
            tokio::time::sleep(self.reserve(chat, Instant::now())).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_short_burst_each_chat_keeps_its_rate() {
        let (pacing, now) = (Pacing::default(), Instant::now());
        assert_eq!([(); 5].map(|()| pacing.reserve(ChatId(1), now).as_secs()), [0, 0, 0, 1, 2]);
        assert_eq!([(); 5].map(|()| pacing.reserve(ChatId(-1), now).as_secs()), [0, 0, 0, 3, 6]);
        assert!(pacing.reserve(ChatId(1), now + Duration::from_secs(5)).is_zero());
    }
}

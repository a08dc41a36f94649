//! What the daemon counts of itself.

use std::{
    sync::{
        LazyLock, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use crate::message::Channel;

/// The hub commits at least once a second.
const STALLED_SECONDS: u64 = 60;

#[derive(Default)]
pub(super) struct Metrics {
    pub turns: AtomicU64,
    pub failed_turns: AtomicU64,
    pub model_calls: AtomicU64,
    pub sent: AtomicU64,
    pub given_up: AtomicU64,
    pub waiting: AtomicU64,
    pub jobs: AtomicU64,
    pub outbox: AtomicU64,
    last_commit: AtomicU64,
    stopped: Mutex<Vec<Channel>>,
}

fn uptime() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs()
}

impl Metrics {
    pub fn note_stopped(&self, channel: Channel) {
        self.stopped.lock().unwrap_or_else(PoisonError::into_inner).push(channel);
    }

    pub fn beat(&self) {
        self.last_commit.store(uptime(), Relaxed);
    }

    pub fn fault(&self) -> Option<String> {
        if uptime().saturating_sub(self.last_commit.load(Relaxed)) >= STALLED_SECONDS {
            return Some("stalled\n".into());
        }
        let stopped = self.stopped.lock().unwrap_or_else(PoisonError::into_inner);
        stopped.first().map(|channel| format!("{} has stopped; the log says why\n", channel.name()))
    }

    pub fn text(&self) -> String {
        let rows = [
            ("turns_total", "Turns run.", &self.turns),
            ("failed_turns_total", "Turns that ended in an apology.", &self.failed_turns),
            ("model_requests_total", "Turns that asked for advice or a transcript.", &self.model_calls),
            ("messages_sent_total", "Messages delivered.", &self.sent),
            ("messages_given_up_total", "Messages that could not be delivered.", &self.given_up),
            ("waiting_conversations", "Conversations that wait for a model.", &self.waiting),
            ("running_jobs", "Plans and searches being worked on.", &self.jobs),
            ("outbox_messages", "Messages that wait to be sent.", &self.outbox),
        ];
        let row = |(name, about, value): (&str, &str, &AtomicU64)| {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            format!("# HELP lotse_{name} {about}\n# TYPE lotse_{name} {kind}\nlotse_{name} {}\n", value.load(Relaxed))
        };
        rows.into_iter().map(row).collect()
    }
}

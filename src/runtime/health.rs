//! `/health` and Prometheus's `/metrics`: counts only, nothing about anyone.

use std::{
    net::SocketAddr,
    sync::{
        LazyLock, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use axum::{Router, extract::State, http::StatusCode, routing::get};

use super::Handle;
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
    pub fn beat(&self) {
        self.last_commit.store(uptime(), Relaxed);
    }

    fn fault(&self) -> Option<String> {
        if uptime().saturating_sub(self.last_commit.load(Relaxed)) >= STALLED_SECONDS {
            return Some("stalled\n".into());
        }
        let stopped = self.stopped.lock().unwrap_or_else(PoisonError::into_inner);
        stopped.first().map(|channel| format!("{} has stopped; the log says why\n", channel.name()))
    }

    fn text(&self) -> String {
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

impl Handle {
    /// A channel needs the operator, while the daemon goes on for the others.
    pub fn note_stopped(&self, channel: Channel) {
        self.metrics.stopped.lock().unwrap_or_else(PoisonError::into_inner).push(channel);
    }
}

pub async fn serve(address: SocketAddr, handle: Handle) -> Result<()> {
    let health = |State(handle): State<Handle>| async move {
        match handle.metrics.fault() {
            Some(fault) => (StatusCode::SERVICE_UNAVAILABLE, fault),
            None => (StatusCode::OK, "ok\n".into()),
        }
    };
    let metrics = |State(handle): State<Handle>| async move { handle.metrics.text() };
    let listener = tokio::net::TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; set another `health.listen`"))?;
    Ok(axum::serve(
        listener,
        Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state(handle),
    )
    .await?)
}

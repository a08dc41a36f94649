//! The adapters. They translate in and out, and hold no conversation logic.
//!
//! An adapter acknowledges a message to its platform only after `Intake::store` has returned.

pub mod mail;
#[cfg(feature = "matrix")]
pub mod matrix;
#[cfg(feature = "telegram")]
pub mod telegram;
pub mod terminal;

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use crate::message::{Address, Door, Incoming, Reply};

/// What an adapter remembers between runs, such as how far it has read.
pub type Notes = HashMap<String, String>;

/// Stored as one.
#[derive(Default)]
pub struct Arrival {
    /// Each with a key that is the same if the platform delivers it again.
    pub messages: Vec<(String, Incoming)>,
    /// `None` removes a note.
    pub notes: Vec<(String, Option<String>)>,
}

#[derive(Clone)]
pub struct Intake(pub Arc<dyn Fn(Arrival, oneshot::Sender<()>) + Send + Sync>);

impl Intake {
    /// Returns once the arrival is on the disk. If the store has failed it never does, and the daemon ends.
    #[cfg_attr(not(any(feature = "telegram", feature = "matrix")), allow(dead_code))]
    pub async fn store(&self, arrival: Arrival) {
        let (stored, done) = oneshot::channel();
        (self.0)(arrival, stored);
        if done.await.is_err() {
            std::future::pending().await
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The platform has said for how long.
    #[cfg_attr(not(feature = "telegram"), allow(dead_code))]
    Wait(Duration),
    Transient,
    Permanent,
}

pub trait Courier: Send + Sync {
    /// `key` is the same for each attempt at one message.
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, key: &'a str) -> BoxFuture<'a, Result<(), Failure>>;

    /// Shows for a few seconds that an answer is on its way.
    fn typing<'a>(&'a self, _to: &'a Address) -> BoxFuture<'a, ()> {
        Box::pin(async {})
    }

    /// How someone new finds the bot here.
    fn door(&self) -> Option<Door> {
        None
    }

    /// The bytes of a voice message or a file.
    fn download<'a>(&'a self, _source: &'a str) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async { None })
    }
}

/// Pauses that double up to a minute.
pub struct Backoff(Duration);

impl Backoff {
    pub fn starting_at(first: Duration) -> Self {
        Self(first)
    }

    pub async fn pause(&mut self) {
        // Those that failed together should not come back together.
        tokio::time::sleep(self.0.mul_f64(0.75 + fastrand::f64() / 2.0)).await;
        self.0 = (self.0 * 2).min(Duration::from_secs(60));
    }
}

impl Default for Backoff {
    fn default() -> Self {
        Self(Duration::from_millis(500))
    }
}

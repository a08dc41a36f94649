//! Sends one message, and tries again by the kind of failure.

use std::time::Duration;

use tokio::{sync::Semaphore, time::Instant};

use super::rows::Parcel;
use crate::{
    channels::{Backoff, Courier, Failure},
    documents::invoice,
    message::{Address, Reply},
};

#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub first_pause: Duration,
    pub overdue: Duration,
    pub hopeless: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            first_pause: Duration::from_millis(500),
            overdue: Duration::from_secs(15 * 60),
            hopeless: Duration::from_secs(3 * 86_400),
        }
    }
}

/// Bills are drawn one at a time and off the hub's thread, so that a month's run holds nobody up.
async fn drawn(reply: &Reply) -> Option<Reply> {
    static TURN: Semaphore = Semaphore::const_new(1);
    let (_turn, reply) = (TURN.acquire().await.ok()?, reply.clone());
    tokio::task::spawn_blocking(move || invoice::drawn(reply)).await.ok()?
}

pub(super) async fn deliver(
    courier: &dyn Courier,
    to: &Address,
    parcel: &Parcel,
    patience: Patience,
    overdue: impl FnOnce(),
) -> Result<(), Failure> {
    let (began, mut backoff, mut overdue) = (Instant::now(), Backoff::starting_at(patience.first_pause), Some(overdue));
    let is_undrawn = parcel.letter.reply.files.iter().any(|file| file.recipe.is_some());
    let own = if is_undrawn { Some(drawn(&parcel.letter.reply).await.ok_or(Failure::Permanent)?) } else { None };
    loop {
        match courier.send(to, own.as_ref().unwrap_or(&parcel.letter.reply), &parcel.key).await {
            Err(Failure::Wait(pause)) if began.elapsed() < patience.hopeless => {
                tokio::time::sleep(pause.max(patience.first_pause)).await
            }
            Err(Failure::Transient) if began.elapsed() < patience.hopeless => backoff.pause().await,
            result => return result,
        }
        if let Some(overdue) = overdue.take_if(|_| began.elapsed() >= patience.overdue) {
            overdue();
        }
    }
}

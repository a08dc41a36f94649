//! Sends one message, and tries again by the kind of failure.

use std::time::Duration;

use tokio::time::Instant;

use super::outbox::Parcel;
use crate::{
    channels::{Backoff, Courier, Failure},
    message::Address,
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

pub(super) async fn deliver(
    courier: &dyn Courier,
    to: &Address,
    parcel: &Parcel,
    patience: Patience,
    overdue: impl FnOnce(),
) -> Result<(), Failure> {
    let (began, mut backoff, mut overdue) = (Instant::now(), Backoff::starting_at(patience.first_pause), Some(overdue));
    loop {
        match courier.send(to, &parcel.letter.reply, &parcel.key).await {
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

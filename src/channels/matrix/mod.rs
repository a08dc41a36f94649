//! Matrix, with end-to-end encryption.
//!
//! The SDK stores its sync token before anything is handled, so a sync only wakes us: each room has a cursor in our own
//! store, and `/messages` fills what lies between it and the present.

mod check;
mod door;
mod login;
mod receive;
mod rooms;
mod send;
mod translate;

pub use check::Standing;
pub use login::Account;

use std::{
    sync::{PoisonError, RwLock},
    time::{Duration, SystemTime},
};

use matrix_sdk::{
    Client,
    ruma::api::error::{ErrorKind, RetryAfter},
};

use super::Notes;

pub struct Matrix {
    account: Account,
    /// Set while a login has shown the rooms.
    client: RwLock<Option<Client>>,
    /// Held by the room whose turn it is, while the homeserver limits our messages.
    turn: tokio::sync::Mutex<()>,
    notes: Notes,
    is_command: fn(&str) -> bool,
}

impl Matrix {
    pub fn new(account: Account, notes: &Notes, is_command: fn(&str) -> bool) -> Self {
        Self { account, client: RwLock::default(), turn: Default::default(), notes: notes.clone(), is_command }
    }

    fn client(&self) -> Option<Client> {
        self.client.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set_client(&self, client: Option<Client>) {
        *self.client.write().unwrap_or_else(PoisonError::into_inner) = client;
    }
}

fn status(error: &matrix_sdk::Error) -> Option<u16> {
    error.as_client_api_error().map(|error| error.status_code.as_u16())
}

/// How long the homeserver wants us to wait, if a rate limit was the cause.
fn limited_for(error: &matrix_sdk::Error) -> Option<Duration> {
    let Some(ErrorKind::LimitExceeded(limit)) = error.client_api_error_kind() else { return None };
    let pause = match limit.retry_after {
        Some(RetryAfter::Delay(pause)) => pause,
        Some(RetryAfter::DateTime(time)) => time.duration_since(SystemTime::now()).unwrap_or_default(),
        None => Duration::from_secs(2),
    };
    Some(pause.clamp(Duration::from_millis(200), Duration::from_secs(600)))
}

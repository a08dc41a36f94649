//! What makes the pure engine a daemon: one hub thread that owns the store, and tasks for all that waits.
//!
//! The hub takes every command that is ready, runs the turns, and commits them in one batch with one sync. Only then is
//! anything acknowledged or sent. Model calls, jobs and deliveries run as tasks and report back as commands.
//!
//! `hub` is the loop. `holdings` has what is durable: the `books`, `inbox`, `outbox`, `jobs` and `timers`, each of which
//! keeps its own rows of the store. `turns`, `erasure` and `housekeeping` work on those.

mod alarms;
mod background;
pub mod books;
mod brought;
mod clock;
pub mod control;
mod delivery;
mod edition;
mod erasure;
mod handle;
pub mod health;
mod help;
mod holdings;
mod housekeeping;
mod hub;
mod inbox;
mod jobs;
mod metrics;
mod outbox;
mod parts;
mod records;
mod rows;
mod sent;
mod timers;
mod turns;
mod upgrades;

use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use tokio::sync::oneshot;

pub use clock::Clock;
pub use control::open_store;
pub use handle::{Brought, Handle, Report};
pub use hub::notes;
#[cfg(feature = "telegram")]
pub use hub::notes_in;
pub use parts::{Couriers, Opened, Parts};
pub use records::{REGISTRATIONS, SCHEMA};

pub struct Running {
    pub handle: Handle,
    ended: oneshot::Receiver<Result<()>>,
}

impl Running {
    /// To be called inside a tokio runtime, which runs the tasks.
    pub fn start(parts: Parts) -> Result<Self> {
        let ((commands, received), (end, ended)) = (mpsc::channel(), oneshot::channel());
        let handle = Handle { commands, metrics: Arc::default() };
        let (shelf, tasks) = (parts.shelf.clone(), tokio::runtime::Handle::current());
        let hub = hub::Hub::open(parts, handle.clone()).map_err(|error| records::with_remedy(error, &shelf))?;
        std::thread::Builder::new().name("hub".into()).stack_size(16 << 20).spawn(move || {
            // The Matrix client needs a runtime even to be dropped.
            let _inside = tasks.enter();
            end.send(hub.run(&received).map_err(|error| records::with_remedy(error, &shelf)))
        })?;
        Ok(Self { handle, ended })
    }

    pub async fn ended(&mut self) -> Result<()> {
        (&mut self.ended)
            .await
            .context("the daemon met a fault of its own; start it again, nothing that was acknowledged is lost")?
    }
}

#[cfg(test)]
mod tests;

//! What makes the pure engine a daemon: one hub thread that owns the store, and tasks for all that waits.
//!
//! The hub takes every command that is ready, runs the turns, and commits them in one batch with one sync. Only then is
//! anything acknowledged or sent. Model calls, jobs and deliveries run as tasks and report back as commands.
//!
//! `state` has what the hub holds, and `hub` its loop. Between them stand its jobs, such as `turns` and `outbox`.

pub mod books;
mod brought;
mod clock;
pub mod control;
mod delivery;
mod erasure;
mod handle;
pub mod health;
mod housekeeping;
mod hub;
mod jobs;
mod lanes;
mod metrics;
mod outbox;
mod parts;
mod records;
mod rows;
mod state;
mod turns;
mod upgrades;
mod work;

use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use tokio::sync::oneshot;

pub use clock::Clock;
pub use control::open_store;
pub use handle::{Brought, Handle, Report};
pub use hub::{notes, notes_in};
pub use parts::{Couriers, Parts};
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
        let shelf = parts.shelf.clone();
        let hub = state::Hub::open(parts, handle.clone()).map_err(|error| records::with_remedy(error, &shelf))?;
        std::thread::Builder::new().name("hub".into()).stack_size(16 << 20).spawn(move || {
            // The Matrix client needs a runtime even to be dropped.
            let tasks = hub.tasks.clone();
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

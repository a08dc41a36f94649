//! All that can be asked of the hub from other threads.

use std::sync::{Arc, mpsc};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::oneshot;

use super::{metrics::Metrics, rows::Lane};
use crate::{
    channels::{Arrival, Failure, Intake},
    documents::received::Received,
    engine::{Help, View},
    message::{Channel, Incoming, Reply},
    store::Backup,
    travel::Outcome,
};

pub(super) enum Command {
    Arrive(Arrival, oneshot::Sender<()>),
    /// From the terminal, which waits for the turn and the work that it starts.
    Ask(Box<Incoming>, oneshot::Sender<(Vec<Reply>, View)>),
    Helped(String, u64, Box<Help>),
    JobDone(u64, Box<Outcome>),
    Delivered(Lane, u64, Result<(), Failure>),
    /// A message has been failing for a while, and is still being tried.
    Overdue(Lane, u64),
    Backup(oneshot::Sender<Backup>),
    Bring(Box<Brought>, oneshot::Sender<Report>),
    Stop,
}

#[derive(Serialize, Deserialize)]
pub struct Brought {
    pub file: Received,
    pub is_dry_run: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub text: String,
    pub json: Value,
    pub is_refused: bool,
}

#[derive(Clone)]
pub struct Handle {
    pub(super) commands: mpsc::Sender<Command>,
    pub(super) metrics: Arc<Metrics>,
}

impl Handle {
    /// If the hub has ended, the answer's channel closes, and `Running::ended` says why.
    pub(super) fn tell(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    pub fn intake(&self) -> Intake {
        let handle = self.clone();
        Intake(Arc::new(move |arrival, stored| handle.tell(Command::Arrive(arrival, stored))))
    }

    /// All that waits for a terminal user once this message has been dealt with.
    pub fn ask(&self, message: Incoming) -> oneshot::Receiver<(Vec<Reply>, View)> {
        let (answer, answered) = oneshot::channel();
        self.tell(Command::Ask(Box::new(message), answer));
        answered
    }

    /// The answer comes once the file's work is on the disk.
    pub fn bring(&self, file: Brought) -> oneshot::Receiver<Report> {
        let (answer, answered) = oneshot::channel();
        self.tell(Command::Bring(Box::new(file), answer));
        answered
    }

    /// A channel needs the operator, while the daemon goes on for the others.
    pub fn note_stopped(&self, channel: Channel) {
        self.metrics.note_stopped(channel);
    }

    /// Lets the messages that are on their way out finish first.
    pub fn stop(&self) {
        self.tell(Command::Stop);
    }
}

//! The stored records that only the hub knows: its queues' rows, and the wrappers of upgraded ones.

use serde::{Deserialize, Serialize};

use crate::{
    engine::Input,
    message::{Address, Letter},
    playgroup::{Desk, Enrolment, Family, Ticket},
    travel::Request,
};

/// A destination. `None` holds the notices for which there is no admin target yet.
pub(super) type Lane = Option<Address>;

#[derive(Serialize, Deserialize)]
pub(super) struct Parcel {
    pub to: Lane,
    pub letter: Letter,
    /// Random, so that it stays unique after a restore.
    pub key: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Queued {
    pub conversation: String,
    pub input: Input,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub conversation: String,
    pub chat: Address,
    pub request: Request,
    pub starts: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Filed<E = Enrolment> {
    pub enrolment: E,
    /// Format 1 had the contacts in each registration. Its upgrade leaves them here, until the family has its own record.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<Box<Family>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct FiledDesk<D = Desk> {
    pub desk: D,
    /// Likewise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tickets: Vec<Ticket>,
}

//! Matrix, with end-to-end encryption.
//!
//! The SDK stores its sync token before anything is handled, so a sync only wakes us: each room has a cursor in our own
//! store, and `/messages` fills what lies between it and the present.

mod login;
mod receive;
mod send;
mod translate;

pub use login::Account;

use std::sync::OnceLock;

use matrix_sdk::{Client, Room, RoomState, ruma::RoomId};

use super::{Failure, Notes};
use crate::message::Address;

pub struct Matrix {
    account: Account,
    /// Set once the first sync has shown the rooms.
    client: OnceLock<Client>,
    notes: Notes,
    is_command: fn(&str) -> bool,
}

impl Matrix {
    pub fn new(account: Account, notes: &Notes, is_command: fn(&str) -> bool) -> Self {
        Self { account, client: OnceLock::new(), notes: notes.clone(), is_command }
    }

    fn room(&self, to: &Address) -> Result<Room, Failure> {
        let id = RoomId::parse(&to.chat).map_err(|_| Failure::Permanent)?;
        // The bot may yet be invited to a room that it does not know.
        let room = self.client.get().and_then(|client| client.get_room(&id)).ok_or(Failure::Transient)?;
        match room.state() {
            RoomState::Joined => Ok(room),
            RoomState::Invited | RoomState::Knocked => Err(Failure::Transient),
            RoomState::Left | RoomState::Banned => Err(Failure::Permanent),
        }
    }
}

//! Upgraded rooms. An address goes on naming the first of them, so that settings and conversations stay as they are.

use std::iter::successors;

use matrix_sdk::{
    Room, RoomState,
    ruma::{RoomId, api::client::membership::leave_room},
};

use super::Matrix;
use crate::{channels::Failure, message::Address};

/// Tombstones can be made to point in a circle.
pub(super) const MOST_UPGRADES: usize = 20;

/// The room that this one has replaced. Anyone can claim that, so both must say so.
pub(super) fn predecessor(room: &Room) -> Option<Room> {
    let old = room.client().get_room(&room.predecessor_room()?.room_id)?;
    (old.successor_room()?.room_id == room.room_id()).then_some(old)
}

fn successor(room: &Room) -> Option<Room> {
    let new = room.client().get_room(&room.successor_room()?.room_id)?;
    (predecessor(&new)?.room_id() == room.room_id()).then_some(new)
}

/// The SDK's `leave` also leaves every room that this one claims to have replaced.
pub(super) async fn leave(room: &Room) -> matrix_sdk::Result<()> {
    room.client().send(leave_room::v3::Request::new(room.room_id().to_owned())).await?;
    Ok(())
}

impl Matrix {
    /// The room in which an address is reached today.
    pub(super) fn room(&self, to: &Address) -> Result<Room, Failure> {
        let id = RoomId::parse(&to.chat).map_err(|_| Failure::Permanent)?;
        // The bot may yet be invited to a room that it does not know.
        let first = self.client().and_then(|client| client.get_room(&id));
        let room = successors(first, successor).take(MOST_UPGRADES).last().ok_or(Failure::Transient)?;
        match room.state() {
            _ if room.successor_room().is_some() => Err(Failure::Transient),
            RoomState::Joined => Ok(room),
            RoomState::Invited | RoomState::Knocked => Err(Failure::Transient),
            RoomState::Left | RoomState::Banned => Err(Failure::Permanent),
        }
    }
}

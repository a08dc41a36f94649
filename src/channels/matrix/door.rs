//! Joins and declines rooms, each in a task of its own, so that a rate limit holds up no conversation.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use matrix_sdk::{
    Client, RoomState,
    ruma::{OwnedRoomId, OwnedUserId, RoomId},
};
use tokio::{sync::Mutex, task::JoinHandle, time::timeout};

use super::{limited_for, rooms, status};
use crate::channels::Backoff;

/// A sync may show a room a moment before the answer to the join is here.
const JOIN_ANSWER: Duration = Duration::from_secs(2);

/// Why the bot has entered a room.
pub(super) enum Entry {
    Invited(OwnedUserId),
    /// It has replaced a room that the bot was in.
    Upgraded,
}

pub(super) struct Door {
    client: Client,
    allow: Arc<[String]>,
    /// One request at a time, in the order of the invitations.
    turn: Arc<Mutex<()>>,
    answering: HashMap<OwnedRoomId, JoinHandle<Option<Entry>>>,
    /// Those that have had their answer, and whether it was to an invitation. The homeserver may have refused it.
    answered: HashSet<(OwnedRoomId, bool)>,
}

/// Repeats a request until the homeserver gives a verdict on it. True if that is a yes.
async fn insist<T, F: Future<Output = matrix_sdk::Result<T>>>(turn: &Mutex<()>, request: impl Fn() -> F) -> bool {
    let mut backoff = Backoff::starting_at(Duration::from_secs(2));
    loop {
        let held = turn.lock().await;
        let error = loop {
            let Err(error) = request().await else { return true };
            match limited_for(&error) {
                Some(pause) => tokio::time::sleep(pause).await,
                None => break error,
            }
        };
        if status(&error).is_some_and(|status| (400..500).contains(&status)) {
            return false;
        }
        drop(held);
        backoff.pause().await;
    }
}

async fn answer(
    client: Client,
    id: OwnedRoomId,
    is_upgrade: bool,
    allow: Arc<[String]>,
    turn: Arc<Mutex<()>>,
) -> Option<Entry> {
    let join = || insist(&turn, || client.join_room_by_id(&id));
    if is_upgrade {
        return join().await.then_some(Entry::Upgraded);
    }
    let room = client.get_room(&id)?;
    let inviter = room.invite_details().await.ok()?.inviter_id;
    let is_named = |allowed: &String| allowed == inviter.as_str() || allowed == inviter.server_name().as_str();
    if (allow.is_empty() || allow.iter().any(is_named)) && join().await {
        return Some(Entry::Invited(inviter));
    }
    if !insist(&turn, || rooms::leave(&room)).await {
        tracing::info!("the homeserver does not let an invitation be declined, so it is ignored");
    }
    None
}

impl Door {
    pub fn new(client: Client, allow: &[String]) -> Self {
        Self { client, allow: allow.into(), turn: Arc::default(), answering: HashMap::new(), answered: HashSet::new() }
    }

    /// A room's events wait until its entry has been stored.
    pub fn is_answering(&self, room: &RoomId) -> bool {
        self.answering.contains_key(room)
    }

    fn state(&self, room: &RoomId) -> Option<RoomState> {
        self.client.get_room(room).map(|room| room.state())
    }

    /// Begins to answer what is new. Returns the rooms that have been entered since the last call.
    pub async fn attend(&mut self) -> Vec<(OwnedRoomId, Entry)> {
        let mut entered = Vec::new();
        for (id, mut task) in std::mem::take(&mut self.answering) {
            let patience = if self.state(&id) == Some(RoomState::Joined) { JOIN_ANSWER } else { Duration::ZERO };
            if !task.is_finished() && patience.is_zero() {
                self.answering.insert(id, task);
                continue;
            }
            match timeout(patience, &mut task).await {
                Ok(entry) => entered.extend(entry.ok().flatten().map(|entry| (id, entry))),
                Err(_) => drop(self.answering.insert(id, task)),
            }
        }
        let successors: HashSet<OwnedRoomId> =
            self.client.joined_rooms().iter().filter_map(|room| Some(room.successor_room()?.room_id)).collect();
        let invitations = self.client.invited_rooms().into_iter().map(|room| (room.room_id().to_owned(), true));
        let unasked = successors.iter().filter(|id| self.state(id).is_none()).map(|id| (id.clone(), false));
        let open: HashSet<_> = invitations.chain(unasked).collect();
        self.answered.retain(|room| open.contains(room));
        for room in open {
            if !self.is_answering(&room.0) && self.answered.insert(room.clone()) {
                let (id, is_upgrade) = (room.0.clone(), successors.contains(&room.0));
                let task = answer(self.client.clone(), id, is_upgrade, self.allow.clone(), self.turn.clone());
                self.answering.insert(room.0, tokio::spawn(task));
            }
        }
        entered
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        for task in self.answering.values() {
            task.abort();
        }
    }
}

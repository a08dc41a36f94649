//! The sync loop: invitations, each room's new events, and those whose keys have not come yet.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use chrono::{DateTime, Utc};
use matrix_sdk::{
    Client, Room, RoomMemberships,
    config::SyncSettings,
    deserialized_responses::TimelineEvent,
    room::MessagesOptions,
    ruma::{EventId, OwnedRoomId, RoomId, api::error::ErrorKind},
    sync::SyncResponse,
};
use serde_json::Value;

use super::{Matrix, translate};
use crate::{
    channels::{Arrival, Backoff, Intake},
    message::{Address, Channel, Content, Incoming, UserId},
};

/// The time of the first start. What was written before is history.
const SINCE: &str = "matrix/since";
/// For each room, the time and id of the last event that was stored.
const CURSOR: &str = "matrix/cursor/";
/// For each event that waits for its keys, its room.
const PARKED: &str = "matrix/parked/";
const KINDS: [&str; 3] = ["m.room.message", "m.room.encrypted", "m.sticker"];
const WAIT_FOR_KEYS: Duration = Duration::from_secs(20);
const MOST_PARKED: usize = 200;
const MOST_PAGES: usize = 100;
/// For this long after addressing the bot in a group, a member can pick a choice by its number alone.
const ATTENTION: Duration = Duration::from_secs(300);

struct Reader<'a> {
    matrix: &'a Matrix,
    client: Client,
    intake: Intake,
    since: i64,
    cursors: HashMap<String, (i64, String)>,
    /// Rooms in which events may lie between the cursor and the next sync.
    behind: HashSet<OwnedRoomId>,
    parked: HashMap<String, (String, Instant)>,
    talking: HashMap<String, Instant>,
}

fn json(event: &TimelineEvent) -> Value {
    event.raw().deserialize_as_unchecked().unwrap_or_default()
}

fn text<'a>(event: &'a Value, field: &str) -> &'a str {
    event[field].as_str().unwrap_or_default()
}

fn time(event: &Value) -> i64 {
    event["origin_server_ts"].as_i64().unwrap_or_default()
}

/// The bot and those who can read along, now or once they accept.
async fn company(room: &Room) -> matrix_sdk::Result<usize> {
    Ok(room.members(RoomMemberships::ACTIVE).await?.len())
}

fn incoming(room: &Room, sender: &str, private: bool, content: Content) -> Incoming {
    let (user, chat) = (UserId::new(Channel::Matrix, sender), Address::new(Channel::Matrix, room.room_id()));
    Incoming { user, chat, private, id: String::new(), sent_at: Utc::now(), language_hint: None, content }
}

impl Matrix {
    /// Runs until something needs the operator.
    pub async fn receive(self: Arc<Self>, intake: Intake) -> Result<()> {
        let under = |prefix: &'static str| {
            self.notes.iter().filter_map(move |(key, value)| Some((key.strip_prefix(prefix)?.to_owned(), value)))
        };
        let cursor = |(room, value): (String, &String)| {
            value.split_once(' ').and_then(|(time, id)| Some((room, (time.parse().ok()?, id.to_owned()))))
        };
        let since =
            self.notes.get(SINCE).and_then(|time| time.parse().ok()).unwrap_or_else(|| Utc::now().timestamp_millis());
        let client = self.account.connect().await?;
        intake.store(Arrival { notes: vec![(SINCE.into(), Some(since.to_string()))], ..Arrival::default() }).await;
        let mut reader = Reader {
            matrix: &self,
            client,
            intake,
            since,
            cursors: under(CURSOR).filter_map(cursor).collect(),
            behind: HashSet::new(),
            parked: under(PARKED).map(|(event, room)| (event, (room.clone(), Instant::now()))).collect(),
            talking: HashMap::new(),
        };
        let mut backoff = Backoff::default();
        loop {
            let is_first = self.client.get().is_none();
            let busy =
                !reader.parked.is_empty() || !reader.behind.is_empty() || !reader.client.invited_rooms().is_empty();
            let patience = Duration::from_secs(if is_first {
                0
            } else if busy {
                2
            } else {
                25
            });
            match reader.client.sync_once(SyncSettings::default().timeout(patience)).await {
                Ok(response) => {
                    backoff = Backoff::default();
                    if is_first {
                        reader.begin().await;
                    }
                    reader.read(&response).await;
                }
                Err(error) if matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken { .. })) => {
                    return Err(self.account.start_afresh("the homeserver has logged this device out"));
                }
                Err(_) => {
                    tracing::warn!("the Matrix homeserver cannot be reached; trying again");
                    // The SDK may have stored the sync before it failed.
                    reader.fall_behind();
                    backoff.pause().await;
                }
            }
        }
    }
}

impl Reader<'_> {
    fn fall_behind(&mut self) {
        self.behind.extend(self.client.joined_rooms().iter().map(|room| room.room_id().to_owned()));
    }

    async fn begin(&mut self) {
        if let Err(error) = self.matrix.account.sign_device(&self.client).await {
            tracing::warn!("this Matrix device is not cross-signed, so some clients will withhold their keys: {error}");
        }
        self.fall_behind();
        self.matrix.client.get_or_init(|| self.client.clone());
        tracing::info!("Matrix is ready as {}", self.matrix.account.user);
    }

    async fn read(&mut self, response: &SyncResponse) {
        for room in self.client.invited_rooms() {
            if self.answer_invitation(&room).await.is_err() {
                tracing::warn!("an invitation could not be answered yet");
            }
        }
        self.retry_parked().await;
        for (id, update) in &response.rooms.joined {
            let Some(room) =
                self.client.get_room(id).filter(|_| !update.timeline.events.is_empty() || update.timeline.limited)
            else {
                continue;
            };
            let events = update.timeline.events.iter().map(json).collect();
            if update.timeline.limited || self.behind.contains(id) || self.take(&room, events).await.is_err() {
                self.behind.insert(id.clone());
            }
        }
        for room in
            std::mem::take(&mut self.behind).into_iter().filter_map(|id| self.client.get_room(&id)).collect::<Vec<_>>()
        {
            if self.backfill(&room).await.is_err() && room.state() == matrix_sdk::RoomState::Joined {
                self.behind.insert(room.room_id().to_owned());
            }
        }
    }

    async fn answer_invitation(&mut self, room: &Room) -> matrix_sdk::Result<()> {
        let (inviter, allow) = (room.invite_details().await?.inviter_id, &self.matrix.account.allow);
        if !allow.is_empty()
            && !allow.iter().any(|allowed| allowed == inviter.as_str() || allowed == inviter.server_name().as_str())
        {
            return room.leave().await;
        }
        match room.join().await {
            Err(error)
                if error.as_client_api_error().is_some_and(|error| matches!(error.status_code.as_u16(), 403 | 404)) =>
            {
                return room.leave().await;
            }
            joined => joined?,
        }
        self.behind.insert(room.room_id().to_owned());
        let (private, now) = (company(room).await? <= 2, Utc::now().timestamp_millis());
        let mut arrival = Arrival::default();
        if !private {
            self.move_cursor(room, now, "", &mut arrival);
        }
        arrival.messages.push((
            format!("matrix/joined/{}/{now}", room.room_id()),
            incoming(room, inviter.as_str(), private, Content::Joined),
        ));
        self.intake.store(arrival).await;
        Ok(())
    }

    fn cursor(&self, room: &Room) -> (i64, &str) {
        self.cursors.get(room.room_id().as_str()).map_or((self.since, ""), |(time, id)| (*time, id))
    }

    fn move_cursor(&mut self, room: &Room, time: i64, id: &str, arrival: &mut Arrival) {
        self.cursors.insert(room.room_id().to_string(), (time, id.to_owned()));
        arrival.notes.push((format!("{CURSOR}{}", room.room_id()), Some(format!("{time} {id}"))));
    }

    async fn backfill(&mut self, room: &Room) -> matrix_sdk::Result<()> {
        let ((time_read, id_read), mut events, mut from) = (self.cursor(room), Vec::new(), None);
        // Servers' clocks differ, so where there is an id to look for, the time only bounds the search.
        let oldest = (time_read - if id_read.is_empty() { 0 } else { 3_600_000 }).max(self.since);
        for page in 0..MOST_PAGES {
            let mut options = MessagesOptions::backward();
            (options.from, options.limit, options.filter.types) =
                (from, if page == 0 { 10u32 } else { 100 }.into(), Some(KINDS.map(str::to_owned).into()));
            let found = room.messages(options).await?;
            let before = events.len();
            events.extend(
                found
                    .chunk
                    .iter()
                    .map(json)
                    .take_while(|event| text(event, "event_id") != id_read && time(event) >= oldest),
            );
            from = found.end.filter(|_| events.len() - before == found.chunk.len());
            if from.is_none() {
                break;
            }
        }
        events.reverse();
        self.take(room, events).await
    }

    /// Stores a room's new events together with its cursor, and leaves it if nobody else is there.
    async fn take(&mut self, room: &Room, mut events: Vec<Value>) -> matrix_sdk::Result<()> {
        let (company, mut arrival) = (company(room).await?, Arrival::default());
        let oldest = match self.cursor(room) {
            (time, "") => time,
            _ => self.since,
        };
        events.retain(|event| KINDS.contains(&text(event, "type")) && time(event) >= oldest);
        for event in events.iter().filter(|event| text(event, "sender") != room.own_user_id().as_str()) {
            let id = text(event, "event_id");
            if text(event, "type") != "m.room.encrypted" {
                self.add(room, event, company <= 2, &mut arrival);
            } else if event["content"]["ciphertext"].is_string() && self.parked.len() < MOST_PARKED {
                self.parked.insert(id.to_owned(), (room.room_id().to_string(), Instant::now()));
                arrival.notes.push((format!("{PARKED}{id}"), Some(room.room_id().to_string())));
            }
        }
        if let Some(last) = events.last() {
            self.move_cursor(room, time(last), text(last, "event_id"), &mut arrival);
        }
        if company <= 1 {
            self.cursors.remove(room.room_id().as_str());
            arrival.notes.push((format!("{CURSOR}{}", room.room_id()), None));
        }
        self.intake.store(arrival).await;
        if company <= 1 { room.leave().await } else { Ok(()) }
    }

    fn add(&mut self, room: &Room, event: &Value, private: bool, arrival: &mut Arrival) {
        let (own, sender, id) = (room.own_user_id(), text(event, "sender"), text(event, "event_id"));
        let mut content = event["content"].clone();
        if text(event, "type") == "m.sticker" && content.is_object() {
            content["msgtype"] = "m.image".into();
        }
        let Some(said) = translate::said(&content, own.as_str(), &[own.localpart(), "Lotse"]) else { return };
        if !private {
            let member = format!("{} {sender}", room.room_id());
            self.talking.retain(|_, since| since.elapsed() < ATTENTION);
            let typed = if let Content::Text(typed) = &said.content { typed.as_str() } else { "" };
            let commands = typed
                .strip_prefix(['!', '/'])
                .and_then(|line| line.split_whitespace().next())
                .is_some_and(self.matrix.is_command);
            if !(said.mentions_us || commands || (typed.parse::<u8>().is_ok() && self.talking.contains_key(&member))) {
                return;
            }
            self.talking.insert(member, Instant::now());
        }
        // An edit finds its message only in its sender's own conversation, so nobody can edit another's answer.
        let mut message = incoming(room, sender, private, said.content);
        (message.id, message.chat.thread) = (said.replaces.unwrap_or_else(|| id.to_owned()), said.thread);
        message.sent_at = DateTime::from_timestamp_millis(time(event)).unwrap_or(message.sent_at);
        arrival.messages.push((format!("matrix/{id}"), message));
    }

    async fn retry_parked(&mut self) {
        let mut fetched = Vec::new();
        for (id, (room, since)) in &self.parked {
            let room = RoomId::parse(room).ok().and_then(|room| self.client.get_room(&room));
            let found = match room.zip(EventId::parse(id).ok()) {
                Some((room, id)) => room.event(&id, None).await.ok().map(|event| (room, json(&event))),
                None => None,
            };
            fetched.push((id.clone(), since.elapsed(), found));
        }
        fetched.sort_by_key(|(.., found)| found.as_ref().map(|(_, event)| time(event)));
        let mut arrival = Arrival::default();
        for (id, waited, found) in fetched {
            match found {
                Some((room, event)) if text(&event, "type") != "m.room.encrypted" => {
                    let private = company(&room).await.is_ok_and(|company| company <= 2);
                    self.add(&room, &event, private, &mut arrival);
                }
                Some((room, event)) if waited >= WAIT_FOR_KEYS => {
                    // In a group it was most likely not for the bot. One request covers all that came within the hour.
                    if company(&room).await.is_ok_and(|company| company <= 2) {
                        let key = format!("matrix/resend/{}/{}", room.room_id(), time(&event) / 3_600_000);
                        arrival
                            .messages
                            .push((key, incoming(&room, text(&event, "sender"), true, Content::Undecryptable)));
                    }
                }
                None if waited >= WAIT_FOR_KEYS * 30 => {}
                _ => continue,
            }
            self.parked.remove(&id);
            arrival.notes.push((format!("{PARKED}{id}"), None));
        }
        if !arrival.notes.is_empty() {
            self.intake.store(arrival).await;
        }
    }
}

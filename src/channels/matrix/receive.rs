//! The sync loop: each room's new events, and those whose keys have not come yet.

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

use super::{
    Matrix,
    door::{Door, Entry},
    rooms, translate,
};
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
/// Marks a room that was entered in place of an older one, whose address it keeps.
const UPGRADED: &str = "matrix/upgraded/";
const KINDS: [&str; 3] = ["m.room.message", "m.room.encrypted", "m.sticker"];
const WAIT_FOR_KEYS: Duration = Duration::from_secs(20);
const MOST_PARKED: usize = 200;
const MOST_PAGES: usize = 100;
/// For this long after addressing the bot in a group, a member can pick a choice by its number alone.
const ATTENTION: Duration = Duration::from_secs(300);

struct Reader<'a> {
    matrix: &'a Matrix,
    intake: Intake,
    since: i64,
    cursors: HashMap<String, (i64, String)>,
    /// Rooms in which events may lie between the cursor and the next sync.
    behind: HashSet<OwnedRoomId>,
    parked: HashMap<String, (String, Instant)>,
    talking: HashMap<String, Instant>,
    upgraded: HashSet<String>,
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

async fn is_private(room: &Room) -> bool {
    company(room).await.is_ok_and(|company| company <= 2)
}

fn is_expiry(error: &matrix_sdk::Error) -> bool {
    matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken(token)) if token.soft_logout)
}

async fn sync(client: &Client, seconds: u64) -> matrix_sdk::Result<SyncResponse> {
    client.sync_once(SyncSettings::default().timeout(Duration::from_secs(seconds))).await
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
        let mut client = self.account.connect().await?;
        intake.store(Arrival { notes: vec![(SINCE.into(), Some(since.to_string()))], ..Arrival::default() }).await;
        let mut reader = Reader {
            matrix: &self,
            intake,
            since,
            cursors: under(CURSOR).filter_map(cursor).collect(),
            behind: HashSet::new(),
            parked: under(PARKED).map(|(event, room)| (event, (room.clone(), Instant::now()))).collect(),
            talking: HashMap::new(),
            upgraded: under(UPGRADED).map(|(room, _)| room).collect(),
        };
        loop {
            let expired = reader.follow(client).await;
            self.set_client(None);
            expired?;
            tracing::info!("the Matrix token has expired; logging in again");
            // A homeserver that takes no token for long must not be asked without a pause.
            tokio::time::sleep(Duration::from_secs(1)).await;
            self.account.renew().await?;
            client = self.account.connect().await?;
        }
    }

    /// Gets ready to send, and reads nothing. No daemon may be using the keys.
    pub async fn open_for_sending(&self) -> Result<()> {
        let mut client = self.account.connect().await?;
        if sync(&client, 0).await.is_err_and(|error| is_expiry(&error)) {
            drop(client);
            self.account.renew().await?;
            client = self.account.connect().await?;
            let _ = sync(&client, 0).await;
        }
        self.set_client(Some(client));
        Ok(())
    }
}

impl Reader<'_> {
    /// Reads until the token expires.
    async fn follow(&mut self, client: Client) -> Result<()> {
        let (mut backoff, mut door) = (Backoff::default(), Door::new(client.clone(), &self.matrix.account.allow));
        loop {
            let (is_first, is_busy) =
                (self.matrix.client().is_none(), !self.parked.is_empty() || !self.behind.is_empty());
            let patience = match (is_first, is_busy) {
                (true, _) => 0,
                (_, true) => 2,
                _ => 25,
            };
            match sync(&client, patience).await {
                Ok(response) => {
                    backoff = Backoff::default();
                    if is_first {
                        self.begin(&client).await;
                    }
                    self.read(&client, &mut door, &response).await;
                }
                Err(error) if is_expiry(&error) => return Ok(()),
                Err(error) if matches!(error.client_api_error_kind(), Some(ErrorKind::UnknownToken(_))) => {
                    return Err(self.matrix.account.start_afresh("the homeserver has logged this device out"));
                }
                Err(_) => {
                    tracing::warn!("the Matrix homeserver cannot be reached; trying again");
                    // The SDK may have stored the sync before it failed.
                    self.fall_behind(&client);
                    backoff.pause().await;
                }
            }
        }
    }

    fn fall_behind(&mut self, client: &Client) {
        self.behind.extend(client.joined_rooms().iter().map(|room| room.room_id().to_owned()));
    }

    async fn begin(&mut self, client: &Client) {
        if let Err(error) = self.matrix.account.sign_device(client).await {
            tracing::warn!("this Matrix device is not cross-signed, so some clients will withhold their keys: {error}");
        }
        self.fall_behind(client);
        self.matrix.set_client(Some(client.clone()));
        tracing::info!("Matrix is ready as {}", self.matrix.account.user);
    }

    fn incoming(&self, room: &Room, sender: &str, private: bool, content: Content) -> Incoming {
        let before =
            |room: &Room| if self.upgraded.contains(room.room_id().as_str()) { rooms::predecessor(room) } else { None };
        let first = std::iter::successors(before(room), before).take(rooms::MOST_UPGRADES).last();
        let chat = Address::new(Channel::Matrix, first.as_ref().unwrap_or(room).room_id());
        let user = UserId::new(Channel::Matrix, sender);
        Incoming {
            user,
            chat,
            private,
            id: String::new(),
            sent_at: Utc::now(),
            language_hint: None,
            content,
            quotes: None,
        }
    }

    async fn read(&mut self, client: &Client, door: &mut Door, response: &SyncResponse) {
        for (id, entry) in door.attend().await {
            if let Some(room) = client.get_room(&id) {
                self.enter(&room, entry).await;
            }
        }
        self.retry_parked(client).await;
        for (id, update) in &response.rooms.joined {
            let Some(room) =
                client.get_room(id).filter(|_| !update.timeline.events.is_empty() || update.timeline.limited)
            else {
                continue;
            };
            let events = update.timeline.events.iter().map(json).collect();
            let has_gap = update.timeline.limited || self.behind.contains(id) || door.is_answering(id);
            if has_gap || self.take(&room, events).await.is_err() {
                self.behind.insert(id.clone());
            }
        }
        for room in std::mem::take(&mut self.behind).iter().filter_map(|id| client.get_room(id)) {
            let waits = door.is_answering(room.room_id()) || self.backfill(&room).await.is_err();
            if waits && room.state() == matrix_sdk::RoomState::Joined {
                self.behind.insert(room.room_id().to_owned());
            }
        }
    }

    async fn enter(&mut self, room: &Room, entry: Entry) {
        let (id, mut arrival) = (room.room_id(), Arrival::default());
        self.behind.insert(id.to_owned());
        match entry {
            Entry::Upgraded => {
                self.upgraded.insert(id.to_string());
                arrival.notes.push((format!("{UPGRADED}{id}"), Some(String::new())));
            }
            Entry::Invited(inviter) => {
                let (private, now) = (is_private(room).await, Utc::now().timestamp_millis());
                if !private {
                    self.move_cursor(room, now, "", &mut arrival);
                }
                let joined = self.incoming(room, inviter.as_str(), private, Content::Joined);
                arrival.messages.push((format!("matrix/joined/{id}/{now}"), joined));
            }
        }
        self.intake.store(arrival).await;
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
                self.add(room, event, company <= 2, &mut arrival).await;
            } else if event["content"]["ciphertext"].is_string() && self.parked.len() < MOST_PARKED {
                self.parked.insert(id.to_owned(), (room.room_id().to_string(), Instant::now()));
                arrival.notes.push((format!("{PARKED}{id}"), Some(room.room_id().to_string())));
            }
        }
        if let Some(last) = events.last() {
            self.move_cursor(room, time(last), text(last, "event_id"), &mut arrival);
        }
        // A room that has been replaced is the only sign of where its address leads.
        let is_deserted = company <= 1 && room.successor_room().is_none();
        if is_deserted {
            self.cursors.remove(room.room_id().as_str());
            arrival.notes.push((format!("{CURSOR}{}", room.room_id()), None));
        }
        self.intake.store(arrival).await;
        if is_deserted { rooms::leave(room).await } else { Ok(()) }
    }

    async fn add(&mut self, room: &Room, event: &Value, private: bool, arrival: &mut Arrival) {
        let (own, sender, id) = (room.own_user_id(), text(event, "sender"), text(event, "event_id"));
        let mut content = event["content"].clone();
        if text(event, "type") == "m.sticker" && content.is_object() {
            content["msgtype"] = "m.image".into();
        }
        let member = room.get_member_no_sync(own).await.ok().flatten();
        let shown = member.as_ref().and_then(|member| member.display_name());
        let names: Vec<&str> = shown.into_iter().chain([own.localpart(), "Lotse"]).collect();
        let Some(mut said) = translate::said(&content, own.as_str(), &names) else { return };
        // An edit does not say in which thread its message stands, or whom that has answered.
        if let Some(id) = said.replaces.as_ref().and_then(|id| EventId::parse(id).ok())
            && let Ok(original) = room.event(&id, None).await
            && let Some(original) = translate::said(&json(&original)["content"], own.as_str(), &names)
        {
            said.thread = original.thread;
            said.mentions_us |= original.mentions_us;
        }
        let quotes = own_beginning(room, said.quoted.as_deref()).await;
        said.mentions_us |= quotes.is_some() && said.thread.is_none();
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
        let mut message = self.incoming(room, sender, private, said.content);
        (message.id, message.chat.thread) = (said.replaces.unwrap_or_else(|| id.to_owned()), said.thread);
        message.quotes = quotes;
        message.sent_at = DateTime::from_timestamp_millis(time(event)).unwrap_or(message.sent_at);
        arrival.messages.push((format!("matrix/{id}"), message));
    }

    async fn retry_parked(&mut self, client: &Client) {
        let mut fetched = Vec::new();
        for (id, (room, since)) in &self.parked {
            let room = RoomId::parse(room).ok().and_then(|room| client.get_room(&room));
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
                    self.add(&room, &event, is_private(&room).await, &mut arrival).await;
                }
                Some((room, event)) if waited >= WAIT_FOR_KEYS => {
                    // In a group it was most likely not for the bot. One request covers all that came within the hour.
                    if is_private(&room).await {
                        let key = format!("matrix/resend/{}/{}", room.room_id(), time(&event) / 3_600_000);
                        arrival
                            .messages
                            .push((key, self.incoming(&room, text(&event, "sender"), true, Content::Undecryptable)));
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

/// How the event begins, if it is one of the bot's own.
async fn own_beginning(room: &Room, id: Option<&str>) -> Option<String> {
    let event = json(&room.event(&EventId::parse(id?).ok()?, None).await.ok()?);
    let is_own = text(&event, "sender") == room.own_user_id().as_str();
    is_own.then(|| crate::message::beginning(text(&event["content"], "body")))
}

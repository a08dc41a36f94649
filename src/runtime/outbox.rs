//! What waits to be sent. Each destination is a lane that sends one message at a time, so order holds.
//! Only what users relay to the team lets others pass, so that a talkative one buries no notice.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    path::Path,
    sync::Arc,
};

use tokio::task::AbortHandle;

use super::{
    background::Background,
    delivery::{self, Patience},
    handle::Command,
    records::OUTBOX,
    rows::{Lane, Parcel},
    sent::Sent,
};
use crate::{
    engine::World,
    message::{Address, Channel, Letter, LetterKind, Reply, Rich},
    store::{Result, Store},
};

/// In UTF-16 units: within Telegram's 4,096, and within Matrix's 64 KB for both bodies once encrypted.
const LONGEST_MESSAGE: usize = 4000;
/// Matrix limits how many events are sent, so a text goes in longer parts while both bodies keep within these bytes.
const LARGEST_EVENT: usize = 32_000;
/// Past this, the replies to someone who keeps writing and cannot be reached are dropped. Notices never are.
const LONGEST_LANE: usize = 1000;

fn parts(reply: Reply, channel: Option<Channel>) -> Vec<Reply> {
    match channel {
        Some(Channel::Telegram) => reply.into_parts(LONGEST_MESSAGE),
        Some(Channel::Matrix) => {
            let fits = |part: &Rich| part.plain().len() + part.html().len() <= LARGEST_EVENT;
            let mut longer = [4, 3, 2].into_iter().map(|factor| factor * LONGEST_MESSAGE);
            let limit = longer.find(|limit| reply.text.clone().split(*limit).iter().all(fits));
            reply.into_parts(limit.unwrap_or(LONGEST_MESSAGE))
        }
        _ => vec![reply],
    }
}

#[derive(Default)]
struct Letters {
    parcels: VecDeque<(u64, Arc<Parcel>)>,
    sending: Option<AbortHandle>,
    /// The admins know that its first message does not go out.
    raised: bool,
}

impl Letters {
    /// The place before the relayed messages that are not on their way yet.
    fn before_relayed(&self) -> usize {
        let last = self.parcels.iter().rposition(|(_, parcel)| parcel.letter.kind != LetterKind::Relayed);
        last.map_or(usize::from(self.sending.is_some()), |last| last + 1)
    }
}

pub(super) struct Outbox {
    pub sent: Sent,
    lanes: HashMap<Lane, Letters>,
    /// The lanes that may have something new to send after the next commit.
    stirred: HashSet<Lane>,
    last_number: u64,
}

impl Outbox {
    pub fn load(store: &mut Store, data_dir: &Path) -> Result<Self> {
        let (sent, keys) = Sent::open(data_dir)?;
        let mut outbox = Self { sent, lanes: HashMap::new(), stirred: HashSet::new(), last_number: 0 };
        for (number, parcel) in OUTBOX.first(store, usize::MAX)? {
            outbox.last_number = number;
            if keys.contains(&parcel.key) {
                OUTBOX.remove(store, number);
            } else {
                outbox.push(number, parcel);
            }
        }
        Ok(outbox)
    }

    fn push(&mut self, number: u64, parcel: Parcel) {
        self.stirred.insert(parcel.to.clone());
        let queued = self.lanes.entry(parcel.to.clone()).or_default();
        let place =
            if parcel.letter.kind == LetterKind::Relayed { queued.parcels.len() } else { queued.before_relayed() };
        queued.parcels.insert(place, (number, Arc::new(parcel)));
    }

    pub fn len(&self) -> usize {
        self.lanes.values().map(|lane| lane.parcels.len()).sum()
    }

    pub fn is_sending(&self) -> bool {
        self.lanes.values().any(|lane| lane.sending.is_some())
    }

    pub fn post(&mut self, store: &mut Store, to: Lane, Letter { reply, about, registration, tracked, kind }: Letter) {
        if !tracked && self.lanes.get(&to).is_some_and(|lane| lane.before_relayed() >= LONGEST_LANE) {
            return;
        }
        for mut reply in parts(reply, to.as_ref().map(|to| to.channel)) {
            reply.text.shrink_to_fit();
            let letter = Letter { reply, about: about.clone(), registration: registration.clone(), tracked, kind };
            let parcel = Parcel { to: to.clone(), letter, key: format!("{:016x}", fastrand::u64(..)) };
            self.last_number += 1;
            OUTBOX.put(store, self.last_number, &parcel);
            self.push(self.last_number, parcel);
        }
    }

    fn take_lane(&mut self, store: &mut Store, lane: &Lane) -> Vec<Letter> {
        let parcels = self.lanes.remove(lane).unwrap_or_default().parcels;
        for (number, _) in &parcels {
            OUTBOX.remove(store, *number);
        }
        parcels.iter().map(|(_, parcel)| parcel.letter.clone()).collect()
    }

    /// The terminal fetches its messages.
    pub fn collect(&mut self, store: &mut Store, chat: &Address) -> Vec<Reply> {
        self.take_lane(store, &Some(chat.clone())).into_iter().map(|letter| letter.reply).collect()
    }

    /// Notices that were held, or whose target is none any more, go to the targets of today.
    pub fn readdress_notices(&mut self, store: &mut Store, world: &World) {
        let lanes: Vec<Lane> = self.lanes.keys().cloned().collect();
        for lane in lanes {
            let strays = match &lane {
                None if world.policy.staff.notify.is_empty() => continue,
                Some(to) if world.is_notice_target(to) => continue,
                None => self.take_lane(store, &None),
                Some(_) => self.take_letters(store, &lane, |letter| {
                    matches!(letter.kind, LetterKind::Notice | LetterKind::Relayed)
                }),
            };
            let targets = world.policy.staff.notify.iter().cloned().map(Some);
            for target in targets.chain(world.policy.staff.notify.is_empty().then_some(None)) {
                for letter in &strays {
                    self.post(store, target.clone(), letter.clone());
                }
            }
        }
    }

    fn take_letters(&mut self, store: &mut Store, lane: &Lane, unwanted: impl Fn(&Letter) -> bool) -> Vec<Letter> {
        let (Some(queued), mut taken) = (self.lanes.get_mut(lane), Vec::new()) else { return Vec::new() };
        if queued.parcels.front().is_some_and(|(_, parcel)| unwanted(&parcel.letter)) {
            if let Some(task) = queued.sending.take() {
                task.abort();
            }
            self.stirred.insert(lane.clone());
        }
        queued.parcels.retain(|(number, parcel)| {
            let goes = unwanted(&parcel.letter);
            if goes {
                OUTBOX.remove(store, *number);
                taken.push(parcel.letter.clone());
            }
            !goes
        });
        taken
    }

    /// Returns the lanes that had any.
    pub fn withdraw(&mut self, store: &mut Store, unwanted: impl Fn(&Letter) -> bool) -> Vec<Lane> {
        let mut lanes: Vec<Lane> = self.lanes.keys().cloned().collect();
        lanes.retain(|lane| !self.take_letters(store, lane, &unwanted).is_empty());
        lanes
    }

    /// Starts the first message of each idle lane. What is for a channel that is off waits until it is on.
    pub fn dispatch(&mut self, background: &Background, patience: Patience) {
        for lane in std::mem::take(&mut self.stirred) {
            let Some(queued) = self.lanes.get_mut(&lane).filter(|queued| queued.sending.is_none()) else {
                continue;
            };
            let Some((number, parcel)) = queued.parcels.front().cloned() else {
                self.lanes.remove(&lane);
                continue;
            };
            let Some((courier, to)) =
                lane.as_ref().and_then(|to| Some((background.couriers.get(&to.channel)?.clone(), to.clone())))
            else {
                continue;
            };
            let handle = background.handle.clone();
            let task = background.tasks.spawn(async move {
                let result = delivery::deliver(&*courier, &to, &parcel, patience, || {
                    handle.tell(Command::Overdue(lane.clone(), number))
                })
                .await;
                handle.tell(Command::Delivered(lane, number, result));
            });
            queued.sending = Some(task.abort_handle());
        }
    }

    fn head(&mut self, lane: &Lane, number: u64) -> Option<&mut Letters> {
        self.lanes.get_mut(lane).filter(|queued| queued.parcels.front().is_some_and(|first| first.0 == number))
    }

    /// False if that message has been withdrawn meanwhile.
    pub fn remove_first(&mut self, store: &mut Store, lane: &Lane, number: u64) -> bool {
        let Some(queued) = self.head(lane, number) else { return false };
        (queued.sending, queued.raised) = (None, false);
        if let Some((_, parcel)) = queued.parcels.pop_front() {
            self.sent.note(store, number, &parcel.key);
        }
        self.stirred.insert(lane.clone());
        true
    }

    /// For a first message that does not go out: the letter behind it of which the admins should hear, once.
    pub fn raise(&mut self, to: &Address, number: u64) -> Option<&Letter> {
        let queued = self.head(&Some(to.clone()), number)?;
        tracing::warn!(channel = to.channel.name(), "a message could not be delivered");
        let (_, parcel) = queued.parcels.iter().find(|(_, parcel)| parcel.letter.tracked)?;
        (!std::mem::replace(&mut queued.raised, true)).then_some(&parcel.letter)
    }
}

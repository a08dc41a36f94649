//! What waits to be sent. Each destination is a lane that sends one message at a time, so order holds.
//! Only what users relay to the team lets others pass, so that a talkative one buries no notice.

use std::sync::atomic::Ordering::Relaxed;

use tokio::task::AbortHandle;

use super::{
    books, delivery,
    handle::Command,
    lanes::Letters,
    records::OUTBOX,
    rows::{Lane, Parcel},
    state::Hub,
};
use crate::{
    channels::Failure,
    language::say,
    message::{Address, Channel, Letter, LetterKind, Reply, Rich},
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

impl Hub {
    pub fn post(&mut self, to: Lane, Letter { reply, about, registration, tracked, kind }: Letter) {
        if !tracked && self.outbox.lanes.get(&to).is_some_and(|lane| lane.before_relayed() >= LONGEST_LANE) {
            return;
        }
        for reply in parts(reply, to.as_ref().map(|to| to.channel)) {
            let letter = Letter { reply, about: about.clone(), registration: registration.clone(), tracked, kind };
            let (number, parcel) =
                (self.next_number(), Parcel { to: to.clone(), letter, key: format!("{:016x}", fastrand::u64(..)) });
            OUTBOX.put(&mut self.store, number, &parcel);
            self.outbox.push(number, parcel);
        }
    }

    fn take_lane(&mut self, lane: &Lane) -> Vec<Letter> {
        let parcels = self.outbox.lanes.remove(lane).unwrap_or_default().parcels;
        parcels.iter().for_each(|(number, _)| OUTBOX.remove(&mut self.store, *number));
        parcels.iter().map(|(_, parcel)| parcel.letter.clone()).collect()
    }

    /// The terminal fetches its messages.
    pub fn collect(&mut self, chat: &Address) -> Vec<Reply> {
        self.take_lane(&Some(chat.clone())).into_iter().map(|letter| letter.reply).collect()
    }

    /// Notices that were held, or whose target is none any more, go to the targets of today.
    pub fn readdress_notices(&mut self) {
        let world = self.world.clone();
        let lanes: Vec<Lane> = self.outbox.lanes.keys().cloned().collect();
        for lane in lanes {
            let strays = match &lane {
                None if world.policy.staff.notify.is_empty() => continue,
                Some(to) if world.is_notice_target(to) => continue,
                None => self.take_lane(&None),
                Some(_) => {
                    self.take_letters(&lane, |letter| matches!(letter.kind, LetterKind::Notice | LetterKind::Relayed))
                }
            };
            let targets = world.policy.staff.notify.iter().cloned().map(Some);
            for target in targets.chain(world.policy.staff.notify.is_empty().then_some(None)) {
                for letter in &strays {
                    self.post(target.clone(), letter.clone());
                }
            }
        }
    }

    fn take_letters(&mut self, lane: &Lane, unwanted: impl Fn(&Letter) -> bool) -> Vec<Letter> {
        let (Some(queued), mut taken) = (self.outbox.lanes.get_mut(lane), Vec::new()) else { return Vec::new() };
        if queued.parcels.front().is_some_and(|(_, parcel)| unwanted(&parcel.letter)) {
            queued.sending.take().iter().for_each(AbortHandle::abort);
            self.outbox.stirred.insert(lane.clone());
        }
        queued.parcels.retain(|(number, parcel)| {
            let goes = unwanted(&parcel.letter);
            if goes {
                OUTBOX.remove(&mut self.store, *number);
                taken.push(parcel.letter.clone());
            }
            !goes
        });
        taken
    }

    /// Returns the lanes that had any.
    pub fn withdraw_letters(&mut self, unwanted: impl Fn(&Letter) -> bool) -> Vec<Lane> {
        let mut lanes: Vec<Lane> = self.outbox.lanes.keys().cloned().collect();
        lanes.retain(|lane| !self.take_letters(lane, &unwanted).is_empty());
        lanes
    }

    /// Starts the first message of each idle lane. What is for a channel that is off waits until it is on.
    pub fn dispatch(&mut self) {
        for lane in std::mem::take(&mut self.outbox.stirred) {
            let Some(queued) = self.outbox.lanes.get_mut(&lane).filter(|queued| queued.sending.is_none()) else {
                continue;
            };
            let Some((number, parcel)) = queued.parcels.front().cloned() else {
                self.outbox.lanes.remove(&lane);
                continue;
            };
            let Some((courier, to)) =
                lane.as_ref().and_then(|to| Some((self.couriers.get(&to.channel)?.clone(), to.clone())))
            else {
                continue;
            };
            let (handle, patience) = (self.handle.clone(), self.patience);
            let task = self.tasks.spawn(async move {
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
        self.outbox.lanes.get_mut(lane).filter(|queued| queued.parcels.front().is_some_and(|first| first.0 == number))
    }

    pub fn delivered(&mut self, lane: &Lane, number: u64, result: Result<(), Failure>) {
        if result.is_err() {
            self.overdue(lane, number);
        }
        let Some(queued) = self.head(lane, number) else { return };
        queued.parcels.pop_front();
        (queued.sending, queued.raised) = (None, false);
        OUTBOX.remove(&mut self.store, number);
        self.outbox.stirred.insert(lane.clone());
        (if result.is_ok() { &self.handle.metrics.sent } else { &self.handle.metrics.given_up }).fetch_add(1, Relaxed);
    }

    /// Notes a message that does not go out for `/stats`, and tells the other admins.
    pub fn overdue(&mut self, lane: &Lane, number: u64) {
        let (Some(queued), Some(to)) = (self.head(lane, number), lane) else { return };
        let tracked = queued.parcels.iter().find(|(_, parcel)| parcel.letter.tracked).map(|(_, parcel)| parcel.clone());
        tracing::warn!(channel = to.channel.name(), "a message could not be delivered");
        let Some(parcel) = tracked.filter(|_| !std::mem::replace(&mut queued.raised, true)) else { return };
        let (about, world) = (parcel.letter.registration.clone(), self.world.clone());
        // A parent's own address stays out of what outlives their data.
        let is_admins = world.is_notice_target(to);
        let name = if is_admins { to.to_string() } else { to.channel.name().replace("mailto", "mail") };
        let text = say!(
            world.wording.of(world.policy.staff.language),
            "undelivered",
            to = name,
            family = !is_admins,
            about = about.as_deref().unwrap_or("none")
        );
        self.office.desk.note_undelivered(name, about, self.clock.now());
        books::save_desk(&mut self.store, &self.office.desk);
        for other in world.policy.staff.notify.iter().filter(|other| *other != to) {
            self.post(Some(other.clone()), Letter::personal(Reply::ringing(text.clone()), None));
        }
    }
}

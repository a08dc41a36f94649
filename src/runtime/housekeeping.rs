//! The hourly round: expiry, the reminder of open tickets, backups, and making erasure real.

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};

use super::{
    erasure::Eraser,
    holdings::Holdings,
    records::{DESK, DOUBTED, INBOX, JOBS, LAST_RUN, OUTBOX, SEEN, USAGE},
};
use crate::{
    engine::{Usage, World, expired_registrations},
    office,
    playgroup::{Standing, Ticket},
    store::{Result, Shelf, Store},
};

const HOUR: Duration = Duration::from_secs(3600);
/// No platform delivers a message again after this long.
const SEEN_SECONDS: i64 = 8 * 86_400;

pub(super) struct Housekeeping {
    shelf: Shelf,
    rounds: u64,
    last_round: Option<Instant>,
}

impl Housekeeping {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, rounds: 0, last_round: None }
    }

    pub fn is_due(&self) -> bool {
        self.last_round.is_none_or(|last| last.elapsed() >= HOUR)
    }

    /// It takes the holdings whole, since a rewrite closes the store and opens the new one. While the clock is not
    /// steady, nothing is deleted by it.
    pub fn round(
        &mut self,
        mut held: Holdings,
        world: &World,
        now: DateTime<Utc>,
        is_steady: bool,
    ) -> Result<Holdings> {
        (self.rounds, self.last_round) = (self.rounds + 1, Some(Instant::now()));
        if is_steady {
            expire(&mut held, world, now)?;
            remind_of_tickets(&mut held, world, now);
            held.store.put(LAST_RUN, &Utc::now());
            held.store.remove(DOUBTED);
        } else {
            doubt_clock(&mut held.store)?;
        }
        // Once a day in any case: drafts and queues that have simply been replaced hold people's words too.
        let is_daily = self.rounds.is_multiple_of(24);
        if is_daily && is_steady {
            forget_old_message_ids(&mut held.store)?;
        }
        if let Err(error) = self.shelf.scrub(&mut held.store, &[INBOX.prefix, JOBS.prefix, OUTBOX.prefix]) {
            tracing::error!("what was erased is still in the backups: {error}");
        }
        if is_daily || held.store.has_erased()? {
            held.store = held.store.rewritten()?;
        }
        if is_steady {
            self.back_up(&mut held.store, world, now);
        }
        held.jobs.sweep_cache();
        Ok(held)
    }

    /// A backup that fails stops nobody from registering; `lotse check` reports it.
    pub fn back_up(&self, store: &mut Store, world: &World, now: DateTime<Utc>) {
        if let Err(error) = self.shelf.stock(store, now.with_timezone(&world.policy.timezone).date_naive()) {
            tracing::error!("today's backup was not made: {error}");
        }
    }
}

fn remind_of_tickets(held: &mut Holdings, world: &World, now: DateTime<Utc>) {
    let outcome = office::daily_reminder(world.bureau(&held.books.office, world.policy.staff.language, now));
    for change in outcome.changes {
        held.save(change);
    }
    for (to, letter) in outcome.letters {
        held.outbox.post(&mut held.store, to, letter);
    }
}

fn doubt_clock(store: &mut Store) -> Result<()> {
    let now = Utc::now();
    tracing::warn!("the clock has jumped ahead to {}, so reminders and expiry wait for a day", now.date_naive());
    if store.get::<DateTime<Utc>>(DOUBTED)?.is_none_or(|since| (now - since).num_days() != 0) {
        store.put(DOUBTED, &now);
    }
    Ok(())
}

fn forget_old_message_ids(store: &mut Store) -> Result<()> {
    let old = Utc::now().timestamp() - SEEN_SECONDS;
    for (key, seen) in store.all::<i64>(SEEN)? {
        if seen < old {
            store.remove(format!("{SEEN}{key}"));
        }
    }
    Ok(())
}

fn expire(held: &mut Holdings, world: &World, now: DateTime<Utc>) -> Result<()> {
    for id in expired_registrations(world, &held.books.office, now) {
        Eraser { held, world }.erase_registration(&id)?;
    }
    let (Holdings { store, books, .. }, retention) = (held, world.policy.retention);
    let oldest = now - chrono::Duration::days(retention.conversation_days.into());
    // One that is open stays for as long as a registration would.
    let oldest_open = oldest - chrono::Duration::days(retention.registration_days.into());
    let is_over =
        |ticket: &&Ticket| ticket.updated < if ticket.standing == Standing::Open { oldest_open } else { oldest };
    books.erase_tickets(store, books.office.inbox.all().filter(is_over).map(|ticket| ticket.number).collect());
    if books.office.desk.expire(oldest) {
        books.save_desk(store);
        store.note_erasure(DESK);
    }
    for (user, usage) in store.all::<Usage>(USAGE)? {
        if usage.is_spent(now) {
            store.remove(format!("{USAGE}{user}"));
        }
    }
    Ok(())
}

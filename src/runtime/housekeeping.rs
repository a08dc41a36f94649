//! What the hub does by the clock: timers, reloading edited files, expiry, backups, and making erasure real.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::{DateTime, Utc};

use super::{
    books,
    records::{DESK, DOUBTED, LAST_RUN, SEEN, TIMERS, USAGE},
    state::Hub,
};
use crate::{
    engine::{Input, Policy, Usage, expired_registrations},
    language::{digest, say},
    message::{Letter, LetterKind, Reply},
    office,
    playgroup::{Standing, Ticket},
    settings::{fingerprint, load_world},
    store::Result,
};

const TIMERS_AT_ONCE: usize = 64;
const LOOK_EVERY: Duration = Duration::from_millis(500);
const HOUR: Duration = Duration::from_secs(3600);
/// No platform delivers a message again after this long.
const SEEN_SECONDS: i64 = 8 * 86_400;

/// The second, then bits of the conversation's name that keep two timers of that second apart.
fn timer_number(conversation: &str, time: DateTime<Utc>) -> u64 {
    ((time.timestamp().cast_unsigned() + u64::from(time.timestamp_subsec_nanos() > 0)) << 30)
        | (digest(conversation) % (1 << 30))
}

impl Hub {
    pub fn set_timer(&mut self, conversation: &str, replaces: Option<DateTime<Utc>>, time: DateTime<Utc>) {
        replaces.into_iter().for_each(|old| TIMERS.remove(&mut self.store, timer_number(conversation, old)));
        TIMERS.put(&mut self.store, timer_number(conversation, time), &conversation.to_owned());
        self.chores.next_timer = self.chores.next_timer.min(time.timestamp());
    }

    fn ring_timers(&mut self) -> Result<()> {
        let now = self.clock.now().timestamp();
        if self.chores.next_timer > now {
            return Ok(());
        }
        let timers = TIMERS.first(&mut self.store, TIMERS_AT_ONCE)?;
        let second = |number: u64| (number >> 30).cast_signed();
        self.chores.next_timer = timers.first().map_or(i64::MAX, |(number, _)| second(*number));
        for (number, conversation) in timers.into_iter().take_while(|(number, _)| second(*number) <= now) {
            TIMERS.remove(&mut self.store, number);
            self.enter(conversation, Input::Wake)?;
        }
        Ok(())
    }

    /// It takes the hub whole, since a rewrite closes the store and opens the new one.
    pub fn keep_house(mut self) -> Result<Self> {
        let steady = self.clock.is_steady(Utc::now(), Instant::now());
        if steady {
            self.ring_timers()?;
        }
        let (round, last) = self.chores.rounds;
        if last.is_some_and(|last| last.elapsed() < HOUR) {
            return Ok(self);
        }
        self.chores.rounds = (round + 1, Some(Instant::now()));
        if steady {
            self.expire()?;
            self.remind_of_tickets();
            self.store.put(LAST_RUN, &Utc::now());
            self.store.remove(DOUBTED);
        } else {
            self.doubt_clock()?;
        }
        // Once a day in any case: drafts and queues that have simply been replaced hold people's words too.
        let daily = round % 24 == 23;
        if daily && steady {
            let old = Utc::now().timestamp() - SEEN_SECONDS;
            for (key, _) in self.store.all::<i64>(SEEN)?.into_iter().filter(|(_, seen)| *seen < old) {
                self.store.remove(format!("{SEEN}{key}"));
            }
        }
        self.scrub_backups();
        if daily || self.store.has_erased()? {
            self.store = self.store.rewritten()?;
        }
        if steady {
            self.back_up();
        }
        let services = self.services.clone();
        self.tasks.spawn_blocking(move || services.sweep_cache());
        Ok(self)
    }

    /// A backup that fails stops nobody from registering; `lotse check` reports it.
    pub fn back_up(&mut self) {
        let today = self.clock.now().with_timezone(&self.world.policy.timezone).date_naive();
        if let Err(error) = self.shelf.stock(&mut self.store, today) {
            tracing::error!("today's backup was not made: {error}");
        }
    }

    fn remind_of_tickets(&mut self) {
        let outcome =
            office::daily_reminder(self.world.bureau(&self.office, self.world.policy.staff.language, self.clock.now()));
        for change in outcome.changes {
            self.save(change);
        }
        for (to, letter) in outcome.letters {
            self.post(to, letter);
        }
    }

    fn doubt_clock(&mut self) -> Result<()> {
        let now = Utc::now();
        tracing::warn!("the clock has jumped ahead to {}, so reminders and expiry wait for a day", now.date_naive());
        if self.store.get::<DateTime<Utc>>(DOUBTED)?.is_none_or(|since| (now - since).num_days() != 0) {
            self.store.put(DOUBTED, &now);
        }
        Ok(())
    }

    fn expire(&mut self) -> Result<()> {
        let now = self.clock.now();
        expired_registrations(&self.world, &self.office, now).iter().try_for_each(|id| self.erase_registration(id))?;
        let oldest = now - chrono::Duration::days(self.world.policy.retention.conversation_days.into());
        // One that is open stays for as long as a registration would.
        let oldest_open = oldest - chrono::Duration::days(self.world.policy.retention.registration_days.into());
        let is_over =
            |ticket: &&Ticket| ticket.updated < if ticket.standing == Standing::Open { oldest_open } else { oldest };
        self.erase_tickets(self.office.inbox.all().filter(is_over).map(|ticket| ticket.number).collect());
        if self.office.desk.expire(oldest) {
            books::save_desk(&mut self.store, &self.office.desk);
            self.store.note_erasure(DESK);
        }
        for (user, usage) in self.store.all::<Usage>(USAGE)? {
            if usage.is_spent(now) {
                self.store.remove(format!("{USAGE}{user}"));
            }
        }
        Ok(())
    }

    pub fn reload_if_changed(&mut self) {
        let chores = &mut self.chores;
        if chores.looked.elapsed() < LOOK_EVERY {
            return;
        }
        chores.looked = Instant::now();
        let files = fingerprint(&chores.source, chores.config_dir.as_deref());
        if std::mem::replace(&mut chores.files, files) == chores.files {
            return;
        }
        match chores.source.load().and_then(|settings| load_world(&settings)) {
            Ok(mut loaded) => {
                // Connections are made at the start, so what parents are told about them must not change.
                let Policy { model_host, voice_host, staff, .. } = self.world.policy.clone();
                loaded.world.policy = Policy { model_host, voice_host, ..loaded.world.policy };
                loaded.world.policy.staff.has_mail = staff.has_mail;
                (self.world, self.prompts) = (Arc::new(loaded.world), Arc::new(loaded.prompts));
                self.readdress_notices();
                loaded.doubts.iter().for_each(|doubt| tracing::warn!("{doubt}"));
                tracing::info!("the edited files are in use");
            }
            Err(error) => {
                tracing::error!("the last good version stays in use: {error:#}");
                let words = self.world.wording.of(self.world.policy.staff.language);
                let reply = Reply::ringing(say!(words, "reload-failed", error = format!("{error:#}")));
                self.post(None, Letter { kind: LetterKind::Notice, ..Letter::personal(reply, None) });
                self.readdress_notices();
            }
        }
    }
}

//! What happens by itself: reminders, the end of a hand-over, and expiry.

use chrono::{DateTime, Duration, Timelike, Utc};

use super::{Effect, World, turn::Turn};
use crate::{
    form::{Choice, FlowName},
    language::say,
    playgroup::{Change, Enrolment, Office},
};

const REMINDER_DAYS: [i64; 2] = [3, 10];
const DAYTIME: std::ops::Range<u32> = 9..19;

/// The registrations whose time is up.
pub fn expired_registrations(world: &World, office: &Office, now: DateTime<Utc>) -> Vec<String> {
    let kept = Duration::days(world.policy.retention.registration_days.into());
    let is_over = |own: &&Enrolment| now.date_naive() - world.playgroup.year(own.school_year).until > kept;
    office.register.all().filter(is_over).map(|own| own.id.clone()).collect()
}

impl Turn<'_> {
    /// The first daytime hour from `time` on.
    fn in_daytime(&self, time: DateTime<Utc>) -> DateTime<Utc> {
        let hours = (0..24).map(|hours| time + Duration::hours(hours));
        hours
            .into_iter()
            .find(|time| DAYTIME.contains(&time.with_timezone(&self.world.policy.timezone).hour()))
            .unwrap_or(time)
    }

    fn reminder_due(&self) -> Option<DateTime<Utc>> {
        let state = &self.session.state;
        let (touched, sent) = state
            .draft_touched
            .filter(|_| state.drafts.registration.as_ref().is_some_and(|draft| draft.is_new_and_begun()))?;
        Some(self.in_daytime((touched + Duration::days(*REMINDER_DAYS.get(usize::from(sent))?)).max(self.now.to_utc())))
    }

    fn draft_expires(&self) -> Option<DateTime<Utc>> {
        self.session
            .state
            .draft_touched
            .map(|(touched, _)| touched + Duration::days(self.world.policy.retention.draft_days.into()))
    }

    fn conversation_expires(&self) -> DateTime<Utc> {
        self.session.last_seen + Duration::days(self.world.policy.retention.conversation_days.into())
    }

    pub(super) fn next_wake(&self) -> Option<DateTime<Utc>> {
        let changed = self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Change(Change::Ticket(ticket)) if ticket.user == self.session.user => Some(ticket),
            _ => None,
        });
        let handover =
            changed.or_else(|| self.office.inbox.handover_of(&self.session.user)).and_then(|ticket| ticket.handover);
        let position = self.session.state.drafts.position.as_ref().map(|position| position.expires());
        let times = [self.reminder_due(), self.draft_expires(), handover, position, Some(self.conversation_expires())];
        times.into_iter().flatten().min().filter(|_| !self.expired)
    }

    pub(super) fn wake(&mut self) {
        let (now, words) = (self.now.to_utc(), self.words());
        if self.office.inbox.handover_of(&self.session.user).is_some_and(|ticket| ticket.handover <= Some(now)) {
            self.end_handover(true);
        }
        if self.conversation_expires() <= now {
            self.expired = true;
        } else if self.draft_expires().is_some_and(|time| time <= now) {
            self.session.state.discard(FlowName::Registration);
        } else if self.reminder_due().is_some_and(|time| time <= now) {
            let Some((touched, sent)) = &mut self.session.state.draft_touched else { return };
            // After a long downtime one reminder is enough.
            *sent = REMINDER_DAYS.iter().filter(|days| *touched + Duration::days(**days) <= now).count() as u8;
            let until = self
                .draft_expires()
                .map(|time| words.date(time.with_timezone(&self.now.timezone()).date_naive()))
                .unwrap_or_default();
            self.offer(
                say!(words, "reminder", until = until),
                vec![Choice::command(words.plain("choice-resume"), FlowName::Registration.verb())],
            );
        }
    }
}

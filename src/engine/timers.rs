//! When reminders and expiry are due.

use chrono::{DateTime, Duration, Timelike, Utc};

use super::{Policy, Session, World};
use crate::playgroup::{Enrolment, Office};

const REMINDER_DAYS: [i64; 2] = [3, 10];
const DAYTIME: std::ops::Range<u32> = 9..19;

/// The registrations whose time is up.
pub fn expired_registrations(world: &World, office: &Office, now: DateTime<Utc>) -> Vec<String> {
    let kept = Duration::days(world.policy.retention.registration_days.into());
    let is_over = |own: &&Enrolment| now.date_naive() - world.playgroup.year(own.school_year).until > kept;
    office.register.all().filter(is_over).map(|own| own.id.clone()).collect()
}

/// When each thing is due in one conversation.
pub(super) struct Deadlines {
    pub reminder: Option<DateTime<Utc>>,
    pub draft: Option<DateTime<Utc>>,
    position: Option<DateTime<Utc>>,
    pub conversation: DateTime<Utc>,
}

impl Deadlines {
    pub fn of(session: &Session, policy: &Policy, now: DateTime<Utc>) -> Self {
        let (state, retention) = (&session.state, policy.retention);
        let in_daytime = |time: DateTime<Utc>| {
            let mut hours = (0..24).map(|hours| time + Duration::hours(hours));
            hours.find(|time| DAYTIME.contains(&time.with_timezone(&policy.timezone).hour())).unwrap_or(time)
        };
        let is_begun = state.drafts.registration.as_ref().is_some_and(|draft| draft.is_new_and_begun());
        let reminder = match state.draft_touched {
            Some((touched, sent)) if is_begun => {
                REMINDER_DAYS.get(usize::from(sent)).map(|days| touched + Duration::days(*days))
            }
            _ => None,
        };
        Self {
            reminder: reminder.map(|time| in_daytime(time.max(now))),
            draft: state.draft_touched.map(|(touched, _)| touched + Duration::days(retention.draft_days.into())),
            position: state.drafts.position.as_ref().map(|position| position.expires()),
            conversation: session.last_seen + Duration::days(retention.conversation_days.into()),
        }
    }

    pub fn first(&self, handover: Option<DateTime<Utc>>) -> DateTime<Utc> {
        [self.reminder, self.draft, self.position, handover].into_iter().flatten().fold(self.conversation, Ord::min)
    }
}

/// After a long downtime one reminder is enough, so all that are due count as sent.
pub(super) fn reminders_due(touched: DateTime<Utc>, now: DateTime<Utc>) -> u8 {
    REMINDER_DAYS.iter().filter(|days| touched + Duration::days(**days) <= now).count() as u8
}

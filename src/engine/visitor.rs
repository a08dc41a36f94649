//! Who is writing: their rights, their limits and their children. Nothing here changes a turn.

use super::turn::{DAY, Turn};
use crate::{
    office::{Caller, Quota, Right, Role, news},
    playgroup::Enrolment,
    understand::{Intent, Message, News},
};

const WRONG_CODES_A_DAY: u32 = 5;

pub(super) fn knows_playgroup(turn: &Turn<'_>) -> bool {
    turn.flows.iter().any(|name| name.is_personal())
}

/// Those that are not withdrawn, declined or left. A past school year's count only while there is no other.
pub(super) fn own_enrolments<'a>(turn: &Turn<'a>) -> Vec<&'a Enrolment> {
    let (mut own, today) = (turn.office.register.of_user(&turn.session.user), turn.now.date_naive());
    own.retain(|own| own.is_current(today));
    let is_ahead = |own: &&Enrolment| own.last_day(&turn.world.playgroup) >= today;
    if own.iter().any(is_ahead) {
        own.retain(is_ahead);
    }
    own
}

pub(super) fn own_enrolment<'a>(turn: &Turn<'a>, id: &str) -> Option<&'a Enrolment> {
    let own = turn.office.register.find(id)?;
    (turn.office.register.family_of(own).has(&turn.session.user) && own.status.is_open()).then_some(own)
}

/// What a message could want of the playgroup, besides a new registration.
pub(super) fn family_goals(turn: &Turn<'_>, message: &Message<'_>) -> Vec<Intent> {
    match turn.session.state.active {
        _ if !knows_playgroup(turn) => Vec::new(),
        None if own_enrolments(turn).is_empty() && !message.is_about_playgroup() => {
            Vec::from_iter(message.has_more_clauses().then_some(Intent::Details))
        }
        None => vec![Intent::Change, Intent::Withdraw, Intent::Details, Intent::Health],
        Some(name) if !name.is_personal() && message.is_about_playgroup() => vec![Intent::Change, Intent::Withdraw],
        Some(_) => Vec::new(),
    }
}

pub(super) fn role<'a>(turn: &Turn<'a>) -> Role<'a> {
    let session = &turn.session;
    turn.world.policy.staff.role(&turn.world.playgroup, &session.user, &session.chat, session.private)
}

pub(super) fn is_admin(turn: &Turn<'_>) -> bool {
    role(turn).has(Right::Admin)
}

pub(super) fn caller<'a>(turn: &Turn<'a>) -> Caller<'a> {
    let (limits, mut usage) = (turn.world.policy.limits, turn.session.usage.clone());
    let quotas = [
        (Quota::Notices, limits.notices_a_day),
        (Quota::TeamMessages, limits.team_messages_a_day),
        (Quota::WrongCodes, WRONG_CODES_A_DAY),
    ];
    let is_spent =
        |(quota, most): &(Quota, u32)| usage.counter(*quota).get(turn.now.to_utc(), DAY) >= *most && !is_admin(turn);
    Caller {
        user: turn.session.user.clone(),
        chat: turn.session.chat.clone(),
        is_private: turn.session.private,
        sees_playgroup: knows_playgroup(turn),
        spent: quotas.into_iter().filter(is_spent).collect(),
        doors: &turn.help.doors,
        chance: turn.help.chance,
    }
}

pub(super) fn names_own_child(turn: &Turn<'_>, message: &Message<'_>) -> bool {
    own_enrolments(turn).iter().any(|own| message.calls(own.child.given_name()))
}

pub(super) fn is_family(turn: &Turn<'_>) -> bool {
    turn.session.private && knows_playgroup(turn) && !own_enrolments(turn).is_empty()
}

/// What it is about, if it comes from a registered family with nothing under way.
pub(super) fn news_in(turn: &Turn<'_>, message: &Message<'_>) -> Option<News> {
    (is_family(turn) && turn.session.state.active.is_none()).then(|| news::read(message))
}

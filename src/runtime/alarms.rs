//! What the admins hear of the daemon's own troubles.

use chrono::{DateTime, Utc};

use super::holdings::Holdings;
use crate::{
    engine::World,
    language::say,
    message::{Address, Letter, LetterKind, Reply},
};

/// Notes a message that does not go out for `/stats`, and tells the other admins.
pub(super) fn undelivered(held: &mut Holdings, world: &World, to: &Address, number: u64, now: DateTime<Utc>) {
    let Some(about) = held.outbox.raise(to, number).map(|letter| letter.registration.clone()) else { return };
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
    held.books.office.desk.note_undelivered(name, about, now);
    held.books.save_desk(&mut held.store);
    for other in world.policy.staff.notify.iter().filter(|other| *other != to) {
        held.outbox.post(&mut held.store, Some(other.clone()), Letter::personal(Reply::ringing(text.clone()), None));
    }
}

pub(super) fn reload_failed(held: &mut Holdings, world: &World, error: &anyhow::Error) {
    tracing::error!("the last good version stays in use: {error:#}");
    let words = world.wording.of(world.policy.staff.language);
    let reply = Reply::ringing(say!(words, "reload-failed", error = format!("{error:#}")));
    held.outbox.post(&mut held.store, None, Letter { kind: LetterKind::Notice, ..Letter::personal(reply, None) });
}

//! One-time codes, by which a chat joins a family. Nothing else joins one.

use chrono::Duration;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{
    Bureau, Caller, Given, Outcome, Quota, Sequel, broadcast,
    post::{Notice, Route, ToFamily},
};
use crate::{
    form::Choice,
    language::say,
    message::{Channel, Rich},
    playgroup::{Enrolment, Family, Invitation, Member},
    understand::Verb,
};

const VALID: Duration = Duration::days(30);
const MOST_OPEN: usize = 6;
const MOST_MEMBERS: usize = 6;
/// Without 0, O, 1 and I. Twelve of them are 60 bits.
const SIGNS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

fn digest(code: &str) -> String {
    let code = code.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_uppercase();
    Sha256::digest(code).iter().map(|byte| format!("{byte:02x}")).join("")
}

/// The family with one more invitation, and the words for the parent.
fn issue(b: Bureau<'_>, caller: &Caller<'_>, own: &Enrolment) -> (Family, Rich) {
    let (b, mut family) = (b.speaking(own.language), b.office.register.family_of(own).clone());
    let bytes = Sha256::new().chain_update(caller.chance).chain_update(&family.id.0).finalize();
    let code: String = bytes.iter().take(12).map(|byte| char::from(SIGNS[usize::from(byte % 32)])).collect();
    let expires = b.now + VALID;
    family.invitations.retain(|old| old.expires > b.now);
    family.invitations.drain(..family.invitations.len().saturating_sub(MOST_OPEN - 1));
    family.invitations.push(Invitation { digest: digest(&code), expires: expires.to_utc() });
    let mut text =
        say!(b.words, "invitation", playgroup = b.playgroup.name, until = b.words.date(expires.date_naive()));
    for door in caller.doors {
        let link = if door.channel == Channel::Telegram {
            format!("{}?start=join_{code}", door.link)
        } else {
            door.link.clone()
        };
        text.line(Rich::link(&link, &link));
    }
    let channels =
        caller.doors.iter().map(|door| door.channel).chain(caller.doors.is_empty().then_some(caller.user.channel));
    for slash in channels.map(Channel::slash).unique() {
        text.line(Rich::code(format!("{slash}join {code}")));
    }
    (family, text)
}

pub(super) fn invite(b: Bureau<'_>, caller: &Caller<'_>, own: &Enrolment) -> Outcome {
    let (family, letter) = issue(b, caller, own);
    let text = Rich::join([say!(b.words, "admin-invitation", who = own.label()), letter], "\n\n");
    Outcome { changes: vec![family.into()], ..text.into() }
}

/// One enrolment of each family that is not in the chat.
fn outside(b: Bureau<'_>) -> Vec<&Enrolment> {
    let is_outside =
        |own: &&Enrolment| own.is_current(b.today()) && b.office.register.family_of(own).members.is_empty();
    b.office
        .register
        .all()
        .filter(|own| own.school_year >= b.roll().school_year())
        .filter(is_outside)
        .unique_by(|own| &own.family)
        .collect()
}

pub(super) fn overview(b: Bureau<'_>, caller: &Caller<'_>) -> Outcome {
    let families = outside(b);
    let each = families.iter().take(8).map(|own| Choice::command(own.label(), Verb::Invite.with(&own.id)));
    let all = (!families.is_empty()).then(|| b.choice("choice-invite-all", Verb::Invite.with("all")));
    let text = say!(b.words, "usage-invite", count = families.len(), slash = caller.slash());
    Outcome::menu(text, all.into_iter().chain(each))
}

pub(super) fn mail_all(b: Bureau<'_>, caller: &Caller<'_>, given: Given) -> Outcome {
    let families = outside(b);
    if !b.staff.has_mail || families.is_empty() {
        let mut out = overview(b, caller);
        out.choices.retain(|choice| choice.action != b.choice("choice-invite-all", Verb::Invite.with("all")).action);
        out.text.paragraph(if families.is_empty() { Rich::default() } else { say!(b.words, "admin-no-mail") });
        return out;
    }
    let has_mailbox = |own: &&Enrolment| b.office.register.family_of(own).contacts.mailboxes().next().is_some();
    let (reached, missed): (Vec<&Enrolment>, Vec<&Enrolment>) = families.iter().copied().partition(has_mailbox);
    if given != Given::Confirmed {
        let text = say!(b.words, "admin-confirm-invite", count = reached.len(), missed = missed.len());
        return b.confirm(text, "choice-send", Verb::Invite.with("all"));
    }
    let mut out = Outcome::from(broadcast::sent(b, families.len(), &missed));
    for own in reached {
        let (family, text) = issue(b, caller, own);
        ToFamily { text, route: Route::Mail, ..ToFamily::default() }.send(b, own, &mut out);
        out.change(family);
    }
    out
}

pub(super) fn join(b: Bureau<'_>, caller: &Caller<'_>, code: &str) -> Outcome {
    if code.is_empty() {
        return say!(b.words, "usage-join", slash = caller.slash()).into();
    }
    if let Some(most) = caller.has_spent(Quota::WrongCodes) {
        return say!(b.words, "too-many-codes", most = most).into();
    }
    let (wanted, register) = (digest(code), &b.office.register);
    let fits = |invitation: &Invitation| invitation.digest == wanted && invitation.expires > b.now;
    let found = register.families().find(|family| family.invitations.iter().any(fits));
    let Some(mut family) = found.filter(|family| caller.is_private && family.members.len() < MOST_MEMBERS).cloned()
    else {
        return Outcome { uses: Some(Quota::WrongCodes), ..say!(b.words, "wrong-code").into() };
    };
    let (children, mut out) =
        (register.of_families([&family.id]), Outcome::from(say!(b.words, "joined", playgroup = b.playgroup.name)));
    let current = children.iter().copied().filter(|own| own.is_current(b.today())).collect_vec();
    out.text.paragraph(Rich::join(current.iter().map(|own| b.headline(own)), "\n"));
    if family.has(&caller.user) {
        return out;
    }
    if let Some(own) = children.last() {
        let title =
            say!(b.for_staff().words, "joined-notice", id = b.words.all_of(current.iter().map(|own| own.label())));
        Notice { title, registration: Some(&own.id), ..Notice::default() }.send(b, &mut out);
        let text = say!(b.speaking(own.language).words, "joined-too", name = own.child.given_name());
        ToFamily { text, route: Route::Chat, ..ToFamily::default() }.send(b, own, &mut out);
    }
    let lacking = current.iter().find(|own| own.child.special_needs.is_none() || !family.contacts.are_complete());
    out.then = lacking.map(|own| Sequel::Complete(own.id.clone()));
    family.invitations.retain(|invitation| !fits(invitation));
    family.members.push(Member { user: caller.user.clone(), chat: caller.chat.clone() });
    out.change(family);
    out
}

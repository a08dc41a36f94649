//! Who hears of a new, changed or erased registration: the admins, the leaders of its groups, and the family.

use super::{
    Bureau, Caller, Outcome, Quota,
    post::{Notice, Route, ToFamily, leaders_of, notice_targets},
};
use crate::{
    language::say,
    message::Rich,
    playgroup::{Enrolment, Family, Record, Status},
    understand::{Command, Verb},
};

/// The buttons for the decision that is due.
pub(super) fn next_steps(enrolment: &Enrolment) -> Vec<(&'static str, Command)> {
    let steps =
        [("choice-accept", Verb::Accept), ("choice-waitlist", Verb::Waitlist), ("choice-decline", Verb::Decline)];
    let is_due = |verb: Verb| enrolment.is_undecided() && (verb != Verb::Waitlist || enrolment.awaited().is_none());
    steps.into_iter().filter(|(_, verb)| is_due(*verb)).map(|(label, verb)| (label, verb.with(&enrolment.id))).collect()
}

/// Names the child who waits for a place that has come free.
pub(super) fn next_child(b: Bureau<'_>, old: &Enrolment, new: &Enrolment) -> Option<(Rich, Command)> {
    let next = b.roll().next_in_line(old, new)?;
    let name = if b.staff.has_brief_notices { "" } else { &next.child.full_name };
    Some((say!(b.words, "notice-next-child", id = next.id, name = name), Verb::Registrations.with(&next.id)))
}

/// What the admins should look into.
fn marks(b: Bureau<'_>, old: Option<&Enrolment>, new: &Enrolment) -> Rich {
    let (words, mut text) = (b.words, Rich::default());
    let is_twin = |other: &&Enrolment| {
        other.child.date_of_birth == new.child.date_of_birth
            && other.family != new.family
            && other.child.likeness() == new.child.likeness()
    };
    if let Some(other) = b.office.register.all().rfind(is_twin)
        && old.is_none()
    {
        text.line(say!(words, "notice-looks-like", id = other.id));
    }
    let is_new_end = new.end_date.is_some() && old.is_some_and(|old| old.end_date != new.end_date);
    if let Some(earliest) =
        b.playgroup.notice_ends(b.today()).filter(|earliest| is_new_end && new.end_date < Some(*earliest))
    {
        text.line(say!(words, "notice-too-early", date = words.date(earliest)));
    }
    text
}

fn details(b: Bureau<'_>, old: Option<&Record>, new: &Record) -> Rich {
    let (describe, groups) = (b.describe(), &new.booking.playgroup_types);
    match old {
        _ if b.staff.has_brief_notices => b.words.all_of(groups.iter().map(|key| describe.group_name(key))).into(),
        Some(old) => {
            let changes = Rich::join([new.child.full_name.as_str().into(), describe.changes(old, new)], "\n");
            // The leader of a new group knows nothing of the child yet.
            let mut days = new.periods.iter().flat_map(|period| &period.selected_days);
            let is_new = days.any(|day| !old.booking.playgroup_types.contains(&day.group));
            Rich::join([changes].into_iter().chain(is_new.then(|| describe.record(new))), "\n\n")
        }
        None => describe.record(new),
    }
}

fn announce(b: Bureau<'_>, family: &Family, new: &Enrolment, out: &mut Outcome) {
    let (b, old) = (b.for_staff(), b.office.register.get(&new.id));
    let (before, record) =
        (old.map(|old| b.roll().record(old)), Record::of(new, &family.contacts, b.playgroup, b.today()));
    let kind = match old {
        Some(old) if new.end_date.is_some() && new.end_date != old.end_date => "leaves",
        Some(_) if new.status != Status::Withdrawn => "changed",
        _ => new.status.name(),
    };
    // After a change of group, the leader of the old one must hear of it too.
    let groups = || [new].into_iter().chain(old).flat_map(|own| own.groups_from(b.today()));
    let is_for_the_day = old.is_some_and(|old| old.remarks != new.remarks || old.child != new.child);
    let mut notice = Notice {
        title: say!(b.words, "notice", kind = kind, id = new.id),
        body: details(b, before.as_ref(), &record),
        commands: next_steps(new),
        registration: Some(&new.id),
        leaders: if is_for_the_day { leaders_of(b, groups()) } else { notice_targets(b, groups()) },
        ..Notice::default()
    };
    notice.body.paragraph(marks(b, old, new));
    if let Some((text, command)) = old.and_then(|old| next_child(b, old, new)) {
        notice.body.paragraph(text);
        notice.commands.push(("choice-next-in-line", command));
    }
    notice.send(b, out);
}

/// Stores a registration, with the notice and the receipt in the same transaction.
pub fn filed(
    b: Bureau<'_>,
    caller: &Caller<'_>,
    family: Family,
    enrolment: Enrolment,
    receipt: Rich,
    may_mail: bool,
) -> Outcome {
    let mut out = Outcome { uses: Some(Quota::Notices), ..Outcome::default() };
    announce(b, &family, &enrolment, &mut out);
    let record = Record::of(&enrolment, &family.contacts, b.playgroup, b.today());
    let copy = Rich::join([receipt.clone(), b.speaking(enrolment.language).describe().record(&record)], "\n\n");
    out.change(family);
    ToFamily { text: receipt, route: Route::Chat, except: Some(&caller.user), ..ToFamily::default() }
        .send(b, &enrolment, &mut out);
    if may_mail {
        ToFamily { text: copy, route: Route::Mail, ..ToFamily::default() }.send(b, &enrolment, &mut out);
    }
    out.change(enrolment);
    out
}

/// The number is all that is left to tell, and every leader who ever had the child may hold a copy.
pub fn erased(b: Bureau<'_>, enrolment: &Enrolment) -> Outcome {
    let (words, mut out) = (b.for_staff().words, Outcome::default());
    let earlier = enrolment.history.iter().flat_map(|record| &record.booking.playgroup_types);
    let mut notice = Notice {
        title: say!(words, "notice-erased", id = enrolment.id),
        body: say!(words, "notice-erased-why"),
        registration: Some(&enrolment.id),
        leaders: leaders_of(b, enrolment.groups_from(enrolment.start()).chain(earlier)),
        ..Notice::default()
    };
    let balance = b.office.ledger.balance();
    let is_owed = |bill: &&crate::playgroup::Bill| bill.family == enrolment.family && !balance.open(bill).is_zero();
    let owed: Vec<&str> = b.office.ledger.bills().filter(is_owed).map(|bill| &*bill.id).collect();
    if !owed.is_empty() {
        notice.body.line(say!(words, "notice-erased-bills", bills = owed.join(", ")));
    }
    notice.send(b, &mut out);
    out
}

//! A place, the waiting list or a refusal: for a registration, or for the other days that a confirmed child asks for.

use super::{Bureau, Given, Outcome, bills, notices::next_child, post::ToFamily};
use crate::{
    language::say,
    message::Rich,
    playgroup::{Describer, Enrolment, Posting, Request, Roll, Status},
    understand::Verb,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Decision {
    Accept,
    Waitlist,
    Decline,
}

impl Decision {
    fn status(self) -> Status {
        match self {
            Self::Accept => Status::Accepted,
            Self::Waitlist => Status::Waiting,
            Self::Decline => Status::Declined,
        }
    }

    fn verb(self) -> Verb {
        match self {
            Self::Accept => Verb::Accept,
            Self::Waitlist => Verb::Waitlist,
            Self::Decline => Verb::Decline,
        }
    }
}

/// The enrolment after the decision. None if that changes nothing.
fn decided(b: Bureau<'_>, old: &Enrolment, decision: Decision) -> Option<Enrolment> {
    let (mut new, today) = (b.revised(old), b.today());
    match (new.request.take().filter(|_| old.status == Status::Accepted), decision) {
        (Some(Request { mut period, .. }), Decision::Accept) => {
            period.from = period.from.max(today);
            new.agree(period, b.playgroup);
        }
        (Some(request), Decision::Waitlist) if request.is_waiting => return None,
        (Some(request), Decision::Waitlist) => new.request = Some(Request { is_waiting: true, ..request }),
        (Some(_), Decision::Decline) => {}
        (None, _) if old.status == decision.status() => return None,
        (None, _) => {
            new.status = decision.status();
            if decision == Decision::Accept && !old.was_accepted() && old.start() < today {
                new.begin_on(today);
                new.school_year = b.playgroup.school_year(today);
            }
        }
    }
    Some(new)
}

fn doubts(b: Bureau<'_>, roll: Roll<'_>, old: &Enrolment, new: &Enrolment, decision: Decision) -> Rich {
    let (words, mut text) = (b.words, Rich::default());
    if old.status == Status::Withdrawn {
        text.line(say!(words, "admin-confirm-revive", id = old.id));
    }
    if old.status == Status::Accepted && new.status != Status::Accepted {
        text.line(say!(words, "admin-confirm-take-place", id = old.id, name = old.child.full_name));
    }
    let since = old.request.as_ref().map_or(new.start(), |request| request.period.from);
    let full = roll.overbooked(new, since);
    if decision == Decision::Accept && !full.is_empty() {
        text.line(say!(words, "admin-confirm-overbook", days = b.describe().days(&full), id = old.id));
    }
    text
}

fn letter(b: Bureau<'_>, old: &Enrolment, new: &Enrolment, decision: Decision, reason: &str) -> Rich {
    let (describe, words, status) = (b.describe(), b.words, decision.status().name());
    let request = old.request.as_ref().filter(|_| old.status == Status::Accepted);
    let period = request.map_or(&new.first, |request| &request.period);
    let (name, days, start) = (new.child.given_name(), describe.days(&period.days), period.from);
    let mut text = match request {
        Some(_) => say!(
            words,
            "decision-on-days",
            status = status,
            name = name,
            days = days,
            start = words.date(start.max(b.today()))
        ),
        None => {
            say!(words, "decision", status = status, name = name, id = new.id, days = days, start = words.date(start))
        }
    };
    text.paragraph(reason);
    if decision == Decision::Accept && request.is_none() {
        text.paragraph(Describer::table(describe.fees(&b.roll().record(new).fees)));
    }
    text
}

/// With the bill for the one-off fees that are new. False if the family cannot be reached.
fn tell(b: Bureau<'_>, mut text: Rich, new: &mut Enrolment, out: &mut Outcome) -> bool {
    let issued = out.changes.iter().filter(|change| matches!(change, crate::playgroup::Change::Posting(_))).count();
    let (lines, account) = (new.one_off_due(), b.playgroup.account().ok().flatten());
    let mut invoice = None;
    if let Some(account) = account
        && new.status == Status::Accepted
        && !lines.is_empty()
    {
        let family = b.office.register.family_of(new);
        let bill = b.roll().bill(&account, b.office.ledger.next_bill() + issued, family, None, lines);
        text.paragraph(say!(b.words, "decision-bill", amount = b.describe().money(bill.amount())));
        new.billed_once = new.one_off.total();
        invoice = bills::invoice(b, &bill, Default::default());
        out.change(Posting::Bill(bill));
    }
    text.paragraph(b.describe().contacts());
    ToFamily { text, invoice, ..ToFamily::default() }.send(b, new, out)
}

pub(super) fn decide(
    b: Bureau<'_>,
    enrolments: &[&Enrolment],
    decision: Decision,
    reason: &str,
    given: Given,
) -> Outcome {
    let (words, mut out, mut questions) = (b.words, Outcome::default(), Rich::default());
    let (mut olds, mut news) = (Vec::new(), Vec::new());
    for old in enrolments {
        match decided(b, old, decision) {
            Some(new) => {
                questions.line(doubts(b, Roll { pending: &news, ..b.roll() }, old, &new, decision));
                olds.push(*old);
                news.push(new);
            }
            None => out.text.paragraph(say!(words, "admin-unchanged").and("\n").and(b.headline(old))),
        }
    }
    let is_asked = given == Given::Confirmed || (given == Given::Typed && questions.is_empty());
    if !is_asked && !news.is_empty() {
        let ids: Vec<&str> = olds.iter().map(|old| old.id.as_str()).collect();
        let lines = olds.iter().map(|old| b.headline(old)).chain([reason.into(), questions]);
        let text =
            Rich::join(lines.chain([say!(words, "admin-confirm-decision", status = decision.status().name())]), "\n");
        let label = format!("choice-yes-{}", decision.verb().name());
        return b.confirm(text, &label, decision.verb().with(format!("{} {reason}", ids.join(" "))));
    }
    for (old, mut new) in olds.into_iter().zip(news) {
        let theirs = b.speaking(old.language);
        let is_told = tell(theirs, letter(theirs, old, &new, decision, reason), &mut new, &mut out);
        let phone = b.office.register.family_of(old).contacts.parent.reach();
        out.text.paragraph(b.headline(&new));
        out.text.line(say!(words, "admin-decided", told = is_told, phone = phone));
        if let Some((text, command)) = next_child(b, old, &new)
            && out.choices.is_empty()
        {
            out.text.line(text);
            (out.choices, out.is_menu) = (vec![b.choice("choice-next-in-line", command)], true);
        }
        out.change(new);
    }
    out
}

//! The team's side of the inbox: reading, answering and closing tickets, writing first, and blocking.

use chrono::{DateTime, Duration, Timelike, Utc};
use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome, answers,
    order::usage,
    post::{Notice, Route, ToFamily},
};
use crate::{
    form::Choice,
    language::say,
    message::{Letter, Reply, Rich, UserId},
    playgroup::{Change, Desk, Enrolment, Note, Standing, Ticket},
    understand::Verb,
};

const LISTED: usize = 20;
const EXCERPT: usize = 200;
const REMINDED_AT: std::ops::Range<u32> = 9..20;

/// The parent and their children, or for a stranger the id.
pub(super) fn sender(b: Bureau<'_>, user: &UserId) -> String {
    let mut own = b.office.register.of_user(user);
    if own.iter().any(|own| own.is_current(b.today())) {
        own.retain(|own| own.is_current(b.today()));
    }
    let Some(last) = own.last() else { return user.to_string() };
    let children =
        own.iter().unique_by(|own| &own.child.full_name).map(|own| format!("{}, {}", own.child.full_name, own.id));
    format!("{} ({})", b.office.register.family_of(last).contacts.parent.full_name, children.format("; "))
}

/// A notice about a ticket begins with this, and a reply to it finds the ticket by it.
pub(super) fn heading(ticket: &Ticket, rest: impl Into<Rich>) -> Rich {
    Rich::bold(format!("#{}", ticket.number)).and(" ").and(rest)
}

fn moment(b: Bureau<'_>, time: DateTime<Utc>) -> String {
    let time = time.with_timezone(&b.now.timezone());
    format!("{}, {}", b.words.day(time.date_naive()), time.format("%H:%M"))
}

pub(super) fn handover_ends(b: Bureau<'_>) -> DateTime<Utc> {
    b.now.to_utc() + Duration::minutes(b.staff.handover_minutes.into())
}

pub(super) fn show_all(b: Bureau<'_>) -> Outcome {
    let open = b.office.inbox.open().collect_vec();
    if let [only] = open[..] {
        let card = show(b, only);
        return Outcome { text: Rich::join([say!(b.words, "inbox-title", count = 1), card.text], "\n\n"), ..card };
    }
    let mut text = say!(b.words, "inbox-title", count = open.len());
    for ticket in open.iter().take(LISTED) {
        text.paragraph(heading(ticket, format!("{} · {}", sender(b, &ticket.user), moment(b, ticket.waits_since()))));
        let words = ticket.unanswered().iter().map(|note| &note.text).join(" / ");
        let cut = words.char_indices().nth(EXCERPT).map(|(at, _)| format!("{}…", &words[..at]));
        text.line(if words.is_empty() { b.words.plain("inbox-wants-person") } else { cut.unwrap_or(words) });
    }
    let choice = |ticket: &&Ticket| {
        Choice::command(
            say!(b.words, "choice-ticket", number = ticket.number).plain(),
            Verb::Inbox.with(ticket.number.to_string()),
        )
    };
    Outcome::menu(text, open.iter().take(LISTED / 2).map(choice))
}

pub(super) fn show(b: Bureau<'_>, ticket: &Ticket) -> Outcome {
    let mut text = heading(ticket, sender(b, &ticket.user));
    for note in &ticket.notes {
        text.paragraph(say!(b.words, "inbox-note", team = note.is_from_team, time = moment(b, note.at)));
        text.line(&note.text);
    }
    if ticket.notes.is_empty() {
        text.line(say!(b.words, "inbox-wants-person"));
    }
    let steps = [("choice-reply", Verb::Reply), ("choice-close", Verb::Release), ("choice-block", Verb::Block)];
    Outcome::menu(text, steps.map(|(label, verb)| b.choice(label, verb.with(ticket.number.to_string()))))
}

fn from_team(b: Bureau<'_>, text: &str) -> Rich {
    Rich::bold(format!("{}:", b.sender())).and(format!(" {text}"))
}

fn write(ticket: &Ticket, text: Rich, out: &mut Outcome) {
    let letter = Letter { tracked: true, ..Letter::personal(Reply::ringing(text), Some(ticket.user.clone())) };
    out.letters.push((Some(ticket.chat.clone()), letter));
}

fn note(b: Bureau<'_>, text: &str) -> Note {
    Note { is_from_team: true, text: text.to_owned(), at: b.now.to_utc() }
}

pub(super) fn reply(b: Bureau<'_>, old: &Ticket, text: &str, given: Given) -> Outcome {
    let to = sender(b, &old.user);
    if given == Given::InWords {
        let preview = say!(b.words, "admin-confirm-text", to = to).and("\n\n").and(text);
        return b.confirm(preview, "choice-send", Verb::Reply.with(format!("{} {text}", old.number)));
    }
    let mut out = Outcome::from(say!(b.words, "ticket-answered", number = old.number, to = to));
    let (mut ticket, theirs) = (old.clone(), b.speaking(old.language));
    // Hours later, an answer needs its question.
    let asked = old.unanswered().last().filter(|_| old.handover.is_none());
    let asked = asked
        .map(|note| say!(theirs.words, "reply-to", words = note.text.chars().take(EXCERPT / 2).collect::<String>()));
    write(old, Rich::join(asked.into_iter().chain([from_team(theirs, text)]), "\n"), &mut out);
    ticket.add(note(b, text));
    (ticket.standing, ticket.handover) = (Standing::Closed, old.handover.map(|_| handover_ends(b)));
    if let Some(question) = answers::offer_to_keep(b, old, text) {
        out.text.paragraph(question.text);
        out.choices = question.choices;
    }
    out.change(Change::Ticket(ticket));
    out
}

pub(super) fn close(b: Bureau<'_>, old: &Ticket, given: Given) -> Outcome {
    if given == Given::InWords {
        let text = Rich::join([show(b, old).text, say!(b.words, "admin-confirm-close")], "\n\n");
        return b.confirm(text, "choice-yes-close", Verb::Release.with(old.number.to_string()));
    }
    let mut out = Outcome::from(say!(b.words, "ticket-closed", number = old.number));
    if old.handover.is_some() {
        write(old, say!(b.speaking(old.language).words, "handover-ends"), &mut out);
    }
    out.change(Change::Ticket(Ticket {
        standing: Standing::Closed,
        handover: None,
        updated: b.now.to_utc(),
        ..old.clone()
    }));
    out
}

/// Each parent in the chat gets a ticket of their own, which their answer opens.
pub(super) fn tell(b: Bureau<'_>, enrolment: &Enrolment, text: &str, given: Given) -> Outcome {
    if given == Given::InWords {
        let preview = say!(b.words, "admin-confirm-text", to = enrolment.label()).and("\n\n").and(text);
        return b.confirm(preview, "choice-send", Verb::Tell.with(format!("{} {text}", enrolment.id)));
    }
    let (family, theirs, mut out) =
        (b.office.register.family_of(enrolment), b.speaking(enrolment.language), Outcome::default());
    let mut letter = from_team(theirs, text);
    if !family.members.is_empty() {
        letter.paragraph(say!(theirs.words, "tell-may-answer"));
    }
    let is_told =
        ToFamily { text: letter, route: Route::ChatElseMail, ..ToFamily::default() }.send(b, enrolment, &mut out);
    for (number, member) in (b.office.desk.last_ticket + 1..).zip(&family.members) {
        let mut ticket =
            Ticket::new(number, member.user.clone(), member.chat.clone(), enrolment.language, b.now.to_utc());
        ticket.add(note(b, text));
        out.change(Change::Ticket(Ticket { standing: Standing::Told, ..ticket }));
    }
    let report = say!(b.words, "admin-decided", told = is_told, phone = family.contacts.parent.reach());
    out.text = Rich::join([Rich::bold(enrolment.label()), report], "\n");
    out
}

/// By a ticket's number, a user's id, or a registration's whole number.
pub(super) fn users(b: Bureau<'_>, argument: &str) -> Vec<UserId> {
    let of_ticket = b.office.inbox.find(argument).map(|ticket| ticket.user.clone());
    let family = b.office.register.get(&argument.to_uppercase()).map(|own| b.office.register.family_of(own));
    let members = family.into_iter().flat_map(|family| &family.members).map(|member| member.user.clone());
    of_ticket.or(argument.parse().ok()).into_iter().chain(members).collect()
}

fn blocked(b: Bureau<'_>, caller: &Caller<'_>) -> Outcome {
    let (users, mut text) = (&b.office.desk.blocked, usage(b, caller, Verb::Block).text);
    text.paragraph(say!(b.words, "blocked-count", count = users.len()));
    let choice = |user: &UserId| {
        Choice::command(
            say!(b.words, "choice-unblock", who = user.to_string()).plain(),
            Verb::Unblock.with(user.to_string()),
        )
    };
    Outcome::menu(text, users.iter().rev().take(LISTED / 2).map(choice))
}

pub(super) fn block(b: Bureau<'_>, caller: &Caller<'_>, users: &[UserId], given: Given) -> Outcome {
    let Some(first) = users.first() else { return blocked(b, caller) };
    let who = sender(b, first);
    if users.iter().any(|user| b.staff.admins.contains(user)) {
        return say!(b.words, "block-not-admins").into();
    }
    if given == Given::InWords {
        return b.confirm(
            say!(b.words, "admin-confirm-block", who = who),
            "choice-yes-block",
            Verb::Block.with(first.to_string()),
        );
    }
    let mut desk = b.office.desk.clone();
    desk.blocked = desk.blocked.iter().chain(users).unique().cloned().collect();
    let mut out = Outcome::from(say!(b.words, "blocked", who = who, slash = caller.slash(), user = first.to_string()));
    out.change(Change::Desk(desk));
    for ticket in users.iter().flat_map(|user| b.office.inbox.of(user)) {
        out.change(Change::Ticket(Ticket { standing: Standing::Closed, handover: None, ..ticket.clone() }));
    }
    out
}

pub(super) fn unblock(b: Bureau<'_>, caller: &Caller<'_>, users: &[UserId]) -> Outcome {
    let mut desk = b.office.desk.clone();
    let Some(first) = users.iter().find(|user| desk.blocked.contains(user)) else { return blocked(b, caller) };
    desk.blocked.retain(|user| !users.contains(user));
    Outcome { changes: vec![Change::Desk(desk)], ..say!(b.words, "unblocked", who = sender(b, first)).into() }
}

/// Once a day, by day, for the tickets that have waited overnight. It names nobody.
pub fn daily_reminder(b: Bureau<'_>) -> Outcome {
    let (b, mut out) = (b.for_staff(), Outcome::default());
    let open = b.office.inbox.open().collect_vec();
    let is_old = |ticket: &&Ticket| ticket.waits_since().with_timezone(&b.now.timezone()).date_naive() < b.today();
    if b.office.desk.reminded != Some(b.today()) && REMINDED_AT.contains(&b.now.hour()) && open.iter().any(is_old) {
        let numbers = open.iter().take(LISTED).map(|ticket| format!("#{}", ticket.number)).join(", ");
        let title = say!(b.words, "inbox-reminder", count = open.len(), numbers = numbers);
        Notice { title, commands: vec![("button-inbox", Verb::Inbox.into())], ..Notice::default() }.send(b, &mut out);
        out.change(Change::Desk(Desk { reminded: Some(b.today()), ..b.office.desk.clone() }));
    }
    out
}

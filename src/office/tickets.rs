//! A user's side of the inbox: passing a message on, answering the team, and the hand-over to a person.

use chrono::Duration;
use itertools::Itertools;

use super::{
    Bureau, Caller, Outcome, Quota,
    inbox::{handover_ends, heading, sender},
    news,
    post::{Notice, leaders_of},
};
use crate::{
    form::Choice,
    language::say,
    message::{Rich, UserId},
    playgroup::{Change, Enrolment, Note, Office, Standing, Ticket},
    understand::{Command, Facts, Verb, Wish},
};

/// For so long, what a family writes is an answer to the team's message.
const ANSWER_WITHIN: Duration = Duration::days(7);
const LONGEST_REMARKS: usize = 4000;

/// The ticket that a reply to one of the bot's notices is about.
pub fn quoted<'a>(office: &'a Office, beginning: &str) -> Option<&'a Ticket> {
    office.inbox.find(beginning.split_whitespace().next().filter(|first| first.starts_with('#'))?)
}

/// The team's message that the user has not answered yet.
pub fn unanswered<'a>(b: Bureau<'a>, user: &UserId) -> Option<&'a Ticket> {
    let latest = b.office.inbox.of(user).max_by_key(|ticket| (ticket.updated, ticket.number));
    latest.filter(|ticket| ticket.standing == Standing::Told && b.now.to_utc() - ticket.updated <= ANSWER_WITHIN)
}

fn contacts_instead(b: Bureau<'_>, caller: &Caller<'_>, key: &str) -> Outcome {
    let contacts = if caller.sees_playgroup { b.describe().contacts() } else { Rich::default() };
    let text = if contacts.is_empty() { say!(b.words, "no-team") } else { say!(b.words, key) };
    Rich::join([text, contacts], "\n").into()
}

/// The choice that passes a message on, if anybody would get it.
pub fn choice(b: Bureau<'_>, caller: &Caller<'_>, label: &str, text: &str) -> Option<Choice> {
    (b.staff.can_answer() && caller.is_private).then(|| b.choice(label, Verb::Pass.with(text).confirmed()))
}

/// "Shall I pass this on?", or the playgroup's contacts.
pub fn offer(b: Bureau<'_>, caller: &Caller<'_>, text: &str) -> Outcome {
    let lasts = || {
        !b.office.register.of_user(&caller.user).is_empty()
            && news::lasts(&news::said(&b.reader.read(text, b.words.language)))
    };
    match choice(b, caller, "choice-pass-on", text) {
        Some(yes) => Outcome {
            choices: vec![yes, b.choice("choice-no-thanks", Verb::Keep)],
            ..say!(b.words, if lasts() { "ask-pass-on-and-note" } else { "ask-pass-on" }).into()
        },
        None => contacts_instead(b, caller, "tell-the-team-directly"),
    }
}

fn opened(b: Bureau<'_>, caller: &Caller<'_>) -> Ticket {
    Ticket::new(
        b.office.desk.last_ticket + 1,
        caller.user.clone(),
        caller.chat.clone(),
        b.words.language,
        b.now.to_utc(),
    )
}

fn written(b: Bureau<'_>, mut ticket: Ticket, text: &str) -> Ticket {
    ticket.add(Note { is_from_team: false, text: text.to_owned(), at: b.now.to_utc() });
    Ticket { standing: Standing::Open, ..ticket }
}

fn steps(ticket: &Ticket) -> Vec<(&'static str, Command)> {
    let number = ticket.number.to_string();
    vec![("choice-reply", Verb::Reply.with(&number)), ("choice-close", Verb::Release.with(&number))]
}

/// News of who may fetch a child goes to its leaders as well, and into its remarks if it lasts.
fn spread(b: Bureau<'_>, caller: &Caller<'_>, text: &str, notice: &mut Notice<'_>, out: &mut Outcome) {
    let message = b.reader.read(text, b.words.language);
    let said = news::said(&message);
    if !said.has_any(&[Wish::Fetching, Wish::Custody, Wish::Late]) {
        return;
    }
    let children = news::children(b, &caller.user, &message);
    notice.leaders = leaders_of(b, children.iter().flat_map(|own| own.groups_from(b.today())));
    let fits =
        |own: &&&Enrolment| own.remarks.as_ref().is_none_or(|old| !old.contains(text) && old.len() < LONGEST_REMARKS);
    let lasting = children.iter().filter(fits).filter(|_| news::lasts(&said)).collect_vec();
    for own in &lasting {
        // The date tells which of two lines that disagree is the later.
        let remarks = match &own.remarks {
            Some(old) => format!("{old}\n{}: {text}", b.words.date(b.today())),
            None => text.to_owned(),
        };
        out.change(Enrolment { remarks: Some(remarks), ..b.revised(own) });
    }
    if !lasting.is_empty() {
        out.text.sentence(say!(b.words, "ticket-also-noted"));
        notice.body.paragraph(say!(b.for_staff().words, "ticket-in-remarks"));
    }
}

/// Opens a ticket, or the one that the team has begun.
pub fn pass_on(b: Bureau<'_>, caller: &Caller<'_>, text: &str) -> Outcome {
    if !b.staff.can_answer() || caller.has_spent(Quota::Notices).is_some() {
        return contacts_instead(b, caller, "no-human");
    }
    let (message, told) = (b.reader.read(text, b.words.language), unanswered(b, &caller.user));
    let mut ticket = written(b, told.cloned().unwrap_or_else(|| opened(b, caller)), text);
    ticket.subject = (told.is_none() && message.has_question()).then(|| message.subject());
    let mut out =
        Outcome { uses: Some(Quota::Notices), ..say!(b.words, "ticket-opened", number = ticket.number).into() };
    let staff = b.for_staff();
    let mut notice = Notice {
        title: heading(&ticket, say!(staff.words, "ticket-notice", answer = told.is_some())),
        commands: steps(&ticket),
        about: Some(caller.user.clone()),
        ..Notice::default()
    };
    if b.staff.has_brief_notices {
        notice.commands = vec![("button-inbox", Verb::Inbox.with(ticket.number.to_string()))];
    } else {
        notice.body = Rich::bold(sender(b, &caller.user)).and("\n").and(text);
    }
    spread(b, caller, text, &mut notice, &mut out);
    notice.send(b, &mut out);
    out.change(Change::Ticket(ticket));
    out
}

/// `/human`: the bot steps back and relays both ways, until it is released or nobody has written for a while.
pub fn call_person(b: Bureau<'_>, caller: &Caller<'_>, text: &str) -> Outcome {
    let mut out = Outcome::from(say!(b.words, "handover-begins", slash = caller.slash()));
    if b.office.inbox.handover_of(&caller.user).is_some() {
        return if text.is_empty() { out } else { relay(b, caller, text).unwrap_or(out) };
    }
    if !b.staff.can_answer() || !caller.is_private || caller.has_spent(Quota::Notices).is_some() {
        return contacts_instead(b, caller, "no-human");
    }
    let mut ticket = Ticket { handover: Some(handover_ends(b)), ..opened(b, caller) };
    if !text.is_empty() {
        ticket = written(b, ticket, text);
    }
    let (words, who) = (b.for_staff().words, sender(b, &caller.user));
    let notice = Notice {
        title: heading(&ticket, say!(words, "handover-title")),
        body: Rich::join(
            [say!(words, "handover-who", who = who, language = b.words.language.code()), text.into()],
            "\n",
        ),
        commands: steps(&ticket),
        about: Some(caller.user.clone()),
        ..Notice::default()
    };
    notice.send(b, &mut out);
    out.change(Change::Ticket(ticket));
    Outcome { uses: Some(Quota::Notices), ..out }
}

/// None unless a person has the chat.
pub fn relay(b: Bureau<'_>, caller: &Caller<'_>, text: &str) -> Option<Outcome> {
    let old = b.office.inbox.handover_of(&caller.user).filter(|_| caller.is_private)?;
    if let Some(most) = caller.has_spent(Quota::TeamMessages) {
        return Some(say!(b.words, "too-many-team-messages", most = most, slash = caller.slash()).into());
    }
    let mut out = Outcome { uses: Some(Quota::TeamMessages), ..say!(b.words, "handover-relayed").into() };
    let title = Rich::bold(format!("#{}:", old.number)).and(format!(" {text}"));
    Notice { title, about: Some(caller.user.clone()), is_relayed: true, ..Notice::default() }.send(b, &mut out);
    out.change(Change::Ticket(Ticket { handover: Some(handover_ends(b)), ..written(b, old.clone(), text) }));
    Some(out)
}

/// The bot takes the chat back. What has not been answered stays open.
pub fn end_handover(b: Bureau<'_>, old: &Ticket, has_timed_out: bool) -> Outcome {
    let is_open = old.standing == Standing::Open && (has_timed_out || !old.notes.is_empty());
    let mut out = Outcome::from(say!(b.words, if has_timed_out { "handover-timed-out" } else { "handover-ends" }));
    if is_open {
        out.text.sentence(say!(b.words, "ticket-stays-open"));
    }
    let title = heading(old, say!(b.for_staff().words, "handover-over", open = is_open));
    Notice { title, about: Some(old.user.clone()), is_relayed: true, ..Notice::default() }.send(b, &mut out);
    let standing = if is_open { Standing::Open } else { Standing::Closed };
    out.change(Change::Ticket(Ticket { handover: None, standing, ..old.clone() }));
    out
}

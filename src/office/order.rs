//! The commands of admins and leaders as values: what each needs, and which file carries it out.

use super::{
    Bureau, Caller, Given, Outcome, Role, Sequel, answers,
    arguments::{UNNAMED, numbered, one, split, which},
    bills, broadcast,
    decisions::{self, Decision},
    inbox, invitations, lists, menu, payments, places, renewal, reports,
};
use crate::{
    language::{fold, say},
    message::UserId,
    playgroup::{Enrolment, FamilyId, Money, Stretch, Ticket},
    understand::{Command, Verb},
};

pub(super) enum Order<'a> {
    Menu(menu::Page),
    Search(&'a str),
    Stats,
    Export(reports::Export),
    Questions {
        clears: bool,
    },
    Decide(Vec<&'a Enrolment>, Decision, &'a str),
    Hand(Sequel),
    Erase(&'a Enrolment),
    Inbox(Option<&'a Ticket>),
    Reply(&'a Ticket, &'a str),
    Release(&'a Ticket),
    Tell(&'a Enrolment, &'a str),
    Block(Vec<UserId>),
    Unblock(Vec<UserId>),
    Answers(answers::Task<'a>),
    List(lists::Query<'a>),
    Broadcast(broadcast::Audience, &'a str),
    Waiting,
    Places(Option<places::Setting<'a>>),
    Admit(places::Gate),
    Renew {
        asks_again: bool,
    },
    Invite(Option<&'a Enrolment>),
    Bill(Stretch),
    SendBill(&'a crate::playgroup::Bill),
    Unpaid,
    Remind,
    /// With the number of a registration or a bill, by which the family was named.
    Paid(&'a FamilyId, &'a str, Option<Money>),
    /// With no amount, back to the usual fee.
    Fee(&'a Enrolment, Option<Money>),
    Void(&'a str),
}

/// What is asked or said in place of carrying a command out.
pub(super) type Read<T> = Result<T, Box<Outcome>>;

pub(super) fn usage(b: Bureau<'_>, caller: &Caller<'_>, verb: Verb) -> Box<Outcome> {
    Box::new(say!(b.words, &format!("usage-{}", verb.name()), slash = caller.slash()).into())
}

fn decision<'a>(b: Bureau<'a>, command: &'a Command, decision: Decision) -> Read<Order<'a>> {
    let (found, rest) = numbered(b, &command.argument);
    let (stray, more) = split(rest);
    // "/accept 3 44" must not send "44" to the family as a reason.
    let is_number = stray.to_uppercase().starts_with("R-") || stray.split(',').all(|word| word.parse::<u32>().is_ok());
    if found.is_empty() {
        Err(if stray == UNNAMED { which(b, command.verb, "", more) } else { which(b, command.verb, rest, "") })
    } else if is_number && (more.is_empty() || decision == Decision::Accept) {
        Err(Box::new(say!(b.words, "admin-no-such-number", number = stray).into()))
    } else {
        Ok(Order::Decide(found, decision, if decision == Decision::Accept { "" } else { rest }))
    }
}

fn ticket<'a>(b: Bureau<'a>, caller: &Caller<'_>, argument: &'a str) -> Read<(&'a Ticket, &'a str)> {
    let (number, rest) = split(argument);
    let Some(ticket) = b.office.inbox.find(number) else {
        let mut out = inbox::show_all(b);
        out.text = usage(b, caller, Verb::Reply).text.and("\n\n").and(out.text);
        return Err(Box::new(out));
    };
    Ok((ticket, rest))
}

fn with_text<'a, T>(b: Bureau<'_>, (own, text): (T, &'a str), to: String, command: Command) -> Read<(T, &'a str)> {
    if text.is_empty() {
        Err(Box::new(b.ask_for(say!(b.words, "admin-ask-text", to = to), command)))
    } else {
        Ok((own, text))
    }
}

fn amount(b: Bureau<'_>, text: &str, command: Command) -> Read<Money> {
    Money::parse(text).ok_or_else(|| Box::new(b.ask_for(say!(b.words, "admin-ask-amount"), command)))
}

fn money<'a>(b: Bureau<'a>, caller: &Caller<'_>, Command { verb, argument, .. }: &'a Command) -> Read<Order<'a>> {
    let (first, sum) = super::arguments::split(argument);
    let bill = b.office.ledger.bills().find(|bill| bill.id.eq_ignore_ascii_case(first));
    Ok(match verb {
        // The family may have been erased.
        Verb::Paid if let Some(bill) = bill => {
            let sum = (!sum.is_empty()).then(|| amount(b, sum, verb.with(&bill.id))).transpose()?;
            Order::Paid(&bill.family, &bill.id, sum)
        }
        Verb::Bill => match bill {
            Some(bill) => Order::SendBill(bill),
            None => Order::Bill(bills::month(b, argument).ok_or_else(|| usage(b, caller, *verb))?),
        },
        Verb::Void => Order::Void(argument),
        _ => match (verb, one(b, *verb, argument)?) {
            (Verb::Paid, (own, "")) => Order::Paid(&own.family, &own.id, None),
            (Verb::Paid, (own, sum)) => Order::Paid(&own.family, &own.id, Some(amount(b, sum, verb.with(&own.id))?)),
            (_, (own, word)) if matches!(fold(word).as_str(), "usual" | "normal" | "-") => Order::Fee(own, None),
            (_, (own, sum)) => Order::Fee(own, Some(amount(b, sum, verb.with(&own.id))?)),
        },
    })
}

pub(super) fn read<'a>(b: Bureau<'a>, caller: &Caller<'_>, command: &'a Command) -> Read<Order<'a>> {
    let (verb, argument) = (command.verb, command.argument.trim());
    let is_all = matches!(fold(argument).as_str(), "all" | "alle");
    Ok(match verb {
        Verb::Registrations => Order::Search(argument),
        Verb::Stats => Order::Stats,
        Verb::Export => Order::Export(reports::Export::read(argument).ok_or_else(|| usage(b, caller, verb))?),
        Verb::Questions => Order::Questions { clears: argument == "clear" },
        Verb::Accept => decision(b, command, Decision::Accept)?,
        Verb::Waitlist => decision(b, command, Decision::Waitlist)?,
        Verb::Decline => decision(b, command, Decision::Decline)?,
        Verb::Add => Order::Hand(Sequel::Add),
        Verb::Edit => Order::Hand(Sequel::Edit(one(b, verb, argument)?.0.id.clone())),
        Verb::Withdraw => Order::Hand(Sequel::Withdraw(one(b, verb, argument)?.0.id.clone())),
        Verb::Erase => Order::Erase(one(b, verb, argument)?.0),
        Verb::Inbox => Order::Inbox(b.office.inbox.find(argument)),
        Verb::Reply => {
            let (own, text) = ticket(b, caller, argument)?;
            let (own, text) =
                with_text(b, (own, text), inbox::sender(b, &own.user), verb.with(own.number.to_string()))?;
            Order::Reply(own, text)
        }
        Verb::Close
            if let Some(ticket) = b.office.inbox.find(argument)
                && argument.len() != 4 =>
        {
            Order::Release(ticket)
        }
        Verb::Release => Order::Release(ticket(b, caller, argument)?.0),
        Verb::Tell => {
            let (own, text) = one(b, verb, argument)?;
            let (own, text) = with_text(b, (own, text), own.label(), verb.with(&own.id))?;
            Order::Tell(own, text)
        }
        Verb::Block => Order::Block(inbox::users(b, argument)),
        Verb::Unblock => Order::Unblock(inbox::users(b, argument)),
        Verb::Answers => Order::Answers(answers::Task::read(b, argument)?),
        Verb::List => Order::List(lists::Query::read(b, argument).ok_or_else(|| usage(b, caller, verb))?),
        Verb::Broadcast => {
            let (audience, text) = broadcast::Audience::read(b, caller, argument)?;
            let again = verb.with(audience.to_string());
            let (to, own) = (audience.name(b), (audience, text));
            let (audience, text) = with_text(b, own, to, again)?;
            Order::Broadcast(audience, text)
        }
        Verb::Waiting => Order::Waiting,
        Verb::Places if argument.is_empty() => Order::Places(None),
        Verb::Places => Order::Places(Some(places::Setting::read(b, argument).ok_or_else(|| usage(b, caller, verb))?)),
        Verb::Open | Verb::Close => Order::Admit(places::Gate::read(b, caller, verb, argument)?),
        Verb::Renew => Order::Renew { asks_again: argument == "again" },
        Verb::Invite if is_all => Order::Invite(None),
        Verb::Invite if argument.is_empty() => return Err(Box::new(invitations::overview(b, caller))),
        Verb::Invite => Order::Invite(Some(one(b, verb, argument)?.0)),
        Verb::Bill | Verb::Paid | Verb::Fee | Verb::Void => money(b, caller, command)?,
        Verb::Unpaid => Order::Unpaid,
        Verb::Remind => Order::Remind,
        Verb::Import => return Err(usage(b, caller, verb)),
        _ => Order::Menu(argument.parse().unwrap_or_default()),
    })
}

fn erase(b: Bureau<'_>, enrolment: &Enrolment, given: Given) -> Outcome {
    let id = &enrolment.id;
    if given == Given::Confirmed {
        return Outcome { then: Some(Sequel::Erase(id.clone())), ..say!(b.words, "admin-erased", id = id).into() };
    }
    let text = say!(b.words, "admin-confirm-erase", id = id, name = enrolment.child.full_name);
    b.confirm(text, "choice-forget", Verb::Erase.with(id))
}

impl Order<'_> {
    pub fn carry_out(self, b: Bureau<'_>, caller: &Caller<'_>, role: &Role<'_>, given: Given) -> Outcome {
        match self {
            Self::Menu(page) => menu::show(b, page),
            Self::Search(query) => reports::registrations(b, caller, query),
            Self::Stats => reports::stats(b),
            Self::Export(export) => export.send(b),
            Self::Questions { clears } => answers::questions(b, clears),
            Self::Decide(enrolments, decision, reason) => decisions::decide(b, &enrolments, decision, reason, given),
            Self::Hand(sequel) => Outcome { then: Some(sequel), ..Outcome::default() },
            Self::Erase(enrolment) => erase(b, enrolment, given),
            Self::Inbox(None) => inbox::show_all(b),
            Self::Inbox(Some(ticket)) => inbox::show(b, ticket),
            Self::Reply(ticket, text) => inbox::reply(b, ticket, text, given),
            Self::Release(ticket) => inbox::close(b, ticket, given),
            Self::Tell(enrolment, text) => inbox::tell(b, enrolment, text, given),
            Self::Block(users) => inbox::block(b, caller, &users, given),
            Self::Unblock(users) => inbox::unblock(b, caller, &users),
            Self::Answers(task) => task.carry_out(b, caller, given),
            Self::List(query) => query.answer(b, role),
            Self::Broadcast(audience, text) => broadcast::send(b, &audience, text, given),
            Self::Waiting => places::waiting(b),
            Self::Places(None) => places::show(b, caller),
            Self::Places(Some(setting)) => setting.apply(b, given),
            Self::Admit(gate) => gate.apply(b, given),
            Self::Renew { asks_again } => renewal::run(b, asks_again, given),
            Self::Invite(Some(enrolment)) => invitations::invite(b, caller, enrolment),
            Self::Invite(None) => invitations::mail_all(b, caller, given),
            Self::Bill(month) => bills::run(b, month, given),
            Self::SendBill(bill) => bills::send_again(b, caller, bill, given),
            Self::Unpaid => payments::unpaid(b),
            Self::Remind => bills::remind(b, given),
            Self::Paid(family, id, amount) => payments::by_hand(b, family, id, amount, given),
            Self::Fee(enrolment, amount) => bills::set_fee(b, enrolment, amount, given),
            Self::Void(id) => payments::void(b, caller, id, given),
        }
    }
}

//! Messages that are for the office, though they are no commands: the team's plain words, a family's news, answers to
//! what the office has asked, and whatever is written while a person has the chat.

use super::{Need, commands, converse, desk, family, idle, respond, turn::Turn, visitor};
use crate::{
    flows::registration::Purpose,
    form::FlowName,
    office::{self, Given, Right, news, tickets},
    understand::{Command, Context, Intent, Message, Move, News, Verb},
};

/// An admin's reply to the notice of a ticket answers that.
pub(super) fn answer_quoted(turn: &mut Turn<'_>, beginning: Option<&str>, text: &str) -> bool {
    let ticket = beginning.and_then(|beginning| tickets::quoted(turn.office, beginning));
    let Some(ticket) = ticket.filter(|_| visitor::is_admin(turn) && Command::typed(text.trim()).is_none()) else {
        return false;
    };
    desk::obey(turn, &Verb::Reply.with(format!("{} {text}", ticket.number)), Given::Typed);
    true
}

/// The message as the rest of the command that the office has asked for.
pub(super) fn complete_command(turn: &mut Turn<'_>, message: &Message<'_>, typed: &str) -> bool {
    let Some(Command { verb, argument, .. }) = turn.session.state.prompt.awaits.clone() else { return false };
    // A parent may well go on with something else.
    let is_other = verb == Verb::Absent
        && (news::missed(turn.bureau(), message).is_empty()
            || message.quote().contains('?')
            || (message.has_more_clauses() && !matches!(news::read(message), News::Absence | News::Other)));
    if is_other {
        return false;
    }
    if message.is_plain_no() {
        commands::run(turn, Verb::Keep.into());
    } else {
        desk::obey(turn, &verb.with(format!("{argument} {typed}").trim()), Given::InWords);
    }
    true
}

/// "Who's coming tomorrow?", from someone who may ask that.
fn obey_plain_words(turn: &mut Turn<'_>, message: &Message<'_>) -> bool {
    let (role, state) = (visitor::role(turn), &turn.session.state);
    let is_travelling = !state.resting.is_empty() && message.may_change_a_plan();
    let is_reply = message.is_plain_no() || message.is_plain_yes();
    if !role.has(Right::Leader) || state.active.is_some() || is_travelling || is_reply {
        return false;
    }
    let is_allowed = |command: &Command| {
        let is_own_news =
            matches!(command.verb, Verb::Absent | Verb::Withdraw) && visitor::names_own_child(turn, message);
        let right = if command.verb == Verb::Absent { Some(Right::Admin) } else { Right::needed_for(command.verb) };
        right.is_some_and(|right| role.has(right)) && !is_own_news
    };
    let command = office::in_words(turn.bureau(), message).filter(is_allowed);
    command.map(|command| desk::obey(turn, &command, Given::InWords)).is_some()
}

/// True if the message was for the office, and has been dealt with.
pub(super) fn take_for_office(turn: &mut Turn<'_>, message: &Message<'_>, decided: &Move) -> Result<bool, Need> {
    let travels =
        matches!(decided, Move::Start(goal) if converse::flow_for(turn, *goal).is_some_and(|name| !name.is_personal()));
    let is_command =
        matches!(decided, Move::Resume(_)) || matches!(decided, Move::Run(command) if command.verb != Verb::Human);
    // What is to be passed on may well speak of a journey.
    let is_journey = travels
        && message.names_a_journey()
        && message.head_and_quotation().1.is_empty()
        && !(visitor::role(turn).has(Right::Leader) && office::names_a_child(turn.bureau(), message));
    if !is_command && !is_journey && obey_plain_words(turn, message) {
        return Ok(true);
    }
    let state = &turn.session.state;
    // A plan that has been delivered may still be what is talked about.
    let is_busy = state.active.is_some() || (!state.resting.is_empty() && message.may_change_a_plan());
    if is_command
        || matches!(decided, Move::Run(_))
        || !visitor::is_family(turn)
        || (is_busy && !visitor::names_own_child(turn, message))
    {
        return Ok(false);
    }
    let (b, quote) = (turn.bureau(), message.quote());
    let may_defer = !is_busy && turn.session.state.deferred.is_none();
    if may_defer && let Some(matters) = office::two_matters(b, &visitor::caller(turn), message) {
        turn.session.state.deferred = Some(matters.other.to_owned());
        turn.say_key("two-matters");
        desk::obey(turn, &Verb::Absent.with(matters.absence), Given::InWords);
        return Ok(true);
    }
    let (news, is_small_talk) = (
        news::read(message),
        matches!(decided, Move::Tell(heard) if heard.aside.is_some() || heard.said.reply.is_some()),
    );
    let is_new_request = news == News::Other && (travels || matches!(decided, Move::Start(Intent::Register)));
    match news {
        _ if is_busy && (news != News::Absence || news::missed(b, message).is_empty()) => return Ok(false),
        News::Team | News::Comes | News::Question | News::Other
            if tickets::unanswered(b, &turn.session.user).is_some() && !is_new_request =>
        {
            desk::obey(turn, &Verb::Pass.with(quote), Given::Confirmed);
        }
        News::Other => return Ok(false),
        _ if (is_small_talk && !message.has_more_clauses()) || family::names_a_sibling(turn, message) => {
            return Ok(false);
        }
        News::Absence => desk::obey(turn, &Verb::Absent.with(quote), Given::InWords),
        News::Comes if let Some(offer) = office::offer_to_take_back(b, &visitor::caller(turn), message) => {
            desk::carry_out(turn, offer)
        }
        News::Team | News::Comes => desk::offer_to_pass_on(turn, message),
        News::Leave => respond::start(turn, Intent::Withdraw, message)?,
        News::Change => respond::start(turn, Intent::Change, message)?,
        News::NextYear => match news::children(b, &turn.session.user, message)[..] {
            [only] if family::amend(turn, Purpose::NextYear(only.id.clone()), false) => {
                respond::respond_anew(turn, FlowName::Registration, message, true)?
            }
            [_] => {}
            _ => desk::obey(turn, &Verb::NextYear.into(), Given::InWords),
        },
        // A question about leaving is no notice.
        News::Question => match message.decide(Context { focus: None, goals: &[] }) {
            Move::Tell(heard) if matches!(decided, Move::Start(Intent::Withdraw | Intent::Change)) => {
                idle::answer_idle(turn, message, &heard)?
            }
            _ => return Ok(false),
        },
    }
    Ok(true)
}

//! Messages that are for the office, though they are no commands: the team's plain words, a family's news, answers to
//! what the office has asked, and whatever is written while a person has the chat.

use super::{Need, session::Prompt, turn::Turn};
use crate::{
    flows::registration::Purpose,
    form::FlowName,
    office::{self, Given, Right, news, tickets},
    understand::{Command, Context, Intent, Message, Move, News, Verb},
};

impl Turn<'_> {
    /// Passes the message on, if a person has the conversation.
    pub(super) fn relay(&mut self, text: &str) -> bool {
        let has_person = self.office.inbox.handover_of(&self.session.user).is_some();
        let outcome = has_person.then(|| tickets::relay(self.bureau(), &self.caller(), text)).flatten();
        outcome.map(|outcome| self.carry_out(outcome)).is_some()
    }

    /// False if no person has the conversation.
    pub(super) fn end_handover(&mut self, has_timed_out: bool) -> bool {
        let Some(ticket) = self.office.inbox.handover_of(&self.session.user) else { return false };
        self.carry_out(tickets::end_handover(self.bureau(), ticket, has_timed_out));
        self.advance(Vec::new());
        true
    }

    /// An admin's reply to the notice of a ticket answers that.
    pub(super) fn answer_quoted(&mut self, beginning: Option<&str>, text: &str) -> bool {
        let ticket = beginning.and_then(|beginning| tickets::quoted(self.office, beginning));
        let Some(ticket) = ticket.filter(|_| self.is_admin() && Command::typed(text.trim()).is_none()) else {
            return false;
        };
        self.office_command(&Verb::Reply.with(format!("{} {text}", ticket.number)), Given::Typed);
        true
    }

    /// A question that the office has sent since the last turn is the one that a yes answers, unless a flow is under way.
    pub(super) fn meet_question(&mut self) {
        let pending =
            office::pending_question(self.bureau(), &self.session.user, None).filter(|_| self.session.private);
        let Some((key, question)) = pending else { return };
        let state = &mut self.session.state;
        if state.question_met.replace(key.clone()) != Some(key) && state.active.is_none() {
            state.prompt =
                Prompt { id: state.prompt.id.wrapping_add(1), choices: question.choices, ..Prompt::default() };
        }
    }

    /// Asks the office's open question again. False if there is none.
    pub(super) fn repeat_question(&mut self, except: Option<&str>) -> bool {
        let pending =
            office::pending_question(self.bureau(), &self.session.user, except).filter(|_| self.session.private);
        let Some((key, question)) = pending else { return false };
        self.session.state.question_met = Some(key);
        self.carry_out(question);
        true
    }

    /// The message as the rest of the command that the office has asked for.
    pub(super) fn complete_command(&mut self, message: &Message<'_>, typed: &str) -> bool {
        let Some(Command { verb, argument, .. }) = self.session.state.prompt.awaits.clone() else { return false };
        // A parent may well go on with something else.
        let is_other = verb == Verb::Absent
            && (news::missed(self.bureau(), message).is_empty()
                || message.quote().contains('?')
                || (message.has_more_clauses() && !matches!(news::read(message), News::Absence | News::Other)));
        if is_other {
            return false;
        }
        if message.is_plain_no() {
            self.command(Verb::Keep.into());
        } else {
            self.office_command(&verb.with(format!("{argument} {typed}").trim()), Given::InWords);
        }
        true
    }

    /// "Who's coming tomorrow?", from someone who may ask that.
    fn obey_plain_words(&mut self, message: &Message<'_>) -> bool {
        let (role, state) = (self.role(), &self.session.state);
        let is_travelling = !state.resting.is_empty() && message.may_change_a_plan();
        let is_reply = message.is_plain_no() || message.is_plain_yes();
        if !role.has(Right::Leader) || state.active.is_some() || is_travelling || is_reply {
            return false;
        }
        let is_allowed = |command: &Command| {
            let is_own_news = matches!(command.verb, Verb::Absent | Verb::Withdraw) && self.names_own_child(message);
            let right = if command.verb == Verb::Absent { Some(Right::Admin) } else { Right::needed_for(command.verb) };
            right.is_some_and(|right| role.has(right)) && !is_own_news
        };
        let command = office::in_words(self.bureau(), message).filter(is_allowed);
        command.map(|command| self.office_command(&command, Given::InWords)).is_some()
    }

    fn names_own_child(&self, message: &Message<'_>) -> bool {
        self.own_enrolments().iter().any(|own| message.calls(own.child.given_name()))
    }

    pub(super) fn offer_to_pass_on(&mut self, message: &Message<'_>) {
        self.carry_out(tickets::offer(self.bureau(), &self.caller(), message.quote()));
    }

    fn is_family(&self) -> bool {
        self.session.private && self.knows_playgroup() && !self.own_enrolments().is_empty()
    }

    /// What it is about, if it comes from a registered family with nothing under way.
    pub(super) fn news(&self, message: &Message<'_>) -> Option<News> {
        (self.is_family() && self.session.state.active.is_none()).then(|| news::read(message))
    }

    /// True if the message was for the office, and has been dealt with.
    pub(super) fn take_for_office(&mut self, message: &Message<'_>, decided: &Move) -> Result<bool, Need> {
        let travels =
            matches!(decided, Move::Start(goal) if self.flow_for(*goal).is_some_and(|name| !name.is_personal()));
        let is_command =
            matches!(decided, Move::Resume(_)) || matches!(decided, Move::Run(command) if command.verb != Verb::Human);
        // What is to be passed on may well speak of a journey.
        let is_journey = travels
            && message.names_a_journey()
            && message.head_and_quotation().1.is_empty()
            && !(self.role().has(Right::Leader) && office::names_a_child(self.bureau(), message));
        if !is_command && !is_journey && self.obey_plain_words(message) {
            return Ok(true);
        }
        let state = &self.session.state;
        // A plan that has been delivered may still be what is talked about.
        let is_busy = state.active.is_some() || (!state.resting.is_empty() && message.may_change_a_plan());
        if is_command
            || matches!(decided, Move::Run(_))
            || !self.is_family()
            || (is_busy && !self.names_own_child(message))
        {
            return Ok(false);
        }
        let (b, quote) = (self.bureau(), message.quote());
        let (news, is_small_talk) = (
            news::read(message),
            matches!(decided, Move::Tell(heard) if heard.aside.is_some() || heard.said.reply.is_some()),
        );
        let is_new_request = news == News::Other && (travels || matches!(decided, Move::Start(Intent::Register)));
        match news {
            _ if is_busy && (news != News::Absence || news::missed(b, message).is_empty()) => return Ok(false),
            News::Team | News::Comes | News::Question | News::Other
                if tickets::unanswered(b, &self.session.user).is_some() && !is_new_request =>
            {
                self.office_command(&Verb::Pass.with(quote), Given::Confirmed);
            }
            News::Other => return Ok(false),
            _ if (is_small_talk && !message.has_more_clauses()) || self.names_a_sibling(message) => return Ok(false),
            News::Absence => self.office_command(&Verb::Absent.with(quote), Given::InWords),
            News::Comes if let Some(offer) = office::offer_to_take_back(b, &self.caller(), message) => {
                self.carry_out(offer)
            }
            News::Team | News::Comes => self.offer_to_pass_on(message),
            News::Leave => self.start(Intent::Withdraw, message)?,
            News::Change => self.start(Intent::Change, message)?,
            News::NextYear => match news::children(b, &self.session.user, message)[..] {
                [only] if self.amend(Purpose::NextYear(only.id.clone()), false) => {
                    self.respond_anew(FlowName::Registration, message, true)?
                }
                [_] => {}
                _ => self.office_command(&Verb::NextYear.into(), Given::InWords),
            },
            // A question about leaving is no notice.
            News::Question => match message.decide(Context { focus: None, goals: &[] }) {
                Move::Tell(heard) if matches!(decided, Move::Start(Intent::Withdraw | Intent::Change)) => {
                    self.answer_idle(message, &heard)?
                }
                _ => return Ok(false),
            },
        }
        Ok(true)
    }
}

//! Moves a flow along: opens and parks it, applies what was read, and asks what is still open.

use super::{
    session::{Answer, Prompt},
    turn::{DAY, Turn},
};
use crate::{
    form::{Action, Choice, FlowName, Next, Problem, Proposal, Question, Slots},
    language::{digest, say},
    message::{Buttons, Reply, Rich},
    understand::{self, Said, Verb},
};

const ANSWERS_KEPT: usize = 14;

impl Turn<'_> {
    /// Makes a flow the active one. An unfinished draft of it goes on; the flow that was active is parked.
    /// False if it cannot run here.
    pub(super) fn open(&mut self, name: FlowName) -> bool {
        let words = self.words();
        if !self.flows.contains(&name) {
            self.show_menu(say!(words, "flow-is-off"));
            return false;
        }
        if name.is_personal() && !self.session.private && !self.session.state.drafts.has(name) {
            self.point_to_private(name.verb());
            return false;
        }
        if self.session.state.active == Some(name) {
            return true;
        }
        self.park();
        if self.session.state.resting.contains(&name) {
            self.session.state.discard(name);
        }
        if name.is_personal() && !self.session.state.drafts.has(name) {
            self.greet_family();
        } else if self.session.state.parked.contains(&name) {
            self.say_key("resumed");
        }
        let state = &mut self.session.state;
        state.parked.retain(|parked| *parked != name);
        (state.active, state.prompt.asked, state.misses) = (Some(name), None, 0);
        true
    }

    /// A flow that has delivered, or has not begun, is not worth coming back to.
    pub(super) fn park(&mut self) {
        let Some(active) = self.session.state.active else { return };
        let next = self.flow(active).next();
        match next {
            Next::Wait(_) => {}
            Next::Ask(Question { is_idle: true, .. }) => self.put_away(active),
            _ => self.session.state.parked.push(active),
        }
        self.session.state.active = None;
    }

    fn put_away(&mut self, name: FlowName) {
        if self.flow(name).rest() {
            self.session.state.leave(name);
            self.session.state.resting.push(name);
        } else {
            self.session.state.discard(name);
        }
    }

    /// Opens a flow at its open question, with the plan that it has delivered.
    pub(super) fn take_up(&mut self, name: FlowName) -> bool {
        self.session.state.resting.retain(|other| *other != name);
        let is_open = self.open(name);
        if is_open {
            self.session.state.prompt.asked = self.open_question(name).map(|question| question.slot.to_owned());
        }
        is_open
    }

    pub(super) fn point_to_private(&mut self, verb: Verb) {
        let buttons =
            Some(Buttons::Private { label: self.words().plain("choice-private"), command: verb.name().to_owned() });
        self.out.send(Reply { buttons, ..say!(self.words(), "private-only").into() });
    }

    /// Stores the good values and returns the problems with the others.
    pub(super) fn apply(&mut self, name: FlowName, proposals: &[Proposal]) -> Vec<Problem> {
        let mut flow = self.flow(name);
        proposals.iter().filter_map(|proposal| flow.set(proposal).err()).collect()
    }

    /// Echoes and remembers what has changed since the slots were `before`.
    pub(super) fn acknowledge(&mut self, name: FlowName, before: &Slots) {
        let flow = self.flow(name);
        let (echo, after) = (flow.acknowledge(before), flow.slots());
        drop(flow);
        self.say(echo);
        let (state, (message, digest)) = (&mut self.session.state, self.message.clone());
        let slots = after.keys().filter(|slot| !before.contains_key(*slot)).cloned().collect();
        state.answers.drain(..state.answers.len().saturating_sub(ANSWERS_KEPT - 1));
        state.answers.push(Answer { flow: name, message, digest, asked: state.prompt.asked.clone(), slots });
        state.misses = 0;
    }

    pub(super) fn choose(&mut self, action: Action) {
        match (action, self.session.state.active) {
            (Action::Command(command), _) => self.chosen_command(command),
            (Action::Set(proposals), Some(_)) if proposals.is_empty() => self.advance(Vec::new()),
            (Action::Set(proposals), Some(name)) => {
                let before = self.flow(name).slots();
                let problems = self.apply(name, &proposals);
                self.acknowledge(name, &before);
                self.advance(problems);
            }
            (Action::Yes, Some(name)) => self.confirm(name),
            (Action::No, Some(name)) => {
                let asked = self.asked();
                let problems = self.flow(name).hear(&Said::only(understand::Reply::No), &asked).problems;
                self.advance(problems);
            }
            (_, None) => self.interject(say!(self.words(), "outdated-button")),
        }
    }

    /// Acts only if the summary that the user saw is the summary of the draft as it stands.
    pub(super) fn confirm(&mut self, name: FlowName) {
        let next = self.flow(name).next();
        let seen = matches!(next, Next::Confirm(summary) if Some(digest(&summary.text.plain())) == self.session.state.prompt.summary);
        let most = self.world.policy.limits.notices_a_day;
        if seen
            && name.is_personal()
            && !self.is_admin()
            && self.session.usage.notices.get(self.now.to_utc(), DAY) >= most
        {
            return self.say(say!(self.words(), "too-many-notices", most = most));
        }
        if seen {
            self.act(name);
        } else {
            self.say_key("summary-changed");
        }
        self.advance(Vec::new());
    }

    fn act(&mut self, name: FlowName) {
        let reply = self.flow(name).act();
        self.out.send(reply);
        if let Some(filed) = self.output.filed.take() {
            self.view.done = true;
            self.file(filed);
        }
    }

    /// Explains the problems, then asks the open question or does what is due.
    pub(super) fn advance(&mut self, mut problems: Vec<Problem>) {
        let Some(name) = self.session.state.active else { return };
        self.note_progress(name);
        let asking = problems.iter().position(|problem| !problem.choices.is_empty()).map(|at| problems.remove(at));
        let troubled = asking.is_some() || !problems.is_empty();
        // One choice at a time: what else is unclear is asked for in its turn.
        problems.retain(|problem| problem.choices.is_empty());
        problems.dedup_by(|a, b| a.text == b.text);
        problems.into_iter().for_each(|problem| self.say(problem.text));
        if let Some(problem) = asking {
            let asked = self.open_question(name).map(|question| question.slot.to_owned()).or(self
                .session
                .state
                .prompt
                .asked
                .clone());
            return self.ask(problem.text, Prompt { choices: problem.choices, asked, ..Prompt::default() }, None);
        }
        let next = self.flow(name).next();
        match next {
            Next::Ask(question) => self.put(question, None),
            Next::Confirm(question) => {
                let summary = digest(&question.text.plain());
                self.put(question, Some(summary));
            }
            Next::Act => {
                self.act(name);
                self.advance(Vec::new());
            }
            Next::Wait(step) => {
                let text = if !self.out.is_empty() || troubled {
                    Rich::default()
                } else {
                    say!(self.words(), "still-working")
                };
                self.ask(text, Prompt { asked: Some(step.to_owned()), ..Prompt::default() }, None);
            }
            Next::Complete(farewell) => {
                self.say(farewell);
                self.show(name);
                let sequel = self.flow(name).sequel();
                self.put_away(name);
                match sequel {
                    Some((text, choice)) => self.offer(text, vec![choice]),
                    None if name.is_personal() && self.ask_about_siblings() => {}
                    None => self.offer_parked(),
                }
            }
        }
    }

    fn put(&mut self, question: Question, summary: Option<u64>) {
        let prompt =
            Prompt { asked: Some(question.slot.to_owned()), choices: question.choices, summary, ..Prompt::default() };
        let is_repeated = self.session.state.prompt.asked == prompt.asked && !self.view.done;
        self.ask(question.again.filter(|_| is_repeated).unwrap_or(question.text), prompt, question.share);
    }

    pub(super) fn open_question(&mut self, name: FlowName) -> Option<Question> {
        match self.flow(name).next() {
            Next::Ask(question) | Next::Confirm(question) => Some(question),
            _ => None,
        }
    }

    fn note_progress(&mut self, name: FlowName) {
        let state = &mut self.session.state;
        state.drafts.note_progress(name);
        // By the user's last message, so that a timer's turn does not keep a draft alive.
        if name.is_personal() && state.draft_touched.is_none_or(|(time, _)| time != self.session.last_seen) {
            state.draft_touched = Some((self.session.last_seen, 0));
        }
    }

    /// Ends a flow, and offers the one that it interrupted.
    pub(super) fn close(&mut self, name: FlowName) {
        self.session.state.discard(name);
        self.offer_parked();
    }

    fn offer_parked(&mut self) {
        if let Some(parked) = self.session.state.parked.last().copied() {
            let choice = Choice::command(self.words().plain("choice-resume"), parked.verb());
            self.offer(say!(self.words(), "offer-resume", flow = parked.name()), vec![choice]);
        }
    }

    /// Says something in place of an answer, then returns to the open question.
    pub(super) fn interject(&mut self, text: Rich) {
        self.say(text);
        self.advance(Vec::new());
    }

    /// Puts a flow's state into the turn's view.
    pub(super) fn show(&mut self, name: FlowName) {
        let flow = self.flow(name);
        let step = match flow.next() {
            Next::Ask(question) | Next::Confirm(question) => Some(question.step),
            Next::Wait(step) => Some(step),
            Next::Complete(_) => Some("complete"),
            Next::Act => None,
        };
        let (slots, result) = (flow.slots(), flow.result());
        drop(flow);
        (self.view.flow, self.view.step, self.view.slots, self.view.result) = (Some(name), step, slots, result);
    }
}

//! Moves a flow along: opens and parks it, applies what was read, and asks what is still open.

use itertools::Itertools;

use super::{
    session::{Answer, Prompt, digest},
    turn::{DAY, Turn},
};
use crate::{
    flows::registration,
    form::{Action, Choice, FlowName, Next, Problem, Proposal, Question, Slots},
    language::{Utterance, say},
    message::{Buttons, Reply, Rich},
};

const ANSWERS_KEPT: usize = 14;

impl Turn<'_> {
    /// Makes a flow the active one. An unfinished draft of it goes on; the flow that was active is parked.
    /// False if it cannot run here.
    pub(super) fn open(&mut self, name: FlowName) -> bool {
        let words = self.words();
        if !self.flows().contains(&name) {
            self.show_menu(say!(words, "flow-is-off"));
            return false;
        }
        if name == FlowName::Registration && !self.session.private && self.session.state.registration.is_none() {
            self.point_to_private("register");
            return false;
        }
        if self.session.state.active == Some(name) {
            return true;
        }
        self.park();
        if self.session.state.resting.contains(&name) {
            self.session.state.discard(name);
        }
        if !self.session.state.has_draft(name) {
            if name == FlowName::Registration {
                let earlier = self.office.register.of_family(&self.session.user).next_back().map(|entry| &entry.record);
                let hosts = [&self.world.policy.model_host, &self.world.policy.voice_host].into_iter().flatten();
                let host = words.all_of(hosts.filter(|host| !host.is_empty()).unique());
                let (playgroup, slash) = (&self.world.playgroup, Self::slash(self.session.user.channel));
                self.say(match earlier {
                    Some(_) => say!(words, "register-another"),
                    None => say!(
                        words,
                        "register-intro",
                        playgroup = playgroup.name,
                        organiser = playgroup.organiser,
                        slash = slash,
                        model = !host.is_empty(),
                        host = host
                    ),
                });
                self.session.state.registration = Some(registration::Draft::new(earlier, false));
            }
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
            Next::Ask(Question {
                step: "refinement" | "results" | "capabilities" | "tasks" | "destination", ..
            }) => self.put_away(active),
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

    /// Takes up the resting flow that the message returns to, or whose plan it changes.
    pub(super) fn revive(&mut self, u: &Utterance<'_>) -> Option<FlowName> {
        let (active, resting) = (self.session.state.active, self.session.state.resting.clone());
        let (name, slot) = resting.into_iter().rev().find_map(|name| {
            let slot = self.open_question(name)?.slot;
            let called =
                u.hits("plan_name").any(|hit| hit.value == name.name() || hit.value == "any") && u.has("resume");
            let edits = active.is_none()
                && u.has("edit")
                && self.route(u).is_none()
                && self.flow(name).read(u, Some(slot)).proposes("edit");
            (called || edits).then_some((name, slot))
        })?;
        self.session.state.resting.retain(|other| *other != name);
        self.open(name).then(|| self.session.state.prompt.asked = Some(slot.to_owned()))?;
        Some(name)
    }

    pub(super) fn point_to_private(&mut self, command: &str) {
        let buttons =
            Some(Buttons::Private { label: self.words().plain("choice-private"), command: command.to_owned() });
        self.send(Reply { buttons, ..say!(self.words(), "private-only").into() });
    }

    /// Fills a travel flow's gaps from what the others know of the trip.
    pub(super) fn adopt_trip(&mut self, name: FlowName) {
        let (state, most_days) = (&mut self.session.state, self.world.policy.limits.trip_days);
        match (name, &state.trip) {
            (FlowName::Itinerary, Some(trip)) => state.itinerary.get_or_insert_default().adopt(trip, most_days),
            (FlowName::Research, Some(trip)) => state.research.get_or_insert_default().adopt(trip),
            _ => {}
        }
    }

    /// Stores the good values and returns the problems with the others.
    pub(super) fn apply(&mut self, name: FlowName, proposals: &[Proposal]) -> Vec<Problem> {
        let mut flow = self.flow(name);
        proposals.iter().filter_map(|(slot, value)| flow.set(slot, value).err()).collect()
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
            (Action::Command(line), _) => self.command(&line, true),
            (Action::Set(proposals), Some(name)) => {
                let before = self.flow(name).slots();
                let problems = self.apply(name, &proposals);
                self.acknowledge(name, &before);
                self.advance(problems);
            }
            (Action::Yes, Some(name)) => self.confirm(name),
            (Action::No, Some(name)) => {
                let no = Utterance::new("no", self.language(), &self.world.lexicon);
                let problems = self.flow(name).read(&no, Some("confirm")).problems;
                self.advance(problems);
            }
            (_, None) => self.refuse(say!(self.words(), "outdated-button")),
        }
    }

    /// Acts only if the summary that the user saw is the summary of the draft as it stands.
    pub(super) fn confirm(&mut self, name: FlowName) {
        let next = self.flow(name).next();
        let seen = matches!(next, Next::Confirm(summary) if Some(digest(&summary.text.plain())) == self.session.state.prompt.summary);
        let most = self.world.policy.limits.notices_a_day;
        if seen
            && name == FlowName::Registration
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
        self.send(reply);
        if let Some(filed) = self.filed.take() {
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
                let text =
                    if self.has_spoken() || troubled { Rich::default() } else { say!(self.words(), "still-working") };
                self.ask(text, Prompt { asked: Some(step.to_owned()), ..Prompt::default() }, None);
            }
            Next::Complete(farewell) => {
                self.say(farewell);
                self.show(name);
                self.put_away(name);
                self.offer_parked();
                self.offer_contacts_to_sibling();
            }
        }
    }

    fn put(&mut self, question: Question, summary: Option<u64>) {
        let prompt = Prompt { asked: Some(question.slot.to_owned()), choices: question.choices, summary, id: 0 };
        self.ask(question.text, prompt, question.share);
    }

    pub(super) fn open_question(&mut self, name: FlowName) -> Option<Question> {
        match self.flow(name).next() {
            Next::Ask(question) | Next::Confirm(question) => Some(question),
            _ => None,
        }
    }

    fn note_progress(&mut self, name: FlowName) {
        let state = &mut self.session.state;
        match name {
            // By the user's last message, so that a timer's turn does not keep a draft alive.
            FlowName::Registration if state.draft_touched.is_some_and(|(time, _)| time == self.session.last_seen) => {}
            FlowName::Registration => state.draft_touched = Some((self.session.last_seen, 0)),
            FlowName::Itinerary => {
                state.itinerary.iter().for_each(|draft| draft.share(state.trip.get_or_insert_default()))
            }
            FlowName::Research => {
                state.research.iter().for_each(|draft| draft.share(state.trip.get_or_insert_default()))
            }
            FlowName::Schedule => {}
        }
    }

    /// Ends a flow, and offers the one that it interrupted.
    pub(super) fn close(&mut self, name: FlowName) {
        self.session.state.discard(name);
        self.offer_parked();
    }

    fn offer_parked(&mut self) {
        if let Some(parked) = self.session.state.parked.last().copied() {
            let choice = Choice::command(self.words().plain("choice-resume"), super::commands::of_flow(parked));
            self.offer(say!(self.words(), "offer-resume", flow = parked.name()), vec![choice]);
        }
    }

    /// Says something in place of an answer, then returns to the open question.
    pub(super) fn refuse(&mut self, text: Rich) {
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

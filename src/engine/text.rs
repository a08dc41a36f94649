//! What a typed message is: a command, a choice, a yes, a correction, a request for another flow, or an answer.

use itertools::Itertools;

use super::{Need, turn::Turn};
use crate::{
    form::{Action, FlowName},
    language::{digest, say},
    message::parse_geo_uri,
    travel::Point,
    understand::{Command, Context, Facts, Focus, Intent, Kind, Message, Move, Verb, Wish, detect},
};

/// How many answers back "I meant …" can reach.
const CORRECTABLE: usize = 3;

impl Turn<'_> {
    pub(super) fn follow_language(&mut self, text: &str) {
        if !self.session.state.language_pinned {
            self.session.language = detect(text, &self.world.lexicon, self.session.language).or(self.session.language);
        }
    }

    /// The slot of the question that the user has seen, or nothing.
    pub(super) fn asked(&self) -> String {
        self.session.state.prompt.asked.clone().unwrap_or_default()
    }

    pub(super) fn focus(&mut self) -> Option<Focus> {
        let (name, asked) = (self.session.state.active?, self.asked());
        Some(self.flow(name).focus(&asked))
    }

    pub(super) fn read_text(&mut self, typed: &str) -> Result<(), Need> {
        self.message.1 = digest(typed.trim());
        if let Some(command) = Command::typed(&crate::language::cleaned(typed)) {
            self.command(command);
            return Ok(());
        }
        // What is for the team is not read, so a flood of it costs next to nothing.
        if self.session.state.prompt.choices.is_empty() && self.relay(typed.trim()) {
            return Ok(());
        }
        let text = self.reader().prepare(typed, self.language());
        let (language, mut message) = (self.language(), self.reader().read(&text, self.language()));
        // Also while a person has the conversation: a command given meanwhile may have asked something.
        if let Some(action) = self.picked(&message) {
            self.choose(action);
            return Ok(());
        }
        if self.complete_command(&message, typed.trim()) || self.relay(typed.trim()) {
            return Ok(());
        }
        if !message.is_plain_yes() || self.session.language.is_none() {
            self.follow_language(&text);
        }
        if language != self.language() {
            message = self.reader().read(&text, self.language());
        }
        match (parse_geo_uri(&text).filter(|_| !text.contains(' ')), self.session.state.active) {
            (Some((lat, lon)), _) if self.focus().is_none_or(|focus| !focus.kinds.contains(&Kind::Point)) => {
                self.locate(Point::new(lat, lon))
            }
            (_, Some(name)) if self.session.state.prompt.summary.is_some() && message.is_plain_yes() => {
                self.confirm(name)
            }
            _ => return self.understand(&message),
        }
        Ok(())
    }

    /// The choice that the message picks for certain: by its label, by its number, or by a plain yes or no to an offer.
    fn picked(&mut self, message: &Message<'_>) -> Option<Action> {
        let choices = self.session.state.prompt.choices.clone();
        let labels = choices.iter().map(|choice| choice.label.as_str()).collect_vec();
        if let Some(index) = message.names_choice(&labels) {
            return Some(choices[index].action.clone());
        }
        if let Some(index) = message.numbers_choice(&labels) {
            // A number that answers the question itself, such as "2" for the days, is no command.
            let answers =
                self.focus().is_some_and(|focus| focus.expects.contains(&Kind::Number)) && self.answers(message);
            let is_own = self
                .session
                .state
                .active
                .and_then(|name| self.open_question(name))
                .is_some_and(|open| open.choices == choices);
            let is_answer = answers && (is_own || matches!(choices[index].action, Action::Command(_)));
            return (!is_answer).then(|| choices[index].action.clone());
        }
        if !message.is_plain_yes() && !message.is_plain_no() {
            return None;
        }
        let open =
            self.session.state.active.and_then(|name| self.open_question(name)).filter(|open| open.choices == choices);
        let is_yes_or_no = match &choices[..] {
            _ if self.session.state.prompt.is_menu => return None,
            [first, rest @ .., last] => last.action.declines() && (rest.is_empty() || first.action.is_weighty()),
            _ => false,
        };
        let is_yes_or_no = is_yes_or_no && self.session.state.misses < 2;
        // "Yes" to "any allergies?" is not the choice "none", and "yes" to "when do you return?" is not "one way".
        let is_offer = open.map_or(choices.len() == 1 || is_yes_or_no, |open| open.is_offer);
        if message.is_plain_yes() && is_offer {
            choices.first().map(|choice| choice.action.clone())
        } else {
            (message.is_plain_no() && is_yes_or_no).then(|| choices[choices.len() - 1].action.clone())
        }
    }

    /// Whether the flow under way has a use for the message.
    fn answers(&mut self, message: &Message<'_>) -> bool {
        let (Some(name), asked) = (self.session.state.active, self.asked()) else { return false };
        let flow = self.flow(name);
        !flow.hear(&message.hear(&flow.focus(&asked), false).said, &asked).proposals.is_empty()
    }

    /// The choice that a few words point to. The flow hears the answers to its own question first.
    fn hinted(&mut self, message: &Message<'_>) -> Option<Action> {
        let choices = self.session.state.prompt.choices.clone();
        let choice =
            &choices[message.hints_at_choice(&choices.iter().map(|choice| choice.label.as_str()).collect_vec())?];
        let is_own = self
            .session
            .state
            .active
            .and_then(|name| self.open_question(name))
            .is_some_and(|open| open.choices == choices);
        let is_answer = is_own && self.answers(message);
        (!choice.action.is_weighty() && !is_answer).then(|| choice.action.clone())
    }

    /// What a message could begin instead of the flow under way.
    fn goals(&self, message: &Message<'_>) -> Vec<Intent> {
        let active = self.session.state.active;
        // Outside any flow, one that is switched off is named as such; inside, trains and banks come up in passing.
        let flows = if active.is_some() { &self.flows[..] } else { &FlowName::ALL };
        let is_own = |intent: &Intent| active.is_some_and(|name| name.intents().contains(intent));
        flows
            .iter()
            .flat_map(|name| name.intents())
            .copied()
            .filter(|intent| !is_own(intent))
            .chain(self.family_goals(message))
            .collect()
    }

    /// Of two flows for one intent, the later.
    pub(super) fn flow_for(&self, goal: Intent) -> Option<FlowName> {
        self.flows.iter().rev().chain(&FlowName::ALL).copied().find(|name| name.intents().contains(&goal))
    }

    fn route(&mut self, message: &Message<'_>) -> Move {
        let focus = self.focus();
        message.decide(Context { focus: focus.as_ref(), goals: &self.goals(message) })
    }

    fn understand(&mut self, message: &Message<'_>) -> Result<(), Need> {
        if let Some(name) = self.recall(message) {
            return self.respond_anew(name, message, false);
        }
        let (active, decided) = (self.session.state.active, self.route(message));
        let may_pick = matches!(decided, Move::Tell(_)) || (active.is_some() && !matches!(decided, Move::Run(_)));
        if let Some(action) = self.hinted(message).filter(|_| may_pick) {
            self.choose(action);
            return Ok(());
        }
        if self.take_for_office(message, &decided)? {
            return Ok(());
        }
        match (decided, active) {
            (Move::Run(command), _) if command.verb == Verb::Registrations && !self.is_admin() => {
                self.command(Verb::Status.into())
            }
            (Move::Run(command), _) => self.command(command),
            (Move::Resume(goal), _) => return self.resume(goal, message),
            (Move::Start(goal), _) => return self.start(goal, message),
            (Move::Tell(_), Some(name)) if self.correct(name, message) => {}
            (Move::Tell(heard), Some(name)) => return self.respond(name, message, &heard, false),
            (Move::Tell(heard), None) if heard.left_over <= 3 && self.names_a_sibling(message) => {
                return self.start(Intent::Register, message);
            }
            (Move::Tell(heard), None) => match self.revive(message) {
                Some(name) => return self.respond_anew(name, message, false),
                None => return self.answer_idle(message, &heard),
            },
        }
        Ok(())
    }

    pub(super) fn start(&mut self, goal: Intent, message: &Message<'_>) -> Result<(), Need> {
        let opened = match self.flow_for(goal) {
            Some(name) => self.open(name).then_some(name),
            None => self.open_for_family(goal, message),
        };
        opened.map_or(Ok(()), |name| self.respond_anew(name, message, true))
    }

    /// Goes back to a flow that was put aside. The message may also change it.
    fn resume(&mut self, goal: Intent, message: &Message<'_>) -> Result<(), Need> {
        let state = &self.session.state;
        let aside = state.parked.iter().rev().chain(state.resting.iter().rev()).chain(&state.active).copied();
        let Some(name) = aside.into_iter().find(|name| goal == Intent::Resume || name.intents().contains(&goal)) else {
            if self.flow_for(goal).is_some() {
                return self.start(goal, message);
            }
            self.command(Verb::Status.into());
            return Ok(());
        };
        if !self.session.state.parked.contains(&name) {
            self.say_key("resumed");
        }
        if self.take_up(name) {
            let (asked, flow) = (self.asked(), self.flow(name));
            let (before, mut reading) =
                (flow.slots(), flow.hear(&message.hear(&flow.focus(&asked), true).said, &asked));
            drop(flow);
            reading.proposals.retain(|_| message.has_more_clauses());
            let problems = self.apply(name, &reading.proposals);
            self.acknowledge(name, &before);
            self.advance(problems);
        }
        Ok(())
    }

    /// Opens what a flow has kept, if the message asks for it: "the Tokyo plan again".
    fn recall(&mut self, message: &Message<'_>) -> Option<FlowName> {
        let flows = self
            .flows
            .iter()
            .copied()
            .filter(|name| self.session.state.drafts.has_kept(*name) && message.may_recall())
            .collect_vec();
        let (name, opening) = flows
            .into_iter()
            .find_map(|name| Some((name, self.peek(name, |flow| flow.recall(&message.names(&flow.focus(""))))?)))?;
        if !self.take_up(name) {
            return None;
        }
        self.apply(name, &[opening]);
        self.session.state.prompt.asked = self.open_question(name).map(|question| question.slot.to_owned());
        Some(name)
    }

    /// Takes up the resting flow whose plan the message changes or asks about.
    fn revive(&mut self, message: &Message<'_>) -> Option<FlowName> {
        let resting = self.session.state.resting.clone();
        let name = resting.into_iter().rev().find(|name| {
            let Some(slot) =
                self.open_question(*name).map(|question| question.slot).filter(|_| message.may_change_a_plan())
            else {
                return false;
            };
            let flow = self.flow(*name);
            let heard = message.hear(&flow.focus(slot), false);
            let changes = heard.said.reply.is_none() && !flow.hear(&heard.said, slot).proposals.is_empty();
            changes || heard.question.is_some_and(|question| flow.answer(&question.about, slot).is_some())
        })?;
        self.take_up(name).then_some(name)
    }

    /// "Oh, I meant Basel" is a new answer to the last question that it fits. False if it is no such thing.
    fn correct(&mut self, name: FlowName, message: &Message<'_>) -> bool {
        let answers =
            self.session.state.answers.iter().rev().filter(|answer| answer.flow == name && message.may_correct());
        let questions = answers.take(CORRECTABLE).map(|answer| answer.asked.clone().unwrap_or_default()).collect_vec();
        for (age, asked) in questions.into_iter().enumerate() {
            let flow = self.flow(name);
            let focus = flow.focus(&asked);
            let said = message.hear(&focus, true).said;
            let reading = flow.hear(&said, &asked);
            drop(flow);
            // Any words could be a note, so only the very last answer is corrected into one.
            let fits = !reading.proposals.is_empty() && (age == 0 || !said.names(&[Kind::Need]));
            if said.has(Wish::Corrects) && fits {
                self.answer_again(name, asked, reading);
                return true;
            }
        }
        false
    }

    /// An edited message is read as an answer to the question that it answered, never to the open one.
    pub(super) fn read_edit(&mut self, text: &str) {
        let (text, state) = (text.trim(), &mut self.session.state);
        let Some(answer) = state.answers.iter_mut().rfind(|answer| answer.message == self.message.0) else {
            return self.interject(say!(self.words(), "edit-too-late"));
        };
        if std::mem::replace(&mut answer.digest, digest(text)) == digest(text) {
            return;
        }
        let (name, asked) = (answer.flow, answer.asked.clone().unwrap_or_default());
        self.message.1 = digest(text);
        if !self.open(name) {
            return;
        }
        let text = self.reader().prepare(text, self.language());
        let (message, flow) = (self.reader().read(&text, self.language()), self.flow(name));
        let reading = flow.hear(&message.hear(&flow.focus(&asked), asked.is_empty()).said, &asked);
        drop(flow);
        if reading.is_empty() {
            self.say_key("edit-not-understood");
        }
        self.answer_again(name, asked, reading);
    }

    pub(super) fn explain(&mut self, typed: &str) -> String {
        self.follow_language(typed);
        let text = self.reader().prepare(typed, self.language());
        let (message, before) = (self.reader().read(&text, self.language()), self.focus());
        let (what, started) =
            match (Command::typed(&text).map_or_else(|| self.route(&message), Move::Run), self.picked(&message)) {
                (_, Some(_)) => ("pick one of the choices".to_owned(), None),
                _ if let Some(news) = self.news(&message).filter(|news| *news != crate::understand::News::Other) => {
                    (format!("take a family's news: {news:?}"), None)
                }
                (Move::Run(command), _) => (format!("run /{}", command.verb.name()), None),
                (Move::Resume(_), _) => ("go back to a flow".to_owned(), None),
                (Move::Start(goal), _) => {
                    (format!("begin: {}", <&str>::from(goal)), Some(self.flow_for(goal).unwrap_or(FlowName::ALL[0])))
                }
                (Move::Tell(_), _) => (
                    self.session
                        .state
                        .active
                        .map_or("stay outside any flow".to_owned(), |name| format!("stay in the {}", name.name())),
                    None,
                ),
            };
        let after = started.map(|name| self.flow(name).focus("")).or(before.clone());
        format!("{}\nMove: {what}", message.explain(before.as_ref(), after.as_ref(), started.is_some()))
    }
}

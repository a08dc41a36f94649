//! What a typed message is: a command, a choice, a yes, a request for another flow, or an answer.

use super::{Need, commands, repair::Aside, routing::Route, session::digest, turn::Turn};
use crate::{
    form::{Action, FlowName, Reading},
    language::{Language, Utterance, detect, fold, say},
    message::Rich,
};

impl Turn<'_> {
    pub(super) fn follow_language(&mut self, text: &str) {
        if !self.session.state.language_pinned {
            self.session.language = detect(text, &self.world.lexicon, self.session.language).or(self.session.language);
        }
    }

    pub(super) fn read_text(&mut self, text: &str) -> Result<(), Need> {
        let (text, lexicon) = (text.trim(), &self.world.lexicon);
        self.message.1 = digest(text);
        if let Some(line) = commands::typed(text) {
            self.command(line, false);
            return Ok(());
        }
        if self.relay(text) {
            return Ok(());
        }
        let mut u = Utterance::new(text, self.language(), lexicon);
        if let Some(action) = self.picked(&u) {
            self.choose(action);
            return Ok(());
        }
        if !u.is_plain_yes() || self.session.language.is_none() {
            self.follow_language(text);
        }
        if u.language != self.language() {
            u = Utterance::new(text, self.language(), lexicon);
        }
        if let Some(language) = requested_language(&u) {
            self.command(&format!("language {}", language.code()), false);
        } else if let Some(command) = commands::in_words(&u) {
            self.command(command, false);
        } else {
            return self.understand(&u);
        }
        Ok(())
    }

    /// The choice that the message picks: by its label, by its number, or by a plain yes to the only one.
    fn picked(&mut self, u: &Utterance<'_>) -> Option<Action> {
        let prompt = self.session.state.prompt.clone();
        let bare = |text: &str| fold(text).chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let typed = bare(u.text);
        if let Some(choice) = prompt
            .choices
            .iter()
            .find(|choice| !typed.is_empty() && !u.text.contains('?') && bare(&choice.label) == typed)
        {
            return Some(choice.action.clone());
        }
        if let Some(choice) = u
            .digits(0)
            .filter(|_| u.word_count() == 1)
            .and_then(|number| prompt.choices.get((number as usize).checked_sub(1)?))
        {
            // A number that answers the question itself, such as "2" for the days, is no choice.
            let answers = self
                .session
                .state
                .active
                .is_some_and(|name| !self.flow(name).read(u, prompt.asked.as_deref()).proposals.is_empty());
            return (!answers || !matches!(choice.action, Action::Command(_))).then(|| choice.action.clone());
        }
        let offered = prompt.choices.first().filter(|_| u.is_plain_yes())?;
        let is_offer = match &offered.action {
            Action::Command(line) => prompt.choices.len() == 1 || line.ends_with(commands::CONFIRMED),
            // "Yes" to "any allergies?" is not the choice "none", and "yes" to "when do you return?" is not "one way".
            Action::Set(_) => {
                prompt.choices.len() == 1
                    && self
                        .session
                        .state
                        .active
                        .and_then(|name| self.open_question(name))
                        .is_none_or(|open| open.choices != prompt.choices || open.step == "child_dob")
            }
            Action::Yes | Action::No => false,
        };
        is_offer.then(|| offered.action.clone())
    }

    fn understand(&mut self, u: &Utterance<'_>) -> Result<(), Need> {
        let (active, prompt) = (self.session.state.active, &self.session.state.prompt);
        if let Some(name) = active.filter(|_| prompt.summary.is_some() && u.is_plain_yes()) {
            self.confirm(name);
            return Ok(());
        }
        let offered = prompt.choices.first().is_some_and(
            |choice| matches!(&choice.action, Action::Command(line) if line.ends_with(commands::CONFIRMED)),
        );
        if offered && u.is_plain_no() {
            self.command("keep", true);
            return Ok(());
        }
        match (self.route(u), active) {
            (Some(Route::Flow(name)), _) if Some(name) != active => {
                if self.open(name) {
                    return self.answer_in(name, u, true);
                }
            }
            (Some(Route::Amend(command)), _) => {
                if self.amend_own(command, None) {
                    return self.answer_in(FlowName::Registration, u, true);
                }
            }
            (Some(Route::TravelAdvice), _) => return self.advise_on_travel(u),
            (_, Some(name)) => return self.answer_in(name, u, false),
            (_, None) => return self.answer_idle(u),
        }
        Ok(())
    }

    pub(super) fn answer_in(&mut self, name: FlowName, u: &Utterance<'_>, opening: bool) -> Result<(), Need> {
        let asked = self.session.state.prompt.asked.clone().filter(|_| !opening);
        let aside = Aside::of(u).filter(|_| !opening);
        let flow = self.flow(name);
        let (before, reading) = (flow.slots(), flow.read(u, asked.as_deref()));
        drop(flow);
        // "Danke" is small talk in the middle of a flow and its end after a plan, so the flow is heard first.
        if let Some(aside) = aside.filter(|_| reading.is_empty()) {
            self.step_aside(name, aside);
            return Ok(());
        }
        let Reading { mut proposals, mut problems, asks, unexplained } = reading;
        let advice =
            if (unexplained || asks) && problems.is_empty() { self.consult(Some(name), u, asks)? } else { None };
        if let Some(advice) = advice {
            let backed = self.backed_updates(name, advice, u, &proposals);
            proposals.extend(backed);
        }
        problems.splice(0..0, self.apply(name, &proposals));
        if opening && problems.is_empty() {
            self.adopt_trip(name);
        }
        let understood = !proposals.is_empty() || !problems.is_empty();
        if understood || opening {
            self.acknowledge(name, &before);
        }
        let answered =
            (asks || advice.is_some_and(|advice| advice.intent == "question")) && self.answer_question(u, advice, asks);
        if !understood && !answered && !opening {
            match advice.and_then(|advice| self.small_talk(advice, u)) {
                Some(reply) => self.refuse(reply),
                None => self.rephrase(name),
            }
            return Ok(());
        }
        self.advance(problems);
        Ok(())
    }

    /// An edited message is read as an answer to the question that it answered, never to the open one.
    pub(super) fn read_edit(&mut self, text: &str) {
        let (text, state) = (text.trim(), &mut self.session.state);
        let Some(answer) = state.answers.iter_mut().rfind(|answer| answer.message == self.message.0) else {
            return self.refuse(say!(self.words(), "edit-too-late"));
        };
        if std::mem::replace(&mut answer.digest, digest(text)) == digest(text) {
            return;
        }
        let (name, asked) = (answer.flow, answer.asked.clone());
        self.message.1 = digest(text);
        if !self.open(name) {
            return;
        }
        let u = Utterance::new(text, self.language(), &self.world.lexicon);
        let flow = self.flow(name);
        let (before, reading) = (flow.slots(), flow.read(&u, asked.as_deref()));
        drop(flow);
        let note = if reading.is_empty() { say!(self.words(), "edit-not-understood") } else { Rich::default() };
        self.say(note);
        let problems = self.apply(name, &reading.proposals).into_iter().chain(reading.problems).collect();
        self.session.state.prompt.asked = asked;
        self.acknowledge(name, &before);
        self.advance(problems);
    }
}

/// "English please", "können wir auf Deutsch weitermachen". "She only speaks English" is about the child.
fn requested_language(u: &Utterance<'_>) -> Option<Language> {
    let named = u.hits("language").find(|hit| {
        !u.is_negated(hit.span.start) && !u.has_in("negation", hit.span.start.saturating_sub(4)..hit.span.start)
    })?;
    let asks = u.is_only("language", &["polite", "filler", "greeting", "in", "language_request"])
        || (u.has("language_request") && u.word_count() <= 16);
    Language::from_code(named.value)
        .filter(|_| asks && !u.has("the_child") && !u.has("register") && !u.has("playgroup"))
}

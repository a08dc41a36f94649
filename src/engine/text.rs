//! What a typed message is: a command, a choice, a yes, a request for another flow, or an answer.

use itertools::Itertools;

use super::{Need, commands, repair::Aside, routing::Route, session::digest, turn::Turn};
use crate::{
    form::{Action, Choice, FlowName, Reading},
    language::{Language, Utterance, detect, fold, say, tokenise},
    message::{Rich, parse_geo_uri},
    travel::Point,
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
        let mut u = Utterance::new(text, self.language(), lexicon);
        // Also while a person has the conversation: a command given meanwhile may have asked something.
        if let Some(action) = self.picked(&u) {
            self.choose(action);
            return Ok(());
        }
        if self.relay(text) {
            return Ok(());
        }
        if !u.is_plain_yes() || self.session.language.is_none() {
            self.follow_language(text);
        }
        if u.language != self.language() {
            u = Utterance::new(text, self.language(), lexicon);
        }
        if let Some((lat, lon)) =
            parse_geo_uri(text).filter(|_| self.session.state.active != Some(FlowName::Schedule) && !text.contains(' '))
        {
            self.locate(Point::new(lat, lon));
        } else if let Some(language) = requested_language(&u) {
            self.command(&format!("language {}", language.code()), false);
        } else if let Some(command) =
            commands::in_words(&u).filter(|_| !u.has("withdraw") || self.session.state.active.is_some())
        {
            self.command(if command == "registrations" && !self.is_admin() { "status" } else { command }, false);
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
        let leaves =
            |choice: &&Choice| matches!(&choice.action, Action::Command(line) if line == "cancel" || line == "keep");
        if let Some(choice) = prompt
            .choices
            .last()
            .filter(leaves)
            .filter(|_| u.is_plain_no() && prompt.choices.len() == 2 && self.session.state.misses < 2)
        {
            return Some(choice.action.clone());
        }
        if let Some(choice) = hinted_at(u, &prompt.choices) {
            // The flow reads the answers to its own question; a choice between readings is picked here.
            let own = self
                .session
                .state
                .active
                .filter(|name| self.open_question(*name).is_some_and(|open| open.choices == prompt.choices));
            let reading = own.map(|name| self.flow(name).read(u, prompt.asked.as_deref()));
            if reading.is_none_or(|reading| reading.proposals.is_empty())
                && (self.session.state.active.is_some() || self.route(u).is_none())
            {
                return Some(choice.action.clone());
            }
        }
        if u.has("from_then") && !u.has("negation") {
            let dated = prompt.choices.iter().filter(|choice| {
                matches!(choice.action, Action::Set(_)) && choice.label.contains(|c: char| c.is_ascii_digit())
            });
            return dated.exactly_one().ok().map(|choice| choice.action.clone());
        }
        let offered = prompt.choices.first().filter(|_| u.is_plain_yes())?;
        let is_offer = match &offered.action {
            Action::Command(line) => {
                prompt.choices.len() == 1
                    || line.ends_with(commands::CONFIRMED)
                    || (line == "itinerary" && prompt.asked.as_deref() == Some("results"))
            }
            // "Yes" to "any allergies?" is not the choice "none", and "yes" to "when do you return?" is not "one way".
            Action::Set(proposals) => {
                let open = self.session.state.active.and_then(|name| self.open_question(name));
                let is_own_question = open.as_ref().is_none_or(|open| open.choices != prompt.choices);
                (prompt.choices.len() == 1
                    && (is_own_question || proposals.iter().any(|(slot, _)| slot.ends_with("waitingList"))))
                    || open.is_some_and(|open| open.step == "child_dob" && !is_own_question)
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
        if let Some(name) = self.revive(u) {
            return self.answer_in(name, u, false);
        }
        match (self.route(u), active) {
            (Some(Route::Flow(name)), _) if Some(name) != active => {
                if self.open(name) {
                    return self.answer_in(name, u, true);
                }
            }
            (Some(Route::Amend(command)), _) => {
                if self.amend_own(command, None, u.text) {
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
        let Reading { mut proposals, mut problems, answer, asks, unexplained } = reading;
        if let Some(answer) = answer {
            self.say(answer);
            if proposals.is_empty() && problems.is_empty() {
                self.advance(Vec::new());
                return Ok(());
            }
        }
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
        // A value that is refused again and again needs other words too.
        if proposals.is_empty() && understood && !opening && problems.iter().all(|problem| problem.choices.is_empty()) {
            if self.session.state.misses > 0 {
                problems.into_iter().for_each(|problem| self.say(problem.text));
                self.rephrase(name);
                return Ok(());
            }
            self.session.state.misses = 1;
        } else if understood || opening {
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
        // The answer is remembered with its own question, and the open one keeps its buttons.
        let open = std::mem::replace(&mut self.session.state.prompt.asked, asked);
        self.acknowledge(name, &before);
        self.session.state.prompt.asked = open;
        self.advance(problems);
    }
}

/// The one choice that a few words point to: "the second one", "April", "Warteliste".
/// What confirms or erases takes its whole label or a plain yes.
fn hinted_at<'a>(u: &Utterance<'_>, choices: &'a [Choice]) -> Option<&'a Choice> {
    let words = u
        .all()
        .filter(|&i| !u.tokens[i].is_sign() && !u.is_function_word(i) && !u.within("polite", i) && u.word(i) != "one")
        .collect_vec();
    if words.is_empty() || u.word_count() > 4 || u.has("negation") || u.has("yes") || u.text.contains('?') {
        return None;
    }
    let by_place = u
        .ordinal(words[0])
        .filter(|_| words.len() == 1)
        .and_then(|(place, _)| choices.get((place as usize).checked_sub(1)?));
    let holds =
        |choice: &&Choice| words.iter().all(|i| tokenise(&choice.label).iter().any(|token| token.folded == u.word(*i)));
    let weighty = |choice: &Choice| {
        choice.action == Action::Yes
            || matches!(&choice.action, Action::Command(line) if line.ends_with(commands::CONFIRMED))
    };
    by_place.or_else(|| choices.iter().filter(holds).exactly_one().ok()).filter(|choice| !weighty(choice))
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

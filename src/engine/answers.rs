//! Questions, and messages outside any flow.

use super::{Advice, Effect, Need, turn::Turn};
use crate::{
    form::{Choice, Problem},
    language::say,
    message::Rich,
    office::{self, tickets},
    playgroup::{Change, Knowledge},
    understand::{Aside, Heard, Intent, Message, Question, Reply, Verb, topics::Finding},
};

impl<'a> Turn<'a> {
    pub(super) fn knows_playgroup(&self) -> bool {
        self.flows.iter().any(|name| name.is_personal())
    }

    pub(super) fn knowledge(&self) -> &'a Knowledge {
        &self.world.knowledge[self.language() as usize]
    }

    /// In the middle of a trip, a question is about the playgroup only if it says so.
    fn findings(&self, message: &Message<'_>, question: &Question) -> Option<Vec<Finding>> {
        let is_travelling = self.session.state.active.is_some_and(|name| !name.is_personal());
        let is_ours = self.knows_playgroup()
            && (!is_travelling || message.is_about_playgroup() || message.named_group().is_some());
        is_ours.then(|| self.knowledge().index.look_up(message, question))
    }

    pub(super) fn passages(&self, message: &Message<'_>, question: &Question) -> Vec<&'a Rich> {
        let passage = |finding: Finding| match finding {
            Finding::Passage(number) => Some(&self.knowledge().passages[number].text),
            _ => None,
        };
        self.findings(message, question).into_iter().flatten().filter_map(passage).collect()
    }

    /// From the knowledge base, in the model's words if they pass the guards. If unsure, the choice of topics to offer.
    pub(super) fn answer_question(
        &mut self,
        message: &Message<'_>,
        question: &Question,
        advice: Option<&Advice>,
    ) -> Option<Problem> {
        let (words, passages) = (self.words(), &self.knowledge().passages);
        let Some(findings) = self.findings(message, question) else {
            self.say_key(if question.intent == Intent::Advice { "no-travel-advice" } else { "cannot-answer" });
            return None;
        };
        let known = office::from_records(self.bureau(), &self.caller(), message);
        if let Some((text, true)) = &known {
            self.say(text.clone());
            if findings.len() <= 1 {
                return None;
            }
        }
        if let Some(reply) = advice.and_then(|advice| self.grounded_answer(advice, &self.passages(message, question))) {
            self.say(reply);
            return None;
        }
        let (mut is_open, mut unsure) = (false, Vec::new());
        for finding in findings {
            match finding {
                Finding::Passage(number) => self.say(passages[number].text.clone()),
                Finding::Topic(topic) => is_open |= !self.answer_from_records(topic),
                Finding::Unsure(numbers) if numbers.is_empty() || !unsure.is_empty() => is_open = true,
                Finding::Unsure(numbers) => unsure = numbers,
            }
        }
        if let Some((text, is_whole)) = known {
            self.say(if is_whole { Rich::default() } else { text });
            return None;
        }
        let is_foreign = matches!(question.intent, Intent::None | Intent::Advice) && self.own_enrolments().is_empty();
        let asked = if self.session.state.active.is_some() { &question.quote } else { message.quote() };
        if is_open && is_foreign {
            self.say_key("cannot-answer");
        } else if is_open {
            let mut desk = self.office.desk.clone();
            desk.note_question(self.session.user.clone(), &question.quote, self.now.to_utc());
            self.effects.push(Effect::Change(Change::Desk(desk)));
            let offer = tickets::offer(self.bureau(), &self.caller(), asked);
            let text = Rich::join([say!(words, "no-answer"), offer.text], " ");
            if unsure.is_empty() && !offer.choices.is_empty() {
                return Some(Problem::offering(text, offer.choices));
            }
            self.say(if offer.choices.is_empty() { text } else { say!(words, "no-answer") });
        }
        let topics = unsure
            .iter()
            .map(|number| Choice::command(&passages[*number].heading, Verb::Topic.with(&passages[*number].heading)));
        let verb = if self.world.policy.staff.can_answer() { Verb::Pass } else { Verb::Human };
        let team = Choice::command(words.plain("choice-ask-team"), verb.with(asked));
        (!unsure.is_empty()).then(|| Problem::offering(say!(words, "which-topic"), topics.chain([team])))
    }

    pub(super) fn show_topic(&mut self, heading: &str) {
        let passage = self
            .world
            .knowledge
            .iter()
            .flat_map(|knowledge| &knowledge.passages)
            .find(|passage| passage.heading == heading);
        self.offer(
            passage.map_or_else(|| say!(self.words(), "outdated-button"), |passage| passage.text.clone()),
            Vec::new(),
        );
        self.advance(Vec::new());
    }

    pub(super) fn answer_idle(&mut self, message: &Message<'_>, heard: &Heard) -> Result<(), Need> {
        let (words, is_new) = (self.words(), self.session.state.prompt.id == 0);
        if heard.said.reply.is_some() || heard.aside == Some(Aside::Thanks) {
            let is_yes = heard.said.reply != Some(Reply::No) && message.is_plain_yes() && self.session.private;
            if heard.aside != Some(Aside::Thanks) && self.repeat_question(None) {
                return Ok(());
            }
            match self.own_enrolments().last().filter(|own| is_yes && own.status != crate::playgroup::Status::Accepted)
            {
                Some(own) => self.say(say!(words, "already-submitted", id = own.id)),
                None if is_new => self.show_menu(say!(words, "welcome")),
                None => self.offer(say!(words, "any-time"), Vec::new()),
            }
            return Ok(());
        }
        if heard.aside.is_some_and(|aside| aside != Aside::Declines) {
            self.show_menu(say!(words, "welcome"));
            return Ok(());
        }
        let passages = heard.question.as_ref().map(|question| self.passages(message, question)).unwrap_or_default();
        if matches!(heard.said.intent, Intent::Absence | Intent::Team)
            && self.knows_playgroup()
            && self.news(message) != Some(crate::understand::News::Question)
        {
            self.say(Rich::join(passages.into_iter().cloned(), "\n\n"));
            self.offer_to_pass_on(message);
            return Ok(());
        }
        let is_family = self.session.private && self.knows_playgroup() && !self.own_enrolments().is_empty();
        let is_known = heard.question.is_some()
            && self.knows_playgroup()
            && office::from_records(self.bureau(), &self.caller(), message).is_some_and(|(_, is_whole)| is_whole);
        let is_foreign = matches!(heard.said.intent, Intent::None | Intent::Advice) && passages.is_empty() && !is_known;
        let question = heard.question.as_ref().filter(|_| self.knows_playgroup() && !is_foreign);
        let advice =
            self.consult(None, message, heard.question.as_ref().filter(|_| heard.said.intent != Intent::Advice))?;
        if let Some(name) = advice.and_then(|advice| self.advised_flow(advice)).filter(|_| passages.is_empty()) {
            return if self.open(name) { self.respond_anew(name, message, true) } else { Ok(()) };
        }
        match question {
            Some(question) => {
                let unsure = self.answer_question(message, question, advice);
                self.view.step = Some("greeting");
                match unsure {
                    Some(Problem { text, choices }) => self.offer(text, choices),
                    None => self.invite(),
                }
            }
            None if heard.said.intent == Intent::Advice => {
                self.say(advice.and_then(|advice| self.guarded_reply(advice, "")).unwrap_or_default());
                self.show_menu(say!(words, "no-travel-advice"));
            }
            None => {
                let reply = advice.and_then(|advice| {
                    self.grounded_answer(advice, &[])
                        .or_else(|| self.small_talk(advice).filter(|_| heard.question.is_none()))
                });
                match reply {
                    None if is_family => self.offer_to_pass_on(message),
                    None if !is_new && let Some(menu) = office::menu(self.bureau(), &self.role()) => {
                        self.say_key("not-sure");
                        self.carry_out(menu);
                    }
                    reply => self
                        .show_menu(reply.unwrap_or_else(|| say!(words, if is_new { "welcome" } else { "not-sure" }))),
                }
            }
        }
        Ok(())
    }

    pub(super) fn show_menu(&mut self, mut text: Rich) {
        let (words, flows) = (self.words(), self.flows.clone());
        text.paragraph(say!(words, "menu"));
        flows.iter().for_each(|name| {
            text.bullet(say!(words, &format!("about-{}", name.name()), playgroup = self.world.playgroup.name))
        });
        let mut own = Vec::new();
        if self.session.private && self.knows_playgroup() && !self.own_enrolments().is_empty() {
            text.paragraph(say!(words, "menu-for-families", slash = self.slash()));
            own = [("menu-absence", Verb::Absent), ("menu-bills", Verb::Bills)]
                .map(|(key, verb)| Choice::command(words.plain(key), verb))
                .into();
        }
        let choices = flows
            .iter()
            .map(|name| Choice::command(words.plain(&format!("menu-{}", name.name())), name.verb()))
            .chain(own);
        self.view.step = Some("greeting");
        self.offer(text, choices.collect());
    }
}

//! Questions, and messages outside any flow.

use super::{Advice, Need, commands, repair::Aside, turn::Turn};
use crate::{
    form::{Choice, FlowName},
    language::{Utterance, say},
    message::Rich,
};

impl<'a> Turn<'a> {
    pub(super) fn knows_playgroup(&self) -> bool {
        self.flows().contains(&FlowName::Registration)
    }

    /// The passages that answer the message's questions, or the whole of it if it has none.
    pub(super) fn passages(&self, u: &Utterance<'_>) -> Vec<&'a Rich> {
        let questions = u.questions();
        let asked = questions.first().zip(questions.last()).map(|(first, last)| u.part(first.start..last.end));
        let knowledge = &self.world.knowledge[self.language() as usize];
        let mut found = asked.map(|asked| knowledge.search(&asked)).unwrap_or_default();
        if found.is_empty() && (questions.is_empty() || questions[0].len() <= 5) {
            found = knowledge.search(u);
        }
        found.retain(|_| self.knows_playgroup());
        found
    }

    /// From the knowledge base, in the model's words if they pass the guards. With `admit`, "I don't know" is an answer.
    pub(super) fn answer_question(&mut self, u: &Utterance<'_>, advice: Option<&Advice>, admit: bool) -> bool {
        let travelling = self.session.state.active.is_some_and(|name| name != FlowName::Registration);
        let passages = if travelling && !u.has("playgroup") && !u.has("group") { Vec::new() } else { self.passages(u) };
        match advice.and_then(|advice| self.grounded_answer(advice, &passages)) {
            Some(reply) => self.say(reply),
            None if !passages.is_empty() => passages.into_iter().for_each(|passage| self.say(passage.clone())),
            None if !admit => return false,
            None if travelling || !self.knows_playgroup() => self.say_key("cannot-answer"),
            None => {
                let contacts = self.world.describe(self.language()).contacts();
                let text = say!(self.words(), "do-not-know", slash = Self::slash(self.session.user.channel));
                self.say(Rich::join([text, contacts], "\n"));
                let (user, now) = (self.session.user.clone(), self.now.to_utc());
                let question = u.questions().first().map_or(u.text, |span| u.raw(span.clone()));
                self.desk_mut().note_question(user, question, now);
            }
        }
        true
    }

    pub(super) fn advise_on_travel(&mut self, u: &Utterance<'_>) -> Result<(), Need> {
        let reply = self.consult(None, u, false)?.and_then(|advice| self.guarded_reply(advice, ""));
        self.say(reply.unwrap_or_default());
        match self.session.state.active {
            Some(_) => self.refuse(say!(self.words(), "no-travel-advice")),
            None => self.show_menu(say!(self.words(), "no-travel-advice")),
        }
        Ok(())
    }

    pub(super) fn answer_idle(&mut self, u: &Utterance<'_>) -> Result<(), Need> {
        let (words, asks) = (self.words(), !u.questions().is_empty());
        let aside = Aside::of(u);
        if u.is_plain_yes() || u.is_plain_no() || matches!(aside, Some(Aside::Thanks)) {
            let latest = self.office.register.of_family(&self.session.user).next_back().map(|entry| &entry.record);
            match latest.filter(|record| record.status.is_open() && u.is_plain_yes() && self.session.private) {
                Some(record) => self.say(say!(words, "already-submitted", id = record.id)),
                None if self.session.state.prompt.id == 0 => self.show_menu(say!(words, "welcome")),
                None => self.offer(say!(words, "any-time"), Vec::new()),
            }
            return Ok(());
        }
        if aside.is_some() || u.has("what_can_you_do") {
            self.show_menu(say!(words, "welcome"));
            return Ok(());
        }
        if u.has("absence") && !asks && self.knows_playgroup() && self.answer_question(u, None, false) {
            let text = say!(words, "tell-the-team", slash = Self::slash(self.session.user.channel));
            self.offer(Rich::join([text, self.world.describe(self.language()).contacts()], "\n"), Vec::new());
            return Ok(());
        }
        let on_topic = asks || u.has("playgroup") || u.has("group") || u.word_count() <= 3;
        let advice = self.consult(None, u, on_topic)?;
        let wanted = advice.and_then(|advice| self.flows().into_iter().find(|name| name.name() == advice.intent));
        if let Some(name) = wanted.filter(|_| self.passages(u).is_empty()) {
            return if self.open(name) { self.answer_in(name, u, true) } else { Ok(()) };
        }
        if on_topic && self.knows_playgroup() && self.answer_question(u, advice, asks) {
            self.view.step = Some("greeting");
            let is_new = self.office.register.of_family(&self.session.user).next().is_none();
            let invite = is_new && self.session.state.prompt.choices.len() != 1;
            let choices =
                is_new.then(|| Choice::command(words.plain("menu-registration"), "register")).into_iter().collect();
            self.offer(if invite { say!(words, "offer-registration") } else { Rich::default() }, choices);
        } else {
            let reply = advice.and_then(|advice| self.small_talk(advice, u));
            self.show_menu(reply.unwrap_or_else(|| {
                say!(words, if self.session.state.prompt.id == 0 { "welcome" } else { "not-sure" })
            }));
        }
        Ok(())
    }

    pub(super) fn show_menu(&mut self, mut text: Rich) {
        let (words, flows) = (self.words(), self.flows());
        text.paragraph(say!(words, "menu"));
        flows.iter().for_each(|name| {
            text.bullet(say!(words, &format!("about-{}", name.name()), playgroup = self.world.playgroup.name))
        });
        if self.session.private
            && self.office.register.of_family(&self.session.user).any(|entry| entry.record.status.is_open())
        {
            text.paragraph(say!(words, "menu-for-families", slash = Self::slash(self.session.user.channel)));
        }
        let choices = flows
            .iter()
            .map(|name| Choice::command(words.plain(&format!("menu-{}", name.name())), commands::of_flow(*name)));
        self.view.step = Some("greeting");
        self.offer(text, choices.collect());
    }
}

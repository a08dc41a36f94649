//! `/mydata` and `/forget`.

use serde_json::json;

use super::{Effect, session::State, turn::Turn};
use crate::{
    form::Choice,
    language::say,
    message::{Attachment, Reply},
    playgroup::Entry,
    understand::{Command, Verb},
};

impl Turn<'_> {
    pub(super) fn send_my_data(&mut self) {
        if !self.session.private {
            return self.point_to_private(Verb::MyData);
        }
        let (user, describe) = (&self.session.user, self.world.describe(self.language()));
        let entries: Vec<_> = self.office.register.of_family(user).collect();
        let questions: Vec<_> = self.desk().questions.iter().filter(|question| question.user == *user).collect();
        let data = json!({"registrations": entries, "conversation": self.session, "usage": self.session.usage, "unansweredQuestions": questions, "handover": self.desk().ticket_of(user)});
        let mut text = say!(self.words(), "my-data", count = entries.len());
        for entry in entries {
            text.paragraph(self.headline(&entry.record, self.language()));
            text.line(describe.record(&entry.record));
        }
        self.out.send(Reply { files: vec![Attachment::new("my-data.json", format!("{data:#}\n"))], ..text.into() });
        self.advance(Vec::new());
    }

    pub(super) fn forget(&mut self, confirmed: bool) {
        let (words, user) = (self.words(), self.session.user.clone());
        let entries: Vec<_> = self.office.register.of_family(&user).collect();
        if !confirmed {
            let choices = vec![
                Choice::command(words.plain("choice-forget"), Command::from(Verb::Forget).confirmed()),
                Choice::command(words.plain("choice-keep"), Verb::Keep),
            ];
            return self.offer(say!(words, "confirm-forget", count = entries.len()), choices);
        }
        self.effects.push(Effect::Forget(user.clone()));
        let theirs = self.world.wording.of(self.world.policy.admin_language);
        for Entry { record, history, .. } in entries {
            self.effects.push(Effect::Erase(record.id.clone()));
            // The number is all that is left to tell, and every leader who ever had the child may hold a copy.
            let versions: Vec<_> = [record].into_iter().chain(history).collect();
            self.notify(
                None,
                &versions,
                say!(theirs, "notice-erased", id = record.id),
                say!(theirs, "notice-erased-why"),
            );
        }
        // The day's counts stay for a day, or forgetting would lift every limit.
        self.session.state = State::default();
        self.session.last_seen -= chrono::Duration::days(i64::from(self.world.policy.retention.conversation_days) - 1);
        self.say_key("forgotten");
    }
}

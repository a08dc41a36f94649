//! The playgroup's office: the admins' commands, notices, and a person taking over a conversation.

mod decisions;
mod handover;
mod notices;
mod reports;

use super::{commands::CONFIRMED, turn::Turn};
use crate::{
    flows::registration::Draft,
    form::{Choice, FlowName},
    language::{Language, say},
    message::Rich,
    playgroup::{Entry, Record, Status, year_name},
};

const CHOICES_SHOWN: usize = 10;

impl<'a> Turn<'a> {
    /// An admin, in a place where nobody else reads along.
    pub(super) fn is_admin(&self) -> bool {
        let (policy, chat) = (&self.world.policy, self.session.chat.without_thread());
        policy.admins.contains(&self.session.user)
            && (self.session.private || policy.notify.iter().any(|room| room.without_thread() == chat))
    }

    pub(super) fn admin_command(&mut self, name: &str, argument: &str, confirmed: bool) {
        if !self.is_admin() {
            return self.say_key(if self.world.policy.admins.contains(&self.session.user) {
                "admin-not-here"
            } else {
                "admins-only"
            });
        }
        self.session.language.get_or_insert(self.world.policy.admin_language);
        match name {
            "registrations" => self.list_registrations(argument),
            "export" => self.export(argument),
            "stats" => self.stats(),
            "questions" => self.list_questions(argument),
            "broadcast" => self.broadcast(argument, confirmed),
            "reply" | "release" => self.answer_ticket(name == "release", argument),
            "add" => {
                if self.begin_registration(Draft::new(None, true)) {
                    self.refuse(say!(self.words(), "admin-add"));
                }
            }
            _ => {
                if let Some(entry) = self.pick_registration(name, argument) {
                    self.on_registration(name, entry, confirmed);
                }
            }
        }
    }

    fn on_registration(&mut self, command: &str, entry: &Entry, confirmed: bool) {
        let (words, id) = (self.words(), &entry.record.id);
        match command {
            "accept" => self.decide(entry, Status::Accepted, confirmed),
            "waitlist" => self.decide(entry, Status::Waiting, confirmed),
            "decline" => self.decide(entry, Status::Declined, confirmed),
            "erase" if confirmed => {
                self.effects.push(super::Effect::Erase(id.clone()));
                if self.session.state.registration.as_ref().and_then(Draft::origin) == Some(id) {
                    self.session.state.discard(FlowName::Registration);
                }
                self.offer(say!(words, "admin-erased", id = id), Vec::new());
            }
            "erase" => self.ask_to_confirm(
                say!(words, "admin-confirm-erase", id = id, name = entry.record.child.full_name),
                "choice-forget",
                &format!("erase {id}"),
            ),
            _ => {
                if self.amend(entry, command == "withdraw", true) {
                    self.advance(Vec::new());
                }
            }
        }
    }

    fn ask_to_confirm(&mut self, text: Rich, label: &str, command: &str) {
        let words = self.words();
        self.offer(
            text,
            vec![
                Choice::command(words.plain(label), format!("{command}{CONFIRMED}")),
                Choice::command(words.plain("choice-cancel"), "keep"),
            ],
        );
    }

    /// The registration that a number names. Anything else gets a choice, so that no name decides by itself.
    fn pick_registration(&mut self, command: &str, argument: &str) -> Option<&'a Entry> {
        let register = &self.office.register;
        register.find(argument).or_else(|| {
            let undecided = |entry: &&Entry| {
                !argument.is_empty()
                    || matches!(entry.record.status, Status::Submitted | Status::Waiting)
                    || matches!(command, "edit" | "erase")
            };
            let numbered: Vec<&Entry> = argument.split([' ', ',']).filter_map(|word| register.find(word)).collect();
            let found = if numbered.is_empty() { self.search(argument) } else { numbered };
            let found: Vec<&Entry> = found.into_iter().filter(undecided).take(CHOICES_SHOWN).collect();
            let choice =
                |entry: &&Entry| Choice::command(entry.record.label(), format!("{command} {}", entry.record.id));
            let key = if found.is_empty() { "admin-none-found" } else { "which-registration" };
            let cancel = (!found.is_empty()).then(|| Choice::command(self.words().plain("choice-cancel"), "keep"));
            self.offer(say!(self.words(), key), found.iter().map(choice).chain(cancel).collect());
            None
        })
    }

    /// One line: the number, the child, the days and the status.
    pub(super) fn headline(&self, record: &Record, language: Language) -> Rich {
        let describe = self.world.describe(language);
        let status = say!(describe.words, "status", status = record.status.name()).plain();
        Rich::bold(&record.id).and(format!(
            " {} · {} · {} · {status}",
            record.child.full_name,
            year_name(record.school_year),
            describe.days(&record.booking.selected_days)
        ))
    }
}

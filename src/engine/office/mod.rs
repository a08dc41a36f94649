//! The playgroup's office: the admins' commands, notices, and a person taking over a conversation.

mod decisions;
mod family;
mod handover;
mod notices;
mod reports;

use super::turn::Turn;
use crate::{
    flows::registration::Draft,
    form::{Choice, FlowName},
    language::{Language, say},
    message::Rich,
    playgroup::{Entry, Record, Status, year_name},
    understand::{Command, Verb},
};

const CHOICES_SHOWN: usize = 10;

impl<'a> Turn<'a> {
    /// An admin, in a place where nobody else reads along.
    pub(super) fn is_admin(&self) -> bool {
        let (policy, chat) = (&self.world.policy, self.session.chat.without_thread());
        policy.admins.contains(&self.session.user)
            && (self.session.private || policy.notify.iter().any(|room| room.without_thread() == chat))
    }

    pub(super) fn admin_command(&mut self, Command { verb, argument, is_confirmed }: Command) {
        let argument = argument.as_str();
        if !self.is_admin() {
            return self.say_key(if self.world.policy.admins.contains(&self.session.user) {
                "admin-not-here"
            } else {
                "admins-only"
            });
        }
        self.session.language.get_or_insert(self.world.policy.admin_language);
        match verb {
            Verb::Registrations => self.list_registrations(argument),
            Verb::Export => self.export(argument),
            Verb::Stats => self.stats(),
            Verb::Questions => self.list_questions(argument),
            Verb::Broadcast => self.broadcast(argument, is_confirmed),
            Verb::Reply | Verb::Release => self.answer_ticket(verb == Verb::Release, argument),
            Verb::Add => {
                if self.begin_registration(Draft::new(None, true)) {
                    self.refuse(say!(self.words(), "admin-add"));
                }
            }
            _ => {
                if let Some(entry) = self.pick_registration(verb, argument) {
                    self.on_registration(verb, entry, is_confirmed);
                }
            }
        }
    }

    fn on_registration(&mut self, verb: Verb, entry: &Entry, confirmed: bool) {
        let (words, id) = (self.words(), &entry.record.id);
        match verb {
            Verb::Accept => self.decide(entry, Status::Accepted, confirmed),
            Verb::Waitlist => self.decide(entry, Status::Waiting, confirmed),
            Verb::Decline => self.decide(entry, Status::Declined, confirmed),
            Verb::Erase if confirmed => {
                self.effects.push(super::Effect::Erase(id.clone()));
                if self.session.state.drafts.registration.as_ref().and_then(Draft::origin) == Some(id) {
                    self.session.state.discard(FlowName::Registration);
                }
                self.offer(say!(words, "admin-erased", id = id), Vec::new());
            }
            Verb::Erase => self.ask_to_confirm(
                say!(words, "admin-confirm-erase", id = id, name = entry.record.child.full_name),
                "choice-forget",
                Verb::Erase.with(id),
            ),
            _ => {
                if self.amend(entry, verb == Verb::Withdraw, true) {
                    self.advance(Vec::new());
                }
            }
        }
    }

    fn ask_to_confirm(&mut self, text: Rich, label: &str, command: Command) {
        let words = self.words();
        self.offer(
            text,
            vec![
                Choice::command(words.plain(label), command.confirmed()),
                Choice::command(words.plain("choice-cancel"), Verb::Keep),
            ],
        );
    }

    /// The registration that a number names. Anything else gets a choice, so that no name decides by itself.
    fn pick_registration(&mut self, verb: Verb, argument: &str) -> Option<&'a Entry> {
        let register = &self.office.register;
        register.find(argument).or_else(|| {
            let undecided = |entry: &&Entry| {
                !argument.is_empty()
                    || matches!(entry.record.status, Status::Submitted | Status::Waiting)
                    || matches!(verb, Verb::Edit | Verb::Erase)
            };
            let numbered: Vec<&Entry> = argument.split([' ', ',']).filter_map(|word| register.find(word)).collect();
            let found = if numbered.is_empty() { self.search(argument) } else { numbered };
            let found: Vec<&Entry> = found.into_iter().filter(undecided).take(CHOICES_SHOWN).collect();
            let choice = |entry: &&Entry| Choice::command(entry.record.label(), verb.with(&entry.record.id));
            let key = if found.is_empty() { "admin-none-found" } else { "which-registration" };
            let cancel = (!found.is_empty()).then(|| Choice::command(self.words().plain("choice-cancel"), Verb::Keep));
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

//! Where a person's data lie, and how each copy goes: records, conversations, queues, files and backups.

use super::{
    books,
    records::{DESK, FAMILIES, INBOX, JOBS, OUTBOX, REGISTRATIONS, SESSIONS},
    state::Hub,
};
use crate::{
    channels::terminal,
    engine::Session,
    language::say,
    message::{Address, Channel, Letter, LetterKind, Reply, UserId, is_export},
    playgroup::Ticket,
    store::{Result, SET_ASIDE},
};

impl Hub {
    fn conversations_of(&self, user: &UserId) -> Result<Vec<String>> {
        let in_groups = self.store.keys(&format!("{SESSIONS}{user} {}:", user.channel.name()), usize::MAX)?;
        Ok(in_groups.iter().map(|key| key[SESSIONS.len()..].to_owned()).chain([user.to_string()]).collect())
    }

    fn members_of(&self, id: &str) -> Vec<UserId> {
        let family = self.office.register.get(id).map(|own| self.office.register.family_of(own));
        family.into_iter().flat_map(|family| &family.members).map(|member| member.user.clone()).collect()
    }

    /// On request, it also takes what the family has written and been sent; with its last registration, all of them.
    pub fn erase_on_request(&mut self, id: &str, asker: &UserId) -> Result<()> {
        let members = self.members_of(id);
        self.erase_registration(id)?;
        for user in members {
            if user != *asker && self.office.register.of_user(&user).is_empty() {
                self.forget(&user)?;
            } else {
                self.erase_words_of(&user);
                self.withdraw_letters(|letter| letter.about.as_ref() == Some(&user) && letter.registration.is_none());
            }
        }
        Ok(())
    }

    /// A family goes with its last registration. Its bills stay, and never had a name.
    pub fn erase_registration(&mut self, id: &str) -> Result<()> {
        let Some(family) = self.office.register.get(id).map(|own| own.family.clone()) else { return Ok(()) };
        let members = self.members_of(id);
        self.office.register.remove(id);
        let is_last = self.office.register.family(&family).is_none();
        for key in
            [format!("{REGISTRATIONS}{id}")].into_iter().chain(is_last.then(|| format!("{FAMILIES}{}", family.0)))
        {
            self.store.erase(&format!("{SET_ASIDE}{key}"));
            self.store.erase(&key);
        }
        // The family or an admin may have it open, or among their choices, now or in a backup.
        for user in self.world.policy.staff.admins.clone().iter().chain(&members) {
            for conversation in self.conversations_of(user)? {
                let key = format!("{SESSIONS}{conversation}");
                if let Some(mut session) = self.store.get::<Session>(&key)? {
                    session.let_go_of(id);
                    self.store.put(&key, &session);
                }
                self.store.note_erasure(&key);
                self.store.erase(&format!("{SET_ASIDE}{key}"));
            }
        }
        self.withdraw_letters(|letter| letter.registration.as_deref() == Some(id));
        for user in &members {
            self.delete_files_of(user);
            if self.office.register.of_user(user).is_empty() {
                self.erase_words_of(user);
            }
        }
        self.withdraw_exports();
        Ok(())
    }

    pub fn erase_tickets(&mut self, numbers: Vec<u32>) {
        for number in numbers {
            self.office.inbox.remove(number);
            self.store.erase(&books::ticket_key(number));
        }
    }

    /// Their tickets and their unanswered questions.
    fn erase_words_of(&mut self, user: &UserId) {
        self.erase_tickets(self.office.inbox.of(user).map(|ticket: &Ticket| ticket.number).collect());
        self.office.desk.forget(user);
        books::save_desk(&mut self.store, &self.office.desk);
        self.store.note_erasure(DESK);
    }

    /// An export that waits in the outbox, or lies in a terminal admin's folder, holds every family.
    fn withdraw_exports(&mut self) {
        let text = say!(self.world.wording.of(self.world.policy.staff.language), "export-withdrawn");
        for lane in self.withdraw_letters(|letter| letter.kind == LetterKind::Export) {
            self.post(lane, Letter::personal(Reply::ringing(text.clone()), None));
        }
        // They may have printed a family's bill, too.
        let admins = &self.world.policy.staff.admins;
        let is_admins = |file: &std::path::Path| {
            admins.iter().any(|admin| file.starts_with(terminal::folder(&self.data_dir, &admin.id)))
        };
        let folders = self.data_dir.join("files").read_dir().into_iter().flatten().flatten();
        for file in folders.flat_map(|folder| folder.path().read_dir().into_iter().flatten().flatten()) {
            if is_export(&file.file_name().to_string_lossy())
                || (is_admins(&file.path()) && file.file_name().to_string_lossy().ends_with(".pdf"))
            {
                let _ = std::fs::remove_file(file.path());
            }
        }
    }

    fn delete_files_of(&self, user: &UserId) {
        if user.channel == Channel::Terminal {
            let _ = std::fs::remove_dir_all(terminal::folder(&self.data_dir, &user.id));
        }
    }

    pub fn erase_conversation(&mut self, conversation: &str, user: &UserId) {
        let key = format!("{SESSIONS}{conversation}");
        for key in [format!("{SET_ASIDE}{key} input"), format!("{SET_ASIDE}{key}"), key] {
            self.store.erase(&key);
        }
        self.cancel_jobs(|job| job.conversation == conversation);
        for (number, _) in self.inbox.remove(conversation).unwrap_or_default() {
            INBOX.remove(&mut self.store, number);
        }
        if user.channel == Channel::Terminal {
            self.collect(&Address::new(Channel::Terminal, &user.id));
        }
        self.delete_files_of(user);
    }

    pub fn forget(&mut self, user: &UserId) -> Result<()> {
        for conversation in self.conversations_of(user)? {
            self.erase_conversation(&conversation, user);
        }
        self.erase_words_of(user);
        for family in self.office.register.families_of(user) {
            self.store.note_erasure(&format!("{FAMILIES}{}", family.id.0));
        }
        self.withdraw_letters(|letter| letter.about.as_ref() == Some(user));
        Ok(())
    }

    pub fn scrub_backups(&mut self) {
        if let Err(error) = self.shelf.scrub(&mut self.store, &[INBOX.prefix, JOBS.prefix, OUTBOX.prefix]) {
            tracing::error!("what was erased is still in the backups: {error}");
        }
    }
}

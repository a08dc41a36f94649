//! Where a person's data lie, and how each copy goes: records, conversations, queues, files and backups.

use super::{
    hub::Hub,
    records::{DESK, INBOX, JOBS, OUTBOX, REGISTRATIONS, SESSIONS},
};
use crate::{
    channels::terminal,
    documents::export,
    engine::{Letter, LetterKind},
    language::say,
    message::{Address, Channel, Reply, UserId},
    store::{Result, SET_ASIDE},
};

impl Hub {
    fn conversations_of(&self, user: &UserId) -> Result<Vec<String>> {
        let in_groups = self.store.keys(&format!("{SESSIONS}{user} {}:", user.channel.name()), usize::MAX)?;
        Ok(in_groups.iter().map(|key| key[SESSIONS.len()..].to_owned()).chain([user.to_string()]).collect())
    }

    /// On request, it also takes what the family has written and been sent; with its last registration, all of them.
    pub fn erase_on_request(&mut self, id: &str, asker: &UserId) -> Result<()> {
        let family = self.office.register.get(id).and_then(|entry| entry.family.clone());
        self.erase_registration(id)?;
        let Some(family) = family else { return Ok(()) };
        if family != *asker && self.office.register.of_family(&family).next().is_none() {
            return self.forget(&family);
        }
        self.office.desk.questions.retain(|question| question.user != family);
        self.store.put(DESK, &self.office.desk);
        self.store.note_erasure(DESK);
        self.withdraw_letters(|letter| letter.about.as_ref() == Some(&family) && letter.registration.is_none());
        Ok(())
    }

    pub fn erase_registration(&mut self, id: &str) -> Result<()> {
        let Some(entry) = self.office.register.remove(id) else { return Ok(()) };
        self.store.erase(&format!("{REGISTRATIONS}{id}"));
        self.store.erase(&format!("{SET_ASIDE}{REGISTRATIONS}{id}"));
        // The family or an admin may have it open, or among their choices, now or in a backup.
        let holds_it = |session: &str| session.contains(id) || session.contains(&entry.record.child.full_name);
        for user in self.world.policy.admins.clone().iter().chain(&entry.family) {
            for conversation in self.conversations_of(user)? {
                let key = format!("{SESSIONS}{conversation}");
                if self.store.get::<serde_json::Value>(&key)?.is_some_and(|session| holds_it(&session.to_string())) {
                    self.store.remove(&key);
                }
                self.store.note_erasure(&key);
                self.store.erase(&format!("{SET_ASIDE}{key}"));
            }
        }
        self.withdraw_letters(|letter| letter.registration.as_deref() == Some(id));
        if let Some(family) = &entry.family {
            self.delete_files_of(family);
        }
        self.withdraw_exports();
        Ok(())
    }

    /// An export that waits in the outbox, or lies in a terminal admin's folder, holds every family.
    fn withdraw_exports(&mut self) {
        let text = say!(self.world.wording.of(self.world.policy.admin_language), "export-withdrawn");
        for lane in self.withdraw_letters(|letter| letter.kind == LetterKind::Export) {
            self.post(lane, Letter::personal(Reply::ringing(text.clone()), None));
        }
        let folders = self.data_dir.join("files").read_dir().into_iter().flatten().flatten();
        for file in folders.flat_map(|folder| folder.path().read_dir().into_iter().flatten().flatten()) {
            if export::is_export(&file.file_name().to_string_lossy()) {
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
        self.office.desk.forget(user);
        self.store.put(DESK, &self.office.desk);
        self.store.note_erasure(DESK);
        self.withdraw_letters(|letter| letter.about.as_ref() == Some(user));
        Ok(())
    }

    pub fn scrub_backups(&mut self) {
        if let Err(error) = self.shelf.scrub(&mut self.store, &[INBOX.prefix, JOBS.prefix, OUTBOX.prefix]) {
            tracing::error!("what was erased is still in the backups: {error}");
        }
    }
}

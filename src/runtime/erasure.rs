//! Where a person's data lie, and how each copy goes: records, conversations, queues, files and backups.

use super::{
    holdings::Holdings,
    records::{DESK, FAMILIES, REGISTRATIONS, SESSIONS},
    rows::Lane,
};
use crate::{
    channels::terminal,
    engine::{Session, World},
    language::say,
    message::{Address, Channel, Letter, LetterKind, Reply, UserId, is_export},
    store::{Result, SET_ASIDE},
};

pub(super) struct Eraser<'a> {
    pub held: &'a mut Holdings,
    pub world: &'a World,
}

impl Eraser<'_> {
    fn conversations_of(&self, user: &UserId) -> Result<Vec<String>> {
        let in_groups = self.held.store.keys(&format!("{SESSIONS}{user} {}:", user.channel.name()), usize::MAX)?;
        Ok(in_groups.iter().map(|key| key[SESSIONS.len()..].to_owned()).chain([user.to_string()]).collect())
    }

    fn withdraw_letters(&mut self, unwanted: impl Fn(&Letter) -> bool) -> Vec<Lane> {
        self.held.outbox.withdraw(&mut self.held.store, unwanted)
    }

    fn members_of(&self, id: &str) -> Vec<UserId> {
        let family = self.held.books.office.register.get(id).map(|own| self.held.books.office.register.family_of(own));
        family.into_iter().flat_map(|family| &family.members).map(|member| member.user.clone()).collect()
    }

    /// On request, it also takes what the family has written and been sent; with its last registration, all of them.
    pub fn erase_on_request(&mut self, id: &str, asker: &UserId) -> Result<()> {
        let members = self.members_of(id);
        self.erase_registration(id)?;
        for user in members {
            if user != *asker && self.held.books.office.register.of_user(&user).is_empty() {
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
        let Some(family) = self.held.books.office.register.get(id).map(|own| own.family.clone()) else { return Ok(()) };
        let members = self.members_of(id);
        self.held.books.office.register.remove(id);
        let is_last = self.held.books.office.register.family(&family).is_none();
        for key in
            [format!("{REGISTRATIONS}{id}")].into_iter().chain(is_last.then(|| format!("{FAMILIES}{}", family.0)))
        {
            self.held.store.erase(&format!("{SET_ASIDE}{key}"));
            self.held.store.erase(&key);
        }
        // The family or an admin may have it open, or among their choices, now or in a backup.
        for user in self.world.policy.staff.admins.iter().chain(&members) {
            for conversation in self.conversations_of(user)? {
                let key = format!("{SESSIONS}{conversation}");
                if let Some(mut session) = self.held.store.get::<Session>(&key)? {
                    session.let_go_of(id);
                    self.held.store.put(&key, &session);
                }
                self.held.store.note_erasure(&key);
                self.held.store.erase(&format!("{SET_ASIDE}{key}"));
            }
        }
        self.withdraw_letters(|letter| letter.registration.as_deref() == Some(id));
        for user in &members {
            self.delete_files_of(user);
            if self.held.books.office.register.of_user(user).is_empty() {
                self.erase_words_of(user);
            }
        }
        self.withdraw_exports();
        Ok(())
    }

    /// Their tickets and their unanswered questions.
    fn erase_words_of(&mut self, user: &UserId) {
        let Holdings { store, books, .. } = &mut *self.held;
        books.erase_tickets(store, books.office.inbox.of(user).map(|ticket| ticket.number).collect());
        books.office.desk.forget(user);
        books.save_desk(store);
        store.note_erasure(DESK);
    }

    /// An export that waits in the outbox, or lies in a terminal admin's folder, holds every family.
    fn withdraw_exports(&mut self) {
        let text = say!(self.world.wording.of(self.world.policy.staff.language), "export-withdrawn");
        for lane in self.withdraw_letters(|letter| letter.kind == LetterKind::Export) {
            self.held.outbox.post(&mut self.held.store, lane, Letter::personal(Reply::ringing(text.clone()), None));
        }
        // They may have printed a family's bill, too.
        let admins = &self.world.policy.staff.admins;
        let is_admins = |file: &std::path::Path| {
            admins.iter().any(|admin| file.starts_with(terminal::folder(&self.held.data_dir, &admin.id)))
        };
        let folders = self.held.data_dir.join("files").read_dir().into_iter().flatten().flatten();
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
            let _ = std::fs::remove_dir_all(terminal::folder(&self.held.data_dir, &user.id));
        }
    }

    pub fn erase_conversation(&mut self, conversation: &str, user: &UserId) {
        let key = format!("{SESSIONS}{conversation}");
        for key in [format!("{SET_ASIDE}{key} input"), format!("{SET_ASIDE}{key}"), key] {
            self.held.store.erase(&key);
        }
        self.held.jobs.cancel(&mut self.held.store, |job| job.conversation == conversation);
        self.held.inbox.discard(&mut self.held.store, conversation);
        if user.channel == Channel::Terminal {
            self.held.outbox.collect(&mut self.held.store, &Address::new(Channel::Terminal, &user.id));
        }
        self.delete_files_of(user);
    }

    pub fn forget(&mut self, user: &UserId) -> Result<()> {
        for conversation in self.conversations_of(user)? {
            self.erase_conversation(&conversation, user);
        }
        self.erase_words_of(user);
        for family in self.held.books.office.register.families_of(user) {
            self.held.store.note_erasure(&format!("{FAMILIES}{}", family.id.0));
        }
        self.withdraw_letters(|letter| letter.about.as_ref() == Some(user));
        Ok(())
    }
}

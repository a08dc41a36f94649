//! Who hears of a registration: the admins, the leaders of its groups, and the parent.

use itertools::Itertools;

use crate::{
    engine::{
        Effect, Letter, LetterKind,
        turn::{DAY, Turn},
    },
    flows::registration::Filed,
    form::Choice,
    language::say,
    message::{Address, Attachment, Channel, Reply, Rich, UserId},
    playgroup::{Entry, Record, Status},
    understand::Verb,
};

impl Turn<'_> {
    /// Sends a notice to `admin.notify`, and to the leaders of the groups of `versions`, of which the first is the latest.
    pub(in crate::engine) fn notify(&mut self, about: Option<&UserId>, versions: &[&Record], title: Rich, body: Rich) {
        let (policy, playgroup) = (&self.world.policy, &self.world.playgroup);
        let groups =
            versions.iter().flat_map(|record| &record.booking.playgroup_types).filter_map(|key| playgroup.group(key));
        let targets =
            policy.notify.iter().chain(groups.flat_map(|group| &group.leader.notify)).unique().cloned().map(Some);
        for target in targets.chain(policy.notify.is_empty().then_some(None)).collect_vec() {
            let subject = Some(format!("{}: {}", playgroup.name, title.plain()));
            let reply = Reply { subject, ..Reply::ringing(Rich::join([title.clone(), body.clone()], "\n\n")) };
            self.effects.push(Effect::Send(
                target,
                Letter {
                    reply,
                    about: about.cloned(),
                    registration: versions.first().map(|record| record.id.clone()),
                    tracked: true,
                    kind: LetterKind::Notice,
                },
            ));
        }
    }

    fn notice(&self, Entry { record, history, .. }: &Entry) -> (Rich, Rich) {
        let describe = self.world.describe(self.world.policy.admin_language);
        let (words, groups) = (describe.words, &record.booking.playgroup_types);
        let kind =
            if record.version > 1 && record.status != Status::Withdrawn { "changed" } else { record.status.name() };
        let mut body = match history.last() {
            _ if self.world.policy.brief_notices => {
                words.all_of(groups.iter().map(|key| describe.group_name(key))).into()
            }
            Some(old) => {
                let changes = Rich::join([record.child.full_name.as_str().into(), describe.changes(old, record)], "\n");
                // The leader of a new group knows nothing of the child yet.
                let is_new = groups.iter().any(|key| !old.booking.playgroup_types.contains(key));
                Rich::join([changes].into_iter().chain(is_new.then(|| describe.record(record))), "\n\n")
            }
            None => describe.record(record),
        };
        let waits = |day| self.office.register.waiting(record.school_year, day, Some(&record.id)) > 0;
        if record.status == Status::Withdrawn && record.booking.selected_days.iter().any(waits) {
            body.paragraph(say!(words, "notice-others-wait"));
        }
        (say!(words, "notice", kind = kind, id = record.id), body)
    }

    /// A new phone number or address most likely holds for the family's other children too.
    pub(in crate::engine) fn offer_contacts_to_sibling(&mut self) {
        let saved =
            self.effects.iter().find_map(|effect| if let Effect::Save(entry) = effect { Some(entry) } else { None });
        let Some((new, old)) = saved.and_then(|entry| Some((&entry.record, entry.history.last()?))) else { return };

        let lags = |other: &&Record| {
            other.id != new.id
                && other.status.is_open()
                && other.contacts() == old.contacts()
                && old.contacts() != new.contacts()
        };
        let other = self.office.register.of_family(&self.session.user).map(|entry| &entry.record).find(lags);
        if let Some(other) = other {
            let (words, command) = (self.words(), Verb::Contacts.with(format!("{} {}", other.id, new.id)));
            let text = say!(words, "offer-contacts", name = other.child.full_name, id = other.id);
            let choices = vec![Choice::command(words.plain("choice-there-too"), command)];
            self.offer(text, choices);
        }
    }

    /// Stores a registration, with the notice and the receipt in the same transaction.
    pub(in crate::engine) fn file(&mut self, Filed { entry, receipt }: Filed) {
        let (world, record) = (self.world, &entry.record);
        let by_parent = entry.family.as_ref() == Some(&self.session.user);
        self.session.usage.notices.add(self.now.to_utc(), DAY);
        let (title, body) = self.notice(&entry);
        // After a change of group, the leader of the old one must hear of it too.
        self.notify(
            entry.family.as_ref(),
            &[record].into_iter().chain(entry.history.last()).collect_vec(),
            title,
            body,
        );
        let may_mail = !by_parent
            || self.session.usage.mails.add(self.now.to_utc(), DAY) <= world.policy.limits.receipts_by_mail_a_day;
        let copy = Rich::join([receipt.clone(), world.describe(record.language).record(record)], "\n\n");
        if !by_parent {
            self.tell_in_chat(&entry, receipt, Vec::new());
        }
        if may_mail {
            self.tell_by_mail(&entry, copy, Vec::new());
        }
        self.effects.push(Effect::Save(Box::new(entry)));
    }

    fn tell(&mut self, to: Address, entry: &Entry, text: Rich, files: Vec<Attachment>) {
        let reply = Reply {
            files,
            subject: Some(format!("{} {}", self.world.playgroup.name, entry.record.id)),
            ..Reply::ringing(text)
        };
        let letter = Letter {
            registration: Some(entry.record.id.clone()),
            tracked: true,
            ..Letter::personal(reply, entry.family.clone())
        };
        self.effects.push(Effect::Send(Some(to), letter));
    }

    /// False if the parent has no chat.
    pub(super) fn tell_in_chat(&mut self, entry: &Entry, text: Rich, files: Vec<Attachment>) -> bool {
        entry.chat.clone().map(|chat| self.tell(chat, entry, text, files)).is_some()
    }

    /// False if no mail server is set, or the parent has no address.
    pub(super) fn tell_by_mail(&mut self, entry: &Entry, text: Rich, files: Vec<Attachment>) -> bool {
        let Some(email) = &entry.record.parent_guardian.email else { return false };
        let mailbox = Address::new(Channel::Mailto, email.as_str());
        self.world.policy.has_mail.then(|| self.tell(mailbox, entry, text, files)).is_some()
    }
}

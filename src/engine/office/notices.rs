//! Who hears of a registration: the admins, the leaders of its groups, and the parent.

use itertools::Itertools;

use crate::{
    engine::{
        Effect, Letter,
        turn::{DAY, Turn},
    },
    flows::registration::Filed,
    language::{Words, say},
    message::{Address, Attachment, Channel, Reply, Rich, UserId},
    playgroup::{Entry, Record, Status},
};

impl Turn<'_> {
    /// Sends a notice to `admin.notify`, and to the leaders of the record's groups. `text` is given the command prefix.
    pub(in crate::engine) fn notify(
        &mut self,
        about: Option<&UserId>,
        record: Option<&Record>,
        text: impl Fn(Words<'_>, &str) -> Rich,
    ) {
        let (policy, playgroup) = (&self.world.policy, &self.world.playgroup);
        let words = self.world.wording.of(policy.admin_language);
        // After a change of group, the leader of the old one must hear of it too.
        let stored = record.and_then(|record| self.office.register.get(&record.id)).map(|entry| &entry.record);
        let groups = record
            .into_iter()
            .chain(stored)
            .flat_map(|record| &record.booking.playgroup_types)
            .filter_map(|key| playgroup.group(key));
        let targets =
            policy.notify.iter().chain(groups.flat_map(|group| &group.leader.notify)).unique().cloned().map(Some);
        for target in targets.chain(policy.notify.is_empty().then_some(None)).collect_vec() {
            let text = text(words, Self::slash(target.as_ref().map_or(Channel::Telegram, |target| target.channel)));
            let subject =
                record.map_or_else(|| playgroup.name.clone(), |record| format!("{} {}", playgroup.name, record.id));
            let reply = Reply { subject: Some(subject), ..Reply::ringing(text) };
            self.effects.push(Effect::Send(
                target,
                Letter {
                    reply,
                    about: about.cloned(),
                    registration: record.map(|record| record.id.clone()),
                    tracked: true,
                },
            ));
        }
    }

    /// Stores a registration, with the notice and the receipt in the same transaction.
    pub(in crate::engine) fn file(&mut self, Filed { entry, receipt }: Filed) {
        let (world, record) = (self.world, &entry.record);
        let by_parent = entry.family.as_ref() == Some(&self.session.user);
        self.session.usage.notices.add(self.now.to_utc(), DAY);
        self.notify(entry.family.as_ref(), Some(record), |words, _| {
            let describe = world.describe(words.language);
            let kind = if record.status == Status::Withdrawn {
                "withdrawn"
            } else if record.version > 1 {
                "changed"
            } else {
                record.status.name()
            };
            let title = say!(words, "notice", kind = kind, id = record.id);
            let body = match entry.history.last() {
                _ if world.policy.brief_notices => {
                    words.all_of(record.booking.playgroup_types.iter().map(|key| describe.group_name(key))).into()
                }
                Some(old) => Rich::join([record.child.full_name.as_str().into(), describe.changes(old, record)], "\n"),
                None => describe.record(record),
            };
            Rich::join([title, body], "\n\n")
        });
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
        let letter =
            Letter { reply, about: entry.family.clone(), registration: Some(entry.record.id.clone()), tracked: true };
        self.effects.push(Effect::Send(Some(to), letter));
    }

    /// False if the parent has no chat.
    pub(super) fn tell_in_chat(&mut self, entry: &Entry, text: Rich, files: Vec<Attachment>) -> bool {
        entry.chat.clone().map(|chat| self.tell(chat, entry, text, files)).is_some()
    }

    /// False if no mail server is set.
    pub(super) fn tell_by_mail(&mut self, entry: &Entry, text: Rich, files: Vec<Attachment>) -> bool {
        let mailbox = Address::new(Channel::Mailto, entry.record.parent_guardian.email.as_str());
        self.world.policy.has_mail.then(|| self.tell(mailbox, entry, text, files)).is_some()
    }
}

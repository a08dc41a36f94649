//! What admins tell parents: a place, the waiting list, a refusal, or a message to a whole group.

use chrono::Timelike;
use itertools::Itertools;

use crate::{
    documents::qr_bill,
    engine::{Effect, turn::Turn},
    language::{fold, names, say},
    message::Rich,
    playgroup::{Describer, Entry, Record, Status},
    understand::Verb,
};

fn verb_of(status: Status) -> Verb {
    match status {
        Status::Accepted => Verb::Accept,
        Status::Waiting => Verb::Waitlist,
        _ => Verb::Decline,
    }
}

impl Turn<'_> {
    pub(super) fn decide(&mut self, entry: &Entry, status: Status, confirmed: bool) {
        let (words, old, playgroup) = (self.words(), &entry.record, &self.world.playgroup);
        if old.status == status {
            return self
                .offer(say!(words, "admin-unchanged").and("\n").and(self.headline(old, words.language)), Vec::new());
        }
        let is_full = |day: &&crate::playgroup::BookedDay| {
            let places = playgroup.group(&day.group).and_then(|group| group.places(old.school_year, day.day));
            places.is_some_and(|places| self.office.register.taken(old.school_year, day, Some(&old.id)) >= places)
        };
        let full = old.booking.selected_days.iter().filter(is_full).cloned().collect_vec();
        let days = self.world.describe(words.language).days(&full);
        let doubts = [
            (old.status == Status::Withdrawn).then(|| say!(words, "admin-confirm-revive", id = old.id)),
            (status == Status::Accepted && !full.is_empty())
                .then(|| say!(words, "admin-confirm-overbook", days = days)),
        ];
        if !confirmed && doubts.iter().any(Option::is_some) {
            let (text, verb) = (Rich::join(doubts.into_iter().flatten(), "\n"), verb_of(status));
            return self.ask_to_confirm(text, &format!("choice-{}", verb.name()), verb.with(&old.id));
        }
        let entry = entry.revised(Record {
            status,
            updated_at: self.now.with_nanosecond(0).unwrap_or(self.now).fixed_offset(),
            ..old.clone()
        });
        let (record, describe) = (&entry.record, self.world.describe(old.language));
        let (theirs, name) = (describe.words, names::given_name(&record.child.full_name));
        let (days, start) = (describe.days(&record.booking.selected_days), theirs.date(record.booking.start_date));
        let mut text =
            say!(theirs, "decision", status = status.name(), name = name, id = record.id, days = days, start = start);
        let billed =
            entry.history.iter().filter(|earlier| earlier.status == Status::Accepted).map(|earlier| &earlier.fees);
        let due = record.fees.due_after(billed.max_by_key(|fees| fees.one_off()));
        let bill = qr_bill::bill(playgroup, record, due, theirs)
            .filter(|_| status == Status::Accepted)
            .map(Vec::from)
            .unwrap_or_default();
        if status == Status::Accepted {
            text.paragraph(Describer::table(describe.fees(&record.fees)));
        }
        if !bill.is_empty() {
            text.paragraph(say!(theirs, "decision-bill", amount = theirs.money(&record.fees.currency, due.amount())));
        }
        text.paragraph(describe.contacts());
        let told = self.tell_in_chat(&entry, text.clone(), bill.clone()) | self.tell_by_mail(&entry, text, bill);
        let report = say!(words, "admin-decided", told = told, phone = record.parent_guardian.phone.spaced());
        self.offer(Rich::join([self.headline(record, words.language), report], "\n"), Vec::new());
        self.effects.push(Effect::Save(Box::new(entry)));
    }

    /// `/broadcast GROUP TEXT`, to each family with a place in this school year or a later one.
    pub(super) fn broadcast(&mut self, argument: &str, confirmed: bool) {
        let (words, playgroup, office) = (self.words(), &self.world.playgroup, self.office);
        let (target, message) = argument
            .split_once(char::is_whitespace)
            .map_or((argument, ""), |(target, message)| (target, message.trim()));
        let target_words = self.reader().read(target, words.language);
        let named = target_words.named_group().or(playgroup.group(target).map(|group| group.key.as_str()));
        if message.is_empty() || (named.is_none() && !matches!(fold(target).as_str(), "all" | "alle")) {
            let groups = playgroup.groups.iter().map(|group| group.key.as_str()).chain(["all"]);
            return self.say(say!(
                words,
                "admin-broadcast-usage",
                slash = Self::slash(self.session.user.channel),
                groups = words.one_of(groups)
            ));
        }
        let year = playgroup.school_year(self.now.date_naive());
        let addressed = |entry: &&Entry| {
            let record = &entry.record;
            record.status.holds_a_place()
                && record.school_year >= year
                && named.is_none_or(|key| record.booking.playgroup_types.iter().any(|own| own == key))
        };
        let families = office
            .register
            .all()
            .into_iter()
            .filter(addressed)
            .unique_by(|entry| entry.family.clone().ok_or(entry.record.parent_guardian.phone.as_str()))
            .collect_vec();
        let text = |words: crate::language::Words<'_>| {
            Rich::join([say!(words, "broadcast-title", playgroup = playgroup.name), message.into()], "\n\n")
        };
        if !confirmed {
            let preview =
                Rich::join([say!(words, "admin-broadcast-preview", count = families.len()), text(words)], "\n\n");
            return self.ask_to_confirm(preview, "choice-send", Verb::Broadcast.with(argument));
        }
        let unreached = families.iter().filter(|entry| {
            let text = text(words.in_language(entry.record.language));
            !self.tell_in_chat(entry, text.clone(), Vec::new()) && !self.tell_by_mail(entry, text, Vec::new())
        });
        let unreached = unreached.map(|entry| entry.record.id.as_str()).collect_vec();
        self.offer(
            say!(
                words,
                "admin-broadcast-sent",
                count = families.len() - unreached.len(),
                missed = unreached.len(),
                ids = unreached.join(", ")
            ),
            Vec::new(),
        );
    }
}

//! What admins look up: registrations, places taken, open questions, and the export.

use clap::ValueEnum;
use itertools::Itertools;

use crate::{
    documents::export::{Format, export},
    engine::turn::Turn,
    form::Choice,
    language::{contact::Phone, fold, say},
    message::{Reply, Rich},
    playgroup::{BookedDay, Entry, Status, year_name},
    understand::Verb,
};

const LISTED: usize = 60;

impl<'a> Turn<'a> {
    /// The registrations that hold every word, in a name, a contact detail, a group, a day or the status.
    pub(super) fn search(&self, query: &str) -> Vec<&'a Entry> {
        // "Muller" finds Müller, and a phone number is found however it is grouped.
        let loosely = |text: &str| fold(text).replace("ae", "a").replace("oe", "o").replace("ue", "u");
        let query = Phone::parse(query).map_or_else(|| loosely(query), |phone| phone.as_str().to_owned());
        let matches = |entry: &&Entry| {
            let (record, parent) = (&entry.record, &entry.record.parent_guardian);
            let details = [
                &parent.full_name,
                &parent.city,
                parent.postal_code.as_str(),
                record.emergency_contact.phone.as_str(),
                parent.email_text(),
                parent.phone.as_str(),
                record.status.name(),
                &record.booking.playgroup_types.join(" "),
            ];
            let text = loosely(&format!("{} {}", self.headline(record, self.language()).plain(), details.join(" ")));
            query.split_whitespace().all(|word| text.contains(word))
        };
        self.office.register.all().into_iter().filter(|entry| query.is_empty() || matches(entry)).collect()
    }

    pub(super) fn list_registrations(&mut self, query: &str) {
        let words = self.words();
        let found = self.office.register.find(query).map_or_else(|| self.search(query), |entry| vec![entry]);
        match found[..] {
            [] => self.offer(say!(words, "admin-none-found"), Vec::new()),
            [Entry { record, .. }] => {
                let actions = [
                    ("choice-accept", Verb::Accept),
                    ("choice-waitlist", Verb::Waitlist),
                    ("choice-decline", Verb::Decline),
                    ("choice-edit", Verb::Edit),
                ];
                let choices = actions.map(|(label, verb)| Choice::command(words.plain(label), verb.with(&record.id)));
                self.offer(
                    Rich::join(
                        [self.headline(record, words.language), self.world.describe(words.language).record(record)],
                        "\n\n",
                    ),
                    choices.into(),
                );
            }
            _ => {
                let lines = found[found.len().saturating_sub(LISTED)..]
                    .iter()
                    .map(|entry| self.headline(&entry.record, words.language));
                let footer = say!(
                    words,
                    "admin-list",
                    count = found.len(),
                    shown = found.len().min(LISTED),
                    slash = Self::slash(self.session.user.channel)
                );
                self.offer(Rich::join([Rich::join(lines, "\n"), footer], "\n\n"), Vec::new());
            }
        }
    }

    pub(super) fn export(&mut self, format: &str) {
        let Ok(format) = (if format.is_empty() { Ok(Format::Xlsx) } else { Format::from_str(format, true) }) else {
            return self.say_key("admin-export-usage");
        };
        let records = self.office.register.all().into_iter().map(|entry| &entry.record).collect_vec();
        let file = export(&records, format, self.world.describe(self.language()));
        self.out
            .send(Reply { files: vec![file], ..say!(self.words(), "admin-exported", count = records.len()).into() });
    }

    pub(super) fn stats(&mut self) {
        let (words, playgroup, register) = (self.words(), &self.world.playgroup, &self.office.register);
        let records = register.all().into_iter().map(|entry| &entry.record).collect_vec();
        let current = playgroup.school_year(self.now.date_naive());
        for year in records
            .iter()
            .map(|record| record.school_year)
            .filter(|year| *year > current)
            .chain([current])
            .sorted()
            .dedup()
        {
            let of_year = || records.iter().filter(move |record| record.school_year == year);
            let count = |status: Status| of_year().filter(|record| record.status == status).count();
            let mut text = say!(
                words,
                "stats-year",
                year = year_name(year),
                open = count(Status::Submitted),
                accepted = count(Status::Accepted),
                waiting = count(Status::Waiting)
            );
            for (group, day) in
                playgroup.groups.iter().flat_map(|group| group.days.iter().map(move |day| (group, *day)))
            {
                let booked = BookedDay { day, group: group.key.clone() };
                let waiting = register.waiting(year, &booked, None);
                let taken = [Some(register.taken(year, &booked, None)), group.places(year, day)]
                    .into_iter()
                    .flatten()
                    .join(" / ");
                text.bullet(say!(
                    words,
                    "stats-day",
                    group = words.fact(&group.name),
                    day = words.weekday(day),
                    taken = taken,
                    waiting = waiting
                ));
            }
            self.say(text);
        }
        let desk = self.desk();
        let mut text = say!(
            words,
            "stats-desk",
            questions = desk.questions.len(),
            tickets = desk.tickets.len(),
            undelivered = desk.undelivered.len()
        );
        for failed in desk.undelivered.iter().rev().take(10) {
            text.bullet(format!(
                "{} · {} · {}",
                words.date(failed.at.date_naive()),
                failed.to,
                failed.about.as_deref().unwrap_or("–")
            ));
        }
        self.say(text);
    }

    pub(super) fn list_questions(&mut self, argument: &str) {
        let words = self.words();
        if argument == "clear" {
            self.desk_mut().questions.clear();
        }
        let mut text = say!(words, "admin-questions", count = self.desk().questions.len());
        self.desk().questions.iter().for_each(|question| text.bullet(&question.text));
        let choices = [
            Choice::command(words.plain("choice-clear"), Verb::Questions.with("clear")),
            Choice::command(words.plain("choice-keep"), Verb::Keep),
        ];
        self.offer(text, if self.desk().questions.is_empty() { Vec::new() } else { choices.into() });
    }
}

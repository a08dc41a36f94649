//! The last question: the whole registration, what would change, or when the child leaves.

use itertools::Itertools;

use super::{Edit, Leaving, Purpose, Registration, questions::label, slot};
use crate::{
    form::{Action, Choice, Next, Question},
    language::say,
    message::Rich,
    playgroup::{Enrolment, Record, Status},
    understand::Verb,
};

impl Registration<'_> {
    pub(super) fn summary(&self) -> Next {
        let record = self.record().expect("a draft with no open question is complete");
        let (words, name) = (self.words, self.given_name());
        let question = Question {
            step: "confirmation",
            slot: slot::CONFIRM,
            hint: "hint-confirm",
            why: "why-confirm",
            ..Question::default()
        };
        let yes_or_change = |yes: &str| {
            let change = Choice { label: words.plain("choice-change-something"), action: Action::No };
            vec![Choice { label: words.plain(yes), action: Action::Yes }, change]
        };
        let (parts, choices) = match (&self.draft.purpose, self.replaced()) {
            (Purpose::Withdraw(_), Some(old)) => self.leaving_question(old, &record),
            (_, Some(old)) => {
                let changes = self.describe().changes(&self.roll().record(old), &record);
                if changes.is_empty() {
                    let text = Rich::join([self.describe().record(&record), say!(words, "ask-what-to-change")], "\n\n");
                    let keep = Choice::command(words.plain("choice-keep"), Verb::Cancel);
                    let choices = self.revisit_choices().into_iter().chain([keep]).collect();
                    return Next::Ask(Question { text, choices, hint: "ask-what-to-change", ..question });
                }
                let parts = [
                    say!(words, "changes-title", name = name),
                    changes,
                    self.others_affected(&record),
                    say!(words, "confirm-changes"),
                ];
                (parts.into(), yes_or_change("choice-save"))
            }
            (_, None) => {
                let parts = [
                    say!(words, "summary-title", name = name),
                    self.describe().record(&record),
                    self.others_affected(&record),
                    say!(words, "confirm-summary", waiting = record.status == Status::Waiting),
                ];
                (parts.into(), yes_or_change("choice-submit"))
            }
        };
        Next::Confirm(Question { text: Rich::join(parts, "\n\n"), choices, ..question })
    }

    /// The contacts are the family's, so new ones hold for its other children too.
    fn others_affected(&self, record: &Record) -> Rich {
        let changed = self.known_family().filter(|family| family.contacts != record.contacts());
        let own = self.register.of_families(changed.map(|family| &family.id));
        let others = own.into_iter().filter(|own| own.is_current(self.today()) && !own.child.is_same(&record.child));
        let names = self.words.all_of(others.map(|own| own.child.given_name()).unique());
        if names.is_empty() { Rich::default() } else { say!(self.words, "contacts-apply-to", names = names) }
    }

    fn leaving_question(&self, old: &Enrolment, new: &Record) -> (Vec<Rich>, Vec<Choice>) {
        let (words, name, leaving) = (self.words, self.given_name(), self.draft.leaving);
        let attends = old.status == Status::Accepted && old.start() <= self.today();
        let by_notice = self.playgroup.notice_ends(self.today()).filter(|_| attends);
        let (mut text, yes) = match new.end_date.filter(|_| new.status != Status::Withdrawn) {
            _ if leaving == Leaving::NotAfterAll => (say!(words, "confirm-staying", name = name), "choice-save"),
            Some(end) => (say!(words, "confirm-leaving", name = name, date = words.date(end)), "choice-note-it"),
            None => (say!(words, "confirm-withdrawal", name = name, id = old.id), "choice-withdraw"),
        };
        let mut choices = vec![Choice { label: words.plain(yes), action: Action::Yes }];
        let is_early = |earliest: &chrono::NaiveDate| match leaving {
            Leaving::Now => true,
            Leaving::On(end) => end < *earliest,
            Leaving::NotAfterAll => false,
        };
        if let Some(earliest) = by_notice.filter(is_early) {
            let date = words.date(earliest);
            text = Rich::join([say!(words, "notice-rule", date = date), text], " ");
            choices.push(Choice::setting(
                say!(words, "choice-leave-on", date = date).plain(),
                Edit::Leaving(Leaving::On(earliest)),
            ));
        }
        if old.end_date.is_some() && leaving != Leaving::NotAfterAll {
            choices.push(Choice::setting(words.plain("choice-stay-after-all"), Edit::Leaving(Leaving::NotAfterAll)));
        }
        choices.push(Choice::command(words.plain("choice-keep"), Verb::Cancel));
        (vec![text], choices)
    }

    pub(super) fn revisit_choices(&self) -> Vec<Choice> {
        use slot::*;
        let shown = [CHILD, BORN, GROUPS, START, NEEDS, REMARKS, PARENT, STREET, PHONE, EMAIL, SECOND, EMERGENCY];
        let choice = |slot| Choice::setting(self.words.plain(label(slot)), Edit::Revisit(Some(slot.to_owned())));
        shown.map(choice).into()
    }
}

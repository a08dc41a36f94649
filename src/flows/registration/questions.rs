//! What to ask next, and how to echo what was understood.

use itertools::Itertools;

use super::{
    Edit, Purpose, Registration,
    booking::Preference,
    draft::{full, same_name},
    hear_people::Person,
    slot,
};
use crate::{
    form::{Choice, Next, Question, Slots},
    language::{contact::Phone, names, say},
    message::{Buttons, Rich},
    playgroup::{BookedDay, Describer, Group, NO_NEEDS},
    understand::Verb,
};

/// The slots that are asked for, in order, with their step, the key of their question, and of the reason for it.
const ORDER: [(&str, &str, &str, &str, &str); 12] = [
    (slot::CHILD, "child_name", "ask-child", "hint-child", "why-child"),
    (slot::BORN, "child_dob", "ask-born", "hint-born", "why-born"),
    (slot::GROUPS, "playgroup_selection", "ask-group", "hint-group", "why-group"),
    (slot::NEEDS, "special_needs", "ask-needs", "hint-needs", "why-needs"),
    (slot::PARENT, "parent_contact", "ask-parent", "hint-parent", "why-contact"),
    (slot::STREET, "parent_contact", "ask-street", "hint-address", "why-address"),
    (slot::POSTAL_CODE, "parent_contact", "ask-postal-code", "hint-address", "why-address"),
    (slot::CITY, "parent_contact", "ask-city", "hint-address", "why-address"),
    (slot::PHONE, "parent_contact", "ask-phone", "hint-phone", "why-contact"),
    (slot::EMAIL, "parent_contact", "ask-email", "hint-email", "why-email"),
    (slot::EMERGENCY, "emergency_contact", "ask-emergency", "hint-emergency", "why-emergency"),
    (slot::EMERGENCY_PHONE, "emergency_contact", "ask-emergency-phone", "hint-phone", "why-emergency"),
];

impl Registration<'_> {
    pub(super) fn next_step(&self) -> Next {
        if self.draft.submitted.is_some() {
            return Next::Complete(Rich::default());
        }
        if self.draft.purpose != Purpose::New && self.original().is_none_or(|own| !own.status.is_open()) {
            return Next::Complete(say!(self.words, "registration-gone"));
        }
        let withdraws = matches!(self.draft.purpose, Purpose::Withdraw(_));
        match self.revisited().or_else(|| if withdraws { None } else { self.open_question() }) {
            Some(question) => Next::Ask(question),
            None => self.summary(),
        }
    }

    fn revisited(&self) -> Option<Question> {
        let mut question = match self.draft.revisit.as_deref()? {
            // It is no step of its own, and is asked for only to change it.
            slot::START => {
                let text = say!(self.words, "ask-start", name = self.given_name());
                Question {
                    step: "playgroup_selection",
                    slot: slot::START,
                    text,
                    hint: "hint-date",
                    why: "why-group",
                    ..Question::default()
                }
            }
            slot @ (slot::REMARKS | slot::SECOND) => self.further_question(slot == slot::REMARKS),
            slot => self.question(slot)?,
        };
        question.choices.push(Choice::setting(self.words.plain("choice-keep"), Edit::Revisit(None)));
        Some(question)
    }

    /// Remarks and the second parent are asked for only to change them.
    fn further_question(&self, is_remarks: bool) -> Question {
        let (slot, key, removal) = if is_remarks {
            (slot::REMARKS, "ask-remarks", Edit::Remarks(None))
        } else {
            (slot::SECOND, "ask-second", Edit::Second(None))
        };
        let is_there = self.accepted().contains_key(slot);
        let present = is_there.then(|| Describer::table(self.rows(&[&slot.to_owned()])));
        Question {
            step: "confirmation",
            slot,
            text: Rich::join(present.into_iter().chain([say!(self.words, key)]), "\n"),
            choices: is_there
                .then(|| Choice::setting(self.words.plain("choice-remove"), removal))
                .into_iter()
                .collect(),
            hint: key,
            why: "why-contact",
            ..Question::default()
        }
    }

    /// An admin may change a registration from a spreadsheet without knowing all that it lacks.
    fn may_lack(&self, slot: &str) -> bool {
        let is_begun = slot.starts_with("emergencyContact")
            && (self.draft.emergency.is_some() || self.draft.emergency_phone.is_some());
        let lacked = |old: &crate::playgroup::Enrolment| {
            let (contacts, parent) =
                (&self.register.family_of(old).contacts, &self.register.family_of(old).contacts.parent);
            match slot {
                slot::NEEDS => old.child.special_needs.is_none(),
                slot::PARENT => self.draft.parent.as_ref() == Some(&parent.full_name),
                slot::STREET | slot::POSTAL_CODE | slot::CITY | slot::PHONE => !contacts.are_complete(),
                slot::EMERGENCY | slot::EMERGENCY_PHONE => contacts.emergency.is_none() && !is_begun,
                _ => false,
            }
        };
        self.draft.for_office && self.original().is_some_and(lacked)
    }

    pub(super) fn open_question(&self) -> Option<Question> {
        let slots = self.accepted();
        ORDER.iter().find_map(|(slot, ..)| match *slot {
            slot::EMAIL if self.draft.has_no_email => None,
            _ if !slots.contains_key(*slot) => self.question(slot).filter(|_| !self.may_lack(slot)),
            slot::NEEDS if self.draft.needs_unasked => self.question(slot),
            slot::CHILD => self.same_child_again(),
            slot::GROUPS => self.days_question(),
            _ => None,
        })
    }

    fn question(&self, wanted: &str) -> Option<Question> {
        let (slot, step, key, hint, why) = *ORDER.iter().find(|(slot, ..)| *slot == wanted)?;
        let (draft, words, name) = (&*self.draft, self.words, self.given_name());
        let mut question = Question { step, slot, hint, why, ..Question::default() };
        let given = |name: &Option<String>| name.clone().filter(|name| !names::is_full(name));
        let surname = |name: &Option<String>| given(name).map(|name| say!(words, "ask-surname", name = name));
        let special = match slot {
            slot::CHILD => surname(&draft.child),
            slot::BORN => self.too_young_until().map(|first| {
                let date = words.date(first);
                let later =
                    Choice::setting(say!(words, "choice-start-from", date = date).plain(), Edit::Start(Some(first)));
                question.choices = vec![later, Choice::command(words.plain("choice-cancel"), Verb::Cancel)];
                question.is_offer = true;
                say!(words, "too-young", name = name, date = date)
            }),
            slot::GROUPS => {
                let first = &self.playgroup.groups[0];
                question.example = self.describe().days(&[BookedDay { day: first.days[0], group: first.key.clone() }]);
                Some(self.group_question(&mut question.choices))
            }
            slot::NEEDS if draft.has_needs => Some(say!(words, "ask-which-needs", name = name)),
            slot::NEEDS => {
                question.choices =
                    vec![Choice::setting(words.plain("choice-no-needs"), Edit::Needs(Some(NO_NEEDS.to_owned())))];
                None
            }
            slot::PARENT => {
                surname(&draft.parent).or_else(|| draft.street.is_none().then(|| say!(words, "ask-parent-and-address")))
            }
            slot::STREET => {
                (draft.postal_code.is_none() || draft.revisit.is_some()).then(|| say!(words, "ask-address"))
            }
            slot::POSTAL_CODE => draft.city.is_none().then(|| say!(words, "ask-postal-code-and-city")),
            slot::PHONE => {
                question.share = (!draft.for_office).then(|| Buttons::SharePhone(words.plain("share-phone")));
                (draft.email.is_none() && !draft.has_no_email).then(|| say!(words, "ask-phone-and-email"))
            }
            slot::EMERGENCY => surname(&draft.emergency).or_else(|| {
                (draft.emergency_phone.is_some() && draft.emergency.is_none())
                    .then(|| say!(words, "ask-emergency-name"))
            }),
            slot::EMERGENCY_PHONE => {
                Some(say!(words, key, name = draft.emergency.as_deref().map_or("", names::given_name)))
            }
            _ => None,
        };
        let special = draft
            .surname
            .as_ref()
            .filter(|_| Person::named_by(slot).is_some())
            .map(|name| say!(words, "ask-given-name", name = name))
            .or(special);
        question.text = special.unwrap_or_else(|| say!(words, key, name = name));
        Some(question)
    }

    fn group_question(&self, choices: &mut Vec<Choice>) -> Rich {
        let words = self.words;
        let wish = |groups: &[&Group]| Preference {
            groups: groups.iter().map(|group| group.key.clone()).collect(),
            only: true,
            ..Preference::default()
        };
        let all: Vec<&Group> = self.playgroup.groups.iter().collect();
        let is_open = |group: &&&Group| self.draft.loose_days.first().is_none_or(|day| group.days.contains(day));
        choices.extend(
            all.iter()
                .filter(is_open)
                .map(|group| Choice::setting(words.fact(&group.name), Edit::Prefer(wish(&[group])))),
        );
        if let Some(day) = self.draft.loose_days.first() {
            return say!(words, "ask-group-on-day", day = words.weekday(*day));
        }
        if all.len() == 2 && all.iter().all(|group| self.is_old_enough(group)) {
            choices.push(Choice::setting(words.plain("choice-both"), Edit::Prefer(wish(&all))));
        }
        let mut text = say!(words, "our-groups");
        text.line(self.describe().offer());
        text.paragraph(say!(words, "ask-group", name = self.given_name()));
        text
    }

    fn days_question(&self) -> Option<Question> {
        let (words, draft) = (self.words, &*self.draft);
        if !draft.loose_days.is_empty() {
            return self.question(slot::GROUPS);
        }
        // The offer may have changed under a draft that has lain for a while.
        if draft.groups.iter().any(|key| self.playgroup.group(key).is_none())
            || draft.days.iter().any(|day| !self.playgroup.offers(day))
        {
            return self.question(slot::GROUPS);
        }
        let question = Question {
            step: "playgroup_selection",
            slot: slot::DAYS,
            hint: "hint-days",
            why: "why-group",
            ..Question::default()
        };
        // Days that the admins have agreed to stay, though the rule may have changed since.
        let count = |group: &Group| match draft.days.iter().filter(|day| day.group == group.key).count() {
            1.. if !self.changes_booking() => *group.day_counts().start(),
            count => count,
        };
        let groups = draft.groups.iter().filter_map(|key| self.playgroup.group(key));
        if let Some(group) = groups.into_iter().find(|group| !group.day_counts().contains(&count(group))) {
            let (free, counts) = (self.free_days(group), group.day_counts());
            let days = if free.is_empty() {
                self.describe().weekdays(group)
            } else {
                words.all_of(free.iter().map(|day| words.weekday(day.day)))
            };
            let choice = |days: Vec<&BookedDay>| {
                let wish = Preference {
                    days: days.iter().map(|day| (day.day, Some(day.group.clone()))).collect(),
                    ..Preference::default()
                };
                Choice::setting(words.all_of(days.iter().map(|day| words.weekday(day.day))), Edit::Prefer(wish))
            };
            let sets = free.iter().powerset().filter(|days| counts.contains(&days.len()));
            let choices =
                sets.take(if free.len() > 3 && counts.contains(&1) { free.len() } else { 7 }).map(choice).collect();
            let (name, least, most) = (words.fact(&group.name), *counts.start(), *counts.end());
            let mut text = say!(words, "ask-days", name = self.given_name(), group = name, days = days);
            if counts != (1..=group.days.len()) {
                let kind = if least == most {
                    "exactly"
                } else if least == 1 {
                    "most"
                } else {
                    "between"
                };
                text.sentence(say!(words, "days-to-book", kind = kind, least = least, most = most));
            }
            let example = words.all_of(group.days.iter().take(most.min(least.max(2))).map(|day| words.weekday(*day)));
            return Some(Question { text, choices, example, ..question });
        }
        if self.is_closed() && !draft.waiting && self.changes_booking() {
            let closed = self.describe().closed(&self.register.admission, self.playgroup.school_year(self.start()));
            let waits = Choice::setting(words.plain("choice-waiting-list"), Edit::Waiting(Some(true)));
            let choices = vec![waits, Choice::command(words.plain("choice-cancel"), Verb::Cancel)];
            let text = Rich::join([closed, say!(words, "offer-waiting-list")], " ");
            return Some(Question { text, choices, is_offer: true, ..question });
        }
        let (full, rest): (Vec<_>, Vec<_>) =
            draft.days.iter().cloned().partition(|day| !draft.waiting && self.is_full(day));
        let group = self.playgroup.group(&full.first()?.group)?;
        let others = self.free_days(group).into_iter().filter(|day| !rest.contains(day));
        let mut choices = others.map(|day| self.choice_of([rest.clone(), vec![day]].concat())).collect_vec();
        choices.extend((!rest.is_empty()).then(|| self.choice_of(rest)));
        choices.push(Choice::setting(words.plain("choice-waiting-list"), Edit::Waiting(Some(true))));
        Some(Question {
            text: say!(words, "day-is-full", days = self.describe().days(&full)),
            is_offer: choices.len() == 1,
            choices,
            ..question
        })
    }

    fn same_child_again(&self) -> Option<Question> {
        let child = full(&self.draft.child).filter(|_| self.draft.purpose == Purpose::New)?;
        let record = self.family().find(|record| same_name(&record.child.full_name, child))?;
        let choice = |key: &str, purpose: Purpose| Choice::setting(self.words.plain(key), Edit::Purpose(purpose));
        Some(Question {
            text: say!(self.words, "same-child", name = self.given_name(), id = record.id),
            choices: vec![
                choice("choice-change", Purpose::Change(record.id.clone())),
                choice("choice-next-year", Purpose::NextYear(record.id.clone())),
            ],
            ..self.question(slot::CHILD)?
        })
    }

    pub(super) fn echo(&self, before: &Slots) -> Rich {
        let (words, name, after) = (self.words, self.given_name(), self.accepted());
        let differs = |slot: &&String| before.get(*slot) != after.get(*slot);
        let changed = after.keys().filter(differs).filter(|slot| self.is_shown(slot));
        let (corrected, new): (Vec<&String>, Vec<&String>) = changed.partition(|slot| {
            // A further day corrects nothing.
            let grows =
                |old: &Vec<_>| after[*slot].as_array().is_some_and(|new| old.iter().all(|item| new.contains(item)));
            before.get(*slot).is_some_and(|old| !old.as_array().is_some_and(grows))
        });

        let mut text = Rich::default();
        if self.replaced().is_some() || (self.draft.purpose != Purpose::New && new.len() > 3) {
            return text;
        }
        match new[..] {
            // The summary that follows shows them all.
            _ if self.open_question().is_none() && !before.contains_key(slot::EMERGENCY_PHONE) => {}
            [] => {}
            [only] if only == slot::CHILD => text.push(say!(words, "got-child", name = self.shown(only))),
            [only] if only == slot::BORN => text.push(say!(words, "got-born", name = name, date = self.shown(only))),
            [only] if only == slot::DAYS || only == slot::GROUPS => {
                text.push(say!(words, "got-days", days = self.shown(only)))
            }
            [only] if only == slot::NEEDS && after[only] == NO_NEEDS => text.push(say!(words, "got-no-needs")),
            [only] if only == slot::NEEDS => text.push(say!(words, "got-needs", needs = self.shown(only))),
            [only] if ![slot::SIBLING, slot::START, slot::REMARKS, slot::SECOND].contains(&only.as_str()) => {
                text.push(say!(words, "got-value", value = self.shown(only)))
            }
            _ => text = Rich::join([say!(words, "got-several"), Describer::table(self.rows(&new))], "\n"),
        }
        if !corrected.is_empty() {
            text.paragraph(Rich::join([say!(words, "corrected"), Describer::table(self.rows(&corrected))], "\n"));
        }
        text
    }

    pub(super) fn is_shown(&self, slot: &str) -> bool {
        slot != slot::WAITING && (slot != slot::GROUPS || self.draft.days.is_empty())
    }

    pub(super) fn rows(&self, slots: &[&String]) -> Vec<(String, String)> {
        slots.iter().map(|slot| (self.words.plain(label(slot)), self.shown(slot))).dedup().collect()
    }

    fn shown(&self, slot: &str) -> String {
        let (draft, words) = (&*self.draft, self.words);
        let code_and_city = [draft.postal_code.as_ref().map(|code| code.as_str()), draft.city.as_deref()]
            .into_iter()
            .flatten()
            .join(" ");
        let parts = match slot {
            slot::BORN => [draft.born.map(|date| words.date(date)), None],
            slot::START => [draft.start.map(|date| words.date(date)), None],
            slot::GROUPS => [Some(words.all_of(draft.groups.iter().map(|key| self.describe().group_name(key)))), None],
            slot::DAYS => [Some(self.describe().days(&draft.days)), None],
            slot::NEEDS => [draft.needs.as_deref().map(|needs| self.describe().needs(needs)), None],
            slot::SECOND => [draft.second.as_ref().map(ToString::to_string), None],
            slot::SIBLING => [Some(words.plain("sibling-to-verify")), None],
            slot::STREET | slot::POSTAL_CODE | slot::CITY => [draft.street.clone(), Some(code_and_city)],
            slot::PHONE => [draft.phone.as_ref().map(Phone::spaced), None],
            slot::EMERGENCY | slot::EMERGENCY_PHONE => {
                [draft.emergency.clone(), draft.emergency_phone.as_ref().map(Phone::spaced)]
            }
            _ => [self.accepted().get(slot).and_then(|value| value.as_str()).map(str::to_owned), None],
        };
        parts.into_iter().flatten().filter(|part| !part.is_empty()).join(", ")
    }
}

pub(super) fn label(slot: &str) -> &'static str {
    match slot {
        slot::CHILD => "label-child",
        slot::BORN => "label-born",
        slot::START => "label-start",
        slot::GROUPS | slot::DAYS => "label-days",
        slot::NEEDS => "label-needs",
        slot::SIBLING => "label-sibling",
        slot::REMARKS => "label-remarks",
        slot::SECOND => "label-second",
        slot::PARENT => "label-parent",
        slot::PHONE => "label-phone",
        slot::EMAIL => "label-email",
        slot::EMERGENCY | slot::EMERGENCY_PHONE => "label-emergency",
        _ => "label-address",
    }
}

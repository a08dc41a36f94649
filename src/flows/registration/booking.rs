//! From what a parent wishes to groups and days that the playgroup really offers.

use chrono::Weekday;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Edit, Registration};
use crate::{
    form::{Action, Choice, Problem, Proposal},
    language::say,
    playgroup::{BookedDay, Enrolment, Group, Status},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preference {
    pub groups: Vec<String>,
    /// Each with its group, where the message says which.
    pub days: Vec<(Weekday, Option<String>)>,
    pub every_day: bool,
    pub not_days: Vec<Weekday>,
    pub not_groups: Vec<String>,
    /// "also Thursday": what is booked stays.
    pub adds: bool,
    /// "only the forest": nothing else stays.
    pub only: bool,
}

impl Preference {
    pub fn exactly(days: Vec<BookedDay>) -> Self {
        let groups = days.iter().map(|booked| booked.group.clone()).unique().collect();
        Self {
            groups,
            days: days.into_iter().map(|booked| (booked.day, Some(booked.group))).collect(),
            only: true,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
            && self.days.is_empty()
            && !self.every_day
            && self.not_days.is_empty()
            && self.not_groups.is_empty()
    }
}

fn booked(day: Weekday, group: &Group) -> BookedDay {
    BookedDay { day, group: group.key.clone() }
}

impl<'a> Registration<'a> {
    pub(super) fn is_old_enough(&self, group: &Group) -> bool {
        self.draft.born.is_none_or(|born| group.first_day(born) <= self.days_from()) || self.has_already(&group.key)
    }

    pub(super) fn book(&mut self, wish: &Preference) -> Result<(), Problem> {
        let offer = self.playgroup;
        let mut groups: Vec<&'a Group> = wish.groups.iter().filter_map(|key| offer.group(key)).collect();
        let current: Vec<&'a Group> = self.draft.groups.iter().filter_map(|key| offer.group(key)).collect();
        let loose = std::mem::take(&mut self.draft.loose_days);
        let wanted =
            if wish.days.is_empty() { loose.into_iter().map(|day| (day, None)).collect() } else { wish.days.clone() };
        let (mut days, mut problem) = (Vec::new(), None);
        let open = |day: Weekday| offer.groups.iter().filter(move |group| group.days.contains(&day));
        // "Wednesday" can only be indoors, and says the same of a "Monday" beside it.
        let implied: Vec<&Group> = wanted.iter().filter_map(|(day, _)| open(*day).exactly_one().ok()).collect();
        for (day, key) in wanted {
            let named = key.and_then(|key| offer.group(&key));
            let grown: Vec<&Group> = offer.groups.iter().filter(|group| self.is_old_enough(group)).collect();
            let narrowed = [&groups, &current, &implied, &grown].into_iter().map(|pool| {
                pool.iter()
                    .copied()
                    .filter(|group| group.days.contains(&day))
                    .unique_by(|group| &group.key)
                    .collect_vec()
            });
            let candidates =
                named.map(|group| vec![group]).or_else(|| narrowed.into_iter().find(|pool| !pool.is_empty()));
            let candidates = candidates.unwrap_or_else(|| open(day).collect());
            let both_wanted = groups.len() > 1 || (groups.is_empty() && current.len() > 1);
            match candidates[..] {
                [group] if group.days.contains(&day) => days.push(booked(day, group)),
                [] | [_] => {
                    problem =
                        Some(self.not_offered(day, named.or(current.first().copied().filter(|_| current.len() == 1))))
                }
                // With both groups wanted, a group that has only this day needs it.
                _ if both_wanted
                    && self.draft.days.is_empty()
                    && candidates.iter().any(|group| group.days.len() == 1) => {}
                _ if both_wanted && candidates.len() == 2 => {
                    days.extend(candidates.iter().map(|group| booked(day, group)))
                }
                _ => self.draft.loose_days.push(day),
            }
        }
        if wish.every_day {
            let largest = |pool: &[&'a Group]| pool.iter().copied().max_by_key(|group| group.days.len());
            let group =
                largest(&groups).or_else(|| largest(&current)).or_else(|| largest(&offer.groups.iter().collect_vec()));
            days.extend(group.into_iter().flat_map(|group| group.days.iter().map(|day| booked(*day, group))));
        }
        groups.extend(days.iter().filter_map(|day| offer.group(&day.group)));
        let touched = |key: &String| groups.iter().any(|group| group.key == *key);
        let excludes = !wish.not_days.is_empty() || !wish.not_groups.is_empty();
        let adds = !wish.only && (wish.adds || (excludes && days.len() <= wish.not_days.len()) || groups.is_empty());
        let within = !wish.only && groups.iter().all(|group| self.draft.groups.contains(&group.key));
        let replaced = |key: &String| !adds && days.iter().any(|new| new.group == *key);
        let kept = self
            .draft
            .days
            .iter()
            .filter(|old| (adds || within || touched(&old.group)) && !replaced(&old.group))
            .cloned()
            .collect_vec();
        if adds || within {
            groups.extend(current);
        }
        days.extend(kept);
        // A group that leaves no choice needs no question about days, unless another day was asked of it.
        let fixed = groups.iter().filter(|group| group.days.len() == *group.day_counts().start() && problem.is_none());
        days.extend(fixed.flat_map(|group| group.days.iter().map(|day| booked(*day, group))).collect_vec());
        days.retain(|day| !wish.not_days.contains(&day.day) && !wish.not_groups.contains(&day.group));
        let emptied = |group: &Group| group.days.len() == 1 && !days.iter().any(|day| day.group == group.key);
        groups.retain(|group| !wish.not_groups.contains(&group.key) && !emptied(group));
        if let Some(problem) = problem.take_if(|_| !self.draft.days.is_empty()) {
            return Err(problem);
        }
        let order = |key: &String| offer.groups.iter().position(|group| group.key == *key);
        days.sort_by_key(|day| (day.day.num_days_from_monday(), order(&day.group)));
        days.dedup();
        if let Some(clash) = self.overlap(&days) {
            return Err(clash);
        }
        self.draft.groups = groups.iter().map(|group| group.key.clone()).sorted_by_key(order).dedup().collect();
        (self.draft.days, self.draft.waiting) = (days, false);
        problem.map_or(Ok(()), Err)
    }

    fn not_offered(&self, day: Weekday, group: Option<&Group>) -> Problem {
        let (words, day) = (self.words, self.words.weekday(day));
        match group {
            Some(group) => say!(
                words,
                "day-not-in-group",
                day = day,
                group = words.fact(&group.name),
                days = self.describe().weekdays(group)
            ),
            None => say!(words, "day-not-offered", day = day),
        }
        .into()
    }

    fn overlap(&self, days: &[BookedDay]) -> Option<Problem> {
        let (first, second) = days.iter().tuple_combinations().find(|(a, b)| self.playgroup.overlaps(a, b))?;
        let without =
            |dropped: &BookedDay| self.choice_of(days.iter().filter(|day| *day != dropped).cloned().collect());
        let text = say!(self.words, "days-overlap", day = self.words.weekday(first.day), name = self.given_name());
        Some(Problem::offering(text, [without(second), without(first)]))
    }

    pub(super) fn choice_of(&self, days: Vec<BookedDay>) -> Choice {
        Choice::setting(self.describe().days(&days), Edit::Days(Some(days)))
    }

    /// Takes out a group that the child is too young for, and offers it from its first possible day.
    pub(super) fn check_ages(&mut self) -> Result<(), Problem> {
        let (offer, words) = (self.playgroup, self.words);
        let early =
            self.draft.groups.iter().filter_map(|key| offer.group(key)).find(|group| !self.is_old_enough(group));
        let (Some(early), Some(born), None) = (early, self.draft.born, self.too_young_until()) else { return Ok(()) };
        let (first_day, name) = (early.first_day(born), words.fact(&early.name));
        let days = self.draft.days.iter().map(|day| (day.day, Some(day.group.clone()))).collect();
        let as_wished = Preference { groups: self.draft.groups.clone(), days, only: true, ..Preference::default() };
        self.draft.groups.retain(|key| offer.group(key).is_some_and(|group| group.first_day(born) < first_day));
        let groups = self.draft.groups.clone();
        self.draft.days.retain(|day| groups.contains(&day.group));
        let now = offer.groups.iter().filter(|group| self.is_old_enough(group)).map(|group| {
            let label = say!(words, "choice-group-now", group = words.fact(&group.name)).plain();
            Choice::setting(
                label,
                Edit::Prefer(Preference { groups: vec![group.key.clone()], ..Preference::default() }),
            )
        });
        let later = Choice {
            label: say!(words, "choice-group-from", group = name, date = words.date(first_day)).plain(),
            action: Action::Set(vec![
                Proposal::of(if self.has_begun() { Edit::From(first_day) } else { Edit::Start(Some(first_day)) }),
                Proposal::of(Edit::Prefer(as_wished)),
            ]),
        };
        let text = say!(
            words,
            "too-young-for-group",
            name = self.given_name(),
            group = name,
            age = self.describe().age(early),
            date = words.date(first_day)
        );
        Err(Problem::offering(text, now.chain([later])))
    }

    pub(super) fn is_full(&self, day: &BookedDay) -> bool {
        let is_waiting = self.replaced().is_some_and(|old| old.status == Status::Waiting);
        (self.changes_booking() || is_waiting || !self.draft.days.contains(day))
            && self.roll().is_full(day, self.days_from(), self.replaced())
    }

    /// The school year takes no registrations. That holds neither for the admins nor for a child who stays on.
    pub(super) fn is_closed(&self) -> bool {
        let year = self.playgroup.school_year(self.start());
        let is_in =
            |old: &Enrolment| old.status.holds_a_place() && (old.school_year == year || self.replaced().is_none());
        !self.draft.for_office
            && self.register.admission.is_closed(year, self.today())
            && !self.original().is_some_and(is_in)
    }

    /// The days of a group that go with the other bookings and still have room.
    pub(super) fn free_days(&self, group: &Group) -> Vec<BookedDay> {
        let clashes = |day: &BookedDay| self.draft.days.iter().any(|other| self.playgroup.overlaps(day, other));
        group.days.iter().map(|day| booked(*day, group)).filter(|day| !clashes(day) && !self.is_full(day)).collect()
    }
}

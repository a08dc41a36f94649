//! Groups and days as parents ask for them: "Montag im Wald und Mi + Do drinnen, Freitag geht nicht".

use chrono::Weekday;
use itertools::Itertools;

use super::{Edit, Registration, booking::Preference, hear_people::Person, slot};
use crate::{
    form::Reading,
    language::say,
    playgroup::BookedDay,
    understand::{Fact, Facts, Intent, Kind, Role, Said, Wish, named, stated},
};

impl Registration<'_> {
    pub(super) fn hear_booking(&self, facts: &[Fact], said: &Said, asked: Option<&str>, reading: &mut Reading) {
        let is_expected = matches!(asked, Some(slot::GROUPS | slot::DAYS));
        let changes = facts.names(&[Kind::Group])
            || facts.has(Wish::Rather)
            || named!(facts, Weekday).any(|(_, fact)| fact.refused);
        // Elsewhere a weekday may be when grandmother is at home.
        let is_meant = match asked.and_then(Person::of_slot) {
            Some(Person::Emergency) => changes,
            _ => {
                is_expected
                    || changes
                    || said.is_bare
                    || facts.has_any(&[Wish::Also, Wish::Choosing, Wish::Register])
                    || asked == Some(slot::CONFIRM)
                    || said.intent == Intent::Change
            }
        };
        // "The forest would be nice. Rather indoors, though."
        let rather = facts.find(Wish::Rather).filter(|rather| {
            stated!(facts, Group).any(|(_, group)| group.part == rather.part && rather.precedes(group))
        });
        let last_word = rather.map_or(0, |rather| facts.partition_point(|fact| fact.sentence < rather.sentence));
        let is_overruled = |at: usize, fact: &Fact| at < last_word && !fact.refused && fact.value.kind() == Kind::Group;
        let facts = facts
            .iter()
            .enumerate()
            .filter(|(at, fact)| !is_overruled(*at, fact))
            .map(|(_, fact)| fact.clone())
            .collect_vec();
        let preference = self.preference(&facts, is_expected);
        let is_ours = |kind: &Fact| {
            self.playgroup.groups.iter().any(|own| own.is_called(&kind.quote))
                || named!(said, Group).any(|(_, group)| group.part == kind.part)
        };
        if let Some(other) = facts.find(Wish::KindOfGroup).filter(|kind| is_expected && !is_ours(kind)) {
            return reading.object(say!(self.words, "no-such-group", quote = other.quote));
        }
        if preference.is_empty() || !is_meant {
            return;
        }
        // "Mein Mann will Wald, ich will drinnen"
        let disagree = said.has(Wish::Adult) && stated!(said, Group).map(|(key, _)| key).unique().count() > 1;
        if disagree {
            reading.object(say!(self.words, "decide-days"));
        } else {
            reading.propose(Edit::Prefer(preference));
        }
    }

    fn preference(&self, facts: &[Fact], is_expected: bool) -> Preference {
        let (days, groups) = (stated!(facts, Weekday).collect_vec(), stated!(facts, Group).collect_vec());
        let is_on_topic = is_expected || facts.names(&[Kind::Group]) || facts.has(Wish::Rather);
        let is_dated_change = self.replaced().is_some() && facts.iter().any(|fact| fact.is(Role::Start));
        // "Montag im Wald geht nicht" rules out the day, not the group.
        let is_of_day = |group: &Fact| named!(facts, Weekday).any(|(_, day)| day.refused && day.part == group.part);
        let mut preference = Preference {
            groups: groups.iter().map(|(key, _)| (*key).clone()).unique().collect(),
            not_groups: named!(facts, Group)
                .filter(|(_, fact)| fact.refused && !is_of_day(fact))
                .map(|(key, _)| key.clone())
                .collect(),
            days: days.iter().map(|(day, fact)| (**day, self.group_for(**day, fact, facts))).collect(),
            not_days: named!(facts, Weekday)
                .filter(|(day, fact)| fact.refused && !days.iter().any(|(own, _)| own == day))
                .map(|(day, _)| *day)
                .collect(),
            every_day: (is_on_topic || is_dated_change) && facts.has(Wish::EveryDay),
            // "nur noch montags"
            adds: facts.has(Wish::Also) && !facts.has(Wish::Only),
            only: facts.has(Wish::Only) && !groups.is_empty(),
        };
        preference.not_groups.retain(|key| !preference.groups.contains(key));
        // "not Wednesday, the other two"
        preference.every_day |= facts.has(Wish::TheRest) && !preference.not_days.is_empty();
        // "beide in den Wald"
        let is_of_children =
            facts.find(Wish::Both).is_some_and(|both| groups.iter().any(|(_, group)| group.part == both.part));
        let all = self.playgroup.groups.iter().map(|group| group.key.clone());
        let has_two_days = |key: &String| self.playgroup.group(key).is_some_and(|group| group.days.len() == 2);
        if is_on_topic
            && all.len() == 2
            && (facts.has(Wish::BothGroups)
                || (facts.has(Wish::Both) && self.draft.groups.is_empty() && !is_of_children && days.len() != 2))
        {
            preference.groups = all.collect();
        } else if is_on_topic
            && facts.has(Wish::Both)
            && (self.draft.groups.len() > 1 || (groups.is_empty() && self.draft.groups.iter().any(has_two_days)))
        {
            preference.every_day = days.is_empty();
        } else if let ([unwanted], 2, true) =
            (&preference.not_groups[..], all.len(), groups.is_empty() && facts.has(Wish::TheOther))
        {
            preference.groups = all.filter(|key| key != unwanted).collect();
        }
        if is_on_topic && preference.groups.is_empty() {
            preference.groups.extend(self.group_by_time(facts, &preference));
        }
        // "Mo-Do" and "Montag bis Donnerstag"
        if let [(from, _), (to, last)] = days[..]
            && last.is(Role::Until)
        {
            let is_between = |day: &&Weekday| (1..to.days_since(*from)).contains(&day.days_since(*from));
            let between = self.playgroup.groups.iter().flat_map(|group| &group.days).filter(is_between);
            preference.days.extend(between.map(|day| (*day, None)));
        }
        preference
    }

    /// "Tuesday afternoon", where other groups meet then in the morning and only one after noon.
    fn group_by_time(&self, facts: &[Fact], wish: &Preference) -> Option<String> {
        let is_late = Some(facts.has(Wish::Afternoon)).filter(|is_late| *is_late != facts.has(Wish::Morning))?;
        let is_wished = |day: &&Weekday| wish.days.is_empty() || wish.days.iter().any(|own| own.0 == **day);
        let meetings = self.playgroup.groups.iter().flat_map(|group| {
            group.days.iter().filter(is_wished).filter_map(|day| Some((&group.key, group.hours.on(*day)?.0 >= 12 * 60)))
        });
        let (then, others): (Vec<_>, Vec<_>) = meetings.partition(|(_, starts_late)| *starts_late == is_late);
        then.into_iter().map(|(key, _)| key).all_equal_value().ok().filter(|_| !others.is_empty()).cloned()
    }

    /// The group that goes with a day, if the message says which.
    fn group_for(&self, day: Weekday, fact: &Fact, facts: &[Fact]) -> Option<String> {
        let offers = |key: &str| self.playgroup.offers(&BookedDay { day, group: key.to_owned() });
        let day_comes_first = stated!(facts, Weekday).next()?.1.precedes(stated!(facts, Group).next()?.1);
        let (key, group) = stated!(facts, Group).min_by_key(|(key, group)| {
            (!offers(key), group.part != fact.part, fact.precedes(group) != day_comes_first, group.distance_to(fact))
        })?;
        // "Wald und zusätzlich Mittwoch" leaves Wednesday's group to be worked out.
        let is_apart = group.part != fact.part && (facts.has(Wish::Also) || stated!(facts, Weekday).count() > 1);
        let is_offered_at_all = self.playgroup.groups.iter().any(|other| offers(&other.key));
        (offers(key) || !is_apart || !is_offered_at_all).then(|| key.clone())
    }

    /// A model's days count if the message names each, or names a group that has only that day.
    pub(super) fn are_backed(&self, days: &[BookedDay], said: &Said) -> bool {
        let named = self.preference(said, true);
        let is_backed = |day: &BookedDay| {
            let is_group_named = named.groups.contains(&day.group) || self.draft.groups.contains(&day.group);
            let groups_that_day = self.playgroup.groups.iter().filter(|group| group.days.contains(&day.day)).count();
            let is_only_day = named.groups.contains(&day.group)
                && self.playgroup.group(&day.group).is_some_and(|group| group.days == [day.day]);
            is_only_day
                || (named.days.iter().any(|(own, _)| *own == day.day) && (is_group_named || groups_that_day == 1))
        };
        !days.is_empty() && days.iter().all(is_backed)
    }
}

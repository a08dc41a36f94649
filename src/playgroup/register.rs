//! All families and enrolments, held in memory so that numbers and the last free place are decided in one place.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Admission, Contacts, Enrolment, Family, FamilyId};
use crate::message::UserId;

/// The last number of each year.
pub type Numbers = BTreeMap<i32, u32>;

/// Each enrolment's family is there.
#[derive(Default)]
pub struct Register {
    /// Both are boxed, since a map has much spare room and moves what it holds.
    enrolments: BTreeMap<Key, Box<Enrolment>>,
    families: HashMap<FamilyId, Box<Household>>,
    by_member: HashMap<UserId, Vec<FamilyId>>,
    /// They outlive erasure, so that no number is given twice.
    pub numbers: Numbers,
    pub admission: Admission,
}

struct Household {
    family: Family,
    enrolments: Vec<String>,
}

/// Sorts by year and number.
type Key = (Option<(i32, u32)>, String);

fn year_and_number(id: &str) -> Option<(i32, u32)> {
    let (year, number) = id.strip_prefix("R-")?.split_once('-')?;
    Some((year.parse().ok()?, number.parse().ok()?))
}

fn key(id: &str) -> Key {
    (year_and_number(id), id.to_owned())
}

impl Register {
    /// The numbers that are to be given next.
    pub fn next_ids(&self, year: i32) -> impl Iterator<Item = String> + use<> {
        (self.numbers.get(&year).unwrap_or(&0) + 1..).map(move |number| format!("R-{year}-{number:03}"))
    }

    pub fn note_number(&mut self, year: i32, number: u32) {
        let last = self.numbers.entry(year).or_default();
        *last = number.max(*last);
    }

    pub fn put_family(&mut self, family: Family) {
        let enrolments = self.take_family(&family.id).map(|old| old.enrolments).unwrap_or_default();
        for member in &family.members {
            self.by_member.entry(member.user.clone()).or_insert_with(|| Vec::with_capacity(1)).push(family.id.clone());
        }
        self.families.insert(family.id.clone(), Box::new(Household { family, enrolments }));
    }

    fn take_family(&mut self, id: &FamilyId) -> Option<Box<Household>> {
        let old = self.families.remove(id)?;
        for member in &old.family.members {
            let own = self.by_member.entry(member.user.clone()).or_default();
            own.retain(|other| other != id);
            if own.is_empty() {
                self.by_member.remove(&member.user);
            }
        }
        Some(old)
    }

    /// A child whose family's record has been damaged keeps its place, with the contacts of its last version.
    pub fn put(&mut self, enrolment: Enrolment) {
        if let Some((year, number)) = year_and_number(&enrolment.id) {
            self.note_number(year, number);
        }
        let household = self.families.entry(enrolment.family.clone()).or_insert_with(|| {
            let contacts = enrolment.history.last().map_or_else(Contacts::default, super::Record::contacts);
            Box::new(Household {
                family: Family::new(enrolment.family.clone(), contacts, None),
                enrolments: Vec::new(),
            })
        });
        if !household.enrolments.contains(&enrolment.id) {
            household.enrolments.reserve_exact(1);
            household.enrolments.push(enrolment.id.clone());
        }
        self.enrolments.insert(key(&enrolment.id), Box::new(enrolment));
    }

    /// A family goes with its last enrolment.
    pub fn remove(&mut self, id: &str) {
        let Some(enrolment) = self.enrolments.remove(&key(id)) else { return };
        let Some(household) = self.families.get_mut(&enrolment.family) else { return };
        household.enrolments.retain(|other| other != id);
        if household.enrolments.is_empty() {
            self.take_family(&enrolment.family);
        }
    }

    pub fn get(&self, id: &str) -> Option<&Enrolment> {
        self.enrolments.get(&key(id)).map(Box::as_ref)
    }

    /// By its whole id in any case, or by its number alone, of the latest year that has it.
    pub fn find(&self, typed: &str) -> Option<&Enrolment> {
        let number: Option<u32> = typed.parse().ok();
        let by_number = || self.numbers.keys().rev().find_map(|year| self.get(&format!("R-{year}-{:03}", number?)));
        self.get(&typed.to_uppercase()).or_else(by_number)
    }

    /// In the order of their numbers.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Enrolment> + Clone {
        self.enrolments.values().map(Box::as_ref)
    }

    pub fn family(&self, id: &FamilyId) -> Option<&Family> {
        self.families.get(id).map(|household| &household.family)
    }

    pub fn family_of(&self, enrolment: &Enrolment) -> &Family {
        &self.families[&enrolment.family].family
    }

    /// In the order of their first numbers.
    pub fn families(&self) -> impl Iterator<Item = &Family> {
        self.all().unique_by(|enrolment| &enrolment.family).map(|enrolment| self.family_of(enrolment))
    }

    /// A parent of children with different other parents belongs to several.
    pub fn families_of(&self, user: &UserId) -> impl Iterator<Item = &Family> {
        self.by_member.get(user).into_iter().flatten().filter_map(|id| self.family(id))
    }

    /// In the order of their numbers.
    pub fn of_families<'a>(&self, families: impl IntoIterator<Item = &'a FamilyId>) -> Vec<&Enrolment> {
        let ids = families.into_iter().unique().filter_map(|id| self.families.get(id)).flat_map(|own| &own.enrolments);
        ids.map(|id| key(id)).sorted().filter_map(|key| self.enrolments.get(&key)).map(Box::as_ref).collect()
    }

    pub fn of_user(&self, user: &UserId) -> Vec<&Enrolment> {
        self.of_families(self.by_member.get(user).into_iter().flatten())
    }

    /// A family's enrolments, and those of its members' other families.
    pub fn kin(&self, family: &Family) -> Vec<&Enrolment> {
        let others = family.members.iter().filter_map(|member| self.by_member.get(&member.user)).flatten();
        self.of_families(others.chain([&family.id]))
    }

    /// The same child's open enrolment for another school year.
    pub fn in_year(&self, enrolment: &Enrolment, school_year: i32) -> Option<&Enrolment> {
        let kin = self.kin(self.family_of(enrolment)).into_iter();
        kin.filter(|other| other.status.is_open())
            .find(|other| other.school_year == school_year && other.child.is_same(&enrolment.child))
    }
}

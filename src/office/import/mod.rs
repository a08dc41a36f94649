//! Moving in from a spreadsheet. All rows come in, or none.
//!
//! `columns` finds what each column holds, `row` reads one child, and this file makes families and enrolments of them.

mod columns;
mod days;
mod row;

use std::collections::{HashMap, HashSet};

use chrono::Datelike;
use itertools::Itertools;

use self::{columns::Layout, row::Arrival};
use super::Bureau;
use crate::{
    documents::table::Sheet,
    language::{fold, say},
    message::{Channel, Rich},
    playgroup::{Change, Contacts, Enrolment, Family, FamilyId, OneOff, Parent},
};

const FAULTS_SHOWN: usize = 50;
const NAMED: usize = 40;

#[derive(Default)]
pub struct Plan {
    families: Vec<Family>,
    enrolments: Vec<Enrolment>,
    /// The children who are there already.
    skipped: Vec<String>,
    unused_columns: Vec<String>,
    /// Totals, notes and sheets without children.
    passed_over: Vec<String>,
    faults: Vec<Rich>,
}

/// What two rows of one family have in common.
fn marks(parent: &Parent) -> impl Iterator<Item = String> {
    let (phone, email) =
        (parent.phone.as_ref().map(|phone| phone.as_str()), parent.email.as_ref().map(|email| email.as_str()));
    phone.into_iter().chain(email).map(|mark| format!("{} {mark}", fold(&parent.full_name)))
}

/// Fills what the family lacks. What contradicts it is returned, to be kept with the child.
fn merge(known: &mut Contacts, new: Contacts) -> Vec<String> {
    fn fill<T: PartialEq + Clone>(
        known: &mut Option<T>,
        new: Option<T>,
        shown: impl Fn(T) -> String,
    ) -> Option<String> {
        let new = new?;
        (*known.get_or_insert_with(|| new.clone()) != new).then(|| shown(new))
    }
    let (parent, Parent { street_address, postal_code, city, phone, email, .. }) = (&mut known.parent, new.parent);
    let others = [
        fill(&mut parent.street_address, street_address, |street| street),
        fill(&mut parent.postal_code, postal_code, |code| code.as_str().into()),
        fill(&mut parent.city, city, |city| city),
        fill(&mut parent.phone, phone, |phone| phone.spaced()),
        fill(&mut parent.email, email, |email| email.as_str().into()),
        fill(&mut known.second, new.second, |second| second.to_string()),
        fill(&mut known.emergency, new.emergency, |contact| contact.to_string()),
    ];
    others.into_iter().flatten().collect()
}

fn enrolment(b: Bureau<'_>, id: String, family: FamilyId, is_further: bool, row: Arrival) -> Enrolment {
    let first = b.playgroup.quote(row.start, &row.days, is_further);
    let is_usual = |fee| fee == first.fee || fee == first.fee.less_percent(b.playgroup.fees.sibling_discount);
    Enrolment {
        status: row.status,
        school_year: b.playgroup.school_year(row.start),
        end_date: row.end,
        remarks: row.remarks,
        own_fee: row.monthly.filter(|fee| !is_usual(*fee)),
        one_off: OneOff::default(),
        ..Enrolment::new(
            id,
            family,
            row.child,
            first.clone(),
            b.playgroup,
            b.stamp(),
            (Channel::Terminal, row.language),
        )
    }
}

pub fn plan(b: Bureau<'_>, sheets: &[Sheet]) -> Plan {
    let (mut plan, mut arrivals) = (Plan::default(), Vec::new());
    let layouts = sheets.iter().map(|sheet| (sheet, Layout::find(b, sheet))).collect_vec();
    let has_any = layouts.iter().any(|(_, layout)| layout.is_ok());
    for (sheet, layout) in layouts {
        match layout {
            Ok(layout) => arrivals.extend(row::read_all(b, sheet, &layout, sheets.len() > 1, &mut plan)),
            Err(_) if has_any => plan.passed_over.extend((!sheet.rows.is_empty()).then(|| sheet.name.clone())),
            Err(fault) => plan.faults.extend(plan.faults.is_empty().then_some(fault)),
        }
    }
    plan.admit(b, arrivals);
    plan
}

impl Plan {
    fn admit(&mut self, b: Bureau<'_>, arrivals: Vec<Arrival>) {
        let register = &b.office.register;
        let mut known: HashSet<_> = register.all().map(|own| (own.child.likeness(), own.school_year)).collect();
        // Anybody can register with another's name and number, so a family that is in the chat gets no child from a file.
        let stored = register.families().filter(|family| family.members.is_empty());
        let mut by_mark: HashMap<String, FamilyId> =
            stored.flat_map(|family| marks(&family.contacts.parent).map(|mark| (mark, family.id.clone()))).collect();
        let (mut places, mut payers) = (HashMap::<FamilyId, usize>::new(), HashSet::new());
        let mut ids = register.next_ids(b.today().year());
        for mut row in arrivals {
            let year = b.playgroup.school_year(row.start);
            if !known.insert((row.child.likeness(), year)) {
                self.skipped.push(row.child.full_name);
                continue;
            }
            let id = ids.next().unwrap_or_default();
            let family_id = marks(&row.contacts.parent)
                .find_map(|mark| by_mark.get(&mark).cloned())
                .unwrap_or_else(|| FamilyId(id.clone()));
            by_mark.extend(marks(&row.contacts.parent).map(|mark| (mark, family_id.clone())));
            let at = *places.entry(family_id.clone()).or_insert_with(|| {
                let new = || Family::new(family_id.clone(), row.contacts.clone(), None);
                self.families.push(register.family(&family_id).cloned().unwrap_or_else(new));
                self.families.len() - 1
            });
            let others = merge(&mut self.families[at].contacts, std::mem::take(&mut row.contacts));
            row.remarks = row.remarks.into_iter().chain(others).reduce(|all, more| format!("{all}\n{more}"));
            let has_sibling =
                register.of_families([&family_id]).iter().any(|own| own.school_year == year && own.status.is_open());
            let is_further = (row.status.is_open() && !payers.insert((family_id.clone(), year))) || has_sibling;
            self.enrolments.push(enrolment(b, id, family_id, is_further, row));
        }
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn into_changes(self) -> Vec<Change> {
        let changes = self.families.into_iter().map(Change::from).chain(self.enrolments.into_iter().map(Change::from));
        changes.filter(|_| self.faults.is_empty()).collect()
    }

    pub fn report(&self, b: Bureau<'_>, is_done: bool) -> Rich {
        let (words, count) = (b.words, self.enrolments.len());
        let some = |items: &[String]| {
            items.iter().take(NAMED).cloned().chain((items.len() > NAMED).then(|| "…".into())).join(", ")
        };
        let mut text = match self.faults.len() {
            0 => say!(words, "import-title", done = is_done, count = count, families = self.families.len()),
            faults => say!(words, "import-refused", count = faults),
        };
        for fault in self.faults.iter().take(FAULTS_SHOWN) {
            text.bullet(fault.clone());
        }
        for own in self.enrolments.iter().take(NAMED).filter(|_| !self.has_faults()) {
            let born = say!(words, "import-born", date = words.date(own.child.date_of_birth)).plain();
            let details = [&*born].into_iter().chain(own.child.needs()).chain(own.remarks.as_deref());
            text.bullet(b.headline(own).and(" · ").and(details.flat_map(str::lines).join(" · ")));
        }
        if self.faults.len() > FAULTS_SHOWN || (count > NAMED && !self.has_faults()) {
            text.line("…");
        }
        for (key, items) in [
            ("import-skipped", &self.skipped),
            ("import-unused", &self.unused_columns),
            ("import-passed-over", &self.passed_over),
        ] {
            if !items.is_empty() {
                text.paragraph(say!(words, key, count = items.len(), items = some(items)));
            }
        }
        text
    }
}

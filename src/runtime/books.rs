//! The office in the store: reading all of it, and writing one change.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

use super::{
    records::{ADMISSION, DESK, FAMILIES, LEDGER, NUMBERS, REGISTRATIONS, SCHEMA, TICKETS},
    rows::{Filed, FiledDesk},
};
use crate::{
    playgroup::{Change, Desk, Enrolment, Family, FamilyId, Numbers, Office},
    store::{Backup, Result, Store, write_private},
};

const NUMBERS_FILE: &str = "numbers.json";

/// The store, or a backup of it.
pub trait Records {
    /// Each under the rest of its key, in order.
    fn under<T: DeserializeOwned>(&mut self, prefix: &str) -> Result<Vec<(String, T)>>;

    fn one<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T> {
        Ok(self.under(key)?.pop().map(|(_, record)| record).unwrap_or_default())
    }
}

impl Records for Store {
    fn under<T: DeserializeOwned>(&mut self, prefix: &str) -> Result<Vec<(String, T)>> {
        self.all(prefix)
    }
}

impl Records for Backup {
    fn under<T: DeserializeOwned>(&mut self, prefix: &str) -> Result<Vec<(String, T)>> {
        Ok(self.all(&SCHEMA, prefix).collect())
    }
}

/// The office, and the changes that give what format 1 held records of its own.
pub fn load(records: &mut impl Records) -> Result<(Office, Vec<Change>)> {
    let FiledDesk::<Desk> { desk, tickets } = records.one(DESK)?;
    let (mut office, mut moved) = (Office { desk, ..Office::default() }, Vec::new());
    (office.register.numbers, office.register.admission) = (records.one(NUMBERS)?, records.one(ADMISSION)?);
    for (_, family) in records.under::<Box<Family>>(FAMILIES)? {
        office.register.put_family(*family);
    }
    // Registrations of one user with the same contacts are one family. Where they differed, each keeps its own.
    let mut households = HashMap::<String, FamilyId>::new();
    for (_, Filed { mut enrolment, family }) in records.under::<Filed<Box<Enrolment>>>(REGISTRATIONS)? {
        if let Some(family) = family {
            let mark = serde_json::json!([
                family.members.iter().map(|member| &member.user).collect::<Vec<_>>(),
                family.contacts
            ]);
            enrolment.family = households.entry(mark.to_string()).or_insert_with(|| family.id.clone()).clone();
            if enrolment.family == family.id {
                office.register.put_family((*family).clone());
                moved.push(Change::Family(family));
            }
            moved.push(Change::Enrolment(enrolment.clone()));
        }
        office.register.put(*enrolment);
    }
    moved.extend(tickets.iter().cloned().map(Change::Ticket));
    for ticket in records.under(TICKETS)?.into_iter().map(|(_, ticket)| ticket).chain(tickets) {
        office.inbox.put(ticket);
    }
    for (number, posting) in records.under(LEDGER)? {
        office.ledger.append(posting);
        // A damaged posting leaves a gap.
        office.ledger.booked = number.parse().unwrap_or(office.ledger.booked);
    }
    Ok((office, moved))
}

fn ticket_key(number: u32) -> String {
    format!("{TICKETS}{number:010}")
}

/// The office in memory, whose changes go to the store too.
pub(super) struct Books {
    pub office: Office,
    /// A copy of the last numbers beside the store, so that restoring an earlier backup gives out none of them again.
    numbers_file: PathBuf,
    has_new_number: bool,
}

impl Books {
    pub fn open(store: &mut Store, data_dir: &Path) -> Result<Self> {
        let (office, moved) = load(store)?;
        let mut books = Self { office, numbers_file: data_dir.join(NUMBERS_FILE), has_new_number: false };
        for change in moved {
            books.save(store, change);
        }
        let given = std::fs::read(&books.numbers_file).unwrap_or_default();
        for (year, number) in serde_json::from_slice::<Numbers>(&given).unwrap_or_default() {
            books.office.register.note_number(year, number);
        }
        Ok(books)
    }

    pub fn save(&mut self, store: &mut Store, change: Change) {
        let office = &mut self.office;
        let touches_desk = matches!(change, Change::Desk(_) | Change::Ticket(_));
        let is_new_number = matches!(&change, Change::Enrolment(own) if office.register.get(&own.id).is_none());
        match &change {
            Change::Family(family) => store.put(format!("{FAMILIES}{}", family.id.0), family),
            Change::Enrolment(enrolment) => {
                store.put(format!("{REGISTRATIONS}{}", enrolment.id), &Filed { enrolment, family: None })
            }
            Change::Admission(admission) => store.put(ADMISSION, admission),
            Change::Ticket(ticket) => store.put(ticket_key(ticket.number), ticket),
            Change::Posting(posting) => store.put(format!("{LEDGER}{:010}", office.ledger.booked + 1), posting),
            Change::Desk(_) => {}
        }
        office.apply(change);
        if is_new_number {
            self.has_new_number = true;
            store.put(NUMBERS, &office.register.numbers);
        }
        if touches_desk {
            self.save_desk(store);
        }
    }

    pub fn save_desk(&self, store: &mut Store) {
        store.put(DESK, &FiledDesk { desk: &self.office.desk, tickets: Vec::new() });
    }

    pub fn erase_tickets(&mut self, store: &mut Store, numbers: Vec<u32>) {
        for number in numbers {
            self.office.inbox.remove(number);
            store.erase(&ticket_key(number));
        }
    }

    /// To be called after a commit.
    pub fn copy_numbers(&mut self) {
        if std::mem::take(&mut self.has_new_number) {
            let numbers = serde_json::to_vec(&self.office.register.numbers).expect("numbers are plain data");
            if let Err(error) = write_private(&self.numbers_file, &numbers) {
                tracing::warn!("{NUMBERS_FILE} cannot be written: {error}");
            }
        }
    }
}

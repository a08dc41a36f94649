//! The office in the store: reading all of it, and writing one change.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::{
    records::{ADMISSION, DESK, FAMILIES, LEDGER, NUMBERS, REGISTRATIONS, SCHEMA, TICKETS},
    rows::{Filed, FiledDesk},
};
use crate::{
    playgroup::{Change, Desk, FamilyId, Office},
    store::{Backup, Result, Store},
};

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
    for (_, family) in records.under(FAMILIES)? {
        office.register.put_family(family);
    }
    // Registrations of one user with the same contacts are one family. Where they differed, each keeps its own.
    let mut households = HashMap::<String, FamilyId>::new();
    for (_, Filed { mut enrolment, family }) in records.under::<Filed>(REGISTRATIONS)? {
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
            moved.push(enrolment.clone().into());
        }
        office.register.put(enrolment);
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

pub(super) fn ticket_key(number: u32) -> String {
    format!("{TICKETS}{number:010}")
}

pub(super) fn save_desk(store: &mut Store, desk: &Desk) {
    store.put(DESK, &FiledDesk { desk, tickets: Vec::new() });
}

pub(super) fn save(store: &mut Store, office: &mut Office, change: Change) {
    let touches_desk = matches!(change, Change::Desk(_) | Change::Ticket(_));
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
    if touches_desk {
        save_desk(store, &office.desk);
    }
}

//! The playgroup: what it offers, what it knows, who is registered, what waits for the team, and who owes what.

mod billing;
mod calendar;
mod describe;
mod desk;
mod enrolment;
mod family;
pub mod knowledge;
mod ledger;
mod money;
mod offer;
mod places;
mod plausible;
mod record;
mod register;
#[cfg(test)]
mod tests;
mod ticket;

pub use billing::{Account, Billing};
pub use calendar::{Stretch, end_of_month};
pub use describe::Describer;
pub use desk::{Desk, KeptAnswer};
pub use enrolment::{BookedDay, Child, Enrolment, NO_NEEDS, OneOff, Period, Renewal, Request, Status};
pub use family::{Contacts, Emergency, Family, FamilyId, Guardian, Invitation, Member, Parent};
pub use knowledge::Knowledge;
pub use ledger::{Bill, Charge, Credit, Ledger, Line, Payment, Posting, Source};
pub use money::Money;
pub use offer::{Group, Hours, Playgroup};
pub use places::{Admission, Roll};
pub use plausible::Mistake;
pub use record::{Record, year_name};
pub use register::{Numbers, Register};
pub use ticket::{Inbox, Note, Standing, Ticket};

/// All that a turn may know beyond its own conversation. A turn only reads it, and returns what is to change.
#[derive(Default)]
pub struct Office {
    pub register: Register,
    pub desk: Desk,
    pub inbox: Inbox,
    pub ledger: Ledger,
}

/// One record of the office, new or in place of the one that was there.
#[derive(Clone, Debug)]
pub enum Change {
    Family(Box<Family>),
    Enrolment(Box<Enrolment>),
    Admission(Admission),
    Desk(Desk),
    Ticket(Ticket),
    Posting(Posting),
}

impl Office {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Family(family) => self.register.put_family(*family),
            Change::Enrolment(enrolment) => self.register.put(*enrolment),
            Change::Admission(admission) => self.register.admission = admission,
            Change::Desk(desk) => self.desk = Desk { last_ticket: desk.last_ticket.max(self.desk.last_ticket), ..desk },
            Change::Ticket(ticket) => {
                self.desk.last_ticket = self.desk.last_ticket.max(ticket.number);
                self.inbox.put(ticket);
            }
            Change::Posting(posting) => self.ledger.append(posting),
        }
    }
}

impl From<Family> for Change {
    fn from(family: Family) -> Self {
        Self::Family(Box::new(family))
    }
}

impl From<Enrolment> for Change {
    fn from(enrolment: Enrolment) -> Self {
        Self::Enrolment(Box::new(enrolment))
    }
}

impl From<Posting> for Change {
    fn from(posting: Posting) -> Self {
        Self::Posting(posting)
    }
}

//! The playgroup: what it offers, what it knows, and who is registered.

mod describe;
mod desk;
mod knowledge;
mod offer;
mod record;
mod register;

pub use describe::Describer;
pub use desk::{Desk, Ticket};
pub use knowledge::Knowledge;
pub use offer::{Group, Mistake, Playgroup};
pub use record::{BookedDay, Booking, Child, Emergency, Fees, Money, NO_NEEDS, Parent, Record, Status, year_name};
pub use register::{Entry, Numbers, Register};

/// All that a turn may know beyond its own conversation. A turn only reads it, and returns its changes as effects.
#[derive(Default)]
pub struct Office {
    pub register: Register,
    pub desk: Desk,
}

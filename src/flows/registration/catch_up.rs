//! An open change follows what others save meanwhile, so that it touches only what it changed itself.

use super::{Draft, Purpose};
use crate::playgroup::{NO_NEEDS, Register};

impl Draft {
    pub fn catch_up(&mut self, register: &Register) {
        let Some(entry) = self.origin().and_then(|id| register.get(id)) else { return };
        if self.base.as_ref().is_some_and(|base| base.version == entry.record.version) {
            return;
        }
        let of = |record| Self::from_record(record, self.purpose.clone(), self.for_office);
        // A draft of format 1 does not say which version it began with, so any may be it.
        let seen: Vec<Self> = match &self.base {
            Some(base) => vec![of(base)],
            None => entry.history.iter().map(of).collect(),
        };
        let saved = of(&entry.record);
        let is_news = |needs: &Option<String>| seen.iter().all(|old| old.needs != *needs);
        // Where both have written a health note, neither may be lost.
        if let (Some(own), Some(theirs)) = (&self.needs, &saved.needs)
            && !seen.is_empty()
            && is_news(&self.needs)
            && is_news(&saved.needs)
            && theirs != NO_NEEDS
            && !own.contains(theirs.as_str())
        {
            self.needs = Some(if own == NO_NEEDS { theirs.clone() } else { format!("{theirs}; {own}") });
        }
        macro_rules! follow {
            ($($($field:ident)+),*) => {$(
                if seen.iter().any(|old| $(old.$field == self.$field)&&+) {
                    $(self.$field = saved.$field;)+
                }
            )*};
        }
        follow!(child, born, needs, groups days, sibling, waiting, parent, street, postal_code, city, phone, email has_no_email);
        follow!(emergency, emergency_phone);
        if !matches!(self.purpose, Purpose::NextYear(_)) {
            follow!(start);
        }
        self.base = saved.base;
    }
}

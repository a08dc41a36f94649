//! An open change follows what others save meanwhile, so that it touches only what it changed itself.

use super::{Draft, Purpose};
use crate::playgroup::{NO_NEEDS, Roll};

impl Draft {
    pub fn catch_up(&mut self, roll: Roll<'_>) {
        let Some(enrolment) = self.origin().and_then(|id| roll.register.get(id)) else { return };
        let record = roll.record(enrolment);
        if self.base.as_deref() == Some(&record) {
            return;
        }
        let of = |record| Self::from_record(record, self.purpose.clone(), self.for_office);
        // A draft of format 1 does not say which version it began with, so any may be it.
        let seen: Vec<Self> = match &self.base {
            Some(base) => vec![of(base)],
            None => enrolment.history.iter().map(of).collect(),
        };
        let saved = of(&record);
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
        if let (Some(own), Some(theirs)) = (&mut self.remarks, &saved.remarks)
            && seen.iter().all(|old| old.remarks.as_ref() != Some(own) && old.remarks != saved.remarks)
        {
            let added: Vec<&str> = theirs.lines().filter(|line| !own.contains(line)).collect();
            *own = [own.as_str()].into_iter().chain(added).collect::<Vec<_>>().join("\n");
        }
        macro_rules! follow {
            ($($($field:ident)+),*) => {$(
                if seen.iter().any(|old| $(old.$field == self.$field)&&+) {
                    $(self.$field = saved.$field;)+
                }
            )*};
        }
        follow!(child, born, needs, groups days, sibling, waiting, parent, street, postal_code, city, phone, email has_no_email);
        follow!(emergency, emergency_phone, second, remarks);
        if !matches!(self.purpose, Purpose::NextYear(_)) {
            follow!(start);
        }
        self.base = saved.base;
    }
}

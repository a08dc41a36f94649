//! Bills and payments, in the order in which they were booked. Nothing is changed or taken out, and no posting has a name.
//!
//! What is paid is worked out from all of the postings, so the order of the bank's files makes no difference.

use std::collections::{BTreeMap, HashMap, HashSet};

use chrono::NaiveDate;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{FamilyId, Money};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Posting {
    Bill(Bill),
    /// From a bank's file.
    Credit(Credit),
    /// Booked by an admin.
    Payment(Payment),
    /// Cancels the bill or the payment of this id.
    Void(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bill {
    pub id: String,
    pub family: FamilyId,
    /// Its first day. None for one-off fees alone.
    pub month: Option<NaiveDate>,
    pub lines: Vec<Line>,
    pub currency: String,
    pub reference: String,
    pub date: NaiveDate,
    pub due: NaiveDate,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub registration: String,
    pub charge: Charge,
    pub amount: Money,
    /// In so many of a term's months the child comes, if not in all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub months: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Charge {
    /// With the percentage that has been taken off.
    Monthly(u32),
    Registration,
    Craft,
    Deposit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Credit {
    pub date: NaiveDate,
    pub amount: Money,
    pub currency: String,
    pub reference: Option<String>,
    /// It takes back a credit of the same amount and reference.
    pub is_reversal: bool,
    pub source: Source,
    /// The bank's id of the transaction.
    pub bank_id: Option<String>,
    /// The bank's id of the entry that it is part of.
    pub entry: Option<String>,
    /// It is the sum of an entry, whose transactions may come in another file.
    pub is_sum: bool,
    /// Among those of its file that look the same, counted from 1.
    pub nth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Statement,
    Notification,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Payment {
    pub id: String,
    pub date: NaiveDate,
    /// Each bill's id, with its share.
    pub shares: Vec<(String, Money)>,
}

#[derive(Default)]
pub struct Ledger {
    postings: Vec<Posting>,
    voided: HashSet<String>,
    /// The number of the last posting.
    pub booked: u64,
}

/// What the postings come to.
#[derive(Debug, Default, PartialEq)]
pub struct Balance<'a> {
    paid: HashMap<&'a str, Money>,
    /// The credits that are for no bill.
    pub unmatched: Vec<&'a Credit>,
}

impl Bill {
    pub fn amount(&self) -> Money {
        self.lines.iter().map(|line| line.amount).sum()
    }

    pub fn registrations(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.registration.as_str()).unique()
    }
}

impl Credit {
    /// The same in each file that has it.
    pub fn likeness(&self) -> (Option<&str>, Money, &str, bool, NaiveDate) {
        (self.reference.as_deref(), self.amount, &self.currency, self.is_reversal, self.date)
    }
}

impl Balance<'_> {
    pub fn paid(&self, bill: &Bill) -> Money {
        self.paid.get(bill.id.as_str()).copied().unwrap_or_default()
    }

    pub fn open(&self, bill: &Bill) -> Money {
        bill.amount().less(self.paid(bill))
    }

    pub fn surplus(&self, bill: &Bill) -> Money {
        self.paid(bill).less(bill.amount())
    }
}

/// How many payments credits that look the same stand for. A bank may give one two ids in its two kinds of file.
fn distinct(same: &[&Credit]) -> usize {
    let ids = same.iter().filter_map(|credit| Some((credit.source, credit.bank_id.as_ref()?))).unique();
    let by_id = ids.counts_by(|(source, _)| source).into_values();
    by_id.chain(same.iter().map(|credit| credit.nth)).max().unwrap_or(0)
}

/// Each payment once, and none that has been taken back.
fn standing<'a>(credits: impl Iterator<Item = &'a Credit> + Clone) -> Vec<&'a Credit> {
    let parts = credits.clone().filter(|credit| !credit.is_sum);
    let itemised: HashSet<_> = parts.filter_map(|credit| Some((credit.entry.as_ref()?, credit.date))).collect();
    let is_itemised = |credit: &Credit| credit.entry.as_ref().is_some_and(|id| itemised.contains(&(id, credit.date)));
    let mut alike = BTreeMap::<_, Vec<&Credit>>::new();
    for credit in credits.filter(|credit| !(credit.is_sum && is_itemised(credit))) {
        alike.entry(credit.likeness()).or_default().push(credit);
    }
    // Reversals sort after the credits that they are about.
    let mut standing: Vec<&Credit> = Vec::new();
    for same in alike.into_values() {
        let is_undone = |last: &mut &Credit| {
            (&last.reference, last.amount, &last.currency) == (&same[0].reference, same[0].amount, &same[0].currency)
        };
        for _ in 0..distinct(&same) {
            if same[0].is_reversal {
                standing.pop_if(is_undone);
            } else {
                standing.push(same[0]);
            }
        }
    }
    standing
}

impl Ledger {
    pub fn append(&mut self, posting: Posting) {
        if let Posting::Void(id) = &posting {
            self.voided.insert(id.clone());
        }
        self.postings.push(posting);
        self.booked += 1;
    }

    /// Oldest first, without those that have been cancelled.
    pub fn bills(&self) -> impl DoubleEndedIterator<Item = &Bill> + Clone {
        self.postings.iter().filter_map(|posting| match posting {
            Posting::Bill(bill) if !self.voided.contains(&bill.id) => Some(bill),
            _ => None,
        })
    }

    pub fn payments(&self) -> impl Iterator<Item = &Payment> {
        self.postings.iter().filter_map(|posting| match posting {
            Posting::Payment(payment) if !self.voided.contains(&payment.id) => Some(payment),
            _ => None,
        })
    }

    pub fn credits(&self) -> impl Iterator<Item = &Credit> + Clone {
        self.postings
            .iter()
            .filter_map(|posting| if let Posting::Credit(credit) = posting { Some(credit) } else { None })
    }

    /// One past the number of the last id of a kind.
    fn next(&self, id: fn(&Posting) -> Option<&String>) -> usize {
        self.postings.iter().rev().find_map(|posting| id(posting)?.rsplit('-').next()?.parse().ok()).unwrap_or(0) + 1
    }

    pub fn next_bill(&self) -> usize {
        self.next(|posting| if let Posting::Bill(bill) = posting { Some(&bill.id) } else { None })
    }

    pub fn next_payment(&self) -> usize {
        self.next(|posting| if let Posting::Payment(payment) = posting { Some(&payment.id) } else { None })
    }

    /// Finds the bill that a credit is for.
    pub fn matcher<'a>(&'a self) -> impl Fn(&Credit) -> Option<&'a Bill> {
        let bills: HashMap<&str, &Bill> = self.bills().map(|bill| (bill.reference.as_str(), bill)).collect();
        move |credit| bills.get(credit.reference.as_deref()?).copied().filter(|bill| bill.currency == credit.currency)
    }

    pub fn balance(&self) -> Balance<'_> {
        self.balance_with(&[])
    }

    /// As it would be with these credits too.
    pub fn balance_with<'a>(&'a self, more: &'a [Credit]) -> Balance<'a> {
        let (mut balance, bill_of) = (Balance::default(), self.matcher());
        let mut shares: Vec<(&str, Money)> =
            self.payments().flat_map(|payment| &payment.shares).map(|(id, share)| (id.as_str(), *share)).collect();
        for credit in standing(self.credits().chain(more)) {
            match bill_of(credit) {
                Some(bill) => shares.push((&bill.id, credit.amount)),
                None => balance.unmatched.push(credit),
            }
        }
        balance.paid = shares.into_iter().into_grouping_map().sum();
        balance
    }
}

//! The playgroup's account, and what a family owes for a month.

use std::collections::HashSet;

use chrono::{Datelike, Days, NaiveDate};
use itertools::Itertools;
use serde::Deserialize;

use super::{Bill, Charge, Enrolment, Family, Ledger, Line, Mistake, Money, Playgroup, Roll, Status, Stretch};

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Billing {
    pub iban: String,
    /// The ordinary IBAN behind a QR-IBAN, which the bank's statements are headed with.
    pub account: String,
    pub street: String,
    pub building: String,
    pub postal_code: String,
    pub city: String,
    pub days_to_pay: u16,
}

impl Default for Billing {
    fn default() -> Self {
        let [iban, account, street, building, postal_code, city] = Default::default();
        Self { iban, account, street, building, postal_code, city, days_to_pay: 30 }
    }
}

/// A Swiss or Liechtenstein IBAN, without spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Account(String);

fn modulo_97(text: &str) -> Option<u32> {
    text.chars()
        .try_fold(0, |rest, c| c.to_digit(36).map(|value| (rest * if value < 10 { 10 } else { 100 } + value) % 97))
}

impl Account {
    pub fn parse(text: &str) -> Option<Self> {
        let iban = text.replace(char::is_whitespace, "").to_uppercase();
        let is_swiss = iban.len() == 21 && iban.is_ascii() && matches!(&iban[..2], "CH" | "LI");
        (is_swiss && modulo_97(&format!("{}{}", &iban[4..], &iban[..4])) == Some(1)).then_some(Self(iban))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_qr_iban(&self) -> bool {
        matches!(&self.0[4..6], "30" | "31")
    }

    /// A QR-IBAN takes a reference of 27 digits with a recursive check digit; any other a creditor reference.
    pub fn reference(&self, digits: &str) -> String {
        if !self.is_qr_iban() {
            return format!("RF{:02}{digits}", 98 - modulo_97(&format!("{digits}RF00")).unwrap_or_default());
        }
        let body = format!("{digits:0>26}");
        let carry = body
            .bytes()
            .fold(0, |carry, digit| [0, 9, 4, 6, 8, 2, 7, 1, 3, 5][(carry + usize::from(digit - b'0')) % 10]);
        format!("{body}{}", (10 - carry) % 10)
    }
}

impl Playgroup {
    /// The account that bills are made out to, if there is one. The error says what to mend.
    pub fn account(&self) -> Result<Option<Account>, Mistake> {
        let wrong = |key, rule: &str| Err(Mistake { group: None, key, rule: rule.into() });
        let billing = &self.billing;
        if billing.iban.trim().is_empty() {
            return Ok(None);
        }
        let Some(account) = Account::parse(&billing.iban) else {
            return wrong("iban", "is not a valid Swiss or Liechtenstein IBAN; copy it again from your bank");
        };
        if !billing.account.is_empty() && Account::parse(&billing.account).is_none() {
            wrong("account", "is not a valid Swiss or Liechtenstein IBAN; copy it again from your bank")
        } else if billing.postal_code.is_empty() || billing.city.is_empty() {
            wrong("postal_code", "and `city` are needed for a QR-bill")
        } else if !matches!(self.currency.as_str(), "CHF" | "EUR") {
            wrong("currency", "must be CHF or EUR for a QR-bill")
        } else {
            Ok(Some(account))
        }
    }
}

impl Enrolment {
    /// The one-off fees that are on no bill yet.
    pub fn one_off_due(&self) -> Vec<Line> {
        let fees = self.one_off;
        let fees =
            [(Charge::Registration, fees.registration), (Charge::Craft, fees.craft), (Charge::Deposit, fees.deposit)];
        let (mut billed, mut lines) = (self.billed_once, Vec::new());
        for (charge, fee) in fees {
            if fee > billed {
                lines.push(Line { registration: self.id.clone(), charge, amount: fee.less(billed), months: None });
            }
            billed = billed.less(fee);
        }
        lines
    }

    /// A started month counts whole, so of two periods in it the dearer does. None if the child does not come.
    fn full_fee(&self, month: Stretch, playgroup: &Playgroup) -> Option<Money> {
        let periods = self.spans(playgroup).filter(|(span, _)| span.within(month).is_some());
        periods.map(|(_, period)| period.fee).max().filter(|_| self.status == Status::Accepted)
    }
}

impl Roll<'_> {
    /// One child of those who come in the month pays in full: the one that was quoted so, else the first.
    fn discount(self, enrolment: &Enrolment, month: Stretch) -> u32 {
        let kin = self.register.kin(self.register.family_of(enrolment));
        let has_sibling_here = kin.iter().any(|other| !other.child.is_same(&enrolment.child));
        let attending = kin.into_iter().filter(|other| other.full_fee(month, self.playgroup).is_some());
        let payer = attending.min_by_key(|other| other.first.sibling_discount > 0);
        let is_further = payer.is_some_and(|payer| payer.id != enrolment.id);
        // Of a sibling whom the register does not have, the parent's word is all that is known.
        if is_further || (enrolment.sibling_attends && !has_sibling_here) {
            self.playgroup.fees.sibling_discount
        } else {
            0
        }
    }

    /// Of a term, the share of the months in which the child comes.
    fn fee_line(self, enrolment: &Enrolment, period: Stretch) -> Option<Line> {
        let months = self.playgroup.paid_months(period);
        let of_month = |month: &Stretch| {
            let full = enrolment.full_fee(*month, self.playgroup)?;
            let discount = if enrolment.own_fee.is_some() { 0 } else { self.discount(enrolment, *month) };
            Some((enrolment.own_fee.unwrap_or(full).less_percent(discount), discount))
        };
        let (fees, discounts): (Vec<Money>, Vec<u32>) = months.iter().filter_map(of_month).unzip();
        let share = (fees.len() < months.len()).then_some((fees.len(), months.len()));
        let (charge, amount) = (Charge::Monthly(discounts.into_iter().max()?), fees.into_iter().sum::<Money>());
        Some(Line { registration: enrolment.id.clone(), charge, amount: amount.shared(months.len()), months: share })
    }

    /// The bill of this number. Its reference holds the family's, so that no restored backup can give it to another.
    pub fn bill(
        self,
        account: &Account,
        number: usize,
        family: &Family,
        month: Option<NaiveDate>,
        lines: Vec<Line>,
    ) -> Bill {
        let digits: String = family.id.0.chars().filter(char::is_ascii_digit).take(12).collect();
        Bill {
            id: format!("B-{}-{number:04}", self.today.year()),
            family: family.id.clone(),
            month,
            lines,
            currency: self.playgroup.currency.clone(),
            reference: account.reference(&format!("{digits}{number:07}")),
            date: self.today,
            due: self.today + Days::new(self.playgroup.billing.days_to_pay.into()),
        }
    }

    /// One bill for each family that owes something for the month or term, and has not been billed for it.
    pub fn bills_for(self, month: Stretch, account: &Account, ledger: &Ledger) -> Vec<Bill> {
        let lines = ledger.bills().filter(|bill| bill.month == Some(month.from)).flat_map(|bill| &bill.lines);
        let billed: HashSet<&str> =
            lines.filter(|line| matches!(line.charge, Charge::Monthly(_))).map(|line| &*line.registration).collect();
        let (mut bills, first) = (Vec::new(), ledger.next_bill());
        for family in self.register.families() {
            let own = self.register.of_families([&family.id]);
            let unbilled = own.iter().filter(|own| !billed.contains(own.id.as_str()));
            let mut lines = unbilled.filter_map(|own| self.fee_line(own, month)).collect_vec();
            lines.retain(|line| !line.amount.is_zero());
            let month = (!lines.is_empty()).then_some(month.from);
            lines.extend(own.iter().filter(|own| own.status == Status::Accepted).flat_map(|own| own.one_off_due()));
            if !lines.is_empty() {
                bills.push(self.bill(account, first + bills.len(), family, month, lines));
            }
        }
        bills
    }
}

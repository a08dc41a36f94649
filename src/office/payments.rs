//! Who has paid: from the bank's files and by hand, and what is still open.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Bureau, Caller, Given, Outcome, bills, order::usage};
use crate::{
    documents::camt::Statement,
    language::say,
    message::Rich,
    playgroup::{Account, Bill, Charge, Credit, Enrolment, FamilyId, Money, Payment, Posting},
    understand::Verb,
};

const LISTED: usize = 60;

fn credit_line(b: Bureau<'_>, credit: &Credit, more: Option<&str>) -> String {
    let (date, amount) = (b.words.date(credit.date), b.words.money(&credit.currency, credit.amount.amount()));
    [Some(&*date), Some(&*amount), more, credit.reference.as_deref()].into_iter().flatten().join(" · ")
}

pub(super) fn unpaid(b: Bureau<'_>) -> Outcome {
    let (words, ledger, balance) = (b.words, &b.office.ledger, b.office.ledger.balance());
    let open = ledger.bills().filter(|bill| !balance.open(bill).is_zero()).collect_vec();
    let total = b.describe().money(open.iter().map(|bill| balance.open(bill)).sum());
    let mut text = say!(words, "unpaid-title", count = open.len(), total = total);
    for bill in open.iter().take(LISTED) {
        text.bullet(Rich::from(format!("{}: ", bills::payer(b, bill))).and(bills::line(b, bill, balance.open(bill))));
    }
    let over = ledger.bills().filter(|bill| !balance.surplus(bill).is_zero());
    let over = over
        .map(|bill| format!("{}: {}, {}", bills::payer(b, bill), bill.id, b.describe().money(balance.surplus(bill))));
    let unmatched =
        balance.unmatched.iter().sorted_by_key(|credit| credit.date).map(|credit| credit_line(b, credit, None));
    for (title, lines) in [("unpaid-surplus", over.collect_vec()), ("unpaid-unmatched", unmatched.collect_vec())] {
        if !lines.is_empty() {
            text.paragraph(say!(words, title));
        }
        for line in &lines[lines.len().saturating_sub(LISTED / 3)..] {
            text.bullet(line);
        }
    }
    let remind = open.iter().any(|bill| bill.due < b.today()).then(|| b.choice("button-remind", Verb::Remind));
    Outcome::menu(text, remind.into_iter().chain((!open.is_empty()).then(|| b.choice("button-paid", Verb::Paid))))
}

/// On the bill that is named, then on the family's oldest open ones. With no amount, all that is open of what is named.
/// What is too much stays on the last.
pub(super) fn by_hand(b: Bureau<'_>, family: &FamilyId, named: &str, amount: Option<Money>, given: Given) -> Outcome {
    let (words, ledger, balance, describe) = (b.words, &b.office.ledger, b.office.ledger.balance(), b.describe());
    let mut open = ledger.bills().filter(|bill| bill.family == *family && !balance.open(bill).is_zero()).collect_vec();
    open.sort_by_key(|bill| bill.id != named);
    let owed: Money = open.iter().map(|bill| balance.open(bill)).sum();
    let of_bill = ledger.bills().find(|bill| bill.id == named).map(|bill| balance.open(bill));
    let amount = amount.or(of_bill).unwrap_or(owed);
    if open.is_empty() || amount.is_zero() {
        return say!(
            words,
            "paid-nothing-open",
            who = b.office.register.get(named).map_or_else(|| named.to_owned(), Enrolment::label)
        )
        .into();
    }
    let (mut left, mut shares) = (amount, Vec::new());
    for (at, bill) in open.iter().enumerate() {
        let share = if at + 1 == open.len() { left } else { left.min(balance.open(bill)) };
        left = left.less(share);
        shares.extend((!share.is_zero()).then(|| (bill.id.clone(), share)));
    }
    let id = format!("P-{:04}", ledger.next_payment());
    let ids = shares.iter().map(|(id, _)| id).join(", ");
    let text = |key: &str| {
        let (who, rest) = (bills::payer(b, open[0]), describe.money(owed.less(amount)));
        let mut text = say!(words, key, amount = describe.money(amount), who = who, bills = ids, open = rest, id = id);
        if amount > owed {
            text.sentence(say!(words, "paid-too-much", amount = describe.money(amount.less(owed))));
        }
        text
    };
    if given != Given::Confirmed {
        return b.confirm(
            text("admin-confirm-paid"),
            "choice-book",
            Verb::Paid.with(format!("{named} {:.2}", amount.amount())),
        );
    }
    let mut out = Outcome::menu(text("admin-paid"), [b.choice("choice-undo", Verb::Void.with(&id))]);
    out.change(Posting::Payment(Payment { id, date: b.today(), shares }));
    out
}

/// A cancelled bill's month and one-off fees can be billed anew.
fn release(b: Bureau<'_>, bill: &Bill, out: &mut Outcome) {
    let once = bill.lines.iter().filter(|line| !matches!(line.charge, Charge::Monthly(_)));
    for (id, amount) in once.map(|line| (&line.registration, line.amount)).into_grouping_map().sum() {
        if let Some(own) = b.office.register.get(id) {
            out.change(Enrolment { billed_once: own.billed_once.less(amount), ..own.clone() });
        }
    }
}

pub(super) fn void(b: Bureau<'_>, caller: &Caller<'_>, id: &str, given: Given) -> Outcome {
    let (ledger, id) = (&b.office.ledger, id.to_uppercase());
    let (bill, payment) =
        (ledger.bills().find(|bill| bill.id == id), ledger.payments().find(|payment| payment.id == id));
    let what = match (bill, payment) {
        (Some(_), _)
            if let Some(payment) = ledger.payments().find(|own| own.shares.iter().any(|(bill, _)| *bill == id)) =>
        {
            return say!(b.words, "void-payment-first", id = payment.id).into();
        }
        (Some(bill), _) => {
            Rich::from(format!("{}: ", bills::payer(b, bill))).and(bills::line(b, bill, ledger.balance().open(bill)))
        }
        (_, Some(payment)) => {
            let amount = b.describe().money(payment.shares.iter().map(|(_, share)| *share).sum());
            format!("{id} · {} · {amount}", b.words.date(payment.date)).into()
        }
        _ => return *usage(b, caller, Verb::Void),
    };
    if given != Given::Confirmed {
        return b.confirm(
            Rich::join([what, say!(b.words, "admin-confirm-void")], "\n"),
            "choice-yes-void",
            Verb::Void.with(id),
        );
    }
    let mut out = Outcome::from(say!(b.words, "admin-voided", id = id, bill = bill.is_some()));
    if let Some(bill) = bill {
        release(b, bill, &mut out);
    }
    out.change(Posting::Void(id));
    out
}

/// What a bank's file would do.
pub struct Reading {
    pub text: Rich,
    /// As `lotse payments --json` prints it.
    pub json: Value,
    /// The postings that the ledger lacks.
    pub new: Vec<Credit>,
    /// Why it must not be booked.
    pub refusal: Option<Rich>,
}

pub fn read(b: Bureau<'_>, statement: &Statement) -> Reading {
    let (words, ledger, billing) = (b.words, &b.office.ledger, &b.playgroup.billing);
    let ours = [&billing.iban, &billing.account].into_iter().filter_map(|iban| Account::parse(iban)).collect_vec();
    let is_ours = |names: &[String]| ours.iter().any(|own| names.iter().any(|name| name == own.as_str()));
    let has_ours = statement.accounts.iter().any(|account| is_ours(&account.names));
    let accounts = statement.accounts.iter().filter(|account| !has_ours || is_ours(&account.names));
    let credits = accounts.flat_map(|account| &account.credits).collect_vec();
    let (known, bill_of): (HashSet<&Credit>, _) = (ledger.credits().collect(), ledger.matcher());
    let new = credits
        .iter()
        .map(|(credit, _)| credit)
        .filter(|credit| !known.contains(credit))
        .unique()
        .cloned()
        .collect_vec();
    let (before, after) = (ledger.balance(), ledger.balance_with(&new));
    let booked = credits.iter().filter(|(credit, _)| !credit.is_reversal).collect_vec();
    let mut text = say!(words, "payments-title", count = booked.len(), changes = before != after);
    for (credit, payer) in credits.iter().take(LISTED) {
        let bill = bill_of(credit);
        let standing = match bill {
            _ if credit.is_reversal => "reversal",
            None => "unmatched",
            Some(bill) if before.paid(bill) == after.paid(bill) => "known",
            Some(bill) if !after.open(bill).is_zero() => "part",
            Some(bill) if !after.surplus(bill).is_zero() => "surplus",
            Some(_) => "paid",
        };
        let rest = b.describe().money(bill.map(|bill| after.open(bill) + after.surplus(bill)).unwrap_or_default());
        let who = bill.map(|bill| format!("{} ({})", bill.id, bills::payer(b, bill))).or(payer.clone());
        let line = credit_line(
            b,
            &Credit { reference: credit.reference.clone().filter(|_| bill.is_none()), ..credit.clone() },
            who.as_deref(),
        );
        text.bullet(Rich::from(format!("{line}: ")).and(say!(
            words,
            "payment-standing",
            standing = standing,
            rest = rest
        )));
    }
    let shown = |(credit, _): &&&(Credit, _)| json!({"amount": credit.amount.amount(), "currency": credit.currency, "reference": credit.reference, "bill": bill_of(credit).map(|bill| &bill.id)});
    let account = statement.accounts.iter().find_map(|account| account.names.first()).map_or("?", String::as_str);
    let refusal = (!has_ours).then(|| say!(words, "payments-other-account", account = account));
    Reading { text, json: json!({"credits": booked.iter().map(shown).collect_vec()}), new, refusal }
}

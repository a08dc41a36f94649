//! Sending bills: a month's, one again, and reminders. All bills of a month are booked and queued in one transaction.

use itertools::Itertools;

use super::{
    Bureau, Caller, Given, Outcome,
    arguments::{month_of, named_in},
    broadcast,
    post::ToFamily,
};
use crate::{
    documents::invoice::{Invoice, purpose},
    form::Choice,
    language::say,
    message::Rich,
    playgroup::{Bill, Charge, Enrolment, Money, Posting, Stretch},
    understand::{Verb, named},
};

const LISTED: usize = 40;

/// The month that the argument names, else the next.
pub(super) fn month(b: Bureau<'_>, argument: &str) -> Option<Stretch> {
    if argument.is_empty() {
        return Stretch::month_of(b.today()).until.succ_opt().map(Stretch::month_of);
    }
    let in_digits = [format!("{argument}-01"), format!("1.{argument}")]
        .iter()
        .find_map(|day| crate::language::clock::parse_date(day));
    in_digits
        .map(Stretch::month_of)
        .or_else(|| named!(named_in(b, argument), Month).find_map(|(month, _)| month_of(*month, b.today())))
}

/// One of the enrolments that a bill is for. None if they have been erased.
pub(super) fn addressee<'a>(b: Bureau<'a>, bill: &Bill) -> Option<&'a Enrolment> {
    let register = &b.office.register;
    bill.registrations().find_map(|id| register.get(id)).or_else(|| register.of_families([&bill.family]).pop())
}

pub(super) fn payer(b: Bureau<'_>, bill: &Bill) -> String {
    let name = b.office.register.family(&bill.family).map(|family| &family.contacts.parent.full_name);
    name.into_iter().map(String::as_str).chain(bill.registrations()).join(", ")
}

pub(super) fn invoice(b: Bureau<'_>, bill: &Bill, paid: Money) -> Option<Invoice> {
    Invoice::new(bill, paid, &b.playgroup.account().ok()??, &b.office.register, b.describe())
}

/// `key` names the words that go with it. False if the family cannot be reached.
fn send(b: Bureau<'_>, bill: &Bill, paid: Money, key: &str, out: &mut Outcome) -> bool {
    let Some(own) = addressee(b, bill) else { return false };
    let b = b.speaking(own.language);
    let (amount, due) = (b.describe().money(bill.amount().less(paid)), b.words.date(bill.due));
    let text = say!(
        b.words,
        key,
        playgroup = b.playgroup.name,
        id = bill.id,
        purpose = purpose(bill, b.describe()),
        amount = amount,
        due = due
    );
    ToFamily { text, invoice: invoice(b, bill, paid), ..ToFamily::default() }.send(b, own, out)
}

fn listed(lines: impl ExactSizeIterator<Item = String>) -> Rich {
    let more = (lines.len() > LISTED).then(|| "…".to_owned());
    lines.take(LISTED).map(|line| format!("• {line}")).chain(more).join("\n").into()
}

/// Sends each, and offers those of families that cannot be reached for printing.
fn send_all<'a>(b: Bureau<'_>, bills: impl Iterator<Item = (&'a Bill, Money)>, key: &str) -> Outcome {
    let (mut out, mut missed, mut families) = (Outcome { is_menu: true, ..Outcome::default() }, Vec::new(), Vec::new());
    for (bill, paid) in bills {
        families.push(&bill.family);
        if !send(b, bill, paid, key, &mut out) {
            missed.extend(addressee(b, bill));
            let label = say!(b.words, "choice-print-bill", id = bill.id).plain();
            out.choices.extend((out.choices.len() < 10).then(|| Choice::command(label, Verb::Bill.with(&bill.id))));
        }
    }
    let missed = missed.into_iter().unique_by(|own: &&Enrolment| &own.family).collect_vec();
    out.text = broadcast::sent(b, families.iter().unique().count(), &missed);
    out
}

pub(super) fn run(b: Bureau<'_>, month: Stretch, given: Given) -> Outcome {
    let month = b.playgroup.billing_period(month.from);
    let (words, describe, name) = (b.words, b.describe(), b.describe().billing_period(month.from));
    let Ok(Some(account)) = b.playgroup.account() else { return say!(words, "admin-no-iban").into() };
    let bills = b.roll().bills_for(month, &account, &b.office.ledger);
    if bills.is_empty() {
        let is_free = b.playgroup.paid_months(month).is_empty();
        let billed = b.office.ledger.bills().filter(|bill| bill.month == Some(month.from)).count();
        return say!(words, "bills-none", month = name, free = is_free, billed = billed).into();
    }
    if given != Given::Confirmed {
        let total = describe.money(bills.iter().map(Bill::amount).sum());
        let lines = listed(bills.iter().map(|bill| format!("{}: {}", payer(b, bill), describe.money(bill.amount()))));
        let text =
            Rich::join([say!(words, "bills-preview", month = name, count = bills.len(), total = total), lines], "\n");
        return b.confirm(text, "choice-send", Verb::Bill.with(month.from.format("%Y-%m").to_string()));
    }
    let mut out = send_all(b, bills.iter().map(|bill| (bill, Money::default())), "bill-letter");
    for bill in bills {
        let once = bill.lines.iter().filter(|line| !matches!(line.charge, Charge::Monthly(_)));
        for own in once.map(|line| &line.registration).unique().filter_map(|id| b.office.register.get(id)) {
            out.change(Enrolment { billed_once: own.one_off.total(), ..own.clone() });
        }
        out.change(Posting::Bill(bill));
    }
    out
}

/// The admin gets it to print, and the family after a yes.
pub(super) fn send_again(b: Bureau<'_>, caller: &Caller<'_>, bill: &Bill, given: Given) -> Outcome {
    let balance = b.office.ledger.balance();
    let (paid, text) =
        (balance.paid(bill), Rich::from(format!("{}\n", payer(b, bill))).and(line(b, bill, balance.open(bill))));
    let Some(own) = addressee(b, bill).filter(|_| !balance.open(bill).is_zero()) else { return text.into() };
    if given == Given::Confirmed {
        return send_all(b, [(bill, paid)].into_iter(), "bill-letter");
    }
    let files = invoice(b.speaking(own.language), bill, paid)
        .map(|invoice| invoice.files(caller.chat.channel))
        .unwrap_or_default();
    let text = Rich::join([text, say!(b.words, "admin-confirm-resend")], "\n\n");
    Outcome { files: files.into_iter().take(1).collect(), ..b.confirm(text, "choice-send", Verb::Bill.with(&bill.id)) }
}

pub(super) fn remind(b: Bureau<'_>, given: Given) -> Outcome {
    let balance = b.office.ledger.balance();
    let is_overdue =
        |bill: &&Bill| bill.due < b.today() && !balance.open(bill).is_zero() && addressee(b, bill).is_some();
    let overdue = b.office.ledger.bills().filter(is_overdue).collect_vec();
    if overdue.is_empty() {
        return say!(b.words, "remind-nobody").into();
    }
    if given != Given::Confirmed {
        let lines = listed(
            overdue.iter().map(|bill| format!("{}: {}", payer(b, bill), line(b, bill, balance.open(bill)).plain())),
        );
        let text = Rich::join([say!(b.words, "remind-preview", count = overdue.len()), lines], "\n");
        return b.confirm(text, "choice-send", Verb::Remind.into());
    }
    send_all(b, overdue.into_iter().map(|bill| (bill, balance.paid(bill))), "reminder-letter")
}

pub(super) fn set_fee(b: Bureau<'_>, own: &Enrolment, fee: Option<Money>, given: Given) -> Outcome {
    let new = Enrolment { own_fee: fee, ..b.revised(own) };
    let monthly = |own: &Enrolment| b.describe().money(b.roll().record(own).fees.monthly);
    let text = |key: &str| {
        say!(b.words, &b.describe().by_term(key), who = own.label(), old = monthly(own), new = monthly(&new))
    };
    if given != Given::Confirmed {
        let amount = fee.map_or_else(|| "usual".to_owned(), |fee| format!("{:.2}", fee.amount()));
        return b.confirm(text("admin-confirm-fee"), "choice-save", Verb::Fee.with(format!("{} {amount}", own.id)));
    }
    let text = text("admin-fee-set");
    Outcome { changes: vec![new.into()], ..text.into() }
}

pub(super) fn line(b: Bureau<'_>, bill: &Bill, open: Money) -> Rich {
    let (words, money) = (b.words, |amount: Money| b.words.money(&bill.currency, amount.amount()));
    let standing = match (open.is_zero(), bill.due < b.today()) {
        (true, _) => "paid",
        (false, true) => "overdue",
        (false, false) => "open",
    };
    let (purpose, due) = (purpose(bill, b.describe()), words.date(bill.due));
    say!(
        words,
        "bill-line",
        id = bill.id,
        purpose = purpose,
        amount = money(bill.amount()),
        standing = standing,
        open = money(open),
        due = due
    )
}

fn of_caller<'a>(b: Bureau<'a>, caller: &Caller<'_>) -> Vec<&'a Bill> {
    let families = b.office.register.families_of(&caller.user).map(|family| &family.id).collect_vec();
    b.office.ledger.bills().filter(|bill| caller.is_private && families.contains(&&bill.family)).collect()
}

/// One sentence on what the caller owes. None if they have had no bill.
pub fn open_for(b: Bureau<'_>, caller: &Caller<'_>) -> Option<Rich> {
    let bills = Some(of_caller(b, caller)).filter(|bills| !bills.is_empty())?;
    let balance = b.office.ledger.balance();
    let open: Money = bills.iter().map(|bill| balance.open(bill)).sum();
    Some(say!(b.words, "bills-open", any = !open.is_zero(), amount = b.describe().money(open), slash = caller.slash()))
}

/// A parent's bills, with the files of the latest that are open, or of the one that is named.
pub(super) fn own(b: Bureau<'_>, caller: &Caller<'_>, id: &str) -> Outcome {
    const WITH_FILES: usize = 3;
    let mut bills = of_caller(b, caller);
    if bills.iter().any(|bill| bill.id.eq_ignore_ascii_case(id)) {
        bills.retain(|bill| bill.id.eq_ignore_ascii_case(id));
    }
    if bills.is_empty() {
        return say!(b.words, "bills-you-have-none").into();
    }
    let (balance, mut text) = (b.office.ledger.balance(), say!(b.words, "bills-title"));
    for bill in &bills[bills.len().saturating_sub(LISTED)..] {
        text.bullet(line(b, bill, balance.open(bill)));
    }
    let open = bills.iter().rev().filter(|bill| !balance.open(bill).is_zero()).collect_vec();
    text.paragraph(say!(
        b.words,
        "bills-total-open",
        amount = b.describe().money(open.iter().map(|bill| balance.open(bill)).sum())
    ));
    let invoices = open.iter().take(WITH_FILES).filter_map(|bill| invoice(b, bill, balance.paid(bill)));
    // Several pictures of codes could not be told apart.
    let each = if open.len() == 1 { usize::MAX } else { 1 };
    let files = invoices.flat_map(|invoice| invoice.files(caller.chat.channel).into_iter().take(each)).collect();
    let choices =
        open.iter().skip(WITH_FILES).take(8).map(|bill| Choice::command(&bill.id, Verb::Bills.with(&bill.id)));
    Outcome { files, ..Outcome::menu(text, choices) }
}

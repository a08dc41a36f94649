use chrono::{Days, Weekday};
use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::subsequence};

use super::*;
use crate::{
    documents::camt,
    language::Language,
    office::payments,
    testing::{
        WORLD, now,
        samples::{date, enrolment, indoors, office_of},
        seeded,
    },
};

const IBAN: &str = "CH9300762011623852957";
const QR_IBAN: &str = "CH4431999123000889012";

fn francs(amount: usize) -> Money {
    Money::parse(&amount.to_string()).unwrap()
}

fn bill_month(office: &mut Office, day: &str) -> Vec<Bill> {
    let (roll, account) = (Roll::new(&WORLD.playgroup, &office.register, date(day)), Account::parse(IBAN).unwrap());
    let bills = roll.bills_for(Stretch::month_of(date(day)), &account, &office.ledger);
    for bill in bills.iter() {
        office.apply(Posting::Bill(bill.clone()).into());
    }
    bills
}

#[test]
fn references_have_the_check_digits_of_the_standards_examples() {
    let reference = |iban, digits| Account::parse(iban).unwrap().reference(digits);
    assert_eq!(reference(QR_IBAN, "21000000000313947143000901"), "210000000003139471430009017");
    assert_eq!(reference(IBAN, "539007547034"), "RF18539007547034");
    assert_eq!(Account::parse("CH93 0076 2011 6238 5295 8"), None);
}

#[test]
fn the_sibling_discount_ends_when_the_sibling_leaves() {
    let mut office = office_of(1);
    let mut second = enrolment(2, 1, "Tim Muster");
    second.child.date_of_birth = date("2024-08-02");
    office.apply(second.into());
    office.apply(Enrolment { end_date: Some(date("2027-04-10")), ..enrolment(1, 1, "Mia Muster") }.into());
    let mut amounts = |day| bill_month(&mut office, day).iter().map(Bill::amount).collect_vec();
    let months = ["2027-04-01", "2027-04-01", "2027-05-01", "2027-07-01"].map(&mut amounts);
    assert_eq!(months, [vec![francs(260 + 234)], vec![], vec![francs(260)], vec![]]);
}

/// What the bank has booked: a bill by its place (or one that is unknown), francs, a day, and whether it was taken back.
type Booking = (usize, usize, u64, bool);

/// The bookings at these places, as a statement or a notification would list them.
fn bank_file(bills: &[Bill], bookings: &[Booking], places: &[usize], is_statement: bool) -> camt::Statement {
    let entry = |at: usize, is_reversal: bool| {
        let (bill, amount, day, _) = bookings[at];
        let (day, reference) =
            (date("2027-04-01") + Days::new(day), bills.get(bill).map_or("RF00", |bill| &bill.reference));
        let side = if is_reversal { "DBIT" } else { "CRDT" };
        format!(
            "<Ntry><Amt Ccy='CHF'>{amount}.00</Amt><CdtDbtInd>{side}</CdtDbtInd><RvslInd>{is_reversal}</RvslInd>\
             <Sts><Cd>BOOK</Cd></Sts><BookgDt><Dt>{day}</Dt></BookgDt><NtryDtls><TxDtls><Refs>\
             <AcctSvcrRef>{side}{at}</AcctSvcrRef></Refs><RmtInf><Strd><CdtrRefInf><Ref>{reference}</Ref></CdtrRefInf>\
             </Strd></RmtInf></TxDtls></NtryDtls></Ntry>"
        )
    };
    let reversals = places.iter().filter(|at| bookings[**at].3).map(|at| entry(*at, true));
    let entries: String = places.iter().map(|at| entry(*at, false)).chain(reversals).collect();
    let (outer, inner) = if is_statement { ("BkToCstmrStmt", "Stmt") } else { ("BkToCstmrDbtCdtNtfctn", "Ntfctn") };
    let account = format!("<Acct><Id><IBAN>{IBAN}</IBAN></Id></Acct>");
    camt::read(&format!("<Document><{outer}><{inner}>{account}{entries}</{inner}></{outer}></Document>")).unwrap()
}

fn book(office: &mut Office, file: &camt::Statement) {
    let new = payments::read(WORLD.bureau(office, Language::English, now()), file).new;
    for credit in new {
        office.apply(Posting::Credit(credit).into());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn billed_less_paid_is_open_in_whatever_order_and_however_often_the_files_come(
        bookings in vec((0..4usize, prop_oneof![Just(260), Just(130), 1..400usize], 0..3u64, prop::bool::weighted(0.2)), 8),
        order in vec(0..6usize, 0..8).prop_flat_map(|again| Just([vec![0, 1], again].concat()).prop_shuffle()),
        parts in vec(subsequence((0..8).collect_vec(), 0..=8), 4),
    ) {
        let mut office = office_of(3);
        let bills = bill_month(&mut office, "2027-04-01");
        // Two statements have it all between them, and four notifications repeat some of it.
        let halves = [(0..5).collect_vec(), (5..8).collect_vec()];
        let statements = halves.iter().map(|half| bank_file(&bills, &bookings, half, true));
        let files = statements.chain(parts.iter().map(|part| bank_file(&bills, &bookings, part, false))).collect_vec();
        for at in order.iter() {
book(&mut office, &files[*at]);
}
        let (balance, standing) = (office.ledger.balance(), || bookings.iter().filter(|booking| !booking.3));
        for (at, bill) in bills.iter().enumerate() {
            let paid = standing().filter(|booking| booking.0 == at).map(|booking| booking.1).sum::<usize>();
            let wanted = [paid, 260usize.saturating_sub(paid), paid.saturating_sub(260)].map(francs);
            prop_assert_eq!([balance.paid(bill), balance.open(bill), balance.surplus(bill)], wanted);
        }
        prop_assert_eq!(balance.unmatched.len(), standing().filter(|booking| booking.0 == 3).count());
    }

    #[test]
    fn each_day_has_the_period_that_was_agreed_last_for_it(changes in vec((0..150u64, 0..3usize), 0..8), end in 0..200u64) {
        let (mut own, start) = (enrolment(1, 1, "Mia Muster"), date("2027-03-01"));
        own.end_date = Some(start + Days::new(end));
        let days = |pick: usize| indoors(&[[Weekday::Mon, Weekday::Wed, Weekday::Thu][pick]]);
        for (from, pick) in &changes {
            own.change_from(WORLD.playgroup.quote(start + Days::new(*from), &days(*pick), false));
        }
        for day in 0..=end.min(152) {
            let agreed = changes.iter().rfind(|(from, _)| *from <= day);
            let wanted = agreed.map_or_else(|| indoors(&[Weekday::Mon, Weekday::Wed]), |(_, pick)| days(*pick));
            let found = own.spans(&WORLD.playgroup).filter(|(span, _)| span.contains(start + Days::new(day)));
            prop_assert_eq!(found.map(|(_, period)| &period.days).collect_vec(), [&wanted]);
        }
    }
}

//! A bill as an A4 page, with the QR-bill at its foot. It is worded at once, and drawn when it goes out.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    page::{self, A4, Type},
    qr_bill::{self, Party, Slip},
};
use crate::{
    language::say,
    message::{Attachment, Channel, Reply},
    playgroup::{Account, Bill, Charge, Describer, Line, Money, Register},
};

const SVG: &str = "qr-bill.svg";
const CODE: &str = "qr-code.png";
const BODY: Type = Type::regular(10.0);
const LEFT: f64 = 20.0;
const RIGHT: f64 = 190.0;

#[derive(Serialize, Deserialize)]
pub struct Invoice {
    id: String,
    sender: Vec<String>,
    recipient: Vec<String>,
    title: String,
    dates: String,
    /// Each with its amount. The last is what is to pay.
    rows: Vec<(String, String)>,
    closing: String,
    slip: Slip,
}

/// "April 2027", or that it is for one-off fees.
pub fn purpose(bill: &Bill, describe: Describer<'_>) -> String {
    bill.month.map_or_else(|| describe.words.plain("bill-one-off"), |month| describe.billing_period(month))
}

fn row(line: &Line, bill: &Bill, register: &Register, describe: Describer<'_>) -> (String, String) {
    let words = describe.words;
    let what = match line.charge {
        Charge::Monthly(discount) => {
            say!(words, "bill-monthly", month = purpose(bill, describe), discount = discount).plain()
        }
        Charge::Registration => words.plain("label-registration-fee"),
        Charge::Craft => words.plain("label-craft-fee"),
        Charge::Deposit => describe.deposit_name(),
    };
    let share = line.months.map(|(some, all)| say!(words, "bill-share", some = some, all = all).plain());
    let what = [what].into_iter().chain(share).join(", ");
    let who = register.get(&line.registration).map_or(&line.registration, |own| &own.child.full_name);
    (format!("{who}: {what}"), words.money(&bill.currency, line.amount.amount()))
}

impl Invoice {
    /// For what is still open of a bill. None if its family has been erased.
    pub fn new(
        bill: &Bill,
        paid: Money,
        account: &Account,
        register: &Register,
        describe: Describer<'_>,
    ) -> Option<Self> {
        let (words, playgroup, parent) =
            (describe.words, describe.playgroup, &register.family(&bill.family)?.contacts.parent);
        let (billing, open) = (&playgroup.billing, bill.amount().less(paid));
        let creditor =
            Party::new(&playgroup.organiser, &billing.street, &billing.building, &billing.postal_code, &billing.city);
        let street = parent.street_address.as_deref().unwrap_or_default();
        let town = parent.postal_code.as_ref().zip(parent.city.as_ref());
        let debtor = town.map(|(code, city)| Party::new(&parent.full_name, street, "", code.as_str(), city));
        let money = |amount: Money| words.money(&bill.currency, amount.amount());
        let mut rows = bill.lines.iter().map(|line| row(line, bill, register, describe)).collect_vec();
        if !paid.is_zero() {
            rows.push((words.plain("bill-paid"), format!("− {}", money(paid))));
        }
        rows.push((words.plain("bill-total"), money(open)));
        Some(Self {
            id: bill.id.clone(),
            sender: [vec![playgroup.name.clone()], creditor.lines()].concat(),
            recipient: debtor.as_ref().map_or_else(|| vec![parent.full_name.clone()], Party::lines),
            title: say!(words, "bill-title", id = bill.id, purpose = purpose(bill, describe)).plain(),
            dates: say!(words, "bill-dates", date = words.date(bill.date), due = words.date(bill.due)).plain(),
            rows,
            closing: format!("{} {}", words.plain("bill-closing"), playgroup.administration.details()),
            slip: Slip {
                iban: account.as_str().to_owned(),
                creditor,
                debtor,
                amount: open,
                currency: bill.currency.clone(),
                reference: bill.reference.clone(),
                note: format!("{}, {}, {}", bill.id, purpose(bill, describe), bill.registrations().join(", ")),
                titles: words.plain("qr-bill-titles"),
                blank_title: words.plain("qr-bill-blank"),
            },
        })
    }

    /// The files for a channel, still to be drawn.
    pub fn files(&self, channel: Channel) -> Vec<Attachment> {
        let names =
            [Some(format!("{}.pdf", self.id)), Some(CODE.into()), (channel == Channel::Terminal).then(|| SVG.into())];
        let file = |name: String| Attachment { name, bytes: Vec::new(), recipe: Some(serde_json::json!(self)) };
        names.into_iter().flatten().map(file).collect()
    }

    fn pages(&self) -> Option<Vec<String>> {
        let (mut pages, mut body) = (Vec::new(), String::new());
        for (x, top, lines) in [(LEFT, 22.0, &self.sender), (120.0, 52.0, &self.recipient)] {
            for (line, y) in lines.iter().flat_map(|line| BODY.wrap(line, 72.0)).zip(0..) {
                let style = Type { is_bold: y == 0 && x == LEFT, ..BODY };
                body.push_str(&style.text(x, top + 4.6 * f64::from(y), &line));
            }
        }
        body.extend([Type::bold(14.0).text(LEFT, 90.0, &self.title), BODY.text(LEFT, 97.0, &self.dates)]);
        let mut y = 108.0;
        for (at, (label, amount)) in self.rows.iter().enumerate() {
            if y > A4.1 - 30.0 {
                pages.push(std::mem::take(&mut body));
                y = 25.0;
            }
            let style = Type { is_bold: at + 1 == self.rows.len(), ..BODY };
            if style.is_bold {
                body.push_str(&page::rule(LEFT, RIGHT, y - 3.0));
                y += 2.5;
            }
            body.push_str(&style.text_ending(RIGHT, y, amount));
            for line in style.wrap(label, 140.0) {
                body.push_str(&style.text(LEFT, y, &line));
                y += 5.5;
            }
        }
        for line in BODY.wrap(self.closing.trim(), RIGHT - LEFT) {
            y += 4.6;
            body.push_str(&BODY.text(LEFT, y, &line));
        }
        let foot = A4.1 - qr_bill::SIZE.1;
        if y > foot - 5.0 {
            pages.push(std::mem::take(&mut body));
        }
        pages.push(format!(r#"{body}<g transform="translate(0 {foot})">{}</g>"#, self.slip.drawn()?));
        Some(pages)
    }

    fn draw(&self, name: &str) -> Option<Vec<u8>> {
        match name {
            SVG => Some(page::svg(qr_bill::SIZE, &self.slip.drawn()?).into()),
            CODE => self.slip.picture(),
            _ => page::pdf(&self.pages()?),
        }
    }
}

/// The reply with its bills drawn. None if one cannot be.
pub fn drawn(mut reply: Reply) -> Option<Reply> {
    for file in &mut reply.files {
        if let Some(recipe) = file.recipe.take() {
            file.bytes = Invoice::deserialize(recipe).ok()?.draw(&file.name)?;
        }
    }
    Some(reply)
}

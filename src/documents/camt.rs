//! The booked credits of a bank's camt.053 or camt.054 file, in versions 04 and 08.

use std::collections::HashMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::received::Unreadable;
use crate::playgroup::{Credit, Money, Source};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Statement {
    pub accounts: Vec<AccountCredits>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AccountCredits {
    /// Its IBAN, and then each QR-IBAN that was paid to.
    pub names: Vec<String>,
    /// Each with its payer, who is shown and never stored.
    pub credits: Vec<(Credit, Option<String>)>,
}

#[derive(Deserialize)]
struct Document {
    #[serde(rename = "BkToCstmrStmt")]
    statement: Option<Message>,
    #[serde(rename = "BkToCstmrDbtCdtNtfctn")]
    notification: Option<Message>,
}

#[derive(Deserialize)]
struct Message {
    #[serde(rename = "Stmt", alias = "Ntfctn", default)]
    reports: Vec<Report>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Report {
    acct: Acct,
    #[serde(default)]
    ntry: Vec<Entry>,
}

#[derive(Deserialize)]
struct Acct {
    #[serde(rename = "Id")]
    id: AcctId,
}

#[derive(Deserialize)]
struct AcctId {
    #[serde(rename = "IBAN")]
    iban: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entry {
    ntry_ref: Option<String>,
    amt: Amount,
    cdt_dbt_ind: String,
    #[serde(default)]
    rvsl_ind: bool,
    sts: Status,
    bookg_dt: Option<Date>,
    val_dt: Option<Date>,
    acct_svcr_ref: Option<String>,
    #[serde(default)]
    ntry_dtls: Vec<Details>,
}

#[derive(Deserialize)]
struct Amount {
    #[serde(rename = "@Ccy")]
    currency: String,
    #[serde(rename = "$text")]
    value: String,
}

/// Version 04 has the code as text, and 08 in an element.
#[derive(Deserialize)]
struct Status {
    #[serde(rename = "$text", alias = "Cd")]
    code: Option<String>,
}

#[derive(Deserialize)]
struct Date {
    #[serde(rename = "Dt", alias = "DtTm")]
    text: String,
}

#[derive(Deserialize)]
struct Details {
    #[serde(rename = "TxDtls", default)]
    transactions: Vec<Transaction>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Transaction {
    refs: Refs,
    amt: Option<Amount>,
    amt_dtls: AmountDetails,
    cdt_dbt_ind: Option<String>,
    rltd_pties: Parties,
    rmt_inf: Remittance,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Refs {
    acct_svcr_ref: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct AmountDetails {
    tx_amt: Option<Detailed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Detailed {
    amt: Amount,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Parties {
    dbtr: Option<Debtor>,
    cdtr_acct: Option<Acct>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Debtor {
    nm: Option<String>,
    pty: Option<Named>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Named {
    nm: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Remittance {
    strd: Vec<Structured>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Structured {
    cdtr_ref_inf: Option<Reference>,
}

#[derive(Deserialize)]
struct Reference {
    #[serde(rename = "Ref")]
    text: Option<String>,
}

fn squeezed(text: &str) -> String {
    text.replace(char::is_whitespace, "").to_uppercase()
}

impl Amount {
    /// The schema allows five decimals, and an amount with none before its point.
    fn money(&self) -> Option<Money> {
        let text = self.value.trim();
        let text = if text.contains('.') { text.trim_end_matches('0') } else { text };
        Money::parse(&format!("0{text}"))
    }
}

impl Entry {
    fn date(&self) -> Option<NaiveDate> {
        self.bookg_dt.as_ref().or(self.val_dt.as_ref())?.text.trim().get(..10)?.parse().ok()
    }

    fn transactions(&self) -> Vec<&Transaction> {
        self.ntry_dtls.iter().flat_map(|details| &details.transactions).collect()
    }

    /// None if a credit lacks its amount or its date.
    fn credits(&self, source: Source) -> Option<Vec<(Credit, Option<String>)>> {
        let (bare, mut parts, mut credits) = (Transaction::default(), self.transactions(), Vec::new());
        let is_sum = parts.is_empty();
        parts.extend(is_sum.then_some(&bare));
        for part in &parts {
            let is_credit = part.cdt_dbt_ind.as_ref().unwrap_or(&self.cdt_dbt_ind).trim() == "CRDT";
            if !is_credit && !self.rvsl_ind {
                continue;
            }
            let own = part.amt.as_ref().or(part.amt_dtls.tx_amt.as_ref().map(|detailed| &detailed.amt));
            let amount = own.or((parts.len() == 1).then_some(&self.amt))?;
            let reference = part.rmt_inf.strd.iter().find_map(|own| own.cdtr_ref_inf.as_ref()?.text.as_deref());
            let credit = Credit {
                date: self.date()?,
                amount: amount.money()?,
                currency: squeezed(&amount.currency),
                reference: reference.map(squeezed),
                is_reversal: self.rvsl_ind,
                source,
                bank_id: part.refs.acct_svcr_ref.as_ref().or(self.acct_svcr_ref.as_ref()).map(|id| squeezed(id)),
                entry: self.acct_svcr_ref.as_deref().map(squeezed),
                is_sum,
                nth: 1,
            };
            let payer =
                part.rltd_pties.dbtr.as_ref().and_then(|own| own.nm.clone().or_else(|| own.pty.as_ref()?.nm.clone()));
            credits.push((credit, payer));
        }
        Some(credits)
    }
}

impl Report {
    fn credits(&self, source: Source) -> Option<AccountCredits> {
        let mut account = AccountCredits {
            names: self.acct.id.iban.iter().map(|iban| squeezed(iban)).collect(),
            credits: Vec::new(),
        };
        let mut seen = HashMap::new();
        for entry in self.ntry.iter().filter(|entry| entry.sts.code.as_deref().map(str::trim) == Some("BOOK")) {
            if entry.cdt_dbt_ind.trim() == "CRDT" || entry.rvsl_ind {
                let paid_to = entry
                    .transactions()
                    .into_iter()
                    .filter_map(|own| own.rltd_pties.cdtr_acct.as_ref()?.id.iban.as_ref());
                account.names.extend(entry.ntry_ref.iter().chain(paid_to).map(|name| squeezed(name)));
            }
            for (mut credit, payer) in entry.credits(source)? {
                let count = seen.entry(format!("{:?}", credit.likeness())).or_insert(0);
                *count += 1;
                credit.nth = *count;
                account.credits.push((credit, payer));
            }
        }
        Some(account)
    }
}

pub fn read(text: &str) -> Result<Statement, Unreadable> {
    if text.contains("<!DOCTYPE") || text.contains("<!ENTITY") {
        return Err(Unreadable::HasEntities);
    }
    let (message, source) = match quick_xml::de::from_str(text) {
        Ok(Document { statement: Some(message), .. }) => (message, Source::Statement),
        Ok(Document { notification: Some(message), .. }) => (message, Source::Notification),
        _ => return Err(Unreadable::NoCamt),
    };
    let accounts: Option<_> = message.reports.iter().map(|report| report.credits(source)).collect();
    Ok(Statement { accounts: accounts.ok_or(Unreadable::NoCamt)? })
}

//! What the store holds: the key of each kind of record, its type, and how its earlier versions are upgraded.
//!
//! A change that stored records do not fit adds a step to `upgrades`, and a case to the snapshot of upgrades.

use anyhow::anyhow;
use chrono::{DateTime, Utc};
use serde::Deserialize;

use super::{
    rows::{Filed, FiledDesk, Parcel, Queued, Row},
    upgrades,
};
use crate::{
    engine::{Session, Usage},
    playgroup::{Admission, Family, Numbers, Posting, Ticket},
    store::{self, Kind, Queue, Schema, Shelf},
};

pub const REGISTRATIONS: &str = "registration/";
pub(super) const FAMILIES: &str = "family/";
pub(super) const TICKETS: &str = "ticket/";
pub(super) const LEDGER: &str = "ledger/";
pub(super) const ADMISSION: &str = "office/admission";
pub(super) const SESSIONS: &str = "session/";
pub(super) const USAGE: &str = "usage/";
pub(super) const SEEN: &str = "seen/";
pub(super) const NOTES: &str = "note/";
pub(super) const DESK: &str = "office/desk";
pub(super) const NUMBERS: &str = "office/numbers";
pub(super) const LAST_RUN: &str = "meta/last_run";
/// Since when the clock has been distrusted, by that clock.
pub(super) const DOUBTED: &str = "meta/clock_doubted";
pub(super) const INBOX: Queue<Queued> = Queue::new("inbox/");
pub(super) const JOBS: Queue<Row> = Queue::new("job/");
pub(super) const OUTBOX: Queue<Parcel> = Queue::new("outbox/");
/// Numbered by their time, so that the first is the next.
pub(super) const TIMERS: Queue<String> = Queue::new("timer/");

pub const SCHEMA: Schema = Schema {
    format: 2,
    kinds: &[
        Kind {
            upgrades: &[upgrades::part_the_family],
            fits: |data| <Filed>::deserialize(data).is_ok_and(|filed| filed.enrolment.has_sane_dates()),
            ..Kind::of::<Filed>(REGISTRATIONS)
        },
        Kind::of::<Family>(FAMILIES),
        Kind::of::<Ticket>(TICKETS),
        Kind::of::<Posting>(LEDGER),
        Kind::of::<Admission>(ADMISSION),
        Kind {
            upgrades: &[upgrades::gather_the_trip],
            salvage: Some(Session::salvage),
            ..Kind::of::<Session>(SESSIONS)
        },
        Kind { upgrades: &[upgrades::name_the_kind_of_letter], ..Kind::of::<Parcel>(OUTBOX.prefix) },
        Kind { upgrades: &[upgrades::reshape_the_outcome], ..Kind::of::<Queued>(INBOX.prefix) },
        Kind { upgrades: &[upgrades::reshape_the_job], ..Kind::of::<Row>(JOBS.prefix) },
        Kind::of::<String>(TIMERS.prefix),
        Kind::of::<Usage>(USAGE),
        Kind::of::<i64>(SEEN),
        Kind::of::<String>(NOTES),
        Kind { upgrades: &[upgrades::part_the_tickets], ..Kind::of::<FiledDesk>(DESK) },
        Kind::of::<Numbers>(NUMBERS),
        Kind::of::<DateTime<Utc>>(LAST_RUN),
        Kind::of::<DateTime<Utc>>(DOUBTED),
    ],
};

/// Adds to the news of a damaged store which backup to restore.
pub fn with_remedy(error: store::Error, shelf: &Shelf) -> anyhow::Error {
    if !matches!(error, store::Error::Damaged(_)) {
        return error.into();
    }
    match shelf.files().last() {
        Some(latest) => anyhow!(
            "{error}; keep a copy of that folder, then run `lotse restore --force {}`, or the same with a later backup of your own",
            latest.display()
        ),
        None => {
            anyhow!("{error}; keep a copy of that folder, then run `lotse restore --force` with your latest backup")
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::store::{Backup, Store};

    #[test]
    fn each_record_of_the_first_format_is_upgraded() {
        let backup = Backup::parse(include_bytes!("../../tests/fixtures/format-1/backup.json")).unwrap();
        let folder = tempfile::tempdir().unwrap();
        backup.restore(folder.path(), &SCHEMA).unwrap();
        let shelf = Shelf { dir: folder.path().join("backups"), keep: 1 };
        let mut store = Store::open(folder.path(), &SCHEMA).unwrap().migrated(&shelf, Default::default()).unwrap();
        let migrated = store.backup().unwrap();
        assert!(migrated.keys().eq(backup.keys()), "nothing is set aside");
        let records: Value = serde_json::from_slice(&migrated.to_bytes()).unwrap();
        let lines = records["records"].as_object().unwrap().iter().map(|(key, record)| format!("{key} {record}\n"));
        insta::assert_snapshot!("upgraded", lines.collect::<String>());
    }
}

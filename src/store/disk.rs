//! An open sled folder, with the two things that sled leaves out: real syncs, and noticing that batches are gone.
//!
//! sled takes a bad checksum or an empty blob for the torn end of its log, and silently drops all that follows. So each
//! batch carries its number, and once it is synced the number also goes into a file of ours. That file is never ahead of
//! what was confirmed, so a store that is behind it is damaged.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io,
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
    sync::mpsc,
    time::{Duration, Instant},
};

/// The key in sled, and the name of the file.
const BATCHES: &str = "batches";
const CACHE_BYTES: u64 = 4 << 20;
/// Less growth than this is not worth a rewrite.
const BLOAT_BYTES: u64 = 16 << 20;
const ROWS_A_LOT: usize = 256;
const RELEASE_WITHIN: Duration = Duration::from_secs(30);

pub(super) struct Disk {
    pub db: sled::Db,
    /// sled's own flush does not reach the disk, so its log is synced through this handle.
    log: File,
    first_length: u64,
    blobs: PathBuf,
    /// Blobs are named by their place in the log, so those after this one are new.
    synced_blob: Option<u64>,
    batches: u64,
    witness: File,
}

/// sled's threads keep its file locked for a moment after the store was closed.
pub(super) fn await_release(folder: &Path) {
    let is_held =
        || File::open(folder.join("db")).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
    let began = Instant::now();
    while is_held() && began.elapsed() < RELEASE_WITHIN {
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Hands over each row in order. If there are many, a second thread fetches the next ones meanwhile.
pub(super) fn read_ahead(mut rows: sled::Iter, mut take: impl FnMut((sled::IVec, sled::IVec))) -> sled::Result<()> {
    let mut next_lot = move || rows.by_ref().take(ROWS_A_LOT).collect::<sled::Result<Vec<_>>>();
    let first = next_lot()?;
    std::thread::scope(|scope| {
        let (fetched, lots) = mpsc::sync_channel(2);
        if first.len() == ROWS_A_LOT {
            scope.spawn(move || {
                let further = std::iter::repeat_with(next_lot).take_while(|lot| !lot.as_ref().is_ok_and(Vec::is_empty));
                further.map(|lot| fetched.send(lot)).find(Result::is_err)
            });
        } else {
            drop(fetched);
        }
        for lot in [Ok(first)].into_iter().chain(lots) {
            for row in lot? {
                take(row);
            }
        }
        Ok(())
    })
}

fn number(text: &[u8]) -> Option<u64> {
    std::str::from_utf8(text).ok()?.parse().ok()
}

impl Disk {
    pub fn open(folder: &Path) -> sled::Result<Self> {
        let db = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).flush_every_ms(None).open()?;
        let batches = db.get(BATCHES)?.and_then(|text| number(&text)).unwrap_or(0);
        let witness = OpenOptions::new().create(true).truncate(false).write(true).open(folder.join(BATCHES))?;
        if number(&fs::read(folder.join(BATCHES))?).is_some_and(|confirmed| confirmed > batches) {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let log = File::open(folder.join("db"))?;
        Ok(Self {
            db,
            first_length: log.metadata()?.len(),
            log,
            blobs: folder.join("blobs"),
            synced_blob: None,
            batches,
            witness,
        })
    }

    pub fn is_bloated(&self) -> bool {
        self.log.metadata().is_ok_and(|log| log.len() > self.first_length + BLOAT_BYTES)
    }

    pub fn rows(&self) -> impl Iterator<Item = sled::Result<(sled::IVec, sled::IVec)>> {
        self.db.iter().filter(|row| !row.as_ref().is_ok_and(|(key, _)| key == BATCHES.as_bytes()))
    }

    pub fn write(&mut self, mut batch: sled::Batch, sync: bool) -> sled::Result<()> {
        self.batches += 1;
        let count = format!("{:020}", self.batches);
        batch.insert(BATCHES, count.as_bytes());
        self.db.apply_batch(batch)?;
        self.db.flush()?;
        // Even in a batch that may be lost: a blob can hold a whole page of earlier records.
        self.sync_blobs()?;
        if sync {
            self.log.sync_data()?;
            self.witness.write_all_at(count.as_bytes(), 0)?;
        }
        Ok(())
    }

    fn sync_blobs(&mut self) -> io::Result<()> {
        let synced = self.synced_blob;
        for entry in self.blobs.read_dir()? {
            let entry = entry?;
            let place = number(entry.file_name().as_encoded_bytes());
            if place > synced {
                match File::open(entry.path()) {
                    // sled has replaced it meanwhile.
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    blob => blob?.sync_data()?,
                }
                self.synced_blob = self.synced_blob.max(place);
            }
        }
        if self.synced_blob > synced { File::open(&self.blobs)?.sync_all() } else { Ok(()) }
    }
}

//! The store's files: owner-only, locked, and replaced whole in steps that a crash cannot spoil.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::Path,
    time::{Duration, Instant},
};

use super::{Error, FORMAT, Result, VERSION, encode};

const LIVE: &str = "store";
const STAGED: &str = "store.new";
const RETIRED: &str = "store.old";
const CACHE_BYTES: u64 = 4 << 20;
const RELEASE_WITHIN: Duration = Duration::from_secs(30);

pub fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Replaces a file whole or not at all, readable by its owner only.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let draft = path.with_added_extension(format!("{:08x}.part", fastrand::u32(..)));
    let mut file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub(super) fn failure(data_dir: &Path, error: sled::Error) -> Error {
    match error {
        sled::Error::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            Error::Disk(data_dir.to_owned(), error)
        }
        _ => Error::Damaged(data_dir.to_owned()),
    }
}

pub(super) fn lock(data_dir: &Path) -> Result<File> {
    let open = || OpenOptions::new().create(true).append(true).mode(0o600).open(data_dir.join("lock"));
    let file = private_folder(data_dir).and_then(|()| open()).map_err(|error| failure(data_dir, error.into()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Error::Locked(data_dir.to_owned())),
        Err(TryLockError::Error(error)) => Err(failure(data_dir, error.into())),
    }
}

/// sled's threads keep its file locked for a moment after the store was closed.
fn await_release(path: &Path) {
    let is_held = || File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
    let began = Instant::now();
    while is_held() && began.elapsed() < RELEASE_WITHIN {
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn open_sled(path: &Path) -> sled::Result<(sled::Db, File)> {
    private_folder(path)?;
    await_release(&path.join("db"));
    let db = sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None).open()?;
    Ok((db, File::open(path.join("db"))?))
}

pub(super) fn open(data_dir: &Path) -> Result<(sled::Db, File)> {
    let (live, retired) = (data_dir.join(LIVE), data_dir.join(RETIRED));
    if !live.exists() {
        // The old store is retired only once the new one is whole, so a crash between the two renames has left that.
        if !retired.exists() {
            stage(data_dir, [Ok((FORMAT.into(), encode(&VERSION).into()))].into_iter())?;
        }
        promote(data_dir)?;
    }
    let tidy = || clear(&data_dir.join(STAGED)).and_then(|()| clear(&retired));
    tidy().map_err(Into::into).and_then(|()| open_sled(&live)).map_err(|error| failure(data_dir, error))
}

pub(super) fn exists(data_dir: &Path) -> bool {
    data_dir.join(LIVE).exists()
}

fn clear(path: &Path) -> io::Result<()> {
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}

/// Writes a whole new store beside the live one.
pub(super) fn stage(data_dir: &Path, rows: impl Iterator<Item = sled::Result<(sled::IVec, sled::IVec)>>) -> Result<()> {
    let write = || -> sled::Result<()> {
        let path = data_dir.join(STAGED);
        clear(&path)?;
        let (db, file) = open_sled(&path)?;
        for row in rows {
            let (key, value) = row?;
            db.insert(key, value)?;
        }
        db.flush()?;
        for blob in path.join("blobs").read_dir().into_iter().flatten() {
            File::open(blob?.path())?.sync_all()?;
        }
        Ok(file.sync_all().and_then(|()| File::open(path)?.sync_all())?)
    };
    write().map_err(|error| failure(data_dir, error))
}

/// Puts the staged store in the place of the live one, which must be closed.
pub(super) fn promote(data_dir: &Path) -> Result<()> {
    let (live, retired) = (data_dir.join(LIVE), data_dir.join(RETIRED));
    let swap = || {
        if live.exists() {
            clear(&retired)?;
            fs::rename(&live, &retired)?;
        }
        fs::rename(data_dir.join(STAGED), &live)?;
        File::open(data_dir)?.sync_all()?;
        clear(&retired)
    };
    swap().map_err(|error| failure(data_dir, error.into()))
}

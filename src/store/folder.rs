//! The store's files: owner-only, locked, and replaced whole in steps that a crash cannot spoil.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::Path,
};

use atomic_write_file::{AtomicWriteFile, unix::OpenOptionsExt as _};

use super::{
    Error, Result,
    disk::{Disk, await_release},
};

const LIVE: &str = "store";
const STAGED: &str = "store.new";
const RETIRED: &str = "store.old";
/// The live store as it was before sled opened it, which overwrites what it cannot read.
const AS_FOUND: &str = "store.found";

pub fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Replaces a file whole or not at all, readable by its owner only. On Linux it has no name until it is whole.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let mut file = AtomicWriteFile::options().preserve_mode(false).preserve_owner(false).mode(0o600).open(path)?;
    file.write_all(bytes)?;
    file.commit()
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

/// A store that is not there yet begins with `first_row`.
pub(super) fn open(data_dir: &Path, first_row: (&str, Vec<u8>)) -> Result<Disk> {
    let [live, retired, as_found] = [LIVE, RETIRED, AS_FOUND].map(|name| data_dir.join(name));
    if !live.exists() && !as_found.exists() {
        // The old store is retired only once the new one is whole, so a crash between the two renames has left that.
        if !retired.exists() {
            stage(data_dir, [Ok((first_row.0.into(), first_row.1.into()))].into_iter())?;
        }
        promote(data_dir)?;
    }
    open_or_put_back(data_dir).map_err(|error| failure(data_dir, error))
}

/// Whatever goes wrong, the files are afterwards as they were found.
fn open_or_put_back(data_dir: &Path) -> sled::Result<Disk> {
    let [live, staged, retired, as_found] = [LIVE, STAGED, RETIRED, AS_FOUND].map(|name| data_dir.join(name));
    clear(&staged)?;
    clear(&retired)?;
    await_release(&live);
    if !live.exists() {
        fs::rename(&as_found, &live)?;
    }
    // One that is there already is from a start that was cut off, and so the older evidence.
    if !as_found.exists() {
        copy(&live, &staged).inspect_err(|_| drop(clear(&staged)))?;
        fs::rename(&staged, &as_found)?;
    }
    let opened = Disk::open(&live);
    if opened.is_ok() {
        fs::rename(&as_found, &staged)?;
    } else {
        await_release(&live);
        sync_all(&as_found)?;
        fs::rename(&live, &staged)?;
        fs::rename(&as_found, &live)?;
    }
    // Or a power cut could bring the copy back, to be taken for the store of a later day.
    File::open(data_dir)?.sync_all()?;
    clear(&staged)?;
    opened
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    private_folder(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

fn sync_all(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        for entry in path.read_dir()? {
            sync_all(&entry?.path())?;
        }
    }
    File::open(path)?.sync_all()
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
        private_folder(&path)?;
        let mut disk = Disk::open(&path)?;
        for row in rows {
            let (key, value) = row?;
            disk.db.insert(key, value)?;
        }
        disk.write(sled::Batch::default(), true)?;
        drop(disk);
        await_release(&path);
        Ok(sync_all(&path)?)
    };
    write().map_err(|error| failure(data_dir, error))
}

/// Puts the staged store in the place of the live one, which must be closed.
pub(super) fn promote(data_dir: &Path) -> Result<()> {
    let (live, retired) = (data_dir.join(LIVE), data_dir.join(RETIRED));
    let swap = || {
        clear(&data_dir.join(AS_FOUND))?;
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

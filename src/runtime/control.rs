//! Sockets that only the owner can use, through which the other commands reach the running daemon.

use std::{
    fs::{File, Permissions},
    io::{Read, Write},
    os::{fd::AsRawFd, unix::fs::PermissionsExt},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::UnixListener,
    sync::oneshot,
};

use super::{
    handle::{Brought, Command, Handle, Report},
    records::{SCHEMA, with_remedy},
};
use crate::{
    channels::Courier,
    message::{Address, Reply},
    store::{self, Backup, Shelf, Store},
};

/// Answers with all that is stored.
const SNAPSHOTS: &str = "control.sock";
/// Takes an address, and answers `SENT` if the test notice went there.
const TEST_NOTICES: &str = "notice.sock";
/// Takes a spreadsheet or a bank's file, and answers with the report.
const FILES: &str = "files.sock";
const SENT: &[u8] = b"sent";
const LONGEST_PATH: usize = 100;

/// A socket's path is short, so a deep folder is reached through its open handle.
fn with_path<T>(data_dir: &Path, name: &str, act: impl FnOnce(&Path) -> std::io::Result<T>) -> std::io::Result<T> {
    let (folder, path) = (File::open(data_dir)?, data_dir.join(name));
    act(&if path.as_os_str().len() <= LONGEST_PATH {
        path
    } else {
        PathBuf::from(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()))
    })
}

/// To be called while holding the store's lock, which makes any socket that is there a stale one.
fn listen(data_dir: &Path, name: &str) -> std::io::Result<UnixListener> {
    with_path(data_dir, name, |path| {
        let _ = std::fs::remove_file(path);
        UnixListener::bind(path)
            .and_then(|listener| std::fs::set_permissions(path, Permissions::from_mode(0o600)).map(|()| listener))
    })
}

fn connect(data_dir: &Path, name: &str) -> std::io::Result<std::os::unix::net::UnixStream> {
    with_path(data_dir, name, |path| std::os::unix::net::UnixStream::connect(path))
}

fn serve_files(data_dir: &Path, handle: Handle) {
    let Ok(listener) = listen(data_dir, FILES) else { return };
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let answer = async {
                let mut bytes = Vec::new();
                stream.read_to_end(&mut bytes).await.ok()?;
                let report = handle.bring(serde_json::from_slice(&bytes).ok()?).await.ok()?;
                stream.write_all(&serde_json::to_vec(&report).ok()?).await.ok()
            };
            let _ = tokio::time::timeout(Duration::from_secs(300), answer).await;
        }
    });
}

/// The report of the process that holds the store.
pub fn bring(data_dir: &Path, file: &Brought) -> Result<Report> {
    let (mut stream, mut answer) = (connect(data_dir, FILES)?, Vec::new());
    stream.write_all(&serde_json::to_vec(file)?)?;
    stream.shutdown(std::net::Shutdown::Write)?;
    stream.read_to_end(&mut answer)?;
    Ok(serde_json::from_slice(&answer)?)
}

pub fn serve(data_dir: &Path, handle: Handle) {
    let for_files = handle.clone();
    let Ok(listener) = listen(data_dir, SNAPSHOTS)
        .inspect_err(|error| tracing::warn!("`export` and `backup` will need lotse stopped: {error}"))
    else {
        return;
    };
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let (answer, answered) = oneshot::channel();
            handle.tell(Command::Backup(answer));
            if let Ok(backup) = answered.await {
                let _ = tokio::time::timeout(Duration::from_secs(60), stream.write_all(&backup.to_bytes())).await;
            }
        }
    });
    // Last, since `access` takes it for the sign that both are there.
    serve_files(data_dir, for_files);
}

pub enum Access {
    Own(Box<Store>),
    /// Another process holds the store, and answers at its sockets.
    Served(store::Error),
}

/// Waits for a process that is just starting, or that holds the store only for a moment, as an import does.
pub fn access(data_dir: &Path, shelf: &Shelf) -> Result<Access> {
    let deadline = Instant::now() + Duration::from_secs(10);
    loop {
        match Store::open(data_dir, &SCHEMA) {
            Err(locked @ store::Error::Locked(_)) if connect(data_dir, FILES).is_ok() || Instant::now() > deadline => {
                return Ok(Access::Served(locked));
            }
            Err(store::Error::Locked(_)) => std::thread::sleep(Duration::from_millis(50)),
            store => return store.map(|store| Access::Own(Box::new(store))).map_err(|error| with_remedy(error, shelf)),
        }
    }
}

pub fn open_store(data_dir: &Path, shelf: &Shelf) -> Result<Store> {
    match access(data_dir, shelf)? {
        Access::Own(store) => Ok(*store),
        Access::Served(locked) => Err(locked.into()),
    }
}

/// All that is stored, from the store itself or from the process that holds it.
pub fn snapshot(data_dir: &Path, shelf: &Shelf) -> Result<Backup> {
    match access(data_dir, shelf)? {
        Access::Own(mut store) => store.backup().map_err(|error| with_remedy(error, shelf)),
        Access::Served(locked) => {
            let mut bytes = Vec::new();
            let read = connect(data_dir, SNAPSHOTS).and_then(|mut stream| stream.read_to_end(&mut bytes));
            read.ok().filter(|read| *read > 0).context(locked)?;
            Ok(Backup::parse(&bytes)?)
        }
    }
}

/// For a channel whose keys only one process may use.
pub fn serve_test_notices(data_dir: &Path, courier: Arc<dyn Courier>, notice: Reply) {
    let Ok(listener) = listen(data_dir, TEST_NOTICES) else { return };
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let answer = async {
                let mut to = String::new();
                (&mut stream).take(1000).read_to_string(&mut to).await.ok()?;
                courier.send(&to.parse().ok()?, &notice, &format!("{:016x}", fastrand::u64(..))).await.ok()?;
                stream.write_all(SENT).await.ok()
            };
            let _ = tokio::time::timeout(Duration::from_secs(45), answer).await;
        }
    });
}

/// Whether the daemon could send it. Nothing if none is running.
#[cfg_attr(not(feature = "matrix"), allow(dead_code))]
pub fn send_test_notice(data_dir: &Path, to: &Address) -> Option<bool> {
    let (mut stream, mut answer) = (connect(data_dir, TEST_NOTICES).ok()?, Vec::new());
    let asked = write!(stream, "{to}").and_then(|()| stream.shutdown(std::net::Shutdown::Write));
    Some(asked.and_then(|()| stream.read_to_end(&mut answer)).is_ok() && answer == SENT)
}

//! A socket that only the owner can use, from which `export`, `backup` and `check` read while the store is in use.

use std::{
    fs::{File, Permissions},
    io::Read,
    os::{fd::AsRawFd, unix::fs::PermissionsExt},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use tokio::{io::AsyncWriteExt, net::UnixListener, sync::oneshot};

use super::{Command, Handle, SCHEMA, records::with_remedy};
use crate::store::{self, Backup, Shelf, Store};

const NAME: &str = "control.sock";
const LONGEST_PATH: usize = 100;

/// A socket's path is short, so a deep folder is reached through its open handle.
fn with_path<T>(data_dir: &Path, act: impl FnOnce(&Path) -> std::io::Result<T>) -> std::io::Result<T> {
    let (folder, path) = (File::open(data_dir)?, data_dir.join(NAME));
    act(&if path.as_os_str().len() <= LONGEST_PATH {
        path
    } else {
        PathBuf::from(format!("/proc/self/fd/{}/{NAME}", folder.as_raw_fd()))
    })
}

/// To be called while holding the store's lock, which makes any socket that is there a stale one.
pub fn serve(data_dir: &Path, handle: Handle) {
    let bind = |path: &Path| {
        let _ = std::fs::remove_file(path);
        UnixListener::bind(path)
            .and_then(|listener| std::fs::set_permissions(path, Permissions::from_mode(0o600)).map(|()| listener))
    };
    let Ok(listener) = with_path(data_dir, bind)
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
}

/// All that is stored, from the store itself or from the process that holds it.
pub fn snapshot(data_dir: &Path, shelf: &Shelf) -> Result<Backup> {
    match Store::open(data_dir, &SCHEMA) {
        Err(locked @ store::Error::Locked(_)) => {
            let mut bytes = Vec::new();
            with_path(data_dir, |path| std::os::unix::net::UnixStream::connect(path)?.read_to_end(&mut bytes))
                .ok()
                .filter(|read| *read > 0)
                .context(locked)?;
            Ok(Backup::parse(&bytes)?)
        }
        store => store.and_then(|mut store| store.backup()).map_err(|error| with_remedy(error, shelf)),
    }
}

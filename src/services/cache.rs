//! Answers of the services on disk, under a digest of the request, so that no key or query is stored.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use chrono::{DateTime, Utc};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::store::{private_folder, write_private};

const MOST_BYTES: u64 = 100 << 20;
const LONGEST_KEPT: Duration = Duration::from_secs(90 * 86_400);

pub(super) struct Cache(pub PathBuf);

impl Cache {
    fn path(&self, request: &str) -> PathBuf {
        self.0.join(Sha256::digest(request).iter().take(16).map(|byte| format!("{byte:02x}")).join(""))
    }

    /// The answer and when it was fetched, unless it is older than `fresh`.
    pub fn get(&self, request: &str, fresh: Duration) -> Option<(Vec<u8>, DateTime<Utc>)> {
        let path = self.path(request);
        let written = path
            .metadata()
            .and_then(|file| file.modified())
            .ok()
            .filter(|time| time.elapsed().is_ok_and(|age| age < fresh))?;
        Some((fs::read(path).ok()?, written.into()))
    }

    pub fn put(&self, request: &str, answer: &[u8]) {
        if let Err(error) = private_folder(&self.0).and_then(|()| write_private(&self.path(request), answer)) {
            tracing::warn!("an answer was not cached: {error}");
        }
    }

    /// Keeps the newest files, up to the limits.
    pub fn sweep(&self) {
        let files = self.0.read_dir().into_iter().flatten().flatten();
        let files = files.filter_map(|file| {
            file.metadata()
                .ok()
                .map(|about| (about.modified().unwrap_or(SystemTime::UNIX_EPOCH), about.len(), file.path()))
        });
        let mut total = 0;
        for (written, size, path) in files.sorted().rev() {
            total += size;
            if total > MOST_BYTES || written.elapsed().is_ok_and(|age| age > LONGEST_KEPT) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_answers_go_stale_and_are_swept() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache(folder.path().into());
        for request in ["old", "new"] {
            cache.put(request, b"{}");
        }
        fs::File::open(cache.path("old")).unwrap().set_modified(SystemTime::now() - LONGEST_KEPT * 2).unwrap();
        assert!(cache.get("old", LONGEST_KEPT).is_none() && cache.get("new", LONGEST_KEPT).is_some());
        cache.sweep();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

use std::fs;

use super::*;

fn filled() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    store.put("a/1", &"kept");
    store.commit(true).unwrap();
    (folder, store)
}

#[test]
fn reads_see_a_batch_and_only_a_commit_keeps_it() {
    let (folder, mut store) = filled();
    store.remove("a/1");
    store.put("a/2", &"new");
    assert_eq!(store.all::<String>("a/").unwrap(), [("2".into(), "new".into())]);
    drop(store);
    assert_eq!(Store::open(folder.path()).unwrap().all::<String>("a/").unwrap(), [("1".into(), "kept".into())]);
}

#[test]
fn a_damaged_record_is_set_aside_and_survives_a_backup() {
    let (_folder, mut store) = filled();
    store.db.insert("a/2", &b"\xff{broken"[..]).unwrap();
    assert_eq!(store.all::<String>("a/").unwrap().len(), 1);
    let elsewhere = tempfile::tempdir().unwrap();
    Backup::parse(&store.backup().unwrap().to_bytes()).unwrap().restore(elsewhere.path()).unwrap();
    assert_eq!(Store::open(elsewhere.path()).unwrap().bytes("aside/a/2").unwrap().unwrap(), b"\xff{broken");
}

#[test]
fn a_crash_between_the_renames_of_a_rewrite_loses_nothing() {
    let (folder, store) = filled();
    folder::stage(folder.path(), store.db.iter()).unwrap();
    drop(store);
    fs::rename(folder.path().join("store"), folder.path().join("store.old")).unwrap();
    assert!(Store::open(folder.path()).unwrap().contains("a/1").unwrap());
    assert!(!folder.path().join("store.old").exists());
}

#[test]
fn opening_waits_for_sled_to_let_go_of_its_file() {
    let (folder, store) = filled();
    let lingering = store.db.clone();
    drop(store);
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(100));
        drop(lingering);
    });
    assert!(Store::open(folder.path()).unwrap().contains("a/1").unwrap());
}

#[test]
fn a_locked_damaged_or_newer_store_is_refused() {
    let (folder, mut store) = filled();
    assert!(matches!(Store::open(folder.path()), Err(Error::Locked(_))));
    store.put(FORMAT, &2);
    store.commit(true).unwrap();
    drop(store);
    assert!(matches!(Store::open(folder.path()), Err(Error::Newer(2))));

    let (folder, store) = filled();
    drop(store);
    fs::write(folder.path().join("store/db"), [0x5a; 4096]).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(Error::Damaged(_))));
}

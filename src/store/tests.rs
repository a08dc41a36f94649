use std::fs;

use super::*;

const FIRST: Schema = Schema { format: 1, kinds: &[Kind::of::<String>("a/")] };
/// Its texts have become lists of texts.
const SECOND: Schema = Schema {
    format: 2,
    kinds: &[Kind { upgrades: &[|data| *data = vec![data.take()].into()], ..Kind::of::<Vec<String>>("a/") }],
};

fn open(folder: &tempfile::TempDir) -> Result<Store> {
    Store::open(folder.path(), &FIRST)
}

fn shelf(folder: &tempfile::TempDir) -> Shelf {
    Shelf { dir: folder.path().join("backups"), keep: 3 }
}

fn day(day: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2027, 3, day).unwrap()
}

fn filled() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let mut store = open(&folder).unwrap();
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
    assert_eq!(open(&folder).unwrap().all::<String>("a/").unwrap(), [("1".into(), "kept".into())]);
}

#[test]
fn a_damaged_record_is_set_aside_and_survives_a_backup() {
    let (_folder, mut store) = filled();
    store.disk.db.insert("a/2", &b"\xff{broken"[..]).unwrap();
    assert_eq!(store.all::<String>("a/").unwrap().len(), 1);
    let elsewhere = tempfile::tempdir().unwrap();
    Backup::parse(&store.backup().unwrap().to_bytes()).unwrap().restore(elsewhere.path(), &FIRST).unwrap();
    assert_eq!(open(&elsewhere).unwrap().bytes("aside/a/2").unwrap().unwrap(), b"\xff{broken");
}

#[test]
fn a_crash_between_the_renames_of_a_rewrite_loses_nothing() {
    let (folder, store) = filled();
    folder::stage(folder.path(), store.disk.rows()).unwrap();
    drop(store);
    fs::rename(folder.path().join("store"), folder.path().join("store.old")).unwrap();
    assert!(open(&folder).unwrap().contains("a/1").unwrap());
    assert!(!folder.path().join("store.old").exists());
}

#[test]
fn opening_waits_for_sled_to_let_go_of_its_file() {
    let (folder, store) = filled();
    let lingering = store.disk.db.clone();
    drop(store);
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(100));
        drop(lingering);
    });
    assert!(open(&folder).unwrap().contains("a/1").unwrap());
}

#[test]
fn a_locked_damaged_or_newer_store_is_refused() {
    let (folder, mut store) = filled();
    assert!(matches!(open(&folder), Err(Error::Locked(_))));
    store.put(FORMAT, &2);
    store.commit(true).unwrap();
    drop(store);
    assert!(matches!(open(&folder), Err(Error::Newer(2))));

    let (folder, store) = filled();
    drop(store);
    fs::write(folder.path().join("store/db"), [0x5a; 4096]).unwrap();
    assert!(matches!(open(&folder), Err(Error::Damaged(_))));
}

#[test]
fn a_flipped_bit_or_an_empty_blob_is_refused_and_left_as_it_was_found() {
    let flip = |store: &Path| {
        let mut bytes = fs::read(store.join("db")).unwrap();
        let at = bytes.windows(6).position(|part| part == b"second").unwrap();
        bytes[at] ^= 1;
        fs::write(store.join("db"), bytes).unwrap();
    };
    let empty = |store: &Path| {
        let blobs: Vec<_> = store.join("blobs").read_dir().unwrap().flatten().collect();
        assert!(!blobs.is_empty());
        for blob in blobs.iter() {
            fs::write(blob.path(), "").unwrap();
        }
    };
    for damage in [flip, empty] {
        let (folder, mut store) = filled();
        for (key, text) in [("a/2", "second".to_owned()), ("a/3", "x".repeat(300_000)), ("a/4", "last".into())] {
            store.put(key, &text);
            store.commit(true).unwrap();
        }
        drop(store);
        let live = folder.path().join("store");
        disk::await_release(&live);
        damage(&live);
        let found = fs::read(live.join("db")).unwrap();
        for _ in 0..2 {
            assert!(matches!(open(&folder), Err(Error::Damaged(_))));
            assert!(fs::read(live.join("db")).unwrap() == found);
        }
    }
}

#[test]
fn a_migration_makes_a_backup_first_and_old_backups_take_the_same_way() {
    let (folder, mut store) = filled();
    store.put("b/1", &7);
    store.commit(true).unwrap();
    drop(store);
    let blocked = Shelf { dir: folder.path().join("lock"), keep: 3 };
    assert!(Store::open(folder.path(), &SECOND).unwrap().migrated(&blocked, day(1)).is_err());
    assert_eq!(open(&folder).unwrap().get("a/1").unwrap(), Some("kept".to_owned()), "nothing changes without one");

    let mut store = Store::open(folder.path(), &SECOND).unwrap().migrated(&shelf(&folder), day(1)).unwrap();
    assert_eq!(store.bytes("a/1").unwrap().unwrap(), br#"{"v":2,"data":["kept"]}"#);
    assert_eq!(store.get("b/1").unwrap(), Some(7));
    drop(store);
    assert!(matches!(open(&folder), Err(Error::Newer(2))));

    let before = Backup::parse(&fs::read(&shelf(&folder).files()[0]).unwrap()).unwrap();
    before.validate(&FIRST).unwrap();
    before.restore(folder.path(), &SECOND).unwrap();
    assert_eq!(Store::open(folder.path(), &SECOND).unwrap().get("a/1").unwrap(), Some(vec!["kept".to_owned()]));
}

#[test]
fn the_shelf_keeps_the_latest_days_and_loses_only_what_was_erased() {
    let (folder, mut store) = filled();
    let shelf = shelf(&folder);
    store.put("a/2", &"secret");
    store.put("queue/1", &"about the secret");
    (1..=5).for_each(|n| shelf.stock(&mut store, day(n)).unwrap());
    fs::write(shelf.dir.join("lotse-mine.json"), "the operator's").unwrap();
    store.remove("a/1");
    store.remove("queue/1");
    store.erase("a/2");
    shelf.scrub(&mut store, &["queue/"]).unwrap();
    assert_eq!(shelf.files(), [3, 4, 5].map(|n| shelf.dir.join(format!("lotse-2027-03-0{n}.json"))));
    for text in shelf.files().iter().map(|file| fs::read_to_string(file).unwrap()) {
        assert!(text.contains("kept") && !text.contains("secret"), "{text}");
    }
    assert_eq!(shelf.dir.read_dir().unwrap().count(), 4);
}

#[test]
fn closing_sheds_what_the_log_has_grown_by_and_keeps_the_records() {
    let (folder, mut store) = filled();
    let size = || fs::metadata(folder.path().join("store/db")).unwrap().len();
    for number in 0..2000 {
        store.put(format!("b/{number}"), &"x".repeat(9000));
    }
    store.commit(true).unwrap();
    for number in 0..2000 {
        store.remove(format!("b/{number}"));
    }
    store.commit(true).unwrap();
    assert!(store.disk.is_bloated(), "{}", size());
    store.close().unwrap();
    assert!(size() < 2 << 20, "{}", size());
    assert_eq!(open(&folder).unwrap().all::<String>("a/").unwrap(), [("1".into(), "kept".into())]);
}

#[test]
fn many_records_are_read_whole_and_in_order() {
    for count in [255, 256, 257, 1500] {
        let (_folder, mut store) = filled();
        for number in 0..count {
            store.put(format!("b/{number:04}"), &number);
        }
        store.commit(true).unwrap();
        assert!(store.all::<u32>("b/").unwrap().into_iter().map(|(_, number)| number).eq(0..count));
    }
}

//! Damage, stale drafts, lost rights, daily backups and odd files.

use std::fs;

use serde_json::{Value, json};

use crate::install::{Install, REGISTRATION, files};

fn on_day(install: Install, day: u32) -> Install {
    install.with("NOW", &format!("2027-03-{day:02}T15:00:00+01:00"))
}

/// Restores a backup of the store after an edit.
fn restore_edited(install: &Install, edit: impl FnOnce(&mut Value)) -> Result<String, String> {
    install.run("backup good.json").unwrap();
    let mut backup: Value = serde_json::from_slice(&fs::read(install.path("good.json")).unwrap()).unwrap();
    edit(&mut backup["records"]);
    install.write("edited.json", backup.to_string());
    install.run("restore edited.json --force")
}

#[test]
fn damage_stops_the_start_and_names_the_backup_and_no_number_is_given_twice() {
    let install = Install::new();
    install.chat().play("a", &REGISTRATION);
    let mut chat = install.chat();
    chat.play("b", &[&[REGISTRATION[0], "Leo Beispiel"], &REGISTRATION[2..]].concat());
    drop(chat);
    let mut bytes = fs::read(install.path("data/store/db")).unwrap();
    let at = bytes.windows(8).position(|part| part == b"Beispiel").unwrap();
    bytes[at] ^= 1;
    install.write("data/store/db", bytes);
    let remedy = "restore --force data/backups/lotse-2027-03-01.json";
    for command in ["chat", "check", "export", "backup new.json"] {
        assert!(install.run(command).unwrap_err().contains(remedy), "{command}");
    }
    install.run(remedy).unwrap();
    assert_eq!(install.chat().play("c", &REGISTRATION)["result"]["id"], "R-2027-003");
}

#[test]
fn a_week_of_backups_is_kept_and_erasure_reaches_them_and_all_other_copies() {
    let mut install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &[&REGISTRATION[..], &["Does Mia get a trampoline?", "/mydata"]].concat());
    chat.play("other", &[REGISTRATION[0], "Leo Beispiel"]);
    drop(chat);
    for day in 1..=9 {
        install = on_day(install, day);
        install.chat().say("boss", "/export csv");
    }
    install.chat().play("boss", &["/erase 1", "yes"]);
    install.chat().say("boss", "/stats");
    let backups = files(&install.path("data/backups"));
    assert_eq!(backups.len(), 7);
    assert!(backups.iter().all(|backup| fs::read_to_string(backup).unwrap().contains("Beispiel")));
    assert_eq!(["Mia", "Walnut", "trampoline"].iter().find(|word| install.holds(word)), None);
}

#[test]
fn a_change_touches_only_what_it_changed() {
    let (phone, allergy) =
        (["my new phone number is 079 555 99 88", "yes"], ["Special needs", "peanut allergy", "yes"]);
    for (slow, opens, changes, quick, quickly) in [
        ("parent", "/change", &phone[..], "boss", [&["/edit 1"], &allergy[..]].concat()),
        ("boss", "/edit 1", &allergy[..], "parent", [&["/change"], &phone[..]].concat()),
    ] {
        let install = Install::new();
        let mut chat = install.chat();
        chat.play("parent", &[&REGISTRATION[..4], &["none"], &REGISTRATION[5..], &[]].concat());
        chat.say(slow, opens);
        chat.play(quick, &quickly);
        let record = chat.play(slow, changes)["result"].take();
        assert_eq!(record["child"]["specialNeeds"], "peanut allergy");
        assert_eq!(record["parentGuardian"]["phone"], "+41795559988");
    }
}

#[test]
fn a_removed_admin_keeps_neither_a_draft_nor_the_notices_that_wait() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &REGISTRATION);
    chat.play("boss", &["/edit 1", "my new email is other@example.org"]);
    chat.play("second", &REGISTRATION);
    drop(chat);
    let install = install.with("ADMIN__USERS", "terminal:new").with("ADMIN__NOTIFY", "terminal:new");
    let mut chat = install.chat();
    for text in ["yes", "/status", "/mydata"] {
        assert!(!chat.say("boss", text).to_string().contains("Walnut"), "{text}");
    }
    assert!(chat.reply("new", "/stats").contains("R-2027-002"));
    assert_eq!(install.export()[0]["version"], 1);
}

#[test]
fn an_unreadable_plan_costs_no_other_draft() {
    let install = Install::new();
    install.chat().play("a", &[&REGISTRATION[..3], &["Plan 2 days in Rome in May"]].concat());
    restore_edited(&install, |records| {
        records["session/terminal:a"]["data"]["state"]["itinerary"]["confirmed"] = json!(7)
    })
    .unwrap();
    assert_eq!(install.chat().say("a", "/register")["slots"]["child.fullName"], "Mia Muster");
    assert!(install.run("check").unwrap_err().contains("set aside"));
}

#[test]
fn a_backup_with_one_bad_record_replaces_nothing() {
    let install = Install::new();
    install.chat().play("a", &REGISTRATION);
    let before = install.export();
    for (pointer, value, named) in [
        ("/meta~1format", Value::Null, "meta/format"),
        ("/registration~1R-2027-001/data/enrolment/child", json!([]), "registration/R-2027-001"),
        ("/registration~1R-2027-001/data/enrolment/school_year", json!(262_142), "registration/R-2027-001"),
        ("/registration~1R-2027-001/v", json!(9), "registration/R-2027-001"),
    ] {
        let error = restore_edited(&install, |records| *records.pointer_mut(pointer).unwrap() = value).unwrap_err();
        assert!(error.contains(named), "{error}");
        assert_eq!(install.export(), before);
    }
}

#[test]
fn an_export_overwrites_only_what_is_not_precious() {
    let install = Install::new().with("MAIL__PASSWORD_FILE", "secret");
    install.write("lotse.toml", "");
    install.write("secret", "x");
    install.chat().play("a", &REGISTRATION);
    install.run("backup b.json").unwrap();
    for name in ["b.json", "lotse.toml", "./secret", "data/store/db"] {
        assert!(install.run(&format!("export --output {name}")).unwrap_err().contains("choose another name"));
    }
    for _ in 0..2 {
        install.run("export --output list.json").unwrap();
    }
}

#[test]
fn notes_past_the_limit_are_refused_and_the_earlier_ones_kept() {
    let install = Install::new().with("LIMITS__NOTE_CHARACTERS", "40");
    let mut chat = install.chat();
    chat.play("a", &REGISTRATION[..5]);
    let turn = chat.say("a", "She is also allergic to pollen and to cats");
    assert!(turn["reply"].as_str().unwrap().contains("40 characters"), "{turn}");
    assert_eq!(turn["slots"]["child.specialNeeds"], "Walnut allergy");
}

#[test]
fn an_odd_file_gets_one_sentence() {
    let install = Install::new();
    let info = json!({"language": "en", "plan_type": "SCHEDULE", "return_to_start": true, "start_location": "x", "departure_time": "+262142-12-31T23:00:00+00:00", "deadline": null});
    install.write("far.json", json!({"global_info": info, "tasks": []}).to_string());
    install.write("deep.json", "[".repeat(100_000));
    install.write("deep.toml", format!("a = {}", "[".repeat(100_000)));
    install.write("own/lotse.toml", "");
    install.write("own/locales/en/deep.ftl", format!("welcome = {}", "{".repeat(100_000)));
    for (command, cause) in [
        ("plan far.json --from 47.1,9.5", "year"),
        ("restore deep.json", "not a whole backup"),
        ("solve deep.json", "deep.json"),
        ("check --config deep.toml", "deep.toml"),
        ("check --config own/lotse.toml", "brackets"),
        ("restore /dev/zero", "device"),
        ("plan /dev/zero", "device"),
        ("solve /dev/zero", "device"),
        ("check --config /dev/zero", "device"),
    ] {
        let output = install.command(command).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && error.contains(cause) && error.lines().count() == 1,
            "{command}: {error}"
        );
    }
}

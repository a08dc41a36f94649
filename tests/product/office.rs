//! The playgroup's office: places, other playgroups, erasure, backups and edited files.

use std::os::unix::fs::PermissionsExt;

use crate::install::{Install, REGISTRATION, ROOT, eventually, files};

const PLAYGROUP: &str = include_str!("../../config/playgroup.toml");

fn with_playgroup(text: &str) -> Install {
    let install = Install::new();
    install.write("lotse.toml", "");
    install.write("playgroup.toml", text);
    install
}

#[test]
fn a_differently_shaped_playgroup_runs_from_settings_alone() {
    let install =
        with_playgroup(&std::fs::read_to_string(format!("{ROOT}/tests/fixtures/other-playgroup.toml")).unwrap());
    let mut chat = install.chat();
    assert!(chat.reply("a", "How much does it cost?").contains("EUR 95.50"));
    let offer = chat.play("a", &[REGISTRATION[0], "Mia Muster", "14 March 2025"]);
    assert_eq!(offer["choices"].as_array().unwrap().len(), 3);
    assert!(chat.reply("a", "the farm please").contains("14 March 2029"), "too young for the farm");
    chat.say("a", "Minis on Tuesday and Friday, and music");
    let record = chat.play("a", &REGISTRATION[4..])["result"].take();
    assert_eq!(record["booking"]["playgroupTypes"], serde_json::json!(["minis", "music"]));
    assert_eq!((record["fees"]["monthly"].as_f64(), record["fees"]["registration"].as_u64()), (Some(220.0), Some(25)));
}

#[test]
fn of_two_parents_at_the_summary_one_gets_the_last_place_and_one_the_waiting_list() {
    let install = with_playgroup(&PLAYGROUP.replace("deposit = 50", "deposit = 50\ncapacity = [{ places = 1 }]"));
    let mut chat = install.chat();
    for parent in ["a", "b"] {
        assert_eq!(chat.play(parent, &REGISTRATION[..7])["step"], "confirmation");
    }
    assert_eq!(chat.say("a", "yes")["result"]["status"], "submitted");
    let late = chat.say("b", "yes");
    assert_eq!(late["done"], false);
    let waiting_list = late["choices"].as_array().unwrap().last().unwrap().as_str().unwrap();
    assert_eq!(chat.play("b", &[waiting_list, "yes"])["result"]["status"], "waiting");
}

#[test]
fn after_forget_and_a_restart_no_file_holds_the_parents_words() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &[&REGISTRATION[..], &["Do you have a trampoline?", "/mydata"]].concat());
    chat.play("other", &[REGISTRATION[0], "Leo Beispiel"]);
    chat.say("boss", "/export csv");
    let words = ["Walnut", "Muster", "anna@example.org", "trampoline", "5550304"];
    assert!(words.iter().all(|word| install.holds(word)));
    chat.play("parent", &["/forget", "yes"]);
    drop(chat);
    let mut chat = install.chat();
    assert!(chat.reply("boss", "/stats").contains("R-2027-001"), "the admins hear of it");
    assert_eq!(words.iter().find(|word| install.holds(word)), None);
    assert_eq!(chat.say("other", "14 March 2023")["slots"]["child.fullName"], "Leo Beispiel");
    assert_eq!(chat.play("parent", &REGISTRATION)["result"]["id"], "R-2027-002", "no number is given twice");
}

#[test]
fn erasing_a_registration_takes_the_open_drafts_of_it_along() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &[&REGISTRATION[..], &["My phone number has changed: 079 555 77 88"]].concat());
    chat.play("boss", &["/edit 1", "/erase 1", "yes"]);
    drop(chat);
    install.chat().say("boss", "/stats");
    assert!(install.export().is_empty() && !install.holds("Walnut"));
}

#[test]
fn reviving_a_registration_warns_if_its_place_has_gone() {
    let install = with_playgroup(&PLAYGROUP.replace("deposit = 50", "deposit = 50\ncapacity = [{ places = 1 }]"));
    let mut chat = install.chat();
    chat.play("a", &[&REGISTRATION[..], &["I want to withdraw the registration", "yes"]].concat());
    assert_eq!(chat.play("b", &REGISTRATION)["result"]["status"], "submitted");
    let question = chat.reply("boss", "/accept 1");
    assert!(question.contains("has been withdrawn") && question.contains("already full"), "{question}");
}

#[test]
fn a_backup_of_the_running_store_exports_the_same_records_elsewhere() {
    let (install, elsewhere) = (Install::new(), Install::new());
    let mut chat = install.chat();
    chat.play("a", &REGISTRATION);
    install.run(&format!("backup {}", elsewhere.path("b.json").display())).unwrap();
    elsewhere.run("restore b.json").unwrap();
    assert_eq!((elsewhere.export(), 1), (install.export(), install.export().len()));
    assert!(elsewhere.run("restore b.json").unwrap_err().contains("--force"));
    elsewhere.run("restore b.json --force").unwrap();
    elsewhere.write("cut.json", &std::fs::read(elsewhere.path("b.json")).unwrap()[..500]);
    assert!(elsewhere.run("restore cut.json --force").unwrap_err().contains("not a whole backup"));
    assert_eq!(elsewhere.export().len(), 1);
    for file in files(&install.path("data")) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", file.display());
    }
}

#[test]
fn what_the_first_format_stored_still_opens() {
    let (restored, copied) = (Install::new(), Install::new());
    restored.run(&format!("restore {ROOT}/tests/fixtures/format-1/backup.json")).unwrap();
    for name in ["conf", "db"] {
        copied.write(
            &format!("data/store/{name}"),
            std::fs::read(format!("{ROOT}/tests/fixtures/format-1/store/{name}")).unwrap(),
        );
    }
    let exported: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../fixtures/format-1/export.json")).unwrap();
    for install in [restored, copied] {
        let records = install.export();
        assert_eq!(records.len(), exported.len());
        for (old, new) in exported.iter().zip(records) {
            assert!(old.as_object().unwrap().iter().all(|(field, value)| new[field] == *value), "{new}");
        }
        let mut chat = install.chat();
        assert_eq!(chat.say("draft", "keine")["step"], "parent_contact");
        assert_eq!(chat.say("trip", "more relaxed")["result"]["days"].as_array().unwrap().len(), 2);
        assert_eq!(chat.say("day", "skip the bank")["slots"]["tasks"], serde_json::json!(["pharmacy"]));
        assert_eq!(chat.say("search", "one way")["done"], true);
        assert!(chat.reply("boss", "/questions").contains("Walnut allergy"), "the notice was still waiting");
        assert_eq!(install.log(), "");
    }
}

#[test]
fn a_stranger_gets_a_refusal_from_every_admin_command() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &REGISTRATION);
    let commands = |help: String| {
        help.lines().filter_map(|line| Some(line.strip_prefix('/')?.split(' ').next()?.to_owned())).collect::<Vec<_>>()
    };
    let (public, all) = (commands(chat.reply("stranger", "/help")), commands(chat.reply("boss", "/help all")));
    let (refusal, before) = (chat.reply("stranger", "/export"), install.export());
    assert!(all.len() >= public.len() + 10 && !refusal.contains("Muster"));
    for command in all.iter().filter(|command| !public.contains(command)).map(String::as_str).chain(["withdraw"]) {
        let turn = chat.say("stranger", &format!("/{command} R-2027-001"));
        assert_eq!(
            (turn["reply"].as_str().unwrap(), turn["files"].as_array().unwrap().len()),
            (refusal.as_str(), 0),
            "/{command}"
        );
    }
    assert_eq!(install.export(), before);
}

#[test]
fn edits_apply_while_running_and_a_broken_file_keeps_the_last_good_one() {
    let install = with_playgroup(PLAYGROUP);
    let mut chat = install.chat();
    chat.play("a", &REGISTRATION);
    install.write("playgroup.toml", format!("\u{feff}{}", PLAYGROUP.replace("[130,", "[145,").replace('\n', "\r\n")));
    eventually(|| chat.reply("b", "What does it cost?").contains("145").then_some(()));
    install.write("playgroup.toml", "name = 'x'\n\nfees = [");
    eventually(|| install.log().contains("playgroup.toml, line 3").then_some(()));
    assert!(chat.reply("b", "What does it cost?").contains("145"));
    assert!(chat.reply("boss", "/stats").contains("playgroup.toml, line 3"));
    let changed = chat.play("a", &["My phone number has changed: 079 555 77 88", "yes"])["result"].take();
    assert_eq!(
        (changed["version"].as_u64(), changed["fees"]["monthly"].as_u64()),
        (Some(2), Some(130)),
        "the quoted fee stays"
    );
}

#[test]
fn notices_are_held_until_there_is_a_target_and_old_registrations_expire() {
    let install = Install::new().with("ADMIN__NOTIFY", "");
    install.chat().play("a", &REGISTRATION);
    let install = install.with("ADMIN__NOTIFY", "terminal:boss");
    assert!(install.chat().reply("boss", "/stats").contains("Walnut allergy"));
    let install = install.with("NOW", "2029-09-01T12:00:00+02:00");
    install.chat().say("boss", "/stats");
    assert!(install.export().is_empty() && !install.holds("Walnut"));
}

#[test]
fn csv_opens_in_a_swiss_excel_and_runs_no_formula() {
    let install = Install::new();
    install.chat().play("a", &[&REGISTRATION[..4], &["=SUM(A1) nut allergy; \"mild\""], &REGISTRATION[5..]].concat());
    let csv = install.run("export --format csv").unwrap();
    assert!(
        csv.starts_with('\u{feff}')
            && csv.contains(";\"'=SUM(A1) nut allergy; \"\"mild\"\"\";")
            && csv.contains(";8117;Fällanden;0041 79 555 01 02;"),
        "{csv}"
    );
}

#[test]
fn a_payment_goes_to_the_bill_that_is_named() {
    let billing = [("iban", "CH9300762011623852957"), ("postal_code", "8117"), ("city", "Maur")];
    let filled = |text: String, (key, value)| text.replace(&format!("{key} = \"\""), &format!("{key} = \"{value}\""));
    let install = with_playgroup(&billing.into_iter().fold(PLAYGROUP.to_owned(), filled));
    let mut chat = install.chat();
    chat.play("parent", &REGISTRATION);
    chat.play("boss", &["/language en", "/accept 1", "/bill April", "yes", "/bill May", "yes"]);
    let bills =
        || serde_json::from_str::<Vec<serde_json::Value>>(&install.run("export --bills --format json").unwrap());
    let last = bills().unwrap().pop().unwrap();
    chat.play("boss", &[&format!("/paid {}", last["id"].as_str().unwrap()), "yes"]);
    let paid: Vec<_> = bills().unwrap().iter().map(|bill| bill["paid"].as_f64().unwrap()).collect();
    assert_eq!(paid, [0.0, 0.0, last["amount"].as_f64().unwrap()]);
}

#[test]
fn a_year_is_closed_until_the_next_such_date() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.say("boss", "/language en");
    assert!(chat.reply("boss", "/close 2027/28 1 February").contains("1 February 2028"));
}

#[test]
fn a_blocked_parent_can_only_see_and_erase_their_data() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("parent", &[&REGISTRATION[..], &["/human", "You are all fools"]].concat());
    chat.say("boss", "/block 1");
    chat.say("parent", "hello");
    for text in ["hello", "/human", "yes"] {
        assert_eq!(chat.reply("parent", text), "");
    }
    assert!(chat.reply("parent", "/mydata").contains("Mia Muster"));
    chat.play("parent", &["/forget", "yes"]);
    assert!(install.export().is_empty());
    assert_eq!(chat.reply("parent", "/human"), "", "the block stays");
}

//! Spreadsheets as people keep them, files that must be refused, and bills across a crash.

use std::{collections::HashSet, io::Write};

use serde_json::{Value, json};

use crate::install::{Install, ROOT};

const CLEAN: &str = "Kind,Geburtsdatum,Tage,Gruppe,Eltern,Telefon
Zoë Müller,2024-03-14,\"Mo, Mi\",Innen,Anna Müller,079 555 01 02
Leo Frei,2023-11-02,Do,Innen,Urs Frei,078 555 03 04
";

fn imported(content: impl AsRef<[u8]>) -> Result<Vec<Value>, String> {
    let install = Install::new();
    install.write("list", content);
    let outcome = install.run("import list");
    assert_eq!(outcome.is_ok(), !install.export().is_empty());
    outcome?;
    install.run("import list")?;
    let facts = |own: &Value| json!([own["child"], own["booking"], own["parentGuardian"], own["status"]]);
    Ok(install.export().iter().map(facts).collect())
}

fn zipped(content: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(content).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_list_gives_the_same_children_however_it_was_kept_and_however_often_it_is_read() {
    let by_hand = "Spielgruppe 26/27\r\n\r\nNATEL;Name;Vorname;Geb.;Montag;Mittwoch;Donnerstag;Gruppe;Name Eltern\r\n\
        0795550102;Müller;Zoë;14.3.24;x;X;;innen;Anna Müller\r\n;;;;;;;;\r\n\
        +41 78 555 03 04;Frei;Leo;2. November 2023;;;x;INNEN;Urs Frei\r\n";
    let from_excel: Vec<u8> = by_hand.chars().map(|letter| letter as u8).collect();
    let in_english = "Child\tDate of birth\tDays\tParent\tPhone\n\
        Zoë Müller\t14/03/2024\tindoor Mon & Wed\tAnna Müller\t079 555 01 02\n\
        Leo Frei\t02/11/2023\tThursday\tUrs Frei\t078 555 03 04\n";
    let clean = imported(CLEAN).unwrap();
    assert_eq!(clean.len(), 2);
    for file in [by_hand.as_bytes(), &from_excel, in_english.as_bytes()] {
        assert_eq!(imported(file).as_ref(), Ok(&clean));
    }
    let install = Install::new();
    install.write("list", CLEAN);
    install.run("import list").unwrap();
    install.run("export --format xlsx --output own.xlsx").unwrap();
    assert_eq!(imported(std::fs::read(install.path("own.xlsx")).unwrap()), Ok(clean));
}

#[test]
fn one_bad_row_or_a_hostile_file_imports_nothing_and_names_the_cause() {
    let entities = "<?xml version='1.0'?><!DOCTYPE d [<!ENTITY a 'aaaa'>]><d>&a;</d>";
    for (file, cause) in [
        (CLEAN.replace("2023-11-02", "2023-11-31").into_bytes(), "row 3"),
        (CLEAN.replace("Geburtsdatum", "Farbe").into_bytes(), "Date of birth"),
        (zipped(&vec![b' '; 41 << 20]), "holds too much"),
        (zipped(entities.as_bytes()), "entities"),
        (entities.into(), "entities"),
    ] {
        let refusal = imported(file).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_kill_during_a_run_of_bills_bills_nobody_twice_and_leaves_nobody_out() {
    let install = Install::new();
    install.write("lotse.toml", "");
    let sample = std::fs::read_to_string(format!("{ROOT}/config/playgroup.toml")).unwrap();
    let billing = [("iban", "CH9300762011623852957"), ("postal_code", "8117"), ("city", "Maur")];
    let filled = |text: String, (key, value)| text.replace(&format!("{key} = \"\""), &format!("{key} = \"{value}\""));
    install.write("playgroup.toml", billing.into_iter().fold(sample, filled));
    let row = |n: usize| format!("Mia Frei;{}.{}.2023;Do;Urs Frei;079 555 0{n:03}\n", n % 28 + 1, n / 28 + 1);
    install
        .write("list", (0..100).map(row).fold("Kind;Geboren;Tage;Eltern;Telefon\n".to_owned(), |all, row| all + &row));
    install.run("import list").unwrap();
    let bills = || serde_json::from_str::<Vec<Value>>(&install.run("export --bills --format json").unwrap()).unwrap();
    for (month, pause) in [(3, 0), (4, 10), (5, 30), (6, 100)] {
        let (mut chat, order) = (install.chat(), format!("/bill 2027-{month:02}"));
        assert!(chat.reply("boss", &order).contains("100 bills"));
        writeln!(chat.process.0.stdin.as_mut().unwrap(), "{}", json!({"user": "boss", "text": "yes"})).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(pause));
        drop(chat);
        assert_eq!(bills().len() % 100, 0);
        install.chat().play("boss", &[&order, "yes"]);
    }
    let each: HashSet<_> = bills().iter().map(|bill| format!("{}{}", bill["registrations"], bill["month"])).collect();
    assert_eq!((bills().len(), each.len()), (400, 400));
}

//! Another playgroup from `lotse init` to a bill, slips in its files, and the manual's examples.

use std::fs::read_to_string;

use regex::Regex;
use serde_json::Value;

use crate::install::{Chat, Install, ROOT, files};

const SAMPLE: &str = "(?i)Pumuckl|Fällanden|Sunnetal|familien-verein|Innenspiel|Waldspiel|forest|indoor|2024";

/// `terms` is the answer to the question about them.
fn own(terms: &str, language: &str) -> Install {
    let install = Install::new();
    let facts = "playgroup\nSunnestrahl\n\n2555 Brügg\nCH93 0076 2011 6238 5295 7\nThe \"Office\"\n\n\n";
    let groups = "Zwergligruppe\nDi, Fr\n8.45-11.15\n2½\n100\n180.-\n8\nFarm playgroup\nthu\n13:30-16:30\n3\n150\n\n\n";
    install.init(&format!("{facts}{terms}\n7\n\n\n{groups}{language}\n\n\n\n\n\n"));
    install
}

fn edit(install: &Install, old: &str, new: &str) {
    let text = read_to_string(install.path("playgroup.toml")).unwrap();
    assert!(text.contains(old), "{old}");
    install.write("playgroup.toml", text.replacen(old, new, 1));
}

fn register(chat: &mut Chat, booking: &[&str]) -> Value {
    chat.play("a", &[&["I'd like to register Tim Meier from 1 May", "14.03.2023"], booking].concat());
    let contact = "Eva Meier, Seeweg 1, 2555 Brügg, 079 555 01 02, eva@example.org";
    chat.play("a", &["none", contact, "Urs Favre, 032 555 03 09", "yes"])["result"].take()
}

#[test]
fn init_leads_to_a_billed_child_and_nothing_of_the_sample_shows() {
    let (install, sample) = (own("", ""), Regex::new(SAMPLE).unwrap());
    for file in files(&install.path("")) {
        assert_eq!(sample.find(&read_to_string(&file).unwrap()).map(|own| own.as_str()), None, "{file:?}");
    }
    install.run("check").unwrap();
    let mut chat = Chat::with(install.spawn(install.command("chat --json --practice")));
    for question in
        ["Wo ist die Spielgruppe?", "What does it cost?", "Gibt es ein Depot?", "Is there a sibling discount?"]
    {
        let reply = chat.reply("b", question);
        assert!(!sample.is_match(&reply) && !reply.contains("CHF 0") && !reply.contains("0%"), "{reply}");
    }
    assert!(chat.reply("b", "How can I contact you?").contains("The \"Office\""));
    assert_eq!(register(&mut chat, &["Zwergli", "both"])["fees"]["monthly"], 180);
    chat.play("office", &["/accept 1", "/bill May", "yes"]);
    assert!(chat.reply("a", "/bills").contains("May 2027, CHF 180"));
    assert_eq!(install.export(), Vec::<Value>::new(), "practice stays apart");
}

#[test]
fn terms_least_days_hours_by_day_and_one_language() {
    let install = own("8, 2", "en");
    edit(&install, "hours = \"08:45-11:15\"", "hours = { tuesday = \"08:45-11:15\", friday = \"14:00-16:00\" }");
    edit(&install, "# least_days = 2", "least_days = 2");
    let mut chat = install.chat();
    let hours = chat.reply("b", "Zu welchen Zeiten findet die Spielgruppe statt?");
    assert!(hours.contains("Tuesday, 08:45–11:15 / Friday, 14:00–16:00"), "{hours}");
    assert!(chat.reply("b", "Was kostet es?").contains("each semester CHF 180 for 2 days"));
    assert_eq!(register(&mut chat, &["Zwergli"])["booking"]["selectedDays"].as_array().unwrap().len(), 2);
    chat.play("boss", &["/accept 1", "/bill April", "yes"]);
    // May and June, of five months that are paid for.
    assert!(chat.reply("a", "/bills").contains("February 2027 – July 2027, CHF 72"));
    assert!(chat.reply("boss", "/bill June").contains("nothing more to bill"));
}

#[test]
fn check_names_what_loads_and_is_surely_wrong() {
    let install = own("", "");
    register(&mut install.chat(), &["Zwergli on Friday"]);
    for (old, new) in [("[100, 180]", "[72,50]"), ("from_months = 36", "from_months = 3"), ("\"zwergli\"", "\"small\"")]
    {
        edit(&install, old, new);
    }
    edit(&install, "places = 8", "year = 27, places = 8");
    let bern = install.run("show guides/bern.toml").unwrap();
    install.write("guides/bern.toml", bern.replacen("\nat = [46.", "\nat = [6.", 1));
    install.write("guides/bern copy.toml", bern);
    install.write("errands.toml.txt", "");
    install.write("locales/en/wording.ftl", "wellcome = Hi\nwelcome = Hi { $nobody }\n");
    let said = install.run("check").unwrap_err();
    let wanted =
        ["less for more", "in months", "key = \"zwergli\"", "never comes", "far from", "copy.toml is not used"];
    for part in
        wanted.into_iter().chain(["rename it to errands.toml", "write `welcome`", "no variable $nobody", "9 in all"])
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(!install.chat().reply("b", "Hello").contains("nobody"));
}

fn blocks(page: &str, kind: &str) -> Vec<String> {
    let text = read_to_string(format!("{ROOT}/docs/{page}.md")).unwrap();
    Regex::new(&format!("(?s)```{kind}\n(.*?)```")).unwrap().captures_iter(&text).map(|own| own[1].into()).collect()
}

#[test]
fn the_manuals_example_files_pass_check_and_take_effect() {
    let install = own("", "");
    let groups = blocks("playgroup", "toml").into_iter().filter(|block| block.starts_with("[[group]]"));
    let groups = groups.collect::<String>().replace("\"farm\"", "\"barn\"");
    install.write("playgroup.toml", read_to_string(install.path("playgroup.toml")).unwrap() + groups.as_str());
    install.write("knowledge/en.md", &blocks("playgroup", "markdown")[0]);
    install.write("locales/de/wording.ftl", &blocks("playgroup", "ftl")[0]);
    install.write("guides/kyoto.toml", &blocks("guides", "toml")[0]);
    install.write("locales/en/ours.toml", &blocks("understanding", "toml")[0]);
    install.write("locales/en/ours.patterns", &blocks("understanding", "ini")[0]);
    install.run("check").unwrap();
    let mut chat = install.chat();
    assert!(chat.reply("a", "May the children feed them?").contains("Two rabbits"));
    assert!(chat.reply("a", "Where can I leave the car?").contains("behind the building"));
    assert!(
        chat.play("b", &["Ich möchte mein Kind anmelden", "/cancel"])["reply"].to_string().contains("Kein Problem")
    );
}

//! The commands, and what they say to bad input and to a full disk.

use serde_json::{Value, json};

use crate::install::{Chat, Install, REGISTRATION};

#[track_caller]
fn fails_with(install: &Install, arguments: &str, part: &str) {
    let error = install.run(arguments).unwrap_err();
    assert!(error.contains(part) && error.lines().count() == 1, "{error}");
}

#[test]
fn each_failure_is_one_sentence_with_the_remedy() {
    let install = Install::new();
    fails_with(&install, "serve", "@BotFather");
    fails_with(&install, "chat --config missing.toml", "cannot read missing.toml");
    let mut chat = install.chat();
    chat.play("a", &REGISTRATION);
    fails_with(&install, "chat", "in use by another lotse");
    drop(chat);
    install.write("lotse.toml", "");
    install.write("knowledge/en.md", "## Fees\n{fes}");
    fails_with(&install, "chat", "en.md, line 2");
    install.write("knowledge/en.md", [0, 1, 2]);
    fails_with(&install, "chat", "not a text file");
    std::fs::remove_file(install.path("knowledge/en.md")).unwrap();
    assert_eq!(install.export().len(), 1);
}

#[test]
fn a_bad_or_oversized_line_is_refused_and_the_draft_kept() {
    let install = Install::new();
    let mut chat = install.chat();
    chat.play("a", &REGISTRATION[..2]);
    assert!(chat.send("{nonsense").unwrap()["error"].is_string());
    assert!(chat.say("a", &"x".repeat(17 << 20))["error"].as_str().unwrap().contains("16 MB"));
    let turn = chat.say("a", &"word ".repeat(400_000));
    assert!(
        turn["reply"].as_str().unwrap().replace(',', "").contains("8000")
            && turn["slots"]["child.fullName"] == "Mia Muster"
    );
}

#[test]
fn a_full_disk_stops_the_chat_with_a_remedy_and_keeps_all_that_was_answered() {
    let install = Install::new();
    // A limit on the size of files makes writes fail as a full disk does.
    let mut limited = install.program("/bin/sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 3000; exec \"$0\" chat --json", env!("CARGO_BIN_EXE_lotse")]);
    let mut chat = Chat::with(install.spawn(limited));
    let mut register = |user: usize| {
        REGISTRATION.iter().all(|text| chat.send(&json!({"user": user, "text": text}).to_string()).is_some())
    };
    let answered = (0..2000).take_while(|user| register(*user)).count();
    assert!((1..2000).contains(&answered) && !chat.process.0.wait().unwrap().success());
    assert!(install.log().contains("free some space"), "{}", install.log());
    assert!((answered..=answered + 1).contains(&install.export().len()));
    assert_eq!(install.chat().play("later", &REGISTRATION)["done"], true);
}

#[test]
fn init_writes_a_folder_that_passes_check_and_is_never_overwritten() {
    let install = Install::new();
    install.init("playgroup\n\n\n\n\n900\nterminal:boss\n\n\n");
    assert!(install.run("check").unwrap().contains("blank"));
    let mut chat = install.chat();
    assert_eq!(chat.say("a", "hello")["choices"].as_array().unwrap().len(), 1, "only the playgroup is on");
    fails_with(&install, "init . --defaults", "is there already");
    assert!(install.with("ADMIN__NOTIFY", "").run("check").unwrap_err().contains("send /id"));
}

#[test]
fn plan_reads_a_task_list_between_prose_and_names_a_bad_field() {
    let task = |id: u32, hint: &str, at: Value| json!({"task_id": id, "category": "LEISURE", "description": hint, "location_hint": hint, "priority": "LOW", "service_duration_min": 45, "time_window": {"earliest_time": at, "latest_time": at}});
    let info = json!({"language": "en", "plan_type": "TRIP", "return_to_start": true, "start_location": "Kyoto Station", "departure_time": "2027-03-05T09:00:00+09:00", "deadline": null});
    let mut list = json!({"global_info": info, "tasks": [task(1, "Nishiki Market", json!("2027-03-05T13:30:00+09:00")), task(2, "Kiyomizu-dera", Value::Null)]});
    let install = Install::new();
    install.write("day.txt", format!("A fine day.\n@@@@@\n{list}\n@@@@@\n"));
    let result: Value = serde_json::from_str(&install.run("plan day.txt").unwrap()).unwrap();
    assert_eq!(result["task_list"]["tasks"][0]["time_window"]["latest_time"], "2027-03-05T13:45:00+09:00");
    assert_eq!((&result["stops"][0]["task_id"], &result["stops"][1]["found"]), (&json!(2), &json!(true)));
    list["tasks"][1]["priority"] = "URGENT".into();
    install.write("day.txt", list.to_string());
    fails_with(&install, "plan day.txt", "tasks[1].priority");
}

#[test]
fn solve_takes_windows_exactly_and_names_a_bad_field() {
    let problem = |window: &str| {
        format!(
            r#"{{"travel": [[0, 11], [12, 0]], "days": [{{"start": 0, "end": null, "opens": 540, "closes": 1440}}], "stops": [{{"place": 1, "score": 3, "duration": 90, "windows": [{window}]}}]}}"#
        )
    };
    let install = Install::new();
    for (window, wanted) in
        [("[551, 551]", r#"{"score":3,"days":[[0]]}"#), ("[550, 550]", r#"{"score":0,"days":[[]]}"#)]
    {
        install.write("p.json", problem(window));
        assert_eq!(install.run("solve p.json --time-limit-ms 10").unwrap().trim(), wanted);
    }
    install.write("p.json", problem("[1.5, 2]"));
    fails_with(&install, "solve p.json", "stops[0].windows");
}

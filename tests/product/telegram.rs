//! `lotse serve` against a stand-in for the Bot API.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
    },
    time::Duration,
};

use serde_json::{Value, json};

use crate::{
    install::{Install, Process, REGISTRATION, eventually},
    model::{PROSE, completion},
    stand_in::{Asked, StandIn},
};

const TOKEN: &str = "7:secret-token";
const GROUP: i64 = -50;

type Refusal = Box<dyn Fn(&Asked) -> Option<Value> + Send>;

struct Bot {
    api: StandIn,
    updates: Arc<Mutex<Vec<Value>>>,
    refusal: Arc<Mutex<Refusal>>,
    last_id: AtomicI64,
}

fn chat(id: i64) -> Value {
    json!({"id": id, "type": if id > 0 { "private" } else { "supergroup" }, "title": "t"})
}

fn user(id: i64) -> Value {
    json!({"id": id, "is_bot": id == 7, "first_name": "Test", "language_code": "en"})
}

fn error(code: u16, description: &str, parameters: &Value) -> Option<Value> {
    Some(json!({"ok": false, "error_code": code, "description": description, "parameters": parameters}))
}

impl Bot {
    fn new() -> Self {
        let (updates, refusal) =
            (Arc::new(Mutex::new(Vec::<Value>::new())), Arc::new(Mutex::new(Box::new(|_: &Asked| None) as Refusal)));
        let (waiting, refuses) = (updates.clone(), refusal.clone());
        let api = StandIn::new(move |asked| {
            if let Some(refusal) = refuses.lock().unwrap()(asked) {
                return (400, refusal);
            }
            let result = match asked.path.rsplit('/').next().unwrap() {
                "getme" => {
                    json!({"id": 7, "is_bot": true, "first_name": "L", "username": "lotse_bot", "can_join_groups": true, "can_read_all_group_messages": false, "supports_inline_queries": false, "has_main_web_app": false})
                }
                "getupdates" => {
                    std::thread::sleep(Duration::from_millis(15));
                    let mut waiting = waiting.lock().unwrap();
                    waiting.retain(|update| update["update_id"].as_i64() >= asked.json()["offset"].as_i64());
                    json!(*waiting)
                }
                "getfile" => json!({"file_id": "v", "file_unique_id": "v", "file_size": 1, "file_path": "voice"}),
                "sendmessage" | "senddocument" | "sendphoto" => {
                    json!({"message_id": 1, "date": 1, "chat": chat(1), "text": "x"})
                }
                _ => json!(true),
            };
            (200, json!({"ok": true, "result": result}))
        });
        Self { api, updates, refusal, last_id: AtomicI64::new(0) }
    }

    fn install(&self) -> Install {
        let install = Install::new()
            .with("TELEGRAM__TOKEN", TOKEN)
            .with("TELEGRAM__API_URL", &self.api.url)
            .with("TELEGRAM__PACING", "false");
        install.with("ADMIN__NOTIFY", "telegram:900").with("ADMIN__USERS", "telegram:900")
    }

    fn refuse(&self, refusal: impl Fn(&Asked) -> Option<Value> + Send + 'static) {
        *self.refusal.lock().unwrap() = Box::new(refusal);
    }

    fn update(&self, kind: &str, content: Value) -> Value {
        json!({"update_id": self.last_id.fetch_add(1, Relaxed) + 1, kind: content})
    }

    fn push(&self, kind: &str, content: Value) {
        self.updates.lock().unwrap().push(self.update(kind, content));
    }

    fn message(&self, from: i64, to: i64, mut content: Value) -> Value {
        let head = json!({"message_id": self.last_id.load(Relaxed) + 1, "date": 1_800_000_000, "from": user(from), "chat": chat(to)});
        content.as_object_mut().unwrap().extend(head.as_object().unwrap().clone());
        content
    }

    fn write(&self, from: i64, to: i64, lines: &[&str]) {
        lines.iter().for_each(|text| self.push("message", self.message(from, to, json!({"text": text}))));
    }

    fn sent(&self, to: i64) -> Vec<Value> {
        self.api.asked("sendmessage").iter().map(Asked::json).filter(|message| message["chat_id"] == to).collect()
    }

    #[track_caller]
    fn until(&self, to: i64, part: &str) -> Value {
        eventually(|| self.sent(to).into_iter().find(|message| message["text"].as_str().unwrap().contains(part)))
    }

    fn press(&self, from: i64, to: i64, under: &Value, index: usize) {
        let data = &under["reply_markup"]["inline_keyboard"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|row| row.as_array().unwrap())
            .nth(index)
            .unwrap()["callback_data"];
        self.push("callback_query", json!({"id": "q", "from": user(from), "chat_instance": "c", "data": data, "message": self.message(7, to, json!({"text": "x"}))}));
    }
}

fn serve(install: &Install) -> Process {
    install.spawn(install.command("serve"))
}

fn free_address() -> String {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string()
}

fn request(address: &str, head: &str, body: &str) -> String {
    let (mut stream, mut answer) = (eventually(|| TcpStream::connect(address).ok()), String::new());
    write!(stream, "{head}\r\nhost: x\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn buttons_a_shared_contact_and_an_edit_make_a_registration() {
    let bot = Bot::new();
    let install = bot.install().with("LOG_FORMAT", "json");
    let _daemon = serve(&install);
    bot.write(1, 1, &["/start register", "Mia Mustr", "14 March 2023"]);
    let groups = bot.until(1, "Forest playgroup");
    bot.push("edited_message", json!({"message_id": 2, "date": 1, "edit_date": 1_800_000_000, "from": user(1), "chat": chat(1), "text": "Mia Muster"}));
    bot.press(1, 1, &groups, 1);
    bot.write(1, 1, &["<b>nut</b> allergy", "Anna Muster, Dorfstrasse 5, 8117 Fällanden, anna@example.org"]);
    eventually(|| {
        bot.sent(1).into_iter().find(|message| message["reply_markup"]["keyboard"][0][0]["request_contact"] == true)
    });
    bot.push("message", bot.message(1, 1, json!({"contact": {"phone_number": "41795550102", "first_name": "Anna"}})));
    // By now this button is outdated, and must not change the group.
    bot.press(1, 1, &groups, 0);
    bot.write(1, 1, &REGISTRATION[6..]);
    let notice = bot.until(900, "R-2027-001")["text"].to_string();
    assert!(
        ["Mia Muster", "Forest", "&lt;b&gt;nut&lt;/b&gt;", "+41 79 555 01 02"].iter().all(|part| notice.contains(part)),
        "{notice}"
    );
    assert!(
        install.log().lines().all(|line| serde_json::from_str::<Value>(line).is_ok()
            && !line.contains("Muster")
            && !line.contains(TOKEN))
    );
}

#[test]
fn in_a_group_each_member_is_answered_apart_and_only_when_addressing_the_bot() {
    let bot = Bot::new();
    let install = bot.install();
    let _daemon = serve(&install);
    bot.write(1, GROUP, &["nice weather", "/help@other_bot", "/weather", "/register"]);
    assert!(bot.until(GROUP, "private")["reply_markup"].to_string().contains("https://t.me/lotse_bot?start=register"));
    bot.push(
        "message",
        bot.message(
            1,
            GROUP,
            json!({"text": "@Lotse_bot an itinerary for Rome", "message_thread_id": 9, "is_topic_message": true}),
        ),
    );
    let question = bot.until(GROUP, "Step 2");
    assert_eq!(
        (&question["message_thread_id"], &question["reply_markup"]["force_reply"], bot.sent(GROUP).len()),
        (&json!(9), &json!(true), 2)
    );
    bot.write(2, GROUP, &["/itinerary@lotse_bot"]);
    bot.until(GROUP, "Step 1");
    bot.push("message", bot.message(GROUP.abs(), GROUP, json!({"migrate_to_chat_id": -1000})));
    bot.push(
        "message",
        bot.message(
            2,
            -1000,
            json!({"text": "Paris", "reply_to_message": bot.message(7, -1000, json!({"text": "x"}))}),
        ),
    );
    assert!(bot.until(-1000, "Step 2")["text"].to_string().contains("Paris"), "the conversation moves with the group");
}

#[test]
fn a_notice_follows_a_group_that_has_moved_and_a_user_who_blocked_can_return() {
    let bot = Bot::new();
    bot.refuse(|asked| match asked.json()["chat_id"].as_i64()? {
        GROUP => error(
            400,
            "Bad Request: group chat was upgraded to a supergroup chat",
            &json!({"migrate_to_chat_id": -1000}),
        ),
        1 => error(403, "Forbidden: bot was blocked by the user", &Value::Null),
        _ => None,
    });
    let install = bot.install().with("ADMIN__NOTIFY", "telegram:-50");
    let _daemon = serve(&install);
    bot.write(1, 1, &REGISTRATION);
    bot.until(-1000, "R-2027-001");
    bot.until(1, "R-2027-001");
    assert_eq!(bot.sent(1).len(), REGISTRATION.len(), "no message is tried twice");
    bot.refuse(|_| None);
    bot.write(1, 1, &["/status"]);
    bot.until(1, "R-2027-001</b> Mia Muster ·");
}

#[test]
fn the_webhook_checks_its_secret_and_answers_only_once_stored() {
    let (bot, address, health) = (Bot::new(), free_address(), free_address());
    let install = bot
        .install()
        .with("TELEGRAM__WEBHOOK_URL", "https://bot.example.org/hook")
        .with("TELEGRAM__WEBHOOK_LISTEN", &address)
        .with("HEALTH__LISTEN", &health);
    let daemon = serve(&install);
    let secret = eventually(|| bot.api.asked("setwebhook").pop())
        .body
        .split("secret_token")
        .nth(1)
        .unwrap()
        .split(|c: char| !c.is_alphanumeric())
        .find(|word| word.len() > 40)
        .unwrap()
        .to_owned();
    let post = |secret: &str, update: &Value| {
        request(
            &address,
            &format!("POST /hook HTTP/1.1\r\nx-telegram-bot-api-secret-token: {secret}"),
            &update.to_string(),
        )
    };
    for update in REGISTRATION.map(|text| bot.update("message", bot.message(1, 1, json!({"text": text})))) {
        assert!(
            post("wrong", &update).contains(" 401 ")
                && post(&secret, &update).contains(" 200 ")
                && post(&secret, &update).contains(" 200 ")
        );
    }
    assert!(request(&health, "GET /health HTTP/1.1", "").contains(" 200 "));
    assert!(
        request(&health, "GET /metrics HTTP/1.1", "").contains("\nlotse_turns_total 8\n"),
        "a repeated update is no turn"
    );
    drop(daemon);
    assert_eq!(install.export().len(), 1);
}

#[test]
fn a_refused_token_ends_the_daemon_and_a_second_poller_is_reported() {
    let bot = Bot::new();
    bot.refuse(|_| error(401, "Unauthorized", &Value::Null));
    for command in ["serve", "check"] {
        let said = bot.install().run(command).unwrap_err();
        assert!(said.contains("@BotFather") && !said.contains(TOKEN), "{said}");
    }
    let conflict = "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running";
    bot.refuse(|asked| error(409, conflict, &Value::Null).filter(|_| asked.path.ends_with("getupdates")));
    let install = bot.install();
    let _daemon = serve(&install);
    eventually(|| install.log().contains("another program is polling").then_some(()));
}

#[test]
fn slow_work_holds_nobody_up_and_outlives_sigterm() {
    static STUCK: AtomicBool = AtomicBool::new(true);
    let slow = StandIn::new(|_| {
        eventually(|| (!STUCK.load(Relaxed)).then_some(()));
        completion(&json!({"updates": {"child.fullName": "Juno Brandli"}}))
    });
    let bot = Bot::new();
    let install =
        bot.install().with("LLM__MODEL", "m").with("LLM__BASE_URL", &slow.url).with("SERVICES__OVERPASS", &slow.url);
    let mut daemon = serve(&install);
    bot.write(1, 1, &["/register", PROSE, "14 March 2023"]);
    bot.write(2, 2, &["/day geo:47.14,9.52", "tomorrow: pharmacy"]);
    bot.write(3, 3, &REGISTRATION);
    bot.until(900, "R-2027-001");
    eventually(|| (!bot.api.asked("sendchataction").is_empty() && slow.asked("").len() >= 2).then_some(()));
    install.program("/bin/sh").args(["-c", &format!("kill {}", daemon.0.id())]).status().unwrap();
    assert!(daemon.0.wait().unwrap().success());
    STUCK.store(false, Relaxed);
    let _daemon = serve(&install);
    assert!(bot.until(1, "Forest playgroup")["text"].to_string().contains("Juno"));
    bot.until(2, "1. pharmacy");
}

#[test]
fn a_voice_note_is_echoed_and_read_if_it_is_short_enough() {
    let (bot, ear) = (Bot::new(), StandIn::new(|_| (200, json!({"text": "I need an itinerary for Rome"}))));
    let install = bot.install().with("VOICE__MODEL", "whisper").with("VOICE__BASE_URL", &ear.url);
    let _daemon = serve(&install);
    for seconds in [301, 5] {
        bot.push("message", bot.message(1, 1, json!({"voice": {"file_id": "v", "file_unique_id": "v", "duration": seconds, "mime_type": "audio/ogg"}})));
    }
    assert!(bot.until(1, "Step 2")["text"].to_string().contains("I need an itinerary for Rome"));
    assert_eq!((bot.sent(1).len(), ear.asked("/audio/transcriptions").len()), (2, 1));
}

#[test]
fn unknown_markup_and_an_anonymous_admin_get_an_answer() {
    let bot = Bot::new();
    let install = bot.install();
    let _daemon = serve(&install);
    let markup = json!([{"type": "not_invented_yet", "offset": 0, "length": 1}]);
    bot.push("message", bot.message(11, 11, json!({"text": "I want to register my child", "entities": markup})));
    assert_eq!(bot.until(11, "first name")["reply_markup"]["remove_keyboard"], true);
    bot.push("message", bot.message(7, GROUP, json!({"text": "/itinerary", "sender_chat": chat(GROUP)})));
    bot.until(GROUP, "Schritt 1");
}

#[test]
fn a_webhook_that_someone_else_has_set_is_named_as_the_cause() {
    let bot = Bot::new();
    bot.refuse(|asked| match asked.path.rsplit('/').next()? {
        "getupdates" => error(409, "Conflict: can't use getUpdates method while webhook is active; delete it", &Value::Null),
        "getwebhookinfo" => Some(
            json!({"ok": true, "result": {"url": "https://example.org/", "has_custom_certificate": false, "pending_update_count": 0}}),
        ),
        _ => None,
    });
    let install = bot.install();
    assert!(install.run("check").is_err());
    let _daemon = serve(&install);
    eventually(|| install.log().contains("has a webhook").then_some(()));
}

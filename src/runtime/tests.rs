//! Faults that only a courier or an engine of the test's own can cause.

use std::{sync::Mutex, time::Duration};

use futures_util::future::BoxFuture;

use super::*;
use crate::{
    channels::{Arrival, Courier, Failure},
    engine::{self, Input},
    message::{Address, Channel, Content, Incoming, Letter, Reply, UserId},
    settings::load_world,
    store::Store,
    testing::{REGISTRATION, source},
};

#[derive(Default)]
struct Platform {
    down_for: Mutex<Vec<&'static str>>,
    sent: Mutex<Vec<(String, String)>>,
}

impl Courier for Platform {
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, _: &'a str) -> BoxFuture<'a, Result<(), Failure>> {
        let down = self.down_for.lock().unwrap().contains(&to.chat.as_str());
        self.sent.lock().unwrap().extend((!down).then(|| (to.chat.clone(), reply.text.plain())));
        Box::pin(async move { if down { Err(Failure::Transient) } else { Ok(()) } })
    }
}

struct Rig {
    running: Running,
    platform: Arc<Platform>,
    _folder: tempfile::TempDir,
}

impl Rig {
    fn new(step: engine::Step) -> Self {
        let (folder, platform) = (tempfile::tempdir().unwrap(), Arc::new(Platform::default()));
        let admins = [
            ("ADMIN__NOTIFY", "telegram:900,telegram:901"),
            ("ADMIN__USERS", "telegram:901"),
            ("NOW", "2027-03-01T14:00:00Z"),
        ];
        let source = source(&[&admins[..], &[("DATA_DIR", folder.path().to_str().unwrap())]].concat());
        let (settings, couriers) = (source.load().unwrap(), [(Channel::Telegram, platform.clone() as _)].into());
        let parts = Parts::new(
            source,
            &settings,
            load_world(&settings).unwrap(),
            Opened::new(Store::open(folder.path(), &SCHEMA).unwrap(), &settings).unwrap(),
            couriers,
        );
        // Milliseconds stand for the minutes of an outage.
        let patience = delivery::Patience {
            first_pause: Duration::from_millis(1),
            overdue: Duration::from_millis(15),
            ..parts.patience
        };
        Self { running: Running::start(Parts { step, patience, ..parts }).unwrap(), platform, _folder: folder }
    }

    async fn write(&self, user: &str, lines: &[&str]) {
        self.write_in(user, user, lines).await;
    }

    async fn write_in(&self, chat: &str, user: &str, lines: &[&str]) {
        let message = |text: &&str| Incoming {
            user: UserId::new(Channel::Telegram, user),
            chat: Address::new(Channel::Telegram, chat),
            private: chat == user,
            ..crate::channels::terminal::incoming(user, Content::Text((*text).into()))
        };
        let messages = lines.iter().map(|text| (fastrand::u64(..).to_string(), message(text))).collect();
        self.running.handle.intake().store(Arrival { messages, notes: Vec::new() }).await;
    }

    /// All that a chat has got, once one message has this in it.
    async fn until(&self, chat: &str, part: &str) -> Vec<String> {
        for _ in 0..6000 {
            let texts: Vec<String> = self
                .platform
                .sent
                .lock()
                .unwrap()
                .iter()
                .filter(|sent| sent.0 == chat)
                .map(|sent| sent.1.clone())
                .collect();
            if texts.iter().any(|text| text.contains(part)) {
                return texts;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("{chat} never got {part:?}");
    }
}

#[tokio::test]
async fn a_turn_that_panics_gets_an_apology_and_costs_nothing() {
    let rig = Rig::new(|world, office, session, input, help, now| {
        assert!(!matches!(input, Input::Message(Incoming { content: Content::Text(text), .. }) if text == "poison"));
        engine::step(world, office, session, input, help, now)
    });
    rig.write("1", &[&REGISTRATION[..3], &["poison"], &REGISTRATION[3..]].concat()).await;
    let replies = rig.until("1", "R-2027-001").await;
    assert_eq!(replies[3], crate::testing::WORLD.wording.of(Default::default()).plain("turn-failed"));
}

#[tokio::test]
async fn a_long_outage_is_raised_with_the_other_admins_and_loses_nothing() {
    let rig = Rig::new(engine::step);
    *rig.platform.down_for.lock().unwrap() = vec!["1", "900"];
    rig.write("1", &REGISTRATION).await;
    rig.until("901", "telegram:900").await;
    rig.write("901", &["/stats"]).await;
    rig.until("901", "telegram:900 · R-2027-001").await;
    rig.platform.down_for.lock().unwrap().clear();
    assert_eq!(rig.until("900", "Nussallergie").await.len(), 1);
    assert_eq!(rig.until("1", "R-2027-001").await.len(), REGISTRATION.len());
}

#[tokio::test]
async fn a_flood_gets_one_refusal_and_holds_nobody_up() {
    let rig = Rig::new(engine::step);
    rig.write("1", &["hallo"; 500]).await;
    rig.write("2", &REGISTRATION).await;
    rig.until("2", "R-2027-001").await;
    assert_eq!(rig.until("1", "60").await.len(), 61);
}

#[tokio::test]
async fn the_rate_limit_counts_across_chats() {
    let rig = Rig::new(engine::step);
    rig.write_in("-5", "1", &["/start"; 58]).await;
    rig.write_in("-6", "1", &["/start"; 58]).await;
    assert_eq!(rig.until("-6", "60").await.len(), 3);
}

#[tokio::test]
async fn what_is_relayed_is_limited_and_lets_notices_and_answers_pass() {
    let rig = Rig::new(engine::step);
    *rig.platform.down_for.lock().unwrap() = vec!["901"];
    rig.write("1", &[&["/human"][..], &["chatter"; 35]].concat()).await;
    rig.until("1", "bis zu 30").await;
    rig.write("2", &REGISTRATION).await;
    rig.write("901", &["/registrations nobody"]).await;
    rig.write("1", &["/cancel"]).await;
    rig.platform.down_for.lock().unwrap().clear();
    let texts = rig.until("901", "wieder übernommen").await;
    assert!(texts[1].contains("R-2027-001") && !texts[2].contains("chatter"), "{texts:?}");
    assert_eq!(texts.iter().filter(|text| text.contains("chatter")).count(), 30);
}

#[tokio::test]
async fn only_the_erasure_of_a_registration_holds_back_an_export() {
    for before in [&[][..], &REGISTRATION[..]] {
        let rig = Rig::new(engine::step);
        *rig.platform.down_for.lock().unwrap() = vec!["901"];
        rig.write("1", before).await;
        rig.write("901", &["/export"]).await;
        rig.write("1", &["/forget", "ja"]).await;
        rig.write("901", &["/id"]).await;
        rig.platform.down_for.lock().unwrap().clear();
        let texts = rig.until("901", "[admin]").await;
        // A file is a message without text.
        assert_eq!(texts.contains(&String::new()), before.is_empty(), "{texts:?}");
        assert_eq!(texts.iter().any(|text| text.contains("zurückbehalten")), !before.is_empty());
    }
}

#[test]
fn a_message_that_went_out_is_not_sent_again_though_its_row_outlived_the_process() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let mut store = Store::open(folder.path(), &SCHEMA).unwrap();
        (outbox::Outbox::load(&mut store, folder.path()).unwrap(), store)
    };
    let (to, (mut outbox, mut store)) = (Address::new(Channel::Telegram, "1"), open());
    for text in ["one", "two", "three"] {
        outbox.post(&mut store, Some(to.clone()), Letter::personal(Reply::ringing(text.into()), None));
    }
    outbox.sent.settle(&mut store, true).unwrap();
    // Two ends in a row, each before the next batch.
    for number in [1, 2] {
        assert!(outbox.remove_first(&mut store, &Some(to.clone()), number));
        drop((outbox, store));
        (outbox, store) = open();
    }
    let left: Vec<_> = outbox.collect(&mut store, &to).iter().map(|reply| reply.text.plain()).collect();
    assert_eq!(left, ["three"]);
}

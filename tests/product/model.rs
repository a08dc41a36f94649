//! The model's help, against a stand-in.

use serde_json::{Value, json};

use crate::{
    install::{Install, REGISTRATION},
    stand_in::StandIn,
};

pub const PROSE: &str = "well we thought about it for ages and ended up with juno, and brandli like me after it";

pub fn completion(advice: &Value) -> (u16, Value) {
    (200, json!({"choices": [{"finish_reason": "stop", "message": {"content": advice.to_string()}}]}))
}

fn with_model(server: &StandIn) -> Install {
    Install::new().with("LLM__MODEL", "m").with("LLM__BASE_URL", &server.url).with("LLM__API_KEY", "sk-secret")
}

#[test]
fn the_model_sees_the_latest_message_and_not_the_record() {
    let server = StandIn::new(|_| {
        completion(
            &json!({"updates": {"emergencyContact.fullName": "Juno Brandli", "emergencyContact.phone": "079 555 99 99"}}),
        )
    });
    let install = with_model(&server);
    let turn = install.chat().play("a", &[&REGISTRATION[..6], &[PROSE]].concat());
    assert_eq!(
        (&turn["slots"]["emergencyContact.fullName"], &turn["slots"]["emergencyContact.phone"]),
        (&json!("Juno Brandli"), &Value::Null)
    );
    let [asked] = &server.asked("/chat/completions")[..] else { panic!("one call is enough") };
    assert!(
        asked.body.contains(PROSE) && !["Muster", "Walnut", "Dorfstrasse"].iter().any(|word| asked.body.contains(word))
    );
    assert_eq!(asked.headers["authorization"], "Bearer sk-secret");
}

#[test]
fn anthropic_gets_its_own_format_and_helps_a_travel_flow() {
    let advice = json!({"intent": "answer", "updates": {"tasks": [{"description": "fix my specs", "location_hint": "optician", "category": "errand", "priority": "medium", "service_duration_min": 200, "time": null}]}});
    let server = StandIn::new(move |_| {
        (200, json!({"stop_reason": "end_turn", "content": [{"type": "text", "text": advice.to_string()}]}))
    });
    let install = with_model(&server).with("LLM__PROVIDER", "anthropic");
    let turn = install.chat().play("a", &["/day geo:47.14,9.52", "I have to fix my specs"]);
    let tasks = turn["result"]["task_list"]["tasks"].as_array().unwrap();
    assert_eq!(
        (tasks.len(), &tasks[0]["location_hint"], &tasks[0]["service_duration_min"]),
        (1, &json!("optician"), &json!(30))
    );
    assert_eq!(server.asked("/v1/messages")[0].headers["x-api-key"], "sk-secret");
}

#[test]
fn an_outage_opens_the_breaker_and_the_rules_go_on() {
    let server = StandIn::new(|_| (503, Value::Null));
    let install = with_model(&server);
    let turn = install.chat().play("a", &[&REGISTRATION[..1], &[PROSE; 6], &REGISTRATION[1..]].concat());
    assert_eq!((&turn["done"], server.asked("").len()), (&json!(true), 3));
    assert!(!install.log().contains("sk-secret") && !install.log().contains("juno"));
}

#[test]
fn parents_are_told_of_a_provider_and_a_day_has_a_limit() {
    // The opening turn needs no call, so the address is only shown.
    let hosted = Install::new().with("LLM__MODEL", "m").with("LLM__BASE_URL", "https://models.invalid/v1");
    assert!(hosted.chat().reply("a", "/register").contains("models.invalid"));
    let server = StandIn::new(|_| completion(&json!({})));
    with_model(&server).with("LIMITS__MODEL_CALLS_A_DAY", "2").chat().play("a", &["/register", PROSE, PROSE, PROSE]);
    assert_eq!(server.asked("").len(), 2);
}

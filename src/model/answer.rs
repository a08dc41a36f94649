//! Finds the advice in what a model wrote. JSON that is cut off is never repaired.

use serde_json::{Map, Value};

use crate::engine::Advice;

pub(super) fn advice(content: &str) -> Option<Advice> {
    let content = content.rsplit("</think>").next().filter(|rest| !rest.contains("<think>"))?;
    let content = content.split("@@@@@").nth(1).unwrap_or(content);
    let mut objects =
        serde_json::Deserializer::from_str(&content[content.find('{')?..]).into_iter::<Map<String, Value>>();
    let mut object = objects.next()?.ok()?;
    let mut text =
        |key: &str| object.remove(key).and_then(|value| value.as_str().map(str::to_owned)).unwrap_or_default();
    let (intent, reply, quote) = (text("intent").to_lowercase(), text("reply"), text("quote"));
    let mut updates = match object.remove("updates") {
        Some(Value::Object(updates)) => updates,
        _ => Map::new(),
    };
    // A whole task list is an answer too.
    updates.extend(object.remove_entry("tasks"));
    Some(Advice { intent, updates, reply, quote })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_first_whole_object_counts() {
        for wrapped in [
            "<think>a {b}</think>\n```json\n{\"reply\": \"hi\"}\n```",
            "hm {x} </think>{\"reply\": \"hi\"} {}",
            "So {it} is:\n@@@@@\n{\"reply\": \"hi\"}\n@@@@@",
        ] {
            assert_eq!(advice(wrapped).unwrap().reply, "hi");
        }
        for broken in ["{\"updates\": {\"a\": \"b\"}, \"reply\": \"h", "<think>{\"reply\": \"hi\"}", "[\"a\"]", ""] {
            assert_eq!(advice(broken), None);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn advice_comes_only_from_an_object(content in r#"(\{|\}|"|:|,|reply|updates|tasks|</?think>|@@@@@|ä|\[|1| ){0,30}"#) {
            let closed = content.contains('}');
            prop_assert!(advice(&content).is_none() || closed);
        }
    }
}

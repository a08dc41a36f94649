//! How a message was read, in words, for `lotse explain`.

use itertools::Itertools;

use super::{
    Focus, Kind, Message, Value,
    bind::Sheet,
    cut::Cut,
    doubt::{Ground, Judge, Ruling},
    learn::{self, Odds},
    spot::Mention,
};
use crate::travel::naming::Found;

fn likeliest<T: Copy + Into<&'static str>>(odds: &Odds<T>) -> String {
    let shown = odds.0.iter().take(3).filter(|(_, probability)| *probability >= 0.02);
    shown.map(|(label, probability)| format!("{} {:.0}%", (*label).into(), probability * 100.0)).join(", ")
}

fn line(text: &str, mention: &Mention, ruling: &Ruling) -> String {
    let value = match &mention.value {
        Value::Place(Found::Town(town)) => format!("place {}", town.name.en),
        Value::Wish(wish) => format!("wish {}", <&str>::from(wish)),
        other => <&str>::from(other.kind()).replace('_', " "),
    };
    let roles = mention.roles.iter().map(<&str>::from).unique().map(|role| format!(", {role}")).join("");
    let ground = match ruling.ground {
        Ground::Pattern => "a pattern says so".to_owned(),
        Ground::Bare => "the message has no other words".to_owned(),
        Ground::Classifier(belief) => format!("the classifier gives {:.0}% for stated", belief * 100.0),
        Ground::Words(count) => format!("unexplained words beside it: {count}"),
        Ground::Question => "the question asks for nothing to be done".to_owned(),
        Ground::Elsewhere => "the sentence seems to be about something else".to_owned(),
        Ground::Sentence => "it goes with its sentence".to_owned(),
    };
    let stance = ruling.stance.map_or("unclear", <&str>::from);
    format!("  “{text}”: {value}{roles}; {stance}, so {} ({ground})", format!("{:?}", ruling.verdict).to_lowercase())
}

impl Message<'_> {
    /// `before` is the focus under which it was routed, and `after` that of the flow which heard it.
    pub fn explain(&self, before: Option<&Focus>, after: Option<&Focus>, is_request: bool) -> String {
        let u = &self.u;
        let mut lines =
            vec![format!("Language: {}", u.language.code()), format!("Asks for: {}", likeliest(self.intent(before)))];
        let sheet = after.map(|focus| (Sheet::new(self, focus), focus));
        let plain = Cut::new(u, [].iter());
        let cut = sheet.as_ref().map_or(&plain, |(sheet, _)| &sheet.cut);
        if !cut.questions.is_empty() || self.intent(before).likeliest().asks() {
            lines.push(format!("Topic: {}", likeliest(&learn::topic(&self.features(u.all(), before)))));
        }
        lines.push(format!("Clauses: {}", cut.parts.iter().map(|part| u.raw(part.span.clone()).trim()).join(" | ")));
        if let Some((sheet, focus)) = &sheet {
            let rulings = Judge::new(self, sheet, focus, is_request).rulings();
            let shown = sheet
                .mentions
                .iter()
                .zip(&rulings)
                .filter(|(mention, _)| !matches!(mention.kind(), Kind::Typed | Kind::Unknown));
            lines.push("Values:".to_owned());
            lines.extend(shown.map(|(mention, ruling)| line(u.raw(mention.span.clone()), mention, ruling)));
            lines.push(format!(
                "Unexplained: {}",
                u.all().filter(|i| sheet.is_left_over(*i)).map(|i| u.raw(i..i + 1)).join(" ")
            ));
        }
        lines.join("\n")
    }
}

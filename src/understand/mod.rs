//! Reads a message once, into values that say what it means. It knows no flow: each says what it listens for in a `Focus`.
//!
//! | Step | In | Its one job |
//! | --- | --- | --- |
//! | Spot | `spot` | The values, as candidates that one ranking picks from |
//! | Cut | `cut` | Sentences, clauses, parts and questions |
//! | Classify | `route`, `learn` | What the message asks for, with a class for "none of ours" |
//! | Bind | `bind`, `grammar`, `matcher` | Wishes, roles and plain stances, by patterns that are data |
//! | Doubt | `doubt`, `hearing` | Stated and on topic is taken, plausible is offered, the rest is left |
//!
//! Tokens never leave this room. A misread sentence is mended by an example, a pattern or a recogniser.

mod backing;
mod bind;
mod choices;
mod command;
mod cue;
mod cut;
mod detect;
mod doubt;
mod explain;
mod focus;
mod grammar;
mod hearing;
mod learn;
mod lexicon;
mod matcher;
mod news;
mod prose;
mod remarks;
mod route;
mod said;
mod sieve;
mod spot;
#[cfg(test)]
mod tests;
pub mod topics;
mod unread;
mod utterance;
mod value;

pub use backing::Backing;
pub use command::{Command, Verb};
pub use detect::detect;
pub use focus::Focus;
pub use grammar::Grammar;
pub use hearing::{Aside, Heard, Offer, Question};
pub use learn::{Intent, News, Stance};
pub use lexicon::Lexicon;
pub use prose::vetted;
pub use route::{Context, Move};
pub use said::{Fact, Facts, Reply, Said};
pub(crate) use said::{named, stated};
pub use spot::dates::{Day, Written};
pub use value::{Amount, DayPart, Errand, Kind, Length, Month, Need, Party, PlanDay, Role, Time, Value, Wish};

use std::cell::OnceCell;

use chrono::NaiveDate;
use cue::Cue;
use learn::{Odds, features::Text};
use spot::Spotter;
use utterance::Utterance;

use crate::{
    language::{Language, Span, cleaned},
    travel::Atlas,
};

/// What reading needs.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub lexicon: &'a Lexicon,
    pub grammar: &'a Grammar,
    pub atlas: &'a Atlas,
    pub today: NaiveDate,
}

pub struct Message<'a> {
    u: Utterance<'a>,
    grammar: &'a Grammar,
    today: NaiveDate,
    spotter: Spotter<'a>,
    masks: OnceCell<Vec<(Span, &'static str)>>,
    intent: OnceCell<Odds<Intent>>,
}

impl<'a> Reader<'a> {
    /// The text as it is to be read: cleaned, and with dictated numbers and addresses written as usual.
    pub fn prepare(&self, text: &str, language: Language) -> String {
        let text = cleaned(text);
        spot::dictation::written_out(&Utterance::new(&text, language, self.lexicon)).unwrap_or(text)
    }

    pub fn read(&self, text: &'a str, language: Language) -> Message<'a> {
        let u = Utterance::new(text, language, self.lexicon);
        let spotter = Spotter::new(&u, self.atlas, self.today);
        Message {
            u,
            grammar: self.grammar,
            today: self.today,
            spotter,
            masks: OnceCell::new(),
            intent: OnceCell::new(),
        }
    }
}

impl<'a> Message<'a> {
    /// As it was written, to pass on to a person or a model.
    pub fn quote(&self) -> &'a str {
        self.u.text
    }

    /// The text with its dictated numbers and addresses written as usual, if it has any.
    pub fn written_out(&self) -> Option<String> {
        spot::dictation::written_out(&self.u)
    }

    fn text(&self) -> Text<'_> {
        self.u.text()
    }
}

impl Utterance<'_> {
    fn text(&self) -> Text<'_> {
        Text { tokens: &self.tokens, hits: &self.hits, lexicon: self.lexicon }
    }
}

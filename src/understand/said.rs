//! What a flow gets of a message: its values and wishes in order, and none of its words.

use std::ops::{Deref, Range};

use super::{
    Intent,
    value::{Kind, Role, Value, Wish},
};

#[derive(Clone, Debug)]
pub struct Fact {
    pub value: Value,
    /// It is named as something that the writer does not want.
    pub refused: bool,
    /// The best supported first.
    pub roles: Vec<Role>,
    /// Other readings of the same words, or of some of them: the length in "in 3 days".
    pub within: Vec<Value>,
    /// As it was typed, to show to the writer.
    pub quote: String,
    /// The numbers of its sentence, and of its part within the message.
    pub sentence: usize,
    pub part: usize,
    pub(super) span: Range<usize>,
}

impl Fact {
    pub fn is(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// The best supported of these roles.
    pub fn role_among(&self, roles: &[Role]) -> Option<Role> {
        self.roles.iter().copied().find(|role| roles.contains(role))
    }

    pub fn is_wish(&self, wish: Wish) -> bool {
        matches!(self.value, Value::Wish(own) if own == wish)
    }

    pub fn precedes(&self, other: &Self) -> bool {
        self.span.end <= other.span.start
    }

    pub fn distance_to(&self, other: &Self) -> usize {
        self.span.start.abs_diff(other.span.start)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.precedes(other) && !other.precedes(self)
    }
}

/// A message that is nothing but this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Yes,
    No,
    /// "Perfect, thanks"
    Satisfied,
}

#[derive(Clone, Debug, Default)]
pub struct Said {
    pub facts: Vec<Fact>,
    pub reply: Option<Reply>,
    /// The likeliest, of the message as a whole.
    pub intent: Intent,
    /// The message has no word to spare.
    pub is_bare: bool,
}

impl Said {
    pub fn only(reply: Reply) -> Self {
        Self { reply: Some(reply), ..Self::default() }
    }
}

impl Deref for Said {
    type Target = [Fact];

    fn deref(&self) -> &[Fact] {
        &self.facts
    }
}

/// The values of one kind that are wanted, each with its fact: `stated!(facts, Day)`.
macro_rules! stated {
    ($facts:expr, $kind:ident) => {
        $crate::understand::named!($facts, $kind).filter(|(_, fact)| !fact.refused)
    };
}

/// The same, whether wanted or refused.
macro_rules! named {
    ($facts:expr, $kind:ident) => {
        $facts.iter().filter_map(|fact| match &fact.value {
            $crate::understand::Value::$kind(value) => Some((value, fact)),
            _ => None,
        })
    };
}

pub(crate) use named;
pub(crate) use stated;

pub trait Facts {
    fn facts(&self) -> &[Fact];

    fn find(&self, wish: Wish) -> Option<&Fact> {
        self.facts().iter().find(|fact| fact.is_wish(wish) && !fact.refused)
    }

    fn has(&self, wish: Wish) -> bool {
        self.find(wish).is_some()
    }

    fn has_any(&self, wishes: &[Wish]) -> bool {
        wishes.iter().any(|wish| self.has(*wish))
    }

    fn refuses(&self, wish: Wish) -> bool {
        self.facts().iter().any(|fact| fact.is_wish(wish) && fact.refused)
    }

    /// Whether a value of one of these kinds is named, wanted or not.
    fn names(&self, kinds: &[Kind]) -> bool {
        self.facts().iter().any(|fact| kinds.contains(&fact.value.kind()))
    }

    fn parts(&self) -> impl Iterator<Item = &[Fact]> {
        self.facts().chunk_by(|a, b| a.part == b.part)
    }

    /// The parts, with each joined to those before it in its sentence if `belongs` says so of the two.
    fn runs(&self, belongs: impl Fn(&[Fact], &[Fact]) -> bool) -> Vec<&[Fact]> {
        let (facts, mut runs) = (self.facts(), Vec::<Range<usize>>::new());
        for part in self.parts() {
            let start = runs.last().map_or(0, |run| run.end);
            match runs.last_mut() {
                Some(run) if facts[run.start].sentence == part[0].sentence && belongs(&facts[run.clone()], part) => {
                    run.end += part.len();
                }
                _ => runs.push(start..start + part.len()),
            }
        }
        runs.into_iter().map(|run| &facts[run]).collect()
    }
}

impl Facts for [Fact] {
    fn facts(&self) -> &[Fact] {
        self
    }
}

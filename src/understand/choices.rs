//! Which of the choices on offer a message picks.

use itertools::Itertools;

use super::{Cue, Message};
use crate::language::{fold, tokenise};

impl Message<'_> {
    /// By the whole label.
    pub fn names_choice(&self, labels: &[&str]) -> Option<usize> {
        let bare = |text: &str| fold(text).chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let typed = bare(self.u.text);
        labels.iter().position(|label| !typed.is_empty() && !self.u.text.contains('?') && bare(label) == typed)
    }

    /// By its number alone.
    pub fn numbers_choice(&self, labels: &[&str]) -> Option<usize> {
        let number = self.u.digits(0).filter(|_| self.u.word_count() == 1)?;
        (number as usize).checked_sub(1).filter(|index| *index < labels.len())
    }

    /// By a few words that point to just one: "the second one", "April", "from then".
    pub fn hints_at_choice(&self, labels: &[&str]) -> Option<usize> {
        let u = &self.u;
        if u.has(Cue::Negation) || u.text.contains('?') {
            return None;
        }
        if u.has(Cue::FromThen) {
            return labels.iter().positions(|label| label.contains(|c: char| c.is_ascii_digit())).exactly_one().ok();
        }
        let is_telling = |i: &usize| {
            !u.tokens[*i].is_sign() && !u.is_function_word(*i) && !u.within_any(&[Cue::Polite, Cue::One], *i)
        };
        let mut words = u.all().filter(is_telling).collect_vec();
        // "Max first"
        if words.iter().any(|i| !u.within(Cue::First, *i)) {
            words.retain(|i| !u.within(Cue::First, *i));
        }
        if words.is_empty() && u.word_count() == 1 && u.has(Cue::Possessive) {
            words.push(0);
        }
        if words.is_empty() || u.word_count() > 4 || u.has(Cue::Yes) {
            return None;
        }
        let place =
            u.ordinal(words[0]).filter(|_| words.len() == 1).and_then(|(place, _)| (place as usize).checked_sub(1));
        let holds = |label: &&str| words.iter().all(|i| tokenise(label).iter().any(|token| token.folded == u.word(*i)));
        place.filter(|index| *index < labels.len()).or_else(|| labels.iter().positions(holds).exactly_one().ok())
    }

    /// A yes with nothing attached: no "but", no question, no doubt.
    pub fn is_plain_yes(&self) -> bool {
        self.u.is_plain_yes()
    }

    pub fn is_plain_no(&self) -> bool {
        self.u.is_plain_no()
    }
}

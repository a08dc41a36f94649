//! The words that may have asked for something, and that nothing has read. The writer is told, and can put them anew.

use itertools::Itertools;

use super::{
    Cue, Kind, Question, Role, Stance, Value,
    bind::Sheet,
    doubt::{Care, Ruling, Verdict},
};
use crate::language::Span;

/// A message with more is a story, and its first few will do.
const MOST: usize = 5;
const LONGEST: usize = 12;

impl Sheet<'_> {
    /// With `any`, all such words. Else those that plainly ask for something besides: "with breakfast".
    pub(super) fn unread(&self, rulings: &[Ruling], any: bool, question: Option<&Question>) -> Vec<String> {
        let is_answered =
            |part: &Span| question.is_some_and(|asked| asked.spans.iter().any(|span| span.contains(&(part.end - 1))));
        let parts = self.cut.parts.iter().map(|part| &part.span).filter(|part| !is_answered(part));
        let corrections =
            self.cut.sentences.iter().filter(|own| !any && !is_answered(own) && self.corrects_in_vain(own));
        let spans = parts.take(40).flat_map(|part| self.unread_in(part, rulings, any)).chain(corrections.cloned());
        spans
            .take(MOST)
            .map(|span| self.u.raw(span.start..span.end.min(span.start + LONGEST)).to_owned())
            .unique()
            .collect()
    }

    /// "My number ends in 12, not 21" puts digits right, and none of them is a value.
    fn corrects_in_vain(&self, sentence: &Span) -> bool {
        let u = self.u;
        let objects = [Cue::Not, Cue::Wrong, Cue::Meant].into_iter().any(|cue| u.has_in(cue, sentence.clone()));
        let mut numbers = sentence.clone().filter(|i| u.tokens[*i].is_number).peekable();
        objects && numbers.peek().is_some() && numbers.all(|i| self.is_left_over(i))
    }

    fn unread_in(&self, part: &Span, rulings: &[Ruling], any: bool) -> Vec<Span> {
        let u = self.u;
        let own = self
            .mentions
            .iter()
            .zip(rulings)
            .filter(|(mention, _)| part.contains(&(mention.span.end - 1)))
            .collect_vec();
        let extra = own
            .iter()
            .find(|(mention, ruling)| mention.roles.contains(&Role::Extra) && ruling.verdict == Verdict::Taken);
        if extra.is_some() || !any {
            return Vec::from_iter(extra.map(|(mention, _)| mention.span.clone()));
        }
        let is_telling = |i: &usize| {
            use Cue::*;
            self.is_left_over(*i)
                && !u.within_any(&[Chatter, Hedge, Hesitation, Smalltalk, Negation, No, Slip, Closing, Holiday], *i)
        };
        let is_aside =
            own.iter().any(|(_, ruling)| matches!(ruling.stance, Some(Stance::Reported | Stance::Retracted)));
        let telling = part.clone().filter(is_telling).filter(|i| *i < u.signature()).collect_vec();
        if telling.is_empty() || is_aside {
            return Vec::new();
        }
        let has_value = own.iter().any(|(mention, ruling)| {
            let is_telling = match mention.value {
                Value::Wish(wish) => wish.is_complete(),
                _ => Care::of(mention.kind()) != Care::None || mention.kind() == Kind::Lodging,
            };
            is_telling && ruling.verdict != Verdict::Left
        });
        if !has_value {
            let is_content =
                |i: &usize| !u.tokens[*i].is_sign() && !u.within_any(&[Cue::Conjunction, Cue::But, Cue::Filler], *i);
            return Vec::from_iter(
                part.clone().filter(is_content).minmax().into_option().map(|(first, last)| first..last + 1),
            );
        }
        // Beside a value, everyday words only say what it is for. A noun or a rare word says more.
        let stands_out =
            |i: &usize| !u.is_common(*i) || (u.tokens[*i].capitalised && *i > part.start) || u.within(Cue::Amenity, *i);
        let runs = telling.chunk_by(|a, b| a + 1 == *b).filter(|run| run.iter().any(stands_out));
        runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
    }
}

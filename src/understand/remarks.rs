//! What a parent wants the team to know, such as who may fetch the child. It is kept in their words, and the people and
//! days in it answer no question.

use itertools::Itertools;

use super::{
    Cue, Focus, Kind, Stance, Value, Wish,
    bind::Sheet,
    grammar::{Outcome, Rule},
    matcher::Board,
    spot::Mention,
};
use crate::language::Span;

fn remark(text: String, span: Span) -> Mention {
    Mention { stance: Some(Stance::Stated), ..Mention::new(Value::Remark(text), span) }
}

impl Sheet<'_> {
    pub(super) fn set_remarks_apart(&mut self, rules: &[&Rule], focus: &Focus) {
        if focus.asks_for(Kind::Remark) && self.u.word_count() > 0 && !self.u.is_plain_no() {
            self.mentions = vec![remark(self.u.text.to_owned(), self.u.all())];
            return;
        }
        let (u, board) = (self.u, Board::new(self.u, &self.cut, &self.mentions));
        let mut cues = Vec::new();
        for rule in rules {
            let Outcome::Wish(wish @ (Wish::Custody | Wish::ForTheTeam)) = rule.outcome else { continue };
            cues.extend(u.all().filter_map(|i| Some((board.at(rule, i)?.span.start, wish))));
        }
        cues.retain(|(at, _)| self.cut.question_at(*at).is_none());
        cues.sort_by_key(|(at, wish)| (self.cut.part_at(*at).sentence, *wish != Wish::Custody, *at));
        cues.dedup_by_key(|(at, _)| self.cut.part_at(*at).sentence);
        for (at, wish) in cues.into_iter().take(8) {
            let sentence = self.cut.sentences[self.cut.part_at(at).sentence].clone();
            let span = self.remark_at(at, &sentence);
            let inside = self.mentions.iter().filter(|mention| span.contains(&mention.span.start)).collect_vec();
            let gives_answer = inside.iter().any(|own| matches!(own.kind(), Kind::Need | Kind::Weekday | Kind::Group));
            if wish == Wish::ForTheTeam && gives_answer {
                continue;
            }
            // "Rosa Keller, 044 …, she may fetch her too" needs its beginning, to tell who.
            let first = u.skip(Cue::Conjunction, span.start);
            let leans_back = u.within_any(&[Cue::Pronoun, Cue::TheChild], first);
            let quoted = if leans_back { sentence.start..span.end } else { span.clone() };
            let text = u.raw(quoted).trim().trim_end_matches([',', ';']).to_owned();
            let gives_contact = inside.iter().any(|own| matches!(own.kind(), Kind::Phone | Kind::Street));
            let is_health = |own: &Mention| own.kind() == Kind::Need && u.has_in(Cue::Health, own.span.clone());
            let is_within = |own: &Mention| span.start <= own.span.start && own.span.end <= span.end;
            self.mentions
                .retain(|own| own.kind() != Kind::Typed && (gives_contact || is_health(own) || !is_within(own)));
            // "None. Only I may fetch her" leaves a no.
            for own in self.mentions.iter_mut().filter(|own| own.kind() == Kind::Need && own.span.end == span.end) {
                let before = own.span.start..span.start;
                if !before.is_empty()
                    && before
                        .clone()
                        .all(|i| u.tokens[i].is_sign() || u.within_any(&[Cue::No, Cue::NoNeeds, Cue::Negation], i))
                    && !u.has_in(Cue::Health, span.clone())
                {
                    (own.value, own.span, own.stance) = (Value::Need(super::Need::None), before, Some(Stance::Stated));
                }
            }
            // Beside a contact it covers only its cue, so that the name and the number are still read.
            let span = if gives_contact { at..at + 1 } else { span };
            self.mentions.push(remark(text, span));
        }
    }

    /// The clause with the cue, and those around it that give no other answer.
    fn remark_at(&self, at: usize, sentence: &Span) -> Span {
        let answers = |clause: &Span| {
            let mut inside = self.mentions.iter().filter(|mention| clause.contains(&mention.span.start));
            let is_form = |kind| {
                use Kind::*;
                matches!(kind, Phone | Email | Street | PostalCode | Town | Birthday | Group | Need)
            };
            inside.any(|own| is_form(own.kind()) || (own.kind() == Kind::Name && own.span.len() + 1 >= clause.len()))
                || self.u.has_in(Cue::Register, clause.clone())
        };
        let clauses = self.cut.clauses_in(sentence.clone()).collect_vec();
        let own = clauses.partition_point(|clause| clause.end <= at);
        let first = clauses[..own].iter().rev().take_while(|clause| !answers(clause)).last().unwrap_or(&clauses[own]);
        let last = clauses[own + 1..].iter().take_while(|clause| !answers(clause)).last().unwrap_or(&clauses[own]);
        first.start..last.end
    }
}

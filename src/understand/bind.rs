//! Applies the patterns to a message: its wishes, the role of each value, the stances that are plain, and what is left.

use itertools::Itertools;

use super::{
    Cue, Day, Focus, Kind, Message, Stance, Value, Wish,
    cut::Cut,
    doubt::Care,
    grammar::{Outcome, Rule},
    matcher::{Board, Match, are_rivals},
    spot::{Mention, overlays},
    utterance::{Cover, Utterance},
};

/// More words than this are a remark, not the name of something.
const LONGEST_UNKNOWN: usize = 6;

/// A message as one flow hears it.
pub(super) struct Sheet<'a> {
    pub u: &'a Utterance<'a>,
    pub cut: Cut,
    /// By their end, and of those the longest last.
    pub mentions: Vec<Mention>,
    /// The tokens that a value or a pattern needs.
    pub bound: Cover,
    /// Those, and the tokens that merely go with the subject.
    explained: Cover,
}

impl<'a> Sheet<'a> {
    pub fn new(message: &'a Message<'a>, focus: &Focus) -> Self {
        let (u, rules) = (&message.u, message.grammar.rules(message.u.language).collect_vec());
        let (mentions, cut) = message.spotter.choose(u, focus);
        let mut sheet = Self { u, cut, mentions, bound: Cover::of(u, []), explained: Cover::of(u, []) };
        if focus.wants(Kind::Remark) {
            sheet.set_remarks_apart(&rules, focus);
        }
        sheet.add_wishes(&rules, focus);
        sheet.mentions.sort_by_key(|mention| (mention.span.end, mention.span.len()));
        sheet.apply(&rules, |_| true);
        sheet.amend_dates();
        sheet.share_refusals();
        let counts = |mention: &Mention| !mention.roles.is_empty() || mention.stance == Some(Stance::Retracted);
        sheet.mentions.retain(|mention| !mention.latent || focus.expects(mention.kind()) || counts(mention));
        for mention in sheet.mentions.iter().filter(|mention| !matches!(mention.kind(), Kind::Wish | Kind::Typed)) {
            sheet.explained.add(mention.span.clone());
            if Care::of(mention.kind()) != Care::None {
                sheet.bound.add(mention.span.clone());
            }
        }
        sheet.add_unknown();
        sheet.apply(&rules, |mention| mention.kind() == Kind::Unknown);
        sheet.mentions.sort_by_key(|mention| (mention.span.end, mention.span.len()));
        sheet
    }

    /// A word that could carry meaning, and that nothing explains.
    pub fn is_left_over(&self, i: usize) -> bool {
        !self.u.tokens[i].is_sign() && !self.explained.has(i) && !self.u.is_function_word(i)
    }

    fn explain(&mut self, found: &Match, is_needed: bool) {
        for &i in &found.named {
            self.explained.add(i..i + 1);
            if is_needed {
                self.bound.add(i..i + 1);
            }
        }
    }

    fn add_wishes(&mut self, rules: &[&Rule], focus: &Focus) {
        // The words of an address or a name say nothing, while "return flight" is a wish as well.
        let is_opaque = |mention: &&Mention| {
            use Kind::*;
            !overlays(mention.kind())
                && !matches!(
                    mention.kind(),
                    Capability | Errand | Length | Need | Group | Party | Interest | Number | Nth | Season
                )
        };
        let opaque = Cover::of(self.u, self.mentions.iter().filter(is_opaque).map(|mention| mention.span.clone()));
        let (board, mut found) = (Board::new(self.u, &self.cut, &self.mentions), Vec::new());
        for rule in rules {
            let Outcome::Wish(wish) = rule.outcome else { continue };
            if focus.wishes.contains(&wish) || matches!(wish, Wish::Courtesy | Wish::Corrects) {
                let matches = self.u.all().filter_map(|i| board.at(rule, i));
                found.extend(
                    matches.filter(|found| !found.span.clone().all(|i| opaque.has(i))).map(|found| (wish, found)),
                );
            }
        }
        found.sort_by_key(|(wish, found)| (*wish as usize, found.span.start, std::cmp::Reverse(found.span.end)));
        found.dedup_by(|(wish, inner), (own, outer)| wish == own && inner.span.end <= outer.span.end);
        for (wish, found) in found {
            self.explain(&found, !wish.is_idle() || wish == Wish::Courtesy);
            self.mentions.extend((!wish.is_idle()).then(|| Mention::new(Value::Wish(wish), found.span)));
        }
    }

    fn apply(&mut self, rules: &[&Rule], is_due: impl Fn(&Mention) -> bool) {
        let (board, mut found) = (Board::new(self.u, &self.cut, &self.mentions), Vec::new());
        for (number, mention) in self.mentions.iter().enumerate().filter(|(_, mention)| is_due(mention)) {
            let matches = rules.iter().filter_map(|rule| Some((number, rule.outcome, board.around(rule, mention)?)));
            // "No museums or churches" is no choice between the two.
            let rank = |outcome: Outcome, found: &Match| (outcome == Outcome::Stance(Stance::Either), -found.merit());
            found.extend(matches.sorted_by_key(|(_, outcome, found)| rank(*outcome, found)));
        }
        for (number, outcome, found) in found {
            let mention = &mut self.mentions[number];
            match outcome {
                Outcome::Role(role) => mention.roles.push(role),
                Outcome::Stance(stance) if mention.stance.is_none() => mention.stance = Some(stance),
                _ => continue,
            }
            if mention.kind() != Kind::Unknown && (!mention.latent || matches!(outcome, Outcome::Role(_))) {
                self.explain(&found, true);
            }
        }
    }

    /// The numbers of each two values that follow one another.
    fn neighbours(&self) -> Vec<(usize, usize)> {
        (0..self.mentions.len()).filter(|number| !overlays(self.mentions[*number].kind())).tuple_windows().collect()
    }

    /// "21.11.2022, no 2023"
    fn amend_dates(&mut self) {
        for (old, new) in self.neighbours() {
            let (old, part) = (&self.mentions[old], &self.mentions[new].value);
            let amended = match old.value {
                _ if old.stance != Some(Stance::Retracted) => None,
                Value::Day(Day::Calendar(day)) => day.amended(part).map(|day| Value::Day(Day::Calendar(day))),
                Value::Birthday(Day::Calendar(day)) => day.amended(part).map(|day| Value::Birthday(Day::Calendar(day))),
                _ => None,
            };
            if let Some(value) = amended {
                self.mentions[new] =
                    Mention { value, latent: false, roles: old.roles.clone(), ..self.mentions[new].clone() };
            }
        }
    }

    /// "Not Monday and Wednesday", "Montag und Mittwoch geht nicht"
    fn share_refusals(&mut self) {
        let is_listed = |(first, second): &(usize, usize)| {
            let (first, second) = (&self.mentions[*first], &self.mentions[*second]);
            let joints = [Cue::Conjunction, Cue::Or, Cue::Nor];
            let between = first.span.end..second.span.start;
            are_rivals(first.kind(), second.kind())
                && self.u.within_any(&joints, between.start)
                && between.skip(1).all(|i| self.u.within(Cue::Glue, i))
        };
        let pairs = self.neighbours().into_iter().filter(is_listed).collect_vec();
        let backwards = pairs.iter().rev().map(|(first, second)| (*second, *first));
        for (from, to) in pairs.iter().copied().chain(backwards) {
            let is_open = matches!(self.mentions[to].stance, None | Some(Stance::Either));
            if self.mentions[from].stance == Some(Stance::Refused) && is_open {
                self.mentions[to].stance = Some(Stance::Refused);
            }
        }
    }

    fn add_unknown(&mut self) {
        let u = self.u;
        let unknown = self.cut.parts.iter().filter_map(|part| {
            let (first, last) =
                part.span.clone().filter(|i| u.tokens[*i].is_word && self.is_left_over(*i)).minmax().into_option()?;
            (last - first < LONGEST_UNKNOWN)
                .then(|| Mention::new(Value::Unknown(u.raw(first..last + 1).to_owned()), first..last + 1))
        });
        let unknown = unknown.collect_vec();
        self.mentions.extend(unknown);
    }
}

//! Matches a pattern outwards from the value that it is about, so that the work does not grow with the message.

use std::cell::RefCell;

use smallvec::{SmallVec, smallvec};

use super::{
    Cue, Kind,
    cut::Cut,
    doubt::Care,
    grammar::{Kinds, Listed, Node, Rule, Sequence, Slot},
    spot::Mention,
    utterance::Utterance,
};
use crate::language::Span;

const LONGEST_GAP: usize = 10;

pub(super) struct Board<'a> {
    u: &'a Utterance<'a>,
    cut: &'a Cut,
    mentions: &'a [Mention],
    /// For each token, the mentions that begin with it, and those that end with it.
    edges: [Vec<SmallVec<[usize; 2]>>; 2],
    /// The spans that the steps of the present match have named, each with the place of the one before it.
    trail: RefCell<Vec<(Span, Option<usize>)>>,
}

pub(super) struct Match {
    pub span: Span,
    /// The tokens that the pattern names, as against those that it skips.
    pub named: Vec<usize>,
}

impl Match {
    /// Of two matches, the one that names more and skips less is the better.
    pub fn merit(&self) -> isize {
        3 * self.named.len().cast_signed() - self.span.len().cast_signed()
    }
}

/// A place between two tokens, on the way through a pattern.
#[derive(Clone, Copy)]
struct Step {
    at: usize,
    /// How many tokens it has named.
    named: usize,
    /// Where in the trail the last of them are.
    last: Option<usize>,
}

type Steps = SmallVec<[Step; 4]>;

fn from(at: usize) -> Steps {
    smallvec![Step { at, named: 0, last: None }]
}

#[derive(Clone, Copy)]
struct Way<'a> {
    is_forward: bool,
    target: Option<&'a Mention>,
}

impl Way<'_> {
    /// The token that comes next.
    fn token(self, at: usize) -> usize {
        if self.is_forward { at } else { at.wrapping_sub(1) }
    }
}

impl<'a> Board<'a> {
    pub fn new(u: &'a Utterance<'a>, cut: &'a Cut, mentions: &'a [Mention]) -> Self {
        let mut edges = [vec![SmallVec::new(); u.len()], vec![SmallVec::new(); u.len()]];
        for (number, mention) in mentions.iter().enumerate() {
            edges[0][mention.span.start].push(number);
            edges[1][mention.span.end - 1].push(number);
        }
        Self { u, cut, mentions, edges, trail: RefCell::default() }
    }

    /// The best match of a rule about this value.
    pub fn around(&self, rule: &Rule, target: &Mention) -> Option<Match> {
        let slot = rule.target.as_ref()?;
        let may_adjoin = self.may_open(&rule.after, target.span.end, true)
            && self.may_open(&rule.before, target.span.start.wrapping_sub(1), false);
        if !may_adjoin || !self.fits(slot, target, None) {
            return None;
        }
        self.trail.borrow_mut().clear();
        let side = |sequence: &Sequence, is_forward: bool, at: usize| {
            let steps = self.walk(&sequence.nodes, from(at), Way { is_forward, target: Some(target) });
            steps.into_iter().max_by_key(|step| 3 * step.named.cast_signed() - step.at.abs_diff(at).cast_signed())
        };
        let (before, after) =
            (side(&rule.before, false, target.span.start)?, side(&rule.after, true, target.span.end)?);
        Some(Match { span: before.at..after.at, named: self.named(&[before, after]) })
    }

    /// The longest match of a rule that is about no value, beginning at token `i`.
    #[inline]
    pub fn at(&self, rule: &Rule, i: usize) -> Option<Match> {
        if self.may_open(&rule.before, i, true) { self.longest(&rule.before, i) } else { None }
    }

    fn longest(&self, sequence: &Sequence, i: usize) -> Option<Match> {
        self.trail.borrow_mut().clear();
        let steps = self.walk(&sequence.nodes, from(i), Way { is_forward: true, target: None });
        let step = steps.into_iter().max_by_key(|step| step.at).filter(|step| step.at > i)?;
        Some(Match { span: i..step.at, named: self.named(&[step]) })
    }

    fn may_open(&self, sequence: &Sequence, i: usize, is_forward: bool) -> bool {
        sequence.edge(is_forward).meets(self.u.sieve(i))
    }

    /// The step past a span that the pattern names.
    fn over(&self, step: Step, span: Span, way: Way<'_>) -> Step {
        let (at, named) = (if way.is_forward { span.end } else { span.start }, step.named + span.len());
        let mut trail = self.trail.borrow_mut();
        trail.push((span, step.last));
        Step { at, named, last: Some(trail.len() - 1) }
    }

    fn named(&self, steps: &[Step]) -> Vec<usize> {
        let trail = self.trail.borrow();
        let places = steps.iter().flat_map(|step| std::iter::successors(step.last, |place| trail[*place].1));
        places.flat_map(|place| trail[place].0.clone()).collect()
    }

    fn fits(&self, slot: &Slot, mention: &Mention, target: Option<&Mention>) -> bool {
        let kind = mention.kind();
        let is_kind = match &slot.kinds {
            Kinds::Any => Care::of(kind) != Care::None,
            Kinds::Personal => Care::of(kind) == Care::Personal,
            Kinds::Same => target.is_some_and(|target| are_rivals(target.kind(), kind)),
            Kinds::Named(kinds) => kinds.contains(&kind),
        };
        is_kind
            && slot.within.as_ref().is_none_or(|listed| self.matches_of(listed, mention.span.start).next().is_some())
    }

    fn matches_of(&self, listed: &Listed, token: usize) -> impl Iterator<Item = Span> {
        let has_value = |value: &str| listed.values.is_empty() || listed.values.iter().any(|own| own == value);
        self.u.around(listed.list, token).filter(move |hit| has_value(hit.value)).map(|hit| hit.span.clone())
    }

    fn mentions_from(&self, token: usize, way: Way<'_>) -> impl Iterator<Item = &Mention> {
        self.edges[usize::from(!way.is_forward)].get(token).into_iter().flatten().map(|number| &self.mentions[*number])
    }

    fn walk(&self, nodes: &[Node], mut steps: Steps, way: Way<'_>) -> Steps {
        for number in 0..nodes.len() {
            let (node, mut next) =
                (&nodes[if way.is_forward { number } else { nodes.len() - 1 - number }], Steps::new());
            for step in &steps {
                self.advance(node, *step, way, &mut next);
            }
            // Of the ways to one place, only the one that names most matters.
            if next.len() > 1 {
                next.sort_by_key(|step| (step.at, std::cmp::Reverse(step.named)));
                next.dedup_by_key(|step| step.at);
            }
            steps = next;
            if steps.is_empty() {
                break;
            }
        }
        steps
    }

    fn advance(&self, node: &Node, step: Step, way: Way<'_>, next: &mut Steps) {
        let (u, token) = (self.u, way.token(step.at));
        let looks = |node: &Node, is_forward: bool| {
            !self.walk(std::slice::from_ref(node), smallvec![step], Way { is_forward, ..way }).is_empty()
        };
        let stays = match node {
            Node::Word(word) => {
                return next.extend(
                    u.is(token, |own| word.matches(&own.folded)).then(|| self.over(step, token..token + 1, way)),
                );
            }
            Node::Listed(listed) => {
                let adjoins = |span: &Span| step.at == if way.is_forward { span.start } else { span.end };
                return next
                    .extend(self.matches_of(listed, token).filter(adjoins).map(|span| self.over(step, span, way)));
            }
            Node::Other(slot) => {
                let others = self.mentions_from(token, way).filter(|other| self.fits(slot, other, way.target));
                return next.extend(others.map(|other| self.over(step, other.span.clone(), way)));
            }
            Node::OneOf(ways) => {
                let possible = ways.iter().filter(|own| self.may_open(own, token, way.is_forward));
                return next.extend(possible.flat_map(|own| self.walk(&own.nodes, smallvec![step], way)));
            }
            Node::Optional(node, most) => {
                let mut steps = smallvec![step];
                for _ in 0..*most {
                    next.extend(steps.iter().copied());
                    steps = self.walk(std::slice::from_ref(node), steps, way);
                }
                return next.append(&mut steps);
            }
            Node::AnyWord => {
                let at = if way.is_forward { step.at + 1 } else { token };
                return next.extend(u.is(token, |own| own.is_word).then_some(Step { at, ..step }));
            }
            Node::Gap { is_wide } => return self.skip(*is_wide, step, way, next),
            Node::LineBreak => {
                return next.extend((u.word(token) == "\n").then(|| self.over(step, token..token + 1, way)));
            }
            Node::Hyphen if u.word(token) == "-" => return next.push(self.over(step, token..token + 1, way)),
            Node::Hyphen => u.is(step.at, |own| own.hyphenated),
            Node::Start { of_message } => {
                let start = if *of_message || step.at >= u.len() { 0 } else { self.cut.part_at(step.at).span.start };
                let opens = [Cue::Filler, Cue::Greeting, Cue::Polite, Cue::Conjunction, Cue::But, Cue::Because];
                step.at - start <= LONGEST_GAP
                    && (start..step.at).all(|i| u.tokens[i].is_sign() || u.within_any(&opens, i))
            }
            Node::End { of_message } => {
                let end = if *of_message || step.at == 0 { u.len() } else { self.cut.part_at(step.at - 1).span.end };
                end - step.at <= LONGEST_GAP
                    && (step.at..end).all(|i| u.tokens[i].is_sign() || u.within(Cue::Polite, i))
            }
            Node::NotAhead(node) => !looks(node, true),
            Node::NotBehind(node) => !looks(node, false),
        };
        next.extend(stays.then_some(step));
    }

    fn skip(&self, is_wide: bool, step: Step, way: Way<'_>, next: &mut Steps) {
        let is_boundary = |at: usize| at == 0 || at >= self.u.len() || self.cut.part_of[at - 1] != self.cut.part_of[at];
        let is_rival = |other: &Mention| way.target.is_some_and(|target| are_rivals(target.kind(), other.kind()));
        // Beside the target it stays in the target's part; after a named sign it may begin the next.
        let mut at = step.at;
        if step.named == 0 && way.target.is_some() && is_boundary(at) {
            return;
        }
        for _ in 0..=LONGEST_GAP {
            next.push(Step { at, ..step });
            let token = way.token(at);
            at = if way.is_forward { at + 1 } else { token };
            if token >= self.u.len() || is_boundary(at) || (!is_wide && self.mentions_from(token, way).any(is_rival)) {
                break;
            }
        }
    }
}

/// One of them could stand in the other's place.
pub(super) fn are_rivals(a: Kind, b: Kind) -> bool {
    let family = |kind: Kind| match kind {
        Kind::Birthday | Kind::Weekday | Kind::Month | Kind::Season => Kind::Day,
        Kind::Sight | Kind::Named | Kind::OwnStop | Kind::Interest => Kind::Errand,
        Kind::Known => Kind::Name,
        other => other,
    };
    family(a) == family(b)
}

//! Matches a pattern outwards from the value that it is about, so that the work does not grow with the message.

use super::{
    Cue, Kind,
    cut::Cut,
    doubt::Care,
    grammar::{Kinds, Listed, Node, Rule, Slot},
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
    edges: [Vec<Vec<usize>>; 2],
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
#[derive(Clone, PartialEq)]
struct Step {
    at: usize,
    named: Vec<usize>,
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

    fn over(self, step: &Step, span: Span) -> Step {
        Step {
            at: if self.is_forward { span.end } else { span.start },
            named: step.named.iter().copied().chain(span).collect(),
        }
    }
}

impl<'a> Board<'a> {
    pub fn new(u: &'a Utterance<'a>, cut: &'a Cut, mentions: &'a [Mention]) -> Self {
        let mut edges = [vec![Vec::new(); u.len()], vec![Vec::new(); u.len()]];
        for (number, mention) in mentions.iter().enumerate() {
            edges[0][mention.span.start].push(number);
            edges[1][mention.span.end - 1].push(number);
        }
        Self { u, cut, mentions, edges }
    }

    /// The best match of a rule about this value.
    pub fn around(&self, rule: &Rule, target: &Mention) -> Option<Match> {
        let may_adjoin = || {
            self.may_open(&rule.after, target.span.end, true)
                && self.may_open(&rule.before, target.span.start.wrapping_sub(1), false)
        };
        if !self.fits(rule.target.as_ref()?, target, None) || !may_adjoin() {
            return None;
        }
        let side = |nodes: &[Node], is_forward: bool, at: usize| {
            let steps =
                self.walk(nodes, vec![Step { at, named: Vec::new() }], Way { is_forward, target: Some(target) });
            steps.into_iter().max_by_key(|step| 3 * step.named.len().cast_signed() - step.at.abs_diff(at).cast_signed())
        };
        let (before, after) =
            (side(&rule.before, false, target.span.start)?, side(&rule.after, true, target.span.end)?);
        Some(Match { span: before.at..after.at, named: [before.named, after.named].concat() })
    }

    /// The longest match of a rule that is about no value, beginning at token `i`.
    pub fn at(&self, rule: &Rule, i: usize) -> Option<Match> {
        if !self.may_open(&rule.before, i, true) {
            return None;
        }
        let steps =
            self.walk(&rule.before, vec![Step { at: i, named: Vec::new() }], Way { is_forward: true, target: None });
        let step = steps.into_iter().max_by_key(|step| step.at).filter(|step| step.at > i)?;
        Some(Match { span: i..step.at, named: step.named })
    }

    /// A quick look, which spares most tokens the walk.
    fn may_open(&self, nodes: &[Node], i: usize, is_forward: bool) -> bool {
        match if is_forward { nodes.first() } else { nodes.last() } {
            Some(Node::Word(word)) => word.matches(self.u.word(i)),
            Some(Node::Listed(listed)) => self.u.within(listed.list, i),
            Some(Node::OneOf(ways)) => ways.iter().any(|way| self.may_open(way, i, is_forward)),
            _ => true,
        }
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

    fn walk(&self, nodes: &[Node], mut steps: Vec<Step>, way: Way<'_>) -> Vec<Step> {
        for number in 0..nodes.len() {
            let (node, mut next) = (&nodes[if way.is_forward { number } else { nodes.len() - 1 - number }], Vec::new());
            for step in &steps {
                self.advance(node, step, way, &mut next);
            }
            // Of the ways to one place, only the one that names most matters.
            next.sort_by_key(|step| (step.at, std::cmp::Reverse(step.named.len())));
            next.dedup_by_key(|step| step.at);
            steps = next;
            if steps.is_empty() {
                break;
            }
        }
        steps
    }

    fn advance(&self, node: &Node, step: &Step, way: Way<'_>, next: &mut Vec<Step>) {
        let (u, token) = (self.u, way.token(step.at));
        let looks = |node: &Node, is_forward: bool| {
            !self.walk(std::slice::from_ref(node), vec![step.clone()], Way { is_forward, ..way }).is_empty()
        };
        let stays = match node {
            Node::Word(word) => {
                return next
                    .extend(u.is(token, |own| word.matches(&own.folded)).then(|| way.over(step, token..token + 1)));
            }
            Node::Listed(listed) => {
                let adjoins = |span: &Span| step.at == if way.is_forward { span.start } else { span.end };
                return next.extend(self.matches_of(listed, token).filter(adjoins).map(|span| way.over(step, span)));
            }
            Node::Other(slot) => {
                let others = self.mentions_from(token, way).filter(|other| self.fits(slot, other, way.target));
                return next.extend(others.map(|other| way.over(step, other.span.clone())));
            }
            Node::OneOf(ways) => {
                let possible = ways.iter().filter(|nodes| self.may_open(nodes, token, way.is_forward));
                return next.extend(possible.flat_map(|nodes| self.walk(nodes, vec![step.clone()], way)));
            }
            Node::Optional(node, most) => {
                let mut steps = vec![step.clone()];
                for _ in 0..*most {
                    next.extend(steps.iter().cloned());
                    steps = self.walk(std::slice::from_ref(node), steps, way);
                }
                return next.append(&mut steps);
            }
            Node::AnyWord => {
                let at = if way.is_forward { step.at + 1 } else { token };
                return next.extend(u.is(token, |own| own.is_word).then(|| Step { at, named: step.named.clone() }));
            }
            Node::Gap { is_wide } => return self.skip(*is_wide, step, way, next),
            Node::LineBreak => return next.extend((u.word(token) == "\n").then(|| way.over(step, token..token + 1))),
            Node::Hyphen if u.word(token) == "-" => return next.push(way.over(step, token..token + 1)),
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
        next.extend(stays.then(|| step.clone()));
    }

    fn skip(&self, is_wide: bool, step: &Step, way: Way<'_>, next: &mut Vec<Step>) {
        let is_boundary = |at: usize| at == 0 || at >= self.u.len() || self.cut.part_of[at - 1] != self.cut.part_of[at];
        let is_rival = |other: &Mention| way.target.is_some_and(|target| are_rivals(target.kind(), other.kind()));
        // Beside the target it stays in the target's part; after a named sign it may begin the next.
        let mut at = step.at;
        if step.named.is_empty() && way.target.is_some() && is_boundary(at) {
            return;
        }
        for _ in 0..=LONGEST_GAP {
            next.push(Step { at, named: step.named.clone() });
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

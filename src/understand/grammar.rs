//! The patterns of `locales/*/*.patterns`. `docs/understanding.md` gives their notation.

use std::{collections::HashMap, iter::Peekable, str::FromStr, sync::LazyLock};

use regex::Regex;

use super::{
    Intent, Kind, Lexicon, Role, Stance, Wish,
    lexicon::{List, Word},
    sieve::Sieve,
};
use crate::language::Language;

const DEEPEST: usize = 8;
const LONGEST: usize = 20_000;

#[derive(Default)]
pub struct Grammar {
    rules: Vec<Rule>,
    /// What each `@name` stands for. Unlike a word list, it is nothing that the classifiers see.
    phrases: HashMap<(Option<Language>, String), String>,
}

pub(super) struct Rule {
    pub outcome: Outcome,
    /// None if it holds for all.
    language: Option<Language>,
    /// Those before the target; all, if there is none.
    pub before: Sequence,
    pub target: Option<Slot>,
    pub after: Sequence,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Role(Role),
    Stance(Stance),
    Wish(Wish),
    Intent(Intent),
    /// A return to what this intent began.
    Resume(Intent),
}

#[derive(Debug)]
pub(super) enum Node {
    Word(Word),
    Listed(Listed),
    /// Another value than the target.
    Other(Box<Slot>),
    OneOf(Box<[Sequence]>),
    /// Up to this many times.
    Optional(Box<Node>, usize),
    AnyWord,
    /// Some words of one part. Only a wide one passes another value of the target's kind.
    Gap {
        is_wide: bool,
    },
    Hyphen,
    LineBreak,
    /// Of the part, or of the whole message.
    Start {
        of_message: bool,
    },
    End {
        of_message: bool,
    },
    NotAhead(Box<Node>),
    NotBehind(Box<Node>),
}

#[derive(Debug)]
pub(super) struct Sequence {
    pub nodes: Box<[Node]>,
    /// What its last token may be, and its first.
    edges: [Sieve; 2],
}

impl Sequence {
    fn new(nodes: Vec<Node>) -> Self {
        Self { edges: [edge(nodes.iter().rev(), false), edge(nodes.iter(), true)], nodes: nodes.into() }
    }

    /// What the token may be that a walk in this direction meets first.
    pub fn edge(&self, is_forward: bool) -> &Sieve {
        &self.edges[usize::from(is_forward)]
    }
}

fn edge<'n>(nodes: impl Iterator<Item = &'n Node>, is_forward: bool) -> Sieve {
    let mut sieve = Sieve::default();
    for node in nodes {
        match node {
            Node::Start { .. } | Node::End { .. } | Node::NotAhead(_) | Node::NotBehind(_) => {}
            Node::Optional(node, _) => sieve = sieve | edge(std::iter::once(&**node), is_forward),
            Node::Word(word) => return sieve | Sieve::of_word(word),
            Node::Listed(listed) => return sieve | Sieve::of_list(listed.list),
            Node::OneOf(ways) => return ways.iter().fold(sieve, |sieve, way| sieve | *way.edge(is_forward)),
            Node::Other(_) | Node::AnyWord | Node::Gap { .. } | Node::Hyphen | Node::LineBreak => break,
        }
    }
    Sieve::ANYTHING
}

/// A match of a word list, with one of these values if any are given.
#[derive(Debug)]
pub(super) struct Listed {
    pub list: List,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Slot {
    pub kinds: Kinds,
    /// Its first word is part of such a match.
    pub within: Option<Listed>,
}

#[derive(Debug)]
pub(super) enum Kinds {
    /// Any that has a stance of its own.
    Any,
    /// Names, addresses and the like.
    Personal,
    /// The target's.
    Same,
    Named(Vec<Kind>),
}

fn named<T: FromStr>(name: &str, what: &str) -> Result<T, String> {
    name.parse().map_err(|_| format!("there is no {what} called `{name}`"))
}

impl Grammar {
    /// The error names the line.
    pub fn add(&mut self, language: Option<Language>, source: &str, lexicon: &Lexicon) -> Result<(), String> {
        let mut section = String::new();
        for (number, line) in (1..).zip(source.lines().map(str::trim)) {
            let read = match line.split_once('=') {
                _ if line.is_empty() || line.starts_with('#') => Ok(()),
                Some((name, pattern)) => {
                    self.add_line(language, &section, name.trim().to_lowercase(), pattern, lexicon)
                }
                None if line.starts_with('[') && line.ends_with(']') => {
                    section = line.trim_matches(['[', ']', ' ']).to_lowercase();
                    Ok(())
                }
                None => Err("write a section in [ ], or `name = pattern`".to_owned()),
            };
            read.map_err(|mistake| format!("line {number}: {mistake}"))?;
        }
        Ok(())
    }

    fn add_line(
        &mut self,
        language: Option<Language>,
        section: &str,
        name: String,
        pattern: &str,
        lexicon: &Lexicon,
    ) -> Result<(), String> {
        let mut parts = pattern.split('@');
        let mut whole = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (used, rest) =
                part.split_at(part.find(|c: char| !c.is_ascii_lowercase() && c != '_').unwrap_or(part.len()));
            match self.phrases.get(&(language, used.to_owned())) {
                Some(phrase) => whole.push_str(&format!("({phrase}){rest}")),
                None if used.is_empty() => whole.push_str(&format!("@{rest}")),
                None => return Err(format!("there is no phrase called `{used}` above this line")),
            }
            if whole.len() > LONGEST {
                return Err(format!("with its phrases, a pattern may have {LONGEST} characters"));
            }
        }
        if section == "phrase" {
            self.phrases.insert((language, name), whole);
        } else {
            self.rules.push(Rule { language, ..rule(section, &name, &whole, lexicon)? });
        }
        Ok(())
    }

    pub(super) fn rules(&self, language: Language) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.language.is_none_or(|own| own == language))
    }
}

fn rule(section: &str, name: &str, pattern: &str, lexicon: &Lexicon) -> Result<Rule, String> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{[^}]*\}|<[^>]*>|\]\+|[()\[\]|]|[!-]\(|[^\s()\[\]|{<]+|\S").expect("a valid pattern")
    });
    let outcome = match section {
        "role" => Outcome::Role(named(name, "role")?),
        "stance" => Outcome::Stance(named(name, "stance")?),
        "wish" => Outcome::Wish(named(name, "wish")?),
        "intent" => Outcome::Intent(named(name, "intent")?),
        "resume" => Outcome::Resume(named(name, "intent")?),
        _ => {
            return Err("it must stand under [phrase], [role], [stance], [wish], [intent] or [resume]".to_owned());
        }
    };
    let mut parser = Parser { pieces: PIECE.find_iter(pattern).map(|piece| piece.as_str()).peekable(), lexicon };
    let before = parser.sequence(0)?;
    let target = parser.pieces.next_if(|piece| piece.starts_with('{')).map(|piece| parser.slot(piece)).transpose()?;
    let after = parser.sequence(0)?;
    match parser.pieces.next() {
        Some(piece) => Err(format!("`{piece}` is out of place")),
        None if target.is_some() == matches!(outcome, Outcome::Role(_) | Outcome::Stance(_)) => {
            Ok(Rule { outcome, language: None, before, target, after })
        }
        None => Err("a role or a stance needs one {kind} to be about; other values are written {~kind}".to_owned()),
    }
}

struct Parser<'a, I: Iterator<Item = &'a str>> {
    pieces: Peekable<I>,
    lexicon: &'a Lexicon,
}

impl<'a, I: Iterator<Item = &'a str>> Parser<'a, I> {
    fn sequence(&mut self, depth: usize) -> Result<Sequence, String> {
        let ends = |piece: &&str| {
            matches!(*piece, ")" | "]" | "]+" | "|") || (piece.starts_with('{') && !piece.starts_with("{~"))
        };
        let mut nodes = Vec::new();
        while let Some(piece) = self.pieces.next_if(|piece| !ends(piece)) {
            match self.node(piece, depth)? {
                Some(node) => nodes.push(node),
                None => nodes.extend(Word::all_of(piece).into_iter().map(Node::Word)),
            }
        }
        Ok(Sequence::new(nodes))
    }

    /// Nothing for a plain word.
    fn node(&mut self, piece: &str, depth: usize) -> Result<Option<Node>, String> {
        Ok(Some(match piece {
            _ if depth > DEEPEST => return Err(format!("brackets may be nested {DEEPEST} deep")),
            "(" | "[" | "!(" | "-(" => {
                let mut ways = vec![self.sequence(depth + 1)?];
                while self.pieces.next_if_eq(&"|").is_some() {
                    ways.push(self.sequence(depth + 1)?);
                }
                match (piece, self.pieces.next(), Node::OneOf(ways.into())) {
                    ("(", Some(")"), ways) => ways,
                    ("!(", Some(")"), ways) => Node::NotAhead(Box::new(ways)),
                    ("-(", Some(")"), ways) => Node::NotBehind(Box::new(ways)),
                    ("[", Some("]"), ways) => Node::Optional(Box::new(ways), 1),
                    ("[", Some("]+"), ways) => Node::Optional(Box::new(ways), 4),
                    _ => return Err(format!("a `{piece}` is not closed")),
                }
            }
            "_" => Node::AnyWord,
            "-" => Node::Hyphen,
            "¶" => Node::LineBreak,
            "~" | "~~" => Node::Gap { is_wide: piece == "~~" },
            "^" | "^^" => Node::Start { of_message: piece == "^^" },
            "$" | "$$" => Node::End { of_message: piece == "$$" },
            _ if piece.starts_with('<') => Node::Listed(self.listed(piece)?),
            _ if piece.starts_with('{') => Node::Other(Box::new(self.slot(piece)?)),
            _ => return Ok(None),
        }))
    }

    fn listed(&self, piece: &str) -> Result<Listed, String> {
        let mut names = piece.trim_matches(['<', '>']).split([':', '|']);
        let name = names.next().unwrap_or_default();
        let list = self.lexicon.list(name).ok_or_else(|| format!("there is no word list called `{name}`"))?;
        Ok(Listed { list, values: names.map(str::to_owned).collect() })
    }

    fn slot(&self, piece: &str) -> Result<Slot, String> {
        let inside = piece.trim_matches(['{', '~', '}']);
        let (kinds, within) = inside.split_once(' ').map_or((inside, None), |(kinds, list)| (kinds, Some(list.trim())));
        let kinds = match kinds {
            "any" => Kinds::Any,
            "personal" => Kinds::Personal,
            "same" => Kinds::Same,
            _ => Kinds::Named(kinds.split('|').map(|name| named(name, "kind of value")).collect::<Result<_, _>>()?),
        };
        Ok(Slot { kinds, within: within.map(|list| self.listed(list)).transpose()? })
    }
}

//! What a message asks for as a whole. Exact patterns come first, and the classifier second.

use super::{
    Command, Cue, Focus, Heard, Intent, Message, Question, Said, Verb,
    bind::Sheet,
    cut::Cut,
    doubt::Judge,
    grammar::Outcome,
    learn::{self, Odds},
    matcher::Board,
    spot::Mention,
};
use crate::language::{Language, Span};

/// What the classifier must believe to start a flow, to leave one for it, and to offer it.
const TO_START: f32 = 0.5;
const TO_LEAVE: f32 = 0.7;
const TO_OFFER: f32 = 0.35;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Of the flow that is under way.
    pub focus: Option<&'a Focus>,
    /// What could be begun instead.
    pub goals: &'a [Intent],
}

#[derive(Debug)]
pub enum Move {
    Run(Command),
    Start(Intent),
    /// Back to what this intent began; `Intent::Resume` if the message does not say which.
    Resume(Intent),
    /// For the flow that is under way, or for none.
    Tell(Box<Heard>),
}

impl Message<'_> {
    pub fn decide(&self, Context { focus, goals }: Context<'_>) -> Move {
        if let Some(Outcome::Resume(goal)) = self.outcomes(|outcome| matches!(outcome, Outcome::Resume(_)), Vec::new())
        {
            return Move::Resume(goal);
        }
        if let Some(command) = self.command_in_words(focus) {
            return Move::Run(command);
        }
        let sheet = focus.map(|focus| Sheet::new(self, focus));
        let judge = sheet.as_ref().zip(focus).map(|(sheet, focus)| Judge::new(self, sheet, focus, false));
        let mut perhaps = None;
        if !judge.as_ref().is_some_and(|judge| judge.is_plain() || judge.is_claimed())
            && !self.u.is_plain_yes()
            && !self.u.is_plain_no()
        {
            let odds = self.intent(focus);
            // With no flow to answer, values alone are a request.
            let answers = if focus.is_none() && self.names_a_place() {
                odds.of(&[Intent::Answer, Intent::EditSearch])
            } else {
                0.0
            };
            let (goal, belief) = (odds.likeliest_of(goals), odds.of(goals) / (1.0 - answers).max(0.2));
            let (goal, belief) = match goal {
                Some(_) if belief >= TO_START || focus.is_some() => (goal, belief),
                _ => self.goal_of_a_clause(goals).unwrap_or((goal, belief)),
            };
            match goal {
                Some(goal) if belief >= if focus.is_some() { TO_LEAVE } else { TO_START } => return Move::Start(goal),
                // "2 days Salzburg in July, with my father"
                _ if answers >= TO_LEAVE && self.names_a_length() => return Move::Start(Intent::Itinerary),
                _ if odds.of(&[Intent::Human]) >= 0.85 => return Move::Run(Verb::Human.into()),
                _ if odds.of(&[Intent::Resume]) >= TO_LEAVE => return Move::Resume(Intent::Resume),
                _ => perhaps = goal.filter(|_| belief >= TO_OFFER),
            }
        }
        let heard = match (&sheet, &judge, focus) {
            (Some(sheet), Some(judge), Some(focus)) => self.heard(sheet, judge, focus),
            _ => self.heard_idle(),
        };
        Move::Tell(Box::new(Heard { perhaps, ..heard }))
    }

    /// With `is_request`, the message has been found to ask for this flow, and so is on topic.
    pub fn hear(&self, focus: &Focus, is_request: bool) -> Heard {
        let sheet = Sheet::new(self, focus);
        self.heard(&sheet, &Judge::new(self, &sheet, focus, is_request), focus)
    }

    /// A long first message may have its request in one clause, among much else.
    fn goal_of_a_clause(&self, goals: &[Intent]) -> Option<(Option<Intent>, f32)> {
        let Cut { clauses, sentences, .. } = Cut::new(&self.u, [].iter());
        // "I'd like to register Mia. Her father must not fetch her." is a registration with a remark.
        let has_remark = goals.contains(&Intent::Register) && self.names_registering() && self.has_remark();
        let registers = sentences.iter().take(8).filter(|_| has_remark).map(|own| self.intent_of(own.clone(), None));
        if registers.into_iter().any(|odds| odds.likeliest() == Intent::Register) {
            return Some((Some(Intent::Register), 1.0));
        }
        let odds = clauses
            .iter()
            .take(8)
            .filter(|clause| clause.len() > 3 && clauses.len() > 1 && !self.u.has_in(Cue::Negation, (*clause).clone()))
            .map(|clause| self.intent_of(clause.clone(), None));
        let is_request = |odds: &Odds<Intent>| {
            goals.contains(&odds.0[0].0)
                && odds.0[0].1 >= 0.9
                && !matches!(odds.0[0].0, Intent::Trip | Intent::Details | Intent::Health | Intent::Change)
        };
        odds.into_iter().find(is_request).map(|odds| (Some(odds.likeliest()), odds.0[0].1))
    }

    fn has_remark(&self) -> bool {
        self.outcomes(
            |outcome| matches!(outcome, Outcome::Wish(super::Wish::Custody | super::Wish::ForTheTeam)),
            Vec::new(),
        )
        .is_some()
    }

    fn heard_idle(&self) -> Heard {
        let (intent, mut spans) = (self.intent(None).likeliest(), Cut::new(&self.u, [].iter()).questions);
        // A word or two, such as "fees", ask as well.
        if spans.is_empty()
            && (intent.asks()
                || intent == Intent::Absence
                || (self.u.word_count() <= 2 && self.u.tokens.iter().any(|token| token.is_word)))
        {
            spans.push(self.u.all());
        }
        let question = spans.first().map(|first| self.u.raw(first.clone()).to_owned());
        Heard {
            said: Said { reply: self.reply(None, false), intent, ..Said::default() },
            question: question.map(|quote| Question {
                quote,
                about: Said::default(),
                intent,
                is_request: false,
                spans,
            }),
            aside: self.aside(None, false),
            left_over: self.u.word_count(),
            ..Heard::default()
        }
    }

    fn names_a_place(&self) -> bool {
        self.masks(None).iter().any(|(_, mask)| *mask == "place")
    }

    fn names_a_length(&self) -> bool {
        self.masks(None).iter().any(|(_, mask)| *mask == "length")
    }

    fn masks(&self, focus: Option<&Focus>) -> &[(Span, &'static str)] {
        let mask = |mention: Mention| (mention.span.clone(), mention.kind().into());
        self.masks.get_or_init(|| self.spotter.plain(&self.u, focus).into_iter().map(mask).collect())
    }

    pub(super) fn intent(&self, focus: Option<&Focus>) -> &Odds<Intent> {
        self.intent.get_or_init(|| {
            match self.outcomes(|outcome| matches!(outcome, Outcome::Intent(_)), self.spotter.plain(&self.u, focus)) {
                Some(Outcome::Intent(intent)) => Odds::certain(intent),
                _ => learn::intent(&self.features(self.u.all(), focus)),
            }
        })
    }

    pub(super) fn intent_of(&self, span: Span, focus: Option<&Focus>) -> Odds<Intent> {
        if span == self.u.all() { self.intent(focus).clone() } else { learn::intent(&self.features(span, focus)) }
    }

    pub(super) fn features(&self, span: Span, focus: Option<&Focus>) -> Vec<learn::features::Feature> {
        self.text().of_sentence(span, self.masks(focus))
    }

    /// Of the rules about the whole message, the one with the best match. They can see the values in `mentions`.
    fn outcomes(&self, is_wanted: impl Fn(Outcome) -> bool, mentions: Vec<super::spot::Mention>) -> Option<Outcome> {
        let cut = Cut::new(&self.u, mentions.iter().map(|mention| &mention.span));
        let board = Board::new(&self.u, &cut, &mentions);
        let rules = self.grammar.rules(self.u.language).filter(|rule| is_wanted(rule.outcome));
        let matches = rules
            .flat_map(|rule| self.u.all().take(20).filter_map(|i| Some((board.at(rule, i)?.merit(), rule.outcome))));
        matches.max_by_key(|(merit, _)| *merit).map(|(_, outcome)| outcome)
    }

    fn command_in_words(&self, focus: Option<&Focus>) -> Option<Command> {
        let u = &self.u;
        if let Some(language) = self.requested_language(focus) {
            return Some(Verb::Language.with(language.code()));
        }
        let whole =
            u.value(Cue::Command).filter(|_| u.is_only(Cue::Command, &[Cue::Polite, Cue::Filler, Cue::WithCommand]));
        let name = whole.or(u.value(Cue::CommandAnywhere).filter(|_| !u.has(Cue::Negation)))?;
        // With nothing under way, "cancel the registration" is about one that was sent.
        name.parse::<Verb>().ok().filter(|_| focus.is_some() || !u.has(Cue::Withdraw)).map(Command::from)
    }

    /// The language that a word such as "English" names.
    pub fn named_language(&self) -> Option<Language> {
        let u = &self.u;
        let is_wanted = |start: usize| {
            !u.has_in(Cue::Negation, start.saturating_sub(4)..start) && u.before(Cue::Not, start).is_none()
        };
        Language::from_code(u.hits(Cue::Language).find(|hit| is_wanted(hit.span.start))?.value)
    }

    /// "English please", "können wir auf Deutsch weitermachen". "She only speaks English" is about the child.
    fn requested_language(&self, focus: Option<&Focus>) -> Option<Language> {
        use Cue::*;
        let u = &self.u;
        let besides = [Polite, Filler, Greeting, In, LanguageRequest];
        let is_other = |i: &usize| u.tokens[*i].is_word && !u.is_function_word(*i) && !u.within_any(&besides, *i);
        let others = u.all().filter(|i| is_other(i) && !u.within(Language, *i)).count();
        // "Do the teachers speak English?"
        let wants_to_know = || others > 0 && self.intent(focus).of(&[Intent::Question]) >= 0.6;
        let asks = u.is_only(Language, &besides)
            || (u.has(Language) && u.has(LanguageRequest) && u.word_count() <= 16 && others <= 2 && !wants_to_know());
        self.named_language().filter(|_| asks && !u.has_any(&[TheChild, Register, Playgroup]))
    }

    /// It may ask for a plan from earlier.
    pub fn may_recall(&self) -> bool {
        self.u.has_any(&[Cue::Recall, Cue::WhatsOn])
    }

    /// All that it names, in whatever way.
    pub fn names(&self, focus: &Focus) -> Said {
        let sheet = Sheet::new(self, focus);
        Said { facts: sheet.facts(&Judge::new(self, &sheet, focus, true).rulings(), |_| true), ..Said::default() }
    }

    pub fn names_a_journey(&self) -> bool {
        self.names_a_place() || self.u.has_any(&[Cue::Capability, Cue::Itinerary, Cue::Errand])
    }

    /// It may begin a correction of the last answer.
    pub fn may_correct(&self) -> bool {
        self.u.has_any(&[Cue::Meant, Cue::Retract, Cue::No])
    }

    pub fn has_more_clauses(&self) -> bool {
        Cut::new(&self.u, [].iter()).parts.iter().filter(|part| part.span.len() > 1).count() > 1
    }

    pub fn names_registering(&self) -> bool {
        // "my registration" is one that exists.
        let is_new = |start: usize| self.u.before(Cue::Possessive, start).is_none();
        self.u.hits(Cue::Register).any(|hit| is_new(hit.span.start)) && !self.u.has(Cue::Exchange)
    }

    pub fn is_about_playgroup(&self) -> bool {
        self.u.has_any(&[Cue::Register, Cue::Playgroup, Cue::Withdraw])
    }

    /// With no flow under way, whether it may change a plan that has been delivered.
    pub fn may_change_a_plan(&self) -> bool {
        self.intent(None).of(&[Intent::EditPlan, Intent::EditDay, Intent::AskPlan, Intent::Change]) >= TO_OFFER
    }

    /// The key of the group that it names.
    pub fn named_group(&self) -> Option<&str> {
        self.u.value(Cue::Group)
    }

    /// Whether it has the person's given name in it.
    pub fn calls(&self, given_name: &str) -> bool {
        let name = crate::language::fold(given_name);
        self.u.tokens.iter().any(|token| matches!(token.folded.strip_prefix(&name), Some("" | "s" | "'s")))
    }
}

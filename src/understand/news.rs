//! What is read only for those whom the office knows: a registered family's news, and the team's commands in words.
//! Each has a classifier of its own, so that their examples shift nothing for anybody else.

use super::{
    Cue, Fact, Intent, Message, News, Verb, Wish,
    cut::Cut,
    grammar::Outcome,
    learn::{self, Odds},
    matcher::Board,
};

/// Whatever follows is shown before it is done, so less certainty will do than for a value.
const LIKELY: f32 = 0.3;
const TO_LEAVE: f32 = 0.55;
/// For a second matter, which could as well be the reason for the first.
const SURE: f32 = 0.7;
const SHORTEST_MATTER: usize = 3;
const MOST_CUTS: usize = 8;

impl Message<'_> {
    fn odds_of_news(&self, span: crate::language::Span) -> Odds<News> {
        learn::news(&self.features(span, None))
    }

    /// What is in doubt goes to a person.
    pub fn news(&self) -> News {
        let odds = self.odds_of_news(self.u.all());
        let telling = [News::Absence, News::Comes, News::Leave, News::Change, News::NextYear, News::Team];
        // Belief that is spread over several kinds of news still says that it is news.
        let kind = odds.likeliest_of(&telling).filter(|_| odds.of(&telling) > 0.5).unwrap_or(odds.likeliest());
        match (kind, odds.of(&[kind])) {
            (News::Leave, belief) if belief < TO_LEAVE => News::Team,
            (News::Question | News::Other, _) | (_, LIKELY..) => kind,
            _ => News::Team,
        }
    }

    /// The ways to cut it into an absence and something else, the surest first. Each has that other news if it is sure.
    pub fn beside_an_absence(&self) -> Vec<(&str, &str, Option<News>)> {
        let (u, cut) = (&self.u, Cut::new(&self.u, [].iter()));
        let begins_anew = |start: &usize| {
            cut.sentences.iter().any(|sentence| sentence.start == *start)
                || u.within_any(&[Cue::Conjunction, Cue::But], *start)
        };
        let mut ways = Vec::new();
        for start in cut.parts.iter().skip(1).map(|part| part.span.start).filter(begins_anew).take(MOST_CUTS) {
            let halves = [0..start, u.skip(Cue::But, u.skip(Cue::Conjunction, start))..u.len()];
            if halves.iter().any(|half| half.len() < SHORTEST_MATTER) {
                continue;
            }
            let odds = halves.clone().map(|half| self.odds_of_news(half));
            for (one, other) in [(0, 1), (1, 0)] {
                let (belief, (kind, of_kind)) = (odds[one].of(&[News::Absence]), odds[other].0[0]);
                if belief >= TO_LEAVE && kind != News::Absence {
                    let [absence, rest] =
                        [one, other].map(|half| u.raw(halves[half].clone()).trim_end_matches([',', ';']));
                    ways.push((belief * of_kind, (absence, rest, (of_kind >= SURE).then_some(kind))));
                }
            }
        }
        ways.sort_by(|a, b| b.0.total_cmp(&a.0));
        ways.into_iter().map(|(_, way)| way).collect()
    }

    /// Whether a day is named as one on which the child comes, or for some other matter than its absence.
    pub fn is_no_absence_on(&self, day: &Fact) -> bool {
        let (u, cut) = (&self.u, Cut::new(&self.u, [&day.span].into_iter()));
        let Some(clause) = cut.clauses.iter().find(|clause| clause.contains(&day.span.start)) else { return false };
        let turns = || {
            cut.parts.iter().map(|part| part.span.start).filter(|start| {
                u.within_any(&[Cue::But, Cue::Because], *start)
                    || (u.within(Cue::Conjunction, *start)
                        && start.abs_diff(day.span.start) > 1
                        && start.abs_diff(day.span.end) > 0)
            })
        };
        let start = turns().rfind(|start| (clause.start..=day.span.start).contains(start)).unwrap_or(clause.start);
        let end = turns().find(|start| (day.span.end..clause.end).contains(start)).unwrap_or(clause.end);
        let has_words = (start..end).filter(|i| u.tokens[*i].is_word && !day.span.contains(i)).count() >= 2;
        has_words && self.odds_of_news(start..end).of(&[News::Comes]) >= TO_LEAVE
    }

    /// Whether the clause that names a person is such news.
    pub fn says_of(&self, given_name: &str, news: News) -> bool {
        let (name, cut) = (crate::language::fold(given_name), Cut::new(&self.u, [].iter()));
        let own = cut.clauses.iter().find(|clause| (*clause).clone().any(|i| self.u.word(i) == name));
        own.is_some_and(|clause| self.odds_of_news(clause.clone()).of(&[news]) >= TO_LEAVE)
    }

    /// The command of the office that it puts into words, if its writer may give any.
    pub fn office_verb(&self) -> Option<Verb> {
        let odds = learn::office(&self.features(self.u.all(), None));
        let (verb, belief) = odds.0.iter().find_map(|(name, belief)| Some((name.parse().ok()?, *belief)))?;
        (belief >= LIKELY * 0.8 && odds.of(&["none"]) < 0.5).then_some(verb)
    }

    /// What stands before a colon or before words such as "that", and what is to be passed on after it.
    pub fn head_and_quotation(&self) -> (&str, &str) {
        let (u, cut) = (&self.u, Cut::new(&self.u, [].iter()));
        let board = Board::new(u, &cut, &[]);
        let rules = || self.grammar.rules(u.language).filter(|rule| rule.outcome == Outcome::Wish(Wish::Quotes));
        let is_colon = |i: &usize| u.word(*i) == ":" && !u.is(i + 1, |next| next.glued && next.is_number);
        let colon = u.all().take(20).find(is_colon).map(|i| i..i + 1);
        let words =
            || u.all().take(20).find_map(|i| rules().find_map(|rule| board.at(rule, i))).map(|found| found.span);
        colon.or_else(words).map_or((u.text, ""), |joint| (u.raw(0..joint.start), u.raw(joint.end..u.len())))
    }

    /// Unlike "is that ok?".
    pub fn has_a_subject(&self) -> bool {
        let (u, mere) = (&self.u, [Cue::Yes, Cue::Polite, Cue::Filler, Cue::Smalltalk, Cue::Satisfied, Cue::Chatter]);
        u.all().any(|i| u.tokens[i].is_word && !u.is_function_word(i) && !u.within_any(&mere, i))
    }

    pub fn has_question(&self) -> bool {
        !Cut::new(&self.u, [].iter()).questions.is_empty() || self.intent(None).of(&[Intent::Question]) >= TO_LEAVE
    }
}

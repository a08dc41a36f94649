//! Reads a parent's message by rules. The most distinct values go first, and each reader marks what it has taken.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::{Registration, slot};
use crate::{
    form::{Choice, Problem, Reading},
    language::{
        Span, Taken, Utterance,
        dates::{self, Day},
        say,
    },
};

/// A message while it is being read.
pub(super) struct Reader<'a> {
    pub u: &'a Utterance<'a>,
    /// The slot of the open question, or nothing.
    pub asked: &'a str,
    pub questions: Vec<Span>,
    pub taken: Taken,
    pub reading: Reading,
    /// For each value that could be someone else's, its slot and its first token.
    pub sources: Vec<(&'static str, usize)>,
}

impl Reader<'_> {
    /// The clause around token `i` is in doubt: "maybe Wednesday".
    pub fn is_hedged(&self, i: usize) -> bool {
        let u = self.u;
        // The "almost" of "almost a Christmas baby" is about its own clause.
        let doubts = |clause: &Span| {
            let narrows = |at: usize| u.within("nearly", at) && !clause.contains(&i);
            u.hits_in("hedge", clause.clone()).any(|hit| !narrows(hit.span.start))
                || u.has_in("undecided", clause.clone())
        };
        u.sentences()
            .into_iter()
            .find(|sentence| sentence.contains(&i))
            .is_some_and(|own| u.clauses(own).iter().any(doubts))
    }
}

/// "Can we switch to Thursday?", "Could she start in May instead?"
pub fn asks_for_other_days(u: &Utterance<'_>, span: Span) -> bool {
    let has = |list: &str| u.has_in(list, span.clone());
    let rebooks = ((has("exchange") || has("adding")) && (has("weekday") || has("group")))
        || (has("start_lead") && has("month") && has("rather"));
    rebooks && !has("in_general")
}

impl Registration<'_> {
    pub(super) fn read_message(&self, u: &Utterance<'_>, asked: Option<&str>) -> Reading {
        // "Can I register Mia for Mondays?" is a request.
        let questions = u
            .questions()
            .into_iter()
            .filter(|span| {
                asked.is_some() || !u.has_in("register", span.clone()) || u.has_in("not_register", span.clone())
            })
            .collect_vec();
        // So is "Can we switch to Thursday?".
        let questions = questions.into_iter().filter(|span| !asks_for_other_days(u, span.clone())).collect_vec();
        let mut taken = Taken::none(u);
        questions.iter().for_each(|span| taken.take(span.clone()));
        let reading = Reading { asks: !questions.is_empty(), ..Reading::default() };
        let mut reader = Reader { u, asked: asked.unwrap_or_default(), questions, taken, reading, sources: Vec::new() };
        if !self.read_needs_answer(&mut reader) {
            reader.taken.take_retracted(u);
            self.set_asides_aside(&mut reader);
            let details = self.read_contact_details(&mut reader);
            self.read_start(&mut reader);
            self.read_birth_date(&mut reader);
            self.read_sibling(&mut reader);
            self.read_address(&mut reader);
            self.read_needs_aside(&mut reader);
            self.read_booking(&mut reader);
            self.read_people(&mut reader, details);
            self.question_doubtful(&mut reader);
            self.read_objection(&mut reader);
        }
        let Reader { mut taken, mut reading, .. } = reader;
        for list in [
            "register",
            "playgroup",
            "greeting",
            "whose",
            "relation",
            "name_label",
            "contact_label",
            "birth",
            "yes",
            "no",
        ] {
            taken.take_all(u, list);
        }
        reading.unexplained = taken.unexplained(u) > if reading.is_empty() { 0 } else { 2 };
        reading
    }

    fn read_birth_date(&self, r: &mut Reader<'_>) {
        let (u, words) = (r.u, self.words);
        let expected = r.asked == slot::BORN;
        let announced = u.has("birth");
        let mut mentions = dates::find(u, &r.taken, self.today());
        for mention in &mut mentions {
            match mention.day {
                // "Heiligabend 2023"
                Day::Fixed(date)
                    if u.within("holiday", mention.span.start) && u.digits(mention.span.end - 1).is_some() =>
                {
                    mention.day = Day::Calendar(dates::Written {
                        day: date.day(),
                        month: Some(date.month()),
                        year: Some(date.year()),
                        weekday: None,
                    });
                }
                Day::Calendar(written) if expected && written.year.is_none() => {
                    if let Some((year, at)) = self.year_of_birth(r, written, &mention.span) {
                        mention.day = Day::Calendar(dates::Written { year: Some(year), ..written });
                        r.taken.take(at..at + 1);
                        ["turned", "turns"].iter().for_each(|list| r.taken.take_all(u, list));
                    }
                }
                _ => {}
            }
        }
        mentions.retain(|mention| {
            matches!(mention.day, Day::Calendar(dates::Written { month: Some(_), .. }) | Day::Either(..))
        });
        mentions.iter().for_each(|mention| r.taken.take(mention.span.clone()));
        mentions.retain(|mention| !u.is_negated(mention.span.start));
        // Among other answers, a whole date in the past can be nothing else.
        let past = |day: &Day| matches!(day, Day::Calendar(w) | Day::Either(w, _) if w.year.is_some_and(|year| year < self.today().year()));
        mentions.retain(|mention| expected || announced || past(&mention.day));
        let Some(first) = mentions.first() else { return };
        let readings = mentions.iter().flat_map(|mention| match mention.day {
            Day::Either(a, b) => vec![a, b],
            Day::Calendar(written) => vec![written],
            _ => Vec::new(),
        });
        let readings = readings.collect_vec();
        let dates: Vec<NaiveDate> = readings.iter().filter_map(|written| written.exact()).unique().collect();
        match dates[..] {
            [] if readings.iter().all(|written| written.year.is_none()) => {
                r.reading.problems.push(say!(words, "born-needs-year").into())
            }
            [] => r.reading.problems.push(say!(words, "no-such-date").into()),
            [born] if !r.is_hedged(first.span.start) => {
                r.sources.push((slot::BORN, first.span.start));
                r.reading.propose(slot::BORN, born);
            }
            _ => {
                let text = say!(words, "which-date", dates = words.one_of(dates.iter().map(|date| words.date(*date))));
                r.reading.problems.push(Problem::offering(
                    text,
                    dates.iter().map(|date| Choice::setting(words.date(*date), slot::BORN, date)),
                ));
            }
        }
    }

    /// The year that goes with a birthday, and the token that gives it: "Jahrgang 2024", "she turned 3".
    fn year_of_birth(&self, r: &Reader<'_>, birthday: dates::Written, span: &Span) -> Option<(i32, usize)> {
        let (u, today) = (r.u, self.today());
        let free = u.all().filter(|i| !r.taken.has(*i) && !span.contains(i));
        let (number, at) = free.filter_map(|i| Some((u.number(i)?.0.cast_signed(), i))).exactly_one().ok()?;
        let (next, last) = (birthday.next(today)?.year(), birthday.next(today.succ_opt()?)?.year() - 1);
        match (number, u.has("turned"), u.has("turns")) {
            (1900.., ..) if number <= today.year() => Some((number, at)),
            (1..=20, true, false) => Some((last - number, at)),
            (1..=20, false, true) => Some((next - number, at)),
            _ => None,
        }
    }

    /// A month means its first day, unless the child becomes old enough only in the course of it.
    fn start_in(&self, u: &Utterance<'_>, first: NaiveDate) -> NaiveDate {
        let named = u.hits("group").filter_map(|hit| self.playgroup.group(hit.value)).collect_vec();
        let possible = self.draft.born.map(|born| {
            named.iter().map(|group| group.first_day(born)).max().unwrap_or(self.playgroup.first_day(born))
        });
        possible.filter(|day| day.with_day(1) == Some(first)).unwrap_or(first).max(self.today())
    }

    /// "ab August", "starting 1 May", "next school year"
    fn read_start(&self, r: &mut Reader<'_>) {
        let (u, today) = (r.u, self.today());
        let led = |span: &Span| {
            let lead = u.skip_back("start_glue", span.start);
            let clause = u.clauses(span.end..u.len().min(span.end + 3)).into_iter().next().unwrap_or_default();
            let ends = u.has_in("start_after", clause);
            (u.before("start_lead", lead).is_some() || ends) && !u.is_negated(lead)
        };
        let named = u.hits("start").filter(|hit| r.taken.is_free(hit.span.clone())).map(|hit| {
            let next_year = self.playgroup.start_of(self.playgroup.school_year(today) + 1);
            (if hit.value == "now" { today } else { next_year }, hit.span.clone())
        });
        let days = dates::find(u, &r.taken, today)
            .into_iter()
            .filter(|mention| matches!(mention.day, Day::Calendar(_)) && led(&mention.span));
        let days = days.filter_map(|mention| Some((mention.day.single(today)?, mention.span)));
        let months =
            dates::months(u, &r.taken).into_iter().filter(|(.., span)| led(span)).filter_map(|(month, year, span)| {
                let first =
                    dates::Written { day: 1, month: Some(month), year, weekday: None }.next(today.with_day(1)?)?;
                (first.year() >= today.year()).then(|| (self.start_in(u, first), span))
            });
        let shifted = u.hits("month_shift").filter(|hit| led(&hit.span)).filter_map(|hit| {
            Some(((today.with_day(1)? + chrono::Months::new(hit.value.parse().ok()?)).max(today), hit.span.clone()))
        });
        let found = days
            .chain(months)
            .chain(shifted)
            .chain(named)
            .find(|(date, span)| (date.year() >= today.year() || r.asked == "confirm") && !r.is_hedged(span.start));
        if let Some((start, span)) = found {
            r.taken.take(span);
            r.taken.take_all(u, "start_lead");
            if start != today || self.draft.start.is_some() {
                r.reading.propose(slot::START, start);
            }
        }
    }

    fn read_sibling(&self, r: &mut Reader<'_>) {
        let u = r.u;
        for clause in u.clauses(u.all()).into_iter().filter(|clause| r.taken.is_free(clause.clone())).collect_vec() {
            let Some(sibling) = u.hits_in("sibling", clause.clone()).next() else { continue };
            if u.has_in("attends", clause.clone()) && !u.has_in("attended", clause.clone()) {
                r.reading.propose(slot::SIBLING, !u.has_in("negation", clause.clone()));
                // The sibling's name and group are not this child's.
                r.taken.take(sibling.span.start..clause.end);
            }
        }
    }

    /// "Die Adresse ist falsch" or a plain no, with no new value.
    fn read_objection(&self, r: &mut Reader<'_>) {
        let u = r.u;
        if !r.reading.is_empty() || r.reading.asks {
            return;
        }
        let objects = u.has("wrong") || (r.asked == "confirm" && (u.has("no") || u.word_count() <= 3));
        let named = u
            .hits("field")
            .filter(|hit| self.accepted().contains_key(hit.value))
            .max_by_key(|hit| (hit.value == slot::EMERGENCY, hit.span.len()));
        match named {
            Some(hit) if objects => r.reading.propose(slot::REVISIT, hit.value),
            _ if r.asked == "confirm" && (u.has("wrong") || u.is_plain_no()) => {
                r.reading
                    .problems
                    .push(Problem::offering(say!(self.words, "ask-what-to-change"), self.revisit_choices()));
            }
            _ => {}
        }
    }
}

//! Groups and days as parents write them: "Montag im Wald und Mi + Do drinnen, Freitag geht nicht".

use chrono::Weekday;
use itertools::Itertools;
use serde_json::Value;

use super::{Registration, booking::Wish, read::Reader, read_doubt::parts, slot};
use crate::{
    form::{Choice, Problem},
    language::{Language, Span, Taken, Utterance, cut_before, fold, names, say},
    playgroup::BookedDay,
};

/// "nicht am Montag", "statt Mittwoch", "Montag geht nicht"
fn is_ruled_out(u: &Utterance<'_>, mention: &Span, part: &Span, mentions: &[Span]) -> bool {
    let is_mention = |i: usize| mentions.iter().any(|other| other.contains(&i));
    let before =
        u.hits_in("rules_out", part.start..mention.start).last().filter(|hit| u.at("is", hit.span.end).is_none());
    let led = before.is_some_and(|hit| {
        // "statt Montag lieber Donnerstag" rules out Monday alone.
        let between = hit.span.end..mention.start;
        let earlier = between.clone().rfind(|i| is_mention(*i));
        let postfix = (part.start..hit.span.start).any(is_mention)
            && u.within("negation", hit.span.start)
            && u.has_in("rather", between.clone());
        !postfix
            && earlier.is_none_or(|at| {
                (u.has_in("conjunction", at..mention.start) || u.has_in("nor", at..mention.start))
                    && !u.has_in("rather", at..mention.start)
            })
    });
    // "lieber Donnerstag als Montag", "Mittwoch nein"
    let lead = u.skip_back("date_lead", u.skip_back("article", mention.start));
    let outdone = u.before("than", lead).is_some() && u.has_in("rather", 0..lead);
    let refused =
        u.at("no", u.skip_sign(":", mention.end)).is_some_and(|hit| u.is_only_in("polite", hit.span.end..part.end))
            && (u.language == Language::English || u.word(mention.end) != "no");
    let struck = u.at("edit", mention.end).is_some_and(|hit| hit.value == "drop") && u.within("rules_out", mention.end);
    let after = u.hits_in("negation", mention.end..part.end).next();
    let excepted = u.at("but", part.start).is_some()
        && ["every_day", "rules_out"].iter().any(|list| u.within(list, part.start.wrapping_sub(1)));
    led || excepted
        || outdone
        || refused
        || struck
        || after
            .is_some_and(|hit| !(hit.span.end..part.end).any(is_mention) || u.has_in("rather", hit.span.end..part.end))
}

impl Registration<'_> {
    fn wish(&self, u: &Utterance<'_>, taken: &mut Taken, expected: bool) -> Wish {
        // What a cousin did last year is no wish.
        let told = u.clauses(u.all()).into_iter().filter(|clause| u.has_in("attended", clause.clone())).collect_vec();
        let free = |span: &Span| taken.is_free(span.clone()) && !told.iter().any(|clause| clause.contains(&span.start));
        let groups = u.hits("group").filter(|hit| free(&hit.span) && !u.within("street", hit.span.start)).collect_vec();
        let on_topic = expected || !groups.is_empty() || (u.has("every_day") && u.has("rather"));
        // English "do" is a verb, unless it stands among other days.
        let short = u.hits("booking_day").filter(|_| on_topic);
        let days = u.hits("weekday").chain(short).filter(|hit| free(&hit.span));
        let days = days
            .filter_map(|hit| Some((hit.value.parse::<Weekday>().ok()?, hit.span.clone())))
            .sorted_by_key(|(_, span)| span.start)
            .dedup()
            .collect_vec();
        let mentions =
            groups.iter().map(|hit| hit.span.clone()).chain(days.iter().map(|(_, span)| span.clone())).collect_vec();
        let parts = parts(u);
        let part_of = |span: &Span| parts.iter().find(|part| part.contains(&span.start)).cloned().unwrap_or_default();
        // "change Monday to Thursday"
        let exchanged = |span: &Span| {
            u.hits("exchange").any(|hit| hit.span.start < span.start || hit.span.start > span.end)
                && u.at("exchange_for", span.end)
                    .is_some_and(|hit| mentions.iter().any(|other| other.start == u.skip("article", hit.span.end)))
        };
        let ruled_out = |span: &Span| exchanged(span) || is_ruled_out(u, span, &part_of(span), &mentions);
        let has_day = |span: &Span| days.iter().any(|(_, day)| part_of(span).contains(&day.start));
        let (unwanted, wanted): (Vec<_>, Vec<_>) = groups.into_iter().partition(|hit| {
            ruled_out(&hit.span)
                && (!has_day(&hit.span) || u.has_in("rules_out", hit.span.start.saturating_sub(3)..hit.span.start))
        });
        let mut wish = Wish {
            groups: wanted.iter().map(|hit| hit.value.to_owned()).unique().collect(),
            not_groups: unwanted.iter().map(|hit| hit.value.to_owned()).collect(),
            every_day: on_topic && u.hits("every_day").any(|hit| free(&hit.span)),
            adds: u.has("also"),
            only: u.has("only") && !wanted.is_empty(),
            ..Wish::default()
        };
        let day_first = days.first().zip(wanted.first()).is_some_and(|((_, day), group)| day.start < group.span.start);
        for (day, span) in &days {
            if ruled_out(span) {
                wish.not_days.push(*day);
                continue;
            }
            let offers = |key: &str| self.playgroup.offers(&BookedDay { day: *day, group: key.to_owned() });
            let ranked = wanted.iter().sorted_by_key(|hit| {
                let wrong_side = (hit.span.start > span.start) != day_first;
                (
                    !offers(hit.value),
                    !part_of(span).contains(&hit.span.start),
                    wrong_side,
                    hit.span.start.abs_diff(span.start),
                )
            });
            // "Wald und zusätzlich Mittwoch" leaves Wednesday's group to be worked out.
            let apart = |group: &Span| {
                u.has_in("conjunction", group.end.min(span.end)..group.start.max(span.start))
                    && (u.has("also") || days.len() > 1)
            };
            let group = ranked.into_iter().next().filter(|hit| {
                offers(hit.value) || !apart(&hit.span) || !self.playgroup.groups.iter().any(|g| offers(&g.key))
            });
            wish.days.push((*day, group.map(|hit| hit.value.to_owned())));
        }
        // "not Wednesday, the other two"
        wish.every_day |= u.has("the_rest") && !wish.not_days.is_empty();
        if on_topic && u.hits("both").any(|hit| free(&hit.span) && !ruled_out(&hit.span)) {
            match self.draft.groups.is_empty() || u.has("playgroup") || u.has("both_groups") {
                true if days.len() != 2 || u.has("both_groups") || wish.groups.is_empty() => {
                    wish.groups = self.playgroup.groups.iter().map(|g| g.key.clone()).collect()
                }
                false if self.draft.groups.len() > 1 => wish.every_day = days.is_empty(),
                _ => {}
            }
        }
        // "nicht den Wald, die andere"
        if let ([first, second], [unwanted], true) =
            (&self.playgroup.groups[..], &wish.not_groups[..], wish.groups.is_empty() && u.has("the_other"))
        {
            wish.groups.push(if first.key == *unwanted { second } else { first }.key.clone());
        }
        // "Mo-Do" and "Montag bis Donnerstag"
        if let [(from, first), (to, second)] = &days[..]
            && (u.tokens[second.start].hyphenated
                || (second.start == first.end + 1
                    && u.within("range", first.end)
                    && !u.within("conjunction", first.end)))
            && wish.not_days.is_empty()
        {
            let between = |day: &&Weekday| (1..to.days_since(*from)).contains(&day.days_since(*from));
            wish.days.extend(
                self.playgroup.groups.iter().flat_map(|group| &group.days).filter(between).map(|day| (*day, None)),
            );
        }
        mentions.into_iter().for_each(|span| taken.take(span));
        wish
    }

    /// Each clause that names a day or group, with how many of its words have nothing to do with choosing one.
    fn chatter(&self, r: &Reader<'_>) -> Vec<(Span, usize)> {
        const NAMES: [&str; 5] = ["group", "weekday", "booking_day", "both", "every_day"];
        const CHOOSES: [&str; 9] =
            ["adding", "choosing", "request", "register", "rather", "rules_out", "negation", "exchange", "only"];
        let (u, child) = (r.u, fold(&self.given_name()));
        let names = |i: usize| NAMES.iter().any(|list| u.within(list, i));
        let idle = |i: usize| {
            names(i)
                || u.word(i) == child
                // "ben küng für drinnen": names are read later.
                || (r.asked == slot::CHILD && !u.is_common(i))
                || u.is_function_word(i)
                || [
                    "polite",
                    "filler",
                    "yes",
                    "field",
                    "group_label",
                    "also",
                    "playgroup",
                    "unit",
                    "day_part",
                    "start_lead",
                    "no",
                    "because",
                ]
                .iter()
                .any(|list| u.within(list, i))
        };
        let foreign = |clause: &Span| match CHOOSES.iter().any(|list| u.has_in(list, clause.clone())) {
            // Where a cousin goes is no choice.
            _ if u.hits_in("relation", clause.clone()).any(|hit| hit.value == "adult")
                && !u.has_in("negation", clause.clone()) =>
            {
                1
            }
            true => 0,
            false => clause.clone().filter(|&i| u.tokens[i].is_word && !r.taken.has(i) && !idle(i)).count(),
        };
        // "I walked past on Thursday and would like to register" is two statements.
        let cut = |part: Span| {
            cut_before(part.clone(), |i| {
                u.at("conjunction", i).is_some() && part.end - i > 4 && !(i..part.end).any(names)
            })
        };
        let clauses =
            parts(u).into_iter().flat_map(cut).filter(|clause| clause.clone().any(|i| names(i) && !r.taken.has(i)));
        clauses.map(|clause| (foreign(&clause), clause)).map(|(words, clause)| (clause, words)).collect()
    }

    pub(super) fn read_booking(&self, r: &mut Reader<'_>) {
        let u = r.u;
        let expected = matches!(r.asked, slot::GROUPS | slot::DAYS);
        let only_days = u.all().all(|i| {
            u.tokens[i].is_sign()
                || ["group", "weekday", "booking_day", "conjunction"].iter().any(|list| u.within(list, i))
        });
        let awaits_surname = [&self.draft.child, &self.draft.parent, &self.draft.emergency]
            .into_iter()
            .flatten()
            .any(|name| !names::is_full(name));
        let expected = expected || (only_days && !awaits_surname);
        // A clause that tells of something else ("Am Montag haben wir Turnen") gives way to one that plainly chooses.
        let (mut taken, chatter) = (r.taken.clone(), self.chatter(r));
        let has_plain = chatter.iter().any(|(_, words)| *words == 0);
        let chooses = chatter.iter().any(|(clause, words)| {
            *words == 0 && !["negation", "rules_out"].iter().any(|list| u.has_in(list, clause.clone()))
        });
        chatter.iter().filter(|(_, words)| chooses && *words > 0).for_each(|(clause, _)| taken.take(clause.clone()));
        let wish = self.wish(u, &mut taken, expected);
        // Elsewhere a weekday may be a surname, or when grandmother is at home.
        let names_a_person = matches!(r.asked, slot::CHILD | slot::PARENT | slot::EMERGENCY) && u.word_count() <= 3;
        let meant = expected
            || (r.asked.is_empty() && u.has("register"))
            || (!names_a_person
                && (u.has("group")
                    || u.has("rather")
                    || u.has("also")
                    || u.has("rules_out")
                    || u.has("adding")
                    || chatter.iter().any(|(clause, _)| {
                        u.has_in("choosing", clause.clone()) && !u.has_in("relation", clause.clone())
                    })
                    || (r.asked == "confirm" && u.has("weekday"))));
        let emergency_hours =
            r.asked.starts_with("emergency") && !["group", "rather", "rules_out"].iter().any(|list| u.has(list));
        if wish.is_empty() || !meant || emergency_hours {
            return;
        }
        let first = u.all().find(|i| taken.has(*i) && !r.taken.has(*i)).unwrap_or_default();
        let undecided = u.hits("or").any(|hit| {
            taken.has(hit.span.start.wrapping_sub(1))
                && !r.taken.has(hit.span.start)
                && (hit.span.end..hit.span.end + 3).any(|i| taken.has(i))
        });
        r.taken = taken;
        if r.is_hedged(first) || (undecided && wish.not_days.is_empty()) {
            return r.reading.problems.push(say!(self.words, "decide-days").into());
        }
        // "Mein Mann will Wald, ich will drinnen"
        let disagree = u.hits("relation").any(|hit| hit.value == "adult")
            && u.hits("group").map(|hit| hit.value).unique().count() > 1
            && !u.has("negation");
        if disagree {
            return r.reading.problems.push(say!(self.words, "decide-days").into());
        }
        if !has_plain && !chatter.is_empty() {
            let choice = Choice::setting(self.words.plain("choice-book-it"), slot::WISH, wish);
            return r.reading.problems.push(Problem::offering(
                say!(self.words, "ask-is-that-your-choice", what = u.raw(first..first + 1)),
                [choice],
            ));
        }
        for list in ["both", "every_day", "also", "only", "rather"] {
            r.taken.take_all(u, list);
        }
        r.reading.propose(slot::WISH, wish);
    }

    /// A model's days count if the message names each, or names a group that has only that day.
    pub(super) fn backs_days(&self, value: &Value, u: &Utterance<'_>) -> bool {
        let wish = self.wish(u, &mut Taken::none(u), true);
        let backed = |day: &BookedDay| {
            let group_named = wish.groups.contains(&day.group) || self.draft.groups.contains(&day.group);
            let groups_that_day = self.playgroup.groups.iter().filter(|group| group.days.contains(&day.day)).count();
            let only_day = wish.groups.contains(&day.group)
                && self.playgroup.group(&day.group).is_some_and(|group| group.days == [day.day]);
            only_day || (wish.days.iter().any(|(named, _)| *named == day.day) && (group_named || groups_that_day == 1))
        };
        serde_json::from_value::<Vec<BookedDay>>(value.clone())
            .is_ok_and(|days| !days.is_empty() && days.iter().all(backed))
    }
}

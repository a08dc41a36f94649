//! Streets, postal codes and the towns that go with them.

use itertools::Itertools;

use super::{Mention, names};
use crate::{
    language::Span,
    understand::{
        Cue, Focus, Kind, Value,
        utterance::{Cover, Utterance},
    },
};

pub(super) fn find(u: &Utterance<'_>, covered: &Cover, focus: &Focus) -> Vec<Mention> {
    let labelled = by_house_number(u);
    let (mut covered, mut streets) = (covered.clone(), Vec::new());
    if let Some(mention) = &labelled {
        covered.add(mention.span.clone());
    }
    let mut additions = u.all().filter_map(|i| addition_at(u, i).map(|end| i..end)).collect_vec();
    for addition in &additions {
        covered.add(addition.clone());
    }
    for i in u.all() {
        if let Some(street) = street_ending_at(u, &covered, i) {
            let street = street.start..with_additions(u, street.end);
            covered.add(street.clone());
            streets.push(street);
        }
    }
    // A flat or floor that stands before the street, or after the town, belongs to it all the same.
    additions.retain(|addition| streets.iter().exactly_one().is_ok_and(|street| !street.contains(&addition.start)));
    // A box is the address only where there is no street.
    for post_box in u.hits(Cue::Box) {
        let span = post_box.span.start
            ..post_box.span.end
                + usize::from(u.digits(post_box.span.end).is_some() && !u.is(post_box.span.end + 1, |t| t.is_word));
        covered.add(span.clone());
        streets.extend((streets.is_empty() && span != post_box.span).then_some(span));
    }
    if streets.is_empty() && focus.asks_for(Kind::Street) {
        streets.extend(unusual_street(u, &covered).inspect(|street| covered.add(street.clone())));
    }
    let (codes, mut towns) = codes(u, &covered, focus, !streets.is_empty());
    for code in &codes {
        covered.add(code.clone());
    }
    if towns.is_empty() {
        towns.extend(town_apart(u, &covered, focus, &streets, &codes));
    }
    let mention =
        |value: fn(String) -> Value| move |span: Span| Mention::new(value(u.raw(span.clone()).to_owned()), span);
    let in_full = |street: &Span| [street].into_iter().chain(&additions).map(|part| u.raw(part.clone())).join(", ");
    let parts =
        streets.iter().flat_map(|street| [street].into_iter().chain(&additions).map(move |part| (street, part)));
    let streets = parts.map(|(street, part)| Mention::new(Value::Street(in_full(street)), part.clone()));
    let codes = codes.into_iter().map(mention(Value::PostalCode));
    streets.chain(labelled).chain(codes).chain(towns.into_iter().map(mention(Value::Town))).collect()
}

/// "Die Hausnummer ist 12a", or a street and its number that each stand under a label.
fn by_house_number(u: &Utterance<'_>) -> Option<Mention> {
    let label = u.hits(Cue::HouseNumber).next()?;
    let at = u.skip(Cue::Filler, u.skip(Cue::Is, u.skip_sign(":", label.span.end)));
    let end = u.digits(at).map(|_| at + 1 + usize::from(u.is(at + 1, |t| t.glued && t.is_word)))?;
    let Some(street) =
        u.hits_in(Cue::StreetLabel, 0..label.span.start).last().filter(|hit| u.word(hit.span.end) == ":")
    else {
        return (!u.has(Cue::Street))
            .then(|| Mention::new(Value::HouseNumber(u.raw(at..end).to_owned()), label.span.start..end));
    };
    let name = street.span.end + 1..label.span.start - 1;
    let is_name = (1..=4).contains(&name.len()) && name.clone().all(|i| u.tokens[i].is_word);
    is_name.then(|| Mention::new(Value::Street(format!("{} {}", u.raw(name.clone()), u.raw(at..end))), name.start..end))
}

/// The end of "3. OG links" or "Flat 3".
fn addition_at(u: &Utterance<'_>, i: usize) -> Option<usize> {
    let is_short = |i: usize| u.is(i, |t| t.is_number && t.folded.len() <= 3);
    let flat = |i: usize| u.at(Cue::Floor, i).map(|hit| hit.span.end + 1).filter(|end| is_short(end - 1));
    let level = u.ordinal(i).or(u.number(i)).filter(|(level, _)| *level < 100).map(|(_, end)| u.skip_sign(".", end));
    // The 10 of "Seeweg 10 Flat 3" is no floor.
    let floor = level.filter(|at| flat(*at).is_none()).and_then(|at| u.at(Cue::Floor, at));
    let lettered = |end: usize| end + usize::from(u.is(end, |t| t.glued && t.is_word && t.folded.len() == 1));
    Some(u.skip(Cue::Side, floor.map(|hit| hit.span.end).or(flat(i).map(lettered))?))
}

/// The end of a street with what belongs to it: a second house number, a floor, a c/o line.
fn with_additions(u: &Utterance<'_>, mut end: usize) -> usize {
    if matches!(u.word(end), "-" | "/") && u.is(end + 1, |t| t.glued && t.is_number && t.folded.len() <= 3) {
        end += 2;
    }
    loop {
        let start = u.skip_sign(",", end);
        let care_of = u
            .at(Cue::CareOf, start)
            .map(|hit| hit.span.end + (hit.span.end..hit.span.end + 3).take_while(|i| u.is(*i, |t| t.is_word)).count());
        match addition_at(u, start).or(care_of) {
            Some(longer) => end = longer,
            None => return end,
        }
    }
}

fn is_strange(u: &Utterance<'_>, covered: &Cover, i: usize) -> bool {
    !covered.has(i) && u.tokens[i].is_word && !u.is_common(i) && !u.within(Cue::TownLead, i) && !is_label(u, i)
}

fn is_label(u: &Utterance<'_>, i: usize) -> bool {
    u.within_any(&[Cue::StreetLabel, Cue::CityLabel, Cue::HouseNumber, Cue::Filler, Cue::Is], i)
}

/// "Chilewis 4": a few strange words and a number that ends the message.
fn unusual_street(u: &Utterance<'_>, covered: &Cover) -> Option<Span> {
    let first = u.all().find(|i| is_strange(u, covered, *i))?;
    let number = u.all().find(|i| !covered.has(*i) && u.tokens[*i].is_number)?;
    let is_street = (first + 1..=first + 3).contains(&number) && u.word(number).len() <= 3 && u.len() <= number + 3;
    is_street.then(|| first..number + 1 + usize::from(u.is(number + 1, |t| t.glued && t.is_word)))
}

/// The postal codes, and the towns that follow them.
fn codes(u: &Utterance<'_>, covered: &Cover, focus: &Focus, has_street: bool) -> (Vec<Span>, Vec<Span>) {
    let (mut codes, mut towns) = (Vec::new(), Vec::new());
    let numbers = u.all().filter(|i| u.tokens[*i].is_number && !covered.has(*i)).collect_vec();
    for &i in numbers.iter().filter(|i| (3..=6).contains(&u.word(**i).len())) {
        let town = town_at(u, covered, i + 1 + usize::from(u.within(Cue::In, i + 1) && u.word(i + 1).len() == 1));
        let is_swiss = u.word(i).len() == 4;
        let is_labelled = u.has_in(Cue::PostalLabel, i.saturating_sub(7)..i)
            || (u.has(Cue::CityLabel) && is_swiss && !u.has(Cue::Birth));
        let is_expected = focus.expects(Kind::PostalCode) && (town.is_some() || u.word_count() == 1);
        let stands_out = is_swiss && town.as_ref().is_some_and(|town| is_strange(u, covered, town.end - 1));
        if is_labelled
            || has_street
            || is_expected
            || (stands_out && !u.has(Cue::Birth))
            || focus.asks_for(Kind::PostalCode)
        {
            codes.push(i..i + 1);
            towns.extend(town);
        }
    }
    // "Seit 2021 in 8117 Fällanden"
    if !towns.is_empty() {
        codes.retain(|code| towns.iter().any(|town: &Span| (code.end..code.end + 2).contains(&town.start)));
    }
    if codes.is_empty() && !has_street && focus.asks_for(Kind::PostalCode) {
        codes.extend(numbers.first().map(|i| *i..i + 1));
    }
    (codes, towns)
}

/// A town that follows no postal code.
fn town_apart(u: &Utterance<'_>, covered: &Cover, focus: &Focus, streets: &[Span], codes: &[Span]) -> Option<Span> {
    let labelled =
        u.hits(Cue::CityLabel).find_map(|hit| town_at(u, covered, u.skip(Cue::Is, u.skip_sign(":", hit.span.end))));
    // "Dorfstrasse 5, Fällanden" and "Dorfstrasse 5 in Fällanden"
    let after_street = streets.iter().find_map(|street| {
        let town = town_at(u, covered, u.skip(Cue::In, u.skip_sign(",", street.end)))?;
        let stands_apart =
            town.start > street.end || u.tokens[street.end].capitalised || !(u.has_capitals || u.tokens[0].capitalised);
        (u.within(Cue::In, street.end) || (town.len() == 1 && stands_apart)).then_some(town)
    });
    if labelled.is_some() || after_street.is_some() || !(focus.asks_for(Kind::PostalCode) || focus.asks_for(Kind::Town))
    {
        return labelled.or(after_street);
    }
    let opened = |i: usize| town_at(u, covered, u.skip_back(Cue::TownOpener, i - usize::from(u.word_before(i) == ".")));
    let is_left = |i: &usize| {
        !covered.has(*i) && u.tokens[*i].is_word && !u.within_any(&[Cue::TownLead, Cue::PostalLabel, Cue::Polite], *i)
    };
    let left = u.all().filter(is_left).collect_vec();
    let first = u.all().find(|i| is_strange(u, covered, *i) && !u.within_any(&[Cue::PostalLabel, Cue::Hesitation], *i));
    // "Fällanden 8117", "8600, Dübendorf"
    let is_beside_code = |town: &Span| {
        codes.iter().any(|code| u.skip_sign(",", town.end) == code.start || u.skip_sign(",", code.end) == town.start)
    };
    let is_short = codes.is_empty()
        && left.iter().filter(|i| !u.is_function_word(**i)).count() <= 3
        && first.is_some_and(|first| u.word_count() == 1 || !u.within(Cue::AlsoAName, first));
    let after_in = u.hits(Cue::In).filter_map(|hit| town_at(u, covered, hit.span.end));
    let after_in = after_in.filter(|town| !u.is_common(town.start) && !u.within(Cue::Month, town.start));
    match (first.and_then(opened), &left[..]) {
        (Some(town), _) if is_short || is_beside_code(&town) => Some(town),
        // "8122, that's Binz": the one word that is left.
        (_, [only]) if !u.is_common(*only) => town_at(u, covered, *only),
        _ => after_in.exactly_one().ok(),
    }
}

/// The street whose house number is token `number`.
fn street_ending_at(u: &Utterance<'_>, covered: &Cover, number: usize) -> Option<Span> {
    // "Seestrasse 1120, 8706 Meilen" has a postal code still to come.
    let is_code_next = u.is(u.skip_sign(",", number + 1), |t| t.is_number && t.folded.len() == 4)
        && u.within(Cue::Street, number.wrapping_sub(1));
    // The 23 of "Rue du 23-Juin" is part of the name.
    let is_in_name = |i: usize| u.is(i, |t| t.is_number) && u.is(i + 1, |t| t.hyphenated && t.folded.len() > 1);
    let short = u.is(number, |t| t.is_number && t.folded.len() <= 3 + usize::from(is_code_next))
        && !covered.has(number)
        && !is_in_name(number);
    let suffix = u.is(number + 1, |t| {
        t.is_word && t.folded.len() == 1 && (t.glued || (t.folded.as_str() <= "h" && !u.is(number + 2, |t| t.is_word)))
    });
    let suffix = suffix || (u.within(Cue::NumberSuffix, number + 1) && u.tokens[number + 1].glued);
    let end = short.then_some(number + 1 + usize::from(suffix))?;
    let last = number.wrapping_sub(1 + usize::from(u.word_before(number) == "."));
    let last = if last < number { last } else { number };
    let is_part = |i: usize| u.is(i, |t| t.is_word) && !covered.has(i);
    let code_follows = (end..end + 4)
        .find(|&i| !matches!(u.word(i), "," | "\n" | "ch" | "-" | "in"))
        .is_some_and(|i| u.is(i, |t| t.is_number && (4..=5).contains(&t.folded.len())) && !covered.has(i));
    let known = u.within(Cue::Street, last);
    // "Rue du Lac 3", "Im Haufland 12a": the name begins with a word that says it is one.
    let opener = (last.saturating_sub(3)..last).find(|&i| {
        let capitalised = u.tokens[i].capitalised || u.within(Cue::StreetOpener, i) || u.before(Cue::Is, i).is_none();
        // "an der Bahnhofstrasse" is on it, while "Im Rain" is its name.
        let of_the_name =
            !known || (!u.within(Cue::PlainStreet, last) && (u.tokens[i].capitalised || u.word(i) == "im"));
        (u.at(Cue::StreetOpener, i).is_some()
            || (u.at(Cue::StreetPreposition, i).is_some() && capitalised && of_the_name))
            && (i..last).all(|j| {
                (is_part(j) || is_in_name(j) || (j == i + 1 && u.word(j) == "." && u.word(i).len() <= 3))
                    && !u.within(Cue::Is, j)
            })
            && u.skip(Cue::StreetPreposition, i) + usize::from(u.within(Cue::StreetOpener, i)) * 3 >= last
    });
    let labelled = u.has_in(Cue::StreetLabel, last.saturating_sub(5)..last);
    let is_month = u.within(Cue::Month, last) && !u.tokens[last].hyphenated;
    let plausible = !u.is_function_word(last) && !is_month && !u.within(Cue::PostalLabel, last);
    if !is_part(last)
        || !(known || (plausible && (code_follows || labelled || (opener.is_some() && !u.is_common(last)))))
    {
        // French order: "12 rue du Lac".
        let name = u.skip_sign(",", end);
        if u.at(Cue::StreetOpener, name).is_some() {
            let words = (name..name + 6).take_while(|&i| is_part(i)).count();
            return (words > 1 && !u.is(name + words, |t| t.is_number && t.folded.len() <= 3))
                .then_some(number..name + words);
        }
        // English order: "12 High Street".
        let street =
            (end..end + 4).take_while(|&i| is_part(i) && !u.is_function_word(i)).find(|&i| u.within(Cue::Street, i))?;
        return Some(number..street + 1);
    }
    let mut start = opener.unwrap_or(last);
    // "Alte Landstrasse", "Zürcher Strasse" and "Conrad-Meyer-Weg" begin earlier.
    while start > 0 && is_part(start - 1) {
        let bare_kind = start == last && u.within(Cue::StreetKind, last) && !u.is_function_word(start - 1);
        if !(u.tokens[start].hyphenated || bare_kind || u.within(Cue::StreetAdjective, start - 1)) {
            break;
        }
        start -= 1;
    }
    // "St. Gallerstrasse", "Ob. Bahnhofstrasse"
    if u.word_before(start) == "." && u.within(Cue::StreetTitle, start.wrapping_sub(2)) {
        start -= 2;
    }
    let care_of = (start.saturating_sub(8)..start).find(|&i| u.at(Cue::CareOf, i).is_some());
    Some(care_of.filter(|at| !u.raw(*at..end).contains('\n')).unwrap_or(start)..end)
}

/// The name of a town at `i`: one word, or more as in "St. Gallen", "Wangen an der Aare" and "Pfäffikon ZH".
fn town_at(u: &Utterance<'_>, covered: &Cover, i: usize) -> Option<Span> {
    let is_name = |j: usize| {
        u.is(j, |t| t.is_word) && !covered.has(j) && !u.is_function_word(j) && !names::is_cue(u, j) && !is_label(u, j)
    };
    let first = u.at(Cue::TownOpener, i).map_or(i, |hit| u.skip_sign(".", hit.span.end));
    let first = if is_name(first) { first } else { i };
    if !is_name(first)
        || u.is(first + 1, |t| t.glued && t.is_number)
        || u.tokens[first].glued && u.is(first.wrapping_sub(1), |t| t.is_number)
        || (u.is_common(first) && !u.tokens[first].capitalised)
    {
        return None;
    }
    // "Uetikon am See", but not "Fällanden am Montag".
    let goes_on = |j: usize| {
        is_name(j)
            && (!u.is_common(j)
                || (u.tokens[j].capitalised && !u.within_any(&[Cue::Weekday, Cue::Month, Cue::DayPart, Cue::Group], j)))
    };
    let mut end = first + 1;
    loop {
        end = match u.at(Cue::TownJoint, end) {
            _ if u.is(end, |t| t.hyphenated && t.is_word)
                || (u.within(Cue::Canton, end)
                    && (!u.is(end + 1, |t| t.is_word) || u.within(Cue::Polite, end + 1))) =>
            {
                end + 1
            }
            // "Biel/Bienne"
            _ if u.word(end) == "/" && u.tokens[end].glued && u.is(end + 1, |t| t.glued) && is_name(end + 1) => end + 2,
            Some(joint) if goes_on(u.skip_sign(".", joint.span.end)) => u.skip_sign(".", joint.span.end) + 1,
            _ => return Some(i..end),
        };
    }
}

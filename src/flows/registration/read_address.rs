//! The family's street, postal code and town.

use itertools::Itertools;

use super::{Registration, read::Reader, slot};
use crate::language::{Span, Utterance, contact};

impl Registration<'_> {
    pub(super) fn read_address(&self, r: &mut Reader<'_>) {
        let u = r.u;
        if let Some((street, span)) = self.renumbered(u) {
            r.taken.take(span);
            r.reading.propose(slot::STREET, street);
        }
        let mut postal = contact::postal(u, &r.taken);
        let expected = matches!(r.asked, slot::PARENT | slot::STREET | slot::POSTAL_CODE | slot::CITY);
        let first_free =
            u.all().find(|&i| !r.taken.has(i) && u.tokens[i].is_word && !u.is_common(i) && !u.within("town_lead", i));
        if matches!(r.asked, slot::STREET | slot::POSTAL_CODE | slot::CITY) && postal == contact::Postal::default() {
            let number = u.all().find(|&i| !r.taken.has(i) && u.tokens[i].is_number && !u.is_negated(i));
            match (r.asked, first_free, number) {
                (slot::STREET, Some(first), Some(number))
                    if number > first && number - first <= 3 && u.word(number).len() <= 3 && u.len() <= number + 3 =>
                {
                    postal.street = Some(first..number + 1 + usize::from(u.is(number + 1, |t| t.glued && t.is_word)));
                }
                (slot::POSTAL_CODE, _, Some(number)) => postal.code = Some(number..number + 1),
                (slot::POSTAL_CODE | slot::CITY, Some(first), None)
                    if r.taken.unexplained(u) <= 3
                        && (u.word_count() == 1 || !u.within("also_a_name", first))
                        && !u.has("negation")
                        && !u.within("hesitation", first)
                        && !u.has("decline") =>
                {
                    postal.city = contact::city_at(
                        u,
                        &r.taken,
                        u.skip_back("town_opener", first - usize::from(u.word_before(first) == ".")),
                    );
                }
                _ => {}
            }
        }
        // "Fällanden 8117" and "8600, Dübendorf"
        if let (slot::POSTAL_CODE, Some(code), None) = (r.asked, &postal.code, &postal.city) {
            let town = |at: usize| contact::city_at(u, &r.taken, at).filter(|city| !u.is_common(city.start));
            postal.city = town(u.skip_sign(",", code.end)).filter(|city| city.end + 1 >= u.len()).or_else(|| {
                town(first_free?)
                    .filter(|city| u.skip_sign(",", city.end) == code.start && !u.within("postal_label", city.start))
            });
            // "8122, that's Binz": the one word that is left.
            let is_idle = |i: usize| {
                u.tokens[i].is_sign() || ["town_lead", "postal_label", "polite"].iter().any(|list| u.within(list, i))
            };
            let left = u.all().filter(|i| !r.taken.has(*i) && !code.contains(i) && !is_idle(*i)).exactly_one();
            postal.city = postal.city.take().or_else(|| town(left.ok()?));
        }
        // "wir wohnen in Benglen, die Postleitzahl suche ich noch"
        if r.asked == slot::POSTAL_CODE && postal.city.is_none() {
            let towns = u.hits("in").filter_map(|hit| contact::city_at(u, &r.taken, hit.span.end));
            postal.city =
                towns.filter(|city| !u.is_common(city.start) && !u.within("month", city.start)).exactly_one().ok();
        }
        let labelled = u.has("postal_label") || u.has("city_label") || u.has("street_label");
        let theirs = r.asked.starts_with("emergency")
            && !u.has("wrong")
            && !u.hits("whose").any(|hit| hit.value == slot::PARENT);
        let known_code = postal.code.as_ref().is_some_and(|code| u.word(code.start).len() == 4)
            && postal.city.is_some()
            && r.asked == "confirm";
        let meant = (expected || labelled || known_code || postal.street.is_some()) && !theirs;
        let parts = [(slot::STREET, postal.street), (slot::POSTAL_CODE, postal.code), (slot::CITY, postal.city)];
        for (slot, span) in parts.into_iter().filter_map(|(slot, span)| Some((slot, span?))).filter(|_| meant || theirs)
        {
            r.taken.take(span.clone());
            if meant {
                r.sources.push((slot, span.start));
                r.reading.propose(slot, u.raw(span));
            }
        }
    }

    /// "Die Hausnummer ist 12a" keeps the street, or goes with one that stands under a label of its own.
    fn renumbered(&self, u: &Utterance<'_>) -> Option<(String, Span)> {
        let label = u.hits("house_number").next()?;
        let at = u.skip("filler", u.skip("is", u.skip_sign(":", label.span.end)));
        let end = at + 1 + usize::from(u.is(at + 1, |t| t.glued && t.is_word));
        let apart = u.hits_in("street_label", 0..label.span.start).last().filter(|hit| u.word(hit.span.end) == ":");
        if let Some(hit) = apart.filter(|_| u.digits(at).is_some()) {
            let name = hit.span.end + 1..label.span.start - 1;
            let is_name = (1..=4).contains(&name.len()) && name.clone().all(|i| u.tokens[i].is_word);
            return is_name.then(|| (format!("{} {}", u.raw(name), u.raw(at..end)), hit.span.start..end));
        }
        let (street, old) = self.draft.street.as_ref()?.rsplit_once(' ')?;
        (old.starts_with(|c: char| c.is_ascii_digit()) && u.digits(at).is_some() && !u.has("street"))
            .then(|| (format!("{street} {}", u.raw(at..end)), label.span.start..end))
    }
}

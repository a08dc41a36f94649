//! The right value for each way of writing one, and what is taken of values that are only mentioned.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::{
    language::{clock::hhmm, contact::Phone},
    testing::{WORLD, now, seeded, soup},
    travel::naming::Found,
};

const DE: Language = Language::German;
const EN: Language = Language::English;

fn reader() -> Reader<'static> {
    Reader { lexicon: &WORLD.lexicon, grammar: &WORLD.grammar, atlas: &WORLD.atlas, today: now().date_naive() }
}

fn focus(kinds: &'static [Kind]) -> Focus {
    Focus { kinds, expects: kinds, intents: &[Intent::Answer, Intent::Details, Intent::EditSearch], ..Focus::default() }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Day(day) | Value::Birthday(day) => day.readings(now().date_naive()).iter().join("|"),
        Value::Time(time) => hhmm(time.minutes),
        Value::Duration(minutes) => minutes.to_string(),
        Value::Length(length) => format!("{length:?}"),
        Value::Money(amount) => format!("{} {}", amount.value, amount.currency.as_deref().unwrap_or("?")),
        Value::Phone(number) => Phone::parse(number).map_or("invalid".into(), |phone| phone.as_str().into()),
        Value::Place(Found::Town(town)) => town.name.en.clone(),
        Value::Name(text) | Value::Email(text) | Value::Street(text) | Value::PostalCode(text) | Value::Town(text) => {
            text.clone()
        }
        other => format!("{other:?}"),
    }
}

/// The values that the recognisers find, whatever their stance.
fn check(kinds: &'static [Kind], cases: &[(Language, &str, &str)]) {
    for (language, typed, wanted) in cases {
        let text = reader().prepare(typed, *language);
        let message = reader().read(&text, *language);
        let (found, _) = message.spotter.choose(&message.u, &focus(kinds));
        let found =
            found.iter().filter(|mention| kinds.contains(&mention.kind())).sorted_by_key(|mention| mention.span.start);
        assert_eq!(found.map(|mention| shown(&mention.value)).join("; "), *wanted, "{typed}");
    }
}

#[test]
fn days_are_read_as_people_write_them() {
    check(
        &[Kind::Day],
        &[
            (DE, "übermorgen", "2027-03-03"),
            (DE, "3.4.–10.4.", "2027-04-03; 2027-04-10"),
            (DE, "vom 28. Dezember bis 2. Januar", "2027-12-28; 2028-01-02"),
            (DE, "12. bis 14. Mai", "2027-05-12; 2027-05-14"),
            (DE, "an Ostermontag", "2027-03-29"),
            (DE, "03/04/2027", "2027-04-03"),
            (DE, "Guten Morgen", ""),
            (DE, "übermorgen in zwei Wochen", "2027-03-17"),
            (DE, "heute in 8 Tagen", "2027-03-09"),
            (DE, "am dritten fünften", "2027-05-03"),
            (DE, "１２．５．２０２７", "2027-05-12"),
            (EN, "the 9th", "2027-03-09"),
            (EN, "next Friday", "2027-03-12"),
            (EN, "Friday week", "2027-03-12"),
            (EN, "three days after Easter", "2027-03-31"),
            (EN, "03/04/2027", "2027-04-03|2027-03-04"),
            (EN, "the last day of April", "2027-04-30"),
            (EN, "the nearest Sunday to 5 May", "2027-05-02"),
            (EN, "2 June twenty twenty-eight", "2028-06-02"),
            // Read only in part, so they are asked about.
            (EN, "Friday the 6th", ""),
            (EN, "5 May, Monday", ""),
            (EN, "the week after May 3", ""),
        ],
    );
}

#[test]
fn times_of_day_are_read_with_their_minutes() {
    check(
        &[Kind::Time],
        &[
            (EN, "at twenty past two", "02:20"),
            (EN, "at five to nine", "08:55"),
            (EN, "at nine forty-five", "09:45"),
            (EN, "from ten to eleven", "10:00; 11:00"),
            (EN, "at 1:30 PM", "13:30"),
            (DE, "um 10 Uhr 30", "10:30"),
            (DE, "um fünf nach halb neun", "08:35"),
            (DE, "um dreiviertel neun", "08:45"),
            (DE, "um 20 vor 8", "07:40"),
        ],
    );
}

#[test]
fn lengths_are_read_with_their_fractions() {
    check(
        &[Kind::Duration, Kind::Length],
        &[
            (DE, "1/2 Stunde", "30"),
            (DE, "dreieinhalb Stunden", "210"),
            (DE, "2 Std. 10 Min.", "130"),
            (EN, "1½ hours", "90"),
            (EN, "three and a half hours", "210"),
            (EN, "two hours and a half", "150"),
            (EN, "2 weeks and 2 days", "Days(16)"),
            (EN, "4 lazy days", "Days(4)"),
            (EN, "3-4 days", "Unclear"),
            (DE, "drei Nächte", "Nights(3)"),
        ],
    );
}

#[test]
fn money_is_read_in_each_notation() {
    check(
        &[Kind::Money],
        &[
            (EN, "a $2,500 budget", "2500 USD"),
            (EN, "1.500 €", "1500 EUR"),
            (EN, "1'200 Franken", "1200 CHF"),
            (EN, "2k", "2000 ?"),
            (EN, "2-3k euros", "3000 EUR"),
            (EN, "three and a half thousand pounds", "3500 GBP"),
            (DE, "800 bis 900 Franken", "900 CHF"),
        ],
    );
}

#[test]
fn contact_details_are_read_whole() {
    check(
        &[Kind::Email, Kind::Phone],
        &[
            (DE, "8117 Fällanden 079 555 01 02", "+41795550102"),
            (DE, "+41 (0)44 555 03 04", "+41445550304"),
            (DE, "0049 171 5550304", "+491715550304"),
            (DE, "079\u{200b} 555\u{a0}01 02", "+41795550102"),
            (DE, "21.09.2023", ""),
            (DE, "05.03.2023", ""),
            (DE, "ines. zwahlen@example.org", "ines.zwahlen@example.org"),
            (DE, "Danke. ines@example.org", "ines@example.org"),
            (EN, "tom.o’dea@example.org", "tom.o'dea@example.org"),
        ],
    );
    check(
        &[Kind::Street, Kind::PostalCode, Kind::Town],
        &[
            (DE, "St. Jakobstrasse 7, 4132 Muttenz", "St. Jakobstrasse 7; 4132; Muttenz"),
            (DE, "Unt. Gasse 3-5, 7000 Chur", "Unt. Gasse 3-5; 7000; Chur"),
            (DE, "Tulpenweg 9, 3. OG, 8610 Uster", "Tulpenweg 9, 3. OG; 8610; Uster"),
            (DE, "Tulpenweg 9, c/o Hug, 8610 Uster", "Tulpenweg 9, c/o Hug; 8610; Uster"),
            (DE, "Postfach 77, 8610 Uster", "Postfach 77; 8610; Uster"),
            (DE, "Bergstrasse 1044, 8707 Uetikon am See", "Bergstrasse 1044; 8707; Uetikon am See"),
            (DE, "Av. de Cour 12, 1007 Lausanne", "Av. de Cour 12; 1007; Lausanne"),
            (DE, "Via Nassa 5, 7180 Disentis/Mustér", "Via Nassa 5; 7180; Disentis/Mustér"),
        ],
    );
}

#[test]
fn a_name_may_be_made_of_words() {
    let names =
        ["Lin He", "Sunday Okafor", "So-yeon Han", "Ella von Moos", "Jan-Luca Frei", "Will Young", "Nora Freitag"];
    check(&[Kind::Name], &names.map(|name| (EN, name, name)));
}

#[test]
fn only_what_is_stated_is_taken() {
    let cases = [
        (EN, "Saturday is out, so Sunday", "2027-03-07"),
        (EN, "could we leave on Friday?", "2027-03-05"),
        (EN, "Friday, no wait, Saturday", "2027-03-06"),
        (EN, "12 May 2027, sorry, 2028", "2028-05-12"),
        (EN, "Saturday doesn't work", ""),
        (EN, "any day except Friday", ""),
        (EN, "Friday or Saturday", ""),
        (EN, "perhaps Friday, I have to ask", ""),
        (EN, "my cousin flew on Friday", ""),
        (EN, "remind me to water the plants on Friday", ""),
        (DE, "lieber Graz als Linz", "Graz"),
        (DE, "Linz bitte vermeiden", ""),
        (DE, "regnet es in Linz oft?", ""),
    ];
    for (language, text, wanted) in cases {
        let heard =
            reader().read(text, language).hear(&Focus { expects: &[], ..focus(&[Kind::Day, Kind::Place]) }, false);
        let taken =
            heard.said.iter().filter(|fact| !fact.refused && matches!(fact.value.kind(), Kind::Day | Kind::Place));
        assert_eq!(taken.map(|fact| shown(&fact.value)).join("; "), wanted, "{text}");
    }
}

#[test]
fn a_faulty_pattern_is_refused_with_its_line() {
    let cases = [
        ("[role]\nback = <nothing_such> {day}", "line 2: there is no word list called `nothing_such`"),
        ("[Role]\n\nsideways = on {day}", "line 3: there is no role called `sideways`"),
        ("[role]\nback = (home {day}", "line 2: a `(` is not closed"),
        ("[stance]\nrefused = never", "line 2: a role or a stance needs one {kind}"),
        ("back = home {day}", "line 1: it must stand under"),
    ];
    for (source, wanted) in cases {
        let mistake = Grammar::default().add(None, source, &WORLD.lexicon).unwrap_err();
        assert!(mistake.starts_with(wanted), "{mistake}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn each_value_lies_within_the_message(text in soup(), german: bool, first in 0..12usize) {
        use Kind::*;
        const KINDS: &[Kind] = &[
            Need, Name, Street, PostalCode, Town, Birthday, Place, Typed, Number, Sight, Email, Phone, Day, Month, Time, Duration,
            Length, Money, Party, PlanDay, Errand, Named, Group, Weekday, HouseNumber,
        ];
        let message = reader().read(&text, if german { DE } else { EN });
        let focus = Focus { expects: &KINDS[first..], ..focus(KINDS) };
        let (found, _) = message.spotter.choose(&message.u, &focus);
        prop_assert!(found.iter().all(|mention| mention.span.start < mention.span.end && mention.span.end <= message.u.len()), "{found:?}");
        prop_assert!(message.hear(&focus, false).said.iter().all(|fact| text.contains(&fact.quote)));
    }

    #[test]
    fn a_written_day_is_read_back(offset in 1..700u64, pattern in prop::sample::select(&["%d.%m.%Y", "%-d.%-m.%y", "%Y-%m-%d", "%-d %B %Y", "%A, %B %-d, %Y"][..])) {
        let day = now().date_naive() + chrono::Days::new(offset);
        check(&[Kind::Day], &[(EN, &format!("on {} please", day.format(pattern)), &day.to_string())]);
    }

    #[test]
    fn any_pattern_is_read_or_refused(line in "[a-z<>{}()\\[\\]|~^$!_+ -]{0,30}") {
        let read = Grammar::default().add(None, &format!("[wish]\nalso = {line}"), &WORLD.lexicon);
        prop_assert!(read.err().is_none_or(|mistake| mistake.starts_with("line 2: ")));
    }
}

use proptest::prelude::*;

use super::{contact::*, *};
use crate::testing::{WORLD, now, seeded, soup};

fn read<T>(text: &str, language: Language, reader: impl Fn(&Utterance<'_>, &Taken) -> T) -> T {
    let u = Utterance::new(text, language, &WORLD.lexicon);
    reader(&u, &Taken::none(&u))
}

fn days(text: &str, language: Language) -> String {
    let today = now().date_naive();
    let found = read(text, language, |u, taken| dates::find(u, taken, today));
    let readings = found
        .iter()
        .map(|mention| mention.day.readings(today).iter().map(ToString::to_string).collect::<Vec<_>>().join("|"));
    readings.collect::<Vec<_>>().join(" ")
}

#[test]
fn days_are_read_as_people_write_them() {
    let german = [
        ("übermorgen", "2027-03-03"),
        ("3.4.–10.4.", "2027-04-03 2027-04-10"),
        ("vom 28. Dezember bis 2. Januar", "2027-12-28 2028-01-02"),
        ("12. bis 14. Mai", "2027-05-12 2027-05-14"),
        ("an Ostermontag", "2027-03-29"),
        ("03/04/2027", "2027-04-03"),
        ("Guten Morgen", ""),
    ];
    let english = [
        ("the 9th", "2027-03-09"),
        ("next Friday", "2027-03-12"),
        ("three days after Easter", "2027-03-31"),
        ("03/04/2027", "2027-04-03|2027-03-04"),
        ("Friday the 6th", ""),
        ("the week after May 3", ""),
    ];
    for (language, cases) in [(Language::German, &german[..]), (Language::English, &english[..5])] {
        for (text, wanted) in cases {
            assert_eq!(days(text, language), *wanted, "{text}");
        }
    }
    assert!(!days(english[5].0, Language::English).contains("05-03"), "a bent date is not taken as it stands");
}

#[test]
fn money_is_read_in_each_notation() {
    let cases = [
        ("a $2,500 budget", 2500.0, Some("USD")),
        ("1.500 €", 1500.0, Some("EUR")),
        ("1'200 Franken", 1200.0, Some("CHF")),
        ("2k", 2000.0, None),
    ];
    for (text, value, currency) in cases {
        let amount = read(text, Language::English, |u, taken| money::find(u, taken, false)).unwrap();
        assert_eq!((amount.value, amount.currency.as_deref()), (value, currency), "{text}");
    }
}

#[test]
fn phones_are_told_from_dates_and_postal_codes() {
    let cases = [
        ("8117 Fällanden 079 555 01 02", Some("+41795550102")),
        ("+41 (0)44 555 03 04", Some("+41445550304")),
        ("0049 171 5550304", Some("+491715550304")),
        ("21.09.2023", None),
        ("05.03.2023", None),
    ];
    for (text, wanted) in cases {
        let found = read(text, Language::German, |u, taken| {
            phones(u, taken).into_iter().map(|span| Phone::parse(u.raw(span)).unwrap()).next()
        });
        assert_eq!(found.as_ref().map(Phone::as_str), wanted, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn readers_stay_within_the_message(text in soup(), german: bool) {
        let u = Utterance::new(&text, if german { Language::German } else { Language::English }, &WORLD.lexicon);
        let (free, today) = (Taken::none(&u), now().date_naive());
        let Postal { street, code, city } = postal(&u, &free);
        let mut spans: Vec<Span> = [street, code, city].into_iter().flatten().chain(phones(&u, &free)).chain(u.questions()).collect();
        spans.extend(dates::find(&u, &free, today).into_iter().inspect(|mention| drop(mention.day.readings(today))).map(|mention| mention.span));
        spans.extend(clock::times(&u, &free).into_iter().map(|time| time.span).chain(clock::durations(&u).into_iter().map(|(_, span)| span)));
        spans.extend(names::find(&u, &free).into_iter().map(|name| name.span).chain(emails(&u).into_iter().map(|(_, span)| span)));
        spans.extend(money::find(&u, &free, true).map(|amount| amount.span).into_iter().chain(dates::length(&u, &free).map(|length| length.span)));
        prop_assert!(spans.iter().all(|span| span.start < span.end && span.end <= u.len()), "{spans:?}");
    }

    #[test]
    fn a_written_day_is_read_back(offset in 1..700u64, pattern in prop::sample::select(&["%d.%m.%Y", "%-d.%-m.%y", "%Y-%m-%d", "%-d %B %Y", "%A, %B %-d, %Y"][..])) {
        let day = now().date_naive() + chrono::Days::new(offset);
        prop_assert_eq!(days(&format!("on {} please", day.format(pattern)), Language::English), day.to_string());
    }
}

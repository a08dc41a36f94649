//! Families for tests.

use chrono::{NaiveDate, Weekday};

use super::{WORLD, now};
use crate::{
    language::{Language, contact::Phone},
    message::{Channel, UserId},
    playgroup::*,
};

pub fn user(number: usize) -> UserId {
    UserId::new(Channel::Terminal, format!("u{number}"))
}

pub fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

pub fn indoors(days: &[Weekday]) -> Vec<BookedDay> {
    days.iter().map(|day| BookedDay { day: *day, group: "indoor".into() }).collect()
}

/// Confirmed for Monday and Wednesday from 1 March 2027.
pub fn enrolment(number: usize, family: usize, name: &str) -> Enrolment {
    let child =
        Child { full_name: name.into(), date_of_birth: date("2024-03-14"), special_needs: Some(NO_NEEDS.into()) };
    let first = WORLD.playgroup.quote(date("2027-03-01"), &indoors(&[Weekday::Mon, Weekday::Wed]), number != family);
    let (id, family) = (format!("R-2027-{number:03}"), FamilyId(format!("R-2027-{family:03}")));
    let new = Enrolment::new(
        id,
        family,
        child,
        first,
        &WORLD.playgroup,
        now().fixed_offset(),
        (Channel::Terminal, Language::English),
    );
    Enrolment { status: Status::Accepted, billed_once: new.one_off.total(), ..new }
}

/// So many families of one child. The first is Mia Muster's, and each has the user of its number.
pub fn office_of(families: usize) -> Office {
    let mut office = Office::default();
    for number in 1..=families {
        let own = enrolment(number, number, if number == 1 { "Mia Muster" } else { "Leo Frei" });
        let parent =
            Parent { full_name: "Anna Muster".into(), phone: Phone::parse("079 555 01 02"), ..Parent::default() };
        let member = Member { user: user(number), chat: user(number).private_chat().unwrap() };
        office.apply(Family::new(own.family.clone(), Contacts { parent, ..Contacts::default() }, Some(member)).into());
        office.apply(own.into());
    }
    office
}

//! What a registered family's message is about, and which days it means.

use chrono::{Datelike, Days, NaiveDate, Weekday};

use super::{
    Bureau,
    arguments::{date_of, month_of},
};
use crate::{
    message::UserId,
    playgroup::{Enrolment, Playgroup, Stretch},
    understand::{Day, Fact, Facts, Focus, Kind, Length, Message, News, Role, Said, Value, Wish, named},
};

/// All that it names, in whatever way: "won't come on Monday" is about Monday.
pub(super) fn said(message: &Message<'_>) -> Said {
    use Wish::*;
    message.names(&Focus {
        kinds: &[Kind::Day, Kind::Month, Kind::Length, Kind::Time, Kind::Phone, Kind::Email],
        wishes: &[
            JustOnce,
            Late,
            Fetching,
            Lasting,
            Custody,
            AsksIfOpen,
            AsksPosition,
            AsksBalance,
            Until,
            Since,
            EndOf,
            BackOn,
            ThisWeek,
            NextWeek,
            WeekAfterNext,
            EndOfYear,
            Between,
            NextSchoolYear,
            NextYear,
            Away,
            NotAway,
            LastDay,
            Catching,
            OtherDays,
            AddsContact,
        ],
        ..Focus::default()
    })
}

/// The user's enrolments that are not over: of the children that the message names, else of all.
pub fn children<'a>(b: Bureau<'a>, user: &UserId, message: &Message<'_>) -> Vec<&'a Enrolment> {
    let mut own = b.office.register.of_user(user);
    own.retain(|own| own.status.is_open() && own.last_day(b.playgroup) >= b.today());
    if own.iter().any(|own| message.calls(own.child.given_name())) {
        own.retain(|own| message.calls(own.child.given_name()));
    }
    own
}

/// Whether news of who fetches a child holds beyond one day.
pub(super) fn lasts(said: &Said) -> bool {
    let is_dated =
        said.names(&[Kind::Day]) || said.has_any(&[Wish::JustOnce, Wish::ThisWeek, Wish::NextWeek, Wish::Late]);
    (said.has(Wish::Fetching) && said.has(Wish::Lasting))
        || (said.has(Wish::Custody) && (!is_dated || said.has(Wish::Lasting)))
}

/// Whether a wish such as "until" takes this value in.
fn is(said: &Said, fact: &Fact, wish: Wish) -> bool {
    said.iter().any(|other| other.is_wish(wish) && other.overlaps(fact))
}

/// A week or a month that is named as a whole.
fn whole(said: &Said, fact: &Fact, today: NaiveDate) -> Option<Stretch> {
    let ahead = match fact.value {
        Value::Month(month) => {
            let named = month_of(month, today + chrono::Months::new(5))?;
            return Some(if is(said, fact, Wish::EndOf) && !is(said, fact, Wish::Until) {
                Stretch::day(named.until)
            } else {
                named
            });
        }
        Value::Wish(Wish::ThisWeek) => 0,
        Value::Wish(Wish::NextWeek) => 7,
        Value::Wish(Wish::WeekAfterNext) => 14,
        _ => return None,
    };
    let week = (today + Days::new(ahead)).week(Weekday::Mon);
    Some(Stretch::new(week.first_day(), week.last_day()))
}

/// The days from today on that a message is about. None if one of them would be a guess.
pub(super) fn days(said: &Said, today: NaiveDate, is_aside: impl Fn(&Fact) -> bool) -> Vec<Stretch> {
    let mut found: Vec<Stretch> = Vec::new();
    for fact in said.iter().filter(|fact| !is(said, fact, Wish::Since)) {
        let ends = is(said, fact, Wish::Until) || (said.has(Wish::Between) && found.len() == 1);
        let is_return = is(said, fact, Wish::BackOn);
        // "those two Mondays"
        let is_plural = matches!(fact.value, Value::Day(Day::Weekday(_))) && fact.quote.ends_with('s');
        // "that day"
        let is_repeated = matches!(fact.value, Value::Day(Day::Later(0))) && !found.is_empty();
        if is_plural || is_repeated || (fact.value.kind() == Kind::Day && !ends && !is_return && is_aside(fact)) {
            continue;
        }
        // "ab Mai sind wir weg" has no end.
        if fact.value.kind() == Kind::Month
            && fact.is(Role::Start)
            && !said.has_any(&[Wish::Until, Wish::BackOn])
            && !said.names(&[Kind::Length])
        {
            return Vec::new();
        }
        let base = found.last().filter(|_| ends || is_return).map_or(today, |last| last.from);
        // "next week on Monday and Wednesday"
        let weeks = said.iter().filter(|other| other.sentence == fact.sentence && other.value.kind() == Kind::Wish);
        let week = weeks.filter(|other| !is(said, other, Wish::BackOn)).find_map(|other| whole(said, other, today));
        let has_days = named!(said, Day).any(|(_, day)| day.sentence == fact.sentence && !is(said, day, Wish::BackOn));
        let named = match fact.value {
            Value::Day(day @ Day::Weekday(_)) if is_return => date_of(day, base + Days::new(1)).map(Stretch::day),
            Value::Day(day @ Day::Weekday(_)) => {
                date_of(day, week.map_or(base, |week| week.from.max(base))).map(Stretch::day)
            }
            Value::Day(day) => date_of(day, base).map(Stretch::day),
            _ if let Some(whole) = whole(said, fact, today)
                && (!has_days || ends || is_return || is_added(said, fact)) =>
            {
                Some(whole)
            }
            _ => continue,
        };
        let Some(named) = named else { return Vec::new() };
        let until = if is_return { named.from - Days::new(1) } else { named.until };
        match found.last_mut() {
            Some(last) if ends || is_return => last.until = until.max(last.from),
            None if ends || is_return => found.push(Stretch::new(today, until)),
            _ => found.push(named),
        }
    }
    if let Some(count) = length(said)
        && found.len() <= 1
        && found.iter().all(|only| only.from == only.until)
    {
        let from = found.pop().map_or(today, |only| only.from);
        found.push(Stretch::new(from, from + Days::new(count - 1)));
    }
    let ahead = Stretch::new(today, today + Days::new(366));
    found.into_iter().filter_map(|stretch| stretch.within(ahead)).collect()
}

/// "today and the rest of this week" names the week besides the day.
fn is_added(said: &Said, week: &Fact) -> bool {
    named!(said, Day).all(|(day, fact)| !matches!(day, Day::Weekday(_)) && fact.part != week.part)
}

/// "for two weeks", but not "ill since two days".
fn length(said: &Said) -> Option<u64> {
    named!(said, Length).filter(|(_, fact)| !is(said, fact, Wish::Since)).find_map(|(length, _)| match length {
        Length::Days(days @ 1..) | Length::Months(days @ 1..) => Some((*days).min(366).into()),
        _ => None,
    })
}

/// "the end of July" and "from August" both mean 31 July.
fn last_day(said: &Said, playgroup: &Playgroup, today: NaiveDate) -> Option<NaiveDate> {
    let of_fact = |fact: &Fact| match fact.value {
        Value::Month(month) => {
            let named = month_of(month, today + chrono::Months::new(5))?;
            let is_first = fact.is(Role::Start) && !is(said, fact, Wish::EndOf);
            Some(if is_first { named.from - Days::new(1) } else { named.until })
        }
        Value::Day(day) if !is(said, fact, Wish::Since) => {
            date_of(day, today).map(|date| if date.day() == 1 && date > today { date - Days::new(1) } else { date })
        }
        _ => None,
    };
    // The day of the move may be named too, so one that is called an end comes first.
    let ends = said.iter().filter(|fact| is(said, fact, Wish::EndOf) || is(said, fact, Wish::Until));
    let year_ends = said
        .has_any(&[Wish::EndOfYear, Wish::NextSchoolYear, Wish::NextYear])
        .then(|| playgroup.year(playgroup.school_year(today)).until);
    ends.chain(said.iter()).filter_map(of_fact).find(|day| *day >= today).or(year_ends)
}

/// The last day that a message names for a child who leaves.
pub fn leaving_day(b: Bureau<'_>, message: &Message<'_>) -> Option<NaiveDate> {
    last_day(&said(message), b.playgroup, b.today())
}

/// It gives a number or an address, and nothing about days.
pub fn is_about_contacts(message: &Message<'_>) -> bool {
    let said = message.names(&Focus {
        kinds: &[Kind::Phone, Kind::Email, Kind::Street, Kind::Weekday, Kind::Group],
        ..Focus::default()
    });
    said.names(&[Kind::Phone, Kind::Email, Kind::Street]) && !said.names(&[Kind::Weekday, Kind::Group])
}

/// The days that a child will miss.
pub fn missed(b: Bureau<'_>, message: &Message<'_>) -> Vec<Stretch> {
    let said = said(message);
    let has_several = said.iter().filter(|fact| fact.value.kind() == Kind::Day).count() > 1
        || said.has_any(&[Wish::ThisWeek, Wish::NextWeek]);
    days(&said, b.today(), |day| has_several && message.is_no_absence_on(day))
}

/// The classifier's word, unless plain words say that a person must read it.
pub fn read(message: &Message<'_>) -> News {
    let said = said(message);
    let is_one_swap = said.has(Wish::OtherDays)
        && said.has_any(&[Wish::JustOnce, Wish::ThisWeek, Wish::NextWeek])
        && !said.has(Wish::Lasting);
    let is_dated = said.names(&[Kind::Day]);
    match message.news() {
        _ if said.has(Wish::AsksBalance) && message.has_question() => News::Question,
        News::Absence | News::Team if said.has(Wish::NotAway) => News::Comes,
        News::Question if is_one_swap => News::Team,
        News::Absence if said.has(Wish::Catching) && !is_dated => News::Team,
        News::Team | News::Question if is_dated && said.has(Wish::LastDay) && !message.has_question() => News::Leave,
        News::Team if is_dated && said.has(Wish::Away) && !said.has(Wish::Fetching) => News::Absence,
        News::Absence | News::Change
            if is_one_swap
                || (said.has(Wish::Late) && (said.names(&[Kind::Time]) || !said.names(&[Kind::Day, Kind::Month]))) =>
        {
            News::Team
        }
        News::Change if said.has(Wish::Fetching) && !said.names(&[Kind::Phone]) => News::Team,
        News::Question | News::Change | News::Comes if said.has(Wish::Custody) && !message.has_question() => News::Team,
        News::Absence | News::Team if said.has(Wish::AsksIfOpen) && message.has_question() => News::Question,
        news => news,
    }
}

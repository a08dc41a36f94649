//! Groups and days as a spreadsheet has them: "Mo, Mi", "Wald", "Indoor playgroup on Monday; Forest playgroup on Monday".

use chrono::{NaiveDate, Weekday};
use itertools::Itertools;

use super::columns::entries;
use crate::{
    language::{fold, say},
    message::Rich,
    office::Bureau,
    playgroup::{BookedDay, Group},
};

const WEEK: [Weekday; 7] =
    [Weekday::Mon, Weekday::Tue, Weekday::Wed, Weekday::Thu, Weekday::Fri, Weekday::Sat, Weekday::Sun];

/// Days that go together, with their group if that is named.
#[derive(Clone, Default)]
pub(super) struct Wish {
    pub group: Option<String>,
    pub days: Vec<Weekday>,
}

fn weekday(b: Bureau<'_>, word: &str) -> Option<Weekday> {
    let is_named = |day: &Weekday| {
        let names = b.words.in_each_language().map(|words| fold(&words.weekday(*day)));
        names.iter().any(|name| (word.len() >= 2 && name.starts_with(word)) || word.starts_with(name))
    };
    WEEK.into_iter().filter(is_named).exactly_one().ok()
}

/// The error is the word that cannot be read.
pub(super) fn read(b: Bureau<'_>, text: &str) -> Result<Vec<Wish>, String> {
    let (glue, ranges, mut wishes) = (entries(b, "import-glue"), entries(b, "import-range"), vec![Wish::default()]);
    let spaced = fold(text).replace(['-', '–'], " - ").replace([';', '\n'], " ; ");
    let mut is_range = false;
    for word in spaced.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | ';')).filter(|word| !word.is_empty())
    {
        let mut wish = wishes.pop().unwrap_or_default();
        if let Some(day) = weekday(b, word) {
            let first = wish.days.last().copied().filter(|_| std::mem::take(&mut is_range));
            let is_between = |other: &Weekday| {
                first.is_some_and(|first| (1..day.days_since(first)).contains(&other.days_since(first)))
            };
            wish.days.extend(
                b.playgroup.groups.iter().flat_map(|group| group.days.iter().copied()).filter(is_between).chain([day]),
            );
        } else if ranges.iter().any(|own| own == word) {
            is_range = true;
        } else if word == ";" {
            wishes.push(std::mem::take(&mut wish));
        } else if let Some(key) = b.reader.read(word, b.words.language).named_group() {
            if wish.group.as_ref().is_some_and(|other| other != key) {
                // In "Mo Wald, Mi drinnen" the days stand before their group, and this one's have been read.
                let is_after = wishes.is_empty()
                    && text
                        .split_whitespace()
                        .next()
                        .is_some_and(|first| weekday(b, &fold(first.trim_matches([',', '.']))).is_some());
                let days = if is_after && wish.days.len() > 1 { wish.days.split_off(1) } else { Vec::new() };
                wishes.push(std::mem::replace(&mut wish, Wish { group: None, days }));
            }
            wish.group = Some(key.to_owned());
        } else if !glue.iter().any(|own| own == word) && !is_of_a_group(b, word) {
            return Err(word.to_owned());
        }
        wishes.push(wish);
    }
    wishes.retain(|wish| wish.group.is_some() || !wish.days.is_empty());
    Ok(wishes)
}

/// One word of a longer name.
fn is_of_a_group(b: Bureau<'_>, word: &str) -> bool {
    let names = b.playgroup.groups.iter().flat_map(|group| [&group.name.de, &group.name.en]);
    names.flat_map(|name| name.split([' ', '-'])).any(|own| fold(own) == word)
}

/// Whether a title names days or a group, and nothing else.
pub(super) fn is_booking(b: Bureau<'_>, title: &str) -> bool {
    title.len() <= 60 && read(b, title).is_ok_and(|wishes| !wishes.is_empty())
}

/// Gives each day its group. Where that would be a guess, the error says so.
pub(super) fn resolve(
    b: Bureau<'_>,
    wishes: &[Wish],
    born: NaiveDate,
    start: NaiveDate,
) -> Result<Vec<BookedDay>, Rich> {
    let (words, offer) = (b.words, b.playgroup);
    let open = |day: Weekday| offer.groups.iter().filter(move |group| group.days.contains(&day));
    let named = wishes.iter().filter_map(|wish| offer.group(wish.group.as_ref()?)).collect_vec();
    let all_days = wishes.iter().flat_map(|wish| &wish.days);
    let implied = all_days.filter_map(|day| open(*day).exactly_one().ok()).collect_vec();
    let grown = offer.groups.iter().filter(|group| group.first_day(born) <= start.max(b.today())).collect_vec();
    let mut days = Vec::new();
    for (wish, day) in wishes.iter().flat_map(|wish| wish.days.iter().map(move |day| (wish, *day))) {
        let own = wish.group.as_ref().and_then(|key| offer.group(key));
        let meeting =
            |pool: &[&Group]| open(day).filter(|group| pool.iter().any(|other| other.key == group.key)).collect_vec();
        let narrowed = [&named, &implied, &grown].into_iter().map(|pool| meeting(pool)).find(|pool| !pool.is_empty());
        match own.map(|own| meeting(&[own])).or(narrowed).unwrap_or_else(|| open(day).collect())[..] {
            [group] => days.push(BookedDay { day, group: group.key.clone() }),
            [] => return Err(say!(words, "import-not-offered", day = words.weekday(day))),
            _ => return Err(say!(words, "import-which-group", day = words.weekday(day))),
        }
    }
    for group in named {
        match group.days[..] {
            _ if days.iter().any(|day| day.group == group.key) => {}
            [day] => days.push(BookedDay { day, group: group.key.clone() }),
            _ => return Err(say!(words, "import-which-days", group = words.fact(&group.name))),
        }
    }
    days.sort_by_key(|day| {
        (day.day.num_days_from_monday(), offer.groups.iter().position(|group| group.key == day.group))
    });
    days.dedup();
    for group in &offer.groups {
        let (count, allowed) = (days.iter().filter(|day| day.group == group.key).count(), group.day_counts());
        if count > 0 && !allowed.contains(&count) {
            let (name, least, most) = (words.fact(&group.name), *allowed.start(), *allowed.end());
            return Err(say!(words, "import-day-count", group = name, least = least, most = most));
        }
    }
    match days.iter().tuple_combinations().find(|(first, second)| offer.overlaps(first, second)) {
        Some((day, _)) => Err(say!(words, "import-overlap", day = words.weekday(day.day))),
        None if days.is_empty() => Err(say!(words, "import-missing", what = "days")),
        None => Ok(days),
    }
}

//! What each column holds, by its German or English title. The words for that are in the wording, as `column-…`.

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

use super::days;
use crate::{
    documents::table::{Row, Sheet},
    language::{fold, say},
    message::Rich,
    office::Bureau,
};

/// The titles are among so many rows at the top.
const SEARCHED: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Who {
    Emergency,
    Second,
    Mother,
    Father,
    Parent,
    Child,
}

/// Of two that fit a title, the earlier wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum What {
    /// Known, and of no use here.
    Unused,
    Born,
    Email,
    Phone,
    Needs,
    Remarks,
    SchoolYear,
    Start,
    End,
    Monthly,
    Status,
    Language,
    Street,
    PostalCode,
    Town,
    HouseNumber,
    Days,
    Given,
    Surname,
    Name,
    /// A whole name with the surname first.
    Reversed,
    /// A cross books the day or the group that the title names.
    Cross,
}

pub(super) struct Column {
    pub index: usize,
    pub title: String,
    pub who: Who,
    pub what: What,
}

pub(super) struct Layout<'a> {
    pub header: &'a Row,
    pub columns: Vec<Column>,
}

struct Vocabulary {
    who: Vec<(Who, Vec<String>)>,
    what: Vec<(What, Vec<String>)>,
}

/// The folded entries of a message in both languages.
pub(super) fn entries(b: Bureau<'_>, key: &str) -> Vec<String> {
    let lists = b.words.in_each_language().map(|words| words.plain(key));
    lists
        .iter()
        .flat_map(|list| list.split(','))
        .map(|entry| fold(entry.trim()))
        .filter(|entry| !entry.is_empty())
        .collect()
}

/// Where an entry stands in a title. With a `*` it may be part of a longer word.
fn position(title: &str, entries: &[String]) -> Option<usize> {
    let find = |entry: &String| match entry.strip_suffix('*') {
        Some(part) => title.find(part),
        None => title.find(&format!(" {entry} ")),
    };
    entries.iter().filter_map(find).min()
}

impl Vocabulary {
    fn new(b: Bureau<'_>) -> Self {
        let of = |name: &str| entries(b, &format!("column-{name}"));
        let listed = What::VARIANTS.iter().filter(|what| !matches!(what, What::Reversed | What::Cross));
        Self {
            who: Who::VARIANTS.iter().map(|who| (*who, of(who.into()))).collect(),
            what: listed.map(|what| (*what, of(what.into()))).collect(),
        }
    }

    fn read(&self, b: Bureau<'_>, title: &str) -> (Option<Who>, What) {
        let words = fold(title).replace(|c: char| !c.is_alphanumeric(), " ");
        let words = format!(" {} ", words.split_whitespace().join(" "));
        let who = self.who.iter().find(|(_, entries)| position(&words, entries).is_some()).map(|(who, _)| *who);
        let found =
            self.what.iter().filter_map(|(what, entries)| Some((*what, position(&words, entries)?))).collect_vec();
        let at = |wanted: What| found.iter().find(|(what, _)| *what == wanted).map(|(_, at)| *at);
        let what = match (found.first(), at(What::Given), at(What::Surname).or(at(What::Name))) {
            _ if title.len() > 80 => What::Unused,
            _ if days::is_booking(b, title) => What::Cross,
            // "Name, Vorname", but not the "name" of "first name".
            (Some((What::Given, _)), Some(given), Some(surname)) if surname < given => What::Reversed,
            (Some((What::Given, _)), ..)
                if at(What::Surname).is_some() || words.contains("vorname name") || words.contains("und name") =>
            {
                What::Name
            }
            (Some((what, _)), ..) => *what,
            (None, ..) if who.is_some() => What::Name,
            (None, ..) => What::Unused,
        };
        (who, what)
    }

    fn columns(&self, b: Bureau<'_>, titles: &[String]) -> Vec<Column> {
        let mut columns: Vec<Column> = Vec::new();
        for (index, title) in titles.iter().enumerate() {
            let (named, mut what) = self.read(b, title);
            let has = |who: Who, what: What| columns.iter().any(|other| other.who == who && other.what == what);
            let before = columns
                .iter()
                .rfind(|other| matches!(other.what, What::Name | What::Given | What::Surname | What::Reversed));
            let who = match (named, what) {
                (Some(who), What::Phone | What::Email) if who != Who::Child => who,
                // A number belongs to the name before it, and a further one is a second number.
                (_, What::Phone | What::Email) => {
                    let own = before.map(|name| name.who).filter(|who| *who != Who::Child && !has(*who, what));
                    let own =
                        own.filter(|who| *who != Who::Emergency || (what == What::Phone && has(Who::Parent, what)));
                    own.filter(|_| before.is_some_and(|name| columns.iter().all(|other| !is_rival(other, name, what))))
                        .unwrap_or(if has(Who::Parent, what) { Who::Second } else { Who::Parent })
                }
                (Some(who), What::Name | What::Given | What::Surname | What::Reversed) => who,
                (None, What::Name | What::Given | What::Surname | What::Reversed) if has(Who::Child, what) => {
                    Who::Parent
                }
                (Some(who), What::Born | What::Language | What::Status) if who != Who::Child => {
                    what = What::Unused;
                    who
                }
                _ => Who::Child,
            };
            if what == What::HouseNumber && columns.last().is_none_or(|last| last.what != What::Street) {
                what = What::Unused;
            }
            columns.push(Column { index, title: title.split_whitespace().join(" "), who, what });
        }
        columns
    }
}

/// In "Mother, Father, Phone" the number is not the father's.
fn is_rival(other: &Column, name: &Column, what: What) -> bool {
    other.index + 1 == name.index
        && other.who != name.who
        && other.who != Who::Child
        && other.what != what
        && other.what == name.what
}

/// The key of the first thing that no column has.
fn lack(columns: &[Column], has_group: bool) -> Option<&'static str> {
    use What::*;
    let has = |is_who: fn(Who) -> bool, whats: &[What]| {
        columns.iter().any(|own| is_who(own.who) && whats.contains(&own.what))
    };
    let is_parent = |who: Who| !matches!(who, Who::Child | Who::Emergency);
    let needed = [
        ("child", has(|who| who == Who::Child, &[Name, Given, Reversed])),
        ("born", has(|_| true, &[Born])),
        ("days", has_group || has(|_| true, &[Days, Cross])),
        ("parent", has(is_parent, &[Name, Given, Surname, Reversed])),
        ("contact", has(is_parent, &[Phone, Email])),
    ];
    needed.into_iter().find(|(_, is_there)| !is_there).map(|(key, _)| key)
}

impl<'a> Layout<'a> {
    /// The error names the column that is missing.
    pub fn find(b: Bureau<'_>, sheet: &'a Sheet) -> Result<Self, Rich> {
        let vocabulary = Vocabulary::new(b);
        let layouts = sheet
            .rows
            .iter()
            .take(SEARCHED)
            .map(|header| Self { header, columns: vocabulary.columns(b, &header.cells) });
        let has_group = days::is_booking(b, &sheet.name);
        let merit = |layout: &Self| {
            let known = layout.columns.iter().filter(|own| own.what != What::Unused).count();
            (lack(&layout.columns, has_group).is_none(), known, std::cmp::Reverse(layout.header.number))
        };
        let best = layouts.max_by_key(merit).ok_or_else(|| say!(b.words, "import-empty"))?;
        match lack(&best.columns, has_group) {
            None => Ok(best),
            Some(what) => {
                let titles: String = best.header.cells.join("; ").chars().take(300).collect();
                Err(say!(
                    b.words,
                    "import-no-column",
                    what = what,
                    row = best.header.number.to_string(),
                    titles = titles
                ))
            }
        }
    }
}

//! One child from one row. Each fault names the row, the column and the cell.

use std::collections::HashMap;

use chrono::{Days, NaiveDate};
use itertools::Itertools;

use super::{
    Plan,
    columns::{Column, Layout, What, Who, entries},
    days::{self, Wish},
};
use crate::{
    documents::table::{Row, Sheet},
    language::{
        Language,
        clock::parse_date,
        contact::{Email, Phone, PostalCode},
        fold, names, say,
    },
    message::Rich,
    office::{Bureau, arguments},
    playgroup::{BookedDay, Child, Contacts, Emergency, Guardian, Money, NO_NEEDS, Parent, Status},
    understand::{Day, named},
};

const LONGEST_NOTE: usize = 8000;

pub(super) struct Arrival {
    pub child: Child,
    pub contacts: Contacts,
    pub days: Vec<BookedDay>,
    pub start: NaiveDate,
    pub end: Option<NaiveDate>,
    pub status: Status,
    pub language: Language,
    pub monthly: Option<Money>,
    pub remarks: Option<String>,
}

/// What the rows of one sheet share.
struct Table<'a> {
    b: Bureau<'a>,
    columns: Vec<&'a Column>,
    yes: Vec<String>,
    no: Vec<String>,
    statuses: HashMap<String, Status>,
    /// Whether 03/04/2023 has its month first. None if no date of the sheet tells.
    is_month_first: Option<bool>,
    /// The same few texts fill the whole column.
    bookings: std::cell::RefCell<HashMap<String, Result<Vec<Wish>, String>>>,
}

struct Line<'a> {
    table: &'a Table<'a>,
    row: &'a Row,
}

type Cell<'a> = (&'a Column, &'a str);

fn slashed(text: &str) -> Option<(u32, u32)> {
    let (first, second, _) = text.split('/').collect_tuple()?;
    Some((first.parse().ok().filter(|first| *first <= 31)?, second.parse().ok()?))
}

fn statuses(b: Bureau<'_>) -> HashMap<String, Status> {
    let all = [Status::Submitted, Status::Waiting, Status::Accepted, Status::Declined, Status::Withdrawn];
    let named = |(status, language): (Status, Language)| {
        (fold(&say!(b.words.in_each_language()[language as usize], "status", status = status.name()).plain()), status)
    };
    all.into_iter()
        .cartesian_product(Language::ALL)
        .map(named)
        .chain(all.map(|status| (status.name().into(), status)))
        .collect()
}

impl<'a> Table<'a> {
    fn new(b: Bureau<'a>, layout: &'a Layout<'_>, rows: &[&Row]) -> Self {
        let statuses = statuses(b);
        let cells = |column: &'a Column| {
            rows.iter().filter_map(move |row| row.cells.get(column.index)).filter(|cell| !cell.is_empty())
        };
        // People keep other things under these titles too: who has paid, and what is spoken at home.
        let is_used = |column: &&'a Column| match column.what {
            What::Status => cells(column).all(|cell| statuses.contains_key(&fold(cell))),
            What::Language => cells(column).all(|cell| Language::from_code(cell).is_some() && cell.len() == 2),
            what => what != What::Unused,
        };
        let columns = layout.columns.iter().filter(is_used).collect_vec();
        let dated = columns.iter().filter(|column| matches!(column.what, What::Born | What::Start | What::End));
        let told = dated
            .flat_map(|column| cells(column))
            .filter_map(|cell| slashed(cell))
            .filter(|(first, second)| *first.max(second) > 12);
        let is_german = columns.iter().any(|column| column.what == What::Born && fold(&column.title).contains("geb"));
        let is_month_first = told.map(|(first, _)| first <= 12).all_equal_value().ok().or(is_german.then_some(false));
        Self {
            b,
            columns,
            yes: entries(b, "import-yes"),
            no: entries(b, "import-no"),
            statuses,
            is_month_first,
            bookings: Default::default(),
        }
    }

    fn booking(&self, text: &str) -> Result<Vec<Wish>, String> {
        self.bookings.borrow_mut().entry(text.to_owned()).or_insert_with(|| days::read(self.b, text)).clone()
    }

    fn is_no(&self, text: &str) -> bool {
        !text.contains(char::is_alphanumeric) && text.chars().all(|c| "-–—/.".contains(c))
            || self.no.contains(&fold(text))
    }
}

impl<'a> Line<'a> {
    fn cells(&self, what: What) -> impl Iterator<Item = Cell<'a>> {
        let (table, row) = (self.table, self.row);
        let cells = table.columns.iter().filter(move |column| column.what == what);
        let cells = cells.filter_map(move |column| Some((*column, row.cells.get(column.index)?.as_str())));
        cells.filter(move |(_, text)| !text.is_empty() && (what == What::Needs || !table.is_no(text)))
    }

    fn of(&self, who: Who, what: What) -> Option<Cell<'a>> {
        self.cells(what).find(|(column, _)| column.who == who)
    }

    fn fault(&self, (column, text): Cell<'_>, cause: &str) -> Rich {
        say!(
            self.table.b.words,
            "import-bad-cell",
            column = column.title,
            text = text.chars().take(60).collect::<String>(),
            cause = cause
        )
    }

    fn missing(&self, what: &str) -> Rich {
        say!(self.table.b.words, "import-missing", what = what)
    }

    fn date(&self, what: What) -> Result<Option<NaiveDate>, Rich> {
        let Some(cell @ (_, text)) = self.cells(what).next() else { return Ok(None) };
        let day = text.split_once(':').map_or(text, |(before, _)| {
            before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' ', ','])
        });
        let date = match (slashed(day), self.table.is_month_first) {
            (Some((first, second)), None) if first != second => return Err(self.fault(cell, "ambiguous")),
            (Some((first, second)), Some(true)) => {
                parse_date(&format!("{second}.{first}.{}", day.rsplit('/').next().unwrap_or_default()))
            }
            _ => parse_date(day).or(NaiveDate::parse_from_str(day, "%Y%m%d").ok().filter(|_| day.len() == 8)),
        };
        // A spreadsheet counts days from the end of 1899, and shows that number where a cell has lost its format.
        let counted = || {
            NaiveDate::from_ymd_opt(1899, 12, 30)?
                .checked_add_days(Days::new(day.parse().ok().filter(|days| (36_000..60_000).contains(days))?))
        };
        let in_words = || {
            let said = arguments::named_in(self.table.b, &day.replace('-', " "));
            named!(said, Day).find_map(|(day, _)| if let Day::Calendar(written) = day { written.exact() } else { None })
        };
        date.or_else(counted)
            .or_else(|| day.contains(char::is_alphabetic).then(in_words)?)
            .map(Some)
            .ok_or_else(|| self.fault(cell, "date"))
    }

    fn name(&self, who: Who) -> Result<Option<String>, Rich> {
        let (given, whole) = (self.of(who, What::Given), self.of(who, What::Name));
        let (surname, reversed) =
            (self.of(who, What::Surname).or(whole.filter(|_| given.is_some())), self.of(who, What::Reversed));
        let Some(cell @ (column, text)) = given.or(whole).or(reversed).or(surname) else { return Ok(None) };
        let name = match (text.split_once(','), text.rsplit_once(' '), surname) {
            (_, _, Some((_, surname))) if column.what != What::Surname && !text.ends_with(surname) => {
                format!("{text} {surname}")
            }
            (Some((surname, given)), ..) if !names::is_full(given) || !names::is_full(surname) => {
                format!("{given} {surname}")
            }
            (None, Some((surname, given)), _) if column.what == What::Reversed => format!("{given} {surname}"),
            _ => text.to_owned(),
        };
        let is_name = names::is_valid(&name.replace(['&', '/', '+', ',', '(', ')'], " "));
        if is_name { Ok(Some(names::tidy(&name))) } else { Err(self.fault(cell, "name")) }
    }

    /// A cell may hold two, and a spreadsheet drops the first zero of a number.
    fn phones(&self, who: Who) -> Result<Vec<Phone>, Rich> {
        let one = |text: &str| {
            Phone::parse(text)
                .or_else(|| Phone::parse(&format!("0{}", text.trim())))
                .or_else(|| Phone::parse(&format!("+{}", text.trim())))
        };
        let read = |cell @ (_, text): Cell<'_>| {
            let text = text.strip_suffix(".0").unwrap_or(text);
            let several = || text.split([',', ';', '\n', '/']).map(one).collect::<Option<Vec<_>>>();
            one(text).map(|phone| vec![phone]).or_else(several).ok_or_else(|| self.fault(cell, "phone"))
        };
        self.cells(What::Phone).filter(|(column, _)| column.who == who).map(read).flatten_ok().collect()
    }

    fn emails(&self, who: Who) -> Result<Vec<Email>, Rich> {
        let cells = self.cells(What::Email).filter(|(column, _)| column.who == who);
        let each = cells.flat_map(|cell| {
            cell.1.split([',', ';', ' ', '\n', '/']).filter(|part| !part.is_empty()).map(move |part| (cell, part))
        });
        each.map(|(cell, part)| {
            Email::parse(part.trim_start_matches("mailto:")).ok_or_else(|| self.fault(cell, "email"))
        })
        .collect()
    }

    fn address(&self) -> Result<Parent, Rich> {
        let text = |what: What| self.cells(what).map(|(_, text)| text).unique().join(", ");
        let street = [text(What::Street), text(What::HouseNumber)].join(" ");
        let whole = [street.trim(), &text(What::PostalCode).replace(".0", ""), &text(What::Town)]
            .join(", ")
            .replace('\n', ", ");
        let words = whole.split([' ', ',']).filter(|word| !word.is_empty());
        let code = words.rev().find_map(|word| {
            Some((word, PostalCode::parse(word.trim_start_matches("FL-").trim_start_matches("LI-"))?))
        });
        let tidy = |text: &str| Some(names::tidy(text.trim_matches([',', ' ']))).filter(|text| !text.is_empty());
        match (code, self.cells(What::PostalCode).next()) {
            (None, Some(cell)) => Err(self.fault(cell, "postal-code")),
            (None, None) => {
                Ok(Parent { street_address: tidy(&street), city: tidy(&text(What::Town)), ..Parent::default() })
            }
            (Some((word, code)), _) => {
                let (before, after) = whole.rsplit_once(word).unwrap_or_default();
                Ok(Parent {
                    street_address: tidy(before),
                    postal_code: Some(code),
                    city: tidy(after),
                    ..Parent::default()
                })
            }
        }
    }

    /// The contacts, and what of them has no place there.
    fn contacts(&self) -> Result<(Contacts, Vec<String>), Rich> {
        let (mut adults, mut phones, mut emails) = (Vec::new(), Vec::new(), Vec::new());
        for who in [Who::Parent, Who::Mother, Who::Father, Who::Second] {
            let (mut own_phones, mut own_emails) = (self.phones(who)?.into_iter(), self.emails(who)?.into_iter());
            if let Some(name) = self.name(who)? {
                adults.push(Guardian { full_name: Some(name), phone: own_phones.next(), email: own_emails.next() });
            }
            phones.extend(own_phones);
            emails.extend(own_emails);
        }
        let (mut adults, mut phones, mut emails) = (adults.into_iter(), phones.into_iter(), emails.into_iter());
        let mut filled = |adult: Guardian| Guardian {
            phone: adult.phone.or_else(|| phones.next()),
            email: adult.email.or_else(|| emails.next()),
            ..adult
        };
        let (mut first, mut second) =
            (filled(adults.next().ok_or_else(|| self.missing("parent"))?), filled(adults.next().unwrap_or_default()));
        if first.phone.is_none() && first.email.is_none() {
            std::mem::swap(&mut first, &mut second);
        }
        let (Some(full_name), true) = (first.full_name, first.phone.is_some() || first.email.is_some()) else {
            return Err(self.missing("contact"));
        };
        let (emergency, unread) = self.emergency()?;
        let rest = adults
            .map(|adult| adult.to_string())
            .chain(phones.map(|phone| phone.spaced()))
            .chain(emails.map(|email| email.as_str().into()));
        let parent = Parent { full_name, phone: first.phone, email: first.email, ..self.address()? };
        Ok((
            Contacts { parent, second: (second != Guardian::default()).then_some(second), emergency },
            rest.chain(unread).collect(),
        ))
    }

    /// Name and number may share a cell. Half a contact is kept as a remark.
    fn emergency(&self) -> Result<(Option<Emergency>, Option<String>), Rich> {
        let cells = [What::Given, What::Name, What::Reversed, What::Surname, What::Phone]
            .into_iter()
            .filter_map(|what| self.of(Who::Emergency, what));
        let text = cells.map(|(_, text)| text).join(" ");
        let (name, number) = text.split_at(text.find(|c: char| c.is_ascii_digit() || c == '+').unwrap_or(text.len()));
        let (name, phone) = (
            name.trim_matches([',', ':', ' ', '(', '\n']),
            Phone::parse(number).or_else(|| Phone::parse(&format!("0{number}"))),
        );
        Ok(match phone.filter(|_| !name.is_empty() && name.len() <= 100 && !number.contains(char::is_alphabetic)) {
            Some(phone) => (Some(Emergency { full_name: names::tidy(name), phone }), None),
            None => {
                (None, (!text.is_empty()).then(|| format!("{}: {text}", self.table.b.words.plain("label-emergency"))))
            }
        })
    }

    fn wishes(&self) -> Result<Vec<Wish>, Rich> {
        let (table, mut wishes) = (self.table, Vec::new());
        for cell in self.cells(What::Days) {
            wishes.extend(table.booking(cell.1).map_err(|_| self.fault(cell, "days"))?);
        }
        for cell @ (column, text) in self.cells(What::Cross) {
            let text =
                if table.yes.contains(&fold(text)) { column.title.clone() } else { format!("{} {text}", column.title) };
            wishes.extend(table.booking(&text).map_err(|_| self.fault(cell, "cross"))?);
        }
        Ok(wishes)
    }

    fn note(&self, what: What, more: Vec<String>) -> Result<Option<String>, Rich> {
        if let Some(cell) = self.cells(what).find(|(_, text)| text.len() > LONGEST_NOTE) {
            return Err(self.fault(cell, "long"));
        }
        // Under "Allergies", a cross says that there are some.
        let told = |(column, text): Cell<'_>| {
            if self.table.yes.contains(&fold(text)) { format!("{}: {text}", column.title) } else { text.to_owned() }
        };
        let notes = self.cells(what).filter(|(_, text)| !self.table.is_no(text)).map(told).chain(more).join("\n");
        Ok(if notes.is_empty() { self.cells(what).next().map(|_| NO_NEEDS.to_owned()) } else { Some(notes) })
    }

    /// `heading` is the group of the sheet, or of the rows under a line that names one.
    fn read(&self, heading: &[Wish]) -> Result<Arrival, Rich> {
        let (b, today) = (self.table.b, self.table.b.today());
        let full_name =
            self.name(Who::Child)?.filter(|name| names::is_full(name)).ok_or_else(|| self.missing("child"))?;
        let born = self.date(What::Born)?.ok_or_else(|| self.missing("born"))?;
        let year = self.cells(What::SchoolYear).find_map(|(_, text)| arguments::school_year(text));
        let named = self.date(What::Start)?;
        // A child who began in an earlier year is there this year too.
        let year = b.playgroup.year(year.unwrap_or(b.playgroup.school_year(named.unwrap_or(today).max(today))));
        let start = named.unwrap_or(if year.contains(today) { today } else { year.from }).clamp(year.from, year.until);
        if let Some(cell) = self.cells(What::Born).next()
            && (born > today || start.years_since(born) >= Some(b.playgroup.oldest_age))
        {
            return Err(self.fault(cell, "age"));
        }
        let mut wishes = self.wishes()?;
        if wishes.iter().all(|wish| wish.group.is_none()) {
            wishes.extend_from_slice(heading);
        }
        let monthly = self.cells(What::Monthly).next().map(|cell| {
            Money::parse(cell.1.trim_end_matches(|c: char| c.is_alphabetic() || c == ' '))
                .ok_or_else(|| self.fault(cell, "amount"))
        });
        let (contacts, further) = self.contacts()?;
        Ok(Arrival {
            child: Child { full_name, date_of_birth: born, special_needs: self.note(What::Needs, Vec::new())? },
            contacts,
            days: days::resolve(b, &wishes, born, start)?,
            start,
            end: self.date(What::End)?.filter(|end| *end <= year.until),
            status: self
                .cells(What::Status)
                .find_map(|(_, text)| self.table.statuses.get(&fold(text)).copied())
                .unwrap_or(Status::Accepted),
            language: self
                .cells(What::Language)
                .find_map(|(_, text)| Language::from_code(text))
                .unwrap_or(b.staff.language),
            monthly: monthly.transpose()?,
            remarks: self.note(What::Remarks, further)?,
        })
    }
}

/// The children of a sheet. What is wrong or left out goes into the plan.
pub(super) fn read_all(
    b: Bureau<'_>,
    sheet: &Sheet,
    layout: &Layout<'_>,
    is_named: bool,
    plan: &mut Plan,
) -> Vec<Arrival> {
    let (header, totals) = (layout.header, entries(b, "import-totals"));
    let rows = sheet.rows.iter().filter(|row| row.number > header.number && row.cells != header.cells).collect_vec();
    let (table, mut arrivals) = (Table::new(b, layout, &rows), Vec::new());
    for index in 0..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) {
        let is_filled = rows.iter().any(|row| row.cells.get(index).is_some_and(|cell| !cell.is_empty()));
        if is_filled && table.columns.iter().all(|column| column.index != index) {
            let title = header.cells.get(index).filter(|title| !title.is_empty()).cloned();
            plan.unused_columns.push(title.unwrap_or_else(|| format!("#{}", index + 1)));
        }
    }
    let above = sheet.rows.iter().take_while(|row| row.number < header.number).last().map(|row| row.cells.concat());
    let mut heading = above
        .iter()
        .chain([&sheet.name])
        .find_map(|title| table.booking(title).ok().filter(|own| !own.is_empty()))
        .unwrap_or_default();
    for row in rows {
        let (line, filled) =
            (Line { table: &table, row }, row.cells.iter().filter(|cell| !cell.is_empty()).collect_vec());
        let place = say!(b.words, "import-row", row = row.number.to_string()).plain();
        let place = if is_named { format!("{}, {place}", sheet.name) } else { place };
        let first_word =
            filled.first().and_then(|cell| fold(cell).split(|c: char| !c.is_alphabetic()).next().map(str::to_owned));
        let is_total = first_word.is_some_and(|word| totals.contains(&word))
            && line.cells(What::Born).all(|(_, text)| parse_date(text).is_none());
        let is_note = filled.len() == 1
            && !line.name(Who::Child).is_ok_and(|name| name.is_some_and(|name| name.split(' ').count() <= 3));
        match table.booking(filled.first().map_or("", |cell| cell)) {
            Ok(named) if filled.len() == 1 && !named.is_empty() => heading = named,
            _ if is_total || is_note => plan.passed_over.push(place),
            _ => match line.read(&heading) {
                Ok(arrival) => arrivals.push(arrival),
                Err(fault) => plan.faults.push(Rich::bold(format!("{place}:")).and(" ").and(fault)),
            },
        }
    }
    arrivals
}

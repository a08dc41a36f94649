//! What TOML's types cannot say of `playgroup.toml`: values that cannot be, and values that are surely not meant.

use itertools::Itertools;

use super::{Group, Playgroup, offer::Person};
use crate::language::contact::Email;

/// A value that is of the right type and still cannot be.
pub struct Mistake {
    /// Which `[[group]]` it is in.
    pub group: Option<usize>,
    pub key: &'static str,
    pub rule: String,
}

impl Mistake {
    /// With its line in `source`.
    pub fn describe(&self, source: &str) -> String {
        let lines = source.lines().map(str::trim_start).zip(1..);
        let heading =
            self.group.and_then(|group| lines.clone().filter(|(line, _)| line.starts_with("[[group]]")).nth(group));
        let first = heading.map_or(1, |(_, number)| number);
        let sets = |line: &str| line.strip_prefix(self.key).is_some_and(|rest| rest.trim_start().starts_with('='));
        let number = lines.skip(first - 1).find(|(line, _)| sets(line)).map_or(first, |(_, number)| number);
        format!("line {number}: `{}` {}", self.key, self.rule)
    }
}

/// Whether it is broken, its key, and what to say then.
type Rule = (bool, &'static str, &'static str);

fn is_unreachable(person: &Person) -> bool {
    !person.email.is_empty() && Email::parse(&person.email).is_none()
}

impl Playgroup {
    fn broken(&self, own: Vec<Rule>, of_group: impl Fn(usize, &Group) -> Vec<Rule>) -> Vec<Mistake> {
        let of_groups = self.groups.iter().enumerate().map(|(at, group)| (Some(at), of_group(at, group)));
        let all = [(None, own)].into_iter().chain(of_groups);
        let rules = all.flat_map(|(group, rules)| rules.into_iter().map(move |rule| (group, rule)));
        rules
            .filter(|(_, rule)| rule.0)
            .map(|(group, (_, key, rule))| Mistake { group, key, rule: rule.into() })
            .collect()
    }

    /// The first value that cannot be.
    pub fn check(&self) -> Result<(), Mistake> {
        let has_no_month = |months: &[u32]| months.iter().any(|month| !(1..=12).contains(month));
        let (fees, is_termly) = (&self.fees, !self.fees.terms.is_empty());
        let is_code = self.currency.len() == 3 && self.currency.bytes().all(|b| b.is_ascii_uppercase());
        let own = vec![
            (has_no_month(&[self.school_year_starts]), "school_year_starts", "is a month from 1 to 12"),
            (has_no_month(&fees.free_months), "free_months", "takes months from 1 to 12"),
            (has_no_month(&fees.terms), "terms", "takes the months in which a term begins, from 1 to 12"),
            (
                is_termly && !fees.terms.contains(&self.school_year_starts),
                "terms",
                "needs the month of `school_year_starts`",
            ),
            (fees.sibling_discount > 100, "sibling_discount", "is a percentage from 0 to 100"),
            (!(1..=20).contains(&self.oldest_age), "oldest_age", "is 1 to 20"),
            (!is_code, "currency", "is three capitals, such as CHF"),
            (has_no_month(&self.calendar.notice_months), "notice_months", "takes months from 1 to 12"),
            (is_unreachable(&self.administration), "email", "is not an email address"),
            (self.groups.is_empty(), "group", "needs at least one entry"),
        ];
        let of_group = |at: usize, group: &Group| {
            let (counts, key) = (group.day_counts(), if is_termly { "termly" } else { "monthly" });
            let is_priced = [group.days.len(), counts.clone().count()].contains(&group.fees().len());
            let is_shut = |day| !group.days.contains(&day);
            vec![
                (self.groups[..at].iter().any(|other| other.key == group.key), "key", "is that of another group"),
                (group.days.is_empty() || !group.days.iter().all_unique(), "days", "lists each day of the group once"),
                (!group.hours.fits(&group.days), "hours", "needs the hours of each of the `days`, and of no other"),
                (*counts.end() > group.days.len(), "most_days", "is more than there are `days`"),
                (
                    counts.is_empty() || *counts.start() == 0,
                    "least_days",
                    "is from 1 to the most days that can be booked",
                ),
                (is_termly && !group.monthly.is_empty(), "monthly", "does not go with `terms`; write `termly` instead"),
                (
                    !is_termly && !group.termly.is_empty(),
                    "termly",
                    "needs `terms` under [fees], such as terms = [8, 2]",
                ),
                (!is_priced, key, "needs one fee for each number of `days` that can be booked; write cents as 132.50"),
                (group.from_months >= self.oldest_age * 12, "from_months", "is past `oldest_age`"),
                (
                    group.capacity.iter().any(|own| own.day.is_some_and(is_shut)),
                    "capacity",
                    "names a day on which the group does not meet",
                ),
                (is_unreachable(&group.leader), "leader", "has an `email` that is no address"),
            ]
        };
        self.broken(own, of_group).into_iter().next().map_or(Ok(()), Err)
    }

    /// The file loads with these, and `lotse check` fails.
    pub fn doubts(&self) -> Vec<Mistake> {
        let is_qr_iban = self.account().ok().flatten().is_some_and(|account| account.is_qr_iban());
        let own = vec![
            (
                self.closures_from(chrono::NaiveDate::MIN).any(|own| (own.until - own.from).num_days() > 120),
                "closed",
                "has holidays of over four months; look at their years",
            ),
            (self.name.trim().is_empty(), "name", "is empty; write what the playgroup is called"),
            (self.organiser.trim().is_empty(), "organiser", "is empty; write who runs the playgroup"),
            (
                is_qr_iban && self.currency != "CHF",
                "iban",
                "is a QR-IBAN, which banks may refuse for euros; write the ordinary IBAN",
            ),
        ];
        let of_group = |at: usize, group: &Group| {
            let is_steep =
                group.fees().windows(2).any(|pair| !pair[0].is_zero() && pair[1].amount() > 4.0 * pair[0].amount());
            let is_taken = |word: &String| self.groups[..at].iter().any(|other| other.words.contains(word));
            let key = if group.termly.is_empty() { "monthly" } else { "termly" };
            let is_odd = |year: i32| !(2000..2200).contains(&year);
            vec![
                (
                    !group.fees().is_sorted(),
                    key,
                    "asks less for more days; write the whole fee for each number of days, and cents with a point, as 72.50",
                ),
                (is_steep, key, "asks over four times as much for one more day; look for a digit too many"),
                (
                    group.words.iter().any(is_taken),
                    "words",
                    "has a word that another group has too; take it out of one",
                ),
                (group.from_months < 12, "from_months", "is in months; for three years write 36"),
                (
                    group.capacity.iter().any(|own| own.year.is_some_and(is_odd)),
                    "capacity",
                    "has a `year` that never comes; write it whole, as 2027",
                ),
                (
                    group.name.de.trim().is_empty() || group.name.en.trim().is_empty(),
                    "name",
                    "is empty; write what the group is called",
                ),
            ]
        };
        self.broken(own, of_group)
    }
}

//! The bot's own sentences, from the Fluent files in `locales/`.

use std::{borrow::Cow, sync::Arc};

use chrono::{Datelike, NaiveDate, Weekday};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{Bilingual, Language};
use crate::message::Rich;

/// Stands in for `*` while a template is rendered, so that an argument cannot switch bold on.
const LITERAL_STAR: char = '\u{fdd0}';

pub struct Wording {
    built_in: [Bundle; 2],
    /// The operator's messages on top of the built-in ones, where there are any.
    edited: [Option<Bundle>; 2],
    /// The language that is written, whichever is asked for.
    pub only: Option<Language>,
}

type Bundle = FluentBundle<Arc<FluentResource>>;

fn bundle(language: Language, files: impl IntoIterator<Item = Arc<FluentResource>>) -> Bundle {
    let locale: unic_langid::LanguageIdentifier = language.code().parse().expect("a valid language code");
    let mut bundle = FluentBundle::new_concurrent(vec![locale]);
    bundle.set_use_isolating(false);
    for file in files {
        bundle.add_resource_overriding(file);
    }
    bundle
}

/// The messages of one file.
#[derive(Clone)]
pub struct Messages(Arc<FluentResource>);

/// Fluent's parser recurses at each bracket, so a message with very many would overflow the stack.
fn check_nesting(source: &str) -> Result<(), String> {
    const MOST_BRACKETS: usize = 150;
    let mut brackets = 0;
    for (number, line) in (1..).zip(source.lines()) {
        let is_key = |key: &str| key.trim_end().chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if line.split_once('=').is_some_and(|(key, _)| is_key(key)) {
            brackets = 0;
        }
        brackets += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        if brackets > MOST_BRACKETS {
            return Err(format!("line {number}: a message may have at most {MOST_BRACKETS} brackets"));
        }
    }
    Ok(())
}

impl Messages {
    /// The error names the line.
    pub fn parse(source: &str) -> Result<Self, String> {
        check_nesting(source)?;
        let resource = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| {
            let before = errors.first().and_then(|error| source.get(..error.pos.start)).unwrap_or_default();
            let number = before.matches('\n').count();
            let remedy = match source.lines().nth(number).unwrap_or_default() {
                line if line.contains(['{', '}']) => "write a variable as { $name }, and close each bracket",
                _ => "a message begins with `name = `, and its further lines are indented by four spaces",
            };
            format!("line {}: this cannot be read; {remedy}", number + 1)
        })?;
        Ok(Self(resource.into()))
    }
}

impl Wording {
    /// The built-in files and the operator's, in the order of `Language::ALL`. A later message replaces an earlier one.
    pub fn new(built_in: &[Vec<Messages>; 2], own: &[Vec<Messages>; 2], only: Option<Language>) -> Self {
        let of = |files: &[Vec<Messages>; 2], language: Language| {
            files[language as usize].clone().into_iter().map(|file| file.0)
        };
        let edited = |language| bundle(language, of(built_in, language).chain(of(own, language)));
        Self {
            built_in: Language::ALL.map(|language| bundle(language, of(built_in, language))),
            edited: Language::ALL.map(|language| (!own[language as usize].is_empty()).then(|| edited(language))),
            only,
        }
    }

    pub fn of(&self, language: Language) -> Words<'_> {
        Words { wording: self, language: self.only.unwrap_or(language) }
    }
}

/// The wording in one language.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    wording: &'a Wording,
    pub language: Language,
}

/// `say!(words, key, name = value)` renders a message.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.render($key, &[$((stringify!($name), &$value as &dyn $crate::language::Argument)),*])
    };
}
pub(crate) use say;

pub trait Argument {
    fn value(&self) -> FluentValue<'static>;
}

impl Argument for str {
    fn value(&self) -> FluentValue<'static> {
        self.replace('*', LITERAL_STAR.encode_utf8(&mut [0; 4])).into()
    }
}

impl Argument for String {
    fn value(&self) -> FluentValue<'static> {
        self.as_str().value()
    }
}

impl Argument for bool {
    fn value(&self) -> FluentValue<'static> {
        if *self { "yes" } else { "no" }.into()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'static> {
        (**self).value()
    }
}

macro_rules! number_arguments {
    ($($number:ty),*) => {$(
        impl Argument for $number {
            fn value(&self) -> FluentValue<'static> {
                (*self).into()
            }
        }
    )*};
}
number_arguments!(u32, u64, usize, i32, i64, f64);

impl<'a> Words<'a> {
    pub fn in_language(self, language: Language) -> Self {
        self.wording.of(language)
    }

    /// For reading what people write, which may be in either language, whichever the bot writes in.
    pub fn in_each_language(self) -> [Self; 2] {
        Language::ALL.map(|language| Self { language, ..self })
    }

    fn template(self, key: &str, arguments: &[(&'static str, &dyn Argument)]) -> Cow<'a, str> {
        let arguments: FluentArgs<'_> = arguments.iter().map(|(name, argument)| (*name, argument.value())).collect();
        let format = |bundle: &'a Bundle| {
            let (pattern, mut errors) = (bundle.get_message(key)?.value()?, Vec::new());
            Some((bundle.format_pattern(pattern, Some(&arguments), &mut errors), errors))
        };
        // Nobody is to read the name of a variable that the operator has mistyped.
        let edited = self.wording.edited[self.language as usize].as_ref().and_then(format);
        let found = edited.filter(|(_, errors)| errors.is_empty());
        let found = found.or_else(|| format(&self.wording.built_in[self.language as usize]));
        let (text, errors) = found.unwrap_or_else(|| panic!("the built-in wording lacks `{key}`"));
        debug_assert!(errors.is_empty(), "`{key}`: {errors:?}");
        text
    }

    pub fn render(self, key: &str, arguments: &[(&'static str, &dyn Argument)]) -> Rich {
        Rich::from_template(&self.template(key, arguments), |part| part.replace(LITERAL_STAR, "*"))
    }

    /// A message without arguments or formatting.
    pub fn plain(self, key: &str) -> String {
        let text = self.template(key, &[]);
        if text.contains('*') { self.render(key, &[]).plain() } else { text.into_owned() }
    }

    pub fn fact(self, text: &Bilingual) -> &str {
        text.get(self.language)
    }

    fn series<T: AsRef<str>>(self, items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
        let items: Vec<T> = items.into_iter().collect();
        match items.iter().map(AsRef::as_ref).collect::<Vec<_>>().as_slice() {
            [] => String::new(),
            [only] => (*only).to_owned(),
            [most @ .., last] => format!("{} {} {last}", most.join(", "), self.plain(conjunction)),
        }
    }

    /// "a, b and c"
    pub fn all_of<T: AsRef<str>>(self, items: impl IntoIterator<Item = T>) -> String {
        self.series(items, "and")
    }

    /// "a, b or c"
    pub fn one_of<T: AsRef<str>>(self, items: impl IntoIterator<Item = T>) -> String {
        self.series(items, "or")
    }

    fn nth(self, key: &str, index: u32) -> String {
        self.plain(key).split_whitespace().nth(index as usize).unwrap_or_default().to_owned()
    }

    pub fn month(self, month: u32) -> String {
        self.nth("months", month.saturating_sub(1))
    }

    pub fn weekday(self, day: Weekday) -> String {
        self.nth("weekdays", day.num_days_from_monday())
    }

    pub fn date(self, date: NaiveDate) -> String {
        say!(self, "date", day = date.day(), month = self.month(date.month()), year = date.year().to_string()).plain()
    }

    /// A day near enough that the weekday matters more than the year.
    pub fn day(self, date: NaiveDate) -> String {
        let (weekday, month) = (self.weekday(date.weekday()), self.month(date.month()));
        say!(self, "day", weekday = weekday, day = date.day(), month = month).plain()
    }

    pub fn duration(self, minutes: u32) -> String {
        match (minutes / 60, minutes % 60) {
            (0, minutes) => say!(self, "minutes", minutes = minutes),
            (hours, 0) => say!(self, "hours", hours = hours),
            (hours, minutes) => say!(self, "hours-minutes", hours = hours, minutes = minutes),
        }
        .plain()
    }

    pub fn money(self, currency: &str, amount: f64) -> String {
        let cents = (amount * 100.0).round() as u64;
        let digits = (cents / 100).to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        let whole = groups.join(self.language.pick("’", ","));
        if cents.is_multiple_of(100) {
            format!("{currency} {whole}")
        } else {
            format!("{currency} {whole}.{:02}", cents % 100)
        }
    }
}

//! Phone numbers, email addresses and postal codes that have been checked.

use serde::{Deserialize, Serialize};

macro_rules! validated_text {
    ($(#[$doc:meta] $name:ident),*) => {$(
        #[$doc]
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }
    )*};
}

validated_text!(
    /// In E.164.
    Phone,
    /// With the domain in lower case.
    Email,
    /// Swiss: exactly four digits.
    PostalCode
);

impl Phone {
    /// A number without a country code is Swiss.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace("(0)", "");
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let international =
            match (text.trim_start_matches(|c: char| !c.is_ascii_digit() && c != '+').starts_with('+'), digits.len()) {
                (true, _) => digits,
                _ if digits.starts_with("00") => digits[2..].to_owned(),
                (_, 10) if digits.starts_with('0') => format!("41{}", &digits[1..]),
                (_, 11) if digits.starts_with("41") => digits,
                (_, 9) if digits.starts_with('7') => format!("41{digits}"),
                _ => return None,
            };
        // Nearly every number is Swiss, and the world's numbering plans take 20 MB once loaded.
        if let Some(national) = international.strip_prefix("41") {
            let national = national.strip_prefix('0').unwrap_or(national);
            return (national.len() == 9 && !national.starts_with(['0', '1'])).then(|| Self(format!("+41{national}")));
        }
        let number = (7..=16)
            .contains(&international.len())
            .then(|| phonenumber::parse(None, format!("+{international}")).ok())??;
        number.is_valid().then(|| Self(number.format().mode(phonenumber::Mode::E164).to_string()))
    }

    /// Swiss numbers in their usual groups.
    pub fn spaced(&self) -> String {
        match self.0.strip_prefix("+41").filter(|national| national.len() == 9 && national.is_ascii()) {
            Some(n) => format!("+41 {} {} {} {}", &n[..2], &n[2..5], &n[5..7], &n[7..]),
            None => self.0.clone(),
        }
    }
}

impl Email {
    pub fn parse(text: &str) -> Option<Self> {
        let (local, domain) = text.trim().split_once('@')?;
        let atoms = |text: &str, extra: &str| {
            text.split('.')
                .all(|atom| !atom.is_empty() && atom.chars().all(|c| c.is_alphanumeric() || extra.contains(c)))
        };
        let top_level =
            domain.rsplit_once('.').is_some_and(|(_, top)| top.len() >= 2 && top.chars().all(char::is_alphabetic));
        (text.len() <= 254 && top_level && atoms(local, "_-+'%&=") && atoms(domain, "-"))
            .then(|| Self(text.trim().to_lowercase()))
    }
}

impl PostalCode {
    pub fn parse(text: &str) -> Option<Self> {
        let code = text.trim().trim_start_matches("CH-");
        (code.len() == 4 && code.bytes().all(|b| b.is_ascii_digit()) && !code.starts_with('0'))
            .then(|| Self(code.to_owned()))
    }
}

//! A mistake in a TOML file, in words for someone who is no programmer. The line is never quoted: it may hold a secret.

/// What the libraries say of a value of the wrong type.
const PLAINLY: [(&str, &str); 10] = [
    ("expected a sequence", "a list in [ ] is needed"),
    ("expected a string", "text is needed; put it in \"quotes\""),
    ("expected a boolean", "write true or false, without quotes"),
    ("expected u16", "a whole number is needed, without a point or quotes"),
    ("expected u32", "a whole number is needed, without a point or quotes"),
    ("expected i32", "a whole number is needed, without a point or quotes"),
    ("expected usize", "a whole number is needed, without a point or quotes"),
    ("short or long weekday names expected", "write weekdays in English, such as \"monday\""),
    ("unknown field", "there is no key"),
    ("missing field", "from here on, a line is missing; add one for"),
];

/// What is wrong with a line that is no TOML.
fn of_syntax(line: &str, message: &str) -> String {
    let value = line.split_once('=').map(|(_, value)| value.split(" #").next().unwrap_or(value).trim());
    let is_amount = |value: &str| value.chars().all(|c| c.is_ascii_digit() || " .,-–'’[]CHFr".contains(c));
    match value {
        _ if line.contains(['\u{a0}', '\u{202f}', '\u{200b}']) => {
            "it has a no-break space; type its spaces anew".into()
        }
        None if message.contains("duplicate") && line.starts_with("[[") => {
            "an earlier heading of this name has single brackets; write each with [[ and ]]".into()
        }
        None if message.contains("duplicate") && line.starts_with('[') => {
            format!(
                "{} stands twice; move the lines under it to the first",
                line.split_inclusive(']').next().unwrap_or(line)
            )
        }
        _ if message.contains("duplicate") => "this key stands twice; delete one of the two lines".into(),
        Some(value) if value.contains(['“', '”', '„', '«', '»']) => {
            "type straight \"quotes\" around a text".into()
        }
        Some("") => "nothing follows the `=`; write a value, or \"\" for none".into(),
        Some(value) if is_amount(value) => {
            "write an amount as a plain number such as 130 or 132.50, a list as [1, 2], and all else in \"quotes\""
                .into()
        }
        Some(value) if value.matches('"').count() % 2 == 1 => "a quotation mark is missing".into(),
        Some(value) if !value.contains('"') => "write a number in digits alone, and text in \"quotes\"".into(),
        Some(value) if message.contains("escape") && value.contains('\\') => "write / in place of \\".into(),
        None if !line.starts_with(['[', ']', '{', '"']) => "write `key = value`, or # before a remark".into(),
        _ => format!("{message}; look for a missing comma, bracket or quotation mark here or just above"),
    }
}

pub fn toml_error(source: &str, error: &toml::de::Error) -> String {
    let number = error.span().and_then(|span| source.get(..span.start)).unwrap_or_default().matches('\n').count();
    let message = error.message().trim().replace('\n', "; ");
    let cause = if source.parse::<toml::Table>().is_err() {
        of_syntax(source.lines().nth(number).unwrap_or_default().trim_matches([' ', '\t']), &message)
    } else {
        PLAINLY
            .iter()
            .fold(message.replace("invalid type: ", "found "), |text, (theirs, ours)| text.replace(theirs, ours))
    };
    format!("line {}: {cause}", number + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_slip_gets_its_remedy() {
        for (source, remedy) in [
            ("a = 1\ntoken = 123456:ABCdef", "line 2: write a number in digits alone, and text in \"quotes\""),
            ("monthly = [72.-, 140.-]", "132.50"),
            ("name\u{a0}= 'x'", "no-break space"),
            ("name = «x»", "straight"),
            ("name = \"x", "quotation mark"),
            ("[admin]\n[admin]", "[admin] stands twice"),
            ("our fees", "# before a remark"),
            ("code = 2555", "put it in \"quotes\""),
        ] {
            let error = toml::from_str::<std::collections::HashMap<String, String>>(source).unwrap_err();
            let said = super::toml_error(source, &error);
            assert!(said.contains(remedy) && !said.contains("ABC"), "{said}");
        }
    }
}

//! Times of day as `HH:MM`.

/// `HH:MM` for minutes since midnight.
pub fn hhmm(minutes: u32) -> String {
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// Reads `HH:MM`, up to 24:00.
pub fn parse_hhmm(text: &str) -> Option<u32> {
    let (hour, minute) = text.trim().split_once(':')?;
    let (hour, minute): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
    Some(u32::from(hour) * 60 + u32::from(minute)).filter(|minutes| minute < 60 && *minutes <= 1440)
}

/// "09:00–12:00, 14:00–18:00"
pub fn opening(hours: &[(u32, u32)]) -> String {
    let time = |minutes: u32| if minutes == 1440 { "24:00".to_owned() } else { hhmm(minutes) };
    hours.iter().map(|(from, to)| format!("{}–{}", time(*from), time(*to))).collect::<Vec<_>>().join(", ")
}

/// A day in digits, as files have it: "14.3.2023", "14/03/23" or "2023-03-14".
pub fn parse_date(text: &str) -> Option<chrono::NaiveDate> {
    let parts: Vec<&str> = text.trim().split(['.', '/', '-', ' ']).filter(|part| !part.is_empty()).collect();
    let (year, month, day) = match parts[..] {
        [year, month, day] if year.len() == 4 => (year.parse().ok()?, month, day),
        [day, month, year] if year.len() == 4 => (year.parse().ok()?, month, day),
        [day, month, year] if year.len() == 2 => (2000 + year.parse::<i32>().ok()?, month, day),
        _ => return None,
    };
    chrono::NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?).filter(|_| year >= 1900)
}

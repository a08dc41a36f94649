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

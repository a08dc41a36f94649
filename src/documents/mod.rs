//! Files that people open: maps, calendars, spreadsheets and bills. Each is a pure function from data to bytes.

pub mod calendar;
mod drawing;
pub mod export;
pub mod gpx;
pub mod map;
pub mod qr_bill;

//! Files that people open or bring: maps, calendars, spreadsheets, bills and a bank's files. Each is a pure function
//! between data and bytes.

pub mod calendar;
pub mod camt;
pub mod class_list;
mod drawing;
pub mod export;
pub mod gpx;
pub mod invoice;
pub mod map;
mod page;
mod qr_bill;
pub mod received;
pub mod table;

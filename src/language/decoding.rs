//! Files as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// In whichever encoding an editor saved it, with plain line ends.
pub fn decoded(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = match bytes {
        // UTF-16 without its mark has always loaded, and the detector never names it.
        [b'\t'..0x80, 0, ..] => encoding_rs::UTF_16LE,
        [0, b'\t'..0x80, ..] => encoding_rs::UTF_16BE,
        _ => detector.guess(Some(b"ch"), Utf8Detection::Allow),
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_windows_editors_save_is_read() {
        let utf16: Vec<u8> = "\u{feff}Fällanden – 5 €".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16[..], &utf16[2..], "\u{feff}Fällanden – 5 €".as_bytes(), b"F\xe4llanden \x96 5 \x80"] {
            assert_eq!(super::decoded(bytes), "Fällanden – 5 €");
        }
    }
}

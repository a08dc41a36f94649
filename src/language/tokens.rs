//! Cuts text into words, numbers and signs, and remembers where each came from.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A range of tokens.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub struct Token {
    /// Lower case, without accents, with "ä" as "ae".
    pub folded: String,
    pub bytes: std::ops::Range<usize>,
    pub is_word: bool,
    pub is_number: bool,
    pub capitalised: bool,
    /// No space comes before it.
    pub glued: bool,
    /// A hyphen, which is no token of its own, joins it to the one before: "5-day", "Meier-Huber".
    pub hyphenated: bool,
}

impl Token {
    pub fn is_sign(&self) -> bool {
        !self.is_word && !self.is_number
    }
}

/// The form in which words are compared.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.nfc().flat_map(char::to_lowercase) {
        match c {
            _ if c.is_ascii() => folded.push(c),
            'ä' | 'æ' => folded.push_str("ae"),
            'ö' | 'ø' => folded.push_str("oe"),
            'ü' => folded.push_str("ue"),
            'ß' => folded.push_str("ss"),
            'ı' => folded.push('i'),
            'ł' => folded.push('l'),
            '’' | '´' | '‘' | 'ʼ' => folded.push('\''),
            '–' | '—' | '‑' | '−' => folded.push('-'),
            _ => folded.extend(c.nfd().filter(|c| !is_combining_mark(*c))),
        }
    }
    folded
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || (!c.is_ascii() && is_combining_mark(c) && c != '\u{fe0f}')
}

/// Joiners, direction marks, variation selectors and skin tones carry no meaning of their own.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}' | '🏻'..='🏿')
}

/// The text without what only a keyboard or a clipboard has added: invisible signs, wide digits, curly quotes.
pub fn cleaned(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '“' | '”' | '„' | '«' | '»' => '"',
        '’' | '‘' | 'ʼ' => '\'',
        '‑' => '-',
        _ if c.is_whitespace() && c != '\n' => ' ',
        _ => c,
    };
    if text.is_ascii() {
        return text.trim().chars().map(plain).collect();
    }
    text.nfc().filter(|c| !is_invisible(*c)).map(plain).collect::<String>().trim().to_owned()
}

pub fn tokenise(text: &str) -> Vec<Token> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let at = |i: usize| chars.get(i).map_or(' ', |(_, c)| *c);
    let (mut tokens, mut i, mut glued, mut hyphenated) = (Vec::new(), 0, false, false);
    while i < chars.len() {
        let (first, start) = (at(i), i);
        i += 1;
        if (first.is_whitespace() && first != '\n') || is_invisible(first) {
            glued = false;
            continue;
        }
        let joins = glued && at(start - 1).is_alphanumeric() && at(i).is_alphanumeric();
        if first == '-' && joins && (at(start - 1).is_alphabetic() || at(i).is_alphabetic()) {
            hyphenated = true;
            continue;
        }
        let (is_word, is_number) = (is_letter(first), first.is_ascii_digit());
        while is_word && (is_letter(at(i)) || ("'’´ʼ".contains(at(i)) && at(i + 1).is_alphabetic())) {
            i += 1;
        }
        while is_number && at(i).is_ascii_digit() {
            i += 1;
        }
        let bytes = chars[start].0..chars.get(i).map_or(text.len(), |(end, _)| *end);
        let folded = fold(&text[bytes.clone()]);
        // Scripts without case count as capitalised, so that a name in them is still a name.
        let capitalised = is_word && !first.is_lowercase();
        tokens.push(Token { folded, bytes, is_word, is_number, capitalised, glued, hyphenated });
        (glued, hyphenated) = (first != '\n', false);
    }
    tokens
}

//! A few bits that tell at once that a pattern cannot begin with a token, which spares most tokens the walk through it.

use std::ops::BitOr;

use super::lexicon::{List, OPENING, Word};

/// Of a token, what it is; of a pattern, all that it may begin with. Different things may share a bit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sieve {
    words: [u64; 2],
    lists: [u64; 2],
}

fn bit(number: usize) -> [u64; 2] {
    let mut bits = [0; 2];
    bits[number / 64 % 2] = 1 << (number % 64);
    bits
}

impl Sieve {
    pub const ANYTHING: Self = Self { words: [u64::MAX; 2], lists: [u64::MAX; 2] };

    fn of_bytes(bytes: &[u8]) -> Self {
        let hash = bytes.iter().fold(0u32, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x9e37_79b1));
        Self { words: bit((hash >> 25) as usize), ..Self::default() }
    }

    pub fn of_token(folded: &str) -> Self {
        let bytes = folded.as_bytes();
        Self::of_bytes(bytes) | Self::of_bytes(bytes.get(..OPENING).unwrap_or(bytes))
    }

    pub fn of_word(word: &Word) -> Self {
        word.key().map_or(Self::ANYTHING, Self::of_bytes)
    }

    pub fn of_list(list: List) -> Self {
        Self { lists: bit(list.0), ..Self::default() }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (0..2).any(|i| (self.words[i] & other.words[i]) | (self.lists[i] & other.lists[i]) != 0)
    }
}

impl BitOr for Sieve {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            words: [0, 1].map(|i| self.words[i] | other.words[i]),
            lists: [0, 1].map(|i| self.lists[i] | other.lists[i]),
        }
    }
}

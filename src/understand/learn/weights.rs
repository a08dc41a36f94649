//! A linear classifier as bytes, used where it lies.
//!
//! The layout: where each bucket begins, and where the last ends; then the buckets' rows. A row has the low three bytes
//! of a feature's hash, a count, and so many pairs of a class and a weight.

use super::features::Feature;

/// What 1 is as a stored weight.
pub const SCALE: f32 = 24.0;
/// The feature that every text has.
pub const BIAS: u32 = 0;

pub const BUCKETS: usize = 1 << 13;

/// By the high bits of its hash.
pub fn bucket(name: u32) -> usize {
    (name >> (u32::BITS - BUCKETS.ilog2())) as usize
}

pub struct Weights<'a> {
    pub bytes: &'a [u8],
    pub classes: usize,
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    for score in scores.iter_mut() {
        *score = (*score - highest).exp();
    }
    let sum: f32 = scores.iter().sum();
    for score in scores {
        *score /= sum;
    }
}

impl Weights<'_> {
    /// The feature's pairs of a class and a weight.
    fn row(&self, name: u32) -> &[[u8; 2]] {
        let (starts, rows) = self.bytes.split_at(4 * (BUCKETS + 1));
        let start = |bucket: usize| u32::from_le_bytes(starts.as_chunks().0[bucket]) as usize;
        let mut rows = &rows[start(bucket(name))..start(bucket(name) + 1)];
        while let Some(([low @ .., count], rest)) = rows.split_first_chunk::<4>() {
            let (pairs, further) = rest.split_at(2 * usize::from(*count));
            if *low == name.to_le_bytes()[..3] {
                return pairs.as_chunks().0;
            }
            rows = further;
        }
        &[]
    }

    /// The probability of each class.
    pub fn judge(&self, features: &[Feature]) -> Vec<f32> {
        let mut scores = vec![0.0; self.classes];
        for (name, value) in features.iter().chain(&[(BIAS, 1.0)]) {
            for [class, weight] in self.row(*name) {
                scores[usize::from(*class)] += f32::from(weight.cast_signed()) / SCALE * value;
            }
        }
        softmax(&mut scores);
        scores
    }
}

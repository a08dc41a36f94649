//! A linear classifier as bytes, used where it lies.
//!
//! The layout: a count of rows; for each a feature's hash and where its weights end; then pairs of a class and a weight.

use super::features::Feature;

/// What 1 is as a stored weight.
pub const SCALE: f32 = 24.0;
/// The feature that every text has.
pub const BIAS: u32 = 0;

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
    /// The probability of each class.
    pub fn judge(&self, features: &[Feature]) -> Vec<f32> {
        let (count, rest) = self.bytes.split_first_chunk().expect("the build script writes a count");
        let (rows, pairs) = rest.split_at(8 * u32::from_le_bytes(*count) as usize);
        let (rows, pairs) = (rows.as_chunks::<4>().0.as_chunks::<2>().0, pairs.as_chunks::<2>().0);
        let end = |row: usize| rows.get(row).map_or(0, |[_, end]| u32::from_le_bytes(*end) as usize);
        let mut scores = vec![0.0; self.classes];
        for (name, value) in features.iter().chain(&[(BIAS, 1.0)]) {
            if let Ok(row) = rows.binary_search_by_key(name, |[name, _]| u32::from_le_bytes(*name)) {
                for [class, weight] in &pairs[end(row.wrapping_sub(1))..end(row)] {
                    scores[usize::from(*class)] += f32::from(weight.cast_signed()) / SCALE * value;
                }
            }
        }
        softmax(&mut scores);
        scores
    }
}

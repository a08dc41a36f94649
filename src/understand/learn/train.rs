//! Logistic regression by stochastic gradient descent, with a fixed seed. Only the build script uses it.

use std::collections::HashMap;

use itertools::Itertools;

use super::{
    features::Feature,
    weights::{BIAS, BUCKETS, SCALE, bucket, softmax},
};

const ROUNDS: usize = 24;
const STEP: f32 = 0.3;
/// The share of features that each step does not see, so that no class rests on one word.
const DROPPED: f32 = 0.3;
/// Smaller weights are not stored.
const FAINT: f32 = 0.03;

pub type Sample = (Vec<Feature>, usize);

/// The bytes of the weights.
pub fn train(samples: &[Sample], classes: usize) -> Vec<u8> {
    let seen = samples.iter().flat_map(|(features, _)| features).map(|(name, _)| *name);
    let names = seen.duplicates().chain([BIAS]).sorted().dedup().collect_vec();
    let row_of: HashMap<u32, usize> = names.iter().copied().zip(0..).collect();
    let rows = |features: &[Feature]| {
        features.iter().filter_map(|(name, value)| Some((*row_of.get(name)?, *value))).collect_vec()
    };
    let mut samples = samples.iter().map(|(features, class)| (rows(features), *class)).collect_vec();
    let (mut weights, mut random) = (vec![0.0f32; names.len() * classes], fastrand::Rng::with_seed(1));
    for round in 0..ROUNDS {
        random.shuffle(&mut samples);
        let step = STEP * (ROUNDS - round) as f32 / ROUNDS as f32;
        for (features, class) in &samples {
            let kept = features.iter().filter(|_| random.f32() >= DROPPED);
            let kept =
                kept.map(|(row, value)| (*row, value / (1.0 - DROPPED))).chain([(row_of[&BIAS], 1.0)]).collect_vec();
            let mut errors = vec![0.0; classes];
            for (row, value) in &kept {
                for (error, weight) in errors.iter_mut().zip(&weights[row * classes..]) {
                    *error += weight * value;
                }
            }
            softmax(&mut errors);
            errors[*class] -= 1.0;
            // Scaled so that a long text moves its score no more than a short one.
            let step = step * 8.0 / kept.iter().map(|(_, value)| value * value).sum::<f32>();
            for (row, value) in &kept {
                for (error, weight) in errors.iter().zip(&mut weights[row * classes..]) {
                    *weight -= step * error * value;
                }
            }
        }
    }
    encode(&names, &weights, classes)
}

fn encode(names: &[u32], weights: &[f32], classes: usize) -> Vec<u8> {
    let mut buckets = vec![Vec::new(); BUCKETS];
    for (name, row) in names.iter().zip(weights.chunks(classes)) {
        let strong = (0u8..).zip(row).filter(|(_, weight)| weight.abs() >= FAINT);
        let pairs =
            strong.map(|(class, weight)| [class, ((weight * SCALE).round() as i8).cast_unsigned()]).collect_vec();
        if !pairs.is_empty() {
            buckets[bucket(*name)]
                .extend([&name.to_le_bytes()[..3], &[pairs.len() as u8], pairs.as_flattened()].concat());
        }
    }
    let (mut starts, mut end) = (0u32.to_le_bytes().to_vec(), 0);
    for bucket in &buckets {
        end += bucket.len() as u32;
        starts.extend(end.to_le_bytes());
    }
    [starts, buckets.concat()].concat()
}

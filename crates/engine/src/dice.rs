//! Random numbers.

use dramaturg_world::bnumber;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// One stream of random numbers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dice(SplitMix64);

impl Dice {
    /// The stream whose state is `seed`.
    pub(crate) fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// The seed that goes on from here. The generator shows its state only to a serialiser.
    pub(crate) fn state(&self) -> u64 {
        serde_json::to_value(&self.0)
            .ok()
            .and_then(|state| state["x"].as_u64())
            .expect("the state of SplitMix64 is one u64")
    }

    /// A stream for one occasion, unrelated to that of the seed itself.
    pub(crate) fn for_occasion(seed: u64, occasion: u64) -> Self {
        Self::new(Self::new(seed ^ Self::new(occasion).0.next_u64()).0.next_u64())
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f32 {
        (self.0.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    #[inline]
    pub(crate) fn bnumber(&mut self) -> f32 {
        bnumber::clamp(2.0 * self.fraction() - 1.0)
    }

    /// A position among `count` entries. With only one to pick from, it draws nothing.
    pub(crate) fn pick(&mut self, count: usize) -> usize {
        if count <= 1 { 0 } else { (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize }
    }
}

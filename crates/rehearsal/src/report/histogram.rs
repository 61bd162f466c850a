//! Distributions that take bounded room and add up exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many values there are in each bin. A bin is a value cut to three significant digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(transparent)]
pub struct Histogram(pub BTreeMap<i64, u64>);

impl Histogram {
    pub(crate) fn bin_of(value: i64) -> i64 {
        if value.unsigned_abs() < 1000 {
            return value;
        }
        let unit = 10_i64.pow(value.unsigned_abs().checked_ilog10().unwrap_or(0).saturating_sub(2));
        value / unit * unit
    }

    pub(crate) fn add(&mut self, bin: i64, count: u64) {
        if count > 0 {
            let total = self.0.entry(bin).or_default();
            *total = total.saturating_add(count);
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().fold(0, |sum, &count| sum.saturating_add(count))
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(&bin, &count)| bin as f64 * count as f64).sum::<f64>() / self.total().max(1) as f64
    }

    /// The lowest bin that this share of the values lie in or below.
    pub fn quantile(&self, share: f64) -> i64 {
        let (wanted, mut seen) = (share * self.total() as f64, 0.0);
        let is_reached = |&(_, &count): &(&i64, &u64)| {
            seen += count as f64;
            seen >= wanted
        };
        self.0.iter().find(is_reached).or(self.0.last_key_value()).map_or(0, |(&bin, _)| bin)
    }

    /// The values in `count` columns of the same width, from `low` to `high`.
    pub(super) fn columns(&self, low: i64, high: i64, count: usize) -> Vec<u64> {
        let mut columns = vec![0_u64; count];
        for (&bin, &values) in &self.0 {
            let along = (bin as f64 - low as f64) / (high as f64 - low as f64 + 1.0);
            let column = &mut columns[((along * count as f64) as usize).min(count - 1)];
            *column = column.saturating_add(values);
        }
        columns
    }
}

/// How long stories were.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lengths {
    pub total: u64,
    pub shortest: Record,
    pub longest: Record,
    pub histogram: Histogram,
}

/// A length, and the first story that had it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LengthRecord"))]
pub struct Record {
    pub length: u64,
    pub seed: u64,
}

impl Lengths {
    pub(crate) fn add(&mut self, length: u64, seed: u64) {
        self.note_records(Record { length, seed }, Record { length, seed });
        self.total += length;
        self.histogram.add(Histogram::bin_of(length as i64), 1);
    }

    /// Call it before adding to the histogram, whose emptiness says that there are none yet.
    pub(super) fn note_records(&mut self, short: Record, long: Record) {
        let is_first = self.histogram.0.is_empty();
        if is_first || (short.length, short.seed) < (self.shortest.length, self.shortest.seed) {
            self.shortest = short;
        }
        if is_first || (long.length, self.longest.seed) > (self.longest.length, long.seed) {
            self.longest = long;
        }
    }

    /// To three significant digits.
    pub fn median(&self) -> u64 {
        (self.histogram.quantile(0.5) as u64).max(self.shortest.length)
    }

    pub fn mean(&self) -> f64 {
        self.total as f64 / self.histogram.total().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_keep_three_digits() {
        let bins = [0, 7, -999, 1239, -45_678, i64::MIN].map(Histogram::bin_of);
        assert_eq!(bins, [0, 7, -999, 1230, -45_600, -9_220_000_000_000_000_000]);
    }

    #[test]
    fn records_go_to_the_lowest_seed() {
        let mut lengths = Lengths::default();
        [(5, 9), (2, 8), (5, 3), (2, 4), (3, 1)].into_iter().for_each(|(length, seed)| lengths.add(length, seed));
        assert_eq!((lengths.shortest.seed, lengths.longest.seed, lengths.median(), lengths.mean()), (4, 3, 3, 3.4));
    }
}

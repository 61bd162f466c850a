//! Bounded numbers: Storytronics' arithmetic on the open interval (−1, 1).
//!
//! The order of float operations here is part of every story, so none may be rearranged.

/// The largest bnumber. The smallest is its negation.
pub const MAX: f32 = 0.9999;

/// The value whose bounded form is [`MAX`].
const UNBOUND_MAX: f32 = 9999.0;

/// Keeps a value inside the bnumber range.
#[inline]
pub fn clamp(x: f32) -> f32 {
    x.clamp(-MAX, MAX)
}

/// Maps any number to a bnumber: x / (1 + |x|).
#[inline]
pub fn bound(x: f32) -> f32 {
    // Adding 0 turns −0 into 0.
    (1.0 - 1.0 / (1.0 + at_most(x.abs(), UNBOUND_MAX))).copysign(x) + 0.0
}

/// The inverse of [`bound`]: b / (1 − |b|).
#[inline]
pub fn unbound(b: f32) -> f32 {
    stretch(b) + 0.0
}

/// [`unbound`], for where the sign of a zero cannot show.
#[inline]
pub fn stretch(b: f32) -> f32 {
    (1.0 / (1.0 - at_most(b.abs(), MAX)) - 1.0).copysign(b)
}

/// One instruction, where `f32::min` spends several on NaN.
#[inline]
fn at_most(x: f32, limit: f32) -> f32 {
    if limit < x { limit } else { x }
}

/// The bounded sum.
#[inline]
pub fn add(a: f32, b: f32) -> f32 {
    bound(stretch(a) + stretch(b))
}

/// The bounded difference.
#[inline]
pub fn subtract(a: f32, b: f32) -> f32 {
    bound(stretch(a) - stretch(b))
}

/// The bounded product, whose unit is 0.5.
#[inline]
pub fn multiply(a: f32, b: f32) -> f32 {
    bound(stretch(a) * stretch(b))
}

/// The bounded quotient, or `None` for a divisor of zero.
#[inline]
pub fn divide(a: f32, b: f32) -> Option<f32> {
    let divisor = unbound(b);
    (divisor != 0.0).then(|| bound(unbound(a) / divisor))
}

/// Maps a bnumber onto (0, 1).
#[inline]
pub fn unsigned(b: f32) -> f32 {
    1.0 - (1.0 - b) / 2.0
}

/// Goes from `from` toward `to` as `weight` goes from −1 to 1.
#[inline]
pub fn blend(from: f32, to: f32, weight: f32) -> f32 {
    mix(from, to, unsigned(weight))
}

/// [`blend`], with its weight already [`unsigned`].
#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    to * share + from * (1.0 - share)
}

/// The bnumber that a quantifier's grade stands for. The interrogative, grade 11, is 0.
#[inline]
pub fn from_grade(grade: u32) -> f32 {
    if grade <= 10 { (grade as f32 - 5.0) / 5.1 } else { 0.0 }
}

/// The grade, from 0 to 10, that a bnumber falls in.
pub fn to_grade(b: f32) -> u32 {
    ((b * 5.0 + 5.5) as u32).min(10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounded_results_stay_in_range() {
        for x in [f32::MAX, 1e9, 9999.0, 3.0, 0.0] {
            assert!(bound(x) <= MAX && bound(-x) >= -MAX, "{x}");
        }
        assert!(add(MAX, MAX) <= MAX && multiply(-MAX, MAX) >= -MAX);
    }

    #[test]
    fn both_signs_round_as_the_formulas_do() {
        for step in -1100..=1100 {
            let x = step as f32 * 0.000_91_f32.powi(1 + (step & 3));
            let b = clamp(x);
            let bounded = if x > 0.0 { 1.0 - 1.0 / (1.0 + x) } else { 1.0 / (1.0 - x) - 1.0 };
            let unbounded = if b > 0.0 { 1.0 / (1.0 - b) - 1.0 } else { 1.0 - 1.0 / (1.0 + b) };
            assert_eq!((bound(x).to_bits(), unbound(b).to_bits()), (bounded.to_bits(), unbounded.to_bits()), "{x}");
        }
    }

    #[test]
    fn a_half_is_the_unit_of_the_product() {
        assert!((multiply(0.5, -0.3) + 0.3).abs() < 1e-6);
        assert!((add(0.6, 0.6) - 0.75).abs() < 1e-6);
        assert_eq!(divide(0.3, 0.0), None);
    }

    #[test]
    fn every_grade_survives_the_round_trip() {
        for grade in 0..=10 {
            assert_eq!(to_grade(from_grade(grade)), grade);
        }
    }
}

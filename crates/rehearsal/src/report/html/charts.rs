//! Histograms, as SVG.

use crate::prose::{counted, grouped, markup};
use crate::report::{Lengths, Spread};

const HEIGHT: f64 = 100.0;
/// Room below the bars for the scale.
const AXIS: f64 = 20.0;

struct Chart {
    width: f64,
    /// Each bar's count, and what it counts.
    bars: Vec<(u64, String)>,
    /// Counts for a line over the bars.
    line: Vec<u64>,
    /// For the two ends of the scale.
    ends: [String; 2],
    description: String,
}

impl Chart {
    fn to_svg(&self) -> String {
        let Self { width, .. } = self;
        let step = width / self.bars.len() as f64;
        // The line is cut off at the top, so that a start at one value does not flatten the bars.
        let tallest = self.bars.iter().map(|&(count, _)| count).max().unwrap_or(0).max(1) as f64;
        let height = |count: u64| {
            if count == 0 { 0.0 } else { (0.94 * HEIGHT * count as f64 / tallest).clamp(1.5, HEIGHT - 1.0) }
        };
        let bar = |(at, (count, what)): (usize, &(u64, String))| {
            let (x, tall) = (at as f64 * step, height(*count));
            format!(
                "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{tall:.1}\"><title>{}</title></rect>",
                x + 0.5,
                HEIGHT - tall,
                step - 1.0,
                markup(what)
            )
        };
        let bars: String = self.bars.iter().enumerate().filter(|(_, (count, _))| *count > 0).map(bar).collect();
        let steps: String =
            self.line.iter().map(|&count| format!("V{:.1}h{step:.2}", HEIGHT - height(count))).collect();
        let ([low, high], base) = (&self.ends, HEIGHT + AXIS - 5.0);
        format!(
            "<svg class=\"chart\" viewBox=\"0 0 {width} {}\" role=\"img\" aria-label=\"{}\">{bars}\
             <path class=\"start\" d=\"M0 {HEIGHT}{steps}\"/><path class=\"axis\" d=\"M0 {HEIGHT}h{width}\"/>\
             <text y=\"{base}\">{low}</text><text x=\"{width}\" y=\"{base}\" text-anchor=\"end\">{high}</text></svg>",
            HEIGHT + AXIS,
            markup(&self.description),
        )
    }
}

/// Each of `count` columns' first and last value, as [`Histogram::columns`](crate::report::Histogram) divides them.
fn bounds(low: i64, high: i64, count: usize) -> impl Iterator<Item = (f64, f64)> {
    let edge = move |at: usize| (low as f64 + (high as f64 - low as f64 + 1.0) * at as f64 / count as f64).ceil();
    (0..count).map(move |at| (edge(at), edge(at + 1) - 1.0))
}

pub(super) fn length_chart(lengths: &Lengths, unit: &str) -> String {
    let (low, longest) = (lengths.histogram.quantile(0.0), lengths.histogram.quantile(1.0));
    // Every column spans as many lengths as the next, or they would alternate in height.
    let span = longest.saturating_sub(low).saturating_add(1).max(1);
    let each = (span - 1) / 40 + 1;
    let count = ((span - 1) / each + 1).max(10);
    let high = low.saturating_add(each.saturating_mul(count) - 1);
    let columns =
        lengths.histogram.columns(low, high, count as usize).into_iter().zip(bounds(low, high, count as usize));
    let bars =
        columns.map(|(stories, (from, to))| (stories, format!("{from} to {to} {unit}: {}", counted(stories, "story"))));
    let ends = [low, high].map(|end| grouped(end.unsigned_abs()));
    Chart {
        width: 480.0,
        bars: bars.collect(),
        line: Vec::new(),
        ends,
        description: format!("Stories by their length in {unit}"),
    }
    .to_svg()
}

pub(super) fn spread_chart(spread: &Spread) -> String {
    const COLUMNS: usize = 25;
    let (low, high) = spread.range();
    let columns = spread.end.columns(low, high, COLUMNS).into_iter().zip(bounds(low, high, COLUMNS));
    let bars = columns.map(|(values, (from, to))| {
        (values, format!("{} to {}: {}", spread.shown(from), spread.shown(to), grouped(values)))
    });
    let ends = [low, high].map(|end| spread.shown(end as f64));
    let description = format!("{} at the end: {}", spread.name, spread.movement());
    Chart { width: 300.0, bars: bars.collect(), line: spread.start.columns(low, high, COLUMNS), ends, description }
        .to_svg()
}

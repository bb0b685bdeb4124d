//! Line plots, as SVG.

use glam::DVec2;
use html_escape::encode_text;

const SIZE: DVec2 = DVec2::new(760.0, 300.0);

/// Where the axes' least and greatest values are drawn.
const ORIGIN: DVec2 = DVec2::new(64.0, 256.0);
const FAR_CORNER: DVec2 = DVec2::new(640.0, 16.0);

/// Okabe and Ito's, which stay apart for the colour-blind.
const COLORS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// Named lines over two axes.
pub(super) struct Plot<'a> {
    pub axis_names: [&'a str; 2],
    /// Whether both axes go by powers of ten. Otherwise they start at 0.
    pub is_logarithmic: bool,
    pub lines: Vec<(&'a str, Vec<DVec2>)>,
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        let [across, up] = [0, 1].map(|axis| self.ticks(axis));
        let scaled = |point: DVec2| if self.is_logarithmic { point.map(f64::log10) } else { point };
        let (least, most) =
            (DVec2::new(across[0], up[0]), DVec2::new(across[across.len() - 1], up[up.len() - 1]));
        let place = |point| {
            ORIGIN + (FAR_CORNER - ORIGIN) * (scaled(point) - scaled(least)) / (scaled(most) - scaled(least))
        };
        let text = |at: DVec2, style: &str, words: &str| {
            format!(r#"<text x="{:.1}" y="{:.1}" {style}>{}</text>"#, at.x, at.y, encode_text(words))
        };
        let line = |points: &[DVec2], style: &str| {
            let points: String = points
                .iter()
                .map(|&point| place(point))
                .map(|at| format!("{:.1},{:.1} ", at.x, at.y))
                .collect();
            format!(r#"<polyline fill="none" {style} points="{points}"/>"#)
        };

        let DVec2 { x: width, y: height } = SIZE;
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>"##
        );
        for (axis, ticks, offset, anchor) in
            [(0, &across, DVec2::new(0.0, 16.0), "middle"), (1, &up, DVec2::new(-6.0, 4.0), "end")]
        {
            for &tick in ticks {
                let [mut from, mut to] = [least, most];
                (from[axis], to[axis]) = (tick, tick);
                svg += &line(&[from, to], r##"stroke="#ddd""##);
                svg += &text(
                    place(from) + offset,
                    &format!(r#"text-anchor="{anchor}""#),
                    &(tick as f32).to_string(),
                );
            }
        }
        let middle = ORIGIN.midpoint(FAR_CORNER);
        svg += &text(middle.with_y(height - 8.0), r#"text-anchor="middle""#, self.axis_names[0]);
        svg += &text(
            DVec2::new(-middle.y, 16.0),
            r#"text-anchor="middle" transform="rotate(-90)""#,
            self.axis_names[1],
        );
        for ((row, (name, points)), color) in (0..).zip(&self.lines).zip(COLORS.iter().cycle()) {
            svg += &line(points, &format!(r#"stroke="{color}" stroke-width="1.5""#));
            svg += &text(
                FAR_CORNER + DVec2::new(16.0, 12.0 + 18.0 * f64::from(row)),
                &format!(r#"fill="{color}""#),
                name,
            );
        }
        svg + "</svg>"
    }

    /// Two or more round values that span all the points.
    fn ticks(&self, axis: usize) -> Vec<f64> {
        let values = self.lines.iter().flat_map(|(_, points)| points).map(|point| point[axis]);
        let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(1e-3, f64::max));
        if self.is_logarithmic {
            let first = least.min(most).log10().floor() as i32;
            return (first..=(most.log10().ceil() as i32).max(first + 1))
                .map(|power| 10f64.powi(power))
                .collect();
        }
        let decade = 10f64.powf((most / 6.0).log10().floor());
        let step =
            decade * [1.0, 2.0, 5.0].into_iter().find(|times| 6.0 * decade * times >= most).unwrap_or(10.0);
        (0..=(most / step).ceil() as u32).map(|tick| f64::from(tick) * step).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_span_the_points() {
        let lines = vec![("a", vec![DVec2::new(119.0, 0.3), DVec2::new(2.0, 17.0)])];
        let plot = Plot { axis_names: ["", ""], is_logarithmic: false, lines };
        assert_eq!(plot.ticks(1), [0.0, 5.0, 10.0, 15.0, 20.0]);
        assert_eq!(Plot { is_logarithmic: true, ..plot }.ticks(0), [1.0, 10.0, 100.0, 1000.0]);
    }
}

//! The table of figures, for the terminal and the HTML report.

use super::{AdapterReport, Report, SceneReport};

/// Each column's heading, and what it means.
pub(super) const COLUMNS: [(&str, &str); 13] = [
    ("objects", "in memory after the last frame"),
    ("visible", "objects in view"),
    ("draws", "draw calls"),
    ("frame ms", "the median of whole frames: tick, compose, record, and the wait for the GPU"),
    ("p99", "99 frames in 100 took no longer"),
    ("worst", "the longest frame"),
    ("low fps", "the 1% low: frames a second over the slowest hundredth of the frames"),
    ("tick", "the median of the simulation, in ms"),
    ("compose", "the median of culling, list repair and the making of instances, in ms"),
    ("record", "the median of upload, recording and submission, in ms"),
    ("wait", "the median wait for the GPU or the display, in ms"),
    ("gpu", "the median of the sum of the passes on the GPU, in ms"),
    ("MB", "the most memory seen resident"),
];

impl Report {
    /// The hardware, in a line.
    pub fn hardware(&self) -> String {
        let AdapterReport { name, driver, backend, software } = &self.adapter;
        let adapter = match (backend.as_str(), software) {
            ("noop", _) => "No GPU work (noop)".to_owned(),
            (_, true) => {
                format!("SOFTWARE adapter, so compare ratios, not times: {name} ({backend}, {driver})")
            }
            (_, false) => format!("{name} ({backend}, {driver})"),
        };
        let size = self.options.size;
        format!("{adapter}; {}, threads: {}; {}x{}", self.processor, self.threads, size.x, size.y)
    }

    /// The line above the scenes' rows, whose names are given `name_width` letters.
    pub fn heading(name_width: usize) -> String {
        row("scene", name_width, COLUMNS.map(|(heading, _)| heading.to_owned()))
    }
}

impl SceneReport {
    /// Its line in the table.
    pub fn row(&self, name_width: usize) -> String {
        row(&self.name, name_width, self.cells())
    }

    pub(super) fn cells(&self) -> [String; COLUMNS.len()] {
        let ms = |ms: f64| format!("{ms:.2}");
        let stage = |name| ms(self.stage_ms[name].median);
        [
            self.totals.objects.to_string(),
            self.visible.to_string(),
            self.draw_calls.to_string(),
            ms(self.frame_ms.median),
            ms(self.frame_ms.p99),
            ms(self.frame_ms.max),
            format!("{:.0}", self.one_percent_low_fps),
            stage("tick"),
            stage("compose"),
            stage("record"),
            stage("wait"),
            self.gpu_ms.map_or("-".into(), |gpu| ms(gpu.median)),
            self.totals.peak_rss_mb.map_or("-".into(), |mb| mb.to_string()),
        ]
    }
}

fn row(name: &str, name_width: usize, cells: [String; COLUMNS.len()]) -> String {
    cells.iter().fold(format!("{name:<name_width$}"), |line, cell| format!("{line} {cell:>8}"))
}

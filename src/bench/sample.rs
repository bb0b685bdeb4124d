//! One frame's measurements, and its row in the CSV file.

use crate::render::{Counters, PassTime};

const PASSES: [&str; 6] = ["paint", "lights", "ground", "splat", "sprites", "post"];

/// One frame's measurements.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Wall time for the whole frame.
    pub frame_ms: f64,
    /// Processor time, on all threads.
    pub cpu_ms: f64,
    /// Its parts.
    pub stages: StageTimes,
    /// Each pass's time on the GPU, if the driver gives any.
    pub passes: Option<Vec<PassTime>>,
    /// Objects in view.
    pub visible: usize,
    /// Of those, how many are of kinds that move.
    pub movers_visible: usize,
    /// Lights in view.
    pub lights: usize,
    /// Pairs of bodies that overlapped.
    pub contacts: usize,
    /// The renderer's.
    pub counters: Counters,
}

/// The wall time of each of a frame's stages, in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct StageTimes {
    /// The simulation.
    pub tick: f64,
    /// Culling, list repair and the making of instances.
    pub compose: f64,
    /// Upload, and recording and submitting commands.
    pub record: f64,
    /// The rest: waiting for the GPU or the display.
    pub wait: f64,
}

impl StageTimes {
    /// The names of [`Self::in_order`].
    pub const NAMES: [&str; 4] = ["tick", "compose", "record", "wait"];

    /// In the order that they happen.
    pub fn in_order(self) -> [f64; 4] {
        [self.tick, self.compose, self.record, self.wait]
    }
}

impl Sample {
    /// The sum of the passes' times.
    pub fn gpu_ms(&self) -> Option<f64> {
        Some(self.passes.as_ref()?.iter().map(|pass| pass.ms).sum())
    }

    /// The names of [`Self::csv_row`]'s columns.
    pub fn csv_heading() -> String {
        let times = ["frame"].into_iter().chain(StageTimes::NAMES).chain(["gpu"]).chain(PASSES);
        let times: String = times.map(|name| format!("{name}_ms,")).collect();
        format!("scene,frame,{times}visible,lights,contacts,draw_calls,bytes_uploaded,ground_texels_painted")
    }

    /// What was not measured, or did not run, is left empty.
    pub fn csv_row(&self, scene: &str, frame: usize) -> String {
        let pass_ms = |name| self.passes.iter().flatten().find(|pass| pass.name == name).map(|pass| pass.ms);
        let on_cpu = [self.frame_ms].into_iter().chain(self.stages.in_order()).map(Some);
        let times = on_cpu.chain([self.gpu_ms()]).chain(PASSES.map(pass_ms));
        let times: String = times.map(|ms| ms.map_or(",".into(), |ms| format!("{ms:.4},"))).collect();
        let Self { visible, lights, contacts, .. } = self;
        let Counters { draw_calls, bytes_uploaded, ground_texels_painted, .. } = self.counters;
        let scene = csv_text(scene);
        format!(
            "{scene},{frame},{times}{visible},{lights},{contacts},{draw_calls},{bytes_uploaded},{ground_texels_painted}"
        )
    }
}

/// A map's path as one cell, which a spreadsheet will not take for a formula.
fn csv_text(path: &str) -> String {
    let path = if path.starts_with(['=', '+', '-', '@']) { format!("./{path}") } else { path.into() };
    if path.contains([',', '"', '\n', '\r']) { format!("\"{}\"", path.replace('"', "\"\"")) } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_headings_columns_and_a_path_stays_text() {
        let columns = |line: String| line.split(',').count();
        assert_eq!(columns(Sample::default().csv_row("crowd", 0)), columns(Sample::csv_heading()));
        assert_eq!(csv_text("=a,\"b\".tmx"), "\"./=a,\"\"b\"\".tmx\"");
    }
}

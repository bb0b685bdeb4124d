//! One frame's measurements, and its row in the CSV file.

use super::Scene;
use crate::render::{Counters, PassTime};

const PASSES: [&str; 5] = ["paint", "lights", "ground", "sprites", "post"];

/// One frame's measurements.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// Wall time for one tick, culling, upload, drawing, and the wait for the GPU.
    pub frame_ms: f64,
    /// The tick's share of that.
    pub sim_ms: Option<f64>,
    /// Each pass's time on the GPU, if the driver gives any.
    pub passes: Option<Vec<PassTime>>,
    /// Objects in view.
    pub visible: usize,
    /// Lights in view.
    pub lights: usize,
    /// The renderer's.
    pub counters: Counters,
}

impl Sample {
    /// The sum of the passes' times.
    pub fn gpu_ms(&self) -> Option<f64> {
        Some(self.passes.as_ref()?.iter().map(|pass| pass.ms).sum())
    }

    /// The names of [`Self::csv_row`]'s columns.
    pub fn csv_heading() -> String {
        let passes = PASSES.map(|pass| format!("{pass}_ms")).join(",");
        format!(
            "scene,frame,frame_ms,sim_ms,gpu_ms,{passes},visible,lights,draw_calls,bytes_uploaded,ground_texels_painted"
        )
    }

    /// What was not measured, or did not run, is left empty.
    pub fn csv_row(&self, scene: Scene, frame: usize) -> String {
        let pass_ms = |name| self.passes.iter().flatten().find(|pass| pass.name == name).map(|pass| pass.ms);
        let times = [Some(self.frame_ms), self.sim_ms, self.gpu_ms()].into_iter().chain(PASSES.map(pass_ms));
        let times: Vec<_> = times.map(|ms| ms.map(|ms| format!("{ms:.4}")).unwrap_or_default()).collect();
        let Self {
            visible,
            lights,
            counters: Counters { draw_calls, bytes_uploaded, ground_texels_painted, .. },
            ..
        } = self;
        format!(
            "{},{frame},{},{visible},{lights},{draw_calls},{bytes_uploaded},{ground_texels_painted}",
            scene.name(),
            times.join(",")
        )
    }
}

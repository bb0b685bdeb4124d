//! The last frames' times, as bars stacked by stage.

use std::collections::VecDeque;

use egui::{Align2, Color32, Context, Rect, RichText, Sense, Stroke, pos2, vec2};

use super::theme::{self, FAINT};
use crate::bench::StageTimes;

const FRAMES: usize = 150;
const BAR_WIDTH: f32 = 2.0;
const HEIGHT: f32 = 80.0;

/// A frame at 60 a second. The graph has a line there, and shows at least twice as much.
const BUDGET_MS: f64 = 1e3 / 60.0;

/// For each of [`StageTimes::NAMES`].
const COLORS: [Color32; 4] = [
    Color32::from_rgb(230, 159, 0),
    Color32::from_rgb(86, 180, 233),
    Color32::from_rgb(0, 190, 140),
    Color32::from_rgb(150, 150, 160),
];

#[derive(Default)]
pub struct FrameGraph {
    pub is_open: bool,
    frames: VecDeque<[f64; 4]>,
}

impl FrameGraph {
    pub fn note(&mut self, stages: StageTimes) {
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(stages.in_order());
    }

    pub fn show(&self, context: &Context) {
        if !self.is_open {
            return;
        }
        let top_ms = self.frames.iter().map(|frame| frame.iter().sum()).fold(2.0 * BUDGET_MS, f64::max);
        theme::panel(context, "frame graph", Align2::LEFT_BOTTOM, |ui| {
            ui.label(
                RichText::new(format!("Up to {top_ms:.0} ms; the line is 60 frames a second")).color(FAINT),
            );
            let (area, painter) =
                ui.allocate_painter(vec2(FRAMES as f32 * BAR_WIDTH, HEIGHT), Sense::hover());
            let y_of = |ms: f64| area.rect.bottom() - (ms / top_ms) as f32 * HEIGHT;
            for (age, frame) in self.frames.iter().rev().enumerate() {
                let (right, mut below) = (area.rect.right() - age as f32 * BAR_WIDTH, 0.0);
                for (ms, color) in frame.iter().zip(COLORS) {
                    let bar = Rect::from_min_max(
                        pos2(right - BAR_WIDTH, y_of(below + ms)),
                        pos2(right, y_of(below)),
                    );
                    painter.rect_filled(bar, 0.0, color);
                    below += ms;
                }
            }
            painter.hline(area.rect.x_range(), y_of(BUDGET_MS), Stroke::new(1.0, Color32::WHITE));
            ui.horizontal(|ui| {
                for (stage, (name, color)) in StageTimes::NAMES.into_iter().zip(COLORS).enumerate() {
                    let mean = self.frames.iter().map(|frame| frame[stage]).sum::<f64>()
                        / self.frames.len().max(1) as f64;
                    ui.label(RichText::new(format!("{name} {mean:.1}")).color(color));
                }
            });
        });
    }
}

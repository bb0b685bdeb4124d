//! What egui draws over the world. It changes nothing itself, and returns commands.

mod chart;
mod frame_graph;
mod help;
mod hud;
mod labels;
mod maps;
mod shader_panel;
mod survey;
mod theme;

use std::time::{Duration, Instant};

use egui::Context;

use crate::iso::MapPos;
use crate::play::Explorer;
use crate::view::Frame;
use crate::world::ObjectId;
use chart::Chart;
use frame_graph::FrameGraph;
use maps::WorldMap;
pub use shader_panel::{ShaderPanel, ShaderRequest};

const NOTICE_TIME: Duration = Duration::from_secs(5);
const MOST_NOTICES: usize = 4;

/// What the interface shows in one frame.
pub struct Status<'a> {
    pub explorer: &'a Explorer,
    pub frame: &'a Frame,
    /// Time between frames, smoothed.
    pub frame_ms: f32,
    pub draw_calls: u32,
    pub hovered: Option<ObjectId>,
    pub is_paused: bool,
    /// Whether the shader panel has the minimap's corner.
    pub is_tuning: bool,
    pub interact_key: String,
    /// Keys' names, and what they do.
    pub main_keys: &'a [(String, &'static str)],
    pub all_keys: &'a dyn Fn() -> Vec<(String, &'static str)>,
}

/// What the user has asked for.
#[derive(Clone, Copy)]
pub enum Command {
    Travel(MapPos),
}

/// What can cover the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Map,
    Help,
}

/// The interface to one world.
pub struct Interface {
    pub panel: Option<Panel>,
    pub shows_hud: bool,
    pub graph: FrameGraph,
    notices: Vec<(String, Instant)>,
    /// Stays until the world is next loaded, or it is clicked away.
    error: Option<String>,
    chart: Chart,
    world_map: WorldMap,
}

impl Interface {
    pub fn new(explorer: &Explorer) -> Self {
        Self {
            panel: None,
            shows_hud: true,
            graph: FrameGraph::default(),
            notices: Vec::new(),
            error: None,
            chart: Chart::new(explorer),
            world_map: WorldMap::new(explorer),
        }
    }

    pub fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
        self.world_map.center_on_player();
    }

    /// Shows some news for a few seconds.
    pub fn notify(&mut self, text: String) {
        self.notices.retain(|(shown, _)| *shown != text);
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES - 1));
        self.notices.push((text, Instant::now()));
    }

    /// Shows a failure, and prints it once.
    pub fn report(&mut self, message: String) {
        if self.error.as_ref() != Some(&message) {
            eprintln!("error: {message}");
            self.error = Some(message);
        }
    }

    /// Whether it will look different soon, even if nothing is touched.
    pub fn is_busy(&self) -> bool {
        !self.notices.is_empty() || self.chart.is_busy()
    }

    pub fn show(&mut self, context: &Context, status: &Status) -> Option<Command> {
        self.notices.retain(|(_, since)| since.elapsed() < NOTICE_TIME);
        self.chart.begin_frame(context);
        let mut command = None;
        match self.panel {
            Some(Panel::Map) => command = self.world_map.show(context, &mut self.chart, status),
            Some(Panel::Help) => help::show(context, &(status.all_keys)()),
            None if self.shows_hud => {
                labels::show(context, status);
                hud::show(context, status);
                if !status.is_tuning && maps::minimap(context, &mut self.chart, status) {
                    self.toggle(Panel::Map);
                }
            }
            None => {}
        }
        if self.panel.is_none() {
            self.graph.show(context);
        }
        let notices = self.notices.iter().map(|(text, _)| text.as_str());
        if hud::messages(context, notices.chain(status.is_paused.then_some("Paused")), self.error.as_deref())
        {
            self.error = None;
        }
        self.panel = self.panel.filter(|_| command.is_none());
        command
    }
}

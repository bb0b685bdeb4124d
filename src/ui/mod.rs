//! What egui draws over the world. The explorer's interface returns commands, and the editor's drives its desk.

mod chart;
mod frame_graph;
mod help;
mod hud;
mod labels;
mod maps;
mod messages;
mod pass_times;
mod shader_panel;
mod studio;
mod survey;
mod theme;
mod unused_art;

use egui::{Align2, Context};

use crate::iso::MapPos;
use crate::play::Explorer;
use crate::view::Frame;
use crate::world::ObjectId;
use chart::Chart;
use frame_graph::FrameGraph;
use maps::WorldMap;
use messages::Messages;
pub use shader_panel::{ShaderPanel, ShaderRequest};
pub use studio::{Departure, Request, Studio};
pub use unused_art::UnusedArt;

/// A press that strays farther than this, in points, is a drag.
pub const CLICK_SLACK: f32 = 6.0;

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
    pub messages: Messages,
    chart: Chart,
    world_map: WorldMap,
}

impl Interface {
    pub fn new(explorer: &Explorer) -> Self {
        Self {
            panel: None,
            shows_hud: true,
            graph: FrameGraph::default(),
            messages: Messages::default(),
            chart: Chart::new(explorer),
            world_map: WorldMap::new(explorer),
        }
    }

    pub fn toggle(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
        self.world_map.center_on_player();
    }

    /// Whether it will look different soon, even if nothing is touched.
    pub fn is_busy(&self) -> bool {
        self.chart.is_busy()
    }

    pub fn show(&mut self, context: &Context, status: &Status) -> Option<Command> {
        self.chart.begin_frame(context);
        let mut command = None;
        match self.panel {
            Some(Panel::Map) => command = self.world_map.show(context, &mut self.chart, status),
            Some(Panel::Help) => theme::panel(context, "help", Align2::CENTER_CENTER, |ui| {
                help::list(ui, &(status.all_keys)())
            }),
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
        self.messages.show(context, status.is_paused.then_some("Paused"));
        self.panel = self.panel.filter(|_| command.is_none());
        command
    }
}

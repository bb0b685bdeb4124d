//! Shows the outlined walker again, wherever something hides it.

use super::instances::Instances;
use super::pipeline::{Depth, Flags, OVER, PipelineKey};
use super::recorder::{Drawing, Recorder};
use crate::view::{Instance, SpriteFrame};

const OCCLUDER: PipelineKey = sprite("hard").with_depth(Depth::TestAndWrite).with_outputs(0);
const BEHIND_DEPTH: PipelineKey = sprite("silhouette").with_depth(Depth::Behind).blended(OVER);
const BEHIND_HEIGHTS: PipelineKey = sprite("silhouette_in_scenery").with_depth(Depth::Test).blended(OVER);

const fn sprite(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place", fragment).taking::<Instance>().reading(Flags::CRISP)
}

#[derive(Default)]
pub(super) struct Silhouette {
    occluders: Instances<Instance>,
    walker: Instances<Instance>,
}

impl Silhouette {
    /// Its pipelines, which are built from `sprites.wgsl`.
    pub const KEYS: [PipelineKey; 3] = [OCCLUDER, BEHIND_DEPTH, BEHIND_HEIGHTS];

    pub fn upload(&mut self, recorder: &mut Recorder, frame: &SpriteFrame) {
        self.occluders.write_all(recorder, &frame.silhouette_occluders);
        self.walker.write_all(recorder, frame.silhouette.as_slice());
    }

    /// For after every other sprite.
    pub fn draw(&self, drawing: &mut Drawing) {
        self.occluders.draw(drawing, OCCLUDER);
        self.walker.draw_folded(drawing, BEHIND_DEPTH);
        if drawing.flags.contains(Flags::PROBES) {
            self.walker.draw_folded(drawing, BEHIND_HEIGHTS);
        }
    }
}

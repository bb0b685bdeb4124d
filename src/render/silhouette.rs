//! Shows the outlined walker again, wherever scenery hides it.

use super::instances::Instances;
use super::pipeline::{Depth, Flags, InstanceData, OVER, PipelineKey};
use super::recorder::{Drawing, Recorder};
use crate::view::{Instance, Occluder, SpriteFrame};

const BEHIND_DEPTH: PipelineKey = walker("silhouette").with_depth(Depth::Behind);
const BEHIND_HEIGHTS: PipelineKey = walker("silhouette_in_scenery").with_depth(Depth::Test);
const ON_OCCLUDERS: PipelineKey = PipelineKey::new("place_occluder", "silhouette_on_occluder")
    .taking::<Occluder>()
    .with_depth(Depth::TestAndWrite)
    .blended(OVER)
    .reading(Flags::SHADING);

const fn walker(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place", fragment).taking::<Instance>().blended(OVER).reading(Flags::CRISP)
}

impl InstanceData for Occluder {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8, 5 => Uint32x4
    ];
}

#[derive(Default)]
pub(super) struct Silhouette {
    occluders: Instances<Occluder>,
    walker: Instances<Instance>,
}

impl Silhouette {
    /// Its pipelines, which are built from `sprites.wgsl`.
    pub const KEYS: [PipelineKey; 3] = [BEHIND_DEPTH, BEHIND_HEIGHTS, ON_OCCLUDERS];

    pub fn upload(&mut self, recorder: &mut Recorder, frame: &SpriteFrame) {
        self.occluders.write_all(recorder, &frame.silhouette_occluders);
        self.walker.write_all(recorder, frame.silhouette.as_slice());
    }

    /// For after the hard scenery and before the walkers, who then cover it where they stand in front.
    pub fn draw_through_hard(&self, drawing: &mut Drawing) {
        self.walker.draw_folded(drawing, BEHIND_DEPTH);
        if drawing.flags.contains(Flags::PROBES) {
            self.walker.draw_folded(drawing, BEHIND_HEIGHTS);
        }
    }

    /// For after every other sprite.
    pub fn draw_through_soft(&self, drawing: &mut Drawing) {
        self.occluders.draw_folded(drawing, ON_OCCLUDERS);
    }
}

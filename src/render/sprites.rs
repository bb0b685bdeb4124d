//! Draws the objects: hard sprites front to back with depth, then soft ones back to front.

use wgpu::{BindGroupLayout, BlendState, Device, TextureFormat, TextureView};

use super::common::Common;
use super::instances::Instances;
use super::pipeline::{DEPTH_FORMAT, Depth, InstanceData, MULTIPLY, Program, Recipe, Variant, with_common};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, TEXTURE_ARRAY, TextureShape, Textures, size_of_view};
use crate::view::{CliffFace, Cropped, Frame, Instance};

pub(super) const SOURCE: &str = include_str!("../../shaders/sprites.wgsl");

impl InstanceData for Instance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8];
}

impl InstanceData for Cropped {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8, 5 => Uint8x4];
}

impl InstanceData for CliffFace {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32];
}

pub(super) struct Sprites {
    program: Program,
    inputs: Textures<2>,
    cliffs: Instances<CliffFace>,
    scenery: Instances<Instance>,
    plants: Instances<Instance>,
    walkers: Instances<Instance>,
    cropped: Instances<Cropped>,
    soft: Instances<Instance>,
    silhouette: Instances<Instance>,
    depth: Option<TextureView>,
}

impl Sprites {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "sprites", [TEXTURE, TEXTURE_ARRAY]);
        Self {
            program: Program::new(device, "sprites", with_common(SOURCE), &[common, &inputs.layout], format),
            inputs,
            cliffs: Instances::default(),
            scenery: Instances::default(),
            plants: Instances::default(),
            walkers: Instances::default(),
            cropped: Instances::default(),
            soft: Instances::default(),
            silhouette: Instances::default(),
            depth: None,
        }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &Common,
        frame: &Frame,
        light: &TextureView,
        target: Target,
    ) {
        let (sprites, size) = (&frame.sprites, frame.viewport.camera.size);
        if sprites.visible == 0 && sprites.soft.is_empty() && target.clear.is_none() {
            return;
        }
        self.cliffs.write_all(recorder, &frame.cliffs);
        self.scenery.write(recorder, sprites.batches.iter().map(|batch| &batch.scenery[..]));
        self.plants.write(recorder, sprites.batches.iter().map(|batch| &batch.plants[..]));
        let (variant, is_cropped) = (Variant::of(frame), !sprites.cropped.is_empty());
        // A hidden walker's shadow may still show.
        let whole_walkers = sprites.batches.iter().filter(|_| variant.alive || !is_cropped);
        self.walkers.write(recorder, whole_walkers.map(|batch| &batch.walkers[..]));
        self.cropped.write_all(recorder, &sprites.cropped);
        self.soft.write_all(recorder, &sprites.soft);
        self.silhouette.write_all(recorder, sprites.silhouette.as_slice());
        self.depth.take_if(|depth| size_of_view(depth) != size);
        let depth = self
            .depth
            .get_or_insert_with(|| TextureShape::target(size, DEPTH_FORMAT).view(recorder.device, "depth"));

        let sprite = |fragment, depth, folded| Recipe {
            depth,
            variant: Some(Variant { folded, ..variant }),
            ..Recipe::of(fragment)
        };
        let plainly = |recipe: Recipe, fragment| {
            if variant.crisp && !variant.dusky {
                Recipe { vertex: "place_plain", fragment, ..recipe }
            } else {
                recipe
            }
        };
        let hard = |folded| plainly(sprite("hard", Depth::TestAndWrite, folded), "hard_plain");
        let over = |recipe: Recipe| recipe.blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let darken =
            |vertex, fragment, depth| Recipe { vertex, depth, ..Recipe::of(fragment).blended(MULTIPLY) };
        let soft_folds = sprites.soft.iter().any(|instance| instance.sprite & Instance::LEVEL == 0);

        let atlas = &common.atlas_levels[frame.viewport.level() as usize];
        let (program, groups) =
            (&mut self.program, [&common.group, self.inputs.bind(recorder.device, [light, atlas])]);
        recorder.counters.instances =
            recorder.pass("sprites", Target { depth: Some(depth), ..target }, &groups, |pass| {
                self.cliffs.draw(pass, program, darken("place_cliff", "unseen", Depth::TestAndWrite));
                // Scenery first: it is the larger, its lists are in order, and walkers' shadows fall on it.
                let mut drawn = self.scenery.draw(pass, program, hard(true));
                if variant.alive {
                    self.walkers.draw(pass, program, darken("place_shadow", "shadow", Depth::Test));
                }
                drawn += self.plants.draw(pass, program, hard(false));
                drawn += if is_cropped {
                    self.cropped.draw(pass, program, Recipe { vertex: "place_cropped", ..hard(false) })
                } else {
                    self.walkers.draw(pass, program, hard(sprites.walkers_fold))
                };
                drawn += self.soft.draw(
                    pass,
                    program,
                    over(plainly(sprite("soft", Depth::Test, soft_folds), "soft_plain")),
                );
                self.silhouette.draw(
                    pass,
                    program,
                    over(sprite("silhouette", Depth::Behind, sprites.walkers_fold)),
                );
                drawn
            });
    }
}

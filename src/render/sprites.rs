//! Draws the objects: hard sprites front to back with depth, then soft ones back to front.

use wgpu::{BindGroupLayout, BlendState, Device, TextureFormat, TextureView};

use super::bundles::Bundles;
use super::common::Common;
use super::instances::Instances;
use super::pipeline::{ADD, DEPTH_FORMAT, Depth, InstanceData, KEEP, MULTIPLY, Recipe, Variant};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, TEXTURE_ARRAY, TextureShape, Textures, size_of_view};
use crate::view::{CliffFace, Cropped, Frame, Instance, Machinery};

const ENTRIES: &[Entry] = &[
    ("place", "hard", Instance::LAYOUT),
    ("place", "soft", Instance::LAYOUT),
    ("place", "silhouette", Instance::LAYOUT),
    ("place", "normals", Instance::LAYOUT),
    ("place", "overdraw", Instance::LAYOUT),
    ("place_plain", "hard_plain", Instance::LAYOUT),
    ("place_plain", "soft_plain", Instance::LAYOUT),
    ("place_bundled", "hard_plain", <()>::LAYOUT),
    ("place_cropped", "hard_plain", <()>::LAYOUT),
    ("place_cropped", "soft_plain", <()>::LAYOUT),
    ("place_shadow", "shadow", Instance::LAYOUT),
    ("place_cliff", "unseen", CliffFace::LAYOUT),
];

impl InstanceData for Instance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8];
}

/// Only ever drawn in bundles.
impl InstanceData for Cropped {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &[];
}

impl InstanceData for CliffFace {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32];
}

pub(super) struct Sprites {
    pub program: Program,
    /// Whether the shader is the user's, who is always given the whole of `Point`.
    pub is_edited: bool,
    inputs: Textures<2>,
    bundles: Bundles,
    cliffs: Instances<CliffFace>,
    scenery: Instances<Instance>,
    plants: Instances<Instance>,
    walkers: Instances<Instance>,
    cropped: Instances<Cropped>,
    soft: Instances<Instance>,
    cropped_soft: Instances<Cropped>,
    screening: Instances<Instance>,
    silhouette: Instances<Instance>,
    depth: Option<TextureView>,
}

impl Sprites {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "sprites", [TEXTURE, TEXTURE_ARRAY]);
        let bundles = Bundles::new(device);
        Self {
            program: Socket::new(
                device,
                "sprites",
                &[common, &inputs.layout, &bundles.layout],
                format,
                ENTRIES,
            )
            .with_depth()
            .built_in(),
            is_edited: false,
            inputs,
            bundles,
            cropped_soft: Instances::default(),
            cliffs: Instances::default(),
            scenery: Instances::default(),
            plants: Instances::default(),
            walkers: Instances::default(),
            cropped: Instances::default(),
            soft: Instances::default(),
            screening: Instances::default(),
            silhouette: Instances::default(),
            depth: None,
        }
    }

    /// Gives the depth buffer.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &Common,
        frame: &Frame,
        light: &TextureView,
        target: Target,
    ) -> &TextureView {
        let (sprites, size) = (&frame.sprites, frame.viewport.camera.size);
        self.cliffs.write_all(recorder, &frame.cliffs);
        self.scenery.write(recorder, sprites.batches.iter().map(|batch| &batch.scenery[..]));
        self.plants.write(recorder, sprites.batches.iter().map(|batch| &batch.plants[..]));
        let (variant, is_cropped) = (Variant::of(frame), !sprites.cropped.is_empty());
        // A hidden walker's shadow may still show.
        let whole_walkers = sprites.batches.iter().filter(|_| variant.alive || !is_cropped);
        self.walkers.write(recorder, whole_walkers.map(|batch| &batch.walkers[..]));
        self.cropped.write_all(recorder, &sprites.cropped);
        self.soft.write_all(recorder, if sprites.cropped_soft.is_empty() { &sprites.soft } else { &[] });
        self.cropped_soft.write_all(recorder, &sprites.cropped_soft);
        self.screening.write_all(recorder, &sprites.screening);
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
            if variant.crisp && !variant.dusky && !self.is_edited {
                Recipe { vertex: "place_plain", fragment, ..recipe }
            } else {
                recipe
            }
        };
        let shown_as = |usual: Recipe| match frame.view.machinery {
            Some(Machinery::Normals) => Recipe { vertex: "place", fragment: "normals", blend: None, ..usual },
            Some(Machinery::Overdraw) => {
                Recipe { vertex: "place", fragment: "overdraw", depth: Depth::Ignore, ..usual.blended(ADD) }
            }
            _ => usual,
        };
        let hard = |folded| shown_as(plainly(sprite("hard", Depth::TestAndWrite, folded), "hard_plain"));
        let over = |recipe: Recipe| recipe.blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let darken =
            |vertex, fragment, depth| Recipe { vertex, depth, ..Recipe::of(fragment).blended(MULTIPLY) };
        let soft_folds = sprites.soft.iter().any(|instance| instance.sprite & Instance::LEVEL == 0);

        let atlas = &common.atlas_levels[frame.viewport.level() as usize];
        let (program, groups) = (
            &mut self.program,
            [&common.group, self.inputs.bind(recorder.device, [light, atlas]), &self.bundles.unused],
        );
        let bundled = |vertex, recipe| Recipe { vertex, is_bundled: true, ..recipe };
        recorder.counters.instances =
            recorder.pass("sprites", Target { depth: Some(depth), ..target }, &groups, |pass| {
                self.cliffs.draw(pass, program, darken("place_cliff", "unseen", Depth::TestAndWrite));
                // Scenery first: it is the larger, its lists are in order, and walkers' shadows fall on it.
                let mut drawn = self.scenery.draw(pass, program, hard(true));
                if variant.alive
                    && !matches!(frame.view.machinery, Some(Machinery::Normals | Machinery::Overdraw))
                {
                    self.walkers.draw(pass, program, darken("place_shadow", "shadow", Depth::Test));
                }
                drawn += self.plants.draw(pass, program, hard(false));
                let walker = hard(sprites.walkers_fold);
                drawn += if is_cropped {
                    self.bundles.draw(&mut self.cropped, pass, program, bundled("place_cropped", walker))
                } else if walker.vertex == "place_plain" && !sprites.walkers_fold {
                    self.bundles.draw(&mut self.walkers, pass, program, bundled("place_bundled", walker))
                } else {
                    self.walkers.draw(pass, program, walker)
                };
                let soft = shown_as(over(plainly(sprite("soft", Depth::Test, soft_folds), "soft_plain")));
                drawn += self.soft.draw(pass, program, soft);
                drawn +=
                    self.bundles.draw(&mut self.cropped_soft, pass, program, bundled("place_cropped", soft));
                self.screening.draw(pass, program, sprite("hard", Depth::TestAndWrite, false).blended(KEEP));
                self.silhouette.draw(
                    pass,
                    program,
                    over(sprite("silhouette", Depth::Behind, sprites.walkers_fold)),
                );
                drawn
            });
        depth
    }
}

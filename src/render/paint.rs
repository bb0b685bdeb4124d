//! Owns the wrapped ground texture, and paints the strips of it that a frame asks for.

use glam::{IVec2, UVec2, UVec3};
use wgpu::{BindGroupLayout, BlendState, Device, Queue, TextureFormat, TextureView};

use super::common::Common;
use super::instances::Instances;
use super::pipeline::{InstanceData, MULTIPLY, Recipe, Variant};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{self, TEXTURE, TEXTURE_ARRAY, TextureShape, Textures, size_of_view};
use crate::art::{Catalog, MATERIAL_PX, MATERIALS, MIP_LEVELS};
use crate::iso::Rect;
use crate::map::{Backdrop, Terrain, TerrainSample};
use crate::view::{Frame, GroundFrame, Patch};

const ENTRIES: &[Entry] = &[
    ("place_strip", "terrain", Patch::LAYOUT),
    ("place_strip", "clear", Patch::LAYOUT),
    ("place", "carry_over", Patch::LAYOUT),
    ("place", "decal", Patch::LAYOUT),
    ("place", "shadow", Patch::LAYOUT),
];

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const SAMPLE_LAYERS: usize = size_of::<TerrainSample>() / 4;

impl InstanceData for Patch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Uint16x2, 1 => Uint16x2, 2 => Sint32x2, 3 => Sint32x2, 4 => Uint32, 5 => Float32];
}

pub(super) struct Paint {
    pub program: Program,
    inputs: Textures<4>,
    /// For what is carried over, the strips, the decals and the shadows.
    patches: [Instances<Patch>; 4],
    ground: TextureView,
    fields: TextureView,
    materials: TextureView,
    /// Stands in for the last ground on frames that carry nothing over.
    nothing: TextureView,
    field_bytes: Vec<[u8; 4]>,
}

impl Paint {
    pub fn new(device: &Device, common: &BindGroupLayout) -> Self {
        let inputs = Textures::new(device, "paint", [TEXTURE_ARRAY, TEXTURE_ARRAY, TEXTURE, TEXTURE_ARRAY]);
        let nothing = TextureShape::image(UVec2::ONE).view(device, "nothing");
        Self {
            program: Socket::new(device, "paint", &[common, &inputs.layout], FORMAT, ENTRIES).built_in(),
            inputs,
            patches: Default::default(),
            ground: nothing.clone(),
            fields: fields(device, 0),
            materials: TextureShape::array(MATERIAL_PX, MATERIALS.len() as u32, MIP_LEVELS)
                .view(device, "materials"),
            nothing,
            field_bytes: Vec::new(),
        }
    }

    pub fn load_materials(&self, queue: &Queue, art: &Catalog) {
        for (layer, material) in (0..).zip(&art.materials) {
            for level in 0..MIP_LEVELS {
                let side = MATERIAL_PX >> level;
                let image = image::imageops::thumbnail(material, side, side);
                resources::upload(
                    queue,
                    &self.materials,
                    level,
                    UVec3::Z * layer,
                    UVec2::splat(side),
                    &image,
                );
            }
        }
    }

    /// The wrapped texture. It is a new one after a resize or a change of level.
    pub fn ground(&self) -> &TextureView {
        &self.ground
    }

    pub fn record(&mut self, recorder: &mut Recorder, common: &Common, frame: &Frame) {
        let GroundFrame { carried, strips, decals, shadows, texture_size, .. } = &frame.ground;
        if strips.is_empty() && carried.is_empty() {
            return;
        }
        self.upload_terrain(recorder, &frame.ground);
        let device = recorder.device;
        let last_ground = if carried.is_empty() { &self.nothing } else { &self.ground };
        let inputs = self.inputs.bind(device, [&self.fields, &self.materials, last_ground, &common.atlas]);
        if !carried.is_empty() || size_of_view(&self.ground) != *texture_size {
            self.ground = TextureShape::target(*texture_size, FORMAT).view(device, "ground");
        }

        for (instances, patches) in self.patches.iter_mut().zip([carried, strips, decals, shadows]) {
            instances.write_all(recorder, patches);
        }
        let variant = Some(Variant { raised: frame.ground.highest > 0.0, ..Variant::default() });
        let recipe = |fragment| Recipe { variant, ..Recipe::of(fragment) };
        let base = Recipe {
            vertex: "place_strip",
            ..recipe(if frame.map.backdrop == Backdrop::Sea { "terrain" } else { "clear" })
        };
        let scissors = strips
            .iter()
            .map(|Patch { corner, size, .. }| [corner.x, corner.y, size.x, size.y].map(u32::from));
        recorder.pass("paint", Target::over(&self.ground), &[&common.group, inputs], |pass| {
            let ([carried, strips, decals, shadows], program) = (&self.patches, &mut self.program);
            carried.draw(pass, program, recipe("carry_over"));
            strips.draw_scissored(pass, program, base, scissors);
            pass.commands.set_scissor_rect(0, 0, texture_size.x, texture_size.y);
            decals.draw(pass, program, recipe("decal").blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
            shadows.draw(pass, program, recipe("shadow").blended(MULTIPLY));
        });
        recorder.counters.ground_texels_painted =
            strips.iter().map(|strip| strip.size.as_u64vec2().element_product()).sum();
    }

    fn upload_terrain(&mut self, recorder: &mut Recorder, frame: &GroundFrame) {
        let slot_size = UVec2::splat(Terrain::SIDE as u32);
        if frame.terrain_side > 0 && size_of_view(&self.fields) != slot_size * frame.terrain_side {
            self.fields = fields(recorder.device, frame.terrain_side);
        }
        for (slot, terrain) in &frame.terrain {
            let samples: &[[[u8; 4]; SAMPLE_LAYERS]] = bytemuck::cast_slice(terrain.samples());
            self.field_bytes.clear();
            for layer in 0..SAMPLE_LAYERS {
                self.field_bytes.extend(samples.iter().map(|sample| sample[layer]));
            }
            let tiles =
                Rect::sized(IVec2::ZERO, slot_size.as_ivec2()).points().map(|tile| terrain.relief.get(tile));
            self.field_bytes
                .extend(tiles.map(|tile| [tile.level, tile.ramp.map_or(0, |side| side as u8 + 1), 0, 0]));
            let bytes = self.field_bytes.as_flattened();
            resources::upload(
                recorder.queue,
                &self.fields,
                0,
                (slot * slot_size).extend(0),
                slot_size,
                bytes,
            );
            recorder.counters.bytes_uploaded += bytes.len() as u64;
        }
    }
}

fn fields(device: &Device, slots: u32) -> TextureView {
    TextureShape::array((slots * Terrain::SIDE as u32).max(1), SAMPLE_LAYERS as u32 + 1, 1)
        .view(device, "terrain")
}

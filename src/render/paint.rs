//! Owns the wrapped texture, and paints the strips of it that a frame asks for.

use glam::{IVec2, UVec2, UVec3};
use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureView};

use super::common::Common;
use super::instances::Instances;
use super::pipeline::{Depth, Flags, InstanceData, MULTIPLY, OVER, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::Recorder;
use super::resources::{self, TEXTURE_ARRAY, TextureShape, Textures, size_of_view};
use super::scenery::Scenery;
use super::wrapped::WrappedTexture;
use crate::art::{Catalog, MATERIAL_PX, MATERIALS, MIP_LEVELS};
use crate::iso::Rect;
use crate::map::{Backdrop, Terrain, TerrainSample};
use crate::view::{CarriedPatch, Frame, GroundFrame, Patch, Scale};

const GROUND_FLAGS: Flags = Flags::CRISP.union(Flags::RAISED);
const TERRAIN: PipelineKey = replacing("place_strip", "terrain").taking::<Patch>().reading(GROUND_FLAGS);
const CLEAR: PipelineKey = replacing("place_strip", "clear").taking::<Patch>();
const CARRY: PipelineKey = replacing("place_carried", "carry_over").taking::<CarriedPatch>();
const DECAL: PipelineKey = stamp("decal").blended(OVER);
const SHADOW: PipelineKey = stamp("shadow").blended(MULTIPLY);

const SAMPLE_LAYERS: usize = size_of::<TerrainSample>() / 4;

/// For what writes all three planes, whatever they held.
const fn replacing(vertex: &'static str, fragment: &'static str) -> PipelineKey {
    PipelineKey::new(vertex, fragment).with_outputs(2).with_depth(Depth::Overwrite)
}

const fn stamp(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place", fragment).taking::<Patch>().reading(GROUND_FLAGS)
}

impl InstanceData for Patch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Uint16x2, 1 => Uint16x2, 2 => Sint32x2, 3 => Uint16x2, 4 => Uint32, 5 => Sint32x2, 6 => Float32
    ];
}

impl InstanceData for CarriedPatch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Uint16x2, 1 => Uint16x2, 2 => Float32x2, 3 => Float32x2];
}

pub(super) struct Paint {
    pub program: Program,
    inputs: Textures<7>,
    carried: Instances<CarriedPatch>,
    strips: Instances<Patch>,
    decals: Instances<Patch>,
    shadows: Instances<Patch>,
    wrapped: WrappedTexture,
    /// The other half of a ping-pong pair with `wrapped`: a change of scale resamples one into the other.
    /// It is allocated at the first such change, or in warming up.
    spare: WrappedTexture,
    fields: TextureView,
    materials: TextureView,
    field_bytes: Vec<[u8; 4]>,
}

impl Paint {
    pub fn new(device: &Device, common: &BindGroupLayout) -> Self {
        let [colors, surfaces, heights] = WrappedTexture::BINDINGS;
        let bindings =
            [TEXTURE_ARRAY, TEXTURE_ARRAY, TEXTURE_ARRAY, colors, surfaces, heights, TEXTURE_ARRAY];
        let inputs = Textures::new(device, "paint", bindings);
        let keys = [TERRAIN, CLEAR, CARRY, DECAL, SHADOW];
        let layout =
            PassLayout::new(device, "paint", &[common, &inputs.layout], &WrappedTexture::FORMATS, &keys);
        Self {
            program: layout.with_depth().built_in(),
            inputs,
            carried: Instances::default(),
            strips: Instances::default(),
            decals: Instances::default(),
            shadows: Instances::default(),
            wrapped: WrappedTexture::new(device, UVec2::ONE),
            spare: WrappedTexture::new(device, UVec2::ONE),
            fields: fields(device, 0),
            materials: TextureShape::array(MATERIAL_PX, MATERIALS.len() as u32, MIP_LEVELS)
                .view(device, "materials"),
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

    pub fn wrapped(&self) -> &WrappedTexture {
        &self.wrapped
    }

    /// Paints the ground, and has `scenery` paint on it in the same render pass. `shading` is for that.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &Common,
        frame: &Frame,
        scenery: &mut Scenery,
        shading: &BindGroup,
    ) {
        let ground = &frame.ground;
        if ground.strips.is_empty() && ground.carried.is_empty() {
            return;
        }
        let device = recorder.device;
        if self.wrapped.size() != ground.texture_size {
            self.wrapped = WrappedTexture::new(device, ground.texture_size);
        }
        if !ground.carried.is_empty() || recorder.warms_up() {
            if self.spare.size() != ground.texture_size {
                self.spare = WrappedTexture::new(device, ground.texture_size);
            }
            if !ground.carried.is_empty() {
                std::mem::swap(&mut self.wrapped, &mut self.spare);
            }
        }
        self.upload_terrain(recorder, ground);
        self.carried.write_all(recorder, &ground.carried);
        self.strips.write_all(recorder, &ground.strips);
        self.decals.write_all(recorder, &ground.decals);
        self.shadows.write_all(recorder, &ground.shadows);
        scenery.upload(recorder, ground);

        let WrappedTexture { colors, surfaces, heights } = &self.spare;
        let full_atlas = common.atlas(Scale::default());
        let inputs = self.inputs.bind(
            device,
            [
                &self.fields,
                &self.materials,
                common.atlas(ground.scale),
                colors,
                surfaces,
                heights,
                full_atlas,
            ],
        );
        let flags =
            Flags::CRISP.when(ground.scale.is_pixel_aligned()) | Flags::RAISED.when(ground.highest > 0.0);
        let base = if frame.map.backdrop == Backdrop::Sea { TERRAIN } else { CLEAR };
        let scissor =
            |Patch { corner, size, .. }: &Patch| [corner.x, corner.y, size.x, size.y].map(u32::from);
        recorder.pass("paint", self.wrapped.target(), |pass| {
            let mut drawing = pass.using(&self.program, &[&common.texture.group, inputs], flags);
            self.carried.draw(&mut drawing, CARRY);
            self.strips.draw_scissored(&mut drawing, base, ground.strips.iter().map(scissor));
            self.decals.draw(&mut drawing, DECAL);
            self.shadows.draw(&mut drawing, SHADOW);
            scenery.draw(pass, [&common.texture.group, shading], flags);
        });
        recorder.counters.ground_texels_painted =
            ground.strips.iter().map(|strip| strip.size.as_u64vec2().element_product()).sum();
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

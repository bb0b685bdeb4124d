//! Owns the wrapped ground texture, and paints the strips of it that a frame asks for.

use glam::{UVec2, UVec3};
use wgpu::{
    BindGroup, BindGroupLayout, BlendComponent, BlendFactor, BlendState, Device, Queue, RenderPipeline,
    TextureFormat, TextureView,
};

use super::instances::Instances;
use super::pipeline::{InstanceData, Program, Recipe, with_common};
use super::recorder::{Recorder, Target};
use super::resources::{self, TEXTURE, TEXTURE_ARRAY, TextureShape, size_of_view};
use crate::art::{Catalog, MATERIAL_PX, MATERIALS, MIP_LEVELS};
use crate::map::{Backdrop, Terrain, TerrainSample};
use crate::view::{Frame, GroundFrame, Patch};

pub(super) const SOURCE: &str = include_str!("../../shaders/paint.wgsl");

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const FIELD_LAYERS: usize = size_of::<TerrainSample>() / 4;

pub(super) const MULTIPLY: BlendState = {
    let by_source = BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::Src,
        ..BlendComponent::REPLACE
    };
    BlendState { color: by_source, alpha: by_source }
};

impl InstanceData for Patch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Uint16x2, 1 => Uint16x2, 2 => Sint32x2, 3 => Uint32];
}

pub(super) struct Paint {
    layout: BindGroupLayout,
    carry_over: RenderPipeline,
    clear: RenderPipeline,
    terrain: RenderPipeline,
    decal: RenderPipeline,
    shadow: RenderPipeline,
    /// For what is carried over, the strips, the decals and the shadows.
    patches: [Instances<Patch>; 4],
    ground: TextureView,
    fields: TextureView,
    materials: TextureView,
    /// Stands in for the last ground on frames that carry nothing over.
    nothing: TextureView,
    inputs: Option<BindGroup>,
    field_bytes: Vec<[u8; 4]>,
}

impl Paint {
    pub fn new(device: &Device, common: &BindGroupLayout) -> Self {
        let layout = resources::layout(device, "paint", &[TEXTURE_ARRAY, TEXTURE_ARRAY, TEXTURE]);
        let program = Program::new(device, "paint", with_common(SOURCE), &[common, &layout], FORMAT);
        let pipeline =
            |fragment, blend| program.pipeline::<Patch>(Recipe { fragment, blend, ..Recipe::default() });
        let nothing = TextureShape::image(UVec2::ONE).view(device, "nothing");
        Self {
            carry_over: pipeline("carry_over", None),
            clear: pipeline("clear", None),
            terrain: pipeline("terrain", None),
            decal: pipeline("decal", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            shadow: pipeline("shadow", Some(MULTIPLY)),
            patches: Default::default(),
            ground: nothing.clone(),
            fields: fields(device, 0),
            materials: TextureShape::array(MATERIAL_PX, MATERIALS.len() as u32, MIP_LEVELS)
                .view(device, "materials"),
            nothing,
            inputs: None,
            field_bytes: Vec::new(),
            layout,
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

    pub fn record(&mut self, recorder: &mut Recorder, common: &BindGroup, frame: &Frame) {
        let GroundFrame { carried, strips, decals, shadows, texture_size, .. } = &frame.ground;
        if strips.is_empty() && carried.is_empty() {
            return;
        }
        self.upload_terrain(recorder, &frame.ground);
        let device = recorder.device;
        let bind = |last: &TextureView| {
            resources::bind_views(device, &self.layout, [&self.fields, &self.materials, last])
        };
        let with_last_ground = (!carried.is_empty()).then(|| bind(&self.ground));
        let inputs =
            with_last_ground.as_ref().unwrap_or(self.inputs.get_or_insert_with(|| bind(&self.nothing)));
        if !carried.is_empty() || size_of_view(&self.ground) != *texture_size {
            self.ground = TextureShape::target(*texture_size, FORMAT).view(device, "ground");
        }

        for (instances, patches) in self.patches.iter_mut().zip([carried, strips, decals, shadows]) {
            instances.write_all(recorder, patches);
        }
        let base = if frame.map.backdrop == Backdrop::Sea { &self.terrain } else { &self.clear };
        recorder.pass("paint", Target::over(&self.ground), &[common, inputs], |pass| {
            for (instances, pipeline) in
                self.patches.iter().zip([&self.carry_over, base, &self.decal, &self.shadow])
            {
                instances.draw(pass, pipeline, 4);
            }
        });
        recorder.counters.ground_texels_painted =
            strips.iter().map(|strip| strip.size.as_u64vec2().element_product()).sum();
    }

    fn upload_terrain(&mut self, recorder: &mut Recorder, frame: &GroundFrame) {
        let slot_size = UVec2::splat(Terrain::SIDE as u32);
        if frame.terrain_side > 0 && size_of_view(&self.fields) != slot_size * frame.terrain_side {
            (self.fields, self.inputs) = (fields(recorder.device, frame.terrain_side), None);
        }
        for (slot, terrain) in &frame.terrain {
            let samples: &[[[u8; 4]; FIELD_LAYERS]] = bytemuck::cast_slice(terrain.samples());
            self.field_bytes.clear();
            for layer in 0..FIELD_LAYERS {
                self.field_bytes.extend(samples.iter().map(|sample| sample[layer]));
            }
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
    TextureShape::array((slots * Terrain::SIDE as u32).max(1), FIELD_LAYERS as u32, 1).view(device, "terrain")
}

//! What the passes share: the frame's constants, the sprite table and the atlas.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2, Vec3, Vec4};
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferBindingType, BufferUsages,
    Device, Queue, TextureView,
};

use super::recorder::Recorder;
use super::resources::{self, TextureShape};
use crate::art::{ArtError, Atlas, AtlasSpot, Catalog, Edge, MIP_LEVELS, Stance};
use crate::map::Backdrop;
use crate::view::{Frame, Scale, Sky};

const DEEP_WATER: Vec4 = Vec4::new(0.07, 0.25, 0.42, 1.0);

/// The share of the ground's scrolling that the depths under water fall behind by.
const DEPTHS_LAG: f64 = 0.2;

/// Shaders are given places and times within these, so that `f32` stays exact enough.
const WATER_REPEAT_PX: DVec2 = DVec2::splat(8192.0);
const CLOCK_REPEAT_SECONDS: f64 = 4096.0;

/// `Globals` in `common.wgsl`, which documents the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    pub backdrop: Vec4,
    pub ambient: Vec3,
    pub lamps: f32,
    pub screen_px: Vec2,
    pub cursor_px: Vec2,
    pub diagonal_px: Vec2,
    pub origin_px: Vec2,
    pub canvas_px: Vec2,
    pub depths_px: Vec2,
    pub lit_corner_px: Vec2,
    pub lit_px: Vec2,
    pub ground_texels: Vec2,
    pub first_ground_texel: Vec2,
    pub x_axis: IVec2,
    pub zoom: f32,
    pub tilt: f32,
    pub seconds: f32,
    pub highest_ground: f32,
    pub atlas_level: u32,
    pub ground_step: u32,
    pub ground_alpha: f32,
    pub depth_offset: i32,
    pub depth_shift: u32,
    pub splat_shift: u32,
}

/// `Sprite` in `common.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SpriteRecord {
    pub offset: Vec2,
    pub size: Vec2,
    pub color: u32,
    pub normal: u32,
    pub glow: u32,
    pub look: u32,
    pub slope: f32,
    pub height: f32,
    pub cutoff: f32,
    pub sway: f32,
    pub radius: f32,
    padding: u32,
}

/// The values of the shaders' sliders.
pub(super) type Tuned = [Vec4; super::shaders::TUNED_SLOTS];

/// One catalogue on the GPU.
pub(super) struct Common {
    pub art: Arc<Catalog>,
    /// For the passes that draw on the screen.
    pub screen: Constants,
    /// For those that paint the wrapped texture.
    pub texture: Constants,
    /// A texture for each mip level: a shader that knows its level is the faster for it, and with views
    /// of one texture Mesa would compile it again for the first level and for the others.
    atlas: Vec<TextureView>,
}

/// Bind group 0, with its own [`Globals`].
pub(super) struct Constants {
    pub group: BindGroup,
    globals: Buffer,
}

impl Common {
    pub fn layout(device: &Device) -> BindGroupLayout {
        let buffer = |ty, bytes: usize| BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(bytes as u64),
        };
        let (uniform, table) = (BufferBindingType::Uniform, BufferBindingType::Storage { read_only: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        resources::layout(
            device,
            "common",
            &[
                buffer(uniform, size_of::<Globals>()),
                buffer(table, size_of::<SpriteRecord>()),
                sampler,
                buffer(uniform, size_of::<Tuned>()),
            ],
        )
    }

    pub fn new(
        device: &Device,
        queue: &Queue,
        layout: &BindGroupLayout,
        tuned: &Buffer,
        art: &Arc<Catalog>,
    ) -> Result<Self, ArtError> {
        let limits = device.limits();
        // `packed` has 15 bits for a texel and 10 for a page, and `TextureShape::array` may add a layer.
        let atlas = Atlas::pack(
            art,
            limits.max_texture_dimension_2d.min(1 << 15),
            limits.max_texture_array_layers.min(1 << 10) - 1,
        )?;
        let level =
            |level| TextureShape::array(atlas.page_px >> level, atlas.page_count(), 1).view(device, "atlas");
        let levels = Vec::from_iter((0..MIP_LEVELS).map(level));
        for page in 0..atlas.page_count() {
            for (pages, bytes) in levels.iter().zip(atlas.draw_page(page)) {
                resources::upload(queue, pages, 0, UVec3::Z * page, resources::size_of_view(pages), &bytes);
            }
            // Sent at once, a page's staging memory can serve the next.
            queue.submit([]);
            let _ = device.poll(wgpu::PollType::Poll);
        }
        let records = sprite_records(art, &atlas);
        if size_of_val(&records[..]) as u64
            > limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
        {
            return Err(ArtError::TooLarge(format!("it has {} sprites", records.len())));
        }
        let table =
            resources::buffer_of(device, "sprites", bytemuck::cast_slice(&records), BufferUsages::STORAGE);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let constants = || {
            let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
            let globals = resources::buffer(device, "globals", size_of::<Globals>() as u64, usage);
            let sampler = BindingResource::Sampler(&sampler);
            let bindings =
                [globals.as_entire_binding(), table.as_entire_binding(), sampler, tuned.as_entire_binding()];
            Constants { group: resources::bind(device, layout, bindings), globals }
        };
        Ok(Self { art: Arc::clone(art), screen: constants(), texture: constants(), atlas: levels })
    }

    /// The atlas at the mip level that suits `scale`.
    pub fn atlas(&self, scale: Scale) -> &TextureView {
        &self.atlas[scale.level() as usize]
    }

    pub fn write(&self, recorder: &mut Recorder, frame: &Frame) {
        let globals = Globals::of(frame);
        self.screen.write(recorder, globals);
        let zoom = frame.ground.scale.zoom() as f32;
        let for_texture = Globals {
            screen_px: globals.ground_texels,
            diagonal_px: frame.viewport.projection.half_tile() * zoom,
            zoom,
            atlas_level: frame.ground.scale.level(),
            ..globals
        };
        self.texture.write(recorder, for_texture);
    }
}

impl Constants {
    fn write(&self, recorder: &mut Recorder, globals: Globals) {
        let size = const { wgpu::BufferSize::new(size_of::<Globals>() as u64).unwrap() };
        let mut staged = recorder.belt.write_buffer(&mut recorder.encoder, &self.globals, 0, size);
        staged.copy_from_slice(bytemuck::bytes_of(&globals));
        recorder.counters.bytes_uploaded += size.get();
    }
}

impl Globals {
    fn of(frame: &Frame) -> Self {
        let Frame { view, viewport, ground, .. } = frame;
        let camera = viewport.camera;
        let space = frame.sprites.space;
        let sky = view.sky.unwrap_or(Sky::NOON);
        let lit = viewport.lit_rect();
        let canvas = viewport.canvas_from_flat(DVec2::ZERO).0;
        let middle = viewport.canvas_from_map(camera.center).0;
        let first_texel = viewport.corner() * viewport.scale().texels_in(ground.scale);
        Self {
            backdrop: backdrop_color(frame.map.backdrop),
            ambient: sky.ambient,
            lamps: sky.lamps,
            screen_px: camera.size.as_vec2(),
            cursor_px: view.cursor.map_or(Vec2::splat(-1e4), |cursor| cursor.0.as_vec2()),
            diagonal_px: viewport.projection.half_tile() * camera.zoom as f32,
            origin_px: space.origin_px,
            canvas_px: canvas.rem_euclid(WATER_REPEAT_PX).as_vec2(),
            depths_px: (canvas - middle * DEPTHS_LAG).rem_euclid(WATER_REPEAT_PX).as_vec2(),
            lit_corner_px: lit.min.as_vec2(),
            lit_px: lit.size().as_vec2(),
            ground_texels: ground.texture_size.max(UVec2::ONE).as_vec2(),
            first_ground_texel: first_texel
                .rem_euclid(ground.texture_size.max(UVec2::ONE).as_dvec2())
                .as_vec2(),
            x_axis: camera.rotation.turn(Vec2::X).as_ivec2(),
            zoom: camera.zoom as f32,
            tilt: viewport.tilt() as f32,
            seconds: (frame.seconds + view.time_shift).rem_euclid(CLOCK_REPEAT_SECONDS) as f32,
            highest_ground: ground.highest,
            atlas_level: viewport.level(),
            ground_step: ground.scale.step(),
            ground_alpha: f32::from(frame.map.backdrop == Backdrop::Sea),
            depth_offset: space.depth_offset,
            depth_shift: space.depth_shift,
            splat_shift: space.splat_shift,
        }
    }
}

/// Premultiplied.
pub(super) fn backdrop_color(backdrop: Backdrop) -> Vec4 {
    match backdrop {
        Backdrop::Sea => DEEP_WATER,
        Backdrop::Color(bytes) => {
            let color = Vec4::from(bytes.map(f32::from)) / 255.0;
            (color.truncate() * color.w).extend(color.w)
        }
    }
}

fn sprite_records(art: &Catalog, atlas: &Atlas) -> Vec<SpriteRecord> {
    let records = art.sprites().zip(&atlas.spots).map(|((look, facing, sprite), spots)| SpriteRecord {
        offset: sprite.rect().min.as_vec2(),
        size: sprite.rect().size().as_vec2(),
        color: packed(spots.color),
        normal: spots.normal.map_or(u32::MAX, packed),
        glow: spots.glow.map_or(u32::MAX, packed),
        look: look.index() as u32,
        sway: art[look].sway,
        radius: art[look].footprint.radius(),
        slope: art[look].footprint.turned(facing.side()).diagonal_slope(),
        height: if art[look].stance == Stance::Flat { 0.0 } else { art[look].height },
        cutoff: if art.edge(look) == Edge::Hard { 0.5 } else { 1.0 },
        padding: 0,
    });
    // A buffer cannot be empty.
    records.chain([SpriteRecord::default()]).collect()
}

/// What `atlas_spot` in `common.wgsl` unpacks.
fn packed(AtlasSpot { page, corner }: AtlasSpot) -> u32 {
    corner.x >> 4 | corner.y >> 4 << 11 | page << 22
}

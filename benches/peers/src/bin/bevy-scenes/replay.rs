//! The `place` scene, replayed from a folder that `quadscroll bench place --export` wrote.
//!
//! One world unit is one screen pixel. quadscroll's `src/bench/export.rs` describes the files.

use std::path::Path;

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy::sprite::{Anchor, SpriteAlphaMode};
use serde::Deserialize;
use wgpu::TextureFormat;

use crate::SpritePath;
use crate::engine::{SIZE, Z_REACH, texture};

/// The longest side of the atlas: wgpu's default limit.
const MAX_ATLAS_PX: u32 = 8192;

#[derive(Deserialize)]
struct Recording {
    texel_px: f32,
    ground_corner: [f32; 2],
    sprites: Vec<SpriteRecord>,
    frames: Vec<FrameRecord>,
}

#[derive(Deserialize)]
struct SpriteRecord {
    is_soft: bool,
    layer: u16,
}

#[derive(Deserialize)]
struct FrameRecord {
    corner: [f32; 2],
    changes: Vec<Pose>,
}

#[derive(Deserialize)]
struct Pose {
    object: usize,
    sprite: usize,
    corner: [f32; 2],
    depth: f32,
}

/// A recording, with the entities that act it out. It rests on its first frame until it is started.
#[derive(Resource)]
pub struct Replay {
    pub is_playing: bool,
    recording: Recording,
    order: PaintOrder,
    camera: Entity,
    /// By object number.
    entities: Vec<Entity>,
    next_frame: usize,
}

/// Maps a recording's layers and depths onto the camera's range of z.
struct PaintOrder {
    /// By sprite: its layer's rank among the layers in use.
    ranks: Vec<f32>,
    least_depth: f32,
    /// The depths that one layer spans.
    layer_span: f32,
    z_per_depth: f32,
}

/// Spawns the ground and every object that the recording ever shows, and says how many objects.
pub fn populate(app: &mut App, camera: Entity, folder: &Path, path: SpritePath) -> Result<usize> {
    let file = folder.join("scene.json");
    let json = std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let recording: Recording = serde_json::from_slice(&json)?;
    let first_frame = recording.frames.first().context("the recording has no frames")?;

    let world = app.world_mut();
    world.entity_mut(camera).insert(Transform::from_translation(first_frame.camera_position()));
    spawn_ground(world, folder, &recording, path)?;
    let (image, layout) = pack_atlas(world, folder, recording.sprites.len())?;

    let order = PaintOrder::new(&recording);
    let mut entities = Vec::new();
    for pose in recording.poses() {
        if pose.object < entities.len() {
            continue;
        }
        let image = image.clone();
        let texture_atlas = Some(TextureAtlas { layout: layout.clone(), index: pose.sprite });
        let scale = Vec2::splat(recording.texel_px).extend(1.0);
        let transform = Transform::from_translation(order.translation(pose)).with_scale(scale);
        let entity = match path {
            SpritePath::Sprite => {
                world.spawn((Sprite { image, texture_atlas, ..default() }, transform, Anchor::TOP_LEFT))
            }
            SpritePath::Mesh => {
                let alpha_mode = recording.sprites[pose.sprite].alpha_mode();
                let mesh = SpriteMesh { image, texture_atlas, alpha_mode, ..default() };
                world.spawn((mesh, transform, Anchor::TOP_LEFT))
            }
        };
        entities.push(entity.id());
    }

    let objects = entities.len();
    app.insert_resource(Replay { is_playing: false, recording, order, camera, entities, next_frame: 1 });
    app.add_systems(Update, play);
    Ok(objects)
}

fn spawn_ground(world: &mut World, folder: &Path, recording: &Recording, path: SpritePath) -> Result<()> {
    let image = world.resource_mut::<Assets<Image>>().add(load(&folder.join("ground.png"))?);
    let transform = Transform::from_translation(y_up(recording.ground_corner).extend(-Z_REACH - 1.0));
    let mut ground = world.spawn((transform, Anchor::TOP_LEFT));
    match path {
        SpritePath::Sprite => ground.insert(Sprite::from_image(image)),
        SpritePath::Mesh => {
            ground.insert(SpriteMesh { image, alpha_mode: SpriteAlphaMode::Opaque, ..default() })
        }
    };
    Ok(())
}

/// One atlas of all the sprites, so that Bevy can batch them.
fn pack_atlas(
    world: &mut World,
    folder: &Path,
    count: usize,
) -> Result<(Handle<Image>, Handle<TextureAtlasLayout>)> {
    let files = (0..count).map(|number| folder.join(format!("sprites/{number}.png")));
    let pictures = files.map(|file| load(&file)).collect::<Result<Vec<_>>>()?;
    let mut builder = TextureAtlasBuilder::default();
    builder.format(TextureFormat::Rgba8Unorm).max_size(UVec2::splat(MAX_ATLAS_PX));
    for picture in &pictures {
        builder.add_texture(None, picture);
    }
    let (layout, _, image) = builder.build()?;
    let image = world.resource_mut::<Assets<Image>>().add(image);
    let layout = world.resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
    Ok((image, layout))
}

fn load(file: &Path) -> Result<Image> {
    let picture = image::open(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(texture(picture.into_rgba8()))
}

/// Acts out the next frame. Only what has changed is written, so Bevy's change detection skips the rest.
fn play(
    mut replay: ResMut<Replay>,
    mut transforms: Query<&mut Transform>,
    mut sprites: Query<&mut Sprite>,
    mut meshes: Query<&mut SpriteMesh>,
) -> bevy::ecs::error::Result {
    let Replay { is_playing, recording, order, camera, entities, next_frame } = &mut *replay;
    let Some(frame) = recording.frames.get(*next_frame).filter(|_| *is_playing) else { return Ok(()) };
    *next_frame += 1;
    transforms.get_mut(*camera)?.translation = frame.camera_position();
    for pose in &frame.changes {
        let entity = entities[pose.object];
        let transform = transforms.get_mut(entity)?;
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(order.translation(pose));

        let posed = |atlas: &Option<TextureAtlas>| {
            let outdated = atlas.as_ref().filter(|atlas| atlas.index != pose.sprite);
            outdated.map(|atlas| atlas.clone().with_index(pose.sprite))
        };
        if let Ok(mut sprite) = sprites.get_mut(entity)
            && let Some(atlas) = posed(&sprite.texture_atlas)
        {
            sprite.texture_atlas = Some(atlas);
        } else if let Ok(mut mesh) = meshes.get_mut(entity)
            && let Some(atlas) = posed(&mesh.texture_atlas)
        {
            mesh.texture_atlas = Some(atlas);
            mesh.alpha_mode = recording.sprites[pose.sprite].alpha_mode();
        }
    }
    Ok(())
}

impl Recording {
    fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.frames.iter().flat_map(|frame| &frame.changes)
    }
}

impl SpriteRecord {
    fn alpha_mode(&self) -> SpriteAlphaMode {
        if self.is_soft { SpriteAlphaMode::Blend } else { SpriteAlphaMode::Mask(0.5) }
    }
}

impl FrameRecord {
    fn camera_position(&self) -> Vec3 {
        (y_up(self.corner) + y_up((SIZE.as_vec2() / 2.0).into())).extend(0.0)
    }
}

impl PaintOrder {
    fn new(recording: &Recording) -> Self {
        let mut layers = Vec::from_iter(recording.sprites.iter().map(|sprite| sprite.layer));
        layers.sort_unstable();
        layers.dedup();
        let rank = |sprite: &SpriteRecord| layers.partition_point(|&layer| layer < sprite.layer) as f32;
        let depths = || recording.poses().map(|pose| pose.depth);
        let least_depth = depths().fold(f32::MAX, f32::min);
        let layer_span = depths().fold(least_depth, f32::max) - least_depth + 1.0;
        Self {
            ranks: recording.sprites.iter().map(rank).collect(),
            least_depth,
            layer_span,
            z_per_depth: 2.0 * Z_REACH / (layer_span * layers.len() as f32),
        }
    }

    fn translation(&self, pose: &Pose) -> Vec3 {
        let depth = self.ranks[pose.sprite] * self.layer_span + (pose.depth - self.least_depth);
        y_up(pose.corner).extend(depth * self.z_per_depth - Z_REACH)
    }
}

/// A recording's y points down the screen, and Bevy's points up.
fn y_up([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x, -y)
}

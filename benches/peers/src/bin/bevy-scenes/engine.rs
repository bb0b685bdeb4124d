//! Bevy with no window, driven a frame at a time.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bevy::app::{TaskPoolOptions, TerminalCtrlCHandlerPlugin};
use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::VisibleEntities;
use bevy::core_pipeline::core_2d::{AlphaMask2d, Transparent2d};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases};
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::tasks::{available_parallelism, block_on};
use bevy::transform::systems::StaticTransformOptimizations;
use bevy::window::ExitCondition;
use clap::ValueEnum;
use image::RgbaImage;
use wgpu::{Backends, Extent3d, TextureDimension, TextureFormat};

use crate::replay::{self, Replay};
use crate::{Args, crowd};

/// The picture, in pixels.
pub const SIZE: UVec2 = UVec2::new(1920, 1080);

/// The sprites' z stays within this of 0, inside the camera's range.
pub const Z_REACH: f32 = 900.0;

/// The format of the target and of every texture. Like quadscroll, Bevy then converts no colour to or from sRGB.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// How long to wait for the first drawn frames, or for a screenshot.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, ValueEnum)]
pub enum Backend {
    Vulkan,
    Metal,
    Dx12,
    /// No GPU work: the CPU's cost alone
    Noop,
}

pub struct Engine {
    /// How many objects the scene has.
    pub objects: usize,
    app: App,
    camera: Entity,
    target: Handle<Image>,
    drawn: DrawnFrames,
}

/// Counts the frames that had sprites queued and every pipeline compiled.
#[derive(Resource, Clone, Default, Deref)]
struct DrawnFrames(Arc<AtomicU32>);

impl Engine {
    pub fn new(args: &Args) -> Result<Self> {
        // By default Bevy keeps up to half of the cores for loading, which these scenes never do.
        let mut task_pool_options = TaskPoolOptions::default();
        task_pool_options.compute.min_threads = available_parallelism();
        let render_creation = args.backend.render_creation()?;
        let mut plugins = DefaultPlugins
            .set(TaskPoolPlugin { task_pool_options })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
            .set(ImagePlugin::default_nearest())
            .disable::<TerminalCtrlCHandlerPlugin>();
        if !args.pipelined {
            plugins = plugins.disable::<PipelinedRenderingPlugin>();
        }

        let (mut app, drawn) = (App::new(), DrawnFrames::default());
        // No entity has a parent, so looking for hierarchies that stand still would be wasted.
        app.add_plugins(plugins).insert_resource(StaticTransformOptimizations::Disabled);
        app.sub_app_mut(RenderApp)
            .insert_resource(drawn.clone())
            .add_systems(Render, finish_frame.after(RenderSystems::Render).before(RenderSystems::Cleanup));
        app.finish();
        app.cleanup();

        let target = Image::new_target_texture(SIZE.x, SIZE.y, FORMAT, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
        let camera = spawn_camera(app.world_mut(), target.clone(), args.zoom);
        let objects = match &args.recording {
            Some(folder) => replay::populate(&mut app, camera, folder, args.path)?,
            None => crowd::populate(&mut app, args),
        };
        Ok(Self { objects, app, camera, target, drawn })
    }

    /// One update, and one wait for the GPU. When pipelined, the wait overlaps the next update.
    pub fn frame(&mut self) {
        self.app.update();
    }

    /// Waits until two frames have really been drawn, starts any replay, and runs `frames` more.
    pub fn warm_up(&mut self, frames: u32) -> Result<()> {
        let start = Instant::now();
        while self.drawn.load(Ordering::Relaxed) < 2 {
            ensure!(start.elapsed() < PATIENCE, "Bevy drew no sprites");
            self.frame();
        }
        if let Some(mut replay) = self.app.world_mut().get_resource_mut::<Replay>() {
            replay.is_playing = true;
        }
        for _ in 0..frames {
            self.frame();
        }
        Ok(())
    }

    /// How many sprites passed culling in the last frame.
    pub fn visible(&self) -> usize {
        let classes = self.app.world().get::<VisibleEntities>(self.camera);
        classes.and_then(|classes| classes.entities.values().map(Vec::len).max()).unwrap_or(0)
    }

    pub fn adapter_name(&self) -> &str {
        &self.app.world().resource::<RenderAdapterInfo>().name
    }

    /// The next frame. It takes a few more to read it back.
    pub fn screenshot(&mut self) -> Result<RgbaImage> {
        let (sender, receiver) = mpsc::channel();
        let keep = move |captured: On<ScreenshotCaptured>| drop(sender.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        let start = Instant::now();
        loop {
            ensure!(start.elapsed() < PATIENCE, "Bevy gave no screenshot");
            self.frame();
            if let Ok(image) = receiver.try_recv() {
                let pixels = image.data.and_then(|data| RgbaImage::from_raw(SIZE.x, SIZE.y, data));
                return pixels.context("Bevy's screenshot is not whole");
            }
        }
    }
}

/// A picture as a texture.
pub fn texture(picture: RgbaImage) -> Image {
    let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, picture.into_raw(), FORMAT, RenderAssetUsages::default())
}

fn spawn_camera(world: &mut World, target: Handle<Image>, zoom: f32) -> Entity {
    // quadscroll's backdrop. Calling it linear has Bevy store it as it is.
    let backdrop = LinearRgba::from_vec3(Vec3::new(14.0, 15.0, 20.0) / 255.0);
    let camera = (
        Camera2d,
        Camera { clear_color: Color::from(backdrop).into(), ..default() },
        RenderTarget::from(target),
        Projection::from(OrthographicProjection {
            scale: 1.0 / zoom,
            ..OrthographicProjection::default_2d()
        }),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    );
    world.spawn(camera).id()
}

/// Waits for the GPU. Being exclusive, it holds up the thread that renders and none of the workers.
fn finish_frame(world: &mut World) -> bevy::ecs::error::Result {
    world.resource::<RenderDevice>().poll(wgpu::PollType::wait_indefinitely())?;
    let blended = world.resource::<ViewSortedRenderPhases<Transparent2d>>();
    let masked = world.resource::<ViewBinnedRenderPhases<AlphaMask2d>>();
    let is_queued = blended.values().any(|phase| !phase.items.is_empty())
        || masked.values().any(|phase| !phase.is_empty());
    if is_queued && world.resource::<PipelineCache>().waiting_pipelines().next().is_none() {
        world.resource::<DrawnFrames>().fetch_add(1, Ordering::Relaxed);
    }
    Ok(())
}

impl Backend {
    fn render_creation(self) -> Result<RenderCreation> {
        let backends = match self {
            Self::Vulkan => Backends::VULKAN,
            Self::Metal => Backends::METAL,
            Self::Dx12 => Backends::DX12,
            Self::Noop => return noop_device().context("cannot open wgpu's no-op backend"),
        };
        Ok(WgpuSettings { backends: Some(backends), ..default() }.into())
    }
}

/// Bevy never enables the no-op backend itself.
fn noop_device() -> Result<RenderCreation> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = Backends::NOOP;
    descriptor.backend_options.noop.enable = true;
    descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    let instance = wgpu::Instance::new(descriptor);
    let adapter = block_on(instance.request_adapter(&default()))?;
    let required_limits = wgpu::Limits {
        max_buffer_size: adapter.limits().max_buffer_size,
        max_storage_buffer_binding_size: adapter.limits().max_storage_buffer_binding_size,
        ..default()
    };
    let (device, queue) =
        block_on(adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..default() }))?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

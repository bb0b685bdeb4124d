//! Draws a world inside a wgpu application that has its own device, target and passes. It needs
//! neither winit nor egui: `cargo run --no-default-features --example embed -- out.png`.

use quadscroll::art::{Footprint, Look, Sprite};
use quadscroll::image::{Rgba, RgbaImage};
use quadscroll::iso::ScreenPos;
use quadscroll::map::Motion;
use quadscroll::view::Sky;
use quadscroll::{Camera, Map, Object, Renderer, Simulation, View, World, wgpu};

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 1280, height: 720, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// The application's own drawing: a dark band along the bottom.
const BAND: &str = "
    @vertex fn place(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return vec4f(f32(corner & 1u) * 4.0 - 1.0, -0.8 - f32(corner >> 1u), 0.0, 1.0);
    }
    @fragment fn shade() -> @location(0) vec4f { return vec4f(0.0, 0.0, 0.02, 0.85); }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;

    // What the application has already.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: SIZE,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let target = texture.create_view(&Default::default());

    // What it adds, once...
    let mut world = World::new(Map::generate(1)?);
    let (mut simulation, mut renderer) = (Simulation::default(), Renderer::new(&device, &queue, FORMAT));
    let pillar = Sprite::new(&RgbaImage::from_pixel(16, 96, Rgba([255, 0, 200, 255])), (8, 92).into());
    let pillar = world.add_kind(Look::new("pillar", pillar, Footprint::Circle(0.2), 2.8), Motion::Still)?;
    let start = world.map().start;
    let pillar = world.spawn(Object::new(pillar, start))?;

    // ...and in each frame.
    simulation.tick(&mut world);
    let view =
        View { sky: Some(Sky::at(18.0)), ..View::new(Camera::new(start, (SIZE.width, SIZE.height).into())) };
    renderer.draw(&mut world, &view, &target)?;
    let picked = renderer.pick(&world, ScreenPos((640.0, 300.0).into()), |_| true);
    println!("The pillar shows above the middle: {}", picked.and_then(|pick| pick.object) == Some(pillar));
    println!("Objects within 5 tiles of it: {}", world.objects_near(start, 5.0).count());

    let mut encoder = device.create_command_encoder(&Default::default());
    draw_band(&device, &mut encoder, &target);
    Ok(read_back(&device, &queue, encoder, &texture)?.save(path)?)
}

fn draw_band(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
    let source = wgpu::ShaderSource::Wgsl(BAND.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let blended = wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..FORMAT.into() };
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(blended)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let over = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(over)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.draw(0..3, 0..1);
}

/// Stands in for presenting to a window.
fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<RgbaImage, Box<dyn std::error::Error>> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIZE.width * SIZE.height).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        SIZE,
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let pixels = buffer.get_mapped_range(..)?.to_vec();
    Ok(RgbaImage::from_raw(SIZE.width, SIZE.height, pixels).ok_or("the picture is short")?)
}

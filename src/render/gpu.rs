//! Opens a graphics device, for programs that have none of their own.

use wgpu::{
    Adapter, Backend, Backends, Device, DownlevelFlags, Features, Instance, InstanceDescriptor, Limits,
    Queue, Surface,
};

use super::RenderError;

/// A device and its queue.
#[derive(Clone)]
pub struct Gpu {
    /// The hardware or software behind it.
    pub adapter: Adapter,
    /// Makes resources.
    pub device: Device,
    /// Runs commands.
    pub queue: Queue,
}

impl Gpu {
    /// The best adapter of `backend`, or of any, for drawing off screen.
    pub fn headless(backend: Option<Backend>) -> Result<Self, RenderError> {
        Self::headless_on(backend, None)
    }

    /// Like [`Self::headless`], on the adapter whose name contains `name`, if that is given.
    pub fn headless_on(backend: Option<Backend>, name: Option<&str>) -> Result<Self, RenderError> {
        let instance = Self::instance(backend, InstanceDescriptor::new_without_display_handle());
        Self::open(&instance, None, name)
    }

    /// Starts wgpu on one backend, or on all that draw.
    pub fn instance(backend: Option<Backend>, mut descriptor: InstanceDescriptor) -> Instance {
        descriptor.backends = backend.map_or(Backends::all() - Backends::NOOP, Backends::from);
        descriptor.backend_options.noop.enable = backend == Some(Backend::Noop);
        Instance::new(descriptor)
    }

    /// The adapter whose name contains `name`, or the best that can show `surface`, with all that it offers.
    pub fn open(
        instance: &Instance,
        surface: Option<&Surface>,
        name: Option<&str>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = match name {
            Some(name) => adapter_called(instance, name)?,
            None => {
                pollster::block_on(instance.request_adapter(&options)).map_err(|_| RenderError::NoAdapter)?
            }
        };
        let limits =
            if adapter.get_info().backend == Backend::Noop { Limits::default() } else { adapter.limits() };
        Self::with_limits(adapter, limits)
    }

    /// A device that is held to `limits`.
    pub fn with_limits(adapter: Adapter, limits: Limits) -> Result<Self, RenderError> {
        let needed = DownlevelFlags::VERTEX_STORAGE
            | DownlevelFlags::COMPUTE_SHADERS
            | DownlevelFlags::FRAGMENT_WRITABLE_STORAGE
            | DownlevelFlags::INDEPENDENT_BLEND;
        if !adapter.get_downlevel_capabilities().flags.contains(needed) {
            return Err(RenderError::TooOld(adapter.get_info().name));
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & Features::TIMESTAMP_QUERY,
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        Ok(Self { adapter, device, queue })
    }

    /// Blocks until everything submitted has been drawn.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

fn adapter_called(instance: &Instance, wanted: &str) -> Result<Adapter, RenderError> {
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    let mut found: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    match found.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(place) => Ok(adapters.swap_remove(place)),
        None if found.is_empty() => Err(RenderError::NoAdapter),
        None => {
            found.dedup();
            Err(RenderError::UnknownAdapter { wanted: wanted.into(), found })
        }
    }
}

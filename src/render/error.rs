//! What can go wrong in drawing.

use glam::UVec2;
use wgpu::{Device, ErrorFilter};

use super::ShaderError;
use crate::art::ArtError;

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// There is no GPU, and no software driver.
    #[error(
        "found no graphics adapter. Install your GPU's driver, or a software one (on Debian and Ubuntu: \
         `sudo apt-get install mesa-vulkan-drivers libvulkan1`), or try another --backend"
    )]
    NoAdapter,
    /// No adapter has the name that was asked for.
    #[error("no graphics adapter is called `{wanted}`; choose from: {}", found.join("; "))]
    UnknownAdapter {
        /// The name asked for.
        wanted: String,
        /// The names that there are.
        found: Vec<String>,
    },
    /// The adapter lacks compute shaders, or storage buffers in some stage.
    #[error(
        "the graphics adapter `{0}` is too old: it needs Vulkan, Metal, Direct3D 12 or OpenGL 4.3. Update its driver, or try another --adapter"
    )]
    TooOld(String),
    /// The adapter would not give a device.
    #[error("cannot open the graphics adapter: {0}")]
    Device(#[from] wgpu::RequestDeviceError),
    /// There was no room for a texture or a buffer. A renderer that has said so draws no more: make another.
    #[error(
        "the graphics device is out of memory; try a smaller picture or less art, or close other programs"
    )]
    OutOfMemory,
    /// The device stopped answering.
    #[error("the graphics device stopped answering: {0}")]
    Poll(#[from] wgpu::PollError),
    /// A picture could not be read back.
    #[error("cannot read the picture back from the graphics device: {0}")]
    ReadBack(#[from] wgpu::MapRangeError),
    /// The picture is empty, or too large for the GPU.
    #[error("a picture of {}x{} px cannot be drawn: this GPU takes 1 to {limit} px a side", size.x, size.y)]
    Size {
        /// The size asked for.
        size: UVec2,
        /// The longest side that can be drawn.
        limit: u32,
    },
    /// The camera or the target cannot be used.
    #[error("{0}")]
    View(String),
    /// A shader is at fault.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// The art does not fit.
    #[error(transparent)]
    Art(#[from] ArtError),
}

impl RenderError {
    /// Runs `work`, and reports it if the device ran out of memory, where wgpu by itself would panic.
    pub(super) fn check_memory<T>(
        device: &Device,
        work: impl FnOnce() -> Result<T, Self>,
    ) -> Result<T, Self> {
        // Whatever uses a resource that could not be made is invalid in its turn.
        let invalid = device.push_error_scope(ErrorFilter::Validation);
        let exhausted = device.push_error_scope(ErrorFilter::OutOfMemory);
        let result = work();
        match (pollster::block_on(exhausted.pop()), pollster::block_on(invalid.pop())) {
            (Some(_), _) => Err(Self::OutOfMemory),
            (None, Some(bug)) => panic!("{bug}"),
            (None, None) => result,
        }
    }

    pub(super) fn check_size(size: UVec2, device: &Device) -> Result<(), Self> {
        let limit = device.limits().max_texture_dimension_2d;
        (size.min_element() > 0 && size.max_element() <= limit)
            .then_some(())
            .ok_or(Self::Size { size, limit })
    }
}

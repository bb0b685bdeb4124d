//! Hands a finished picture to a target that wants linear light: an `*Srgb` or a float format.

use glam::UVec2;
use wgpu::{Device, TextureFormat, TextureView};

use super::pipeline::{Flags, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, TextureShape, Textures, size_of_view};

const DECODE: PipelineKey = PipelineKey::new("place", "decoded");

pub(super) struct Linear {
    program: Program,
    inputs: Textures<1>,
    picture: Option<TextureView>,
}

impl Linear {
    /// What the other passes then draw in.
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    /// `None` if a target of `format` takes encoded colours as they are.
    pub fn new(device: &Device, format: TextureFormat) -> Option<Self> {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        (format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)).then(|| {
            let inputs = Textures::new(device, "linear", [TEXTURE]);
            let source = include_str!("../../shaders/copy.wgsl").to_owned();
            let program =
                PassLayout::new(device, "linear", &[&inputs.layout], &[format], &[DECODE]).trusting(source);
            program.compile_all();
            Self { program, inputs, picture: None }
        })
    }

    /// Has `draw` make the picture, and copies it to `target`.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        size: UVec2,
        target: &TextureView,
        draw: impl FnOnce(&mut Recorder, &TextureView),
    ) {
        self.picture.take_if(|picture| size_of_view(picture) != size);
        let picture = self
            .picture
            .get_or_insert_with(|| TextureShape::target(size, Self::FORMAT).view(recorder.device, "encoded"));
        draw(recorder, picture);
        let inputs = self.inputs.bind(recorder.device, [picture]);
        recorder.pass("linear", Target::over(target), |pass| {
            pass.using(&self.program, &[inputs], Flags::empty()).draw_quad(DECODE);
        });
    }
}

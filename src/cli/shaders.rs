//! `quadscroll shaders`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use crate::render::{Gpu, Offscreen, Renderer, Shaders};

#[derive(Subcommand)]
pub enum ShadersCommand {
    /// Write the built-in WGSL to DIR, unless that would overwrite an edited file
    Export { dir: PathBuf },
    /// Validate DIR's WGSL, and that it fits the pipelines; needs no GPU
    Check { dir: PathBuf },
}

impl ShadersCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Export { dir } => {
                Shaders::export(&dir)?;
                eprintln!(
                    "Wrote the shaders to {0}. Edit them live with: quadscroll --shaders {0}",
                    dir.display()
                );
            }
            Self::Check { dir } => {
                Shaders::check_names(&dir)?;
                let (mut shaders, gpu) = (Shaders::load(&dir)?, Gpu::headless(Some(wgpu::Backend::Noop))?);
                let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
                shaders.is_tunable = true;
                let verdict = match shaders.differs_from(&Shaders::default()) {
                    true => "are good",
                    false => "are good, but change nothing: they are all missing, or as built in",
                };
                for effect in shaders.effects().map(str::to_owned).collect::<Vec<_>>() {
                    shaders.effect = Some(effect);
                    renderer.set_shaders(&shaders)?;
                }
                for path in Shaders::outdated_files(&dir) {
                    eprintln!(
                        "{} is an unedited file of quadscroll 0.1.0, so the built-in one is used. \
                         Export again before you edit it.",
                        path.display()
                    );
                }
                eprintln!("The shaders in {} {verdict}.", dir.display());
            }
        }
        Ok(())
    }
}

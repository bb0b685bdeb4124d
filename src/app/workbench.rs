//! The shader workbench's state: what is running, what ran before, and what is being tuned.

use std::path::PathBuf;

use winit::event_loop::EventLoopProxy;

use super::WindowOptions;
use super::watch::Watch;
use crate::render::{Renderer, ShaderError, Shaders, Tunable};
use crate::ui::{ShaderPanel, ShaderRequest};

pub struct Workbench {
    pub panel: ShaderPanel,
    /// Where the files are, and what watches them.
    folder: Option<(PathBuf, Watch)>,
    /// The last good files, and the good ones before the last save.
    current: Shaders,
    before: Option<Shaders>,
    /// The panel's choices when the renderer was last given shaders; `None` before the first time.
    applied: Option<Choices>,
    /// Moved sliders that are not on show, which come back with their effect or their version of the file.
    shelved: Vec<Tunable>,
    /// Why the files on disk are not the ones running, and why the panel's choice is not.
    file_error: Option<ShaderError>,
    choice_error: Option<ShaderError>,
}

#[derive(Clone, PartialEq)]
struct Choices {
    effect: Option<String>,
    is_tunable: bool,
    shows_before: bool,
}

impl Workbench {
    pub fn for_window(options: &WindowOptions, waker: &EventLoopProxy<()>) -> notify::Result<Self> {
        let mut workbench = Self::new(Watch::folder(options.shaders.clone(), waker)?, options.effect.clone());
        workbench.panel.machinery = options.machinery;
        Ok(workbench)
    }

    fn new(folder: Option<(PathBuf, Watch)>, effect: Option<String>) -> Self {
        let panel = ShaderPanel { effect, can_write: folder.is_some(), ..ShaderPanel::default() };
        Self {
            panel,
            folder,
            current: Shaders::default(),
            before: None,
            applied: None,
            shelved: Vec::new(),
            file_error: None,
            choice_error: None,
        }
    }

    /// Whether it needs more frames, even in a pause: to time them, or to take in a save.
    pub fn is_busy(&self) -> bool {
        let is_timing = self.panel.is_open && !self.panel.pass_times.is_unsupported();
        is_timing || self.folder.as_ref().is_some_and(|(_, watch)| watch.is_pending())
    }

    /// Gives the next renderer all that the last one had.
    pub fn start_over(&mut self) {
        self.applied = None;
    }

    /// Shows the shaders from before the last save, or the current ones again.
    pub fn flip(&mut self) {
        self.panel.shows_before ^= self.before.is_some();
    }

    pub fn handle(&mut self, request: ShaderRequest) {
        match request {
            ShaderRequest::Flip => self.flip(),
            ShaderRequest::WriteBack => {
                self.file_error = self.current.write_back(&self.panel.tunables).err();
                if self.file_error.is_none() {
                    // They are in the files now, and must not come back when the old values do.
                    self.panel
                        .tunables
                        .iter_mut()
                        .for_each(|tunable| tunable.written.clone_from(&tunable.value));
                }
                self.report();
            }
        }
    }

    /// Brings the renderer up to date with the files and the panel. A fault leaves it as it was.
    pub fn apply_to(&mut self, renderer: &mut Renderer) {
        let was_saved = self.folder.as_mut().is_some_and(|(_, watch)| watch.take_change());
        if was_saved || self.applied.is_none() {
            self.file_error = self.reload(renderer).err();
        }
        let choices = self.choices();
        if was_saved || self.applied.as_ref() != Some(&choices) {
            let shown = self.before.as_ref().filter(|_| choices.shows_before).unwrap_or(&self.current);
            self.choice_error = self.run(shown.clone(), renderer).err();
            self.applied = Some(choices);
            self.report();
        }
        renderer.tune(&self.panel.tunables);
        renderer.time_passes(self.panel.is_open);
        if self.panel.is_open {
            self.panel.pass_times.note(std::iter::from_fn(|| renderer.pass_times()));
        } else {
            self.panel.pass_times = Default::default();
        }
    }

    fn reload(&mut self, renderer: &mut Renderer) -> Result<(), ShaderError> {
        let Some((folder, _)) = &self.folder else { return Ok(()) };
        let (loaded, is_first) = (Shaders::load(folder)?, self.applied.is_none());
        // An effect whose file has been deleted is simply over.
        self.panel.effect.take_if(|effect| !is_first && !loaded.has_effect(effect));
        self.run(loaded.clone(), renderer)?;
        let last = std::mem::replace(&mut self.current, loaded);
        if last.differs_from(&self.current) {
            (self.before, self.panel.shows_before, self.panel.can_flip) = (Some(last), false, true);
            if self.panel.is_open {
                self.panel.earlier_pass_ms.clone_from(self.panel.pass_times.median_ms());
            }
        }
        Ok(())
    }

    fn choices(&self) -> Choices {
        // Sliders cost a little, so constants stay constant until the panel has been opened.
        let is_tunable = self.panel.is_open || !self.panel.tunables.is_empty();
        Choices { effect: self.panel.effect.clone(), is_tunable, shows_before: self.panel.shows_before }
    }

    fn run(&mut self, mut shaders: Shaders, renderer: &mut Renderer) -> Result<(), ShaderError> {
        Choices { effect: shaders.effect, is_tunable: shaders.is_tunable, .. } = self.choices();
        if self.panel.shows_before {
            // The effect may be newer than those shaders.
            shaders.effect = shaders.effect.clone().filter(|effect| shaders.has_effect(effect));
        }
        let tunables = if shaders.is_tunable { shaders.tunables()? } else { Vec::new() };
        renderer.set_shaders(&shaders)?;
        // A slider keeps its place, unless its value in the file has changed.
        let last = std::mem::replace(&mut self.panel.tunables, tunables);
        self.shelved.extend(last.into_iter().filter(Tunable::is_changed));
        for tunable in &mut self.panel.tunables {
            let is_same = |old: &Tunable| {
                (&old.file, &old.name, &old.written) == (&tunable.file, &tunable.name, &tunable.written)
            };
            if let Some(place) = self.shelved.iter().position(is_same) {
                tunable.value = self.shelved.swap_remove(place).value;
            }
        }
        self.panel.effects = shaders.effects().map(str::to_owned).collect();
        Ok(())
    }

    fn report(&mut self) {
        let message = self.file_error.as_ref().or(self.choice_error.as_ref()).map(ToString::to_string);
        if let Some(message) = message.as_ref().filter(|_| message != self.panel.error) {
            eprintln!("error: {message}");
        }
        self.panel.error = message;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Gpu, Offscreen};

    #[test]
    fn an_open_panel_asks_for_frames_to_time_until_the_driver_proves_to_give_no_times() {
        let gpu = Gpu::headless(Some(wgpu::Backend::Noop)).unwrap();
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        let mut bench = Workbench::new(None, None);
        assert!(!bench.is_busy());
        bench.panel.is_open = true;
        bench.apply_to(&mut renderer);
        assert!(bench.is_busy());
        (0..30).for_each(|_| bench.apply_to(&mut renderer));
        assert!(!bench.is_busy());
    }

    #[test]
    fn a_slider_and_an_error_each_belong_to_their_effect() {
        let gpu = Gpu::headless(Some(wgpu::Backend::Noop)).unwrap();
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        let mut bench = Workbench::new(None, None);
        bench.panel.is_open = true;
        let mut choose = |bench: &mut Workbench, effect: &str| {
            bench.panel.effect = Some(effect.into());
            bench.apply_to(&mut renderer);
        };
        choose(&mut bench, "fog");
        bench.panel.tunables.last_mut().unwrap().value[0] = 0.123;
        choose(&mut bench, "outline");
        choose(&mut bench, "missing");
        assert!(bench.panel.error.is_some());
        choose(&mut bench, "fog");
        assert_eq!((bench.panel.tunables.last().unwrap().value[0], bench.panel.error), (0.123, None));
    }
}

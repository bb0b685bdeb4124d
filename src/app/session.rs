//! One run of the explorer: what the keys do to it, and what is kept on disk or read from there.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event_loop::EventLoopProxy;

use super::WindowOptions;
use super::keys::{Action, Keys};
use super::save::{SaveFile, Saved};
use super::watch::Watch;
use super::workbench::Workbench;
use crate::iso::Rotation;
use crate::play::{Explorer, Place, Setting, WallMode};
use crate::ui::{Interface, Panel, UnusedArt};

/// The most play that a crash or a kill can lose. A discovery is saved at once.
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// A map that fails may name a file that is not yet there to be watched.
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// Past the tallest building there is nothing more to lift off.
const MOST_STOREYS: u8 = 16;

/// How many creatures one press adds or removes.
const CREATURES_A_PRESS: u32 = 10_000;

pub struct Session {
    pub explorer: Explorer,
    pub interface: Interface,
    pub workbench: Workbench,
    pub keys: Keys,
    pub is_paused: bool,
    watch: Option<Watch>,
    unused_art: UnusedArt,
    waker: EventLoopProxy<()>,
    /// `None` if nothing is to be kept.
    file: Option<SaveFile>,
    last_saved: Instant,
    /// When a map last failed to reload.
    failed_at: Option<Instant>,
    saving: Option<std::thread::JoinHandle<Result<(), String>>>,
}

impl Session {
    /// Takes up where the last run left off.
    pub fn resume(setting: Setting, options: &WindowOptions, waker: EventLoopProxy<()>) -> Result<Self> {
        let file = SaveFile::usual();
        let read = file.read().inspect_err(|message| eprintln!("{message}"));
        let saved = read.clone().unwrap_or_default();
        let mut session =
            Self { file: Some(file), ..Self::unsaved(explore(setting, &saved)?, options, waker)? };
        session.keys.names = saved.key_names;
        session.explorer.notices.extend(read.err());
        Ok(session)
    }

    /// One that leaves no trace in the saved game.
    pub fn unsaved(explorer: Explorer, options: &WindowOptions, waker: EventLoopProxy<()>) -> Result<Self> {
        let mut session = Self {
            workbench: Workbench::for_window(options, &waker)?,
            interface: Interface::new(&explorer),
            keys: Keys::default(),
            is_paused: false,
            watch: None,
            unused_art: UnusedArt::default(),
            last_saved: Instant::now(),
            failed_at: None,
            saving: None,
            explorer,
            waker,
            file: None,
        };
        session.watch_sources();
        session.tell_of_unused_art();
        Ok(session)
    }

    /// Does what a key asks, apart from those that need the window.
    pub fn act(&mut self, action: Action) {
        let Self { explorer, interface, .. } = self;
        let shown_storey = explorer.top_storey.unwrap_or(explorer.player_storey());
        let preferences = &mut explorer.preferences;
        match action {
            Action::Interact if !self.is_paused => {
                let found_before = explorer.discoveries.len();
                explorer.interact();
                if explorer.discoveries.len() > found_before {
                    self.save();
                }
            }
            Action::ToggleAxes => {
                preferences.map_axes ^= true;
                interface.messages.notify(format!(
                    "Walking along the {}'s axes",
                    if preferences.map_axes { "map" } else { "screen" }
                ));
            }
            Action::Rotate(_) if !explorer.world.map().turns => {
                interface.messages.notify("This map's art has one side, so the view cannot turn".into())
            }
            Action::Rotate(turns) => explorer.rig.turn_by(turns),
            Action::Zoom(notches) => explorer.rig.zoom_by(notches, Default::default()),
            Action::Follow => explorer.rig.follows_player = true,
            Action::ChangeStorey(by) => {
                explorer.top_storey = Some(shown_storey.saturating_add_signed(by).min(MOST_STOREYS))
            }
            Action::AutomaticStorey => explorer.top_storey = None,
            Action::CycleWalls => {
                let name;
                (preferences.walls, name) = match preferences.walls {
                    WallMode::Auto => (WallMode::Full, "full"),
                    WallMode::Full => (WallMode::Low, "low"),
                    WallMode::Low => (WallMode::Auto, "automatic"),
                };
                interface.messages.notify(format!("Walls: {name}"));
            }
            Action::TogglePerspective => preferences.perspective ^= true,
            Action::SkipHour => explorer.hour = (explorer.hour + 1.0).rem_euclid(24.0),
            Action::Map => interface.toggle(Panel::Map),
            Action::Help => interface.toggle(Panel::Help),
            Action::Close => interface.panel = None,
            Action::Pause => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                explorer.tick(self.keys.stride(explorer.preferences.map_axes));
            }
            Action::Scrub(seconds) => self.workbench.panel.time_shift += seconds,
            Action::FrameGraph => interface.graph.is_open ^= true,
            Action::AddCreatures => match explorer.add_creatures(CREATURES_A_PRESS) {
                Ok(added) => interface.messages.notify(format!("Creatures added: {added}")),
                Err(error) => interface.messages.report(error.to_string()),
            },
            Action::RemoveCreatures => interface
                .messages
                .notify(format!("Creatures removed: {}", explorer.remove_creatures(CREATURES_A_PRESS))),
            Action::ShaderPanel => self.workbench.panel.is_open ^= true,
            Action::FlipShaders => self.workbench.flip(),
            Action::Show(view) => {
                self.workbench.panel.machinery =
                    Some(view).filter(|_| self.workbench.panel.machinery != Some(view))
            }
            Action::ToggleHud => interface.shows_hud ^= true,
            _ => {}
        }
    }

    /// Leaves this world for a map file. If that cannot be opened, play goes on here.
    pub fn open(&mut self, map: PathBuf) {
        self.save_and_wait();
        let setting = Setting { place: Place::File(map), ..self.explorer.setting.clone() };
        let opened =
            explore(setting, &self.file.as_ref().and_then(|file| file.read().ok()).unwrap_or_default());
        let outcome = opened
            .map(|explorer| self.explorer.relink = std::mem::replace(&mut self.explorer, explorer).relink);
        self.after_loading(outcome);
    }

    /// Reloads what has been saved in an editor, and saves the game when that is due.
    pub fn tend_files(&mut self) {
        let is_retry_due = self.failed_at.is_some_and(|at| at.elapsed() > RETRY_EVERY);
        if self.watch.as_mut().is_some_and(Watch::take_change) || is_retry_due {
            self.reload();
        }
        if self.last_saved.elapsed() > SAVE_EVERY {
            self.save();
        }
    }

    /// Makes the world again. If that fails, play goes on in the last good one.
    pub fn reload(&mut self) {
        let outcome = self.explorer.reload();
        self.failed_at =
            (outcome.is_err() && matches!(self.explorer.setting.place, Place::File(_))).then(Instant::now);
        self.after_loading(outcome);
    }

    /// Whether the next frame will differ from the last, even if nothing is touched.
    pub fn is_busy(&self) -> bool {
        !self.is_paused
            || !self.explorer.rig.is_at_rest()
            || self.interface.is_busy()
            || self.workbench.is_busy()
            || self.watch.as_ref().is_some_and(Watch::is_pending)
    }

    pub fn save_and_wait(&mut self) {
        self.save();
        self.finish_saving();
    }

    /// On a thread of its own, since a disk can take longer than a frame.
    fn save(&mut self) {
        self.finish_saving();
        let Some(file) = self.file.clone() else { return };
        let Explorer { rig, preferences, setting, world, .. } = &self.explorer;
        let (zoom, rotation) = (rig.wanted_zoom(), world.map().turns.then(|| rig.rotation.quarter_turns()));
        let (preferences, key_names) = (*preferences, self.keys.names.clone());
        let (key, journal) = (setting.key(), self.explorer.journal());
        let change = move |saved: &mut Saved| {
            (saved.zoom, saved.rotation) = (zoom, rotation.unwrap_or(saved.rotation));
            (saved.preferences, saved.key_names) = (preferences, key_names);
            saved.record(key, journal);
        };
        (self.saving, self.last_saved) =
            (Some(std::thread::spawn(move || file.update(change))), Instant::now());
    }

    fn finish_saving(&mut self) {
        if let Some(Ok(Err(message))) = self.saving.take().map(|saving| saving.join()) {
            self.interface.messages.report(message);
        }
    }

    fn after_loading(&mut self, outcome: Result<()>) {
        match outcome {
            Ok(()) => {
                let Interface { panel, shows_hud, graph, .. } =
                    std::mem::replace(&mut self.interface, Interface::new(&self.explorer));
                (self.interface.panel, self.interface.shows_hud) = (panel, shows_hud);
                (self.interface.graph, self.failed_at) = (graph, None);
                self.watch_sources();
                self.tell_of_unused_art();
            }
            Err(error) => self.interface.messages.report(error.to_string()),
        }
    }

    fn watch_sources(&mut self) {
        let sources = &self.explorer.sources;
        let outcome = match &mut self.watch {
            Some(watch) => watch.set_sources(sources),
            None if sources.is_empty() => Ok(()),
            None => Watch::waking(sources, &self.waker).map(|watch| self.watch = Some(watch)),
        };
        if let Err(error) = outcome {
            self.interface
                .messages
                .report(format!("Files will not be reloaded when they are saved: {error}"));
        }
    }

    fn tell_of_unused_art(&mut self) {
        if let Some(folder) = &self.explorer.setting.art {
            self.unused_art.tell(folder, &mut self.interface.messages);
        }
    }
}

fn explore(setting: Setting, saved: &Saved) -> Result<Explorer> {
    let journal = saved.worlds.get(&setting.key()).cloned().unwrap_or_default();
    let mut explorer = Explorer::new(setting, journal)?;
    explorer.preferences = saved.preferences;
    explorer.rig.set_zoom(saved.zoom);
    explorer.rig.rotation = Rotation::new(if explorer.world.map().turns { saved.rotation } else { 0 });
    Ok(explorer)
}

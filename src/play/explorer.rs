//! A player in a world.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{UVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::crowd::Crowd;
use super::walker::{Walker, radius_of};
use super::{Discovery, Journal, Loaded, Rig, Setting, Stride};
use crate::iso::{Facing, MapPos};
use crate::map::Backdrop;
use crate::map::generate::Generator;
use crate::sim::{Landing, Simulation, Spot, TickReport};
use crate::view::{Composer, Cutaway, Sky, View, Walls, storey_at};
use crate::world::{Focus, Object, ObjectId, TICK_RATE, World};

const FIRST_HOUR: f32 = 10.0;
const MINUTES_A_DAY: f32 = 20.0;

/// Room that a traveller needs to land, in tiles.
const LANDING_RADIUS: f32 = 0.45;

/// The state of play.
pub struct Explorer {
    /// The world that is being explored.
    pub world: World,
    /// The camera.
    pub rig: Rig,
    /// How the player likes to see and move.
    pub preferences: Preferences,
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// The top storey shown; `None` follows the player indoors and out.
    pub top_storey: Option<u8>,
    /// Depth-list nodes repaired in each region each frame.
    pub relink: u32,
    /// What the world was made from.
    pub setting: Setting,
    /// The files and folders that it was read from.
    pub sources: Vec<PathBuf>,
    /// For the generated world.
    pub generator: Option<Arc<Generator>>,
    /// The secrets found so far.
    pub discoveries: Vec<Discovery>,
    /// News for the player, to be taken by whoever shows it.
    pub notices: Vec<String>,
    /// What the last tick did.
    pub last_tick: TickReport,
    player: ObjectId,
    crowd: Crowd,
    simulation: Simulation,
    walker: Walker,
    /// Who is speaking, what, and since which tick.
    pub(super) speech: Option<(ObjectId, &'static str, u64)>,
    /// Whether the next picture is the first of this world, and should wait until it is whole.
    is_unseen: bool,
}

/// Choices that hold in every world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Whether the keys move along the map's axes, and not the screen's.
    pub map_axes: bool,
    /// How walls stand when a building is open.
    pub walls: WallMode,
    /// Whether the view has perspective.
    pub perspective: bool,
}

/// How walls stand when a building is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum WallMode {
    /// They drop around the cursor and in front of the player
    #[default]
    Auto,
    /// They stand at full height
    Full,
    /// All are lowered, with every building open
    Low,
}

impl Explorer {
    /// Opens a world, and takes up where `journal` left off in it.
    pub fn new(setting: Setting, journal: Journal) -> Result<Self> {
        let Loaded { mut map, generator, sources } = setting.load()?;
        journal.apply_to(&mut map);
        let kind = map.kinds.find("player").context("the art has no `player`")?;
        let radius = radius_of(&map.kinds[kind]);
        let mut world = World::new(map);
        // The map may have changed since, and put a wall or a lake there.
        let (mut landing, start) = (Landing::default(), world.map().start);
        let remembered = journal.place.map(|place| Spot { position: MapPos(place.xy()), z: place.z as f32 });
        world.load(crate::iso::Rect::of_point(start.tile()));
        let first = Spot { position: start, z: world.ground_z(start) + world.map().start_lift };
        let spot = remembered.into_iter().chain([first]).find_map(|spot| {
            landing
                .is_free(&mut world, spot, radius)
                .then_some(spot)
                .or_else(|| landing.near(&mut world, spot.position, radius))
        });
        let spot = spot.unwrap_or(first);
        let player =
            world.spawn(Object { z: spot.z, facing: Facing::new(1), ..Object::new(kind, spot.position) })?;
        let crowd = setting.populate(&mut world)?;
        world.set_focus(Focus::On(player));
        crate::sim::prepare(&mut world);
        Ok(Self {
            rig: Rig::new(world.map(), spot),
            preferences: Preferences::default(),
            hour: journal.hour.filter(|hour| hour.is_finite()).unwrap_or(FIRST_HOUR),
            top_storey: None,
            relink: View::USUAL_RELINK,
            discoveries: journal.discoveries,
            notices: Vec::new(),
            last_tick: TickReport::default(),
            simulation: Simulation::default(),
            walker: Walker::default(),
            speech: None,
            is_unseen: true,
            world,
            setting,
            sources,
            generator,
            player,
            crowd,
        })
    }

    /// Reads the world's files again, keeping the player's place, the camera and the added creatures.
    pub fn reload(&mut self) -> Result<()> {
        let expects_creatures = !self.setting.lacks_creatures();
        let mut fresh =
            Self::new(Setting { creatures: 0, expects_creatures, ..self.setting.clone() }, self.journal())?;
        super::crowd::carry_over(&self.world, &mut fresh.world)?;
        fresh.rig.set_zoom(self.rig.wanted_zoom());
        (fresh.rig.target, fresh.rig.follows_player, fresh.rig.rotation) =
            (self.rig.target, self.rig.follows_player, self.rig.rotation);
        *self = Self {
            setting: self.setting.clone(),
            crowd: self.crowd.clone(),
            hour: self.hour,
            preferences: self.preferences,
            top_storey: self.top_storey,
            relink: self.relink,
            ..fresh
        };
        Ok(())
    }

    /// What to remember until the next run.
    pub fn journal(&self) -> Journal {
        let Spot { position, z } = self.player();
        Journal {
            place: Some(position.0.extend(z.into())),
            hour: self.has_days().then_some(self.hour),
            discoveries: self.discoveries.clone(),
        }
    }

    /// Where the player stands.
    pub fn player(&self) -> Spot {
        self.world.get(self.player).map_or(self.rig.target, Spot::of)
    }

    /// The storey that the player is on.
    pub fn player_storey(&self) -> u8 {
        let Spot { position, z } = self.player();
        storey_at(z - self.world.ground_z(position))
    }

    /// Where a clicked walk will end.
    pub fn destination(&self) -> Option<Spot> {
        self.walker.destination()
    }

    /// Runs one tick.
    pub fn tick(&mut self, stride: Stride) {
        let moves = self.walker.steer(&mut self.world, self.player, stride, self.rig.rotation);
        self.rig.follows_player |= moves && stride.direction != Default::default();
        self.world.set_focus(if moves || self.rig.follows_player {
            Focus::On(self.player)
        } else {
            Focus::At(self.rig.target.position)
        });
        self.last_tick = self.simulation.tick(&mut self.world);
        if self.has_days() {
            self.hour = (self.hour + 24.0 / (MINUTES_A_DAY * 60.0 * TICK_RATE)).rem_euclid(24.0);
        }
    }

    /// Runs ticks with the player idle and nothing drawn, but with the list repairs that frames of `size` would make.
    pub fn fast_forward(&mut self, ticks: u32, size: UVec2) {
        let mut composer = Composer::new(&self.world, size.max_element());
        for _ in 0..ticks {
            let view = self.view(size, 1.0, 0.0, None);
            composer.tend_regions(&mut self.world, &view);
            self.tick(Stride::default());
        }
    }

    /// The storey above which buildings are lifted off, with the player at `spot`.
    pub(super) fn opened_storey(&self, spot: Spot) -> Option<u8> {
        let is_open = self.preferences.walls == WallMode::Low || self.world.is_indoors(spot.position, spot.z);
        self.top_storey.or(is_open.then(|| self.player_storey()))
    }

    /// A Tiled map keeps the light that it was drawn in.
    fn has_days(&self) -> bool {
        self.world.map().backdrop == Backdrop::Sea
    }

    /// Adds up to `count` creatures around the player, and says how many there was room for.
    pub fn add_creatures(&mut self, count: u32) -> Result<u32> {
        if self.setting.lacks_creatures() {
            self.setting.expects_creatures = true;
            self.reload().inspect_err(|_| self.setting.expects_creatures = false)?;
        }
        let center = self.player().position;
        self.crowd.add(&mut self.world, center, count)
    }

    /// Removes up to `count` of the added creatures, and says how many.
    pub fn remove_creatures(&mut self, count: u32) -> u32 {
        self.crowd.remove(&mut self.world, count)
    }

    /// Sets the player walking toward a spot, by a found path.
    pub fn walk_to(&mut self, goal: Spot) {
        self.world.set_focus(Focus::On(self.player));
        self.walker.walk_to(&self.world, self.player, goal);
    }

    /// Takes the player at once to open ground near `place`, if there is any.
    pub fn travel(&mut self, place: MapPos) {
        let landing =
            Landing::default().near(&mut self.world, place, LANDING_RADIUS).zip(self.world.get(self.player));
        let Some((spot, player)) = landing else {
            return self.notices.push("There is nowhere to stand there.".into());
        };
        if self
            .world
            .set(
                self.player,
                Object { facing: player.facing, z: spot.z, ..Object::new(player.kind, spot.position) },
            )
            .is_ok()
        {
            self.rig.target = spot;
            self.rig.follows_player = true;
            self.walker.stop();
        }
    }

    /// Frees the camera, and puts it on a point of the ground.
    pub fn look_at(&mut self, position: MapPos) {
        self.world.load(crate::iso::Rect::of_point(position.tile()));
        (self.rig.target, self.rig.follows_player) =
            (Spot { position, z: self.world.ground_z(position) }, false);
    }

    /// Moves the camera on by `seconds`, and gives what it sees `blend` of the way through the last tick.
    pub fn view(&mut self, size: UVec2, blend: f32, seconds: f32, cursor: Option<MapPos>) -> View {
        let Spot { position, z } = self.player();
        let position = self.world.position_at(self.player, blend).unwrap_or(position);
        self.rig.advance(Spot { position, z }, seconds);
        let walls = match self.preferences.walls {
            WallMode::Auto => Walls::Automatic { player: position, cursor },
            WallMode::Full => Walls::Full,
            WallMode::Low => Walls::Low,
        };
        View {
            blend,
            sky: Some(Sky::at(self.hour)),
            cutaway: Cutaway { top_storey: self.opened_storey(Spot { position, z }), walls },
            outlined: Some(self.player),
            relink: self.relink,
            complete: std::mem::take(&mut self.is_unseen),
            ..View::new(self.rig.camera(size, self.preferences.perspective))
        }
    }
}

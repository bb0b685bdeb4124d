//! The player's legs: walking by keys, or along a found path.

use glam::Vec2;

use crate::iso::Rotation;
use crate::sim::{Spot, find_path};
use crate::world::{Object, ObjectId, TOP_SPEED, World};

/// Tiles a second.
const WALK_SPEED: f32 = 4.0;

/// A corner of the path counts as reached from this near, in tiles.
const NEAR_ENOUGH: f32 = 0.1;

/// A walk that gets no nearer to its next corner for this many ticks is planned again, a few times.
const PATIENCE_TICKS: u32 = 30;
const MOST_PLANS: u32 = 8;

/// What the keys ask of the player in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    /// In view space: +x is down-right on screen, and +y down-left. Zero to stand, or follow a path.
    pub direction: Vec2,
    /// Whether to run.
    pub sprints: bool,
}

#[derive(Default)]
pub(super) struct Walker {
    /// The corners still to reach, with the next one last.
    corners: Vec<Spot>,
    nearest: f32,
    ticks_without_progress: u32,
    plans: u32,
}

impl Walker {
    /// Where the path ends.
    pub fn destination(&self) -> Option<Spot> {
        self.corners.first().copied()
    }

    pub fn stop(&mut self) {
        self.corners.clear();
    }

    pub fn walk_to(&mut self, world: &World, id: ObjectId, goal: Spot) {
        self.plans = 0;
        self.plan(world, id, goal);
    }

    /// Steers the player for one tick, and says whether they mean to move.
    pub fn steer(&mut self, world: &mut World, id: ObjectId, stride: Stride, rotation: Rotation) -> bool {
        let speed = if stride.sprints { TOP_SPEED } else { WALK_SPEED };
        let velocity = if stride.direction == Vec2::ZERO {
            self.follow_path(world, id, speed).unwrap_or_default()
        } else {
            self.stop();
            rotation.inverse().turn(stride.direction.normalize()) * speed
        };
        world.steer(id, velocity).is_ok() && velocity != Vec2::ZERO
    }

    fn plan(&mut self, world: &World, id: ObjectId, goal: Spot) {
        let Some(player) = world.get(id) else { return };
        let radius = radius_of(&world.map().kinds[player.kind]);
        self.corners = find_path(world, Spot::of(player), goal, radius);
        self.corners.reverse();
        (self.nearest, self.ticks_without_progress, self.plans) = (f32::MAX, 0, self.plans + 1);
    }

    fn follow_path(&mut self, world: &mut World, id: ObjectId, speed: f32) -> Option<Vec2> {
        let player = world.get(id)?;
        while self
            .corners
            .pop_if(|corner| player.position.to(corner.position).length() < NEAR_ENOUGH)
            .is_some()
        {
            self.nearest = f32::MAX;
        }
        let way = player.position.to(self.corners.last()?.position);
        self.ticks_without_progress += 1;
        if way.length() < self.nearest - 0.05 {
            (self.nearest, self.ticks_without_progress) = (way.length(), 0);
        } else if self.ticks_without_progress > PATIENCE_TICKS {
            let goal = self.destination()?;
            self.stop();
            if self.plans < MOST_PLANS {
                self.plan(world, id, goal);
            }
        }
        open_door_ahead(world, player, way.normalize());
        // Slowing into each corner keeps momentum from carrying the player into a door post.
        Some(way.normalize() * speed.min(1.0 + 7.0 * way.length()))
    }
}

fn open_door_ahead(world: &mut World, player: Object, direction: Vec2) {
    let kinds = &world.map().kinds;
    let is_closed_door = |(_, object): &(ObjectId, Object)| {
        kinds.is_door(object.kind) && kinds[object.kind].body.is_some() && (object.z - player.z).abs() < 1.0
    };
    let door = world.objects_near(player.position.offset(direction * 0.45), 0.5).find(is_closed_door);
    if let Some((id, _)) = door {
        world.open(id);
    }
}

/// The room that a player of this kind needs.
pub(super) fn radius_of(kind: &crate::map::Kind) -> f32 {
    kind.body.map_or(0.25, |body| body.radius())
}

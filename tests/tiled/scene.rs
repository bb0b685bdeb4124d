//! Maps of true isometric shapes on a grid of 64x32 px, and a walker to try them with.

use std::path::Path;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use quadscroll::art::{Catalog, Footprint, Look, Sprite};
use quadscroll::map::tiled;
use quadscroll::sim::{Landing, Spot, find_path};
use quadscroll::{Camera, Map, MapPos, Object, ObjectId, Simulation, World};

use crate::support::*;

pub const SIDE: i32 = 8;
pub const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="64" tileheight="32""#;
pub const YELLOW: [u8; 4] = [255, 255, 0, 255];

/// The picture of a solid that covers `size` tiles, whose top is at the z that `top` gives for each point.
pub fn solid(size: IVec2, highest: f64, color: [u8; 4], top: impl Fn(DVec2) -> f64) -> RgbaImage {
    let lift = (32.0 * highest).ceil();
    let across = size.element_sum() as u32;
    RgbaImage::from_fn(32 * across, 16 * across + lift as u32, |x, y| {
        let right = (f64::from(x) + 0.5) / 32.0 - f64::from(size.y);
        let down = (f64::from(y) + 0.5 - lift) / 16.0;
        let on_ground = DVec2::new(down + right, down - right) / 2.0;
        let is_inside = |z: f64| {
            let point = on_ground + z;
            point.min_element() >= 0.0 && point.cmple(size.as_dvec2()).all() && z <= top(point)
        };
        Rgba(if (0..=2 * lift as u32).any(|step| is_inside(f64::from(step) / 64.0)) { color } else { [0; 4] })
    })
}

/// A tile with a level top at `z`.
pub fn cube(z: f64, color: [u8; 4]) -> RgbaImage {
    solid(IVec2::ONE, z, color, |_| z)
}

/// A layer with the tile that `gid` gives for each cell.
pub fn cells(attributes: &str, gid: impl Fn(i32, i32) -> u32) -> String {
    layer(attributes, &Vec::from_iter((0..SIDE * SIDE).map(|cell| gid(cell % SIDE, cell / SIDE))))
}

/// Opens a map whose player is a blue post.
pub fn open(path: &Path) -> Map {
    let sprite = Sprite::new(&block(6, 40, BLUE), IVec2::new(3, 40));
    let mut cast = Catalog::default();
    cast.add(Look::new("player", sprite, Footprint::Circle(0.25), 1.4)).unwrap();
    tiled::import(path, cast).unwrap().map
}

/// A map on the grid that `attributes` give, with a tileset for each image, from id 1 on.
pub fn scene_on(attributes: &str, images: &[RgbaImage], layers: &str) -> Map {
    let folder = Folder::new();
    let tilesets: String = (1..).zip(images).map(|(gid, image)| folder.tileset(gid, image, "", "")).collect();
    let content = tilesets + layers;
    open(&folder.write("map.tmx", map(attributes, SIDE as u32, &content)))
}

pub fn scene(images: &[RgbaImage], layers: &str) -> Map {
    scene_on(ISOMETRIC, images, layers)
}

pub fn start(map: &Map) -> Spot {
    Spot { position: map.start, z: map.start_lift }
}

pub fn spot(x: f64, y: f64, z: f32) -> Spot {
    Spot { position: MapPos::new(x, y), z }
}

pub fn is_free(map: &Map, spot: Spot) -> bool {
    Landing::default().is_free(&mut World::new(map.clone()), spot, 0.25)
}

/// A player in a world.
pub struct Walk {
    world: World,
    player: ObjectId,
    simulation: Simulation,
}

impl Walk {
    pub fn new(map: &Map, Spot { position, z }: Spot) -> Self {
        let mut world = World::new(map.clone());
        let player =
            world.spawn(Object { z, ..Object::new(map.kinds.find("player").unwrap(), position) }).unwrap();
        let mut walk = Self { world, player, simulation: Simulation::default() };
        walk.push(Vec2::ZERO, 1);
        walk
    }

    pub fn spot(&self) -> Spot {
        Spot::of(self.world.get(self.player).unwrap())
    }

    /// Walks one way for some ticks, and gives x, y and z at the end.
    pub fn push(&mut self, direction: Vec2, ticks: u32) -> DVec3 {
        for _ in 0..ticks {
            self.world.steer(self.player, 4.0 * direction).unwrap();
            self.simulation.tick(&mut self.world);
        }
        self.spot().position.0.extend(self.spot().z.into())
    }

    /// Whether a path leads to `goal`.
    pub fn reaches(&self, goal: Spot) -> bool {
        let from = self.spot();
        let end = find_path(&self.world, from, goal, 0.25).pop();
        end.is_some_and(|end| end.position.0.distance(goal.position.0) < 0.1 && (end.z - goal.z).abs() < 0.05)
    }

    /// The colours at the player's head, at its ankles, and just under its feet.
    pub fn colors(&mut self) -> [[u8; 4]; 3] {
        let Spot { position, z } = self.spot();
        let shown =
            frame(&mut self.world, Camera::new(MapPos(position.0 - f64::from(z)), UVec2::new(16, 96)));
        [10, 45, 49].map(|row| shown[(8, row)].0)
    }
}

//! The materials that many models share, so that the world looks made of the same stuff.

use crate::paint::{Finish, Paint, paint};

pub const MOSS: u32 = 0x6c8a3e;
pub const SNOW: u32 = 0xe6eef6;

pub const BARK: Paint = paint(0x846548).furrowed();
pub const TIMBER: Paint = paint(0x6b4a33).mottled(0.14);
pub const WOOD: Paint = paint(0xa3744a).mottled(0.1);
pub const PALE_WOOD: Paint = paint(0xd0a86e).mottled(0.08);
pub const STONE: Paint = paint(0xaaa497).mottled(0.12);
pub const ROCK: Paint = paint(0xa6a49e).weathered();
pub const PLASTER: Paint = paint(0xf2e2bf).mottled(0.05);
pub const EARTH: Paint = paint(0x7d5a3b).mottled(0.15);
pub const LEATHER: Paint = paint(0x6e452b);
pub const IRON: Paint = paint(0x464855).finish(Finish::Metal);
pub const STEEL: Paint = paint(0xb2bdcc).finish(Finish::Metal);
pub const GOLD: Paint = paint(0xf0bd45).finish(Finish::Metal);
pub const SOOT: Paint = paint(0x251e24);
pub const LAMPLIGHT: Paint = paint(0xf7d88a).glowing(0xffc866).finish(Finish::Flame);

pub const CREAM: Paint = paint(0xf3ead3);
pub const RED: Paint = paint(0xcd3f36);
pub const ORANGE: Paint = paint(0xe8862c);
pub const YELLOW: Paint = paint(0xf0c445);
pub const GREEN: Paint = paint(0x4c8a4d);
pub const TEAL: Paint = paint(0x3b8b8c);
pub const BLUE: Paint = paint(0x416cba);
pub const PURPLE: Paint = paint(0x7b50b0);
pub const PINK: Paint = paint(0xee94ad);

// Ramps run from cool depths to warm sunlit tips.
pub const LEAVES: &[u32] = &[0x24503c, 0x3f7a3a, 0x6ba33e, 0xaccb58];
pub const LIGHT_LEAVES: &[u32] = &[0x3a6a3c, 0x66993e, 0x9cc04c, 0xd3df72];
pub const NEEDLES: &[u32] = &[0x183a38, 0x2a5c44, 0x4f8a4e, 0x9abf66];
pub const AUTUMN: &[u32] = &[0x70402c, 0xb5682c, 0xdc9c38, 0xf0d066];
pub const STRAW: &[u32] = &[0x7d5c34, 0xb08a48, 0xd2b166, 0xecd894];

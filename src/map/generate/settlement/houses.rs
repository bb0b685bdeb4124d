//! The blueprints. Windows fall on odd tiles, so tall furniture stands against even ones.

use glam::IVec2;

use super::blueprint::Furniture::{Against, At};
use super::blueprint::{Blueprint, Storey};
use crate::map::Side::{East, North, South, West};

/// One room, with a bed by the hearth.
#[rustfmt::skip]
pub const COTTAGE: Blueprint = Blueprint {
    size: IVec2::new(3, 4),
    door: 2,
    open: 0.08,
    sign: None,
    outsides: &[(["timber"; 2], 3.0), (["ochre"; 2], 3.0), (["stone"; 2], 2.0), (["plank"; 2], 2.0)],
    roof: "roof",
    dweller: "villager",
    storeys: &[Storey {
        furniture: &[
            Against("bed", 0.0, 0.6, East), Against("hearth", 0.0, 2.5, East), Against("shelf", 3.0, 0.6, West),
            At("table", 1.6, 3.45, East), At("chair", 2.35, 3.5, West), At("rug", 1.5, 2.0, East),
        ],
        people: &[(1.5, 1.6)],
        ..Storey::BARE
    }],
};

/// A kitchen under a bedroom.
#[rustfmt::skip]
pub const SQUARE_HOUSE: Blueprint = Blueprint {
    size: IVec2::new(4, 4),
    outsides: &[
        (["stone", "timber"], 5.0), (["stone", "ochre"], 2.5), (["timber", "timber"], 2.0),
        (["ochre", "timber"], 1.0), (["ochre", "ochre"], 1.0), (["stone", "plank"], 0.7),
    ],
    storeys: &[
        Storey {
            stairs: Some((IVec2::new(0, 0), South)),
            furniture: &[
                Against("hearth", 2.5, 4.0, North), At("table", 3.4, 0.6, East), At("chair", 2.6, 0.55, East),
                At("chair", 3.4, 1.4, North), At("barrel", 0.45, 3.55, East), At("keg", 1.2, 3.5, North),
                At("rug", 2.0, 2.0, East),
            ],
            people: &[(1.6, 2.5)],
            ..Storey::BARE
        },
        Storey {
            furniture: &[
                Against("bed", 4.0, 0.6, West), Against("wardrobe", 2.5, 4.0, North),
                Against("chest", 0.6, 0.0, South), At("table", 3.4, 2.3, East), At("chair", 2.65, 2.3, East),
            ],
            people: &[(1.6, 1.4)],
            ..Storey::BARE
        },
    ],
    ..COTTAGE
};

/// A family's house, with its long side to the street.
#[rustfmt::skip]
pub const WIDE_HOUSE: Blueprint = Blueprint {
    size: IVec2::new(4, 5),
    storeys: &[
        Storey {
            stairs: Some((IVec2::new(0, 4), North)),
            furniture: &[
                Against("hearth", 2.5, 0.0, South), Against("shelf", 0.0, 0.6, East), At("barrel", 0.4, 1.55, East),
                At("table", 3.35, 4.35, East), At("chair", 2.55, 4.4, East), At("chair", 3.4, 3.55, South),
                At("rug", 2.0, 2.5, East),
            ],
            people: &[(2.4, 1.4)],
            ..Storey::BARE
        },
        Storey {
            furniture: &[
                Against("bed", 4.0, 0.6, West), Against("bed", 4.0, 4.4, West), Against("chest", 4.0, 2.5, West),
                Against("wardrobe", 0.6, 5.0, North), Against("shelf", 0.6, 0.0, South),
            ],
            people: &[(2.5, 2.5)],
            ..Storey::BARE
        },
    ],
    ..SQUARE_HOUSE
};

/// A shop with its gable to the street, and the keeper's rooms above.
#[rustfmt::skip]
pub const DEEP_HOUSE: Blueprint = Blueprint {
    size: IVec2::new(5, 4),
    open: 0.3,
    storeys: &[
        Storey {
            stairs: Some((IVec2::new(3, 0), West)),
            furniture: &[
                At("counter", 1.9, 2.43, East), At("counter", 1.9, 3.43, East),
                Against("shelf", 0.0, 2.5, East), At("keg", 0.5, 0.55, East),
                At("barrel", 4.55, 0.45, East), At("sack", 4.5, 3.5, East), At("rug", 2.5, 2.0, East),
            ],
            people: &[(1.1, 2.9)],
            ..Storey::BARE
        },
        Storey {
            partitions: &[(2, 0, East, "wall"), (2, 1, East, "wall"), (2, 2, East, "doorway"), (2, 3, East, "wall")],
            furniture: &[
                Against("bed", 4.4, 0.0, South), Against("wardrobe", 4.4, 4.0, North),
                Against("shelf", 2.4, 4.0, North), At("table", 0.6, 3.4, East), At("chair", 1.4, 3.45, West),
            ],
            people: &[(4.3, 2.6)],
            ..Storey::BARE
        },
    ],
    ..SQUARE_HOUSE
};

/// A common room, and three bedrooms off a landing.
#[rustfmt::skip]
pub const INN: Blueprint = Blueprint {
    size: IVec2::new(5, 7),
    door: 3,
    open: 1.0,
    sign: Some("inn_sign"),
    outsides: &[(["stone", "timber"], 1.0)],
    storeys: &[
        Storey {
            stairs: Some((IVec2::new(0, 6), North)),
            furniture: &[
                At("counter", 1.6, 0.57, East), At("counter", 1.6, 1.57, East),
                At("keg", 0.5, 0.5, East), At("keg", 0.5, 1.3, East),
                Against("hearth", 0.0, 2.7, East), At("rug", 2.5, 3.5, East),
                At("long_table", 3.6, 1.5, East), At("chair", 2.8, 1.0, East), At("chair", 2.8, 2.0, East),
                At("chair", 4.4, 1.0, West), At("chair", 4.4, 2.0, West),
                At("long_table", 3.6, 5.5, East), At("chair", 2.8, 5.0, East), At("chair", 2.8, 6.0, East),
                At("chair", 4.4, 5.0, West), At("chair", 4.4, 6.0, West),
            ],
            people: &[(0.95, 1.95), (2.25, 0.6), (2.25, 2.5), (2.25, 4.5), (2.25, 6.5)],
            ..Storey::BARE
        },
        Storey {
            stairs: None,
            partitions: &[
                (1, 0, East, "wall"), (1, 1, East, "doorway"), (1, 2, East, "wall"), (1, 3, East, "doorway"),
                (1, 4, East, "wall"), (1, 5, East, "doorway"), (1, 6, East, "wall"),
                (2, 1, South, "wall"), (3, 1, South, "wall"), (4, 1, South, "wall"),
                (2, 4, South, "wall"), (3, 4, South, "wall"), (4, 4, South, "wall"),
            ],
            furniture: &[
                Against("bed", 5.0, 0.6, West), Against("chest", 2.5, 0.0, South),
                Against("bed", 5.0, 2.6, West), Against("bed", 5.0, 4.4, West), Against("chest", 2.5, 2.0, South),
                Against("bed", 5.0, 6.4, West), Against("chest", 2.5, 7.0, North),
                Against("wardrobe", 0.0, 0.6, East),
            ],
            people: &[(4.3, 1.55), (4.3, 3.5), (4.3, 5.45), (0.5, 1.9)],
        },
    ],
    ..COTTAGE
};

/// Eight storeys, with stairs at the back and the front in turn, up to a chest.
#[rustfmt::skip]
pub const TOWER: Blueprint = Blueprint {
    size: IVec2::new(4, 4),
    open: 1.0,
    outsides: &[(["stone"; 2], 1.0)],
    roof: "spire",
    dweller: "guard",
    storeys: &[
        Storey { furniture: &[At("keg", 3.45, 0.55, West), At("barrel", 2.5, 3.55, East)], ..BACK_FLIGHT },
        Storey { furniture: &[At("table", 2.0, 0.6, East), At("chair", 1.25, 0.55, East)], people: &[(2.0, 2.0)], ..FRONT_FLIGHT },
        Storey { furniture: &[Against("bed", 2.4, 4.0, North)], ..BACK_FLIGHT },
        Storey { furniture: &[At("keg", 1.5, 0.5, South), At("keg", 2.2, 0.5, South)], ..FRONT_FLIGHT },
        Storey { furniture: &[Against("shelf", 2.5, 4.0, North), At("sack", 3.5, 3.5, East)], people: &[(2.0, 2.0)], ..BACK_FLIGHT },
        Storey { furniture: &[Against("bed", 1.6, 0.0, South)], ..FRONT_FLIGHT },
        Storey { furniture: &[At("table", 2.0, 3.4, East), At("chair", 2.75, 3.45, West)], ..BACK_FLIGHT },
        Storey { furniture: &[At("chest", 2.5, 1.5, South), Against("shelf", 2.5, 0.0, South)], ..Storey::BARE },
    ],
    ..COTTAGE
};

const BACK_FLIGHT: Storey = Storey { stairs: Some((IVec2::new(0, 0), South)), ..Storey::BARE };
const FRONT_FLIGHT: Storey = Storey { stairs: Some((IVec2::new(3, 3), North)), ..Storey::BARE };

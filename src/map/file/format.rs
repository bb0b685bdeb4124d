//! The bytes of a `.qsmap` file, as `docs/editor.md` sets them out.

use std::io::Write;
use std::sync::Arc;

use flate2::{Compression, Crc, Decompress, FlushDecompress, Status, write::ZlibEncoder};
use glam::{DVec3, U16Vec2, UVec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::document::{CHUNK_AREA, Chunk};
use super::{Document, DocumentError, Thing, Tile};
use crate::art::MATERIALS;
use crate::iso::{Facing, MapPos, Rect, RegionCoord};
use crate::map::{Elevation, KindId, Kinds, Material, Side, Surface};

pub(super) const VERSION: u32 = 1;
/// Its last three bytes show a transfer that took the file for text.
const MAGIC: &[u8; 8] = b"QSMAP\r\n\x1a";
const TILE_BYTES: usize = 5;
const THING_BYTES: usize = 9;
/// By their numbers in the file.
const SURFACES: [Option<Surface>; 6] = [
    None,
    Some(Surface::Plain),
    Some(Surface::Road),
    Some(Surface::Marsh),
    Some(Surface::Ice),
    Some(Surface::Blocked),
];
const RAMPS: [Option<Side>; 5] =
    [None, Some(Side::East), Some(Side::South), Some(Side::West), Some(Side::North)];

#[derive(Serialize, Deserialize)]
struct Header {
    size: UVec2,
    /// x, y, and z above the ground.
    start: DVec3,
    materials: Vec<String>,
    art: Vec<String>,
}

/// What the numbers in a file's chunks stand for here.
struct Legend {
    materials: Vec<Material>,
    kinds: Vec<KindId>,
    bounds: Rect,
}

impl Document {
    /// The contents of its file. `kinds` must be those that its things are of.
    pub fn encode(&self, kinds: &Kinds) -> Result<Vec<u8>, DocumentError> {
        self.check_start()?;
        if self.thing_count() > Self::MOST_THINGS {
            return Err(DocumentError::Crowded);
        }
        let mut is_used = vec![false; kinds.iter().count()];
        self.chunks()
            .flat_map(|chunk| chunk.things.iter())
            .for_each(|thing| is_used[thing.kind.index()] = true);
        // By name, so that the same map gives the same bytes whatever other art is loaded.
        let mut used: Vec<_> = kinds.iter().filter(|(id, _)| is_used[id.index()]).collect();
        used.sort_by_key(|(_, kind)| &kind.name);
        if let Some((_, kind)) = used.iter().find(|&&(id, kind)| kinds.find(&kind.name) != Some(id)) {
            return Err(DocumentError::Namesake(kind.name.clone()));
        }
        let mut numbers = vec![0; is_used.len()];
        used.iter().enumerate().for_each(|(number, (id, _))| numbers[id.index()] = number as u16);
        let header = Header {
            size: self.bounds().size().as_uvec2(),
            start: self.start.0.extend(self.start_lift.into()),
            materials: Material::ALL.map(|material| MATERIALS[material as usize].to_owned()).into(),
            art: used.iter().map(|(_, kind)| kind.name.clone()).collect(),
        };

        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        put_block(&mut bytes, &serde_json::to_vec(&header).expect("it is numbers and strings"));
        let chunks: Vec<_> = self.chunks().collect();
        let packed: Vec<_> = chunks.par_iter().map(|chunk| pack(chunk, &numbers)).collect();
        for (chunk, packed) in chunks.iter().zip(packed) {
            bytes.extend((chunk.things.len() as u32).to_le_bytes());
            put_block(&mut bytes, &packed);
        }
        bytes.extend(checksum(&bytes));
        Ok(bytes)
    }

    /// Reads the contents of a file.
    pub fn decode(bytes: &[u8], kinds: &Kinds) -> Result<Self, DocumentError> {
        if !bytes.starts_with(&MAGIC[..5]) {
            return Err(if MAGIC.starts_with(bytes) {
                damaged("it is empty")
            } else {
                DocumentError::Foreign
            });
        }
        let whole = bytes.split_last_chunk().filter(|(body, sum)| **sum == checksum(body));
        let mut rest =
            whole.and_then(|(body, _)| body.strip_prefix(MAGIC)).ok_or(damaged("its checksum is wrong"))?;
        match take_number(&mut rest)? {
            VERSION => {}
            0 => return Err(damaged("its version is 0")),
            newer => return Err(DocumentError::Newer(newer)),
        }
        let header: Header = serde_json::from_slice(take_block(&mut rest)?).map_err(damaged)?;
        let (coords, legend) = (Self::coords(header.size)?, Legend::of(&header, kinds)?);

        let mut take_chunk = |coord| Ok((coord, take_number(&mut rest)? as usize, take_block(&mut rest)?));
        let packed: Vec<_> = coords.into_iter().map(&mut take_chunk).collect::<Result<_, DocumentError>>()?;
        if !rest.is_empty() {
            return Err(damaged("it goes on past its last chunk"));
        } else if packed.iter().map(|&(_, things, _)| things as u64).sum::<u64>() > Self::MOST_THINGS as u64 {
            return Err(DocumentError::Crowded);
        }
        let chunks = packed.into_par_iter().map(|(coord, things, packed)| {
            let first = coord.first_tile();
            legend
                .unpack(coord, things, packed)
                .ok_or_else(|| damaged(format!("at tile {}, {}", first.x, first.y)))
        });
        let mut document = Self::of_chunks(header.size, chunks.collect::<Result<_, _>>()?);
        (document.start, document.start_lift) = (MapPos(header.start.truncate()), header.start.z as f32);
        document.check_start().map_err(damaged)?;
        Ok(document)
    }

    fn check_start(&self) -> Result<(), DocumentError> {
        let highest = f32::from(Thing::HIGHEST_LIFT) / Thing::UNIT as f32;
        let is_on_map = self.start.is_in_reach() && self.bounds().contains(self.start.tile());
        (is_on_map && (0.0..=highest).contains(&self.start_lift)).then_some(()).ok_or(DocumentError::Start)
    }
}

/// Each byte of a record goes in a plane of its own, where it mostly repeats.
fn pack(chunk: &Chunk, numbers: &[u16]) -> Vec<u8> {
    let number_of_ramp = |ramp| RAMPS.iter().position(|&other| other == ramp).unwrap_or(0) as u8;
    let number_of_surface = |surface| SURFACES.iter().position(|&other| other == surface).unwrap_or(0) as u8;
    let tiles = chunk.tiles.iter().map(|&Tile { material, water, elevation, surface }| {
        [
            material as u8,
            water,
            elevation.level.min(Elevation::MAX_LEVEL),
            number_of_ramp(elevation.ramp),
            number_of_surface(surface),
        ]
    });
    let things = chunk.things.iter().map(|&Thing { kind, at, lift, facing }| {
        let local = (at - RegionCoord::of_tile(at / Thing::UNIT).first_tile() * Thing::UNIT).as_u16vec2();
        let [[a, b], [c, d], [e, f], [g, h]] =
            [numbers[kind.index()], local.x, local.y, lift].map(u16::to_le_bytes);
        [a, b, c, d, e, f, g, h, facing.eighths()]
    });
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    let written = packer.write_all(&planes(tiles)).and_then(|()| packer.write_all(&planes(things)));
    written.and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

impl Legend {
    fn of(header: &Header, kinds: &Kinds) -> Result<Self, DocumentError> {
        let mut unknown = Vec::new();
        let mut known = |name: &String, found: Option<usize>| {
            unknown.extend(found.is_none().then(|| name.clone()));
            found
        };
        let materials = header.materials.iter().filter_map(|name| {
            known(name, MATERIALS[..Material::COUNT].iter().position(|other| other == name))
        });
        let materials = materials.map(|index| Material::ALL[index]).collect();
        let found = header.art.iter().filter_map(|name| {
            // A name may have come from a file's, with its accents stored apart.
            let kind =
                kinds.find(name).or_else(|| kinds.find(&crate::files::lookup::composed(name.as_ref())));
            known(name, kind.map(KindId::index)).and(kind)
        });
        let legend = Self {
            materials,
            kinds: found.collect(),
            bounds: Rect::sized(Default::default(), header.size.as_ivec2()),
        };
        if unknown.is_empty() { Ok(legend) } else { Err(DocumentError::UnknownArt(unknown)) }
    }

    /// `None` if anything in it is out of range.
    fn unpack(&self, coord: RegionCoord, things: usize, packed: &[u8]) -> Option<Chunk> {
        let len = CHUNK_AREA * TILE_BYTES + things * THING_BYTES;
        let mut bytes = Vec::with_capacity(len + 1);
        let status =
            Decompress::new(true).decompress_vec(packed, &mut bytes, FlushDecompress::Finish).ok()?;
        (status == Status::StreamEnd && bytes.len() == len).then_some(())?;
        let (tile_planes, thing_planes) = bytes.split_at(CHUNK_AREA * TILE_BYTES);

        let mut tiles = [Tile::default(); CHUNK_AREA];
        for (tile, record) in tiles.iter_mut().zip(records::<TILE_BYTES>(tile_planes)) {
            let [material, _, level, ramp, surface] = record.map(usize::from);
            let level = (level <= Elevation::MAX_LEVEL.into()).then_some(level as u8)?;
            *tile = Tile {
                material: *self.materials.get(material)?,
                water: record[1],
                elevation: Elevation { level, ramp: *RAMPS.get(ramp)? },
                surface: *SURFACES.get(surface)?,
            };
        }
        let area = coord.tiles().intersection(self.bounds);
        let things = records::<THING_BYTES>(thing_planes).map(|[a, b, c, d, e, f, g, h, facing]| {
            let [kind, x, y, lift] = [[a, b], [c, d], [e, f], [g, h]].map(u16::from_le_bytes);
            let at = coord.first_tile() * Thing::UNIT + U16Vec2::new(x, y).as_ivec2();
            let thing = Thing {
                kind: *self.kinds.get(usize::from(kind))?,
                at,
                lift,
                facing: Facing::new(facing.into()),
            };
            (area.contains(thing.tile()) && lift <= Thing::HIGHEST_LIFT && facing < 8).then_some(thing)
        });
        Some(Chunk { tiles: Arc::new(tiles), things: Arc::new(things.collect::<Option<_>>()?) })
    }
}

fn planes<const N: usize>(records: impl ExactSizeIterator<Item = [u8; N]>) -> Vec<u8> {
    let (count, mut planes) = (records.len(), vec![0; records.len() * N]);
    for (index, record) in records.enumerate() {
        (0..N).for_each(|plane| planes[plane * count + index] = record[plane]);
    }
    planes
}

fn records<const N: usize>(planes: &[u8]) -> impl Iterator<Item = [u8; N]> {
    let count = planes.len() / N;
    (0..count).map(move |index| std::array::from_fn(|plane| planes[plane * count + index]))
}

fn put_block(bytes: &mut Vec<u8>, block: &[u8]) {
    bytes.extend((block.len() as u32).to_le_bytes());
    bytes.extend(block);
}

fn take_number(rest: &mut &[u8]) -> Result<u32, DocumentError> {
    let (number, after) = rest.split_first_chunk().ok_or_else(|| damaged("it ends early"))?;
    *rest = after;
    Ok(u32::from_le_bytes(*number))
}

fn take_block<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], DocumentError> {
    let len = take_number(rest)? as usize;
    rest.split_off(..len).ok_or_else(|| damaged("it ends early"))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn damaged(cause: impl ToString) -> DocumentError {
    DocumentError::Damaged(cause.to_string())
}

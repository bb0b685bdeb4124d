//! A tile layer's data, in each encoding and compression.

use std::fmt;
use std::io::{self, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde::de::{SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer};

use crate::map::tiled::Result;

/// Tile ids as the file holds them.
pub enum Data {
    Ids(Vec<u32>),
    Text(String),
}

impl Data {
    /// Exactly `count` ids, with their flip bits.
    pub fn decode(self, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
        let ids = match (self, encoding) {
            (Self::Ids(ids), _) => ids,
            (Self::Text(text), "csv") => csv(&text)?,
            (Self::Text(text), "base64") => {
                // One id too many is enough to tell that there are too many.
                let bytes = unpack(&base64(&text)?, compression, 4 * (count as u64 + 1))
                    .map_err(|cause| format!("its {compression} data cannot be unpacked: {cause}"))?;
                bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
            }
            _ => return Err(format!("its encoding `{encoding}` is unknown; use CSV or Base64")),
        };
        match ids.len() {
            len if len < count => Err(format!("its data is short, with {len} of {count} cells")),
            len if len > count => Err(format!("its data goes on past its {count} cells")),
            _ => Ok(ids),
        }
        .map_err(|cause| format!("{cause}; save the map again from Tiled"))
    }
}

fn csv(text: &str) -> Result<Vec<u32>> {
    let id = |field: &str| {
        let field = field.trim();
        field.parse().map_err(|_| format!("its data holds `{field:.20}`, which is not a tile id"))
    };
    text.trim().split_terminator(',').map(id).collect()
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let packed: String = text.split_whitespace().collect();
    base64::prelude::BASE64_STANDARD.decode(packed).map_err(|cause| format!("its Base64 is damaged: {cause}"))
}

fn unpack(packed: &[u8], compression: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        _ => return Err(io::Error::other("only zlib, gzip and zstd are known")),
    };
    let mut bytes = Vec::new();
    stream.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

// By hand, since an untagged enum would first buffer every id at eight times its size.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        struct EitherForm;

        impl<'de> Visitor<'de> for EitherForm {
            type Value = Data;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of tile ids, or Base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }

        json.deserialize_any(EitherForm)
    }
}

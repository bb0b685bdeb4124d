//! Colours as Tiled writes them.

use std::str::FromStr;

use serde::Deserialize;

/// Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`. The `#` is optional.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct HexColor(pub [u8; 4]);

impl FromStr for HexColor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
            (6, Ok([_, red, green, blue])) => Ok(Self([red, green, blue, u8::MAX])),
            (8, Ok([alpha, red, green, blue])) => Ok(Self([red, green, blue, alpha])),
            _ => Err(format!("`{text}` is not a colour such as #336699")),
        }
    }
}

impl TryFrom<String> for HexColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

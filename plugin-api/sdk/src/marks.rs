//! What a plugin shows on a board. The host draws marks, so the viewport, the terminal and figures agree.

use serde::{Deserialize, Serialize};
use surfboard_board::{Element, Face};

use crate::Place;

/// A colour by its meaning; the host's palette says what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    /// One of several classes that must be told apart, from 0.
    Category(u32),
    /// A player's own, from 0.
    Player(u32),
    /// A size from 0 to 1.
    Magnitude(f32),
    /// A value from −1 to 1.
    Signed(f32),
    /// What deserves attention: the last move, a witness.
    Accent,
    /// The colour of the board's edges.
    Ink,
    /// These sRGB bytes, whatever the palette.
    Rgb([u8; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A rounded playing piece. The other shapes are flat signs, and lie on top of the face's stone if it has one.
    Stone,
    Ring,
    Cross,
    Square,
    /// A shape from a later version of the interface is drawn as this.
    #[serde(other)]
    Dot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "mark", rename_all = "snake_case")]
pub enum Mark {
    /// Colours faces, and thickens and colours edges and vertices.
    Fill { elements: Vec<Element>, color: Color },
    /// A piece or sign on a face. It shows on both sides of the surface.
    Piece {
        face: Face,
        shape: Shape,
        color: Color,
        /// The faces that it has just travelled over, from where it started. The studio animates the journey.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        route: Vec<Face>,
    },
    /// Text that faces the viewer: a glyph on a piece, a number on a tile.
    Label { at: Place, text: String },
    /// A smooth tube through places.
    Tube {
        path: Vec<Place>,
        #[serde(default)]
        closed: bool,
        /// In mean edge lengths.
        radius: f64,
        color: Color,
        /// The number of the place at which an arrowhead shows the direction.
        #[serde(default)]
        arrow: Option<usize>,
    },
    /// A filled polygon, such as a sticker.
    Patch {
        corners: Vec<Place>,
        color: Color,
        /// Where its corners have just been, earliest first. The studio animates the twist.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        keyframes: Vec<Vec<Place>>,
    },
    /// A mark from a later version of the interface. It is not drawn.
    #[serde(other)]
    Unknown,
}

impl Mark {
    pub fn piece(face: Face, shape: Shape, color: Color) -> Self {
        Self::Piece { face, shape, color, route: Vec::new() }
    }

    /// A player's stone.
    pub fn stone(face: Face, player: usize) -> Self {
        Self::piece(face, Shape::Stone, Color::Player(player as u32))
    }

    pub fn fill(elements: impl IntoIterator<Item = Element>, color: Color) -> Self {
        Self::Fill { elements: elements.into_iter().collect(), color }
    }

    pub fn label(at: impl Into<Place>, text: impl ToString) -> Self {
        Self::Label { at: at.into(), text: text.to_string() }
    }

    /// Whether the mark has a motion to animate.
    pub fn moves(&self) -> bool {
        match self {
            Self::Piece { route, .. } => !route.is_empty(),
            Self::Patch { keyframes, .. } => !keyframes.is_empty(),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_from_the_future_are_tolerated() {
        let text = r#"[{"mark": "hologram", "depth": 3},
                       {"mark": "piece", "face": 2, "shape": "dragon", "color": "ink", "wings": 2}]"#;
        let marks: Vec<Mark> = serde_json::from_str(text).unwrap();
        assert_eq!(marks, [Mark::Unknown, Mark::piece(Face(2), Shape::Dot, Color::Ink)]);
    }
}

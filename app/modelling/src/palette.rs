//! What the colours of paint and marks look like, in the viewport, in figures and in exported meshes.

use std::sync::LazyLock;

use serde::Deserialize;
use surfboard_sdk::marks::Color;

/// sRGB.
pub type Rgb = [u8; 3];

#[derive(Debug, Deserialize)]
pub struct Palette {
    /// An unpainted face.
    pub face: Rgb,
    /// What tints the back of any face.
    pub back: Rgb,
    pub ink: Rgb,
    /// The vertices and edges of a plain graph.
    pub wire: Rgb,
    accent: Rgb,
    categories: Vec<Rgb>,
    players: Vec<(String, Rgb)>,
    magnitudes: Vec<Rgb>,
    signs: Vec<Rgb>,
}

/// The colour that share of the way from one to another.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// As `rrggbb`.
pub fn hex([r, g, b]: Rgb) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| write!(f, "{r:02x}{g:02x}{b:02x}"))
}

impl Palette {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Palette> = LazyLock::new(|| {
            ron::from_str(include_str!("../../../assets/palettes/standard.ron")).expect("a valid palette")
        });
        &STANDARD
    }

    pub fn resolve(&self, color: Color) -> Rgb {
        match color {
            Color::Category(number) => {
                // Past the end of the list the colours come again, alternately darker and lighter.
                let (round, index) = (number as usize / self.categories.len(), number as usize % self.categories.len());
                let towards = if round % 2 == 1 { [0; 3] } else { [255; 3] };
                mix(self.categories[index], towards, 1.0 - 0.62f32.powi(round.div_ceil(2) as i32))
            }
            Color::Player(player) => {
                self.players.get(player as usize).map_or_else(|| self.resolve(Color::Category(player)), |(_, rgb)| *rgb)
            }
            Color::Magnitude(size) => along(&self.magnitudes, size),
            Color::Signed(value) => along(&self.signs, (value + 1.0) / 2.0),
            Color::Accent => self.accent,
            Color::Ink => self.ink,
            Color::Rgb(rgb) => rgb,
        }
    }

    /// Whether a category's colour alone is too like another's to tell it apart.
    pub fn repeats(&self, color: Color) -> bool {
        matches!(color, Color::Category(number) if number as usize >= self.categories.len())
    }

    /// What a player, counted from 0, is called: by their colour.
    pub fn player_name(&self, player: usize) -> String {
        self.players.get(player).map_or_else(|| format!("Player {}", player + 1), |(name, _)| name.clone())
    }
}

fn along(ramp: &[Rgb], share: f32) -> Rgb {
    let way = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f32;
    mix(ramp[way as usize], ramp[way.ceil() as usize], way.fract())
}

//! The one lamp, which travels with the camera. The viewport's shader takes its numbers from here.

use glam::Vec3;
use surfboard_modelling::palette::Rgb;

/// The direction to the lamp as the camera sees it: above the left shoulder.
pub const LAMP: Vec3 = Vec3::new(-0.36, 0.56, 0.746);

/// How bright a surface is when it faces away from the lamp, and how much brighter when it faces it.
pub const MATT: [f32; 2] = [0.62, 0.44];
pub const GLOSSY: [f32; 2] = [0.42, 0.66];

/// The colour of a matt surface with this normal, in the camera's coordinates.
pub fn shade(color: Rgb, normal: Vec3) -> Rgb {
    let lit = 0.5 + 0.5 * normal.dot(LAMP);
    color.map(|channel| (f32::from(channel) * (MATT[0] + MATT[1] * lit * lit)).round() as u8)
}

/// How far a face's colour goes towards the palette's colour for backs, on its back.
pub const BACK_SHARE: f32 = 0.55;

use std::ops::Range;

use glam::Vec3;
use surfboard_modelling::palette::Rgb;

/// Triangles with all that a shader needs, grouped into the parts that a vector figure draws.
#[derive(Default)]
pub struct Layer {
    pub triangles: Vec<[Vec3; 3]>,
    /// At each corner.
    pub normals: Vec<[Vec3; 3]>,
    pub surfaces: Vec<Surface>,
    pub(crate) parts: Vec<Part>,
}

/// How a triangle looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub color: Rgb,
    pub flags: u8,
}

impl Surface {
    /// Shifted left by i: side i, from corner i to the next, is an edge of the board; or it is on a rim too.
    pub const EDGE: u8 = 1;
    pub const RIM: u8 = 1 << 3;
    /// The back has another colour.
    pub const TWO_SIDED: u8 = 1 << 6;
    pub const GLOSSY: u8 = 1 << 7;

    pub(crate) fn matt(color: Rgb) -> Self {
        Self { color, flags: 0 }
    }

    pub(crate) fn glossy(color: Rgb) -> Self {
        Self { color, flags: Self::GLOSSY }
    }
}

pub(crate) struct Part {
    pub triangles: Range<u32>,
    pub form: Form,
}

/// How a part is drawn in a vector figure.
pub(crate) enum Form {
    /// Its triangles, in one flat shade.
    Sheet,
    /// Its convex outline, shaded as a ball.
    Ball,
    /// A straight line with round ends.
    Rod { ends: [Vec3; 2], radius: f32 },
    /// One piece of the numbered tube, through these points. The next piece begins at the last.
    Tube { tube: u32, points: [Vec3; 3], radius: f32 },
}

impl Layer {
    pub(crate) fn triangle(&mut self, corners: [Vec3; 3], normals: [Vec3; 3], surface: Surface) {
        self.triangles.push(corners);
        self.normals.push(normals);
        self.surfaces.push(surface);
    }

    /// Makes a part of the triangles since the last one.
    pub(crate) fn end_part(&mut self, form: Form) {
        let start = self.parts.last().map_or(0, |part| part.triangles.end);
        self.parts.push(Part { triangles: start..self.triangles.len() as u32, form });
    }
}

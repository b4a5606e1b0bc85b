//! Grids of squares, flat or glued.

use std::f64::consts::{PI, TAU};

use surfboard_sdk::{
    Result,
    board::{Board, Grid, Point, Seam},
};

use super::{on_circle, validated};

/// The point of a grid's natural surface, at coordinates that count columns and rows.
pub fn on_grid_surface(grid: Grid, [x, y]: [f64; 2]) -> Point {
    let (m, n) = (f64::from(grid.columns), f64::from(grid.rows));
    let (u, v) = (x / m, y / n);
    match (grid.seam, grid.wraps) {
        (Seam::Open, _) => Point::new(x, y, 0.0),
        (Seam::Glued, false) => on_circle(u, m / TAU, (v - 0.5) * n),
        (Seam::Glued, true) => on_ring(u, v, m / n, n / TAU),
        (Seam::Twisted, false) => {
            let (sin, cos) = (PI * u).sin_cos();
            on_circle(u, (m / TAU).max(0.9 * n) + (v - 0.5) * n * cos, (v - 0.5) * n * sin)
        }
        (Seam::Twisted, true) => on_bottle(u, v) * n / TAU,
    }
}

fn grid(columns: u32, rows: u32, seam: Seam, wraps: bool) -> Result<Board> {
    let grid = Grid { columns, rows, seam, wraps };
    validated(grid.draft(|x, y| on_grid_surface(grid, [x.into(), y.into()]))?)
}

pub fn flat(m: u32, n: u32) -> Result<Board> {
    grid(m, n, Seam::Open, false)
}

pub fn cylinder(m: u32, n: u32) -> Result<Board> {
    grid(m, n, Seam::Glued, false)
}

pub fn moebius(m: u32, n: u32) -> Result<Board> {
    grid(m, n, Seam::Twisted, false)
}

pub fn torus(m: u32, n: u32) -> Result<Board> {
    grid(m, n, Seam::Glued, true)
}

pub fn klein_bottle(m: u32, n: u32) -> Result<Board> {
    grid(m, n, Seam::Twisted, true)
}

/// The point of an untwisted ring that is `u` turns round the hole and `v` round the tube. The ring is as fat as
/// squarish cells need, if its circles are in that `ratio`, but always has a hole.
pub(super) fn on_ring(u: f64, v: f64, ratio: f64, tube: f64) -> Point {
    let (sin, cos) = (TAU * v).sin_cos();
    on_circle(u, tube * (ratio.max(2.0) + cos), tube * sin)
}

/// The spine of the bottle in the xz-plane, and the tube's radius there. From the mouth it rises as
/// the body, narrows to the neck, bends back through the wall, and comes down inside to the mouth.
const BOTTLE: [[f64; 3]; 12] = [
    [0.0, -3.0, 1.15],
    [0.0, -2.45, 2.0],
    [0.0, -1.2, 2.35],
    [0.0, 0.3, 1.85],
    [0.0, 1.7, 1.05],
    [0.35, 3.1, 0.68],
    [1.6, 3.9, 0.58],
    [2.9, 3.1, 0.55],
    [2.85, 1.6, 0.55],
    [1.6, 0.3, 0.55],
    [0.35, -0.9, 0.55],
    [0.0, -2.35, 0.62],
];

/// The familiar bottle: circles of changing size along a plane curve that ends where it began, running the other way.
fn on_bottle(u: f64, v: f64) -> Point {
    // A closed Catmull–Rom spline through the stations; its third coordinate is the radius.
    let profile = |u: f64| {
        let way = u.rem_euclid(1.0) * BOTTLE.len() as f64;
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|i| Point::from(BOTTLE[(way as usize + i + BOTTLE.len() - 1) % BOTTLE.len()]));
        let t = way.fract();
        b + (c - a + (2.0 * a - 5.0 * b + 4.0 * c - d + (3.0 * (b - c) + d - a) * t) * t) * t / 2.0
    };
    let (here, step) = (profile(u), profile(u + 1e-4) - profile(u));
    // Round the mouth the spine turns back on itself, and the circles lie flat.
    let lean = ((u - 0.25) * 8.0).clamp(0.0, 1.0) * ((0.98 - u) * 8.0).clamp(0.0, 1.0);
    let upright = if u < 0.5 { Point::Z } else { Point::NEG_Z };
    let axis = upright.lerp(Point::new(step.x, 0.0, step.y).normalize_or(upright), lean).normalize();
    let (sin, cos) = (TAU * v).sin_cos();
    let centre = Point::new(here.x, 0.0, here.y);
    centre + (Point::Y * cos + Point::Y.cross(axis) * sin) * here.z
}

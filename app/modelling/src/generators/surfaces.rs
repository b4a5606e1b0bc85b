//! Surfaces of higher genus.

use std::f64::consts::{PI, TAU};

use num_complex::Complex64 as Complex;
use surfboard_sdk::{
    Result,
    board::{Board, Grid, Point, Seam},
};

use super::{check_size, on_circle, polycubes, validated};
use crate::operators::{holes::without, joins, sheets, whole};

/// A slab with a tunnel through its middle and rings of n tunnels round that: genus n·rings + 1, with n-fold symmetry.
pub fn rosette(n: u32, rings: u32) -> Result<Board> {
    check_size([100, n.into(), u64::from(rings) + 1])?;
    // A sector's columns are a spoke and then a tunnel. With few sectors there are more, to keep the outline round.
    let width = 16u32.div_ceil(n).max(4);
    let grid = Grid { columns: n * width, rows: 2 * rings + 1, seam: Seam::Glued, wraps: false };
    // The rows widen outwards as the columns do.
    let step = TAU / f64::from(grid.columns);
    let growth = (1.0 + step).min(1.0 + 4.0 / f64::from(grid.rows));
    let place = |x: u32, y: u32| on_circle(-f64::from(x) / f64::from(grid.columns), growth.powf(y.into()) / step, 0.0);
    let disc = validated(grid.draft(place)?)?;
    let is_tunnel: Vec<bool> = disc
        .faces()
        .map(|face| grid.coordinates(face))
        .map(|[x, y]| y % 2 == 1 && !(x + y / 2 % 2 * width / 2).is_multiple_of(width))
        .collect();
    Ok(sheets::thicken(&without(&disc, &is_tunnel)?.board)?.board)
}

pub fn orientable(genus: u32) -> Result<Board> {
    match genus {
        0 => Ok(whole::round(&polycubes::block([3; 3])?)?.board),
        1 => super::grids::torus(12, 6),
        2 => polycubes::pretzel(2),
        _ => rosette(genus - 1, 1),
    }
}

/// A sphere with crosscaps, spread over its faces.
pub fn non_orientable(crosscaps: u32) -> Result<Board> {
    check_size([60, crosscaps.into()])?;
    let sphere = whole::round(&polycubes::block([(crosscaps / 2).isqrt() + 2; 3])?)?.board;
    let mut is_capped = vec![false; sphere.face_count()];
    (0..crosscaps as usize).for_each(|cap| is_capped[cap * sphere.face_count() / crosscaps as usize] = true);
    Ok(joins::crosscaps(&sphere, &is_capped)?.board)
}

/// Weierstrass's ζ and ℘ for the lattice of Gaussian integers, by their Fourier series.
fn weierstrass(z: Complex) -> (Complex, Complex) {
    let periods = Complex::new(z.re.round(), z.im.round());
    let w = PI * (z - periods);
    let (mut zeta, mut p) = (w + PI * w.cos() / w.sin() + PI * periods.conj(), (PI / w.sin()).powi(2) - PI);
    for k in (1..12).map(f64::from) {
        let weight = 1.0 / ((TAU * k).exp() - 1.0);
        zeta += 4.0 * PI * weight * (2.0 * k * w).sin();
        p -= 8.0 * PI * PI * k * weight * (2.0 * k * w).cos();
    }
    (zeta, p)
}

/// Costa's minimal surface: a square torus of 2n × 2n faces with three round holes, which are its ends.
pub fn costa(n: u32) -> Result<Board> {
    // Each end's place on the torus, and the radius of its hole.
    let ends = [(Complex::ZERO, 0.17), (Complex::new(0.5, 0.0), 0.065), (Complex::new(0.0, 0.5), 0.065)];
    let grid = Grid { columns: 2 * n, rows: 2 * n, seam: Seam::Glued, wraps: true };
    let torus = validated(grid.draft(|x, y| Point::new(x.into(), y.into(), 0.0) / f64::from(2 * n))?)?;
    let nearest_end = |z: Complex| {
        let offsets =
            ends.map(|(end, radius)| (z - end - Complex::new((z - end).re.round(), (z - end).im.round()), radius));
        offsets.into_iter().min_by(|a, b| (a.0.norm() - a.1).total_cmp(&(b.0.norm() - b.1))).expect("there are three")
    };
    let middle = |[x, y]: [u32; 2]| Complex::new(f64::from(x) + 0.5, f64::from(y) + 0.5) / f64::from(2 * n);
    let is_cut: Vec<bool> = torus
        .faces()
        .map(|face| nearest_end(middle(grid.coordinates(face))))
        .map(|(offset, radius)| offset.norm() < radius)
        .collect();
    let board = without(&torus, &is_cut)?.board;

    let e1 = weierstrass(ends[1].0).1.re;
    let place = |(point, is_on_rim): (&Point, bool)| {
        let mut z = Complex::new(point.x, point.y);
        let (offset, radius) = nearest_end(z);
        if is_on_rim {
            z += offset * (radius / offset.norm() - 1.0);
        }
        let (zeta, p) = weierstrass(z);
        let twin_ends = PI / (2.0 * e1) * (weierstrass(z - ends[1].0).0 - weierstrass(z - ends[2].0).0);
        let height = (TAU.sqrt() / 2.0) * ((p - e1) / (p + e1)).norm().ln();
        Point::new((PI * z - zeta + twin_ends).re, (PI * z + zeta + twin_ends).im, height)
    };
    Ok(board.with_positions(board.positions().iter().zip(board.rim_vertices()).map(place).collect())?)
}

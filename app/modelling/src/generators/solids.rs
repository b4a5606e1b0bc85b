//! Convex solids, with edges of length 1 where they can have them.

use std::f64::consts::PI;

use surfboard_sdk::{
    Result,
    board::{Board, Point},
};

use super::{check_size, circumradius, on_circle, polyhedron};

/// The regular n-gon with sides of length 1 at height z, turned by a share of one side.
fn ring(n: u32, offset: f64, z: f64) -> impl Iterator<Item = Point> {
    (0..n).map(move |i| on_circle((f64::from(i) + offset) / f64::from(n), circumradius(n), z))
}

/// The bottom and the top of a solid whose first two rings have n vertices each.
fn caps(n: u32) -> [Vec<u32>; 2] {
    [(0..n).rev().collect(), (n..2 * n).collect()]
}

pub fn prism(n: u32) -> Result<Board> {
    check_size([6, n.into()])?;
    let walls = (0..n).map(|i| vec![i, (i + 1) % n, n + (i + 1) % n, n + i]);
    polyhedron(ring(n, 0.5, -0.5).chain(ring(n, 0.5, 0.5)).collect(), caps(n).into_iter().chain(walls))
}

fn antiprism_rings(n: u32) -> Vec<Point> {
    let offset = 2.0 * circumradius(n) * (PI / f64::from(2 * n)).sin();
    let z = (1.0 - offset * offset).sqrt() / 2.0;
    ring(n, 0.0, -z).chain(ring(n, 0.5, z)).collect()
}

fn antiprism_walls(n: u32) -> impl Iterator<Item = Vec<u32>> {
    (0..n).flat_map(move |i| [vec![i, (i + 1) % n, n + i], vec![(i + 1) % n, n + (i + 1) % n, n + i]])
}

pub fn antiprism(n: u32) -> Result<Board> {
    check_size([8, n.into()])?;
    polyhedron(antiprism_rings(n), caps(n).into_iter().chain(antiprism_walls(n)))
}

/// The height of a pyramid over the n-gon: with equilateral walls if they reach.
fn apex_height(n: u32) -> f64 {
    if n < 6 { (1.0 - circumradius(n).powi(2)).sqrt() } else { circumradius(n) }
}

pub fn pyramid(n: u32) -> Result<Board> {
    check_size([4, n.into()])?;
    let height = apex_height(n);
    let points = ring(n, 0.5, -height / 4.0).chain([Point::Z * height * 0.75]).collect();
    polyhedron(points, std::iter::once((0..n).rev().collect()).chain((0..n).map(|i| vec![i, (i + 1) % n, n])))
}

pub fn bipyramid(n: u32) -> Result<Board> {
    check_size([6, n.into()])?;
    let top = Point::Z * apex_height(n);
    let walls = (0..n).flat_map(|i| [[i, (i + 1) % n, n], [(i + 1) % n, i, n + 1]]);
    polyhedron(ring(n, 0.0, 0.0).chain([top, -top]).collect(), walls)
}

/// A pentagonal antiprism with a pyramid on each end.
pub fn icosahedron() -> Result<Board> {
    let mut points = antiprism_rings(5);
    let top = Point::Z * (points[5].z + apex_height(5));
    points.extend([-top, top]);
    let ends = (0..5).flat_map(|i| [vec![(i + 1) % 5, i, 10], vec![5 + i, 5 + (i + 1) % 5, 11]]);
    polyhedron(points, antiprism_walls(5).chain(ends))
}

/// The antiprism's polar, whose kites are flat.
pub fn trapezohedron(n: u32) -> Result<Board> {
    let antiprism = antiprism(n)?;
    let pole = |face| antiprism.face_normal(face) / antiprism.face_normal(face).dot(antiprism.face_centre(face));
    let poles: Vec<Point> = antiprism.faces().map(pole).collect();
    // Left alone it would grow into a needle.
    let squeeze = Point::new(1.0, 1.0, (1.8 * poles[2].length() / poles[1].z).min(1.0));
    Ok(antiprism
        .dual()?
        .with_positions(poles.into_iter().map(|pole| pole * squeeze * circumradius(n).powi(2)).collect())?)
}

/// Each vertex is a sum of consecutive vectors from n round a cone.
pub fn zonohedron(n: u32) -> Result<Board> {
    check_size([4, n.into(), n.into()])?;
    let vector = |i: u32| on_circle(f64::from(i) / f64::from(n), 0.89, 0.456);
    let mut points = vec![Point::ZERO, (0..n).map(vector).sum()];
    for first in 0..n {
        points.extend(
            (first..first + n - 1).scan(Point::ZERO, |sum, i| Some(*sum + vector(i)).inspect(|&next| *sum = next)),
        );
    }
    let sum = move |first: u32, length: u32| match length {
        0 => 0,
        _ if length == n => 1,
        _ => 1 + first % n * (n - 1) + length,
    };
    let rhomb = move |first: u32, length: u32| {
        [sum(first + 1, length - 1), sum(first + 1, length), sum(first, length + 1), sum(first, length)]
    };
    polyhedron(points, (1..n).flat_map(|length| (0..n).map(move |first| rhomb(first, length))))
}

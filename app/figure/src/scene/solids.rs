//! Balls, domes, rods and tubes as triangles.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use surfboard_modelling::palette::Rgb;

use super::{Form, Layer, Surface};

/// The number of sides to give each of that many round things, so that all together stay cheap.
pub fn roundness(count: usize) -> usize {
    (1200.0 / (count as f32).sqrt()).clamp(4.0, 28.0) as usize
}

/// Points with their normals.
type Ring = Vec<(Vec3, Vec3)>;

/// Unit vectors evenly round an axis, starting from `first`.
pub fn spokes(axis: Vec3, first: Vec3, sides: usize) -> impl Iterator<Item = Vec3> {
    (0..sides)
        .map(move |i| (TAU * i as f32 / sides as f32).sin_cos())
        .map(move |(sin, cos)| first * cos + axis.cross(first) * sin)
}

impl Layer {
    fn band(&mut self, from: &Ring, to: &Ring, surface: Surface) {
        for i in 0..from.len() {
            let next = (i + 1) % from.len();
            for corners in [[from[i], from[next], to[next]], [from[i], to[next], to[i]]] {
                self.triangle(corners.map(|corner| corner.0), corners.map(|corner| corner.1), surface);
            }
        }
    }

    fn half_ellipsoid(&mut self, centre: Vec3, up: Vec3, [radius, height]: [f32; 2], sides: usize, surface: Surface) {
        let levels = sides.div_ceil(5);
        let ring = |level: usize| -> Ring {
            let (sin, cos) = (FRAC_PI_2 * level as f32 / levels as f32).sin_cos();
            let point = |out: Vec3| centre + out * radius * cos + up * height * sin;
            let normal = |out: Vec3| (out * height * cos + up * radius * sin).normalize_or(up);
            spokes(up, up.any_orthonormal_vector(), sides).map(|out| (point(out), normal(out))).collect()
        };
        (0..levels).for_each(|level| self.band(&ring(level), &ring(level + 1), surface));
    }

    /// `size` is the radius and the height.
    pub(super) fn dome(&mut self, centre: Vec3, up: Vec3, size: [f32; 2], sides: usize, color: Rgb) {
        self.half_ellipsoid(centre, up, size, sides, Surface::glossy(color));
        self.end_part(Form::Ball);
    }

    pub(super) fn ball(&mut self, centre: Vec3, radius: f32, sides: usize, color: Rgb) {
        self.half_ellipsoid(centre, Vec3::NEG_Z, [radius; 2], sides, Surface::glossy(color));
        self.dome(centre, Vec3::Z, [radius; 2], sides, color);
    }

    pub(super) fn rod(&mut self, ends: [Vec3; 2], radius: f32, sides: usize, color: Rgb) {
        let (axis, sides) = ((ends[1] - ends[0]).normalize_or(Vec3::Z), (sides / 2).max(3));
        let [from, to] = ends.map(|end| circle(end, axis, axis.any_orthonormal_vector(), radius, sides));
        self.band(&from, &to, Surface::glossy(color));
        if sides > 5 {
            for (end, up) in ends.into_iter().zip([-axis, axis]) {
                self.half_ellipsoid(end, up, [radius; 2], sides, Surface::glossy(color));
            }
        }
        self.end_part(Form::Rod { ends, radius });
    }

    /// An arrowhead for a tube of this radius.
    pub(super) fn arrowhead(&mut self, centre: Vec3, axis: Vec3, radius: f32, color: Rgb) {
        let ring = |along: f32, width: f32| {
            circle(centre + axis * along * radius, axis, axis.any_orthonormal_vector(), width * radius, 16)
        };
        self.band(&ring(-1.4, 0.0), &ring(-1.4, 1.9), Surface::glossy(color));
        self.band(&ring(-1.4, 1.9), &ring(1.4, 0.9), Surface::glossy(color));
        self.end_part(Form::Ball);
    }

    /// A tube through at least two points.
    pub(super) fn tube(&mut self, path: &[Vec3], closed: bool, radius: f32, color: Rgb) {
        let (count, tube) = (path.len(), self.parts.len() as u32);
        let sides = roundness(count).div_ceil(2).max(4);
        let at = |i: isize| {
            path[if closed { i.rem_euclid(count as isize) } else { i.clamp(0, count as isize - 1) } as usize]
        };
        // Each ring is the last one carried along without twisting.
        let (mut axis, mut first) = (Vec3::Z, Vec3::X);
        let mut ring_at = |i: isize| {
            let onward = (at(i + 1) - at(i)).normalize_or(axis);
            (first, axis) = (Quat::from_rotation_arc(axis, onward) * first, onward);
            circle(at(i).midpoint(at(i + 1)), axis, first.reject_from(axis).normalize(), radius, sides)
        };
        let mut before = ring_at(if closed { -1 } else { 0 });
        for i in if closed { 0..count as isize } else { 1..count as isize - 1 } {
            let after = ring_at(i);
            self.band(&before, &after, Surface::glossy(color));
            self.end_part(Form::Tube {
                tube,
                points: [at(i - 1).midpoint(at(i)), at(i), at(i).midpoint(at(i + 1))],
                radius,
            });
            before = after;
        }
        if !closed {
            [path[0], path[count - 1]].into_iter().for_each(|end| self.ball(end, radius, 2 * sides, color));
        }
    }
}

fn circle(centre: Vec3, axis: Vec3, first: Vec3, radius: f32, sides: usize) -> Ring {
    spokes(axis, first, sides).map(|out| (centre + out * radius, out)).collect()
}

/// Irons out a path's wobbles, moving no point further than `slack`. An open path keeps its ends.
pub fn ironed(path: &[Vec3], closed: bool, slack: f32) -> Vec<Vec3> {
    let (mut points, count) = (path.to_vec(), path.len());
    for _ in 0..8 {
        let ironed = |i: usize| {
            let goal = points[i].midpoint(points[(i + count - 1) % count].midpoint(points[(i + 1) % count]));
            if closed || (0 < i && i + 1 < count) {
                path[i] + (goal - path[i]).clamp_length_max(slack)
            } else {
                path[i]
            }
        };
        points = (0..count).map(ironed).collect();
    }
    points
}

/// Cuts a path's corners (Chaikin). An open path keeps its ends, and doubles them.
pub fn smoothed(path: &[Vec3], closed: bool) -> Vec<Vec3> {
    let pairs = path.iter().zip(path.iter().cycle().skip(1)).take(path.len() - usize::from(!closed));
    let cuts = pairs.flat_map(|(a, b)| [a.lerp(*b, 0.25), a.lerp(*b, 0.75)]);
    let [start, end] = [path[0], path[path.len() - 1]].map(|end| if closed { Vec::new() } else { vec![end; 2] });
    start.into_iter().chain(cuts).chain(end).collect()
}

//! Penrose and Ammann–Beenker tilings, by substitution.
//!
//! The rules are combinatorial: each tile is cut into halves of smaller tiles, halves with one base are joined, and a
//! half that is left alone is completed. Positions ride along. With other than five or eight sectors the tiling lies on
//! a cone, which is spread or squeezed flat at the end.

use std::f64::consts::{FRAC_PI_8, GOLDEN_RATIO, SQRT_2, TAU};

use rustc_hash::FxHashMap;
use surfboard_sdk::{
    Result,
    board::{Board, Point},
};

use super::{check_size, on_circle, polyhedron};

const SILVER_RATIO: f64 = 1.0 + SQRT_2;

/// A thick or thin rhomb B A C A′ has 72° or 144° at B and C. A rhomb X Z Y Z′ has 45° at X and Y, and a square is marked
/// by the direction from X to Y.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Thick,
    Thin,
    Rhomb,
    Square,
}

type Tile = (Kind, [u32; 4]);

struct Tiling {
    /// The distance from the cone's tip, and the angle round it.
    points: Vec<(f64, f64)>,
    /// The whole angle round the tip.
    cone: f64,
    tiles: Vec<Tile>,
    /// During a substitution: the new vertex on each old edge, and the tile with each base that still lacks a half.
    cuts: FxHashMap<[u32; 2], u32>,
    unfinished: FxHashMap<[u32; 2], usize>,
}

impl Tiling {
    fn new(points: Vec<(f64, f64)>, cone: f64, tiles: Vec<Tile>) -> Self {
        Self { points, cone, tiles, cuts: FxHashMap::default(), unfinished: FxHashMap::default() }
    }

    /// A star of `inner` rhombs t s o s with an `outer` tile in each notch; `radii` are those of t and of its tip r.
    fn star(sectors: u32, angle: f64, radii: [f64; 2], inner: Kind, outer: impl Fn([u32; 4]) -> Tile) -> Self {
        let ring = |radius: f64, offset: f64| (0..sectors).map(move |i| (radius, (f64::from(i) + offset) * angle));
        let points =
            std::iter::once((0.0, 0.0)).chain(ring(1.0, 0.0)).chain(ring(radii[0], 0.5)).chain(ring(radii[1], 0.0));
        let [s, t, r] = [0, 1, 2].map(|ring| move |i: u32| 1 + ring * sectors + i % sectors);
        let tiles = (0..sectors)
            .flat_map(|i| [(inner, [t(i), s(i), 0, s(i + 1)]), outer([s(i), t(i), r(i), t(i + sectors - 1)])]);
        Self::new(points.collect(), f64::from(sectors) * angle, tiles.collect())
    }

    /// A new vertex at a weighted sum of nearby ones.
    fn vertex<const N: usize>(&mut self, terms: [(f64, u32); N]) -> u32 {
        let terms = terms.map(|(weight, vertex)| (weight, self.points[vertex as usize]));
        let (_, (_, bearing)) = terms.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).expect("there are terms");
        let unrolled = |angle: f64| (angle - bearing + self.cone / 2.0).rem_euclid(self.cone) - self.cone / 2.0;
        let sum: Point = terms
            .into_iter()
            .map(|(weight, (radius, angle))| on_circle(unrolled(angle) / TAU, weight * radius, 0.0))
            .sum();
        self.points.push((sum.length(), bearing + sum.y.atan2(sum.x)));
        self.points.len() as u32 - 1
    }

    fn between(&mut self, from: u32, to: u32, share: f64) -> u32 {
        self.vertex([(1.0 - share, from), (share, to)])
    }

    /// The fourth corner of the parallelogram p, apex, q.
    fn opposite(&mut self, apex: u32, p: u32, q: u32) -> u32 {
        self.vertex([(-1.0, apex), (1.0, p), (1.0, q)])
    }

    /// The one new vertex on an edge.
    fn cut(&mut self, from: u32, to: u32, share: f64) -> u32 {
        let edge = [from.min(to), from.max(to)];
        let vertex = self.cuts.get(&edge).copied().unwrap_or_else(|| self.between(from, to, share));
        *self.cuts.entry(edge).or_insert(vertex)
    }

    fn half(&mut self, kind: Kind, apex: u32, p: u32, q: u32) {
        let base = [p.min(q), p.max(q)];
        if let Some(tile) = self.unfinished.remove(&base) {
            self.tiles[tile].1[3] = apex;
        } else {
            self.unfinished.insert(base, self.tiles.len());
            self.tiles.push((kind, [p, apex, q, apex]));
        }
    }

    fn substitute(&mut self) {
        let (golden, silver) = (1.0 / GOLDEN_RATIO, 1.0 / SILVER_RATIO);
        for (kind, [first, left, last, right]) in std::mem::take(&mut self.tiles) {
            match kind {
                Kind::Thin => {
                    for apex in [left, right] {
                        let p = self.cut(apex, first, golden);
                        self.half(Kind::Thin, last, p, first);
                        self.half(Kind::Thick, p, last, apex);
                    }
                }
                Kind::Thick => {
                    let r = self.between(first, last, golden);
                    for apex in [left, right] {
                        let p = self.cut(first, apex, golden);
                        self.half(Kind::Thick, r, last, apex);
                        self.half(Kind::Thick, p, r, first);
                        self.half(Kind::Thin, r, p, apex);
                    }
                }
                Kind::Rhomb => {
                    let [m_first, m_last] = [first, last].map(|tip| {
                        let [p, q] = [left, right].map(|side| self.cut(tip, side, silver));
                        let m = self.opposite(tip, p, q);
                        self.tiles.push((Kind::Rhomb, [tip, p, m, q]));
                        self.half(Kind::Square, m, left, p);
                        self.half(Kind::Square, m, right, q);
                        m
                    });
                    self.tiles.push((Kind::Rhomb, [left, m_first, right, m_last]));
                }
                Kind::Square => {
                    let [h, k] =
                        [(first, last), (last, first)].map(|(from, to)| self.between(from, to, silver / SQRT_2));
                    for side in [left, right] {
                        let (p, q) = (self.cut(first, side, silver), self.cut(side, last, silver));
                        let m = self.opposite(first, h, p);
                        self.tiles.extend([(Kind::Rhomb, [first, h, m, p]), (Kind::Rhomb, [side, m, k, q])]);
                        self.half(Kind::Square, m, side, p);
                        self.half(Kind::Square, m, k, h);
                        self.half(Kind::Square, k, last, q);
                    }
                }
            }
        }
        let mut lone: Vec<usize> = self.unfinished.drain().map(|(_, tile)| tile).collect();
        lone.sort_unstable();
        for tile in lone {
            let [p, apex, q, _] = self.tiles[tile].1;
            self.tiles[tile].1[3] = self.opposite(apex, p, q);
        }
        self.cuts.clear();
    }

    /// After some substitutions, each of which shrinks the tiles by `ratio`. Their sides are 1 long.
    fn board(mut self, steps: u32, ratio: f64) -> Result<Board> {
        let scale = ratio.powf(steps.into());
        // The completed halves at the rim make it up to twice the area.
        check_size([(8.0 * self.tiles.len() as f64 * scale * scale) as u64])?;
        (0..steps).for_each(|_| self.substitute());
        let points: Vec<Point> =
            self.points.iter().map(|&(radius, angle)| on_circle(angle / self.cone, radius * scale, 0.0)).collect();
        let mut faces: Vec<[u32; 4]> = self.tiles.into_iter().map(|(_, corners)| corners).collect();
        // The others are turned to agree with the first.
        let [a, b, c, d] = faces[0].map(|corner| points[corner as usize]);
        if (c - a).cross(d - b).z < 0.0 {
            faces[0].swap(1, 3);
        }
        polyhedron(points, faces)
    }
}

pub fn penrose(sectors: u32, steps: u32) -> Result<Board> {
    check_size([16, sectors.into()])?;
    Tiling::star(sectors, TAU / 5.0, [GOLDEN_RATIO; 2], Kind::Thick, |corners| (Kind::Thin, corners))
        .board(steps, GOLDEN_RATIO)
}

pub fn ammann_beenker(sectors: u32, steps: u32) -> Result<Board> {
    check_size([16, sectors.into()])?;
    let square = |[s, t, r, u]: [u32; 4]| (Kind::Square, [r, t, s, u]);
    Tiling::star(sectors, TAU / 8.0, [2.0 * FRAC_PI_8.cos(), SILVER_RATIO], Kind::Rhomb, square)
        .board(steps, SILVER_RATIO)
}

pub fn cartwheel(steps: u32) -> Result<Board> {
    let thin = [[1, 2, 3, 0], [4, 0, 3, 5], [6, 5, 7, 8], [9, 8, 7, 10], [11, 12, 13, 14]]
        .map(|corners| (Kind::Thin, corners));
    let thick = [[0, 4, 13, 12], [15, 5, 3, 2], [5, 6, 13, 4], [15, 10, 7, 5], [8, 14, 13, 6]]
        .map(|corners| (Kind::Thick, corners));
    // From vertex 5 at the origin, each vertex is one step from an earlier one, at so many tenths of a turn.
    #[rustfmt::skip]
    let walk = [
        (5, 4, 6), (5, 3, 7), (5, 7, 3), (5, 6, 4), (5, 15, 0), (4, 0, 7), (4, 13, 4), (3, 2, 0),
        (7, 8, 4), (7, 10, 0), (0, 1, 0), (0, 12, 4), (13, 14, 3), (8, 9, 0), (12, 11, 3),
    ];
    let mut points = [Point::ZERO; 16];
    for (from, to, tenths) in walk {
        points[to] = points[from] + on_circle(f64::from(tenths) / 10.0, 1.0, 0.0);
    }
    let polar = points.map(|point| (point.length(), point.y.atan2(point.x)));
    Tiling::new(polar.into(), TAU, [thin, thick].concat()).board(steps, GOLDEN_RATIO)
}

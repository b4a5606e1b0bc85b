//! The order in which to paint a scene's parts.
//!
//! A depth buffer says which part is in front at each point of a fine grid. Every other part that covers the point must
//! be painted before that one, and a part that is in front nowhere is not painted at all. Where no order satisfies all
//! points, as when faces cut through each other, the fewest are let down.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{Vec2, Vec3, Vec3Swizzles};
use surfboard_sdk::{Job, Result, math::Lists};

use super::{Page, Piece};
use crate::scene::Form;

/// The grid has two samples to a point, and at most this many along its longer side.
const MOST_SAMPLES: f32 = 2000.0;
/// A part too thin to cover a sample is painted if it is no further behind the front than this, in nearness.
const SLACK: f32 = 0.002;
/// Pieces of one tube that are this near each other overlap only at their joints.
const JOINT_REACH: usize = 6;
const NOTHING: u32 = u32::MAX;

struct Grid<'a> {
    page: &'a Page<'a>,
    density: f32,
    width: usize,
    height: usize,
}

pub fn back_to_front<'a>(pieces: &[Piece<'a>], page: &Page, job: Job) -> Result<Vec<Piece<'a>>> {
    let density = (MOST_SAMPLES / page.size.max_element()).min(2.0);
    let [width, height] = (page.size * density).to_array().map(|side| side as usize + 1);
    let grid = Grid { page, density, width, height };
    let tick = |number: usize, pass: f64| {
        if !number.is_multiple_of(4096) {
            return Ok(());
        }
        job.progress((pass + number as f64 / pieces.len() as f64) / 2.0, "Finding what is in front");
        job.check()
    };

    let mut front = vec![(0f32, NOTHING); width * height];
    for (number, &piece) in pieces.iter().enumerate() {
        tick(number, 0.0)?;
        grid.cover(piece, |sample, nearness| {
            if nearness > front[sample].0 {
                front[sample] = (nearness, number as u32);
            }
        });
    }
    let mut is_shown = vec![false; pieces.len()];
    front.iter().filter(|(_, number)| *number != NOTHING).for_each(|&(_, number)| is_shown[number as usize] = true);

    // For each part, those that hide it, ascending, and at how many samples.
    let mut hidden_by = Lists::default();
    let mut hiders = Vec::new();
    for (number, &piece) in pieces.iter().enumerate() {
        tick(number, 1.0)?;
        let mut corners = piece.triangles().as_flattened().iter().map(|&corner| grid.sample_at(corner));
        is_shown[number] = is_shown[number] || corners.any(|(sample, nearness)| nearness + SLACK > front[sample].0);
        hiders.clear();
        if is_shown[number] {
            let hides = |other: u32| other as usize != number && !are_joined(pieces, number, other as usize);
            grid.cover(piece, |sample, _| {
                hiders.extend(Some(front[sample].1).filter(|&other| other != NOTHING && hides(other)))
            });
        }
        hiders.sort_unstable();
        hidden_by.push(hiders.chunk_by(|a, b| a == b).map(|run| (run[0] as usize, run.len() as u32)));
    }

    // Of two parts that hide each other, the one that hides more comes after, by that margin.
    let samples = |hidden: usize, hider: usize| {
        hidden_by[hidden].binary_search_by_key(&hider, |entry| entry.0).map_or(0, |found| hidden_by[hidden][found].1)
    };
    let followers = |number: usize| {
        let margins =
            hidden_by[number].iter().map(move |&(hider, count)| (hider, count.saturating_sub(samples(hider, number))));
        margins.filter(|&(_, margin)| margin > 0)
    };
    let mut waits = vec![0; pieces.len()];
    (0..pieces.len()).flat_map(followers).for_each(|(follower, margin)| waits[follower] += margin);

    // Among parts that wait for nothing, faces go first, far ones before near ones, and the rest stay in their order.
    let rank = |number: usize| match pieces[number] {
        piece if std::ptr::eq(piece.layer, pieces[0].layer) && matches!(piece.part.form, Form::Sheet) => {
            piece.triangles().first().map_or(0, |&[a, b, c]| page.project((a + b + c) / 3.0).z.to_bits())
        }
        _ => u32::MAX,
    };
    let shown = (0..pieces.len()).filter(|&number| is_shown[number]);
    let mut queue: BinaryHeap<_> = shown.map(|number| Reverse((waits[number], rank(number), number))).collect();
    let mut order = Vec::new();
    while let Some(Reverse((_, _, number))) = queue.pop() {
        if std::mem::take(&mut is_shown[number]) {
            order.push(pieces[number]);
            for (follower, margin) in followers(number) {
                waits[follower] -= margin;
                queue.push(Reverse((waits[follower], rank(follower), follower)));
            }
        }
    }
    Ok(order)
}

fn are_joined(pieces: &[Piece], a: usize, b: usize) -> bool {
    a.abs_diff(b) <= JOINT_REACH
        && matches!((&pieces[a].part.form, &pieces[b].part.form), (Form::Tube { tube: x, .. }, Form::Tube { tube: y, .. }) if x == y)
}

impl Grid<'_> {
    fn project(&self, point: Vec3) -> Vec3 {
        self.page.project(point) * Vec3::new(self.density, self.density, 1.0)
    }

    /// The sample nearest to a point, and the point's nearness.
    fn sample_at(&self, point: Vec3) -> (usize, f32) {
        let seen = self.project(point);
        let [x, y] = seen.xy().round().to_array().map(|coordinate| coordinate as usize);
        (y.min(self.height - 1) * self.width + x.min(self.width - 1), seen.z)
    }

    /// Calls `visit` with each sample that a part's triangles cover, and the nearness there.
    fn cover(&self, piece: Piece, mut visit: impl FnMut(usize, f32)) {
        for triangle in piece.triangles() {
            let [a, b, c] = triangle.map(|corner| self.project(corner));
            let plane = (b - a).cross(c - a);
            if plane.z == 0.0 {
                continue;
            }
            let slope = Vec2::new(plane.x, plane.y) / -plane.z;
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            for row in low.y.ceil() as usize..(high.y.ceil() as usize).min(self.height) {
                let y = row as f32;
                let cut = |(p, q): (Vec3, Vec3)| {
                    let (top, bottom) = if p.y < q.y { (p, q) } else { (q, p) };
                    (top.y <= y && y < bottom.y).then(|| top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y))
                };
                let (left, right) = [(a, b), (b, c), (c, a)]
                    .into_iter()
                    .filter_map(cut)
                    .fold((f32::MAX, 0f32), |(l, r), x| (l.min(x), r.max(x)));
                for column in left.ceil() as usize..(right.ceil() as usize).min(self.width) {
                    let nearness = a.z + slope.dot(Vec2::new(column as f32, y) - a.xy());
                    visit(row * self.width + column, nearness.clamp(low.z, high.z));
                }
            }
        }
    }
}

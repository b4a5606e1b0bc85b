//! A scene as flat shapes, from back to front.

mod bitmap;
mod order;
mod svg;

pub use bitmap::Bitmap;
use glam::{Vec2, Vec3, Vec3Swizzles};
use surfboard_modelling::palette::{Palette, Rgb, mix};
use surfboard_sdk::{Job, Result};

use crate::{
    Camera, Layer, Scene, Surface, light,
    scene::{Form, Part},
};

/// The margin, as a share of the longer side.
const MARGIN: f32 = 0.03;
/// In points, on a figure of 600.
const EDGE_WIDTH: f32 = 0.9;

/// Coordinates are in points from the top left.
pub struct Drawing {
    size: Vec2,
    is_transparent: bool,
    shapes: Vec<Shape>,
}

enum Shape {
    /// Polygons that all run the same way round. The border, with its width, closes the seams to their neighbours.
    Fill {
        polygons: Vec<Vec<Vec2>>,
        color: Rgb,
        border: (Rgb, f32),
    },
    Lines {
        lines: Vec<Vec<Vec2>>,
        color: Rgb,
        width: f32,
        has_round_ends: bool,
    },
    Ball {
        outline: Vec<Vec2>,
        color: Rgb,
    },
    Text {
        centre: Vec2,
        text: String,
        size: f32,
        color: Rgb,
        has_halo: bool,
    },
}

/// A part and the layer that holds its triangles.
#[derive(Clone, Copy)]
struct Piece<'a> {
    layer: &'a Layer,
    part: &'a Part,
}

impl<'a> Piece<'a> {
    fn range(self) -> std::ops::Range<usize> {
        self.part.triangles.start as usize..self.part.triangles.end as usize
    }

    fn triangles(self) -> &'a [[Vec3; 3]] {
        &self.layer.triangles[self.range()]
    }

    fn surfaces(self) -> &'a [Surface] {
        &self.layer.surfaces[self.range()]
    }
}

/// The camera, and the shift and scale that fit what it sees onto the page.
struct Page<'a> {
    camera: &'a Camera,
    top_left: Vec2,
    scale: f32,
    size: Vec2,
}

impl Page<'_> {
    /// With its nearness as z.
    fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.camera.project(point);
        ((seen.xy() - self.top_left) * Vec2::new(self.scale, -self.scale)).extend(seen.z)
    }

    fn length(&self, length: f32) -> f32 {
        length * self.scale * self.camera.scale()
    }
}

impl Drawing {
    /// The page fits all that is shown, and its longer side is `size`.
    pub fn new(scene: &Scene, camera: &Camera, size: f32, is_transparent: bool, job: Job) -> Result<Self> {
        let layers = [&**scene.faces(), &*scene.marks];
        let labels: Vec<_> = scene.labels.iter().filter(|label| scene.shows(label, camera)).collect();
        // No letter is much wider than it is tall.
        let label_corners = labels.iter().flat_map(|label| {
            let (centre, letters) = (camera.project(label.position), label.text.chars().count() as f32);
            let reach = Vec2::new(0.55 * letters, 0.7) * label.size * centre.z * camera.scale();
            [centre.xy() - reach, centre.xy() + reach]
        });
        let corners =
            layers.iter().flat_map(|layer| layer.triangles.as_flattened()).map(|&corner| camera.project(corner).xy());
        let bounds =
            corners.chain(label_corners).map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = bounds.unwrap_or((Vec2::NEG_ONE, Vec2::ONE));
        let margin = (high - low).max_element().max(1e-6) * MARGIN;
        let extent = high - low + 2.0 * margin;
        let scale = size / extent.max_element();
        let page = Page {
            camera,
            top_left: Vec2::new(low.x - margin, high.y + margin),
            scale,
            size: (extent * scale).round().max(Vec2::ONE),
        };

        let pieces = layers.into_iter().flat_map(|layer| layer.parts.iter().map(move |part| Piece { layer, part }));
        let pieces = order::back_to_front(&pieces.collect::<Vec<_>>(), &page, job)?;
        // Edges thin out with the faces, so that a fine mesh does not turn black.
        let edge_width =
            (EDGE_WIDTH * (size / 600.0).sqrt()).min(0.12 * size / (scene.faces().parts.len() as f32).sqrt());
        let mut drawing = Self { size: page.size, is_transparent, shapes: Vec::new() };
        for run in pieces.chunk_by(continues) {
            let color = run[0].surfaces()[0].color;
            match run[0].part.form {
                Form::Sheet => drawing.sheet(run[0], &page, edge_width),
                Form::Ball => {
                    let points = run[0].triangles().as_flattened().iter().map(|&corner| page.project(corner).xy());
                    drawing.shapes.push(Shape::Ball { outline: convex_hull(points.collect()), color });
                }
                Form::Rod { ends, radius } => {
                    let lines = vec![ends.map(|end| page.project(end).xy()).into()];
                    drawing.shapes.push(Shape::Lines {
                        lines,
                        color,
                        width: page.length(2.0 * radius),
                        has_round_ends: true,
                    });
                }
                Form::Tube { radius, .. } => drawing.tube(run, &page, page.length(2.0 * radius), color),
            }
        }
        for label in labels {
            let centre = page.project(label.position);
            let (text, size) = (label.text.clone(), page.length(label.size * centre.z));
            drawing.shapes.push(Shape::Text {
                centre: centre.xy(),
                text,
                size,
                color: label.color,
                has_halo: label.has_halo,
            });
        }
        Ok(drawing)
    }

    /// A face, a sign or a patch. A face that shows both its sides is drawn as two shapes, the farther first.
    fn sheet(&mut self, piece: Piece, page: &Page, edge_width: f32) {
        let seen: Vec<[Vec3; 3]> =
            piece.triangles().iter().map(|triangle| triangle.map(|corner| page.project(corner))).collect();
        let is_front = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).z < 0.0;
        let side =
            |front: bool| seen.iter().zip(piece.surfaces()).filter(move |(triangle, _)| is_front(triangle) == front);
        let nearness =
            |front| side(front).map(|([a, b, c], _)| a.z + b.z + c.z).sum::<f32>() / side(front).count() as f32;
        let front_is_nearer = nearness(true) > nearness(false);
        for front in [!front_is_nearer, front_is_nearer].into_iter().filter(|&front| side(front).next().is_some()) {
            let Surface { mut color, flags } = piece.surfaces()[0];
            if !front && flags & Surface::TWO_SIDED != 0 {
                color = mix(color, Palette::standard().back, light::BACK_SHARE);
            }
            let normal = page.camera.turn * piece.layer.normals[piece.range().start][0];
            let color = light::shade(color, if front { normal } else { -normal });
            let sides = |flag: u8| {
                let flagged = side(front).flat_map(|(triangle, surface)| (0..3).map(move |i| (triangle, surface, i)));
                chained(
                    flagged
                        .filter(|(_, surface, i)| surface.flags & flag << i != 0)
                        .map(|(t, _, i)| [t[i].xy(), t[(i + 1) % 3].xy()]),
                )
            };
            let (ink, edges, rims) = (Palette::standard().ink, sides(Surface::EDGE), sides(Surface::RIM));
            if side(front).count() == seen.len() && edges.len() == 1 && edges[0].first() == edges[0].last() {
                self.shapes.push(Shape::Fill { polygons: edges, color, border: (ink, edge_width) });
            } else {
                let polygons = side(front).map(|(triangle, _)| triangle.map(Vec3::xy).into()).collect();
                self.shapes.push(Shape::Fill { polygons, color, border: (color, edge_width / 3.0) });
                self.lines(edges, ink, edge_width);
            }
            self.lines(rims, ink, 2.2 * edge_width);
        }
    }

    fn lines(&mut self, lines: Vec<Vec<Vec2>>, color: Rgb, width: f32) {
        self.shapes.extend((!lines.is_empty()).then_some(Shape::Lines { lines, color, width, has_round_ends: true }));
    }

    /// A dark casing, the colour and a highlight. Each reaches a little further than the last, to cover the joints.
    fn tube(&mut self, run: &[Piece], page: &Page, width: f32, color: Rgb) {
        let points = run
            .iter()
            .filter_map(|piece| if let Form::Tube { points, .. } = piece.part.form { Some(points) } else { None });
        let (first, last) =
            (points.clone().map(|points| points[0]).take(1), points.clone().map(|points| points[2]).next_back());
        let line: Vec<Vec2> =
            first.chain(points.map(|points| points[1])).chain(last).map(|point| page.project(point).xy()).collect();
        let coats = [
            (mix(color, [0; 3], 0.55), 1.0),
            (mix(color, [0; 3], 0.12), 0.8),
            (color, 0.56),
            (mix(color, [255; 3], 0.3), 0.22),
        ];
        for (coat, (color, share)) in coats.into_iter().enumerate() {
            let (mut line, end) = (line.clone(), line.len() - 1);
            for (tip, inner) in [(0, 1), (end, end - 1)] {
                line[tip] = line[tip] + (line[tip] - line[inner]).normalize_or_zero() * 0.3 * (coat + 1) as f32;
            }
            self.shapes.push(Shape::Lines { lines: vec![line], color, width: width * share, has_round_ends: false });
        }
    }
}

/// Whether the second piece goes on from the first in one tube. Runs are kept short, so that none crosses itself.
fn continues(a: &Piece, b: &Piece) -> bool {
    let is_next = a.part.triangles.end == b.part.triangles.start;
    matches!((&a.part.form, &b.part.form), (Form::Tube { tube: x, .. }, Form::Tube { tube: y, .. })
        if x == y && is_next && !(b.range().start / b.range().len()).is_multiple_of(12))
}

/// Joins segments into lines wherever one begins at the end of the last.
fn chained(segments: impl Iterator<Item = [Vec2; 2]>) -> Vec<Vec<Vec2>> {
    let mut lines: Vec<Vec<Vec2>> = Vec::new();
    for [from, to] in segments {
        match lines.last_mut().filter(|line| line.last() == Some(&from)) {
            Some(line) => line.push(to),
            None => lines.push(vec![from, to]),
        }
    }
    lines
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 1e-4) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

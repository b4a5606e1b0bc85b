//! A board, its paint and its marks as coloured triangles in the unit ball.

mod curves;
mod faces;
mod layer;
mod marks;
mod patches;
mod solids;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use curves::Curves;
use glam::Vec3;
pub(crate) use layer::{Form, Part};
pub use layer::{Layer, Surface};
use patches::Patches;
pub(crate) use patches::extent;
use surfboard_modelling::{
    Document,
    document::{Paint, Shape},
    palette::{Palette, Rgb, mix},
};
use surfboard_sdk::{
    Mark,
    board::{Bounds, Element, ElementKind, Face, Point},
    marks::Color,
};

use crate::{Camera, Ray, rays::Tree};

const FADING: f32 = 0.68;

/// What a scene shows.
pub struct Stage<'a> {
    pub shape: &'a Shape,
    pub paint: &'a Paint,
    pub labels: &'a BTreeMap<Element, String>,
    pub marks: &'a [Mark],
    /// The ball of the board's space that becomes the unit ball.
    pub frame: Bounds,
    /// How far the marks' motions have come, from 0 to 1.
    pub phase: f32,
}

impl<'a> Stage<'a> {
    pub fn of(document: &'a Document, marks: &'a [Mark]) -> Self {
        let Document { shape, paint, labels, .. } = document;
        Self { shape, paint, labels, marks, frame: Bounds::of(&extent(shape.draft())), phase: 1.0 }
    }
}

pub struct Scene {
    ground: Arc<Ground>,
    /// All but the faces: pieces, tubes, and the vertices and edges that stand out.
    pub marks: Arc<Layer>,
    pub labels: Vec<Label>,
}

/// The faces, and what they were made from. Scenes that differ only in their marks share this.
struct Ground {
    shape: Shape,
    paint: Paint,
    frame: Bounds,
    curves: Curves,
    faces: Arc<Layer>,
    tree: OnceLock<Tree>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub position: Vec3,
    pub text: String,
    /// The size of the letters, in the scene's units.
    pub size: f32,
    pub color: Rgb,
    /// Whether it needs a white ground of its own, as it lies on nothing of one colour.
    pub has_halo: bool,
}

impl Scene {
    /// The faces are taken from the `previous` scene if they have not changed.
    pub fn new(stage: &Stage, previous: Option<&Self>) -> Self {
        let (mut paint, palette) = (stage.paint.clone(), Palette::standard());
        // Paint fades under marks, which have the same few colours.
        if !stage.marks.is_empty() {
            for (face, color) in stage.paint.of_kind(ElementKind::Face) {
                paint.set(face, Color::Rgb(mix(palette.resolve(color), [255; 3], FADING)));
            }
        }
        for mark in stage.marks {
            if let Mark::Fill { elements, color } = mark {
                let faces = elements
                    .iter()
                    .filter(|&&element| element.face().is_some() && stage.shape.draft().contains(element));
                faces.for_each(|&face| paint.set(face, *color));
            }
        }
        let is_current = |ground: &Arc<Ground>| {
            ground.shape.draft().is_clone_of(stage.shape.draft())
                && ground.frame == stage.frame
                && (ground.paint.is_clone_of(&paint) || ground.paint == paint)
        };
        let ground = previous.map(|scene| scene.ground.clone()).filter(is_current).unwrap_or_else(|| {
            let curves = Curves::new(stage.shape);
            let faces = faces::layer(stage.shape, &curves, &paint, stage.frame).into();
            Arc::new(Ground {
                shape: stage.shape.clone(),
                paint,
                frame: stage.frame,
                curves,
                faces,
                tree: OnceLock::new(),
            })
        });
        let (marks, labels) = marks::layer(stage, &ground.curves, &ground.paint);
        Self { ground, marks: marks.into(), labels }
    }

    pub fn faces(&self) -> &Arc<Layer> {
        &self.ground.faces
    }

    pub fn shape(&self) -> &Shape {
        &self.ground.shape
    }

    /// Where an element's centre is drawn.
    pub fn centre(&self, element: Element) -> Vec3 {
        let (draft, board) = (self.shape().draft(), self.shape().board());
        let bent = Patches::new(draft).and_then(|patches| patches.bend(board, element.into(), 0.0));
        self.place(bent.unwrap_or_else(|| draft.centre(element)))
    }

    /// A vertex's point, the points along an edge, or those round a face.
    pub fn outline(&self, element: Element) -> Vec<Vec3> {
        let (draft, curves) = (self.shape().draft(), &self.ground.curves);
        let points: Vec<Point> = match element {
            Element::Vertex(vertex) => vec![draft.position(vertex)],
            Element::Edge(edge) => curves.of_edge(draft, edge).collect(),
            Element::Face(face) => draft.arrows(face).iter().flat_map(|&arrow| curves.along(draft, arrow)).collect(),
        };
        points.into_iter().map(|point| self.place(point)).collect()
    }

    /// From the board's coordinates to the scene's.
    pub fn place(&self, point: Point) -> Vec3 {
        place(self.ground.frame, point)
    }

    /// From the scene's coordinates to the board's.
    pub fn unplace(&self, point: Vec3) -> Point {
        self.ground.frame.centre + point.as_dvec3() * self.ground.frame.radius
    }

    /// The first face that a ray meets, and how far away. The first call builds a search tree.
    pub fn cast(&self, ray: Ray) -> Option<(Face, f32)> {
        let faces = self.faces();
        let (triangle, distance) =
            self.ground.tree.get_or_init(|| Tree::new(&faces.triangles)).cast(&faces.triangles, ray)?;
        let part = faces.parts.partition_point(|part| part.triangles.end as usize <= triangle);
        Some((Face::new(part / (faces.parts.len() / self.shape().draft().face_count())), distance))
    }

    /// Whether no face hides a point from the camera, apart from those within `slack` of it.
    pub fn is_visible(&self, camera: &Camera, point: Vec3, slack: f32) -> bool {
        let (direction, distance) = (point - camera.eye()).normalize_and_length();
        self.cast(Ray { origin: camera.eye(), direction }).is_none_or(|(_, hit)| hit > distance - slack)
    }

    /// Whether the camera sees a label.
    pub fn shows(&self, label: &Label, camera: &Camera) -> bool {
        self.is_visible(camera, label.position, 0.3 * label.size)
    }
}

fn place(frame: Bounds, point: Point) -> Vec3 {
    ((point - frame.centre) / frame.radius).as_vec3()
}

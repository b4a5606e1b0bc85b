//! Marks as triangles and labels. A mark that refers to nothing on the board is left out.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, HashMap},
};

use glam::Vec3;
use surfboard_modelling::{
    document::Paint,
    palette::{Palette, Rgb},
    triangles::triangulate,
};
use surfboard_sdk::{
    Locator, Mark, Place,
    board::{Board, Element, ElementKind, Face, Point},
    marks::{Color, Shape},
};

use super::{
    Curves, Form, Label, Layer, Patches, Stage, Surface,
    faces::normal_of,
    place,
    solids::{ironed, roundness, smoothed, spokes},
};

/// A stone's radius and height, in inradii of its face.
const STONE: [f32; 2] = [0.86, 0.4];
/// A tube with more points is not smoothed further.
const SMOOTH_ENOUGH: usize = 20_000;

struct Props<'a> {
    stage: &'a Stage<'a>,
    board: &'a Board,
    paint: &'a Paint,
    /// Made for the first mark or label, as it takes a pass over all faces.
    locator: OnceCell<Locator<'a>>,
    patches: Option<Patches>,
    /// The mean edge length in the scene.
    unit: f32,
    /// The sides of the surface that can be seen, as multiples of a face's normal.
    sides: Vec<f32>,
    stones: HashMap<Face, Rgb>,
    layer: Layer,
    labels: Vec<Label>,
}

/// `paint` includes the faces that marks fill.
pub fn layer(stage: &Stage, curves: &Curves, paint: &Paint) -> (Layer, Vec<Label>) {
    let (board, topology, palette) = (stage.shape.board(), stage.shape.topology(), Palette::standard());
    let patches = Patches::new(stage.shape.draft());
    let stones = stage.marks.iter().filter_map(|mark| match *mark {
        Mark::Piece { face, shape: Shape::Stone, color, .. } => Some((face, palette.resolve(color))),
        _ => None,
    });
    let is_solid = topology.orientable && topology.boundaries == 0 && topology.pieces == 1;
    let mut props = Props {
        unit: (board.mean_edge_length() / stage.frame.radius) as f32,
        sides: if is_solid && patches.is_none() && !stage.marks.is_empty() {
            vec![board.outward() as f32]
        } else {
            vec![1.0, -1.0]
        },
        stones: stones.collect(),
        layer: Layer::default(),
        labels: Vec::new(),
        stage,
        board,
        paint,
        locator: OnceCell::new(),
        patches,
    };
    props.wires(curves);
    for mark in stage.marks {
        _ = match mark {
            Mark::Piece { face, shape, color, route } => props.piece(*face, *shape, palette.resolve(*color), route),
            Mark::Label { at, text } => props.label(*at, text),
            Mark::Tube { path, closed, radius, color, arrow } => {
                props.tube(path, *closed, *radius, palette.resolve(*color), *arrow)
            }
            Mark::Patch { corners, color, keyframes } => props.patch(corners, palette.resolve(*color), keyframes),
            Mark::Fill { .. } | Mark::Unknown => None,
        };
    }
    stage.labels.iter().for_each(|(&element, text)| _ = props.label(element.into(), text));
    // Where colours alone cannot tell the classes apart, each element carries its class's number.
    for kind in
        ElementKind::ALL.into_iter().filter(|&kind| paint.of_kind(kind).any(|(_, color)| palette.repeats(color)))
    {
        for (element, color) in paint.of_kind(kind).filter(|(element, _)| !stage.labels.contains_key(element)) {
            if let Color::Category(class) = color {
                props.label(element.into(), &class.to_string());
            }
        }
    }
    (props.layer, props.labels)
}

impl Props<'_> {
    fn point(&self, at: Place) -> Option<Vec3> {
        let locator = self.locator.get_or_init(|| Locator::new(self.board));
        let flat = locator.point(at)?;
        let bent = self.patches.as_ref().and_then(|patches| patches.bend(self.board, at, locator.unit()));
        Some(place(self.stage.frame, bent.unwrap_or(flat))).filter(|point| point.length() < 1e3)
    }

    fn points(&self, places: &[Place]) -> Option<Vec<Vec3>> {
        places.iter().map(|&at| self.point(at)).collect()
    }

    /// A face's centre, normal and inradius.
    fn pad(&self, face: Face) -> Option<(Vec3, Vec3, f32)> {
        let centre = self.point(face.into())?;
        let flat = || (self.board.face_normal(face), self.board.inradius(face));
        let (normal, inradius) = self.patches.as_ref().map_or_else(flat, |patches| patches.pad(face));
        Some((centre, normal.as_vec3().normalize_or(Vec3::Z), (inradius / self.stage.frame.radius) as f32))
    }

    /// The vertices and edges that are painted, filled by a mark, or on no face.
    fn wires(&mut self, curves: &Curves) {
        let (draft, palette) = (self.stage.shape.draft(), Palette::standard());
        let mut wires = BTreeMap::new();
        if draft.face_count() == 0 {
            wires.extend(
                draft
                    .vertices()
                    .map(Element::Vertex)
                    .chain(draft.edges().map(Element::Edge))
                    .map(|element| (element, None)),
            );
        }
        wires.extend(self.stage.shape.obstacles().iter().map(|obstacle| (obstacle.element(), None)));
        let painted = [ElementKind::Vertex, ElementKind::Edge].into_iter().flat_map(|kind| self.paint.of_kind(kind));
        wires.extend(painted.map(|(element, color)| (element, Some(color))));
        for mark in self.stage.marks {
            if let Mark::Fill { elements, color } = mark {
                wires.extend(
                    elements.iter().filter(|element| element.face().is_none()).map(|&element| (element, Some(*color))),
                );
            }
        }

        let sides = roundness(wires.len());
        // A few wires on a large board must still be seen, and many must leave room between them.
        let crowding = 0.25 / (if draft.face_count() == 0 { draft.edge_count() } else { wires.len() } as f32).sqrt();
        let width = (0.04 * self.unit).clamp(0.006, 0.016).min(crowding);
        for (element, color) in wires.into_iter().filter(|&(element, _)| draft.contains(element)) {
            let at = |point| place(self.stage.frame, point);
            let rgb = color.map_or(palette.wire, |color| palette.resolve(color));
            match element {
                Element::Vertex(vertex) => self.layer.ball(at(draft.position(vertex)), 3.4 * width, sides, rgb),
                Element::Edge(edge) => {
                    let (points, radius) = (
                        curves.of_edge(draft, edge).map(at).collect::<Vec<_>>(),
                        width * if color.is_some() { 1.3 } else { 0.7 },
                    );
                    points.windows(2).for_each(|ends| self.layer.rod([ends[0], ends[1]], radius, sides, rgb));
                }
                Element::Face(_) => {}
            }
        }
    }

    /// The two of these keyframes that the phase lies between, and the way from one to the other.
    fn between<'k, T>(&self, keyframes: &'k [T], last: &'k T) -> (&'k T, &'k T, f32) {
        let way = self.stage.phase * keyframes.len() as f32;
        let frame = |i: usize| keyframes.get(i).unwrap_or(last);
        (frame(way as usize), frame(way as usize + 1), way.fract())
    }

    fn piece(&mut self, face: Face, shape: Shape, color: Rgb, route: &[Face]) -> Option<()> {
        let (from, to, share) = self.between(route, &face);
        let (from, to) = (self.pad(*from)?, self.pad(*to)?);
        let (centre, normal) = (from.0.lerp(to.0, share), from.1.lerp(to.1, share).normalize_or(to.1));
        let size = from.2 + (to.2 - from.2) * share;
        let first_side =
            self.point(Place::Edge(self.board.arrows(*route.first().unwrap_or(&face))[0].edge()))? - from.0;
        let forward = first_side.reject_from(normal).normalize_or(normal.any_orthonormal_vector());
        for up in self.sides.clone().into_iter().map(|side| side * normal) {
            match shape {
                Shape::Stone => {
                    self.layer.dome(centre, up, STONE.map(|x| x * size), roundness(self.stones.len()), color)
                }
                _ => self.sign(shape, centre + up * self.top(face, up, size), up, forward * size, color),
            }
        }
        Some(())
    }

    /// How far above a face's centre a sign clears the face, which may be warped, and its stone.
    fn top(&self, face: Face, up: Vec3, size: f32) -> f32 {
        let rise =
            |corner: Point| ((corner - self.board.face_centre(face)) / self.stage.frame.radius).as_vec3().dot(up);
        let warp = self.board.corner_points(face).map(rise).fold(0.0, f32::max) / 2.0;
        0.02 * size + if self.stones.contains_key(&face) { warp.max(STONE[1] * size) } else { warp }
    }

    /// `reach` points from the centre to the face's first side.
    fn sign(&mut self, shape: Shape, centre: Vec3, up: Vec3, reach: Vec3, color: Rgb) {
        let round: Vec<Vec3> = spokes(up, reach, 24).collect();
        let mut quad = |corners: [Vec3; 4]| {
            let [a, b, c, d] = corners.map(|corner| centre + corner);
            [[a, b, c], [a, c, d]]
                .into_iter()
                .for_each(|triangle| self.layer.triangle(triangle, [up; 3], Surface::matt(color)));
        };
        let mut annulus = |inner: f32, outer: f32| {
            (0..24)
                .map(|i| (round[i], round[(i + 1) % 24]))
                .for_each(|(a, b)| quad([a * inner, a * outer, b * outer, b * inner]));
        };
        match shape {
            Shape::Dot | Shape::Stone => annulus(0.0, 0.24),
            Shape::Ring => annulus(0.42, 0.58),
            Shape::Square => quad([3, 9, 15, 21].map(|i| round[i] * 0.45)),
            Shape::Cross => {
                [3, 9].into_iter().for_each(|i| quad([i - 1, i + 1, i + 11, i + 13].map(|i| round[i] * 0.52)))
            }
        }
        self.layer.end_part(Form::Sheet);
    }

    fn label(&mut self, at: Place, text: &str) -> Option<()> {
        let palette = Palette::standard();
        let (mut size, mut ground) = ((0.2 * self.unit).min(0.06), [255; 3]);
        let position = self.point(at)?;
        if let Place::Face(face) = at {
            size = (self.pad(face)?.2 * 2.2 / (text.chars().count() as f32).max(2.0).powf(0.9)).min(0.25);
            let painted = self.paint.get(Element::Face(face)).map_or(palette.face, |color| palette.resolve(color));
            ground = self.stones.get(&face).copied().unwrap_or(painted);
        }
        let is_dark = Vec3::from(ground.map(f32::from)).dot(Vec3::new(0.3, 0.59, 0.11)) < 125.0;
        self.labels.push(Label {
            position,
            text: text.into(),
            size,
            color: if is_dark { [255; 3] } else { [20; 3] },
            has_halo: !matches!(at, Place::Face(_)),
        });
        Some(())
    }

    fn tube(&mut self, path: &[Place], closed: bool, radius: f64, color: Rgb, arrow: Option<usize>) -> Option<()> {
        let mut points = self.points(path).filter(|points| points.len() > 1)?;
        let radius = Some(radius as f32 * self.unit).filter(|radius| (1e-9..10.0).contains(radius))?;
        points = ironed(&points, closed, 0.45 * radius);
        for _ in 0..if points.len() > SMOOTH_ENOUGH { 1 } else { 2 } {
            points = smoothed(&points, closed);
        }
        self.layer.tube(&points, closed, radius, color);
        let i = (arrow?.min(path.len()) * points.len() / path.len()).min(points.len() - 2);
        self.layer.arrowhead(points[i], (points[i + 1] - points[i]).try_normalize()?, radius, color);
        Some(())
    }

    fn patch(&mut self, corners: &Vec<Place>, color: Rgb, keyframes: &[Vec<Place>]) -> Option<()> {
        let (from, to, share) = self.between(keyframes, corners);
        let corners = self.points(from)?.into_iter().zip(self.points(to)?);
        let mut points: Vec<Point> = corners.map(|(a, b)| a.lerp(b, share).as_dvec3()).collect();
        let normal = normal_of(&points).try_normalize()?;
        triangulate(&mut points, normal, true, |_, triangle| {
            self.layer.triangle(triangle.map(|corner| corner.as_vec3()), [normal.as_vec3(); 3], Surface::matt(color));
        });
        self.layer.end_part(Form::Sheet);
        Some(())
    }
}

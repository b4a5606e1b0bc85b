//! Polygon meshes from other programs, and how one becomes a board.

pub mod gltf;
pub mod obj;
pub mod off;
pub mod ply;
pub mod stl;
pub mod vrml;

use surfboard_modelling::{
    Document,
    palette::{Palette, Rgb},
    triangles::triangulate,
    weld,
};
use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Draft, Edge, EdgeFinder, ElementKind, Face, Obstacle, Point, Vertex},
    marks::Color,
    math::{Lists, Pieces},
};

use crate::Opened;

/// What a mesh file holds. All indices are in range.
#[derive(Default)]
struct Mesh {
    points: Vec<Point>,
    polygons: Lists<Vertex>,
    /// For the polygons up to the last one that has a colour.
    colors: Vec<Option<Color>>,
    /// Edges that are given by themselves. They make a plain graph if there are no polygons.
    segments: Vec<[Vertex; 2]>,
}

impl Mesh {
    /// Adds a polygon, or a segment if there are two corners. A single corner is decoration.
    fn add(&mut self, corners: &[Vertex], color: Option<Color>) {
        match *corners {
            [] | [_] => {}
            [a, b] => self.segments.push([a, b]),
            _ => {
                if color.is_some() {
                    self.colors.resize(self.polygons.len(), None);
                    self.colors.push(color);
                }
                self.polygons.push(corners.iter().copied());
            }
        }
    }

    /// `first_index` is what the file calls its first vertex.
    fn into_board(self, first_index: usize) -> Result<Opened> {
        if self.points.is_empty() {
            return Err(bad_input!("it holds no vertices"));
        } else if self.polygons.is_empty() {
            return Ok(Document::new(Draft::new(self.points, self.segments, Lists::default())?).into());
        }
        let used = self.used_vertices();
        // Pieces that only touch, as two cubes do at an edge, are no surface once welded. They stay apart.
        let welded = self.welded(&used).and_then(|welded| welded.surface(&welded.used_vertices(), first_index).ok());
        let (document, changes) = welded.map_or_else(|| self.surface(&used, first_index), Ok)?;

        let counts = [
            ("left out", self.segments.len(), ElementKind::Edge, "given apart from the faces"),
            ("dropped", self.points.len() - used.len(), ElementKind::Vertex, "on no face"),
            ("welded", used.len() + changes.split - document.draft().vertex_count(), ElementKind::Vertex, "to others"),
            ("dropped", self.polygons.len() - document.draft().face_count(), ElementKind::Face, "without area"),
            ("split off", changes.split, ElementKind::Vertex, "where faces met only in a point"),
            ("turned", changes.turned, ElementKind::Face, "to agree with the first"),
        ];
        let notes = counts.into_iter().filter(|(_, count, ..)| *count > 0);
        let notes = notes.map(|(verb, count, kind, rest)| format!("{verb} {count} {} {rest}", kind.noun(count)));
        Ok(Opened { notes: notes.collect(), document })
    }

    /// The vertices on polygons, ascending.
    fn used_vertices(&self) -> Vec<Vertex> {
        let mut is_used = vec![false; self.points.len()];
        self.polygons.items().iter().for_each(|corner| is_used[corner.index()] = true);
        (0..self.points.len()).filter(|&vertex| is_used[vertex]).map(Vertex::new).collect()
    }

    /// The mesh with coinciding vertices merged, if it is in several pieces and has any.
    fn welded(&self, used: &[Vertex]) -> Option<Self> {
        let links = self.polygons.iter().flat_map(|corners| corners.windows(2).map(|pair| [pair[0].0, pair[1].0]));
        if Pieces::new(self.points.len(), links).count <= 1 + self.points.len() - used.len() {
            return None;
        }
        let merged = weld::representatives(&self.points, used)?;
        let mut welded = Self { points: self.points.clone(), ..Self::default() };
        for (face, corners) in self.polygons.iter().enumerate() {
            let mut corners: Vec<Vertex> = corners.iter().map(|corner| merged[corner.index()]).collect();
            corners.dedup();
            corners.truncate(corners.len() - usize::from(corners.first() == corners.last()));
            welded.add(&corners, self.colors.get(face).copied().flatten());
        }
        (!welded.polygons.is_empty()).then_some(welded)
    }

    /// The polygons as a board, on the `used` vertices alone.
    fn surface(&self, used: &[Vertex], first_index: usize) -> Result<(Document, Changes)> {
        let points = used.iter().map(|vertex| self.points[vertex.index()]).collect();
        let mut draft = if used.len() == self.points.len() {
            Draft::from_polygons(points, &self.polygons)?
        } else {
            let mut numbers = vec![Vertex(0); self.points.len()];
            used.iter().enumerate().for_each(|(new, old)| numbers[old.index()] = Vertex::new(new));
            Draft::from_polygons(points, &self.polygons.map(|corner| numbers[corner.index()]))?
        };
        let mut split = Vec::new();
        let board = Board::new(draft.clone()).or_else(|_| {
            (draft, split) = draft.unpinched();
            Board::new(draft.clone())
        });
        let board = board.map_err(|obstacles| match obstacles[0] {
            Obstacle::Crowded { ends, .. } => {
                let unsplit = |end: Vertex| end.index().checked_sub(used.len()).map_or(end, |copy| split[copy]);
                let [a, b] = ends.map(|end| used[unsplit(end).index()].index() + first_index);
                bad_input!("more than two faces meet at the edge between vertices {a} and {b}; remove all but two")
            }
            obstacle => bad_input!("{obstacle}"),
        })?;
        let turned = match board.is_clone_of(&draft) {
            true => 0,
            false => board.faces().filter(|&face| board.arrows(face) != draft.arrows(face)).count(),
        };
        let mut document = Document::new(board);
        document.paint.replace(ElementKind::Face, self.colors.iter().copied());
        Ok((document, Changes { split: split.len(), turned }))
    }

    /// A document's draft as a mesh, if polygons can say what it is.
    fn of(document: &Document) -> Result<Self> {
        let draft = document.draft();
        let finder = EdgeFinder::new(draft.vertex_count(), draft.edge_list());
        for &arrow in draft.face_lists().items() {
            let [tail, head] = [draft.tail(arrow), draft.head(arrow)];
            if tail == head || finder.find(tail, head) != Some(arrow) {
                return Err(bad_input!("this format cannot hold the board's loops or parallel edges; save it as .ron"));
            }
        }
        if draft.face_lists().iter().any(|arrows| arrows.len() < 3) {
            return Err(bad_input!("this format cannot hold a face with fewer than three sides; save it as .ron"));
        }
        Ok(Self {
            points: draft.positions().to_vec(),
            polygons: draft.face_lists().map(|&arrow| draft.tail(arrow)),
            colors: Vec::new(),
            segments: loose_edges(draft).into_iter().map(|edge| draft.ends(edge)).collect(),
        })
    }
}

/// The edges on no face.
fn loose_edges(draft: &Draft) -> Vec<Edge> {
    let mut is_on_face = vec![false; draft.edge_count()];
    draft.face_lists().items().iter().for_each(|arrow| is_on_face[arrow.edge().index()] = true);
    draft.edges().filter(|edge| !is_on_face[edge.index()]).collect()
}

/// A colour for every element of a kind, or for none if none is painted.
fn colors(document: &Document, kind: ElementKind) -> Vec<Rgb> {
    let (palette, is_painted) = (Palette::standard(), document.paint.of_kind(kind).next().is_some());
    let bare = if kind == ElementKind::Face { palette.face } else { palette.wire };
    let color = |index| document.paint.get(kind.element(index)).map_or(bare, |color| palette.resolve(color));
    (0..if is_painted { document.draft().count(kind) } else { 0 }).map(color).collect()
}

/// Red, green and blue from 0 to 1.
fn fractions(color: Rgb) -> String {
    color.map(|channel| format!("{:.3}", f64::from(channel) / 255.0)).join(" ")
}

fn triangles(draft: &Draft) -> Vec<(Face, [Point; 3])> {
    let mut triangles = Vec::new();
    for face in draft.faces() {
        triangulate(&mut draft.corner_points(face).collect(), draft.face_normal(face), true, |_, corners| {
            triangles.push((face, corners))
        });
    }
    triangles
}

/// How many vertices were split off, and how many faces turned, to make a surface.
struct Changes {
    split: usize,
    turned: usize,
}

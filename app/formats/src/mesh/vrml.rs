//! VRML 1 and 2: every `IndexedFaceSet` and `IndexedLineSet`, where its transforms put it. VRML 2 is written.

use std::{io::Write, rc::Rc};

use glam::{DAffine3, DMat4, DQuat};
use rustc_hash::FxHashMap;
use surfboard_modelling::Document;
use surfboard_sdk::{
    Result, bad_input,
    board::{ElementKind, MAX_ELEMENTS, Malformed, Point, Vertex},
    marks::Color,
};

use super::{Mesh, colors};
use crate::{
    Opened, files,
    lines::{DEEPEST, Scanner},
};

/// A node of any type. Its fields are told from its children by their look alone.
#[derive(Default)]
struct Node<'a> {
    kind: &'a str,
    line: usize,
    numbers: FxHashMap<&'a str, Vec<f64>>,
    children: Vec<Rc<Node<'a>>>,
    /// With all that `USE` repeats: how deep it nests, and how many nodes and numbers it holds.
    depth: usize,
    size: usize,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    named: FxHashMap<&'a str, Rc<Node<'a>>>,
}

impl<'a> Parser<'a> {
    fn skip_space(&mut self) {
        while self.scanner.skip_while(|c| c.is_whitespace() || c == ',').starts_with('#') {
            self.scanner.skip_while(|c| c != '\n' && c != '\r');
        }
    }

    /// Empty at the end of the file.
    fn token(&mut self) -> Result<&'a str> {
        self.skip_space();
        match self.scanner.rest().chars().next() {
            Some('"') => self.scanner.quoted().map(|_| "\""),
            Some('{' | '}' | '[' | ']') => Ok(self.scanner.take(1)),
            _ => Ok(self.scanner.take_while(|c| !c.is_whitespace() && !",#\"{}[]".contains(c))),
        }
    }

    /// A node's contents, up to its closing brace, or at depth 0 the whole file.
    fn node(&mut self, kind: &'a str, depth: usize) -> Result<Rc<Node<'a>>> {
        let (mut node, mut field, mut name) = (Node { kind, line: self.scanner.line(), ..Node::default() }, "", None);
        loop {
            let token = self.token()?;
            self.skip_space();
            match token {
                _ if depth > DEEPEST => {
                    return Err(self.scanner.error(format_args!("nodes nest more than {DEEPEST} deep")));
                }
                "" if depth > 0 => return Err(self.scanner.error(format_args!("the file ends inside {kind}"))),
                "}" if depth == 0 => return Err(self.scanner.error("this “}” closes nothing")),
                "" | "}" => break,
                "[" | "]" | "\"" => {}
                // The body of a prototype, which is not part of the scene.
                "{" => _ = self.node("PROTO", depth + 1)?,
                "DEF" => name = Some(self.token()?),
                "USE" => {
                    let used = self.token()?;
                    node.children.push(
                        self.named
                            .get(used)
                            .cloned()
                            .ok_or_else(|| self.scanner.error(format_args!("“{used:.40}” is not defined")))?,
                    );
                }
                _ if self.scanner.rest().starts_with('{') => {
                    self.token()?;
                    let child = self.node(token, depth + 1)?;
                    self.named.extend(name.take().map(|name| (name, child.clone())));
                    node.children.push(child);
                }
                "TRUE" | "FALSE" => node.numbers.entry(field).or_default().push(f64::from(token == "TRUE")),
                _ => match token.parse() {
                    Ok(number) => node.numbers.entry(field).or_default().push(number),
                    Err(_) => field = token,
                },
            }
        }
        node.depth = node.children.iter().map(|child| child.depth + 1).max().unwrap_or(0);
        node.size =
            1 + node.numbers.values().map(Vec::len).chain(node.children.iter().map(|child| child.size)).sum::<usize>();
        if node.size > 4 * MAX_ELEMENTS || node.depth > DEEPEST {
            return Err(self.scanner.error(Malformed::TooLarge));
        }
        Ok(node.into())
    }
}

impl Node<'_> {
    fn field(&self, name: &str) -> &[f64] {
        self.numbers.get(name).map_or(&[], Vec::as_slice)
    }

    fn child(&self, kind: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.kind == kind).map(|child| &**child)
    }

    /// VRML 1 and 2 name the same fields a little differently.
    fn transform(&self) -> DAffine3 {
        let vector = |name| self.field(name).first_chunk::<3>().map(|&xyz| Point::from(xyz));
        let turn = |name| {
            self.field(name)
                .first_chunk::<4>()
                .and_then(|&[x, y, z, angle]| Some(DQuat::from_axis_angle(Point::new(x, y, z).try_normalize()?, angle)))
        };
        let [rotation, axes] =
            ["rotation", "scaleOrientation"].map(|name| DAffine3::from_quat(turn(name).unwrap_or_default()));
        let [shift, centre] =
            ["translation", "center"].map(|name| DAffine3::from_translation(vector(name).unwrap_or_default()));
        let scale = DAffine3::from_scale(vector("scale").or(vector("scaleFactor")).unwrap_or(Point::ONE));
        let matrix = self
            .field("matrix")
            .first_chunk::<16>()
            .map(|entries| DAffine3::from_mat4(DMat4::from_cols_array(entries)));
        matrix.unwrap_or(shift * centre * rotation * axes * scale * axes.inverse() * centre.inverse())
    }
}

/// What earlier nodes leave for later ones.
#[derive(Clone, Copy, Default)]
struct State<'n> {
    transform: DAffine3,
    points: &'n [f64],
    is_version_1: bool,
}

fn gather<'n>(node: &'n Node, state: &mut State<'n>, mesh: &mut Mesh) -> Result<()> {
    let mut inner = *state;
    match node.kind {
        "Coordinate3" => state.points = node.field("point"),
        "IndexedFaceSet" | "IndexedLineSet" => {
            return add_set(node, state, mesh).map_err(|error| error.within(format_args!("line {}", node.line)));
        }
        "Transform" | "Translation" | "Rotation" | "Scale" | "MatrixTransform" => {
            inner.transform *= node.transform();
            // In VRML 1 a transform has no children, and applies to what follows it.
            if state.is_version_1 {
                *state = inner;
            }
        }
        _ => {}
    }
    let shown = if node.kind == "LOD" { 1 } else { node.children.len() };
    node.children.iter().take(shown).try_for_each(|child| gather(child, &mut inner, mesh))
}

fn add_set(node: &Node, state: &State, mesh: &mut Mesh) -> Result<()> {
    let (points, []) = node.child("Coordinate").map_or(state.points, |own| own.field("point")).as_chunks::<3>() else {
        return Err(bad_input!("a point lacks a coordinate, or has a word for one"));
    };
    let palette = node
        .child("Color")
        .filter(|_| node.field("colorPerVertex") == [0.0])
        .map(|colors| colors.field("color").as_chunks::<3>().0);
    let indices = node.field("coordIndex");
    if let Some(index) =
        indices.iter().find(|&&index| index.fract() != 0.0 || !(-1.0..points.len() as f64).contains(&index))
    {
        return Err(bad_input!("there is no point {index}: there are {}", points.len()));
    }
    // Only the points that are used are taken, as many sets may share one long list.
    let mut used: Vec<usize> = indices.iter().filter(|&&index| index >= 0.0).map(|&index| index as usize).collect();
    used.sort_unstable();
    used.dedup();
    let first = mesh.points.len();
    mesh.points.extend(used.iter().map(|&index| state.transform.transform_point3(points[index].into())));
    for (number, list) in indices.split(|&index| index == -1.0).enumerate() {
        let corners: Vec<_> = list
            .iter()
            .map(|&index| Vertex::new(first + used.partition_point(|&other| other < index as usize)))
            .collect();
        let color = palette.and_then(|palette| {
            palette.get(node.field("colorIndex").get(number).map_or(number, |&index| index as usize))
        });
        match node.kind {
            "IndexedFaceSet" => {
                mesh.add(&corners, color.map(|color| Color::Rgb(color.map(|x| (x * 255.0).round() as u8))))
            }
            _ => corners.windows(2).for_each(|ends| mesh.add(ends, None)),
        }
    }
    Ok(())
}

pub fn read(bytes: &[u8]) -> Result<Opened> {
    if bytes.starts_with(&[0x1F, 0x8B]) {
        return Err(bad_input!("it is compressed; unpack it with gunzip first"));
    }
    let text = files::text(bytes);
    let scene = Parser { scanner: Scanner::new(&text), named: FxHashMap::default() }.node("", 0)?;
    let mut mesh = Mesh::default();
    gather(
        &scene,
        &mut State { is_version_1: text.trim_start().starts_with("#VRML V1"), ..State::default() },
        &mut mesh,
    )?;
    mesh.into_board(0)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (mesh, mut out) = (Mesh::of(document)?, b"#VRML V2.0 utf8\n".to_vec());
    let sets = [
        ("IndexedFaceSet", mesh.polygons.iter().collect::<Vec<_>>()),
        ("IndexedLineSet", mesh.segments.iter().map(|ends| &ends[..]).collect()),
    ];
    for (kind, lists) in sets.into_iter().filter(|(_, lists)| !lists.is_empty()) {
        let _ = writeln!(
            out,
            "Shape {{\nappearance Appearance {{ material Material {{}} }}\ngeometry {kind} {{\ncoord Coordinate {{ point ["
        );
        mesh.points.iter().for_each(|point| _ = writeln!(out, "{} {} {},", point.x, point.y, point.z));
        out.extend(b"] }\ncoordIndex [\n");
        for corners in lists {
            corners.iter().for_each(|corner| _ = write!(out, "{corner} "));
            out.extend(b"-1,\n");
        }
        out.extend(b"]\n");
        if kind == "IndexedFaceSet" {
            out.extend(b"solid FALSE\nconvex FALSE\n");
            let colors = colors(document, ElementKind::Face);
            if !colors.is_empty() {
                out.extend(b"colorPerVertex FALSE\ncolor Color { color [\n");
                colors.iter().for_each(|&color| _ = writeln!(out, "{},", super::fractions(color)));
                out.extend(b"] }\n");
            }
        }
        out.extend(b"}\n}\n");
    }
    Ok(out)
}

//! Stanford's PLY. It is read in all three encodings. It is written as little-endian binary, or as text if the faces
//! differ in size, since some readers take binary records to be equally long.

use std::io::Write;

use ply_rs_bw::{
    parser::{Parser, Reader},
    ply::{ElementDef, Encoding, Property, PropertyAccess, PropertyAccessResult},
};
use surfboard_modelling::Document;
use surfboard_sdk::{
    Result, bad_input,
    board::{ElementKind, Point, Vertex},
    marks::Color,
};

use super::{Mesh, colors};
use crate::{Opened, files, lines::lines};

/// What matters of a vertex, a face or an edge.
#[derive(Default)]
struct Record {
    point: Point,
    corners: Vec<Vertex>,
    color: Option<[u8; 3]>,
}

fn number(property: &Property) -> f64 {
    match *property {
        Property::Double(x) => x,
        Property::Int(n) => n.into(),
        Property::UInt(n) => n.into(),
        _ => property.to_f32_lossy().map_or(f64::NAN, f64::from),
    }
}

impl PropertyAccess for Record {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        // A negative index becomes one that is out of range.
        match (name, property) {
            ("x", x) => self.point.x = number(&x),
            ("y", y) => self.point.y = number(&y),
            ("z", z) => self.point.z = number(&z),
            ("vertex_indices" | "vertex_index", Property::ListInt(list)) => {
                self.corners = list.into_iter().map(i32::cast_unsigned).map(Vertex).collect()
            }
            ("vertex_indices" | "vertex_index", list) => {
                self.corners = list.to_u32_list().unwrap_or_else(|| vec![u32::MAX]).into_iter().map(Vertex).collect()
            }
            ("vertex1" | "vertex2", end) => self.corners.push(Vertex(number(&end) as i64 as u32)),
            (_, value) => {
                let channel =
                    ["red", "green", "blue"].iter().position(|&channel| channel == name).zip(value.to_u8_color_lossy());
                channel.into_iter().for_each(|(channel, byte)| self.color.get_or_insert_default()[channel] = byte);
            }
        }
        PropertyAccessResult::Set
    }
}

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let parser = Parser::<Record>::new();
    // An ASCII file may have been through an editor.
    let text = (!bytes.starts_with(b"ply\nformat binary") && !bytes.starts_with(b"ply\r\nformat binary"))
        .then(|| files::text(bytes));
    let text =
        text.filter(|text| text.lines().take(100).any(|line| line.split_whitespace().take(2).eq(["format", "ascii"])));
    let mut reader = Reader::new(text.as_deref().map_or(bytes, |text| text.trim_start().as_bytes()));
    let header =
        parser.read_header(&mut reader).map_err(|error| bad_input!("the header is damaged: {}", first_line(&error)))?;
    let (header_lines, mut body) = (reader.line() - 1, reader.into_inner());
    let mut rows =
        lines(if header.encoding == Encoding::Ascii { str::from_utf8(body).unwrap_or_default() } else { "" });

    let mut mesh = Mesh::default();
    let vertex_count = header.elements.get("vertex").map_or(0, |vertices| vertices.count);
    for ElementDef { name, count, properties } in header.elements.values() {
        if count.saturating_mul(properties.len().max(1)) > bytes.len() {
            return Err(bad_input!("the file is too short for {count} of the element “{name}”"));
        } else if name == "vertex" && !["x", "y"].iter().all(|&axis| properties.contains_key(axis)) {
            return Err(bad_input!("its vertices have no x and y"));
        }
    }
    for element in header.elements.values() {
        for number in 0..element.count {
            let fault = |cause: &dyn std::fmt::Display| bad_input!("{} {number}: {cause}", element.name);
            let record = match header.encoding {
                Encoding::BinaryLittleEndian => parser.read_little_endian_element(&mut body, element),
                Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut body, element),
                Encoding::Ascii => {
                    let row = rows.next().ok_or_else(|| fault(&"the file ends early"))?;
                    let parsed = parser.read_ascii_element(row.text, element);
                    Ok(parsed
                        .map_err(|error| bad_input!("line {}: {}", header_lines + row.number, first_line(&error)))?)
                }
            };
            let Record { point, corners, color } = record.map_err(|_| fault(&"the file ends early, or is damaged"))?;
            if let Some(corner) = corners.iter().find(|corner| corner.index() >= vertex_count) {
                return Err(fault(&format_args!(
                    "there is no vertex {}: there are {vertex_count}",
                    corner.0.cast_signed()
                )));
            }
            match element.name.as_str() {
                "vertex" => mesh.points.push(point),
                "face" | "edge" => mesh.add(&corners, color.map(Color::Rgb)),
                _ => {}
            }
        }
    }
    mesh.into_board(0)
}

fn first_line(error: &dyn std::fmt::Display) -> String {
    error.to_string().lines().next().unwrap_or_default().chars().take(200).collect()
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let (mesh, draft) = (Mesh::of(document)?, document.draft());
    let has_long_faces = mesh.polygons.iter().any(|corners| corners.len() > 255);
    let list = format!("property list {} int vertex_indices\n", if has_long_faces { "int" } else { "uchar" });
    let is_text = !mesh.polygons.iter().all(|corners| corners.len() == mesh.polygons[0].len());
    let mut out = format!("ply\nformat {} 1.0\n", if is_text { "ascii" } else { "binary_little_endian" }).into_bytes();
    let [vertex_colors, edge_colors, face_colors] = ElementKind::ALL.map(|kind| colors(document, kind));
    for (name, count, properties, colors) in [
        ("vertex", mesh.points.len(), "property double x\nproperty double y\nproperty double z\n", &vertex_colors),
        ("face", mesh.polygons.len(), &list, &face_colors),
        ("edge", mesh.segments.len(), "property int vertex1\nproperty int vertex2\n", &edge_colors),
    ] {
        let channels =
            if colors.is_empty() { "" } else { "property uchar red\nproperty uchar green\nproperty uchar blue\n" };
        if count > 0 || name != "edge" {
            let _ = write!(out, "element {name} {count}\n{properties}{channels}");
        }
    }
    out.extend(b"end_header\n");
    let mut body = Body { out, is_text };
    for (vertex, point) in mesh.points.iter().enumerate() {
        point.to_array().into_iter().for_each(|x| body.number(x, &x.to_le_bytes()));
        body.end_record(vertex_colors.get(vertex));
    }
    for (face, corners) in mesh.polygons.iter().enumerate() {
        body.number(corners.len(), &corners.len().to_le_bytes()[..if has_long_faces { 4 } else { 1 }]);
        corners.iter().for_each(|corner| body.number(corner, &corner.0.to_le_bytes()));
        body.end_record(face_colors.get(face));
    }
    for edge in super::loose_edges(draft) {
        draft.ends(edge).into_iter().for_each(|end| body.number(end, &end.0.to_le_bytes()));
        body.end_record(edge_colors.get(edge.index()));
    }
    Ok(body.out)
}

struct Body {
    out: Vec<u8>,
    is_text: bool,
}

impl Body {
    fn number(&mut self, text: impl std::fmt::Display, binary: &[u8]) {
        if self.is_text { _ = write!(self.out, "{text} ") } else { self.out.extend(binary) }
    }

    fn end_record(&mut self, color: Option<&[u8; 3]>) {
        color.into_iter().flatten().for_each(|&channel| self.number(channel, &[channel]));
        if self.is_text {
            self.out.pop();
            self.out.push(b'\n');
        }
    }
}

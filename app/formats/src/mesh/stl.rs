//! STL: loose triangles. It is read as text or binary, and written as binary.

use std::io::Cursor;

use surfboard_modelling::Document;
use surfboard_sdk::{
    Error, Result, bad_input,
    board::{Point, Vertex},
};

use super::{Mesh, triangles};
use crate::{Opened, files};

const HEADER: usize = 84;
const TRIANGLE: usize = 50;

pub fn read(bytes: &[u8]) -> Result<Opened> {
    // Some binary files begin with the word that text does, so it is the length that tells.
    let claimed = bytes.get(80..HEADER).map(|count| u32::from_le_bytes(count.try_into().expect("four bytes")) as usize);
    let is_binary = claimed.is_some_and(|count| bytes.len() == HEADER + TRIANGLE * count);
    let text = (!is_binary).then(|| files::text(bytes).to_ascii_lowercase());
    // The reader goes by the first word, and takes one solid.
    let tidy = match text.as_deref().map(str::trim_start) {
        None => [&[0; 80], &bytes[80..]].concat(),
        Some(text) if text.starts_with("solid") && !text.contains('\0') => {
            let is_frame = |line: &str| line.trim_start().trim_start_matches("end").starts_with("solid");
            let facets = text.split(['\n', '\r']).filter(|line| !is_frame(line));
            let end = text.contains("endsolid").then_some("endsolid");
            ["solid all"].into_iter().chain(facets).chain(end).collect::<Vec<_>>().join("\n").into_bytes()
        }
        Some(_) => {
            let room = bytes.len().saturating_sub(HEADER) / TRIANGLE;
            return Err(bad_input!("it claims {} triangles, but has room for {room}", claimed.unwrap_or_default()));
        }
    };
    let (mut mesh, mut cursor) = (Mesh::default(), Cursor::new(tidy));
    for (number, triangle) in stl_io::create_stl_reader(&mut cursor).map_err(|error| bad_input!("{error}"))?.enumerate()
    {
        let triangle = triangle.map_err(|error| bad_input!("triangle {number}: {error:.200}"))?;
        mesh.points.extend(triangle.vertices.map(|vertex| Point::from(vertex.0.map(f64::from))));
        mesh.add(&[0, 1, 2].map(|corner| Vertex::new(3 * number + corner)), None);
    }
    mesh.into_board(0)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    if document.draft().face_count() == 0 {
        return Err(bad_input!("STL holds only faces, and this board has none"));
    }
    let vector = |point: Point| stl_io::Vector(point.as_vec3().to_array());
    let facets = triangles(document.draft()).into_iter().map(|(_, [a, b, c])| stl_io::Triangle {
        normal: vector((b - a).cross(c - a).normalize_or_zero()),
        vertices: [a, b, c].map(vector),
    });
    let mut out = Vec::new();
    stl_io::write_stl(&mut out, facets).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(out)
}

//! Wavefront OBJ: its vertices, faces and lines. A board needs the file's own numbering of the vertices and errors that
//! name a line, which the general OBJ crates do not give.

use std::io::Write;

use surfboard_modelling::Document;
use surfboard_sdk::{Result, bad_input, board::Vertex};

use super::{Mesh, lines::lines};
use crate::{Opened, files};

pub fn read(bytes: &[u8]) -> Result<Opened> {
    let text = files::text(bytes);
    let mut lines = lines(&text);
    let (mut mesh, mut words, mut corners) = (Mesh::default(), Vec::new(), Vec::new());
    // The highest vertex that is referred to, which may be defined later, and where.
    let mut highest = (0, 0);
    while let Some(mut line) = lines.next() {
        words.clear();
        words.extend(line.words.by_ref());
        while let Some(last) = words.pop_if(|word| word.ends_with('\\')) {
            words.extend(last.strip_suffix('\\').filter(|word| !word.is_empty()));
            words.extend(lines.next().into_iter().flat_map(|more| more.words));
        }
        match words[..] {
            ["v", ref coordinates @ ..] => mesh.points.push(line.point_from(coordinates.iter().copied())?),
            [keyword @ ("f" | "l"), ref references @ ..] => {
                corners.clear();
                for reference in references {
                    let index: i64 =
                        line.parse(reference.split('/').next().unwrap_or_default(), "a vertex's number")?;
                    let number = if index < 0 { index + 1 + mesh.points.len() as i64 } else { index };
                    let number = u32::try_from(number).ok().filter(|&number| number > 0);
                    let number = number
                        .ok_or_else(|| line.error(format_args!("there is no vertex {index}: OBJ counts from 1")))?;
                    highest = highest.max((number, line.number));
                    corners.push(Vertex(number - 1));
                }
                match keyword {
                    "f" if corners.len() < 3 => return Err(line.error("a face needs at least three corners")),
                    "f" => mesh.add(&corners, None),
                    _ => corners.windows(2).for_each(|ends| mesh.add(ends, None)),
                }
            }
            _ => {}
        }
    }
    if let (vertex, line) = highest
        && vertex as usize > mesh.points.len()
    {
        return Err(bad_input!("line {line}: there is no vertex {vertex}: there are {}", mesh.points.len()));
    }
    mesh.into_board(1)
}

pub fn write(document: &Document) -> Result<Vec<u8>> {
    let mesh = Mesh::of(document)?;
    let mut out = Vec::new();
    for point in &mesh.points {
        let _ = writeln!(out, "v {} {} {}", point.x, point.y, point.z);
    }
    let faces = mesh.polygons.iter().map(|corners| (b'f', corners));
    for (keyword, corners) in faces.chain(mesh.segments.iter().map(|ends| (b'l', &ends[..]))) {
        out.push(keyword);
        corners.iter().for_each(|corner| _ = write!(out, " {}", corner.0 + 1));
        out.push(b'\n');
    }
    Ok(out)
}

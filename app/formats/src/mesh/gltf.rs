//! glTF 2.0, for viewers and game engines: coloured triangles, and lines for the edges on no face.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use surfboard_modelling::{Document, palette::Palette};
use surfboard_sdk::{
    Result, bad_input,
    board::{ElementKind, Point},
};

use super::{colors, loose_edges, triangles};

// The numbers that the specification gives these things.
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

/// glTF's colours are linear.
fn linear(channel: u8) -> f64 {
    let x = f64::from(channel) / 255.0;
    if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) }
}

/// The JSON, without the buffer's address, and the buffer.
fn model(document: &Document) -> Result<(Value, Vec<u8>)> {
    let (draft, palette) = (document.draft(), Palette::standard());
    let [_, edge_colors, face_colors] = ElementKind::ALL.map(|kind| colors(document, kind));
    let faces = triangles(draft).into_iter().flat_map(|(face, corners)| {
        corners.map(|point| (point, *face_colors.get(face.index()).unwrap_or(&palette.face)))
    });
    let edges = loose_edges(draft).into_iter().flat_map(|edge| {
        draft.ends(edge).map(|end| (draft.position(end), *edge_colors.get(edge.index()).unwrap_or(&palette.wire)))
    });

    let (mut buffer, mut views, mut accessors, mut primitives) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (mode, corners) in [(TRIANGLES, faces.collect::<Vec<_>>()), (LINES, edges.collect())]
        .into_iter()
        .filter(|(_, corners)| !corners.is_empty())
    {
        let (points, colors): (Vec<Point>, Vec<Point>) =
            corners.into_iter().map(|(point, color)| (point, Point::from(color.map(linear)))).unzip();
        primitives.push(json!({"mode": mode, "material": 0, "attributes": {"POSITION": accessors.len(), "COLOR_0": accessors.len() + 1}}));
        for values in [points, colors] {
            let [min, max] = [Point::min, Point::max]
                .map(|choose| values.iter().copied().fold(values[0], choose).as_vec3().to_array());
            accessors.push(json!({"bufferView": views.len(), "componentType": FLOAT, "type": "VEC3", "count": values.len(), "min": min, "max": max}));
            views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 12 * values.len(), "target": ARRAY_BUFFER}));
            buffer.extend(values.iter().flat_map(|value| value.as_vec3().to_array()).flat_map(f32::to_le_bytes));
        }
    }
    if primitives.is_empty() || buffer.len() > 1 << 31 {
        return Err(bad_input!("glTF needs at least one edge, and holds at most 2 GB"));
    }
    let model = json!({
        "asset": {"version": "2.0", "generator": "Surfboard"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        // A board has z up, and glTF y.
        "nodes": [{"mesh": 0, "rotation": [-std::f64::consts::FRAC_1_SQRT_2, 0, 0, std::f64::consts::FRAC_1_SQRT_2]}],
        "meshes": [{"primitives": primitives}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": buffer.len()}],
    });
    Ok((model, buffer))
}

pub fn write_text(document: &Document) -> Result<Vec<u8>> {
    let (mut model, buffer) = model(document)?;
    model["buffers"][0]["uri"] =
        format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer)).into();
    Ok(serde_json::to_vec(&model)?)
}

pub fn write_binary(document: &Document) -> Result<Vec<u8>> {
    let (model, buffer) = model(document)?;
    let mut json = serde_json::to_vec(&model)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + buffer.len()), word(json.len()), *b"JSON"];
    Ok([header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", &buffer].concat())
}

//! What is written is read again, and damaged files are refused in words.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use surfboard_formats::{Format, open};
use surfboard_modelling::Document;
use surfboard_sdk::{
    Error, Job, Result,
    board::{Element, Face, Vertex},
    marks::Color,
};

fn board(recipe: &str) -> Document {
    open(recipe, 0, Job::default()).unwrap().document
}

fn write(document: &Document, extension: &str) -> Vec<u8> {
    Format::for_writing(&Path::new("x").with_extension(extension)).unwrap().serialize(document).unwrap()
}

fn parse(extension: &str, bytes: impl AsRef<[u8]>) -> Result<Document> {
    Ok(Format::for_reading(&Path::new("x").with_extension(extension))?.parse(bytes.as_ref(), 0)?.document)
}

/// The edges by the names of their ends, sorted.
fn named_edges(document: &Document) -> Vec<[String; 2]> {
    let name = |end: Vertex| document.labels.get(&Element::Vertex(end)).cloned().unwrap_or(end.0.to_string());
    let mut edges: Vec<_> = document.draft().edge_list().iter().map(|ends| ends.map(name)).collect();
    edges.iter_mut().for_each(|ends| ends.sort());
    edges.sort();
    edges
}

#[test]
fn meshes_keep_their_surface_positions_and_colours() {
    for name in ["bottle", "band", "prism(300)", "cycle(300) | planar", "petersen"] {
        for extension in ["off", "obj", "ply", "wrl"] {
            let (mut document, face) = (board(name), Element::Face(Face(1)));
            if extension != "obj" && name != "petersen" {
                document.paint.set(face, Color::Rgb([1, 0, 200]));
            }
            let back = parse(extension, write(&document, extension)).unwrap();
            assert_eq!(
                (back.shape.topology(), back.draft().positions(), back.paint.get(face)),
                (document.shape.topology(), document.draft().positions(), document.paint.get(face)),
                "{name}.{extension}"
            );
        }
    }
}

#[test]
fn triangle_soup_is_a_surface_again() {
    for name in ["ring", "football", "band"] {
        let document = board(name);
        let back = parse("stl", write(&document, "stl")).unwrap();
        assert_eq!(
            (back.shape.name(), back.draft().vertex_count()),
            (document.shape.name(), document.draft().vertex_count())
        );
    }
}

#[test]
fn graphs_keep_their_edges() {
    for name in ["petersen", "cycle(70)", "football"] {
        for extension in ["graphml", "dot", "g6", "edges", "csv", "tsv"] {
            let document = board(name);
            let back = parse(extension, write(&document, extension)).unwrap();
            assert_eq!(back.draft().vertex_count(), document.draft().vertex_count(), "{name}.{extension}");
            assert_eq!(named_edges(&back), named_edges(&document), "{name}.{extension}");
        }
    }
}

#[test]
fn labels_stay_text() {
    let names = ["a \"b\"; c -- d", "</data><x>&amp;", "back\\slash\\N\\", "=1+1", "Zoë, 東"];
    let mut document = board("cycle(5)");
    document.labels =
        Arc::new(BTreeMap::from_iter((0..).map(|v| Element::Vertex(Vertex(v))).zip(names.map(String::from))));
    for extension in ["graphml", "dot"] {
        assert_eq!(parse(extension, write(&document, extension)).unwrap().labels, document.labels, "{extension}");
    }
    let table = String::from_utf8(write(&document, "csv")).unwrap();
    assert!(table.lines().flat_map(|row| row.split(',')).all(|cell| !cell.trim_start_matches('"').starts_with('=')));
}

/// A triangle with a tail, in each format that holds only a graph.
const PAWS: [(&str, &[u8]); 10] = [
    ("edges", b"# a paw\n0 1\n1\t2 0.5\n\n2 0\n2 3\n"),
    ("csv", b"\xEF\xBB\xBFsource,target\r\n0,1\r\n\"1\",\"2\"\r\n2, 0\r\n2,3\r\n,\r\n"),
    ("csv", b"sep=;\nFrom;To;Weight\n0;1.00E+00;0,5\n1.0;2;1\n2;0;1\n2;3;1"),
    ("dot", b"/* a paw */ strict graph \"g\" { node [shape=point]; 0 -- 1 -- 2; 2 -- {0 \"3\"} // end\n}"),
    ("gv", b"digraph { 0 -> 1 [label=<<b>x</b>>]; subgraph s { 1:n -> 2 } 2 -> 0, 3 }"),
    ("g6", b">>graph6<<Cx\r\n"),
    ("s6", b":CcM\n"),
    ("col", b"c a paw\np edge 4 4\ne 1 2\ne 2 3\ne 3 1\ne 3 4\n"),
    ("pc", b">>planar_code<<\x04\x02\x03\0\x03\x01\0\x01\x02\x04\0\x03\0"),
    (
        "graphml",
        br#"<graphml><graph><node id="n0"/><node id="n1"/><node id="n2"/><node id="n3"/><edge source="n0" target="n1"/>
            <edge source="n1" target="n2"/><edge source="n2" target="n0"/><edge source="n2" target="n3"/></graph></graphml>"#,
    ),
];

#[test]
fn a_graph_is_the_same_in_every_format() {
    for (extension, bytes) in PAWS {
        let paw = parse(extension, bytes).unwrap_or_else(|error| panic!("{extension}: {error}"));
        assert_eq!(named_edges(&paw), [["0", "1"], ["0", "2"], ["1", "2"], ["2", "3"]], "{extension}");
    }
}

#[test]
fn doubtful_rows_of_a_table_are_pointed_out() {
    for (text, message) in [
        ("from,to\n0,1\n#REF!,2", "line 3: #REF! is a spreadsheet's error"),
        ("from\tto\tweight\n0\t1\t5\n1\t\t7", "line 3: an edge needs two names"),
        ("0,1\n1,2\n2,n/a", "took “n/a” for a vertex"),
        ("Host,Guest\na,b\nb,c", "took “Host, Guest” for an edge"),
    ] {
        let read = Format::for_reading(Path::new("x.csv")).unwrap().parse(text.as_bytes(), 0);
        let said = read.map_or_else(|error| error.to_string(), |opened| opened.notes.concat());
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn wild_sizes_and_nesting_are_refused() {
    let ply = "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nproperty float y\nend_header\n";
    for (extension, text, cause) in [
        ("ply", ply.to_string(), "too short"),
        ("col", "p edge 4000000000 0".into(), "too large"),
        ("s6", ":~~~~~~~~".into(), "too large"),
        ("dot", format!("graph {}", "{".repeat(100_000)), "nest"),
        ("wrl", format!("#VRML V2.0 utf8\n{}", "Group { children [".repeat(100_000)), "nest"),
        ("graphml", format!("<graphml>{}", "<graph>".repeat(100_000)), "nest"),
    ] {
        let error = parse(extension, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{extension}: {error}");
    }
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let mut solid = board("pyramid(4)");
    solid.paint.set(Element::Face(Face(1)), Color::Accent);
    let written =
        ["off", "obj", "ply", "stl", "wrl", "graphml", "dot"].map(|extension| (extension, write(&solid, extension)));
    written.into_iter().chain(PAWS.map(|(extension, bytes)| (extension, bytes.to_vec()))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_gives_a_board_or_a_refusal(
        changes in prop::collection::vec((any::<Index>(), 0..4usize, prop::collection::vec(prop_oneof![any::<u8>(), prop::sample::select(&b"0019 -\n\"\\{}[]<>,e"[..])], 0..3)), 1..4),
    ) {
        for (extension, mut bytes) in samples() {
            for (place, length, new) in &changes {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..(start + length).min(bytes.len()), new.iter().copied());
            }
            for end in [bytes.len(), changes[0].0.index(bytes.len() + 1)] {
                prop_assert!(matches!(parse(extension, &bytes[..end]), Ok(_) | Err(Error::BadInput(_))));
            }
        }
    }
}

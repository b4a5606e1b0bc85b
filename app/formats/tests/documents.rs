//! Surfboard's own format.

use std::path::Path;

use proptest::{prelude::*, test_runner::RngSeed};
use surfboard_formats::{Format, open};
use surfboard_modelling::{Document, catalogue};
use surfboard_sdk::{Error, Job, Result};

/// Uses every part of format version 1. It must open, whole, for ever.
const VERSION_1: &str = include_str!("version-1.ron");

fn parse(text: &str) -> Result<Document> {
    Ok(Format::for_reading(Path::new("x.ron"))?.parse(text.as_bytes(), 0)?.document)
}

fn text_of(document: &Document) -> String {
    String::from_utf8(Format::for_writing(Path::new("x.ron")).unwrap().serialize(document).unwrap()).unwrap()
}

#[test]
fn a_document_of_version_1_is_saved_as_it_was() {
    assert_eq!(text_of(&parse(VERSION_1).unwrap()), VERSION_1);
}

#[test]
fn it_reads_the_same_as_editors_save_it() {
    let commented = format!("// mine\n/* all mine */ {}", VERSION_1.replace("version: 1,", "version : 1 , // first"));
    for text in [format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")), commented] {
        assert_eq!(parse(&text), parse(VERSION_1));
    }
}

#[test]
fn every_kind_of_board_comes_back_the_same() {
    let awkward = ["torus(1,1)", "klein-bottle(2,1) | kis", "moebius(1,2) | fill | dual", "cube | holes(0,1)"];
    for name in catalogue::entries().iter().map(|entry| entry.name.as_str()).chain(awkward) {
        let document = open(name, 0, Job::default()).unwrap().document;
        assert_eq!(parse(&text_of(&document)).unwrap(), document, "{name}");
    }
}

#[test]
fn half_finished_work_is_a_legal_document() {
    let text = "Board(version: 1, vertices: [(0,0,0), (1,0,0), (0,1,0), (2,2,2)], edges: [(0,1), (1,2), (2,0), (2,3)], faces: [[0,1,2]])";
    let draft = parse(text).unwrap();
    assert_eq!(draft.shape.obstacles()[0].to_string(), "edge 3 lies on no face");
    assert_eq!(parse(&text_of(&draft)).unwrap(), draft);
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        ("version: 1,\n  recipe", "version: 3,\n  recipe", "format version 3"),
        ("Board(", "Bored(", "not a Surfboard document"),
        ("labels", "lables", "line 32"),
        ("(face(1), category(2))", "(face(9), category(2))", "face 9, which does not exist"),
        ("columns: 2", "columns: 3", "the chart does not fit"),
        ("(0.5, 0.0, 0.0)", "(NaN, 0.0, 0.0)", "vertex 0 has a coordinate"),
        ("size: 300", "size: 0", "size or turn is out of range"),
    ] {
        let error = parse(&VERSION_1.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_character_gives_a_document_or_a_refusal(place in 0..VERSION_1.len(), new in prop::sample::select(&b"0159-,[]() \""[..])) {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        bytes[place] = new;
        prop_assert!(matches!(parse(&String::from_utf8_lossy(&bytes)), Ok(_) | Err(Error::BadInput(_))));
    }
}

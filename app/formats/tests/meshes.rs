//! Meshes from other programs.

use std::path::Path;

use surfboard_formats::{Format, Opened, open};
use surfboard_sdk::{
    Result,
    board::{Element, Face},
    marks::Color,
};

fn format(extension: &str) -> &'static Format {
    Format::of(&Path::new("x").with_extension(extension)).unwrap()
}

fn parse(extension: &str, text: &str) -> Result<Opened> {
    format(extension).parse(text.as_bytes())
}

const SQUARE_OFF: &str = "OFF\n4 2 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2\n3 0 2 3\n";

#[test]
fn a_mesh_is_the_same_however_it_is_written() {
    let square = parse("off", SQUARE_OFF).unwrap().document;
    for (extension, text) in [
        ("off", format!("\u{FEFF}{}", SQUARE_OFF.replace('\n', "\r\n").replace(' ', "\t"))),
        ("off", SQUARE_OFF.replace('\n', "\r")),
        ("off", SQUARE_OFF.replace("OFF\n", "# a square\n\nCOFF")),
        ("off", SQUARE_OFF.replace("OFF\n", "").replace("1 1 0", "1.0 +1 0e0 # corner")),
        (
            "OBJ",
            "mtllib none.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0 1\nv 0 1 0\nvn 0 0 1\nf 1/1/1 2//1 \\\n 3\nf -4 -2 -1".into(),
        ),
    ] {
        let opened = parse(extension, &text).unwrap();
        assert_eq!((opened.document, opened.notes), (square.clone(), vec![]), "{text}");
    }
}

#[test]
fn pieces_are_welded_and_pinches_split() {
    let soup = parse("obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 0 1e-8\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 4 5 6").unwrap();
    assert_eq!((soup.document.shape.name(), soup.notes), ("disc".into(), vec!["welded 2 vertices to others".into()]));
    let bow = parse("obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv -1 0 0\nv -1 -1 0\nf 1 2 3\nf 1 4 5").unwrap();
    assert_eq!(
        (bow.document.shape.topology().pieces, bow.notes),
        (2, vec!["split off 1 vertex where faces met only in a point".into()])
    );
}

#[test]
fn boards_and_their_colours_survive_a_round_trip() {
    for (name, extension) in ["bottle", "band", "petersen"].into_iter().flat_map(|name| [(name, "off"), (name, "obj")])
    {
        let mut document = open(name).unwrap().document;
        if extension == "off" && name != "petersen" {
            document.paint.set(Element::Face(Face(3)), Color::Rgb([1, 0, 200]));
        }
        let back = format(extension).parse(&format(extension).serialize(&document).unwrap()).unwrap().document;
        assert_eq!(
            (back.shape.topology(), back.draft().positions(), &back.paint),
            (document.shape.topology(), document.draft().positions(), &document.paint)
        );
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (extension, text, message) in [
        ("off", " \n".into(), "the file is empty"),
        ("off", SQUARE_OFF.replace("4 2 0", "4 4000000000 0"), "line 2: the file is too short"),
        ("off", SQUARE_OFF.replace("4 2 0", "4 3 0"), "faces are missing"),
        ("off", SQUARE_OFF.replace("1 1 0", "1 1,5 0"), "line 5: “1,5” is not a number; write decimals with a point"),
        ("off", SQUARE_OFF.replace("2 3\n", "2 4\n"), "line 8: there is no vertex 4"),
        ("obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 0".into(), "line 4: there is no vertex 0"),
        ("obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 2 1 3\nf 1 2 3".into(), "between vertices 1 and 2"),
    ] {
        let error = parse(extension, &text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

//! Meshes from other programs.

use std::path::Path;

use surfboard_formats::{Format, Opened};
use surfboard_sdk::Result;

fn format(extension: &str) -> &'static Format {
    Format::for_reading(&Path::new("x").with_extension(extension)).unwrap()
}

fn parse(extension: &str, text: &str) -> Result<Opened> {
    format(extension).parse(text.as_bytes(), 0)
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
            "ply",
            "ply\r\nformat ascii 1.0\r\ncomment mine\r\nelement vertex 4\r\nproperty float x\r\nproperty float y\r\n\
             property float z\r\nelement face 2\r\nproperty list uchar uint vertex_index\r\nend_header\r\n"
                .to_string()
                + SQUARE_OFF.strip_prefix("OFF\n4 2 0\n").unwrap(),
        ),
        (
            "wrl",
            "#VRML V2.0 utf8\nShape { geometry IndexedFaceSet { coordIndex [0,1,2,-1, 0 2 3] # last\n\
             coord Coordinate { point [0 0 0, 1 0 0, 1 1 0, 0 1 0,] } } }"
                .into(),
        ),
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

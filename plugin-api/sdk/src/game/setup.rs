//! The usual text for where pieces stand: a list of faces and ranges for each player, parted by `/`, as in `0-2,7/12`.

use surfboard_board::{Board, Face};

use crate::{Result, bad_input};

/// Each player's faces. A face off the board, or named twice, is bad input.
pub fn parse_position(text: &str, board: &Board) -> Result<Vec<Vec<Face>>> {
    let face = |text: &str| match text.trim().parse::<usize>() {
        Ok(face) if face < board.face_count() => Ok(face),
        Ok(face) => Err(bad_input!("there is no face {face}: the board has {}, numbered from 0", board.face_count())),
        Err(_) => Err(bad_input!("“{text}” is not a face's number; write a position like 0-2,7/12")),
    };
    let mut is_taken = vec![false; board.face_count()];
    let mut lists = Vec::new();
    for list in text.split('/') {
        let mut faces = Vec::new();
        for item in list.split(',').filter(|item| !item.trim().is_empty()) {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let (first, last) = (face(first)?, face(last)?);
            for face in (first.min(last)..=first.max(last)).map(Face::new) {
                if std::mem::replace(&mut is_taken[face.index()], true) {
                    return Err(bad_input!("face {face} is named twice"));
                }
                faces.push(face);
            }
        }
        lists.push(faces);
    }
    Ok(lists)
}

/// The text for each player's ascending faces.
pub fn position_text(lists: &[Vec<Face>]) -> String {
    let run_text = |run: &[Face]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let list_text =
        |faces: &Vec<Face>| faces.chunk_by(|a, b| a.0 + 1 == b.0).map(run_text).collect::<Vec<_>>().join(",");
    lists.iter().map(list_text).collect::<Vec<_>>().join("/")
}

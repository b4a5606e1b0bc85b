//! A match in the terminal, drawn from the same marks as in the studio. All of it goes to standard error, so that
//! standard output holds only the result.

use std::{collections::BTreeMap, io};

use surfboard_host::Situation;
use surfboard_modelling::{document::Ply, palette::Palette};
use surfboard_sdk::{
    Mark, Place, Result,
    board::{Draft, Element, Face},
    game::Player,
    marks::{Color, Shape},
};

use crate::output::tell;

const STONES: [char; 4] = ['●', '○', '◆', '◇'];
/// Larger boards are shown as lists of pieces alone.
const MOST_FACES_SHOWN: usize = 900;

pub enum Answer {
    Play(Ply),
    Undo,
    Quit,
}

pub fn announce(Ply(player, name): &Ply) {
    tell(&format!("{}: {name}", Palette::standard().player_name(*player)));
}

/// What stands on each face: a stone, then signs and labels.
fn contents(marks: &[Mark]) -> BTreeMap<Face, String> {
    let mut contents = BTreeMap::<Face, String>::new();
    for mark in marks {
        match mark {
            Mark::Piece { face, shape, color, .. } => contents.entry(*face).or_default().push(match (shape, color) {
                (Shape::Stone, Color::Player(player)) => STONES[*player as usize % STONES.len()],
                (Shape::Stone, _) => '◉',
                (Shape::Dot, _) => '*',
                (Shape::Ring, _) => '°',
                (Shape::Cross, _) => '×',
                (Shape::Square, _) => '▫',
            }),
            Mark::Label { at: Place::Face(face), text } => *contents.entry(*face).or_default() += text,
            _ => {}
        }
    }
    contents
}

/// A grid is drawn as one. Any other board is a list of its faces, each with its neighbours.
pub fn show(draft: &Draft, situation: &Situation) {
    let (draft, contents) = (situation.board.as_ref().unwrap_or(draft), contents(&situation.marks));
    let content = |face: Face| contents.get(&face).map_or("", String::as_str);
    let mut lines = vec![String::new()];
    if draft.face_count() > MOST_FACES_SHOWN {
        lines.push(contents.iter().map(|(face, content)| format!("{face}{content}")).collect::<Vec<_>>().join(" "));
    } else if let Some(grid) = draft.grid() {
        let cell = |face| format!("{:>4}", contents.get(&face).cloned().unwrap_or_else(|| face.to_string()));
        lines.extend((0..grid.rows).rev().map(|y| (0..grid.columns).map(|x| cell(grid.face(x, y))).collect()));
    } else if let Ok(board) = surfboard_sdk::board::Board::new(draft.clone()) {
        let graph = board.face_graph();
        let neighbours = |face: Face| graph.neighbours(face.0).iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let cells: Vec<_> =
            board.faces().map(|face| format!("{:>3} {:<2} ({})", face.0, content(face), neighbours(face))).collect();
        let rows: Vec<_> = cells.chunks(3).map(<[_]>::to_vec).collect();
        lines.push(crate::output::aligned("", &rows).trim_end().into());
    }
    let legend = (0..situation.players)
        .map(|player| format!("{} {}", STONES[player % STONES.len()], Palette::standard().player_name(player)));
    lines.extend([
        String::new(),
        format!("{}    {}", legend.collect::<Vec<_>>().join("  "), situation.status),
        situation.headline(),
    ]);
    tell(&lines.join("\n"));
}

/// Reads lines until one is a move, an action, `undo` or `quit`. The end of the input is `quit`.
pub fn ask(situation: &Situation, player: Player, refusal: impl Fn(Vec<Element>) -> Result<String>) -> Result<Answer> {
    let buttons =
        situation.choices_of(player).filter(|choice| choice.clicks.is_empty()).map(|choice| choice.ply.1.as_str());
    let words: Vec<_> = buttons.take(5).chain(["moves", "undo", "quit"]).collect();
    loop {
        tell(&format!("Type a move, or: {}", words.join(", ")));
        let Some(Ok(line)) = io::stdin().lines().next() else { return Ok(Answer::Quit) };
        let typed = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let named = |is_same: fn(&str, &str) -> bool| {
            situation.choices_of(player).find(|choice| is_same(&choice.ply.1, &typed))
        };
        if let Some(choice) = named(str::eq).or_else(|| named(str::eq_ignore_ascii_case)) {
            return Ok(Answer::Play(choice.ply.clone()));
        }
        match typed.to_lowercase().as_str() {
            "undo" => return Ok(Answer::Undo),
            "quit" => return Ok(Answer::Quit),
            "moves" | "" => {
                tell(&situation.choices_of(player).map(|choice| choice.ply.1.as_str()).collect::<Vec<_>>().join(", "))
            }
            _ => {
                let reason = typed.parse().ok().map(|face| refusal(vec![Element::Face(Face(face))])).transpose()?;
                tell(&format!(
                    "“{typed}” is not legal{}",
                    reason.filter(|reason| !reason.is_empty()).map_or(String::new(), |reason| format!(": {reason}"))
                ));
            }
        }
    }
}

//! Closed curves from words, slopes and lists of faces.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use surfboard_sdk::{board::Seam, prelude::*};

/// The most edges that all curves together may cross, and the most curves.
const LONGEST: usize = 200_000;
const MOST_CURVES: usize = 1000;

/// The side by which a closed curve leaves each face that it visits. It never leaves by the side that it came in by.
pub type Curve = Vec<Side>;

/// Pulls a closed walk's U-turns tight. Nothing if that leaves nothing.
pub fn tightened(board: &Board, walk: impl IntoIterator<Item = Side>) -> Option<Curve> {
    tightened_by(board, walk, |&side| side)
}

/// The same for steps that carry more than their sides.
pub fn tightened_by<T>(board: &Board, walk: impl IntoIterator<Item = T>, side: impl Fn(&T) -> Side) -> Option<Vec<T>> {
    let (mut curve, undoes) = (VecDeque::new(), |last: &T, next: &T| board.twin(side(last)) == Some(side(next)));
    for step in walk {
        if curve.pop_back_if(|last| undoes(last, &step)).is_none() {
            curve.push_back(step);
        }
    }
    while undoes(curve.back()?, curve.front()?) {
        curve.pop_front();
        curve.pop_back();
    }
    Some(curve.into())
}

pub fn check_size(curve_count: usize, length: usize) -> Result<()> {
    if curve_count > MOST_CURVES || length > LONGEST {
        return Err(bad_input!("that is too much: the limit is {MOST_CURVES} curves, crossing {LONGEST} edges in all"));
    }
    Ok(())
}

fn face(board: &Board, text: &str) -> Result<Face> {
    let face = text.trim().parse().ok().map(Face).filter(|face| face.index() < board.face_count());
    face.ok_or_else(|| bad_input!("“{text}” is not a face: the board has {}, numbered from 0", board.face_count()))
}

fn side_between(board: &Board, from: Face, to: Face) -> Result<Side> {
    board.side_towards(from, to).ok_or_else(|| bad_input!("faces {from} and {to} share no edge"))
}

pub fn from_path(board: &Board, text: &str) -> Result<Vec<Curve>> {
    let curve = |list: &str| {
        let items = list.split([',', ' ']).filter(|item| !item.is_empty());
        let mut faces: Vec<Face> = items.map(|item| face(board, item)).collect::<Result<_>>()?;
        // People often close the walk by naming its first face again.
        if faces.len() > 1 && faces.first() == faces.last() && board.side_towards(faces[0], faces[0]).is_none() {
            faces.pop();
        }
        let steps = faces.iter().zip(faces.iter().cycle().skip(1)).map(|(&from, &to)| side_between(board, from, to));
        tightened(board, steps.collect::<Result<Vec<_>>>()?)
            .ok_or_else(|| bad_input!("the walk pulls tight to nothing"))
    };
    text.split('/').map(curve).collect::<Result<_>>().map_err(|error| error.within("path"))
}

pub fn from_word(board: &Board, word: &str, start: Option<&str>) -> Result<Vec<Curve>> {
    let word: String = word.split_whitespace().collect();
    if let Some(stranger) = word.chars().find(|letter| !"abAB".contains(*letter)) {
        return Err(bad_input!("word: “{stranger}” is not one of the letters a, b, A and B"));
    }
    let starts: Vec<Side> = match start.map(|text| (text, text.split_once(','))) {
        None => vec![Side(0)],
        Some(("all", _)) => board.all_sides().collect(),
        Some((_, Some((from, to)))) => vec![side_between(board, face(board, from)?, face(board, to)?)?],
        Some((text, None)) => {
            return Err(bad_input!("start={text}: it must be two neighbouring faces, as in 3,4, or all"));
        }
    };
    let (mut curves, mut length) = (Vec::new(), 0);
    let mut is_crossed = vec![false; board.edge_count()];
    for start in starts {
        if !is_crossed[board.arrow(start).edge().index()] {
            let curve = repeat_word(board, &word, Walker::new(start))?;
            curve.iter().for_each(|&side| is_crossed[board.arrow(side).edge().index()] = true);
            length += curve.len();
            curves.push(curve);
            check_size(curves.len(), length)?;
        }
    }
    Ok(curves)
}

fn repeat_word(board: &Board, word: &str, start: Walker) -> Result<Curve> {
    let (mut walker, mut walk) = (start, Vec::new());
    loop {
        for letter in word.chars() {
            let aside = isize::from(letter.eq_ignore_ascii_case(&'b'));
            let face = board.face_of(walker.side);
            let back = if letter.is_uppercase() { board.arrows(face).len() as isize / 2 } else { 0 };
            let leaving = board.turn(walker, aside - back);
            let arrived = if letter.is_uppercase() { board.cross(leaving) } else { board.ahead(leaving) };
            walker =
                board.turn(arrived.ok_or_else(|| bad_input!("the word runs off the board at face {face}"))?, -aside);
            walk.push(leaving.side);
        }
        check_size(1, walk.len())?;
        if walker == start {
            return tightened(board, walk).ok_or_else(|| bad_input!("the word pulls tight to nothing"));
        }
    }
}

/// Evenly spaced parallel staircases that go p times along the rows and q times along the columns in all.
pub fn on_torus(board: &Board, text: &str) -> Result<Vec<Curve>> {
    let grid = board.grid().filter(|grid| grid.seam == Seam::Glued && grid.wraps);
    let grid = grid.ok_or_else(|| bad_input!("curve= needs a board made by torus(m,n)"))?;
    let numbers: Option<Vec<i32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[p, q]) = numbers.as_deref().filter(|numbers| *numbers != [0, 0]) else {
        return Err(bad_input!("curve={text}: it must be two whole numbers, not both 0, as in 2,3"));
    };
    let [m, n, p_size, q_size] = [grid.columns, grid.rows, p.unsigned_abs(), q.unsigned_abs()].map(|x| x as usize);
    let copies = gcd(p_size, q_size);
    check_size(copies, p_size * m + q_size * n)?;

    let (across, steps) = (p_size * m / copies, (p_size * m + q_size * n) / copies);
    let staircase = |copy: usize| {
        let (x, y) = if q == 0 { (0, copy * n / p_size) } else { (copy * m / q_size, 0) };
        let mut face = grid.face(x as u32, y as u32);
        let sides = (0..steps).map(|step| {
            let goes_across = (step + 1) * across / steps > step * across / steps;
            let side = board.side(
                face,
                if goes_across {
                    if p > 0 { 1 } else { 3 }
                } else if q > 0 {
                    2
                } else {
                    0
                },
            );
            face = board.neighbour(side).expect("a torus has no rim");
            side
        });
        sides.collect()
    };
    Ok((0..copies).map(staircase).collect())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The sides to cross on a shortest way from a face to one that `is_goal` accepts, and that face.
pub fn route(board: &Board, from: Face, is_goal: impl Fn(Face) -> bool) -> Option<(Vec<Side>, Face)> {
    let mut entered_by = FxHashMap::from_iter([(from, None)]);
    let mut queue = VecDeque::from([from]);
    let goal = loop {
        let face = queue.pop_front()?;
        if is_goal(face) {
            break face;
        }
        for (side, next) in board.sides(face).filter_map(|side| Some((side, board.neighbour(side)?))) {
            entered_by.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(side)
            });
        }
    };
    let mut sides: Vec<Side> =
        std::iter::successors(entered_by[&goal], |&side| entered_by[&board.face_of(side)]).collect();
    sides.reverse();
    Some((sides, goal))
}

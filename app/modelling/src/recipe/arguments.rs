use std::str::FromStr;

use surfboard_sdk::{
    Job, Result, bad_input,
    board::{Board, Edge, ElementKind, Face, MAX_ELEMENTS, Needs},
};

use super::{Recipe, Word};

/// A step's arguments, which its word's function takes from the front.
pub struct Arguments<'a> {
    /// Each argument after its name. The arguments of a closing list all have its name.
    remaining: std::vec::IntoIter<(&'static str, &'a str)>,
    /// Its seed is always the same, so a recipe means one board.
    pub job: Job<'a>,
}

impl<'a> Arguments<'a> {
    /// Checks their number against the word's signature.
    pub(super) fn new(word: &Word, texts: &'a [String], job: Job<'a>) -> Result<Self> {
        let (fixed, list) = word.slots();
        if texts.len() < fixed.len() || (texts.len() > fixed.len() && list.is_none()) {
            return Err(bad_input!("{} is written {}", word.name, word.usage()));
        }
        let names = fixed.into_iter().chain(list.into_iter().cycle());
        let remaining = names.zip(texts.iter().map(String::as_str)).collect::<Vec<_>>().into_iter();
        Ok(Self { remaining, job: Job { seed: 0, ..job } })
    }

    pub fn is_empty(&self) -> bool {
        self.remaining.len() == 0
    }

    fn next(&mut self) -> (&'static str, &'a str) {
        self.remaining.next().expect("a word takes no more arguments than its signature has")
    }

    /// All that remain, each read in the same way.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| read(self))).collect()
    }

    pub fn text(&mut self) -> &'a str {
        self.next().1
    }

    /// A whole number of at least `least`.
    pub fn count(&mut self, least: u32) -> Result<u32> {
        let (name, text) = self.next();
        let count = text.parse().ok().filter(|count| (least..=MAX_ELEMENTS as u32).contains(count));
        count.ok_or_else(|| bad_input!("{name} must be a whole number from {least} to {MAX_ELEMENTS}, not “{text}”"))
    }

    pub fn integer(&mut self) -> Result<i32> {
        let (name, text) = self.next();
        text.replace('−', "-").parse().map_err(|_| bad_input!("{name} must be a whole number, not “{text}”"))
    }

    fn index(&mut self, board: &Board, kind: ElementKind) -> Result<usize> {
        let (text, count) = (self.text(), board.count(kind));
        let index = text.parse().ok().filter(|&index| index < count);
        index.ok_or_else(|| bad_input!("there is no {} “{text}”: the board has {count}, numbered from 0", kind.noun(1)))
    }

    pub fn face(&mut self, board: &Board) -> Result<Face> {
        self.index(board, ElementKind::Face).map(Face::new)
    }

    pub fn edge(&mut self, board: &Board) -> Result<Edge> {
        self.index(board, ElementKind::Edge).map(Edge::new)
    }

    /// For each face, whether the closing list names it.
    pub fn faces(&mut self, board: &Board) -> Result<Vec<bool>> {
        let mut is_named = vec![false; board.face_count()];
        self.list(|arguments| arguments.face(board))?.into_iter().for_each(|face| is_named[face.index()] = true);
        Ok(is_named)
    }

    /// Groups of numbers in parentheses, one after another: `(1,2,3)(4,5)`.
    pub fn groups<T: FromStr>(&mut self) -> Result<Vec<Vec<T>>> {
        let (name, text) = self.next();
        let group = |group: &str| {
            let numbers = group
                .trim()
                .strip_prefix('(')?
                .strip_suffix(')')?
                .split([',', ' '])
                .filter(|number| !number.is_empty());
            numbers.map(|number| number.parse().ok()).collect()
        };
        let groups: Option<_> = text.split_inclusive(')').map(group).collect();
        groups.ok_or_else(|| bad_input!("{name} must be whole numbers in parentheses, as in (1,2,3), not “{text}”"))
    }

    /// A recipe within the recipe, which must give a surface.
    pub fn surface(&mut self) -> Result<Board> {
        let document = self.text().parse::<Recipe>()?.build(self.job)?;
        document.shape.board_for("it", Needs::SURFACE).cloned()
    }
}

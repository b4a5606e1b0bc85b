use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Face, MAX_ELEMENTS},
};

use super::Word;

/// A step's arguments, which its word's function takes from the front.
pub struct Arguments<'a> {
    /// Each argument after its name. The arguments of a closing list all have its name.
    remaining: std::vec::IntoIter<(&'static str, &'a str)>,
}

impl<'a> Arguments<'a> {
    /// Checks their number against the word's signature.
    pub(super) fn new(word: &Word, texts: &'a [String]) -> Result<Self> {
        let (fixed, list) = word.slots();
        if texts.len() < fixed.len() || (texts.len() > fixed.len() && list.is_none()) {
            return Err(bad_input!("{} is written {}", word.name, word.usage()));
        }
        let names = fixed.into_iter().chain(list.into_iter().cycle());
        Ok(Self { remaining: names.zip(texts.iter().map(String::as_str)).collect::<Vec<_>>().into_iter() })
    }

    pub fn is_empty(&self) -> bool {
        self.remaining.len() == 0
    }

    fn next(&mut self) -> (&'static str, &'a str) {
        self.remaining.next().expect("a word takes no more arguments than its signature has")
    }

    /// A whole number of at least `least`.
    pub fn count(&mut self, least: u32) -> Result<u32> {
        let (name, text) = self.next();
        let count = text.parse().ok().filter(|count| (least..=MAX_ELEMENTS as u32).contains(count));
        count.ok_or_else(|| bad_input!("{name} must be a whole number from {least} to {MAX_ELEMENTS}, not “{text}”"))
    }

    pub fn face(&mut self, board: &Board) -> Result<Face> {
        let (_, text) = self.next();
        let face = text.parse().ok().map(Face).filter(|face| face.index() < board.face_count());
        face.ok_or_else(|| {
            bad_input!("there is no face “{text}”: the board has {}, numbered from 0", board.face_count())
        })
    }

    /// For each face, whether the closing list names it.
    pub fn faces(&mut self, board: &Board) -> Result<Vec<bool>> {
        let mut is_named = vec![false; board.face_count()];
        while !self.is_empty() {
            is_named[self.face(board)?.index()] = true;
        }
        Ok(is_named)
    }
}

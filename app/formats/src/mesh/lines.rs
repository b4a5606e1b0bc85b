//! Text that is read a line at a time, as words.

use std::str::{FromStr, SplitAsciiWhitespace};

use surfboard_sdk::{Error, Result, bad_input, board::Point};

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub words: SplitAsciiWhitespace<'a>,
}

/// The lines that hold something besides a `#` comment. A carriage return by itself also ends a line.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).flat_map(|(line, number)| line.split('\r').map(move |line| (line, number)));
    lines.filter_map(|(line, number)| {
        let content = line.split_once('#').map_or(line, |(content, _)| content).trim_ascii();
        (!content.is_empty()).then(|| Line { number, words: content.split_ascii_whitespace() })
    })
}

impl Line<'_> {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        bad_input!("line {}: {cause}", self.number)
    }

    /// The next word, which must be `what`: "a coordinate".
    pub fn read<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let word = self.words.next().ok_or_else(|| self.error(format_args!("{what} is missing")))?;
        self.parse(word, what)
    }

    pub fn parse<T: FromStr>(&self, word: &str, what: &str) -> Result<T> {
        word.parse().map_err(|_| {
            let hint =
                if word.contains(',') { "; write decimals with a point, and part numbers with spaces" } else { "" };
            self.error(format_args!("“{word:.40}” is not {what}{hint}"))
        })
    }

    /// The point that the line begins with.
    pub fn point(&self) -> Result<Point> {
        self.point_from(self.words.clone())
    }

    pub fn point_from<'w>(&self, mut words: impl Iterator<Item = &'w str>) -> Result<Point> {
        let mut next =
            || self.parse(words.next().ok_or_else(|| self.error("a vertex needs three coordinates"))?, "a number");
        let point = Point::new(next()?, next()?, next()?);
        if point.is_finite() { Ok(point) } else { Err(self.error("a coordinate is not a finite number")) }
    }
}

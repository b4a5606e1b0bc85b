//! Reading text while keeping track of the line, for messages.

use std::str::{FromStr, SplitAsciiWhitespace};

use surfboard_sdk::{Error, Result, bad_input, board::Point};

/// How deep the brackets or elements of any format may nest.
pub const DEEPEST: usize = 200;

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    pub words: SplitAsciiWhitespace<'a>,
}

/// Each line after its number. A carriage return by itself also ends a line.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The lines that hold something besides a `#` comment.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    numbered(text).filter_map(|(number, line)| {
        let text = line.split_once('#').map_or(line, |(content, _)| content).trim_ascii();
        (!text.is_empty()).then(|| Line { number, text, words: text.split_ascii_whitespace() })
    })
}

/// For formats in which lines mean nothing.
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        bad_input!("line {}: {cause}", self.line)
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    pub fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !accepts(c)).unwrap_or(self.rest.len()))
    }

    /// Returns the rest.
    pub fn skip_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        self.take_while(accepts);
        self.rest
    }

    /// What stands between the double quotes that come next, with its backslashes.
    pub fn quoted(&mut self) -> Result<&'a str> {
        let mut is_escaped = false;
        let end = self.rest[1..].find(|c| {
            let closes = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
        let end = end.ok_or_else(|| self.error("this string is never closed"))?;
        Ok(&self.take(end + 2)[1..=end])
    }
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

//! Recipes: a generator followed by operators, as in `torus(6,4) | kis(0) | dual`.

mod arguments;
mod words;

use std::{fmt, str::FromStr};

pub(crate) use arguments::Arguments;
use surfboard_sdk::{Error, Result, bad_input, parameters::nearest};
pub use words::{Action, WORDS, Word};

use crate::document::{Document, Edit, Shape};

/// The most steps that a typed recipe may have.
const MOST_STEPS: usize = 10_000;

/// At least one step: a generator, and then operators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    steps: Vec<Step>,
}

/// A word and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub word: String,
    pub arguments: Vec<String>,
}

impl Recipe {
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    #[must_use]
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    pub fn build(&self) -> Result<Document> {
        let (first, rest) = (&self.steps[0], &self.steps[1..]);
        let Action::Generate(generate) = first.look_up()?.action else {
            return Err(bad_input!("{} changes a board, so it needs one before it, as in: cube | {first}", first.word));
        };
        let board = first.call(generate)?;
        operate(Document { recipe: Some(Self { steps: vec![first.clone()] }), ..Document::new(board) }, rest)
    }
}

/// Applies operators to a document, one after another.
pub fn operate(document: Document, steps: &[Step]) -> Result<Document> {
    steps.iter().try_fold(document, |document, step| Ok(document.after(step)?.0))
}

impl Step {
    pub fn new(word: &str, arguments: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { word: word.into(), arguments: arguments.into_iter().map(|argument| argument.to_string()).collect() }
    }

    pub fn look_up(&self) -> Result<&'static Word> {
        WORDS.iter().find(|word| word.name == self.word).ok_or_else(|| {
            match nearest(&self.word, WORDS.iter().map(|word| word.name)) {
                Some(word) => bad_input!("“{}” is not a recipe word; did you mean “{word}”?", self.word),
                None => bad_input!("“{}” is not a recipe word; `surfboard boards` lists them", self.word),
            }
        })
    }

    pub(crate) fn operate(&self, shape: &Shape) -> Result<Edit> {
        let Action::Operate(needs, operate) = self.look_up()?.action else {
            return Err(bad_input!("{} makes a new board, so it can only start a recipe", self.word));
        };
        let board = shape.board_for(&self.word, needs)?;
        self.call(|arguments| operate(board, arguments))
    }

    /// Calls the word's function, which must use up the arguments.
    fn call<T>(&self, function: impl FnOnce(&mut Arguments) -> Result<T>) -> Result<T> {
        let mut arguments = Arguments::new(self.look_up()?, &self.arguments)?;
        function(&mut arguments).map_err(|error| error.within(&self.word))
    }
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let steps = split(text, '|')?;
        if steps.len() > MOST_STEPS {
            return Err(bad_input!("a recipe may have at most {MOST_STEPS} steps"));
        }
        Ok(Self { steps: steps.into_iter().map(str::parse).collect::<Result<_>>()? })
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let (word, list) = match text.split_once('(') {
            None => (text, ""),
            Some((word, rest)) => {
                (word, rest.strip_suffix(')').ok_or_else(|| bad_input!("“{text}” must end with its “)”"))?)
            }
        };
        if word.is_empty() {
            return Err(bad_input!("the recipe has a step without a word; write it like: cube | kis(0) | dual"));
        }
        let arguments = if list.trim().is_empty() { Vec::new() } else { split(list, ',')? };
        Ok(Self::new(&word.trim().to_lowercase().replace('_', "-"), arguments))
    }
}

/// Splits text at the separators that are outside all parentheses, and trims the parts.
fn split(text: &str, separator: char) -> Result<Vec<&str>> {
    let (mut depth, mut is_balanced) = (0, true);
    let parts = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        is_balanced &= depth >= 0;
        letter == separator && depth == 0
    });
    let parts = parts.map(str::trim).collect();
    if is_balanced && depth == 0 { Ok(parts) } else { Err(bad_input!("the parentheses in “{text}” do not match")) }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.arguments.as_slice() {
            [] => write!(f, "{}", self.word),
            arguments => write!(f, "{}({})", self.word, arguments.join(",")),
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.steps.iter().map(Step::to_string).collect::<Vec<_>>().join(" | "))
    }
}

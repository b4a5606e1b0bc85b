//! Recipes: a generator followed by operators, as in `torus(6,4) | kis(0) | dual`.

mod arguments;
mod words;

use std::{fmt, str::FromStr};

pub(crate) use arguments::Arguments;
use surfboard_sdk::{Error, Job, Result, bad_input, parameters::nearest};
pub use words::{Action, WORDS, Word};

use crate::{
    catalogue,
    document::{Document, Edit, Shape},
};

/// The most steps that a typed recipe may have.
const MOST_STEPS: usize = 10_000;
/// How deep its parentheses may nest.
const DEEPEST: i32 = 32;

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

    /// Boards without natural coordinates come out with no shape: see [`Document::shaped`].
    pub fn build(&self, job: Job) -> Result<Document> {
        operate(self.steps[0].generate(job)?, &self.steps[1..], job)
    }
}

/// Applies operators to a document, one after another.
pub fn operate(document: Document, steps: &[Step], job: Job) -> Result<Document> {
    steps.iter().try_fold(document, |document, step| Ok(document.after(step, job)?.0))
}

impl Step {
    pub fn new(word: &str, arguments: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { word: word.into(), arguments: arguments.into_iter().map(|argument| argument.to_string()).collect() }
    }

    fn unknown(&self, what: &str, candidates: impl Iterator<Item = &'static str>) -> Error {
        match nearest(&self.word, candidates) {
            Some(word) => bad_input!("there is no {what} “{}”; did you mean “{word}”?", self.word),
            None => bad_input!(
                "there is no {what} “{}”; `surfboard boards` lists the names and the recipe words",
                self.word
            ),
        }
    }

    /// A catalogue name stands for its recipe, unless a generator has that name.
    fn generate(&self, job: Job) -> Result<Document> {
        match (Word::named(&self.word).map(|word| (word, word.action)), catalogue::find(&self.word)) {
            (Some((word, Action::Generate(generate))), entry)
                if entry.is_none_or(|_| !self.arguments.is_empty() || word.slots().0.is_empty()) =>
            {
                let board = self.call(word, job, generate)?;
                Ok(Document { recipe: Some(Recipe { steps: vec![self.clone()] }), ..Document::new(board) })
            }
            (_, Some(entry)) if self.arguments.is_empty() => entry.build(job),
            (_, Some(_)) => Err(bad_input!("{} takes no numbers", self.word)),
            (Some(_), _) => {
                Err(bad_input!("{} changes a board, so it needs one before it, as in: cube | {self}", self.word))
            }
            _ => Err(self.unknown(
                "board",
                catalogue::entries().iter().map(|entry| entry.name.as_str()).chain(words::names(true)),
            )),
        }
    }

    pub(crate) fn operate(&self, shape: &Shape, job: Job) -> Result<Edit> {
        match Word::named(&self.word).map(|word| (word, word.action)) {
            Some((word, Action::Operate(needs, operate))) => {
                let board = shape.board_for(&self.word, needs)?;
                self.call(word, job, |arguments| operate(board, arguments))
            }
            None if catalogue::find(&self.word).is_none() => Err(self.unknown("operator", words::names(false))),
            _ => Err(bad_input!("{} is a board, so it can only start a recipe", self.word)),
        }
    }

    fn call<T>(&self, word: &Word, job: Job, function: impl FnOnce(&mut Arguments) -> Result<T>) -> Result<T> {
        job.check()?;
        job.progress(None, word.name);
        function(&mut Arguments::new(word, &self.arguments, job)?).map_err(|error| error.within(word.name))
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
    let (mut depth, mut is_balanced, mut deepest) = (0, true, 0);
    let parts = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        (is_balanced, deepest) = (is_balanced && depth >= 0, deepest.max(depth));
        letter == separator && depth == 0
    });
    let parts = parts.map(str::trim).collect();
    if deepest > DEEPEST {
        return Err(bad_input!("a recipe's parentheses may nest at most {DEEPEST} deep"));
    }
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

//! Text for the terminal. Control characters from files and plugins never reach it.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use surfboard_sdk::{
    Error, Report,
    parameters::Parameter,
    report::{Table, value_text},
};

pub const OVER_BUDGET: u8 = 3;

fn harmless(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{FFFD}")
}

/// Prints a result. A reader that has gone away, as `head` does, is no error.
pub fn say(text: &str) {
    if let Err(error) = writeln!(io::stdout(), "{}", harmless(text.trim_end()))
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        tell(&format!("cannot write the result: {}", error.kind()));
        std::process::exit(1);
    }
}

/// Prints a message to standard error.
pub fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// Prints an error, and gives the exit code for it.
pub fn fail(error: &Error) -> ExitCode {
    tell(&format!("surfboard: {error}"));
    ExitCode::from(match error {
        Error::BadInput(_) => 2,
        Error::Stopped(_) => OVER_BUDGET,
        Error::Failed(_) => 1,
    })
}

/// Rows of cells, with the columns aligned.
pub fn aligned(indent: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = indent.to_owned();
        for (column, cell) in row.iter().enumerate() {
            let padding = if column + 1 < row.len() { widths[column] + 2 - cell.chars().count() } else { 0 };
            line.extend(cell.chars().chain(std::iter::repeat_n(' ', padding)));
        }
        line + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn report_text(report: &Report) -> String {
    let mut sections = Vec::new();
    for facts in report.facts.chunk_by(|a, b| a.heading == b.heading) {
        let rows: Vec<_> = facts.iter().map(|fact| vec![fact.label.clone(), fact.text()]).collect();
        sections.push(match facts[0].heading.as_str() {
            "" => aligned("", &rows),
            heading => format!("{heading}\n{}", aligned("  ", &rows)),
        });
    }
    for Table { title, columns, rows, .. } in &report.tables {
        let cells = rows.iter().map(|row| row.iter().map(value_text).collect());
        sections.push(format!(
            "{title}\n{}",
            aligned("  ", &std::iter::once(columns.clone()).chain(cells).collect::<Vec<_>>())
        ));
    }
    sections.extend(report.notes.iter().cloned().chain(report.standing.caveat()).map(|note| note + "\n"));
    sections.join("\n")
}

pub fn parameter_help(parameters: &[Parameter]) -> String {
    let describe = |Parameter { name, help, domain, default }: &Parameter| {
        let default = default.as_ref().map(|value| format!("; default {value}")).unwrap_or_default();
        format!("  {name}=  ({domain}{default})\n      {help}\n")
    };
    match parameters {
        [] => "It has no parameters.".into(),
        _ => format!("Parameters:\n{}", parameters.iter().map(describe).collect::<String>()),
    }
}

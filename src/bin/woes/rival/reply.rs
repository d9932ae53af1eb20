//! What came of one run of another solver.

use std::fmt;
use std::time::Duration;

use warehouse_woes::{Part, Solution};

use super::answers::{Answers, Number};
use super::cases::Case;
use super::evidence::NoAnswer;
use super::question::Question;
use super::run::{Cost, Stream, Transcript};
use crate::console::values::part_number;
use crate::console::{escape, report, shell};

/// How many lines are quoted from each end of a stream. Both ends matter, since Python names the
/// cause of a crash last, and Rust and Java name it first.
const QUOTED_LINES: usize = 6;
/// How many bytes are quoted from the end of a long line.
const QUOTED_BYTES: usize = 300;

#[derive(Clone)]
pub struct Reply {
    pub question: Question,
    pub verdict: Verdict,
    /// The parts that may be to blame for a crash: those whose right answer did not come before it.
    pub suspects: Vec<Part>,
    pub printed: Excerpt,
    /// How long the run took, with its build.
    pub time: Duration,
}

/// How a solver did on the [easy input](super::Evidence::Easy).
#[derive(Clone)]
pub struct EasyRun {
    pub case: Case,
    /// Its answers have not been read, so the verdict says only whether it crashed or timed out.
    pub reply: Reply,
    /// The parts whose right sum it printed anywhere.
    pub printed_parts: Vec<Part>,
}

/// The lines that a solver's right answers were read from in one run.
pub struct AnswerLines {
    stream: Stream,
    lines: Vec<String>,
}

/// How a solver did on one input. It is displayed in words that follow "the solver".
#[derive(Clone)]
pub enum Verdict {
    Right(Cost),
    /// There is at least one difference.
    Wrong(Vec<Difference>),
    Unanswered(NoAnswer),
}

/// One part on which the two solvers disagree.
#[derive(Clone)]
pub struct Difference {
    pub part: Part,
    ours: u128,
    theirs: String,
    /// Whether the answers differ by a multiple of 2^32, as they do if a 32-bit sum overflows.
    is_overflow: bool,
    /// The line that the solver's answer was read from.
    pub line: String,
}

/// The first and the last lines that a solver printed on each stream.
#[derive(Clone)]
pub struct Excerpt {
    stdout: Vec<String>,
    stderr: Vec<String>,
}

/// The first wrong answer to each part.
pub fn differences(answers: &Answers, solution: &Solution) -> Vec<Difference> {
    let differs = |&(part, theirs): &(Part, Number)| {
        let ours = solution.sum(part).filter(|_| !theirs.is(solution, part))?;
        let is_overflow = theirs.value.is_some_and(|value| value as u32 == ours as u32);
        let line = end_of(theirs.line);
        Some(Difference { part, ours, theirs: theirs.text.into(), is_overflow, line })
    };
    let mut differences: Vec<_> = answers.iter().filter_map(differs).collect();
    differences.dedup_by_key(|difference| difference.part);
    differences
}

impl Reply {
    /// Quotes what may explain the verdict on the input called `name`.
    pub fn quote(&self, name: &str) {
        match &self.verdict {
            Verdict::Unanswered(NoAnswer::TooMuchOutput) => {}
            Verdict::Unanswered(NoAnswer::Unclear(_, lines)) => {
                lines.iter().for_each(|line| report::quote(&end_of(line)));
                report::help(
                    "have it print its answers on standard output, and its log on standard error",
                );
            }
            Verdict::Unanswered(NoAnswer::Contradicted(_, lines)) => {
                lines.iter().for_each(|line| report::quote(&end_of(line)));
            }
            Verdict::Unanswered(NoAnswer::OnlyOnStderr(line)) => {
                report::quote(&end_of(line));
                report::help(&format!(
                    "if its answers are those on standard error, discard its standard output: {}",
                    shell::WITHOUT_OUTPUT
                ));
            }
            _ => self.printed.quote(name),
        }
    }
}

impl AnswerLines {
    pub(super) fn of(answers: &Answers, stream: Stream) -> Self {
        let mut lines: Vec<_> = answers.iter().map(|(_, number)| end_of(number.line)).collect();
        lines.dedup();
        Self { stream, lines }
    }

    /// Quotes the lines on our standard error, as those of the solver called `name`.
    pub fn quote(&self, name: &str) {
        let stream = self.stream.name();
        report::note(&format!(
            "the answers of {name} were read from lines like these, on {stream}:"
        ));
        self.lines.iter().for_each(|line| report::quote(line));
    }
}

impl Excerpt {
    pub(super) fn of(transcript: &Transcript) -> Self {
        let ends = |lines: &[String]| {
            let quoted =
                |lines: &[String]| lines.iter().map(|line| end_of(line)).collect::<Vec<_>>();
            if lines.len() <= 2 * QUOTED_LINES + 1 {
                return quoted(lines);
            }
            let first = &lines[..QUOTED_LINES];
            let last = &lines[lines.len() - QUOTED_LINES..];
            [quoted(first), vec!["…".into()], quoted(last)].concat()
        };
        Self { stdout: ends(&transcript.stdout.lines), stderr: ends(&transcript.stderr.lines) }
    }

    /// Quotes the lines on our standard error, as those printed for the input called `name`.
    pub fn quote(&self, name: &str) {
        if self.stdout.is_empty() && self.stderr.is_empty() {
            report::note(&format!("for {name}, it printed nothing"));
        }
        for (stream, lines) in [(Stream::Output, &self.stdout), (Stream::Error, &self.stderr)] {
            if !lines.is_empty() {
                report::note(&format!("for {name}, it printed on {}:", stream.name()));
                lines.iter().for_each(|line| report::quote(line));
            }
        }
    }
}

fn end_of(line: &str) -> String {
    match line.ceil_char_boundary(line.len().saturating_sub(QUOTED_BYTES)) {
        0 => line.into(),
        start => format!("…{}", &line[start..]),
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right(_) => write!(f, "agrees"),
            Self::Wrong(differences) => write!(f, "differs in {}", differences[0]),
            Self::Unanswered(why) => why.fmt(f),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, ours, theirs, is_overflow, .. } = self;
        let theirs = escape::text(theirs);
        write!(f, "part {}: woes says {ours}, the solver says {theirs:.60}", part_number(*part))?;
        if *is_overflow {
            write!(f, " (they differ by a multiple of 2^32)")?;
        }
        Ok(())
    }
}

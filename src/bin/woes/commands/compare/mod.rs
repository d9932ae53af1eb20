//! `woes compare`
//!
//! ```text
//! FILE, or generated.rs ─▶ judge.rs ─ differs ─▶ shrink.rs ─▶ the report, and a saved input
//!                                                ├─ route.rs    the same pushes, by shorter walks
//!                                                └─ restage.rs  the last moves, on a fresh map
//! ```

mod case;
mod generated;
mod judge;
mod restage;
mod route;
mod shrink;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use warehouse_woes::{Part, parse};

use crate::console::escape;
use crate::console::failure::{Failure, Result};
use crate::console::report;
use crate::console::screen::Screen;
use crate::console::values;
use crate::console::view::View;
use crate::files::output::Output;
use crate::files::reading::Reading;
use crate::files::source::Source;
use crate::files::stored::StoredInput;
use crate::rival::{Difference, Rival, Run};
use case::Case;
use judge::Judge;

/// Check another solver, and find a small input on which it goes wrong
///
/// Its answers are the last integer on each of the last two lines that hold one, or the last two
/// on its only such line. With --part, or for a wide map, its answer is the last integer of all.
#[derive(clap::Args)]
#[command(
    mut_arg("command", |command| command.required(true)),
    after_help = "Examples:
  woes compare -- python3 day15.py
  woes compare input.txt -- ./day15 {}
  woes compare --part 2 --cases 2k --seed 7 -- node part2.js"
)]
pub struct Args {
    /// The input; `-` is standard input [default: generated inputs that favour hard pushes]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<Source>,
    /// COMMAND solves only this part, and prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value = "200", value_parser = values::positive_count, conflicts_with = "file")]
    cases: u64,
    /// Picks the generated inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "file")]
    seed: u64,
    /// Seconds to spend on shrinking, at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = values::seconds)]
    shrink_for: Duration,
    /// Where to save the input that goes wrong [default: woes-case.txt, numbered if that exists]
    #[arg(short, long, value_name = "SAVE")]
    output: Option<PathBuf>,
    /// Replace SAVE if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    rival: Rival,
    #[command(flatten)]
    reading: Reading,
}

/// The side of the maps that are shown, in boxes.
const SHOWN: usize = 50;

pub fn run(args: &Args) -> Result {
    args.reading.start_threads(args.file.as_ref().map_or(Some(0), Source::len))?;
    let output = match &args.output {
        Some(path) => Output::new(path, args.force)?,
        None => Output::unused("woes-case", "txt"),
    };
    let comparison = Comparison { args, output };
    match &args.file {
        Some(file) => comparison.on_file(file),
        None => comparison.on_generated(),
    }
}

struct Comparison<'a> {
    args: &'a Args,
    output: Output,
}

impl Comparison<'_> {
    fn on_file(&self, file: &Source) -> Result {
        let Args { part, reading, rival, .. } = self.args;
        let (stored, solution) = StoredInput::solved(file, reading, &reading.options(*part))?;
        let part = part.or(solution.part1.is_none().then_some(Part::Two));
        let run =
            rival.run(stored.path(), part)?.map_err(|no_answer| no_answer.report(&file.name()))?;
        let Some(difference) = run.answers.differences(&solution).next() else {
            return Ok(writeln!(
                io::stdout(),
                "the solver agrees on {}",
                escape::text(&file.name())
            )?);
        };
        announce(&file.name(), &run, run.answers.differences(&solution))?;

        let puzzle = parse(stored.open()?, &reading.options(None));
        let case = puzzle.and_then(Case::load).map_err(|error| file.blame(error))?;
        let mut judge = Judge::new(rival, part);
        match case {
            _ if solution.moves == 0 => report::note("there are no moves to shrink"),
            Some(case) if judge.verdict(&case, difference.part)?.differs() => {
                return self.shrink(judge, case, difference.part);
            }
            Some(case) if case.moves.len() as u64 == solution.moves => report::note(
                "a clean, walled copy shows no difference; look at how the solver reads this file and treats its edges",
            ),
            _ => report::note(case::TOO_LARGE),
        }
        Err(Failure::Reported)
    }

    fn on_generated(&self) -> Result {
        let Args { part, rival, cases, seed, .. } = self.args;
        let judge = Judge::new(rival, *part);
        for (number, case) in (1..=*cases).zip(generated::cases(*seed)) {
            let name = format!("generated input {number} of seed {seed}");
            let solution = case.solve().expect("a generated input is valid");
            let run = match judge.run(&case)? {
                Ok(run) => run,
                Err(no_answer) => {
                    let failure = no_answer.report(&name);
                    return self.save(&case).and(Err(failure));
                }
            };
            if let Some(difference) = run.answers.differences(&solution).next() {
                announce(&name, &run, run.answers.differences(&solution))?;
                return self.shrink(judge, case, difference.part);
            }
        }
        Ok(writeln!(io::stdout(), "the solver agrees on {cases} generated inputs (seed {seed})")?)
    }

    fn shrink(&self, judge: Judge<'_>, case: Case, part: Part) -> Result {
        let (case, difference) = shrink::shrink(judge, case, part, self.args.shrink_for)?;
        // The input is shown even if it cannot be saved, and saved even if nobody is reading.
        let shown = show(&case, &difference);
        self.save(&case)?;
        differed(shown)?;
        Err(Failure::Reported)
    }

    fn save(&self, case: &Case) -> Result {
        self.output.write(|file| file.write_all(&case.text()))?;
        report::note(&format!("saved the input as {}", self.output.path().display()));
        Ok(())
    }
}

fn announce(name: &str, run: &Run, differences: impl Iterator<Item = Difference>) -> Result {
    let lines: String = differences.map(|difference| format!("  {difference}\n")).collect();
    differed(write!(io::stdout(), "the solver differs on {}\n{lines}", escape::text(name)))?;
    report::note("its answers were read from:");
    run.answers.lines.iter().for_each(|line| report::quote(line));
    Ok(())
}

/// A closed pipe must not turn a difference into success.
fn differed(printed: io::Result<()>) -> Result {
    printed.map_err(Failure::Stdout).or_else(Failure::unless_closed_pipe)
}

fn show(case: &Case, difference: &Difference) -> io::Result<()> {
    let (mut screen, count) = (Screen::new(), case.moves.len());
    let moves: String = case.moves.iter().take(70).map(|direction| direction.symbol()).collect();
    let (noun, more) =
        (if count == 1 { "move" } else { "moves" }, if count > 70 { "…" } else { "" });
    writeln!(screen.out, "\nshrunk to {count} {noun}: {moves}{more}\n  {difference}")?;

    let (mut warehouse, last) = (case.after(difference.part, count - 1), case.moves[count - 1]);
    let view = View::round_the_robot(&warehouse, SHOWN);
    writeln!(screen.out, "\nBefore the deciding move, {}:", last.symbol())?;
    screen.map(&warehouse, &view)?;
    let outcome = if warehouse.step(last) { "" } else { " (blocked, so nothing moves)" };
    writeln!(screen.out, "\nAfter it{outcome}:")?;
    screen.map(&warehouse, &view)
}

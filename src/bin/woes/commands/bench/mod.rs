//! `woes bench` times each [`Stage`](figures::Stage) of our solver on each input, and can [`race`]
//! it against any number of [`Entrant`]s.
//!
//! | File | Job |
//! |---|---|
//! | [`stages`], [`race`] | Do the timing, in the rounds that [`method`] sets |
//! | [`figures`] | Holds the results for one input |
//! | [`results`] | Collects those of all inputs, and has them written |
//! | [`interval`] | Gives a confidence interval for the ratio of two solvers' times |
//! | [`machine`] | Names the CPU and our version |
//! | [`ranking`] | Puts the solvers in order |
//! | [`formats`] | Turns times, ratios and names into short text |
//! | [`table`], [`json`], [`markdown`], [`plot`] | Write the results, each in its own format |

mod figures;
mod formats;
mod interval;
mod json;
mod machine;
mod markdown;
mod method;
mod plot;
mod race;
mod ranking;
mod results;
mod stages;
mod table;

use std::path::PathBuf;

use clap::ArgMatches;
use warehouse_woes::{Part, Solution};

use crate::commands::checklist;
use crate::console::failure::{Failure, Result};
use crate::console::status;
use crate::console::values::{self, Words, words};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::input::stored::StoredInput;
use crate::output::{self, Output};
use crate::rival;
use figures::{Figures, Miss, Row};
use machine::Machine;
use method::Method;
use race::Entrant;
use results::Results;

const BUILD_HELP: &str = "For a solver that has its input compiled in: run BUILD in the copy for each new input. A build is never timed. Put each --build before its solver. If there is only one, it applies to all solvers";

#[derive(clap::Args)]
#[command(mut_arg("build", |build| build.help(BUILD_HELP)))]
#[command(group(clap::ArgGroup::new("outputs").multiple(true)), after_help = "Examples:
  woes bench big.txt
  woes bench big.txt --simulate-all --threads 1 --json
  woes bench inputs/*.txt --plot race.svg -- ./day15 {}
  woes bench big.txt --solver './v2 {}' --solver './v3 {}'
  woes bench inputs/*.txt --markdown race.md --name v2 --solver './v2 {}'
  woes bench inputs/*.txt --input-as input.txt --build make -- ./day15")]
pub struct Args {
    /// Inputs, measured one after another; `-` is standard input, which is copied to a temporary
    /// file first
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    /// A solver to race, as one argument, such as "./day15 {}". It is run with no shell. Give the
    /// flag once for each solver
    #[arg(long, value_name = "COMMAND", value_parser = words, group = "solvers")]
    solver: Vec<Words>,
    /// What to call a solver in the results. Put each --name before its solver
    #[arg(long, requires = "solvers")]
    name: Vec<String>,
    /// Measure one part; each solver then prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// How often to run each stage and each solver, up to 1M. A confidence interval needs 6 or more
    /// [default: as many as fit in 2 seconds, but at least 3, or at least 6 in a race]
    #[arg(long, value_name = "N", value_parser = runs)]
    runs: Option<usize>,
    /// Print one line of JSON for each input and solver instead of a table
    #[arg(long)]
    json: bool,
    /// Draw each solver's throughput on each input; the name must end in .svg
    #[arg(long, value_name = "PICTURE", group = "outputs")]
    plot: Option<PathBuf>,
    /// Write a Markdown table, with a row for each solver and a column for each input
    #[arg(long, value_name = "TABLE", group = "outputs")]
    markdown: Option<PathBuf>,
    /// Replace PICTURE or TABLE if it exists
    #[arg(long, requires = "outputs")]
    force: bool,
    /// Make woes simulate every move, even where it could skip some
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    rival: rival::Args,
    #[command(flatten)]
    reading: Reading,
}

fn runs(text: &str) -> Result<usize, String> {
    match values::positive_count(text)? {
        runs @ ..=1_000_000 => Ok(runs as usize),
        _ => Err("expected at most 1M".into()),
    }
}

pub fn run(args: &Args, matches: &ArgMatches) -> Result {
    let Args { files, part, runs, simulate_all, reading, .. } = args;
    args.check()?;
    let output = |path: &Option<PathBuf>| path.as_ref().map(|it| Output::new(it, args.force));
    let plot = output(&args.plot).transpose()?;
    let markdown = output(&args.markdown).transpose()?;
    args.rival.build.iter().for_each(checklist::warn_of_an_operator);
    reading.start_threads(files.iter().map(Source::len).sum())?;
    let mut entrants = args.entrants(matches)?;
    // In the text of a race, the stages would bury the result.
    let times_stages = args.json || entrants.is_empty();
    let method =
        Method { part: *part, runs: *runs, simulate_all: *simulate_all, times_stages, reading };

    let machine = Machine::this();
    let others = entrants.iter().map(|entrant| entrant.identity.clone()).collect();
    let mut results = Results::new(others, &machine, args.json);
    for (number, file) in (1..).zip(files) {
        let heading = format!("input {number} of {}: {}", files.len(), file.name());
        let figures = measure(&method, file, &mut entrants, &machine, &heading);
        status::clear();
        let figures = match figures {
            Err(fault @ Failure::Input(..)) => Err(Miss::reported(&fault, "input", "bad input")),
            figures => Ok(figures?),
        };
        results.add(Row { input: file.argument(), figures });
    }
    let finished = results.finish(&method, markdown, plot);
    entrants.iter().for_each(Entrant::note_unusual_lines);
    finished
}

impl Args {
    /// Refuses files that cannot go together, before any work is done.
    fn check(&self) -> Result {
        Source::check_list(&self.files)?;
        let outputs = self.plot.iter().chain(&self.markdown);
        output::refuse_clashes(self.files.iter().filter_map(Source::real_path), outputs)?;
        let is_svg =
            |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        if !self.plot.iter().all(is_svg) {
            return Err(Failure::Usage("the plot's name must end in .svg".into()));
        }
        Ok(())
    }

    /// The other solvers, in their order. `matches` tells where each argument stood.
    fn entrants(&self, matches: &ArgMatches) -> Result<Vec<Entrant>> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let last = places("command").next().map(|place| (place, &self.rival.command));
        let (solver_places, commands): (Vec<_>, Vec<_>) =
            places("solver").zip(&self.solver).chain(last).unzip();

        let names = hand_out(&self.name, places("name"), &solver_places)
            .map_err(|name| Failure::Usage(format!("--name {name} has no solver after it")))?;
        let builds = match &self.rival.build[..] {
            [only] => vec![Some(only); commands.len()],
            builds => hand_out(builds, places("build"), &solver_places)
                .map_err(|_| Failure::Usage("a --build has no solver after it".into()))?,
        };

        let mut entrants = Vec::new();
        for ((command, name), build) in commands.into_iter().zip(names).zip(builds) {
            let build = build.into_iter().cloned().collect();
            let args = rival::Args { command: command.clone(), build, ..self.rival.clone() };
            entrants.push(Entrant::new(&args, self.part, name.map(String::as_str))?);
        }
        Ok(entrants)
    }
}

/// Gives each solver one of a flag's `values`, or none. With a value for every solver, they pair in
/// order. Otherwise each goes to the next solver on the command line. The error is a value that no
/// solver has got.
fn hand_out<'a, T>(
    values: &'a [T],
    places: impl Iterator<Item = usize>,
    solver_places: &[usize],
) -> Result<Vec<Option<&'a T>>, &'a T> {
    let has_one_for_each = values.len() == solver_places.len();
    let mut values = places.zip(values).peekable();
    let mut handed_out = Vec::new();
    for &solver_place in solver_places {
        let value = values.next_if(|&(place, _)| has_one_for_each || place < solver_place);
        handed_out.push(value.map(|(_, value)| value));
    }
    match values.next() {
        Some((_, left_over)) => Err(left_over),
        None => Ok(handed_out),
    }
}

fn measure(
    method: &Method,
    file: &Source,
    entrants: &mut [Entrant],
    machine: &Machine,
    heading: &str,
) -> Result<Figures> {
    let (input, solution) =
        StoredInput::solved(file, method.reading, &method.options(method.part))?;
    let bytes = input.path.metadata().map_err(|error| file.blame(error))?.len();
    // The race goes first, so that a failure of another solver is reported at once.
    let entries = match &mut *entrants {
        [] => Vec::new(),
        entrants => race::run(method, &input, &solution, entrants, heading)?,
    };
    let (threads, stages) = method.reading.with_threads(file.len(), || {
        let stages =
            method.times_stages.then(|| stages::run(method, &input, &solution, bytes, heading));
        (rayon::current_num_threads(), stages.transpose())
    })?;
    let race_threads =
        method.reading.threads_for(race::woes_reads_a_file(entrants).then_some(bytes));
    let Solution { rows, columns, moves, part1, part2, .. } = solution;
    let stages = stages?.unwrap_or_default();
    let machine = machine.clone();
    Ok(Figures {
        bytes,
        rows,
        columns,
        moves,
        part1,
        part2,
        threads,
        race_threads,
        skipped_share: figures::skipped_share(&solution),
        stages,
        entries,
        machine,
    })
}

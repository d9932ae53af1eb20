//! `woes bench` times each [`Stage`](figures::Stage) of our solver on each input, and can run a
//! [`Race`](figures::Race) against a [`Rival`].
//!
//! | File | Job |
//! |---|---|
//! | [`measure`] | Does the timing |
//! | [`figures`] | Holds the results for one input, as they appear in JSON |
//! | [`interval`] | Gives a confidence interval for the ratio of two solvers' times |
//! | [`machine`] | Names the CPU and our version |
//! | [`table`] | Writes the results as text |
//! | [`plot`] | Draws the results as SVG |

mod figures;
mod interval;
mod machine;
mod measure;
mod plot;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use warehouse_woes::Part;

use crate::console::failure::{Context, Failure, FailureRecord, Result};
use crate::console::{escape, report, values};
use crate::input::reading::Reading;
use crate::input::source::Source;
use crate::output::Output;
use crate::rival::{self, Rival};
use figures::Figures;
use machine::Machine;
use measure::Method;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  woes bench big.txt
  woes bench big.txt --simulate-all --threads 1 --json
  woes bench inputs/*.txt --plot race.svg -- ./day15 {}")]
pub struct Args {
    /// Inputs, measured one after another; `-` is standard input, which is copied to a temporary
    /// file first
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    files: Vec<Source>,
    /// Measure one part; COMMAND then prints one answer
    #[arg(long, value_parser = values::part())]
    part: Option<Part>,
    /// Runs of each stage and each solver, up to 1M; a confidence interval takes 6 or more
    /// [default: at least 3, and as many as fit in 2 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: Option<u32>,
    /// Print one line of JSON for each input instead of a table
    #[arg(long)]
    json: bool,
    /// Draw the throughput on each input, beside that of COMMAND, in a file whose name ends in .svg
    #[arg(long, value_name = "PICTURE")]
    plot: Option<PathBuf>,
    /// Replace PICTURE if it exists
    #[arg(long, requires = "plot")]
    force: bool,
    /// Skip no move, even if no box can move again or the list repeats
    #[arg(long)]
    simulate_all: bool,
    #[command(flatten)]
    rival: rival::Args,
    #[command(flatten)]
    reading: Reading,
}

/// The branch predictor can memorise fewer moves than this, when they are run again and again.
const MEMORABLE: u64 = 500_000;

pub fn run(args: &Args) -> Result {
    let Args { files, part, runs, simulate_all, reading, .. } = args;
    Source::check_list(files)?;
    let plot = args.plot.as_ref().map(|path| {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Usage("the plot's name must end in .svg".into()));
        }
        Output::new(path, args.force)
    });
    let plot = plot.transpose()?;
    reading.start_threads(files.iter().map(Source::len).sum())?;
    let rival = (!args.rival.command.is_empty()).then(|| Rival::new(&args.rival, None));
    let mut rival = rival.transpose()?;
    let outlasts_timeouts = files.len() > 1;
    let method = Method {
        part: *part,
        runs: *runs,
        simulate_all: *simulate_all,
        reading,
        outlasts_timeouts,
    };

    let (machine, mut all) = (Machine::this(), Vec::new());
    for file in files {
        let measured = method.measure(file, rival.as_mut(), &machine);
        let failed = |failure| escape::json(&FailureRecord::of(file.argument(), failure));
        let line = match &measured {
            Ok(figures) if figures.timed_out() => failed(&Failure::Reported),
            Ok(figures) => escape::json(figures),
            Err(_) if files.len() == 1 => return measured.map(drop),
            Err(failure) => {
                failure.report();
                failed(failure)
            }
        };
        if args.json {
            writeln!(io::stdout(), "{line}").map_err(Failure::Stdout)?;
        }
        all.extend(measured.ok());
    }
    if all.is_empty() {
        return Err(Failure::Reported);
    }

    // The figures are printed even if the plot cannot be saved, and the reverse.
    let text = match &all[..] {
        _ if args.json => String::new(),
        [figures] if files.len() == 1 => table::of_stages(figures),
        all => table::of_inputs(all),
    };
    let printed = io::stdout().write_all(text.as_bytes());
    if let Some(output) = plot {
        let svg = plot::draw(&all).cannot("draw the plot")?;
        output.write(|file| file.write_all(svg.as_bytes()))?;
    }
    printed.map_err(Failure::Stdout)?;
    if all.iter().any(|figures| figures.moves < MEMORABLE) {
        let subject = if files.len() == 1 { "this input" } else { "an input of under 500k moves" };
        report::note(&format!(
            "{subject} is small enough for the branch predictor to memorise, so its stage times are up to 4 times too good; use at least 1M moves"
        ));
    }
    let failed = all.len() < files.len() || all.iter().any(Figures::timed_out);
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

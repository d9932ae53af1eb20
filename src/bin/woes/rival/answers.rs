//! Finds the answers in what another solver prints.

use std::fmt;

use warehouse_woes::{Part, Solution};

use crate::console::values::part_number;

/// A solver's answers as it printed them, and the lines that held them.
pub struct Answers {
    sums: Vec<(Part, String)>,
    pub lines: Vec<String>,
}

/// One part on which two solvers disagree.
#[derive(Clone)]
pub struct Difference {
    pub part: Part,
    pub ours: u128,
    pub theirs: String,
}

impl Answers {
    /// `lines` are the last ones that hold an integer.
    pub(super) fn read(lines: &[String], part: Option<Part>) -> Option<Self> {
        let parts = part.map_or(vec![Part::One, Part::Two], |part| vec![part]);
        let lines = &lines[lines.len().saturating_sub(parts.len())..];
        let from_each = parts.len().checked_div(lines.len())?;
        let mut sums = Vec::new();
        for line in lines {
            let mut integers = integers(line);
            sums.extend(integers.drain(integers.len().checked_sub(from_each)?..));
        }
        Some(Self { sums: parts.into_iter().zip(sums).collect(), lines: lines.to_vec() })
    }

    pub fn differences(&self, solution: &Solution) -> impl Iterator<Item = Difference> {
        self.sums.iter().filter_map(|(part, theirs)| {
            let ours = if *part == Part::One { solution.part1 } else { solution.part2 }?;
            (theirs.parse() != Ok(ours)).then(|| Difference {
                part: *part,
                ours,
                theirs: theirs.clone(),
            })
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, ours, theirs } = self;
        write!(f, "part {}: woes says {ours}, the solver says {theirs:.60}", part_number(*part))
    }
}

pub(super) fn not_found(part: Option<Part>) -> String {
    let wanted = match part {
        Some(_) => "an integer",
        None => "two integers, one for each part (or one, with --part)",
    };
    format!("printed no answers that can be found: its standard output must hold {wanted}")
}

pub(super) fn holds_an_integer(line: &str) -> bool {
    !integers(line).is_empty()
}

/// Runs of digits, with a minus sign if it stands apart from a word. `1.5` holds no integer.
fn integers(line: &str) -> Vec<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(start) = line[end..].find(is_digit).map(|at| end + at) {
        end = line[start..].find(|c| !is_digit(c)).map_or(line.len(), |len| start + len);
        let (before, after) = (&line[..start], &line[end..]);
        let decimal = before.strip_suffix('.').is_some_and(|whole| whole.ends_with(is_digit))
            || after.strip_prefix('.').is_some_and(|fraction| fraction.starts_with(is_digit));
        let joins = |c: char| c.is_alphanumeric() || c == '-';
        let negative = before.strip_suffix('-').is_some_and(|before| !before.ends_with(joins));
        if !decimal {
            found.push(line[start - usize::from(negative)..end].to_owned());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(output: &str, part: Option<Part>) -> Option<String> {
        let lines: Vec<_> =
            output.lines().filter(|line| holds_an_integer(line)).map(String::from).collect();
        let sums = Answers::read(&lines, part)?.sums.into_iter().map(|(_, sum)| sum);
        Some(sums.collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn answers_are_the_last_integers() {
        let both = [
            "Day 15\nPart 1: 10092\nPart 2: 9021\ndone",
            "10092 9021",
            "day 15: (10092, 9021).",
            "p1=10092 (0.52 ms)\np2=9021 (1.3 ms)\ntook 1.82 ms",
            "part1-10092\npart 2 --9021",
        ];
        for output in both {
            assert_eq!(sums(output, None).as_deref(), Some("10092 9021"), "{output}");
        }
        assert_eq!(sums("1\npart 2: -17", Some(Part::Two)).as_deref(), Some("-17"));
        assert_eq!([sums("9021", None), sums("none", Some(Part::One))], [None, None]);
    }
}

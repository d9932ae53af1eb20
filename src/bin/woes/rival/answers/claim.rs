//! Reads the words round a solver's numbers, for the little that they say for certain.
//!
//! A *claim* is a line that holds only a part's label and one word, other than a time. It is what
//! the solver gives as its answer, whatever else it prints.
//!
//! ```text
//! Part 1: 7289         a claim
//! part two = NaN       a claim
//! Part 1: 12ms         no claim, and no answer: a time
//! Day 15, part 1       no claim, and no answer: the puzzle's name
//! sum so far 7288      no claim, but the number could be an answer
//! ```

use warehouse_woes::{Part, Solution};

use super::numbers::{self, Number};
use super::printed_parts;
use crate::rival::run::{Stream, Transcript};

/// The words that start a part's label. If any word would do, `step 1: 576` would be a claim.
const PART_WORDS: [&str; 5] = ["part", "p", "parte", "partie", "teil"];
/// What may stand between the pieces of a label, and between the label and its word.
const JOINERS: [char; 11] = [' ', '\t', ':', '=', '-', '>', '_', '#', '*', '"', ']'];
const TIME_UNITS: [&str; 12] =
    ["ns", "µs", "μs", "us", "ms", "s", "sec", "secs", "m", "min", "micros", "millis"];

/// Whether a line is a claim, or has a whole number that is neither a time nor the puzzle's name.
pub fn could_hold_an_answer(line: &str) -> bool {
    let could_be_one =
        |number: &Number| number.value.is_some() && !is_a_time(number) && !names_the_puzzle(number);
    claimed_part(line).is_some() || numbers::in_line(line, None).iter().any(could_be_one)
}

/// The last claim for a part, if the run has made some and none is right.
///
/// `stream` holds the answers. The other stream is a log, so its claims count only if `stream` has
/// none. A word such as `done` only tells of progress there, so their word must also be a number.
pub fn wrong_claim<'a>(
    run: &'a Transcript,
    stream: Stream,
    part: Part,
    solution: &Solution,
) -> Option<&'a String> {
    let claims_on =
        |stream| run.on(stream).lines.iter().filter(move |line| claimed_part(line) == Some(part));
    let mut claims: Vec<_> = claims_on(stream).collect();
    if claims.is_empty() {
        let ends_in_a_digit = |line: &&String| line.ends_with(|c: char| c.is_ascii_digit());
        claims.extend(claims_on(stream.other()).filter(ends_in_a_digit));
    }
    let is_right = |claim| printed_parts(std::slice::from_ref(claim), solution).contains(&part);
    claims.last().copied().filter(|_| !claims.iter().copied().any(is_right))
}

/// The part that a line makes a claim for, if it is a claim.
fn claimed_part(line: &str) -> Option<Part> {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (name, rest) = split_while(line, char::is_alphabetic);
    if !is_one_of(name, &PART_WORDS) {
        return None;
    }
    let (number, rest) = split_while(rest.trim_start_matches(JOINERS), char::is_alphanumeric);
    let part = match &*number.to_lowercase() {
        "1" | "one" => Part::One,
        "2" | "two" => Part::Two,
        _ => return None,
    };
    let word = rest.trim_start_matches(JOINERS);
    let is_one_word =
        word.starts_with(char::is_alphanumeric) && !word.contains(char::is_whitespace);
    // After `Part 1 answer:` and `Part 1 running...`, the answer is still to come.
    let is_a_heading = word.ends_with([':', '…']) || word.ends_with("...");
    let has_a_time = numbers::in_line(word, None).iter().any(is_a_time);
    (is_one_word && !is_a_heading && !has_a_time).then_some(part)
}

/// Whether a unit of time follows the number.
fn is_a_time(number: &Number) -> bool {
    let (unit, _) = split_while(number.after().trim_start(), char::is_alphabetic);
    is_one_of(unit, &TIME_UNITS) || unit.to_lowercase().trim_end_matches('s').ends_with("second")
}

/// Whether the number is that of `2024`, `day 15`, `part 1` or `part 2`.
fn names_the_puzzle(number: &Number) -> bool {
    let before = number.before().trim_end_matches(JOINERS);
    let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    match number.text {
        "2024" => true,
        "15" => is_one_of(word, &["day"]),
        "1" | "2" => is_one_of(word, &PART_WORDS),
        _ => false,
    }
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| word.eq_ignore_ascii_case(other))
}

/// Splits the text in front of its first character that fails the `test`.
fn split_while(text: &str, test: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_is_a_label_and_one_word() {
        for line in
            ["Part 1: 7289", "p1=7,289", "part1-7289", "  \"part_one\": NaN,", "Teil 1 None"]
        {
            assert_eq!(claimed_part(line), Some(Part::One), "{line}");
        }
        assert_eq!(claimed_part("**PART TWO**: -5"), Some(Part::Two));
        let others = [
            "Part 1: 12ms",
            "part 1 took 3ms",
            "Part 1",
            "=== Part 1 ===",
            "Part 1/2",
            "Part 1 (example)",
            "Part 1 answer:",
            "Part 1 running...",
            "part 12: 5",
            "step 1: 576",
        ];
        for line in others {
            assert_eq!(claimed_part(line), None, "{line}");
        }
    }

    #[test]
    fn only_times_and_the_puzzles_name_could_be_no_answer() {
        for line in ["AoC 2024, Day 15, part 2", "12 ms", "1m3s", "41µs", "3 Seconds", "took 1.25"]
        {
            assert!(!could_hold_an_answer(line), "{line}");
        }
        for line in ["0 and 0", "15", "day 14", "step 1", "12 steps", "Part 1: 2024", "part 2: x"] {
            assert!(could_hold_an_answer(line), "{line}");
        }
    }
}

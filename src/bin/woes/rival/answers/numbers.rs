//! The numbers in what another solver prints, each with the text that surrounds it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use warehouse_woes::{Part, Solution};

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub text: &'a str,
    /// The value, if the number is whole. It may be written `10092.0` or `1.0092e4`.
    pub value: Option<i128>,
    /// The line that holds the number.
    pub line: &'a str,
    /// The number's offset in that line.
    start: usize,
    /// The part that this number may be labelled with: the number before it in the line is 1 or 2.
    /// That alone proves little, since `step 1 of 576` and `robot (2, 4)` have such a number too.
    pub label: Option<Part>,
    /// A hash of the text before this number in its line.
    pub prefix: u64,
    /// A hash of the line's text without its numbers, and of this number's position among them.
    pub pattern: u64,
}

impl Number<'_> {
    /// The text in front of this number in its line.
    pub fn before(&self) -> &str {
        &self.line[..self.start]
    }

    /// The text behind this number in its line.
    pub fn after(&self) -> &str {
        &self.line[self.start + self.text.len()..]
    }

    /// Whether this is the exact right sum of a part.
    pub fn is(&self, solution: &Solution, part: Part) -> bool {
        self.value.zip(solution.sum(part)).is_some_and(|(value, sum)| value.try_into() == Ok(sum))
    }

    /// Whether this is the very same piece of the output as `other`, and not just an equal number.
    pub fn is_at(&self, other: &Number) -> bool {
        std::ptr::eq(self.text, other.text)
    }
}

/// Every number in the lines, in order. `separator` may stand between thousands.
pub fn in_lines(lines: &[String], separator: Option<char>) -> Vec<Number<'_>> {
    lines.iter().flat_map(|line| in_line(line, separator)).collect()
}

/// Every whole number that the lines could be read to hold, the last line first. Of `10,092` these
/// are 10, 92 and 10092.
pub fn whole_numbers(lines: &[String]) -> impl Iterator<Item = i128> {
    lines.iter().rev().flat_map(|line| {
        let separators: BTreeSet<_> = separators(line).map(Some).chain([None]).collect();
        let numbers = separators.into_iter().flat_map(|separator| in_line(line, separator));
        numbers.filter_map(|number| number.value)
    })
}

/// Every number in one line.
pub fn in_line(line: &str, separator: Option<char>) -> Vec<Number<'_>> {
    let mut numbers = Vec::<Number>::new();
    let mut done = 0;
    let mut prefix = DefaultHasher::new();
    let mut pattern = DefaultHasher::new();
    while let Some(range) = next_number(line, done, separator) {
        let gap = line[done..range.start].trim();
        let text = &line[range.clone()];
        gap.hash(&mut prefix);
        gap.hash(&mut pattern);
        let label = match numbers.last().map(|before| before.text) {
            Some("1") => Some(Part::One),
            Some("2") => Some(Part::Two),
            _ => None,
        };
        let value = value(&text.replace(|c| Some(c) == separator, ""));
        let start = range.start;
        numbers.push(Number {
            text,
            value,
            line,
            start,
            label,
            prefix: prefix.finish(),
            pattern: 0,
        });
        text.hash(&mut prefix);
        done = range.end;
    }
    line[done..].hash(&mut pattern);
    for (nth, number) in (0..).zip(&mut numbers) {
        number.pattern = pattern.finish().wrapping_add(nth);
    }
    numbers
}

/// The characters that could separate thousands: any punctuation between a digit and three more.
pub fn separators(line: &str) -> impl Iterator<Item = char> {
    let between = |(at, c): (usize, char)| {
        let before = &line[..at];
        let after = &line[at + c.len_utf8()..];
        (!c.is_alphanumeric() && before.ends_with(is_digit) && digits(after) == 3).then_some(c)
    };
    line.char_indices().filter_map(between)
}

/// Where the next number stands, with its thousands, fraction and exponent. A `-` in front is its
/// sign, unless it joins the number to a word or to another `-`, as in `part1-10092`.
fn next_number(line: &str, from: usize, separator: Option<char>) -> Option<Range<usize>> {
    let start = from + line[from..].find(is_digit)?;
    let mut rest = &line[start + digits(&line[start..])..];
    while let Some(group) = separator.and_then(|it| rest.strip_prefix(it))
        && digits(group) == 3
    {
        rest = &group[3..];
    }
    while let Some(fraction) = digits_after(rest, ".") {
        let exponent = ["e+", "e-", "e", "E"].iter().find_map(|mark| digits_after(fraction, mark));
        rest = exponent.unwrap_or(fraction);
    }
    let joins = |c: char| c.is_alphanumeric() || c == '-';
    let negative = line[..start].strip_suffix('-').is_some_and(|before| !before.ends_with(joins));
    Some(start - usize::from(negative)..line.len() - rest.len())
}

/// What follows `mark` and the digits after it, if the text starts with `mark` and a digit.
fn digits_after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    text.strip_prefix(mark).filter(|rest| digits(rest) > 0).map(|rest| &rest[digits(rest)..])
}

/// How many digits the text starts with.
fn digits(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_digit).len()
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn value(text: &str) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if fraction.bytes().all(|digit| digit == b'0') {
        return whole.parse().ok();
    }
    let float: f64 = text.parse().ok()?;
    (fraction.contains(['e', 'E']) && float.fract() == 0.0).then_some(float as i128)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_have_a_value_however_they_are_written() {
        let values = |line, separator| -> Vec<_> {
            in_line(line, separator).iter().map(|number| number.value).collect()
        };
        assert_eq!(values("7.00 1.412971e+06 1.412971E6", None), [7, 1412971, 1412971].map(Some));
        assert_eq!(values("1.5 1.2.3 2.5e-3 9007199254740993.5", None), [None; 4]);
        assert_eq!(values("a-1 -2 --3 4-5", None), [1, -2, 3, 4, 5].map(Some));
        assert_eq!(values("1,412,971.0 15,9021", Some(',')), [1412971, 15, 9021].map(Some));
        assert_eq!(values("10.092", Some('.')), [Some(10092)]);
        assert_eq!(values("203,305", None), [203, 305].map(Some));
    }
}

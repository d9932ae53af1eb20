//! A *slot* is a rule for finding the same number again in the output of another run of a solver.
//!
//! Times, maps and debugging lines come and go, so no one *way* of counting to a number always
//! works. In these two outputs the answer is neither always the second number nor always the last.
//! But in both it is the last number that follows `sum`:
//!
//! ```text
//! step 1                step 1
//! sum 10092             step 2
//!                       sum 2028 (3 ms)
//! ```
//!
//! A slot keeps the ways that find the right sum in every output that it learns from.

use super::numbers::Number;

/// The ways to reach one number, the most specific first.
pub struct Slot(Vec<Way>);

/// Among the numbers whose `key_of` is `key`, take the `nth` from one end.
struct Way {
    key_of: KeyOf,
    key: u64,
    from_end: bool,
    nth: usize,
    /// How many numbers had the key, if that was the same in all outputs.
    count: Option<usize>,
}

type KeyOf = fn(&Number) -> Option<u64>;

/// The numbers that we may count among, the most specific first.
const KEYS: [KeyOf; 4] = [
    // Those with the same label and pattern. In `18:44:13 part 2: 9021`, only the label tells the
    // parts apart, and two threads may print them in either order.
    |number| number.label.map(|part| number.pattern << 1 | part as u64),
    // Those that follow the same text.
    |number| Some(number.prefix),
    // Those at the same position in lines that differ only in their numbers.
    |number| Some(number.pattern),
    // All numbers.
    |_| Some(0),
];

impl Slot {
    /// The slot of the number at `index` in the first output. `is_right` takes the index of an
    /// output, and a number in it.
    pub fn learn(
        outputs: &[&[Number]],
        index: usize,
        is_right: impl Fn(usize, &Number) -> bool,
    ) -> Option<Self> {
        let first = outputs[0];
        let mut ways = Vec::new();
        for key_of in KEYS {
            let Some(key) = key_of(&first[index]) else { continue };
            let count =
                |numbers: &[Number]| numbers.iter().filter(|it| key_of(it) == Some(key)).count();
            let before = count(&first[..index]);
            let after = count(&first[index + 1..]);
            let count = Some(before + 1 + after)
                .filter(|&all| outputs.iter().all(|numbers| count(numbers) == all));
            for (from_end, nth) in [(true, after), (false, before)] {
                let way = Way { key_of, key, from_end, nth, count };
                let works = |at| way.follow(outputs[at]).is_some_and(|it| is_right(at, it));
                if (0..outputs.len()).all(works) {
                    ways.push(way);
                }
            }
        }
        (!ways.is_empty()).then_some(Self(ways))
    }

    /// Finds the number in an output. We prefer a way whose key matches as many numbers here as in
    /// the outputs that it was learnt from.
    pub fn read<'a>(&self, numbers: &[Number<'a>]) -> Option<Number<'a>> {
        let has_usual_count = |way: &&Way| way.count == Some(way.with_key(numbers).count());
        let mut ways = self.0.iter().filter(has_usual_count).chain(&self.0);
        ways.find_map(|way| way.follow(numbers)).copied()
    }
}

impl Way {
    fn with_key<'n, 'a>(
        &self,
        numbers: &'n [Number<'a>],
    ) -> impl DoubleEndedIterator<Item = &'n Number<'a>> {
        numbers.iter().filter(|number| (self.key_of)(number) == Some(self.key))
    }

    fn follow<'n, 'a>(&self, numbers: &'n [Number<'a>]) -> Option<&'n Number<'a>> {
        let mut numbers = self.with_key(numbers);
        if self.from_end { numbers.nth_back(self.nth) } else { numbers.nth(self.nth) }
    }
}

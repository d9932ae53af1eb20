//! Finds the same number again in another run's output.
//!
//! Times, maps and debugging lines come and go, so no one way of counting always works. A slot
//! starts with six, and keeps those that find the number in every sample.

use super::numbers::Number;

/// The ways to reach one number, the most telling first.
pub struct Slot(Vec<Way>);

/// Count the numbers that have a key, from one end of the output.
struct Way {
    key_of: fn(&Number) -> u64,
    key: u64,
    from_end: bool,
    nth: usize,
    /// How many numbers had the key, if that was the same in all samples.
    count: Option<usize>,
}

const KEYS: [fn(&Number) -> u64; 3] = [|number| number.lead, |number| number.pattern, |_| 0];

impl Slot {
    /// The slot of the first output's number at `index`. `fit` judges what a way finds in each.
    pub fn learn(
        outputs: &[&[Number]],
        index: usize,
        fit: impl Fn(&[&Number]) -> bool,
    ) -> Option<Self> {
        let (first, mut ways) = (outputs[0], Vec::new());
        for key_of in KEYS {
            let key = key_of(&first[index]);
            let count = |numbers: &[Number]| numbers.iter().filter(|it| key_of(it) == key).count();
            let (before, after) = (count(&first[..index]), count(&first[index + 1..]));
            let count = Some(before + 1 + after)
                .filter(|&all| outputs.iter().all(|numbers| count(numbers) == all));
            for (from_end, nth) in [(true, after), (false, before)] {
                let way = Way { key_of, key, from_end, nth, count };
                let found: Option<Vec<_>> = outputs.iter().map(|it| way.follow(it)).collect();
                ways.extend(found.is_some_and(|found| fit(&found)).then_some(way));
            }
        }
        (!ways.is_empty()).then_some(Self(ways))
    }

    /// A way whose count holds is trusted before any other.
    pub fn read<'a>(&self, numbers: &[Number<'a>]) -> Option<Number<'a>> {
        let holds = |way: &&Way| way.count == Some(way.with_key(numbers).count());
        self.0.iter().filter(holds).chain(&self.0).find_map(|way| way.follow(numbers)).copied()
    }
}

impl Way {
    fn with_key<'n, 'a>(
        &self,
        numbers: &'n [Number<'a>],
    ) -> impl DoubleEndedIterator<Item = &'n Number<'a>> {
        numbers.iter().filter(|number| (self.key_of)(number) == self.key)
    }

    fn follow<'n, 'a>(&self, numbers: &'n [Number<'a>]) -> Option<&'n Number<'a>> {
        let mut numbers = self.with_key(numbers);
        if self.from_end { numbers.nth_back(self.nth) } else { numbers.nth(self.nth) }
    }
}

//! A 95% confidence interval for the ratio of two solvers' times.
//!
//! Each [round](super::method::Method::rounds) of a race gives one ratio. That ratio is as likely
//! to lie above the true median ratio as below it, so the number of ratios below the true median
//! has a binomial distribution. From this we know how many ratios to leave out at each end of their
//! sorted list; the outermost that remain are the bounds. This is the sign test's interval, which
//! holds however the times are distributed and whatever outliers there are.

/// With fewer rounds, even the smallest and the largest ratio do not make a 95% interval.
pub const FEWEST_ROUNDS: usize = 6;

/// The low and the high bound, from the sorted ratios of the rounds.
pub fn of(ratios: &[f64]) -> Option<(f64, f64)> {
    let rounds = ratios.len();
    // The normal approximation: 1.96 standard deviations, each sqrt(n) / 2, below the middle rank.
    let rank = (rounds as f64 + 1.0) / 2.0 - 1.96 * (rounds as f64).sqrt() / 2.0;
    let outside = (rank as usize).checked_sub(1)?;
    Some((ratios[outside], ratios[rounds - 1 - outside]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of at most `heads` heads in `tosses` tosses of a fair coin.
    fn binomial(heads: usize, tosses: usize) -> f64 {
        let mut term = 0.5_f64.powi(tosses as i32);
        let mut sum = 0.0;
        for count in 0..=heads {
            sum += term;
            term *= (tosses - count) as f64 / (count + 1) as f64;
        }
        sum
    }

    #[test]
    fn the_bounds_are_within_one_rank_of_the_exact_ones_and_never_too_narrow() {
        for rounds in 1..=1000 {
            let interval = of(&(0..rounds).map(|rank| rank as f64).collect::<Vec<_>>());
            assert_eq!(interval.is_some(), rounds >= FEWEST_ROUNDS);
            let Some((low, high)) = interval else { continue };
            assert_eq!(low + high, (rounds - 1) as f64);
            assert!(binomial(low as usize, rounds) <= 0.025, "{rounds} rounds");
            assert!(binomial(low as usize + 2, rounds) > 0.025, "{rounds} rounds");
        }
    }
}

//! Ranks the solvers of a race: by the inputs that they solved, and then by their speed on those.
//!
//! Two solvers may have solved different inputs, so a sum of their times would favour the one that
//! failed on the largest. A ratio over `woes` does not depend on an input's size, and in the
//! geometric mean of those ratios every input weighs the same.

use super::figures::Row;

pub struct Standing {
    /// The solver's number, which is 0 for `woes`.
    pub solver: usize,
    pub solved: usize,
    /// The geometric mean of its ratios over `woes`. It means nothing if no input was solved.
    pub mean_ratio: f64,
}

/// The standings of so many solvers, `woes` included, from the best down.
pub fn of(rows: &[Row], solvers: usize) -> Vec<Standing> {
    let standing = |solver| {
        let ratio =
            |row: &Row| Some(row.finish(solver)?.against_woes.as_ref().map_or(1.0, |it| it.ratio));
        let logarithms: Vec<_> = rows.iter().filter_map(ratio).map(f64::ln).collect();
        let solved = logarithms.len();
        let mean_ratio = (logarithms.iter().sum::<f64>() / solved.max(1) as f64).exp();
        Standing { solver, solved, mean_ratio }
    };
    let mut standings: Vec<_> = (0..solvers).map(standing).collect();
    standings.sort_by(|a, b| b.solved.cmp(&a.solved).then(a.mean_ratio.total_cmp(&b.mean_ratio)));
    standings
}

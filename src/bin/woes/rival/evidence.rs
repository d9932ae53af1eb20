//! What has been seen of another solver, and why a run of it may have no answer.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use warehouse_woes::Part;

use crate::console::values::part_number;

/// The *evidence* for a part is the best that a solver has done in it so far, on any input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The right sum has not been seen, so the solver may not even get our input.
    Nothing,
    /// The right sum was printed, but was no answer: the run then failed, or the
    /// parts were mixed up.
    Printed,
    /// The answer was right on an input of a real one's size, or a larger one.
    RealSize,
    /// The answer was right on the *easy input*, on which the robot pushes nothing.
    Easy,
    /// The answer was right on another small input, or one that is made for `--like`.
    Small,
}

impl Evidence {
    /// A part is *trusted* once it has been right on an input like those that shrinking makes.
    /// Until then we cannot tell a solver that is always wrong from one that is called wrongly.
    pub fn is_trusted(self) -> bool {
        self >= Self::Easy
    }
}

/// Why a run has given no answers. It is displayed in words that follow "the solver".
#[derive(Clone)]
pub enum NoAnswer {
    TimedOut(Duration),
    Crashed(ExitStatus),
    /// The solver was not run, since `--build` failed. It crashed or timed out.
    Unbuilt(Box<Self>),
    /// The answers seem wrong or missing, but may have been in output that we dropped.
    TooMuchOutput,
    /// We do not know where in the output the answers stand.
    NotFound,
    /// The solver has printed the same for this input as for every probe.
    Constant,
    /// We know where this part's answer stands in other runs, and it is not there.
    Missing(Part),
    /// These lines each hold a number that was this part's answer in other runs, and they differ.
    Unclear(Part, Vec<String>),
    /// The first line has the right sum of this part, but the second is a claim of something else.
    Contradicted(Part, [String; 2]),
    /// Right sums have stood only on standard error. We do not read that, because this line on
    /// standard output could hold an answer too.
    OnlyOnStderr(String),
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TimedOut(limit) => {
                write!(f, "timed out after {limit:.1?}; --timeout gives it longer")
            }
            Self::Crashed(status) => write!(f, "crashed ({status})"),
            Self::Unbuilt(ref why) => match **why {
                Self::Crashed(status) => write!(f, "was not run: its build failed ({status})"),
                _ => write!(f, "was not run: its build {why}"),
            },
            Self::TooMuchOutput => {
                write!(f, "prints too much: its answers may be in the middle, which was dropped")
            }
            Self::NotFound => write!(f, "printed no answers that can be found"),
            Self::Constant => write!(f, "prints the same answers whatever it is given"),
            Self::Missing(part) => write!(f, "printed no answer to part {}", part_number(part)),
            Self::Unclear(part, _) => write!(
                f,
                "printed numbers for part {} that disagree, and we cannot tell which is its answer",
                part_number(part)
            ),
            Self::Contradicted(part, _) => write!(
                f,
                "printed the right sum of part {}, but gave something else as its answer",
                part_number(part)
            ),
            Self::OnlyOnStderr(_) => write!(
                f,
                "has right sums on standard error, which is not read, since a line on standard output could hold an answer too"
            ),
        }
    }
}

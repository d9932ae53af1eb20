//! Kills a *process tree*: a command, and all that it has started.
//!
//! A [`Tree`] is prepared before the command starts, and is told of the command's process just
//! after.

#[cfg(unix)]
pub use unix::Tree;
#[cfg(windows)]
pub use windows::Tree;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use rustix::process::{
        Pid, Signal, WaitOptions, kill_process, kill_process_group, test_kill_process,
        test_kill_process_group, waitpgid, waitpid,
    };

    /// How long a command that we interrupt gets to clean up, and how often we look at it then.
    const TIME_TO_END: Duration = Duration::from_secs(1);
    const POLL_INTERVAL: Duration = Duration::from_millis(2);

    pub struct Tree {
        leader: Option<Pid>,
        /// Children that we had before the command started, such as a shell's `>(…)`. We do not
        /// kill them.
        older_children: Vec<Pid>,
    }

    impl Tree {
        /// Gives the command its own session, and so its own process group. With a group alone it
        /// would be a background job of our terminal, and be stopped if it set the terminal's
        /// modes.
        ///
        /// On Linux we also become a subreaper, so a process that leaves the group becomes our
        /// child as soon as its parent has gone.
        pub fn prepare(command: &mut Command) -> io::Result<Self> {
            let new_session = || rustix::process::setsid().map(drop).map_err(Into::into);
            // SAFETY: the hook makes one system call, which neither allocates nor takes a lock.
            unsafe { command.pre_exec(new_session) };
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            Ok(Self { leader: None, older_children: children() })
        }

        pub fn set_leader(&mut self, child: &Child) {
            self.leader = Some(Pid::from_child(child));
        }

        /// Kills the leader's process group, and then every child that we have adopted. A signal
        /// fails only if the process has gone already, or belongs to another user.
        pub fn kill(self) {
            if let Some(leader) = self.leader {
                if test_kill_process(leader).is_ok() {
                    ask_to_end(leader);
                }
                let _ = kill_process_group(leader, Signal::KILL);
            }
            while let Some(child) =
                children().into_iter().find(|id| !self.older_children.contains(id))
            {
                let reaped = kill_process(child, Signal::KILL)
                    .and_then(|()| waitpid(Some(child), WaitOptions::empty()));
                if reaped.is_err_and(|error| error == rustix::io::Errno::PERM) {
                    break;
                }
            }
        }
    }

    /// Sends SIGTERM to a process group, and waits a moment for it to end. On that signal `make`
    /// removes a half-written program, which it would otherwise take to be up to date.
    fn ask_to_end(group: Pid) {
        let _ = kill_process_group(group, Signal::TERM);
        let start = Instant::now();
        while test_kill_process_group(group).is_ok() && start.elapsed() < TIME_TO_END {
            std::thread::sleep(POLL_INTERVAL);
            // A process that we have adopted stays in the group until we have reaped it.
            let _ = waitpgid(group, WaitOptions::NOHANG);
        }
    }

    /// Our child processes. Only Linux lists them; elsewhere this is empty.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::Duration;

    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    /// Windows ends processes in the background. Until they have gone, their folder cannot be
    /// removed.
    const TIME_TO_END: Duration = Duration::from_millis(200);

    /// A job object, which every process that the leader starts joins too.
    pub struct Tree(Job);

    impl Tree {
        /// In a group of its own the command does not get Ctrl-C, which would look like a crash.
        pub fn prepare(command: &mut Command) -> io::Result<Self> {
            command.creation_flags(CREATE_NEW_PROCESS_GROUP);
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            job.map(Self).map_err(io::Error::other)
        }

        pub fn set_leader(&mut self, child: &Child) {
            // This fails if the process has ended already.
            let _ = self.0.assign_process(child.as_raw_handle() as isize);
        }

        pub fn kill(self) {
            let is_running = self.0.query_process_id_list().is_ok_and(|ids| !ids.is_empty());
            drop(self.0);
            if is_running {
                std::thread::sleep(TIME_TO_END);
            }
        }
    }
}

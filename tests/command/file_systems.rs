//! Output on a file system that lacks some calls, or on which they fail. A seccomp filter on our
//! child plays that file system: it makes the calls return an error.

use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;

use libc::{SYS_fchmod, SYS_fsync, SYS_linkat, SYS_renameat2, c_int, c_long};

use crate::{assert_has, exits, listing};

const GENERATED: &str = "###\n#@#\n###\n\n";

/// `woes` with these words in `folder`, where each of the system `calls` fails with `errno`.
fn woes_without(
    calls: &[c_long],
    errno: c_int,
    folder: &Path,
    words: &str,
) -> std::process::Command {
    let step = |code: u32, k: u32, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    // Load the call's number. For each of `calls`: if it is that one, fail. Otherwise, allow it.
    let mut filter = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
    for &call in calls {
        filter.push(step(libc::BPF_JMP | libc::BPF_JEQ, call as u32, 1));
        filter.push(step(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32, 0));
    }
    filter.push(step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
    let install = move || {
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
        // SAFETY: `program` points to `filter`, and both outlive the calls.
        let failed = unsafe {
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, 0_usize, 0_usize, 0_usize) != 0
                || libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER as usize, &program)
                    != 0
        };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_woes"));
    command.args(words.split_whitespace()).current_dir(folder);
    // SAFETY: `install` makes system calls only, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(install) };
    command
}

#[test]
fn lack_of_support_does_not_lose_the_output() {
    let calls = [SYS_fsync, SYS_fchmod, SYS_renameat2, SYS_linkat];
    for errno in [libc::ENOSYS, libc::ENOTSUP, libc::EINVAL, libc::EPERM] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "mine").unwrap();
        for (name, flag) in [("new", ""), ("old", "--force")] {
            let words = format!("generate --size 3x3 --moves 0 -o {name} {flag}");
            exits(0, &mut woes_without(&calls, errno, folder.path(), &words).into());
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), GENERATED);
        }
        assert_eq!(listing(folder.path()), ["new", "old"]);
    }
}

#[test]
fn a_real_failure_is_an_error_and_keeps_the_old_file() {
    for call in [SYS_fsync, SYS_fchmod] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "mine").unwrap();
        let command = woes_without(&[call], libc::EIO, folder.path(), "generate -o old --force");
        assert_has(&exits(1, &mut command.into()).err, "cannot write old: Input/output error");
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "mine");
        assert_eq!(listing(folder.path()), ["old"]);
    }
}

#[test]
fn a_file_that_appears_meanwhile_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    let picture = folder.path().join("a.png");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    // `woes` checks the picture's name first, and only then opens its input.
    let writer = std::thread::spawn(move || {
        let mut input = fs::File::create(fifo).unwrap();
        fs::write(picture, "mine").unwrap();
        io::Write::write_all(&mut input, b"@O.\n>").unwrap();
    });
    let calls = [SYS_renameat2, SYS_linkat];
    let command = woes_without(&calls, libc::ENOSYS, folder.path(), "render fifo -o a.png");
    assert_has(&exits(1, &mut command.into()).err, "cannot write a.png: File exists");
    writer.join().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a.png")).unwrap(), "mine");
    assert_eq!(listing(folder.path()), ["a.png", "fifo"]);
}

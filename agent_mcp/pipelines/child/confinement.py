"""The limits that the child puts on itself, for good, before it reads any code."""

import errno
import math
import os
import resource
import signal
import sys
import termios
from pathlib import Path

from agent_mcp.pipelines.isolation import Isolation
from agent_mcp.pipelines.record import Limits
from agent_mcp.pipelines.sandbox import START_UP_S

# All that computing needs. Landlock alone would leave UDP, Unix sockets, signals, `chmod` and
# `fork`; naming what is allowed also shuts out whatever a later kernel adds.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 ftruncate fsync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd unlink unlinkat
    brk mmap mremap munmap mprotect madvise mbind futex getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getuid geteuid getgid getegid uname sysinfo sched_getaffinity sched_yield
""".split()  # noqa: SIM905
_START_UP_CPU_S = 15


def confine(isolation: Isolation, readable: list[Path], limits: Limits) -> None:
    # The parent keeps the time. These end a child whose parent has been killed.
    signal.alarm(math.ceil(limits.time_s) + START_UP_S)
    _limit(resource.RLIMIT_CPU, math.ceil(limits.time_s) + _START_UP_CPU_S)
    _limit(resource.RLIMIT_FSIZE, limits.output_bytes)
    _limit(resource.RLIMIT_NOFILE, 256)
    _limit(resource.RLIMIT_CORE, 0)
    if sys.platform == "linux":
        _limit(resource.RLIMIT_AS, limits.memory_bytes)
        _confine_on_linux(isolation, readable)


def _limit(kind: int, value: int) -> None:
    _, hard = resource.getrlimit(kind)
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _confine_on_linux(isolation: Isolation, readable: list[Path]) -> None:
    import fcntl

    import pyseccomp as seccomp

    if isolation == "landlock":
        _restrict_files(readable)

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            calls.add_rule(seccomp.ALLOW, name)
    # Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only for reading.
    for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        calls.add_rule(seccomp.ALLOW, "openat", seccomp.Arg(2, seccomp.MASKED_EQ, mask, flags))
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (termios.TCGETS, termios.FIOCLEX):
        calls.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, command))
    # Limits may be read, and not set: root could otherwise raise them.
    calls.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    calls.load()


def _restrict_files(readable: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False)
    rules.allow_read(*(path for path in readable if path.is_dir()))
    files = [path for path in readable if not path.is_dir()]
    rules.add_path_rule(*files, "/dev/urandom", access=AccessFs.READ_FILE)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(Path.cwd())
    rules.apply()

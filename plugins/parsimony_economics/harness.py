"""Runs the user's own command on each attempt."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from parsimony_core import REFERENCE, Record, Task, Verdict, scored_attempts
from parsimony_core.output import progress_bar

# A crash often exits with 1, as failed tests do, so the status alone cannot be the verdict.
_VERDICTS = {(0, b"pass"): True, (0, b"fail"): False, (1, b"fail"): False}
_TAIL_BYTES = 4096


def run_on_each(
    command: str, timeout: float, folder: Path, kept: Callable[[Record], Verdict | None]
) -> Iterator[Verdict]:
    # Listed first, so that a changed input stops the run before it starts, not hours in.
    work = [each for each in scored_attempts(folder) if each[0].agent != REFERENCE]
    with progress_bar("Verifying") as progress:
        for done, (record, task, attempt) in enumerate(work):
            progress(done, len(work))
            if earlier := kept(record):
                yield earlier
            elif attempt.patch and not attempt.patch.isspace():
                yield Verdict(record, *_judge(command, timeout, task, attempt.patch))
            else:
                yield Verdict(record, None, "there is no patch to test")


def patch_bytes(patch: str) -> bytes:
    return patch.encode("utf-8", "surrogateescape")


def _judge(command: str, timeout: float, task: Task, patch: str) -> tuple[bool | None, str | None]:
    with tempfile.TemporaryDirectory(prefix="parsimony-", ignore_cleanup_errors=True) as scratch:
        patch_file = Path(scratch, "attempt.patch")
        patch_file.write_bytes(patch_bytes(patch))
        # Inputs reach the command only as variables, so that none can become shell syntax.
        environment = os.environ | {
            "PARSIMONY_TASK_ID": task.id,
            "PARSIMONY_REPO": task.repo,
            "PARSIMONY_BASE_COMMIT": task.base_commit,
            "PARSIMONY_PATCH": str(patch_file),
        }
        with patch_file.open("rb") as stdin, tempfile.TemporaryFile() as stdout:
            process = subprocess.Popen(
                command,
                shell=True,
                stdin=stdin,
                stdout=stdout,
                env=environment,
                start_new_session=True,
            )
            try:
                with _ended_with_us(process):
                    status = process.wait(timeout)
            except subprocess.TimeoutExpired:
                return None, f"the command ran past {timeout:g} s"
            finally:
                _stop(process)
            stdout.seek(max(stdout.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            last_line = stdout.read().strip().rpartition(b"\n")[2].strip().lower()
    if (status, last_line) in _VERDICTS:
        return _VERDICTS[status, last_line], None
    if status:
        return None, f"the command ended with status {status}"
    return None, "the command's last line was neither `pass` nor `fail`"


@contextmanager
def _ended_with_us(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """A shell waits on a pipe that closes when we end, by whatever signal, and then kills the
    command's group."""
    if sys.platform == "win32":
        yield
        return
    watch = ["/bin/sh", "-c", 'read -r _; kill -s KILL -- "-$0" 2> /dev/null', str(process.pid)]
    with subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True) as watcher:
        try:
            yield
        finally:
            watcher.kill()


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Ends whatever the command started, too."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()

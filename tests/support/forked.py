"""The `rolltray` command in a process of its own, forked from one that has imported it already."""

import multiprocessing
import os
import sys

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["tests.support.preloaded", __name__])


class Forked:
    """As much of `subprocess.Popen` as a test of the server needs."""

    def __init__(self, arguments, environment):
        (out, its_out), (errors, its_errors) = (_PROCESSES.Pipe(duplex=False) for _ in range(2))
        self._process = _PROCESSES.Process(
            target=_run, args=(arguments, environment, its_out, its_errors), daemon=True
        )
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        self.stdout, self.stderr = (os.fdopen(os.dup(each.fileno())) for each in (out, errors))
        for end in (out, its_out, errors, its_errors):
            end.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def communicate(self, timeout):
        self._process.join(timeout)
        self._process.kill()
        with self.stdout, self.stderr:
            return self.stdout.read(), self.stderr.read()


def _run(arguments, environment, out, errors):
    from rolltray.app.backups import schedule
    from rolltray.cli.main import main

    schedule.back_up_last_events = lambda _: None  # it would add a second to every page's test
    os.environ.update(environment)
    os.dup2(out.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(end, "w", 1, closefd=False) for end in (1, 2))
    main(arguments)

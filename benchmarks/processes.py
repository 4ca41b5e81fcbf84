"""Running a fresh process, and timing it."""

import resource
import subprocess
import sys
from typing import Any


def cpu_seconds(*command: object, **options: Any) -> float:
    """The CPU time of a command, whose output goes to standard error."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([str(part) for part in command], stdout=sys.stderr, check=True, **options)
    return used() - before

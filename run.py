"""From a fresh clone to a running command, in a virtual environment that it sets up itself.

python3 run.py demo    play in the browser
python3 run.py test    run the tests
python3 run.py lint    ruff, mypy and the import rules
python3 run.py bench   measure speed and memory
python3 run.py kills   kill the bot 1,000 times in play, and check that nothing is lost
python3 run.py storm   play while Discord misbehaves, and check that every board comes right
python3 run.py words   bring the translations in step with the source, or add a language
python3 run.py         run the bot; other arguments go to `roundkeeper`
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

DEVELOPER_TASKS = {
    # Four even on two cores, because the tests on the wire mostly wait.
    "test": [["pytest", "-q", "-n", "4", "--dist", "worksteal"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "bench": [["python", "-m", "tests.benchmark"]],
    "kills": [["python", "-m", "tests.kills"]],
    "storm": [["python", "-m", "tests.storm"]],
    "words": [["python", "-m", "tests.catalogues"]],
}


def install(extra: str) -> None:
    """Install the project, unless it already was from these same requirements."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print(f"Setting up {VENV}. This happens once.", flush=True)
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    if status := subprocess.call([*pip, "-c", "constraints.txt", "-e", project], cwd=ROOT):
        sys.exit(status)
    stamp.touch()


def call(program: str, *arguments: str, folder: Path | None = None) -> int:
    command = [str(BIN / program), *arguments]
    with subprocess.Popen(command, cwd=folder) as process:
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        while process.returncode is None:
            with suppress(KeyboardInterrupt):  # The child gets it too, and stops in good order.
                process.wait()
    return process.returncode


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks it)
        sys.exit("Roundkeeper needs Python 3.11 or newer.")
    task = arguments[0] if arguments else ""
    if task not in DEVELOPER_TASKS:
        install("demo" if task == "demo" else "")
        return call("roundkeeper", *arguments)
    install("dev")
    # Without compiled files, each of pytest's workers would compile everything for itself.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    return max(call(*command, *arguments[1:], folder=ROOT) for command in DEVELOPER_TASKS[task])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""TypeScript's parser and Prettier, for check_language.py.

npm install --prefix FOLDER typescript@5 prettier@3
export NODE_PATH=FOLDER/node_modules
"""

import json
import subprocess
from pathlib import Path
from typing import Any


def _run(job: str, paths: list[Path]) -> Any:
    command = ["node", str(Path(__file__).with_suffix(".cjs")), job, *map(str, paths)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def accepted(paths: list[Path]) -> list[Path]:
    return [Path(path) for path in _run("accepted", paths)]


def reformatted(paths: list[Path]) -> list[tuple[Path, bytes]]:
    return [(Path(path), text.encode()) for path, text in _run("reformatted", paths)]

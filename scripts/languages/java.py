"""Java for check_language.py. It needs a JDK's `java` and `google-java-format` on the PATH."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

# The first two rewrite the program and not its layout; the third only takes time.
KEEP = [
    "--skip-removing-unused-imports",
    "--skip-reflowing-long-strings",
    "--skip-javadoc-formatting",
]


def accepted(paths: list[Path]) -> list[Path]:
    command = ["java", Path(__file__).with_name("Accepted.java"), *paths]
    return [*map(Path, subprocess.check_output(command, text=True).splitlines())]


def reformatted(paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    with TemporaryDirectory() as folder:
        copies = {path: Path(folder, f"{index}_{path.name}") for index, path in enumerate(paths)}
        for path, copy in copies.items():
            copy.write_bytes(path.read_bytes())
        command = ["google-java-format", "--replace", *KEEP, *copies.values()]
        subprocess.run(command, capture_output=True)
        for path, copy in copies.items():
            if (text := copy.read_bytes()) != path.read_bytes():
                yield path, text

"""PHP's judges for check_language.py are `php -l` and the printers in php_printer.php.

The printers need nikic/PHP-Parser 4 or 5: Debian's php-parser package, or any copy whose
autoloader PHP_PARSER_AUTOLOAD names.
"""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

AUTOLOAD = Path(os.environ.get("PHP_PARSER_AUTOLOAD", "/usr/share/php/PhpParser/autoload.php"))


def accepted(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if not subprocess.run(["php", "-n", "-l", path], capture_output=True).returncode:
            yield path


def reformatted(paths: list[Path]) -> Iterator[tuple[Path, bytes]]:
    printer = Path(__file__).with_name("php_printer.php")
    with TemporaryDirectory() as folder:
        command = ["php", "-d", "memory_limit=-1", printer, AUTOLOAD, folder, *paths]
        subprocess.run(command, check=True)
        for output in sorted(Path(folder).iterdir()):
            yield paths[int(output.stem)], output.read_bytes()

"""TypeScript has the judges that JavaScript has."""

import runpy
from pathlib import Path

_javascript = runpy.run_path(str(Path(__file__).with_name("javascript.py")))
accepted, reformatted = _javascript["accepted"], _javascript["reformatted"]

"""Writes docs/record.schema.json from the record's own shape."""

import json
from pathlib import Path

import msgspec

from parsimony_core import Record

schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(Record)
(Path(__file__).parents[1] / "docs/record.schema.json").write_text(
    json.dumps(schema, indent=1) + "\n"
)

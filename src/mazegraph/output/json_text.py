"""JSON as text."""

import json
from typing import Any


def json_text(value: Any) -> str:
    """As `json.dumps`, but a dictionary may hold arrays, which orjson writes ten times as fast as lists.

    orjson cannot do it all: it refuses a file name that is not valid Unicode.
    """
    if isinstance(value, dict):
        return "{" + ", ".join([f"{json.dumps(key)}: {json_text(item)}" for key, item in value.items()]) + "}"
    if not hasattr(value, "__array_interface__"):
        return json.dumps(value)
    import orjson

    return orjson.dumps(value.copy("C"), option=orjson.OPT_SERIALIZE_NUMPY).decode()

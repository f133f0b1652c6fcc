"""JSON as text."""

import json
from typing import Any


def json_text(value: Any) -> str:
    """As `json.dumps`, but a dictionary may hold arrays. orjson writes those, and lists of lists, far sooner.

    It cannot do it all: it refuses a file name that is not valid Unicode.
    """
    if isinstance(value, dict):
        return "{" + ", ".join([f"{json.dumps(key)}: {json_text(item)}" for key, item in value.items()]) + "}"
    if hasattr(value, "__array_interface__"):
        value = value.copy("C")
    elif not (isinstance(value, list) and value and isinstance(value[0], list)):
        return json.dumps(value)
    import orjson

    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()

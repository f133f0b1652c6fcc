"""The library's messages, for someone who has buttons and no flags."""

import re

ADVICE = {
    "--crop": "tap Crop, and mark the part that holds the maze",
    "--corners": "tap Corners, and drag them onto those of the maze",
    "--scale": "measure something with the Ruler first",
    "--size": "remove either the ruler or the corners",
    "--walls": "if that is wrong, tap Swap",
    "--moves": "tap Trace, and follow the line with a finger",
    "--start": "tap Ends, and then the start and the end",
    "--end": "tap Ends, and then the start and the end",
}


def without_flags(message: str) -> str:
    """With the advice that names a flag replaced by what to tap.

    >>> without_flags("the maze has no grid: give --corners")
    'the maze has no grid: tap Corners, and drag them onto those of the maze'
    """
    if not (named := re.fullmatch(r"(.*?)[:;] [^:;]*?(--[a-z-]+).*", message)):
        return message
    flag = next((flag for flag in ("--size", *ADVICE) if flag in message), None)
    return f"{named[1]}: {ADVICE[flag]}" if flag else named[1]

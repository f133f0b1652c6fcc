"""The click-to-solve page: a local server, and the plain HTML, CSS and JavaScript in `static`.

server -> guard -> app -> shelf, answers (with their drawings), examples

The server keeps pictures and nothing else. The browser keeps the edits, and a tab sends all of its own with
each request, so tabs cannot disturb one another.
"""

"""Why a file is not TOML, in terms of what was typed. A line is never quoted, as it may hold a key."""

import re
import unicodedata

from tomli import TOMLDecodeError

_CURLY = "“”„‘’‚«»"  # noqa: RUF001
# Whole files that are something else.
_KINDS = (
    (r"\A.?\x00", "it is not UTF-8 text. Save it again as UTF-8"),
    (r"\A\{\\rtf", "it was saved as rich text. Save it again as plain text"),
    (r"\A\s*\{", 'it looks like JSON. Write each field on a line of its own, as name = "text"'),
    (r"(?m)^\s*(```|~~~)", "it is inside a Markdown fence. Delete the lines of ``` and any words outside them"),
)
# The line at which the parser stopped.
_LINES = (
    (r"\s*(//|;|/\*|--)", "a comment starts with #"),
    (r"\s*(<{7}|={7}|>{7})", "this is the mark of a merge conflict. Keep one version, and delete the marks"),
    (r"\s*[\w-]+\s*:", "write = after the field's name, and not a colon"),
    (r"\s*[\w-]+( [\w-]+)+\s*=", "a field's name cannot hold a space. Write _ in its place"),
    (r"[^=]*=\s*(#.*)?$", "nothing follows the =. Give a value, or delete the line"),
    (r"(?i)[^=]*=\s*(true|false)\s*$", "write true or false in small letters"),
    (r"[^=]*=\s*0\d+\s*$", "write the number with no zero in front"),
)
# By the start of the parser's own message.
_MESSAGES = (
    (
        ("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate", "Cannot redefine"),
        "this is given twice. Keep one",
    ),
    (("Unescaped", "Invalid hex", "Escaped char"), r"a backslash in quotes has to be written twice, as \\"),
    (
        ("Illegal character '\\n'", "Unterminated", 'Expected "\'"', "Found invalid character '\\n'"),
        "a text has no closing quote. Keep each on one line, between straight quotes",
    ),
    (("Unclosed array",), "a comma or a ] is missing just before here, or a quote inside a text needs a \\ in front"),
    (("Unclosed inline",), "a comma or a } is missing just before here, or a quote inside a text needs a \\ in front"),
    (("Expected ']",), "a heading has no closing bracket. Write it as [name] or [[name]]"),
    (
        ("Expected newline",),
        'more follows the value. Write several as ["one", "two"], and a quote inside a text as \\"',
    ),
    (("Invalid value",), 'a value is missing or has no quotes. Write name = "text"'),
)


def why_not_toml(error: TOMLDecodeError) -> str:
    where = f"line {error.lineno}, column {error.colno}"
    for pattern, cause in _KINDS:
        if re.search(pattern, error.doc):
            return cause
    row = error.doc.split("\n")[error.lineno - 1]
    if cause := _character(error.doc[error.pos : error.pos + 1]):
        return f"{where}: {cause}"
    # An editor may have curled only the closing quote.
    if row.count('"') % 2 and (curled := re.search(f"[{_CURLY}][\\s,\\]}}]*$", row)):
        return f"line {error.lineno}, column {curled.start() + 1}: {_character(curled[0][0])}"
    causes = [cause for pattern, cause in _LINES if re.match(pattern, row)]
    causes += [cause for starts, cause in _MESSAGES if error.msg.startswith(starts)]
    return f"{where}: " + next(iter(causes), 'write each field as name = "text", and start any other line with #')


def _character(found: str) -> str:
    if not found or found in "\n\t" or " " <= found <= "~":
        return ""
    name = f"{unicodedata.name(found, 'control character').lower()} (U+{ord(found):04X})"
    if found in _CURLY:
        return f'{found} is a curly quote. Use straight quotes: "text"'
    if found.isspace():
        return f"there is a {name}, which only looks like a space. Type an ordinary space there"
    if not found.isprintable():
        return f"there is an invisible {name}. Delete it, or type the line again"
    if not found.isalnum() and (plain := unicodedata.normalize("NFKC", found)).isascii():
        return f"there is a {name}. Type {plain} there"
    return ""

"""Reads the lines that a board writes on its USB link, simulated or real."""

Fields = dict[str, str]


def parse_fields(line: str) -> Fields:
    """Returns the KEY=VALUE fields after a line's first word."""
    pairs = (field.partition("=") for field in line.split("\t")[1:])
    return {key: value for key, _, value in pairs}

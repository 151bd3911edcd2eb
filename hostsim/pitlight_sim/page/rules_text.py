"""A game's rules for the page, read from the manual so that they are written only once."""

import functools
from pathlib import Path

from markdown_it import MarkdownIt

_PACKAGES = Path(__file__).parents[2]
# A wheel carries a copy of docs/games beside its packages.
_FOLDERS = (_PACKAGES / "pitlight-rules", _PACKAGES.parent / "docs" / "games")
_END_OF_RULES = "\n## Notation"
_LEFT_OUT = ("image", "link_open", "link_close")  # They lead to files that the page does not serve.


def to_html(markdown: str) -> str:
    """Any HTML in the text is escaped."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown.partition(_END_OF_RULES)[0])
    for token in tokens:
        token.attrs.pop("style", None)  # The page's security policy forbids inline styles.
        token.children = [child for child in token.children or () if child.type not in _LEFT_OUT]
    return str(parser.renderer.render(tokens, parser.options, {}))


@functools.cache
def html_of(name: str) -> str:
    for path in (folder / f"{name}.md" for folder in _FOLDERS):
        if path.is_file():
            return to_html(path.read_text("utf-8-sig", "replace"))
    return to_html(f"This game's rules are not written yet. They go in `docs/games/{name}.md`.")

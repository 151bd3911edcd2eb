"""The rules that the page shows are the manual's."""

from pitlight_sim.page.rules_text import html_of, to_html


def test_the_rules_and_their_options_are_shown_but_not_the_notation():
    html = html_of("mancala")
    assert "<h1>Mancala</h1>" in html and "<code>empty-capture</code>" in html
    assert "Notation" not in html and "<img" not in html


def test_text_stays_text_and_nothing_leads_off_the_page():
    html = to_html("<b onclick=x>bold</b> [more](more.md)\n\n| a |\n|--:|\n| <i> |")
    assert "&lt;b onclick=x&gt;bold&lt;/b&gt; more</p>" in html and "<td>&lt;i&gt;</td>" in html


def test_a_game_without_a_page_says_where_its_rules_go():
    assert "docs/games/toy.md" in html_of("toy")

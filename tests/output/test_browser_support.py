"""The check that the tests of pages rest on."""

from browser_support import out_of_reach


def test_it_finds_what_is_out_of_reach_and_nothing_else(open_page, write):
    page = """
        <style>p { width: 600px; margin: 0; text-align: right }</style>
        <div style="overflow: auto"><p>scrolls into sight</p></div>
        <details><summary>folded</summary><p>not shown yet</p></details>
        <div style="overflow: hidden"><p>clipped</p></div>
        <div style="height: 4px; overflow: hidden">squeezed</div>
        <div style="margin-left: -50px">before the start</div>
        <p>too wide</p>
    """
    assert out_of_reach(open_page(write(page, "page.html"))) == [
        "the page is 608 px wide",
        "cut off: clipped",
        "cut off: squeezed",
        "off the left: before the start",
        "off the right: too wide",
    ]

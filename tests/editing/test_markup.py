import pytest

from lotgen.editing.markup import filled


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Run `swap <b>` now.", "Run <kbd>swap &lt;b&gt;</kbd> now."),
        ("It has a stray ` <b>.", "It has a stray ` &lt;b&gt;."),
    ],
)
def test_a_page_sets_apart_what_is_to_be_typed_and_keeps_it_as_text(message, shown):
    page = filled("rerolls.html", title="T", rerolls=[], notes=[message], problems=[])
    assert f'<p class="note">{shown}</p>' in page

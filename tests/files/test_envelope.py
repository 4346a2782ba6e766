import string

import rfc8785
from hypothesis import example, given
from hypothesis import strategies as st

from lotgen.files.envelope import plain_canonical

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(string.ascii_letters + "_"), inner),
)


@given(PLAIN)
@example({"title": "".join(map(chr, range(256))) + "\u2028\u2029\ufeff\U0001f9e9"})
def test_what_lotgen_writes_is_in_rfc_8785_form(value):
    assert plain_canonical(value) == rfc8785.dumps(value)

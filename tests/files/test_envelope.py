import json
import string

from hypothesis import example, given
from hypothesis import strategies as st

from lotgen.files.envelope import canonical

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(string.ascii_letters + "_"), inner),
    max_leaves=20,
)


@given(PLAIN)
@example({"title": "".join(map(chr, range(256))) + "\u2028\u2029\ufeff\U0001f9e9"})
def test_what_lotgen_signs_is_compact_sorted_json_as_in_earlier_releases(value):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    assert canonical(value) == text.encode()

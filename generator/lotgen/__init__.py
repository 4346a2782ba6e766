"""Makes daily Shikaku puzzles that are proved, graded and signed.

>>> import datetime, lotgen
>>> puzzle = lotgen.read_puzzle("3x3:a2a3d4")
>>> lotgen.count(puzzle).status
'unique'
>>> lotgen.grade(puzzle).waves
('one_fit', 'one_fit', 'one_fit')
>>> lotgen.make_day(lotgen.load_profile("daily"), datetime.date(2027, 1, 3))["grade"]["label"]
'Expert'

`verify_file` checks a stored day. The names here keep working in every later release; the modules
below may change.
"""

from lotgen.api import feel, grade, make_day, verify_file
from lotgen.board.puzzle import Puzzle
from lotgen.errors import DayError, InputError, InvalidFileError, LotgenError
from lotgen.formats.reader import read_puzzle
from lotgen.profile.loader import Profile, load_profile
from lotgen.solve.count import Count, count
from lotgen.solve.feel import Feel
from lotgen.solve.ladder import Grade
from lotgen.version import __version__

__all__ = [
    "Count",
    "DayError",
    "Feel",
    "Grade",
    "InputError",
    "InvalidFileError",
    "LotgenError",
    "Profile",
    "Puzzle",
    "__version__",
    "count",
    "feel",
    "grade",
    "load_profile",
    "make_day",
    "read_puzzle",
    "verify_file",
]

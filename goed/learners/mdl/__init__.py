"""The simplicity learner, after Onnis, Roberts & Chater (2002).

The learner keeps the grammar that makes grammar plus data shortest to write down. An exception
costs bits once and saves a little on every later sentence, so it is adopted only after enough has
been heard. `codes` has the code lengths, and `grammars` the search over them.
"""

from goed.learners.mdl.learner import Simplicity

__all__ = ["Simplicity"]

"""A GM's notes, read as kinds of combatant.

The small grammar is all that is ever read without a preview:

    line  = item, item, item ... // a secret note on the last
    item  = [count] name fact...
    count = 4 | 4x | 4: | 2d4 | a number in words, before small letters
    name  = "anything in quotes" | Capitalised Words | up to three words, none as small as "at"
    fact  = x4 | +2 | a word of the vocabulary with its value | (clause, clause)
    clause = facts | a count | a phrase that a feature claims | a note

- `facts` and `grammar` read a line, `entry` checks the result, and `writing` turns it back.
- `outline` walks a whole paste, with `markup`, `headings`, `tables` and `guesses`.
- `blocks` finds and reads stat blocks. `obsidian` turns that app's YAML into blocks and lines.

Each text has one reading, which the GM corrects in the preview. A text that is misread gets no
pattern of its own: make sure that it is previewed, and that the mistake gives nothing away.
"""

from bot.engine.lists.blocks import with_block
from bot.engine.lists.entry import SECTION, Entry, counted_name, describe_entry, details_of
from bot.engine.lists.outline import Candidate, Outline, read_outline
from bot.engine.lists.vocabulary import HEADING, NOTE, SUBTITLE, Phrase, Term, Vocabulary, Word
from bot.engine.lists.writing import needs_quotes, read_written, write_entry

__all__ = [
    "HEADING",
    "NOTE",
    "SECTION",
    "SUBTITLE",
    "Candidate",
    "Entry",
    "Outline",
    "Phrase",
    "Term",
    "Vocabulary",
    "Word",
    "counted_name",
    "describe_entry",
    "details_of",
    "needs_quotes",
    "read_outline",
    "read_written",
    "with_block",
    "write_entry",
]

"""The shapes of numbers and brackets, which are the same in every language and game."""

SIGN = "[-+−‐‑‒–—―－＋]"
DICE = r"(?:\d{1,9}[dD]|d)\d{1,9}"
TERM = rf"(?:{DICE}|\d++)"
AMOUNT = rf"(?:{DICE}(?:{SIGN}(?:{DICE}|\d+)| {SIGN} \d+(?! ?[hH][pP] \d)){{0,9}}|\d++)"
# Any statistic, such as 1/4, 1,800, 30 ft. or 6 [13].
NUMBER = rf"\d(?:[\dd/*'\"’”′″]|[.,]\d|{SIGN}\d| \+ \d){{0,30}}+(?: ?ft\b\.?| ?\[\+?\d+\])?|[½¼⅛]"
IS = r"(?: ?[:=] ?| ?)"

OPEN = r"(\[（"
CLOSE = r")\]）"
# Three levels are enough for any stat line, and a fixed depth keeps the search linear.
BRACKET = "(?!)"
for _ in range(3):
    BRACKET = rf"[{OPEN}](?:[^{OPEN}{CLOSE}]++|{BRACKET})*+[{CLOSE}]"

# Text in quotes. It must hold a letter, or a spreadsheet's `"Orc","15"` would be two creatures.
QUOTED = r'«[^»]{1,80}+»|["“„](?=[^"“”]{0,40}?[^\W\d])[^"“”„]{1,80}+["”“]'

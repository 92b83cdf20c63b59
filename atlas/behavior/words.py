"""Words: what a program did, as letters that each hold an outcome and the decision after it.

In bulk a word is an integer with two bits a letter, the first letter highest. The letters are
numbered in ASCII order, so words of one length sort as their spellings do.
"""

LETTERS = "LWlw"  # lose-stay, win-stay, lose-go, win-go: the number is 2·go + win
LONGEST = 10  # trials in the longest sequence
WORD_LETTERS = LONGEST - 1


def spell(word: int, letters: int) -> str:
    """Return the spelling of a word of so many letters.

    Examples
    --------
    >>> spell(0b01_10_11, 3)
    'Wlw'
    """
    return "".join(LETTERS[word >> 2 * place & 3] for place in reversed(range(letters)))

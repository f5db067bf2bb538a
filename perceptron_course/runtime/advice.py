"""What to do about the errors that beginners often meet, in any code."""

import unicodedata

# What word processors, slides and web pages put in place of the characters that Python needs.
LOOKALIKES = {
    "“”„": ("a curly quote", 'a straight quote, "'),
    "‘’": ("a curly quote", "a straight quote, '"),
    "\u00a0\u202f\u2007": ("a no-break space", "an ordinary space"),
    "−–—": ("a typeset dash", "a plain minus, -"),
    "×·": ("a typeset times sign", "*"),
    "≥": ("≥", ">="),
    "≤": ("≤", "<="),
}
# NumPy's words for this error differ between its versions.
ARRAY_FOR_A_NUMBER = ("can be converted to Python scalars", "array with ndim > 0 to a scalar")


def is_fraction_in_whole_numbers(error: BaseException) -> bool:
    """Whether NumPy refused something like `w += 0.5` because `w` holds integers."""
    text = str(error) if isinstance(error, TypeError) else ""
    return "output from dtype('float" in text and "to dtype('int" in text


def advice_on(error: BaseException) -> str:
    """A sentence to put under the traceback, or ""."""
    if isinstance(error, SyntaxError):
        if (error.text or "").lstrip().startswith(("%", "!")):
            return f"Line {error.lineno} is a command for Jupyter, not Python. Delete that line."
        return _pasted_character(error)
    if isinstance(error, ModuleNotFoundError):
        advice = "Code here can import only NumPy, perceptron_core and Python's standard library."
        if error.name == "matplotlib":
            advice += " To draw, use: from perceptron_core import plots"
        return advice
    if isinstance(error, NameError) and error.name == "np":
        return "Add this line at the top of your code: import numpy as np"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "input() cannot read from the keyboard here. Put the value in your code instead."
    if is_fraction_in_whole_numbers(error):
        return (
            "An array of integers cannot be updated in place with fractions. Make it with floats, "
            "as in np.array([1.0, 2.0]), or write a = a / 2 instead of a /= 2."
        )
    text = str(error) if isinstance(error, TypeError | DeprecationWarning) else ""
    if any(words in text for words in ARRAY_FOR_A_NUMBER):
        return (
            "This line needs one number, but it has an array. Print the array's shape. If it holds "
            "only one number, .item() takes that number out."
        )
    return ""


def _pasted_character(error: SyntaxError) -> str:
    # Python names the character that it refused, unless a curly quote left a string unclosed.
    suspects = [c for c in error.text or "" if f"U+{ord(c):04X}" in error.msg]
    if "unterminated string" in error.msg:
        suspects = [c for c in error.text or "" if c in "“”‘’"]
    for character in suspects:
        for characters, (found, needed) in LOOKALIKES.items():
            if character in characters:
                return f"Line {error.lineno} has {found}, as pasted text often does. Type {needed}"
        if unicodedata.category(character) in ("Cf", "Zs"):
            return f"Line {error.lineno} has an invisible character. Type the line again."
    return ""

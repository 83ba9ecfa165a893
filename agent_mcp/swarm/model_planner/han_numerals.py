"""Numbers in Chinese and Japanese characters, such as 一万二千 and 3.5万, as digits."""

import re

_DIGITS = str.maketrans("零〇一二两兩三四五六七八九", "0012223456789")
_PLACES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_DIGIT = "[零〇一二两兩三四五六七八九]"
_FIGURE = r"[0-9]+(?:[.,][0-9]+)*"
# The 千 of 千米 and 千克 is "kilo". 几 and 半 after a place leave the number vague.
_NUMERAL = re.compile(
    rf"(?:{_FIGURE}|{_DIGIT}|(?:[十百万萬亿億]|千(?![米克牛瓦伏帕]))[几幾半]?"
    rf"|(?<=\w)[点點](?={_DIGIT})(?<=(?:{_DIGIT}|[十百千])[点點]))+"
)
_PLAIN_FIGURE = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_LONGEST = 32


def with_han_numerals_in_digits(text: str) -> str:
    """The text with 一万二千 as 12000. A numeral that cannot be read whole is left as it is."""
    return _NUMERAL.sub(_in_digits, text)


def _in_digits(found: re.Match[str]) -> str:
    numeral = found[0]
    # A lone character is as often part of a word. So are places with no digit: 千万 is "surely".
    is_a_word = numeral != "十" and (len(numeral) == 1 or not numeral.strip("百千万萬亿億"))
    if is_a_word or numeral.isascii() or len(numeral) > _LONGEST:
        return numeral
    whole, _, decimals = numeral.replace("點", "点").partition("点")
    value, decimals = _whole_number(whole), decimals.translate(_DIGITS)
    if value is None or not re.fullmatch("[0-9]*", decimals):
        return numeral
    return f"{value:.15g}.{decimals}".rstrip(".")


def _whole_number(numeral: str, above: float = 0) -> float | None:
    """None for what is no one number: 两三百 (two or three hundred), or 一万二 (12,000, as a rule).

    `above` is the place that stands before it.
    """
    place = max((each for each in numeral if each in _PLACES), key=_PLACES.__getitem__, default="")
    if not place:
        digits = numeral.translate(_DIGITS)
        is_spelt_out = "〇" in numeral or re.fullmatch(f"零?{_DIGIT}", numeral) or numeral.isascii()
        is_cut_short = above > 10 and len(numeral) == 1
        is_read = is_spelt_out and not is_cut_short and _PLAIN_FIGURE.fullmatch(digits)
        return float(digits.replace(",", "")) if is_read else None
    before, _, after = numeral.partition(place)
    size, before = _PLACES[place], before.lstrip("零〇")
    count = _whole_number(before) if before else 1
    rest = _whole_number(after, size) if after else 0
    if count is None or rest is None or rest >= size or (size < 10**4 and count >= 10):
        return None
    return count * size + rest

"""The values of a `--vary`, such as `10,60..160:20`, as one text for each."""

import re
from collections.abc import Iterator
from decimal import Decimal

from shipctl.findings import Refusal
from shipctl.language.schema import Key
from shipctl.language.values import Sort
from shipctl.language.words import word_of

_NUMBER = r"[-+]?[0-9]{1,18}(?:_[0-9]{3})*(?:\.[0-9]{1,9})?"
_MEASURE = rf"({_NUMBER})\s*([^\W\d]*)\s*"
_SPAN = re.compile(rf"{_MEASURE}\.\.\s*{_MEASURE}(?::\s*{_MEASURE})?")
_ITEM = re.compile(r'(?:"[^"]*"|“[^”]*”|\{[^}]*\}|[^,])+')

Setting = int | float | str


def items_in(listed: str) -> list[str]:
    """What stands between its commas. Each is a value or a span."""
    return [item.strip() for item in _ITEM.findall(listed.replace("−", "-")) if item.strip()]


def is_number(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text))


def plain_setting(text: str) -> Setting:
    """For JSON: a bare number as a number."""
    if not is_number(text):
        return text
    return float(text) if "." in text else int(text)


def limit_variants(variants: int, most: int) -> None:
    if variants > most:
        raise Refusal(f"that makes {variants:,} variants, and the limit is {most:,}")


def magnitude(text: str) -> float:
    """The number that it starts with, or NaN."""
    return float(found[0]) if (found := re.match(_NUMBER, text)) else float("nan")


def expand_all(items: list[str], key: Key, most: int) -> list[str]:
    texts: dict[str, None] = {}
    for number, item in enumerate(items):
        if number and re.match(r"0[0-9]{2}\b", item):
            raise Refusal("a comma separates values here; write thousands as 1000")
        texts |= dict.fromkeys(_expand(item, key, most))
        limit_variants(len(texts), most)
    return list(texts)


def _expand(item: str, key: Key, most: int) -> Iterator[str]:
    choices = [word_of(member) for member in key.kind.choices or ()]
    ends = [end.strip().casefold() for end in item.split("..")]
    if span := _SPAN.fullmatch(item):
        first, last, step = (Decimal(text or 1) for text in span.groups()[::2])
        units = set(filter(None, span.groups()[1::2]))
        if step <= 0 or last < first or len(units) > 1:
            raise Refusal(f"`{item}` must run upward, in one unit, by a step above 0")
        limit_variants(count := int((last - first) / step) + 1, most)
        for number in range(count):
            yield " ".join([f"{(first + number * step).normalize():f}", *units])
    elif len(ends) == 2 and ends[0] in choices and ends[1] in choices[choices.index(ends[0]) :]:
        yield from choices[choices.index(ends[0]) : choices.index(ends[1]) + 1]
    elif len(ends) > 1 and key.kind.sort is not Sort.TEXT:
        raise Refusal(f"`{item}` is not a span; write one upward, as in 60..160:20")
    else:
        yield item

"""Wording that many messages share."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "visit"), counted(1200, "visit")
    ('1 visit', '1,200 visits')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

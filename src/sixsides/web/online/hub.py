"""Who is listening to what. It lives on the event loop."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Mailbox:
    """Keeps only the latest message on each subject, so a slow reader costs little and no wait."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[int, str]] = {}
        self._has_mail = asyncio.Event()
        self._is_closed = False

    def put(self, subject: str, message: str, version: int = 0) -> None:
        if version >= self._waiting.get(subject, (0, ""))[0]:
            self._waiting[subject] = version, message
            self._has_mail.set()

    def close(self) -> None:
        self._is_closed = True
        self._has_mail.set()

    async def take(self) -> list[str]:
        """Nothing, once it is closed."""
        await self._has_mail.wait()
        if self._is_closed:
            return []
        self._has_mail.clear()
        waiting, self._waiting = self._waiting, {}
        return [message for _, message in waiting.values()]


class Hub:
    def __init__(self) -> None:
        self._by_topic: defaultdict[str, set[Mailbox]] = defaultdict(set)
        self.everyone: set[Mailbox] = set()
        self.by_visitor: Counter[str | None] = Counter()

    @contextmanager
    def mailbox(self, topics: set[str], visitor: str | None) -> Iterator[Mailbox]:
        mailbox = Mailbox()
        self.everyone.add(mailbox)
        self.by_visitor[visitor] += 1
        for topic in topics:
            self._by_topic[topic].add(mailbox)
        try:
            yield mailbox
        finally:
            self.everyone.remove(mailbox)
            self.by_visitor[visitor] -= 1
            if not self.by_visitor[visitor]:
                del self.by_visitor[visitor]
            for topic in topics:
                self._by_topic[topic].remove(mailbox)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def listeners_to(self, topics: Iterable[str]) -> set[Mailbox]:
        return {mailbox for topic in topics for mailbox in self._by_topic.get(topic, ())}

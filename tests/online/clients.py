"""Players as programs, light enough for thousands to share the cores with their server."""

import asyncio
import json
import zlib


class Program:
    """A player with one connection. A general HTTP client costs as much as the server."""

    def __init__(self, port):
        self.port, self.token, self.id = port, "", ""
        self._streams = None

    async def ask(self, path, body=None, method="POST"):
        """The status and the reply. The status is 0 if the connection failed."""
        content = json.dumps(body).encode() if body is not None else b""
        path = path if path.startswith("/api") else f"/api/online{path}"
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
            "Content-Type: application/json\r\nAccept-Encoding: gzip\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        try:
            self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self._streams
            writer.write(head.encode() + content)
            headers = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = int(headers.split(b"content-length:")[1].split()[0])
            reply = await reader.readexactly(length)
        except (OSError, asyncio.IncompleteReadError):
            self.close()
            return 0, None
        status = int(headers.split()[1])
        if b"content-encoding: gzip" in headers:
            reply = zlib.decompress(reply, wbits=31)
        return status, json.loads(reply) if status != 500 else None

    async def insist(self, path, body=None, method="POST"):
        """As the page does: again and again while the server is away or busy, for a minute."""
        for _ in range(1200):
            status, reply = await self.ask(path, body, method)
            if status not in (0, 503):
                assert status == 200, (path, body, status, reply)
                return reply
            await asyncio.sleep(0.05)
        raise TimeoutError(path)

    async def register(self, name):
        admission = await self.insist("/players", {"name": name})
        self.token, self.id = admission["token"], admission["id"]
        return self

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None

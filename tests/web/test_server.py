"""A real server on loopback: a short lesson, and then Ctrl-C."""

import json
import signal
import socket
from contextlib import closing
from http.client import HTTPConnection

from web.classroom import HEADERS, describe, hold_class, parse, reports_in, running_server


def test_a_lesson_and_then_ctrl_c_in_the_midst_of_work(capfd):
    with running_server("127.0.0.1") as (server, port):
        lesson = "--players 4 --levels easy master --analyses 1 --sizes 11 --pause 0"
        findings = hold_class(server, port, parse(f"{lesson} --seconds 0.3 --think 0.1".split()))
        assert next(describe(findings)) == "Errors: 0"
        assert {"rules only", "easy", "master"} <= findings.waits.keys()
        assert len(findings.thinking) == 2
        assert len(findings.visits) == 1

        def ask(path, **body):
            connection = HTTPConnection("127.0.0.1", port, timeout=120)
            connection.request("POST", path, json.dumps(body | {"seconds": 60}).encode(), HEADERS)
            return closing(connection)

        with (
            socket.create_connection(("127.0.0.1", port)) as stalled,
            ask("/api/hex/move", game={"moves": ["c2"]}) as move,
            ask("/api/study/swap-map", width=11, height=12) as stream,
        ):
            stalled.sendall(
                b"POST /api/hex/view HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
            )
            reports = reports_in(stream.getresponse())
            assert "candidates" in next(reports)
            server.send_signal(signal.SIGINT)
            assert list(reports)[-1] == {"detail": "the server is stopping"}
            assert move.getresponse().status == 503
            assert server.wait(120) == 0
    assert "Traceback" not in capfd.readouterr().err

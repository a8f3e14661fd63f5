"""An OpenAI-compatible server on loopback, whose replies a test decides."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.classes import families

ROWS = families(90, most_edits=0)[["text", "label"]]


def source_and_edit(prompt):
    """The row of `ROWS` that a prompt is about, and that row with its last word, its class, turned as asked."""
    source, target = re.search(r": (.*)\n(.*):$", prompt).groups()
    return source, re.sub("cold|mild|warm", target, source)


def edited(number, prompt):
    return completion(source_and_edit(prompt)[1])


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


@contextmanager
def chat_server(reply):
    """`reply` takes the number of the request and the last message, and gives a status, a body and any headers."""
    requests, lock = [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with lock:
                requests.append(request | {"key": self.headers["Authorization"]})
                number = len(requests)
            status, body, *headers = reply(number, request["messages"][-1]["content"])
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            for header in (
                ("Content-Type", "application/json"),
                ("Content-Length", len(content)),
                *headers,
            ):
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *arguments: None
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/v1", requests
    finally:
        server.shutdown()
        server.server_close()

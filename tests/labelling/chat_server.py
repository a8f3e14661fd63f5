"""An OpenAI-compatible server on loopback, whose replies a test decides."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": content, **message},
    }
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}


@contextmanager
def chat_server(reply):
    """`reply` takes the number of the request and the user's text, and gives a status and a body."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(
                json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                | {"key": self.headers["Authorization"]}
            )
            status, body = reply(len(requests), requests[-1]["messages"][-1]["content"])
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            for header in (
                ("Content-Type", "application/json"),
                ("Content-Length", len(content)),
                ("retry-after-ms", 1),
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

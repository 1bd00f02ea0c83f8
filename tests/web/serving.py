"""Reaching the workbench from a test: in this process, or as a real server on 127.0.0.1."""

import json
import signal
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

from rdsolve.files import shipped
from rdsolve.web import app
from rdsolve.web.jobs import Jobs
from rdsolve.web.request import Posted
from tests.cli.running import start

# A forced win from the empty board, within fifty turns: no search will settle it.
ENDLESS = 'hero = "pink"\n[players.pink]\n[players.black]\nthen = "?"\n'
ENDLESS_SOLVE = {"task": "solve", "text": ENDLESS, "turns": 50, "seconds": 600}


def text_of(name):
    return shipped.locate(name).read_text("utf-8")


def client(named=None, listening="127.0.0.1", jobs=None):
    return app.create(jobs or Jobs(), named, listening).test_client()


def task(function, **body):
    """Run a worker's task here."""
    return function(Posted.of(body), lambda progress: None)


class Server:
    def __init__(self, process):
        self.process = process
        self.url = json.loads(process.stdout.readline() or process.stderr.read())["url"]
        self.port = urlsplit(self.url).port

    def send(self, path, body=None, method=None, headers=None):
        """The status and the JSON of one request, or the text if waitress itself answers."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(
                method or ("GET" if body is None else "POST"),
                f"/api/{path}",
                None if body is None else json.dumps(body),
                {"Content-Type": "application/json"} | (headers or {}),
            )
            response = connection.getresponse()
            text = response.read().decode()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.loads(text) if is_json else text
        finally:
            connection.close()

    def start_endless_solve(self):
        """Returns once the search is reporting progress."""
        job = self.send("jobs", ENDLESS_SOLVE)[1]["job"]
        while not (news := self.send(f"jobs/{job}")[1]).get("progress"):
            assert news["state"] == "running", news
        return job

    def workers(self):
        """The server's children are the fork server and its helper. Theirs do the work."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                found += child.children()
        return found


@contextmanager
def serving(*arguments, port=0):
    with start("serve", *arguments, "--port", str(port), "--no-browser", "--json") as process:
        try:
            yield Server(process)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait(60)

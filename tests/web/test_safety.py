"""The guards and limits. Foreign names appear in headers only, sent to the test's own server."""

import signal
import socket

import psutil
import pytest

from rdsolve.web import app
from rdsolve.web.jobs import MAX_RUNNING, Jobs
from tests.cli.running import cli
from tests.web.serving import ENDLESS, ENDLESS_SOLVE, client, serving, text_of

PUZZLE = {"text": text_of("leapfrog")}
web = client()


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:9000"}, 200),
        ({"Host": "other.test"}, 403),
        ({"Host": "other.test", "Origin": "http://other.test"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert server.send("view", PUZZLE, headers=headers)[0] == status
    assert server.send("start", headers=headers)[0] == status


@pytest.mark.parametrize("host", ["other.test@localhost", "["])
def test_a_malformed_host_is_refused(server, host):
    """From 3.1 on, waitress answers these with 400 before the workbench sees them."""
    assert server.send("start", headers={"Host": host})[0] in (400, 403)
    assert server.send("view", PUZZLE, headers={"Host": host})[0] in (400, 403)
    assert client().get("/api/start", environ_overrides={"HTTP_HOST": host}).status_code == 403


def test_a_chosen_address_admits_addresses_but_no_foreign_name():
    public = client(listening="workbench.test")
    hosts = {"workbench.test:1": 200, "192.0.2.1:1": 200, "other.test": 403}
    assert {h: public.get("/api/start", headers={"Host": h}).status_code for h in hosts} == hosts


def test_a_form_cannot_post(server):
    assert server.send("view", PUZZLE, headers={"Content-Type": "text/plain"})[0] == 415


def test_a_large_request_is_refused(server):
    status, reply = server.send("view", {"text": "#" * app.MAX_REQUEST_BYTES})
    assert (status, "size limit" in reply["error"]) == (413, True)


def finished(server, **body):
    job = server.send("jobs", body)[1]["job"]
    while (news := server.send(f"jobs/{job}")[1])["state"] == "running":
        pass
    return news


def test_no_posted_name_reaches_a_file(server, tmp_path):
    (tmp_path / "board.toml").write_text("plank_width = 10\n")
    (tmp_path / "mine.toml").write_text(PUZZLE["text"])
    board = f"board = '{tmp_path / 'board.toml'}'\n"
    assert "path is not allowed" in server.send("view", {"text": board + ENDLESS})[1]["error"]
    assert "path is not allowed" in finished(server, task="solve", text=board + ENDLESS)["error"]
    twin = PUZZLE["text"] + "[[twin]]\n" + board
    assert "path is not allowed" in finished(server, task="verify", text=twin)["error"]
    for name in (str(tmp_path / "mine"), str(tmp_path / "mine.toml"), "../pyproject"):
        assert "no shipped puzzle" in server.send("shipped", {"name": name})[1]["error"]
    assert web.get("/static/../app.py").status_code == 404


@pytest.mark.parametrize(
    "route", ["view", "edit", "probe", "open", "game", "real-game", "survey", "jobs"]
)
@pytest.mark.parametrize("body", ["", "[]", "{}", "[" * 10_000, '{"text": [], "files": [{}]}'])
def test_a_malformed_request_is_the_senders_error(route, body):
    assert web.post(f"/api/{route}", data=body, mimetype="application/json").status_code == 422


def test_solves_are_limited_block_nothing_and_really_stop(server):
    jobs = [server.start_endless_solve()]
    jobs += [server.send("jobs", ENDLESS_SOLVE)[1]["job"] for _ in range(MAX_RUNNING - 1)]
    status, reply = server.send("jobs", ENDLESS_SOLVE)
    assert (status, "cancel one" in reply["error"]) == (429, True)
    assert len(server.workers()) == MAX_RUNNING
    assert server.send("edit", PUZZLE | {"edit": {"op": "stone", "name": "1"}})[0] == 200
    for job in jobs:
        assert server.send(f"jobs/{job}", method="DELETE")[1] == {"state": "cancelled"}
    assert server.workers() == []
    assert finished(server, task="solve", **PUZZLE)["result"]["length"] == 3


def test_a_worker_that_dies_gives_no_answer(server):
    job = server.start_endless_solve()
    server.workers()[0].kill()
    while (news := server.send(f"jobs/{job}")[1])["state"] == "running":
        pass
    assert (news["state"], news["error"][:9]) == ("failed", "undecided")


def test_a_solve_that_nobody_watches_is_stopped():
    jobs = Jobs(patience=0.2)
    try:
        job = jobs[jobs.start("solve", ENDLESS_SOLVE)]
        # One long wait is one question, so the job goes unasked from here on.
        assert job.news(60) == {"state": "cancelled"}
    finally:
        jobs.close()


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_workers_end_with_the_server(sent, code):
    with serving() as own:
        own.start_endless_solve()
        own.process.send_signal(sent)
        # Every worker holds the server's pipes, so they close only when all have ended.
        _, errors = own.process.communicate(timeout=60)
    assert (own.process.returncode, errors) == (code, b"")


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.code == 2
    assert "already in use" in result.err
    assert "--port" in result.err


def test_a_bad_file_is_refused_before_anything_listens():
    result = cli("serve", "-", "--no-browser", "--port", "0", stdin="stone = [6]\n[players.pink]")
    assert (result.code, 'did you mean "stones"' in result.err) == (2, True)

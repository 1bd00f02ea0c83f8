"""The routes. Each parses, calls and replies."""

import base64
import binascii
import json
import mimetypes

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from rdsolve.errors import InputError
from rdsolve.files import text
from rdsolve.files.editing import revise
from rdsolve.files.template import new_game_text
from rdsolve.report.answers import violation_records
from rdsolve.web import (
    documents,
    edits,
    guards,
    library,
    measuring,
    playthrough,
    real_game,
    real_game_view,
    targets,
    views,
    worker,
)
from rdsolve.web.jobs import Jobs
from rdsolve.web.named import NamedFile
from rdsolve.web.refusals import refusal
from rdsolve.web.request import Json, Posted

MAX_REQUEST_BYTES = 3 * text.MAX_BYTES
MAX_UPLOADS = 20
POLL_SECONDS = 0.3


def _body() -> Json:
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise InputError("the request is not valid JSON") from None
    if not isinstance(data, dict):
        raise InputError("the request must be one JSON object")
    text.check_depth(data, "the request")
    return data


def _posted() -> Posted:
    return Posted.of(_body())


def _view(posted: Posted, written: str) -> Json:
    tool = posted.table("tool") if "tool" in posted else None
    return {"text": written, "view": views.view(documents.load(written), tool)}


def view() -> Json:
    posted = _posted()
    return _view(posted, posted["text"].text())


def edit() -> Json:
    posted = _posted()
    old, change = documents.load_interactive(posted["text"].text()), posted.table("edit")
    new = edits.apply(old, change)
    if objections := edits.objections(old, new, change):
        return {"objections": violation_records(objections)}
    return _view(posted, revise(old, new)) | {"note": edits.note(old, new)}


def probe() -> Json:
    posted = _posted()
    puzzle = documents.load_interactive(posted["text"].text())
    return targets.probe(puzzle.position, posted["point"].word())


def upload() -> Json:
    """Files come as bytes, so that they are decoded as the commands decode them."""
    uploads = {}
    for file in map(Posted, _posted()["files"].items(MAX_UPLOADS)):
        name = file["name"].text()
        try:
            uploads[name] = text.decode(base64.b64decode(file["data"].text(), validate=True), name)
        except (binascii.Error, UnicodeError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise file["data"].error("is not base64") from None
    name, written = documents.opened(uploads)
    return {"name": name, "text": written}


def _add_file_routes(app: Flask, named: NamedFile | None, may_save: bool) -> None:
    @app.get("/api/start")
    def start() -> Json:
        file = named and named.record()
        if file and not may_save:
            file["path"] = None
        fixed = {"fresh": new_game_text(2), "limit": text.MAX_BYTES}
        return {"file": file, **fixed, "strengths": real_game.STRENGTHS}

    @app.post("/api/save")
    def save() -> Json:
        posted = _posted()
        if not (named and may_save):
            raise InputError("this workbench saves no file; use Download")
        meant = posted["path"].text() if "path" in posted else None
        return {"base": named.save(posted["text"].text(), posted["base"].text(), meant)}

    @app.get("/api/library")
    def shelves() -> Json:
        return {"puzzles": library.listing()}

    @app.post("/api/shipped")
    def shipped() -> Json:
        return library.fetch(_posted()["name"].text())


def _add_job_routes(app: Flask, jobs: Jobs) -> None:
    @app.post("/api/jobs")
    def start_job() -> Json:
        body = _body()
        return {"job": jobs.start(Posted.of(body)["task"].one_of(worker.TASKS), body)}

    @app.get("/api/jobs/<key>")
    def news(key: str) -> Json:
        return jobs[key].news(POLL_SECONDS)

    @app.delete("/api/jobs/<key>")
    def cancel(key: str) -> Json:
        job = jobs[key]
        job.cancel()
        return {"state": job.message["state"]}


def _refuse(error: Exception) -> tuple[Json, int]:
    if isinstance(error, RequestEntityTooLarge):
        return {"error": f"the request is over the size limit of {MAX_REQUEST_BYTES:,} bytes"}, 413
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    return refusal(error)


def _with_headers(response: Response) -> Response:
    response.headers.update(guards.HEADERS)
    return response


def create(jobs: Jobs, named: NamedFile | None = None, listening: str = "127.0.0.1") -> Flask:
    # On Windows the registry may say otherwise, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, PROVIDE_AUTOMATIC_OPTIONS=False)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(lambda: guards.admit(request, listening))
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _refuse)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    routes = {
        "view": view,
        "edit": edit,
        "probe": probe,
        "open": upload,
        "game": lambda: playthrough.advance(_posted()),
        "real-game": lambda: real_game_view.advance(_posted()),
        "survey": lambda: measuring.measure(_posted()),
    }
    for name, route in routes.items():
        app.add_url_rule(f"/api/{name}", name, route, methods=["POST"])
    app.add_url_rule("/api/survey", "survey-defaults", measuring.defaults)
    # Whoever can reach a public address must not be able to write to this machine.
    _add_file_routes(app, named, may_save=guards.is_loopback(listening))
    _add_job_routes(app, jobs)
    return app

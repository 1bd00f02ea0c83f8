import gc
import signal
from threading import Thread

import click

from rdsolve.cli import options, output

DEFAULT_PORT = 8642


@click.command("serve")
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on; 0 picks a free one.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Anyone who can reach it can use the workbench.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but don't open it.")
@options.as_json
def command(file: str | None, port: int, host: str, no_browser: bool, as_json: bool) -> int:
    """Build, solve and play positions in the browser."""
    import webbrowser

    from rdsolve.web.guards import is_loopback
    from rdsolve.web.named import NamedFile
    from rdsolve.web.server import Workbench

    workbench = Workbench(None if file is None else NamedFile(file), host, port)
    if not is_loopback(host):
        output.warn([f"anyone who can reach {host} can use this workbench, so it saves no file"])
    where = f"The workbench is at {workbench.url} (Ctrl-C stops it)"
    output.answer(as_json, {"url": workbench.url}, where)
    output.note_if_uncompiled()
    if not no_browser:
        # Some browsers don't return until they are closed.
        Thread(target=webbrowser.open, args=[workbench.url], daemon=True).start()
    # The entry point puts off collecting garbage, which suits a short command but not a server.
    gc.freeze()
    gc.set_threshold(700)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workbench.run()
    return output.INTERRUPTED

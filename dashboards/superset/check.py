"""Proves the dashboard in a real Superset: every chart has data, and new data after a republish.

Superset is installed in an environment of its own, listens on loopback, and keeps nothing afterwards.
"""

import argparse
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundle import write_bundle

import kotodb
from kotodb.export import export

HERE = Path(__file__).resolve().parent


def install(environment: Path) -> None:
    requirements, installed = HERE / "requirements.txt", environment / "installed.txt"
    if not installed.exists() or installed.read_bytes() != requirements.read_bytes():
        print(f"Installing Superset in {environment}")
        venv.create(environment, with_pip=True)
        subprocess.run(
            [environment / "bin/python", "-m", "pip", "install", "-q", "-r", requirements], check=True
        )
        shutil.copy(requirements, installed)


@contextmanager
def superset(programs: Path, bundle: Path, variables: dict[str, str]) -> Iterator[str]:
    """A new Superset with the bundle imported. Yields its address."""
    admin = [
        "--username",
        "admin",
        "--firstname",
        "kotodb",
        "--lastname",
        "admin",
        "--email",
        "admin@localhost",
    ]
    for step in (
        ["db", "upgrade"],
        ["fab", "create-admin", *admin, "--password", variables["KOTODB_SUPERSET_PASSWORD"]],
        ["init"],
        ["import-dashboards", "--path", str(bundle), "--username", "admin"],
    ):
        print(f"superset {step[0]}")
        outcome = subprocess.run(
            [programs / "superset", *step], env=variables, capture_output=True, text=True
        )
        if outcome.returncode:
            sys.exit(outcome.stdout + outcome.stderr)
    # A worker that answers one request at a time closes the file between them, and so sees a republish.
    options = ["--workers", "2", "--preload", "--timeout", "180", "--log-level", "warning"]
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        (programs.parent / "server.log").open("w") as log,
    ):
        command = [programs / "gunicorn", "--bind", f"fd://{listener.fileno()}", *options]
        with subprocess.Popen(
            [*command, "superset.app:create_app()"], env=variables, pass_fds=[listener.fileno()], stderr=log
        ) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "text", nargs="*", default=[Path(kotodb.__file__).parent / "sample"], help="files to load"
    )
    parser.add_argument("--environment", type=Path, default=HERE.parents[1] / ".venv-superset")
    parser.add_argument("--chromium", default=shutil.which("chromium") or shutil.which("google-chrome"))
    parser.add_argument("--stay", action="store_true", help="keep Superset running until Enter is pressed")
    arguments = parser.parse_args()
    if not arguments.chromium:
        parser.error("install Chromium, or give its path with --chromium")
    environment = arguments.environment.absolute()
    install(environment)

    with (
        tempfile.TemporaryDirectory() as name,
        kotodb.open(Path(name, "corpus.duckdb"), create=True) as corpus,
    ):
        folder, password = Path(name), secrets.token_hex(12)
        variables = {key: value for key, value in os.environ.items() if not key.startswith("SUPERSET")}
        variables |= {
            "SUPERSET_HOME": name,
            "SUPERSET_SECRET_KEY": secrets.token_hex(32),
            "KOTODB_SUPERSET_PASSWORD": password,
        }
        corpus.load(*arguments.text)
        documents = export(corpus, folder / "served.duckdb").rows["documents"]
        write_bundle(folder / "served.duckdb", folder / "dashboard.zip")
        with superset(environment / "bin", folder / "dashboard.zip", variables) as url:
            browser = [environment / "bin/python", HERE / "browser.py", url, arguments.chromium]
            subprocess.run(
                [*browser, str(documents), environment / "published.png"], env=variables, check=True
            )

            (folder / "news.txt").write_text("新しい記事が届いた。", encoding="utf-8")
            corpus.load(folder / "news.txt")
            export(corpus, folder / "served.duckdb")
            after = [str(documents + 1), environment / "republished.png"]
            subprocess.run([*browser, *after], env=variables, check=True)
            if arguments.stay:
                input(f"Log in at {url} as admin, with the password {password}. Enter stops Superset.")


if __name__ == "__main__":
    main()

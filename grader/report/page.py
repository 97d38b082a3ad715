"""What every HTML page shares. A page is one file, and loads nothing from anywhere."""

import base64
import hashlib
import html
from functools import cache
from pathlib import Path

from grader.text import printable


def text(value: object) -> str:
    """Anyone's text, safe in an element or a quoted attribute."""
    return html.escape(printable(str(value)))


def page(title: str, body_html: str) -> str:
    script = _asset("frames.js") if 'class="frame"' in body_html else ""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text(title)}</title>\n<style>{_asset('page.css')}</style>\n"
        f"<h1>{text(title)}</h1>\n{body_html}\n{f'<script>{script}</script>' if script else ''}\n</html>\n"
    )


@cache
def _asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")

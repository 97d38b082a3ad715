"""One frame's difference as HTML. It is readable as it stands; assets/frames.js makes it interactive."""

import base64
import json
import zlib
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from grader.judge.difference import KIND_COLORS, Difference
from grader.report.page import text

MAX_ACCOUNTED_TRIANGLES = 100_000  # each adds a hundred bytes to the page
JAVASCRIPT_TYPES = {"u1": "Uint8Array", "<i4": "Int32Array", "<f4": "Float32Array", "<f8": "Float64Array"}
CONTROLS = """<div class="controls">
<label>View <select data-control="mode"><option value="beside">side by side</option>
<option value="slider">slider</option><option value="blink">blink</option></select></label>
<label class="wipe">Slider <input data-control="wipe" type="range" value="50"></label>
<label>Zoom <input data-control="zoom" type="range" min="0" max="6" step="0.5" value="0"></label>
</div>"""


def png_data_url(picture: NDArray[np.uint8]) -> str:
    buffer = BytesIO()
    Image.fromarray(picture).save(buffer, "PNG", compress_level=3)
    return "data:image/png;base64," + base64.b64encode(buffer.getvalue()).decode()


def frame_view(frame: Difference, titles: tuple[str, str] = ("expected", "yours")) -> str:
    figures = "".join(
        f'<figure><figcaption>{title}</figcaption><div class="window"><div class="sheet">'
        f'<img alt="{title} {frame.label}" src="{png_data_url(picture)}">'
        '<div class="cursor"></div></div></div></figure>'
        for title, picture in zip((*titles, "difference"), frame.pictures().values(), strict=True)
    )
    legend = "".join(
        f'<span><i style="background: rgb({red} {green} {blue})"></i>{number:,} {name}</span>'
        for (red, green, blue), name, number in zip(
            KIND_COLORS[1:], frame.kind_names[1:], frame.counts.values(), strict=True
        )
    )
    readout = text("\n".join(frame.explain())) if frame.wrong.any() else ""
    # base64 needs no escaping, and the rest of the data is ours.
    return (
        f'<div class="frame" data-mode="beside" data-frame=\'{json.dumps(_data(frame, titles))}\'>{CONTROLS}'
        f'<div class="panels">{figures}</div><div class="legend">{legend}</div>'
        f'<pre class="readout">{readout}</pre></div>'
    )


def _data(frame: Difference, titles: tuple[str, str]) -> dict[str, Any]:
    values = "<f4" if frame.label == "depth" else "u1"
    arrays = {
        "expected": _packed(frame.expected, values),
        "got": _packed(frame.got, values),
        "kinds": _packed(frame.kinds, "u1"),
    }
    if (account := frame.account) and len(account.planes) <= MAX_ACCOUNTED_TRIANGLES:
        arrays |= {name: _packed(getattr(account, name), "<i4") for name in ("winner", "spans", "numbers")}
        arrays["planes"] = _packed(account.planes, "<f8")
    height, width = frame.wrong.shape
    return {
        "label": frame.label,
        "width": width,
        "height": height,
        "channels": frame.expected[0, 0].size,
        "pixel": frame.pixel,
        "titles": titles,
        "kinds": frame.kind_names,
        "depths": bool(account and account.has_depths),
        "arrays": arrays,
    }


def _packed(array: NDArray[Any], dtype: str) -> tuple[str, str]:
    with np.errstate(over="ignore"):
        return JAVASCRIPT_TYPES[dtype], base64.b64encode(
            zlib.compress(array.astype(dtype).tobytes(), 3)
        ).decode()

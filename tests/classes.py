"""Making up submissions, for the tests of class grading."""

import io
import zipfile

from tests.samples import ROOT, right_samples, wrong_samples

RIGHT = right_samples("weights")[0].source
OTHER_RIGHT = right_samples("weights")[1].source
WRONG = next(sample for sample in wrong_samples("weights") if sample.diagnosis)
STUB = (ROOT / "exercises" / "weights" / "weights.py").read_text(encoding="utf-8")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def written(folder, files):
    """`folder`, holding these files: text or bytes, by their path in it."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder

"""Reading OBJ files, against trimesh, and how the time grows with the file."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import trimesh

from benchmarks.timing import Row, best_times, table
from reference.mesh import Mesh
from reference.obj import load_obj
from reference.shapes import torus

FORMS = {"v": "{0}", "v/vt": "{0}/{0}", "v/vt/vn": "{0}/{0}/{0}"}


def measure() -> list[Row]:
    """A torus of about 70,000 faces in each form, then one ten times the size."""
    small = _triangulated(torus(133))
    rows = []
    with TemporaryDirectory() as folder:
        path, large_path = Path(folder, "torus.obj"), Path(folder, "large.obj")
        files = [*((small, form, "triangles") for form in FORMS), (torus(188), "v", "quads")]
        for mesh, form, kind in files:
            _write(path, mesh, form)
            # Without `process`, trimesh only reads, as we do: it does not go on to merge corners.
            ours, peer = best_times(partial(load_obj, path), partial(trimesh.load_mesh, path, process=False))
            rows.append(Row(f"Read {len(mesh.faces):,} {kind}, {form}", ours, peer, peer / 2, "trimesh"))

        large = _triangulated(torus(421))
        _write(path, small, "v")
        _write(large_path, large, "v")
        once, tenfold = best_times(partial(load_obj, path), partial(load_obj, large_path), rounds=5)
        work = f"Read {len(large.faces):,} triangles, v: {tenfold / once:.1f}× the time of a tenth as many"
        rows.append(Row(work, tenfold, target=13 * once))
    return rows


def _triangulated(mesh: Mesh) -> Mesh:
    return Mesh(mesh.corners, mesh.triangles())


def _write(path: Path, mesh: Mesh, form: str) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("# A torus\no torus\n")
        np.savetxt(file, mesh.corners, "v %.6f %.6f %.6f")
        if "vt" in form:
            np.savetxt(file, mesh.corners[:, :2] % 1, "vt %.6f %.6f")
        if "vn" in form:
            np.savetxt(file, mesh.corners / 1.5, "vn %.4f %.4f %.4f")
        fields = [FORMS[form].format(index + 1) for index in range(len(mesh.corners))]
        file.writelines(f"f {' '.join(fields[index] for index in face)}\n" for face in mesh.faces)


if __name__ == "__main__":
    print(table(measure()))

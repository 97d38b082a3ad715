import io
from itertools import permutations

import numpy as np
import pytest
from PIL import Image

from reference import render
from reference.pipeline import project
from reference.raster import METHODS, draw
from reference.scenes import NAMES, SCENES, load

SIZE = (200, 140)


@pytest.mark.parametrize("name", [*SCENES, "torus"])
def test_frames(name, image_regression):
    stage, png = load(name), io.BytesIO()
    frames = [render(stage.scene(), stage.camera(), SIZE, method, fog=stage.fog) for method in METHODS]
    Image.fromarray(np.hstack([frame.color for frame in frames])).save(png, "PNG")
    # In per cent: about one pixel of this picture.
    image_regression.check(png.getvalue(), diff_threshold=0.001, basename=name)


@pytest.mark.parametrize("name", NAMES)
def test_the_first_view_shows_the_whole_scene(name):
    stage = load(name)
    corners = project(stage.scene(), stage.camera(), SIZE).triangles[..., :2]
    assert corners.size
    assert ((corners > 0) & (corners < SIZE)).all()


@pytest.mark.parametrize(
    ("name", "some_order_is_right"), [("ring", False), ("crossing", False), ("long-thin", True)]
)
def test_scenes_that_defeat_the_painter(name, some_order_is_right):
    stage = load(name)
    screen = project(stage.scene(), stage.camera(), SIZE)
    right = draw(screen.triangles, screen.colors, SIZE).color

    def wrong_pixels(order, method):
        return (
            (draw(screen.triangles[order], screen.colors[order], SIZE, method).color != right)
            .any(axis=2)
            .sum()
        )

    orders = [list(order) for order in permutations(range(len(screen.triangles)))]
    assert wrong_pixels(orders[0], "painter") > 30
    assert any(wrong_pixels(order, "none") == 0 for order in orders) == some_order_is_right


def test_an_obj_file_is_centred_and_sized(tmp_path):
    path = tmp_path / "far off.obj"
    path.write_text("v 100 0 0\nv 140 0 0\nv 140 30 0\nv 100 30 0\nf 1 2 3 4\n", encoding="utf-8")
    stage = load(path)
    assert (stage.name, len(stage.mesh.faces)) == ("far off.obj", 1)
    assert stage.scene().corners[2] == pytest.approx([1.2, 0.9, 0])


def test_detail_divides_a_generated_shape():
    assert len(load("Torus", 10).scene().triangles) == 400
    with pytest.raises(ValueError, match="no detail to set"):
        load("cube", 10)


def test_a_misspelt_name_gets_a_suggestion(tmp_path):
    (tmp_path / "teapot.obj").touch()
    with pytest.raises(ValueError, match=r"Did you mean solid-cube\?"):
        load("solidcub")
    with pytest.raises(ValueError, match=r"Did you mean .*teapot\.obj\?"):
        load(tmp_path / "tepot.obj")
    with pytest.raises(ValueError, match="The scenes are solid-cube, landscape"):
        load("zzzz")

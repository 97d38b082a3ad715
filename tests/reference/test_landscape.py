import numpy as np
import pytest

from reference import Camera, Scene, render
from reference.landscape import FOG, GRASS, ORIGIN, ROCK, SAND, SKY, SNOW, Landscape, ray_box
from reference.shapes import cube


def test_the_land_is_24_by_24_smooth_and_fixed_by_its_seed():
    heights = Landscape(3).blocks.sum(axis=1)
    assert (heights.shape, heights.min(), heights.max()) == ((24, 24), 1, 12)
    assert np.abs(np.diff(heights)).mean() < 1
    assert np.array_equal(Landscape(3).blocks, Landscape(3).blocks)
    assert not np.array_equal(Landscape(3).blocks, Landscape(4).blocks)


@pytest.mark.parametrize(("layer", "color"), [(0, SAND), (4, GRASS), (8, ROCK), (11, SNOW)])
def test_blocks_are_coloured_by_height(layer, color):
    scene = Landscape().scene()
    middles = scene.corners[scene.triangles, 1].mean(axis=1) - ORIGIN[1]
    walls = (layer < middles) & (middles < layer + 1)
    assert walls.any()
    assert np.abs(scene.colors[walls] / color - 1).max() < 0.09


def test_the_open_sides_alone_look_like_all_the_blocks():
    land = Landscape(1)
    land.dig((23, 0, 23))
    centres = ORIGIN + np.argwhere(land.blocks) + 0.5
    triangles = (cube().triangles() + 8 * np.arange(len(centres))[:, None, None]).reshape(-1, 3)
    whole = Scene((centres[:, None] + cube().corners / 2).reshape(-1, 3), triangles, np.zeros_like(triangles))
    assert len(land.scene().triangles) < len(triangles) / 5
    for yaw, pitch in (0.7, 0.5), (3.5, -0.4):
        camera = Camera.orbit(yaw, pitch, 30, 1)
        expected = render(whole, camera, (160, 120)).depth
        np.testing.assert_allclose(render(land.scene(), camera, (160, 120)).depth, expected, atol=1e-6)


def test_far_land_fades_into_the_sky():
    frame = render(Landscape().scene(), Camera.orbit(0.7, 0.5, 80, 1), (80, 60), fog=FOG)
    assert frame.filled > 0
    assert (frame.color == SKY).all()


@pytest.mark.parametrize(
    ("eye", "direction", "t"),
    [
        ((0.5, 0.5, 5), (0, 0, -2), 2),
        ((-1, -2, 0.5), (1, 1, 0), 2),
        ((0, 1, 5), (0, -0.0, -1), 4),
        ((0.5, 0.5, 0.5), (1, 2, 3), 0),
        ((0.5, 0.5, 5), (0, 0, 1), None),
        ((2, 0.5, 5), (0, 0, -1), None),
        ((-1, -3, 0.5), (1, 1, 0), None),
        ((2, 2, 2), (0, 0, 0), None),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_ray_and_a_box(eye, direction, t):
    assert ray_box(eye, direction, (0, 0, 0), (1, 1, 1)) == t


def test_digging_takes_the_nearest_block_each_time():
    land, eye = Landscape(), ORIGIN + np.array([5.5, 30, 9.5])
    for y in reversed(range(land.blocks[5, :, 9].sum())):
        assert land.pick(eye, (0, -1, 0)) == (5, y, 9)
        land.dig((5, y, 9))
    assert land.pick(eye, (0, -1, 0)) is None


def test_the_picked_block_is_the_one_in_the_middle_of_the_picture():
    land, camera = Landscape(2), Camera.orbit(1.0, 0.6, 25, 1)
    before = render(land.scene(), camera, (41, 31)).depth[15, 20]
    land.dig(land.pick(camera.eye, -camera.eye))
    assert render(land.scene(), camera, (41, 31)).depth[15, 20] > before


def test_land_that_is_all_dug_away():
    land = Landscape()
    land.blocks[:] = False
    assert land.pick((0, 9, 0), (0, -1, 0)) is None
    assert len(land.scene().triangles) == 0


def test_digging_outside_the_land_is_refused():
    with pytest.raises(ValueError, match="outside"):
        Landscape().dig((-1, 0, 0))

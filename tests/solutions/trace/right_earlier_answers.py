import math

from exercises.projection.projection import to_pixel
from exercises.transforms.transforms import transform


def trace(corner, model, view, projection, width, height):
    seen = transform(view @ model, corner)[:3]
    clip = transform(projection, seen)
    stages = {"view": seen, "clip": clip, "ndc": None, "pixel": None}
    if clip[2] + clip[3] >= 0:
        stages["ndc"] = [part / clip[3] for part in clip[:3]]
        stages["pixel"] = [math.floor(part + 0.5) for part in to_pixel(clip, width, height)]
    return stages

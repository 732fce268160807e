"""Pieces, a table, a light and a camera to a picture, with the truth about it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rolltray.vision.geometry import Array
from training.render import raycast
from training.render.camera import Camera, turn
from training.render.pieces import Piece
from training.render.tables import Table
from training.truth import Face, Picture, Thing

RED_INK = (0.1, 0.08, 0.75)
SHADOW_SHRINK = 2  # shadows are soft, so they are drawn at half size


@dataclass(frozen=True)
class Light:
    """Two lamps, as (azimuth, elevation) in degrees, and the sky. Shares are of all the light."""

    key: tuple[float, float] = (140.0, 55.0)
    fill: tuple[float, float] = (-30.0, 40.0)
    key_share: float = 0.5
    fill_share: float = 0.1
    softness_mm: float = 1.5
    exposure: float = 1.0  # of the pieces, against the table


@dataclass(frozen=True)
class Scene:
    camera: Camera
    table: Table
    pieces: Sequence[Piece]
    light: Light = Light()


def _towards(lamp: tuple[float, float]) -> Array:
    azimuth, elevation = lamp
    return (turn(2, azimuth) @ turn(1, -elevation))[:, 0]


def _vector(values: Array | Sequence[float]) -> raycast.Vector:
    return float(values[0]), float(values[1]), float(values[2])


def _shadow(scene: Scene, lamp: Array, blur_mm: float) -> Array:
    camera = scene.camera
    mask = np.zeros((camera.height // SHADOW_SHRINK, camera.width // SHADOW_SHRINK), np.float32)
    for piece in scene.pieces:
        cast = piece.outline - np.outer(piece.outline[:, 2] / lamp[2], lamp)
        hull = cv2.convexHull((camera.project(cast) * 8 / SHADOW_SHRINK).astype(np.int32))
        cv2.fillConvexPoly(mask, hull, 1 - 0.5 * piece.material.clarity, cv2.LINE_8, 3)
    span = 1 + 2 * round(blur_mm * camera.focal_px / camera.distance_mm / SHADOW_SHRINK)
    return cv2.blur(cv2.blur(mask, (span, span)), (span, span))


def _bare_table(scene: Scene) -> Array:
    camera, table = scene.camera, scene.table
    height, width = table.texture.shape[:2]
    to_mm = np.array([[1, 0, -width / 2], [0, -1, height / 2], [0, 0, 1 / table.mm_per_px]])
    size = (camera.width, camera.height)
    matrix = camera.table_to_picture @ to_mm
    return cv2.warpPerspective(table.texture, matrix, size, borderMode=cv2.BORDER_REFLECT)


def _shaded(scene: Scene, image: Array) -> Array:
    light = scene.light
    lost = light.key_share * _shadow(scene, _towards(light.key), light.softness_mm)
    lost += light.fill_share * _shadow(scene, _towards(light.fill), light.softness_mm * 1.5)
    lost += (1 - light.key_share - light.fill_share) * _shadow(scene, np.array([0, 0, 1.0]), 2.5)
    kept = cv2.convertScaleAbs(np.maximum(1 - lost, 0.03) ** 0.7, None, 255)
    kept = cv2.resize(kept, (scene.camera.width, scene.camera.height))
    return cv2.multiply(image, cv2.cvtColor(kept, cv2.COLOR_GRAY2BGR), scale=1 / 255)


def _body(piece: Piece) -> raycast.Body:
    solid, material = piece.solid, piece.material
    frames = solid.frames.copy()
    frames[:, 1:] /= np.square(frames[:, 1:]).sum(axis=2, keepdims=True)
    inks = [RED_INK if face in material.red_faces else material.ink for face in range(len(frames))]
    planes = np.column_stack([solid.normals, solid.offsets])
    return raycast.Body(
        np.ascontiguousarray(planes), frames.reshape(-1, 9), piece.marks, np.square(inks),
        raycast.NOISE, float(piece.rounding), float(piece.ball),
    )  # fmt: skip


def _finish(piece: Piece) -> raycast.Finish:
    material = piece.material
    colours = _vector(np.square(material.body)), _vector(np.square(material.second))
    numbers = (float(getattr(material, name)) for name in raycast.Finish._fields[3:])
    return raycast.Finish._make([*colours, int(material.pattern), *numbers])


def _lamps(piece: Piece, light: Light, table_colour: Array) -> raycast.Lamps:
    key, fill = _towards(light.key), _towards(light.fill)
    return raycast.Lamps(
        up=_vector(piece.rotation[2]),
        key=_vector(key @ piece.rotation),
        fill=_vector(fill @ piece.rotation),
        key_power=float(light.exposure * light.key_share / max(key[2], 0.5)),
        fill_power=float(light.exposure * light.fill_share / max(fill[2], 0.5)),
        ambient=float(light.exposure * (1 - light.key_share - light.fill_share)),
        table=_vector(np.square(table_colour / 255)),
        height=float(piece.position[2] / piece.size_mm),
    )


def _draw(scene: Scene, index: int, bare: Array, image: Array, owners: Array) -> tuple[Array, int]:
    """Paint one piece. Returns its box, and its area inside the frame."""
    piece, camera = scene.pieces[index], scene.camera
    spots, frame = camera.project(piece.vertices), np.array([camera.width, camera.height])
    beyond = 0 if piece.kind == "none" else frame // 2
    low = np.clip(spots.min(axis=0) - 1, -beyond, frame + beyond).astype(int)
    high = np.clip(spots.max(axis=0) + 2, -beyond, frame + beyond).astype(int)
    x, y = np.clip((low + high) // 2, 0, frame - 1)
    under = np.array(cv2.mean(bare[max(y - 8, 0) : y + 8, max(x - 8, 0) : x + 8])[:3])
    samples = 1 if piece.kind == "none" else 4 if max(high - low) < 64 else 2
    *box, area = raycast.draw(
        image,
        owners,
        index + 1,
        (int(low[0]), int(low[1]), int(high[0]), int(high[1])),
        raycast.SAMPLES[:samples],
        _vector((camera.position - piece.position) @ piece.rotation / piece.size_mm),
        camera.rays.T @ piece.rotation,
        _body(piece),
        _finish(piece),
        _lamps(piece, scene.light, under),
    )
    return np.array(box, float), area


def _visible(corners: Array, owners: Array, owner: int) -> float:
    spokes = corners - corners.mean(axis=0)
    probes = np.vstack([spokes * 0.6, spokes * 0.25, (spokes + np.roll(spokes, 1, 0)) * 0.3])
    x, y = np.clip(probes + corners.mean(axis=0), 0, np.array(owners.shape[::-1]) - 1).T
    covering = owners[y.astype(int), x.astype(int)]
    return float(((covering == 0) | (covering == owner)).mean())


def _faces(piece: Piece, camera: Camera, owners: Array, owner: int) -> tuple[Face, ...]:
    """The faces that look towards the camera, with those that give the result first."""
    if piece.kind == "none":
        return ()
    solid, down, opposites = piece.solid, piece.face_down, piece.solid.opposites
    normals = solid.normals @ piece.rotation.T @ camera.axes_towards(piece.position).T
    spots, faces = camera.project(piece.vertices), []
    for index, (across, downwards, facing) in enumerate(normals.tolist()):
        if facing < 0.1 or index == down:
            continue
        ring, number, others = solid.corners[index], None, (0, 0)
        if piece.kind == "d4":
            ring = np.roll(ring, -int(piece.vertices[ring, 2].argmax()))
            left, right = piece.results[(solid.vertices[ring[1:]] @ solid.normals.T).argmin(axis=1)]
            number, others = piece.value, (int(left), int(right))
        elif piece.kind == "d6":
            number = int(piece.results[opposites[index]])
        elif len(ring) == 4:
            ring = ring[[0, 1, 3]]
        faces.append(
            Face(
                spots[ring],
                facing,
                _visible(spots[ring], owners, owner),
                others,
                telling=piece.kind == "d4" or bool(index == opposites[down]),
                number=number,
                numeral=piece.printed[index] if piece.printed else None,
                normal=complex(across, downwards),
            )
        )
    return tuple(sorted(faces, key=lambda face: not face.telling))


def render(scene: Scene) -> Picture:
    """A clean picture; `sensor` adds a camera's faults. Pieces out of view are not listed."""
    camera, bare = scene.camera, _bare_table(scene)
    image = _shaded(scene, bare)
    owners = np.zeros(image.shape[:2], np.uint8)
    # Far before near, and whatever lies on top of something last.
    order = sorted(
        range(len(scene.pieces)),
        key=lambda index: (
            scene.pieces[index].vertices[:, 2].min() > 1,
            -np.linalg.norm(scene.pieces[index].position - camera.position),
        ),
    )
    drawn = {index: _draw(scene, index, bare, image, owners) for index in order}
    shown = cv2.calcHist([owners], [0], None, [256], [0, 256]).ravel()
    things = []
    for index, piece in enumerate(scene.pieces):
        box, area = drawn[index]
        if not shown[index + 1]:
            continue
        sight = camera.position - piece.position
        tilt_deg = math.degrees(math.acos(sight[2] / np.linalg.norm(sight)))
        faces, visible = _faces(piece, camera, owners, index + 1), float(shown[index + 1] / area)
        seen = box, faces, piece.fault, visible, tilt_deg
        things.append(Thing(piece.kind, piece.value, piece.style, *seen, face=piece.face))
    return Picture(image, tuple(things))

"""What a room's light and a cheap camera do to a clean picture."""

import cv2
import numpy as np

from rolltray.vision.geometry import Array

_GRAIN = np.random.default_rng(0).normal(0, 16, (256, 256, 3))
_GRAIN = (_GRAIN * 0.5 + _GRAIN[..., :1] * 0.8).astype(np.int16)
_LEVELS = np.linspace(0, 1, 256)[:, None]


def unevenly_lit(rng: np.random.Generator, image: Array) -> Array:
    """A lamp's fall-off, and perhaps someone's shadow or a patch of glare."""
    size = image.shape[1::-1]
    gain = cv2.resize(rng.normal(128, 16, (3, 3)).clip(60, 200).astype(np.uint8), (48, 48))
    if rng.random() < 0.3:
        shadow = np.full_like(gain, 255)
        outline = rng.integers(-30, 78, (4, 2)).astype(np.int32)
        cv2.fillPoly(shadow, [outline], int(rng.integers(100, 210)))
        span = int(rng.integers(2, 12))
        gain = cv2.multiply(gain, cv2.blur(shadow, (span, span)), scale=1 / 255)
    gain = cv2.cvtColor(cv2.resize(gain, size), cv2.COLOR_GRAY2BGR)
    image = cv2.multiply(image, gain, scale=1 / 128)
    if rng.random() < 0.1:
        glare: Array = rng.normal(0, 45, (4, 4)).clip(0, 255).astype(np.uint8)
        glare = cv2.resize(glare, size, interpolation=cv2.INTER_CUBIC)
        image = cv2.add(image, cv2.cvtColor(glare, cv2.COLOR_GRAY2BGR))
    return image


def exposed(rng: np.random.Generator, image: Array) -> Array:
    """Any exposure, white balance and tone curve."""
    gain = rng.uniform(0.2, 0.6) if rng.random() < 0.12 else np.exp(rng.normal(0, 0.2))
    curve = (_LEVELS * np.exp(rng.normal(0, 0.07, 3))) ** np.exp(rng.normal(0.05, 0.27))
    curve += np.sin(2 * np.pi * curve.clip(0, 1)) * rng.uniform(-0.11, 0.03)
    curve *= gain
    black = rng.uniform(-0.08, 0.08) * min(gain, 1)
    table = ((curve * (1 - black) + black) * 255).clip(0, 255).astype(np.uint8)
    return cv2.LUT(image, table[:, None])


def blurred(rng: np.random.Generator, image: Array, sigma_px: float) -> Array:
    """Out of focus, or shaken."""
    if sigma_px < 0.35:
        return image
    if sigma_px < 0.8 or rng.random() < 0.75:
        return cv2.GaussianBlur(image, (0, 0), sigma_px)
    reach = round(sigma_px * 2.2)
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    angle = rng.uniform(0, np.pi)
    x, y = round(reach * np.cos(angle)), round(reach * np.sin(angle))
    cv2.line(kernel, (reach - x, reach - y), (reach + x, reach + y), 1)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def aliased(rng: np.random.Generator, image: Array) -> Array:
    """Reduced by dropping pixels, as careless software does, and enlarged again."""
    height, width = image.shape[:2]
    size = [max(22, round(length / rng.uniform(1.2, 2.6))) for length in (width, height)]
    small = recorded(rng, cv2.resize(image, size, interpolation=cv2.INTER_NEAREST))
    return cv2.resize(small, (width, height))


def recorded(rng: np.random.Generator, image: Array) -> Array:
    """Sharpening, noise and JPEG."""
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.3)
        soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 1.8))
        image = cv2.addWeighted(image, 1 + amount, soft, -amount, 0)
    height, width = image.shape[:2]
    y, x = rng.integers(128, size=2)
    grain = (
        _GRAIN
        if max(height, width) <= 128
        else np.tile(_GRAIN, (height // 256 + 2, width // 256 + 2, 1))
    )
    strength = np.exp(rng.uniform(-3.5, -0.9))
    image = cv2.addWeighted(
        image, 1, grain[y : y + height, x : x + width], strength, 0, dtype=cv2.CV_8U
    )
    if rng.random() < 0.4:
        _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 95))])
        image = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return image


def photographed(rng: np.random.Generator, image: Array, sigma_px: float = 0.7) -> Array:
    """Uneven light, any exposure, a little blur, and the recording."""
    return recorded(rng, blurred(rng, exposed(rng, unevenly_lit(rng, image)), sigma_px))

"""What `--change` does to each picture first."""

import cv2
import numpy as np


def mirror(image, _random):
    return cv2.flip(image, 1)


def leaning(image, random):
    """From another side: any rotation, some tilt, and a margin of table."""
    height, width = image.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(0, 360), 1)[:, :2]
    moved = (corners + random.uniform(-0.07, 0.07, (4, 2)) * (width, height)) @ turn
    moved = np.float32(moved - moved.min(0))
    warp, size = cv2.getPerspectiveTransform(corners, moved), moved.max(0).astype(int).tolist()
    return cv2.warpPerspective(image, warp, size, flags=cv2.INTER_CUBIC, borderValue=(70, 90, 120))


def dim(image, random):
    """Half the light, of another colour, with more noise."""
    lit = image * random.uniform(0.42, 0.62, 3) + random.normal(0, 2.5, image.shape)
    return cv2.imdecode(cv2.imencode(".jpg", lit.clip(0, 255).astype(np.uint8))[1], cv2.IMREAD_COLOR)


CHANGES = {"mirror": mirror, "leaning": leaning, "dim": dim}

"""Boards as shops sell them, with repeating art and no markers, traced into an edition on disk."""

import cv2
import numpy as np
import tomli_w

from companion.art.picture import data_uri, drawing
from companion.games.editions import game_of
from companion.storage.edition_files import read_edition
from companion.vision.board import board_model

SQUARES, PITCH, BORDER = 9, 72, 20
SIDE = SQUARES * PITCH + 2 * BORDER
MM = 0.5
"""To a pixel of the drawing."""
CELLS = {f"r{row}c{column}": (column, row) for row, column in np.ndindex(SQUARES, SQUARES)}
GREEN, CREAM, BLACK = (70, 130, 60), (200, 220, 228), (35, 32, 32)
LETTERS = "fgjlpqrs"
DISCS = {"red": (45, 35, 235), "orange": (40, 95, 240), "blue": (235, 120, 20)}
PAWNS = {"car-yellow": (222, 232, 232), "car-black": (58, 52, 52)}
MEN = {"car-yellow": (160, 200, 225), "car-black": (66, 80, 92)}


def photograph(image, mm):
    source = data_uri(cv2.imencode(".png", image)[1].tobytes(), "image/png")
    size = f'width="{mm[0]}" height="{mm[1]}"'
    return drawing(*mm, f'<image {size} preserveAspectRatio="none" href="{source}"/>')


def centre(cell):
    return np.add(CELLS[cell], 0.5) * PITCH + BORDER


def paint_square(picture, middle, side, colour, width=-1):
    corners = (np.round(middle + way * side / 2).astype(int).tolist() for way in (-1, 1))
    cv2.rectangle(picture, *corners, colour, width)


def chequered(light=(212, 220, 220), dark=(60, 54, 54)):
    picture = np.full((SIDE, SIDE, 3), light, np.uint8)
    for cell, (column, row) in CELLS.items():
        paint_square(picture, centre(cell), PITCH, light if (column + row) % 2 else dark)
    return picture


def ruled():
    """The same at each quarter turn, and in a mirror."""
    picture = np.full((SIDE, SIDE, 3), GREEN, np.uint8)
    for cell, (column, row) in CELLS.items():
        near, far = sorted(abs(place - SQUARES // 2) for place in (column, row))
        if near == far or (near, far) == (1, 3):
            paint_square(picture, centre(cell), PITCH, (90, 80, 220) if near == far else (210, 150, 90))
    for cell in CELLS:
        paint_square(picture, centre(cell), PITCH, (30, 45, 30), 2)
    return picture


def face(name):
    picture = np.full((66, 66, 3), BLACK if name in DISCS else CREAM, np.uint8)
    if name in DISCS:
        cv2.circle(picture, (33, 33), 25, DISCS[name], -1, cv2.LINE_AA)
    elif name != "blank":
        cv2.putText(picture, name.upper(), (15, 50), cv2.FONT_HERSHEY_SIMPLEX, 1.6, BLACK, 4, cv2.LINE_AA)
    return picture


def lay(picture, place, name):
    """A thick tile, with its shadow."""
    shade = np.ones(picture.shape[:2], np.float32)
    paint_square(shade, place + 9, 70, 0.55)
    picture[:] = picture * cv2.GaussianBlur(shade, (0, 0), 3)[..., None]
    left, top = np.round(place - 33).astype(int)
    picture[top : top + 66, left : left + 66] = face(name)


def stand(picture, place, colour, lean=(0, 0)):
    """A turned piece: a foot, and a head that leans away from the camera."""
    foot, head = (np.round(place + way).astype(int).tolist() for way in ((0, 0), lean))
    for middle, radius, lit in ((foot, 21, 0.86), (foot, 18, 1), (head, 12, 0.84), (head, 9, 1.08)):
        cv2.circle(
            picture, middle, radius, np.minimum(np.multiply(colour, lit), 255).tolist(), -1, cv2.LINE_AA
        )


def photographed(picture, turn=8, tilt=0.12, shift=(0, 0), light=(0.75, 0.85, 0.95)):
    corners = np.float32([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    turned = corners @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
    seen = turned / (1 - tilt * turned[:, 1:]) * 270 + (560, 380) + shift
    warp = cv2.getPerspectiveTransform((corners + 1) / 2 * SIDE, np.float32(seen))
    frame = cv2.warpPerspective(picture, warp, (1120, 840), borderValue=(70, 110, 150))
    noise = np.random.default_rng(0).normal(0, 1.5, frame.shape)
    return (cv2.GaussianBlur(frame, (0, 0), 0.8) * light + noise).clip(0, 255).astype(np.uint8)


def trace(folder, picture, pieces=None):
    """With `pieces` a police box whose cars have these colours, and without them a thieves box of tiles."""
    edition = {"format": 1, "game": "police" if pieces else "thieves", "name": "Bought", "own": True}
    if pieces:
        edition |= {"cards": {}, "things": {name: f"{name}.png" for name in pieces}}
    else:
        edition["cards"] = {name: {"picture": f"{name}.png"} for name in (*LETTERS, *DISCS, "blank")}
    for name, colour in (pieces or {}).items():
        piece = np.zeros((63, 63, 3), np.uint8)
        stand(piece, np.array([31, 31]), colour)
        opacity = cv2.circle(np.zeros((63, 63), np.uint8), (31, 31), 21, 255, -1)
        cv2.imwrite(str(folder / f"{name}.png"), np.dstack([piece, opacity]))
    for name in edition["cards"]:
        cv2.imwrite(str(folder / f"{name}.png"), face(name))
    cv2.imwrite(str(folder / "board.png"), picture)
    names = list(CELLS)
    cells = {
        cell: dict(zip("xy", (centre(cell) * MM).tolist(), strict=True), both=[names[number - 1]])
        for number, cell in enumerate(names)
    }
    if not pieces:
        cells["home"] = {"x": 3, "y": 3, "role": "start", "both": [names[0]]}
    board = {"format": 1, "width": SIDE * MM, "height": SIDE * MM, "cell_mm": PITCH * MM, "traced": True}
    (folder / "edition.toml").write_text(tomli_w.dumps(edition))
    (folder / "board.toml").write_text(tomli_w.dumps(board | {"picture": "board.png", "cells": cells}))
    traced = read_edition(folder)
    return board_model(traced, game_of(traced).art(traced, "en"))

"""A few seconds of pictures that move."""

from collections.abc import Sequence
from itertools import pairwise

from kivy.animation import Animation, AnimationTransition
from kivy.graphics import (
    Color,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    RoundedRectangle,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
)
from kivy.properties import NumericProperty

from companion.art.scene import Actor
from companion.ui.theme import u
from companion.ui.widgets.art import Drawn, fitted, texture

_STAGE = (100, 70)


def pose(actor: Actor, seconds: float) -> tuple[float, ...] | None:
    """Its x, y and width. None while it is off the stage."""
    if not actor.poses[0][0] <= seconds < actor.until:
        return None
    for (start, *before), (end, *after) in pairwise(actor.poses):
        if seconds < end:
            share = AnimationTransition.in_out_quad((seconds - start) / (end - start))
            return tuple(one + share * (other - one) for one, other in zip(before, after, strict=True))
    return actor.poses[-1][1:]


class Film(Drawn):
    """It shows its last frame until it is played."""

    name = "film"
    seconds = NumericProperty(0)
    corner = 12
    sharpest = 2048
    """The widest that a picture is made, in pixels."""

    def __init__(self, actors: Sequence[Actor]) -> None:
        super().__init__()
        self.actors = actors
        self.seconds = self.length = max(actor.poses[-1][0] for actor in actors)
        self.fbind("seconds", self.repaint)

    def play(self) -> Animation:
        Animation.cancel_all(self)
        self.seconds = 0
        playing = Animation(seconds=self.length, duration=self.length)
        playing.start(self)
        return playing

    def stop(self) -> None:
        Animation.cancel_all(self)

    def paint(self) -> None:
        left, bottom, across, up = fitted(self, *_STAGE)
        scale = across / _STAGE[0]
        with self.canvas:
            StencilPush()
            RoundedRectangle(pos=self.pos, size=self.size, radius=[u(self.corner)])
            StencilUse()
            Color(1, 1, 1, 1)
            for actor in self.actors:
                if placed := pose(actor, self.seconds):
                    x, y, width = (measure * scale for measure in placed)
                    height = width * actor.picture.mm[1] / actor.picture.mm[0]
                    widest = scale * max(each[3] for each in actor.poses)
                    drawn = texture(actor.picture, min(widest, self.sharpest))
                    x, y = left + x, bottom + up - y
                    PushMatrix()
                    Rotate(angle=actor.spin * self.seconds, origin=(x, y))
                    Rectangle(texture=drawn, pos=(x - width / 2, y - height / 2), size=(width, height))
                    PopMatrix()
            StencilUnUse()
            Rectangle(pos=self.pos, size=self.size)
            StencilPop()

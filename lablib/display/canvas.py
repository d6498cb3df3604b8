"""Fast frames: keep the backdrop's pixels, and draw only what moves on top of them."""

import io
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


class Canvas:
    def __init__(self, backdrop: Figure) -> None:
        self.axes = backdrop.axes
        self._agg = cast(FigureCanvasAgg, backdrop.canvas)
        self._agg.draw()
        backdrop.set_layout_engine("none")
        self._pixels = self._agg.copy_from_bbox(backdrop.bbox)
        self._fixed = {artist for ax in self.axes for artist in ax.get_children()}
        self._frames = [_frame_of(ax) for ax in self.axes]
        for ax in self.axes:
            _hold_still(ax)

    def paint(self, draw: Callable[..., str | None]) -> tuple[bytes, str]:
        """Call `draw(*axes)`. Return the picture as a JPEG, and the text that `draw` returned."""
        self._agg.restore_region(self._pixels)
        try:
            readout = draw(*self.axes)
            if [_frame_of(ax) for ax in self.axes] != self._frames:
                raise ValueError("Limits, titles and axis labels belong in the backdrop function.")
            for ax in self.axes:
                for artist in sorted(self._moving(ax), key=lambda artist: artist.get_zorder()):
                    ax.draw_artist(artist)
        finally:
            self._clear()
        return self._jpeg(), readout or ""

    def _moving(self, ax: Axes) -> list:
        return [artist for artist in ax.get_children() if artist not in self._fixed]

    def _clear(self) -> None:
        for ax in self.axes:
            for artist in self._moving(ax):
                artist.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)  # or an uncoloured line would change colour every frame

    def _jpeg(self) -> bytes:
        size, jpeg = self._agg.get_width_height(), io.BytesIO()
        buffer = self._agg.buffer_rgba()
        pixels = Image.frombuffer("RGBX", size, buffer, "raw", "RGBX", 0, 1)
        pixels.save(jpeg, "jpeg", quality=80)
        return jpeg.getvalue()


def _hold_still(ax: Any) -> None:
    """Spare matplotlib from working out the limits and the clipping box for each new line."""
    ax.add_line = ax.add_artist
    ax.patch.get_transform = cache(ax.patch.get_transform().frozen)


def _frame_of(ax: Axes) -> tuple:
    return ax.get_xlim(), ax.get_ylim(), ax.get_title(), ax.get_xlabel(), ax.get_ylabel()

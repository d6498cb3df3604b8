import functools
import gc
from unittest import mock
from urllib.request import urlopen

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from matplotlib.figure import Figure
from PIL import Image

from lablib.display import Choice, Explorer, Slider, progress_bar
from lablib.display.panel import Panel
from lablib.display.style import HEIGHT


def backdrop(ax):
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="x")


def draw(ax, height, kind):
    if kind == "broken":
        raise ZeroDivisionError("<b>oops")
    ax.bar(0.5, height, 0.2, color="C1")
    ax.plot([0, 1], [height, 2])
    return f"height {height}"


def make(draw=draw):
    height, kind = Slider("Height", 0, 1, step=0.1, start=0.5), Choice("Kind", ["a", "b", "broken"])
    presets = {"Tall": {"height": 1, "kind": "b"}}
    return Explorer(backdrop, draw, "A bar.", presets=presets, height=height, kind=kind)


def live(explorer):
    return Panel(explorer.canvas(), explorer.draw, explorer.controls, explorer.presets, "A bar.")


def test_a_fast_frame_is_the_picture_that_a_full_redraw_gives():
    explorer = make()
    panel = live(explorer)
    for height in (0.9, 0.1, 0.3):
        panel.controls["height"].value = height
    fig = explorer._backdrop(HEIGHT)
    draw(fig.axes[0], 0.3, "a")
    fig.canvas.draw()
    frame = np.asarray(Image.open(urlopen(bytes(panel.picture.value).decode())), dtype=float)
    assert np.abs(frame - np.asarray(fig.canvas.buffer_rgba())[..., :3]).mean() < 0.5
    assert frame[:3].min() > 200, "the line that leaves the top of the Axes is not clipped"


def test_a_preset_draws_once_and_reset_returns_to_the_start():
    counted = mock.Mock(wraps=draw)
    panel = live(make(counted))
    start = panel.picture.value
    panel.buttons["Tall"].click()
    assert counted.call_count == 2
    assert "height 1" in panel.readout.value
    panel.buttons["Reset"].click()
    assert panel.picture.value == start


def test_the_browsers_rounding_noise_does_not_reach_draw():
    panel = live(make())
    panel.controls["height"].value = 0.1 + 0.2
    assert "height 0.3<" in panel.readout.value


def test_a_failure_replaces_the_picture_with_a_message_until_the_next_good_frame():
    panel = live(make())
    panel.controls["kind"].value = "broken"
    assert panel.picture.layout.visibility == "hidden"
    assert "ZeroDivisionError: &lt;b&gt;oops" in panel.readout.value
    panel.controls["kind"].value = "a"
    assert panel.picture.layout.visibility == "visible"


def test_a_title_set_while_moving_is_refused_not_ignored():
    with pytest.raises(ValueError, match="belong in the backdrop"):
        make().canvas().paint(lambda ax: ax.set_title("new"))


def test_rebinding_a_name_does_not_change_an_earlier_explorer():
    cell = {"functools": functools}
    exec("data = 1\n@functools.lru_cache(2)\ndef helper(): return [data for _ in 'a'][0]", cell)
    exec("def draw(ax, height, kind): return f'data is {helper()}'", cell)
    explorer = make(cell["draw"])
    exec("data = 2\nhelper = None", cell)
    assert explorer.figure().get_suptitle() == "data is 1"


def test_moving_and_rerunning_leave_nothing_behind():
    def census():
        gc.collect()
        figures = [item for item in gc.get_objects() if type(item) is Figure]
        return len(open_widgets), len(figures), sum(len(fig.findobj()) for fig in figures)

    live(make())
    before = census()
    for _ in range(3):
        panel = live(make())
        for height in np.linspace(0, 1, 11):
            panel.controls["height"].value = height
    assert list(progress_bar("Counting")(range(3))) == [0, 1, 2]
    assert census() == before


def test_a_misspelt_setting_is_refused():
    with pytest.raises(ValueError, match="No control 'hight'"):
        make().figure(hight=1)

from itertools import count
from unittest import mock

import ipywidgets as widgets

from lablib.display import progress_bar


def test_a_bar_advances_but_not_at_every_quick_round():
    bar, shown = widgets.IntProgress(max=1000), []
    bar.observe(lambda change: shown.append(change.new), "value")
    with (
        mock.patch("lablib.display.progress.widgets.IntProgress", return_value=bar),
        mock.patch("lablib.display.progress.time") as time,
    ):
        time.monotonic.side_effect = count(step=0.001)
        assert list(progress_bar("Counting")(range(1000))) == list(range(1000))
    assert 3 <= len(shown) <= 6
    assert shown[-1] > 750

"""Figures, sliders and source listings. Importing this sets the course's matplotlib style."""

from lablib.display.controls import Choice, Slider
from lablib.display.explorer import Explorer
from lablib.display.plots import (
    legend,
    plot_boundary,
    plot_confusion,
    plot_ellipse,
    plot_outcomes,
    plot_points,
    plot_regions,
    trace_boundary,
)
from lablib.display.progress import progress_bar
from lablib.display.source import show_source
from lablib.display.still import figure, show
from lablib.display.style import CLASS_COLOURS, CLASS_LINES, CLASS_POINTS, GUIDE, LINES, use_style

use_style()

__all__ = [
    "CLASS_COLOURS",
    "CLASS_LINES",
    "CLASS_POINTS",
    "GUIDE",
    "LINES",
    "Choice",
    "Explorer",
    "Slider",
    "figure",
    "legend",
    "plot_boundary",
    "plot_confusion",
    "plot_ellipse",
    "plot_outcomes",
    "plot_points",
    "plot_regions",
    "progress_bar",
    "show",
    "show_source",
    "trace_boundary",
]

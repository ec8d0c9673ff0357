"""Sets matplotlib up, and turns the figures that a cell drew into pictures and facts."""

import base64
import io
import os
import re
import warnings

import matplotlib

matplotlib.use("Agg")

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.patches import Wedge
from matplotlib.text import Text

# Okabe and Ito's colours, which readers with any colour vision can tell apart.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
DPI = 160
EDGE_PIXELS = 1

write_figure = Figure.savefig
kept = []
families = []


def set_up(font, folder):
    path = os.path.join(folder, ".font.ttf")
    with open(path, "wb") as file:
        file.write(font)
    font_manager.fontManager.addfont(path)
    families.extend([font_manager.FontProperties(fname=path).get_name(), "DejaVu Sans"])
    plt.rcParams.update(
        {
            "font.family": families,
            "figure.figsize": (8, 4.5),
            "figure.autolayout": True,
            "axes.prop_cycle": matplotlib.cycler(color=COLOURS),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.formatter.useoffset": False,
            "axes.formatter.limits": (-7, 13),
            "svg.hashsalt": "uratori",
        }
    )
    # Code that saves a figure and closes it, from habit, still delivers it.
    Figure.savefig = lambda figure, *_args, **_options: kept.append(figure)
    plt.show = lambda *_args, **_options: None


def is_drawing(value):
    if isinstance(value, np.ndarray):
        return any(map(is_drawing, value.flat[:1]))
    if type(value) in (list, tuple):
        return any(map(is_drawing, value[:3]))
    return isinstance(value, (Artist, Container))


def collect():
    figures = dict.fromkeys(kept + [plt.figure(number) for number in plt.get_fignums()])
    return [render(figure) for figure in figures if figure.axes]


def discard():
    kept.clear()
    plt.close("all")


def render(figure):
    # A style sheet, or a font that only the code's author has, must not bring the empty boxes back.
    plt.rcParams["font.family"] = families
    for text in figure.findobj(Text):
        text.set_fontfamily(families)
    figure.set_dpi(DPI)
    png, svg = io.BytesIO(), io.StringIO()
    drawn = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        write_figure(figure, svg, format="svg", metadata={"Date": None})
        draw = Text.draw
        # Ticks outside the axis's range exist too, but are never drawn.
        Text.draw = lambda text, renderer: (drawn.append(text), draw(text, renderer))[1]
        try:
            write_figure(figure, png, format="png", dpi=DPI)
        finally:
            Text.draw = draw
        drawn = [text for text in dict.fromkeys(drawn) if text.get_visible() and text.get_text().strip()]
        facts = facts_of(figure, drawn)
    codes = {int(code) for warning in caught for code in re.findall(r"^Glyph (\d+)", str(warning.message))}
    return {
        "png": base64.b64encode(png.getvalue()).decode(),
        "svg": svg.getvalue(),
        "facts": {**facts, "missingGlyphs": [chr(code) for code in sorted(codes)]},
    }


def facts_of(figure, drawn):
    plots = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    rulers = [axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    ticks = {label for axis in rulers for label in [*axis.get_ticklabels(which="both"), axis.get_offset_text()]}
    frame = figure.bbox.padded(EDGE_PIXELS)
    titles = [axes.get_title(side) for axes in plots for side in ("center", "left")]
    return {
        "title": next(filter(None, [text.get_text() for text in figure.texts[:1]] + titles), ""),
        "texts": [text.get_text() for text in drawn if text not in ticks],
        "marks": sum(map(marks_in, plots)),
        "axesLabelled": all(is_labelled(axes) for axes in plots if marks_in(axes)),
        "clipped": [
            text.get_text()
            for text in drawn
            if not all(frame.contains(*corner) for corner in text.get_window_extent().get_points())
        ],
    }


def is_labelled(axes):
    if not axes.axison or any(isinstance(patch, Wedge) for patch in axes.patches):
        return True
    has_x = any(other.get_xlabel() for other in axes.get_shared_x_axes().get_siblings(axes))
    has_y = any(other.get_ylabel() for other in axes.get_shared_y_axes().get_siblings(axes))
    return has_x and has_y


def marks_in(axes):
    points = sum(int(np.isfinite(line.get_xydata()).all(axis=1).sum()) for line in axes.lines)
    shapes = sum(len(collection.get_offsets()) for collection in axes.collections)
    cells = sum(int(np.prod(image.get_array().shape[:2])) for image in axes.images)
    return points + shapes + cells + len(axes.patches)

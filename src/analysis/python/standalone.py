"""Stands in for the REPL when a saved cell is run by hand. Results go to the folder "reproduced"."""

import csv
import gzip
import json
from pathlib import Path

import matplotlib

matplotlib.use("Agg")

import matplotlib.pyplot as plt
from matplotlib import font_manager

from . import frames

HERE = Path(__file__).parent
OUT = Path("reproduced")
JAPANESE_FONTS = ["BIZ UDPGothic", "Hiragino Sans", "Yu Gothic", "Noto Sans CJK JP", "IPAGothic"]

installed = {font.name for font in font_manager.fontManager.ttflist}
families = [name for name in JAPANESE_FONTS if name in installed]
plt.rcParams.update({"font.family": [*families, "DejaVu Sans"], "figure.figsize": (8, 4.5), "figure.autolayout": True})


def begin_cell():
    """Gives the source tables afresh, and drops the figures of earlier cells."""
    plt.close("all")
    return {
        table["name"]: frames.read(gzip.decompress((HERE / table["file"]).read_bytes()), table["columns"])
        for table in json.loads((HERE / "tables.json").read_bytes())
    }


def path_for(name):
    OUT.mkdir(exist_ok=True)
    path = OUT / Path(name).name
    print(path)
    return path


def as_text(cell):
    """Keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def save(name, value):
    table = frames.table_of(name, value, float("inf"))
    rows = [[column["name"] for column in table["columns"]], *table["rows"]]
    with open(path_for(f"{name}.csv"), "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(as_text, row) for row in rows)


def save_figures(name):
    for number in plt.get_fignums():
        plt.figure(number).savefig(path_for(f"{name}.{number}.png"), dpi=160)

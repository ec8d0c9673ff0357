"""Tables on their way into pandas and out of it."""

import datetime
import decimal
import io
import math
import numbers

import numpy as np
import pandas as pd

LARGEST_EXACT = 2**53
COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3


class TooManyRows(Exception):
    pass


def read(csv, columns):
    types = {"text": str, "date": str, "datetime": str, "number": float, "boolean": "boolean"}
    frame = pd.read_csv(
        io.BytesIO(csv),
        header=0,
        names=[column["name"] for column in columns],
        dtype={column["name"]: types[column["type"]] for column in columns if column["type"] in types},
        # "NA" may be Namibia, and an empty line a missing value.
        keep_default_na=False,
        na_values=[""],
        skip_blank_lines=False,
        float_precision="round_trip",
    )
    for column in columns:
        if column["type"] in ("date", "datetime"):
            frame[column["name"]] = pd.to_datetime(frame[column["name"]], format="ISO8601")
    return frame


def fresh(frame):
    return frame.copy(deep=not COPIES_ON_WRITE)


def frame_of(value):
    if isinstance(value, pd.DataFrame):
        return value
    if isinstance(value, pd.Series):
        return value.to_frame("value" if value.name is None else value.name)
    if isinstance(value, numbers.Real):
        return pd.DataFrame({"value": [value]})
    if isinstance(value, dict) and value and all(map(pd.api.types.is_scalar, value.values())):
        return pd.DataFrame([value])
    return None


def table_of(name, value, most_rows):
    frame = frame_of(value)
    if frame is None:
        return None
    if len(frame) > most_rows:
        raise TooManyRows
    # Row numbers left over from filtering are not data. Any other index is.
    if any(level is not None for level in frame.index.names) or not pd.api.types.is_integer_dtype(frame.index.dtype):
        frame = frame.reset_index(allow_duplicates=True)
    columns, cells = [], []
    for position, label in enumerate(frame.columns):
        title = " ".join(str(part) for part in label if part != "") if isinstance(label, tuple) else str(label)
        while any(column["name"] == title for column in columns):
            title += "_"
        kind, values = column_of(frame.iloc[:, position].tolist())
        columns.append({"name": title, "type": kind})
        cells.append(values)
    return {"name": name, "columns": columns, "rows": list(zip(*cells))}


def column_of(values):
    values = [None if is_missing(value) else value for value in values]
    values = [value.start_time if isinstance(value, pd.Period) else value for value in values]
    present = [value for value in values if value is not None]

    def all_are(*types):
        return present and all(isinstance(value, types) for value in present)

    if all_are(bool, np.bool_):
        kind, convert = "boolean", bool
    elif all_are(numbers.Integral):
        kind, convert = "integer", lambda value: int(value) if abs(value) < LARGEST_EXACT else str(value)
    elif all_are(numbers.Real, decimal.Decimal):
        kind, convert = "number", lambda value: float(value if value == int(value) else f"{value:.15g}")
    elif all_are(datetime.date):
        timed = any(isinstance(value, datetime.datetime) and value.time() != datetime.time() for value in present)
        kind, length = ("datetime", 19) if timed else ("date", 10)
        convert = lambda value: value.isoformat()[:length]
    else:
        kind, convert = "text", str
    return kind, [None if value is None else convert(value) for value in values]


def is_missing(value):
    if isinstance(value, (float, np.floating)):
        return not math.isfinite(value)
    return value is None or value is pd.NA or value is pd.NaT
